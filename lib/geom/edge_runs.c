#include "geom/edge_runs.h"

#include <assert.h>

bool edge_runs_cut(struct arena *arena, const struct collide_shape *part, uint32_t most,
                   struct edge_runs *out)
{
    assert(part->type != SHAPE_GROUP && most > 0);
    struct edge_run *items = arena_alloc(arena, (part->count / most + part->rings) * sizeof *items);
    *out = (struct edge_runs){part->points, items, 0};
    for (size_t r = 0; items && r < part->rings; r++) {
        struct ring ring = part_ring(part, r);
        uint32_t first = (uint32_t)(ring.points - part->points);
        uint32_t last = first + (uint32_t)ring.count - 1;
        for (; first < last; first += most) {
            items[out->count++] = (struct edge_run){first, (uint32_t)min_size(last - first, most)};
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
