/* Reads shapes in every spelling. A reader keeps its buffers from one shape to the next.
 * Each function gives NULL on failure; only json_shape() knows where the fault is. */
#pragma once

#include "format/document.h"
#include "geom/transform.h"

/* Zero it and set `arena`. */
struct shape_reader {
    struct arena *arena; /* receives the shapes */
    bool collapsed;      /* set on reading a shape that calls for COLLAPSED_WARNING */

    /* What a command expects, for bare numbers and JSON that could be several types. */
    bool has_hint;
    enum shape_type hint;

    /* Of the object that json_shape() was last given: its "id", and whether it is more than that
     * and one of our own shapes. */
    const cJSON *id;
    bool labelled;
    enum shape_type written; /* of the last of our own JSON shapes, before it was turned */

    const struct json *doc; /* these two are of the call in progress */
    struct collide_error *err;
    vec_array points;
    ARRAY(double) numbers;
    ARRAY(size_t) rings;
    int depth;
};

void shape_reader_free(struct shape_reader *reader);

enum shape_syntax {
    SYNTAX_PATH,
    SYNTAX_NUMBERS,
    SYNTAX_LITERAL,
    SYNTAX_WKT,
    SYNTAX_JSON,
};

/* What the text is meant as, even if it has faults. */
enum shape_syntax shape_syntax_of(const char *text);

/* A literal, WKT, or with a hint bare numbers. */
const struct collide_shape *text_shape(struct shape_reader *reader, const char *text,
                                       struct collide_error *err);

/* Our JSON shapes, GeoJSON, a string for text_shape(), or an array of any of them as a group. */
const struct collide_shape *json_shape(struct shape_reader *reader, const struct json *doc,
                                       const cJSON *node, struct collide_error *err);

/* Does json_shape() take this key of an object for geometry? */
bool json_shape_key(const char *key);

/* Is the array the points or numbers of the one shape that the reader's hint expects? */
bool json_is_bare_shape(const struct shape_reader *reader, const cJSON *array);

/* Does the object have one of the keys by which GeoJSON is known? */
bool is_geojson(const cJSON *object);
