#include "geom/strip_tree.h"

#include <math.h>

#include "geom/hilbert.h"

enum {
    FANOUT_BITS = 2,
    FANOUT = 1 << FANOUT_BITS,
    MOST_LEVELS = 32 / FANOUT_BITS,
    CROWDED = 4 /* nodes of one level over a point, on average */
};

/* The points whose product with the unit vector (x, y) lies from low to high. */
struct strip {
    double x, y, low, high;
};

/* Node i of level n holds the runs whose number, shifted by n * FANOUT_BITS, is i. Its strips lie
 * along its first and its last long edge, which fits an arc, a comb and a fan of spikes. */
struct level {
    box2 *boxes;   /* filled up with empty ones to a multiple of FANOUT */
    bool *slanted; /* its strips leave out most of its box, and so are worth a test */
    struct strip (*strips)[2];
};

struct strip_tree {
    struct edge_runs runs;
    struct level levels[MOST_LEVELS];
    int bottom, top; /* runs of one edge have no bounds of their own */
    double area;     /* within the bounds of all nodes, roughly */
};

/* More than doubles can be off by, in a few sums of products of this size. */
static double rounding(double size)
{
    return 1 + 4e-15 * size;
}

bool edge_runs_cut(struct arena *arena, const struct collide_shape *part, uint32_t most,
                   struct edge_runs *out)
{
    struct edge_run *items = arena_alloc(arena, (part->count / most + part->rings) * sizeof *items);
    *out = (struct edge_runs){part->points, items, 0};
    for (size_t r = 0; items && r < part->rings; r++) {
        struct ring ring = part_ring(part, r);
        uint32_t first = (uint32_t)(ring.points - part->points);
        uint32_t last = first + (uint32_t)ring.count - 1;
        for (; first < last; first += most) {
            items[out->count++] =
                (struct edge_run){first, last - first < most ? last - first : most};
        }
    }
    return items != NULL;
}

box2 edge_run_box(const void *runs, size_t i)
{
    struct ring run = edge_run(runs, i);
    box2 box = BOX_EMPTY;
    for (size_t k = 0; k < run.count; k++) {
        box = box_join(box, (box2){run.points[k], run.points[k]});
    }
    return box;
}

/* Puts runs of one edge in such an order that neighbours in it are neighbours in space. */
static bool sort_by_place(struct arena *arena, struct strip_tree *tree)
{
    struct arena_mark mark = arena_mark(arena);
    size_t count = tree->runs.count;
    box2 *boxes = arena_alloc(arena, count * sizeof *boxes);
    uint32_t *order = ARENA_NEW(arena, uint32_t, count);
    for (size_t i = 0; boxes && i < count; i++) {
        boxes[i] = edge_run_box(&tree->runs, i);
    }
    bool ok = boxes && order && hilbert_order(order, boxes, count);
    for (size_t i = 0; ok && i < count; i++) {
        order[i] = tree->runs.items[order[i]].first;
    }
    for (size_t i = 0; ok && i < count; i++) {
        tree->runs.items[i].first = order[i];
    }
    arena_rewind(arena, mark);
    arena->failed |= !ok;
    return ok;
}

/* An empty strip along the first long edge of the run, or the last. */
static struct strip strip_along(struct ring run, bool last)
{
    int64_t longest = 0;
    for (size_t i = 1; i < run.count; i++) {
        longest = max64(longest, chebyshev_distance(run.points[i - 1], run.points[i]));
    }
    const vec2 *e = last ? run.points + run.count - 2 : run.points;
    while (chebyshev_distance(e[0], e[1]) < longest / 8) {
        e += last ? -1 : 1;
    }
    double dx = (double)(e[1].x - e[0].x);
    double dy = (double)(e[1].y - e[0].y);
    double length = sqrt(dx * dx + dy * dy);
    return length > 0 ? (struct strip){-dy / length, dx / length, INFINITY, -INFINITY}
                      : (struct strip){1, 0, INFINITY, -INFINITY};
}

