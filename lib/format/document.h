/* JSON documents: cJSON's tree in an arena, with the line of every value and located errors.
 * Look keys up with json_get(), walk arrays with cJSON_ArrayForEach(), and never read `valueint`,
 * which holds the line. */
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
    const char *name;  /* of the file or operand, for messages; NULL leaves the place out */
    size_t first_line; /* on which the text begins; 0 leaves lines out of messages */
    bool has_lines;    /* the text spans lines, so values carry their own */
    struct arena *arena;
    ARRAY(struct json_integers) lifted;
};

/* Parses text[0..length), which must be followed by a NUL, and which need not outlive the call.
 * The tree lives in the arena. A syntax error names its line and cause. */
bool json_parse(struct json *doc, struct arena *arena, const char *name, size_t first_line,
                const char *text, size_t length, struct collide_error *err);

/* The same for a level file. Long arrays of plain integers under the keys "data" and "intGridCsv"
 * never become nodes: they look empty, and only json_integers() gives their content. */
bool json_parse_level(struct json *doc, struct arena *arena, const char *name, const char *text,
                      size_t length, struct collide_error *err);

/* Gives an array of whole numbers below 2^32, lifted or not. The values live in the document's
 * arena, and the caller may change them. */
bool json_integers(const struct json *doc, const cJSON *array, struct json_integers *out,
                   struct collide_error *err);

/* The line on which the value begins. */
size_t json_line(const struct json *doc, const cJSON *node);

/* Puts "FILE:LINE: PATH: " before the message, as in "wall.json:3: points[2]: ". */
void json_locate(const struct json *doc, const cJSON *node, struct collide_error *err);

/* Both give false: the first for a message that is already set, the second as error_set(). */
#define json_error_at(doc, node, err) (json_locate(doc, node, err), error_false())
#define json_fail(doc, node, err, ...) (error_set(err, __VA_ARGS__), json_error_at(doc, node, err))

/* The member with exactly this key. Gives NULL when there is none, or `object` is no object. */
const cJSON *json_get(const cJSON *object, const char *key);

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

/* These leave *out alone when the member is absent or null, and fail when it has another type.
 * Numbers and booleans may stand in quotes; a string points into the tree. */
bool json_get_number(const struct json *doc, const cJSON *object, const char *key, double *out,
                     struct collide_error *err);
bool json_get_bool(const struct json *doc, const cJSON *object, const char *key, bool *out,
                   struct collide_error *err);
bool json_get_string(const struct json *doc, const cJSON *object, const char *key, const char **out,
                     struct collide_error *err);
bool json_get_array(const struct json *doc, const cJSON *object, const char *key, const cJSON **out,
                    struct collide_error *err);

/* Fails when the object repeats a key. */
bool json_check_repeats(const struct json *doc, const cJSON *object, struct collide_error *err);

/* Fails when it is no object, repeats a key, or has a key that is not listed. */
bool json_check_keys(const struct json *doc, const cJSON *object, const char *const *keys,
                     size_t count, struct collide_error *err);

/* The value as compact JSON that is safe to print, or NULL when memory runs out. */
char *json_print(struct arena *arena, const cJSON *node);

/* A finite number as json_print() spells it: the shortest text that reads back the same. */
char *json_print_number(struct arena *arena, double value);
