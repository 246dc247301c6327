/* Times of impact of single features, in O(1). Two edges meet when the move enters their Minkowski
 * difference, a parallelogram, whose sides are each a vertex against an edge. With a radius that is
 * a ray against a capsule (Ericson, Real-Time Collision Detection, 5.3.7), here in exact
 * arithmetic. */
#include "relate/cast/private.h"

static void widen_span(struct impact_span *span, bool *any, struct cast_time time)
{
    if (!*any) {
        span->enter = span->leave = time;
        *any = true;
    } else if (time_compare(&time, &span->enter) < 0) {
        span->enter = time;
    } else if (time_compare(&time, &span->leave) > 0) {
        span->leave = time;
    }
}

static bool is_between(int128 value, const int128 ends[2])
{
    return ends[0] != ends[1] && sign_of(value - ends[0]) * sign_of(value - ends[1]) <= 0;
}

bool impact_of_edges(const vec2 e[2], vec2 by, const vec2 f[2], struct impact_span *out)
{
    /* Where each end lies across the move, which the move does not change. */
    const int128 a[2] = {0, cross(by, vec_sub(e[1], e[0]))};
    const int128 b[2] = {cross(by, vec_sub(f[0], e[0])), cross(by, vec_sub(f[1], e[0]))};
    int128 least = b[b[1] < b[0]] - a[a[1] > a[0]];
    int128 most = b[b[1] > b[0]] - a[a[1] < a[0]];
    if (least > 0 || most < 0) {
        return false;
    }
    out->squarely = least < 0 && most > 0;
    out->sliding = least == most;
    bool any = false;
    for (int i = 0; i < edge_end_count(e); i++) {
        for (int k = 0; out->sliding && k < edge_end_count(f); k++) {
            widen_span(out, &any, time_at_point(e[i], by, f[k]));
        }
        if (is_between(a[i], b)) {
            widen_span(out, &any, time_at_line(e[i], by, f));
        }
    }
    for (int k = 0; k < edge_end_count(f); k++) {
        if (is_between(b[k], a)) {
            widen_span(out, &any, time_at_line(f[k], vec_reversed(by), e));
        }
    }
    assert(any);
    return true;
}

static bool meets_side(vec2 v, vec2 by, const vec2 f[2], int64_t radius, struct cast_time *out)
{
    vec2 edge = vec_sub(f[1], f[0]);
    int128 height = cross(edge, vec_sub(v, f[0]));
    int128 climb = cross(edge, by);
    int side = sign_of(height);
    int128 length = dot(edge, edge);
    int128 square = (int128)radius * radius;
    if (side * sign_of(climb) >= 0 || compare_products(height, height, square, length) < 0) {
        return false;
    }
    /* The ends of the capsule's near side must not lie to one side of the ray. */
    int128 along = side * dot(by, edge);
    int first = root_sum_sign(cross(by, vec_sub(f[0], v)), length, along, radius);
    int second = root_sum_sign(cross(by, vec_sub(f[1], v)), length, along, radius);
    if (first * second > 0) {
        return false;
    }
    *out = time_root(side * height, -side * climb, square, length, 0);
    return true;
}

static bool meets_circle(vec2 v, vec2 by, vec2 centre, int64_t radius, bool open,
                         struct cast_time *out)
{
    vec2 toward = vec_sub(centre, v);
    int128 ahead = dot(toward, by);
    if (ahead <= 0) {
        return false;
    }
    int128 offset = cross(by, toward);
    int128 length = dot(by, by);
    int128 square = (int128)radius * radius;
    int discriminant = compare_products(square, length, offset, offset);
    if (discriminant < 0 || (open && discriminant == 0)) {
        return false;
    }
    *out = time_root(ahead, length, square, length, offset);
    return true;
}

bool impact_with_capsule(vec2 v, vec2 by, const vec2 f[2], int64_t radius, bool open,
                         struct round_impact *out)
{
    out->end = NULL;
    if (meets_side(v, by, f, radius, &out->time)) {
        return true;
    }
    for (int k = 0; k < edge_end_count(f); k++) {
        struct cast_time time;
        if (meets_circle(v, by, f[k], radius, open, &time) &&
            (!out->end || time_compare(&time, &out->time) < 0)) {
            *out = (struct round_impact){time, &f[k]};
        }
    }
    return out->end != NULL;
}
