#include "geom/shape_index.h"

#include <string.h>

#include "geom/locate.h"

enum {
    MANY_PARTS = 16,
    MANY_EDGES = 64,
    RUN_EDGES = 8,
    HUGE_PART = 32768, /* past this, boxes alone are too loose to find a distance by */
    CROWDED = 4,       /* boxes of runs over a point, on average */
    EDGES_FOR_CELLS = 1024,
    MOST_CELLS_A_SIDE = 1024,
    CELLS_AN_EDGE = 32 /* on average; longer edges would leave few cells clear */
};

static box2 box_of_part(const void *group, size_t i)
{
    return shape_part(group, i)->box;
}

static void add_travel(const struct collide_shape *part, struct shape_index *index)
{
    for (size_t r = 0; r < part->rings; r++) {
        struct ring ring = part_ring(part, r);
        for (size_t i = 1; i < ring.count; i++) {
            index->travel_x += (double)llabs(ring.points[i].x - ring.points[i - 1].x);
            index->travel_y += (double)llabs(ring.points[i].y - ring.points[i - 1].y);
        }
    }
}

/* Do the boxes of the runs lie so deep on each other that an R-tree would cull little? */
static bool is_crowded(const struct collide_shape *part, const struct edge_runs *runs)
{
    double area = 0;
    for (size_t i = 0; i < runs->count; i++) {
        area += box_area(edge_run_box(runs, i));
    }
    return area > (double)CROWDED * box_area(part->box);
}

static bool index_edges(struct arena *arena, const struct collide_shape *part,
                        struct shape_index *index)
{
    if (!edge_runs_cut(arena, part, RUN_EDGES, &index->runs)) {
        return false;
    }
    if (part->count > INDEX_BIG_PART) {
        add_travel(part, index);
        if (part->count > HUGE_PART || is_crowded(part, &index->runs)) {
            index->edges = strip_tree_build(arena, part, index->runs);
            return index->edges != NULL;
        }
    }
    index->tree = rtree_build(arena, index->runs.count, edge_run_box, &index->runs);
    return index->tree != NULL;
}

/* Marks the cells under each edge's box. Gives up when the edges are too long for that. */
static bool mark_edges(const struct collide_shape *part, uint8_t *cells, size_t columns, int shift)
{
    int64_t budget = (int64_t)part->count * CELLS_AN_EDGE;
    for (size_t r = 0; r < part->rings; r++) {
        struct ring ring = part_ring(part, r);
        for (size_t i = 1; i < ring.count; i++) {
            box2 box = box_around(vec_sub(ring.points[i - 1], part->box.min),
                                  vec_sub(ring.points[i], part->box.min));
            int64_t width = (box.max.x >> shift) - (box.min.x >> shift) + 1;
            for (int64_t row = box.min.y >> shift; row <= box.max.y >> shift; row++) {
                memset(cells + (size_t)row * columns + (box.min.x >> shift), INDEX_CELL_MIXED,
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

static bool add_cells(struct arena *arena, const struct collide_shape *part,
                      struct shape_index *index)
{
    vec2 size = vec_sub(part->box.max, part->box.min);
    int shift = 0;
    while (max64(size.x, size.y) >> shift >= min64(part->count / 16, MOST_CELLS_A_SIDE)) {
        shift++;
    }
    size_t columns = (size_t)(size.x >> shift) + 1;
    size_t rows = (size_t)(size.y >> shift) + 1;
    size_t count = columns * rows;
    uint8_t *cells = arena_alloc(arena, count);
    if (!cells) {
        return false;
    }
    memset(cells, INDEX_CELL_OUTSIDE, count);
    if (!mark_edges(part, cells, columns, shift)) {
        return true;
    }
    struct reference_point last = {part->box.max, false};
    for (size_t row = 0; row < rows; row++) {
        uint8_t *cell = cells + row * columns;
        for (size_t column = 0; column < columns; column++, cell++) {
            if (*cell == INDEX_CELL_MIXED) {
                continue;
            }
            /* Clear neighbours lie on one side of the outline, so few need a test of their own. */
            if (row && *(cell - columns) != INDEX_CELL_MIXED) {
                *cell = *(cell - columns);
            } else if (column && cell[-1] != INDEX_CELL_MIXED) {
                *cell = cell[-1];
            } else {
                vec2 corner =
                    vec_add(part->box.min, (vec2){(int64_t)column << shift, (int64_t)row << shift});
                last = (struct reference_point){corner, part_fills_beside(part, corner, &last)};
                *cell = last.filled ? INDEX_CELL_INSIDE : INDEX_CELL_OUTSIDE;
            }
        }
    }
    index->cells = cells;
    index->cell_columns = columns;
    index->cell_shift = shift;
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
    bool wants_cells = shape->core == CORE_AREA && shape->count > EDGES_FOR_CELLS;
    return index_edges(arena, shape, index) && (!wants_cells || add_cells(arena, shape, index));
}
