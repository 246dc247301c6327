/* "check": "valid": a polygon that crosses itself or has no area, and an id used twice. */
#include "base/hash_table.h"
#include "check/message.h"
#include "check/rules/unique_ids.h"
#include "relate/validity.h"

/* Turning or projecting a rect or an ellipse makes a polygon too, which is nobody's mistake. */
static bool is_drawn_polygon(const struct collide_shape *part, enum item_kind kind)
{
    if (part->type != SHAPE_POLYGON) {
        return false;
    }
    bool in_tile = kind == KIND_TILE || kind == KIND_CELL;
    return kind == KIND_POLYGON || kind == KIND_GROUP || (in_tile && part->count > 3);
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
        return true;
    }
    struct violation violation = {
        .items = &ref,
        .item_count = 1,
        .has_point = !shape_is_empty(item.shape),
        .point = defect.point,
    };
    return check_report(check, &violation, err, "%s %s%s%s", describe_item(check, ref),
                        item.attributes->kind == KIND_POLYGON ? "" : "holds a polygon that ",
                        verbs[defect.kind],
                        defect.kind == DEFECT_NO_AREA ? "" : describe_point(check, defect.point));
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

const struct rule_kind rule_kind_valid = {
    .name = "valid",
    .default_select = "*",
    .demand = "have sound polygons and ids of their own",
    .run_space = test_shapes,
    .run_map = check_unique_ids,
    .built_in.select = "*",
    .built_in.description =
        "No polygon crosses itself or lacks area, and no id is used twice in a file.",
    .built_in.severity = SEVERITY_ERROR,
};
