#include "format/document.h"

#include <math.h>
#include <string.h>

#include "base/escape.h"
#include "base/text.h"
#include "format/number.h"

size_t json_line(const struct json *doc, const cJSON *node)
{
    return doc->has_lines && node ? (size_t)node->valueint : doc->first_line;
}

/* Finds the target below `from`, and builds its path backward in the message of `path`. */
static bool trace(const cJSON *from, const cJSON *target, struct collide_error *path)
{
    size_t position = 0;
    for (const cJSON *child = from->child; child; child = child->next, position++) {
        if (child != target && !trace(child, target, path)) {
            continue;
        }
        char step[64];
        size_t length =
            (size_t)(child->string ? snprintf(step, sizeof step, ".%.60s", child->string)
                                   : snprintf(step, sizeof step, "[%zu]", position));
        size_t used = strlen(path->message);
        if (used + length < sizeof path->message / 4) {
            memmove(path->message + length, path->message, used + 1);
            memcpy(path->message, step, length);
        }
        return true;
    }
    return false;
}

void json_locate(const struct json *doc, const cJSON *node, struct collide_error *err)
{
    struct collide_error path = {0};
    if (node && trace(doc->root, node, &path)) {
        error_within(err, "%s", path.message + (path.message[0] == '.'));
    }
    if (doc->name) {
        error_at(err, doc->name, json_line(doc, node));
    }
}

const cJSON *json_get(const cJSON *object, const char *key)
{
    return cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, key) : NULL;
}

bool json_other_number(const struct json *doc, const cJSON *node, double *out,
                       struct collide_error *err)
{
    if (cJSON_IsNumber(node)) {
        return json_fail(doc, node, err, "the number is too great to be finite");
    }
    if (!cJSON_IsString(node)) {
        return json_fail(doc, node, err, "expected a number");
    }
    return number_parse(node->valuestring, out, err) || json_error_at(doc, node, err);
}

bool json_integers(const struct json *doc, const cJSON *array, struct json_integers *out,
                   struct collide_error *err)
{
    if (!cJSON_IsArray(array)) {
        return json_fail(doc, array, err, "expected an array of whole numbers");
    }
    if (array->valuedouble > 0) {
        *out = doc->lifted.items[(size_t)array->valuedouble - 1];
        return true;
    }
    *out = (struct json_integers){
        ARENA_NEW(doc->arena, uint32_t, (size_t)cJSON_GetArraySize(array)), 0};
    if (!out->values) {
        error_memory(err);
        return json_error_at(doc, array, err);
    }
    const cJSON *item;
    cJSON_ArrayForEach(item, array) {
        double value;
        if (!json_number(doc, item, &value, err)) {
            return false;
        }
        if (value < 0 || value > UINT32_MAX || value != floor(value)) {
            return json_fail(doc, item, err, "expected a whole number from 0 to 4294967295");
        }
        out->values[out->count++] = (uint32_t)value;
    }
    return true;
}

static const cJSON *present(const cJSON *object, const char *key)
{
    const cJSON *node = json_get(object, key);
    return cJSON_IsNull(node) ? NULL : node;
}

bool json_get_number(const struct json *doc, const cJSON *object, const char *key, double *out,
                     struct collide_error *err)
{
    const cJSON *node = present(object, key);
    return !node || json_number(doc, node, out, err);
}

bool json_get_bool(const struct json *doc, const cJSON *object, const char *key, bool *out,
                   struct collide_error *err)
{
    static const char *const words[] = {"false", "true"};
    const cJSON *node = present(object, key);
    if (!node) {
        return true;
    }
    int value = cJSON_IsBool(node)     ? cJSON_IsTrue(node)
                : cJSON_IsString(node) ? text_find(node->valuestring, words, COUNT_OF(words))
                                       : -1;
    if (value < 0) {
        return json_fail(doc, node, err, "expected true or false");
    }
    *out = value;
    return true;
}

bool json_get_string(const struct json *doc, const cJSON *object, const char *key, const char **out,
                     struct collide_error *err)
{
    const cJSON *node = present(object, key);
    if (node && !cJSON_IsString(node)) {
        return json_fail(doc, node, err, "expected a string");
    }
    *out = node ? node->valuestring : *out;
    return true;
}

