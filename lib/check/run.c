#include "check/run.h"

#include <string.h>

static bool (*const kinds[RULE_KIND_COUNT])(struct check *, struct collide_error *) = {
    [RULE_VALID] = check_valid,         [RULE_DUPLICATES] = check_duplicates,
    [RULE_GAPS] = check_gaps,           [RULE_SUPPORTED] = check_supported,
    [RULE_COUNT] = check_count,         [RULE_CONTACTS] = check_contacts,
    [RULE_GRID] = check_grid,           [RULE_SEALED] = check_sealed,
    [RULE_REACHABLE] = check_reachable, [RULE_NEVER] = check_relation,
    [RULE_ALWAYS] = check_relation,     [RULE_OFF_MAP] = check_off_map,
};

static bool needs_bounds(const struct rule *rule)
{
    return rule->kind == RULE_SEALED || rule->kind == RULE_REACHABLE ||
           rule->kind == RULE_OFF_MAP || (rule->against && rule->against->bounds);
}

static bool make_selections(struct check *check)
{
    const struct rule *rule = check->rule;
    struct arena *arena = check->scratch;
    return selection_make(&check->select, arena, check->space, rule->select, rule->except) &&
           (!rule->from || selection_make(&check->from, arena, check->space, rule->from, NULL)) &&
           (!rule->against ||
            (selection_make(&check->against, arena, check->space, rule->against, NULL) &&
             selection_index(&check->against, arena)));
}

static bool run_rule(struct check *check, struct collide_error *err)
{
    const struct rule *rule = check->rule;
    if (needs_bounds(rule) && !check->space->bounds) {
        bool is_scene = check->map->format == MAP_SCENE || check->map->format == MAP_GEOJSON;
        return rule->optional || error_set(err, "needs @bounds, but %s has none; %s",
                                           is_scene ? "this scene" : "an infinite map",
                                           is_scene ? "give it \"bounds\": [minx, miny, maxx, maxy]"
                                                    : "an \"optional\" rule skips such maps");
    }
    if (!make_selections(check)) {
        return error_memory(err);
    }
    bool ok = kinds[rule->kind](check, err);
    return check->scratch->failed ? error_memory(err) : ok;
}

/* A finding about a whole level comes before those about items. */
static int compare_culprits(const struct finding *a, const struct finding *b, size_t i)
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
    order = order ? order : compare_culprits(a, b, 0);
    order = order ? order : COMPARE(a->rule, b->rule);
    order = order ? order : compare_culprits(a, b, 1);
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

bool check_map(const struct ruleset *rules, const struct map *map, struct arena *keep,
               finding_array *findings, struct collide_error *err)
{
    struct arena scratch = {0};
    bool ok = true;
    for (size_t r = 0; ok && r < rules->rules.count; r++) {
        const struct rule *rule = &rules->rules.items[r];
        for (size_t s = 0; ok && s < map->spaces.count; s++) {
            struct check check = {
                .rule = rule,
                .map = map,
                .space = map->spaces.items[s],
                .scratch = &scratch,
                .space_position = s,
                .keep = keep,
                .findings = findings,
            };
            ok = run_rule(&check, err) ||
                 error_within(err, "%s: rule '%.80s'", map->file, rule->info.name);
            arena_reset(&scratch);
        }
    }
    arena_free(&scratch);
    findings->count = ok ? findings->count : 0;
    sort_findings(findings);
    return ok;
}
