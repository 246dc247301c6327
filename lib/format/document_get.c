/* Reads typed values from a document, and checks the keys of its objects. */
#include <inttypes.h>
#include <string.h>
#include <strings.h>

#include "format/document.h"
#include "format/number.h"

bool json_other_number(const struct json *doc, const cJSON *node, double *out,
                       struct collide_error *err)
{
    if (cJSON_IsNumber(node)) {
        return json_fail(doc, node, err, "the number is too great to be finite");
    }
    if (!cJSON_IsString(node)) {
        return json_fail(doc, node, err, "expected a number%s",
                         cJSON_IsNull(node) ? ", found null" : "");
    }
    return number_parse(node->valuestring, out, err) || json_error_at(doc, node, err);
}

bool json_require(const struct json *doc, const cJSON *object, const char *key,
                  struct collide_error *err)
{
    return json_given(json_get(object, key)) || json_fail(doc, object, err, "lacks '%s'", key);
}

bool json_check_object(const struct json *doc, const cJSON *node, struct collide_error *err)
{
    if (!cJSON_IsObject(node)) {
        return json_fail(doc, node, err, "expected an object");
    }
    return json_check_repeats(doc, node, err);
}

bool json_read_number(const struct json *doc, const cJSON *node, double *out,
                      struct collide_error *err)
{
    return !json_given(node) || json_number(doc, node, out, err);
}

bool json_read_whole(const struct json *doc, const cJSON *node, int64_t least, int64_t most,
                     int64_t *out, struct collide_error *err)
{
    double value = 0;
    if (!json_given(node)) {
        return true;
    }
    if (!json_number(doc, node, &value, err)) {
        return false;
    }
    if (value < (double)least || value > (double)most || value != floor(value)) {
        return json_fail(doc, node, err,
                         "expected a whole number from %" PRId64 " to %" PRId64 ", found %.15g",
                         least, most, value);
    }
    *out = (int64_t)value;
    return true;
}

bool json_read_string(const struct json *doc, const cJSON *node, const char **out,
                      struct collide_error *err)
{
    if (!json_given(node)) {
        return true;
    }
    if (!cJSON_IsString(node)) {
        return json_fail(doc, node, err, "expected a string");
    }
    *out = node->valuestring;
    return true;
}

bool json_read_array(const struct json *doc, const cJSON *node, const cJSON **out,
                     struct collide_error *err)
{
    if (!json_given(node)) {
        return true;
    }
    if (!cJSON_IsArray(node)) {
        return json_fail(doc, node, err, "expected an array");
    }
    *out = node;
    return true;
}

bool json_read_bool(const struct json *doc, const cJSON *node, bool *out, struct collide_error *err)
{
    if (!json_given(node)) {
        return true;
    }
    const char *word = cJSON_IsString(node) ? node->valuestring : "";
    if (!cJSON_IsBool(node) && !text_equal(word, "true") && !text_equal(word, "false")) {
        return json_fail(doc, node, err, "expected true or false");
    }
    *out = cJSON_IsTrue(node) || text_equal(word, "true");
    return true;
}

static bool is_word_or_digit(const cJSON *node, const char *word, const char *digit)
{
    if (cJSON_IsNumber(node)) {
        return node->valuedouble == *digit - '0';
    }
    return cJSON_IsString(node) &&
           (strcasecmp(node->valuestring, word) == 0 || strcasecmp(node->valuestring, digit) == 0);
}

bool json_is_flag(const cJSON *node, bool *out)
{
    bool yes = cJSON_IsTrue(node) || is_word_or_digit(node, "true", "1");
    if (!yes && !cJSON_IsFalse(node) && !is_word_or_digit(node, "false", "0")) {
        return false;
    }
    *out = yes;
    return true;
}

bool json_read_flag(const struct json *doc, const cJSON *node, bool *out, struct collide_error *err)
{
    return !json_given(node) || json_is_flag(node, out) ||
           json_fail(doc, node, err, "expected true, false, 1 or 0");
}

bool json_read_choice(const struct json *doc, const cJSON *node, const char *const *names,
                      size_t count, int *out, struct collide_error *err)
{
    const char *word = "";
    if (!json_read_string(doc, node, &word, err)) {
        return false;
    }
    if (!*word) {
        return true;
    }
    int found = text_find(word, names, count);
    if (found < 0) {
        error_unknown(err, "value", word, names, count);
        return json_error_at(doc, node, err);
    }
    *out = found;
    return true;
}

struct numbered_member {
    const cJSON *node;
    size_t position;
};

static int compare_members(const void *a, const void *b)
{
    const struct numbered_member *p = a;
    const struct numbered_member *q = b;
    int order = strcmp(p->node->string, q->node->string);
    return order ? order : COMPARE(p->position, q->position);
}

bool json_check_repeats(const struct json *doc, const cJSON *object, struct collide_error *err)
{
    struct arena_mark mark = arena_mark(doc->arena);
    ARRAY(struct numbered_member) members = {0};
    for (const cJSON *node = cJSON_IsObject(object) ? object->child : NULL; node;
         node = node->next) {
        struct numbered_member member = {node, members.count};
        if (!ARRAY_PUSH_IN(doc->arena, &members, member)) {
            return json_fail_memory(doc, object, err);
        }
    }
    ARRAY_SORT(&members, compare_members);
    for (size_t i = 1; i < members.count; i++) {
        if (strcmp(members.items[i - 1].node->string, members.items[i].node->string) == 0) {
            return json_fail(doc, members.items[i].node, err, "the key is repeated");
        }
    }
    arena_rewind(doc->arena, mark);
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
