/* A line sweeps the vertices by x, then y, and holds the edges that it cuts, from low to high.
 * Edges can only cross once they are neighbours there. A crossing at a vertex or along a shared
 * stretch shows in the winding numbers instead, which are 0 or 1 for a sound polygon. */
#include "relate/validity.h"

#include "geom/predicates.h"

struct corner {
    const vec2 *before, *at; /* the next vertex is at[1] */
    int turn;                /* 1, or -1 to walk its ring backward */
};

/* Edges that lie on one another make one strand, so that no vertex has many to visit. */
struct strand {
    vec2 start, end;
    vec2 direction;
    int weight;  /* how much the winding number rises across it */
    int winding; /* just above it */
    uint64_t priority;
    struct strand *lower, *higher; /* a treap */
};

struct sweep {
    struct arena *scratch;
    struct strand *root;
    struct strand *unused;    /* linked by `higher` */
    ARRAY(struct strand) fan; /* what leaves the present vertex, or ends there */
    uint64_t random;
    bool has_holes;
    int inside; /* the winding number of the area; 0 until some is found */
    struct polygon_defect flaw;
};

static int compare_corners(const void *a, const void *b)
{
    return vec_compare(((const struct corner *)a)->at, ((const struct corner *)b)->at);
}

static int compare_directions(const void *a, const void *b)
{
    return sign_of(
        cross(((const struct strand *)b)->direction, ((const struct strand *)a)->direction));
}

/* Parts the tree into the strands below p and the rest. */
static void split(struct strand *tree, vec2 p, struct strand **below, struct strand **rest)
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

