#include "check/ruleset.h"

#include <assert.h>
#include <string.h>

#include "base/text.h"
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

const struct rule *ruleset_find(const struct ruleset *set, const char *name)
{
    for (size_t i = 0; i < set->rules.count; i++) {
        if (strcmp(set->rules.items[i].info.name, name) == 0) {
            return &set->rules.items[i];
        }
    }
    return NULL;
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
    const struct rule *other = ruleset_find(set, rule.info.name);
    if (!other) {
        return ARRAY_PUSH_IN(&set->arena, &set->rules, rule) || error_memory(err);
    }
    if (rule_is_built_in_for_godot(other)) {
        /* The rule keeps its own place, as it does where there is no such check. */
        struct rule *gap = &set->rules.items[other - set->rules.items];
        struct rule *last = &set->rules.items[set->rules.count - 1];
        memmove(gap, gap + 1, (size_t)(last - gap) * sizeof *gap);
        *last = rule;
        return true;
    }
    if (other->built_in && other->kind->built_in.opt_in) {
        set->rules.items[other - set->rules.items] = rule;
        return true;
    }
    return error_set(err, "the name '%.80s' is taken by %s; give this rule another \"name\"",
                     rule.info.name, other->built_in ? "a built-in check" : "an earlier rule");
}

bool ruleset_make_built_in(struct ruleset *set, const struct rule_kind *kind, struct rule *out,
                           struct collide_error *err)
{
    assert(kind->built_in.select);
    *out = (struct rule){
        .info = {.description = kind->built_in.description, .severity = kind->built_in.severity},
        .kind = kind,
        .settings = kind->built_in.settings,
        .optional = true,
        .built_in = true,
    };
    return select_by_default(set, out, kind->built_in.select, err);
}

static bool add_built_in(struct ruleset *set, const struct rule_kind *kind,
                         struct collide_error *err)
{
    struct rule rule;
    return ruleset_find(set, kind->name) ||
           (ruleset_make_built_in(set, kind, &rule, err) && ruleset_add(set, rule, err));
}

static bool add_each_built_in(struct ruleset *set, bool opt_in, struct collide_error *err)
{
    for (const struct rule_kind *const *kind = rule_kinds; *kind; kind++) {
        if ((*kind)->built_in.select && (*kind)->built_in.opt_in == opt_in &&
            !add_built_in(set, *kind, err)) {
            return false;
        }
    }
    return true;
}

bool ruleset_add_built_in(struct ruleset *set, struct collide_error *err)
{
    return add_each_built_in(set, false, err);
}

/* The kind whose built-in check has that name. Gives NULL, with a suggestion, for none. */
static const struct rule_kind *built_in_named(const char *name, struct collide_error *err)
{
    const char *names[RULE_KIND_COUNT];
    size_t count = 0;
    for (const struct rule_kind *const *kind = rule_kinds; *kind; kind++) {
        if (!(*kind)->built_in.select) {
            continue;
        }
        if (strcmp((*kind)->name, name) == 0) {
            return *kind;
        }
        names[count++] = (*kind)->name;
    }
    error_unknown(err, "built-in check", name, names, count);
    return NULL;
}

bool ruleset_enable(struct ruleset *set, const char *name, struct collide_error *err)
{
    if (strcmp(name, "all") == 0) {
        return add_each_built_in(set, true, err);
    }
    const struct rule_kind *kind = built_in_named(name, err);
    return kind && add_built_in(set, kind, err);
}

static bool check_names(string_array given, string_array known, struct collide_error *err)
{
    for (size_t i = 0; i < given.count; i++) {
        const char *name = given.items[i];
        if (text_find(name, known.items, known.count) >= 0) {
            continue;
        }
        if (built_in_named(name, err)) {
            return error_set(err, "the built-in check '%s' is not on; --enable %s turns it on",
                             name, name);
        }
        return error_unknown(err, "rule", name, known.items, known.count);
    }
    return true;
}

bool ruleset_narrow(struct ruleset *set, string_array only, string_array skip,
                    struct collide_error *err)
{
    /* The old array stays as it is, since a rule that is kept may refer to one that is not. */
    struct ruleset kept = {0};
    string_array names = {0};
    for (size_t i = 0; i < set->rules.count; i++) {
        const char *name = set->rules.items[i].info.name;
        (void)ARRAY_PUSH_IN(&set->arena, &names, name);
        if ((!only.count || text_find(name, only.items, only.count) >= 0) &&
            text_find(name, skip.items, skip.count) < 0) {
            (void)ARRAY_PUSH_IN(&set->arena, &kept.rules, set->rules.items[i]);
        }
    }
    if (set->arena.failed) {
        return error_memory(err);
    }
    if (!check_names(only, names, err)) {
        return error_within(err, "--only");
    }
    if (!check_names(skip, names, err)) {
        return error_within(err, "--skip");
    }
    set->rules = kept.rules;
    return kept.rules.count > 0 || error_set(err, "--skip leaves no rule to check");
}

static bool watch_matches(const struct rule *rule, struct unmatched *unmatched,
                          struct collide_error *err)
{
    /* A built-in check is optional, but a `select` that a user gave it must match. */
    if ((rule->optional && !rule->built_in) || rule->kind->may_match_nothing) {
        return true;
    }
    if ((!rule->selects_by_default &&
         !unmatched_watch(unmatched, rule->select, rule->place, err)) ||
        (rule->against.selector &&
         !unmatched_watch(unmatched, rule->against.selector, rule->place, err))) {
        return false;
    }
    for (size_t i = 0; i < rule->own_selectors.count; i++) {
        if (!unmatched_watch(unmatched, rule->own_selectors.items[i], rule->place, err)) {
            return false;
        }
    }
    return true;
}

static bool watch_keys(const struct rule *rule, struct unmatched *unmatched,
                       struct collide_error *err)
{
    if (rule_is_built_in_for_godot(rule)) {
        return true;
    }
    for (size_t i = 0; i < rule->written_selectors.count; i++) {
        if (!unmatched_watch_keys(unmatched, rule->written_selectors.items[i], rule->place, err)) {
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
        if (!watch_matches(rule, unmatched, err) || !watch_keys(rule, unmatched, err)) {
            return false;
        }
    }
    return true;
}

void ruleset_free(struct ruleset *set)
{
    arena_free(&set->arena);
    *set = (struct ruleset){0};
}
