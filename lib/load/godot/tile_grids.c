/* Turns a layer's list of cells into grids.
 *
 * The cells may lie anywhere in 65,536 by 65,536, so the list is split as in a k-d tree, at the
 * middle of the longer side, until each block is dense enough: O(n log size) at worst, and O(n)
 * for a usual layer, which is one block. The split is stable, since the later of two cells at one
 * place wins. A cell is an item for each part of its tile, so the blocks are added once for the
 * first parts of the tiles, once more for the second parts, and so on. */
#include <string.h>

#include "geom/predicates.h"
#include "load/godot/tiles.h"
#include "map/tile_grid.h"

enum {
    PLACES_EACH_CELL = 8, /* at most, in a block */
    FREE_PLACES = 64,     /* more */
    ATLAS_ROW = 1000      /* a tile's number is its atlas x, and so much for each y */
};

struct cell {
    int16_t at[2]; /* column and row */
    uint32_t tile; /* 1 + a position among the tiles, or 0 to erase */
};

struct grid_builder {
    struct godot_reader *reader;
    const struct godot_tile_layer *layer;
    struct attributes labels; /* of the node */
    struct layer model;
    struct lattice lattice;
    const struct collide_shape *outline; /* of cell 0,0 */

    struct arena arena;
    ARRAY(struct godot_tile *) tiles; /* in that arena */
    ARRAY(struct cell_grid) blocks;   /* on the heap; their cells number the tiles */
    ARRAY(struct cell_grid) grids;    /* on the heap; for the space, the last first */
    size_t most_parts;
    struct lost_cells *lost;

    size_t part; /* that is being added */
    const struct layer *part_layer;
};

static bool fail(struct grid_builder *builder)
{
    struct godot_reader *reader = builder->reader;
    if (!reader->failed) {
        error_within(reader->err, "layer '%.100s'", builder->layer->path);
    }
    return godot_fail_at(reader, reader->named, builder->layer->line);
}

static bool place_step(struct affine map, struct point step, vec2 *out, struct collide_error *err)
{
    return fixed_round(map.xx * step.x + map.xy * step.y, &out->x, err) &&
           fixed_round(map.yx * step.x + map.yy * step.y, &out->y, err);
}

static bool place_lattice(struct grid_builder *builder)
{
    const struct godot_tile_layer *layer = builder->layer;
    struct collide_error *err = builder->reader->err;
    struct affine place = layer->visit->place;
    struct lattice *lattice = &builder->lattice;
    lattice->shift_by_column = layer->shift_by_column;
    if (!place_step(place, layer->column_step, &lattice->column_step, err) ||
        !place_step(place, layer->row_step, &lattice->row_step, err) ||
        !place_step(place, layer->shift, &lattice->shift, err)) {
        return false;
    }
    if (cross(lattice->column_step, lattice->row_step) == 0) {
        return error_set(err, "its tile size and transform leave its cells on one line");
    }
    const double *xy = layer->outline;
    struct figure outline = {.type = SHAPE_POLYGON, .xy = xy, .count = layer->outline_count};
    const double corners[] = {xy[0], xy[1], xy[4], xy[5]};
    if (outline.count == 4 && xy[1] == xy[3] && xy[2] == xy[4]) {
        outline = (struct figure){.type = SHAPE_RECT, .xy = corners, .count = 2};
    }
    place = affine_then(affine_move(layer->centre.x, layer->centre.y), place);
    builder->outline = import_figure(&builder->reader->import, &outline, place, NULL, err);
    return builder->outline != NULL;
}

