#include "draw/item_batch.h"

#include "map/tile_grid.h"

/* XML parsers refuse an attribute of 10 MB, so a vast outline is written in pieces. */
#define MAX_ENDS_IN_A_PATH 600000

/* Counts of points. */
#define PLAIN_TILE 8        /* a tile with no more is always merged */
#define ELLIPSE_POINTS 10   /* what its two arcs count for */
#define MOST_MERGED 250000  /* in the cells of all other tiles on a panel */
#define MOST_IN_USES 500000 /* in all cells of one tile in a batch */

#define PATTERN_MARGIN 4.0 /* pixels round a tile, for its strokes and dots */

struct stored_tile {
    size_t points;
    size_t id;       /* 0 until it is defined */
    ref_array cells; /* that wait for the end of the batch */
    struct stored_tile *next_waiting;
};

static vec2 top_left_of(box2 box, bool y_up)
{
    return (vec2){box.min.x, y_up ? box.max.y : box.min.y};
}

/* Writes the outline as a path and empties it. It is filled by the pattern with that id, or for 0
 * in the style of the open element. */
static void put_outline(struct item_batch *batch, struct cell_outline *outline, size_t pattern)
{
    FILE *out = batch->canvas->out;
    struct arena_mark mark = arena_mark(batch->scratch);
    ring_array loops;
    if (!cell_outline_drain(outline, batch->scratch, &loops)) {
        batch->scratch->failed = true;
    } else if (loops.count > 0) {
        fputs("<path", out);
        if (pattern) {
            fprintf(out, " fill=\"url(#p%zu)\" fill-opacity=\"1\" stroke=\"none\"", pattern);
        }
        fputs(" fill-rule=\"nonzero\" d=\"", out);
        for (size_t i = 0; i < loops.count; i++) {
            svg_path_data(batch->canvas, loops.items[i], true);
        }
        fputs("\"/>", out);
    }
    arena_rewind(batch->scratch, mark);
}

/* Draws the parts of the item, but adds the plain areas of a cell to the outline instead. */
static void draw_in_place(struct item_batch *batch, item_ref ref)
{
    struct arena *scratch = batch->scratch;
    struct arena_mark mark = arena_mark(scratch);
    struct item item;
    size_t parts = space_item(batch->space, ref, scratch, &item) ? shape_part_count(item.shape) : 0;
    for (size_t i = 0; i < parts && !scratch->failed; i++) {
        const struct collide_shape *part = shape_part(item.shape, i);
        if (item.attributes->kind != KIND_CELL || !cell_outline_takes(part) ||
            part->type == SHAPE_ELLIPSE) {
            svg_part(batch->canvas, part);
        } else if (!cell_outline_add(&batch->outline, part)) {
            scratch->failed = true;
        }
    }
    arena_rewind(scratch, mark);
    if (batch->outline.ends > MAX_ENDS_IN_A_PATH) {
        put_outline(batch, &batch->outline, 0);
    }
}

/* Gives the tile an id, and defines it without a style, so that each use has its own. Its origin is
 * the top left corner of its box. */
static void define_tile(struct item_batch *batch, struct stored_tile *tile)
{
    struct canvas local = *batch->canvas;
    struct item_batch parts = {.canvas = &local, .space = batch->space, .scratch = batch->scratch};
    local.origin = top_left_of(space_item_box(batch->space, tile->cells.items[0]), local.y_up);
    tile->id = ++local.tiles->ids;
    fprintf(local.out, "<defs><g id=\"t%zu\">", tile->id);
    draw_in_place(&parts, tile->cells.items[0]);
    put_outline(&parts, &parts.outline, 0);
    fputs("</g></defs>", local.out);
}

static void put_use(FILE *out, const struct stored_tile *tile, struct pixel at)
{
    fprintf(out, "<use href=\"#t%zu\" x=\"%s\" y=\"%s\"/>", tile->id, pixel_text(at.x).text,
            pixel_text(at.y).text);
}

static struct pixel corner_of(const struct canvas *canvas, box2 box)
{
    return canvas_pixel(canvas, top_left_of(box, canvas->y_up));
}

/* A pattern clips what it repeats, so its period must hold the tile with its margin, and that takes
 * several cells. The cells that lie whole periods apart make up a phase, and share a pattern. */
struct pattern_phase {
    struct cell_outline outline; /* of a frame, one period in size, round each of its cells */
    size_t id;
    struct pattern_phase *next;
};

static int64_t round_up(int64_t length, int64_t step)
{
    assert(step > 0);
    return (length + step - 1) / step * step;
}

static int64_t modulo(int64_t value, int64_t period)
{
    return (value % period + period) % period;
}

/* Writes a pattern that repeats the frame, in which the tile has the given box. Gives its id. */
static size_t define_pattern(const struct canvas *canvas, const struct stored_tile *tile,
                             box2 frame, box2 box)
{
    struct pixel corner = corner_of(canvas, frame);
    struct pixel inner = corner_of(canvas, box);
    vec2 period = vec_sub(frame.max, frame.min);
    size_t id = ++canvas->tiles->ids;
    /* An error in the period would add up, so that has more places than other lengths. */
    fprintf(canvas->out,
            "<pattern id=\"p%zu\" patternUnits=\"userSpaceOnUse\" x=\"%s\" y=\"%s\" "
            "width=\"%.9g\" height=\"%.9g\">",
            id, pixel_text(corner.x).text, pixel_text(corner.y).text,
            fixed_to_double(period.x) * canvas->scale, fixed_to_double(period.y) * canvas->scale);
    put_use(canvas->out, tile, (struct pixel){inner.x - corner.x, inner.y - corner.y});
    fputs("</pattern>", canvas->out);
    return id;
}

