/* The point and the normal of a cast's hit. Each vertex that lies on an edge at the time of impact
 * gives faces of the configuration-space obstacle (the Minkowski difference), which leave the
 * mover's place in known directions. A face that is covered at its own point is a seam, and one
 * that a corner only brushes must also lead somewhere free. Of the others, that most opposed to the
 * move is taken. The choice of faces is exact, and the unit vector is rounded. For k contacts it
 * costs a sort, and O(k) for each distinct direction. */
#include "geom/edge_walk.h"
#include "relate/cast/private.h"
#include "relate/distance.h"

enum {
    WITHIN_EDGE = 2, /* a place on an edge; 0 and 1 are its ends */
    OFF_EDGE = 3,
    MEMOS = 8
};

/* One shape's share of a contact. */
struct feature {
    const struct collide_shape *part; /* for a vertex of a thin part, its whole shape */
    const vec2 *edge;
    int place;
    vec2 point;   /* where the part has it at the start; rounded if within the edge */
    vec2 arms[2]; /* the directions in which the edge leaves it; reversed, for the mover */
    int arm_count;
};

struct contact {
    struct feature of[2]; /* the mover, then the target */
    uint64_t tag;
};

/* Faces that are better come later. */
enum standing {
    NO_FACE,
    BLOCKED_CORNER,
    NOT_OPPOSED,
    WEDGED_CORNER, /* it is blocked, as all are in an exact fit, but it stops the mover */
    OPPOSED,
};

struct face {
    enum standing standing;
    double opposition;
    bool is_items; /* it belongs to the piece that the hit names */
    long double x, y;
    vec2 point;
};

struct manifold {
    struct cast *cast;
    const struct cast_hit *hit;
    bool at_start;
    const struct collide_shape *target; /* the union of the kept parts, once it is wanted */
    ARRAY(struct contact) contacts;
    struct face best;
    struct {
        vec2 direction;
        bool blocked;
    } memos[MEMOS];
    size_t memo_count;
};

static bool is_better(const struct face *a, const struct face *b)
{
    if (a->standing != b->standing) {
        return a->standing > b->standing;
    }
    if (fabs(a->opposition - b->opposition) > 1e-14 * fabs(b->opposition)) {
        return a->opposition > b->opposition;
    }
    return a->is_items && !b->is_items;
}

/* The face with that normal, which need not be a unit vector yet. */
static struct face face_of(const struct manifold *manifold, long double x, long double y,
                           uint64_t tag)
{
    long double length = sqrtl(x * x + y * y);
    vec2 by = manifold->cast->by;
    return (struct face){.opposition = (double)(-(x * by.x + y * by.y) / length),
                         .is_items = tag == manifold->hit->tag,
                         .x = x / length,
                         .y = y / length};
}

static void consider(struct manifold *manifold, struct face face)
{
    if (is_better(&face, &manifold->best)) {
        manifold->best = face;
    }
}

static int64_t nearest_step(long double value)
{
    return (int64_t)(value + (value < 0 ? -0.5L : 0.5L));
}

/* The vertex v of one core is `radius` from the edge f of the other, if this is its time. */
static void add_round(struct manifold *manifold, const struct cast_pair *pair, vec2 v,
                      bool of_mover)
{
    struct cast *cast = manifold->cast;
    const vec2 *f = of_mover ? pair->f : pair->e;
    vec2 by = of_mover ? cast->by : vec_reversed(cast->by);
    vec2 edge = vec_sub(f[1], f[0]);
    struct round_impact impact = {.end = NULL};
    if (manifold->at_start) {
        if (compare_point_distance(v, f[0], f[1], pair->radius) != 0) {
            return;
        }
        impact.end = dot(vec_sub(v, f[1]), edge) >= 0 ? &f[1] : NULL;
        impact.end = dot(vec_sub(v, f[0]), edge) <= 0 ? &f[0] : impact.end;
    } else if (!impact_with_capsule(v, by, f, pair->radius, cast->overlaps, &impact) ||
               time_compare(&impact.time, &cast->time) != 0) {
        return;
    }
    long double x = (long double)(-edge.y * orient(f[0], f[1], v));
    long double y = (long double)(edge.x * orient(f[0], f[1], v));
    if (impact.end && manifold->at_start) {
        x = (long double)(v.x - impact.end->x);
        y = (long double)(v.y - impact.end->y);
    } else if (impact.end) {
        /* Resolved along and across the move, so that a long move costs no precision. */
        long double offset = (long double)impact.time.offset;
        long double whole = (long double)impact.time.square * (long double)impact.time.length;
        long double back = sqrtl(fmaxl(whole - offset * offset, 0));
        x = offset * by.y - back * by.x;
        y = -offset * by.x - back * by.y;
    }
    struct face face = face_of(manifold, of_mover ? x : -x, of_mover ? y : -y, cast->offered);
    face.standing = face.opposition > 0 || !manifold->at_start ? OPPOSED : NOT_OPPOSED;
    /* The target does not move, so a vertex of its own gives the point more exactly. */
    const vec2 *fixed = of_mover ? impact.end : &v;
    vec2 from = fixed ? *fixed : vec_add(v, manifold->hit->move);
    long double out = (long double)(fixed ? pair->q->radius : pair->q->radius - pair->radius);
    face.point = vec_add(from, (vec2){nearest_step(face.x * out), nearest_step(face.y * out)});
    consider(manifold, face);
}

