#include "check/init/guess.h"

#include <string.h>

#include "base/text.h"
#include "check/init/terms.h"

#define FORM_BIT(form) (1U << (form))
#define MEANING_BIT(meaning) (1U << (meaning))

enum {
    OBJECT_FORMS = FORM_BIT(FORM_TILE_OBJECT) | FORM_BIT(FORM_POINT) | FORM_BIT(FORM_SHAPE),
    ANY_FORM = OBJECT_FORMS | FORM_BIT(FORM_CELL),
    COLLISION_OR_OBSTACLE = MEANING_BIT(MEANS_COLLISION) | MEANING_BIT(MEANS_OBSTACLE),
    WALL_OR_GROUND = MEANING_BIT(MEANS_WALL) | MEANING_BIT(MEANS_GROUND),
    START_OR_SPAWN = MEANING_BIT(MEANS_START) | MEANING_BIT(MEANS_SPAWN),

    LEAST_SHAPED_PERCENT = 90, /* for PROOF_SHAPED_TILES */
    LEAST_SOLID_PERCENT = 25,  /* walls in fewer of the levels are not how the game marks them */
};

struct guesser {
    const struct survey *survey;
    struct arena *arena;
    struct guesses guesses;
    struct term_list start_marks;
    enum label_slot start_slot; /* of those marks */
    const char *start_spelling; /* the only mark, or NULL if all with its meaning count */
    bool *is_in_a_set;          /* by group */
    struct spread solid;
    struct hash_table mixed_layers; /* the names of those that hold all kinds of objects */
    bool has_painted_walls;
};

static bool is_in_most_levels(const struct guesser *guesser, const struct spread *spread)
{
    return spread->levels * 2 > guesser->survey->level_count;
}

/* What the maps must show besides the label. */
enum sign_proof {
    PROOF_NONE,
    PROOF_NEVER_TWO,    /* no level has two such items */
    PROOF_ONE_IN_MOST,  /* most levels have one, and none has two */
    PROOF_SHAPED_TILES, /* nearly all cells of the layer have collision shapes */
    PROOF_NO_TILES,     /* the items are cells that show no tile */
};

/* One way in which games mark a set: a label with one of some meanings, on items of some forms. */
struct sign {
    enum label_slot slot;
    unsigned meanings; /* 0 for any */
    unsigned forms;    /* always with FORM_SHAPE */
    enum sign_proof proof;
};

static bool shows_sign(const struct item_group *group, const struct sign *sign)
{
    const struct item_label *label = &group->labels[sign->slot];
    return label->key && (sign->forms & FORM_BIT(group->form)) &&
           (!sign->meanings || (sign->meanings & MEANING_BIT(label->meaning)));
}

/* Does the term match the group? */
static bool term_takes(const struct term_draft *term, const struct item_group *group,
                       enum label_slot slot)
{
    const struct item_label *label = &group->labels[slot];
    return label->key && text_equal(label->key, term->key) && term_draft_has(term, label->value);
}

/* Gives the label that keeps a group out of a set in spite of the sign, or one without a key. No
 * group that belongs to the set may have that label. */
typedef struct item_label veto_test(const struct guesser *guesser, size_t group,
                                    const struct sign *sign);

/* A selector for the term, with what is needed to leave out the items that do not belong. */
static struct strbuf write_selector(struct guesser *guesser, const struct term_draft *term,
                                    const struct sign *sign, veto_test *veto)
{
    static const char *const kinds[] = {
        [FORM_CELL] = "cell",
        [FORM_TILE_OBJECT] = "tile",
        [FORM_POINT] = "point",
    };
    struct term_list left_out = {0};
    for (size_t i = 0; i < guesser->survey->groups.count; i++) {
        const struct item_group *group = guesser->survey->groups.items[i];
        if (!term_takes(term, group, sign->slot)) {
            continue;
        }
        struct item_label reason = veto(guesser, i, sign);
        if (sign->forms & FORM_BIT(group->form)) {
            if (reason.key) {
                term_list_add(&left_out, guesser->arena, reason.key, reason.value);
            }
        } else {
            term_list_add(&left_out, guesser->arena, "kind", kinds[group->form]);
        }
    }
    struct strbuf selector = {.arena = guesser->arena};
    term_draft_write(term, "=", sign->meanings != 0, &selector);
    for (size_t i = 0; i < left_out.terms.count; i++) {
        STRBUF_ADD(&selector, ",");
        term_draft_write(left_out.terms.items[i], "!=", false, &selector);
    }
    return selector;
}

