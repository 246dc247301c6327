#include "check/init/survey.h"

#include <string.h>

#include "base/strbuf.h"
#include "map/physics.h"
#include "map/selection.h"
#include "map/tile_grid.h"

enum {
    FULL_PERCENT = 95 /* a layer with this much painted is painted all over */
};

/* One layer of one level, while its items are counted. */
struct layer_tally {
    const struct layer *layer;
    size_t level;
    size_t cells, painted, shaped, first_tiles;
};

struct surveyor {
    struct survey survey;
    struct arena *arena;
    struct hash_table groups; /* by group_key() */

    /* These last for one space. */
    struct arena scratch;
    struct hash_table groups_by_attributes;
    struct hash_table level_numbers;
    struct layer_tally tally;
};

static struct item_label make_label(const char *key, const char *value)
{
    return (struct item_label){value[0] ? key : NULL, value, name_meaning(value)};
}

/* Gives a label its value unless it has one, or the value means nothing. */
static void offer_label(struct item_label *label, const char *key, const char *value)
{
    struct item_label offered = make_label(key, value);
    if (!label->key && offered.meaning != MEANS_NOTHING) {
        *label = offered;
    }
}

static void label_properties(struct item_group *group, struct properties properties, bool of_layer,
                             struct arena *scratch)
{
    for (size_t i = 0; i < properties.count; i++) {
        const struct property *property = &properties.list[i];
        enum property_meaning meaning = property_meaning(property);
        if (meaning == PROPERTY_SAYS_NOTHING) {
            continue;
        }
        const char *key =
            arena_printf(scratch, "%s.%s", of_layer ? "layerprop" : "prop", property->name);
        if (meaning == PROPERTY_GIVES_CLASS) {
            if (!of_layer) {
                offer_label(&group->labels[LABEL_TYPE_PROPERTY], key, property->text);
            }
            continue;
        }
        enum label_slot solid = of_layer ? LABEL_SOLID_LAYER_PROPERTY : LABEL_SOLID_PROPERTY;
        enum label_slot slot = meaning == PROPERTY_SAYS_SOLID ? solid : LABEL_PASSABLE_PROPERTY;
        if (!group->labels[slot].key) {
            group->labels[slot] = (struct item_label){key, property->text, MEANS_NOTHING};
        }
    }
}

static enum item_form form_of(const struct attributes *attributes)
{
    switch (attributes->kind) {
    case KIND_CELL:
        return FORM_CELL;
    case KIND_TILE:
        return FORM_TILE_OBJECT;
    case KIND_POINT:
        return FORM_POINT;
    default:
        return FORM_SHAPE;
    }
}

/* The model does not tell a tile's collision shape from its outline. A rectangle of whole pixels
 * may be the outline of a tile of any size, so it does not count. Only rectangular grids are
 * judged. */
static bool is_shaped_cell(const struct item *item)
{
    const struct lattice *cells = item->attributes->layer->level->cells;
    if (item->attributes->kind != KIND_CELL || !item->attributes->tileset || !cells ||
        !lattice_is_rectangular(cells)) {
        return false;
    }
    box2 box = item->shape->box;
    return item->shape->type != SHAPE_RECT || (box.max.x - box.min.x) % COLLIDE_UNIT != 0 ||
           (box.max.y - box.min.y) % COLLIDE_UNIT != 0;
}

/* An empty group for such items. The keys of its labels may be in scratch. */
static struct item_group describe_group(const struct item *item, struct arena *scratch)
{
    const struct attributes *attributes = item->attributes;
    struct item_group group = {.form = form_of(attributes), .is_named = attributes->name[0] != 0};
    group.labels[LABEL_LAYER] = make_label("layer", attributes->layer->name);
    group.labels[LABEL_CLASS] = make_label("class", attributes->class_name);
    offer_label(&group.labels[LABEL_NAME], "name", attributes->name);
    for (size_t i = 0; i < attributes->tags.count; i++) {
        offer_label(&group.labels[LABEL_TAG], "tag", attributes->tags.list[i]);
    }
    label_properties(&group, attributes->properties, false, scratch);
    label_properties(&group, attributes->layer->properties, true, scratch);
    group.is_first_tile = group.form == FORM_CELL && attributes->tileset &&
                          attributes->tile_number == 0 &&
                          group.labels[LABEL_LAYER].meaning == MEANS_COLLISION;
    group.is_shaped = is_shaped_cell(item);
    group.has_tiles = attributes->tileset != NULL;
    group.is_solid = attributes->physics && attributes->physics->solid;
    group.is_loose_body = attributes->kind == KIND_BODY && !group.is_solid;
    return group;
}

static const char *group_key(const struct item_group *group, struct arena *scratch)
{
    struct strbuf key = {.arena = scratch};
    strbuf_printf(&key, "%d%d%d%d%d%d%d", (int)group->form, group->is_shaped, group->is_named,
                  group->is_first_tile, group->has_tiles, group->is_solid, group->is_loose_body);
    for (size_t slot = 0; slot < LABEL_COUNT; slot++) {
        const struct item_label *label = &group->labels[slot];
        if (label->key) {
            strbuf_printf(&key, " %zu %s %zu:%s", slot, label->key, strlen(label->value),
                          label->value);
        }
    }
    return strbuf_text(&key);
}

static struct item_group *add_group(struct surveyor *surveyor, struct item_group group)
{
    struct arena *arena = surveyor->arena;
    for (size_t slot = 0; slot < LABEL_COUNT; slot++) {
        const char *key = group.labels[slot].key;
        group.labels[slot].key = key ? arena_strdup(arena, key) : NULL;
    }
    struct item_group *kept = arena_copy(arena, &group, sizeof group);
    return kept && ARRAY_PUSH_IN(arena, &surveyor->survey.groups, kept) ? kept : NULL;
}

