#include "check/session.h"

#include <string.h>

#include "base/parallel.h"
#include "check/run.h"
#include "load/discover.h"

/* The arena's `failed` tells when memory runs out. */
static void keep_text(struct arena *arena, string_array *list, const char *text)
{
    (void)ARRAY_PUSH_IN(arena, list, arena_strdup(arena, text));
}

/* Copies what is still needed once the map is freed. */
static void keep_names(struct map_result *result, const struct map *map)
{
    for (size_t i = 0; i < map->warnings.count; i++) {
        keep_text(&result->keep, &result->warnings, map->warnings.items[i]);
    }
    for (size_t s = 0; s < map->spaces.count; s++) {
        const struct space *space = map->spaces.items[s];
        for (size_t i = 0; !space->scope && i < space->levels.count; i++) {
            keep_text(&result->keep, &result->whole_files, space->levels.items[i]->file);
        }
    }
}

/* A world whose patterns match no file must not pass, any more than a folder without a map. */
static bool has_levels(const struct map *map, struct collide_error *err)
{
    for (size_t s = 0; s < map->spaces.count; s++) {
        if (map->spaces.items[s]->levels.count > 0) {
            return true;
        }
    }
    return error_set(err, "%s: holds no map to check", map->file);
}

static void check_operand(void *context, size_t position, size_t worker)
{
    (void)worker;
    struct session *session = context;
    struct map *map = &session->maps[position];
    struct map_result *result = &session->results[position];
    struct load_options how = session->load;
    how.threads = session->operands.count == 1 ? how.threads : 1;
    struct collide_error err;
    bool ok = operand_load(&session->operands.items[position], how, session->unmatched, map, &err);
    if (ok && session->rules) {
        ok = has_levels(map, &err) &&
             check_map(session->rules, map, &result->keep, &result->findings, &err);
    }
    keep_names(result, map);
    if (ok && map->errors.count) {
        ok = error_set(&err, "%s", map->errors.items[0]);
    }
    if (!ok) {
        result->error = arena_strdup(&result->keep, err.message);
        result->error_code = err.status;
    }
    if (result->keep.failed) {
        result->error = "out of memory";
        result->findings.count = result->warnings.count = 0;
    }
    if (result->error || !session->keeps_maps) {
        map_free(map);
    }
    session->progress(atomic_fetch_add(&session->done, 1) + 1, session->operands.count);
}

bool session_run(struct session *session, string_array operands, struct collide_error *err)
{
    struct arena *arena = &session->arena;
    map_operand_array found = {0};
    if (!discover_maps(operands, arena, session->unmatched, &found, err)) {
        return false;
    }
    session->maps = ARENA_NEW(arena, struct map, found.count);
    session->results = ARENA_NEW(arena, struct map_result, found.count);
    if (arena->failed) {
        return error_memory(err);
    }
    session->operands = found;
    parallel_for(session->load.threads, found.count, check_operand, session);
    return true;
}

bool session_has_error(const struct session *session, enum collide_status code)
{
    for (size_t i = 0; i < session->operands.count; i++) {
        const struct map_result *result = &session->results[i];
        if (result->error && (code == COLLIDE_OK || code == result->error_code)) {
            return true;
        }
    }
    return false;
}

bool session_fail_unmatched(struct session *session, struct collide_error *err)
{
    string_array errors = {0};
    struct collide_error unmatched;
    for (size_t next = 0; unmatched_next(session->unmatched, &next, &unmatched);) {
        keep_text(&session->arena, &errors, unmatched.message);
    }
    session->outcome.errors = (struct names){errors.items, errors.count};
    return !session->arena.failed || error_memory(err);
}

static bool forgive(struct session *session, struct baseline *old, struct collide_error *err)
{
    bool ok = baseline_cover_rules(old, session->rules, err);
    for (size_t i = 0; ok && i < session->operands.count; i++) {
        struct map_result *result = &session->results[i];
        size_t before = result->findings.count;
        ok = baseline_forgive(old, &result->findings, err);
        session->outcome.baselined += before - result->findings.count;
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
    for (size_t i = 0; fresh && i < session->operands.count; i++) {
        finding_array *findings = &session->results[i].findings;
        if (!baseline_add(fresh, findings, err)) {
            return false;
        }
        if (!old) { /* a first baseline forgives all that it holds */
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
        if ((!rule->selects_by_default && !selector_join(out, rule->select, arena)) ||
            (rule->against.selector && !selector_join(out, rule->against.selector, arena))) {
            return error_memory(err);
        }
    }
    return selector_join(out, &all_but_cells, arena) || error_memory(err);
}

bool session_finish(struct session *session, struct collide_error *err)
{
    struct outcome *outcome = &session->outcome;
    outcome->rule_count = session->rules->rules.count;
    outcome->map_count = session->operands.count;
    const struct rule_info **rules =
        ARENA_NEW(&session->arena, const struct rule_info *, outcome->rule_count);
    struct checked_map *maps = ARENA_NEW(&session->arena, struct checked_map, outcome->map_count);
    if (!rules || !maps) {
        return error_memory(err);
    }
    for (size_t i = 0; i < outcome->rule_count; i++) {
        rules[i] = &session->rules->rules.items[i].info;
    }
    for (size_t i = 0; i < outcome->map_count; i++) {
        const struct map_result *result = &session->results[i];
        const char *path = session->operands.items[i].path;
        maps[i] = (struct checked_map){
            .file = strcmp(path, "-") == 0 ? "stdin" : path,
            .error = result->error,
            .map = session->maps[i].file ? &session->maps[i] : NULL,
            .findings = result->findings,
        };
        for (size_t k = 0; k < result->findings.count; k++) {
            outcome->counts[result->findings.items[k].severity]++;
        }
    }
    outcome->rules = rules;
    outcome->maps = maps;
    return list_subjects(session->rules, &session->arena, &outcome->subjects, err);
}

void session_free(struct session *session)
{
    for (size_t i = 0; i < session->operands.count; i++) {
        map_free(&session->maps[i]);
        free(session->results[i].findings.items);
        arena_free(&session->results[i].keep);
    }
    arena_free(&session->arena);
}
