#include "geom/shape_iter.h"

#include "geom/shape_index.h"

void parts_begin(struct part_cursor *cursor, const struct collide_shape *shape, struct probe probe)
{
    cursor->shape = shape;
    cursor->box = probe.box;
    cursor->next = 0;
    if (shape->type == SHAPE_GROUP && shape->index) {
        rtree_search(&cursor->tree, shape->index->tree, &probe);
    }
}

const struct collide_shape *parts_next(struct part_cursor *cursor)
{
    const struct collide_shape *shape = cursor->shape;
    if (shape->type == SHAPE_GROUP && shape->index) {
        for (uint32_t found; rtree_next(&cursor->tree, &found);) {
            if (box_meets(shape->parts[found]->box, cursor->box)) {
                return shape->parts[found];
            }
        }
        return NULL;
    }
    while (cursor->next < shape_part_count(shape)) {
        const struct collide_shape *part = shape_part(shape, cursor->next++);
        if (box_meets(part->box, cursor->box)) {
            return part;
        }
    }
    return NULL;
}

bool parts_collect(struct arena *arena, const struct collide_shape *shape, struct probe probe,
                   shape_array *out)
{
    struct part_cursor parts;
    parts_begin(&parts, shape, probe);
    for (const struct collide_shape *part; (part = parts_next(&parts));) {
        if (!ARRAY_PUSH_IN(arena, out, part)) {
            return false;
        }
    }
    return true;
}

void edges_begin(struct edge_cursor *cursor, const struct collide_shape *part, struct probe probe)
{
    cursor->part = part;
    cursor->box = probe.box;
    cursor->at = cursor->last = NULL;
    cursor->next_ring = 0;
    /* Where all edges are wanted, the order of the rings is the best for a walk. */
    cursor->index =
        part->index && (probe.narrow || !box_covers(probe.box, part->box)) ? part->index : NULL;
    if (cursor->index && cursor->index->edges) {
        strip_tree_search(&cursor->search, cursor->index->edges, &probe);
    } else if (cursor->index) {
        rtree_search(&cursor->tree, cursor->index->tree, &probe);
    }
}

bool edges_next_run(struct edge_cursor *cursor)
{
    const struct collide_shape *part = cursor->part;
    struct ring run;
    uint32_t found;
    if (!cursor->index) {
        if (cursor->next_ring == part->rings) {
            return false;
        }
        run = part_ring(part, cursor->next_ring++);
    } else if (cursor->index->edges) {
        if (!strip_tree_next(&cursor->search, &run)) {
            return false;
        }
    } else if (rtree_next(&cursor->tree, &found)) {
        run = edge_run(&cursor->index->runs, found);
    } else {
        return false;
    }
    cursor->at = run.points;
    cursor->last = run.points + run.count - 1;
    return true;
}

int compare_edge_addresses(const void *a, const void *b)
{
    const vec2 *const *e = a;
    const vec2 *const *f = b;
    return COMPARE((uintptr_t)*e, (uintptr_t)*f);
}

bool edges_collect(struct arena *arena, const struct collide_shape *part, struct probe probe,
                   edge_list *out)
{
    size_t first = out->count;
    struct edge_cursor edges;
    edges_begin(&edges, part, probe);
    for (const vec2 *e; (e = edges_next(&edges));) {
        if (!ARRAY_PUSH_IN(arena, out, e)) {
            return false;
        }
    }
    if (edges.index && out->count > first) {
        qsort((void *)(out->items + first), out->count - first, sizeof *out->items,
              compare_edge_addresses);
    }
    return true;
}

void shape_edges_begin(struct shape_cursor *cursor, const struct collide_shape *shape,
                       unsigned cores, struct probe probe)
{
    cursor->probe = probe;
    cursor->cores = cores;
    cursor->edges.part = NULL;
    parts_begin(&cursor->parts, shape, probe);
}

const vec2 *shape_edges_next(struct shape_cursor *cursor)
{
    const vec2 *edge = cursor->edges.part ? edges_next(&cursor->edges) : NULL;
    for (const struct collide_shape *part; !edge && (part = parts_next(&cursor->parts));) {
        if (cursor->cores & CORE_BIT(part->core)) {
            edges_begin(&cursor->edges, part, cursor->probe);
            edge = edges_next(&cursor->edges);
        }
    }
    return edge;
}

void ranked_parts_begin(struct ranked_part_cursor *cursor, const struct collide_shape *shape,
                        const struct ranking *ranking)
{
    cursor->shape = shape;
    cursor->ranking = ranking;
    cursor->next = 0;
    if (shape->type == SHAPE_GROUP && shape->index) {
        rtree_ranked_begin(&cursor->tree, shape->index->tree, ranking);
    }
}

const struct collide_shape *ranked_parts_next(struct ranked_part_cursor *cursor, int64_t limit)
{
    const struct collide_shape *shape = cursor->shape;
    if (shape->type == SHAPE_GROUP && shape->index) {
        uint32_t found;
        return rtree_ranked_next(&cursor->tree, limit, &found) ? shape->parts[found] : NULL;
    }
    while (cursor->next < shape_part_count(shape)) {
        const struct collide_shape *part = shape_part(shape, cursor->next++);
        if (ranking_of_box(cursor->ranking, part->box) <= (double)limit) {
            return part;
        }
    }
    return NULL;
}

void ranked_edges_begin(struct ranked_edge_cursor *cursor, const struct collide_shape *part,
                        const struct ranking *ranking)
{
    cursor->part = part;
    cursor->ranking = ranking;
    cursor->run = (struct ring){NULL, 0};
    cursor->next_ring = 0;
    if (part->index && part->index->edges) {
        strip_tree_ranked_begin(&cursor->strips, part->index->edges, ranking);
    } else if (part->index) {
        rtree_ranked_begin(&cursor->tree, part->index->tree, ranking);
    }
}

static bool next_ranked_run(struct ranked_edge_cursor *cursor, int64_t limit)
{
    const struct collide_shape *part = cursor->part;
    if (!part->index) {
        if (cursor->next_ring == part->rings) {
            return false;
        }
        cursor->run = part_ring(part, cursor->next_ring++);
        return true;
    }
    if (part->index->edges) {
        return strip_tree_ranked_next(&cursor->strips, limit, &cursor->run);
    }
    uint32_t found;
    if (!rtree_ranked_next(&cursor->tree, limit, &found)) {
        return false;
    }
    cursor->run = edge_run(&part->index->runs, found);
    return true;
}

const vec2 *ranked_edges_next(struct ranked_edge_cursor *cursor, int64_t limit)
{
    do {
        while (cursor->run.count > 1) {
            const vec2 *edge = cursor->run.points++;
            cursor->run.count--;
            if (ranking_of_edge(cursor->ranking, edge) <= (double)limit) {
                return edge;
            }
        }
    } while (next_ranked_run(cursor, limit));
    return NULL;
}
