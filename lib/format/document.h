/* JSON documents: cJSON's tree in an arena, with the line of every value and located errors.
 * Look keys up with json_get(), walk arrays with cJSON_ArrayForEach(), and make nodes with
 * json_new(). A node's `valuestring` has a meaning only in a string, its `valuedouble` only in a
 * number, and its `valueint` in none. */
#pragma once

#include <cJSON.h>
#include <math.h>

#include "base/array.h"

struct json_integers {
    uint32_t *values;
    size_t count;
};

struct json {
    const cJSON *root;
    const char *name;       /* of the file or operand, for messages; NULL leaves the place out */
    size_t first_line;      /* on which the text begins; 0 leaves lines out of messages */
    bool has_lines;         /* the text spans lines, so values carry their own */
    bool has_adopted_lines; /* see json_adopt_lines() */
    struct arena *arena;
    ARRAY(struct json_integers) integer_arrays; /* those that were kept from cJSON */
    bool has_packed;                            /* see json_parse_shapes() */
};

/* Parses text[0..length), which must be followed by a NUL, and which need not outlive the call.
 * The tree lives in the arena. A syntax error names its line and cause. */
bool json_parse(struct json *doc, struct arena *arena, const char *name, size_t first_line,
                const char *text, size_t length, struct collide_error *err);

/* As json_parse(), for a level file. Long arrays of plain integers under the keys "data" and
 * "intGridCsv" never become nodes: they look empty, and only json_integers() gives their content.
 */
bool json_parse_level(struct json *doc, struct arena *arena, const char *name, const char *text,
                      size_t length, struct collide_error *err);

/* As json_parse(), for shapes; the text must outlive the tree. In a text of a mebibyte or more,
 * plain lists of three or more positions under the keys "points", "vertices", "holes" and
 * "coordinates" are packed: they look empty, but json_print() and the functions below know them.
 * From 64 KiB, so are the rows of plain values under the key "cells". */
bool json_parse_shapes(struct json *doc, struct arena *arena, const char *name, size_t first_line,
                       const char *text, size_t length, struct collide_error *err);

/* For a file that may be a level or shapes: does what both of the above do. */
bool json_parse_any(struct json *doc, struct arena *arena, const char *name, const char *text,
                    size_t length, struct collide_error *err);

static inline bool json_is_packed(const cJSON *node)
{
    return node->type == cJSON_Array && node->valuestring;
}

/* How many values a row of cells has, or how many numbers json_packed_read() gives of a list of
 * positions: x and y of each. */
static inline size_t json_packed_count(const cJSON *array)
{
    return (size_t)array->valuedouble;
}
void json_packed_read(const cJSON *array, double *out);

#define JSON_PACKED_STRING_BYTES 64 /* the most for a string in a packed row, with its NUL */

/* Walks an array that has nodes, or a packed row of cells. */
struct json_cursor {
    const cJSON *next;
    const char *at;
    cJSON value;
    char text[JSON_PACKED_STRING_BYTES];
};

void json_cursor_begin(struct json_cursor *cursor, const cJSON *array);

/* Gives NULL at the end. A value of a packed row is in no tree, and lasts until the next call. */
const cJSON *json_cursor_next(struct json_cursor *cursor);

/* Gives a packed list its nodes, and leaves any other node alone. */
bool json_unpack(const struct json *doc, const cJSON *node, struct collide_error *err);

/* Gives an array of whole numbers below 2^32, with nodes or without. The values live in the
 * document's arena, and the caller may change them. */
bool json_integers(const struct json *doc, const cJSON *array, struct json_integers *out,
                   struct collide_error *err);

/* The line on which the value begins. */
size_t json_line(const struct json *doc, const cJSON *node);

/* Takes the member `key` out of every object, and makes its number the line of that object and of
 * all within it. Any other value is on line 1. Fails if the member is neither a line nor null. */
bool json_adopt_lines(struct json *doc, const char *key, struct collide_error *err);

/* Puts "FILE:LINE: PATH: " before the message, as in "wall.json:3: points[2]: ". */
void json_locate(const struct json *doc, const cJSON *node, struct collide_error *err);

/* Both give false: the first for a message that is already set, the second as error_set(). */
#define json_error_at(doc, node, err) (json_locate(doc, node, err), error_false())
#define json_fail(doc, node, err, ...) (error_set(err, __VA_ARGS__), json_error_at(doc, node, err))

/* Sets "out of memory" at the node's place. Gives false. */
static inline bool json_fail_memory(const struct json *doc, const cJSON *node,
                                    struct collide_error *err)
{
    error_memory(err);
    return json_error_at(doc, node, err);
}

/* The member with exactly this key. Gives NULL when there is none, or `object` is no object. */
const cJSON *json_get(const cJSON *object, const char *key);

