#include "check/ruleset.h"

#include <string.h>

#include "check/message.h"

static const char *describe_rule(const struct rule *rule, struct arena *arena)
{
    const struct rule_kind *kind = rule->kind;
    struct strbuf buffer = {.arena = arena};
    STRBUF_ADD(&buffer, "Items of ", describe_selector(rule->select, arena), " must ",
               kind->describe_demand ? kind->describe_demand(rule, arena) : kind->demand);
    if (rule->against.selector && !kind->describe_demand) {
        STRBUF_ADD(&buffer, " ", describe_against(rule, arena));
    }
    STRBUF_ADD(&buffer, ".");
    return strbuf_text(&buffer);
}

static bool select_by_default(struct ruleset *set, struct rule *rule, const char *text,
                              struct collide_error *err)
{
    struct selector *selector = ARENA_NEW(&set->arena, struct selector, 1);
    rule->select = selector;
    rule->selects_by_default = true;
    return selector ? selector_add(selector, &set->arena, text, NULL, err) : error_memory(err);
}

bool ruleset_add(struct ruleset *set, struct rule rule, struct collide_error *err)
{
    const struct rule_kind *kind = rule.kind;
    const char *select = kind->default_select ? kind->default_select : "kind!=cell";
    if (!rule.select && !select_by_default(set, &rule, select, err)) {
        return false;
    }
    if (!rule.info.name) {
        rule.info.name = kind->default_name ? kind->default_name(&rule, &set->arena) : kind->name;
    }
    if (!rule.info.description) {
        rule.info.description = describe_rule(&rule, &set->arena);
    }
    if (set->arena.failed) {
        return error_memory(err);
    }
    for (size_t i = 0; i < set->rules.count; i++) {
        const struct rule *other = &set->rules.items[i];
        if (strcmp(other->info.name, rule.info.name) == 0) {
            return error_set(
                err, "the name '%.80s' is taken by %s; give this rule another \"name\"",
                rule.info.name, other->built_in ? "a built-in check" : "an earlier rule");
        }
    }
    return ARRAY_PUSH_IN(&set->arena, &set->rules, rule) || error_memory(err);
}

bool ruleset_add_built_in(struct ruleset *set, struct collide_error *err)
{
    for (size_t i = 0; rule_kinds[i]; i++) {
        const struct rule_kind *kind = rule_kinds[i];
        struct rule rule = {
            .info = {.description = kind->built_in.description,
                     .severity = kind->built_in.severity},
            .kind = kind,
            .settings = kind->built_in.settings,
            .optional = true,
            .built_in = true,
        };
        const char *select = kind->built_in.select;
        if (select &&
            (!select_by_default(set, &rule, select, err) || !ruleset_add(set, rule, err))) {
            return false;
        }
    }
    return true;
}

bool ruleset_watch(const struct ruleset *set, struct unmatched *unmatched,
                   struct collide_error *err)
{
    for (size_t i = 0; i < set->rules.count; i++) {
        const struct rule *rule = &set->rules.items[i];
        if (rule->optional || rule->kind->may_match_nothing) {
            continue;
        }
        if ((!rule->selects_by_default &&
             !unmatched_watch(unmatched, rule->select, rule->place, err)) ||
            (rule->against.selector &&
             !unmatched_watch(unmatched, rule->against.selector, rule->place, err))) {
            return false;
        }
        for (size_t k = 0; k < rule->own_selectors.count; k++) {
            if (!unmatched_watch(unmatched, rule->own_selectors.items[k], rule->place, err)) {
                return false;
            }
        }
    }
    return true;
}

void ruleset_free(struct ruleset *set)
{
    arena_free(&set->arena);
    *set = (struct ruleset){0};
}
