/* The query region of a spatial search: an AABB, or a capsule within one. The capsule keeps a long
 * diagonal query from visiting everything in its box. */
#pragma once

#include "geom/box.h"

struct probe {
    box2 box;
    bool narrow; /* the capsule is set, and leaves out much of the box */
    vec2 a, b;
    int64_t radius; /* the capsule's radius round the segment from a to b */
};

static inline struct probe probe_box(box2 box)
{
    return (struct probe){.box = box};
}

static inline struct probe probe_point(vec2 p)
{
    return probe_box((box2){p, p});
}

static inline struct probe probe_segment(vec2 a, vec2 b, int64_t radius)
{
    bool narrow = radius > 0 || (a.x != b.x && a.y != b.y);
    return (struct probe){box_grow(box_around(a, b), radius), narrow, a, b, radius};
}

/* A probe for all that is within `radius` of the shape; a narrow one if that is long and thin. */
struct probe probe_shape(const struct collide_shape *shape, int64_t radius);

/* A probe in floating point, by which the trees cull nodes. It errs only toward keeping one. */
struct float_probe {
    double middle_x, middle_y, half_x, half_y; /* centre and half extents of the segment or box */
    double radius;                             /* with room for the rounding of the rest */
    double across;                             /* the radius times half the segment's length */
};

/* Converts the capsule of a narrow probe, or the box of any other, to count from `origin`. */
void float_probe_make(struct float_probe *out, const struct probe *probe, vec2 origin);

/* More than doubles can be off by, in a few sums of products of this size. */
static inline double float_slack(double size)
{
    return 1 + 4e-15 * size;
}

/* A separating-axis test of a capsule against the box centred on (x, y): false only when the box is
 * surely too far from the segment's box, or from its line. The half extents must allow for their
 * own rounding. */
static inline bool float_probe_may_meet(const struct float_probe *probe, double x, double y,
                                        double half_x, double half_y)
{
    x -= probe->middle_x;
    y -= probe->middle_y;
    double dx = fabs(probe->half_x);
    double dy = fabs(probe->half_y);
    double gap_x = fabs(x) - half_x - dx;
    double gap_y = fabs(y) - half_y - dy;
    if (gap_x > 0 && gap_y > 0 && gap_x * gap_x + gap_y * gap_y > probe->radius * probe->radius) {
        return false;
    }
    return fabs(probe->half_x * y - probe->half_y * x) <= dx * half_y + dy * half_x + probe->across;
}