/* The slow path of json_number(), which is the one to call. */
bool json_other_number(const struct json *doc, const cJSON *node, double *out,
                       struct collide_error *err);

/* Reads a finite number, also one in quotes. */
static inline bool json_number(const struct json *doc, const cJSON *node, double *out,
                               struct collide_error *err)
{
    if (node && node->type == cJSON_Number && isfinite(node->valuedouble)) {
        *out = node->valuedouble;
        return true;
    }
    return json_other_number(doc, node, out, err);
}

/* Is the node there, and not null? */
static inline bool json_given(const cJSON *node)
{
    return node && !cJSON_IsNull(node);
}

/* The typed getters. Each leaves *out alone when the node is absent (NULL) or null, and fails with
 * its place when it has another type. Numbers and booleans may stand in quotes. Strings and arrays
 * point into the tree. */
bool json_read_number(const struct json *doc, const cJSON *node, double *out,
                      struct collide_error *err);
bool json_read_whole(const struct json *doc, const cJSON *node, int64_t least, int64_t most,
                     int64_t *out, struct collide_error *err);
bool json_read_string(const struct json *doc, const cJSON *node, const char **out,
                      struct collide_error *err);
bool json_read_array(const struct json *doc, const cJSON *node, const cJSON **out,
                     struct collide_error *err);

/* Gives the position of the string among `names`. An empty string counts as absent. */
bool json_read_choice(const struct json *doc, const cJSON *node, const char *const *names,
                      size_t count, int *out, struct collide_error *err);

/* A bool, as in collide's own files, is true or false. A flag, as editors write it, may also be
 * 1 or 0, or have capitals. json_is_flag() gives false, and no message, for what is no flag. */
bool json_read_bool(const struct json *doc, const cJSON *node, bool *out,
                    struct collide_error *err);
bool json_read_flag(const struct json *doc, const cJSON *node, bool *out,
                    struct collide_error *err);
bool json_is_flag(const cJSON *node, bool *out);

/* json_get_TYPE(doc, object, key, ...) is json_read_TYPE() of the member with that key. */
#define json_get_number(doc, in, key, ...) json_read_number(doc, json_get(in, key), __VA_ARGS__)
#define json_get_whole(doc, in, key, ...) json_read_whole(doc, json_get(in, key), __VA_ARGS__)
#define json_get_string(doc, in, key, ...) json_read_string(doc, json_get(in, key), __VA_ARGS__)
#define json_get_array(doc, in, key, ...) json_read_array(doc, json_get(in, key), __VA_ARGS__)
#define json_get_choice(doc, in, key, ...) json_read_choice(doc, json_get(in, key), __VA_ARGS__)
#define json_get_bool(doc, in, key, ...) json_read_bool(doc, json_get(in, key), __VA_ARGS__)
#define json_get_flag(doc, in, key, ...) json_read_flag(doc, json_get(in, key), __VA_ARGS__)

/* Fails when the object lacks the member, or it is null. */
bool json_require(const struct json *doc, const cJSON *object, const char *key,
                  struct collide_error *err);

/* Fails unless the node is an object that repeats no key. */
bool json_check_object(const struct json *doc, const cJSON *node, struct collide_error *err);

/* Fails when the object repeats a key. */
bool json_check_repeats(const struct json *doc, const cJSON *object, struct collide_error *err);

/* Fails when it is no object, repeats a key, or has a key that is not listed. */
bool json_check_keys(const struct json *doc, const cJSON *object, const char *const *keys,
                     size_t count, struct collide_error *err);

/* The value as compact JSON that is safe to print, or NULL when memory runs out. */
char *json_print(struct arena *arena, const cJSON *node);

/* A finite number as json_print() prints it: the shortest text that reads back the same. */
char *json_print_number(struct arena *arena, double value);

/* These build a tree for a syntax other than JSON. Each gives NULL when memory runs out. `type` is
 * one of cJSON's, and a string's text is copied. */
cJSON *json_new(struct arena *arena, int type, size_t line);
cJSON *json_new_string(struct arena *arena, const char *text, size_t length, size_t line);
cJSON *json_copy_childless(struct arena *arena, const cJSON *node);

/* Makes a number that prints as `digits`, which must outlive it. Gives NULL when memory runs out.
 */
cJSON *json_new_number(struct arena *arena, double value, const char *digits);

enum json_end {
    JSON_FIRST,
    JSON_LAST
};

/* Makes a new node the first or last child of `parent`, and returns it; gives NULL if either is
 * NULL. The key must outlive the node, and is NULL in an array. */
cJSON *json_insert(cJSON *parent, enum json_end end, const char *key, cJSON *node);
