/* Our own JSON shapes. */
#include "format/shape_private.h"

#include <assert.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"

enum shape_key {
    SLOT_TYPE,
    SLOT_X,
    SLOT_Y,
    SLOT_POINTS,
    SLOT_W,
    SLOT_H,
    SLOT_R,
    SLOT_RX,
    SLOT_RY,
    SLOT_HOLES,
    SLOT_X1,
    SLOT_Y1,
    SLOT_X2,
    SLOT_Y2,
    SLOT_ROTATION,
    SLOT_SHAPES,
    SLOT_SHAPE,
    SLOT_ID,
    SLOT_COUNT,
    SLOT_GEOJSON = SLOT_COUNT,
    SLOT_REFUSED,
    SLOT_OTHER,
};

/* The first keys are the slots' own names. */
static const struct {
    char name[12];
    enum shape_key slot;
} keys[] = {
    {"type", SLOT_TYPE},
    {"x", SLOT_X},
    {"y", SLOT_Y},
    {"points", SLOT_POINTS},
    {"w", SLOT_W},
    {"h", SLOT_H},
    {"r", SLOT_R},
    {"rx", SLOT_RX},
    {"ry", SLOT_RY},
    {"holes", SLOT_HOLES},
    {"x1", SLOT_X1},
    {"y1", SLOT_Y1},
    {"x2", SLOT_X2},
    {"y2", SLOT_Y2},
    {"rotation", SLOT_ROTATION},
    {"shapes", SLOT_SHAPES},
    {"shape", SLOT_SHAPE},
    {"id", SLOT_ID},
    {"width", SLOT_W},
    {"height", SLOT_H},
    {"radius", SLOT_R},
    {"vertices", SLOT_POINTS},
    {"coordinates", SLOT_GEOJSON},
    {"geometry", SLOT_GEOJSON},
    {"geometries", SLOT_GEOJSON},
    {"features", SLOT_GEOJSON},
    {"angle", SLOT_REFUSED},
    {"scale", SLOT_REFUSED},
    {"hole", SLOT_REFUSED},
    {"transform", SLOT_REFUSED},
    {"anchor", SLOT_REFUSED},
};

#define BIT(slot) (1U << (slot))
#define ORIGIN (BIT(SLOT_X) | BIT(SLOT_Y))
#define ENDS (BIT(SLOT_X1) | BIT(SLOT_Y1) | BIT(SLOT_X2) | BIT(SLOT_Y2))
#define PLACING (ORIGIN | BIT(SLOT_ROTATION))

static const struct {
    unsigned needed, optional;
} forms[SHAPE_TYPE_COUNT] = {
    [SHAPE_POINT] = {ORIGIN, PLACING},
    [SHAPE_LINE] = {BIT(SLOT_POINTS), PLACING},
    [SHAPE_POLYLINE] = {BIT(SLOT_POINTS), PLACING},
    [SHAPE_RECT] = {ORIGIN | BIT(SLOT_W) | BIT(SLOT_H), PLACING},
    [SHAPE_POLYGON] = {BIT(SLOT_POINTS), PLACING | BIT(SLOT_HOLES)},
    [SHAPE_CIRCLE] = {ORIGIN | BIT(SLOT_R), PLACING},
    [SHAPE_CAPSULE] = {BIT(SLOT_POINTS) | BIT(SLOT_R), PLACING},
    [SHAPE_ELLIPSE] = {ORIGIN | BIT(SLOT_RX) | BIT(SLOT_RY), PLACING},
    [SHAPE_GROUP] = {BIT(SLOT_SHAPES), 0},
};

struct shape_object {
    struct shape_reader *reader;
    const cJSON *node;
    unsigned present;    /* a BIT for each slot that is filled */
    const cJSON *repeat; /* the first member whose slot was taken, or NULL */
    const cJSON *slots[SLOT_OTHER + 1];
};

static enum shape_key slot_of(const char *key)
{
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (text_equal(key, keys[i].name)) {
            return keys[i].slot;
        }
    }
    return SLOT_OTHER;
}

bool json_shape_key(const char *key)
{
    enum shape_key slot = slot_of(key);
    return slot != SLOT_OTHER && slot != SLOT_ID;
}

