/* What the readers of editors' files share: a bound on what a map may expand to, files that name
 * files (import_files.c), and lists of properties (import_properties.c). */
#pragma once

#include "base/limits.h"
#include "base/source.h"
#include "format/document.h"
#include "geom/transform.h"
#include "map/map.h"

/* What an item takes in a space, whose list doubles as it grows. */
#define IMPORT_ITEM_BYTES (2 * sizeof(struct item))

struct import {
    struct map *map;
    const struct file_guard *guard;
    size_t spent;
    size_t curve_vertices;
    bool exhausted; /* it has met a limit on the whole map, so no further level should be tried */
};

/* What an allocation of this size takes in an arena. */
static inline size_t import_rounded(size_t size)
{
    return (size + 15) & ~(size_t)15;
}

/* What a copy of the text takes there. The text may be NULL. */
size_t import_text_bytes(const char *text);

/* Counts bytes toward MAX_IMPORT_BYTES. Fails without saying where. */
bool import_spend(struct import *import, size_t bytes, struct collide_error *err);

/* Counts a parsed document, whose tree is several times as big as its text. Says where it fails. */
bool import_spend_tree(struct import *import, const struct json *doc, struct collide_error *err);

/* As map_warn_unread(), but past MAX_UNREAD_LISTED one last warning stands for all others. */
bool import_warn_unread(struct import *import, const char *file, size_t line, const char *what,
                        struct collide_error *err);

/* Turns the fault in err, which is in something that holds no geometry, into a warning at the node
 * that begins with `what`. Fails if memory ran out, or a limit on the whole map was met. */
bool import_excuse(struct import *import, const char *what, const struct json *doc,
                   const cJSON *node, struct collide_error *err);

/* These copy into the map. They give NULL on failure, without saying where. */
void *import_copy(struct import *import, const void *data, size_t size, struct collide_error *err);
const char *import_text(struct import *import, const char *text, struct collide_error *err);

/* These place a shape in the map, as figure_place() does. They give NULL without saying where. */
const struct collide_shape *import_figure(struct import *import, const struct figure *figure,
                                          struct affine place, bool *collapsed,
                                          struct collide_error *err);
const struct collide_shape *import_rect(struct import *import, double width, double height,
                                        struct affine place, struct collide_error *err);

/* The union of parts that are in the map. Gives NULL without saying where. */
const struct collide_shape *import_group(struct import *import, shape_array parts,
                                         struct collide_error *err);

/* Fails, with its place, when a node that should hold a number of geometry is null. */
static inline bool import_not_null(const struct json *doc, const cJSON *node,
                                   struct collide_error *err)
{
    return !node || node->type != cJSON_NULL ||
           json_fail(doc, node, err, "expected a number, found null");
}

/* As json_read_number(), but only an absent node leaves *out alone: null is an error. */
static inline bool import_number(const struct json *doc, const cJSON *node, double *out,
                                 struct collide_error *err)
{
    return !node || (import_not_null(doc, node, err) && json_number(doc, node, out, err));
}

/* As json_read_whole(), but only an absent node leaves *out alone: null is an error. */
static inline bool import_whole(const struct json *doc, const cJSON *node, int64_t least,
                                int64_t most, int64_t *out, struct collide_error *err)
{
    return import_not_null(doc, node, err) && json_read_whole(doc, node, least, most, out, err);
}

/* Reads a string into the map; leaves *out alone when the node is absent, null or empty. */
bool import_string(struct import *import, const struct json *doc, const cJSON *node,
                   const char **out, struct collide_error *err);

/* The path that the member `key` names, in the arena. Refuses a URL. Gives NULL on failure. */
const char *import_path(struct arena *arena, const struct json *doc, const cJSON *object,
                        const char *key, struct collide_error *err);

/* Reads a file that another has named. The caller frees out->bytes. */
bool import_file(struct import *import, const char *path, struct text *out,
                 struct collide_error *err);

/* As json_parse_level(). A map can name any file at all, so of one that is plainly no JSON object
 * nothing is quoted: the message only says that it is not `what`. */
bool import_parse_json(struct json *doc, struct arena *arena, const char *path, struct text text,
                       const char *what, struct collide_error *err);

/* Properties as they are gathered. The caller frees `items`. */
typedef ARRAY(struct property) property_array;

/* Adds a copy of the name, and the value as it prints. */
bool import_property(struct import *import, property_array *list, const char *name,
                     const cJSON *value, struct collide_error *err);

/* Copies the reference and its path into the map, and appends it to a property's references. *end
 * is the link that ends them, and is moved on. */
bool import_reference(struct import *import, const struct reference ***end,
                      struct reference reference, struct collide_error *err);

/* Moves the list into the map, sorted by name. Of a repeated name, the last counts. */
bool import_properties(struct import *import, property_array *list, struct properties *out,
                       struct collide_error *err);

/* Adds to *own each of `inherited` that it lacks. Both must be sorted by name. */
bool import_inherit(struct import *import, struct properties *own, struct properties inherited,
                    struct collide_error *err);
