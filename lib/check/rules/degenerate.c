/* "check": "degenerate": a polygon that repeats a vertex, and a tile's collision shape without a
 * size. Neither shows in the shape that is made, so the readers note them; see struct shape_flaw.
 */
#include "base/hash_table.h"
#include "check/message.h"

static bool report(struct check *check, item_ref ref, const struct attributes *attributes,
                   struct collide_error *err)
{
    const struct shape_flaw *flaw = attributes->flaw;
    box2 box = space_item_box(check->space, ref);
    struct violation violation = {.items = &ref, .item_count = 1, .has_point = !box_is_empty(box)};
    if (violation.has_point) {
        violation.point = vec_add(box.min, flaw->offset);
    }
    const char *item = describe_item(check, ref);
    const char *at = violation.has_point ? " at " : "";
    const char *place = violation.has_point ? describe_place(check, ref, violation.point) : "";
    if (!attributes->tileset) {
        return check_report(check, &violation, err, "%s has the same vertex twice in a row%s%s",
                            item, at, place);
    }
    const char *fault =
        flaw->kind == FLAW_NO_SIZE ? "has no size" : "has the same vertex twice in a row";
    return check_report(check, &violation, err,
                        "%s is tile %u of the tileset '%s', with a collision shape that %s%s%s",
                        item, (unsigned)attributes->tile_number, attributes->tileset, fault, at,
                        place);
}

static bool run(struct check *check, struct collide_error *err)
{
    struct hash_table tiles = {0};
    struct selection_cursor cursor = {0};
    item_ref ref;
    while (selection_next(&check->select, &cursor, check->scratch, &ref)) {
        const struct attributes *attributes = space_item_unshaped(check->space, ref).attributes;
        if (!attributes->flaw || attributes->flaw->kind == FLAW_CONCAVE) {
            continue;
        }
        /* The first use of a tile speaks for all. */
        const size_t tile[] = {attributes->flaw->tileset_serial, attributes->tile_number};
        if (attributes->tileset && !hash_table_add(&tiles, check->scratch, tile, sizeof tile)) {
            continue;
        }
        struct arena_mark mark = arena_mark(check->scratch);
        if (!report(check, ref, attributes, err)) {
            return false;
        }
        arena_rewind(check->scratch, mark);
    }
    return true;
}

const struct rule_kind rule_kind_degenerate = {
    .name = "degenerate",
    .default_select = "*",
    .demand = "have no repeated vertex, and no collision shape without a size",
    .run_space = run,
    .built_in.select = "*",
    .built_in.description = "No polygon has the same vertex twice in a row, and no tile's "
                            "collision shape lacks a size.",
    .built_in.severity = SEVERITY_WARNING,
    .built_in.opt_in = true,
};
