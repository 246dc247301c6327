#include "geom/clip.h"

#include <assert.h>
#include <string.h>

struct clip_hull clip_hull_of_box(box2 box, vec2 origin)
{
    struct clip_point min = clip_point_of(box.min, origin);
    struct clip_point max = clip_point_of(box.max, origin);
    return (struct clip_hull){4, {{-1, 0, -min.x}, {1, 0, max.x}, {0, -1, -min.y}, {0, 1, max.y}}};
}

struct clip_hull clip_hull_of_segment(const vec2 segment[2], vec2 origin)
{
    struct clip_hull hull = clip_hull_of_box(box_around(segment[0], segment[1]), origin);
    struct clip_point along = clip_point_of(segment[1], segment[0]);
    if (along.x != 0 && along.y != 0) {
        /* The segment's own line comes first, so that a polygon is split along it. */
        struct half_plane side = half_plane_at(clip_point_of(segment[0], origin),
                                               (struct clip_point){along.y, -along.x});
        hull.sides[hull.count++] = hull.sides[0];
        hull.sides[hull.count++] = hull.sides[1];
        hull.sides[0] = side;
        hull.sides[1] = (struct half_plane){-side.x, -side.y, -side.limit};
    }
    return hull;
}

double clip_farthest(const struct clip_polygon *polygon, const struct clip_hull *hull)
{
    double farthest = 0;
    for (size_t i = 0; i < polygon->count; i++) {
        farthest = max_double(clip_distance(hull, polygon->corners[i]), farthest);
    }
    return farthest;
}

void clip_polygon_of_box(struct clip_polygon *out, box2 box, vec2 origin)
{
    out->count = 4;
    out->corners[0] = clip_point_of(box.min, origin);
    out->corners[1] = clip_point_of((vec2){box.max.x, box.min.y}, origin);
    out->corners[2] = clip_point_of(box.max, origin);
    out->corners[3] = clip_point_of((vec2){box.min.x, box.max.y}, origin);
}

static void copy_polygon(struct clip_polygon *to, const struct clip_polygon *from)
{
    to->count = from->count;
    memcpy(to->corners, from->corners, from->count * sizeof *from->corners);
}

static inline void add_corner(struct clip_polygon *polygon, struct clip_point p)
{
    const struct clip_point *corners = polygon->corners;
    size_t count = polygon->count;
    bool repeats = count > 0 && ((corners[0].x == p.x && corners[0].y == p.y) ||
                                 (corners[count - 1].x == p.x && corners[count - 1].y == p.y));
    if (!repeats) {
        polygon->corners[polygon->count++] = p;
    }
}

static struct clip_point crossing(const struct clip_polygon *polygon, const double *excess,
                                  size_t in, size_t out)
{
    struct clip_point a = polygon->corners[in];
    struct clip_point b = polygon->corners[out];
    double share = excess[in] / (excess[in] - excess[out]);
    return (struct clip_point){a.x + share * (b.x - a.x), a.y + share * (b.y - a.y)};
}

void clip_split(struct clip_polygon *polygon, struct half_plane plane, double by,
                struct clip_polygon *rest)
{
    size_t count = polygon->count;
    assert(count < CLIP_MOST_CORNERS);
    struct clip_polygon unwanted;
    rest = rest ? rest : &unwanted;
    rest->count = 0;
    double excess[CLIP_MOST_CORNERS];
    size_t outside = 0;
    size_t deepest = 0;
    for (size_t i = 0; i < count; i++) {
        excess[i] = half_plane_excess(plane, polygon->corners[i]) - by;
        outside += excess[i] > 0;
        deepest = excess[i] < excess[deepest] ? i : deepest;
    }
    if (outside == 0) {
        return;
    }
    if (outside == count) {
        copy_polygon(rest, polygon);
        polygon->count = 0;
        return;
    }
    /* Rounding may dent the outline so that it crosses the line more than twice. Only the first
     * crossing on each side of the deepest corner counts. */
    struct clip_polygon whole;
    copy_polygon(&whole, polygon);
    size_t first = deepest;
    while (excess[first ? first - 1 : count - 1] <= 0) {
        first = first ? first - 1 : count - 1;
    }
    struct clip_point enters = crossing(&whole, excess, first, first ? first - 1 : count - 1);
    polygon->count = 0;
    add_corner(polygon, enters);
    size_t last = first;
    size_t next = first;
    for (; excess[next] <= 0; next = next + 1 < count ? next + 1 : 0) {
        add_corner(polygon, whole.corners[next]);
        last = next;
    }
    struct clip_point leaves = crossing(&whole, excess, last, next);
    add_corner(polygon, leaves);
    add_corner(rest, leaves);
    for (; next != first; next = next + 1 < count ? next + 1 : 0) {
        add_corner(rest, whole.corners[next]);
    }
    add_corner(rest, enters);
}

/* Is the whole polygon more than `by` beyond one side of the hull? */
static bool is_beyond_a_side(const struct clip_polygon *polygon, const struct clip_hull *hull,
                             double by)
{
    bool beyond = false;
    for (size_t i = 0; i < hull->count && !beyond; i++) {
        beyond = true;
        for (size_t k = 0; beyond && k < polygon->count; k++) {
            beyond = half_plane_excess(hull->sides[i], polygon->corners[k]) > by;
        }
    }
    return beyond;
}

bool clip_meets(const struct clip_polygon *polygon, const struct clip_hull *hull, double by)
{
    if (is_beyond_a_side(polygon, hull, by)) {
        return false;
    }
    struct clip_polygon common;
    copy_polygon(&common, polygon);
    for (size_t i = 0; i < hull->count && common.count > 0; i++) {
        clip_split(&common, hull->sides[i], by, NULL);
    }
    return common.count > 0;
}

/* Each side is taken through the outermost corner, so it bounds the polygon even if rounding has
 * turned a tiny edge. */
void clip_axes_of(struct clip_axes *out, const struct clip_polygon *polygon, double by)
{
    static const struct clip_point along_axes[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    const struct clip_point *corners = polygon->corners;
    out->count = 0;
    for (size_t i = 0; i < COUNT_OF(along_axes) + polygon->count; i++) {
        struct clip_point outward;
        if (i < COUNT_OF(along_axes)) {
            outward = along_axes[i];
        } else {
            struct clip_point from = corners[i - COUNT_OF(along_axes)];
            struct clip_point to = corners[(i - COUNT_OF(along_axes) + 1) % polygon->count];
            outward = (struct clip_point){to.y - from.y, from.x - to.x};
        }
        if (fabs(outward.x) + fabs(outward.y) < 1) {
            continue;
        }
        struct half_plane side = half_plane_at(corners[0], outward);
        for (size_t k = 1; k < polygon->count; k++) {
            side.limit += max_double(half_plane_excess(side, corners[k]), 0);
        }
        side.limit += by;
        out->sides[out->count++] = side;
    }
}

bool clip_axes_separate(const struct clip_axes *axes, box2 box, vec2 origin)
{
    struct clip_point min = clip_point_of(box.min, origin);
    struct clip_point max = clip_point_of(box.max, origin);
    for (size_t i = 0; i < axes->count; i++) {
        struct half_plane side = axes->sides[i];
        struct clip_point nearest = {side.x > 0 ? min.x : max.x, side.y > 0 ? min.y : max.y};
        if (half_plane_excess(side, nearest) > 0) {
            return true;
        }
    }
    return false;
}
