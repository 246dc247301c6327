/* Reads the "shapes" of a rules file, which map/shape_override.h gives to items. */
#include "check/rule_reader.h"
#include "format/shape_read.h"
#include "relate/validity.h"

/* The built-in check "valid" would blame each item that was given a polygon with a defect. */
static bool check_polygons(struct rule_reader *reader, const cJSON *node,
                           const struct collide_shape *shape)
{
    struct arena scratch = {0};
    struct polygon_defect defect = {.kind = DEFECT_NONE};
    for (size_t i = 0; defect.kind == DEFECT_NONE && i < shape_part_count(shape); i++) {
        const struct collide_shape *part = shape_part(shape, i);
        if (part->type == SHAPE_POLYGON) {
            defect = polygon_first_defect(part, &scratch);
        }
    }
    if (!arena_finish(&scratch, reader->err)) {
        return false;
    }
    if (defect.kind == DEFECT_NO_AREA) {
        return rule_fail(reader, node, "the polygon has no area; give a line or a polyline");
    }
    return defect.kind == DEFECT_NONE ||
           rule_fail(reader, node, "the polygon crosses itself%s at %s,%s",
                     defect.kind == DEFECT_HOLE ? ", or has a hole outside its area," : "",
                     fixed_text(defect.point.x).text, fixed_text(defect.point.y).text);
}

static bool read_override(struct rule_reader *reader)
{
    static const char *const keys[] = {"select", "shape"};
    struct shape_override override = {0};
    if (!rule_check_keys(reader, reader->object, keys, COUNT_OF(keys)) ||
        !rule_get_selector(reader, "select", &override.select)) {
        return false;
    }
    const cJSON *node = rule_member(reader, "shape");
    if (!override.select || !node) {
        return rule_fail(reader, reader->object,
                         "an entry of \"shapes\" needs \"select\" and \"shape\"");
    }
    struct shape_reader shapes = {.arena = &reader->set->arena};
    override.shape = json_shape(&shapes, &reader->doc, node, reader->err);
    shape_reader_free(&shapes);
    if (!override.shape) {
        return false;
    }
    if (shape_is_empty(override.shape)) {
        return rule_fail(reader, node,
                         "the shape is empty; to leave items out, use a rule's \"except\"");
    }
    if (!check_polygons(reader, node, override.shape)) {
        return false;
    }
    return ARRAY_PUSH_IN(&reader->set->arena, &reader->set->shapes, override) ||
           error_memory(reader->err);
}

bool rule_read_shapes(struct rule_reader *reader, const cJSON *array)
{
    if (!rule_check_count(reader, array, "shapes")) {
        return false;
    }
    cJSON_ArrayForEach(reader->object, array) {
        if (!read_override(reader)) {
            return false;
        }
    }
    return true;
}
