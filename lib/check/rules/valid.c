/* "check": "valid": a polygon that crosses itself or has no area, and an id used twice. */
#include <string.h>

#include "base/hash_table.h"
#include "check/message.h"
#include "load/format.h"
#include "map/physics.h"
#include "relate/validity.h"

/* Turning or projecting a rect or an ellipse makes a polygon too, which is nobody's mistake. */
static bool is_drawn_polygon(const struct collide_shape *part, enum item_kind kind)
{
    if (part->type != SHAPE_POLYGON) {
        return false;
    }
    bool is_mixed =
        kind == KIND_TILE || kind == KIND_CELL || kind == KIND_BODY || kind == KIND_AREA;
    return kind == KIND_POLYGON || kind == KIND_GROUP || (is_mixed && part->count > 3);
}

static struct polygon_defect find_defect(const struct item *item, struct arena *scratch)
{
    struct polygon_defect defect = {.kind = DEFECT_NONE};
    if (item->attributes->kind == KIND_POLYGON && shape_is_empty(item->shape)) {
        defect.kind = DEFECT_NO_AREA;
    }
    for (size_t i = 0; defect.kind == DEFECT_NONE && i < shape_part_count(item->shape); i++) {
        const struct collide_shape *part = shape_part(item->shape, i);
        if (is_drawn_polygon(part, item->attributes->kind)) {
            defect = polygon_first_defect(part, scratch);
        }
    }
    return defect;
}

static bool test_convexity(struct check *check, item_ref ref, const struct item *item,
                           struct collide_error *err)
{
    const struct shape_flaw *flaw = item->attributes->flaw;
    if (!flaw || flaw->kind != FLAW_CONCAVE) {
        return true;
    }
    vec2 dent = vec_add(item_finite_shape(item)->box.min, flaw->offset);
    struct violation violation = {.items = &ref, .item_count = 1, .has_point = true, .point = dent};
    return check_report(check, &violation, err,
                        "%s holds a ConvexPolygonShape2D that is concave at %s",
                        describe_item(check, ref), describe_place(check, ref, dent));
}

static bool test_shape(struct check *check, item_ref ref, struct collide_error *err)
{
    static const char *const verbs[] = {
        [DEFECT_NO_AREA] = "has no area",
        [DEFECT_CROSSING] = "crosses itself at ",
        [DEFECT_HOLE] = "crosses itself, or has a hole outside its area, at ",
    };
    struct item item;
    if (!space_item(check->space, ref, check->scratch, &item)) {
        return error_memory(err);
    }
    struct polygon_defect defect = find_defect(&item, check->scratch);
    if (defect.kind == DEFECT_NONE) {
        return test_convexity(check, ref, &item, err);
    }
    struct violation violation = {
        .items = &ref,
        .item_count = 1,
        .has_point = !shape_is_empty(item.shape),
        .point = defect.point,
    };
    return check_report(
        check, &violation, err, "%s %s%s%s", describe_item(check, ref),
        item.attributes->kind == KIND_POLYGON ? "" : "holds a polygon that ", verbs[defect.kind],
        defect.kind == DEFECT_NO_AREA ? "" : describe_place(check, ref, defect.point));
}

static bool test_shapes(struct check *check, struct collide_error *err)
{
    struct hash_table tiles = {0};
    uintptr_t last = 0;
    struct selection_cursor cursor = {0};
    item_ref ref;
    while (selection_next(&check->select, &cursor, check->scratch, &ref)) {
        const struct attributes *attributes = space_item_unshaped(check->space, ref).attributes;
        if (attributes->kind == KIND_CELL) {
            /* The first cell of a tile speaks for all. */
            uintptr_t tile = (uintptr_t)attributes;
            bool is_new =
                tile != last && hash_table_add(&tiles, check->scratch, &tile, sizeof tile);
            last = tile;
            if (!is_new) {
                continue;
            }
        }
        struct arena_mark mark = arena_mark(check->scratch);
        if (!test_shape(check, ref, err)) {
            return false;
        }
        arena_rewind(check->scratch, mark);
    }
    return true;
}

