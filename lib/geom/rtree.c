#include "geom/rtree.h"

#include <math.h>
#include <stdlib.h>

#include "base/parallel.h"
#include "geom/hilbert.h"

#if defined(__SSE2__) && !defined(COLLIDE_PORTABLE)
#include <xmmintrin.h>
#define RTREE_SSE
#endif

#define BOXES_A_JOB ((size_t)1024 * RTREE_FANOUT)

/* Rounding to a float keeps order, so boxes that meet in fixed point still meet as floats. */
static float relative(int64_t value, int64_t origin)
{
    return (float)(value - origin);
}

static void empty_node(struct rtree_node *node)
{
    for (int slot = 0; slot < RTREE_FANOUT; slot++) {
        node->min_x[slot] = node->min_y[slot] = INFINITY;
        node->max_x[slot] = node->max_y[slot] = -INFINITY;
    }
}

static size_t nodes_for(size_t children)
{
    return children ? (children + RTREE_FANOUT - 1) / RTREE_FANOUT : 1;
}

static void enclose(struct rtree_node *parent, size_t slot, const struct rtree_node *child)
{
    for (int i = 0; i < RTREE_FANOUT; i++) {
        parent->min_x[slot] = min_float(parent->min_x[slot], child->min_x[i]);
        parent->min_y[slot] = min_float(parent->min_y[slot], child->min_y[i]);
        parent->max_x[slot] = max_float(parent->max_x[slot], child->max_x[i]);
        parent->max_y[slot] = max_float(parent->max_y[slot], child->max_y[i]);
    }
}

/* The two steps that wait for memory, which threads can share. */
struct rtree_builder {
    box2 (*box_of)(const void *context, size_t i);
    const void *context;
    size_t count, threads, jobs;
    box2 *boxes; /* each is needed three times, and to find one may miss the cache twice */
    struct rtree *tree;
    struct rtree_node *leaves;
};

static size_t end_of_job(const struct rtree_builder *builder, size_t job)
{
    return job + 1 < builder->jobs ? (job + 1) * BOXES_A_JOB : builder->count;
}

static void copy_boxes(void *context, size_t job, size_t worker)
{
    const struct rtree_builder *builder = context;
    (void)worker;
    for (size_t i = job * BOXES_A_JOB, end = end_of_job(builder, job); i < end; i++) {
        builder->boxes[i] = builder->box_of(builder->context, i);
    }
}

static void fill_leaves(void *context, size_t job, size_t worker)
{
    const struct rtree_builder *builder = context;
    const struct rtree *tree = builder->tree;
    size_t end = end_of_job(builder, job);
    (void)worker;
    for (size_t i = job * BOXES_A_JOB / RTREE_FANOUT; i < nodes_for(end); i++) {
        empty_node(&builder->leaves[i]);
    }
    for (size_t i = job * BOXES_A_JOB; i < end; i++) {
        box2 box = builder->boxes[tree->order[i]];
        struct rtree_node *leaf = &builder->leaves[i / RTREE_FANOUT];
        if (!box_is_empty(box)) {
            leaf->min_x[i % RTREE_FANOUT] = relative(box.min.x, tree->origin.x);
            leaf->min_y[i % RTREE_FANOUT] = relative(box.min.y, tree->origin.y);
            leaf->max_x[i % RTREE_FANOUT] = relative(box.max.x, tree->origin.x);
            leaf->max_y[i % RTREE_FANOUT] = relative(box.max.y, tree->origin.y);
        }
    }
}

static bool add_upper_levels(struct arena *arena, struct rtree *tree)
{
    for (size_t width = nodes_for(tree->count); width > 1; width = nodes_for(width)) {
        struct rtree_node *level = arena_alloc(arena, nodes_for(width) * sizeof *level);
        if (!level) {
            return false;
        }
        for (size_t i = 0; i < width; i++) {
            if (i % RTREE_FANOUT == 0) {
                empty_node(&level[i / RTREE_FANOUT]);
            }
            enclose(&level[i / RTREE_FANOUT], i % RTREE_FANOUT, &tree->levels[tree->depth - 1][i]);
        }
        tree->levels[tree->depth++] = level;
    }
    return true;
}

