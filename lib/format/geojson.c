/* The geometry of GeoJSON (RFC 7946), taken as plane. */
#include "format/shape_private.h"

#include <strings.h>

#include "base/text.h"

enum geojson_type {
    GEO_POINT,
    GEO_LINE_STRING,
    GEO_POLYGON,
    GEO_MULTI_POINT,
    GEO_MULTI_LINE_STRING,
    GEO_MULTI_POLYGON,
    GEO_GEOMETRY_COLLECTION,
    GEO_FEATURE,
    GEO_FEATURE_COLLECTION,
    GEO_TYPE_COUNT
};

static const char *const type_names[GEO_TYPE_COUNT] = {
    "Point",        "LineString",         "Polygon", "MultiPoint",        "MultiLineString",
    "MultiPolygon", "GeometryCollection", "Feature", "FeatureCollection",
};

bool is_geojson(const cJSON *object)
{
    return json_get(object, "coordinates") || json_get(object, "geometry") ||
           json_get(object, "geometries") || json_get(object, "features");
}

static bool read_position(struct shape_reader *reader, const cJSON *node)
{
    if (!json_unpack(reader->doc, node, reader->err)) {
        return false;
    }
    if (!cJSON_IsArray(node) || !node->child || !node->child->next) {
        return reader_fail(reader, node, "expected [x, y]");
    }
    size_t count = 0;
    const cJSON *item;
    cJSON_ArrayForEach(item, node) {
        if (count >= 2 && cJSON_IsNull(item)) {
            continue; /* a missing Z or M, which JSON cannot write as NaN */
        }
        double value;
        if (!json_number(reader->doc, item, &value, reader->err)) {
            return false;
        }
        if (count++ < 2 && !ARRAY_PUSH(&reader->numbers, value)) {
            return error_memory(reader->err);
        }
    }
    return true;
}

static bool read_positions(struct shape_reader *reader, const cJSON *node, enum shape_type type)
{
    if (!cJSON_IsArray(node)) {
        return reader_fail(reader, node, "expected an array of positions");
    }
    size_t first = reader->numbers.count;
    if (json_is_packed(node) && !reader_add_packed(reader, node)) {
        return false;
    }
    const cJSON *position;
    cJSON_ArrayForEach(position, node) {
        if (!read_position(reader, position)) {
            return false;
        }
    }
    size_t count = (reader->numbers.count - first) / 2;
    return reader_end_ring(reader, type, count) || json_error_at(reader->doc, node, reader->err);
}

static const struct collide_shape *read_part(struct shape_reader *reader, const cJSON *node,
                                             enum shape_type type)
{
    reader->numbers.count = reader->rings.count = 0;
    bool ok = cJSON_IsArray(node) || reader_fail(reader, node, "expected an array");
    ok = ok && (type == SHAPE_POLYLINE || json_unpack(reader->doc, node, reader->err));
    if (ok && !node->child && !json_is_packed(node)) {
        return shape_group(reader->arena, NULL, 0);
    }
    if (type == SHAPE_POLYGON) {
        for (const cJSON *ring = node->child; ok && ring; ring = ring->next) {
            ok = read_positions(reader, ring, type);
        }
    } else if (ok) {
        ok = type == SHAPE_POINT ? read_position(reader, node) : read_positions(reader, node, type);
    }
    if (!ok) {
        return NULL;
    }
    struct figure figure = {.type = type,
                            .xy = reader->numbers.items,
                            .count = reader->numbers.count / 2,
                            .ring_sizes = reader->rings.count > 1 ? reader->rings.items : NULL,
                            .rings = reader->rings.count};
    figure.type = type == SHAPE_POLYLINE && figure.count == 2 ? SHAPE_LINE : type;
    return reader_locate(reader, node,
                         reader_place(reader, &figure, RING_STATES_CLOSURE, affine_move(0, 0)));
}

static const struct collide_shape *read_point(struct shape_reader *reader, const cJSON *node)
{
    return read_part(reader, node, SHAPE_POINT);
}

