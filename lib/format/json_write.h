/* A streaming JSON writer, which places the commas and brackets and adds no spaces.
 *
 * Each call that writes a value takes the member's `key`, a word that needs no escaping. The key is
 * NULL at the top level, in an array, and after json_put_key(). Text is held back until the
 * outermost value ends, so nothing else may write to the stream before then. The caller looks for
 * write errors on the stream. */
#pragma once

#include <stdio.h>

#include "geom/shape.h"

/* Set `out` and zero the rest. */
struct json_writer {
    FILE *out;
    bool comma_due;
    bool break_due; /* set it to begin the next value or member on a new line */
    size_t depth;
    char closers[16]; /* the bracket that ends each open object or array */
    size_t held;
    char text[640]; /* what is held back; most records fit */
};

/* Gives a writer that has begun an object. json_end_line() ends it, and all that is open in it. */
struct json_writer json_begin_line(FILE *out);
void json_end_line(struct json_writer *json);

void json_begin_object(struct json_writer *json, const char *key);
void json_begin_array(struct json_writer *json, const char *key);

/* Ends the innermost `count` objects and arrays. */
void json_end(struct json_writer *json, size_t count);

/* Writes a key that may hold any text. Its value must follow. */
void json_put_key(struct json_writer *json, const char *key);

/* A NULL text or point, and an empty box, are written as null. Raw text must be valid JSON. A point
 * is [x,y] and a box [minx,miny,maxx,maxy]. */
void json_put_string(struct json_writer *json, const char *key, const char *text);
void json_put_raw(struct json_writer *json, const char *key, const char *text);
void json_put_count(struct json_writer *json, const char *key, size_t count);
void json_put_fixed(struct json_writer *json, const char *key, int64_t steps);
void json_put_point(struct json_writer *json, const char *key, const vec2 *point);
void json_put_box(struct json_writer *json, const char *key, box2 box);

/* Writes the text as a string, or else raw: for ids and properties, which may be either. */
void json_put_value(struct json_writer *json, const char *key, const char *text, bool is_string);
