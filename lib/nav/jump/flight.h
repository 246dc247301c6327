/* Flights of a walker under gravity, through the cells of its free space. Points are in half steps.
 *
 * A slower rise can follow any path of a faster one that is cut short, so a flight is fixed by the
 * height of its apex. Steering makes it a range of x at each height. */
#pragma once

#include "base/heap.h"
#include "nav/jump/cells.h"

/* The longest jump on level ground. */
struct jump_arc {
    double width, height;
};

/* It takes off anywhere in `from`, which lies in the cell, at most `rise` below its apex. If `high`
 * and `low` are equal, that is the apex. Otherwise it covers every flight with an apex between
 * them, and more, though the less the nearer they are. */
struct flight {
    struct trapezoid from;
    uint32_t cell;
    int64_t high, low;
    int64_t rise;
    struct jump_arc arc;
};

/* The part of a flight that crosses one cell once. The cell's sides cut it short too. */
struct pass {
    uint32_t cell;
    int64_t top, bottom;
    bool rises;
    struct x_range range; /* where the drift from the apex is `anchor` */
    double anchor;
    int64_t apex;
    struct jump_arc arc; /* of no width, if the range is the same at every height */
};

enum pass_verdict {
    PASS_GO_ON,
    PASS_DROP, /* nothing beyond this pass is wanted */
    PASS_STOP, /* nothing more of the flight is wanted */
};

typedef enum pass_verdict pass_visitor(void *context, const struct pass *pass);

/* Working memory, kept from flight to flight. The caller sets the first two and zeroes the rest. */
struct flight_tracer {
    const struct cell_map *map;
    struct arena *arena;
    size_t steps; /* how many passes it has made */
    ARRAY(struct x_range) ranges, merged;
    heap rising, falling; /* by height, then cell, then position in `ranges` */
};

/* Visits the passes, each after those that lead to it. When memory runs out the arena's `failed` is
 * set. */
void flight_trace(struct flight_tracer *tracer, const struct flight *flight, pass_visitor *visit,
                  void *context);

/* A box that holds the pass. */
box2 pass_box(const struct pass *pass);

/* Does it share a point with an area that lies in its cell? */
bool pass_meets(const struct pass *pass, const struct trapezoid *area);

/* A point of the pass at that height, within the cell, as near to x as it gets. */
vec2 pass_point(const struct pass *pass, const struct jump_cell *cell, int64_t x, int64_t y);

/* Does it fall through the whole cell at full speed? All such passes spread alike. */
static inline bool pass_is_terminal(const struct pass *pass, const struct jump_cell *cell)
{
    return !pass->rises && pass->top == cell->area.top && pass->arc.width > 0 &&
           (double)(pass->top - pass->apex) >= pass->arc.height;
}
