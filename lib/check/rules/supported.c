/* "check": "supported": something of `against` lies under the item, toward +y. */
#include "check/message.h"
#include "check/rule_reader.h"
#include "map/nearest.h"
#include "relate/ground.h"

struct supported_settings {
    bool has_within;
    int64_t within;
};

static bool has_ground(struct check *check, item_ref ref, box2 box, int64_t drop)
{
    box2 shadow = ground_probe(box, drop);
    struct arena_mark mark = arena_mark(check->scratch);
    const struct collide_shape *ground =
        selection_union(&check->against, shadow, ref, check->scratch);
    bool found = ground && ground_meets(shadow, ground, check->scratch);
    arena_rewind(check->scratch, mark);
    return found;
}

/* The least drop that finds ground, or -1. It is known to be more than 0. If the rule has no
 * `within`, any drop that finds ground will do. */
static int64_t find_drop(struct check *check, item_ref ref, box2 box)
{
    const struct supported_settings *settings = check->rule->settings;
    const int64_t farthest = 2 * FIXED_MAX - box.max.y;
    int64_t least = farthest + 1;
    if (check->rule->against.selector->bounds) {
        least = ground_drop(box, check->space->bounds, farthest, check->scratch);
    }
    struct ranking ranking;
    ground_ranking(&ranking, box, farthest);
    struct ranked_item_cursor cursor;
    ranked_items_begin(&cursor, check->state, &ranking, check->scratch);
    struct arena_mark mark = arena_mark(check->scratch);
    for (item_ref other; ranked_items_next(&cursor, least - 1, &other);) {
        struct item ground;
        if (other != ref && space_item(check->space, other, check->scratch, &ground)) {
            least = ground_drop(box, ground.shape, least - 1, check->scratch);
        }
        arena_rewind(check->scratch, mark);
        if (least <= farthest && !settings->has_within) {
            break;
        }
    }
    return least <= farthest ? least : -1;
}

/* As on a slope, where the least drop is a mere step more than is allowed. */
static bool has_ground_at_corner(struct check *check, item_ref ref, box2 box, int64_t drop)
{
    box2 left = {box.min, {box.min.x, box.max.y}};
    box2 right = {{box.max.x, box.min.y}, box.max};
    return has_ground(check, ref, left, drop) || has_ground(check, ref, right, drop);
}

static bool test_item(struct check *check, item_ref ref, const struct item *item,
                      struct collide_error *err)
{
    const struct supported_settings *settings = check->rule->settings;
    box2 box = item->shape->box;
    struct violation violation = {.items = &ref, .item_count = 1};
    int64_t drop = -1;
    if (!box_is_empty(box)) {
        if (has_ground(check, ref, box, settings->within)) {
            return true;
        }
        drop = find_drop(check, ref, box);
        if (drop >= 0 && !settings->has_within) {
            return true;
        }
        violation.has_point = true;
        violation.point = (vec2){box_centre(box).x, box.max.y};
    }
    const char *name = describe_item(check, ref);
    const char *ground = describe_selector(check->rule->against.selector, check->scratch);
    if (drop < 0) {
        return check_report(check, &violation, err, "%s has nothing of %s below it", name, ground);
    }
    violation.has_amount = true;
    violation.amount = drop;
    if (violation.amount == settings->within + 1 &&
        has_ground_at_corner(check, ref, box, settings->within)) {
        return check_report(check, &violation, err, "%s would rest on %s with only a corner", name,
                            ground);
    }
    return check_report(check, &violation, err, "%s floats %s above %s, where %s is allowed", name,
                        describe_length(violation.amount).text, ground,
                        fixed_text(settings->within).text);
}

static bool run(struct check *check, struct collide_error *err)
{
    struct item_finder finder;
    if (!item_finder_make(&finder, &check->against, check->scratch)) {
        return error_memory(err);
    }
    check->state = &finder;
    return check_each(check, test_item, err);
}

static bool parse(struct rule_reader *reader, void *out)
{
    struct supported_settings *settings = out;
    const cJSON *within = rule_member(reader, "within");
    settings->has_within = within != NULL;
    return rule_read_length(reader, within, false, &settings->within);
}

const struct rule_kind rule_kind_supported = {
    .name = "supported",
    .needs = RULE_KEYS("against"),
    .takes = RULE_KEYS("within"),
    .demand = "stand on or above",
    .settings_size = sizeof(struct supported_settings),
    .parse = parse,
    .run_space = run,
};
