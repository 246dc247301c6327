#include "geom/sweep/rtree_sweep.h"

/* More than the few roundings of a slab test in floats can add up to, as a share. */
#define FLOAT_ERROR 1e-6

/* A mover that stays put on an axis is taken to drift by one step, which the margin covers. */
static struct sweep_axis axis_of(int64_t min, int64_t max, int64_t move)
{
    double margin = 2 + FLOAT_ERROR * (double)max64(-min, max);
    float low = (float)((double)min - margin);
    float high = (float)((double)max + margin);
    double rate = 1 / (double)(move ? move : 1);
    return (struct sweep_axis){
        .front = move < 0 ? low : high,
        .back = move < 0 ? high : low,
        .enter_rate = (float)(rate * (1 - FLOAT_ERROR)),
        .leave_rate = (float)(rate * (1 + FLOAT_ERROR)),
        .backward = move < 0,
    };
}

void rtree_sweep_begin(struct rtree_sweep *sweep, const struct rtree *tree, box2 box, vec2 move)
{
    assert(!box_is_empty(box));
    vec2 min = vec_sub(box.min, tree->origin);
    vec2 max = vec_sub(box.max, tree->origin);
    sweep->tree = tree;
    sweep->x = axis_of(min.x, max.x, move.x);
    sweep->y = axis_of(min.y, max.y, move.y);
    sweep->stack[0] = (struct swept_node){.level = tree->depth};
    sweep->count = 1;
}

/* Gives a bit for each child that is met by the limit, and when. The loop is one that compilers
 * turn into SIMD. An empty slot, from infinity to minus infinity, is entered after it is left. */
static unsigned children_met(const struct rtree_sweep *sweep, const struct rtree_node *node,
                             float limit, float *restrict times)
{
    static const unsigned bits[RTREE_FANOUT] = {1, 2, 4, 8, 16, 32, 64, 128};
    const struct sweep_axis x = sweep->x;
    const struct sweep_axis y = sweep->y;
    const float *near_x = x.backward ? node->max_x : node->min_x;
    const float *far_x = x.backward ? node->min_x : node->max_x;
    const float *near_y = y.backward ? node->max_y : node->min_y;
    const float *far_y = y.backward ? node->min_y : node->max_y;
    unsigned met = 0;
    for (int i = 0; i < RTREE_FANOUT; i++) {
        float enter = max_float((near_x[i] - x.front) * x.enter_rate, //
                                (near_y[i] - y.front) * y.enter_rate);
        float leave = min_float((far_x[i] - x.back) * x.leave_rate, //
                                (far_y[i] - y.back) * y.leave_rate);
        times[i] = enter;
        met |= bits[i] & -(unsigned)((enter <= leave) & (enter <= limit) & (leave >= 0));
    }
    return met;
}

bool rtree_sweep_next(struct rtree_sweep *sweep, double limit, uint32_t *found)
{
    const struct rtree *tree = sweep->tree;
    struct swept_node *stack = sweep->stack;
    const float latest = (float)limit;
    for (size_t count = sweep->count; count > 0;) {
        const struct swept_node at = stack[--count];
        if (at.time > latest) {
            continue;
        }
        if (at.level == 0) {
            sweep->count = count;
            *found = tree->order[at.number];
            return true;
        }
        float times[RTREE_FANOUT];
        unsigned met = children_met(sweep, &tree->levels[at.level - 1][at.number], latest, times);
        for (const size_t first = count; met; met &= met - 1) {
            uint32_t child = (uint32_t)__builtin_ctz(met);
            size_t slot = count++;
            for (; slot > first && stack[slot - 1].time < times[child]; slot--) {
                stack[slot] = stack[slot - 1];
            }
            stack[slot] =
                (struct swept_node){times[child], at.number * RTREE_FANOUT + child, at.level - 1};
        }
    }
    sweep->count = 0;
    return false;
}
