/* Filter and refine. The filter is the selection's R-tree. Most rows are points, and most joins
 * have one space. Those rows first try a uniform grid, and then a raster of each candidate, and
 * seldom need the exact test. */
#include "map/join.h"

#include "base/hash_table.h"
#include "base/parallel.h"
#include "base/prefetch.h"
#include "map/search.h"
#include "relate/distance.h"
#include "relate/outline.h"

enum {
    POINTS_FOR_RASTER = 16, /* a smaller polygon is as quick to test */
    FEW_COPIES = 16,
    ITEMS_FOR_THREADS = 4096,
    SHAPE_LINES = 10 /* of the cache, which hold a shape and some 30 points */
};

static bool gains_by_raster(const struct collide_shape *shape)
{
    size_t points = 0;
    for (size_t i = 0; i < shape_part_count(shape); i++) {
        points += shape_part(shape, i)->count;
    }
    return points >= POINTS_FOR_RASTER && shape->core == CORE_AREA && !shape->has_round;
}

static void add_rasters(struct join_space *space, struct arena *arena)
{
    const struct selection *selection = space->finder.selection;
    space->rasters = ARENA_NEW(arena, const struct raster *, selection->entries.count);
    for (size_t i = 0; !arena->failed && i < selection->entries.count; i++) {
        const struct collide_shape *shape = selection_entry(selection, i)->shape;
        struct raster *raster = gains_by_raster(shape) ? arena_alloc(arena, sizeof *raster) : NULL;
        if (raster) {
            raster_make(raster, shape);
        }
        space->rasters[i] = raster;
    }
}

struct copies {
    const struct collide_shape *shape;
    size_t count;
};

/* Counts the shape, and gives how many that are the same it has counted before, or fewer. */
static size_t count_copy(struct hash_table *table, const struct collide_shape *shape,
                         struct arena *arena)
{
    if (shape->rings != 1) {
        return 0;
    }
    void **slot = hash_table_slot(table, arena, shape->points, shape->count * sizeof(vec2));
    if (slot && !*slot) {
        *slot = arena_copy(arena, &(struct copies){shape, 0}, sizeof(struct copies));
    }
    struct copies *copies = slot ? *slot : NULL;
    bool is_same =
        copies && copies->shape->radius == shape->radius && copies->shape->core == shape->core;
    return is_same ? copies->count++ : 0;
}

/* Of the items that have one shape, only the first `nearest` can be taken, yet a search would
 * measure them all. A log may hold thousands at one point, so later ones are dropped. Only boxes
 * whose hash comes up often are looked at. Fails when memory runs out. */
static bool drop_copies(struct selection *selection, size_t nearest)
{
    struct arena arena = {0};
    struct hash_table table = {0};
    size_t count = selection->entries.count;
    uint8_t *tallies = ARENA_NEW(&arena, uint8_t, count);
    size_t kept = 0;
    for (size_t i = 0; tallies && i < count; i++) {
        const struct collide_shape *shape = selection_entry(selection, i)->shape;
        uint8_t *tally = &tallies[hash_bytes(0, &shape->box, sizeof shape->box) % count];
        *tally = (uint8_t)min_size(*tally + 1U, FEW_COPIES);
        if (*tally < FEW_COPIES || count_copy(&table, shape, &arena) < nearest) {
            selection->entries.items[kept++] = selection->entries.items[i];
        }
    }
    selection->entries.count = kept;
    struct collide_error ignored;
    return arena_finish(&arena, &ignored);
}

/* The R-tree and the uniform grid are made side by side, each in an arena of its own. */
struct indexing {
    const struct join *join;
    struct selection *selection;
    struct join_space space;
    struct arena arenas[2];
};

static void make_index(void *context, size_t job, size_t worker)
{
    struct indexing *indexing = context;
    const struct join *join = indexing->join;
    struct join_space *space = &indexing->space;
    struct arena *arena = &indexing->arenas[job];
    (void)worker;
    if (job == 0) {
        selection_index(indexing->selection, arena);
        return;
    }
    bool asks_points =
        !join->nearest && join->spaces.count == 0 && question_radius(&join->question) == 0;
    if (asks_points || join->nearest) {
        item_finder_add_uniform_grid(&space->finder, arena);
    }
    if (asks_points && space->finder.uniform) {
        add_rasters(space, arena);
    }
}