static struct strand *join(struct strand *below, struct strand *above)
{
    struct strand *root = NULL;
    struct strand **link = &root;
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

static struct strand **lowest(struct strand **link)
{
    while (*link && (*link)->lower) {
        link = &(*link)->lower;
    }
    return link;
}

static const struct strand *highest(const struct strand *tree)
{
    while (tree && tree->higher) {
        tree = tree->higher;
    }
    return tree;
}

static void test_neighbours(struct sweep *sweep, const struct strand *a, const struct strand *b)
{
    if (a && b && orient(a->start, a->end, b->start) * orient(a->start, a->end, b->end) < 0 &&
        orient(b->start, b->end, a->start) * orient(b->start, b->end, a->end) < 0) {
        struct fraction t = fraction_of_crossing(a->start, a->end, b->start, b->end);
        sweep->flaw = (struct polygon_defect){DEFECT_CROSSING, fraction_point(a->start, a->end, t)};
    }
}

/* A wrong winding number is best shown where the outline meets itself, so the sweep goes on to
 * such a junction. */
static void test_winding(struct sweep *sweep, int winding, vec2 p, bool junction)
{
    if (winding != 0 && sweep->inside == 0) {
        sweep->inside = sweep->has_holes || winding > 0 ? 1 : -1;
    }
    if (winding != 0 && winding != sweep->inside && sweep->flaw.kind != DEFECT_CROSSING) {
        if (sweep->has_holes && sweep->flaw.kind == DEFECT_NONE) {
            sweep->flaw = (struct polygon_defect){DEFECT_HOLE, p};
        } else if (!sweep->has_holes && junction) {
            sweep->flaw = (struct polygon_defect){DEFECT_CROSSING, p};
        }
    }
}

/* An edge that ends at p takes its weight away from what goes on in its direction. */
static bool fan_edge(struct sweep *sweep, vec2 p, vec2 other, int weight)
{
    int order = vec_compare(&p, &other);
    struct strand strand = {
        .end = order < 0 ? other : p,
        .direction = order < 0 ? vec_sub(other, p) : vec_sub(p, other),
        .weight = weight,
    };
    return order == 0 || ARRAY_PUSH_IN(sweep->scratch, &sweep->fan, strand);
}

/* Moves the strands that hold p from the tree to the fan, and gives how many go on past it. */
static size_t take_strands(struct sweep *sweep, struct strand **above, vec2 p)
{
    size_t passing = 0;
    for (struct strand **link; *(link = lowest(above));) {
        struct strand *strand = *link;
        if (orient(strand->start, strand->end, p) != 0 ||
            !ARRAY_PUSH_IN(sweep->scratch, &sweep->fan, *strand)) {
            break;
        }
        passing += !vec_equal(strand->end, p);
        *link = strand->higher;
        strand->higher = sweep->unused;
        sweep->unused = strand;
    }
    return passing;
}

/* Sums the fan's strands of one direction, from *next on. */
static struct strand bundle(const struct sweep *sweep, size_t *next)
{
    const struct strand *fan = sweep->fan.items;
    struct strand sum = fan[*next];
    while (++*next < sweep->fan.count && compare_directions(&sum, &fan[*next]) == 0) {
        sum.weight += fan[*next].weight;
        sum.end = vec_compare(&sum.end, &fan[*next].end) < 0 ? fan[*next].end : sum.end;
    }
    return sum;
}

static struct strand *new_strand(struct sweep *sweep, struct strand value)
{
    struct strand *strand = sweep->unused;
    if (strand) {
        sweep->unused = strand->higher;
    } else if (!(strand = ARENA_NEW(sweep->scratch, struct strand, 1))) {
        return NULL;
    }
    sweep->random = sweep->random * UINT64_C(6364136223846793005) + 1;
    *strand = value;
    strand->priority = sweep->random;
    strand->lower = NULL;
    strand->higher = NULL;
    return strand;
}

/* Steps over the point p, whose own edges are in the fan. */
static void pass_vertex(struct sweep *sweep, vec2 p)
{
    bool junction = sweep->fan.count > 2;
    size_t own = sweep->fan.count;
    struct strand *below;
    struct strand *above;
    split(sweep->root, p, &below, &above);
    size_t passing = take_strands(sweep, &above, p);
    if (passing > 1) {
        sweep->flaw = (struct polygon_defect){DEFECT_CROSSING, p};
        return;
    }
    junction = junction || passing > 0;
    for (size_t i = own; i < sweep->fan.count; i++) {
        test_winding(sweep, sweep->fan.items[i].winding, p, junction);
    }
    const struct strand *last = highest(below);
    test_winding(sweep, last ? last->winding : 0, p, junction);

    ARRAY_SORT(&sweep->fan, compare_directions);
    for (size_t next = 0; next < sweep->fan.count;) {
        struct strand sum = bundle(sweep, &next);
        if (vec_equal(sum.end, p)) {
            continue;
        }
        sum.start = p;
        sum.winding = (last ? last->winding : 0) + sum.weight;
        struct strand *strand = new_strand(sweep, sum);
        if (!strand) {
            return;
        }
        test_winding(sweep, strand->winding, p, junction);
        test_neighbours(sweep, last, strand);
        below = join(below, strand);
        last = strand;
    }
    test_neighbours(sweep, last, *lowest(&above));
    sweep->root = join(below, above);
}

/* The sum may wrap on the way, but for a ring that does not cross it ends in range. */
static bool is_anticlockwise(struct ring ring)
{
    uint128 area = 0;
    for (size_t i = 1; i < ring.count; i++) {
        area += (uint128)cross(ring.points[i - 1], ring.points[i]);
    }
    return area >> 127 == 0;
}

/* Lists the vertices, with the outline walked anticlockwise and the holes the other way. */
static size_t list_corners(const struct collide_shape *polygon, struct corner *corners)
{
    size_t count = 0;
    for (size_t r = 0; r < polygon->rings; r++) {
        struct ring ring = part_ring(polygon, r);
        int turn = is_anticlockwise(ring) == (r == 0) ? 1 : -1;
        for (size_t i = 0; i + 1 < ring.count; i++) {
            const vec2 *before = &ring.points[i ? i - 1 : ring.count - 2];
            corners[count++] = (struct corner){before, &ring.points[i], turn};
        }
    }
    qsort(corners, count, sizeof *corners, compare_corners);
    return count;
}

static void run_sweep(struct sweep *sweep, const struct corner *corners, size_t count)
{
    for (size_t i = 0; i < count && sweep->flaw.kind != DEFECT_CROSSING;) {
        vec2 p = *corners[i].at;
        sweep->fan.count = 0;
        for (; i < count && vec_equal(*corners[i].at, p); i++) {
            if (!fan_edge(sweep, p, corners[i].at[1], corners[i].turn) ||
                !fan_edge(sweep, p, *corners[i].before, -corners[i].turn)) {
                return;
            }
        }
        pass_vertex(sweep, p);
        if (sweep->scratch->failed) {
            return;
        }
    }
}

struct polygon_defect polygon_first_defect(const struct collide_shape *polygon,
                                           struct arena *scratch)
{
    if (polygon->collapsed) {
        return (struct polygon_defect){DEFECT_NO_AREA, polygon->points[0]};
    }
    struct arena_mark mark = arena_mark(scratch);
    struct sweep sweep = {.scratch = scratch, .has_holes = polygon->rings > 1};
    struct corner *corners = ARENA_NEW(scratch, struct corner, polygon->count);
    if (corners) {
        run_sweep(&sweep, corners, list_corners(polygon, corners));
    }
    arena_rewind(scratch, mark);
    if (sweep.flaw.kind == DEFECT_NONE && sweep.inside == 0) {
        return (struct polygon_defect){DEFECT_NO_AREA, polygon->points[0]};
    }
    return sweep.flaw;
}
