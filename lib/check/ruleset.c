#include "check/ruleset.h"

#include <string.h>

#include "check/phrase.h"

const char *const rule_kind_names[RULE_KIND_COUNT] = {
    "valid", "duplicates", "gaps",      "supported", "count",  "contacts",
    "grid",  "sealed",     "reachable", "never",     "always", "off-map",
};

static const struct {
    enum rule_kind kind;
    enum severity severity;
    const char *select, *description;
} built_in[] = {
    {RULE_VALID, SEVERITY_ERROR, "*",
     "No polygon crosses itself or lacks area, and no id is used twice in a file."},
    {RULE_DUPLICATES, SEVERITY_WARNING, "kind!=cell", "No item is an exact copy of another."},
    {RULE_GAPS, SEVERITY_WARNING, "kind!=cell|tile|text|point|entity",
     "No two drawn shapes of one layer leave a gap of up to 1 pixel."},
    {RULE_OFF_MAP, SEVERITY_WARNING, "kind!=cell|tile|text|entity",
     "No drawn shape or point lies wholly outside the map."},
};

static void add_demand(struct strbuf *buffer, const struct rule *rule)
{
    static const char *const verbs[RELATION_COUNT] = {"hit", "overlap", "touch", "contain",
                                                      "be inside"};
    static const char *const demands[RULE_KIND_COUNT] = {
        [RULE_VALID] = "have sound polygons and ids of their own",
        [RULE_DUPLICATES] = "not be exact copies of one another",
        [RULE_GAPS] = "leave no narrow gaps between them",
        [RULE_SUPPORTED] = "stand on or above",
        [RULE_COUNT] = "be there in the right number",
        [RULE_CONTACTS] = "have the right number of contacts with",
        [RULE_GRID] = "have their corners on the grid",
        [RULE_SEALED] = "be sealed in by",
        [RULE_REACHABLE] = "be within reach past",
        [RULE_NEVER] = "never ",
        [RULE_ALWAYS] = "always ",
    };
    bool relation = rule->kind == RULE_NEVER || rule->kind == RULE_ALWAYS;
    STRBUF_ADD(buffer, demands[rule->kind], relation ? verbs[rule->question.relation] : "");
}

static const char *describe_rule(const struct rule *rule, struct arena *arena)
{
    struct strbuf buffer = {.arena = arena};
    STRBUF_ADD(&buffer, "Items of ");
    describe_selector_to(&buffer, rule->select);
    STRBUF_ADD(&buffer, " must ");
    add_demand(&buffer, rule);
    if (rule->against) {
        STRBUF_ADD(&buffer, " ");
        describe_against_to(&buffer, rule);
    }
    if (rule->from) {
        STRBUF_ADD(&buffer, " from ");
        describe_selector_to(&buffer, rule->from);
    }
    STRBUF_ADD(&buffer, ".");
    return strbuf_text(&buffer);
}

static const char *default_name(const struct rule *rule, struct arena *arena)
{
    const char *kind = rule_kind_names[rule->kind];
    bool relation = rule->kind == RULE_NEVER || rule->kind == RULE_ALWAYS;
    return relation ? arena_printf(arena, "%s-%s", kind, relation_names[rule->question.relation])
                    : kind;
}

static bool select_by_default(struct ruleset *set, struct rule *rule, const char *text,
                              struct collide_error *err)
{
    struct selector *selector = ARENA_NEW(&set->arena, struct selector, 1);
    rule->select = selector;
    rule->selects_by_default = true;
    return selector ? selector_add(selector, &set->arena, text, NULL, err) : error_memory(err);
}

static bool check_name(const struct ruleset *set, const char *name, struct collide_error *err)
{
    for (size_t i = 0; i < set->rules.count; i++) {
        const struct rule *other = &set->rules.items[i];
        if (strcmp(other->info.name, name) == 0) {
            return error_set(err,
                             "the name '%.80s' is taken by %s; give this rule another \"name\"",
                             name, other->built_in ? "a built-in check" : "an earlier rule");
        }
    }
    return true;
}

bool ruleset_add(struct ruleset *set, struct rule rule, struct collide_error *err)
{
    if (!rule.select &&
        !select_by_default(set, &rule, rule.kind == RULE_VALID ? "*" : "kind!=cell", err)) {
        return false;
    }
    if (!rule.info.name) {
        rule.info.name = default_name(&rule, &set->arena);
    }
    if (!rule.info.description) {
        rule.info.description = describe_rule(&rule, &set->arena);
    }
    if (set->arena.failed) {
        return error_memory(err);
    }
    return check_name(set, rule.info.name, err) &&
           (ARRAY_PUSH_IN(&set->arena, &set->rules, rule) || error_memory(err));
}

bool ruleset_add_built_in(struct ruleset *set, struct collide_error *err)
{
    for (size_t i = 0; i < COUNT_OF(built_in); i++) {
        struct rule rule = {
            .info = {.description = built_in[i].description, .severity = built_in[i].severity},
            .kind = built_in[i].kind,
            .optional = true,
            .built_in = true,
            .widest = COLLIDE_UNIT,
        };
        if (!select_by_default(set, &rule, built_in[i].select, err) ||
            !ruleset_add(set, rule, err)) {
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
        const struct selector *watched[] = {rule->selects_by_default ? NULL : rule->select,
                                            rule->against, rule->from};
        for (size_t k = 0; k < COUNT_OF(watched); k++) {
            if (watched[k] && !rule->optional && rule->kind != RULE_COUNT &&
                !unmatched_watch(unmatched, watched[k], rule->place, err)) {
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
