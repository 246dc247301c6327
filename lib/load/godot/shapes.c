/* Places Shape2D resources and collision polygons. */
#include <string.h>

#include "base/text.h"
#include "load/godot/reader.h"

/* A dent that is no deeper comes of saving a straight edge with six digits. */
#define LEAST_DENT 0.01

/* One resource as it is placed. */
struct placing {
    struct godot_reader *reader;
    struct shape_set *set;
    struct resource shape;
    struct affine place;
    struct setting where;
};

static struct point map_point(struct affine map, double x, double y)
{
    return (struct point){map.xx * x + map.xy * y + map.dx, map.yx * x + map.yy * y + map.dy};
}

bool shapes_add_figure(struct godot_reader *reader, struct shape_set *set, struct figure figure,
                       struct affine place, struct setting where)
{
    if (reader->failed) {
        return false;
    }
    const struct collide_shape *part =
        import_figure(&reader->import, &figure, place, NULL, reader->err);
    if (!part) {
        error_within(reader->err, "%.100s", where.pair->key);
        return godot_fail_at(reader, where.file, where.pair->line);
    }
    return shapes_add(&reader->scratch, &set->parts, part) || godot_fail_memory(reader);
}

static bool add(const struct placing *placing, struct figure figure)
{
    return shapes_add_figure(placing->reader, placing->set, figure, placing->place, placing->where);
}

static bool add_line(const struct placing *placing, struct point a, struct point b)
{
    const double ends[] = {a.x, a.y, b.x, b.y};
    return add(placing, (struct figure){.type = SHAPE_LINE, .xy = ends, .count = 2});
}

/* The engine refuses a negative length, which leaves the default. */
static double length_of(const struct placing *placing, struct setting setting, double fallback)
{
    double length = setting_number(placing->reader, setting, fallback);
    return length < 0 ? fallback : length;
}

static bool is_of_godot_3(const struct placing *placing)
{
    return placing->shape.origin.file->is_godot_3;
}

static bool add_rectangle(const struct placing *placing)
{
    const struct point usual = {10, 10};
    struct setting size = resource_setting(placing->shape, "size");
    struct setting extents = resource_setting(placing->shape, "extents");
    struct point half = setting_point(placing->reader, extents, usual);
    if (size.rank > extents.rank) {
        struct point whole = setting_point(placing->reader, size, (struct point){20, 20});
        half = (struct point){whole.x / 2, whole.y / 2};
    }
    if ((half.x < 0 || half.y < 0) && !is_of_godot_3(placing)) {
        half = usual;
    }
    const double corners[] = {-half.x, -half.y, half.x, half.y};
    return add(placing, (struct figure){.type = SHAPE_RECT, .xy = corners, .count = 2});
}

static bool add_circle(const struct placing *placing)
{
    const double centre[] = {0, 0};
    double radius = length_of(placing, resource_setting(placing->shape, "radius"), 10);
    return add(placing,
               (struct figure){.type = SHAPE_CIRCLE, .xy = centre, .count = 1, .rx = radius});
}

static bool add_capsule(const struct placing *placing)
{
    struct setting radius_setting = resource_setting(placing->shape, "radius");
    struct setting height_setting = resource_setting(placing->shape, "height");
    double radius = length_of(placing, radius_setting, 10);
    double straight;
    if (is_of_godot_3(placing)) {
        straight = length_of(placing, height_setting, 20);
    } else {
        /* The height is from tip to tip. Whichever is set last makes the other fit. */
        double height = length_of(placing, height_setting, 30);
        if (height_setting.rank > radius_setting.rank) {
            radius = fmin(radius, height / 2);
        }
        straight = fmax(height - 2 * radius, 0);
    }
    const double ends[] = {0, -straight / 2, 0, straight / 2};
    return add(placing,
               (struct figure){.type = SHAPE_CAPSULE, .xy = ends, .count = 2, .rx = radius});
}

/* The reflex vertex that lies farthest from the line between its neighbours, or NULL. */
static const double *find_dent(struct figure ring)
{
    const double *deepest[2] = {NULL, NULL}; /* of the turns to either side */
    double depths[2] = {LEAST_DENT, LEAST_DENT};
    double area = 0;
    const double *a = ring.xy + 2 * (ring.count - 2);
    const double *b = a + 2;
    for (const double *c = ring.xy; c < ring.xy + 2 * ring.count; c += 2) {
        if (c[0] == b[0] && c[1] == b[1]) {
            continue;
        }
        area += b[0] * c[1] - b[1] * c[0];
        double turn = (b[0] - a[0]) * (c[1] - b[1]) - (b[1] - a[1]) * (c[0] - b[0]);
        double depth = fabs(turn) / hypot(c[0] - a[0], c[1] - a[1]);
        size_t side = turn < 0 ? 0 : 1;
        if (depth > depths[side]) {
            depths[side] = depth;
            deepest[side] = b;
        }
        a = b;
        b = c;
    }
    return area > 0 ? deepest[0] : deepest[1];
}

static bool add_convex(const struct placing *placing)
{
    struct setting points = resource_setting(placing->shape, "points");
    struct figure ring = setting_points(placing->reader, points, SHAPE_POLYGON);
    if (ring.count < 3 || !add(placing, ring)) {
        return !placing->reader->failed;
    }
    const double *dent = find_dent(ring);
    if (dent && !placing->set->is_concave) {
        struct point at = map_point(placing->place, dent[0], dent[1]);
        placing->set->is_concave = true;
        placing->set->dent =
            (vec2){round_to_int64(at.x * COLLIDE_UNIT), round_to_int64(at.y * COLLIDE_UNIT)};
    }
    return true;
}

