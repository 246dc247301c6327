#include "check/rule_reader.h"

#include <string.h>

#include "base/text.h"
#include "format/shape_read.h"
#include "relate/validity.h"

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

bool rule_parse_length(struct rule_reader *reader, void *settings)
{
    return rule_read_length(reader, rule_member(reader, reader->rule->kind->needs[0]), true,
                            settings);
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

bool rule_read_globs(struct rule_reader *reader, const cJSON *node, string_array *out)
{
    struct arena *arena = &reader->set->arena;
    for (const cJSON *text = selector_first_text(node); text;
         text = selector_next_text(node, text)) {
        if (!cJSON_IsString(text) || !text->valuestring[0]) {
            return rule_fail(reader, text, "expected a glob, such as \"levels/*.tmx\"");
        }
        (void)ARRAY_PUSH_IN(arena, out, arena_strdup(arena, text->valuestring));
    }
    return !arena->failed || error_memory(reader->err);
}

/* The built-in check "valid" would blame each item that was given a polygon with a defect. */
static bool check_polygons(struct rule_reader *reader, const cJSON *node,
                           const struct collide_shape *shape)
{
    struct arena scratch = {0};
    struct polygon_defect defect = {.kind = DEFECT_NONE};
    for (size_t i = 0; defect.kind == DEFECT_NONE && i < shape_part_count(shape); i++) {
        const struct collide_shape *part = shape_part(shape, i);
        if (part->type == SHAPE_POLYGON) {
            defect = polygon_first_defect(part, &scratch);
        }
    }
    if (!arena_finish(&scratch, reader->err)) {
        return false;
    }
    if (defect.kind == DEFECT_NO_AREA) {
        return rule_fail(reader, node, "the polygon has no area; give a line or a polyline");
    }
    return defect.kind == DEFECT_NONE ||
           rule_fail(reader, node, "the polygon crosses itself%s at %s,%s",
                     defect.kind == DEFECT_HOLE ? ", or has a hole outside its area," : "",
                     fixed_text(defect.point.x).text, fixed_text(defect.point.y).text);
}

static bool read_override(struct rule_reader *reader)
{
    static const char *const keys[] = {"select", "shape"};
    struct shape_override override = {0};
    if (!rule_check_keys(reader, reader->object, keys, COUNT_OF(keys)) ||
        !rule_get_selector(reader, "select", &override.select)) {
        return false;
    }
    const cJSON *node = rule_member(reader, "shape");
    if (!override.select || !node) {
        return rule_fail(reader, reader->object,
                         "an entry of \"shapes\" needs \"select\" and \"shape\"");
    }
    struct shape_reader shapes = {.arena = &reader->set->arena};
    override.shape = json_shape(&shapes, &reader->doc, node, reader->err);
    shape_reader_free(&shapes);
    if (!override.shape) {
        return false;
    }
    if (shape_is_empty(override.shape)) {
        return rule_fail(reader, node,
                         "the shape is empty; to leave items out, use a rule's \"except\"");
    }
    if (!check_polygons(reader, node, override.shape)) {
        return false;
    }
    return ARRAY_PUSH_IN(&reader->set->arena, &reader->set->shapes, override) ||
           error_memory(reader->err);
}

bool rule_read_shapes(struct rule_reader *reader, const cJSON *array)
{
    if ((size_t)cJSON_GetArraySize(array) > MAX_RULES) {
        return rule_fail(reader, array, "more than %zu shapes", MAX_RULES);
    }
    cJSON_ArrayForEach(reader->object, array) {
        if (!read_override(reader)) {
            return false;
        }
    }
    return true;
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
