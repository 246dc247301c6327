/* The Shamos-Hoey sweep for a first crossing, in expected O(n log n), with a treap as the sweep
 * status. A line sweeps the vertices by x, then y, and holds the edges that it cuts, from low to
 * high; edges can only cross once they are neighbours there.
 *
 * The textbook stops at any contact. Here touching is allowed, so collinear edges are merged,
 * and a crossing at a vertex or along a shared edge shows in the winding numbers instead, which
 * are 0 or 1 for a valid polygon. */
#include "relate/validity.h"

#include <assert.h>

#include "geom/predicates.h"

struct sweep_vertex {
    const vec2 *before, *at; /* the next vertex is at[1] */
    int turn;                /* 1, or -1 to walk its ring backward */
};

/* Edges that lie on one another make one segment, so that no vertex has many to visit. */
struct status_segment {
    vec2 start, end;
    vec2 direction;
    int weight;  /* how much the winding number rises across it */
    int winding; /* just above it */
    uint64_t priority;
    struct status_segment *lower, *higher; /* a treap */
};

struct validity_sweep {
    struct arena *scratch;
    struct status_segment *root;
    struct status_segment *unused;    /* linked by `higher` */
    ARRAY(struct status_segment) fan; /* what leaves the present vertex, or ends there */
    uint64_t random;
    bool has_holes;
    int inside; /* the winding number of the area; 0 until some is found */
    struct polygon_defect defect;
};

static int compare_corners(const void *a, const void *b)
{
    return vec_compare(((const struct sweep_vertex *)a)->at, ((const struct sweep_vertex *)b)->at);
}

static int compare_directions(const void *a, const void *b)
{
    return sign_of(cross(((const struct status_segment *)b)->direction,
                         ((const struct status_segment *)a)->direction));
}

/* Parts the tree into the segments below p and the rest. */
static void split(struct status_segment *tree, vec2 p, struct status_segment **below,
                  struct status_segment **rest)
{
    while (tree) {
        if (orient(tree->start, tree->end, p) > 0) {
            *below = tree;
            below = &tree->higher;
            tree = tree->higher;
        } else {
            *rest = tree;
            rest = &tree->lower;
            tree = tree->lower;
        }
    }
    *below = NULL;
    *rest = NULL;
}

static struct status_segment *join(struct status_segment *below, struct status_segment *above)
{
    struct status_segment *root = NULL;
    struct status_segment **link = &root;
    while (below && above) {
        if (below->priority > above->priority) {
            *link = below;
            link = &below->higher;
            below = below->higher;
        } else {
            *link = above;
            link = &above->lower;
            above = above->lower;
        }
    }
    *link = below ? below : above;
    return root;
}

static struct status_segment **lowest(struct status_segment **link)
{
    while (*link && (*link)->lower) {
        link = &(*link)->lower;
    }
    return link;
}

static const struct status_segment *highest(const struct status_segment *tree)
{
    while (tree && tree->higher) {
        tree = tree->higher;
    }
    return tree;
}

static void test_neighbours(struct validity_sweep *sweep, const struct status_segment *a,
                            const struct status_segment *b)
{
    if (a && b && orient(a->start, a->end, b->start) * orient(a->start, a->end, b->end) < 0 &&
        orient(b->start, b->end, a->start) * orient(b->start, b->end, a->end) < 0) {
        struct fraction t = fraction_of_crossing(a->start, a->end, b->start, b->end);
        sweep->defect =
            (struct polygon_defect){DEFECT_CROSSING, fraction_point(a->start, a->end, t)};
    }
}

/* A wrong winding number is best shown where the outline meets itself, so the sweep goes on to
 * such a junction. */
static void test_winding(struct validity_sweep *sweep, int winding, vec2 p, bool junction)
{
    if (winding != 0 && sweep->inside == 0) {
        sweep->inside = sweep->has_holes || winding > 0 ? 1 : -1;
    }
    if (winding != 0 && winding != sweep->inside && sweep->defect.kind != DEFECT_CROSSING) {
        if (sweep->has_holes && sweep->defect.kind == DEFECT_NONE) {
            sweep->defect = (struct polygon_defect){DEFECT_HOLE, p};
        } else if (!sweep->has_holes && junction) {
            sweep->defect = (struct polygon_defect){DEFECT_CROSSING, p};
        }
    }
}

/* An edge that ends at p takes its weight away from what goes on in its direction. */
static void fan_edge(struct validity_sweep *sweep, vec2 p, vec2 other, int weight)
{
    int order = vec_compare(&p, &other);
    struct status_segment segment = {
        .end = order < 0 ? other : p,
        .direction = order < 0 ? vec_sub(other, p) : vec_sub(p, other),
        .weight = weight,
    };
    if (order != 0) {
        (void)ARRAY_PUSH_IN(sweep->scratch, &sweep->fan, segment);
    }
}

/* Moves the segments that hold p from the tree to the fan, and gives how many go on past it. */
static size_t take_segments(struct validity_sweep *sweep, struct status_segment **above, vec2 p)
{
    size_t passing = 0;
    for (struct status_segment **link; *(link = lowest(above));) {
        struct status_segment *segment = *link;
        if (orient(segment->start, segment->end, p) != 0 ||
            !ARRAY_PUSH_IN(sweep->scratch, &sweep->fan, *segment)) {
            break;
        }
        passing += !vec_equal(segment->end, p);
        *link = segment->higher;
        segment->higher = sweep->unused;
        sweep->unused = segment;
    }
    return passing;
}

