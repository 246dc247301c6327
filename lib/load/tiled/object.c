/* Reads objects and templates. */
#include <math.h>
#include <string.h>

#include "base/text.h"
#include "format/number.h"
#include "format/syntax_error.h"
#include "load/tiled/reader.h"

enum key {
    KEY_X,
    KEY_Y,
    KEY_WIDTH,
    KEY_HEIGHT,
    KEY_ID,
    KEY_NAME,
    KEY_TYPE,
    KEY_ROTATION,
    KEY_VISIBLE,
    KEY_CLASS,
    KEY_GID,
    KEY_PROPERTIES,
    KEY_TEMPLATE,
    KEY_POLYGON,
    KEY_POLYLINE,
    KEY_ELLIPSE,
    KEY_CAPSULE,
    KEY_POINT,
    KEY_TEXT,
    KEY_COUNT
};

static const char *const key_names[KEY_COUNT] = {
    "x",        "y",       "width",   "height", "id",         "name",     "type",
    "rotation", "visible", "class",   "gid",    "properties", "template", "polygon",
    "polyline", "ellipse", "capsule", "point",  "text",
};

/* Tiled gives an object its shape by a key that is true, or that holds points. */
static bool looks_like_shape(const cJSON *member)
{
    return cJSON_IsTrue(member) || (cJSON_IsArray(member) && json_get(member->child, "x"));
}

/* Objects are most of a map, so their members are found in one pass. */
static bool find_members(struct tiled_reader *reader, const struct json *doc, const cJSON *node,
                         const cJSON **members, struct collide_error *err)
{
    if (!cJSON_IsObject(node)) {
        return json_fail(doc, node, err, "expected an object");
    }
    for (const cJSON *member = node->child; member; member = member->next) {
        int key = text_find(member->string, key_names, KEY_COUNT);
        if (key >= 0 && members[key]) {
            return json_fail(doc, member, err, "the key '%s' is repeated", key_names[key]);
        }
        if (key >= 0) {
            members[key] = member;
        } else if (looks_like_shape(member) && !tiled_warn_stray(reader, doc, member, err)) {
            return false;
        }
    }
    return true;
}

/* Reads "x,y x,y", which has one comma a point. */
static bool scan_points(const char *text, double *xy, size_t *count, struct collide_error *err)
{
    for (text = skip_spaces(text); *text; text = skip_spaces(text)) {
        const char *start = text;
        double x = 0;
        double y = 0;
        bool ok = number_scan(&text, &x) && *text == ',';
        if (ok) {
            text = skip_spaces(text + 1);
            ok = number_scan(&text, &y) && (!*text || is_space(*text));
        }
        if (!ok || !isfinite(x) || !isfinite(y)) {
            return syntax_expected("a point as x,y", start, err);
        }
        xy[2 * *count] = x;
        xy[2 * *count + 1] = y;
        ++*count;
    }
    return true;
}

static bool read_points(struct tiled_reader *reader, const struct json *doc, const cJSON *node,
                        struct arena *arena, struct tiled_object *object, struct collide_error *err)
{
    const char *text = cJSON_GetStringValue(node);
    if (!text && !cJSON_IsArray(node)) {
        return json_fail(doc, node, err, "expected a list of points");
    }
    size_t most = (size_t)cJSON_GetArraySize(node);
    for (const char *at = text; at && (at = strchr(at, ',')); at++) {
        most++;
    }
    if (most > MAX_VERTICES) {
        return json_fail(doc, node, err, "has more than the limit of %zu vertices", MAX_VERTICES);
    }
    if (arena == &reader->kept && !import_spend(&reader->import, 2 * most * sizeof(double), err)) {
        return json_error_at(doc, node, err);
    }
    double *xy = ARENA_NEW(arena, double, 2 * most);
    if (!xy) {
        return json_fail_memory(doc, node, err);
    }
    object->xy = xy;
    object->point_count = 0;
    if (text) {
        return scan_points(text, xy, &object->point_count, err) || json_error_at(doc, node, err);
    }
    for (const cJSON *point = node->child; point; point = point->next, xy += 2) {
        const cJSON *x = json_get(point, "x");
        const cJSON *y = json_get(point, "y");
        if (!x || !y) {
            return json_fail(doc, point, err, "lacks '%s'", x ? "y" : "x");
        }
        bool has_more_keys = point->child->next->next != NULL;
        if ((has_more_keys && !json_check_object(doc, point, err)) ||
            !import_number(doc, x, &xy[0], err) || !import_number(doc, y, &xy[1], err)) {
            return false;
        }
        object->point_count++;
    }
    return true;
}

static bool read_kind(struct tiled_reader *reader, const struct json *doc,
                      const cJSON *const *members, struct arena *arena, struct tiled_object *object,
                      struct collide_error *err)
{
    static const enum item_kind kinds[KEY_COUNT] = {
        [KEY_POLYGON] = KIND_POLYGON, [KEY_POLYLINE] = KIND_POLYLINE, [KEY_ELLIPSE] = KIND_ELLIPSE,
        [KEY_CAPSULE] = KIND_CAPSULE, [KEY_POINT] = KIND_POINT,       [KEY_TEXT] = KIND_TEXT,
    };
    const cJSON *chosen = NULL;
    for (int key = KEY_POLYGON; key <= KEY_TEXT; key++) {
        const cJSON *member = members[key];
        bool has_points = key <= KEY_POLYLINE;
        bool given = json_given(member);
        if (given && !has_points && key != KEY_TEXT && !json_read_flag(doc, member, &given, err)) {
            return false;
        }
        if (!given) {
            continue;
        }
        if (chosen) {
            return json_fail(doc, member, err,
                             "an object has one shape, and this one also has '%s'", chosen->string);
        }
        chosen = member;
        object->kind = kinds[key];
        if (has_points && !read_points(reader, doc, member, arena, object, err)) {
            return false;
        }
    }
    return true;
}

