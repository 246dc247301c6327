/* Propagation of reachable intervals through a trapezoidal decomposition. A range of x widens by
 * what the walker can steer while it crosses a cell, and the portals cut it. Cells are taken in
 * order of height, so that ranges which part round a wall merge again, and p passes take
 * O(p log p). No time is stepped: the drift is a closed form of the depth below the apex, so a long
 * fall gathers no error.
 *
 * A flight with a band of apexes is bounded as in interval arithmetic. Below the band it is as slow
 * as the lowest apex makes it. Within the band it crosses each cell as if from rest, and may turn
 * in any. */
#include "nav/jump/flight.h"

#define FURTHEST_DRIFT 2e18

struct tracing {
    struct flight_tracer *tracer;
    const struct flight *flight;
    pass_visitor *visit;
    void *context;
    bool is_stopped;
};

/* How far the walker can steer between its apex and that depth below it. */
static double drift(struct jump_arc arc, int64_t depth)
{
    double share = (double)depth / arc.height;
    return arc.width * (share < 1 ? sqrt(share) / 2 : (1 + share) / 4);
}

static int64_t round_up(double length)
{
    return (int64_t)max_double(min_double(length, FURTHEST_DRIFT), -FURTHEST_DRIFT) + 1;
}

/* By how much the range is wider on each side at that height. */
static int64_t spread(const struct pass *pass, int64_t y)
{
    double since = drift(pass->arc, y - pass->apex) - pass->anchor;
    return round_up(pass->rises ? -since : since);
}

static struct x_range widen(struct x_range range, int64_t by)
{
    return (struct x_range){range.low - by, range.high + by};
}

/* The range at a height that the pass spans, were the cell's sides gone. */
static struct x_range pass_range_at(const struct pass *pass, int64_t y)
{
    return widen(pass->range, spread(pass, y));
}

box2 pass_box(const struct pass *pass)
{
    struct x_range range = pass_range_at(pass, pass->rises ? pass->top : pass->bottom);
    return (box2){{range.low, pass->top}, {range.high, pass->bottom}};
}

/* The least of sign * x - spread along a side of the area, at the heights that it shares with the
 * pass. In a rise that is concave, and so least at an end; in a fall it may be least where the
 * parabola is parallel to the side. */
static int64_t least_lead(const struct pass *pass, const struct trapezoid *area,
                          const int64_t side[2], int64_t sign)
{
    int64_t top = max64(pass->top, area->top);
    int64_t bottom = min64(pass->bottom, area->bottom);
    if (side[0] == side[1] || area->top == area->bottom) {
        return sign * side[0] - spread(pass, pass->rises ? top : bottom);
    }
    int64_t least = min64(sign * trapezoid_side_at(area, side, top) - spread(pass, top),
                          sign * trapezoid_side_at(area, side, bottom) - spread(pass, bottom));
    double slope = (double)(sign * (side[1] - side[0])) / (double)(area->bottom - area->top);
    if (pass->rises || slope <= 0) {
        return least;
    }
    double root = pass->arc.width / (4 * slope);
    double depth = root * root / pass->arc.height;
    if (depth <= (double)(top - pass->apex) || depth >= (double)(bottom - pass->apex)) {
        return least;
    }
    int64_t y = clamp64(pass->apex + (int64_t)depth, top, bottom);
    return min64(least, sign * trapezoid_side_at(area, side, y) - spread(pass, y));
}

/* Both are connected, so they miss each other only if one lies to a side at every height. */
bool pass_meets(const struct pass *pass, const struct trapezoid *area)
{
    return area->top <= pass->bottom && area->bottom >= pass->top &&
           least_lead(pass, area, area->left, 1) <= pass->range.high &&
           least_lead(pass, area, area->right, -1) <= -pass->range.low;
}

vec2 pass_point(const struct pass *pass, const struct jump_cell *cell, int64_t x, int64_t y)
{
    struct x_range range = pass_range_at(pass, y);
    struct x_range room = trapezoid_range_at(&cell->area, y);
    x = clamp64(x, range.low, range.high);
    return (vec2){clamp64(x, room.low, room.high), y};
}

