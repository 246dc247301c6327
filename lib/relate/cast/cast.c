/* Continuous collision detection for a translation, by exact times of impact: shapes that are apart
 * at the start first meet where a vertex of one reaches an edge of the other. Unlike conservative
 * advancement it does not iterate, and needs no convex pieces. Two boxes take the slab test. The
 * cost is that of sweep.c. */
#include "geom/shape_iter.h"
#include "relate/cast/private.h"
#include "relate/overlap.h"
#include "relate/within_distance.h"

bool cast_check_question(const struct question *question, struct collide_error *err)
{
    if (question->relation != COLLIDE_HITS && question->relation != COLLIDE_OVERLAPS) {
        return error_set(err, "a cast goes with hits or overlaps, not with %s",
                         relation_names[question->relation]);
    }
    if (question->tolerance || question->outline) {
        return error_set(err, "a cast does not go with %s",
                         question->outline ? "outlines" : "a tolerance");
    }
    return true;
}

static bool stays_in_range(const struct collide_shape *mover, vec2 by)
{
    if (!box_holds(box_grow(BOX_RANGE, FIXED_MAX), by)) {
        return false;
    }
    if (box_covers(BOX_RANGE, box_move(mover->box, by))) {
        return true;
    }
    /* A radius may reach out of the range. */
    for (size_t i = 0; i < shape_part_count(mover); i++) {
        const struct collide_shape *part = shape_part(mover, i);
        box2 core = box_grow(part->box, -part->radius);
        if (!box_covers(box_join(BOX_RANGE, core), box_move(core, by))) {
            return false;
        }
    }
    return true;
}

bool cast_check_move(const struct collide_shape *mover, vec2 by, struct collide_error *err)
{
    return stays_in_range(mover, by) ||
           error_set(err, "the move %s,%s takes the shape out of the range -1e9 to 1e9",
                     fixed_text(by.x).text, fixed_text(by.y).text);
}

void cast_begin(struct cast *cast, const struct collide_shape *mover, vec2 by,
                const struct question *question, enum cast_goal goal, struct arena *scratch)
{
    assert(question->relation == COLLIDE_HITS || question->relation == COLLIDE_OVERLAPS);
    cast->bound = 1;
    cast->reach = cast->by = by;
    cast->box = box_grow(mover->box, question->margin);
    cast->mover = mover;
    cast->margin = question->margin;
    cast->overlaps = question->relation == COLLIDE_OVERLAPS;
    cast->goal = goal;
    cast->scratch = scratch;
    cast->found = cast->inside = cast->needs_union = false;
    cast->time = TIME_END;
    cast->tag = CAST_NEIGHBOUR;
    cast->kept.items = NULL;
    cast->kept.count = cast->kept.capacity = 0;
}

int64_t cast_limit(const struct cast *cast)
{
    double x = (double)cast->reach.x;
    double y = (double)cast->reach.y;
    double travel = sqrt(x * x + y * y);
    return (int64_t)(travel + float_slack(travel));
}

bool cast_admits(const struct cast *cast, const struct cast_time *time, bool open)
{
    return time_compare(time, &cast->time) <= 0 && (!open || time_compare(time, &TIME_END) < 0);
}

/* At least that share of the span, and at most all of it. */
static int64_t share_at_least(int64_t span, double share)
{
    int64_t size = min64((int64_t)((double)llabs(span) * share) + 1, llabs(span));
    return span < 0 ? -size : size;
}

void cast_record(struct cast *cast, const struct cast_time *time, bool open)
{
    static const struct cast_time start = {.den = 1};
    time = time_sign(time) > 0 ? time : &start;
    int order = time_compare(time, &cast->time);
    if (order > 0 || (open && time_compare(time, &TIME_END) == 0)) {
        return;
    }
    cast->touched = true;
    if (cast->offered == CAST_NEIGHBOUR) {
        return;
    }
    if (order < 0) {
        cast->time = *time;
        double bound = (time->value + time->error) * (1 + 1e-15);
        if (bound < cast->bound) {
            cast->bound = bound;
            cast->reach =
                (vec2){share_at_least(cast->by.x, bound), share_at_least(cast->by.y, bound)};
        }
        /* Under hits, nothing that was met later is touched by now. */
        cast->kept.count = cast->overlaps ? cast->kept.count : 0;
    }
    if (order < 0 || cast->offered < cast->tag) {
        cast->tag = cast->offered;
    }
    cast->found = true;
}