static bool add_concave(const struct placing *placing)
{
    struct setting segments = resource_setting(placing->shape, "segments");
    struct figure all = setting_points(placing->reader, segments, SHAPE_LINE);
    for (size_t i = 0; i + 1 < all.count && !placing->reader->failed; i += 2) {
        add(placing, (struct figure){.type = SHAPE_LINE, .xy = all.xy + 2 * i, .count = 2});
    }
    return !placing->reader->failed;
}

static bool add_segment(const struct placing *placing)
{
    struct godot_reader *reader = placing->reader;
    struct point a =
        setting_point(reader, resource_setting(placing->shape, "a"), (struct point){0});
    struct point b =
        setting_point(reader, resource_setting(placing->shape, "b"), (struct point){0, 10});
    return add_line(placing, a, b);
}

static bool add_ray(const struct placing *placing)
{
    double length = setting_number(placing->reader, resource_setting(placing->shape, "length"), 20);
    return add_line(placing, (struct point){0, 0}, (struct point){0, length});
}

/* It is all points p with normal . p < distance. */
static bool add_half_plane(const struct placing *placing)
{
    struct godot_reader *reader = placing->reader;
    const char *key = text_equal(placing->shape.type, "LineShape2D") ? "d" : "distance";
    struct setting normal = resource_setting(placing->shape, "normal");
    struct point n = setting_point(reader, normal, (struct point){0, -1});
    double distance = setting_number(reader, resource_setting(placing->shape, "%s", key), 0);
    double square = n.x * n.x + n.y * n.y;
    if (!(square > 0)) {
        return setting_fail(reader, normal, "a direction");
    }
    struct point on = {n.x * distance / square, n.y * distance / square};
    struct world_boundary plane = {
        .on = map_point(placing->place, on.x, on.y),
        .along = map_point(placing->place, on.x - n.y, on.y + n.x),
        .inside = map_point(placing->place, on.x - n.x, on.y - n.y),
        .reach = BOX_EMPTY,
    };
    if (is_of_godot_3(placing)) {
        const double corners[] = {-HALF_PLANE_REACH, -HALF_PLANE_REACH, HALF_PLANE_REACH,
                                  HALF_PLANE_REACH};
        struct figure figure = {.type = SHAPE_RECT, .xy = corners, .count = 2};
        struct shape_set reach = {0};
        if (!shapes_add_figure(reader, &reach, figure, placing->place, placing->where)) {
            return false;
        }
        assert(reach.parts.count == 1 && reach.parts.items);
        plane.reach = reach.parts.items[0]->box;
    }
    return ARRAY_PUSH_IN(&reader->scratch, &placing->set->planes, plane) ||
           godot_fail_memory(reader);
}

bool shapes_add_resource(struct godot_reader *reader, struct shape_set *set, struct setting shape,
                         struct affine place, bool *is_ray)
{
    static const struct {
        const char *type;
        bool (*add)(const struct placing *placing);
    } types[] = {
        {"RectangleShape2D", add_rectangle},      {"CircleShape2D", add_circle},
        {"CapsuleShape2D", add_capsule},          {"ConvexPolygonShape2D", add_convex},
        {"ConcavePolygonShape2D", add_concave},   {"SegmentShape2D", add_segment},
        {"SeparationRayShape2D", add_ray},        {"RayShape2D", add_ray},
        {"WorldBoundaryShape2D", add_half_plane}, {"LineShape2D", add_half_plane},
    };
    struct placing placing = {reader, set, setting_resource(reader, shape), place, shape};
    *is_ray = false;
    if (!placing.shape.origin.section) {
        return !reader->failed;
    }
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (text_equal(placing.shape.type, types[i].type)) {
            *is_ray = types[i].add == add_ray;
            return types[i].add(&placing) && !reader->failed;
        }
    }
    return godot_fail(reader, shape.file, shape.pair->line,
                      "%.100s: expected a 2D shape, found a %.80s", shape.pair->key,
                      placing.shape.type);
}

bool shapes_add_polygon(struct godot_reader *reader, struct shape_set *set, const struct node *node,
                        struct affine place)
{
    struct setting polygon = node_setting(node, "polygon");
    struct figure ring = setting_points(reader, polygon, SHAPE_POLYGON);
    bool is_outline = setting_choice(reader, node_setting(node, "build_mode"), 2, 0) == 1;
    if (ring.count < (is_outline ? 2 : 3)) {
        return !reader->failed;
    }
    if (is_outline) {
        double *closed = arena_alloc(&reader->scratch, 2 * (ring.count + 1) * sizeof *closed);
        if (!closed) {
            return godot_fail_memory(reader);
        }
        memcpy(closed, ring.xy, 2 * ring.count * sizeof *closed);
        memcpy(closed + 2 * ring.count, ring.xy, 2 * sizeof *closed);
        ring = (struct figure){.type = SHAPE_POLYLINE, .xy = closed, .count = ring.count + 1};
    }
    return shapes_add_figure(reader, set, ring, place, polygon);
}

const struct collide_shape *shapes_union(struct godot_reader *reader, shape_array parts,
                                         size_t line)
{
    if (reader->failed) {
        return NULL;
    }
    const struct collide_shape *shape =
        parts.count == 1 ? parts.items[0] : import_group(&reader->import, parts, reader->err);
    if (!shape) {
        godot_fail_at(reader, reader->named, line);
    }
    return shape;
}