static void sort_members(struct shape_object *object)
{
    for (const cJSON *member = object->node->child; member; member = member->next) {
        enum shape_key slot = slot_of(member->string);
        if (slot < SLOT_COUNT && (object->present & BIT(slot))) {
            object->repeat = object->repeat ? object->repeat : member;
        } else {
            object->present |= BIT(slot);
            object->slots[slot] = member;
        }
    }
}

static bool check_members(const struct shape_object *object)
{
    const cJSON *repeat = object->repeat;
    if (repeat) {
        const char *earlier = object->slots[slot_of(repeat->string)]->string;
        return strcmp(earlier, repeat->string)
                   ? reader_fail(object->reader, repeat, "repeats \"%s\"", earlier)
                   : reader_fail(object->reader, repeat, "the key is repeated");
    }
    if (object->present & BIT(SLOT_REFUSED)) {
        return reader_fail(object->reader, object->slots[SLOT_REFUSED],
                           "looks like geometry, but would not be applied; use \"rotation\" or "
                           "\"holes\", place the points yourself, or move it under \"properties\"");
    }
    return !(object->present & BIT(SLOT_OTHER)) ||
           json_check_repeats(object->reader->doc, object->node, object->reader->err);
}

static bool is_coordinate(const cJSON *node)
{
    return node->type == cJSON_Number || node->type == cJSON_String;
}

static bool infer_type(const struct shape_object *object, enum shape_type *type)
{
    unsigned has = object->present;
    if (has & BIT(SLOT_SHAPES)) {
        *type = SHAPE_GROUP;
    } else if (has & BIT(SLOT_R)) {
        *type = has & (BIT(SLOT_POINTS) | ENDS) ? SHAPE_CAPSULE : SHAPE_CIRCLE;
    } else if (has & BIT(SLOT_POINTS)) {
        const cJSON *points = object->slots[SLOT_POINTS];
        int numbers_each = points->child && is_coordinate(points->child) ? 1 : 2;
        bool two = cJSON_GetArraySize(points) == 4 / numbers_each;
        if (!two && !(has & BIT(SLOT_HOLES)) && !object->reader->has_hint) {
            return reader_fail(object->reader, object->node,
                               "expected a \"type\": points can be a polygon or a polyline");
        }
        *type = two ? SHAPE_LINE : SHAPE_POLYGON;
    } else if (has & (BIT(SLOT_W) | BIT(SLOT_H))) {
        *type = SHAPE_RECT;
    } else if (has & (BIT(SLOT_RX) | BIT(SLOT_RY))) {
        *type = SHAPE_ELLIPSE;
    } else if (has & (ENDS | ORIGIN)) {
        *type = has & ENDS ? SHAPE_LINE : SHAPE_POINT;
    } else {
        return reader_fail(object->reader, object->node,
                           "expected a shape, such as {\"type\":\"point\",\"x\":0,\"y\":0}");
    }
    return true;
}

static bool read_type(const struct shape_object *object, enum shape_type *type)
{
    if (!(object->present & BIT(SLOT_TYPE))) {
        return infer_type(object, type);
    }
    const cJSON *node = object->slots[SLOT_TYPE];
    if (node->type != cJSON_String) {
        return reader_fail(object->reader, node, "expected a string");
    }
    if (strcasecmp(node->valuestring, GRID_TYPE) == 0) {
        return reader_fail(object->reader, node,
                           "a grid is not one shape, and cannot be in a group; scenes that have a "
                           "line each are groups, unless they have a \"$file\"");
    }
    return shape_type_parse(node->valuestring, strlen(node->valuestring), type,
                            object->reader->err) ||
           json_error_at(object->reader->doc, node, object->reader->err);
}

/* A key that the type does not use would be geometry dropped in silence. */
static bool check_slots(const struct shape_object *object, const char *what, unsigned needed,
                        unsigned optional)
{
    unsigned stray = object->present & (BIT(SLOT_ID) - 1) & ~(needed | optional);
    unsigned missing = needed & ~object->present;
    const char *article = what[0] == 'e' ? "an" : "a";
    if (missing) {
        return reader_fail(object->reader, object->node, "%s %s needs \"%s\"", article, what,
                           keys[__builtin_ctz(missing)].name);
    }
    return !stray || reader_fail(object->reader, object->slots[__builtin_ctz(stray)],
                                 "does not apply to %s %s; if it is a property, move it under "
                                 "\"properties\"",
                                 article, what);
}