static void enqueue(struct tracing *tracing, bool rises, uint32_t cell, int64_t y,
                    struct x_range range)
{
    struct flight_tracer *tracer = tracing->tracer;
    int64_t value = (int64_t)cell << 32 | (int64_t)tracer->ranges.count;
    if (!ARRAY_PUSH_IN(tracer->arena, &tracer->ranges, range) ||
        !heap_push(rises ? &tracer->rising : &tracer->falling, tracer->arena, rises ? -y : y,
                   value)) {
        tracing->is_stopped = true;
    }
}

static void cross_portals(struct tracing *tracing, bool rises, const struct jump_cell *cell,
                          struct x_range range)
{
    const struct cell_portal *portals = tracing->tracer->map->portals.items;
    struct portal_run run = rises ? cell->up : cell->down;
    size_t end = (size_t)run.first + run.count;
    size_t at = run.first;
    for (size_t high = end; at < high;) {
        size_t middle = at + (high - at) / 2;
        if (portals[middle].range.high < range.low) {
            at = middle + 1;
        } else {
            high = middle;
        }
    }
    for (; at < end && portals[at].range.low <= range.high; at++) {
        enqueue(tracing, rises, rises ? portals[at].above : portals[at].below,
                rises ? cell->area.top : cell->area.bottom,
                x_range_common(range, portals[at].range));
    }
}

static bool offer(struct tracing *tracing, const struct pass *pass)
{
    tracing->tracer->steps++;
    enum pass_verdict verdict = tracing->visit(tracing->context, pass);
    tracing->is_stopped |= verdict == PASS_STOP;
    return verdict == PASS_GO_ON;
}

/* Does a slanted ceiling close in faster than a rising walker can steer away? That is the lead of
 * a fall, run backward. */
static bool is_cut_off(const struct pass *pass, const struct trapezoid *room)
{
    struct pass backward = *pass;
    backward.rises = false;
    return least_lead(&backward, room, room->right, 1) + 4 < pass->range.low ||
           least_lead(&backward, room, room->left, -1) + 4 < -pass->range.high;
}

/* Makes a pass below the band of apexes, and goes on from its end. The sides of the cell hold it
 * back only above `held_from`, as it may take off from anywhere below that. */
static void make_pass(struct tracing *tracing, struct pass pass, int64_t held_from)
{
    const struct jump_cell *cell = &tracing->tracer->map->cells.items[pass.cell];
    const struct trapezoid *room = &cell->area;
    if (!offer(tracing, &pass)) {
        return;
    }
    pass.bottom = held_from;
    if (room->left[0] != room->left[1] || room->right[0] != room->right[1]) {
        if (pass.rises && is_cut_off(&pass, room)) {
            return;
        }
        pass.range.high = min64(pass.range.high, least_lead(&pass, room, room->right, 1));
        pass.range.low = max64(pass.range.low, -least_lead(&pass, room, room->left, -1));
    }
    int64_t y = pass.rises ? pass.top : pass.bottom;
    struct x_range range = x_range_common(pass_range_at(&pass, y), trapezoid_range_at(room, y));
    if (range.low > range.high) {
        return;
    }
    if (pass.rises && y == pass.apex) {
        enqueue(tracing, tracing->flight->high < y, pass.cell, y, range);
    } else {
        cross_portals(tracing, pass.rises, cell, range);
    }
}

static void cross_band(struct tracing *tracing, bool rises, uint32_t number, struct x_range range)
{
    const struct flight *flight = tracing->flight;
    const struct jump_cell *cell = &tracing->tracer->map->cells.items[number];
    int64_t top = max64(cell->area.top, flight->high);
    int64_t bottom = min64(cell->area.bottom, flight->low);
    box2 room = trapezoid_box(&cell->area);
    range = widen(range, round_up(drift(flight->arc, bottom - top)));
    range = x_range_common(range, (struct x_range){room.min.x, room.max.x});
    struct pass pass = {number, top, bottom, rises, range, 0, top, {0, flight->arc.height}};
    if (!offer(tracing, &pass)) {
        return;
    }
    if (rises) {
        enqueue(tracing, false, number, top, range);
    }
    if (rises ? top > flight->high : bottom < flight->low) {
        cross_portals(tracing, rises, cell, range);
    } else if (!rises) {
        range = x_range_common(range, trapezoid_range_at(&cell->area, bottom));
        if (range.low <= range.high) {
            enqueue(tracing, false, number, bottom, range);
        }
    }
}

