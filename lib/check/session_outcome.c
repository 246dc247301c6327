/* What follows once all maps are checked: baselines take findings away, and the rest are counted
 * for the reports. */
#include <string.h>

#include "check/session.h"

static bool forgive(struct session *session, struct baseline *old, struct collide_error *err)
{
    bool ok = baseline_cover_rules(old, session->rules, err);
    for (size_t i = 0; ok && i < session->found.maps.count; i++) {
        struct map_result *result = &session->results[i];
        size_t before = result->findings.count;
        ok = baseline_forgive(old, &result->findings, err);
        result->baselined = before - result->findings.count;
        session->outcome.baselined += result->baselined;
        for (size_t k = 0; ok && !result->error && k < result->whole_files.count; k++) {
            ok = baseline_cover_file(old, result->whole_files.items[k], err);
        }
    }
    for (size_t i = 0; ok && i < old->entries.count; i++) {
        session->outcome.stale += baseline_is_stale(old, &old->entries.items[i]);
    }
    return ok;
}

bool session_apply_baselines(struct session *session, struct baseline *old, struct baseline *fresh,
                             struct collide_error *err)
{
    for (size_t i = 0; fresh && i < session->found.maps.count; i++) {
        finding_array *findings = &session->results[i].findings;
        if (!baseline_add(fresh, findings, err)) {
            return false;
        }
        if (!old) { /* a first baseline forgives all that it holds */
            session->results[i].baselined = findings->count;
            session->outcome.baselined += findings->count;
            findings->count = 0;
        }
    }
    if (!old) {
        return true;
    }
    return forgive(session, old, err) && (!fresh || baseline_carry_over(fresh, old, err));
}

static bool list_subjects(const struct ruleset *rules, struct arena *arena, struct selector *out,
                          struct collide_error *err)
{
    for (size_t i = 0; i < rules->rules.count; i++) {
        const struct rule *rule = &rules->rules.items[i];
        const struct selector *against =
            rule->against.selector ? rule->against.selector : rule->against_elsewhere;
        if ((!rule->selects_by_default && !selector_join(out, rule->select, arena)) ||
            (against && !selector_join(out, against, arena))) {
            return error_memory(err);
        }
        for (size_t k = 0; k < rule->own_selectors.count; k++) {
            if (!selector_join(out, rule->own_selectors.items[k], arena)) {
                return error_memory(err);
            }
        }
    }
    return selector_join(out, &all_but_cells, arena) || error_memory(err);
}

static void count_findings(struct session *session)
{
    _Static_assert(offsetof(struct rule, info) == 0, "a finding's info leads to its rule");
    struct outcome *outcome = &session->outcome;
    const struct rule *rules = session->rules->rules.items;
    outcome->by_rule =
        arena_zeroed(&session->arena, session->rules->rules.count, sizeof *outcome->by_rule);
    for (size_t i = 0; outcome->by_rule && i < session->found.maps.count; i++) {
        const finding_array *findings = &session->results[i].findings;
        for (size_t k = 0; k < findings->count; k++) {
            const struct finding *finding = &findings->items[k];
            const struct rule *rule = (const struct rule *)finding->rule;
            struct rule_count *count = &outcome->by_rule[rule - rules][finding->severity];
            outcome->counts[finding->severity]++;
            count->findings++;
            count->files += !count->last_file || strcmp(count->last_file, finding->file) != 0;
            count->last_file = finding->file;
        }
    }
}

/* Lists the rules that reports name, and drops the counts of the others. */
static void list_rules(struct session *session)
{
    struct outcome *outcome = &session->outcome;
    ARRAY(const struct rule_info *) rules = {0};
    for (size_t i = 0; outcome->by_rule && i < session->rules->rules.count; i++) {
        const struct rule *rule = &session->rules->rules.items[i];
        if (!rule_is_built_in_for_godot(rule) || atomic_load(&session->run.tallies[i].ran)) {
            memmove(outcome->by_rule[rules.count], outcome->by_rule[i], sizeof *outcome->by_rule);
            (void)ARRAY_PUSH_IN(&session->arena, &rules, &rule->info);
        }
    }
    outcome->rules = rules.items;
    outcome->rule_count = rules.count;
}

/* Counts the maps and levels that were checked. */
static void count_checked(struct session *session)
{
    struct outcome *outcome = &session->outcome;
    struct hash_table counted = {0};
    for (size_t i = 0; i < session->found.maps.count; i++) {
        const struct map_result *result = &session->results[i];
        outcome->unchecked_levels += result->is_project ? result->level_errors.count : 0;
        if (result->error) {
            continue;
        }
        outcome->checked_levels += result->level_count;
        outcome->checked_maps +=
            !result->level_count && !result->map_files.count && !result->level_errors.count;
        for (size_t k = 0; k < result->map_files.count; k++) {
            const char *file = result->map_files.items[k];
            outcome->checked_maps += hash_table_add(&counted, &session->arena, file, strlen(file));
        }
    }
}

bool session_finish(struct session *session, struct collide_error *err)
{
    struct arena *arena = &session->arena;
    struct outcome *outcome = &session->outcome;
    ARRAY(struct checked_map) maps = {0};
    for (size_t i = 0; i < session->rules->rules.count; i++) {
        outcome->skipped_spaces += atomic_load(&session->run.tallies[i].skipped_spaces);
    }
    for (size_t i = 0; i < session->found.maps.count; i++) {
        const struct map_result *result = &session->results[i];
        const char *path = session->found.maps.items[i].path;
        const char *file = strcmp(path, "-") == 0 ? "stdin" : path;
        const struct map *kept = session->maps[i].file ? &session->maps[i] : NULL;
        (void)ARRAY_PUSH_IN(
            arena, &maps,
            (struct checked_map){file, result->error, kept, result->findings, result->baselined});
        for (size_t k = 0; k < result->level_errors.count; k++) {
            (void)ARRAY_PUSH_IN(arena, &maps,
                                (struct checked_map){file, .error = result->level_errors.items[k]});
        }
    }
    count_findings(session);
    count_checked(session);
    list_rules(session);
    outcome->maps = maps.items;
    outcome->map_count = maps.count;
    outcome->errors = (struct names){session->errors.items, session->errors.count};
    outcome->scenes_passed_over = session->found.scenes;
    outcome->strict = session->strict;
    return arena->failed ? error_memory(err)
                         : list_subjects(session->rules, arena, &outcome->subjects, err);
}