static bool add_space(struct join *join, struct selection *selection, struct arena *arena)
{
    if (join->nearest && !selection->kind_wanted && !drop_copies(selection, join->nearest)) {
        return false;
    }
    struct indexing indexing = {.join = join, .selection = selection};
    if (!item_finder_make(&indexing.space.finder, selection, arena)) {
        return false;
    }
    size_t threads = selection->entries.count < ITEMS_FOR_THREADS ? 1 : selection->threads;
    parallel_for(threads, COUNT_OF(indexing.arenas), make_index, &indexing);
    bool ok = true;
    for (size_t i = 0; i < COUNT_OF(indexing.arenas); i++) {
        ok = ok && !indexing.arenas[i].failed;
        arena_absorb(arena, &indexing.arenas[i]);
    }
    return ok && ARRAY_PUSH_IN(arena, &join->spaces, indexing.space);
}

bool join_add_map(struct join *join, const struct map *map, const struct selector *selector,
                  size_t threads, struct arena *arena)
{
    for (size_t i = 0; i < map->spaces.count; i++) {
        struct selection *selection = ARENA_NEW(arena, struct selection, 1);
        if (!selection || !selection_make(selection, arena, map->spaces.items[i], selector, NULL)) {
            return false;
        }
        selection->threads = threads;
        if (selection->entries.count && !add_space(join, selection, arena)) {
            return false;
        }
    }
    return true;
}

/* Lists candidates until the block is full or the uniform grid declines. Each loop reads what the
 * one before it has asked for, and has no branch that waits for it. */
static void locate_points(struct join_block *block, const struct join_space *space)
{
    const struct raster *rasters[COUNT_OF(block->candidates)];
    vec2 places[COUNT_OF(block->candidates)];
    size_t count = 0;
    block->starts[0] = 0;
    while (block->located < block->count && count + GRID_MOST_FOUND <= COUNT_OF(places)) {
        vec2 p = block->shapes[block->located]->box.min;
        struct grid_found found;
        if (!uniform_grid_at(space->finder.uniform, p, &found)) {
            break;
        }
        for (size_t i = 0; i < found.count; i++, count++) {
            block->candidates[count] = found.entries[i];
            places[count] = p;
            rasters[count] = space->rasters[found.entries[i]->number];
            __builtin_prefetch(rasters[count]);
        }
        block->starts[++block->located] = count;
    }
    const struct collide_shape *doubtful[COUNT_OF(block->candidates)];
    size_t doubtful_count = 0;
    for (size_t i = 0; i < count; i++) {
        block->cells[i] = rasters[i] ? raster_at(rasters[i], places[i]) : INDEX_CELL_MIXED;
        doubtful[doubtful_count] = block->candidates[i]->shape;
        doubtful_count += block->cells[i] == INDEX_CELL_MIXED;
    }
    for (size_t i = 0; i < doubtful_count; i++) {
        prefetch_lines(doubtful[i], SHAPE_LINES);
    }
}

void join_block_prepare(struct join_block *block, const struct join *join)
{
    assert(block->count <= JOIN_BLOCK_ROWS);
    block->located = 0;
    const struct join_space *space = join->spaces.items;
    if (!space || !space->finder.uniform) {
        return;
    }
    int64_t radius = uniform_grid_radius(space->finder.uniform, join->nearest);
    for (size_t i = 0; i < block->count; i++) {
        uniform_grid_prefetch(space->finder.uniform, block->shapes[i]->box.min, radius);
    }
    if (space->rasters) {
        locate_points(block, space);
    }
}

