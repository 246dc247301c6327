#include "map/nearest.h"

#include "base/heap.h"
#include "relate/distance.h"

enum {
    CLOSE_CELLS = 2 /* the radius of search_close_by() */
};

/* Gives items by their distance from a shape. It must stay where it is. */
struct nearest_cursor {
    struct ranking ranking;
    struct ranked_item_cursor items;
};

static void nearest_begin(struct nearest_cursor *cursor, struct item_finder *finder,
                          const struct collide_shape *shape, struct arena *scratch)
{
    struct probe probe = probe_shape(shape, 0);
    ranking_by_distance(&cursor->ranking, &probe);
    ranked_items_begin(&cursor->items, finder, &cursor->ranking, scratch);
}

struct nearest_item selection_nearest(struct item_finder *finder, const struct collide_shape *shape,
                                      item_ref skip, int64_t limit, struct arena *scratch)
{
    struct nearest_cursor cursor;
    nearest_begin(&cursor, finder, shape, scratch);
    struct nearest_item best = {NO_ITEM, limit};
    struct arena_mark mark = arena_mark(scratch);
    /* Distances are rounded, so a tie may be up to a step farther. */
    for (item_ref ref; ranked_items_next(&cursor.items, best.distance + 1, &ref);) {
        struct item item;
        if (ref != skip && space_item(finder->selection->space, ref, scratch, &item)) {
            int64_t distance = shape_distance(shape, item.shape, best.distance);
            if (distance < best.distance || (distance == best.distance && ref < best.ref)) {
                best = (struct nearest_item){ref, distance};
            }
        }
        arena_rewind(scratch, mark);
    }
    return best;
}

/* The exact test is slow over a wide radius, and is needed only where rounding leaves a doubt. */
static bool is_within(const struct collide_shape *a, const struct collide_shape *b,
                      int64_t distance, int64_t radius)
{
    return distance < radius || (distance == radius && shape_hits(a, b, radius));
}

struct k_search {
    const struct collide_shape *shape;
    size_t count;
    int64_t limit;
    int64_t reach; /* the limit, until `count` are found, and then the distance of the worst */
    heap best;     /* negated, so that the worst is at the top */
};

static struct nearest_item worst_of(const heap *best)
{
    return (struct nearest_item){(item_ref)-best->items[0].value, -best->items[0].key};
}

int64_t nearest_distance(const struct collide_shape *shape, const struct collide_shape *other,
                         int64_t limit, int64_t reach)
{
    int64_t distance = shape_distance(shape, other, reach);
    if (!is_within(shape, other, distance, limit)) {
        return INT64_MAX;
    }
    return distance == 0 && shape_hits(shape, other, 0) ? NEAREST_HIT : distance;
}

static int64_t measure(const struct k_search *search, const struct collide_shape *other)
{
    return nearest_distance(search->shape, other, search->limit, search->reach);
}

static void keep_if_better(struct k_search *search, struct nearest_item item, struct arena *scratch)
{
    heap *best = &search->best;
    if (item.distance > search->reach) {
        return;
    }
    if (best->count == search->count) {
        struct nearest_item worst = worst_of(best);
        if (item.distance > worst.distance ||
            (item.distance == worst.distance && item.ref > worst.ref)) {
            return;
        }
        heap_pop(best);
    }
    assert(item.ref <= INT64_MAX);
    if (heap_push(best, scratch, -item.distance, -(int64_t)item.ref) &&
        best->count == search->count) {
        search->reach = max64(worst_of(best).distance, 0);
    }
}

/* Distances are rounded, so a tie may be up to a step farther. */
static int64_t rank_limit(const struct k_search *search)
{
    return search->reach + 1;
}

