/* An object gets a moved copy of its new shape. A grid keeps its cells and gets new kinds, so the
 * work is by kind and not by cell, unless a selector reads ids: then each cell is tested, and those
 * that part from the rest of their kind get a kind of their own. */
#include "map/shape_override.h"

#include "base/hash_table.h"
#include "base/limits.h"
#include "map/item.h"
#include "map/physics.h"
#include "map/selector.h"
#include "map/tile_grid.h"

struct overriding {
    struct map *map;
    shape_override_array overrides;
    ARRAY(size_t) by_id; /* the positions of those whose selectors read ids */
    size_t bytes;        /* of the shapes and cells made so far */
    struct arena scratch;
    struct collide_error *err;
};

static bool spend(struct overriding *job, size_t bytes)
{
    if (bytes > MAX_OVERRIDE_BYTES - job->bytes) {
        return error_set(job->err,
                         "the rules file's \"shapes\" take more than the limit of %zu MiB",
                         MAX_OVERRIDE_BYTES / MIB);
    }
    job->bytes += bytes;
    return true;
}

/* About what a copy takes. An index takes up to twice as much as the points. */
static size_t copy_bytes(const struct collide_shape *shape)
{
    size_t bytes = sizeof *shape;
    for (size_t i = 0; i < shape_part_count(shape); i++) {
        const struct collide_shape *part = shape_part(shape, i);
        bytes += sizeof *part + part->count * sizeof(vec2) * (part->index ? 3 : 1);
    }
    return bytes;
}

static bool fail_range(const struct overriding *job)
{
    return error_set(job->err, "the shape that the rules file gives lies out of range here; the "
                               "limit is 1e9 either side of 0");
}

/* A flaw of the shape that was read says nothing of the one that takes its place. Nor do the parts
 * of it that a body's physics keeps. */
static bool forget_old_shape(struct overriding *job, const struct attributes **attributes)
{
    const struct physics *old = (*attributes)->physics;
    bool keeps_parts = old && (old->firm || old->finite);
    if (!keeps_parts && !(*attributes)->flaw) {
        return true;
    }
    struct attributes fresh = **attributes;
    fresh.flaw = NULL;
    if (keeps_parts) {
        struct physics physics = *old;
        physics.firm = physics.finite = NULL;
        fresh.physics = arena_copy(&job->map->arena, &physics, sizeof physics);
    }
    const struct attributes *kept = arena_copy(&job->map->arena, &fresh, sizeof fresh);
    if (!kept || job->map->arena.failed) {
        return error_memory(job->err);
    }
    *attributes = kept;
    return spend(job, sizeof fresh + (keeps_parts ? sizeof *old : 0));
}

/* Replaces *shape with the override at that position, if there is one. An empty shape has no corner
 * to measure from, and stays. */
static bool replace(struct overriding *job, size_t position, const struct collide_shape **shape,
                    const struct attributes **attributes)
{
    if (position == job->overrides.count || !*shape || shape_is_empty(*shape)) {
        return true;
    }
    const struct collide_shape *given = job->overrides.items[position].shape;
    vec2 corner = (*shape)->box.min;
    if (!box_covers(BOX_RANGE, box_move(given->box, corner))) {
        return fail_range(job);
    }
    if (!spend(job, copy_bytes(given))) {
        return false;
    }
    const struct collide_shape *moved = shape_moved(&job->map->arena, given, corner);
    if (!moved) {
        return error_memory(job->err);
    }
    *shape = moved;
    return forget_old_shape(job, attributes);
}

/* The position of the first override that matches, or else their count. */
static size_t first_match(struct overriding *job, const struct item *item, bool has_id)
{
    for (size_t i = 0; i < job->overrides.count; i++) {
        const struct selector *select = job->overrides.items[i].select;
        if ((has_id || !selector_reads_ids(select)) &&
            selector_matches(select, item, &job->scratch)) {
            return i;
        }
    }
    return job->overrides.count;
}

