#include "check/run.h"

#include <assert.h>
#include <string.h>

#include "check/link/maps.h"
#include "load/format.h"

static bool make_selections(struct check *check)
{
    const struct rule *rule = check->rule;
    struct arena *arena = check->scratch;
    if (!selection_make(&check->select, arena, check->space, rule->select, rule->except)) {
        return false;
    }
    if (!rule->against.selector) {
        return true;
    }
    struct against_parts parts;
    if (!against_resolve(&rule->against, check->map, check->space, 1, arena, &parts)) {
        return false;
    }
    check->against = parts.local;
    shape_array shapes = {0};
    for (size_t i = 0; i < parts.foreign.count; i++) {
        shapes_add(arena, &shapes, parts.foreign.items[i]->shape);
    }
    if (shapes.count) {
        check->outside = shape_union(arena, shapes);
    }
    return !arena->failed;
}

/* Notes whether `except` has left the rule anything to look at. */
static void tally_exceptions(struct check *check)
{
    struct rule_tally *tally = check->tally;
    if (!check->rule->except || atomic_load(&tally->kept)) {
        return;
    }
    struct selection all;
    if (!selection_is_empty(&check->select, check->scratch)) {
        atomic_store(&tally->kept, true);
    } else if (selection_make(&all, check->scratch, check->space, check->rule->select, NULL) &&
               !selection_is_empty(&all, check->scratch)) {
        atomic_store(&tally->selected, true);
    }
}

/* Most scenes of a Godot game are no levels, but things to place in them, and have no bounds. A
 * rule that selects nothing in one does not need them. */
static bool is_idle_in_scene(struct check *check)
{
    const struct rule *rule = check->rule;
    struct selection all;
    return check->map->format == &godot_format &&
           selection_make(&all, check->scratch, check->space, rule->select, rule->except) &&
           selection_is_empty(&all, check->scratch);
}

static bool run_in_space(struct check *check, struct collide_error *err)
{
    const struct rule *rule = check->rule;
    bool needs_bounds =
        rule->kind->needs_bounds || (rule->against.selector && rule->against.selector->bounds);
    if ((needs_bounds || rule->kind->needs_every_level) && check->space->partial) {
        check_count_skipped(check);
        const char *warning = arena_printf(check->keep,
                                           "%s: warning: rule '%.80s' is skipped here, as it needs "
                                           "@bounds and a part of them could not be read",
                                           check->map->file, rule->info.name);
        return (warning && ARRAY_PUSH_IN(check->keep, check->warnings, warning)) ||
               error_memory(err);
    }
    if (needs_bounds && !check->space->bounds) {
        if (is_idle_in_scene(check)) {
            return true;
        }
        check_count_skipped(check);
        return rule->optional ||
               error_set(err, "needs @bounds, but %s", check->map->format->without_bounds);
    }
    if (!make_selections(check)) {
        return error_memory(err);
    }
    tally_exceptions(check);
    const struct rule_kind *kind = rule->kind;
    return kind->run_item ? check_each(check, kind->run_item, err) : kind->run_space(check, err);
}

/* Empties scratch after one run of a kind, whose answer means nothing if memory ran out. */
static bool finish_run(bool ok, struct arena *scratch, struct collide_error *err)
{
    bool failed = scratch->failed;
    arena_reset(scratch);
    return failed ? error_memory(err) : ok;
}

static bool applies(const struct rule *rule, const struct map *map)
{
    enum built_in_maps maps = rule->built_in ? rule->kind->built_in.maps : BUILT_IN_FOR_ALL;
    return maps != (map->format == &godot_format ? BUILT_IN_NOT_FOR_GODOT : BUILT_IN_FOR_GODOT);
}

static bool run_rule(struct check *in_map, struct collide_error *err)
{
    const struct rule_kind *kind = in_map->rule->kind;
    if (!applies(in_map->rule, in_map->map)) {
        return true;
    }
    atomic_store(&in_map->tally->ran, true);
    assert(!kind->run_item || !kind->run_space);
    for (size_t i = 0; (kind->run_item || kind->run_space) && i < in_map->map->spaces.count; i++) {
        struct check check = *in_map;
        check.space = in_map->map->spaces.items[i];
        check.space_position = i;
        if (!finish_run(run_in_space(&check, err), check.scratch, err)) {
            return false;
        }
    }
    return !kind->run_map || finish_run(kind->run_map(in_map, err), in_map->scratch, err);
}

/* A finding about a whole level comes before those about items. */
static int compare_items(const struct finding *a, const struct finding *b, size_t i)
{
    if (i >= a->item_count || i >= b->item_count) {
        return COMPARE(i < a->item_count, i < b->item_count);
    }
    return COMPARE(a->items[i].ref, b->items[i].ref);
}

static int compare_findings(const void *left, const void *right)
{
    const struct finding *a = left;
    const struct finding *b = right;
    int order = COMPARE(a->space, b->space);
    order = order ? order : compare_items(a, b, 0);
    order = order ? order : COMPARE(a->rule, b->rule);
    order = order ? order : compare_items(a, b, 1);
    order = order ? order : strcmp(a->file, b->file);
    order = order ? order : COMPARE(a->line, b->line);
    return order ? order : strcmp(a->message, b->message);
}

static void sort_findings(finding_array *findings)
{
    for (size_t i = 1; i < findings->count; i++) {
        if (compare_findings(&findings->items[i - 1], &findings->items[i]) > 0) {
            ARRAY_SORT(findings, compare_findings);
            return;
        }
    }
}

bool check_map_in_run(const struct ruleset *rules, const struct check_run *run,
                      const struct map *map, struct arena *keep, finding_array *findings,
                      struct check_remarks remarks, struct collide_error *err)
{
    struct arena scratch = {0};
    bool ok = true;
    for (size_t r = 0; ok && r < rules->rules.count; r++) {
        const struct rule *rule = &rules->rules.items[r];
        struct rule_tally unwanted = {0};
        struct check check = {
            .rule = rule,
            .map = map,
            .scratch = &scratch,
            .keep = keep,
            .findings = findings,
            .warnings = remarks.warnings,
            .unread = remarks.unread,
            .errors = remarks.errors,
            .run = run,
            .tally = run->tallies ? &run->tallies[r] : &unwanted,
        };
        ok = run_rule(&check, err) ||
             error_within(err, "%s: rule '%.80s'", map->file, rule->info.name);
    }
    arena_free(&scratch);
    findings->count = ok ? findings->count : 0;
    sort_findings(findings);
    return ok;
}

bool check_map(const struct ruleset *rules, const struct map *map, struct arena *keep,
               finding_array *findings, struct collide_error *err)
{
    const struct load_options how = {.shapes = rules->shapes};
    const struct check_run run = {.link_maps = link_maps_new(rules->folder, how)};
    if (!run.link_maps) {
        return error_memory(err);
    }
    string_array unwanted = {0};
    string_array errors = {0};
    const struct check_remarks remarks = {&unwanted, &unwanted, &errors};
    bool ok = check_map_in_run(rules, &run, map, keep, findings, remarks, err);
    link_maps_free(run.link_maps);
    if (ok && errors.count) {
        findings->count = 0;
        return error_set(err, "%s", errors.items[0]);
    }
    return ok;
}
