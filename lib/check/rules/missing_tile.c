/* The built-in check for cells of a Godot scene whose tiles are not in their tile set. The engine
 * shows nothing there, and says nothing. */
#include "check/message.h"
#include "map/physics.h"

static bool report(struct check *check, const struct lost_cells *lost, struct collide_error *err)
{
    const struct item *first = &lost->first;
    const struct layer *layer = first->attributes->layer;
    struct level at_layer = *layer->level;
    at_layer.line = first->line;
    struct violation violation = {.level = &at_layer,
                                  .has_point = true,
                                  .point = box_centre(first->shape->box),
                                  .part = layer->name};
    bool one = lost->count == 1;
    return check_report(check, &violation, err,
                        "layer %s has %zu %s not in its tile set; %s [%d,%d] at %s, with %s",
                        layer->name, lost->count,
                        one ? "cell whose tile is" : "cells whose tiles are",
                        one ? "it is" : "the first is", (int)first->column, (int)first->row,
                        describe_point(check, first->shape->box.min), lost->tile);
}

static bool run(struct check *check, struct collide_error *err)
{
    for (size_t i = 0; i < check->space->levels.count; i++) {
        const struct lost_cells *lost = check->space->levels.items[i]->lost;
        for (; lost; lost = lost->next) {
            if (selection_wants(&check->select, &lost->first, check->scratch) &&
                !report(check, lost, err)) {
                return false;
            }
        }
    }
    return true;
}

const struct rule_kind rule_kind_missing_tile = {
    .name = "missing-tile",
    .syntax = RULE_BUILT_IN_ONLY,
    .demand = "have a tile that is in their tile set",
    .run_space = run,
    .built_in.select = "*",
    .built_in.description = "Each cell of a Godot scene has a tile that is in its tile set.",
    .built_in.severity = SEVERITY_WARNING,
    .built_in.maps = BUILT_IN_FOR_GODOT,
};