/* A name counts only where neither class nor layer says that the item is something else. */
static struct item_label start_veto(const struct guesser *guesser, size_t position,
                                    const struct sign *sign)
{
    const struct item_group *group = guesser->survey->groups.items[position];
    const struct item_label *layer = &group->labels[LABEL_LAYER];
    const struct item_label *class_name = &group->labels[LABEL_CLASS];
    if (sign->slot != LABEL_LAYER && name_is_of_others(layer->value)) {
        return *layer;
    }
    const unsigned fitting = MEANING_BIT(MEANS_PLAYER) | START_OR_SPAWN |
                             MEANING_BIT(MEANS_ENTRANCE) | MEANING_BIT(MEANS_ANYTHING);
    bool goes_by_name = sign->slot == LABEL_NAME || sign->slot == LABEL_LAYER;
    if (goes_by_name && !(fitting & MEANING_BIT(class_name->meaning))) {
        return *class_name;
    }
    return (struct item_label){0};
}

/* `main` says nothing by itself, but marks one entrance among others. */
static bool needs_entrance(const struct sign *sign)
{
    return (sign->meanings & MEANING_BIT(MEANS_DEFAULT_ONE)) != 0;
}

/* `spelling` is the only value of the label that counts, or NULL. */
static bool is_start(const struct guesser *guesser, size_t position, const struct sign *sign,
                     const char *spelling)
{
    const struct item_group *group = guesser->survey->groups.items[position];
    enum name_meaning class_meaning = group->labels[LABEL_CLASS].meaning;
    bool is_entrance =
        class_meaning == MEANS_ENTRANCE || (START_OR_SPAWN & MEANING_BIT(class_meaning));
    return shows_sign(group, sign) && (is_entrance || !needs_entrance(sign)) &&
           (!spelling || text_equal(group->labels[sign->slot].value, spelling)) &&
           !start_veto(guesser, position, sign).key;
}

static struct spread spread_of_starts(const struct guesser *guesser, const struct sign *sign,
                                      const char *spelling)
{
    struct spread spread = spread_new(guesser->survey, guesser->arena);
    for (size_t i = 0; i < guesser->survey->groups.count; i++) {
        if (is_start(guesser, i, sign, spelling)) {
            spread_add(&spread, guesser->survey->groups.items[i]);
        }
    }
    return spread;
}

/* That of the group which shows the sign in most levels, or NULL. */
static const char *commonest_spelling(const struct guesser *guesser, const struct sign *sign)
{
    const char *spelling = NULL;
    size_t most = 0;
    for (size_t i = 0; i < guesser->survey->groups.count; i++) {
        const struct item_group *group = guesser->survey->groups.items[i];
        if (group->levels.count > most && is_start(guesser, i, sign, NULL)) {
            spelling = group->labels[sign->slot].value;
            most = group->levels.count;
        }
    }
    return spelling;
}

static bool proves_start(const struct guesser *guesser, const struct sign *sign,
                         const struct spread *spread)
{
    return spread->levels_with_one == spread->levels &&
           (sign->proof == PROOF_NEVER_TWO || is_in_most_levels(guesser, spread));
}

