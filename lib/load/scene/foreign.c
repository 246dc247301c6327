#include "load/scene/foreign.h"

#include <string.h>

#include "base/text.h"
#include "format/shape_read.h"
#include "load/scene/grid.h"

/* A slip of the pen counts too, as its own message says what was meant. */
static bool names_shape_type(const cJSON *type)
{
    const char *name = cJSON_GetStringValue(type);
    enum shape_type known;
    struct collide_error ignored;
    return name && (shape_type_parse(name, strlen(name), &known, &ignored) ||
                    text_suggest(name, shape_type_names, SHAPE_TYPE_COUNT));
}

/* A level has lists and records under keys of its own, where a shape has little but geometry. */
static bool is_foreign_object(const cJSON *object)
{
    if (names_shape_type(json_get(object, "type")) || grid_is_item(object) ||
        geojson_is_typed(object) || json_get(object, "shape") || json_get(object, "shapes")) {
        return false;
    }
    bool has_geometry = false;
    for (const cJSON *member = object->child; member; member = member->next) {
        bool is_ours = json_shape_key(member->string);
        bool has_parts = cJSON_IsArray(member) || cJSON_IsObject(member);
        if (!is_ours && has_parts && !text_equal(member->string, "properties")) {
            return true;
        }
        has_geometry |= is_ours;
    }
    return !has_geometry;
}

bool foreign_explain(const struct json *doc, size_t position, struct collide_error *err)
{
    /* Once an item has been read, the file is a scene. */
    if (err->status != COLLIDE_BAD_INPUT || position != 1) {
        return false;
    }
    const cJSON *first = doc->root;
    while (cJSON_IsArray(first) && first->child) {
        first = first->child;
    }
    bool is_foreign = cJSON_IsObject(first) ? is_foreign_object(first) : !cJSON_IsString(first);
    if (!is_foreign || geojson_features(doc->root)) {
        return false;
    }
    return json_refuse_ldtk_export(doc, doc->root, err) &&
           json_fail(doc, doc->root, err,
                     "is JSON, but not a shape, a scene or a known kind of map; to read a format "
                     "of your own, give a filter with --jq, or --rules with \"convert\" (see "
                     "collide-maps(5))");
}