bool json_get_array(const struct json *doc, const cJSON *object, const char *key, const cJSON **out,
                    struct collide_error *err)
{
    const cJSON *node = present(object, key);
    if (node && !cJSON_IsArray(node)) {
        return json_fail(doc, node, err, "expected an array");
    }
    *out = node ? node : *out;
    return true;
}

struct member {
    const cJSON *node;
    size_t position;
};

static int compare_members(const void *a, const void *b)
{
    const struct member *p = a;
    const struct member *q = b;
    int order = strcmp(p->node->string, q->node->string);
    return order ? order : COMPARE(p->position, q->position);
}

bool json_check_repeats(const struct json *doc, const cJSON *object, struct collide_error *err)
{
    ARRAY(struct member) members = {0};
    for (const cJSON *node = cJSON_IsObject(object) ? object->child : NULL; node;
         node = node->next) {
        struct member member = {node, members.count};
        if (!ARRAY_PUSH_IN(doc->arena, &members, member)) {
            error_memory(err);
            return json_error_at(doc, object, err);
        }
    }
    ARRAY_SORT(&members, compare_members);
    for (size_t i = 1; i < members.count; i++) {
        if (strcmp(members.items[i - 1].node->string, members.items[i].node->string) == 0) {
            return json_fail(doc, members.items[i].node, err, "the key is repeated");
        }
    }
    return true;
}

bool json_check_keys(const struct json *doc, const cJSON *object, const char *const *keys,
                     size_t count, struct collide_error *err)
{
    if (!cJSON_IsObject(object)) {
        return json_fail(doc, object, err, "expected an object");
    }
    const cJSON *member;
    cJSON_ArrayForEach(member, object) {
        if (text_find(member->string, keys, count) < 0) {
            error_unknown(err, "key", member->string, keys, count);
            return json_error_at(doc, member, err);
        }
    }
    return json_check_repeats(doc, object, err);
}

struct number_text {
    char text[32];
};

/* cJSON's own printing does not always read back as the same number. */
static struct number_text spell_number(double value)
{
    struct number_text out = {"null"};
    for (int digits = 15; digits <= 17 && isfinite(value); digits++) {
        bool whole = value == floor(value) && fabs(value) < 1e19;
        snprintf(out.text, sizeof out.text, whole ? "%.*f" : "%.*g", whole ? 0 : digits,
                 value + 0.0);
        if (strtod(out.text, NULL) == value) {
            break;
        }
    }
    return out;
}

char *json_print_number(struct arena *arena, double value)
{
    return arena_strdup(arena, spell_number(value).text);
}

static void print_value(FILE *out, const cJSON *node)
{
    if (cJSON_IsString(node)) {
        escape_json(out, node->valuestring);
    } else if (cJSON_IsNumber(node)) {
        fputs(node->valuestring ? node->valuestring : spell_number(node->valuedouble).text, out);
    } else if (cJSON_IsArray(node) || cJSON_IsObject(node)) {
        bool object = cJSON_IsObject(node);
        putc(object ? '{' : '[', out);
        for (const cJSON *child = node->child; child; child = child->next) {
            if (object) {
                escape_json(out, child->string);
                putc(':', out);
            }
            print_value(out, child);
            fputs(child->next ? "," : "", out);
        }
        putc(object ? '}' : ']', out);
    } else {
        fputs(cJSON_IsTrue(node) ? "true" : cJSON_IsFalse(node) ? "false" : "null", out);
    }
}

char *json_print(struct arena *arena, const cJSON *node)
{
    if (cJSON_IsNumber(node)) {
        return node->valuestring ? arena_strdup(arena, node->valuestring)
                                 : json_print_number(arena, node->valuedouble);
    }
    if (cJSON_IsBool(node)) {
        return arena_strdup(arena, cJSON_IsTrue(node) ? "true" : "false");
    }
    char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    bool ok = out != NULL;
    if (out) {
        print_value(out, node);
        ok = !ferror(out);
        ok = fclose(out) == 0 && ok && text;
    }
    char *copy = ok ? arena_strndup(arena, text, length) : NULL;
    arena->failed |= !ok;
    free(text);
    return copy;
}