void cast_record_inside(struct cast *cast)
{
    cast_record(cast, &TIME_START, false);
    cast->inside |= cast->offered != CAST_NEIGHBOUR;
}

static void hit_straight_edges(struct cast *cast, const struct cast_pair *pair, void *context)
{
    (void)context;
    struct impact_span span;
    if (impact_of_edges(pair->e, cast->by, pair->f, &span) && time_sign(&span.enter) >= 0) {
        cast_record(cast, &span.enter, false);
    }
}

/* The context says whether the mover must enter, and not only touch. */
static void hit_round_edges(struct cast *cast, const struct cast_pair *pair, void *context)
{
    bool open = *(const bool *)context;
    struct round_impact impact;
    for (int i = 0; i < edge_end_count(pair->e); i++) {
        if (impact_with_capsule(pair->e[i], cast->by, pair->f, pair->radius, open, &impact)) {
            cast_record(cast, &impact.time, open);
        }
    }
    vec2 back = vec_reversed(cast->by);
    for (int i = 0; edge_end_count(pair->e) == 2 && i < edge_end_count(pair->f); i++) {
        if (impact_with_capsule(pair->f[i], back, pair->e, pair->radius, open, &impact)) {
            cast_record(cast, &impact.time, open);
        }
    }
}

/* A ray against a small part, with one cross product for each vertex. */
static void hit_by_ray(struct cast *cast, vec2 start, const struct collide_shape *part)
{
    for (size_t r = 0; r < part->rings; r++) {
        struct ring ring = part_ring(part, r);
        int last = 0;
        for (size_t i = 0; i < ring.count; i++) {
            int side = sign_of(cross(cast->by, vec_sub(ring.points[i], start)));
            if (side == 0 || side == -last) {
                struct cast_time time = side ? time_at_line(start, cast->by, &ring.points[i - 1])
                                             : time_at_point(start, cast->by, ring.points[i]);
                if (time.num >= 0 && time.value <= cast->bound + time.error) {
                    cast_record(cast, &time, false);
                }
            }
            last = side;
        }
    }
}

/* Do the parts overlap at the start, whatever else their shapes hold? */
static bool start_inside(const struct cast *cast, const struct cast_pair *pair)
{
    if (pair->radius) {
        return shapes_within(pair->p, pair->q, (struct distance_bound){cast->margin, true}, NULL);
    }
    return (pair->p->core == CORE_AREA || pair->q->core == CORE_AREA) &&
           shapes_overlap(pair->p, pair->q, cast->scratch);
}

static void hit_parts(struct cast *cast, const struct cast_pair *pair, void *context)
{
    (void)context;
    if (box_meets(cast->box, pair->q->box) && shape_hits(pair->p, pair->q, cast->margin)) {
        cast_record(cast, &TIME_START, false);
        if (cast->goal == CAST_CONTACT && !cast->inside && start_inside(cast, pair)) {
            cast_record_inside(cast);
        }
    } else if (cast_is_still(cast)) {
        return;
    } else if (pair->radius) {
        sweep_edges(cast, pair, hit_round_edges, &(bool){false});
    } else if (pair->p->core == CORE_POINT && !pair->q->index) {
        hit_by_ray(cast, pair->p->points[0], pair->q);
    } else {
        sweep_edges(cast, pair, hit_straight_edges, NULL);
    }
}

/* Sets `touched` if the parts hit in time, and records nothing. */
static void touch_parts(struct cast *cast, const struct cast_pair *pair)
{
    uint64_t tag = cast->offered;
    cast->offered = CAST_NEIGHBOUR;
    hit_parts(cast, pair, NULL);
    cast->offered = tag;
}

static void overlap_any_parts(struct cast *cast, const struct cast_pair *pair, void *context)
{
    (void)context;
    if (box_meets(cast->box, pair->q->box) && start_inside(cast, pair)) {
        cast_record_inside(cast);
        return;
    }
    bool touched_before = cast->touched;
    bool thin = !cast->margin && (part_is_thin(pair->p) || part_is_thin(pair->q));
    cast->touched = false;
    if (pair->radius && !cast_is_still(cast)) {
        sweep_edges(cast, pair, hit_round_edges, &(bool){true});
    } else if (!cast_is_still(cast)) {
        overlap_parts(cast, pair);
    }
    bool enters_round = pair->radius && cast->touched;
    if (thin && !cast->touched) {
        touch_parts(cast, pair);
    }
    cast->needs_union |= thin && cast->touched && !enters_round;
    cast->touched |= touched_before;
}

