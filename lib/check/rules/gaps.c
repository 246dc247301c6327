/* "check": "gaps": two selected items that nearly meet. Its one setting is the widest gap.
 * Nobody has told the built-in check what is solid, so it keeps to what looks like a crack in a
 * wall, going by the names of classes and layers. */
#include <string.h>

#include "check/message.h"
#include "check/rule_reader.h"
#include "check/words.h"
#include "load/format.h"
#include "relate/cover.h"
#include "relate/distance.h"

/* The last name that was judged. Neighbouring items mostly share their names. */
struct judged_name {
    const char *name;
    enum solidity solidity;
};

struct judged_names {
    struct judged_name layer, class_name;
};

static enum solidity judge_name(struct judged_name *last, const char *name)
{
    if (name != last->name && strcmp(name, last->name) != 0) {
        *last = (struct judged_name){name, name_solidity(name)};
    }
    return last->solidity;
}

static enum solidity item_solidity(const struct check *check, const struct item *item)
{
    struct judged_names *last = check->state;
    enum solidity by_layer = judge_name(&last->layer, item->attributes->layer->name);
    enum solidity by_class = judge_name(&last->class_name, item->attributes->class_name);
    return by_layer > by_class ? by_layer : by_class;
}

/* A marker is no wall, however it was drawn. */
static bool may_be_wall(const struct check *check, const struct item *item)
{
    bool is_marker = item->shape->core == CORE_POINT && !item->shape->has_round;
    return !is_marker && item_solidity(check, item) != SOLIDITY_NOT_SOLID;
}

static bool may_be_one_wall(const struct check *check, const struct item *a, const struct item *b)
{
    if (!same_layer(a->attributes->layer, b->attributes->layer) || !may_be_wall(check, b)) {
        return false;
    }
    return strcmp(a->attributes->class_name, b->attributes->class_name) == 0 ||
           (item_solidity(check, a) == SOLIDITY_SOLID && item_solidity(check, b) == SOLIDITY_SOLID);
}

static vec2 gap_middle(struct closest_points gap)
{
    return box_centre(box_around(gap.on_a, gap.on_b));
}

/* The vertices in the box, of the parts that have no radius, in the order of their rings. */
static vec_array vertices_in(const struct collide_shape *shape, box2 box, struct arena *scratch)
{
    edge_list edges = {0};
    for (size_t i = 0; i < shape_part_count(shape); i++) {
        const struct collide_shape *part = shape_part(shape, i);
        if (!part->has_round) {
            edges_collect(scratch, part, probe_box(box), &edges);
        }
    }
    vec_array vertices = {0};
    for (size_t i = 0; i < edges.count; i++) {
        const vec2 *edge = edges.items[i];
        bool goes_on = i + 1 < edges.count && edges.items[i + 1] == edge + 1;
        if (box_holds(box, edge[0])) {
            (void)ARRAY_PUSH_IN(scratch, &vertices, edge[0]);
        }
        if (!goes_on && box_holds(box, edge[1])) {
            (void)ARRAY_PUSH_IN(scratch, &vertices, edge[1]);
        }
    }
    return vertices;
}

/* Adds a path for each vertex of `from` that is near `to`: along the middle of the gap, from where
 * the last path left it, and then across it at the vertex. A crack between two edges ends at such
 * vertices. */
static void trace_gap(const struct check *check, const struct collide_shape *from,
                      const struct collide_shape *to, vec2 middle, shape_array *paths)
{
    const int64_t *widest = check->rule->settings;
    struct arena *scratch = check->scratch;
    vec_array near = vertices_in(from, box_grow(to->box, *widest), scratch);
    for (size_t i = 0; i < near.count; i++) {
        const struct collide_shape *vertex = shape_point(scratch, near.items[i]);
        if (vertex && shape_hits(vertex, to, *widest)) {
            struct closest_points across = shape_closest_points(vertex, to);
            const vec2 path[] = {middle, gap_middle(across), across.on_a, across.on_b};
            shapes_add(scratch, paths,
                       shape_make(scratch, SHAPE_POLYLINE, path, COUNT_OF(path), NULL, 1, 0));
            middle = gap_middle(across);
        }
    }
}

/* The union of what may be walls of the item's layer near it. NULL when memory runs out. */
static const struct collide_shape *walls_near(const struct check *check, const struct item *item)
{
    const int64_t *widest = check->rule->settings;
    struct probe probe = probe_shape(item->shape, *widest);
    ref_array near = selection_near(&check->select, probe, check->scratch);
    shape_array walls = {0};
    for (size_t i = 0; i < near.count; i++) {
        struct item other;
        if (space_item(check->space, near.items[i], check->scratch, &other) &&
            same_layer(item->attributes->layer, other.attributes->layer) &&
            may_be_wall(check, &other)) {
            shapes_add(check->scratch, &walls, other.shape);
        }
    }
    return shape_group(check->scratch, walls.items, walls.count);
}