/* Tries the items round the shape, and gives whether no other can be wanted. */
static bool search_uniform_grid(struct k_search *search, const struct item_finder *finder,
                                struct grid_ranked_cursor *cursor, struct arena *scratch)
{
    const struct uniform_grid *grid = finder->uniform;
    int64_t radius = min64(rank_limit(search), uniform_grid_radius(grid, search->count));
    if (!grid_ranked_begin(cursor, grid, search->shape->box, radius)) {
        return false;
    }
    for (const struct grid_entry *entry; (entry = grid_ranked_next(cursor, rank_limit(search)));) {
        item_ref ref = ref_of(finder->selection->entries.items[entry->number], 0);
        __builtin_prefetch(space_entry(finder->selection->space, ref)); /* for the caller */
        keep_if_better(search, (struct nearest_item){ref, measure(search, entry->shape)}, scratch);
    }
    return rank_limit(search) <= cursor->radius;
}

static void search_tree(struct k_search *search, struct item_finder *finder,
                        const struct grid_ranked_cursor *tried, struct arena *scratch)
{
    struct nearest_cursor cursor;
    nearest_begin(&cursor, finder, search->shape, scratch);
    for (item_ref ref; ranked_items_next(&cursor.items, rank_limit(search), &ref);) {
        if (tried && grid_ranked_gave(tried, cursor.items.position)) {
            continue;
        }
        struct arena_mark mark = arena_mark(scratch);
        struct item item;
        if (!space_item(finder->selection->space, ref, scratch, &item)) {
            return;
        }
        int64_t distance = measure(search, item.shape);
        arena_rewind(scratch, mark);
        keep_if_better(search, (struct nearest_item){ref, distance}, scratch);
    }
}

/* Without a limit, the search of a tile layer starts from its top block. Most places have tiles
 * close by, so it first looks just round the shape. Gives whether that was enough. */
static bool search_close_by(struct k_search *search, struct item_finder *finder,
                            struct arena *scratch)
{
    int64_t radius = CLOSE_CELLS * finder->cell_side;
    if (radius == 0 || radius >= search->limit) {
        return false;
    }
    struct k_search close = {search->shape, search->count, radius, .reach = radius};
    search_tree(&close, finder, NULL, scratch);
    /* An item just past the radius might round to it, and tie. */
    if (close.best.count < close.count || close.reach == radius) {
        return false;
    }
    search->best = close.best;
    return true;
}

nearest_array selection_k_nearest(struct item_finder *finder, const struct collide_shape *shape,
                                  size_t count, int64_t limit, struct arena *scratch)
{
    assert(count > 0);
    nearest_array found = {0};
    if (shape_is_empty(shape)) {
        return found;
    }
    struct k_search search = {shape, count, limit, .reach = limit};
    struct grid_ranked_cursor tried;
    bool is_done = finder->uniform ? search_uniform_grid(&search, finder, &tried, scratch)
                                   : search_close_by(&search, finder, scratch);
    if (!is_done) {
        search_tree(&search, finder, finder->uniform ? &tried : NULL, scratch);
    }
    found.items = arena_alloc(scratch, search.best.count * sizeof *found.items);
    found.count = found.capacity = found.items ? search.best.count : 0;
    for (size_t i = found.count; i-- > 0; heap_pop(&search.best)) {
        found.items[i] = worst_of(&search.best);
    }
    return found;
}

ref_array selection_within(struct item_finder *finder, const struct collide_shape *shape,
                           item_ref skip, int64_t radius, struct arena *scratch)
{
    struct nearest_cursor cursor;
    nearest_begin(&cursor, finder, shape, scratch);
    ref_array refs = {0};
    for (item_ref ref; ranked_items_next(&cursor.items, radius, &ref);) {
        struct arena_mark mark = arena_mark(scratch);
        struct item item;
        bool within =
            ref != skip && space_item(finder->selection->space, ref, scratch, &item) &&
            is_within(shape, item.shape, shape_distance(shape, item.shape, radius), radius);
        arena_rewind(scratch, mark);
        if (within && !ARRAY_PUSH_IN(scratch, &refs, ref)) {
            break;
        }
    }
    ARRAY_SORT(&refs, compare_refs);
    return refs;
}