static bool override_item(struct overriding *job, struct item *item)
{
    return replace(job, first_match(job, item, true), &item->shape, &item->attributes) ||
           error_at(job->err, item->attributes->layer->level->file, item->line);
}

/* The kinds that the chunks of one layer share, as they are remade. */
struct new_kinds {
    const struct cell_kind *old;
    ARRAY(struct cell_kind) kinds; /* the old ones in their places, then those split off */
    size_t *choices;               /* for each old kind, as first_match() gives it without ids */
    struct hash_table splits;      /* cell values, by old kind and override */
};

static bool add_kind(struct overriding *job, struct new_kinds *made, struct cell_kind kind,
                     size_t choice)
{
    return replace(job, choice, &kind.shape, &kind.attributes) &&
           (ARRAY_PUSH(&made->kinds, kind) || error_memory(job->err));
}

static bool remake_kinds(struct overriding *job, struct new_kinds *made, size_t count)
{
    made->choices = ARENA_NEW(&job->scratch, size_t, count);
    if (!made->choices) {
        return error_memory(job->err);
    }
    for (size_t i = 0; i < count; i++) {
        struct item sample = {.shape = made->old[i].shape, .attributes = made->old[i].attributes};
        made->choices[i] = sample.shape ? first_match(job, &sample, false) : job->overrides.count;
        if (!add_kind(job, made, made->old[i], made->choices[i])) {
            return false;
        }
    }
    return true;
}

/* Gives the value for the cells of an old kind that take another override than the rest. */
static bool split_kind(struct overriding *job, struct new_kinds *made, size_t old, size_t choice,
                       uint32_t *value)
{
    const size_t key[] = {old, choice};
    void **place = hash_table_slot(&made->splits, &job->scratch, key, sizeof key);
    if (!place) {
        return error_memory(job->err);
    }
    if (!*place) {
        /* Cells that share their attributes are taken to share their shape. */
        struct cell_kind kind = made->old[old];
        kind.attributes = arena_copy(&job->map->arena, kind.attributes, sizeof *kind.attributes);
        uint32_t next = (uint32_t)made->kinds.count + 1;
        *place = arena_copy(&job->scratch, &next, sizeof next);
        if (!kind.attributes || !*place) {
            return error_memory(job->err);
        }
        if (!spend(job, sizeof *kind.attributes) || !add_kind(job, made, kind, choice)) {
            return false;
        }
    }
    *value = *(const uint32_t *)*place;
    return true;
}

/* The first override that reads ids and matches the cell, if it comes before `choice`. */
static size_t match_by_id(struct overriding *job, const struct item *cell, size_t choice)
{
    for (size_t i = 0; i < job->by_id.count && job->by_id.items[i] < choice; i++) {
        size_t position = job->by_id.items[i];
        if (selector_matches(job->overrides.items[position].select, cell, &job->scratch)) {
            return position;
        }
    }
    return choice;
}

/* Gives `grid`, a copy of the entry's, cells of its own if any of them is split off. */
static bool split_cells(struct overriding *job, struct new_kinds *made, const struct space *space,
                        size_t entry, struct cell_grid *grid)
{
    const uint32_t *old_cells = grid->cells;
    uint32_t *cells = NULL;
    uint32_t count = grid->columns * grid->rows;
    for (uint32_t i = 0; i < count; i++) {
        if (!old_cells[i]) {
            continue;
        }
        size_t old = old_cells[i] - 1;
        struct item cell = space_item_unshaped(space, ref_of((uint32_t)entry, i));
        cell.shape = made->old[old].shape;
        size_t choice = match_by_id(job, &cell, made->choices[old]);
        if (choice == made->choices[old]) {
            continue;
        }
        if (!cells) {
            if (!spend(job, count * sizeof *cells)) {
                return false;
            }
            cells = arena_copy(&job->map->arena, old_cells, count * sizeof *cells);
            if (!cells) {
                return error_memory(job->err);
            }
            grid->cells = cells;
        }
        if (!split_kind(job, made, old, choice, &cells[i])) {
            return false;
        }
    }
    return true;
}

