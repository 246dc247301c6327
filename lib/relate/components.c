/* Union-find over the arrangement of both shapes' edges, in about O((n + k) log n) for n edges
 * with k crossings. No intersection polygon is built. The intersection is bounded by spans of
 * edges, so its components are those of the graph of spans, once horizontal bridges tie each
 * island of edges, such as a hole, to the edges round it. */
#include "relate/components.h"

#include "base/union_find.h"
#include "geom/edge_walk.h"
#include "geom/shape_iter.h"
#include "geom/tessellate.h"
#include "relate/distance.h"

#define NO_SPAN UINT32_MAX

struct graph_segment {
    vec2 a, b;
    unsigned shape; /* 0 or 1; unused for a bridge */
    uint32_t first_span, span_end;
};

/* A closed part of a segment that both shapes cover. */
struct shared_span {
    struct fraction from, to;
};

/* Where a shape begins or ends to cover a segment. */
struct cover_change {
    struct fraction at;
    unsigned shape;
    int step;
};

struct span_graph {
    struct arena *scratch;
    const struct collide_shape *shapes[2];
    box2 box;
    ARRAY(struct graph_segment) segments; /* the edges, and then the bridges */
    size_t edge_count;
    const struct rtree *edges;
    ARRAY(struct shared_span) spans;
    ARRAY(struct cover_change) changes;
    struct edge_walk walk;
};

static box2 segment_box(const void *context, size_t i)
{
    const struct graph_segment *segment = &((const struct span_graph *)context)->segments.items[i];
    return box_around(segment->a, segment->b);
}

/* Each is turned to begin at its lesser end. */
static bool gather_edges(struct span_graph *graph)
{
    for (unsigned shape = 0; shape < 2; shape++) {
        struct shape_cursor edges;
        shape_edges_begin(&edges, graph->shapes[shape], ANY_CORE, probe_box(graph->box));
        for (const vec2 *e; (e = shape_edges_next(&edges));) {
            bool turn = vec_compare(&e[0], &e[1]) > 0;
            struct graph_segment segment = {turn ? e[1] : e[0], turn ? e[0] : e[1], shape, 0, 0};
            if (!ARRAY_PUSH_IN(graph->scratch, &graph->segments, segment)) {
                return false;
            }
        }
    }
    graph->edge_count = graph->segments.count;
    graph->edges = rtree_build(graph->scratch, graph->edge_count, segment_box, graph);
    return graph->edges != NULL;
}

/* The edges that meet a segment. */
struct neighbours {
    const struct span_graph *graph;
    vec2 a, b;
    struct rtree_cursor cursor;
};

static void neighbours_begin(struct neighbours *near, const struct span_graph *graph, vec2 a,
                             vec2 b)
{
    struct probe probe = probe_segment(a, b, 0);
    near->graph = graph;
    near->a = a;
    near->b = b;
    rtree_search(&near->cursor, graph->edges, &probe);
}

static const struct graph_segment *neighbours_next(struct neighbours *near)
{
    for (uint32_t i; rtree_next(&near->cursor, &i);) {
        const struct graph_segment *edge = &near->graph->segments.items[i];
        if (collide_lineline(near->a, near->b, edge->a, edge->b)) {
            return edge;
        }
    }
    return NULL;
}

/* Can p be the least point of an island? */
static bool is_least(const struct span_graph *graph, vec2 p)
{
    struct neighbours near;
    neighbours_begin(&near, graph, p, p);
    for (const struct graph_segment *edge; (edge = neighbours_next(&near));) {
        if (!vec_equal(edge->a, p)) {
            return false;
        }
    }
    return true;
}

/* The far end of a bridge from p toward -x that reaches another edge, or else the box's side. */
static vec2 bridge_end(const struct span_graph *graph, vec2 p)
{
    int64_t room = p.x - graph->box.min.x;
    for (int64_t length = room / 4096 + 1; length < room; length *= 2) {
        struct neighbours near;
        neighbours_begin(&near, graph, (vec2){p.x - length, p.y}, (vec2){p.x - 1, p.y});
        if (neighbours_next(&near)) {
            return near.a;
        }
    }
    return (vec2){graph->box.min.x, p.y};
}

static bool add_bridges(struct span_graph *graph)
{
    if (graph->shapes[0]->core != CORE_AREA || graph->shapes[1]->core != CORE_AREA) {
        return true;
    }
    for (size_t i = 0; i < graph->edge_count; i++) {
        vec2 p = graph->segments.items[i].a;
        if (box_overlaps(graph->box, box_around(p, p)) && is_least(graph, p)) {
            struct graph_segment bridge = {.a = bridge_end(graph, p), .b = p};
            if (!ARRAY_PUSH_IN(graph->scratch, &graph->segments, bridge)) {
                return false;
            }
        }
    }
    return true;
}