/* The row is a point that was located. The question has no radius. */
static void match_point(const struct join *join, const struct join_block *block, size_t row,
                        match_array *matches, struct arena *scratch)
{
    const struct selection *selection = join->spaces.items[0].finder.selection;
    bool is_plain = question_is_plain(&join->question);
    size_t first = block->starts[row];
    size_t count = block->starts[row + 1] - first;
    if (count == 0 || !ARRAY_ROOM_IN(scratch, matches, count)) {
        return;
    }
    for (size_t i = first; i < first + count; i++) {
        const struct grid_entry *entry = block->candidates[i];
        bool holds = block->cells[i] == INDEX_CELL_INSIDE;
        if (block->cells[i] == INDEX_CELL_MIXED || (!is_plain && holds)) {
            holds = shape_relate(block->shapes[row], entry->shape, &join->question, scratch);
        }
        item_ref ref = ref_of(selection->entries.items[entry->number], 0);
        matches->items[matches->count] = (struct join_match){selection->space, ref, 0};
        matches->count += holds;
    }
}

/* The gap to an item to which the shape has the question's relation. */
static int64_t related_distance(const struct question *question, const struct collide_shape *shape,
                                const struct space *space, item_ref ref, struct arena *scratch)
{
    if (question_radius(question) == 0) {
        return 0;
    }
    struct arena_mark mark = arena_mark(scratch);
    struct item item;
    if (space_item(space, ref, scratch, &item) && question->outline) {
        shape = shape_outline(scratch, shape);
        item.shape = shape_outline(scratch, item.shape);
    }
    int64_t distance = scratch->failed ? 0 : shape_distance(shape, item.shape, DISTANCE_UNLIMITED);
    arena_rewind(scratch, mark);
    return distance;
}

static void match_related(const struct join *join, const struct join_space *space,
                          const struct collide_shape *shape, match_array *matches,
                          struct arena *scratch)
{
    const struct question *question = &join->question;
    const struct selection *selection = space->finder.selection;
    ref_array refs;
    if (!selection_query(selection, shape, question, scratch, &refs) ||
        !ARRAY_ROOM_IN(scratch, matches, refs.count)) {
        return;
    }
    for (size_t i = 0; i < refs.count; i++) {
        struct join_match match = {selection->space, refs.items[i], 0};
        if (!join->counting) {
            match.distance = related_distance(question, shape, match.space, match.ref, scratch);
        }
        matches->items[matches->count++] = match;
    }
}

/* Merges the nearest of one more space into those of the spaces before it, which win ties. */
static void match_nearest(const struct join *join, struct join_space *space,
                          const struct collide_shape *shape, match_array *matches,
                          struct arena *scratch)
{
    size_t old = matches->count;
    int64_t limit = join->limit;
    if (old == join->nearest) {
        limit = min64(limit, max64(matches->items[old - 1].distance, 0));
    }
    nearest_array found = selection_k_nearest(&space->finder, shape, join->nearest, limit, scratch);
    if (!ARRAY_ROOM_IN(scratch, matches, found.count)) {
        return;
    }
    matches->count = min_size(old + found.count, join->nearest);
    for (size_t left = found.count; left > 0;) {
        struct nearest_item next = found.items[left - 1];
        struct join_match *place = &matches->items[old + left - 1];
        if (old > 0 && matches->items[old - 1].distance > next.distance) {
            *place = matches->items[--old];
        } else {
            *place = (struct join_match){space->finder.selection->space, next.ref, next.distance};
            left--;
        }
    }
}

match_array join_matches(const struct join *join, const struct join_block *block, size_t row,
                         struct arena *scratch)
{
    assert(row < block->count);
    const struct collide_shape *shape = block->shapes[row];
    match_array matches = {0};
    for (size_t i = 0; i < join->spaces.count; i++) {
        if (join->nearest) {
            match_nearest(join, &join->spaces.items[i], shape, &matches, scratch);
        } else if (i == 0 && row < block->located && shape->type == SHAPE_POINT) {
            match_point(join, block, row, &matches, scratch);
        } else {
            match_related(join, &join->spaces.items[i], shape, &matches, scratch);
        }
    }
    for (size_t i = 0; join->nearest && i < matches.count; i++) {
        matches.items[i].distance = max64(matches.items[i].distance, 0); /* for NEAREST_HIT */
    }
    return matches;
}
