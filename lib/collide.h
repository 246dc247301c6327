/* libcollide: exact collision tests for 2D shapes. See libcollide(3).
 *
 * Coordinates are rounded once to a grid of 1e-9 and must lie within +-1e9. Shapes are immutable,
 * so any number of threads may use one. The library never prints or exits. */
#ifndef COLLIDE_H
#define COLLIDE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define COLLIDE_VERSION "1.1.0"

/* Grid steps in one unit of length. */
#define COLLIDE_UNIT INT64_C(1000000000)

enum collide_status {
    COLLIDE_OK,
    COLLIDE_BAD_INPUT,
    COLLIDE_NO_MEMORY,
};

/* Filled by a call that fails, and left alone by one that succeeds. It may be NULL. */
struct collide_error {
    enum collide_status status;
    char message[1024];
};

/* A point or a move, in grid steps. */
struct collide_vec {
    int64_t x, y;
};

/* An axis-aligned box (AABB) with its outline, in grid steps; min is at most max on both axes. */
struct collide_box {
    struct collide_vec min, max;
};

/* Rounds (x, y) to the grid. Fails when a number is not finite or is out of range. */
enum collide_status collide_vec_make(double x, double y, struct collide_vec *out,
                                     struct collide_error *err);

/* The fast tests: do the two share a point? They allocate nothing and cannot fail. Coordinates
 * must lie within +-1e9 units. A polygon is one ring, in either winding, closed or not, and is
 * filled by the even-odd rule; with no points it is empty. */
bool collide_polyrect(const struct collide_vec *polygon, size_t count, struct collide_box rect);
bool collide_linerect(struct collide_vec a, struct collide_vec b, struct collide_box rect);
bool collide_lineline(struct collide_vec a, struct collide_vec b, struct collide_vec c,
                      struct collide_vec d);
bool collide_pointinpoly(struct collide_vec point, const struct collide_vec *polygon, size_t count);

struct collide_shape;

/* Each constructor copies its arguments, and the caller frees the result with
 * collide_shape_free(). It returns NULL and fills err when a size is negative, a number is not
 * finite or is out of range, or memory runs out. xy holds x and y of each point in turn. */
struct collide_shape *collide_point(double x, double y, struct collide_error *err);
struct collide_shape *collide_line(double x1, double y1, double x2, double y2,
                                   struct collide_error *err);
struct collide_shape *collide_polyline(const double *xy, size_t count, struct collide_error *err);

/* The rectangle whose least corner is (x, y). A zero side gives a line or a point. */
struct collide_shape *collide_rect(double x, double y, double w, double h,
                                   struct collide_error *err);

/* xy holds the outline and then each hole; ring_sizes counts the points of each. */
struct collide_shape *collide_polygon(const double *xy, const size_t *ring_sizes, size_t rings,
                                      struct collide_error *err);
struct collide_shape *collide_circle(double x, double y, double r, struct collide_error *err);
struct collide_shape *collide_capsule(double x1, double y1, double x2, double y2, double r,
                                      struct collide_error *err);

/* The axis-aligned ellipse centred on (x, y), held as a polygon unless it is a circle. */
struct collide_shape *collide_ellipse(double x, double y, double rx, double ry,
                                      struct collide_error *err);

/* The union of the shapes, which stay the caller's and are not NULL. With none it is empty. */
struct collide_shape *collide_group(const struct collide_shape *const *shapes, size_t count,
                                    struct collide_error *err);

/* Accepts NULL. */
void collide_shape_free(struct collide_shape *shape);

/* Gives the bounding box. Returns false for an empty shape, which has none. */
bool collide_shape_box(const struct collide_shape *shape, struct collide_box *out);

enum collide_relation {
    COLLIDE_HITS,     /* they share a point */
    COLLIDE_OVERLAPS, /* their interiors share a point */
    COLLIDE_TOUCHES,  /* hits, and not overlaps */
    COLLIDE_CONTAINS, /* every point of the second is in the first */
    COLLIDE_INSIDE,   /* every point of the first is in the second */
};

/* All zero, or a NULL pointer, asks the plain question. */
struct collide_options {
    double margin;    /* grows the first shape by this radius */
    double tolerance; /* forgives this much along x and y; not with hits, touches or a margin */
    bool outline;     /* each area stands for its outline alone */
};

/* Sets *result to whether a has the relation to b. An empty shape makes every relation false.
 * Fails on options that are negative or do not go together, and when memory runs out. */
enum collide_status collide_relate(const struct collide_shape *a, const struct collide_shape *b,
                                   enum collide_relation relation,
                                   const struct collide_options *options, bool *result,
                                   struct collide_error *err);

enum collide_contact {
    COLLIDE_CONTACT_NONE,
    COLLIDE_CONTACT_TOUCHES,
    COLLIDE_CONTACT_OVERLAPS,
};

/* Lengths and points are in grid steps. */
struct collide_measure {
    enum collide_contact contact; /* after the margin or tolerance */
    bool has_distance;            /* false when a shape is empty */
    bool has_point;               /* false without contact */
    bool has_push;                /* true only for an overlap of two convex shapes */
    int64_t distance;             /* the gap, whatever the margin or tolerance */
    struct collide_vec point;     /* some shared point */
    struct collide_vec push;      /* the shortest move of the first shape that ends the overlap */
};

/* Describes how a and b meet. Fails as collide_relate() does. */
enum collide_status collide_measure(const struct collide_shape *a, const struct collide_shape *b,
                                    const struct collide_options *options,
                                    struct collide_measure *out, struct collide_error *err);

/* Where two shapes are nearest to each other, in grid steps. */
struct collide_closest {
    int64_t distance;
    struct collide_vec on_a, on_b; /* both are one shared point when the shapes hit */
};

/* Gives the two closest points. Returns false if a shape is empty. It allocates nothing. */
bool collide_closest_points(const struct collide_shape *a, const struct collide_shape *b,
                            struct collide_closest *out);

/* Every number is in grid steps, so a `t` of COLLIDE_UNIT is the end of the move. Without a
 * result, all is 0. */
struct collide_hit {
    bool result;               /* the relation holds somewhere on the way */
    bool has_normal;           /* false when the shapes overlap at the start */
    int64_t t;                 /* the time of impact, rounded down */
    int64_t distance;          /* how far the shape has moved by then */
    struct collide_vec move;   /* that move, rounded so as to stay out of the face that is hit */
    struct collide_vec point;  /* a point that the shapes share then */
    struct collide_vec normal; /* of the contact: a unit vector that points to the moving shape */
};

/* Moves a by `by` in a straight line, and finds when it first hits b, or comes to overlap it. Fails
 * on any other relation, on a tolerance or an outline, when the move leaves the range of
 * coordinates, and when memory runs out. */
enum collide_status collide_cast(const struct collide_shape *a, struct collide_vec by,
                                 const struct collide_shape *b, enum collide_relation relation,
                                 const struct collide_options *options, struct collide_hit *out,
                                 struct collide_error *err);

#ifdef __cplusplus
}
#endif

#endif