/* Gives 1 + the tile's position, or 0 on failure. */
static uint32_t number_tile(struct grid_builder *builder, struct hash_table *numbers,
                            const struct tile_key *key)
{
    struct collide_error *err = builder->reader->err;
    void **known = hash_table_slot(numbers, &builder->arena, key, sizeof *key);
    if (known && !*known) {
        if (builder->tiles.count == MAX_LAYER_VALUES) {
            return error_set(err, "it has more than the limit of %zu different tiles",
                             MAX_LAYER_VALUES);
        }
        struct godot_tile tile = {.key = *key, .number = (uint32_t)builder->tiles.count + 1};
        *known = arena_copy(&builder->arena, &tile, sizeof tile);
        (void)ARRAY_PUSH_IN(&builder->arena, &builder->tiles, *known);
    }
    if (!known || builder->arena.failed) {
        return error_memory(err);
    }
    return ((const struct godot_tile *)*known)->number;
}

static bool decode_cells(struct grid_builder *builder, struct cell *cells)
{
    const struct godot_tile_layer *layer = builder->layer;
    struct hash_table numbers = {0};
    for (size_t i = 0; i < layer->cell_count; i++) {
        const unsigned char *bytes = layer->data + i * layer->cell_bytes;
        struct tile_key key;
        cells[i] = (struct cell){{cell_coordinate(bytes), cell_coordinate(bytes + 2)}, 0};
        if (layer->version->decode(layer, bytes, &key)) {
            cells[i].tile = number_tile(builder, &numbers, &key);
            if (!cells[i].tile) {
                return false;
            }
        }
    }
    return true;
}

/* Room for a grid's cells, counted against the limits of the map. Gives NULL on failure. */
static uint32_t *claim_cells(struct grid_builder *builder, const struct cell_grid *grid,
                             struct arena *arena)
{
    struct import *import = &builder->reader->import;
    struct collide_error *err = builder->reader->err;
    size_t count = (size_t)grid->columns * grid->rows;
    if (!map_claim_cells(import->map, grid->columns, grid->rows, err) ||
        !import_spend(import, count * sizeof(uint32_t) + 2 * sizeof *grid, err)) {
        return NULL;
    }
    uint32_t *values = ARENA_NEW(arena, uint32_t, count);
    if (!values) {
        error_memory(err);
    }
    return values;
}

static bool add_block(struct grid_builder *builder, struct cell_grid block,
                      const struct cell *cells, size_t count)
{
    uint32_t *values = claim_cells(builder, &block, &builder->reader->import.map->arena);
    if (!values) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        size_t column = (size_t)(cells[i].at[0] - block.first_column);
        size_t row = (size_t)(cells[i].at[1] - block.first_row);
        values[row * block.columns + column] = cells[i].tile;
    }
    block.cells = values;
    return ARRAY_PUSH(&builder->blocks, block) || error_memory(builder->reader->err);
}

/* `spare` has room for as many cells. */
static bool split(struct grid_builder *builder, struct cell *cells, struct cell *spare,
                  size_t count)
{
    int low[2] = {INT16_MAX, INT16_MAX};
    int high[2] = {INT16_MIN, INT16_MIN};
    for (size_t i = 0; i < count; i++) {
        for (int axis = 0; axis < 2; axis++) {
            low[axis] = cells[i].at[axis] < low[axis] ? cells[i].at[axis] : low[axis];
            high[axis] = cells[i].at[axis] > high[axis] ? cells[i].at[axis] : high[axis];
        }
    }
    struct cell_grid block = {.first_column = low[0],
                              .first_row = low[1],
                              .columns = (uint32_t)(high[0] - low[0] + 1),
                              .rows = (uint32_t)(high[1] - low[1] + 1),
                              .lattice = builder->lattice,
                              .line = builder->layer->line};
    if ((size_t)block.columns * block.rows <= PLACES_EACH_CELL * count + FREE_PLACES) {
        return add_block(builder, block, cells, count);
    }
    int axis = block.columns > block.rows ? 0 : 1;
    int middle = low[axis] + (high[axis] - low[axis]) / 2;
    size_t before = 0;
    size_t after = 0;
    for (size_t i = 0; i < count; i++) {
        if (cells[i].at[axis] <= middle) {
            cells[before++] = cells[i];
        } else {
            spare[after++] = cells[i];
        }
    }
    memcpy(cells + before, spare, after * sizeof *cells);
    return split(builder, cells, spare, before) && split(builder, cells + before, spare, after);
}