/* Where on f the moving point is at that time. */
static int place_on(vec2 v, vec2 by, const vec2 f[2], const struct cast_time *time)
{
    int first = sign_of(cross(by, vec_sub(f[0], v)));
    int second = sign_of(cross(by, vec_sub(f[1], v)));
    if (first == 0 && second == 0) {
        struct cast_time ends[] = {time_at_point(v, by, f[0]), time_at_point(v, by, f[1])};
        first = time_compare(&ends[0], time);
        second = time_compare(&ends[1], time);
    } else if (first != second) {
        struct cast_time crossing = time_at_line(v, by, f);
        if (time_compare(&crossing, time) != 0) {
            return OFF_EDGE;
        }
    }
    if (first == 0 || second == 0) {
        return first == 0 ? 0 : 1;
    }
    return first != second ? WITHIN_EDGE : OFF_EDGE;
}

static struct feature feature_of(const struct collide_shape *part, const vec2 edge[2], int place,
                                 vec2 point, bool reversed)
{
    struct feature feature = {part,  edge, place, place == WITHIN_EDGE ? point : edge[place],
                              {{0}}, 0};
    for (int end = 0; end < 2 && edge_end_count(edge) == 2; end++) {
        vec2 arm = vec_sub(edge[end], edge[1 - end]);
        if (end != place) {
            feature.arms[feature.arm_count++] = reversed ? vec_reversed(arm) : arm;
        }
    }
    return feature;
}

/* Gives NULL without memory. */
static const struct collide_shape *kept_union(struct manifold *manifold)
{
    if (!manifold->target) {
        manifold->target = cast_kept_union(manifold->cast);
    }
    return manifold->target;
}

static void add_contact(struct manifold *manifold, const struct cast_pair *pair, int on_e, int on_f)
{
    vec2 move = manifold->hit->move;
    vec2 point = on_f == WITHIN_EDGE ? vec_add(pair->e[on_e], move) : pair->f[on_f];
    struct contact contact = {{feature_of(pair->p, pair->e, on_e, vec_sub(point, move), true),
                               feature_of(pair->q, pair->f, on_f, point, false)},
                              manifold->cast->offered};
    /* Edges that lie flush from a shared end block all that is behind them. */
    vec2 first = contact.of[0].arms[0];
    vec2 second = contact.of[1].arms[0];
    if (cross(first, second) == 0 && dot(first, second) < 0) {
        contact.of[0].place = contact.of[1].place = WITHIN_EDGE;
    }
    /* A point or a line may lie on an area of its own shape, which has no vertex there. */
    if (part_is_thin(pair->p) && contact.of[0].place != WITHIN_EDGE) {
        contact.of[0].part = manifold->cast->mover;
    }
    if (part_is_thin(pair->q) && contact.of[1].place != WITHIN_EDGE && kept_union(manifold)) {
        contact.of[1].part = manifold->target;
    }
    (void)ARRAY_PUSH_IN(manifold->cast->scratch, &manifold->contacts, contact);
}

