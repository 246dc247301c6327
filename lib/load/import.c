#include "load/import.h"

#include <string.h>

#include "geom/shape_index.h"

/* The most that a spatial index takes: once, and for each run of edges or part that it holds. */
enum {
    TREE_BYTES = 1024,
    LEAF_BYTES = 64,
    STRIP_LEAF_BYTES = 160 /* in a strip tree */
};

bool import_spend(struct import *import, size_t bytes, struct collide_error *err)
{
    if (bytes > MAX_IMPORT_BYTES - import->spent) {
        import->exhausted = true;
        return error_set(err,
                         "the map's shapes, properties and named files pass the limit of %zu MiB",
                         MAX_IMPORT_BYTES / MIB);
    }
    import->spent += bytes;
    return true;
}

size_t import_text_bytes(const char *text)
{
    return text ? import_rounded(strlen(text) + 1) : 0;
}

/* The parser bounds the depth. */
static size_t tree_bytes(const cJSON *node)
{
    size_t bytes = 0;
    for (; node; node = node->next) {
        bytes += sizeof *node + import_text_bytes(node->string);
        bytes += node->type == cJSON_String ? import_text_bytes(node->valuestring) : 0;
        bytes += node->child ? tree_bytes(node->child) : 0;
    }
    return bytes;
}

bool import_spend_tree(struct import *import, const struct json *doc, struct collide_error *err)
{
    return import_spend(import, tree_bytes(doc->root), err) || error_at(err, doc->name, 0);
}

bool import_warn_unread(struct import *import, const char *file, size_t line, const char *what,
                        struct collide_error *err)
{
    size_t listed = import->map->unread.count;
    if (listed == MAX_UNREAD_LISTED) {
        what = "more is not read from here on, and is not listed";
    }
    return listed > MAX_UNREAD_LISTED || map_warn_unread(import->map, file, line, what, err);
}

bool import_excuse(struct import *import, const char *what, const struct json *doc,
                   const cJSON *node, struct collide_error *err)
{
    if (err->status != COLLIDE_BAD_INPUT || import->exhausted) {
        return false;
    }
    struct collide_error fault = *err;
    error_within(&fault, "%s", what);
    return map_warn(import->map, doc->name, json_line(doc, node), fault.message, err);
}

void *import_copy(struct import *import, const void *data, size_t size, struct collide_error *err)
{
    if (!import_spend(import, import_rounded(size), err)) {
        return NULL;
    }
    void *copy = arena_copy(&import->map->arena, data, size);
    if (!copy) {
        error_memory(err);
    }
    return copy;
}

const char *import_text(struct import *import, const char *text, struct collide_error *err)
{
    return *text ? import_copy(import, text, strlen(text) + 1, err) : "";
}

/* No less than a part takes with its index. */
static size_t part_bytes(const struct collide_shape *part, size_t points)
{
    size_t bytes = import_rounded(sizeof *part) + points * sizeof(vec2);
    const struct shape_index *index = part->index;
    if (!index) {
        return bytes;
    }
    size_t each = index->edges ? STRIP_LEAF_BYTES : LEAF_BYTES;
    bytes += sizeof *index + TREE_BYTES + index->runs.count * each;
    if (index->cells) {
        size_t rows = (size_t)((part->box.max.y - part->box.min.y) >> index->cell_shift) + 1;
        return bytes + rows * index->cell_columns;
    }
    /* A grid that was begun and given up keeps its memory. A side has a cell for 16 points. */
    return bytes + (part->core == CORE_AREA ? min_size(points * points / 256, MIB) : 0);
}

const struct collide_shape *import_figure(struct import *import, const struct figure *figure,
                                          struct affine place, bool *collapsed,
                                          struct collide_error *err)
{
    const struct collide_shape *shape =
        figure_place(&import->map->arena, figure, place, collapsed, err);
    if (!shape) {
        return NULL;
    }
    if (figure->rx > 0 && shape->count > BIG_CURVE_VERTICES) {
        import->curve_vertices += shape->count;
    }
    if (import->curve_vertices > MAX_CURVE_VERTICES) {
        import->exhausted = true;
        error_set(err, "the map's big ellipses and capsules pass the limit of %zu vertices",
                  MAX_CURVE_VERTICES);
        return NULL;
    }
    size_t points = shape->count > figure->count ? shape->count : figure->count;
    return import_spend(import, part_bytes(shape, points), err) ? shape : NULL;
}

const struct collide_shape *import_group(struct import *import, shape_array parts,
                                         struct collide_error *err)
{
    const struct collide_shape *group = shape_group(&import->map->arena, parts.items, parts.count);
    if (!group) {
        error_memory(err);
        return NULL;
    }
    size_t bytes = import_rounded(sizeof *group) + import_rounded(parts.count * sizeof(void *));
    bytes += group->index ? TREE_BYTES + parts.count * LEAF_BYTES : 0;
    return import_spend(import, bytes, err) ? group : NULL;
}

const struct collide_shape *import_rect(struct import *import, double width, double height,
                                        struct affine place, struct collide_error *err)
{
    const double corners[] = {0, 0, width, height};
    struct figure figure = {.type = SHAPE_RECT, .xy = corners, .count = 2};
    return import_figure(import, &figure, place, NULL, err);
}

bool import_string(struct import *import, const struct json *doc, const cJSON *node,
                   const char **out, struct collide_error *err)
{
    const char *text = "";
    if (!json_read_string(doc, node, &text, err)) {
        return false;
    }
    if (*text) {
        *out = import_text(import, text, err);
        return *out || json_error_at(doc, node, err);
    }
    return true;
}
