/* Shapes in every spelling, alone and on the lines of a batch. */
#include "format/shape_read.h"
#include "harness.h"

static void read_as(struct text text, enum shape_type hint)
{
    struct arena arena = {0};
    struct shape_reader reader = {.arena = &arena, .has_hint = hint != SHAPE_GROUP, .hint = hint};
    struct collide_error err = {0};
    struct json doc;
    const struct collide_shape *shape = NULL;
    if (shape_syntax_of(text.bytes) != SYNTAX_JSON) {
        shape = text_shape(&reader, text.bytes, &err);
    } else if (json_parse(&doc, &arena, INPUT, 1, text.bytes, text.length, &err)) {
        shape = json_shape(&reader, &doc, doc.root, &err);
    }
    harness_require(shape || err.message[0], "a refusal has a message");
    harness_require(!shape || shape_is_empty(shape) || box_covers(BOX_ALL, shape->box),
                    "a shape lies within the range");
    shape_reader_free(&reader);
    arena_free(&arena);
}

void fuzz_target(struct text text)
{
    static const enum shape_type hints[] = {SHAPE_GROUP, SHAPE_POINT, SHAPE_LINE, SHAPE_RECT,
                                            SHAPE_POLYGON};
    read_as(text, hints[text.length % COUNT_OF(hints)]);
    static const char *const runs[] = {"batch " INPUT, "batch --json " INPUT,
                                       "batch --json --against rect:0,0,8,8 " INPUT};
    harness_run(runs[text.length % COUNT_OF(runs)]);
}