static bool make_blocks(struct grid_builder *builder)
{
    size_t count = builder->layer->cell_count;
    struct cell *cells = malloc(2 * count * sizeof *cells);
    if (!cells) {
        return error_memory(builder->reader->err);
    }
    bool ok = decode_cells(builder, cells) && split(builder, cells, cells + count, count);
    free(cells);
    return ok;
}

static struct attributes label_cell(const struct grid_builder *builder, const struct layer *layer)
{
    struct attributes attributes = builder->labels;
    attributes.layer = layer;
    attributes.name = "";
    attributes.kind = KIND_CELL;
    attributes.properties = (struct properties){0};
    return attributes;
}

static bool note_lost(struct grid_builder *builder, const struct godot_tile *tile, int column,
                      int row, vec2 offset)
{
    struct godot_reader *reader = builder->reader;
    uint32_t line = builder->layer->line;
    if (!builder->lost) {
        struct attributes attributes =
            label_cell(builder, godot_keep(reader, &builder->model, sizeof builder->model, line));
        struct lost_cells lost = {.first = {.column = column, .row = row, .line = line}};
        lost.first.attributes = godot_keep(reader, &attributes, sizeof attributes, line);
        lost.first.shape = shape_moved(&reader->import.map->arena, builder->outline, offset);
        lost.tile = builder->layer->version->describe(tile->key, &reader->import.map->arena);
        builder->lost = godot_keep(reader, &lost, sizeof lost, line);
        if (!builder->lost) {
            return false;
        }
        *reader->lost_end = builder->lost;
        reader->lost_end = &builder->lost->next;
    }
    builder->lost->count++;
    return true;
}

static bool add_scene(struct grid_builder *builder, const struct godot_tile *tile, int column,
                      int row)
{
    struct godot_reader *reader = builder->reader;
    const struct godot_tile_layer *layer = builder->layer;
    struct visit parent = *layer->visit;
    parent.path = layer->path;
    struct point at = tile_layer_offset(layer, column, row);
    struct affine in_node =
        affine_then(tile_flips(tile->key.alternative),
                    affine_move(at.x + layer->centre.x, at.y + layer->centre.y));
    struct arena_mark mark = arena_mark(&reader->scratch);
    const char *path = arena_printf(&reader->scratch, "%s[%d,%d]", layer->path, column, row);
    bool ok = path ? items_add_scene_tile(reader, &parent, tile->scene, path,
                                          affine_then(in_node, parent.place), layer->line)
                   : godot_fail_memory(reader);
    arena_rewind(&reader->scratch, mark);
    return ok;
}

/* Reads the tile on its first use. */
static bool read_tile(struct grid_builder *builder, struct godot_tile *tile)
{
    tile->is_read = true;
    if (!builder->layer->version->read_tile(builder->reader, builder->layer, tile)) {
        return false;
    }
    tile->box = builder->outline->box;
    size_t kept = 0;
    for (size_t i = 0; i < tile->parts.count; i++) {
        struct tile_part part = tile->parts.items[i];
        for (size_t k = 0; k < part.shapes.parts.count; k++) {
            tile->box = box_join(tile->box, part.shapes.parts.items[k]->box);
        }
        if (part.shapes.parts.count) {
            tile->parts.items[kept++] = part;
        }
    }
    tile->parts.count = kept;
    builder->most_parts = kept > builder->most_parts ? kept : builder->most_parts;
    return true;
}