/* Is the part on offer wanted again, for the union or for the contact? */
static bool must_keep(const struct cast *cast)
{
    if (!cast->touched || cast_is_done(cast) || (cast->inside && cast->offered > cast->tag)) {
        return false;
    }
    return cast->goal == CAST_CONTACT || (cast->overlaps && !cast->margin);
}

static bool keep(struct cast *cast, const struct collide_shape *part)
{
    if (part) {
        (void)ARRAY_PUSH_IN(cast->scratch, &cast->kept, (struct cast_part){part, cast->offered});
    }
    return true;
}

/* The slab test, for a mover that is a box too. Narrows the span to when the two meet on one axis,
 * where the target lies from `low` to `high` ahead. Gives false if they never do. */
static bool clip_to_slab(int64_t low, int64_t high, int64_t by, struct impact_span *span)
{
    if (by == 0) {
        span->squarely &= low < 0 && high > 0;
        return low <= 0 && high >= 0;
    }
    int64_t enter = by > 0 ? low : -high;
    int64_t leave = by > 0 ? high : -low;
    int64_t speed = llabs(by);
    if ((int128)enter * (int64_t)span->enter.den > (int128)(int64_t)span->enter.num * speed) {
        span->enter.num = enter;
        span->enter.den = speed;
    }
    if ((int128)leave * (int64_t)span->leave.den < (int128)(int64_t)span->leave.num * speed) {
        span->leave.num = leave;
        span->leave.den = speed;
    }
    return true;
}

static void meet_boxes(struct cast *cast, box2 box)
{
    vec2 low = vec_sub(box.min, cast->box.max);
    vec2 high = vec_sub(box.max, cast->box.min);
    struct impact_span span;
    span.enter.num = 0;
    span.enter.den = span.leave.num = span.leave.den = 1;
    span.squarely = true;
    if (!clip_to_slab(low.x, high.x, cast->by.x, &span) ||
        !clip_to_slab(low.y, high.y, cast->by.y, &span)) {
        return;
    }
    int128 duration = span.leave.num * span.enter.den - span.enter.num * span.leave.den;
    if (duration < 0) {
        return;
    }
    struct cast_time time = time_ratio(span.enter.num, span.enter.den);
    if (box_overlaps(cast->box, box)) {
        cast_record_inside(cast);
    } else if (!cast->overlaps || (span.squarely && duration > 0)) {
        cast_record(cast, &time, false);
    } else if (cast->goal == CAST_CONTACT) {
        cast->touched = cast_admits(cast, &time, false);
    }
}

static bool moves_a_box(const struct cast *cast)
{
    return cast->mover->is_box && !cast->margin;
}

static bool begin_offer(struct cast *cast, box2 box, uint64_t tag)
{
    cast->offered = tag;
    cast->touched = false;
    return !shape_is_empty(cast->mover) && box_meets(cast_window(cast), box) &&
           !(cast->inside && tag > cast->tag);
}

static bool offer_part(struct cast *cast, const struct collide_shape *part, uint64_t tag)
{
    if (!begin_offer(cast, part->box, tag)) {
        return false;
    }
    if (part->is_box && moves_a_box(cast)) {
        meet_boxes(cast, part->box);
    } else {
        sweep_parts(cast, part, cast->overlaps ? overlap_any_parts : hit_parts, NULL);
    }
    return must_keep(cast) && keep(cast, part);
}

bool cast_offer_box(struct cast *cast, box2 box, uint64_t tag)
{
    assert(box.min.x < box.max.x && box.min.y < box.max.y);
    if (!begin_offer(cast, box, tag)) {
        return false;
    }
    if (moves_a_box(cast)) {
        meet_boxes(cast, box);
        return cast->goal == CAST_CONTACT && must_keep(cast) &&
               keep(cast, shape_rect(cast->scratch, box));
    }
    struct arena_mark mark = arena_mark(cast->scratch);
    const struct collide_shape *rect = shape_rect(cast->scratch, box);
    if (rect && offer_part(cast, rect, tag)) {
        return true;
    }
    arena_rewind(cast->scratch, mark);
    return false;
}

bool cast_offer(struct cast *cast, const struct collide_shape *shape, uint64_t tag)
{
    if (shape->type != SHAPE_GROUP) {
        return offer_part(cast, shape, tag);
    }
    if (!begin_offer(cast, shape->box, tag)) {
        return false;
    }
    struct ranking ranking;
    ranking_by_travel(&ranking, cast->box, cast->by);
    struct ranked_part_cursor parts;
    ranked_parts_begin(&parts, shape, &ranking);
    bool kept = false;
    for (const struct collide_shape *part; (part = ranked_parts_next(&parts, cast_limit(cast)));) {
        kept |= offer_part(cast, part, tag);
        if (cast_is_done(cast) || (cast->inside && cast->tag <= tag)) {
            break;
        }
    }
    return kept;
}