static const struct collide_shape *read_line(struct shape_reader *reader, const cJSON *node)
{
    return read_part(reader, node, SHAPE_POLYLINE);
}

static const struct collide_shape *read_polygon(struct shape_reader *reader, const cJSON *node)
{
    return read_part(reader, node, SHAPE_POLYGON);
}

static const struct {
    const char *key;
    bool many;
    node_reader *read;
} contents[GEO_TYPE_COUNT] = {
    [GEO_POINT] = {"coordinates", false, read_point},
    [GEO_LINE_STRING] = {"coordinates", false, read_line},
    [GEO_POLYGON] = {"coordinates", false, read_polygon},
    [GEO_MULTI_POINT] = {"coordinates", true, read_point},
    [GEO_MULTI_LINE_STRING] = {"coordinates", true, read_line},
    [GEO_MULTI_POLYGON] = {"coordinates", true, read_polygon},
    [GEO_GEOMETRY_COLLECTION] = {"geometries", true, geojson_shape},
    [GEO_FEATURE] = {"geometry", false, geojson_shape},
    [GEO_FEATURE_COLLECTION] = {"features", true, geojson_shape},
};

/* The type with this name in any letter case, or -1. */
static int type_named(const char *name)
{
    for (int type = 0; name && type < GEO_TYPE_COUNT; type++) {
        if (strcasecmp(name, type_names[type]) == 0) {
            return type;
        }
    }
    return -1;
}

bool geojson_is_typed(const cJSON *object)
{
    const char *name = cJSON_GetStringValue(json_get(object, "type"));
    int type = name ? text_find(name, type_names, GEO_TYPE_COUNT) : -1;
    return type >= 0 && json_get(object, contents[type].key);
}

const cJSON *geojson_features(const cJSON *object)
{
    int type = type_named(cJSON_GetStringValue(json_get(object, "type")));
    bool collects = type == GEO_FEATURE_COLLECTION || (type < 0 && !json_get(object, "shapes"));
    return collects ? json_get(object, "features") : NULL;
}

const char *geojson_stray_member(const cJSON *object, const cJSON *content)
{
    static const char *const keys[] = {"coordinates", "geometry", "geometries", "features"};
    for (const cJSON *member = object->child; member; member = member->next) {
        bool is_filled = member != content && (member->child || json_is_packed(member));
        int key = is_filled ? text_find(member->string, keys, COUNT_OF(keys)) : -1;
        if (key >= 0) {
            return keys[key];
        }
    }
    return NULL;
}

static bool read_type(struct shape_reader *reader, const cJSON *object, int *type)
{
    const char *name = json_get(object, "geometry")   ? type_names[GEO_FEATURE]
                       : json_get(object, "features") ? type_names[GEO_FEATURE_COLLECTION]
                                                      : NULL;
    if (!json_get_string(reader->doc, object, "type", &name, reader->err)) {
        return false;
    }
    if (!name) {
        return reader_fail(reader, object, "expected a GeoJSON object with a \"type\"");
    }
    *type = type_named(name);
    if (*type >= 0) {
        return json_check_repeats(reader->doc, object, reader->err);
    }
    error_unknown(reader->err, "GeoJSON type", name, type_names, GEO_TYPE_COUNT);
    return json_error_at(reader->doc, json_get(object, "type"), reader->err);
}

const struct collide_shape *geojson_shape(struct shape_reader *reader, const cJSON *object)
{
    int type;
    if (!read_type(reader, object, &type)) {
        return NULL;
    }
    const cJSON *content = json_get(object, contents[type].key);
    if (!content) {
        (void)reader_fail(reader, object, "a %s needs \"%s\"", type_names[type],
                          contents[type].key);
        return NULL;
    }
    reader->unread = reader->unread ? reader->unread : geojson_stray_member(object, content);
    if (type == GEO_FEATURE && cJSON_IsNull(content)) {
        return shape_group(reader->arena, NULL, 0);
    }
    return contents[type].many ? json_group(reader, content, contents[type].read)
                               : contents[type].read(reader, content);
}