/* NULL when memory runs out. */
static struct item_group *find_group(struct surveyor *surveyor, const struct space *space,
                                     item_ref ref)
{
    const struct attributes *attributes = space_item_unshaped(space, ref).attributes;
    struct arena *scratch = &surveyor->scratch;
    void **known = hash_table_slot(&surveyor->groups_by_attributes, scratch,
                                   (const void *)&attributes, sizeof attributes);
    if (!known || *known) {
        return known ? *known : NULL;
    }
    struct arena_mark mark = arena_mark(scratch);
    struct item item;
    if (!space_item(space, ref, scratch, &item)) {
        return NULL;
    }
    struct item_group group = describe_group(&item, scratch);
    const char *key = group_key(&group, scratch);
    void **slot = hash_table_slot(&surveyor->groups, surveyor->arena, key, strlen(key));
    if (slot && !*slot) {
        *slot = add_group(surveyor, group);
    }
    arena_rewind(scratch, mark);
    *known = slot ? *slot : NULL;
    return *known;
}

static void finish_layer(struct surveyor *surveyor)
{
    struct survey *survey = &surveyor->survey;
    const struct layer_tally *tally = &surveyor->tally;
    if (tally->cells == 0) {
        return;
    }
    survey->first_tiles += tally->first_tiles;
    if (tally->painted * 100 >= tally->cells * FULL_PERCENT &&
        tally->first_tiles < tally->painted) {
        survey->first_tiles_as_filling += tally->first_tiles;
    }
    const char *name = tally->layer->name;
    void **slot = hash_table_slot(&survey->paint, surveyor->arena, name, strlen(name));
    if (slot && !*slot) {
        *slot = ARENA_NEW(surveyor->arena, struct layer_paint, 1);
    }
    struct layer_paint *total = slot ? *slot : NULL;
    if (total) {
        total->painted += tally->painted;
        total->shaped += tally->shaped;
        total->layers++;
        total->dense_layers += tally->painted * 2 > tally->cells;
    }
}

static bool begin_layer(struct surveyor *surveyor, const struct layer *layer)
{
    finish_layer(surveyor);
    surveyor->tally = (struct layer_tally){.layer = layer};
    void **slot = hash_table_slot(&surveyor->level_numbers, &surveyor->scratch,
                                  (const void *)&layer->level, sizeof layer->level);
    if (slot && !*slot) {
        size_t number = surveyor->survey.level_count++;
        *slot = arena_copy(&surveyor->scratch, &number, sizeof number);
    }
    const size_t *number = slot ? *slot : NULL;
    if (number) {
        surveyor->tally.level = *number;
    }
    return number != NULL;
}

static bool count_item(struct surveyor *surveyor, struct item_group *group)
{
    struct layer_tally *tally = &surveyor->tally;
    tally->painted += group->form == FORM_CELL;
    tally->shaped += group->is_shaped;
    tally->first_tiles += group->is_first_tile;
    group->count++;
    size_t last = group->levels.count - 1;
    if (group->levels.count > 0 && group->levels.items[last].level == tally->level) {
        group->levels.items[last].count++;
        return true;
    }
    return ARRAY_PUSH_IN(surveyor->arena, &group->levels, (struct level_count){tally->level, 1});
}

static bool survey_space(struct surveyor *surveyor, const struct space *space)
{
    struct selection all;
    if (!selection_make(&all, &surveyor->scratch, space, NULL, NULL)) {
        return false;
    }
    struct selection_cursor cursor = {0};
    const struct item *last_entry = NULL;
    const struct attributes *last_attributes = NULL;
    struct item_group *group = NULL;
    item_ref ref;
    while (selection_next(&all, &cursor, &surveyor->scratch, &ref)) {
        const struct attributes *attributes = space_item_unshaped(space, ref).attributes;
        if (!group || attributes != last_attributes) {
            group = find_group(surveyor, space, ref);
            last_attributes = attributes;
        }
        if (attributes->layer != surveyor->tally.layer &&
            !begin_layer(surveyor, attributes->layer)) {
            return false;
        }
        const struct item *entry = space_entry(space, ref);
        if (entry != last_entry && !entry->shape) {
            surveyor->tally.cells += (size_t)entry->grid->columns * entry->grid->rows;
        }
        last_entry = entry;
        if (!group || !count_item(surveyor, group)) {
            return false;
        }
    }
    finish_layer(surveyor);
    return !surveyor->scratch.failed;
}

struct survey survey_maps(const struct map *maps, size_t count, struct arena *arena)
{
    struct surveyor surveyor = {.arena = arena};
    for (size_t m = 0; m < count; m++) {
        for (size_t i = 0; i < maps[m].spaces.count && !arena->failed; i++) {
            if (!survey_space(&surveyor, maps[m].spaces.items[i])) {
                arena->failed = true;
            }
            arena_reset(&surveyor.scratch);
            surveyor.groups_by_attributes = (struct hash_table){0};
            surveyor.level_numbers = (struct hash_table){0};
            surveyor.tally = (struct layer_tally){0};
        }
    }
    arena_free(&surveyor.scratch);
    return surveyor.survey;
}

struct spread spread_new(const struct survey *survey, struct arena *arena)
{
    return (struct spread){.by_level = ARENA_NEW(arena, size_t, survey->level_count)};
}

void spread_add(struct spread *spread, const struct item_group *group)
{
    spread->items += group->count;
    for (size_t i = 0; spread->by_level && i < group->levels.count; i++) {
        size_t *count = &spread->by_level[group->levels.items[i].level];
        spread->levels += *count == 0;
        spread->levels_with_one -= *count == 1;
        *count += group->levels.items[i].count;
        spread->levels_with_one += *count == 1;
    }
}
