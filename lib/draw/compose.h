/* Decides what goes on which panel of a picture, and what its captions say. */
#pragma once

#include "draw/cast_marks.h"
#include "draw/marks.h"
#include "draw/svg.h"
#include "map/against.h"

/* An operand that is one shape. */
struct named_shape {
    struct item item;
    const char *name;
};

/* Set the first four fields and zero the rest. The functions fail only when memory runs out. */
struct composition {
    struct arena *arena;
    struct pair_request request;
    bool asked;              /* the command line puts a question */
    struct drawn_cast *cast; /* or NULL; every shape and map that is added is then its target */

    ARRAY(const struct map *) maps;
    ARRAY(struct named_shape) shapes;
    bool y_up;        /* of any of the shapes */
    struct map scene; /* of the shapes, when they are drawn as items; the caller frees it */
    struct answer_marks marking;
    struct picture picture;
};

/* Adds a shape that was written out as `text`, and gives it as the item with that id. */
bool compose_add_shape(struct composition *composition, const struct collide_shape *shape,
                       const char *text, size_t id, bool y_up, struct item *out);

/* Adds a map, which must outlive the picture. With a `shape_name`, one that comes to a single item
 * is added as a shape of that name. */
bool compose_add_map(struct composition *composition, const struct map *map,
                     const char *shape_name);

/* Fills `picture`. */
bool compose_picture(struct composition *composition, struct collide_error *err);
