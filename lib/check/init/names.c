#include "check/init/names.h"

#include <strings.h>

#include "base/text.h"
#include "check/words.h"

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

// clang-format off
/* These say how a thing is stored, and not what it is. */
static const char *const solid_fillers[] = {
    "area", "box", "grid", "has", "int", "is", "layer", "line", "map", "mask", "object", "polygon",
    "rect", "shape", "static", "tile", "zone", NULL};
static const char *const start_fillers[] = {
    "layer", "location", "map", "marker", "object", "point", "pos", "position", NULL};

static const char *const collision_words[] = {
    "blocked", "blocker", "blocking", "colision", "collidable", "collide", "collideable",
    "collider", "collision", "impassable", "kollision", "nonwalkable", "notwalkable",
    "solid", "unwalkable", NULL};
static const char *const wall_words[] = {
    "barrier", "block", "boundary", "brick", "ceiling", "platform", "ramp", "slope", "wall", NULL};
static const char *const ground_words[] = {"floor", "ground", "terrain", NULL};
static const char *const passable_words[] = {
    "air", "climbable", "dropthrough", "empty", "jumpthrough", "jumpthru", "ladder", "oneway",
    "passable", "passthrough", "semisolid", "sensor", "trigger", "walkable", "water", NULL};

static const char *const player_words[] = {
    "hero", "herospawn", "herostart", "infoplayerstart", "player", "playerspawn", "playerspawner",
    "playerspawnpoint", "playerstart", "spawnplayer", "startplayer", NULL};
static const char *const start_words[] = {"levelstart", "start", "starting", "startpoint", NULL};
static const char *const entrance_words[] = {"door", "entrance", "entry", "entrypoint", NULL};

static const char *const scenery_words[] = {
    "ambience", "area", "audio", "backdrop", "background", "bg", "bound", "camera", "decal", "deco",
    "decor", "decoration", "detail", "effect", "event", "fg", "foreground", "label", "light",
    "music", "parallax", "particle", "path", "region", "room", "shadow", "sound", "sprite",
    "trigger", "zone", NULL};
// clang-format on

static bool is_any_of(const char *text, const char *const *values)
{
    while (*values && strcasecmp(text, *values) != 0) {
        values++;
    }
    return *values != NULL;
}

enum name_meaning name_meaning(const char *name)
{
    const struct {
        const char *const *words, *const *fillers;
        enum name_meaning meaning;
    } lists[] = {
        {collision_words, solid_fillers, MEANS_COLLISION},
        {WORDS("obstacle"), solid_fillers, MEANS_OBSTACLE},
        {wall_words, solid_fillers, MEANS_WALL},
        {ground_words, solid_fillers, MEANS_GROUND},
        {passable_words, solid_fillers, MEANS_PASSABLE},
        {player_words, start_fillers, MEANS_PLAYER},
        {start_words, start_fillers, MEANS_START},
        {WORDS("spawn", "spawnpoint"), start_fillers, MEANS_SPAWN},
        {entrance_words, start_fillers, MEANS_ENTRANCE},

        {WORDS("actor", "character", "entity", "marker", "object", "point"), NULL, MEANS_ANYTHING},
    };
    for (size_t i = 0; name[0] && i < COUNT_OF(lists); i++) {
        if (name_is_word(name, lists[i].words, lists[i].fillers)) {
            return lists[i].meaning;
        }
    }
    /* Here a number matters: `main2` is another entrance than `main`. */
    return is_any_of(name, WORDS("default", "initial", "main")) ? MEANS_DEFAULT_ONE : MEANS_NOTHING;
}

bool name_is_wall_itself(const char *name)
{
    return name_is_word(name, WORDS("wall"), solid_fillers);
}

bool class_is_passable(const char *name)
{
    enum solidity solidity = name_solidity(name);
    if (solidity == SOLIDITY_SOLID) { /* a `water wall` blocks, and a `one-way platform` does not */
        return name_has_word(name, WORDS("dropthrough", "jumpthrough", "jumpthru", "oneway",
                                         "passthrough", "semisolid"));
    }
    return solidity == SOLIDITY_NOT_SOLID || name_meaning(name) == MEANS_PASSABLE;
}

bool name_is_scenery(const char *name)
{
    return name_has_word(name, scenery_words) && name_meaning(name) == MEANS_NOTHING;
}

bool name_is_of_others(const char *name)
{
    return name_has_word(name, WORDS("boss", "enemy", "mob", "monster", "npc"));
}

static bool is_plain_name(const char *name)
{
    while (is_letter(*name) || *name == '_' || *name == '-') {
        name++;
    }
    return !*name;
}

enum property_meaning property_meaning(const struct property *property)
{
    if (is_any_of(property->name, WORDS("class", "kind", "type"))) {
        return PROPERTY_GIVES_CLASS;
    }
    /* Many games ask only whether the property is there, and leave its value empty. */
    bool yes = is_any_of(property->text, WORDS("true", "yes", "1", ""));
    bool no = is_any_of(property->text, WORDS("false", "no", "0"));
    if ((!yes && !no) || !is_plain_name(property->name)) {
        return PROPERTY_SAYS_NOTHING;
    }
    if (name_is_word(property->name, collision_words, WORDS("has", "is")) ||
        name_is_word(property->name, WORDS("obstacle"), WORDS("is"))) {
        return yes ? PROPERTY_SAYS_SOLID : PROPERTY_SAYS_PASSABLE;
    }
    if (no && name_is_word(property->name, WORDS("passable", "walkable"), WORDS("is"))) {
        return PROPERTY_SAYS_SOLID;
    }
    bool passable = yes && name_is_word(property->name, passable_words, WORDS("is"));
    return passable ? PROPERTY_SAYS_PASSABLE : PROPERTY_SAYS_NOTHING;
}