const struct collide_shape *cast_kept_union(const struct cast *cast)
{
    if (cast->kept.count == 1) {
        return cast->kept.items[0].part;
    }
    shape_array parts = {0};
    for (size_t i = 0; i < cast->kept.count; i++) {
        if (!shapes_add(cast->scratch, &parts, cast->kept.items[i].part)) {
            return NULL;
        }
    }
    return shape_group(cast->scratch, parts.items, parts.count);
}

/* A mover that enters areas as soon as it touches them has run in no seam of theirs. At the start
 * it may lie in one already, which takes the normal away. */
bool cast_needs_neighbours(const struct cast *cast)
{
    if (!cast->needs_union || cast->inside) {
        return false;
    }
    if (!cast->found || time_sign(&cast->time) == 0) {
        return true;
    }
    for (size_t i = 0; i < cast->kept.count; i++) {
        const struct collide_shape *part = cast->kept.items[i].part;
        if (part_is_thin(part)) {
            return true;
        }
        const struct question hits = {.relation = COLLIDE_HITS};
        struct cast_hit touch =
            shape_cast(cast->mover, cast->by, part, &hits, CAST_TIME, cast->scratch);
        if (touch.found && time_compare(&touch.time, &cast->time) < 0) {
            return true;
        }
    }
    return false;
}

static int64_t share_toward_zero(int64_t span, const struct cast_time *time)
{
    int64_t size = time_floor(time, llabs(span));
    return span < 0 ? -size : size;
}

/* Gives a share that was rounded toward 0 the step that takes it out of a face with that normal. */
static int64_t share_off_face(int64_t share, int64_t span, int64_t normal,
                              const struct cast_time *time)
{
    if (span == 0 || sign_of(normal) != sign_of(span)) {
        return share;
    }
    struct cast_time reached = time_ratio(llabs(share), llabs(span));
    return time_compare(&reached, time) < 0 ? share + sign_of(span) : share;
}

static int compare_parts(const void *a, const void *b)
{
    const struct cast_part *p = a;
    const struct cast_part *q = b;
    if (p->tag != q->tag) {
        return COMPARE(p->tag, q->tag);
    }
    int order = vec_compare(&p->part->box.min, &q->part->box.min);
    return order ? order : vec_compare(&p->part->box.max, &q->part->box.max);
}

struct cast_hit cast_finish(struct cast *cast)
{
    if (cast->needs_union && !cast->inside && !cast_is_done(cast)) {
        ARRAY_SORT(&cast->kept, compare_parts); /* so that a tie never improves on the best */
        overlap_union(cast);
    }
    struct cast_hit hit = {.found = cast->found};
    if (!cast->found || cast->goal == CAST_ANY) {
        return hit;
    }
    hit.time = cast->time;
    hit.t = time_floor(&hit.time, COLLIDE_UNIT);
    hit.move.x = share_toward_zero(cast->by.x, &hit.time);
    hit.move.y = share_toward_zero(cast->by.y, &hit.time);
    hit.distance = (int64_t)(vec_length(hit.move) + 0.5L);
    hit.tag = cast->tag;
    if (cast->goal == CAST_CONTACT && !cast->scratch->failed && !contact_of_boxes(cast, &hit)) {
        /* Among equal contacts the first is taken, whatever order the broad phase had. */
        ARRAY_SORT(&cast->kept, compare_parts);
        contact_describe(cast, &hit);
        hit.move.x = share_off_face(hit.move.x, cast->by.x, hit.normal.x, &hit.time);
        hit.move.y = share_off_face(hit.move.y, cast->by.y, hit.normal.y, &hit.time);
    }
    return hit;
}

struct cast_hit shape_cast(const struct collide_shape *mover, vec2 by,
                           const struct collide_shape *target, const struct question *question,
                           enum cast_goal goal, struct arena *scratch)
{
    struct arena_mark mark = arena_mark(scratch);
    struct cast cast;
    cast_begin(&cast, mover, by, question, goal, scratch);
    cast_offer(&cast, target, 0);
    struct cast_hit hit = cast_finish(&cast);
    arena_rewind(scratch, mark);
    return hit;
}
