/* One question about two operands: what `test` and the typed commands share. */
#pragma once

#include "../command.h"

/* Do they hit? Each is a part with one ring, of the type that the command takes in that place. */
typedef bool ask_named_test(const struct collide_shape *first, const struct collide_shape *second);

/* Reads the two operands, each of which must be one shape of its type, and prints the answer.
 * SHAPE_GROUP stands for any shape. `named_test`, unless it is NULL, answers the plain question;
 * shape_relate() answers any other, and takes polygons with holes and empty shapes. */
enum status ask(struct options *options, struct output *out, enum shape_type first,
                enum shape_type second, ask_named_test *named_test);

#define ASKING_COMMAND                                                             \
    .least_operands = 2, .most_operands = 2,                                       \
    .options = OPTIONS_OF_QUESTIONS | OPTION_BIT(OPTION_JSON) | OPTIONS_OF_FILES | \
               OPTION_BIT(OPTION_PUSH_OUT),                                        \
    .formats = FORMAT_BIT(FORMAT_TEXT) | FORMAT_BIT(FORMAT_JSON)

#define TYPED_COMMAND ASKING_COMMAND, .unlisted = OPTIONS_OF_FILES | OPTION_BIT(OPTION_PUSH_OUT)

#define ASKING_DETAILS                                                                 \
    "Prints true or false; --json adds the contact, the gap, a shared point and the\n" \
    "push that ends an overlap. An outline belongs to its shape.\n"                    \
    "Exit status: 0 for true, 1 for false, 2 for any error.\n"

#define TYPED_DETAILS                                                                  \
    "Numbers are split by commas or spaces. An operand may also be a literal, JSON,\n" \
    "WKT or a file that gives one shape of its type. 'collide test --help' has\n"      \
    "those forms, and more options that work here too.\n\n" ASKING_DETAILS
