/* The oracle's exact half. It cuts every edge at every other, in rational numbers, and asks where
 * one sample of each vertex, edge piece and face lies. It knows nothing of radii. */
#pragma once

#include "model.h"

enum stroke_role {
    STROKE_DOT,
    STROKE_LINE,
    STROKE_AREA,
};

struct stroke {
    struct spot from, to;
    enum stroke_role role;
    size_t part;         /* the strokes of a part stand together */
    bool begins, closes; /* `from`, `to` is an end of its line */
    int64_t radius;
};

/* A zeroed region is empty. */
struct region {
    struct stroke *strokes;
    size_t count, capacity;
};

void region_add(struct region *region, struct stroke stroke);
void region_free(struct region *region);

enum whereabouts {
    WHERE_OUTSIDE = 1,
    WHERE_BOUNDARY = 2,
    WHERE_INTERIOR = 4,
    WHERE_COVERED = WHERE_BOUNDARY | WHERE_INTERIOR,
    WHERE_ANYWHERE = WHERE_OUTSIDE | WHERE_COVERED,
};

/* For each place relative to a and b, where its points lie relative to c. */
struct oracle_survey {
    unsigned found[WHERE_INTERIOR + 1][WHERE_INTERIOR + 1];
};

/* b and c may be NULL, for empty regions. */
struct oracle_survey survey_make(const struct region *a, const struct region *b,
                                 const struct region *c);

/* Is there a point that lies so? Each argument is a set of whereabouts. */
bool survey_found(const struct oracle_survey *survey, unsigned in_a, unsigned in_b, unsigned in_c);

/* The point (x / w, y / w), with w above 0. */
struct ratio_point {
    int64_t x, y, w;
};

struct oracle_piece {
    struct ratio_point from, to;
    bool bare; /* there is area on neither side */
};

/* The pieces of the areas' edges that are not interior to their union. The caller frees them. */
struct oracle_piece *region_exposed(const struct region *areas, size_t *count);
