/* Nearest-neighbour and radius searches among the items of a selection, by branch and bound in
 * best-first order. Among n items, k neighbours typically cost O(log n + k) distances.
 * `scratch` has its `failed` set when memory runs out. */
#pragma once

#include "map/item_finder.h"

struct nearest_item {
    item_ref ref; /* NO_ITEM if none is within the limit */
    int64_t distance;
};

/* The item nearest to the shape, by shape_distance(), and among equals the first in file order. It
 * is not `skip` (which may be NO_ITEM), and no farther than `limit`. The shape is not empty. */
struct nearest_item selection_nearest(struct item_finder *finder, const struct collide_shape *shape,
                                      item_ref skip, int64_t limit, struct arena *scratch);

typedef ARRAY(struct nearest_item) nearest_array;

/* Stands for the distance of an item that is hit, as a near miss may round to 0. */
#define NEAREST_HIT (-1)

/* The distance by which `other` ranks among the nearest, which may be NEAREST_HIT. It is a number
 * past `reach` if `other` is farther than that, or if its exact gap is more than `limit`. Neither
 * shape is empty. */
int64_t nearest_distance(const struct collide_shape *shape, const struct collide_shape *other,
                         int64_t limit, int64_t reach);

/* The `count` items nearest to the shape, nearest first and allocated in scratch; fewer if there
 * are no more whose exact gap is at most `limit`, which may be DISTANCE_UNLIMITED. Each has the
 * distance NEAREST_HIT, or else that of shape_distance(), so the order is that of the distances as
 * they print. Equals are in file order. An empty shape has none. */
nearest_array selection_k_nearest(struct item_finder *finder, const struct collide_shape *shape,
                                  size_t count, int64_t limit, struct arena *scratch);

/* The items but `skip` whose exact gap to the shape is at most `radius`, in file order and
 * allocated in scratch. Unlike selection_query(), it is quick when the radius spans much of a map.
 * The shape is not empty. */
ref_array selection_within(struct item_finder *finder, const struct collide_shape *shape,
                           item_ref skip, int64_t radius, struct arena *scratch);
