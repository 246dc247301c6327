/* The point and the normal of a cast's hit. It gathers the contact manifold: each vertex that lies
 * on an edge at the time of impact, or a radius from it. A round contact has one normal. Straight
 * ones leave a choice, which manifold.c makes. The cost is that of one more sweep. */
#include "relate/cast/manifold.h"
#include "relate/distance.h"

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
        x = offset * (long double)by.y - back * (long double)by.x;
        y = -offset * (long double)by.x - back * (long double)by.y;
    }
    struct face face = manifold_face(manifold, of_mover ? x : -x, of_mover ? y : -y, cast->offered);
    face.standing = face.opposition > 0 || !manifold->at_start ? OPPOSED : NOT_OPPOSED;
    /* The target does not move, so a vertex of its own gives the point more exactly. */
    const vec2 *fixed = of_mover ? impact.end : &v;
    vec2 from = fixed ? *fixed : vec_add(v, manifold->hit->move);
    long double out = (long double)(fixed ? pair->q->radius : pair->q->radius - pair->radius);
    face.point = vec_add(from, (vec2){nearest_step(face.x * out), nearest_step(face.y * out)});
    manifold_consider(manifold, face);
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
    manifold_choose_face(&manifold);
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
            manifold_face(&manifold, (long double)-cast->by.x, (long double)-cast->by.y, 0);
        face.x = back.x;
        face.y = back.y;
    }
    hit->point = face.point;
    hit->normal = (vec2){nearest_step(face.x * COLLIDE_UNIT), nearest_step(face.y * COLLIDE_UNIT)};
}