static void widen(struct strip *strip, vec2 p)
{
    double offset = strip->x * (double)p.x + strip->y * (double)p.y;
    strip->low = offset < strip->low ? offset : strip->low;
    strip->high = offset > strip->high ? offset : strip->high;
}

static void bound_node(struct strip_tree *tree, int level, size_t node)
{
    size_t first = node << (level * FANOUT_BITS);
    size_t end = (node + 1) << (level * FANOUT_BITS);
    end = end < tree->runs.count ? end : tree->runs.count;
    struct strip head = strip_along(edge_run(&tree->runs, first), false);
    struct strip tail = strip_along(edge_run(&tree->runs, end - 1), true);
    box2 box = BOX_EMPTY;
    for (size_t i = first; i < end; i++) {
        bool known = level > 0 && tree->bottom == 0;
        box = box_join(box, known ? tree->levels[0].boxes[i] : edge_run_box(&tree->runs, i));
        struct ring run = edge_run(&tree->runs, i);
        for (size_t k = 0; k < run.count; k++) {
            widen(&head, run.points[k]);
            widen(&tail, run.points[k]);
        }
    }
    double slack =
        rounding((double)max64(box.max.x, -box.min.x) + (double)max64(box.max.y, -box.min.y));
    struct strip *strips = tree->levels[level].strips[node];
    strips[0] = (struct strip){head.x, head.y, head.low - slack, head.high + slack};
    strips[1] = (struct strip){tail.x, tail.y, tail.low - slack, tail.high + slack};
    tree->levels[level].boxes[node] = box;

    double width = fmin(head.high - head.low, tail.high - tail.low);
    double area = width * (double)chebyshev_distance(box.min, box.max);
    tree->levels[level].slanted[node] = area < box_area(box) / 2;
    tree->area += fmin(area, box_area(box));
}

static bool add_levels(struct arena *arena, struct strip_tree *tree)
{
    for (tree->top = tree->bottom;; tree->top++) {
        size_t nodes = ((tree->runs.count - 1) >> (tree->top * FANOUT_BITS)) + 1;
        struct level *level = &tree->levels[tree->top];
        level->boxes = arena_alloc(arena, (nodes + FANOUT) * sizeof *level->boxes);
        level->strips = arena_alloc(arena, nodes * sizeof *level->strips);
        level->slanted = arena_alloc(arena, nodes * sizeof *level->slanted);
        if (!level->boxes || !level->slanted || !level->strips) {
            return false;
        }
        for (size_t i = 0; i < nodes; i++) {
            bound_node(tree, tree->top, i);
        }
        for (size_t i = nodes; i % FANOUT; i++) {
            level->boxes[i] = BOX_EMPTY;
        }
        if (nodes <= FANOUT) {
            return true;
        }
    }
}

const struct strip_tree *strip_tree_build(struct arena *arena, const struct collide_shape *part,
                                          struct edge_runs runs)
{
    struct strip_tree in_order = {.runs = runs};
    if (!add_levels(arena, &in_order)) {
        return NULL;
    }
    if (in_order.area > box_area(part->box) * CROWDED * (in_order.top + 1)) {
        /* Stretches of the outline enclose each other, as in a spiral, or its holes come in no
         * order. It may be better to group single edges by where they lie. */
        struct arena_mark mark = arena_mark(arena);
        struct strip_tree by_place = {.bottom = 1};
        if (!edge_runs_cut(arena, part, 1, &by_place.runs) || !sort_by_place(arena, &by_place) ||
            !add_levels(arena, &by_place)) {
            return NULL;
        }
        if (by_place.area < in_order.area) {
            return arena_copy(arena, &by_place, sizeof by_place);
        }
        arena_rewind(arena, mark);
    }
    return arena_copy(arena, &in_order, sizeof in_order);
}

