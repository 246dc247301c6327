#include "map/map.h"

#include <assert.h>
#include <string.h>

#include "base/decimal.h"
#include "base/limits.h"
#include "map/tile_grid.h"
#include "relate/relate.h"

const char *const item_kind_names[KIND_COUNT] = {
    "point", "line", "polyline", "rect",   "polygon", "circle", "capsule", "ellipse",
    "group", "text", "tile",     "entity", "cell",    "body",   "area",
};

_Static_assert((int)KIND_GROUP == (int)SHAPE_GROUP, "the first kinds are the shape types");

void map_free(struct map *map)
{
    bool owns_spaces = map->siblings == NULL;
    for (size_t i = 0; owns_spaces && i < map->spaces.count; i++) {
        free(map->spaces.items[i]->entries.items);
    }
    arena_free(&map->arena);
    *map = (struct map){0};
}

struct space *map_add_space(struct map *map, const char *name, struct collide_error *err)
{
    struct space *space = ARENA_NEW(&map->arena, struct space, 1);
    if (!space || !ARRAY_PUSH_IN(&map->arena, &map->spaces, space)) {
        error_memory(err);
        return NULL;
    }
    space->name = name;
    return space;
}

const struct level *space_add_level(struct space *space, struct map *map, struct level level,
                                    struct collide_error *err)
{
    const struct level *copy = arena_copy(&map->arena, &level, sizeof level);
    if (!copy || !ARRAY_PUSH_IN(&map->arena, &space->levels, copy)) {
        error_memory(err);
        return NULL;
    }
    return copy;
}

bool space_add_item(struct space *space, struct item item, struct collide_error *err)
{
    return (space->entries.count < UINT32_MAX && ARRAY_PUSH(&space->entries, item)) ||
           error_memory(err);
}

box2 cell_kinds_box(const struct cell_kind *kinds, size_t count)
{
    box2 box = BOX_EMPTY;
    for (size_t i = 0; i < count; i++) {
        if (kinds[i].shape) {
            box = box_join(box, kinds[i].shape->box);
        }
    }
    return box;
}

bool space_add_grid(struct space *space, struct map *map, struct cell_grid grid,
                    struct collide_error *err)
{
    /* The chunks of a layer come in a row, and share their kinds. */
    size_t count = space->entries.count;
    const struct cell_grid *last = count && !space->entries.items[count - 1].shape
                                       ? space->entries.items[count - 1].grid
                                       : NULL;
    bool shared = last && last->kinds == grid.kinds && last->kind_count == grid.kind_count;
    grid.kind_box = shared ? last->kind_box : cell_kinds_box(grid.kinds, grid.kind_count);
    if (!grid.columns || !grid.rows || box_is_empty(grid.kind_box)) {
        return true;
    }
    if (!cell_grid_box(&grid, &grid.box)) {
        return error_set(err, "cells lie out of range; the limit is 1e9 either side of 0");
    }
    struct item entry = {.grid = arena_copy(&map->arena, &grid, sizeof grid), .line = grid.line};
    return entry.grid ? space_add_item(space, entry, err) : error_memory(err);
}

bool map_claim_cells(struct map *map, double columns, double rows, struct collide_error *err)
{
    if (!(columns >= 0 && rows >= 0)) {
        return error_set(err, "a size of %.0f x %.0f cells is negative", columns, rows);
    }
    if (!(columns * rows <= (double)(MAX_CELLS - map->cell_count))) {
        return error_set(err, "%.0f x %.0f cells take the map past the limit of %zu cells", columns,
                         rows, MAX_CELLS);
    }
    map->cell_count += (size_t)(columns * rows);
    return true;
}

bool map_warn(struct map *map, const char *file, size_t line, const char *what,
              struct collide_error *err)
{
    const char *warning = arena_printf(&map->arena, "%s:%zu: warning: %s", file, line, what);
    return (warning && ARRAY_PUSH_IN(&map->arena, &map->warnings, warning)) || error_memory(err);
}

bool map_warn_unread(struct map *map, const char *file, size_t line, const char *what,
                     struct collide_error *err)
{
    if (!map_warn(map, file, line, what, err)) {
        return false;
    }
    const char *warning = map->warnings.items[map->warnings.count - 1];
    return ARRAY_PUSH_IN(&map->arena, &map->unread, warning) || error_memory(err);
}

bool map_skip_level(struct map *map, struct space *space, struct level_mark mark,
                    struct collide_error *err)
{
    assert(mark.entries <= space->entries.count && mark.levels <= space->levels.count);
    if (err->status != COLLIDE_BAD_INPUT) {
        return false;
    }
    space->entries.count = mark.entries;
    space->levels.count = mark.levels;
    space->partial = true;
    map->cell_count = mark.cell_count;
    const char *message = arena_strdup(&map->arena, err->message);
    return (message && ARRAY_PUSH_IN(&map->arena, &map->errors, message)) || error_memory(err);
}

bool map_finish(struct map *map, struct collide_error *err)
{
    for (size_t i = 0; i < map->spaces.count; i++) {
        struct space *space = map->spaces.items[i];
        shape_array areas = {0};
        bool all = space->levels.count > 0;
        for (size_t k = 0; all && k < space->levels.count; k++) {
            all = shapes_add(&map->arena, &areas, space->levels.items[k]->area);
        }
        if (all) {
            space->bounds = shape_union(&map->arena, areas);
        }
    }
    return !map->arena.failed || error_memory(err);
}

const struct property *properties_find(struct properties properties, const char *name)
{
    for (size_t i = 0; i < properties.count; i++) {
        if (strcmp(properties.list[i].name, name) == 0) {
            return &properties.list[i];
        }
    }
    return NULL;
}

/* LAYER[COLUMN,ROW] */
static const char *cell_id(const struct item *item, struct arena *arena)
{
    const char *layer = item->attributes->layer->name;
    char *id = arena_alloc(arena, strlen(layer) + sizeof "[,]" + 2 * (size_t)DECIMAL_MAX_LENGTH);
    if (!id) {
        return NULL;
    }
    char *at = stpcpy(id, layer);
    *at++ = '[';
    at = decimal_write_signed(at, item->column);
    *at++ = ',';
    at = decimal_write_signed(at, item->row);
    memcpy(at, "]", sizeof "]");
    return id;
}

const char *item_id(const struct item *item, struct arena *arena)
{
    if (item_is_placed_cell(item)) {
        return cell_id(item, arena);
    }
    if (item->id_text) {
        return item->id_text;
    }
    char *id = arena_alloc(arena, DECIMAL_MAX_LENGTH + 1);
    if (id) {
        *decimal_write_signed(id, item->number) = '\0';
    }
    return id;
}

const struct level *space_level_at(const struct space *space, const struct collide_shape *shape,
                                   const struct level *otherwise)
{
    for (size_t i = 0; i < space->levels.count; i++) {
        const struct level *level = space->levels.items[i];
        if (level->area && shape_hits(shape, level->area, 0)) {
            return level;
        }
    }
    return otherwise;
}
