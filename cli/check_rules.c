/* Chooses the rules of a check. */
#include <errno.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "check.h"
#include "load/discover.h"

static bool names_a_set(const string_array *texts)
{
    for (size_t i = 0; i < texts->count; i++) {
        if (texts->items[i][0] == '@' && strcmp(texts->items[i], "@bounds") != 0) {
            return true;
        }
    }
    return false;
}

static bool read_selectors(struct options *options, const struct ruleset *rules, struct rule *rule,
                           struct collide_error *err)
{
    const struct selector_sets sets = {rules->sets.items, rules->sets.count};
    struct selector *select = ARENA_NEW(&options->arena, struct selector, 1);
    struct selector *against = ARENA_NEW(&options->arena, struct selector, 1);
    if (!select || !against) {
        return error_memory(err);
    }
    rule->select = options->select.count ? select : NULL;
    rule->against.selector = against;
    for (size_t i = 0; i < options->select.count; i++) {
        if (!selector_add(select, &options->arena, options->select.items[i], &sets, err)) {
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
    if (options->against.count == 0) {
        return error_set(err, "--%s needs --against, such as --against layer=Walls",
                         never ? "never" : "always");
    }
    const char *path = options->value[OPTION_RULES];
    bool wants_sets = names_a_set(&options->select) || names_a_set(&options->against);
    if (path && !wants_sets) {
        print_error("warning: the rule on the command line takes the place of those in %s", path);
    }
    if ((!path && wants_sets && !discover_nearest(&options->arena, RULES_FILE, &path, err)) ||
        (path && !ruleset_read(rules, path, &options->guard, err))) {
        return false;
    }
    rules->rules.count = 0;
    struct rule rule = {
        .info.severity = SEVERITY_ERROR,
        .kind = never ? &rule_kind_never : &rule_kind_always,
        .settings = &options->question,
    };
    return read_selectors(options, rules, &rule, err) && ruleset_add(rules, rule, err);
}

bool choose_rules(struct options *options, struct ruleset *rules, struct collide_error *err)
{
    static const enum option_id parts[] = {OPTION_SELECT, OPTION_AGAINST, OPTION_MARGIN,
                                           OPTION_TOLERANCE};
    if (option_given(options, OPTION_NEVER) || option_given(options, OPTION_ALWAYS)) {
        return add_one_line_rule(options, rules, err);
    }
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (option_given(options, parts[i])) {
            return error_set(err, "--%s is part of a rule, which needs --never or --always",
                             option_specs[parts[i]].name);
        }
    }
    const char *path = options->value[OPTION_RULES];
    if (!path && !discover_nearest(&options->arena, RULES_FILE, &path, err)) {
        return false;
    }
    if (!path) {
        return ruleset_add_built_in(rules, err);
    }
    return ruleset_read(rules, path, &options->guard, err) &&
           (rules->rules.count > 0 ||
            error_set(err, "%s: holds no rules; add some, or \"defaults\": true", path));
}
