/* "check": "gaps": two selected items that nearly meet. Its one setting is the widest gap. */
#include "check/message.h"
#include "check/rule_reader.h"
#include "relate/distance.h"

/* The built-in check leaves markers out, however they were drawn. */
static bool is_marker(const struct collide_shape *shape)
{
    return shape->core == CORE_POINT && !shape->has_round;
}

static bool test_pair(struct check *check, const item_ref pair[2], const struct item *item,
                      struct collide_error *err)
{
    const int64_t *widest = check->rule->settings;
    struct item other;
    if (!space_item(check->space, pair[1], check->scratch, &other)) {
        return error_memory(err);
    }
    if (check->rule->built_in &&
        (is_marker(other.shape) || !same_layer(item->attributes->layer, other.attributes->layer))) {
        return true;
    }
    if (shape_hits(item->shape, other.shape, 0) || !shape_hits(item->shape, other.shape, *widest)) {
        return true;
    }
    struct closest_points gap = shape_closest_points(item->shape, other.shape);
    vec2 middle = box_centre(box_around(gap.on_a, gap.on_b));
    int64_t width = max64(gap.distance, 1); /* a gap under half a step is still a gap */
    struct violation violation = violation_measured(pair, 2, middle, width);
    return check_report(check, &violation, err, "%s leaves a gap of %s to %s near %s",
                        describe_item(check, pair[0]), fixed_text(width).text,
                        describe_items(check, &pair[1], 1), describe_point(check, middle));
}

static bool test_item(struct check *check, item_ref ref, const struct item *item,
                      struct collide_error *err)
{
    if (shape_is_empty(item->shape) || (check->rule->built_in && is_marker(item->shape))) {
        return true;
    }
    const int64_t *widest = check->rule->settings;
    struct probe probe = probe_shape(item->shape, *widest);
    ref_array near = selection_near_from(&check->select, probe, ref + 1, check->scratch);
    if (!check_crowding(check, ref, near.count, err)) {
        return false;
    }
    for (size_t i = 0; i < near.count; i++) {
        struct arena_mark mark = arena_mark(check->scratch);
        const item_ref pair[2] = {ref, near.items[i]};
        if (!test_pair(check, pair, item, err)) {
            return false;
        }
        arena_rewind(check->scratch, mark);
    }
    return true;
}

static bool run(struct check *check, struct collide_error *err)
{
    if (!selection_index(&check->select, check->scratch)) {
        return error_memory(err);
    }
    return check_each(check, test_item, err);
}

const struct rule_kind rule_kind_gaps = {
    .name = "gaps",
    .needs = RULE_KEYS("max"),
    .demand = "leave no narrow gaps between them",
    .settings_size = sizeof(int64_t),
    .parse = rule_parse_length,
    .run_space = run,
    .built_in.select = "kind!=cell|tile|text|point|entity",
    .built_in.description = "No two drawn shapes of one layer leave a gap of up to 1 pixel.",
    .built_in.severity = SEVERITY_WARNING,
    .built_in.settings = &(const int64_t){COLLIDE_UNIT},
};
