#include "relate/hausdorff.h"

#include "base/heap.h"
#include "geom/locate.h"
#include "relate/distance.h"

struct hausdorff_search {
    const struct hausdorff_query *query;
    struct arena *scratch;
    box_array cells;
    heap open; /* the cells in doubt, by the most that their distance can be, negated */
    size_t tried;
};

/* The distance of p from the shape, up to `limit`. Inside, it is negative and understates the
 * depth. */
static int64_t signed_distance(const struct collide_shape *shape, vec2 p, int64_t limit)
{
    int64_t distance = shape_edge_distance(shape, p, limit);
    return distance > 0 && areas_locate(shape, p) != EXTERIOR ? -distance : distance;
}

/* Gives true if the cell proves the distance above the bound, and keeps it if it is in doubt. */
static bool try_cell(struct hausdorff_search *search, box2 cell)
{
    const struct hausdorff_query *query = search->query;
    search->tried++;
    vec2 centre = box_centre(cell);
    vec2 size = vec_sub(cell.max, cell.min);
    /* Half the diagonal, with room for the rounding of the centre and of both distances. */
    int64_t reach = (int64_t)(hypot((double)size.x, (double)size.y) * (0.5 + 1e-15)) + 3;
    int64_t from = signed_distance(query->from, centre, reach + query->from_margin + 1);
    from = max64(from - query->from_margin, 0);
    if (from > reach) {
        return false;
    }
    int64_t to = signed_distance(query->to, centre, query->above + reach + 2);
    if (to - from > query->above + 1) {
        return true;
    }
    if (to + reach > query->below && ARRAY_PUSH_IN(search->scratch, &search->cells, cell)) {
        heap_push(&search->open, search->scratch, -(to + reach), (int64_t)search->cells.count - 1);
    }
    return false;
}

static enum hausdorff_answer search_cells(struct hausdorff_search *search)
{
    const struct hausdorff_query *query = search->query;
    if (try_cell(search, box_grow(query->from->box, query->from_margin))) {
        return HAUSDORFF_ABOVE;
    }
    while (search->open.count > 0) {
        box2 first = search->cells.items[heap_pop(&search->open).value];
        box2 second = first;
        vec2 size = vec_sub(first.max, first.min);
        bool tiny = max64(size.x, size.y) <= (query->above - query->below) / 8 + 1;
        if (tiny || search->tried >= query->most_cells || search->scratch->failed) {
            return HAUSDORFF_UNKNOWN;
        }
        if (size.x >= size.y) {
            first.max.x = second.min.x = first.min.x + size.x / 2;
        } else {
            first.max.y = second.min.y = first.min.y + size.y / 2;
        }
        if (try_cell(search, first) || try_cell(search, second)) {
            return HAUSDORFF_ABOVE;
        }
    }
    return HAUSDORFF_BELOW;
}

enum hausdorff_answer hausdorff_compare(const struct hausdorff_query *query, struct arena *scratch)
{
    assert(query->below <= query->above && query->above >= 0);
    struct arena_mark mark = arena_mark(scratch);
    struct hausdorff_search search = {.query = query, .scratch = scratch};
    enum hausdorff_answer answer = search_cells(&search);
    arena_rewind(scratch, mark);
    return answer;
}