static void add_frame(struct item_batch *batch, struct pattern_phase *phase, box2 frame)
{
    struct arena_mark mark = arena_mark(batch->scratch);
    const struct collide_shape *rect = shape_rect(batch->scratch, frame);
    if (!rect || !cell_outline_add(&phase->outline, rect)) {
        batch->scratch->failed = true;
    }
    arena_rewind(batch->scratch, mark);
    if (phase->outline.ends > MAX_ENDS_IN_A_PATH) {
        put_outline(batch, &phase->outline, phase->id);
    }
}

/* The least whole numbers of the lattice's steps that hold the cell with a margin round it. */
static vec2 period_of(const struct space *space, item_ref cell, int64_t margin)
{
    const struct lattice *lattice = &space_entry(space, cell)->grid->lattice;
    box2 box = box_grow(space_item_box(space, cell), margin);
    vec2 step = {max64(llabs(lattice->column_step.x), llabs(lattice->row_step.x)),
                 max64(llabs(lattice->column_step.y), llabs(lattice->row_step.y))};
    return (vec2){round_up(box.max.x - box.min.x, step.x), round_up(box.max.y - box.min.y, step.y)};
}

static void draw_by_patterns(struct item_batch *batch, const struct stored_tile *tile)
{
    struct arena *arena = &batch->canvas->tiles->arena;
    int64_t margin = 1 + (int64_t)(PATTERN_MARGIN / batch->canvas->scale * (double)COLLIDE_UNIT);
    vec2 period = period_of(batch->space, tile->cells.items[0], margin);
    struct hash_table by_offset = {0};
    struct pattern_phase *phases = NULL;
    for (size_t i = 0; i < tile->cells.count; i++) {
        box2 box = space_item_box(batch->space, tile->cells.items[i]);
        box2 frame = box_move((box2){{0, 0}, period}, box_grow(box, margin).min);
        vec2 offset = {modulo(frame.min.x, period.x), modulo(frame.min.y, period.y)};
        void **slot = hash_table_slot(&by_offset, arena, &offset, sizeof offset);
        if (slot && !*slot) {
            struct pattern_phase phase = {.id = define_pattern(batch->canvas, tile, frame, box),
                                          .next = phases};
            *slot = arena_copy(arena, &phase, sizeof phase);
            phases = *slot ? *slot : phases;
        }
        if (!slot || !*slot) {
            break;
        }
        add_frame(batch, *slot, frame);
    }
    for (; phases; phases = phases->next) {
        put_outline(batch, &phases->outline, phases->id);
    }
}

static void draw_waiting_cells(struct item_batch *batch, struct stored_tile *tile)
{
    const ref_array *cells = &tile->cells;
    struct tile_store *store = batch->canvas->tiles;
    if (!tile->id && cells->count <= (MOST_MERGED - store->merged) / tile->points) {
        store->merged += cells->count * tile->points;
    } else if (!tile->id) {
        define_tile(batch, tile);
    }
    if (tile->id && cells->count > MOST_IN_USES / tile->points) {
        draw_by_patterns(batch, tile);
        return;
    }
    for (size_t i = 0; i < cells->count; i++) {
        if (tile->id) {
            box2 box = space_item_box(batch->space, cells->items[i]);
            put_use(batch->canvas->out, tile, corner_of(batch->canvas, box));
        } else {
            draw_in_place(batch, cells->items[i]);
        }
    }
}

static size_t count_points(const struct collide_shape *shape)
{
    size_t points = 0;
    for (size_t i = 0; i < shape_part_count(shape); i++) {
        const struct collide_shape *part = shape_part(shape, i);
        points += part->type == SHAPE_ELLIPSE ? ELLIPSE_POINTS : part->count;
    }
    return points;
}

/* The record of a cell's tile. NULL for a plain tile or another item, and without memory. */
static struct stored_tile *find_tile(const struct item_batch *batch, item_ref ref)
{
    const struct item *entry = space_entry(batch->space, ref);
    if (entry->shape) {
        return NULL;
    }
    const struct cell_kind *kind = cell_kind_at(entry->grid, (uint32_t)ref);
    if (kind->shape->type != SHAPE_GROUP && kind->shape->count <= PLAIN_TILE) {
        return NULL;
    }
    struct tile_store *store = batch->canvas->tiles;
    uintptr_t key = (uintptr_t)kind;
    void **slot = hash_table_slot(&store->by_kind, &store->arena, &key, sizeof key);
    if (slot && !*slot) {
        struct stored_tile tile = {.points = count_points(kind->shape)};
        *slot = arena_copy(&store->arena, &tile, sizeof tile);
    }
    return slot ? *slot : NULL;
}

void item_batch_add(struct item_batch *batch, item_ref ref)
{
    struct stored_tile *tile = find_tile(batch, ref);
    if (!tile || tile->points <= PLAIN_TILE) {
        draw_in_place(batch, ref);
    } else if (ARRAY_PUSH_IN(&batch->canvas->tiles->arena, &tile->cells, ref) &&
               tile->cells.count == 1) {
        tile->next_waiting = batch->waiting;
        batch->waiting = tile;
    }
}

void item_batch_end(struct item_batch *batch)
{
    for (struct stored_tile *tile = batch->waiting; tile; tile = tile->next_waiting) {
        draw_waiting_cells(batch, tile);
        tile->cells.count = 0;
    }
    put_outline(batch, &batch->outline, 0);
    batch->scratch->failed |= batch->canvas->tiles->arena.failed;
}

void tile_store_begin_panel(struct tile_store *store)
{
    store->by_kind = (struct hash_table){0};
    store->merged = 0;
}
