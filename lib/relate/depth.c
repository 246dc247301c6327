#include "relate/depth.h"

#include <assert.h>
#include <string.h>

#include "base/heap.h"

enum {
    MOST_JOBS = 2000000,
    CORNER_INSET = 1 << 24, /* a sample is moved in from a corner by this fraction */
    MOST_PIECE_CORNERS = CLIP_MOST_CORNERS - CLIP_MOST_SIDES - 1
};

/* The state of one problem. */
struct depth_side {
    struct depth_problem *problem;
    int64_t ceiling; /* the host is too narrow for a greater distance */
    double deepest;  /* the greatest distance of a sample */
    double radius;   /* what is this near to an edge of the host is cut away */
};

/* A node of the guest's tree that is still to be searched, or a convex piece of the plane. */
struct depth_job {
    struct depth_side *side;
    struct boundary_node *node; /* for a piece, the part that may fill it; NULL if the guest does */
    const vec2 *nearest;        /* an edge of the host nearby, or NULL */
    double bound;               /* no point of it is farther from the host's outline */
    size_t count;               /* 0 for a node */
    struct clip_point corners[];
};

struct depth_search {
    struct arena *scratch;
    box2 window; /* holds every point that counts */
    vec2 origin;
    double error; /* more than rounding can add to a distance */
    int64_t step, most;
    int64_t above;
    int64_t level; /* the multiple of the step that the search is trying to prove enough */
    ARRAY(const struct depth_job *) jobs;
    heap queue;
};

/* A distance beyond this is too near the level to tell in floating point that it is below. */
static double close_call(const struct depth_search *search)
{
    return (double)search->level - 6 * search->error;
}

/* Cuts stay short of the level, which proves that it is enough. After a close call they go a little
 * past it instead, so that the search ends. */
static double cut_radius(const struct depth_search *search, struct depth_side *side)
{
    double margin = side->deepest > close_call(search) ? 3 * search->error : -4 * search->error;
    side->radius = max_double((double)search->level + margin, side->radius);
    return side->radius;
}

static void add_job(struct depth_search *search, const struct depth_job *head,
                    const struct clip_polygon *piece)
{
    size_t count = piece ? piece->count : 0;
    if ((piece && count == 0) || head->bound <= cut_radius(search, head->side)) {
        return;
    }
    struct depth_job *job =
        arena_alloc(search->scratch, sizeof *job + count * sizeof *job->corners);
    if (!job || !ARRAY_PUSH_IN(search->scratch, &search->jobs, job)) {
        return;
    }
    *job = *head;
    job->count = count;
    if (piece) {
        memcpy(job->corners, piece->corners, count * sizeof *job->corners);
    }
    heap_push(&search->queue, search->scratch, -(int64_t)job->bound,
              (int64_t)search->jobs.count - 1);
}

/* Distance from an edge is a convex function, so over a piece it is greatest at a corner. */
static void tighten(const struct depth_search *search, struct depth_job *job,
                    const struct clip_polygon *piece)
{
    if (job->nearest) {
        struct clip_hull hull = clip_hull_of_segment(job->nearest, search->origin);
        job->bound = min_double(clip_farthest(piece, &hull), job->bound);
    }
}

static void add_piece(struct depth_search *search, const struct depth_job *parent,
                      const struct clip_polygon *piece)
{
    if (piece->count > 0) {
        struct depth_job job = *parent;
        tighten(search, &job, piece);
        add_job(search, &job, piece);
    }
}

/* Goes on with what lies farther than the radius from the edge. */
static void cut(struct depth_search *search, const struct depth_job *job,
                struct clip_polygon *piece, const vec2 edge[2], double radius)
{
    struct clip_hull hull = clip_hull_of_segment(edge, search->origin);
    for (size_t i = 0; i < hull.count; i++) {
        struct clip_polygon rest;
        clip_split(piece, hull.sides[i], radius, &rest);
        add_piece(search, job, &rest);
    }
}

static void note_edge(struct depth_search *search, struct depth_job *job, const vec2 *edge)
{
    if (edge != job->nearest) {
        job->nearest = edge;
        (void)ARRAY_PUSH_IN(search->scratch, &job->side->problem->nearest, edge);
    }
}

/* The distance from p to the host's outline, whose nearest edge becomes the job's. The host's tree
 * is right only up to `most`, so any distance well beyond that is cut short. */
static double measure(struct depth_search *search, struct depth_job *job, vec2 p)
{
    const struct depth_problem *problem = job->side->problem;
    struct boundary_query query = {.point = p, .exposed_only = !problem->outside};
    query.distance = (double)max64(search->most, search->level) + 4 * search->error;
    if (job->nearest && boundary_edge_distance(p, job->nearest) < query.distance) {
        query.edge = job->nearest;
        query.distance = boundary_edge_distance(p, job->nearest);
    }
    boundary_nearest(problem->host, problem->host->root, &query);
    if (query.edge) {
        note_edge(search, job, query.edge);
    }
    return query.distance;
}

