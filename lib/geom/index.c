#include "geom/index.h"

#include <string.h>

#include "geom/locate.h"

enum {
    MANY_PARTS = 16,
    MANY_EDGES = 64,
    RUN_EDGES = 8,
    EDGES_FOR_PATCHES = 1024,
    MOST_PATCHES_A_SIDE = 1024,
    PATCHES_AN_EDGE = 32 /* on average; longer edges would leave few patches clear */
};

struct runs {
    const vec2 *points;
    ARRAY(struct edge_run) list;
};

static box2 box_of_part(const void *group, size_t i)
{
    return shape_part(group, i)->box;
}

static box2 box_of_run(const void *context, size_t i)
{
    const struct runs *runs = context;
    const vec2 *points = runs->points + runs->list.items[i].first;
    box2 box = BOX_EMPTY;
    for (size_t k = 0; k <= runs->list.items[i].edges; k++) {
        box = box_join(box, (box2){points[k], points[k]});
    }
    return box;
}

static bool index_edges(struct arena *arena, const struct collide_shape *part,
                        struct shape_index *index)
{
    struct runs runs = {.points = part->points};
    if (!ARRAY_ROOM_IN(arena, &runs.list, (size_t)part->count / RUN_EDGES + part->rings)) {
        return false;
    }
    for (size_t r = 0; r < part->rings; r++) {
        struct ring ring = part_ring(part, r);
        uint32_t first = (uint32_t)(ring.points - part->points);
        uint32_t last = first + (uint32_t)ring.count - 1;
        for (; first < last; first += RUN_EDGES) {
            uint32_t edges = last - first < RUN_EDGES ? last - first : RUN_EDGES;
            runs.list.items[runs.list.count++] = (struct edge_run){first, edges};
        }
    }
    index->runs = runs.list.items;
    index->tree = rtree_build(arena, runs.list.count, box_of_run, &runs);
    return index->tree != NULL;
}

/* Marks the patches under each edge's box. Gives up when the edges are too long for that. */
static bool mark_edges(const struct collide_shape *part, uint8_t *patches, size_t columns,
                       int shift)
{
    int64_t budget = (int64_t)part->count * PATCHES_AN_EDGE;
    for (size_t r = 0; r < part->rings; r++) {
        struct ring ring = part_ring(part, r);
        for (size_t i = 1; i < ring.count; i++) {
            box2 box = box_around(vec_sub(ring.points[i - 1], part->box.min),
                                  vec_sub(ring.points[i], part->box.min));
            int64_t width = (box.max.x >> shift) - (box.min.x >> shift) + 1;
            for (int64_t row = box.min.y >> shift; row <= box.max.y >> shift; row++) {
                memset(patches + (size_t)row * columns + (box.min.x >> shift), PATCH_MIXED,
                       (size_t)width);
                budget -= width;
            }
            if (budget < 0) {
                return false;
            }
        }
    }
    return true;
}

static bool add_patches(struct arena *arena, const struct collide_shape *part,
                        struct shape_index *index)
{
    vec2 size = vec_sub(part->box.max, part->box.min);
    int shift = 0;
    while (max64(size.x, size.y) >> shift >= min64(part->count / 16, MOST_PATCHES_A_SIDE)) {
        shift++;
    }
    size_t columns = (size_t)(size.x >> shift) + 1;
    size_t count = columns * ((size_t)(size.y >> shift) + 1);
    uint8_t *patches = arena_alloc(arena, count);
    if (!patches) {
        return false;
    }
    memset(patches, PATCH_OUTSIDE, count);
    if (!mark_edges(part, patches, columns, shift)) {
        return true;
    }
    /* Clear neighbours lie on one side of the outline, so few patches need a test of their own. */
    for (size_t i = 0; i < count; i++) {
        if (patches[i] == PATCH_MIXED) {
            continue;
        }
        if (i >= columns && patches[i - columns] != PATCH_MIXED) {
            patches[i] = patches[i - columns];
        } else if (i % columns && patches[i - 1] != PATCH_MIXED) {
            patches[i] = patches[i - 1];
        } else {
            vec2 corner = {(int64_t)(i % columns) << shift, (int64_t)(i / columns) << shift};
            bool inside = part_fills_beside(part, vec_add(part->box.min, corner));
            patches[i] = inside ? PATCH_INSIDE : PATCH_OUTSIDE;
        }
    }
    index->patches = patches;
    index->patch_columns = columns;
    index->patch_shift = shift;
    return true;
}

bool shape_add_index(struct arena *arena, struct collide_shape *shape)
{
    bool group = shape->type == SHAPE_GROUP;
    if (shape->count <= (group ? MANY_PARTS : MANY_EDGES)) {
        return true;
    }
    struct shape_index *index = ARENA_NEW(arena, struct shape_index, 1);
    if (!index) {
        return false;
    }
    shape->index = index;
    if (group) {
        index->tree = rtree_build(arena, shape->count, box_of_part, shape);
        return index->tree != NULL;
    }
    bool patched = shape->core == CORE_AREA && shape->count > EDGES_FOR_PATCHES;
    return index_edges(arena, shape, index) && (!patched || add_patches(arena, shape, index));
}