/* "Width" would pass for a property, and leave a point where a rect was meant. */
static bool check_case(const struct shape_object *object, enum shape_type type)
{
    unsigned wanted = forms[type].optional;
    if (type == SHAPE_POINT && !(object->present & BIT(SLOT_TYPE))) {
        wanted |= BIT(SLOT_SHAPES) - BIT(SLOT_X);
    }
    wanted &= ~object->present;
    for (const cJSON *member = object->node->child; member; member = member->next) {
        char first = member->string[0];
        for (size_t i = 0; first >= 'A' && first <= 'Z' && i < COUNT_OF(keys); i++) {
            if ((wanted & BIT(keys[i].slot)) && strcasecmp(member->string, keys[i].name) == 0) {
                return reader_fail(object->reader, member,
                                   "looks like geometry, but would not be applied; write \"%s\", "
                                   "or move it under \"properties\"",
                                   keys[i].name);
            }
        }
    }
    return true;
}

bool json_refuse_ldtk_export(const struct json *doc, const cJSON *object, struct collide_error *err)
{
    /* LDtk 1.1 writes "iid", and later versions "uniqueIdentifer", so spelt. */
    bool is_export = cJSON_IsObject(json_get(object, "entities")) &&
                     cJSON_IsArray(json_get(object, "layers")) &&
                     (json_get(object, "uniqueIdentifer") || json_get(object, "iid"));
    return !is_export || json_fail(doc, object, err,
                                   "is not a map or a shape, but the data.json of LDtk's "
                                   "simplified export; give the .ldtk file");
}

/* Looks at the keys that are taken for properties. */
static bool check_others(const struct shape_object *object, enum shape_type type)
{
    /* A Tiled object has its outline under one of these, beside the x and y of its origin. */
    static const char *const outlines[] = {"polygon", "polyline"};
    struct shape_reader *reader = object->reader;
    bool has_lists = false;
    for (const cJSON *member = object->node->child; member; member = member->next) {
        if (member->type == cJSON_Array && (type == SHAPE_POINT || type == SHAPE_RECT)) {
            int outline =
                member->child ? text_find(member->string, outlines, COUNT_OF(outlines)) : -1;
            reader->unread = outline >= 0 ? outlines[outline] : reader->unread;
            has_lists = true;
        }
    }
    return (!has_lists || json_refuse_ldtk_export(reader->doc, object->node, reader->err)) &&
           check_case(object, type);
}

static bool add_number(struct shape_reader *reader, const cJSON *node)
{
    double value;
    return json_number(reader->doc, node, &value, reader->err) &&
           (ARRAY_PUSH(&reader->numbers, value) || error_memory(reader->err));
}

static bool add_point(struct shape_reader *reader, const cJSON *point)
{
    const cJSON *x = point->child;
    const cJSON *y = x ? x->next : NULL;
    bool pair = y && !y->next;
    if (point->type == cJSON_Object) {
        x = json_get(point, "x");
        y = json_get(point, "y");
        if (x && y && !pair && !json_check_repeats(reader->doc, point, reader->err)) {
            return false;
        }
        pair = x && y;
    }
    if (!pair) {
        return reader_fail(reader, point, "expected [x, y]");
    }
    return add_number(reader, x) && add_number(reader, y);
}

/* The array holds points, or all their numbers in a row. */
static bool add_points(struct shape_reader *reader, const cJSON *array)
{
    bool flat = array->child && is_coordinate(array->child);
    bool ok = !json_is_packed(array) || reader_add_packed(reader, array);
    for (const cJSON *item = array->child; ok && item; item = item->next) {
        ok = flat ? add_number(reader, item) : add_point(reader, item);
    }
    return ok;
}

static bool add_ring(struct shape_reader *reader, const cJSON *array, enum shape_type type)
{
    if (array->type != cJSON_Array) {
        return reader_fail(reader, array, "expected an array of points");
    }
    size_t first = reader->numbers.count;
    if (!add_points(reader, array)) {
        return false;
    }
    size_t numbers = reader->numbers.count - first;
    if (numbers % 2) {
        return reader_fail(reader, array, "expected x, y of each point, found %zu numbers",
                           numbers);
    }
    return reader_end_ring(reader, type, numbers / 2) ||
           json_error_at(reader->doc, array, reader->err);
}

