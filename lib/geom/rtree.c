#include "geom/rtree.h"

#include <math.h>
#include <stdlib.h>

#include "geom/hilbert.h"

#if defined(__SSE2__) && !defined(COLLIDE_PORTABLE)
#include <xmmintrin.h>
#define RTREE_SSE
#endif

/* Rounding to a float keeps order, so boxes that meet on the grid still meet as floats. */
static float relative(int64_t value, int64_t origin)
{
    return (float)(value - origin);
}

static float lesser(float a, float b)
{
    return a < b ? a : b;
}

static float greater(float a, float b)
{
    return a > b ? a : b;
}

static struct rtree_node *empty_nodes(struct arena *arena, size_t count)
{
    struct rtree_node *nodes = arena_alloc(arena, count * sizeof *nodes);
    for (size_t i = 0; nodes && i < count; i++) {
        for (int slot = 0; slot < RTREE_FANOUT; slot++) {
            nodes[i].min_x[slot] = nodes[i].min_y[slot] = INFINITY;
            nodes[i].max_x[slot] = nodes[i].max_y[slot] = -INFINITY;
        }
    }
    return nodes;
}

static size_t nodes_for(size_t children)
{
    return children ? (children + RTREE_FANOUT - 1) / RTREE_FANOUT : 1;
}

static void enclose(struct rtree_node *parent, size_t slot, const struct rtree_node *child)
{
    for (int i = 0; i < RTREE_FANOUT; i++) {
        parent->min_x[slot] = lesser(parent->min_x[slot], child->min_x[i]);
        parent->min_y[slot] = lesser(parent->min_y[slot], child->min_y[i]);
        parent->max_x[slot] = greater(parent->max_x[slot], child->max_x[i]);
        parent->max_y[slot] = greater(parent->max_y[slot], child->max_y[i]);
    }
}

static const struct rtree *build(struct arena *arena, const box2 *boxes, size_t count)
{
    struct rtree *tree = ARENA_NEW(arena, struct rtree, 1);
    uint32_t *order = arena_alloc(arena, count * sizeof *order);
    if (!tree || !order || !hilbert_order(order, boxes, count)) {
        return NULL;
    }
    tree->order = order;
    tree->count = count;
    if (count) {
        tree->origin = box_centre(boxes[order[count / 2]]);
    }

    size_t width = nodes_for(count);
    struct rtree_node *level = empty_nodes(arena, width);
    for (size_t i = 0; level && i < count; i++) {
        box2 box = boxes[order[i]];
        struct rtree_node *leaf = &level[i / RTREE_FANOUT];
        if (!box_is_empty(box)) {
            leaf->min_x[i % RTREE_FANOUT] = relative(box.min.x, tree->origin.x);
            leaf->min_y[i % RTREE_FANOUT] = relative(box.min.y, tree->origin.y);
            leaf->max_x[i % RTREE_FANOUT] = relative(box.max.x, tree->origin.x);
            leaf->max_y[i % RTREE_FANOUT] = relative(box.max.y, tree->origin.y);
        }
    }
    for (; level; width = nodes_for(width)) {
        tree->levels[tree->depth++] = level;
        if (width == 1) {
            return tree;
        }
        const struct rtree_node *children = level;
        level = empty_nodes(arena, nodes_for(width));
        for (size_t i = 0; level && i < width; i++) {
            enclose(&level[i / RTREE_FANOUT], i % RTREE_FANOUT, &children[i]);
        }
    }
    return NULL;
}

const struct rtree *rtree_build(struct arena *arena, size_t count,
                                box2 (*box_of)(const void *context, size_t i), const void *context)
{
    /* Each box is needed three times, and finding one may take several misses of the cache. */
    box2 *boxes = count <= UINT32_MAX ? malloc((count + 1) * sizeof *boxes) : NULL;
    for (size_t i = 0; boxes && i < count; i++) {
        boxes[i] = box_of(context, i);
    }
    const struct rtree *tree = boxes ? build(arena, boxes, count) : NULL;
    arena->failed |= !tree;
    free(boxes);
    return tree;
}