/* Of the signs that hold, the one that most levels show; of those, the surest. May be NULL. */
static const struct sign *choose_start_sign(struct guesser *guesser)
{
    static const struct sign signs[] = {
        {LABEL_CLASS, MEANING_BIT(MEANS_PLAYER), OBJECT_FORMS, PROOF_NONE},
        {LABEL_NAME, MEANING_BIT(MEANS_PLAYER), OBJECT_FORMS, PROOF_NONE},
        {LABEL_TYPE_PROPERTY, MEANING_BIT(MEANS_PLAYER), OBJECT_FORMS, PROOF_NONE},
        {LABEL_LAYER, MEANING_BIT(MEANS_PLAYER), OBJECT_FORMS, PROOF_NONE},
        {LABEL_NAME, MEANING_BIT(MEANS_DEFAULT_ONE), OBJECT_FORMS, PROOF_NONE},
        {LABEL_CLASS, MEANING_BIT(MEANS_PLAYER), ANY_FORM, PROOF_ONE_IN_MOST},
        {LABEL_CLASS, MEANING_BIT(MEANS_START), ANY_FORM, PROOF_NEVER_TWO},
        {LABEL_CLASS, MEANING_BIT(MEANS_SPAWN), ANY_FORM, PROOF_ONE_IN_MOST},
        {LABEL_NAME, START_OR_SPAWN, OBJECT_FORMS, PROOF_ONE_IN_MOST},
        {LABEL_TYPE_PROPERTY, START_OR_SPAWN, OBJECT_FORMS, PROOF_ONE_IN_MOST},
        {LABEL_LAYER, START_OR_SPAWN, OBJECT_FORMS, PROOF_ONE_IN_MOST},
    };
    const struct sign *best = NULL;
    struct guessed_set *start = &guesser->guesses.start;
    for (const struct sign *sign = signs; sign < signs + COUNT_OF(signs); sign++) {
        const char *spelling = NULL;
        struct spread spread = spread_of_starts(guesser, sign, NULL);
        bool holds = sign->proof == PROOF_NONE || (!best && proves_start(guesser, sign, &spread));
        if (!holds && !best) {
            /* Beside `Start` in nearly all levels, `StartMarker` in a few is something else. */
            spelling = commonest_spelling(guesser, sign);
            struct spread alone = spread_of_starts(guesser, sign, spelling);
            holds = (spread.items - alone.items) * 2 < alone.items &&
                    proves_start(guesser, sign, &alone);
            spread = alone;
        }
        if (holds && spread.levels > start->level_count) {
            best = sign;
            guesser->start_spelling = spelling;
            start->count = spread.items;
            start->level_count = spread.levels;
        }
    }
    return best;
}

static void guess_start(struct guesser *guesser)
{
    const struct sign *sign = choose_start_sign(guesser);
    if (!sign) {
        return;
    }
    struct term_list *marks = &guesser->start_marks;
    struct term_list entrances = {0};
    for (size_t i = 0; i < guesser->survey->groups.count; i++) {
        if (!is_start(guesser, i, sign, guesser->start_spelling)) {
            continue;
        }
        const struct item_label *labels = guesser->survey->groups.items[i]->labels;
        guesser->start_slot = sign->slot;
        guesser->is_in_a_set[i] = true;
        term_list_add(marks, guesser->arena, labels[sign->slot].key, labels[sign->slot].value);
        if (needs_entrance(sign)) {
            term_list_add(&entrances, guesser->arena, "class", labels[LABEL_CLASS].value);
        }
    }
    for (size_t i = 0; i < marks->terms.count; i++) {
        struct strbuf selector = write_selector(guesser, marks->terms.items[i], sign, start_veto);
        if (entrances.terms.count > 0) {
            STRBUF_ADD(&selector, ",");
            term_draft_write(entrances.terms.items[0], "=", false, &selector);
        }
        (void)ARRAY_PUSH_IN(guesser->arena, &guesser->guesses.start.selectors,
                            strbuf_text(&selector));
    }
}