static bool read_box(const struct json *doc, const cJSON *const *members, bool from_template,
                     struct tiled_object *object, struct collide_error *err)
{
    double width = 0;
    double height = 0;
    object->x = object->y = 0;
    if (!import_number(doc, members[KEY_X], &object->x, err) ||
        !import_number(doc, members[KEY_Y], &object->y, err) ||
        !import_number(doc, members[KEY_WIDTH], &width, err) ||
        !import_number(doc, members[KEY_HEIGHT], &height, err) ||
        !import_number(doc, members[KEY_ROTATION], &object->rotation, err)) {
        return false;
    }
    if (!from_template || (width > 0 && height > 0)) {
        object->width = width;
        object->height = height;
    }
    return true;
}

static bool read_gid(struct tiled_reader *reader, const struct json *doc, const cJSON *node,
                     const struct tilesets *tilesets, struct tiled_object *object,
                     struct collide_error *err)
{
    int64_t gid = 0;
    if (!import_whole(doc, node, 0, UINT32_MAX, &gid, err)) {
        return false;
    }
    return gid == 0 || tilesets_find(reader, tilesets, (uint32_t)gid, &object->use, err) ||
           json_error_at(doc, node, err);
}

/* Some programs write null for each shape that an object lacks. Where that leaves it nothing, the
 * null stands in the place of its geometry. Also sets object->omitted. */
static bool check_stated(const struct json *doc, const cJSON *const *members, bool from_template,
                         struct tiled_object *object, struct collide_error *err)
{
    bool is_bare = !from_template && !object->use.tileset && object->kind == KIND_RECT &&
                   object->width == 0 && object->height == 0;
    for (int key = KEY_TEMPLATE; is_bare && key <= KEY_POLYLINE; key++) {
        if (cJSON_IsNull(members[key])) {
            return json_fail(doc, members[key], err, "is null, and the object has no other shape");
        }
    }
    bool needs_size = !from_template && object->kind != KIND_POINT &&
                      object->kind != KIND_POLYGON && object->kind != KIND_POLYLINE;
    object->omitted = NULL;
    for (int key = needs_size ? KEY_HEIGHT : KEY_Y; key >= KEY_X; key--) {
        object->omitted = members[key] ? object->omitted : key_names[key];
    }
    return true;
}

static bool read_attributes(struct tiled_reader *reader, const struct json *doc, const cJSON *node,
                            const cJSON *const *members, struct tiled_object *object,
                            struct collide_error *err)
{
    struct import *import = &reader->import;
    struct properties inherited = object->properties;
    object->id = 0;
    if (!json_read_whole(doc, members[KEY_ID], INT32_MIN, UINT32_MAX, &object->id, err) ||
        !import_string(import, doc, members[KEY_NAME], &object->name, err) ||
        !import_string(import, doc, members[KEY_TYPE], &object->class_name, err) ||
        !import_string(import, doc, members[KEY_CLASS], &object->class_name, err) ||
        !json_read_flag(doc, members[KEY_VISIBLE], &object->visible, err)) {
        return false;
    }
    if (!members[KEY_PROPERTIES]) {
        return true;
    }
    if (!properties_of(reader, doc, node, &object->properties, err)) {
        return false;
    }
    return import_inherit(import, &object->properties, inherited, err) ||
           json_error_at(doc, node, err);
}

bool object_read(struct tiled_reader *reader, const struct json *doc, const cJSON *node,
                 const struct tilesets *tilesets, struct arena *arena, struct tiled_object *out,
                 struct collide_error *err)
{
    const cJSON *members[KEY_COUNT] = {0};
    const char *named = "";
    *out = (struct tiled_object){.name = "", .class_name = "", .kind = KIND_RECT, .visible = true};
    if (!find_members(reader, doc, node, members, err) ||
        !json_read_string(doc, members[KEY_TEMPLATE], &named, err)) {
        return false;
    }
    if (*named) {
        const struct tiled_object *template =
            tiled_follow(reader, doc, node, "template", ROLE_TEMPLATE, err);
        if (!template) {
            return false;
        }
        *out = *template;
    }
    return read_box(doc, members, *named, out, err) &&
           read_kind(reader, doc, members, arena, out, err) &&
           read_gid(reader, doc, members[KEY_GID], tilesets, out, err) &&
           check_stated(doc, members, *named, out, err) &&
           read_attributes(reader, doc, node, members, out, err);
}

const struct tiled_object *template_read(struct tiled_reader *reader, const struct json *doc,
                                         struct collide_error *err)
{
    struct tiled_object *object = ARENA_NEW(&reader->kept, struct tiled_object, 1);
    struct tilesets tilesets;
    if (!object) {
        error_memory(err);
        return NULL;
    }
    bool ok = json_require(doc, doc->root, "object", err) &&
              tilesets_read(reader, doc, json_get(doc->root, "tileset"), &tilesets, err) &&
              object_read(reader, doc, json_get(doc->root, "object"), &tilesets, &reader->kept,
                          object, err);
    return ok ? object : NULL;
}
