/* Puts one cast to the library and to a slow oracle, which knows only the plain relations. The
 * property tests and a fuzzer share it. */
#pragma once

#include "frame.h"

struct cast_check {
    struct model a, b;
    struct spot by;
    enum collide_relation relation;
    int64_t margin;
};

/* Draws a cast of small shapes of the given kinds. If they may be round, either there is a margin
 * or every part of one shape has a radius. */
void cast_check_draw(struct cast_check *check, struct dice *dice, unsigned kinds,
                     int64_t most_parts);

/* Compares the time with the oracle's, also with the shapes swapped and in a frame that the dice
 * pick, and checks the point and the normal. Counts hits after the start in *later_hits. On a
 * difference it prints the cast as a command line, and gives false. */
bool cast_check_run(const struct cast_check *check, struct dice *dice, size_t *later_hits);
