/* Filter and refine. The filter is the selection's R-tree. Most rows are points, so those first try
 * a uniform grid, and then a raster of each candidate, and seldom need the exact test. */
#include "map/join.h"

#include "map/search.h"
#include "relate/distance.h"
#include "relate/outline.h"

enum {
    POINTS_FOR_RASTER = 16 /* a smaller polygon is as quick to test */
};

static bool gains_by_raster(const struct collide_shape *shape)
{
    size_t points = 0;
    for (size_t i = 0; i < shape_part_count(shape); i++) {
        points += shape_part(shape, i)->count;
    }
    return points >= POINTS_FOR_RASTER && shape->core == CORE_AREA && !shape->has_round;
}

static bool add_rasters(struct join_space *space, struct arena *arena)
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
    return !arena->failed;
}

static bool add_space(struct join *join, struct selection *selection, struct arena *arena)
{
    struct join_space space = {0};
    if (!selection_index(selection, arena) || !item_finder_make(&space.finder, selection, arena)) {
        return false;
    }
    bool asks_points = !join->nearest && question_radius(&join->question) == 0;
    if ((asks_points || join->nearest) && !item_finder_add_uniform_grid(&space.finder, arena)) {
        return false;
    }
    if (asks_points && space.finder.uniform && !add_rasters(&space, arena)) {
        return false;
    }
    return ARRAY_PUSH_IN(arena, &join->spaces, space);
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

/* Adds what a point matches, unless the uniform grid declines. The question has no radius. */
static bool match_point(const struct join_space *space, const struct question *question,
                        const struct collide_shape *point, match_array *matches,
                        struct arena *scratch)
{
    const struct selection *selection = space->finder.selection;
    vec2 p = point->box.min;
    struct grid_found found;
    if (!uniform_grid_at(space->finder.uniform, p, &found)) {
        return false;
    }
    if (!ARRAY_ROOM_IN(scratch, matches, found.count)) {
        return true;
    }
    for (size_t i = 0; i < found.count; i++) {
        const struct grid_entry *entry = found.entries[i];
        const struct raster *raster = space->rasters[entry->number];
        enum index_cell cell = raster ? raster_at(raster, p) : INDEX_CELL_MIXED;
        bool holds = cell == INDEX_CELL_INSIDE;
        if (cell == INDEX_CELL_MIXED || (holds && !question_is_plain(question))) {
            holds = shape_relate(point, entry->shape, question, scratch);
        }
        item_ref ref = ref_of(selection->entries.items[entry->number], 0);
        matches->items[matches->count] = (struct join_match){selection->space, ref, 0};
        matches->count += holds;
    }
    return true;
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
    if (space->rasters && shape->type == SHAPE_POINT &&
        match_point(space, question, shape, matches, scratch)) {
        return;
    }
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

match_array join_matches(const struct join *join, const struct collide_shape *shape,
                         struct arena *scratch)
{
    match_array matches = {0};
    for (size_t i = 0; i < join->spaces.count; i++) {
        if (join->nearest) {
            match_nearest(join, &join->spaces.items[i], shape, &matches, scratch);
        } else {
            match_related(join, &join->spaces.items[i], shape, &matches, scratch);
        }
    }
    for (size_t i = 0; join->nearest && i < matches.count; i++) {
        matches.items[i].distance = max64(matches.items[i].distance, 0); /* for NEAREST_HIT */
    }
    return matches;
}
