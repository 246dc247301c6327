/* Chooses the rules of a check. */
#include "check.h"

static bool read_selectors(struct options *options, const struct ruleset *rules, struct rule *rule,
                           struct collide_error *err)
{
    const struct selector_sets sets = {rules->sets.items, rules->sets.count};
    struct selector *select = ARENA_NEW(&options->arena, struct selector, 1);
    struct selector *against = ARENA_NEW(&options->arena, struct selector, 1);
    if (!select || !against) {
        return error_memory(err);
    }
    rule->select = options->values[OPTION_SELECT].count ? select : NULL;
    rule->against.selector = against;
    for (size_t i = 0; i < options->values[OPTION_SELECT].count; i++) {
        if (!selector_add(select, &options->arena, options->values[OPTION_SELECT].items[i], &sets,
                          err)) {
            return error_within(err, "--select");
        }
    }
    string_array texts = {0};
    if (!operand_externals(options, true, &rule->against, &texts, err)) {
        return false;
    }
    for (size_t i = 0; i < texts.count; i++) {
        if (!selector_add(against, &options->arena, texts.items[i], &sets, err)) {
            return error_within(err, "--against");
        }
    }
    return !select->bounds ||
           error_set(err, "--select: @bounds is no item, and can stand only in --against");
}

static bool add_one_line_rule(struct options *options, struct ruleset *rules,
                              struct collide_error *err)
{
    bool never = option_given(options, OPTION_NEVER);
    if (never && option_given(options, OPTION_ALWAYS)) {
        return error_set(err,
                         "--never and --always do not go together; a rules file holds many rules");
    }
    if (options->values[OPTION_AGAINST].count == 0) {
        return error_set(err, "--%s needs --against, such as --against layer=Walls",
                         never ? "never" : "always");
    }
    const char *path;
    bool wants_sets = options_name_a_set(options);
    if (!options_read_rules(options, wants_sets, &path, err)) {
        return false;
    }
    if (path && !wants_sets && !rules->shapes.count && !rules->converters.stored.count) {
        print_error("warning: the rule on the command line takes the place of those in %s", path);
    }
    rules->rules.count = 0;
    struct rule rule = {
        .info.severity = SEVERITY_ERROR,
        .kind = never ? &rule_kind_never : &rule_kind_always,
        .settings = &options->question,
    };
    return read_selectors(options, rules, &rule, err) && ruleset_add(rules, rule, err);
}

static bool read_rules(struct options *options, struct ruleset *rules, struct collide_error *err)
{
    static const enum option_id parts[] = {OPTION_SELECT, OPTION_AGAINST, OPTION_MARGIN,
                                           OPTION_TOLERANCE};
    if (option_given(options, OPTION_NEVER) || option_given(options, OPTION_ALWAYS)) {
        return add_one_line_rule(options, rules, err);
    }
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (option_given(options, parts[i])) {
            return error_set(err, "--%s is part of a rule, which needs --never or --always%s",
                             option_specs[parts[i]].name,
                             parts[i] == OPTION_SELECT ? "; MAP#SELECTOR checks a part of a map"
                                                       : "");
        }
    }
    const char *path;
    if (!options_read_rules(options, true, &path, err)) {
        return false;
    }
    if (!path) {
        return ruleset_add_built_in(rules, err);
    }
    return rules->rules.count > 0 || option_given(options, OPTION_ENABLE) ||
           error_set(err, "%s: holds no rules; add some, or \"defaults\": true", path);
}

bool choose_rules(struct options *options, struct collide_error *err)
{
    struct ruleset *rules = &options->rules;
    if (!read_rules(options, rules, err)) {
        return false;
    }
    const string_array *enabled = &options->values[OPTION_ENABLE];
    for (size_t i = 0; i < enabled->count; i++) {
        if (!ruleset_enable(rules, enabled->items[i], err)) {
            return error_within(err, "--enable");
        }
    }
    return ruleset_narrow(rules, options->values[OPTION_ONLY], options->values[OPTION_SKIP], err);
}
