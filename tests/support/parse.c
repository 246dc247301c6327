#include "support/parse.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

#include "format/shape_read.h"

char *double_quoted(struct arena *arena, const char *text)
{
    char *copy = arena_strdup(arena, text);
    for (char *quote = copy; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    return copy;
}

static const struct collide_shape *read_one(struct arena *arena, const char *text,
                                            struct collide_error *err)
{
    struct shape_reader reader = {.arena = arena};
    const struct collide_shape *shape = NULL;
    struct json doc;
    if (shape_syntax_of(text) != SYNTAX_JSON) {
        shape = text_shape(&reader, text, err);
    } else if (json_parse(&doc, arena, NULL, 0, text, strlen(text), err)) {
        shape = json_shape(&reader, &doc, doc.root, err);
    }
    shape_reader_free(&reader);
    return shape;
}

const struct collide_shape *try_parse_shape(struct arena *arena, const char *text,
                                            struct collide_error *err)
{
    shape_array members = {0};
    for (char *next, *at = double_quoted(arena, text); at; at = next ? next + 3 : NULL) {
        if ((next = strstr(at, " + "))) {
            *next = '\0';
        }
        if (!shapes_add(arena, &members, read_one(arena, at, err))) {
            return NULL;
        }
    }
    return members.count == 1 ? members.items[0] : shape_group(arena, members.items, members.count);
}

const struct collide_shape *parse_shape(struct arena *arena, const char *text)
{
    struct collide_error err = {0};
    const struct collide_shape *shape = try_parse_shape(arena, text, &err);
    if (!shape) {
        fail_msg("%s: %s", text, err.message);
        abort(); /* not reached, which cmocka does not declare */
    }
    return shape;
}

int64_t decimal_to_fixed(const char *decimal)
{
    bool negative = *decimal == '-';
    char *at;
    int64_t steps = strtoll(decimal + negative, &at, 10) * COLLIDE_UNIT;
    at += *at == '.';
    for (int64_t worth = COLLIDE_UNIT / 10; *at; worth /= 10) {
        steps += (*at++ - '0') * worth;
    }
    return negative ? -steps : steps;
}

int arena_set_up(void **state)
{
    *state = calloc(1, sizeof(struct arena));
    return *state ? 0 : -1;
}

int arena_tear_down(void **state)
{
    arena_free(*state);
    free(*state);
    return 0;
}
