/* Finds the items of a selection by place. Results are in file order and live in `scratch`, whose
 * `failed` is set when memory runs out. Without selection_index() every entry is looked at. */
#pragma once

#include "geom/shape_iter.h"
#include "map/selection.h"
#include "relate/relate.h"

/* The items whose AABBs meet the probe's. With a narrow probe, some that cannot reach its segment
 * are left out. */
ref_array selection_near(const struct selection *selection, struct probe probe,
                         struct arena *scratch);

/* The items that selection_near() gives and whose ref is at least `first`. */
ref_array selection_near_from(const struct selection *selection, struct probe probe, item_ref first,
                              struct arena *scratch);

/* The items that may lie within `radius` of the shape and whose ref is at least `first`. */
ref_array selection_near_shape(const struct selection *selection, const struct collide_shape *shape,
                               int64_t radius, item_ref first, struct arena *scratch);

/* Gives the items to which the shape has the question's relation. Fails when memory runs out. */
bool selection_query(const struct selection *selection, const struct collide_shape *shape,
                     const struct question *question, struct arena *scratch, ref_array *out);

/* The union of the items, which are in file order, but for `skip` (or NO_ITEM), with @bounds if the
 * selector names it. Rows of rectangles are merged. NULL without memory. */
const struct collide_shape *selection_union_of(const struct selection *selection, ref_array refs,
                                               item_ref skip, struct arena *scratch);

/* The union of the items whose boxes meet the window, but for `skip` (or NO_ITEM), with @bounds if
 * the selector names it and the space has it. Rows of rectangles are merged. NULL without memory.
 */
const struct collide_shape *selection_union(const struct selection *selection, box2 window,
                                            item_ref skip, struct arena *scratch);
