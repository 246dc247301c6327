#include "check/words.h"

#include <string.h>

#include "base/text.h"

/* The manual lists these words. */
// clang-format off
static const char *const solid_words[] = {
    "barrier", "block", "blocked", "blocker", "blocking", "border", "boundary", "brick", "ceiling",
    "cliff", "collidable", "collide", "collider", "collision", "fence", "floor", "ground",
    "impassable", "ledge", "obstacle", "platform", "ramp", "slope", "solid", "static", "terrain",
    "unwalkable", "wall", NULL};

/* A name with one of these is not solid, whatever else it says, as in `wall lights`. */
static const char *const not_solid_words[] = {
    /* What is only seen or heard. */
    "ambience", "audio", "backdrop", "background", "decal", "deco", "decor", "decoration",
    "decorative", "effect", "emitter", "foreground", "label", "light", "lighting", "music",
    "parallax", "particle", "shadow", "sound", "sprite",
    /* What marks a place, or sets something off. */
    "camera", "checkpoint", "dialog", "dialogue", "event", "interact", "interactable",
    "interaction", "marker", "portal", "respawn", "script", "sensor", "spawn", "spawner",
    "spawnpoint", "teleport", "teleporter", "transition", "trigger", "warp", "waypoint",
    /* What is picked up. */
    "collectable", "collectible", "pickup", "powerup",
    /* Denials. */
    "noclip", "nocollide", "nocollision", "noncollidable", "nonsolid", "notsolid", NULL};

/* These are not solid by themselves, but may only qualify a solid word, as in `collision zones`,
 * `enemy walls` or `coin block`. */
static const char *const weak_not_solid_words[] = {
    "area", "character", "coin", "damage", "death", "door", "enemy", "entrance", "exit", "goal",
    "hazard", "item", "ladder", "lava", "mob", "monster", "npc", "path", "player", "region", "room",
    "spike", "start", "trap", "water", "zone", NULL};
// clang-format on

enum {
    WORD_SIZE = 32 /* more than any listed word needs in the plural */
};

/* A byte outside ASCII counts as a small letter, so that it does not cut a word in two. */
static bool in_word(char c)
{
    return is_letter(c) || (unsigned char)c >= 0x80;
}

static bool is_capital(char c)
{
    return c >= 'A' && c <= 'Z';
}

static bool is_small(char c)
{
    return in_word(c) && !is_capital(c);
}

static const char *word_start(const char *text)
{
    while (*text && !in_word(*text)) {
        text++;
    }
    return text;
}

/* A capital begins a word after a small letter, and before one, as in `oneWay` and `NPCSpawn`. */
static const char *word_end(const char *start)
{
    const char *at = start;
    while (in_word(*at)) {
        at++;
        if (is_capital(*at) && (is_small(at[-1]) || is_small(at[1]))) {
            break;
        }
    }
    return at;
}

static bool is_form_of(const char *text, const char *word)
{
    while (*word && *word == *text) {
        word++;
        text++;
    }
    if (*word) {
        return text_equal(word, "y") && text_equal(text, "ies");
    }
    bool takes_es = strchr("hsx", word[-1]) != NULL;
    return !*text || text_equal(text, takes_es ? "es" : "s");
}

/* Is the stretch of a name one of the words, once its case and separators are dropped? */
static bool is_listed(const char *start, const char *end, const char *const *words)
{
    char text[WORD_SIZE];
    size_t length = 0;
    for (const char *at = start; at < end; at++) {
        if (length == WORD_SIZE - 1) {
            return false;
        }
        if (in_word(*at)) {
            text[length++] = (char)(is_capital(*at) ? *at - 'A' + 'a' : *at);
        }
    }
    text[length] = '\0';
    while (*words && !is_form_of(text, *words)) {
        words++;
    }
    return *words != NULL;
}

bool name_has_word(const char *name, const char *const *words)
{
    const char *previous = NULL;
    for (const char *start = word_start(name); *start;) {
        const char *end = word_end(start);
        if (is_listed(start, end, words) || (previous && is_listed(previous, end, words))) {
            return true;
        }
        previous = start;
        start = word_start(end);
    }
    return false;
}

bool name_is_word(const char *name, const char *const *words, const char *const *fillers)
{
    char kept[WORD_SIZE] = "";
    size_t length = 0;
    for (const char *start = word_start(name); *start;) {
        const char *end = word_end(start);
        size_t size = (size_t)(end - start);
        if (!fillers || !is_listed(start, end, fillers)) {
            if (length + size >= WORD_SIZE) {
                return false;
            }
            memcpy(kept + length, start, size);
            length += size;
        }
        start = word_start(end);
    }
    return length > 0 && is_listed(kept, kept + length, words);
}

enum solidity name_solidity(const char *name)
{
    if (name_has_word(name, not_solid_words)) {
        return SOLIDITY_NOT_SOLID;
    }
    if (name_has_word(name, solid_words)) {
        return SOLIDITY_SOLID;
    }
    return name_has_word(name, weak_not_solid_words) ? SOLIDITY_NOT_SOLID : SOLIDITY_UNKNOWN;
}