static bool has_start_mark(const struct guesser *guesser, const struct item_group *group)
{
    for (size_t i = 0; i < guesser->start_marks.terms.count; i++) {
        if (term_takes(guesser->start_marks.terms.items[i], group, guesser->start_slot)) {
            return true;
        }
    }
    return false;
}

/* A layer that holds the start, and whose objects mostly have names or classes, holds whatever the
 * game places. Its own name then says nothing of them. */
static void find_mixed_layers(struct guesser *guesser)
{
    struct layer_mix {
        size_t labelled, all;
    };
    struct hash_table mixes = {0};
    const struct survey *survey = guesser->survey;
    for (size_t i = 0; i < survey->groups.count; i++) {
        const struct item_group *group = survey->groups.items[i];
        const char *layer = group->labels[LABEL_LAYER].value;
        void **slot = hash_table_slot(&mixes, guesser->arena, layer, strlen(layer));
        if (slot && !*slot) {
            *slot = ARENA_NEW(guesser->arena, struct layer_mix, 1);
        }
        struct layer_mix *mix = slot ? *slot : NULL;
        if (mix && group->form != FORM_CELL && !has_start_mark(guesser, group)) {
            mix->all += group->count;
            mix->labelled += group->is_named || group->labels[LABEL_CLASS].key ? group->count : 0;
        }
    }
    for (size_t i = 0; i < survey->groups.count; i++) {
        const struct item_group *group = survey->groups.items[i];
        const char *layer = group->labels[LABEL_LAYER].value;
        const struct layer_mix *mix = hash_table_get(&mixes, layer, strlen(layer));
        if (has_start_mark(guesser, group) && mix && mix->labelled * 2 > mix->all) {
            hash_table_add(&guesser->mixed_layers, guesser->arena, layer, strlen(layer));
        }
    }
}

/* Where a collision layer is painted all over, one tile must stand for open ground, and by custom
 * that is the first. */
static bool first_tile_is_open(const struct survey *survey)
{
    return survey->first_tiles_as_filling * 2 > survey->first_tiles;
}

static struct item_label solid_veto(const struct guesser *guesser, size_t position,
                                    const struct sign *sign)
{
    const struct item_group *group = guesser->survey->groups.items[position];
    const struct item_label *labels = group->labels;
    if (labels[LABEL_PASSABLE_PROPERTY].key) {
        return labels[LABEL_PASSABLE_PROPERTY];
    }
    if (has_start_mark(guesser, group)) {
        return labels[guesser->start_slot];
    }
    if (group->form == FORM_POINT) {
        return (struct item_label){.key = "kind", .value = "point"};
    }
    if (sign->slot == LABEL_SOLID_PROPERTY) { /* the item's own word outweighs any name */
        return (struct item_label){0};
    }
    const unsigned fitting = COLLISION_OR_OBSTACLE | WALL_OR_GROUND | MEANING_BIT(MEANS_ANYTHING);
    bool is_something_else = sign->slot == LABEL_NAME && labels[LABEL_CLASS].key &&
                             !(fitting & MEANING_BIT(labels[LABEL_CLASS].meaning));
    if (is_something_else || class_is_passable(labels[LABEL_CLASS].value)) {
        return labels[LABEL_CLASS];
    }
    for (enum label_slot slot = LABEL_NAME; slot <= LABEL_TYPE_PROPERTY; slot++) {
        if (labels[slot].meaning == MEANS_PASSABLE) {
            return labels[slot];
        }
    }
    bool may_be_a_picture = (sign->meanings & WALL_OR_GROUND) != 0;
    if (may_be_a_picture && name_is_scenery(labels[LABEL_LAYER].value)) {
        return labels[LABEL_LAYER];
    }
    if (sign->slot == LABEL_LAYER && group->is_first_tile && first_tile_is_open(guesser->survey)) {
        return (struct item_label){.key = "tile", .value = "0"};
    }
    return (struct item_label){0};
}