static bool add_rings(const struct shape_object *object, enum shape_type type)
{
    struct shape_reader *reader = object->reader;
    const cJSON *holes = object->present & BIT(SLOT_HOLES) ? object->slots[SLOT_HOLES] : NULL;
    bool ok = add_ring(reader, object->slots[SLOT_POINTS], type) &&
              json_read_array(reader->doc, holes, &holes, reader->err);
    for (const cJSON *hole = holes ? holes->child : NULL; ok && hole; hole = hole->next) {
        ok = add_ring(reader, hole, type);
    }
    return ok;
}

/* Reads every slot that holds one number; the rest stay 0. */
static bool read_numbers(const struct shape_object *object, double values[SLOT_COUNT])
{
    const unsigned sizes = BIT(SLOT_W) | BIT(SLOT_H) | BIT(SLOT_R) | BIT(SLOT_RX) | BIT(SLOT_RY);
    for (unsigned rest = object->present & (PLACING | ENDS | sizes); rest; rest &= rest - 1) {
        int slot = __builtin_ctz(rest);
        const cJSON *node = object->slots[slot];
        if (!json_number(object->reader->doc, node, &values[slot], object->reader->err)) {
            return false;
        }
        if ((sizes & BIT(slot)) && values[slot] < 0) {
            return reader_fail(object->reader, node, "a size must not be negative");
        }
    }
    return true;
}

static const struct collide_shape *read_part(const struct shape_object *object,
                                             enum shape_type type)
{
    struct shape_reader *reader = object->reader;
    double values[SLOT_COUNT] = {0};
    reader->numbers.count = reader->rings.count = 0;
    bool listed = object->present & BIT(SLOT_POINTS);
    if (!read_numbers(object, values) || (listed && !add_rings(object, type))) {
        return NULL;
    }
    const double corners[] = {0, 0, values[SLOT_W], values[SLOT_H]};
    struct figure figure = {.type = type, .xy = corners, .count = type == SHAPE_RECT ? 2 : 1};
    if (listed) {
        figure.xy = reader->numbers.items;
        figure.count = reader->numbers.count / 2;
        figure.ring_sizes = reader->rings.items;
        figure.rings = reader->rings.count;
    } else if (object->present & ENDS) {
        figure.xy = values + SLOT_X1;
        figure.count = 2;
    }
    figure.rx = values[type == SHAPE_ELLIPSE ? SLOT_RX : SLOT_R];
    figure.ry = values[SLOT_RY];

    struct affine map =
        values[SLOT_ROTATION] == 0 ? affine_move(0, 0) : affine_turn(values[SLOT_ROTATION]);
    map.dx = values[SLOT_X];
    map.dy = values[SLOT_Y];
    return reader_locate(reader, object->node,
                         reader_place(reader, &figure, RING_CLOSES_ITSELF, map));
}

static node_reader read_value;

static const struct collide_shape *read_geometry(const struct shape_object *object)
{
    if ((object->present & BIT(SLOT_GEOJSON)) && geojson_is_typed(object->node)) {
        return geojson_shape(object->reader, object->node);
    }
    if (!check_members(object)) {
        return NULL;
    }
    if (object->present & BIT(SLOT_GEOJSON)) {
        bool ok = check_slots(object, "GeoJSON object", 0, BIT(SLOT_TYPE));
        return ok ? geojson_shape(object->reader, object->node) : NULL;
    }
    if (object->present & BIT(SLOT_SHAPE)) {
        bool ok = check_slots(object, "record with \"shape\"", BIT(SLOT_SHAPE), 0);
        return ok ? read_value(object->reader, object->slots[SLOT_SHAPE]) : NULL;
    }
    enum shape_type type;
    if (!read_type(object, &type)) {
        return NULL;
    }
    unsigned needed = forms[type].needed;
    if ((type == SHAPE_LINE || type == SHAPE_CAPSULE) && (object->present & ENDS)) {
        needed = (needed & ~BIT(SLOT_POINTS)) | ENDS;
    }
    if (!check_slots(object, shape_type_names[type], needed,
                     forms[type].optional | BIT(SLOT_TYPE)) ||
        ((object->present & BIT(SLOT_OTHER)) && !check_others(object, type))) {
        return NULL;
    }
    if (type == SHAPE_GROUP) {
        assert(object->present & BIT(SLOT_SHAPES));
        return json_group(object->reader, object->slots[SLOT_SHAPES], read_value);
    }
    object->reader->written = type;
    return read_part(object, type);
}

