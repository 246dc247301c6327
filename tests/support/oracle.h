/* A slow judge of the relations, written from the manual. It shares no code with lib/. */
#pragma once

#include "model.h"

enum oracle_verdict {
    VERDICT_UNKNOWN, /* beyond the oracle, or within the error that the manual allows */
    VERDICT_FALSE,
    VERDICT_TRUE,
};

struct real_point {
    double x, y;
};

struct oracle_options {
    int64_t margin, tolerance;
    bool outline;
};

struct judgement {
    enum oracle_verdict hits, overlaps, touches, contains, inside;
    bool approximate; /* the library may use polygons for round parts, so scale matters */
    double distance;
};

struct judgement oracle_judge(const struct model *a, const struct model *b,
                              struct oracle_options options);

/* The distance from the point to the shape; at most 0 within it. */
double oracle_distance(const struct model *model, struct real_point p);

/* For two convex shapes that overlap: the shortest move of a that parts them. */
struct real_point oracle_push(const struct model *a, const struct model *b);
