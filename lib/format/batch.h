/* The questions of a batch. */
#pragma once

#include "base/source.h"
#include "format/shape_read.h"
#include "relate/relate.h"

/* What "expect" says of a cast, beyond its result. */
struct expected_contact {
    bool asserts_t, asserts_normal;
    bool has_t, has_normal; /* else null is expected */
    int64_t t;
    vec2 normal;
};

struct batch_question {
    const struct collide_shape *a, *b; /* b is NULL if the question leaves it to --against */
    struct question question;
    bool is_cast;
    vec2 by;
    const cJSON *id;          /* NULL without one */
    const cJSON *unknown_key; /* the first; see batch_member_is_known() */
    unsigned asserted;        /* a bit for each relation that has an expected answer */
    unsigned expected;        /* and for each that should hold */
    struct expected_contact contact;
};

/* What the command line says of every question. */
struct batch_defaults {
    struct question question;
    bool relation_given; /* so an "expect" does not choose the relation */
    bool has_b;          /* so a question needs none */
};

/* Reads a question that is a JSON object. On failure `id` and `unknown_key` are still set. */
bool batch_read_json(struct shape_reader *reader, const struct json *doc, const cJSON *object,
                     const struct batch_defaults *defaults, struct batch_question *out,
                     struct collide_error *err);

/* Reads columns with tabs between them, which are overwritten: one or two literals or WKT shapes,
 * and then perhaps a move. Does not say where. */
bool batch_read_text(struct shape_reader *reader, char *text, const struct batch_defaults *defaults,
                     struct batch_question *out, struct collide_error *err);

/* When the member is not one of a question's, says so in `warning`, with what was meant. */
bool batch_member_is_known(const cJSON *member, struct collide_error *warning);

/* Gives the whole text when the source is one JSON document over several lines, and else no bytes.
 * It waits for more than a line only if the first is JSON that plainly goes on. */
bool batch_document(struct source *source, struct text *out, struct collide_error *err);
