/* "check": "grid": an item with a corner off the grid. */
#include <math.h>

#include "check/message.h"
#include "check/rule_reader.h"

struct grid_settings {
    int64_t step;
    bool from_map; /* the grid starts at the corner of each map or level, not of its world */
};

/* The corner that is farthest off. */
struct worst_corner {
    vec2 corner, snapped;
    double distance; /* in steps of 1e-9; 0 while all are on the grid */
};

static int64_t snap(int64_t value, int64_t step)
{
    int64_t past = (value % step + step) % step;
    return past > step - past ? value - past + step : value - past;
}

static void try_corners(struct worst_corner *worst, const vec2 *corners, size_t count, int64_t step,
                        vec2 origin)
{
    for (size_t i = 0; i < count; i++) {
        vec2 local = vec_sub(corners[i], origin);
        vec2 snapped = vec_add(origin, (vec2){snap(local.x, step), snap(local.y, step)});
        vec2 off = vec_sub(corners[i], snapped);
        double distance = sqrt((double)off.x * (double)off.x + (double)off.y * (double)off.y);
        if (distance > worst->distance) {
            *worst = (struct worst_corner){corners[i], snapped, distance};
        }
    }
}

static bool test_item(struct check *check, item_ref ref, const struct item *item,
                      struct collide_error *err)
{
    enum item_kind kind = item->attributes->kind;
    bool round_item = kind == KIND_CIRCLE || kind == KIND_CAPSULE || kind == KIND_ELLIPSE;
    const struct grid_settings *settings = check->rule->settings;
    int64_t step = settings->step;
    vec2 origin = settings->from_map ? item->attributes->layer->level->origin : (vec2){0, 0};
    struct worst_corner worst = {0};
    for (size_t i = 0; i < shape_part_count(item->shape); i++) {
        const struct collide_shape *part = shape_part(item->shape, i);
        if (round_item || part->has_round || part->type == SHAPE_ELLIPSE) {
            /* An editor snaps the box of a round shape. */
            vec2 low = part->box.min;
            vec2 high = part->box.max;
            try_corners(&worst, (vec2[]){low, {high.x, low.y}, high, {low.x, high.y}}, 4, step,
                        origin);
        } else {
            try_corners(&worst, part->points, part->count, step, origin);
        }
    }
    if (worst.distance == 0) {
        return true;
    }
    struct violation violation = violation_measured(&ref, 1, worst.corner, llround(worst.distance));
    return check_report(
        check, &violation, err, "%s is %s off the grid of %s: its corner %s belongs at %s",
        describe_item(check, ref), describe_length(violation.amount).text, fixed_text(step).text,
        describe_place(check, ref, worst.corner), describe_place(check, ref, worst.snapped));
}

static bool parse(struct rule_reader *reader, void *out)
{
    static const char *const origins[] = {"world", "map"};
    struct grid_settings *settings = out;
    const cJSON *node = rule_member(reader, "origin");
    int origin = 0;
    if (node && !rule_read_choice(reader, node, "origin", origins, COUNT_OF(origins), &origin)) {
        return false;
    }
    settings->from_map = origin == 1;
    return rule_read_length(reader, rule_member(reader, "step"), true, &settings->step);
}

const struct rule_kind rule_kind_grid = {
    .name = "grid",
    .needs = RULE_KEYS("step"),
    .takes = RULE_KEYS("origin"),
    .demand = "have their corners on the grid",
    .settings_size = sizeof(struct grid_settings),
    .parse = parse,
    .run_item = test_item,
};
