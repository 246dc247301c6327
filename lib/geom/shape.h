/* Shapes. A shape is one part, or a flat group of parts that stands for their union.
 * A part is a core (a point, a path or an area) grown by a radius.
 *
 * Constructors allocate in an arena, and give NULL, with its `failed` set, when memory runs out. */
#pragma once

#include "base/array.h"
#include "geom/box.h"

/* What the shape was written as. */
enum shape_type {
    SHAPE_POINT,
    SHAPE_LINE,
    SHAPE_POLYLINE,
    SHAPE_RECT, /* always axis-aligned; a turned one is a polygon */
    SHAPE_POLYGON,
    SHAPE_CIRCLE,
    SHAPE_CAPSULE,
    SHAPE_ELLIPSE, /* axis-aligned, and held as a polygon; a turned one is a polygon */
    SHAPE_GROUP,
    SHAPE_TYPE_COUNT
};

extern const char *const shape_type_names[SHAPE_TYPE_COUNT];

/* What its core covers: a flat polygon is a path, and a line of no length a point. */
enum core {
    CORE_POINT,
    CORE_PATH,
    CORE_AREA,
};

struct collide_shape {
    box2 box; /* with the radius; BOX_EMPTY for an empty shape */
    union {
        /* Of a part: its rings in turn. Each pair of neighbours in a ring is an edge, so the
         * rings of rects, polygons and ellipses repeat their first point. No other neighbours
         * are equal, except that a point is held twice, as one edge of no length. */
        const vec2 *points;
        /* Of a group: its parts, none of them a group or empty. */
        const struct collide_shape *const *parts;
    };
    const uint32_t *ring_ends;       /* one past each ring's last point; NULL for one ring */
    const struct shape_index *index; /* of edges or parts, when there are many */
    int64_t radius;
    uint32_t count; /* of points or parts */
    uint32_t rings;
    uint8_t type;   /* enum shape_type */
    uint8_t core;   /* enum core; of a group, the greatest among its parts */
    bool is_box;    /* an area that fills its box, with no radius */
    bool has_round; /* it or one of its parts has a radius */
    bool collapsed; /* written as an area, but covers none */
};

typedef ARRAY(vec2) vec_array;
typedef ARRAY(box2) box_array;
typedef ARRAY(const struct collide_shape *) shape_array;

/* Appends what a constructor gave. Fails when that is NULL, or memory runs out. */
static inline bool shapes_add(struct arena *arena, shape_array *shapes,
                              const struct collide_shape *shape)
{
    return shape && ARRAY_PUSH_IN(arena, shapes, shape);
}

/* Copies the points. ring_sizes may be NULL for one ring of `count` points. Rings of an area may
 * be open. With no points the result is an empty group. */
const struct collide_shape *shape_make(struct arena *arena, enum shape_type type,
                                       const vec2 *points, size_t count, const size_t *ring_sizes,
                                       size_t rings, int64_t radius);
const struct collide_shape *shape_point(struct arena *arena, vec2 at);
const struct collide_shape *shape_line(struct arena *arena, vec2 a, vec2 b);
const struct collide_shape *shape_rect(struct arena *arena, box2 box);
const struct collide_shape *shape_polygon(struct arena *arena, const vec2 *ring, size_t count);

/* The union. It refers to the parts of the members, which must outlive it. */
const struct collide_shape *shape_group(struct arena *arena,
                                        const struct collide_shape *const *members, size_t count);

/* As shape_group(), but the union of one member is that member. */
static inline const struct collide_shape *shape_union(struct arena *arena, shape_array members)
{
    return members.count == 1 ? members.items[0] : shape_group(arena, members.items, members.count);
}

/* A moved copy that shares nothing with the original. */
const struct collide_shape *shape_moved(struct arena *arena, const struct collide_shape *shape,
                                        vec2 by);

static inline bool shape_is_empty(const struct collide_shape *shape)
{
    return shape->count == 0;
}

static inline size_t shape_part_count(const struct collide_shape *shape)
{
    return shape->type == SHAPE_GROUP ? shape->count : 1;
}

static inline const struct collide_shape *shape_part(const struct collide_shape *shape, size_t i)
{
    return shape->type == SHAPE_GROUP ? shape->parts[i] : shape;
}

/* Is the part neither a bare point nor a bare path? */
static inline bool part_has_area(const struct collide_shape *part)
{
    return part->core == CORE_AREA || part->radius > 0;
}

/* Is the part all of its box: a rect, an axis-aligned line or a point? */
static inline bool part_fills_box(const struct collide_shape *part)
{
    bool is_flat = part->box.min.x == part->box.max.x || part->box.min.y == part->box.max.y;
    return part->is_box || (is_flat && part->rings == 1);
}

/* Is it one part with one ring, and so neither empty, a union, nor a polygon with holes? */
static inline bool shape_is_one_ring(const struct collide_shape *shape)
{
    return shape_part_count(shape) == 1 && shape_part(shape, 0)->rings == 1;
}

/* Is it empty, or one part that can stand for the type? A rect is a polygon, a polygon that fills
 * its box a rect, and a polyline of two points a line. Any shape is a SHAPE_GROUP. */
bool shape_has_type(const struct collide_shape *shape, enum shape_type type);

/* Do all of the part's points lie on one line? */
bool part_is_collinear(const struct collide_shape *part);

/* A run of points, with an edge between each pair of neighbours. */
struct ring {
    const vec2 *points;
    size_t count;
};

static inline struct ring part_ring(const struct collide_shape *part, size_t i)
{
    size_t first = i ? part->ring_ends[i - 1] : 0;
    size_t end = part->ring_ends ? part->ring_ends[i] : part->count;
    return (struct ring){part->points + first, end - first};
}

/* For a closed ring, in O(n): 1 if it is convex and turns left (with y up), -1 if it is convex and
 * turns right, and otherwise 0. Collinear vertices are allowed, but no edge that doubles back. */
int ring_convex_turn(struct ring ring);
