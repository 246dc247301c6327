#include "format/json_write.h"

#include <assert.h>

#include "base/escape.h"

/* The pieces are a few bytes long, so a call of fputs() would cost more than the copying. */
static void put_text(FILE *out, const char *text)
{
    for (; *text; text++) {
        putc_unlocked(*text, out);
    }
}

static void begin_value(struct json_writer *json, const char *key)
{
    put_text(json->out, json->comma_due ? "," : "");
    put_text(json->out, json->break_due ? "\n" : "");
    if (key) {
        put_text(json->out, "\"");
        put_text(json->out, key);
        put_text(json->out, "\":");
    }
    json->comma_due = true;
    json->break_due = false;
}

static void begin_nested(struct json_writer *json, const char *key, char opener, char closer)
{
    assert(json->depth < sizeof json->closers);
    begin_value(json, key);
    putc_unlocked(opener, json->out);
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

void json_end(struct json_writer *json, size_t count)
{
    assert(count <= json->depth);
    for (size_t i = 0; i < count; i++) {
        putc_unlocked(json->closers[--json->depth], json->out);
        json->comma_due = true;
    }
}

struct json_writer json_begin_line(FILE *out)
{
    struct json_writer json = {.out = out};
    json_begin_object(&json, NULL);
    return json;
}

void json_end_line(struct json_writer *json)
{
    json_end(json, json->depth);
    put_text(json->out, "\n");
}

void json_put_key(struct json_writer *json, const char *key)
{
    json_put_string(json, NULL, key);
    put_text(json->out, ":");
    json->comma_due = false;
}

void json_put_value(struct json_writer *json, const char *key, const char *text, bool is_string)
{
    begin_value(json, key);
    if (is_string) {
        escape_json(json->out, text);
    } else {
        put_text(json->out, text ? text : "null");
    }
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
    fprintf(json->out, "%zu", count);
}

void json_put_fixed(struct json_writer *json, const char *key, int64_t steps)
{
    json_put_raw(json, key, fixed_text(steps).text);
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
