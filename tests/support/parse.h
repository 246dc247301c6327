/* Shapes for tables of tests, written as on the command line. */
#pragma once

#include "geom/shape.h"

/* Reads a literal, WKT or JSON, in which a single quote stands for a double one. Shapes joined by
 * " + " are a group. Gives NULL and fills err on a fault. */
const struct collide_shape *try_parse_shape(struct arena *arena, const char *text,
                                            struct collide_error *err);

/* The same, but a fault fails the test. */
const struct collide_shape *parse_shape(struct arena *arena, const char *text);

/* A copy with double quotes in place of single ones. */
char *double_quoted(struct arena *arena, const char *text);

/* The steps of a decimal of up to 9 places, worked out from its digits alone. */
int64_t decimal_to_fixed(const char *decimal);

/* For cmocka_run_group_tests(): *state is an arena that all tests of the group share. */
int arena_set_up(void **state);
int arena_tear_down(void **state);
