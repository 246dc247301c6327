#include "check/session.h"

#include <limits.h>
#include <string.h>

#include "base/parallel.h"
#include "base/text.h"
#include "check/fingerprint.h"
#include "check/link/maps.h"
#include "check/run.h"
#include "check/session_streams.h"
#include "load/convert/conversions.h"
#include "load/convert/unused_globs.h"
#include "load/format.h"

static void keep_level(struct map_result *result, const struct map *map, const struct space *space,
                       const struct level *level)
{
    char real[PATH_MAX];
    if (level->name) {
        result->level_count++;
    } else if (map->format->list_members && realpath(level->file, real)) {
        strings_add_copy(&result->keep, &result->map_files, real); /* two worlds may share it */
    }
    if (!space->scope && !map->errors.count) {
        strings_add_copy(&result->keep, &result->whole_files, level->file);
    }
}

/* Copies what is still needed once the map is freed. */
static void keep_facts(struct map_result *result, const struct map *map)
{
    strings_add_copies(&result->keep, &result->warnings, map->warnings);
    strings_add_copies(&result->keep, &result->unread, map->unread);
    strings_add_copies(&result->keep, &result->level_errors, map->errors);
    bool is_lone_scene = map->siblings && map->spaces.count == 0;
    result->is_project = map->errors.count > 0 && !map->format->list_members && !is_lone_scene;
    for (size_t s = 0; s < map->spaces.count; s++) {
        const struct space *space = map->spaces.items[s];
        for (size_t i = 0; i < space->levels.count; i++) {
            keep_level(result, map, space, space->levels.items[i]);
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
    return map->errors.count > 0 || error_set(err, "%s: holds no map to check", map->file);
}

/* `ok` tells whether the map was read; if not, err says why. */
static void check_loaded(struct session *session, size_t position, bool ok,
                         struct collide_error *err)
{
    struct map *map = &session->maps[position];
    struct map_result *result = &session->results[position];
    keep_facts(result, map);
    if (ok && session->rules) {
        const struct check_remarks remarks = {&result->warnings, &result->unread,
                                              &result->rule_errors};
        ok = has_levels(map, err) &&
             check_map_in_run(session->rules, &session->run, map, &result->keep, &result->findings,
                              remarks, err);
    }
    if (result->rule_errors.count) {
        result->whole_files.count = 0;
    }
    if (!ok) {
        result->error = arena_strdup(&result->keep, err->message);
        result->error_code = err->status;
    }
    if (result->keep.failed) {
        result->error = "out of memory";
        result->findings.count = result->warnings.count = 0;
        result->unread.count = result->level_errors.count = result->rule_errors.count = 0;
    }
    if (result->error || !session->keeps_maps) {
        map_free(map);
    }
    session->progress(atomic_fetch_add(&session->done, 1) + 1, session->found.maps.count);
}

static void check_operand(void *context, size_t position, size_t worker)
{
    (void)worker;
    struct session *session = context;
    struct map *map = &session->maps[position];
    struct load_options how = session->load;
    how.threads = session->found.maps.count == 1 ? how.threads : 1;
    struct collide_error err;
    bool ok =
        operand_load(&session->found.maps.items[position], how, session->unmatched, map, &err);
    if (!map->holds_maps) {
        check_loaded(session, position, ok, &err);
    }
}

static void check_part(void *context, size_t position, size_t worker)
{
    (void)worker;
    struct session *session = context;
    if (session->maps[position].siblings) {
        struct collide_error err;
        check_loaded(session, position, true, &err);
    }
}

/* Adds an error of the run, or where --allow-unmatched excuses it, a warning. */
static void add_unmatched(struct session *session, const char *message)
{
    if (session->allows_unmatched) {
        (void)ARRAY_PUSH_IN(&session->arena, &session->warnings,
                            arena_printf(&session->arena, "warning: %s", message));
    } else {
        strings_add_copy(&session->arena, &session->errors, message);
    }
}

static void judge_rule(struct session *session, const struct rule *rule, struct rule_tally *tally)
{
    if (rule->optional || rule->kind->may_match_nothing) {
        return;
    }
    struct collide_error fault;
    if (atomic_load(&tally->selected) && !atomic_load(&tally->kept)) {
        error_set(&fault,
                  "%s: warning: rule '%.80s' checks nothing, as its \"except\" leaves none of the "
                  "items that it selects",
                  rule->location, rule->info.name);
        strings_add_copy(&session->arena, &session->warnings, fault.message);
    }
    if (atomic_load(&tally->sought) && !atomic_load(&tally->found)) {
        error_set(&fault, "%s: warning: rule '%.80s' checks nothing, as %s", rule->location,
                  rule->info.name, rule->kind->finds_nothing);
        strings_add_copy(&session->arena, &session->warnings, fault.message);
    }
    if (atomic_load(&tally->needed_start) && !atomic_load(&tally->had_start)) {
        error_set(&fault,
                  "%s: rule '%.80s' checks nothing, as its walker has no usable start in any map",
                  rule->location, rule->info.name);
        add_unmatched(session, fault.message);
    }
}

/* Finds what only the whole run shows. */
static void judge_run(struct session *session)
{
    for (size_t i = 0; i < session->found.maps.count; i++) {
        strings_add_copies(&session->arena, &session->errors, session->results[i].rule_errors);
    }
    /* What a selector would have matched in an unreadable map is not known. */
    if (session_is_whole(session)) {
        struct collide_error unmatched;
        for (size_t next = 0; unmatched_next(session->unmatched, &next, &unmatched);) {
            add_unmatched(session, unmatched.message);
        }
        for (size_t i = 0; session->rules && i < session->rules->rules.count; i++) {
            judge_rule(session, &session->rules->rules.items[i], &session->run.tallies[i]);
        }
    }
    const string_array *first = &session->found.unread;
    size_t unread = first->count + session->against_unread.count;
    first = first->count ? first : &session->against_unread;
    for (size_t i = 0; i < session->found.maps.count; i++) {
        first = unread ? first : &session->results[i].unread;
        unread += session->results[i].unread.count;
    }
    if (session->strict && unread > 0) {
        struct collide_error fault;
        error_set(
            &fault,
            "--strict: %zu warning%s of geometry that may not have been read; the first is: %s",
            unread, plural(unread), first->items[0]);
        strings_add_copy(&session->arena, &session->errors, fault.message);
    }
}

/* Sets up what the checks of all maps share. */
static bool prepare_run(struct session *session, struct collide_error *err)
{
    const struct ruleset *rules = session->rules;
    session->run = (struct check_run){
        .tallies = ARENA_NEW(&session->arena, struct rule_tally, rules->rules.count),
        .unmatched = session->unmatched,
        .link_maps = link_maps_new(rules->folder, session->load),
    };
    if (session->arena.failed || !session->run.link_maps) {
        return error_memory(err);
    }
    for (size_t i = 0; i < rules->rules.count; i++) {
        const struct rule *rule = &rules->rules.items[i];
        if (rule->kind == &rule_kind_link) {
            conversions_keep_all(session->load.conversions);
        }
        if (rule->against_elsewhere && !rule->optional &&
            !unmatched_watch_alone(session->unmatched, rule->against_elsewhere, rule->place, err)) {
            return false;
        }
    }
    return true;
}

static bool assign_fingerprints(struct session *session, struct collide_error *err)
{
    size_t count = session->found.maps.count;
    finding_array **maps = ARENA_NEW(&session->arena, finding_array *, count);
    if (session->arena.failed) {
        return error_memory(err);
    }
    for (size_t i = 0; i < count; i++) {
        maps[i] = &session->results[i].findings;
    }
    return fingerprints_assign(maps, count, err);
}

bool session_run(struct session *session, string_array operands, struct collide_error *err)
{
    struct arena *arena = &session->arena;
    struct discovery found = {0};
    if (!discover_maps(operands, &session->context, arena, session->unmatched, &found, err)) {
        return false;
    }
    if (found.folders > found.bare_folders) {
        unused_globs_warn(conversions_converters(session->load.conversions), &found, arena);
    }
    session->maps = ARENA_NEW(arena, struct map, found.maps.count);
    session->results = ARENA_NEW(arena, struct map_result, found.maps.count);
    if (arena->failed) {
        return error_memory(err);
    }
    if (session->rules && !prepare_run(session, err)) {
        return false;
    }
    session->found = found;
    parallel_for(session->load.threads, found.maps.count, check_operand, session);
    if (!session_split_streams(session, err)) {
        return false;
    }
    if (session->streams.count) {
        parallel_for(session->load.threads, session->found.maps.count, check_part, session);
    }
    judge_run(session);
    return assign_fingerprints(session, err);
}

bool session_is_whole(const struct session *session)
{
    for (size_t i = 0; i < session->found.maps.count; i++) {
        if (session->results[i].error || session->results[i].level_errors.count) {
            return false;
        }
    }
    return session->errors.count == 0;
}

bool session_failed_with(const struct session *session, enum collide_status code)
{
    for (size_t i = 0; i < session->found.maps.count; i++) {
        if (session->results[i].error_code == code) {
            return true;
        }
    }
    return false;
}

void session_free(struct session *session)
{
    for (size_t i = 0; i < session->found.maps.count; i++) {
        map_free(&session->maps[i]);
        free(session->results[i].findings.items);
        arena_free(&session->results[i].keep);
    }
    for (size_t i = 0; i < session->streams.count; i++) {
        map_free(&session->streams.items[i]);
    }
    link_maps_free(session->run.link_maps);
    arena_free(&session->arena);
}