/* The place on s of the first point that it shares with t, which it meets. Both begin at their
 * lesser ends, so for t and s it is the same point. */
static struct fraction meeting(const struct graph_segment *s, const struct graph_segment *t)
{
    vec2 way = vec_sub(s->b, s->a);
    if (cross(way, vec_sub(t->b, t->a)) != 0) {
        return fraction_of_crossing(s->a, s->b, t->a, t->b);
    }
    if (vec_compare(&s->a, &t->a) >= 0) {
        return (struct fraction){0, 1};
    }
    return (struct fraction){dot(vec_sub(t->a, s->a), way), dot(way, way)};
}

static bool add_cover(struct span_graph *graph, unsigned shape, struct fraction from,
                      struct fraction to)
{
    return ARRAY_PUSH_IN(graph->scratch, &graph->changes, (struct cover_change){from, shape, 1}) &&
           ARRAY_PUSH_IN(graph->scratch, &graph->changes, (struct cover_change){to, shape, -1});
}

/* A shape covers intervals of a segment, and the single points where its edges meet it. */
static bool find_covers(struct span_graph *graph, const struct graph_segment *segment)
{
    const struct fraction start = {0, 1};
    bool ok = true;
    graph->changes.count = 0;
    if (vec_equal(segment->a, segment->b)) {
        unsigned other = 1 - segment->shape;
        ok = areas_locate(graph->shapes[other], segment->a) == EXTERIOR ||
             add_cover(graph, other, start, start);
    } else {
        edge_walk_begin(&graph->walk, segment->a, segment->b);
        edge_walk_add(&graph->walk, 0, graph->shapes[0]);
        edge_walk_add(&graph->walk, 1, graph->shapes[1]);
        for (struct walk_interval s; ok && edge_walk_next(&graph->walk, &s);) {
            ok = (!s.cover[0] || add_cover(graph, 0, s.from, s.to)) &&
                 (!s.cover[1] || add_cover(graph, 1, s.from, s.to));
        }
    }
    struct neighbours near;
    neighbours_begin(&near, graph, segment->a, segment->b);
    for (const struct graph_segment *edge; ok && (edge = neighbours_next(&near));) {
        struct fraction at = meeting(segment, edge);
        ok = add_cover(graph, edge->shape, at, at);
    }
    return ok && !graph->scratch->failed;
}

/* Covers are closed, so at one place those that begin come first. */
static int by_place(const void *a, const void *b)
{
    const struct cover_change *c = a;
    const struct cover_change *d = b;
    int order = fraction_compare(c->at, d->at);
    return order ? order : d->step - c->step;
}

static bool add_spans(struct span_graph *graph, struct graph_segment *segment)
{
    if (!find_covers(graph, segment)) {
        return false;
    }
    ARRAY_SORT(&graph->changes, by_place);
    segment->first_span = (uint32_t)graph->spans.count;
    int64_t depth[2] = {0, 0};
    struct shared_span span = {0};
    for (size_t i = 0; i < graph->changes.count; i++) {
        const struct cover_change *change = &graph->changes.items[i];
        bool was_shared = depth[0] && depth[1];
        depth[change->shape] += change->step;
        if (!was_shared) {
            span.from = change->at;
        } else if (!depth[change->shape]) {
            span.to = change->at;
            if (!ARRAY_PUSH_IN(graph->scratch, &graph->spans, span)) {
                return false;
            }
        }
    }
    segment->span_end = (uint32_t)graph->spans.count;
    return true;
}

static uint32_t span_at(const struct span_graph *graph, const struct graph_segment *segment,
                        struct fraction at)
{
    uint32_t low = segment->first_span;
    uint32_t high = segment->span_end;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        const struct shared_span *span = &graph->spans.items[middle];
        if (fraction_compare(at, span->from) < 0) {
            high = middle;
        } else if (fraction_compare(at, span->to) > 0) {
            low = middle + 1;
        } else {
            return middle;
        }
    }
    return NO_SPAN;
}

/* Segments in one line are joined only where they first meet: a shared span that begins later does
 * so at a third edge, which joins both. */
