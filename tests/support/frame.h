/* Hands a model to the library, moved, scaled, mirrored or respelt in ways that change no answer.
 */
#pragma once

#include "collide.h"
#include "model.h"

/* Coordinates must come out with at most 15 significant digits, and within the range. */
struct model_frame {
    const char *name;
    int64_t unit;              /* fixed-point steps for 1 in the model */
    struct collide_vec origin; /* added last */
    bool mirror, transpose;    /* x is negated; then x and y change places */
    bool reverse;              /* parts and points come in the opposite order */
    bool close;                /* rings repeat their first point */
    int64_t pieces; /* if set, edges of polylines and areas are cut into so many; divides `unit` */
    size_t copies;  /* if set, each part stands so many times; odd, to keep the ends of lines */
};

struct collide_vec frame_point(const struct model_frame *frame, struct spot p);
double frame_length(const struct model_frame *frame, int64_t length);

/* The caller frees the shape. Aborts if the library refuses it. */
struct collide_shape *frame_shape(const struct model_frame *frame, const struct model *model);