static bool build(struct arena *arena, struct rtree_builder *builder)
{
    size_t count = builder->count;
    struct rtree *tree = builder->tree = ARENA_NEW(arena, struct rtree, 1);
    uint32_t *order = arena_alloc(arena, count * sizeof *order);
    builder->leaves = arena_alloc(arena, nodes_for(count) * sizeof *builder->leaves);
    if (!tree || !order || !builder->leaves) {
        return false;
    }
    parallel_for(builder->threads, builder->jobs, copy_boxes, builder);
    if (!hilbert_order(order, builder->boxes, count)) {
        return false;
    }
    *tree = (struct rtree){.levels = {builder->leaves}, .order = order, .count = count, .depth = 1};
    if (count) {
        tree->origin = box_centre(builder->boxes[order[count / 2]]);
    }
    parallel_for(builder->threads, builder->jobs, fill_leaves, builder);
    return add_upper_levels(arena, tree);
}

const struct rtree *rtree_build_on(size_t threads, struct arena *arena, size_t count,
                                   box2 (*box_of)(const void *context, size_t i),
                                   const void *context)
{
    struct rtree_builder builder = {
        .box_of = box_of,
        .context = context,
        .count = count,
        .threads = threads,
        .jobs = count < BOXES_A_JOB ? 1 : count / BOXES_A_JOB,
        .boxes = count <= UINT32_MAX ? malloc((count + 1) * sizeof(box2)) : NULL,
    };
    bool ok = builder.boxes && build(arena, &builder);
    arena->failed |= !ok;
    free(builder.boxes);
    return ok ? builder.tree : NULL;
}

const struct rtree *rtree_build(struct arena *arena, size_t count,
                                box2 (*box_of)(const void *context, size_t i), const void *context)
{
    return rtree_build_on(1, arena, count, box_of, context);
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

/* A child's box, counted from the tree's origin and grown by what rounding to floats may lose. */
struct child_extents {
    double x, y, half_x, half_y;
};

static inline struct child_extents extents_of(const struct rtree_node *node, int i)
{
    double x = ((double)node->min_x[i] + node->max_x[i]) / 2;
    double y = ((double)node->min_y[i] + node->max_y[i]) / 2;
    double half_x = node->max_x[i] - x;
    double half_y = node->max_y[i] - y;
    double rounding = 2e-7 * (fabs(x) + fabs(y) + half_x + half_y);
    return (struct child_extents){x, y, half_x + rounding, half_y + rounding};
}

static void enter(struct rtree_cursor *cursor, int level, uint32_t number)
{
    const struct rtree_node *node = &cursor->tree->levels[level][number];
    unsigned pending = children_in_box(cursor, node);
    for (unsigned rest = cursor->narrow ? pending : 0; rest; rest &= rest - 1) {
        int child = __builtin_ctz(rest);
        struct child_extents box = extents_of(node, child);
        unsigned culled =
            !float_probe_may_meet(&cursor->probe, box.x, box.y, box.half_x, box.half_y);
        pending &= ~(culled << child);
    }
    cursor->level = level;
    cursor->node[level] = number;
    cursor->pending[level] = pending;
}

void rtree_search(struct rtree_cursor *cursor, const struct rtree *tree, const struct probe *probe)
{
    cursor->tree = tree;
    box2 box = box_intersection(probe->box, BOX_ALL);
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
        float_probe_make(&cursor->probe, probe, tree->origin);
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

/* In the queue a box has level 0, and a node of levels[n] has level n + 1. */
void rtree_ranked_begin(struct rtree_ranked_cursor *cursor, const struct rtree *tree,
                        const struct ranking *ranking)
{
    cursor->tree = tree;
    cursor->ranking = ranking;
    rank_queue_clear(&cursor->queue);
    rank_queue_add(&cursor->queue, (struct ranked_node){.level = tree->depth}, 0);
}

bool rtree_ranked_next(struct rtree_ranked_cursor *cursor, int64_t limit, uint32_t *found)
{
    const struct rtree *tree = cursor->tree;
    for (struct ranked_node at; rank_queue_take(&cursor->queue, limit, &at);) {
        if (at.level == 0) {
            *found = tree->order[at.number];
            return true;
        }
        const struct rtree_node *node = &tree->levels[at.level - 1][at.number];
        for (int i = 0; i < RTREE_FANOUT; i++) {
            if (node->min_x[i] > node->max_x[i]) {
                continue;
            }
            struct child_extents box = extents_of(node, i);
            double rank =
                ranking_of_extents(cursor->ranking, box.x + (double)tree->origin.x,
                                   box.y + (double)tree->origin.y, box.half_x, box.half_y);
            uint32_t child = at.number * RTREE_FANOUT + (uint32_t)i;
            rank_queue_add(&cursor->queue, (struct ranked_node){rank, child, at.level - 1}, limit);
        }
    }
    return false;
}