/* Seen from the side, ground leaves most of its layer empty, and there is no layer of walls. Each
 * level has one vote, so that a vast and empty one does not outweigh the others. */
static bool is_ground_from_the_side(const struct guesser *guesser, const char *layer)
{
    const struct layer_paint *paint = hash_table_get(&guesser->survey->paint, layer, strlen(layer));
    return !guesser->has_painted_walls && paint && paint->dense_layers * 2 <= paint->layers;
}

static bool has_shaped_tiles(const struct guesser *guesser, const char *layer)
{
    const struct layer_paint *paint = hash_table_get(&guesser->survey->paint, layer, strlen(layer));
    return paint && paint->shaped * 100 >= paint->painted * LEAST_SHAPED_PERCENT &&
           !name_is_scenery(layer);
}

static bool is_solid(const struct guesser *guesser, size_t position, const struct sign *sign)
{
    const struct item_group *group = guesser->survey->groups.items[position];
    if (!shows_sign(group, sign) || solid_veto(guesser, position, sign).key) {
        return false;
    }
    const struct item_label *layer = &group->labels[LABEL_LAYER];
    if (sign->slot != LABEL_LAYER) {
        return true;
    }
    if (sign->proof == PROOF_SHAPED_TILES) {
        return has_shaped_tiles(guesser, layer->value);
    }
    if (sign->proof == PROOF_NO_TILES) {
        return group->form == FORM_CELL && !group->has_tiles;
    }
    if (layer->meaning == MEANS_GROUND && group->form == FORM_CELL) {
        return is_ground_from_the_side(guesser, layer->value);
    }
    return !hash_table_has(&guesser->mixed_layers, layer->value, strlen(layer->value));
}

/* Adds selectors for the items that show the sign, unless those before hold them already. */
static void follow_solid_sign(struct guesser *guesser, const struct sign *sign)
{
    struct term_list marks = {0};
    for (size_t i = 0; i < guesser->survey->groups.count; i++) {
        if (guesser->is_in_a_set[i] || !is_solid(guesser, i, sign)) {
            continue;
        }
        const struct item_group *group = guesser->survey->groups.items[i];
        const struct item_label *label = &group->labels[sign->slot];
        term_list_add(&marks, guesser->arena, label->key, label->value);
        guesser->is_in_a_set[i] = true;
        spread_add(&guesser->solid, group);
    }
    for (size_t i = 0; i < marks.terms.count; i++) {
        struct strbuf selector = write_selector(guesser, marks.terms.items[i], sign, solid_veto);
        (void)ARRAY_PUSH_IN(guesser->arena, &guesser->guesses.solid.selectors,
                            strbuf_text(&selector));
    }
}

static void follow_solid_signs(struct guesser *guesser, const struct sign *signs, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        follow_solid_sign(guesser, &signs[i]);
    }
}

static bool has_painted_walls(const struct survey *survey)
{
    for (size_t i = 0; i < survey->groups.count; i++) {
        const struct item_group *group = survey->groups.items[i];
        if (group->form == FORM_CELL && name_is_wall_itself(group->labels[LABEL_LAYER].value)) {
            return true;
        }
    }
    return false;
}

/* The signs go from sure to doubtful, and the doubtful ones are left once most levels have walls.
 */