/* An item whose file gives its id. */
struct id_use {
    const char *id, *file;
    uintptr_t instance; /* tells apart two instances of one map in a world */
    size_t space;
    item_ref ref;
};

typedef ARRAY(struct id_use) id_use_array;

static int compare_ids(const struct id_use *a, const struct id_use *b)
{
    if (a->instance != b->instance) {
        return COMPARE(a->instance, b->instance);
    }
    int order = a->file == b->file ? 0 : strcmp(a->file, b->file);
    return order ? order : strcmp(a->id, b->id);
}

static int compare_uses(const void *left, const void *right)
{
    const struct id_use *a = left;
    const struct id_use *b = right;
    int order = compare_ids(a, b);
    order = order ? order : COMPARE(a->space, b->space);
    return order ? order : COMPARE(a->ref, b->ref);
}

static bool gather_uses(struct check *check, size_t position, id_use_array *uses)
{
    const struct space *space = check->map->spaces.items[position];
    struct selection selection;
    if (!selection_make(&selection, check->scratch, space, check->rule->select,
                        check->rule->except)) {
        return false;
    }
    struct selection_cursor cursor = {0};
    item_ref ref;
    while (selection_next(&selection, &cursor, check->scratch, &ref)) {
        struct item item = space_item_unshaped(space, ref);
        if (item.attributes->kind == KIND_CELL || !item.id_given) {
            continue;
        }
        const struct level *level = item.attributes->layer->level;
        uintptr_t instance = check->map->format->list_members ? (uintptr_t)level : 0;
        struct id_use use = {item_id(&item, check->scratch), level->file, instance, position, ref};
        if (!use.id || !ARRAY_PUSH(uses, use)) {
            return false;
        }
    }
    return true;
}

static bool report_id(const struct check *check, const struct id_use *uses, size_t count,
                      struct collide_error *err)
{
    item_ref *refs = ARENA_NEW(check->scratch, item_ref, count);
    const struct space **spaces = ARENA_NEW(check->scratch, const struct space *, count);
    if (!refs || !spaces) {
        return error_memory(err);
    }
    for (size_t i = 0; i < count; i++) {
        refs[i] = uses[i].ref;
        spaces[i] = check->map->spaces.items[uses[i].space];
    }
    struct check first = *check;
    struct check second = *check;
    first.space = spaces[0];
    first.space_position = uses[0].space;
    second.space = spaces[1];

    struct violation violation = violation_at_centre(&first, refs, count);
    violation.spaces = spaces;
    return check_report(&first, &violation, err, "%s shares its id with %s",
                        describe_item(&first, refs[0]),
                        describe_sharers(&second, refs[1], count - 1));
}

/* Runs on a map, as one file may hold several spaces. Sorts the ids, in O(n log n). */
static bool test_ids(struct check *check, struct collide_error *err)
{
    id_use_array uses = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < check->map->spaces.count; i++) {
        ok = gather_uses(check, i, &uses) || error_memory(err);
    }
    ARRAY_SORT(&uses, compare_uses);
    for (size_t first = 0, end = 0; ok && first < uses.count; first = end) {
        while (end < uses.count && compare_ids(&uses.items[first], &uses.items[end]) == 0) {
            end++;
        }
        struct arena_mark mark = arena_mark(check->scratch);
        ok = end - first == 1 || report_id(check, &uses.items[first], end - first, err);
        arena_rewind(check->scratch, mark);
    }
    free(uses.items);
    return ok;
}

const struct rule_kind rule_kind_valid = {
    .name = "valid",
    .default_select = "*",
    .demand = "have sound polygons and ids of their own",
    .run_space = test_shapes,
    .run_map = test_ids,
    .built_in.select = "*",
    .built_in.description =
        "No polygon crosses itself or lacks area, and no id is used twice in a file.",
    .built_in.severity = SEVERITY_ERROR,
};
