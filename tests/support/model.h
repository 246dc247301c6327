/* Shapes on small whole numbers, for the oracle to judge and the library to answer. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    MODEL_RINGS = 3,
    MODEL_PARTS = 160,
    MODEL_POINTS = 1500,
};

/* Within +-4000, which keeps the oracle's products within 64 bits. */
struct spot {
    int64_t x, y;
};

enum model_kind {
    MODEL_POINT,
    MODEL_LINE,
    MODEL_POLYLINE,
    MODEL_RECT, /* held as its four corners, the least first */
    MODEL_POLYGON,
    MODEL_CIRCLE,
    MODEL_CAPSULE,
    MODEL_KINDS
};

struct model_part {
    enum model_kind kind;
    int64_t radius;
    size_t first, count; /* among the model's points */
    size_t rings, ring_sizes[MODEL_RINGS];
};

/* The union of its parts. */
struct model {
    size_t part_count, point_count;
    struct model_part parts[MODEL_PARTS];
    struct spot points[MODEL_POINTS];
};

/* The source of every choice: a fuzzer's bytes while they last, and then a seeded generator. */
struct dice {
    uint64_t state;
    const uint8_t *bytes;
    size_t left;
};

/* A number from least to most, both included. */
int64_t dice_roll(struct dice *dice, int64_t least, int64_t most);

#define MODEL_BIT(kind) (1U << (kind))
#define MODEL_ANY (MODEL_BIT(MODEL_KINDS) - 1)
#define MODEL_ROUND (MODEL_BIT(MODEL_CIRCLE) | MODEL_BIT(MODEL_CAPSULE))
#define MODEL_STRAIGHT (MODEL_ANY & ~MODEL_ROUND)

/* From 1 to most_parts parts of the given kinds, with coordinates from 0 to `size`. On so few
 * coordinates, shared corners, collinear edges and degenerate parts are the common case. */
void model_random(struct model *model, struct dice *dice, unsigned kinds, int64_t most_parts,
                  int64_t size);

/* A board of `across` by `across` squares of side 2, most of them filled, some by a triangle. */
void model_tiles(struct model *model, struct dice *dice, int64_t across);

/* A jagged polygon or polyline of `count` points, in a band from x = 0 to count / 4. */
void model_jagged(struct model *model, struct dice *dice, enum model_kind kind, int64_t count);

void model_move(struct model *model, struct spot by);

/* Gives the shape as JSON that `collide test` reads. The caller frees it. */
char *model_json(const struct model *model);
