/* Custom properties. Tiled writes a value beside its type, and XML writes every value as text; both
 * become the plain JSON value, so that the two syntaxes print alike. */
#include <math.h>
#include <string.h>

#include "base/text.h"
#include "format/number.h"
#include "load/tiled/reader.h"

/* One property, as it is made plain. */
struct property_reader {
    struct tiled_reader *reader;
    struct collide_error *err;
    const cJSON **classes; /* the members of those being filled in, outermost first */
    size_t class_count;
    size_t depth;                 /* of values within values */
    size_t default_bytes;         /* that classes have added */
    struct hash_table references; /* a set of the nodes that are object references, by address */
    bool has_references;
};

static const char *type_of(const cJSON *entry)
{
    const char *type = cJSON_GetStringValue(json_get(entry, "type"));
    return type ? type : "string";
}

static const char *skip_digits(const char *text)
{
    return text + strspn(text, "0123456789");
}

/* Does JSON allow this spelling of what number_parse() has taken? */
static bool is_json_number(const char *text)
{
    const char *whole = text + (*text == '-');
    const char *after = skip_digits(whole);
    return after > whole && (*whole != '0' || after == whole + 1) &&
           (*after != '.' || is_digit(after[1])) && is_digit(text[strlen(text) - 1]);
}

/* A childless copy of the value, converted to its type. Text that is no value of the type stays
 * text, and a number keeps its digits if JSON allows them. */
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
        return json_new_number(arena, number,
                               is_json_number(value->valuestring) ? value->valuestring : NULL);
    }
    return json_copy_childless(arena, value);
}

/* Passes on a new node, and sets the error if it is NULL. */
static cJSON *made(const struct property_reader *conversion, cJSON *node)
{
    if (!node) {
        error_memory(conversion->err);
    }
    return node;
}

/* Counts a node and its text if a class is adding it. A few classes whose members are classes can
 * stand for more than any memory holds. */
static bool count_default(struct property_reader *conversion, const char *text)
{
    if (!conversion->class_count) {
        return true;
    }
    size_t bytes = 2 * sizeof(cJSON) + (text ? strlen(text) : 0);
    conversion->default_bytes += bytes;
    if (conversion->default_bytes > MAX_CLASS_BYTES) {
        return error_set(conversion->err, "the defaults of its class pass the limit of %zu MiB",
                         MAX_CLASS_BYTES / MIB);
    }
    return import_spend(&conversion->reader->import, bytes, conversion->err);
}

/* Notes a plain value if it is a reference to an object. As in Tiled, 0 and what is no number are
 * none. */
static bool note_reference(struct property_reader *conversion, const cJSON *value, const char *type)
{
    if (!cJSON_IsNumber(value) || strcmp(type, "object") != 0 || fabs(value->valuedouble) < 1) {
        return true;
    }
    struct arena *arena = &conversion->reader->scratch;
    uintptr_t key = (uintptr_t)value;
    conversion->has_references = true;
    hash_table_add(&conversion->references, arena, &key, sizeof key);
    return !arena->failed || error_memory(conversion->err);
}

static cJSON *plain_entry(struct property_reader *conversion, const cJSON *entry);

/* A copy, in which each item of a list is its value alone. With `named`, the value is a list of
 * properties and becomes an object. Gives NULL on failure. */
static cJSON *plain_value(struct property_reader *conversion, const cJSON *value, const char *type,
                          bool named)
{
    struct arena *arena = &conversion->reader->scratch;
    if (!count_default(conversion, cJSON_GetStringValue(value))) {
        return NULL;
    }
    cJSON *copy =
        made(conversion, named ? json_new(arena, cJSON_Object, 0) : convert(arena, value, type));
    conversion->depth++;
    for (const cJSON *child = value->child; copy && child; child = child->next) {
        bool is_entry =
            named || (cJSON_IsArray(value) && json_get(child, "type")) ||
            (cJSON_IsArray(value) && strcmp(type, "list") == 0 && cJSON_IsObject(child));
        cJSON *plain =
            is_entry ? plain_entry(conversion, child) : plain_value(conversion, child, "", false);
        const char *key = named ? cJSON_GetStringValue(json_get(child, "name")) : child->string;
        if (!json_insert(copy, JSON_LAST, named && !key ? "" : key, plain) ||
            !count_default(conversion, key)) {
            return NULL;
        }
    }
    conversion->depth--;
    return copy && note_reference(conversion, copy, type) ? copy : NULL;
}

/* The value that the entry itself states. Gives NULL on failure. */
static cJSON *stated_value(struct property_reader *conversion, const cJSON *entry)
{
    struct arena *arena = &conversion->reader->scratch;
    const char *type = type_of(entry);
    const cJSON *members = json_get(entry, "properties");
    const cJSON *items = json_get(entry, "items");
    const cJSON *value = items ? items : json_get(entry, "value");
    if (cJSON_IsArray(members)) {
        return plain_value(conversion, members, type, true);
    }
    if (value) {
        return plain_value(conversion, value, type, false);
    }
    if (strcmp(type, "class") == 0) {
        return made(conversion, json_new(arena, cJSON_Object, 0));
    }
    return made(conversion, strcmp(type, "list") == 0 ? json_new(arena, cJSON_Array, 0)
                                                      : json_new_string(arena, "", 0, 0));
}

/* Gives the members of the entry's class, or NULL if it has none that the project knows. */
static bool class_of(struct property_reader *conversion, const cJSON *entry, const cJSON **members)
{
    const cJSON *name = json_get(entry, "propertytype");
    name = name ? name : json_get(entry, "propertyType"); /* as a project spells it */
    *members = NULL;
    return !cJSON_IsString(name) || strcmp(type_of(entry), "class") != 0 ||
           project_members(conversion->reader, name->valuestring, members, conversion->err);
}

