#include "geom/raster.h"

#include "geom/locate.h"

static int shift_for(int64_t size)
{
    int shift = 0;
    while (size >> shift >= RASTER_SIDE) {
        shift++;
    }
    return shift;
}

/* Marks the cells under the AABB of each edge. */
static void mark_edges(struct raster *raster, struct ring ring)
{
    for (size_t i = 1; i < ring.count; i++) {
        box2 box = box_around(vec_sub(ring.points[i - 1], raster->origin),
                              vec_sub(ring.points[i], raster->origin));
        uint32_t columns = (UINT32_C(2) << (box.max.x >> raster->shift_x)) -
                           (UINT32_C(1) << (box.min.x >> raster->shift_x));
        for (int64_t row = box.min.y >> raster->shift_y; row <= box.max.y >> raster->shift_y;
             row++) {
            raster->rows[row].mixed |= columns;
        }
    }
}

/* Clear cells that adjoin lie on one side of the outline. So a run of them in a row needs a test of
 * its own only if it adjoins none in the row before, nor the rim beyond the shape's box. */
static void fill_row(struct raster *raster, const struct collide_shape *shape, int row)
{
    uint32_t clear_before = row ? ~raster->rows[row - 1].mixed : UINT32_MAX;
    uint32_t inside_before = row ? raster->rows[row - 1].inside : 0;
    for (uint32_t clear = ~raster->rows[row].mixed; clear;) {
        uint32_t first = clear & -clear;
        uint32_t run = clear & ~(clear + first);
        clear &= ~run;
        bool inside = (run & inside_before) != 0;
        if (!(run & clear_before) && first != 1) {
            vec2 offset = {(int64_t)__builtin_ctz(first) << raster->shift_x,
                           (int64_t)row << raster->shift_y};
            inside = areas_locate(shape, vec_add(raster->origin, offset)) == INTERIOR;
        }
        raster->rows[row].inside |= inside ? run : 0;
    }
}

void raster_make(struct raster *raster, const struct collide_shape *shape)
{
    assert(!shape_is_empty(shape) && !shape->has_round);
    vec2 size = vec_sub(shape->box.max, shape->box.min);
    *raster = (struct raster){
        .origin = shape->box.min, .shift_x = shift_for(size.x), .shift_y = shift_for(size.y)};
    for (size_t i = 0; i < shape_part_count(shape); i++) {
        const struct collide_shape *part = shape_part(shape, i);
        for (size_t r = 0; r < part->rings; r++) {
            mark_edges(raster, part_ring(part, r));
        }
    }
    for (int row = 0; row < RASTER_SIDE; row++) {
        fill_row(raster, shape, row);
    }
}
