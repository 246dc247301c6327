#include "load/palette.h"

#include <inttypes.h>

enum {
    BIG_LAYER = 1 << 19, /* cells */
    VALUE_BYTES = 128    /* to remember one value and its kind */
};

/* Gives the value's entry, having made its kind if it is new. */
static bool look_up(struct palette *palette, uint32_t value, struct palette_entry *out,
                    struct collide_error *err)
{
    void **place = hash_table_slot(&palette->numbers, &palette->arena, &value, sizeof value);
    if (!place) {
        return error_memory(err);
    }
    if (!*place) {
        struct cell_kind kind = {0};
        if (palette->kinds.count == MAX_LAYER_VALUES && value) {
            return error_set(err, "the layer has more than the limit of %zu different tiles",
                             MAX_LAYER_VALUES);
        }
        if (!import_spend(palette->import, VALUE_BYTES, err)) {
            return false;
        }
        if (value && !palette->make(palette->context, value, &kind, err)) {
            return false;
        }
        if (kind.shape && !ARRAY_PUSH(&palette->kinds, kind)) {
            return error_memory(err);
        }
        struct palette_entry entry = {value, kind.shape ? (uint32_t)palette->kinds.count : 0};
        *place = arena_copy(&palette->arena, &entry, sizeof entry);
        if (!*place) {
            return error_memory(err);
        }
    }
    *out = *(const struct palette_entry *)*place;
    return true;
}

static bool locate_cell(const struct layer *layer, const struct cell_grid *grid, size_t index,
                        struct collide_error *err)
{
    size_t row = index / grid->columns;
    error_within(err, "cell %.100s[%" PRId64 ",%" PRId64 "]", layer->name,
                 grid->first_column + (int64_t)(index % grid->columns),
                 grid->first_row + (int64_t)row);
    return error_at(err, layer->level->file, grid->line + row * grid->lines_each_row);
}

static bool translate(struct palette *palette, struct cell_grid grid, const uint32_t *values,
                      uint32_t *cells, struct collide_error *err)
{
    const struct layer *layer = palette->layer;
    size_t count = (size_t)grid.columns * grid.rows;
    uint32_t any = 0;
    /* Nearly every value is in `recent`, as 0 is from the start, so the one branch is foreseen. */
    for (size_t i = 0; i < count; i++) {
        uint32_t value = values[i];
        struct palette_entry *entry =
            &palette->recent[value * UINT32_C(0x9E3779B1) >> (32 - PALETTE_RECENT_BITS)];
        if (entry->value != value && !look_up(palette, value, entry, err)) {
            return locate_cell(layer, &grid, i, err);
        }
        uint32_t number = entry->number;
        cells[i] = number;
        any |= number;
    }
    grid.cells = cells;
    if (!any) {
        return true;
    }
    /* A grid is in the palette's list, which doubles as it grows, and then in the map. */
    bool ok = import_spend(palette->import, 3 * sizeof grid + IMPORT_ITEM_BYTES, err) &&
              (ARRAY_PUSH(&palette->grids, grid) || error_memory(err));
    return ok || layer_error_at(layer, grid.line, err);
}

bool palette_add(struct palette *palette, struct cell_grid grid, uint32_t *values,
                 struct collide_error *err)
{
    return translate(palette, grid, values, values, err);
}

bool palette_add_json(struct palette *palette, struct cell_grid grid, const struct json *doc,
                      const cJSON *array, struct collide_error *err)
{
    struct arena *arena = &palette->import->map->arena;
    struct json_integers values = {0};
    if (json_given(array) && !json_integers(doc, array, &values, err)) {
        return false;
    }
    if (!cells_check_count(&grid, values.count, err)) {
        return layer_error_at(palette->layer, grid.line, err);
    }
    if (values.count == 0) {
        return true;
    }
    /* A big layer is most of its document, so to keep all of that costs less than a copy. */
    if (values.count >= BIG_LAYER) {
        arena_absorb(arena, doc->arena);
        return palette_add(palette, grid, values.values, err);
    }
    uint32_t *cells = arena_alloc(arena, values.count * sizeof *cells);
    if (!cells) {
        error_memory(err);
        return layer_error_at(palette->layer, grid.line, err);
    }
    return translate(palette, grid, values.values, cells, err);
}

bool palette_finish(struct palette *palette, struct space *space, struct collide_error *err)
{
    struct import *import = palette->import;
    const struct layer *layer = palette->layer;
    const struct cell_kind *kinds = NULL;
    for (size_t i = 0; i < palette->grids.count; i++) {
        struct cell_grid grid = palette->grids.items[i];
        grid.kind_count = palette->kinds.count;
        if (!kinds) {
            kinds = import_copy(import, palette->kinds.items, grid.kind_count * sizeof *kinds, err);
        }
        grid.kinds = kinds;
        if (!kinds || !space_add_grid(space, import->map, grid, err)) {
            return layer_error_at(layer, grid.line, err);
        }
    }
    return true;
}

void palette_free(struct palette *palette)
{
    free(palette->kinds.items);
    free(palette->grids.items);
    arena_free(&palette->arena);
}

bool cells_check_count(const struct cell_grid *grid, size_t count, struct collide_error *err)
{
    size_t needed = (size_t)grid->columns * grid->rows;
    return count == needed || error_set(err, "the data has %zu cells, but %u x %u needs %zu", count,
                                        grid->columns, grid->rows, needed);
}
