#include "check/rules/nav_jump.h"

#include <string.h>

/* The union of what the selector, which may be NULL, matches and `except` does not. */
static bool join_selected(struct check *check, const struct selector *selector,
                          const struct selector *except, const struct collide_shape **out,
                          struct collide_error *err)
{
    if (!selector) {
        *out = shape_group(check->scratch, NULL, 0);
        return *out || error_memory(err);
    }
    struct selection selected;
    if (!selection_make(&selected, check->scratch, check->space, selector, except)) {
        return error_memory(err);
    }
    if (!nav_rule_check_cells(check, &selected, err)) {
        return false;
    }
    *out = selection_union(&selected, BOX_ALL, NO_ITEM, check->scratch);
    return *out || error_memory(err);
}

bool nav_jump_begin(struct check *check, const ref_array *starts, const ref_array *items,
                    link_hop_array *hops, struct nav_jump *out, struct collide_error *err)
{
    const struct nav_settings *settings = nav_rule_settings(check);
    struct jump_problem *problem = &out->problem;
    problem->jump = settings->jump;
    memcpy(problem->is_closed, settings->is_closed, sizeof problem->is_closed);
    if (!nav_rule_problem(check, items, &problem->nav, hops, err) ||
        !join_selected(check, settings->avoid, nav_rule_from(check), &problem->hazards, err) ||
        !join_selected(check, settings->platforms, NULL, &problem->platforms, err) ||
        !join_selected(check, settings->climb, NULL, &problem->climbs, err)) {
        return false;
    }
    box_array boxes = {0};
    if (!nav_rule_boxes(check, starts, &boxes)) {
        return error_memory(err);
    }
    bool for_traps = check->rule->kind == &rule_kind_escapable;
    return jump_walk_begin(&out->walk, check->scratch, problem, &boxes, for_traps, err) &&
           nav_rule_note_origins(check, starts, hops, out->walk.terrain.origins, err);
}