static void gather_edges(struct cast *cast, const struct cast_pair *pair, void *context)
{
    /* Without a move the time is 0, and any direction will do. */
    vec2 by = cast_is_still(cast) ? (vec2){1, 0} : cast->by;
    for (int i = 0; i < edge_end_count(pair->e); i++) {
        int place = pair->radius ? OFF_EDGE : place_on(pair->e[i], by, pair->f, &cast->time);
        if (pair->radius) {
            add_round(context, pair, pair->e[i], true);
        } else if (place != OFF_EDGE) {
            add_contact(context, pair, i, place);
        }
    }
    for (int i = 0; edge_end_count(pair->e) == 2 && i < edge_end_count(pair->f); i++) {
        if (pair->radius) {
            add_round(context, pair, pair->f[i], false);
        } else if (place_on(pair->f[i], vec_reversed(by), pair->e, &cast->time) == WITHIN_EDGE) {
            add_contact(context, pair, WITHIN_EDGE, i);
        }
    }
}

/* Under overlaps a spike of an area stops nothing, and so makes no contact. */
static void gather_pieces(struct cast *cast, const struct cast_pair *pair, void *context)
{
    struct impact_span span;
    if (!impact_of_edges(pair->e, cast->by, pair->f, &span) ||
        time_compare(&span.enter, &cast->time) > 0 || time_compare(&span.leave, &cast->time) < 0) {
        return;
    }
    vec_array of_e = {0};
    vec_array of_f = {0};
    overlap_pieces(pair->p, NULL, pair->e, &of_e, cast->scratch);
    overlap_pieces(pair->q, NULL, pair->f, &of_f, cast->scratch);
    for (size_t i = 0; i + 1 < of_e.count; i += 2) {
        for (size_t k = 0; k + 1 < of_f.count; k += 2) {
            struct cast_pair pieces = {pair->p, pair->q, 0, &of_e.items[i], &of_f.items[k]};
            gather_edges(cast, &pieces, context);
        }
    }
}

static void gather_parts(struct cast *cast, const struct cast_pair *parts, void *context)
{
    bool may_have_spikes = (parts->p->core == CORE_AREA && !parts->p->is_box) ||
                           (parts->q->core == CORE_AREA && !parts->q->is_box);
    bool by_pieces = may_have_spikes && cast->overlaps && !parts->radius;
    sweep_edges(cast, parts, by_pieces ? gather_pieces : gather_edges, context);
}

/* The sides of a direction that lie between two others, which are less than a half turn apart. */
static unsigned sides_in_cone(vec2 first, vec2 second, vec2 direction)
{
    int turn = sign_of(cross(first, second));
    int past = sign_of(cross(turn > 0 ? first : second, direction));
    int before = sign_of(cross(direction, turn > 0 ? second : first));
    if (turn == 0 || past < 0 || before < 0) {
        return 0;
    }
    return (before ? SIDE_LEFT : 0U) | (past ? SIDE_RIGHT : 0U);
}

/* The sides of a direction from the feature that its part fills. */
static unsigned sides_filled(const struct feature *feature, vec2 direction, struct arena *scratch)
{
    if (feature->part->core != CORE_AREA) {
        return 0;
    }
    const vec2 *edge = feature->edge;
    bool at_end = vec_equal(feature->point, edge[0]) || vec_equal(feature->point, edge[1]);
    if (feature->place != WITHIN_EDGE ||
        (!at_end && on_segment(edge[0], edge[1], feature->point))) {
        return areas_cover_sides(feature->part, feature->point, direction);
    }
    /* The point is off the grid, or the edge stands for a half plane. */
    vec2 along = vec_sub(edge[1], edge[0]);
    struct fraction at = {dot(vec_sub(feature->point, edge[0]), along), dot(along, along)};
    struct arena_mark mark = arena_mark(scratch);
    struct edge_walk walk = {.scratch = scratch};
    edge_walk_begin(&walk, edge[0], edge[1]);
    edge_walk_add(&walk, 0, feature->part);
    struct walk_interval s = {0};
    while (edge_walk_next(&walk, &s) && fraction_compare(s.to, at) < 0) {
    }
    arena_rewind(scratch, mark);
    unsigned left = s.cover[0] & SIDE_LEFT ? BOTH_SIDES : 0;
    unsigned right = s.cover[0] & SIDE_RIGHT ? BOTH_SIDES : 0;
    int128 turn = cross(along, direction);
    if (turn != 0) {
        return turn > 0 ? left : right;
    }
    return dot(along, direction) > 0 ? (left & SIDE_LEFT) | (right & SIDE_RIGHT)
                                     : (left & SIDE_RIGHT) | (right & SIDE_LEFT);
}