/* Is p on the side of the host's outline that is measured? */
static bool counts(const struct depth_problem *problem, vec2 p)
{
    return boundary_tree_holds(problem->host, p) != problem->outside;
}

static void record(struct depth_search *search, struct depth_side *side, double distance)
{
    side->deepest = max_double(distance, side->deepest);
    search->above = max64(search->above, (int64_t)(distance - search->error));
    search->level = max64(search->level, (search->above / search->step + 1) * search->step);
}

/* The edge nearest to p of those below the node that meet the piece, or NULL. */
static const vec2 *edge_across(const struct depth_search *search, struct boundary_tree *tree,
                               struct boundary_node *node, bool exposed_only,
                               const struct clip_polygon *piece, vec2 p)
{
    struct clip_axes axes;
    clip_axes_of(&axes, piece, search->error);
    struct boundary_query query = {.point = p,
                                   .axes = &axes,
                                   .exposed_only = exposed_only,
                                   .within = piece,
                                   .origin = search->origin,
                                   .slack = search->error,
                                   .distance = INFINITY};
    boundary_nearest(tree, node, &query);
    return query.edge;
}

static bool is_truly_round(const struct depth_job *job)
{
    return job->side->problem->outside && job->node->part->shape->radius > 0;
}

/* The tangent of a circle or a capsule that faces p. */
static struct half_plane tangent_facing(const struct collide_shape *round, vec2 origin,
                                        struct clip_point p)
{
    struct clip_point start = clip_point_of(round->points[0], origin);
    struct clip_point along = clip_point_of(round->points[1], round->points[0]);
    double length = along.x * along.x + along.y * along.y;
    double ahead = (p.x - start.x) * along.x + (p.y - start.y) * along.y;
    double share = ahead <= 0 ? 0 : ahead >= length ? 1 : ahead / length;
    struct clip_point core = {start.x + share * along.x, start.y + share * along.y};
    struct clip_point out = {p.x - core.x, p.y - core.y};
    if (share > 0 && share < 1) {
        /* A normal taken from the axis is not tilted by the rounding of `core`. */
        double turn = along.x * out.y - along.y * out.x < 0 ? -1 : 1;
        out = (struct clip_point){-turn * along.y, turn * along.x};
    } else if (out.x == 0 && out.y == 0) {
        out.x = 1;
    }
    double scale = (double)round->radius / sqrt(out.x * out.x + out.y * out.y);
    return half_plane_at((struct clip_point){core.x + scale * out.x, core.y + scale * out.y}, out);
}

/* The side of a convex polygon that p is farthest beyond, or least far within. */
static struct half_plane side_facing(const struct boundary_part *part, vec2 origin, vec2 p)
{
    const vec2 *points = part->polygon->points;
    struct half_plane best = {0, 0, 0};
    double greatest = -INFINITY;
    for (const vec2 *e = points; e + 1 < points + part->polygon->count; e++) {
        struct clip_point along = clip_point_of(e[1], e[0]);
        struct clip_point out = {part->turn * along.y, -part->turn * along.x};
        struct clip_point to = clip_point_of(p, e[0]);
        double excess = (out.x * to.x + out.y * to.y) / (fabs(out.x) + fabs(out.y));
        if (excess > greatest) {
            greatest = excess;
            best = half_plane_at(clip_point_of(e[0], origin), out);
        }
    }
    return best;
}

/* If p is outside a convex part, goes on with the piece less a half-plane that holds p. */
static bool trim_to_convex(struct depth_search *search, const struct depth_job *job,
                           struct clip_polygon *piece, vec2 p)
{
    struct boundary_part *part = job->node->part;
    if (!is_truly_round(job) && boundary_part_holds(job->side->problem->guest, part, p)) {
        return false;
    }
    struct clip_point at = clip_point_of(p, search->origin);
    struct half_plane plane = is_truly_round(job) ? tangent_facing(part->shape, search->origin, at)
                                                  : side_facing(part, search->origin, p);
    if (half_plane_excess(plane, at) <= search->error / 8) {
        return false;
    }
    clip_split(piece, plane, 0, NULL);
    add_piece(search, job, piece);
    return true;
}

static vec2 middle_of(const struct clip_polygon *piece, vec2 origin)
{
    struct clip_point sum = {0, 0};
    for (size_t i = 0; i < piece->count; i++) {
        sum.x += piece->corners[i].x;
        sum.y += piece->corners[i].y;
    }
    double count = (double)piece->count;
    return vec_add(origin, (vec2){round_to_int64(sum.x / count), round_to_int64(sum.y / count)});
}

