/* The point and the normal of the commonest hit, a box that lies flat against a wall of boxes.
 * Every face is then along an axis, so comparing intervals takes the place of contact.c, in O(k)
 * for k boxes. Corners and ties are left to that. */
#include "relate/cast/private.h"

/* Where a box lies along one axis, at the time of the hit. */
enum axis_contact {
    AXIS_BEFORE, /* it touches the mover's lesser side */
    AXIS_AFTER,
    AXIS_OVERLAPPING,
    AXIS_APART
};

/* They meet on this axis when the mover has gone from `low` to `high`. */
static enum axis_contact contact_on_axis(int64_t low, int64_t high, int64_t by,
                                         const struct cast_time *time)
{
    int128 gone = (int128)by * (int64_t)time->num;
    int128 first = (int128)low * (int64_t)time->den;
    int128 last = (int128)high * (int64_t)time->den;
    if (gone == first || gone == last) {
        return gone == first ? AXIS_AFTER : AXIS_BEFORE;
    }
    return gone > first && gone < last ? AXIS_OVERLAPPING : AXIS_APART;
}

/* The normals of the faces that can touch the mover: before it and after it in x, and then in y. */
static const vec2 normals[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};

struct box_faces {
    bool touching[COUNT_OF(normals)]; /* even with a corner */
    const box2 *wall;                 /* of the piece that the hit names, if a face lies flat */
    size_t flat;                      /* that face */
};

static void add_box(struct box_faces *faces, const struct cast *cast, const struct cast_part *piece)
{
    const box2 *box = &piece->part->box;
    vec2 low = vec_sub(box->min, cast->box.max);
    vec2 high = vec_sub(box->max, cast->box.min);
    const enum axis_contact axes[] = {contact_on_axis(low.x, high.x, cast->by.x, &cast->time),
                                      contact_on_axis(low.y, high.y, cast->by.y, &cast->time)};
    for (size_t axis = 0; axis < 2; axis++) {
        if (axes[axis] > AXIS_AFTER || axes[1 - axis] == AXIS_APART) {
            continue;
        }
        size_t face = 2 * axis + axes[axis];
        faces->touching[face] = true;
        if (axes[1 - axis] == AXIS_OVERLAPPING && piece->tag == cast->tag) {
            faces->wall = box;
            faces->flat = face;
        }
    }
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
    struct box_faces faces = {0};
    for (size_t i = 0; i < cast->kept.count; i++) {
        if (cast->kept.items[i].part->is_box) {
            add_box(&faces, cast, &cast->kept.items[i]);
        }
    }
    if (!faces.wall) {
        return false;
    }
    vec2 normal = normals[faces.flat];
    for (size_t face = 0; face < COUNT_OF(normals); face++) {
        bool as_opposed = dot(normals[face], cast->by) <= dot(normal, cast->by);
        if (face != faces.flat && faces.touching[face] && as_opposed) {
            return false;
        }
    }
    hit->has_normal = true;
    hit->normal = (vec2){normal.x * COLLIDE_UNIT, normal.y * COLLIDE_UNIT};
    hit->point = box_intersection(box_move(cast->box, hit->move), *faces.wall).min;
    return true;
}