static void guess_solid(struct guesser *guesser)
{
    static const struct sign named[] = {
        {LABEL_LAYER, MEANING_BIT(MEANS_COLLISION), ANY_FORM, PROOF_NONE},
        {LABEL_CLASS, MEANING_BIT(MEANS_COLLISION), ANY_FORM, PROOF_NONE},
        {LABEL_TAG, MEANING_BIT(MEANS_COLLISION), ANY_FORM, PROOF_NONE},
    };
    static const struct sign loosely_named[] = {
        {LABEL_LAYER, MEANING_BIT(MEANS_OBSTACLE), ANY_FORM, PROOF_NONE},
        {LABEL_CLASS, MEANING_BIT(MEANS_OBSTACLE), ANY_FORM, PROOF_NONE},
        {LABEL_TAG, MEANING_BIT(MEANS_OBSTACLE), ANY_FORM, PROOF_NONE},
        {LABEL_NAME, COLLISION_OR_OBSTACLE, ANY_FORM, PROOF_NONE},
        {LABEL_TYPE_PROPERTY, COLLISION_OR_OBSTACLE, ANY_FORM, PROOF_NONE},
    };
    static const struct sign flagged[] = {
        {LABEL_SOLID_LAYER_PROPERTY, 0, ANY_FORM, PROOF_NONE},
        {LABEL_SOLID_PROPERTY, 0, ANY_FORM, PROOF_NONE},
    };
    /* Nobody sees a plain shape, so one that is called a wall or the ground is there to block. */
    static const struct sign drawn[] = {
        {LABEL_LAYER, WALL_OR_GROUND, OBJECT_FORMS, PROOF_NONE},
        {LABEL_CLASS, WALL_OR_GROUND, OBJECT_FORMS, PROOF_NONE},
        {LABEL_NAME, WALL_OR_GROUND, FORM_BIT(FORM_SHAPE), PROOF_NONE},
        {LABEL_CLASS, MEANING_BIT(MEANS_WALL), ANY_FORM, PROOF_NONE},
        {LABEL_TAG, MEANING_BIT(MEANS_WALL), ANY_FORM, PROOF_NONE},
        {LABEL_TYPE_PROPERTY, MEANING_BIT(MEANS_WALL), ANY_FORM, PROOF_NONE},
    };
    static const struct sign shaped = {LABEL_LAYER, 0, ANY_FORM, PROOF_SHAPED_TILES};
    static const struct sign painted = {LABEL_LAYER, WALL_OR_GROUND, ANY_FORM, PROOF_NONE};
    static const struct sign bare = {LABEL_LAYER, MEANING_BIT(MEANS_WALL), ANY_FORM,
                                     PROOF_NO_TILES};

    struct guesses *guesses = &guesser->guesses;
    follow_solid_signs(guesser, named, COUNT_OF(named));
    if (!is_in_most_levels(guesser, &guesser->solid)) {
        follow_solid_signs(guesser, loosely_named, COUNT_OF(loosely_named));
    }
    bool is_named = is_in_most_levels(guesser, &guesser->solid);
    follow_solid_signs(guesser, flagged, COUNT_OF(flagged));
    if (!is_named) {
        follow_solid_signs(guesser, drawn, COUNT_OF(drawn));
        follow_solid_sign(guesser, &shaped);
    }
    if (!is_in_most_levels(guesser, &guesser->solid)) {
        guesses->solid_is_painted = guesser->solid.items == 0;
        follow_solid_sign(guesser, &painted);
    } else if (!is_named) {
        follow_solid_sign(guesser, &bare); /* which cannot be a picture of the walls found so far */
    }
    guesses->solid.count = guesser->solid.items;
    guesses->solid.level_count = guesser->solid.levels;
    guesses->first_tile_is_open = first_tile_is_open(guesser->survey);
    if (guesser->solid.levels * 100 < guesser->survey->level_count * LEAST_SOLID_PERCENT) {
        guesses->solid = (struct guessed_set){0};
    }
}

struct guesses guess_sets(const struct survey *survey, struct arena *arena)
{
    struct guesser guesser = {
        .survey = survey,
        .arena = arena,
        .is_in_a_set = ARENA_NEW(arena, bool, survey->groups.count),
        .has_painted_walls = has_painted_walls(survey),
    };
    guesser.guesses.is_in_a_set = guesser.is_in_a_set;
    guesser.solid = spread_new(survey, arena);
    if (!arena->failed) {
        guess_start(&guesser);
        find_mixed_layers(&guesser);
        guess_solid(&guesser);
    }
    return guesser.guesses;
}
