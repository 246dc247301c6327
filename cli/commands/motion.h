/* What cast and draw share: the shape that moves, and the value of --by. */
#pragma once

#include "../operand.h"

struct motion {
    struct shape_operand mover;
    vec2 by;
};

/* Reads the first operand and --by, and checks that they and the question make a cast. */
bool motion_read(struct options *options, struct motion *out, struct collide_error *err);
