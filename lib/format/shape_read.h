/* Reads shapes in every spelling. A reader keeps its buffers from one shape to the next.
 * Each function gives NULL on failure; only json_shape() knows where the fault is. */
#pragma once

#include <stdatomic.h>

#include "base/limits.h"
#include "format/document.h"
#include "geom/transform.h"

#define ELLIPSES_DEFERRED_PAST (MAX_ELLIPSE_VERTICES / 20) /* see `defers_ellipses` */
#define TOO_MANY_ELLIPSES "the ellipses have more than the limit of %zu vertices in all"

/* The warning for the key in a reader's `unread`. */
#define UNREAD_WARNING "\"%s\" may hold geometry, but is not read here"

#define TOTALS_WARNING "this looks like a row of totals, but is read as an item; delete it if so"

/* The "type" of an item that is a tile layer. It is no shape, and json_shape() says so. */
#define GRID_TYPE "grid"

/* Zero it and set `arena`. */
struct shape_reader {
    struct arena *arena; /* receives the shapes */

    /* Of the shapes that were read since shape_reader_restart(). */
    bool collapsed;     /* one calls for COLLAPSED_WARNING */
    bool totals;        /* the row of a table calls for TOTALS_WARNING */
    const char *unread; /* a constant key that calls for UNREAD_WARNING, or NULL */
    int32_t srid;       /* that they state, or 0; a shape that states another is an error */
    bool repeats;       /* a polygon has the same vertex twice in a row */
    vec2 repeated;      /* the first such vertex */
    size_t ellipse_vertices;
    atomic_size_t *shared_ellipse_vertices; /* counts in its place for a whole scene; may be NULL */

    /* To tessellate as many ellipses as the limit allows takes seconds. With this set, once there
     * are many, an ellipse that is in no group may be given as a stand-in; see shape_is_deferred().
     */
    bool defers_ellipses;

    /* Of a scene that is one JSON document: what it takes outside `arena` and the document's tree.
     * With 0 there is no limit; see shape_reader_check_bytes(). */
    size_t scene_bytes;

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

/* Fails, at the node, when the scene and `more` bytes would pass MAX_JSON_SCENE_BYTES. */
bool shape_reader_check_bytes(const struct shape_reader *reader, const struct json *doc,
                              const cJSON *node, size_t more, struct collide_error *err);

static inline void shape_reader_restart(struct shape_reader *reader)
{
    reader->collapsed = false;
    reader->totals = false;
    reader->repeats = false;
    reader->unread = NULL;
    reader->srid = 0;
    reader->ellipse_vertices = 0;
}

/* Is it a stand-in, which has a type and nothing else? */
static inline bool shape_is_deferred(const struct collide_shape *shape)
{
    return shape->type == SHAPE_ELLIPSE && shape->count == 0;
}

/* Makes the ellipse that it stands for. Gives NULL when memory runs out. */
const struct collide_shape *shape_from_deferred(struct arena *arena,
                                                const struct collide_shape *stand_in);

/* An SRID names a coordinate system, and 0 an unknown one. Sets *known to `other` if it is 0, and
 * fails, without saying where, when the two are different systems. */
bool srid_join(int32_t *known, int32_t other, struct collide_error *err);

/* Takes any letter case, and "poly". Fails with a suggestion. */
bool shape_type_parse(const char *name, size_t length, enum shape_type *out,
                      struct collide_error *err);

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

/* The shape of that type with these numbers, as a literal lists them. */
const struct collide_shape *listed_shape(struct shape_reader *reader, enum shape_type type,
                                         const double *numbers, size_t count,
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

/* Is it GeoJSON beyond doubt, with a type as RFC 7946 spells it and the member that the type needs?
 * Its other members are then foreign, whatever their names. */
bool geojson_is_typed(const cJSON *object);

/* The "features" of a FeatureCollection, or of an object with no GeoJSON type. Else NULL. */
const cJSON *geojson_features(const cJSON *object);

/* The key of a member besides `content` that holds geometry in another GeoJSON type, or NULL. */
const char *geojson_stray_member(const cJSON *object, const cJSON *content);

/* Fails for the data.json of LDtk's simplified export. It has the x, y, width and height of a
 * level, and would pass for one rect. */
bool json_refuse_ldtk_export(const struct json *doc, const cJSON *object,
                             struct collide_error *err);
