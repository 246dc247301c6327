/* Edge classification, as in a polygon clipper: splits an edge where outlines cross it, and
 * tells for each interval which of its sides up to three shapes fill. The cost is O(k log k) for
 * k edges near it, and a ray cast for each area. Unlike a clipper it keeps crossings as exact
 * fractions and builds no points or polygons, so holes, seams and outlines that cross themselves
 * need no special case. Only cores count: a radius is left out.
 *
 *     struct edge_walk walk = {.scratch = scratch};
 *     edge_walk_begin(&walk, a, b);
 *     edge_walk_add(&walk, 0, shape);
 *     for (struct walk_interval s; edge_walk_next(&walk, &s);) ...
 *
 * One walk serves many edges, and is fastest when each begins near an end of the last. It grows in
 * scratch, which must not be rewound meanwhile. Without memory it sets scratch's `failed`. */
#pragma once

#include "geom/locate.h"
#include "geom/predicates.h"

/* A cover is SIDE_LEFT and SIDE_RIGHT for the sides that areas fill, and these. */
enum {
    WALK_ALONG_AREA = 4, /* an edge of an area runs along the interval */
    WALK_ALONG_PATH = 8  /* an edge of a path does */
};

enum {
    WALK_SHAPES = 3,
    WALK_MEMOS = 8
};

struct walk_interval {
    struct fraction from, to;
    unsigned cover[WALK_SHAPES];
};

struct walk_part {
    unsigned shape, sides;
};

struct walk_event {
    struct fraction at;
    uint32_t part;
    uint8_t flips;  /* the sides that the part starts or stops filling */
    uint8_t along;  /* WALK_ALONG_AREA or WALK_ALONG_PATH, for an edge that joins or leaves */
    int8_t joining; /* 1 or -1 */
};

struct edge_walk {
    struct arena *scratch;
    vec2 a, b;
    ARRAY(struct walk_part) parts;
    ARRAY(struct walk_event) events;
    int64_t counts[WALK_SHAPES][4]; /* how many parts or edges set each bit of the cover */
    size_t next_event;
    struct fraction at;
    bool started;
    bool exposed; /* the last interval was, for edge_walk_next_exposed() */
    struct {      /* the ends of the last edge that came near a big part */
        const struct collide_shape *part;
        struct reference_point ends[2];
    } memos[WALK_MEMOS];
};

/* Starts on the edge from a to b, which differ. */
void edge_walk_begin(struct edge_walk *walk, vec2 a, vec2 b);

/* Adds a shape, whose cover will be cover[slot]; call it before edge_walk_next(). The result often
 * spares adding the next. */
enum walk_summary {
    WALK_CLEAR,  /* the shape covers no interval */
    WALK_BURIED, /* one part fills both sides throughout; the ALONG bits may be missing */
    WALK_MIXED,  /* anything is possible */
};
enum walk_summary edge_walk_add(struct edge_walk *walk, unsigned slot,
                                const struct collide_shape *shape);

/* Gives the open intervals in order from a to b. */
bool edge_walk_next(struct edge_walk *walk, struct walk_interval *out);

/* Adds to `ends` the two ends of each piece of the edge that the shape does not fill on both sides.
 * An end that fixed point cannot hold is moved by at most 1e-6, along the edge where that can be
 * done. */
void edge_walk_exposed(struct edge_walk *walk, const struct collide_shape *shape,
                       const vec2 edge[2], vec_array *ends);

/* One step of edge_walk_exposed(), for the shapes in slot 0: passes the next interval, and adds to
 * or amends `ends`. Gives false at the end of the edge. */
bool edge_walk_next_exposed(struct edge_walk *walk, vec_array *ends);

/* The sides of the next interval that just one part in the slot fills. */
static inline unsigned edge_walk_filled_once(const struct edge_walk *walk, unsigned slot)
{
    return (walk->counts[slot][0] == 1 ? SIDE_LEFT : 0U) |
           (walk->counts[slot][1] == 1 ? SIDE_RIGHT : 0U);
}