/* The sides of a direction toward which a small move makes the contact's features cross. */
static unsigned sides_blocked(const struct contact *contact, vec2 direction, struct arena *scratch)
{
    const struct feature *mover = &contact->of[0];
    const struct feature *target = &contact->of[1];
    unsigned sides = 0;
    for (int i = 0; i < mover->arm_count; i++) {
        for (int k = 0; k < target->arm_count; k++) {
            sides |= sides_in_cone(mover->arms[i], target->arms[k], direction);
        }
    }
    if (sides == BOTH_SIDES) {
        return sides;
    }
    return sides | sides_filled(target, direction, scratch) |
           sides_filled(mover, vec_reversed(direction), scratch);
}

/* The contacts at one point. */
struct contact_run {
    const struct contact *begin, *end;
};

static int compare_contacts(const void *a, const void *b)
{
    const struct contact *first = a;
    const struct contact *second = b;
    return vec_compare(&first->of[1].point, &second->of[1].point);
}

/* Steps through the sorted contacts. A zeroed run begins at the first. */
static bool next_run(const struct manifold *manifold, struct contact_run *run)
{
    if (!manifold->contacts.count) {
        return false;
    }
    const struct contact *last = manifold->contacts.items + manifold->contacts.count;
    run->begin = run->end ? run->end : manifold->contacts.items;
    run->end = run->begin;
    while (run->end < last && compare_contacts(run->begin, run->end) == 0) {
        run->end++;
    }
    return run->begin < last;
}

static unsigned sides_blocked_at(struct contact_run run, vec2 direction, struct arena *scratch)
{
    unsigned sides = 0;
    for (const struct contact *at = run.begin; at < run.end && sides != BOTH_SIDES; at++) {
        sides |= sides_blocked(at, direction, scratch);
    }
    return sides;
}

/* Would a small move that way make the shapes overlap? Two points that block one side each leave
 * a gap that fits exactly. */
static bool is_blocked(struct manifold *manifold, vec2 direction)
{
    for (size_t i = 0; i < manifold->memo_count && i < MEMOS; i++) {
        vec2 known = manifold->memos[i].direction;
        if (cross(known, direction) == 0 && dot(known, direction) > 0) {
            return manifold->memos[i].blocked;
        }
    }
    bool blocked = false;
    for (struct contact_run run = {0}; !blocked && next_run(manifold, &run);) {
        blocked = sides_blocked_at(run, direction, manifold->cast->scratch) == BOTH_SIDES;
    }
    size_t memo = manifold->memo_count++ % MEMOS;
    manifold->memos[memo].direction = direction;
    manifold->memos[memo].blocked = blocked;
    return blocked;
}

/* Lists the directions of the contact's faces, and gives how many there are. */
static int arms_of(const struct contact *contact, vec2 arms[4])
{
    int count = 0;
    for (int who = 0; who < 2; who++) {
        for (int i = 0; i < contact->of[who].arm_count; i++) {
            arms[count++] = contact->of[who].arms[i];
        }
    }
    return count;
}

/* Does the face go on the other way too, so that more than two corners meet? */
static bool is_firm(const vec2 *arms, int count, vec2 arm)
{
    for (int i = 0; i < count; i++) {
        if (cross(arms[i], arm) == 0 && dot(arms[i], arm) < 0) {
            return true;
        }
    }
    return false;
}

/* The face along the arm whose normal points to the left of it (1) or to the right (-1). */
static struct face face_along(const struct manifold *manifold, const struct contact *contact,
                              vec2 arm, int side)
{
    struct face face =
        face_of(manifold, (long double)(-arm.y * side), (long double)(arm.x * side), contact->tag);
    face.point = contact->of[1].point;
    return face;
}

/* The usual hit is on one flat face, with no other contact reaching out in front of it. */
static bool take_flat_face(struct manifold *manifold)
{
    const struct contact *chosen = NULL;
    vec2 flat = {0, 0}; /* the mover comes from its left */
    vec2 arms[4];
    for (size_t i = 0; i < manifold->contacts.count; i++) {
        const struct contact *contact = &manifold->contacts.items[i];
        int count = arms_of(contact, arms);
        for (int k = 0; k < count && !(chosen && chosen->tag == manifold->hit->tag); k++) {
            if (cross(arms[k], manifold->cast->by) < 0 && is_firm(arms, count, arms[k])) {
                chosen = contact;
                flat = arms[k];
            }
        }
    }
    for (size_t i = 0; chosen && i < manifold->contacts.count; i++) {
        for (int k = arms_of(&manifold->contacts.items[i], arms); k-- > 0;) {
            if (cross(flat, arms[k]) > 0) {
                return false;
            }
        }
    }
    if (chosen) {
        struct face face = face_along(manifold, chosen, flat, 1);
        face.standing = OPPOSED;
        consider(manifold, face);
    }
    return chosen != NULL;
}

