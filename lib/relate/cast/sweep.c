/* The middle phase of a cast: which parts, and which of their edges, may touch in time? Each edge
 * of the smaller part is swept through the index of the larger, under a bound that shrinks with
 * every hit. The few edges of a small part search nearest first. Those of a big one search by a
 * narrow probe, since long slanted edges cannot be ranked by their boxes. For n and m edges that
 * typically costs O(n log m). */
#include "geom/shape_iter.h"
#include "relate/cast/private.h"

void sweep_parts(struct cast *cast, const struct collide_shape *q, cast_visitor *visit,
                 void *context)
{
    const struct collide_shape *mover = cast->mover;
    if (mover->type != SHAPE_GROUP) {
        visit(cast, &(struct cast_pair){mover, q, mover->radius + q->radius + cast->margin, 0, 0},
              context);
        return;
    }
    struct ranking ranking;
    ranking_by_travel(&ranking, box_grow(q->box, cast->margin), vec_reversed(cast->by));
    struct ranked_part_cursor parts;
    ranked_parts_begin(&parts, mover, &ranking);
    for (const struct collide_shape *p;
         !cast_is_done(cast) && (p = ranked_parts_next(&parts, cast_limit(cast)));) {
        visit(cast, &(struct cast_pair){p, q, p->radius + q->radius + cast->margin, 0, 0}, context);
    }
}

/* One edge of the smaller part, on its way through the larger. */
struct edge_sweep {
    struct cast *cast;
    struct cast_pair pair;
    cast_visitor *visit;
    void *context;
    const struct collide_shape *larger;
    const vec2 **found; /* the member of `pair` that takes the larger part's edge */
    bool backward;      /* the smaller part is the target's */
    bool both_big;
};

static vec2 directed(const struct edge_sweep *sweep, vec2 move)
{
    return sweep->backward ? vec_reversed(move) : move;
}

static void sweep_ranked(struct edge_sweep *sweep, box2 box)
{
    struct cast *cast = sweep->cast;
    struct ranking ranking;
    ranking_by_travel(&ranking, box, directed(sweep, cast->by));
    struct ranked_edge_cursor edges;
    ranked_edges_begin(&edges, sweep->larger, &ranking);
    while (!cast_is_done(cast) && (*sweep->found = ranked_edges_next(&edges, cast_limit(cast)))) {
        sweep->visit(cast, &sweep->pair, sweep->context);
    }
}

/* A capsule round the parallelogram that the edge sweeps, along its longer diagonal. */
static struct probe probe_sweep(const vec2 edge[2], vec2 move, int64_t radius, box2 box)
{
    int front = dot(vec_sub(edge[1], edge[0]), move) > 0;
    vec2 from = edge[1 - front];
    vec2 to = vec_add(edge[front], move);
    double length = hypot((double)(to.x - from.x), (double)(to.y - from.y));
    double area = fabs(approximate(cross(vec_sub(edge[1], edge[0]), move)));
    double width = length > 0 ? area / length : 0;
    return (struct probe){box, true, from, to, radius + (int64_t)(width + float_slack(width))};
}

static void sweep_edge(struct edge_sweep *sweep, const vec2 edge[2])
{
    struct cast *cast = sweep->cast;
    vec2 reach = directed(sweep, cast->reach);
    box2 box = box_grow(box_around(edge[0], edge[1]), sweep->pair.radius);
    struct probe probe = probe_box(box_swept(box, reach));
    if (sweep->larger->index && !sweep->both_big) {
        sweep_ranked(sweep, box);
        return;
    }
    if (sweep->larger->index) {
        probe = probe_sweep(edge, reach, sweep->pair.radius + cast_stray(cast), probe.box);
    }
    struct edge_cursor edges;
    edges_begin(&edges, sweep->larger, probe);
    while (!cast_is_done(cast) && (*sweep->found = edges_next(&edges))) {
        sweep->visit(cast, &sweep->pair, sweep->context);
    }
}

void sweep_edges(struct cast *cast, const struct cast_pair *parts, cast_visitor *visit,
                 void *context)
{
    bool backward = parts->p->count > parts->q->count;
    const struct collide_shape *smaller = backward ? parts->q : parts->p;
    const struct collide_shape *larger = backward ? parts->p : parts->q;
    struct edge_sweep sweep = {cast,   *parts, visit,    context,
                               larger, NULL,   backward, smaller->index != NULL};
    sweep.found = backward ? &sweep.pair.e : &sweep.pair.f;
    const vec2 **edge = backward ? &sweep.pair.f : &sweep.pair.e;
    box2 near = box_grow(larger->box, parts->radius - larger->radius);
    struct edge_cursor edges;
    edges_begin(&edges, smaller,
                probe_box(box_swept(near, vec_reversed(directed(&sweep, cast->reach)))));
    while (!cast_is_done(cast) && (*edge = edges_next(&edges))) {
        sweep_edge(&sweep, *edge);
    }
}