/* Sums the fan's segments of one direction, from *next on. */
static struct status_segment bundle(const struct validity_sweep *sweep, size_t *next)
{
    const struct status_segment *fan = sweep->fan.items;
    struct status_segment sum = fan[*next];
    while (++*next < sweep->fan.count && compare_directions(&sum, &fan[*next]) == 0) {
        sum.weight += fan[*next].weight;
        sum.end = vec_compare(&sum.end, &fan[*next].end) < 0 ? fan[*next].end : sum.end;
    }
    return sum;
}

static struct status_segment *new_segment(struct validity_sweep *sweep, struct status_segment value)
{
    struct status_segment *segment = sweep->unused;
    if (segment) {
        sweep->unused = segment->higher;
    } else if (!(segment = ARENA_NEW(sweep->scratch, struct status_segment, 1))) {
        return NULL;
    }
    sweep->random = sweep->random * UINT64_C(6364136223846793005) + 1;
    *segment = value;
    segment->priority = sweep->random;
    segment->lower = NULL;
    segment->higher = NULL;
    return segment;
}

/* Steps over the point p, whose own edges are in the fan. */
static void pass_vertex(struct validity_sweep *sweep, vec2 p)
{
    bool junction = sweep->fan.count > 2;
    size_t own = sweep->fan.count;
    struct status_segment *below;
    struct status_segment *above;
    split(sweep->root, p, &below, &above);
    size_t passing = take_segments(sweep, &above, p);
    if (passing > 1) {
        sweep->defect = (struct polygon_defect){DEFECT_CROSSING, p};
        return;
    }
    junction = junction || passing > 0;
    for (size_t i = own; i < sweep->fan.count; i++) {
        test_winding(sweep, sweep->fan.items[i].winding, p, junction);
    }
    const struct status_segment *last = highest(below);
    test_winding(sweep, last ? last->winding : 0, p, junction);

    ARRAY_SORT(&sweep->fan, compare_directions);
    for (size_t next = 0; next < sweep->fan.count;) {
        struct status_segment sum = bundle(sweep, &next);
        if (vec_equal(sum.end, p)) {
            continue;
        }
        sum.start = p;
        sum.winding = (last ? last->winding : 0) + sum.weight;
        struct status_segment *segment = new_segment(sweep, sum);
        if (!segment) {
            return;
        }
        test_winding(sweep, segment->winding, p, junction);
        test_neighbours(sweep, last, segment);
        below = join(below, segment);
        last = segment;
    }
    test_neighbours(sweep, last, *lowest(&above));
    sweep->root = join(below, above);
}

/* The shoelace formula. The sum may wrap on the way, but for a ring that does not cross it ends in
 * range. */
static bool is_anticlockwise(struct ring ring)
{
    uint128 area = 0;
    for (size_t i = 1; i < ring.count; i++) {
        area += (uint128)cross(ring.points[i - 1], ring.points[i]);
    }
    return area >> 127 == 0;
}

/* Lists the vertices, with the outline walked anticlockwise and the holes the other way. */
static size_t list_corners(const struct collide_shape *polygon, struct sweep_vertex *corners)
{
    size_t count = 0;
    for (size_t r = 0; r < polygon->rings; r++) {
        struct ring ring = part_ring(polygon, r);
        int turn = is_anticlockwise(ring) == (r == 0) ? 1 : -1;
        for (size_t i = 0; i + 1 < ring.count; i++) {
            const vec2 *before = &ring.points[i ? i - 1 : ring.count - 2];
            corners[count++] = (struct sweep_vertex){before, &ring.points[i], turn};
        }
    }
    qsort(corners, count, sizeof *corners, compare_corners);
    return count;
}

static void run_sweep(struct validity_sweep *sweep, const struct sweep_vertex *corners,
                      size_t count)
{
    size_t i = 0;
    while (i < count && sweep->defect.kind != DEFECT_CROSSING && !sweep->scratch->failed) {
        vec2 p = *corners[i].at;
        sweep->fan.count = 0;
        for (; i < count && vec_equal(*corners[i].at, p); i++) {
            fan_edge(sweep, p, corners[i].at[1], corners[i].turn);
            fan_edge(sweep, p, *corners[i].before, -corners[i].turn);
        }
        pass_vertex(sweep, p);
    }
}

struct polygon_defect polygon_first_defect(const struct collide_shape *polygon,
                                           struct arena *scratch)
{
    assert(polygon->type != SHAPE_GROUP);
    if (polygon->collapsed) {
        return (struct polygon_defect){DEFECT_NO_AREA, polygon->points[0]};
    }
    struct arena_mark mark = arena_mark(scratch);
    struct validity_sweep sweep = {.scratch = scratch, .has_holes = polygon->rings > 1};
    struct sweep_vertex *corners = ARENA_NEW(scratch, struct sweep_vertex, polygon->count);
    if (corners) {
        run_sweep(&sweep, corners, list_corners(polygon, corners));
    }
    arena_rewind(scratch, mark);
    if (sweep.defect.kind == DEFECT_NONE && sweep.inside == 0) {
        return (struct polygon_defect){DEFECT_NO_AREA, polygon->points[0]};
    }
    return sweep.defect;
}
