/* Custom properties. Tiled writes a value beside its type, and XML writes every value as text; both
 * become the plain JSON value, so that the two syntaxes print alike. */
#include <string.h>

#include "base/text.h"
#include "format/number.h"
#include "load/tiled/reader.h"

static const char *type_of(const cJSON *entry)
{
    const char *type = cJSON_GetStringValue(json_get(entry, "type"));
    return type ? type : "string";
}

/* A childless copy of the value, converted to its type. Text that is no value of the type stays
 * text, and a number keeps its digits. */
static cJSON *convert(struct arena *arena, const cJSON *value, const char *type)
{
    static const char *const numeric[] = {"int", "float", "object"};
    struct collide_error ignored;
    bool flag;
    double number;
    if (strcmp(type, "bool") == 0 && json_is_flag(value, &flag)) {
        return json_new(arena, flag ? cJSON_True : cJSON_False, 0);
    }
    if (cJSON_IsString(value) && text_find(type, numeric, COUNT_OF(numeric)) >= 0 &&
        number_parse(value->valuestring, &number, &ignored)) {
        return json_new_number(arena, number, value->valuestring);
    }
    return json_copy_childless(arena, value);
}

static cJSON *plain_entry(struct arena *arena, const cJSON *entry);

/* A copy, in which each item of a list is its value alone. With `named`, the value is a list of
 * properties and becomes an object. Gives NULL when memory runs out. */
static cJSON *plain_value(struct arena *arena, const cJSON *value, const char *type, bool named)
{
    cJSON *copy = named ? json_new(arena, cJSON_Object, 0) : convert(arena, value, type);
    for (const cJSON *child = value->child; copy && child; child = child->next) {
        bool is_entry =
            named || (cJSON_IsArray(value) && json_get(child, "type")) ||
            (cJSON_IsArray(value) && strcmp(type, "list") == 0 && cJSON_IsObject(child));
        cJSON *plain = is_entry ? plain_entry(arena, child) : plain_value(arena, child, "", false);
        const char *key = named ? cJSON_GetStringValue(json_get(child, "name")) : child->string;
        if (!json_insert(copy, JSON_LAST, named && !key ? "" : key, plain)) {
            return NULL;
        }
    }
    return copy;
}

static cJSON *plain_entry(struct arena *arena, const cJSON *entry)
{
    const char *type = type_of(entry);
    const cJSON *members = json_get(entry, "properties");
    const cJSON *items = json_get(entry, "items");
    const cJSON *value = items ? items : json_get(entry, "value");
    if (cJSON_IsArray(members)) {
        return plain_value(arena, members, type, true);
    }
    if (value) {
        return plain_value(arena, value, type, false);
    }
    if (strcmp(type, "class") == 0) {
        return json_new(arena, cJSON_Object, 0);
    }
    return strcmp(type, "list") == 0 ? json_new(arena, cJSON_Array, 0)
                                     : json_new_string(arena, "", 0, 0);
}

/* An entry of the old form has its name as its key, and its type, if any, apart. */
static bool add_property(struct tiled_reader *reader, const struct json *doc, const cJSON *entry,
                         const char *type, struct collide_error *err)
{
    const char *name = entry->string;
    if (!name && (!json_require(doc, entry, "name", err) ||
                  !json_get_string(doc, entry, "name", &name, err))) {
        return false;
    }
    struct arena *scratch = &reader->scratch;
    struct arena_mark mark = arena_mark(scratch);
    const cJSON *value = entry->string ? plain_value(scratch, entry, type ? type : "", false)
                                       : plain_entry(scratch, entry);
    bool ok = value ? import_property(&reader->import, &reader->properties, name, value, err)
                    : error_memory(err);
    arena_rewind(scratch, mark);
    return ok || json_error_at(doc, entry, err);
}

bool properties_read(struct tiled_reader *reader, const struct json *doc, const cJSON *values,
                     const cJSON *types, struct properties *out, struct collide_error *err)
{
    *out = (struct properties){0};
    if (!json_given(values)) {
        return true;
    }
    if (!cJSON_IsArray(values) && !cJSON_IsObject(values)) {
        return json_fail(doc, values, err, "expected a list of properties");
    }
    /* Tiled writes the old form's types in the order of its values. */
    const cJSON *type =
        types && cJSON_IsObject(values) && cJSON_IsObject(types) ? types->child : NULL;
    for (const cJSON *entry = values->child; entry; entry = entry->next) {
        bool is_typed = type && strcmp(type->string, entry->string) == 0;
        if (!add_property(reader, doc, entry, is_typed ? cJSON_GetStringValue(type) : NULL, err)) {
            return false;
        }
        type = is_typed ? type->next : type;
    }
    return import_properties(&reader->import, &reader->properties, out, err) ||
           json_error_at(doc, values, err);
}

bool properties_of(struct tiled_reader *reader, const struct json *doc, const cJSON *owner,
                   struct properties *out, struct collide_error *err)
{
    const cJSON *values = json_get(owner, "properties");
    const cJSON *types = cJSON_IsObject(values) ? json_get(owner, "propertytypes") : NULL;
    return properties_read(reader, doc, values, types, out, err);
}
