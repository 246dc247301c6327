#include "check/link/settings.h"

#include <string.h>

static bool check_companions(struct rule_reader *reader)
{
    const cJSON *target = rule_member(reader, "target");
    const cJSON *at = rule_member(reader, "at");
    const cJSON *unit = rule_member(reader, "unit");
    const cJSON *against = rule_member(reader, "against");
    const cJSON *body = rule_member(reader, "body");
    if (!target && !at && !rule_member(reader, "map")) {
        return rule_fail(reader, reader->object,
                         "a \"link\" rule needs \"map\", \"target\" or \"at\"");
    }
    if (target && at) {
        return rule_fail(reader, at, "a link lands on \"target\" or at \"at\", not both");
    }
    if (unit && !at) {
        return rule_fail(reader, unit, "has no effect without \"at\"");
    }
    if (against && !target && !at) {
        return rule_fail(reader, against, "has no effect without \"target\" or \"at\"");
    }
    if (body && !against) {
        return rule_fail(reader, body, "has no effect without \"against\"");
    }
    if (against && reader->rule->against.selector->bounds) {
        return rule_fail(reader, against,
                         "@bounds is the whole area of the map, so it cannot be a wall; "
                         "a \"link\" rule knows the edge of the map by itself");
    }
    return true;
}

static bool read_match(struct rule_reader *reader, struct link_settings *settings)
{
    struct arena *arena = &reader->set->arena;
    const cJSON *node = rule_member(reader, "match");
    if (!node) {
        return true;
    }
    if (!cJSON_IsArray(node) || cJSON_GetArraySize(node) != 2 || !cJSON_IsString(node->child) ||
        !cJSON_IsString(node->child->next)) {
        return rule_fail(
            reader, node,
            "expected a key and a pattern, such as [\"prop.action\", \"^go (?<to>.+)\"]");
    }
    const char *key = node->child->valuestring;
    if (!selector_key_parse(&settings->match_key, arena, key, strlen(key), reader->err)) {
        return rule_error_at(reader, node->child);
    }
    settings->pattern = regex_compile_in(arena, node->child->next->valuestring, reader->err);
    if (!settings->pattern) {
        return rule_error_at(reader, node->child->next);
    }
    size_t count = regex_group_count(settings->pattern);
    const char **names = ARENA_NEW(arena, const char *, count + 1);
    if (!names) {
        return error_memory(reader->err);
    }
    for (size_t i = 0; i < count; i++) {
        const char *name = regex_group_name(settings->pattern, i);
        names[i] = name ? name : "";
    }
    settings->group_names = (struct names){names, count};
    return true;
}

static bool read_template(struct rule_reader *reader, const char *key, const char *example,
                          struct names group_names, struct link_template *out)
{
    const cJSON *node = rule_member(reader, key);
    if (!node) {
        return true;
    }
    const char *text = cJSON_GetStringValue(node);
    if (!text || !text[0]) {
        return rule_fail(reader, node, "expected a string, such as \"%s\"", example);
    }
    return link_template_parse(out, &reader->set->arena, text, strlen(text), group_names,
                               reader->err) ||
           rule_error_at(reader, node);
}

static bool read_target(struct rule_reader *reader, struct link_settings *settings)
{
    struct ruleset *set = reader->set;
    const struct selector_sets sets = {set->sets.items, set->sets.count};
    const cJSON *node = rule_member(reader, "target");
    if (!node) {
        return true;
    }
    if (!selector_first_text(node)) {
        return rule_fail(reader, node, "an empty array selects nothing");
    }
    for (const cJSON *text = selector_first_text(node); text;
         text = selector_next_text(node, text)) {
        if (!cJSON_IsString(text) || !text->valuestring[0]) {
            return rule_fail(reader, text,
                             "expected a selector, such as \"class=door,name={prop.to}\"");
        }
        struct link_target *target = &settings->target;
        if (!link_target_add(target, &set->arena, text->valuestring, &sets, settings->group_names,
                             reader->err)) {
            return rule_error_at(reader, text);
        }
        reader->clauses += target->clauses.items[target->clauses.count - 1].fixed.clauses.count;
        if (reader->clauses > MAX_CLAUSES) {
            return rule_fail(reader, text, "more than %zu selectors once the sets are filled in",
                             MAX_CLAUSES);
        }
    }
    return true;
}

static bool read_unit(struct rule_reader *reader, struct link_settings *settings)
{
    enum {
        UNIT_PX,
        UNIT_CELL
    };
    static const char *const names[] = {[UNIT_PX] = "px", [UNIT_CELL] = "cell"};
    const cJSON *node = rule_member(reader, "unit");
    int unit = UNIT_PX;
    if (node && !rule_read_choice(reader, node, "unit", names, COUNT_OF(names), &unit)) {
        return false;
    }
    settings->at_cell = unit == UNIT_CELL;
    return true;
}

bool link_settings_parse(struct rule_reader *reader, void *settings)
{
    struct link_settings *link = settings;
    if (!check_companions(reader) || !read_match(reader, link) ||
        !read_template(reader, "map", "{prop.level}.tmx", link->group_names, &link->map) ||
        !read_template(reader, "at", "{prop.x},{prop.y}", link->group_names, &link->at) ||
        !read_target(reader, link) || !read_unit(reader, link) ||
        !rule_read_body(reader, &link->body)) {
        return false;
    }
    struct rule *rule = reader->rule;
    rule->against_elsewhere = rule->against.selector;
    rule->against.selector = NULL;
    return true;
}