/* A bit for each child whose box meets the cursor's. */
static unsigned children_in_box(const struct rtree_cursor *cursor, const struct rtree_node *node)
{
    unsigned found = 0;
#ifdef RTREE_SSE
    for (int i = 0; i < RTREE_FANOUT; i += 4) {
        __m128 x =
            _mm_and_ps(_mm_cmple_ps(_mm_loadu_ps(node->min_x + i), _mm_set1_ps(cursor->max_x)),
                       _mm_cmpge_ps(_mm_loadu_ps(node->max_x + i), _mm_set1_ps(cursor->min_x)));
        __m128 y =
            _mm_and_ps(_mm_cmple_ps(_mm_loadu_ps(node->min_y + i), _mm_set1_ps(cursor->max_y)),
                       _mm_cmpge_ps(_mm_loadu_ps(node->max_y + i), _mm_set1_ps(cursor->min_y)));
        found |= (unsigned)_mm_movemask_ps(_mm_and_ps(x, y)) << i;
    }
#else
    for (int i = 0; i < RTREE_FANOUT; i++) {
        bool meets = (node->min_x[i] <= cursor->max_x) & (node->max_x[i] >= cursor->min_x) &
                     (node->min_y[i] <= cursor->max_y) & (node->max_y[i] >= cursor->min_y);
        found |= (unsigned)meets << i;
    }
#endif
    return found;
}

/* False only when the child's box is surely out of reach of the segment: too far from the
 * segment's line, or from its box. */
static bool may_reach(const struct rtree_cursor *cursor, const struct rtree_node *node, int i)
{
    double x = ((double)node->min_x[i] + node->max_x[i]) / 2;
    double y = ((double)node->min_y[i] + node->max_y[i]) / 2;
    double half_x = node->max_x[i] - x;
    double half_y = node->max_y[i] - y;
    double rounding = 2e-7 * (fabs(x) + fabs(y) + half_x + half_y);
    half_x += rounding;
    half_y += rounding;
    x -= cursor->middle_x;
    y -= cursor->middle_y;

    double dx = fabs(cursor->half_x);
    double dy = fabs(cursor->half_y);
    double gap_x = fabs(x) - half_x - dx;
    double gap_y = fabs(y) - half_y - dy;
    if (gap_x > 0 && gap_y > 0 && gap_x * gap_x + gap_y * gap_y > cursor->reach * cursor->reach) {
        return false;
    }
    return fabs(cursor->half_x * y - cursor->half_y * x) <=
           dx * half_y + dy * half_x + cursor->across;
}

static void enter(struct rtree_cursor *cursor, int level, uint32_t number)
{
    const struct rtree_node *node = &cursor->tree->levels[level][number];
    unsigned pending = children_in_box(cursor, node);
    for (unsigned rest = cursor->narrow ? pending : 0; rest; rest &= rest - 1) {
        int child = __builtin_ctz(rest);
        pending &= ~((unsigned)!may_reach(cursor, node, child) << child);
    }
    cursor->level = level;
    cursor->node[level] = number;
    cursor->pending[level] = pending;
}

static void aim_at_segment(struct rtree_cursor *cursor, const struct probe *probe)
{
    vec2 a = vec_sub(probe->a, cursor->tree->origin);
    cursor->half_x = (double)(probe->b.x - probe->a.x) / 2;
    cursor->half_y = (double)(probe->b.y - probe->a.y) / 2;
    cursor->middle_x = (double)a.x + cursor->half_x;
    cursor->middle_y = (double)a.y + cursor->half_y;
    double half = sqrt(cursor->half_x * cursor->half_x + cursor->half_y * cursor->half_y);
    double size = fabs(cursor->middle_x) + fabs(cursor->middle_y) + half + (double)probe->reach;
    cursor->reach = (double)probe->reach + 1 + 1e-14 * size;
    cursor->across = cursor->reach * half;
}

void rtree_search(struct rtree_cursor *cursor, const struct rtree *tree, const struct probe *probe)
{
    cursor->tree = tree;
    box2 box = box_common(probe->box, BOX_ALL);
    if (box_is_empty(box)) {
        cursor->level = tree->depth - 1;
        cursor->pending[cursor->level] = 0;
        return;
    }
    cursor->min_x = relative(box.min.x, tree->origin.x);
    cursor->min_y = relative(box.min.y, tree->origin.y);
    cursor->max_x = relative(box.max.x, tree->origin.x);
    cursor->max_y = relative(box.max.y, tree->origin.y);
    cursor->narrow = probe->narrow;
    if (probe->narrow) {
        aim_at_segment(cursor, probe);
    }
    enter(cursor, tree->depth - 1, 0);
}

bool rtree_next(struct rtree_cursor *cursor, uint32_t *found)
{
    for (;;) {
        int level = cursor->level;
        unsigned pending = cursor->pending[level];
        if (!pending) {
            if (level + 1 == cursor->tree->depth) {
                return false;
            }
            cursor->level++;
            continue;
        }
        cursor->pending[level] = pending & (pending - 1);
        uint32_t child = cursor->node[level] * RTREE_FANOUT + (uint32_t)__builtin_ctz(pending);
        if (level == 0) {
            *found = cursor->tree->order[child];
            return true;
        }
        enter(cursor, level - 1, child);
    }
}
