/* Guesses what blocks the player. */
#include <string.h>

#include "check/init/guesser.h"

enum {
    LEAST_SHAPED_PERCENT = 90, /* for PROOF_SHAPED_TILES */
    LEAST_SOLID_PERCENT = 25,  /* walls in fewer of the levels are not how the game marks them */
};

static bool has_start_mark(const struct guesser *guesser, const struct item_group *group)
{
    for (size_t i = 0; i < guesser->start_marks.terms.count; i++) {
        if (term_takes_group(guesser->start_marks.terms.items[i], group, guesser->start_slot)) {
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
    if (!group_shows_sign(group, sign) || solid_veto(guesser, position, sign).key) {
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
        struct strbuf selector =
            guesser_write_selector(guesser, marks.terms.items[i], sign, solid_veto);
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
void guess_solid(struct guesser *guesser)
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
    guesser->has_painted_walls = has_painted_walls(guesser->survey);
    find_mixed_layers(guesser);
    follow_solid_signs(guesser, named, COUNT_OF(named));
    if (!guesser_is_in_most_levels(guesser, &guesser->solid)) {
        follow_solid_signs(guesser, loosely_named, COUNT_OF(loosely_named));
    }
    bool is_named = guesser_is_in_most_levels(guesser, &guesser->solid);
    follow_solid_signs(guesser, flagged, COUNT_OF(flagged));
    if (!is_named) {
        follow_solid_signs(guesser, drawn, COUNT_OF(drawn));
        follow_solid_sign(guesser, &shaped);
    }
    if (!guesser_is_in_most_levels(guesser, &guesser->solid)) {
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
