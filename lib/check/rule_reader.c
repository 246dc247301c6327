#include "check/rule_reader.h"

#include <string.h>

#include "base/text.h"

bool rule_read_selector(struct rule_reader *reader, const cJSON *node, struct selector *selector)
{
    struct ruleset *set = reader->set;
    const struct selector_sets sets = {set->sets.items, set->sets.count};
    if (!selector_first_text(node)) {
        return rule_fail(reader, node, "an empty array selects nothing");
    }
    for (const cJSON *text = selector_first_text(node); text;
         text = selector_next_text(node, text)) {
        size_t before = selector->clauses.count;
        if (!cJSON_IsString(text)) {
            return rule_fail(reader, text, "expected a selector, such as \"layer=Walls\"");
        }
        if (!selector_add(selector, &set->arena, text->valuestring, &sets, reader->err)) {
            return rule_error_at(reader, text);
        }
        reader->clauses += selector->clauses.count - before;
        if (reader->clauses > MAX_CLAUSES) {
            return rule_fail(reader, text, "more than %zu selectors once the sets are filled in",
                             MAX_CLAUSES);
        }
    }
    return true;
}

bool rule_read_choice(struct rule_reader *reader, const cJSON *node, const char *what,
                      const char *const *names, size_t count, int *out)
{
    if (!cJSON_IsString(node)) {
        return rule_fail(reader, node, "expected a string, such as \"%s\"", names[1]);
    }
    *out = text_find(node->valuestring, names, count);
    if (*out < 0) {
        error_unknown(reader->err, what, node->valuestring, names, count);
        return rule_error_at(reader, node);
    }
    return true;
}

bool rule_read_length(struct rule_reader *reader, const cJSON *node, bool above_zero, int64_t *out)
{
    double value;
    if (!node) {
        return true;
    }
    if (!json_number(&reader->doc, node, &value, reader->err)) {
        return false;
    }
    if (!fixed_length(value, "the length", out, reader->err)) {
        return rule_error_at(reader, node);
    }
    return !above_zero || *out > 0 || rule_fail(reader, node, "expected a length above 0");
}

bool rule_get_selector(struct rule_reader *reader, const char *key, const struct selector **out)
{
    const cJSON *node = rule_member(reader, key);
    if (!node) {
        return true;
    }
    struct selector *selector = ARENA_NEW(&reader->set->arena, struct selector, 1);
    if (!selector) {
        return error_memory(reader->err);
    }
    *out = selector;
    if (!ARRAY_PUSH_IN(&reader->set->arena, &reader->rule->written_selectors, selector)) {
        return error_memory(reader->err);
    }
    if (!rule_read_selector(reader, node, selector)) {
        return false;
    }
    return !selector->bounds || strcmp(key, "against") == 0 ||
           rule_fail(reader, node, "@bounds is no item, and can stand only in \"against\"");
}

bool rule_check_keys(struct rule_reader *reader, const cJSON *object, const char *const *keys,
                     size_t count)
{
    const char **all = ARENA_NEW(reader->doc.arena, const char *, count + 1);
    if (!all) {
        return error_memory(reader->err);
    }
    memcpy(all, keys, count * sizeof *keys);
    all[count] = "comment";
    const char *comment;
    return json_check_keys(&reader->doc, object, all, count + 1, reader->err) &&
           json_get_string(&reader->doc, object, "comment", &comment, reader->err);
}

bool rule_check_count(struct rule_reader *reader, const cJSON *node, const char *what)
{
    return (size_t)cJSON_GetArraySize(node) <= MAX_RULES ||
           rule_fail(reader, node, "more than %zu %s", MAX_RULES, what);
}

/* In a glob, the backslash of a Windows path would escape the next character. */
static bool has_windows_separator(const char *glob)
{
    for (const char *at = strchr(glob, '\\'); at; at = strchr(at + 2, '\\')) {
        if (!at[1] || !strchr("\\?[]", at[1])) {
            return true;
        }
    }
    return false;
}

bool rule_read_globs(struct rule_reader *reader, const cJSON *node, string_array *out)
{
    struct arena *arena = &reader->set->arena;
    for (const cJSON *text = selector_first_text(node); text;
         text = selector_next_text(node, text)) {
        if (!cJSON_IsString(text) || !text->valuestring[0]) {
            return rule_fail(reader, text, "expected a glob, such as \"levels/*.tmx\"");
        }
        if (has_windows_separator(text->valuestring)) {
            return rule_fail(reader, text, "write / between folders, and [*] for a plain *");
        }
        (void)ARRAY_PUSH_IN(arena, out, arena_strdup(arena, text->valuestring));
    }
    return !arena->failed || error_memory(reader->err);
}

bool rule_read_body(struct rule_reader *reader, vec2 *body)
{
    const cJSON *node = rule_member(reader, "body");
    if (!node) {
        return true;
    }
    if (!cJSON_IsArray(node) || cJSON_GetArraySize(node) != 2) {
        return rule_fail(reader, node, "expected [width, height]");
    }
    return rule_read_length(reader, node->child, true, &body->x) &&
           rule_read_length(reader, node->child->next, true, &body->y);
}
