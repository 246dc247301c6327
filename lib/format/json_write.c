#include "format/json_write.h"

#include <assert.h>
#include <string.h>

#include "base/decimal.h"
#include "base/escape.h"

enum {
    SHORT_TEXT = 128 /* no key is longer */
};

static void flush(struct json_writer *json)
{
    fwrite(json->text, 1, json->held, json->out);
    json->held = 0;
}

/* Gives the place for the next `size` bytes. */
static inline char *reserve(struct json_writer *json, size_t size)
{
    assert(size <= sizeof json->text);
    if (size > sizeof json->text - json->held) {
        flush(json);
    }
    return json->text + json->held;
}

static inline void hold_until(struct json_writer *json, const char *end)
{
    json->held = (size_t)(end - json->text);
}

static inline void put_char(struct json_writer *json, char c)
{
    *reserve(json, 1) = c;
    json->held++;
}

static inline void put_text(struct json_writer *json, const char *text)
{
    size_t length = strlen(text);
    if (length > sizeof json->text) {
        flush(json);
        fputs(text, json->out);
        return;
    }
    memcpy(reserve(json, length), text, length);
    json->held += length;
}

/* Most strings are short and need no escapes, and those are copied as they are looked through. */
static void put_quoted(struct json_writer *json, const char *text)
{
    char *to = reserve(json, SHORT_TEXT + 2);
    *to++ = '"';
    size_t length = 0;
    for (; length < SHORT_TEXT && escape_json_keeps(text[length]); length++) {
        to[length] = text[length];
    }
    if (text[length]) {
        flush(json);
        escape_json(json->out, text);
        return;
    }
    to[length] = '"';
    hold_until(json, to + length + 1);
}

static void begin_value(struct json_writer *json, const char *key)
{
    char *to = reserve(json, SHORT_TEXT + sizeof ",\n\"\":");
    if (json->comma_due) {
        *to++ = ',';
    }
    if (json->break_due) {
        *to++ = '\n';
    }
    if (key) {
        *to++ = '"';
        for (const char *end = to + SHORT_TEXT; *key && to < end; key++) {
            *to++ = *key;
        }
        assert(!*key);
        *to++ = '"';
        *to++ = ':';
    }
    hold_until(json, to);
    json->comma_due = true;
    json->break_due = false;
}

static inline void end_value(struct json_writer *json)
{
    if (json->depth == 0) {
        flush(json);
    }
}

static void begin_nested(struct json_writer *json, const char *key, char opener, char closer)
{
    assert(json->depth < sizeof json->closers);
    begin_value(json, key);
    put_char(json, opener);
    json->closers[json->depth++] = closer;
    json->comma_due = false;
}

void json_begin_object(struct json_writer *json, const char *key)
{
    begin_nested(json, key, '{', '}');
}

void json_begin_array(struct json_writer *json, const char *key)
{
    begin_nested(json, key, '[', ']');
}

static void put_closers(struct json_writer *json, size_t count)
{
    assert(count <= json->depth);
    for (size_t i = 0; i < count; i++) {
        put_char(json, json->closers[--json->depth]);
        json->comma_due = true;
    }
}

void json_end(struct json_writer *json, size_t count)
{
    put_closers(json, count);
    end_value(json);
}

struct json_writer json_begin_line(FILE *out)
{
    return (struct json_writer){.out = out, .depth = 1, .closers = "}", .held = 1, .text = "{"};
}

void json_end_line(struct json_writer *json)
{
    put_closers(json, json->depth);
    put_char(json, '\n');
    flush(json);
}

void json_put_key(struct json_writer *json, const char *key)
{
    json_put_string(json, NULL, key);
    put_char(json, ':');
    json->comma_due = false;
}

void json_put_value(struct json_writer *json, const char *key, const char *text, bool is_string)
{
    begin_value(json, key);
    if (!text) {
        put_text(json, "null");
    } else if (is_string) {
        put_quoted(json, text);
    } else {
        put_text(json, text);
    }
    end_value(json);
}

void json_put_string(struct json_writer *json, const char *key, const char *text)
{
    json_put_value(json, key, text, true);
}

void json_put_raw(struct json_writer *json, const char *key, const char *text)
{
    json_put_value(json, key, text, false);
}

void json_put_count(struct json_writer *json, const char *key, size_t count)
{
    begin_value(json, key);
    hold_until(json, decimal_write(reserve(json, DECIMAL_MAX_LENGTH), count));
    end_value(json);
}

void json_put_fixed(struct json_writer *json, const char *key, int64_t steps)
{
    begin_value(json, key);
    hold_until(json, fixed_write(reserve(json, sizeof(struct fixed_text)), steps));
    end_value(json);
}

static void put_points(struct json_writer *json, const char *key, const vec2 *points, size_t count)
{
    if (count == 0) {
        json_put_raw(json, key, NULL);
        return;
    }
    json_begin_array(json, key);
    for (size_t i = 0; i < count; i++) {
        json_put_fixed(json, NULL, points[i].x);
        json_put_fixed(json, NULL, points[i].y);
    }
    json_end(json, 1);
}

void json_put_point(struct json_writer *json, const char *key, const vec2 *point)
{
    put_points(json, key, point, point ? 1 : 0);
}

void json_put_box(struct json_writer *json, const char *key, box2 box)
{
    put_points(json, key, (const vec2[]){box.min, box.max}, box_is_empty(box) ? 0 : 2);
}