/* The bits of `pending` for those of FANOUT nodes, from `first` on, whose boxes meet the probe's.
 */
static inline uint64_t in_box(const struct strip_cursor *search, int level, size_t first)
{
    const struct strip_tree *tree = search->tree;
    if (level < tree->bottom) {
        return (UINT64_C(1) << min64((int64_t)(tree->runs.count - first), FANOUT)) - 1;
    }
    const box2 *boxes = tree->levels[level].boxes + first;
    uint64_t found = 0;
    for (int i = 0; i < FANOUT; i++) {
        found |= (uint64_t)box_meets(boxes[i], search->box) << i;
    }
    return found << (level * FANOUT);
}

void strip_tree_search(struct strip_cursor *search, const struct strip_tree *tree,
                       const struct probe *probe)
{
    vec2 a = probe->narrow ? probe->a : probe->box.min;
    vec2 b = probe->narrow ? probe->b : probe->box.max;
    double x = ((double)a.x + (double)b.x) / 2;
    double y = ((double)a.y + (double)b.y) / 2;
    double half_x = ((double)b.x - (double)a.x) / 2;
    double half_y = ((double)b.y - (double)a.y) / 2;
    double reach = probe->narrow ? (double)probe->reach : 0;
    reach += rounding(fabs(x) + fabs(y) + fabs(half_x) + fabs(half_y) + reach);
    *search = (struct strip_cursor){
        .tree = tree,
        .box = probe->box,
        .narrow = probe->narrow,
        .beam.middle_x = x,
        .beam.middle_y = y,
        .beam.half_x = half_x,
        .beam.half_y = half_y,
        .beam.reach = reach,
        .beam.across = probe->narrow ? reach * sqrt(half_x * half_x + half_y * half_y) : 0,
    };
    search->pending = in_box(search, tree->top, 0);
}

static inline bool meets_strip(const struct strip_cursor *search, const struct strip *strip)
{
    double x = strip->x * search->beam.half_x;
    double y = strip->y * search->beam.half_y;
    double spread = (search->narrow ? fabs(x + y) : fabs(x) + fabs(y)) + search->beam.reach;
    double offset = strip->x * search->beam.middle_x + strip->y * search->beam.middle_y;
    return (offset + spread >= strip->low) & (offset - spread <= strip->high);
}

static bool segment_reaches(const struct strip_cursor *search, box2 box)
{
    double half_x = (double)(box.max.x - box.min.x) / 2;
    double half_y = (double)(box.max.y - box.min.y) / 2;
    double x = (double)box.min.x + half_x;
    double y = (double)box.min.y + half_y;
    double slack = rounding(fabs(x) + fabs(y) + half_x + half_y);
    return beam_may_reach(&search->beam, x, y, half_x + slack, half_y + slack);
}

/* The node's box meets the probe's. */
static bool may_meet(const struct strip_cursor *search, const struct level *level, size_t node)
{
    if (level->slanted[node] && !(meets_strip(search, &level->strips[node][0]) &&
                                  meets_strip(search, &level->strips[node][1]))) {
        return false;
    }
    return !search->narrow || segment_reaches(search, level->boxes[node]);
}

bool strip_tree_next(struct strip_cursor *search, struct ring *run)
{
    const struct strip_tree *tree = search->tree;
    while (search->pending) {
        unsigned bit = (unsigned)__builtin_ctzll(search->pending);
        search->pending &= search->pending - 1;
        int level = (int)(bit / FANOUT);
        size_t node = (search->at >> (level * FANOUT_BITS)) / FANOUT * FANOUT + bit % FANOUT;
        search->at = node << (level * FANOUT_BITS);
        if (level >= tree->bottom && !may_meet(search, &tree->levels[level], node)) {
            continue;
        }
        if (level == 0) {
            *run = edge_run(&tree->runs, node);
            return true;
        }
        search->pending |= in_box(search, level - 1, node * FANOUT);
    }
    return false;
}
