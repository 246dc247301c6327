#include "relate/push_out/walls.h"

#include "geom/predicates.h"

static bool add_edge(struct arena *arena, vec2 a, vec2 b, struct walls *walls)
{
    return ARRAY_PUSH_IN(arena, &walls->list, (struct wall){a, b, a.x == b.x || a.y == b.y});
}

/* Orders edges by direction, and parallel ones from right to left. It is 0 for edges on one line.
 * Each runs from its lesser end. */
static int compare_lines(const void *first, const void *second)
{
    const struct wall *e = first;
    const struct wall *f = second;
    int turn = sign_of(cross(vec_sub(e->b, e->a), vec_sub(f->b, f->a)));
    return turn ? -turn : -orient(e->a, e->b, f->a);
}

/* Leaves, of the walls from `first` on, what an odd number of them cover. Along one line that is
 * the stretch from the first end to the second, from the third to the fourth, and so on. */
static bool cancel_retraced(struct arena *arena, size_t first, struct walls *walls, vec_array *ends)
{
    struct wall *edges = walls->list.items;
    size_t count = walls->list.count;
    qsort(edges + first, count - first, sizeof *edges, compare_lines);
    walls->list.count = first;
    for (size_t next = first; next < count;) {
        struct wall line = edges[next];
        for (ends->count = 0; next < count && compare_lines(&line, &edges[next]) == 0; next++) {
            if (!ARRAY_PUSH_IN(arena, ends, edges[next].a) ||
                !ARRAY_PUSH_IN(arena, ends, edges[next].b)) {
                return false;
            }
        }
        ARRAY_SORT(ends, vec_compare);
        for (size_t i = 0; i < ends->count; i += 2) {
            if (!vec_equal(ends->items[i], ends->items[i + 1])) {
                edges[walls->list.count++] =
                    (struct wall){ends->items[i], ends->items[i + 1], line.is_box};
            }
        }
    }
    return true;
}

static bool add_part(struct arena *arena, const struct collide_shape *part, struct probe probe,
                     struct walls *walls, vec_array *ends)
{
    if (part->is_box) {
        return ARRAY_PUSH_IN(arena, &walls->list,
                             (struct wall){part->box.min, part->box.max, true});
    }
    bool is_area = part->core == CORE_AREA;
    size_t first = walls->list.count;
    struct edge_cursor edges;
    edges_begin(&edges, part, probe);
    for (const vec2 *e; (e = edges_next(&edges));) {
        int order = vec_compare(&e[0], &e[1]);
        if (is_area && order == 0) {
            continue;
        }
        if (!add_edge(arena, order < 0 ? e[0] : e[1], order < 0 ? e[1] : e[0], walls)) {
            return false;
        }
    }
    return !is_area || walls->list.count == first || cancel_retraced(arena, first, walls, ends);
}

static box2 box_of_wall(const void *list, size_t i)
{
    const struct wall *wall = (const struct wall *)list + i;
    return box_around(wall->a, wall->b);
}

bool walls_collect(struct arena *arena, const struct collide_shape *shape, struct probe probe,
                   struct walls *out)
{
    *out = (struct walls){0};
    vec_array ends = {0};
    struct part_cursor parts;
    parts_begin(&parts, shape, probe);
    for (const struct collide_shape *part; (part = parts_next(&parts));) {
        if (!part->has_round && !add_part(arena, part, probe, out, &ends)) {
            return false;
        }
    }
    out->tree = rtree_build(arena, out->list.count, box_of_wall, out->list.items);
    return out->tree != NULL;
}
