#include "format/field.h"

#include <inttypes.h>
#include <math.h>
#include <strings.h>

#include "base/text.h"

bool field_needed(const struct json *doc, const cJSON *object, const char *key,
                  struct collide_error *err)
{
    return field_given(json_get(object, key)) || json_fail(doc, object, err, "lacks '%s'", key);
}

bool field_object(const struct json *doc, const cJSON *node, struct collide_error *err)
{
    if (!cJSON_IsObject(node)) {
        return json_fail(doc, node, err, "expected an object");
    }
    struct arena_mark mark = arena_mark(doc->arena);
    bool ok = json_check_repeats(doc, node, err);
    arena_rewind(doc->arena, mark);
    return ok;
}

bool field_number(const struct json *doc, const cJSON *node, double *out, struct collide_error *err)
{
    return !field_given(node) || json_number(doc, node, out, err);
}

bool field_whole(const struct json *doc, const cJSON *node, int64_t least, int64_t most,
                 int64_t *out, struct collide_error *err)
{
    double value = 0;
    if (!field_given(node)) {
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

bool field_string(const struct json *doc, const cJSON *node, const char **out,
                  struct collide_error *err)
{
    if (!field_given(node)) {
        return true;
    }
    if (!cJSON_IsString(node)) {
        return json_fail(doc, node, err, "expected a string");
    }
    *out = node->valuestring;
    return true;
}

static bool spells(const cJSON *node, const char *word, const char *digit)
{
    if (cJSON_IsNumber(node)) {
        return node->valuedouble == *digit - '0';
    }
    return cJSON_IsString(node) &&
           (strcasecmp(node->valuestring, word) == 0 || strcasecmp(node->valuestring, digit) == 0);
}

bool field_is_flag(const cJSON *node, bool *out)
{
    bool yes = cJSON_IsTrue(node) || spells(node, "true", "1");
    if (!yes && !cJSON_IsFalse(node) && !spells(node, "false", "0")) {
        return false;
    }
    *out = yes;
    return true;
}

bool field_flag(const struct json *doc, const cJSON *node, bool *out, struct collide_error *err)
{
    return !field_given(node) || field_is_flag(node, out) ||
           json_fail(doc, node, err, "expected true, false, 1 or 0");
}

bool field_choice(const struct json *doc, const cJSON *node, const char *const *names, size_t count,
                  int *out, struct collide_error *err)
{
    const char *word = "";
    if (!field_string(doc, node, &word, err)) {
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
