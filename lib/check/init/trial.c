#include "check/init/trial.h"

#include <string.h>

#include "check/run.h"

static void visit_findings(const struct rule_trial *trial, const struct map *map,
                           const finding_array *findings)
{
    for (size_t i = 0; i < findings->count; i++) {
        const struct finding *finding = &findings->items[i];
        if (finding->item_count > 0 && finding->items[0].ref != NO_ITEM) {
            const struct space *space = map->spaces.items[finding->space];
            struct item item = space_item_unshaped(space, finding->items[0].ref);
            trial->visit(trial->context, &item);
        }
    }
}

bool rule_trial_run(struct rule_trial *trial, const char *sets, const char *rule,
                    struct arena *arena)
{
    struct arena scratch = {0};
    struct ruleset set = {0};
    finding_array findings = {0};
    struct collide_error cause = {.status = COLLIDE_NO_MEMORY};
    char *text = arena_printf(&scratch, "{\"sets\": {%s}, \"rules\": [{%s}]}", sets, rule);
    bool ok = text && ruleset_parse(&set, "draft", (struct text){text, strlen(text)}, &cause);
    for (size_t i = 0; ok && i < trial->map_count && trial->findings <= trial->most_findings; i++) {
        const struct map *map = &trial->maps[i];
        if (!map->file) {
            continue;
        }
        findings.count = 0;
        ok = check_map(&set, map, &scratch, &findings, &cause);
        trial->findings += findings.count;
        if (trial->visit) {
            visit_findings(trial, map, &findings);
        }
        arena_reset(&scratch);
    }
    if (!ok && cause.status == COLLIDE_NO_MEMORY) {
        arena->failed = true;
    }
    free(findings.items);
    ruleset_free(&set);
    arena_free(&scratch);
    return ok && trial->findings <= trial->most_findings;
}