static size_t count_joined(struct span_graph *graph)
{
    size_t components = graph->spans.count;
    uint32_t *parents = ARENA_NEW(graph->scratch, uint32_t, components + 1);
    if (!parents) {
        return 0;
    }
    for (uint32_t i = 0; i < components; i++) {
        parents[i] = i;
    }
    for (size_t i = 0; i < graph->segments.count; i++) {
        const struct graph_segment *segment = &graph->segments.items[i];
        if (segment->first_span == segment->span_end) {
            continue;
        }
        struct neighbours near;
        neighbours_begin(&near, graph, segment->a, segment->b);
        for (const struct graph_segment *edge; (edge = neighbours_next(&near));) {
            if (edge >= segment) {
                continue; /* each pair is joined once, from its later segment */
            }
            uint32_t here = span_at(graph, segment, meeting(segment, edge));
            uint32_t there = here != NO_SPAN ? span_at(graph, edge, meeting(edge, segment)) : here;
            if (there != NO_SPAN && union_find_merge(parents, here, there)) {
                components--;
            }
        }
    }
    return components;
}

static size_t count_straight(const struct collide_shape *a, const struct collide_shape *b,
                             struct arena *scratch)
{
    struct span_graph graph = {.scratch = scratch,
                               .shapes = {a, b},
                               .box = box_intersection(a->box, b->box),
                               .walk = {.scratch = scratch}};
    if (!shape_hits(a, b, 0) || !gather_edges(&graph) || !add_bridges(&graph)) {
        return 0;
    }
    for (size_t i = 0; i < graph.segments.count; i++) {
        if (!add_spans(&graph, &graph.segments.items[i])) {
            return 0;
        }
    }
    return count_joined(&graph);
}

/* Two parts that hit. */
struct part_pair {
    const struct collide_shape *a, *b;
};

typedef ARRAY(struct part_pair) part_pair_array;

/* Does one of the pairs share the point? It was rounded, so a near miss will do. */
static bool is_shared(const part_pair_array *pairs, vec2 p, struct arena *scratch)
{
    const struct collide_shape *point = shape_point(scratch, p);
    for (size_t i = 0; point && i < pairs->count; i++) {
        if (shape_hits(point, pairs->items[i].a, 2) && shape_hits(point, pairs->items[i].b, 2)) {
            return true;
        }
    }
    return false;
}

static bool hit_as_polygons(struct part_pair pair, struct arena *scratch)
{
    struct arena_mark mark = arena_mark(scratch);
    const struct collide_shape *a = shape_tessellated(scratch, pair.a);
    const struct collide_shape *b = shape_tessellated(scratch, pair.b);
    bool hit = a && b && shape_hits(a, b, 0);
    arena_rewind(scratch, mark);
    return hit;
}

/* The components that the polygons lose: where two parts graze, away from all that were seen. */
static size_t count_grazes(const struct collide_shape *a, const struct collide_shape *b,
                           struct arena *scratch)
{
    part_pair_array seen = {0};
    part_pair_array grazing = {0};
    for (size_t i = 0; i < shape_part_count(a); i++) {
        struct part_pair pair = {shape_part(a, i), NULL};
        struct part_cursor parts;
        parts_begin(&parts, b, probe_box(pair.a->box));
        while ((pair.b = parts_next(&parts))) {
            if (!shape_hits(pair.a, pair.b, 0)) {
                continue;
            }
            part_pair_array *list = hit_as_polygons(pair, scratch) ? &seen : &grazing;
            if (!ARRAY_PUSH_IN(scratch, list, pair)) {
                return 0;
            }
        }
    }
    size_t grazes = 0;
    for (size_t i = 0; i < grazing.count; i++) {
        struct part_pair pair = grazing.items[i];
        grazes += !is_shared(&seen, shape_closest_points(pair.a, pair.b).on_a, scratch);
        if (!ARRAY_PUSH_IN(scratch, &seen, pair)) {
            return 0;
        }
    }
    return grazes;
}

size_t intersection_components(const struct collide_shape *a, const struct collide_shape *b,
                               struct arena *scratch)
{
    if (shape_is_empty(a) || shape_is_empty(b) || !shape_hits(a, b, 0)) {
        return 0;
    }
    struct arena_mark mark = arena_mark(scratch);
    const struct collide_shape *straight_a = shape_tessellated(scratch, a);
    const struct collide_shape *straight_b = shape_tessellated(scratch, b);
    size_t components = 0;
    if (straight_a && straight_b) {
        components = count_straight(straight_a, straight_b, scratch);
        components += a->has_round || b->has_round ? count_grazes(a, b, scratch) : 0;
    }
    arena_rewind(scratch, mark);
    return components;
}
