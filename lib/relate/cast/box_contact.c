/* The point and the normal of the commonest hit, a box that runs flat into a wall of boxes. Every
 * face is then along an axis, so comparing intervals takes the place of contact.c, in O(k) for k
 * boxes. Corners and ties are left to that. */
#include "relate/cast/private.h"

/* How the mover lies to a box along one axis, at the time of the hit. */
enum axis_contact {
    AXIS_APART,
    AXIS_TOUCHING, /* with a side that does not lead the move */
    AXIS_PRESSING, /* with the side that does */
    AXIS_OVERLAPPING
};

/* They meet on this axis when the mover has gone from `low` to `high`. */
static enum axis_contact contact_on_axis(int64_t low, int64_t high, int64_t by,
                                         const struct cast_time *time)
{
    int128 gone = (int128)by * (int64_t)time->num;
    int128 first = (int128)low * (int64_t)time->den;
    int128 last = (int128)high * (int64_t)time->den;
    if (gone == first || gone == last) {
        bool leads = gone == first ? by > 0 : by < 0;
        return leads ? AXIS_PRESSING : AXIS_TOUCHING;
    }
    return gone > first && gone < last ? AXIS_OVERLAPPING : AXIS_APART;
}

/* A part that was kept before an earlier hit was found does not count, so that the order of the
 * offers changes nothing. */
static bool reaches_only_boxes(const struct cast *cast)
{
    for (size_t i = 0; i < cast->kept.count; i++) {
        const struct collide_shape *part = cast->kept.items[i].part;
        if (part->is_box) {
            continue;
        }
        const struct question hits = {.relation = COLLIDE_HITS};
        struct cast_hit hit =
            shape_cast(cast->mover, cast->by, part, &hits, CAST_TIME, cast->scratch);
        if (hit.found && time_compare(&hit.time, &cast->time) <= 0) {
            return false;
        }
    }
    return true;
}

bool contact_of_boxes(const struct cast *cast, struct cast_hit *hit)
{
    if (!cast->mover->is_box || cast->margin || cast->inside || !reaches_only_boxes(cast) ||
        cast->scratch->failed) {
        return false;
    }
    assert(!cast->time.square && cast->time.den <= INT64_MAX);
    const box2 *wall = NULL;
    bool upright = false; /* the wall's face is */
    bool pressed_x = false;
    bool pressed_y = false;
    for (size_t i = 0; i < cast->kept.count; i++) {
        if (!cast->kept.items[i].part->is_box) {
            continue;
        }
        const box2 *box = &cast->kept.items[i].part->box;
        vec2 low = vec_sub(box->min, cast->box.max);
        vec2 high = vec_sub(box->max, cast->box.min);
        enum axis_contact x = contact_on_axis(low.x, high.x, cast->by.x, &cast->time);
        enum axis_contact y = contact_on_axis(low.y, high.y, cast->by.y, &cast->time);
        pressed_x |= x == AXIS_PRESSING && y != AXIS_APART;
        pressed_y |= y == AXIS_PRESSING && x != AXIS_APART;
        bool flat = (x == AXIS_PRESSING && y == AXIS_OVERLAPPING) ||
                    (y == AXIS_PRESSING && x == AXIS_OVERLAPPING);
        if (flat && cast->kept.items[i].tag == hit->tag) {
            wall = box;
            upright = x == AXIS_PRESSING;
        }
    }
    int64_t toward = upright ? cast->by.x : cast->by.y;
    int64_t along = upright ? cast->by.y : cast->by.x;
    bool has_rival = (upright ? pressed_y : pressed_x) && llabs(along) >= llabs(toward);
    if (!wall || has_rival) {
        return false;
    }
    int64_t back = toward > 0 ? -COLLIDE_UNIT : COLLIDE_UNIT;
    hit->has_normal = true;
    hit->normal = upright ? (vec2){back, 0} : (vec2){0, back};
    hit->point = box_intersection(box_move(cast->box, hit->move), *wall).min;
    return true;
}
