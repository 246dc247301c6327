/* A probe in floating point, by which either tree rules boxes out. */
#pragma once

#include <math.h>
#include <stdbool.h>

/* All within `reach` of the segment that runs `half` to either side of `middle`. */
struct beam {
    double middle_x, middle_y, half_x, half_y;
    double reach;  /* with room for the rounding of the rest */
    double across; /* reach times half the segment's length */
};

/* False only when the box round x, y is surely too far from the segment's box, or from its line.
 * The box's half sides must allow for its own rounding. */
static inline bool beam_may_reach(const struct beam *beam, double x, double y, double half_x,
                                  double half_y)
{
    x -= beam->middle_x;
    y -= beam->middle_y;
    double dx = fabs(beam->half_x);
    double dy = fabs(beam->half_y);
    double gap_x = fabs(x) - half_x - dx;
    double gap_y = fabs(y) - half_y - dy;
    if (gap_x > 0 && gap_y > 0 && gap_x * gap_x + gap_y * gap_y > beam->reach * beam->reach) {
        return false;
    }
    return fabs(beam->half_x * y - beam->half_y * x) <= dx * half_y + dy * half_x + beam->across;
}