static const struct collide_shape *read_object(struct shape_reader *reader, const cJSON *node)
{
    struct shape_object object; /* slots that are not present are never read, so need no clearing */
    object.reader = reader;
    object.node = node;
    object.present = 0;
    object.repeat = NULL;
    sort_members(&object);
    const struct collide_shape *shape = read_geometry(&object);
    reader->id = object.present & BIT(SLOT_ID) ? object.slots[SLOT_ID] : NULL;
    reader->labelled = object.present & (BIT(SLOT_OTHER) | BIT(SLOT_GEOJSON) | BIT(SLOT_SHAPE));
    return shape;
}

bool json_is_bare_shape(const struct shape_reader *reader, const cJSON *array)
{
    const cJSON *first = cJSON_IsArray(array) ? array->child : NULL;
    if (!reader->has_hint || reader->depth || !first) {
        return false;
    }
    bool bare_point =
        cJSON_GetArraySize(first) == 2 && json_get(first, "x") && json_get(first, "y");
    return cJSON_IsNumber(first) || cJSON_IsArray(first) || (bare_point && first->next);
}

static const struct collide_shape *read_bare(struct shape_reader *reader, const cJSON *array)
{
    reader->numbers.count = 0;
    if (!is_coordinate(array->child) && reader->hint == SHAPE_RECT) {
        (void)reader_fail(reader, array, "expected [x, y, w, h] for a rect");
        return NULL;
    }
    return add_points(reader, array)
               ? reader_locate(reader, array, numbers_shape(reader, reader->hint))
               : NULL;
}

enum {
    INDEX_BYTES_A_MEMBER = 96 /* the most that a group takes while its index is built */
};

const struct collide_shape *json_group(struct shape_reader *reader, const cJSON *array,
                                       node_reader *read)
{
    if (!(cJSON_IsArray(array) || error_set(reader->err, "expected an array")) ||
        !reader_descend(reader)) {
        return reader_locate(reader, array, NULL);
    }
    bool defers_ellipses = reader->defers_ellipses;
    reader->defers_ellipses = false; /* a group needs the boxes of its parts */
    shape_array members = {0};
    bool ok = json_unpack(reader->doc, array, reader->err);
    for (const cJSON *item = array->child; ok && item; item = item->next) {
        const struct collide_shape *member = read(reader, item);
        ok =
            member && (ARRAY_PUSH_IN(reader->arena, &members, member) || error_memory(reader->err));
        ok = ok && shape_reader_check_bytes(reader, reader->doc, array,
                                            members.count * INDEX_BYTES_A_MEMBER, reader->err);
    }
    reader->depth--;
    reader->defers_ellipses = defers_ellipses;
    const struct collide_shape *group =
        ok ? shape_group(reader->arena, members.items, members.count) : NULL;
    if (ok && !group) {
        error_memory(reader->err);
    }
    return group;
}

static const struct collide_shape *read_value(struct shape_reader *reader, const cJSON *node)
{
    if (node->type == cJSON_Object) {
        return read_object(reader, node);
    }
    if (node->type == cJSON_Array) {
        return json_is_bare_shape(reader, node) ? read_bare(reader, node)
                                                : json_group(reader, node, read_value);
    }
    if (node->type == cJSON_String) {
        return reader_locate(reader, node, text_shape(reader, node->valuestring, reader->err));
    }
    (void)reader_fail(reader, node,
                      "expected a shape: an object, or a string with a literal or WKT");
    return NULL;
}

const struct collide_shape *json_shape(struct shape_reader *reader, const struct json *doc,
                                       const cJSON *node, struct collide_error *err)
{
    reader->doc = doc;
    reader->err = err;
    return read_value(reader, node);
}