/* Reads the block's tiles, and deals with the cells that will be no items. */
static bool survey_block(struct grid_builder *builder, struct cell_grid block)
{
    struct godot_reader *reader = builder->reader;
    block.kind_box = builder->outline->box;
    if (!cell_grid_box(&block, &block.box)) {
        error_set(reader->err, "cells lie out of range; the limit is 1e9 either side of 0");
        return fail(builder);
    }
    const uint32_t *value = block.cells;
    for (uint32_t r = 0; r < block.rows; r++) {
        for (uint32_t c = 0; c < block.columns; c++, value++) {
            struct godot_tile *tile = *value ? builder->tiles.items[*value - 1] : NULL;
            if (!tile) {
                continue;
            }
            if (!tile->is_read && !read_tile(builder, tile)) {
                return false;
            }
            int column = block.first_column + (int)c;
            int row = block.first_row + (int)r;
            vec2 offset = cell_offset(&block, c, r);
            if (!tile->exists) {
                note_lost(builder, tile, column, row, offset);
            } else {
                reader->cell_box = box_join(reader->cell_box, box_move(tile->box, offset));
            }
            if (tile->exists && tile->scene.pair) {
                add_scene(builder, tile, column, row);
            }
            if (reader->failed) {
                return false;
            }
        }
    }
    return true;
}

/* Fails only through the reader. */
static void make_kind(struct grid_builder *builder, const struct godot_tile *tile,
                      struct cell_kind *out)
{
    struct godot_reader *reader = builder->reader;
    const struct godot_tile_layer *layer = builder->layer;
    struct physics physics = *builder->labels.physics;
    out->shape = builder->outline;
    if (tile->parts.count) {
        const struct tile_part *part = &tile->parts.items[builder->part];
        out->shape = shapes_union(reader, part->shapes.parts, layer->line);
        physics.layers = part->layers;
        physics.mask = part->mask;
        physics.one_way = part->one_way;
        physics.solid = !part->one_way && part->layers != 0 && !layer->senses;
    }
    struct tile_key key = tile->key;
    const char *name = arena_printf(&builder->arena, "0:%u,%u,%u,%u", (unsigned)key.source, key.x,
                                    key.y, (unsigned)key.alternative);
    struct attributes attributes = label_cell(builder, builder->part_layer);
    attributes.tile = godot_keep_text(reader, name, layer->line);
    attributes.tileset = tile->source_name;
    attributes.tile_number = key.x + (uint32_t)ATLAS_ROW * key.y;
    attributes.properties = tile->properties;
    attributes.physics = godot_keep(reader, &physics, sizeof physics, layer->line);
    out->attributes = godot_keep(reader, &attributes, sizeof attributes, layer->line);
}

static bool has_part(const struct godot_tile *tile, size_t part)
{
    return tile->exists && !tile->scene.pair && (part == 0 || part < tile->parts.count);
}

/* Gives the kinds of the present part, and in `numbers` each tile's kind as a grid holds it. */
static const struct cell_kind *make_kinds(struct grid_builder *builder, uint32_t *numbers,
                                          size_t *count)
{
    struct godot_reader *reader = builder->reader;
    ARRAY(struct cell_kind) kinds = {0};
    for (size_t i = 0; i < builder->tiles.count && !reader->failed; i++) {
        struct cell_kind kind;
        numbers[i + 1] = 0;
        if (has_part(builder->tiles.items[i], builder->part)) {
            make_kind(builder, builder->tiles.items[i], &kind);
            (void)(ARRAY_PUSH(&kinds, kind) || godot_fail_memory(reader));
            numbers[i + 1] = (uint32_t)kinds.count;
        }
    }
    *count = kinds.count;
    const struct cell_kind *kept =
        kinds.count
            ? godot_keep(reader, kinds.items, kinds.count * sizeof *kept, builder->layer->line)
            : NULL;
    free(kinds.items);
    return kept;
}

/* Adds a grid for each block that has the present part. The first part takes over the blocks'
 * memory, so it must come last. */