static bool same_kinds(const struct new_kinds *made, size_t old_count)
{
    bool same = made->kinds.count == old_count;
    for (size_t i = 0; same && i < old_count; i++) {
        same = made->kinds.items[i].shape == made->old[i].shape;
    }
    return same;
}

/* Puts the grids, with the new kinds, in the place of as many entries. */
static bool install(struct overriding *job, const struct new_kinds *made, struct cell_grid *grids,
                    struct item *entries, size_t count)
{
    struct arena *arena = &job->map->arena;
    size_t kind_count = made->kinds.count;
    const struct cell_kind *kinds =
        arena_copy(arena, made->kinds.items, kind_count * sizeof *kinds);
    struct cell_grid *kept = arena_copy(arena, grids, count * sizeof *grids);
    if (!kinds || !kept) {
        return error_memory(job->err);
    }
    box2 kind_box = cell_kinds_box(kinds, kind_count);
    for (size_t i = 0; i < count; i++) {
        kept[i].kinds = kinds;
        kept[i].kind_count = kind_count;
        kept[i].kind_box = kind_box;
        if (!cell_grid_box(&kept[i], &kept[i].box)) {
            return fail_range(job);
        }
        entries[i].grid = &kept[i];
    }
    return true;
}

static const char *file_of(const struct cell_grid *grid)
{
    const struct cell_kind *kind = grid->kinds;
    while (!kind->attributes) {
        kind++; /* a grid without a kind in use is never added */
    }
    return kind->attributes->layer->level->file;
}

/* The `count` entries from `first` are grids that share their kinds. */
static bool override_grids(struct overriding *job, struct space *space, size_t first, size_t count)
{
    struct item *entries = &space->entries.items[first];
    const struct cell_grid *old = entries->grid;
    struct arena_mark mark = arena_mark(&job->scratch);
    struct new_kinds made = {.old = old->kinds};
    struct cell_grid *grids = ARENA_NEW(&job->scratch, struct cell_grid, count);
    bool ok = grids ? remake_kinds(job, &made, old->kind_count) : error_memory(job->err);
    for (size_t i = 0; ok && i < count; i++) {
        grids[i] = *entries[i].grid;
        ok = !job->by_id.count || split_cells(job, &made, space, first + i, &grids[i]);
    }
    if (ok && !same_kinds(&made, old->kind_count)) {
        ok = install(job, &made, grids, entries, count);
    }
    free(made.kinds.items);
    arena_rewind(&job->scratch, mark);
    return ok || error_at(job->err, file_of(old), old->line);
}

static bool shares_kinds(const struct item *entry, const struct cell_grid *grid)
{
    return !entry->shape && entry->grid->kinds == grid->kinds &&
           entry->grid->kind_count == grid->kind_count;
}

static bool override_space(struct overriding *job, struct space *space)
{
    struct item *entries = space->entries.items;
    bool ok = true;
    for (size_t first = 0, end = 1; ok && first < space->entries.count; first = end++) {
        if (entries[first].shape) {
            ok = override_item(job, &entries[first]);
            continue;
        }
        while (end < space->entries.count && shares_kinds(&entries[end], entries[first].grid)) {
            end++;
        }
        ok = override_grids(job, space, first, end - first);
    }
    return ok;
}

bool map_override_shapes(struct map *map, shape_override_array overrides, struct collide_error *err)
{
    struct overriding job = {.map = map, .overrides = overrides, .err = err};
    bool ok = true;
    for (size_t i = 0; ok && i < overrides.count; i++) {
        if (selector_reads_ids(overrides.items[i].select)) {
            ok = ARRAY_PUSH_IN(&job.scratch, &job.by_id, i);
        }
    }
    for (size_t i = 0; ok && overrides.count && i < map->spaces.count; i++) {
        ok = override_space(&job, map->spaces.items[i]);
    }
    return arena_finish(&job.scratch, err) && ok;
}
