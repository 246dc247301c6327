/* The questions of a batch. */
#pragma once

#include "base/source.h"
#include "format/shape_read.h"
#include "relate/relate.h"

struct batch_question {
    const struct collide_shape *a, *b;
    struct question question;
    const cJSON *id;          /* NULL without one */
    const cJSON *unknown_key; /* the first; see batch_key_is_known() */
    unsigned asserted;        /* a bit for each relation that has an expected answer */
    unsigned expected;        /* and for each that should hold */
};

/* Fills a question whose `question` holds the defaults. With `relation_given`, an "expect" does not
 * choose the relation. On failure `id` is set if it could be read. */
bool batch_read_json(struct shape_reader *reader, const struct json *doc, const cJSON *object,
                     bool relation_given, struct batch_question *out, struct collide_error *err);

/* Two literals or WKT shapes with a tab between them, which is overwritten. Does not say where. */
bool batch_read_text(struct shape_reader *reader, char *text, struct batch_question *out,
                     struct collide_error *err);

/* When the key is not one of a question's, says so in `warning`, with what was meant. */
bool batch_key_is_known(const char *key, struct collide_error *warning);

/* Gives the whole text when the source is one JSON document over several lines, and else no bytes.
 * It waits for more than a line only if the first is JSON that plainly goes on. */
bool batch_document(struct source *source, struct text *out, struct collide_error *err);