static enum standing standing_of(struct manifold *manifold, struct contact_run run, vec2 arm,
                                 int side, bool firm)
{
    const struct cast *cast = manifold->cast;
    bool opposed = sign_of(cross(arm, cast->by)) == -side;
    unsigned covered = sides_blocked_at(run, arm, cast->scratch);
    if (covered & (side > 0 ? SIDE_LEFT : SIDE_RIGHT)) {
        return NO_FACE;
    }
    if (!covered && !opposed && !cast_is_still(cast)) {
        return NO_FACE; /* the far side of a line, or one that is met end on */
    }
    if (firm || !is_blocked(manifold, arm)) {
        return opposed ? OPPOSED : NOT_OPPOSED;
    }
    return opposed && cast->overlaps && dot(arm, cast->by) > 0 ? WEDGED_CORNER : BLOCKED_CORNER;
}

static void weigh_faces(struct manifold *manifold, struct contact_run run,
                        const struct contact *contact)
{
    vec2 arms[4];
    int count = arms_of(contact, arms);
    for (int i = 0; i < count; i++) {
        for (int side = -1; side <= 1; side += 2) {
            struct face face = face_along(manifold, contact, arms[i], side);
            face.standing = OPPOSED;
            if (is_better(&face, &manifold->best)) {
                bool firm = is_firm(arms, count, arms[i]);
                face.standing = standing_of(manifold, run, arms[i], side, firm);
                consider(manifold, face);
            }
        }
    }
}

static bool overlap_at_start(struct manifold *manifold)
{
    const struct cast *cast = manifold->cast;
    const struct collide_shape *target = kept_union(manifold);
    struct question overlaps = {.relation = COLLIDE_OVERLAPS, .margin = cast->margin};
    return target && shape_relate(cast->mover, target, &overlaps, cast->scratch);
}

static vec2 point_at_start(const struct cast *cast)
{
    struct question hits = {.margin = cast->margin};
    struct collide_measure measure = {0};
    for (size_t i = cast->kept.count; i-- > 0 && !measure.has_point;) {
        if (cast->kept.items[i].tag == cast->tag) {
            measure = shape_contact(cast->mover, cast->kept.items[i].part, &hits, cast->scratch);
        }
    }
    return measure.point;
}

void contact_describe(struct cast *cast, struct cast_hit *hit)
{
    struct manifold manifold = {.cast = cast, .hit = hit, .at_start = time_sign(&cast->time) == 0};
    if (manifold.at_start && (cast->inside || overlap_at_start(&manifold))) {
        hit->point = point_at_start(cast);
        return;
    }
    for (size_t i = 0; i < cast->kept.count; i++) {
        cast->offered = cast->kept.items[i].tag;
        if (cast->offered != CAST_NEIGHBOUR) {
            sweep_parts(cast, cast->kept.items[i].part, gather_parts, &manifold);
        }
    }
    if (manifold.at_start || !take_flat_face(&manifold)) {
        ARRAY_SORT(&manifold.contacts, compare_contacts);
        for (struct contact_run run = {0}; next_run(&manifold, &run);) {
            for (const struct contact *contact = run.begin; contact < run.end; contact++) {
                weigh_faces(&manifold, run, contact);
            }
        }
    }
    struct face face = manifold.best;
    if (face.standing == NO_FACE) {
        face.point =
            manifold.contacts.count ? manifold.contacts.items[0].of[1].point : point_at_start(cast);
    }
    /* Without a face that could have stopped the mover, the normal is straight back. */
    bool just_touches = manifold.at_start && !cast->overlaps;
    bool has_face = face.standing > (just_touches ? NO_FACE : NOT_OPPOSED);
    hit->has_normal = has_face || !cast_is_still(cast);
    if (!has_face && hit->has_normal) {
        struct face back =
            face_of(&manifold, (long double)-cast->by.x, (long double)-cast->by.y, 0);
        face.x = back.x;
        face.y = back.y;
    }
    hit->point = face.point;
    hit->normal = (vec2){nearest_step(face.x * COLLIDE_UNIT), nearest_step(face.y * COLLIDE_UNIT)};
}
