/* How far one shape, the guest, gets from the outline of another, the host, by Chebyshev distance:
 * either inside the host, which is its depth, or outside, which is a directed Hausdorff distance.
 *
 * It is found by best-first branch and bound with cutting planes. A convex piece of the guest is
 * sampled at its middle, which may raise the greatest distance known. Nothing within that distance
 * of the edge nearest to the sample can do better, so that is cut from the piece. Typically a few
 * dozen pieces settle it, each for one search of the host's tree.
 *
 * The pieces are in floating point, so the result is a pair of bounds that allow for rounding. */
#pragma once

#include "geom/shape_iter.h"
#include "relate/boundary_tree.h"

struct depth_problem {
    struct boundary_tree *guest, *host;
    bool outside; /* measure the guest's points outside the host, and not those inside */

    /* The results. */
    int64_t at_most;   /* no point of the guest is farther than this */
    edge_list nearest; /* edges of the host that are enough to show it; some are there twice */
};

struct depth_bounds {
    int64_t above;   /* the distance is greater than this, unless this is 0 */
    int64_t at_most; /* INT64_MAX if it is greater than `most`, or the work limit was reached */
};

/* Bounds the greatest distance of one or two problems, so tightly that a multiple of `step` lies
 * between the bounds only if the distance is very close to it. The search stops once the distance
 * is known to exceed `most`. Only points in the window count, and the trees must be right within
 * `most` of it. Round parts are polygons, except in a guest that is measured outside.
 * Results live in scratch, whose `failed` is set when memory runs out. */
struct depth_bounds depth_search(struct depth_problem *problems, size_t count, box2 window,
                                 int64_t step, int64_t most, struct arena *scratch);
