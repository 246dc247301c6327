#include "geom/repeated_vertex.h"

static bool same_vertex(const double *a, const double *b)
{
    return a[0] == b[0] && a[1] == b[1];
}

static const double *repeat_in_ring(const double *xy, size_t count, enum ring_closure closure)
{
    for (size_t i = 1; i < count; i++) {
        if (same_vertex(&xy[2 * i - 2], &xy[2 * i])) {
            return &xy[2 * i];
        }
    }
    bool wraps = closure == RING_CLOSES_ITSELF && count > 1;
    return wraps && same_vertex(xy, &xy[2 * count - 2]) ? xy : NULL;
}

bool figure_repeats_vertex(const struct figure *figure, enum ring_closure closure,
                           struct affine map, vec2 *at)
{
    if (figure->type != SHAPE_POLYGON || figure->count == 0) {
        return false;
    }
    const size_t *sizes = figure->ring_sizes ? figure->ring_sizes : &figure->count;
    size_t rings = figure->ring_sizes ? figure->rings : 1;
    const double *xy = figure->xy;
    const double *vertex = NULL;
    for (size_t i = 0; !vertex && i < rings; i++) {
        vertex = repeat_in_ring(xy, sizes[i], closure);
        xy += 2 * sizes[i];
    }
    if (!vertex) {
        return false;
    }
    /* One that is out of range is an error when the figure is placed. */
    struct collide_error ignored;
    struct affine place = affine_then(affine_move(vertex[0], vertex[1]), map);
    return fixed_round(place.dx, &at->x, &ignored) && fixed_round(place.dy, &at->y, &ignored);
}