static void enter_cell(struct tracing *tracing, bool rises, uint32_t number, int64_t y,
                       struct x_range range)
{
    const struct flight *flight = tracing->flight;
    if (rises ? y <= flight->low : y < flight->low) {
        cross_band(tracing, rises, number, range);
        return;
    }
    const struct trapezoid *room = &tracing->tracer->map->cells.items[number].area;
    struct pass pass = {.cell = number,
                        .top = rises ? max64(room->top, flight->low) : y,
                        .bottom = rises ? y : room->bottom,
                        .rises = rises,
                        .range = range,
                        .anchor = drift(flight->arc, y - flight->low),
                        .apex = flight->low,
                        .arc = flight->arc};
    make_pass(tracing, pass, pass.bottom);
}

static int by_low(const void *a, const void *b)
{
    return COMPARE(((const struct x_range *)a)->low, ((const struct x_range *)b)->low);
}

/* Takes all the ranges that enter the next cell, and joins those that meet. */
static void take_next(struct tracing *tracing, bool rises)
{
    struct flight_tracer *tracer = tracing->tracer;
    heap *queue = rises ? &tracer->rising : &tracer->falling;
    int64_t key = queue->items[0].key;
    int64_t cell = queue->items[0].value >> 32;
    tracer->merged.count = 0;
    while (queue->count > 0 && queue->items[0].key == key && queue->items[0].value >> 32 == cell) {
        struct x_range range = tracer->ranges.items[(uint32_t)heap_pop(queue).value];
        if (!ARRAY_PUSH_IN(tracer->arena, &tracer->merged, range)) {
            tracing->is_stopped = true;
            return;
        }
    }
    ARRAY_SORT(&tracer->merged, by_low);
    const struct x_range *ranges = tracer->merged.items;
    for (size_t i = 0; i < tracer->merged.count && !tracing->is_stopped;) {
        struct x_range range = ranges[i++];
        for (; i < tracer->merged.count && ranges[i].low <= range.high; i++) {
            range.high = max64(range.high, ranges[i].high);
        }
        enter_cell(tracing, rises, (uint32_t)cell, rises ? -key : key, range);
    }
}

/* All the points of take-off together make one range at the apex. Seen from there, they lie along a
 * fall. */
static void take_off(struct tracing *tracing)
{
    const struct flight *flight = tracing->flight;
    const struct trapezoid *from = &flight->from;
    struct pass pass = {.cell = flight->cell,
                        .top = max64(from->top, flight->low),
                        .bottom = min64(from->bottom, flight->low + flight->rise),
                        .apex = flight->low,
                        .arc = flight->arc};
    if (pass.top <= pass.bottom) {
        pass.range.low = least_lead(&pass, from, from->left, 1);
        pass.range.high = -least_lead(&pass, from, from->right, -1);
        int64_t highest_take_off = pass.top;
        pass.top = max64(tracing->tracer->map->cells.items[flight->cell].area.top, flight->low);
        pass.rises = true;
        make_pass(tracing, pass, highest_take_off);
    }
    int64_t top = max64(from->top, flight->high);
    int64_t bottom = min64(from->bottom, flight->low);
    if (top < flight->low && top <= bottom) {
        struct x_range upper = trapezoid_range_at(from, top);
        struct x_range lower = trapezoid_range_at(from, bottom);
        struct x_range hull = {min64(upper.low, lower.low), max64(upper.high, lower.high)};
        enqueue(tracing, true, flight->cell, bottom, hull);
    }
}

void flight_trace(struct flight_tracer *tracer, const struct flight *flight, pass_visitor *visit,
                  void *context)
{
    assert(flight->high <= flight->low);
    struct tracing tracing = {tracer, flight, visit, context, false};
    tracer->ranges.count = 0;
    tracer->rising.count = 0;
    tracer->falling.count = 0;
    take_off(&tracing);
    while (!tracing.is_stopped && tracer->rising.count > 0) {
        take_next(&tracing, true);
    }
    while (!tracing.is_stopped && tracer->falling.count > 0) {
        take_next(&tracing, false);
    }
}
