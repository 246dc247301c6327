#include "geom/strip_tree.h"

#include <assert.h>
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
struct strip_level {
    box2 *boxes;   /* filled up with empty ones to a multiple of FANOUT */
    bool *slanted; /* its strips leave out most of its box, and so are worth a test */
    struct strip (*strips)[2];
};

struct strip_tree {
    struct edge_runs runs;
    struct strip_level levels[MOST_LEVELS];
    int bottom, top; /* runs of one edge have no bounds of their own */
    double area;     /* within the bounds of all nodes, roughly */
};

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
    strip->low = min_double(offset, strip->low);
    strip->high = max_double(offset, strip->high);
}

static void bound_node(struct strip_tree *tree, int level, size_t node)
{
    size_t first = node << (level * FANOUT_BITS);
    size_t end = min_size((node + 1) << (level * FANOUT_BITS), tree->runs.count);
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
        float_slack((double)max64(box.max.x, -box.min.x) + (double)max64(box.max.y, -box.min.y));
    struct strip *strips = tree->levels[level].strips[node];
    strips[0] = (struct strip){head.x, head.y, head.low - slack, head.high + slack};
    strips[1] = (struct strip){tail.x, tail.y, tail.low - slack, tail.high + slack};
    tree->levels[level].boxes[node] = box;

    double width = fmin(head.high - head.low, tail.high - tail.low);
    double area = width * (double)box_longer_side(box);
    tree->levels[level].slanted[node] = area < box_area(box) / 2;
    tree->area += fmin(area, box_area(box));
}

static size_t nodes_at(const struct strip_tree *tree, int level)
{
    return ((tree->runs.count - 1) >> (level * FANOUT_BITS)) + 1;
}

static bool add_levels(struct arena *arena, struct strip_tree *tree)
{
    for (tree->top = tree->bottom;; tree->top++) {
        size_t nodes = nodes_at(tree, tree->top);
        struct strip_level *level = &tree->levels[tree->top];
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
    assert(runs.count > 0);
    struct strip_tree in_order = {.runs = runs};
    if (!add_levels(arena, &in_order)) {
        return NULL;
    }
    if (in_order.area > box_area(part->box) * (double)CROWDED * (in_order.top + 1)) {
        /* Sections of the outline enclose each other, as in a spiral, or its holes come in no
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

/* The bits of `pending` for the FANOUT nodes from `first` on whose boxes meet the probe's. */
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
    search->tree = tree;
    search->box = probe->box;
    search->at = 0;
    search->narrow = probe->narrow;
    float_probe_make(&search->probe, probe, (vec2){0, 0});
    search->pending = in_box(search, tree->top, 0);
}

static inline bool meets_strip(const struct strip_cursor *search, const struct strip *strip)
{
    double x = strip->x * search->probe.half_x;
    double y = strip->y * search->probe.half_y;
    double spread = (search->narrow ? fabs(x + y) : fabs(x) + fabs(y)) + search->probe.radius;
    double offset = strip->x * search->probe.middle_x + strip->y * search->probe.middle_y;
    return (offset + spread >= strip->low) & (offset - spread <= strip->high);
}

static bool capsule_may_meet(const struct strip_cursor *search, box2 box)
{
    double half_x = (double)(box.max.x - box.min.x) / 2;
    double half_y = (double)(box.max.y - box.min.y) / 2;
    double x = (double)box.min.x + half_x;
    double y = (double)box.min.y + half_y;
    double slack = float_slack(fabs(x) + fabs(y) + half_x + half_y);
    return float_probe_may_meet(&search->probe, x, y, half_x + slack, half_y + slack);
}

/* The node's box meets the probe's. */
static bool may_meet(const struct strip_cursor *search, const struct strip_level *level,
                     size_t node)
{
    if (level->slanted[node] && !(meets_strip(search, &level->strips[node][0]) &&
                                  meets_strip(search, &level->strips[node][1]))) {
        return false;
    }
    return !search->narrow || capsule_may_meet(search, level->boxes[node]);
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

/* The piece of the strip that lies beside the box. */
static struct oriented_box cut_strip(const struct strip *strip, box2 box)
{
    double half_x = (double)(box.max.x - box.min.x) / 2;
    double half_y = (double)(box.max.y - box.min.y) / 2;
    double x = (double)box.min.x + half_x;
    double y = (double)box.min.y + half_y;
    double aside = (strip->low + strip->high) / 2 - (strip->x * x + strip->y * y);
    return (struct oriented_box){
        .x = x + aside * strip->x,
        .y = y + aside * strip->y,
        .axis_x = strip->y,
        .axis_y = -strip->x,
        .half_length = half_x * fabs(strip->y) + half_y * fabs(strip->x),
        .half_width = (strip->high - strip->low) / 2,
    };
}

static double rank_node(const struct strip_ranked_cursor *search, int level, size_t node,
                        int64_t limit)
{
    const struct strip_tree *tree = search->tree;
    if (level < tree->bottom) {
        return ranking_of_edge(search->ranking, edge_run(&tree->runs, node).points);
    }
    box2 box = tree->levels[level].boxes[node];
    double rank = ranking_of_box(search->ranking, box);
    if (rank > (double)limit || !tree->levels[level].slanted[node]) {
        return rank;
    }
    const struct strip *strips = tree->levels[level].strips[node];
    bool first = strips[0].high - strips[0].low <= strips[1].high - strips[1].low;
    struct oriented_box piece = cut_strip(first ? &strips[0] : &strips[1], box);
    return max_double(ranking_of_oriented_box(search->ranking, &piece), rank);
}

void strip_tree_ranked_begin(struct strip_ranked_cursor *search, const struct strip_tree *tree,
                             const struct ranking *ranking)
{
    search->tree = tree;
    search->ranking = ranking;
    rank_queue_clear(&search->queue);
    rank_queue_add(&search->queue, (struct ranked_node){.level = tree->top + 1}, 0);
}

bool strip_tree_ranked_next(struct strip_ranked_cursor *search, int64_t limit, struct ring *run)
{
    const struct strip_tree *tree = search->tree;
    for (struct ranked_node at; rank_queue_take(&search->queue, limit, &at);) {
        if (at.level == 0) {
            *run = edge_run(&tree->runs, at.number);
            return true;
        }
        int level = at.level - 1;
        size_t first = (size_t)at.number * FANOUT;
        size_t end = min_size(first + FANOUT, nodes_at(tree, level));
        for (size_t node = first; node < end; node++) {
            double rank = rank_node(search, level, node, limit);
            rank_queue_add(&search->queue, (struct ranked_node){rank, (uint32_t)node, level},
                           limit);
        }
    }
    return false;
}