static bool make_part(struct grid_builder *builder, uint32_t *numbers)
{
    struct godot_reader *reader = builder->reader;
    size_t kind_count;
    builder->part_layer =
        godot_keep(reader, &builder->model, sizeof builder->model, builder->layer->line);
    const struct cell_kind *kinds = make_kinds(builder, numbers, &kind_count);
    for (size_t b = builder->blocks.count; kinds && !reader->failed && b > 0; b--) {
        struct cell_grid grid = builder->blocks.items[b - 1];
        uint32_t *cells = builder->part ? claim_cells(builder, &grid, &reader->import.map->arena)
                                        : (uint32_t *)grid.cells;
        if (!cells) {
            return fail(builder);
        }
        uint32_t any = 0;
        for (size_t i = 0; i < (size_t)grid.columns * grid.rows; i++) {
            cells[i] = numbers[grid.cells[i]];
            any |= cells[i];
        }
        grid.cells = cells;
        grid.kinds = kinds;
        grid.kind_count = kind_count;
        if (any && !ARRAY_PUSH(&builder->grids, grid)) {
            return godot_fail_memory(reader);
        }
    }
    return !reader->failed;
}

/* A link may count in cells, if all tile layers of the scene agree on them. */
static void note_lattice(struct grid_builder *builder)
{
    struct godot_reader *reader = builder->reader;
    struct level *level = reader->level;
    const struct lattice *own = &builder->lattice;
    vec2 centre = box_centre(builder->outline->box);
    if (!level->cells && !reader->grids_differ) {
        level->cells = godot_keep(reader, own, sizeof *own, builder->layer->line);
        level->first_centre = centre;
    } else if (level->cells &&
               !(lattice_equal(level->cells, own) && vec_equal(level->first_centre, centre))) {
        level->cells = NULL;
        reader->grids_differ = true;
    }
}

static bool add_grids(struct grid_builder *builder)
{
    struct godot_reader *reader = builder->reader;
    uint32_t *numbers = ARENA_NEW(&builder->arena, uint32_t, builder->tiles.count + 1);
    if (!numbers) {
        return godot_fail_memory(reader);
    }
    for (builder->part = builder->most_parts; builder->part-- > 0;) {
        if (!godot_count_settings(reader, builder->tiles.count,
                                  builder->layer->visit->node->origins.items[0]) ||
            !make_part(builder, numbers)) {
            return false;
        }
    }
    for (size_t i = builder->grids.count; i > 0; i--) {
        if (!space_add_grid(reader->space, reader->import.map, builder->grids.items[i - 1],
                            reader->err)) {
            return fail(builder);
        }
    }
    note_lattice(builder);
    return !reader->failed;
}

/* The node's properties are the layer's. A layer of a TileMap has its name among them. */
static bool label_layer(struct grid_builder *builder)
{
    struct godot_reader *reader = builder->reader;
    const struct godot_tile_layer *layer = builder->layer;
    if (layer->name) {
        labels_add_property(reader, "name", reader->named, layer->name, layer->line);
    }
    builder->labels = labels_of_node(reader, layer->visit, NULL);
    struct physics physics = {.layer_names = reader->layer_names};
    physics.type = godot_keep_text(reader, layer->visit->node->type, layer->line);
    builder->labels.physics = godot_keep(reader, &physics, sizeof physics, layer->line);
    builder->model.level = reader->level;
    builder->model.name = godot_keep_text(reader, layer->path, layer->line);
    builder->model.properties = builder->labels.properties;
    return !reader->failed;
}

bool tile_grids_add(struct godot_reader *reader, const struct godot_tile_layer *layer)
{
    if (layer->cell_count == 0) {
        return true;
    }
    reader->has_found_one = true;
    if (reader->wants_one_item) {
        return true;
    }
    struct grid_builder builder = {.reader = reader, .layer = layer, .most_parts = 1};
    bool ok =
        godot_count_settings(reader, layer->cell_count / 4, layer->visit->node->origins.items[0]) &&
        label_layer(&builder);
    if (ok && (!place_lattice(&builder) || !make_blocks(&builder))) {
        ok = fail(&builder);
    }
    for (size_t i = 0; ok && i < builder.blocks.count; i++) {
        ok = survey_block(&builder, builder.blocks.items[i]);
    }
    ok = ok && add_grids(&builder);
    free(builder.blocks.items);
    free(builder.grids.items);
    arena_free(&builder.arena);
    return ok;
}
