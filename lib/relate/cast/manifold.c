/* Chooses the face that gives a cast its normal. Each vertex that lies on an edge at the time of
 * impact gives faces of the configuration-space obstacle (the Minkowski difference), which leave
 * the mover's place in known directions. A face that is covered at its own point is a seam, and one
 * that a corner only brushes must also lead somewhere free. Of the others, that most opposed to the
 * move is taken. The choice of faces is exact, and the unit vector is rounded. For k contacts it
 * costs a sort, and O(k) for each distinct direction. */
#include "relate/cast/manifold.h"

#include "geom/edge_walk.h"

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

struct face manifold_face(const struct manifold *manifold, long double x, long double y,
                          uint64_t tag)
{
    long double length = sqrtl(x * x + y * y);
    vec2 by = manifold->cast->by;
    return (struct face){.opposition =
                             (double)(-(x * (long double)by.x + y * (long double)by.y) / length),
                         .is_items = tag == manifold->hit->tag,
                         .x = x / length,
                         .y = y / length};
}

void manifold_consider(struct manifold *manifold, struct face face)
{
    if (is_better(&face, &manifold->best)) {
        manifold->best = face;
    }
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

static bool memo_find(const struct side_memo *memo, vec2 direction, unsigned *sides)
{
    for (size_t i = 0; i < memo->count && i < MEMOS; i++) {
        vec2 known = memo->directions[i];
        if (cross(known, direction) == 0 && dot(known, direction) > 0) {
            *sides = memo->sides[i];
            return true;
        }
    }
    return false;
}

static void memo_add(struct side_memo *memo, vec2 direction, unsigned sides)
{
    size_t slot = memo->count++ % MEMOS;
    memo->directions[slot] = direction;
    memo->sides[slot] = sides;
}

/* Would a small move that way make the shapes overlap? Two points that block one side each leave
 * a gap that fits exactly. */
static bool is_blocked(struct manifold *manifold, vec2 direction)
{
    unsigned sides = 0;
    if (!memo_find(&manifold->anywhere, direction, &sides)) {
        for (struct contact_run run = {0}; sides != BOTH_SIDES && next_run(manifold, &run);) {
            sides = sides_blocked_at(run, direction, manifold->cast->scratch);
        }
        memo_add(&manifold->anywhere, direction, sides);
    }
    return sides == BOTH_SIDES;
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
    struct face face = manifold_face(manifold, (long double)(-arm.y * side),
                                     (long double)(arm.x * side), contact->tag);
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
        manifold_consider(manifold, face);
    }
    return chosen != NULL;
}

static enum standing standing_of(struct manifold *manifold, struct contact_run run, vec2 arm,
                                 int side, bool firm)
{
    const struct cast *cast = manifold->cast;
    bool opposed = sign_of(cross(arm, cast->by)) == -side;
    unsigned covered;
    if (!memo_find(&manifold->here, arm, &covered)) {
        covered = sides_blocked_at(run, arm, cast->scratch);
        memo_add(&manifold->here, arm, covered);
    }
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
                manifold_consider(manifold, face);
            }
        }
    }
}

void manifold_choose_face(struct manifold *manifold)
{
    if (manifold->at_start || !take_flat_face(manifold)) {
        ARRAY_SORT(&manifold->contacts, compare_contacts);
        for (struct contact_run run = {0}; next_run(manifold, &run);) {
            manifold->here.count = 0;
            for (const struct contact *contact = run.begin; contact < run.end; contact++) {
                weigh_faces(manifold, run, contact);
            }
        }
    }
}
