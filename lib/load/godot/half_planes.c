/* Gives finite shapes to bodies with half planes, once the size of the scene is known. */
#include "load/godot/reader.h"

/* Adds a figure that is in the scene's coordinates. */
static bool add_placed(struct godot_reader *reader, shape_array *parts, struct figure figure,
                       size_t line)
{
    const struct collide_shape *part =
        import_figure(&reader->import, &figure, affine_move(0, 0), NULL, reader->err);
    if (!part) {
        return godot_fail_at(reader, reader->named, line);
    }
    return shapes_add(&reader->scratch, parts, part) || godot_fail_memory(reader);
}

const struct collide_shape *half_planes_as_lines(struct godot_reader *reader,
                                                 const struct shape_set *set, size_t line)
{
    shape_array parts = set->parts;
    parts.capacity = parts.count; /* so that the set's list is left as it is */
    for (size_t i = 0; i < set->planes.count && !reader->failed; i++) {
        const struct world_boundary *plane = &set->planes.items[i];
        const double ends[] = {plane->on.x, plane->on.y, plane->inside.x, plane->inside.y};
        add_placed(reader, &parts, (struct figure){.type = SHAPE_LINE, .xy = ends, .count = 2},
                   line);
    }
    return shapes_union(reader, parts, line);
}

bool half_planes_put_off(struct godot_reader *reader, const struct shape_set *set)
{
    struct arena *kept = &reader->kept;
    struct unbounded_item item = {.entry = reader->space->entries.count};
    for (size_t i = 0; i < set->parts.count; i++) {
        shapes_add(kept, &item.parts, set->parts.items[i]);
    }
    for (size_t i = 0; i < set->planes.count; i++) {
        (void)ARRAY_PUSH_IN(kept, &item.planes, set->planes.items[i]);
    }
    (void)ARRAY_PUSH_IN(kept, &reader->unbounded, item);
    return !kept->failed || godot_fail_memory(reader);
}

static double side_of(const struct world_boundary *plane, struct point p)
{
    return (plane->along.x - plane->on.x) * (p.y - plane->on.y) -
           (plane->along.y - plane->on.y) * (p.x - plane->on.x);
}

/* One step of Sutherland-Hodgman clipping. It gives at most five points. */
static size_t clip_box(const struct world_boundary *plane, box2 box, double *xy)
{
    struct point low = {fixed_to_double(box.min.x), fixed_to_double(box.min.y)};
    struct point high = {fixed_to_double(box.max.x), fixed_to_double(box.max.y)};
    const struct point corners[] = {low, {high.x, low.y}, high, {low.x, high.y}, low};
    double sign = side_of(plane, plane->inside) < 0 ? -1 : 1;
    size_t count = 0;
    for (size_t i = 0; i < 4; i++) {
        struct point a = corners[i];
        struct point b = corners[i + 1];
        double from = sign * side_of(plane, a);
        double to = sign * side_of(plane, b);
        if (from >= 0) {
            xy[count++] = a.x;
            xy[count++] = a.y;
        }
        if (from * to < 0) {
            xy[count++] = a.x + (b.x - a.x) * from / (from - to);
            xy[count++] = a.y + (b.y - a.y) * from / (from - to);
        }
    }
    return count / 2;
}

/* The box round all but the half planes. */
static box2 finite_box(const struct godot_reader *reader)
{
    box2 box = reader->cell_box;
    for (size_t i = 0; i < reader->space->entries.count; i++) {
        const struct item *entry = &reader->space->entries.items[i];
        if (entry->shape && !entry->attributes->physics->finite) {
            box = box_join(box, entry->shape->box);
        }
    }
    return box;
}

bool half_planes_cut(struct godot_reader *reader)
{
    const int64_t reach = HALF_PLANE_REACH * COLLIDE_UNIT;
    box2 others = reader->unbounded.count ? finite_box(reader) : BOX_EMPTY;
    for (size_t i = 0; i < reader->unbounded.count && !reader->failed; i++) {
        struct unbounded_item *unbounded = &reader->unbounded.items[i];
        struct item *item = &reader->space->entries.items[unbounded->entry];
        box2 own = item->attributes->physics->finite->box;
        bool is_near = !box_is_empty(others) && box_covers(box_grow(others, reach), own);
        box2 window = box_grow(is_near ? others : box_join(others, own), reach);
        for (size_t k = 0; k < unbounded->planes.count && !reader->failed; k++) {
            const struct world_boundary *plane = &unbounded->planes.items[k];
            double xy[16];
            struct figure cut = {.type = SHAPE_POLYGON, .xy = xy};
            cut.count = clip_box(plane, box_is_empty(plane->reach) ? window : plane->reach, xy);
            if (cut.count >= 3) {
                add_placed(reader, &unbounded->parts, cut, item->line);
            }
        }
        item->shape = shapes_union(reader, unbounded->parts, item->line);
    }
    return !reader->failed;
}