/* In a heap of shapes this is far quicker than to ask whether their union covers the box. */
static bool one_rect_covers(const struct collide_shape *walls, box2 box)
{
    struct part_cursor cursor;
    parts_begin(&cursor, walls, probe_point(box_centre(box)));
    const struct collide_shape *part = parts_next(&cursor);
    while (part && !(part->is_box && box_covers(part->box, box))) {
        part = parts_next(&cursor);
    }
    return part != NULL;
}

/* The middle settles most gaps. It is not enough, for a floor covers the foot of a crack. */
static bool is_covered(const struct check *check, const struct collide_shape *walls,
                       const struct collide_shape *a, const struct collide_shape *b,
                       struct closest_points gap)
{
    struct arena *scratch = check->scratch;
    const struct collide_shape *middle = shape_point(scratch, gap_middle(gap));
    if (!middle || !shape_hits(middle, walls, 0)) {
        return false;
    }
    shape_array paths = {0};
    shapes_add(scratch, &paths, shape_line(scratch, gap.on_a, gap.on_b));
    trace_gap(check, a, b, gap_middle(gap), &paths);
    trace_gap(check, b, a, gap_middle(gap), &paths);
    const struct collide_shape *all = shape_group(scratch, paths.items, paths.count);
    return !scratch->failed &&
           (one_rect_covers(walls, all->box) || shape_covers(walls, 0, all, 0, scratch));
}

/* `name` describes the first of the pair. */
static bool report(struct check *check, const char *name, const item_ref pair[2],
                   struct closest_points gap, struct collide_error *err)
{
    vec2 middle = gap_middle(gap);
    int64_t width = max64(gap.distance, 1); /* a gap under half a step is still a gap */
    struct violation violation = violation_measured(pair, 2, middle, width);
    return check_report(check, &violation, err, "%s leaves a gap of %s to %s near %s", name,
                        describe_length(width).text, describe_items(check, &pair[1], 1),
                        describe_place(check, pair[0], middle));
}

/* Narrows the near items to those to which the item leaves a gap. */
static ref_array keep_gaps(const struct check *check, const struct item *item, ref_array near)
{
    const int64_t *widest = check->rule->settings;
    size_t kept = 0;
    for (size_t i = 0; i < near.count; i++) {
        struct arena_mark mark = arena_mark(check->scratch);
        struct item other;
        if (space_item(check->space, near.items[i], check->scratch, &other) &&
            (!check->rule->built_in || may_be_one_wall(check, item, &other)) &&
            !shape_hits(item->shape, other.shape, 0) &&
            shape_hits(item->shape, other.shape, *widest)) {
            near.items[kept++] = near.items[i];
        }
        arena_rewind(check->scratch, mark);
    }
    near.count = kept;
    return near;
}

static bool test_item(struct check *check, item_ref ref, const struct item *item,
                      struct collide_error *err)
{
    bool built_in = check->rule->built_in;
    if (shape_is_empty(item->shape) || (built_in && !may_be_wall(check, item))) {
        return true;
    }
    const int64_t *widest = check->rule->settings;
    struct probe probe = probe_shape(item->shape, *widest);
    ref_array near = selection_near_from(&check->select, probe, ref + 1, check->scratch);
    if (!check_crowding(check, ref, near.count, err)) {
        return false;
    }
    ref_array apart = keep_gaps(check, item, near);
    if (apart.count == 0) {
        return true;
    }
    const char *name = describe_item(check, ref);
    const struct collide_shape *walls = built_in ? walls_near(check, item) : NULL;
    for (size_t i = 0; i < apart.count; i++) {
        struct arena_mark mark = arena_mark(check->scratch);
        struct item other;
        if (!space_item(check->space, apart.items[i], check->scratch, &other)) {
            return error_memory(err);
        }
        struct closest_points gap = shape_closest_points(item->shape, other.shape);
        bool covered = walls && is_covered(check, walls, item->shape, other.shape, gap);
        if (!covered && !report(check, name, (item_ref[]){ref, apart.items[i]}, gap, err)) {
            return false;
        }
        arena_rewind(check->scratch, mark);
    }
    return true;
}

static bool run(struct check *check, struct collide_error *err)
{
    if (check->rule->built_in && check->map->format == &geojson_format) {
        return true; /* its unit is a degree or a metre */
    }
    if (!selection_index(&check->select, check->scratch)) {
        return error_memory(err);
    }
    struct judged_names last = {.layer.name = "", .class_name.name = ""};
    check->state = &last;
    return check_each(check, test_item, err);
}

static bool parse(struct rule_reader *reader, void *widest)
{
    return rule_read_length(reader, rule_member(reader, "max"), true, widest);
}

const struct rule_kind rule_kind_gaps = {
    .name = "gaps",
    .needs = RULE_KEYS("max"),
    .demand = "leave no narrow gaps between them",
    .settings_size = sizeof(int64_t),
    .parse = parse,
    .run_space = run,
    .built_in.select = "kind!=cell|tile|text|point|entity",
    .built_in.description = "No two drawn shapes of one layer leave a gap of up to 1 pixel.",
    .built_in.maps = BUILT_IN_NOT_FOR_GODOT,
    .built_in.severity = SEVERITY_WARNING,
    .built_in.settings = &(const int64_t){COLLIDE_UNIT},
};