static bool is_being_filled(const struct property_reader *conversion, const cJSON *members)
{
    for (size_t i = 0; i < conversion->class_count; i++) {
        if (conversion->classes[i] == members) {
            return true;
        }
    }
    return false;
}

static bool fill_in(struct property_reader *conversion, cJSON *value, const cJSON *members);

/* Appends one member of a class to the object: the value that is `stated` for it, or else its
 * default. As in Tiled, a default that would make a class hold itself is left out. */
static bool add_member(struct property_reader *conversion, cJSON *object, const cJSON *member,
                       struct hash_table *stated)
{
    const char *name = cJSON_GetStringValue(json_get(member, "name"));
    const cJSON *members = NULL;
    if (!count_default(conversion, name) || !class_of(conversion, member, &members)) {
        return false;
    }
    cJSON *value = name ? hash_table_get(stated, name, strlen(name)) : NULL;
    bool is_repeated = value && value->prev;
    if (!name || is_repeated || (!value && is_being_filled(conversion, members))) {
        return true;
    }
    value = value ? value : stated_value(conversion, member);
    /* In JSON only the class tells the type of a member that is stated. */
    return json_insert(object, JSON_LAST, name, value) &&
           note_reference(conversion, value, type_of(member)) &&
           fill_in(conversion, value, members);
}

/* Gives an object each member of its class, in the class's order and before any others. */
static bool fill_in(struct property_reader *conversion, cJSON *value, const cJSON *members)
{
    if (!members || !cJSON_IsObject(value) || is_being_filled(conversion, members)) {
        return true;
    }
    if (conversion->depth >= MAX_NESTING) {
        return error_set(conversion->err, "classes are nested deeper than the limit of %d",
                         MAX_NESTING);
    }
    struct arena *arena = &conversion->reader->scratch;
    struct hash_table stated = {0};
    ARRAY(cJSON *) loose = {0};
    for (cJSON *next, *node = value->child; node; node = next) {
        void **place = hash_table_slot(&stated, arena, node->string, strlen(node->string));
        if (!place || !ARRAY_PUSH_IN(arena, &loose, node)) {
            return error_memory(conversion->err);
        }
        *place = node;
        next = node->next;
        node->prev = node->next = NULL; /* a member has a `prev` just while it is in an object */
    }
    value->child = NULL;
    conversion->classes[conversion->class_count++] = members;
    conversion->depth++;
    for (const cJSON *member = members->child; member; member = member->next) {
        if (!add_member(conversion, value, member, &stated)) {
            return false;
        }
    }
    conversion->depth--;
    conversion->class_count--;
    for (size_t i = 0; i < loose.count; i++) {
        cJSON *node = loose.items[i];
        if (!node->prev && hash_table_get(&stated, node->string, strlen(node->string)) == node) {
            json_insert(value, JSON_LAST, node->string, node);
        }
    }
    return true;
}

/* The value of a property or of a list's item, with the defaults of its class. Gives NULL on
 * failure. */
static cJSON *plain_entry(struct property_reader *conversion, const cJSON *entry)
{
    cJSON *value = stated_value(conversion, entry);
    const cJSON *members = NULL;
    bool ok = value && (!cJSON_IsObject(value) || class_of(conversion, entry, &members)) &&
              fill_in(conversion, value, members);
    return ok ? value : NULL;
}

/* Appends the references that were noted in a value, as import_reference() does. */
static bool add_references(struct property_reader *conversion, const cJSON *value, const char *path,
                           const struct reference ***end)
{
    struct arena *arena = &conversion->reader->scratch;
    uintptr_t key = (uintptr_t)value;
    if (hash_table_has(&conversion->references, &key, sizeof key)) {
        double number = fmax(-0x1p62, fmin(value->valuedouble, 0x1p62));
        struct reference reference = {.path = path, .object = (int64_t)number};
        return import_reference(&conversion->reader->import, end, reference, conversion->err);
    }
    size_t position = 0;
    for (const cJSON *child = value->child; child; child = child->next, position++) {
        struct arena_mark mark = arena_mark(arena);
        const char *inner =
            cJSON_IsArray(value)
                ? arena_printf(arena, "%.*s[%zu]", text_excerpt(path, 200), path, position)
                : arena_printf(arena, "%.*s.%s", text_excerpt(path, 200), path, child->string);
        if (!inner) {
            return error_memory(conversion->err);
        }
        if (!add_references(conversion, child, inner, end)) {
            return false;
        }
        arena_rewind(arena, mark);
    }
    return true;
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
    const cJSON *classes[MAX_NESTING];
    struct property_reader conversion = {.reader = reader, .err = err, .classes = classes};
    const cJSON *value = entry->string ? plain_value(&conversion, entry, type ? type : "", false)
                                       : plain_entry(&conversion, entry);
    bool ok = value && import_property(&reader->import, &reader->properties, name, value, err);
    if (ok && conversion.has_references) {
        struct property *added = &reader->properties.items[reader->properties.count - 1];
        const struct reference **end = &added->references;
        ok = add_references(&conversion, value, name, &end);
    }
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

bool tiled_excuse(struct tiled_reader *reader, const char *what, const struct json *doc,
                  const cJSON *node, struct collide_error *err)
{
    reader->properties.count = 0; /* it may have failed halfway through a list */
    return import_excuse(&reader->import, what, doc, node, err);
}