static void halve(struct depth_search *search, const struct depth_job *job,
                  struct clip_polygon *piece)
{
    size_t half = piece->count / 2;
    struct clip_polygon rest = {.count = piece->count - half + 1};
    memcpy(rest.corners, piece->corners + half, (rest.count - 1) * sizeof *rest.corners);
    rest.corners[rest.count - 1] = piece->corners[0];
    piece->count = half + 1;
    add_piece(search, job, piece);
    add_piece(search, job, &rest);
}

/* The greatest distance is often at a corner, which samples at the middle come near to only by
 * halves. So the corner that is farthest from the nearest edge is sampled too. */
static void sample_corner(struct depth_search *search, const struct depth_job *job,
                          const struct clip_polygon *piece, vec2 middle)
{
    struct clip_hull hull = clip_hull_of_segment(job->nearest, search->origin);
    struct clip_point corner = piece->corners[0];
    for (size_t i = 1; i < piece->count; i++) {
        if (clip_distance(&hull, piece->corners[i]) > clip_distance(&hull, corner)) {
            corner = piece->corners[i];
        }
    }
    vec2 p = vec_add(search->origin, (vec2){round_to_int64(corner.x), round_to_int64(corner.y)});
    p = vec_add(p, (vec2){(middle.x - p.x) / CORNER_INSET, (middle.y - p.y) / CORNER_INSET});
    const struct depth_problem *problem = job->side->problem;
    if (boundary_edge_distance(p, job->nearest) <= close_call(search) ||
        (job->node && !boundary_part_holds(problem->guest, job->node->part, p))) {
        return;
    }
    struct depth_job trial = *job;
    double distance = measure(search, &trial, p);
    if (distance > close_call(search) && counts(problem, p)) {
        record(search, job->side, distance);
    }
}

static void search_piece(struct depth_search *search, struct depth_job *job,
                         struct clip_polygon *piece)
{
    const struct depth_problem *problem = job->side->problem;
    if (piece->count > MOST_PIECE_CORNERS) {
        halve(search, job, piece);
        return;
    }
    vec2 p = middle_of(piece, search->origin);
    bool concave = job->node && !is_truly_round(job) && !job->node->part->turn;
    if (job->node && !concave && trim_to_convex(search, job, piece, p)) {
        return;
    }
    double distance = measure(search, job, p);
    bool far = distance > close_call(search);
    bool in_guest = far && (!concave || boundary_part_holds(problem->guest, job->node->part, p));
    if (in_guest && counts(problem, p)) {
        record(search, job->side, distance);
        if (search->above < search->most && job->nearest) {
            sample_corner(search, job, piece, p);
        }
    }
    if (search->above >= search->most) {
        return;
    }
    double radius = cut_radius(search, job->side);
    if (distance <= radius - search->error) {
        cut(search, job, piece, job->nearest, radius);
        return;
    }
    /* The sample does not count, and nor does the rest unless an outline runs through the piece.
     * The guest's edges have jobs of their own, so a thin band along one can go. */
    const vec2 *edge = in_guest
                           ? edge_across(search, problem->host, problem->host->root, true, piece, p)
                           : edge_across(search, problem->guest, job->node, false, piece, p);
    if (edge && in_guest) {
        note_edge(search, job, edge);
    }
    if (edge) {
        cut(search, job, piece, edge, in_guest ? radius : 2 * search->error);
    }
}

/* Tightens the job's bound by one sample of the box. Gives whether any of the box may count. */
static bool sample_box(struct depth_search *search, struct depth_job *job, box2 box)
{
    vec2 centre = box_centre(box);
    double distance = measure(search, job, centre);
    struct clip_polygon piece;
    clip_polygon_of_box(&piece, box, search->origin);
    tighten(search, job, &piece);
    bool on_one_side = distance > (double)chebyshev_distance(centre, box.max) + 2 * search->error;
    return job->bound > cut_radius(search, job->side) &&
           (!on_one_side || counts(job->side->problem, centre));
}

static void search_edge(struct depth_search *search, struct depth_job *job)
{
    const vec2 *edge = job->node->items[0].edge;
    struct clip_polygon piece;
    piece.count = 2;
    piece.corners[0] = clip_point_of(edge[0], search->origin);
    piece.corners[1] = clip_point_of(edge[1], search->origin);
    struct clip_hull window = clip_hull_of_box(search->window, search->origin);
    for (size_t i = 0; i < window.count; i++) {
        clip_split(&piece, window.sides[i], 0, NULL);
    }
    job->node = NULL;
    add_piece(search, job, &piece);
}

static void search_node(struct depth_search *search, struct depth_job *job)
{
    struct boundary_tree *guest = job->side->problem->guest;
    struct boundary_node *node = job->node;
    box2 box = box_intersection(node->box, search->window);
    if (box_is_empty(box) || (node->part && node->part->owner == guest->left_out)) {
        return;
    }
    if (node->of_edges && node->count == 1) {
        search_edge(search, job);
        return;
    }
    assert(node->count > 1 || node->part);
    bool costly = node->count > 1 || node->part->shape->radius;
    if (costly && box_covers(box, node->box) && !sample_box(search, job, box)) {
        return;
    }
    if (node->count == 1) {
        bool round = is_truly_round(job);
        const struct collide_shape *polygon = round ? NULL : boundary_polygon(guest, node->part);
        if (round || (polygon && polygon->core == CORE_AREA)) {
            struct clip_polygon piece;
            clip_polygon_of_box(&piece, box, search->origin);
            add_piece(search, job, &piece);
        }
        if (round || node->part->turn) {
            return;
        }
    }
    size_t count = boundary_children(guest, node);
    for (size_t i = 0; i < count; i++) {
        job->node = &node->children[i];
        if (box_meets(job->node->box, box)) {
            add_job(search, job, NULL);
        }
    }
}

static void run_job(struct depth_search *search, const struct depth_job *stored)
{
    struct depth_job job = *stored;
    if (job.side->ceiling <= search->level || job.bound <= cut_radius(search, job.side)) {
        return;
    }
    if (job.count == 0) {
        search_node(search, &job);
        return;
    }
    struct clip_polygon piece;
    piece.count = job.count;
    memcpy(piece.corners, stored->corners, job.count * sizeof *piece.corners);
    search_piece(search, &job, &piece);
}

/* The two problems of a search have the same two trees, so these look at one. */
static bool is_spent(const struct depth_problem *problem)
{
    return boundary_tree_is_spent(problem->guest) || boundary_tree_is_spent(problem->host);
}

static bool must_stop(struct depth_search *search, const struct depth_problem *problem)
{
    search->scratch->failed |= problem->guest->arena->failed || problem->host->arena->failed;
    return search->scratch->failed || search->above >= search->most ||
           search->jobs.count > MOST_JOBS || is_spent(problem);
}

static void start_side(struct depth_search *search, struct depth_side *side,
                       struct depth_problem *problem)
{
    box2 host = problem->host->root->box;
    *side = (struct depth_side){.problem = problem, .ceiling = INT64_MAX};
    if (!problem->outside) {
        side->ceiling = (min64(host.max.x - host.min.x, host.max.y - host.min.y) + 1) / 2;
    }
    struct depth_job job = {side, problem->guest->root, NULL, 8 * (double)FIXED_MAX, 0};
    add_job(search, &job, NULL);
}

struct depth_bounds depth_search(struct depth_problem *problems, size_t count, box2 window,
                                 int64_t step, int64_t most, struct arena *scratch)
{
    assert(count >= 1 && count <= 2 && step > 0);
    struct depth_search search = {
        .scratch = scratch, .window = window, .origin = window.min, .step = step, .most = most};
    const struct boundary_node *guest = boundary_root(problems->guest);
    const struct boundary_node *host = boundary_root(problems->host);
    scratch->failed |= problems->guest->arena->failed || problems->host->arena->failed;
    if (!guest || !host) {
        /* With nothing near it, a guest is not inside the host, and is far outside. */
        return (struct depth_bounds){problems->outside ? most : 0,
                                     problems->outside ? INT64_MAX : 0};
    }
    /* Samples are rounded to fixed point, and doubles lose a few bits in each cut. */
    box2 all = box_join(guest->box, host->box);
    search.error = 16 + 0x1p-43 * (double)box_longer_side(all);
    search.level = ((int64_t)(16 * search.error) / step + 1) * step;
    struct depth_side sides[2];
    for (size_t i = 0; i < count; i++) {
        start_side(&search, &sides[i], &problems[i]);
    }
    while (search.queue.count > 0 && !must_stop(&search, problems)) {
        run_job(&search, search.jobs.items[heap_pop(&search.queue).value]);
    }
    bool stopped = must_stop(&search, problems);
    /* In a spent tree the last sample may have missed its nearest edge. */
    struct depth_bounds bounds = {is_spent(problems) ? 0 : search.above, 0};
    for (size_t i = 0; i < count; i++) {
        int64_t proved = (int64_t)(sides[i].radius + 3 * search.error);
        bool narrow = sides[i].ceiling <= search.level;
        problems[i].at_most = stopped ? INT64_MAX : narrow ? sides[i].ceiling : proved;
        bounds.at_most = max64(bounds.at_most, problems[i].at_most);
    }
    return bounds;
}
