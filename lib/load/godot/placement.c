/* The transforms of nodes. Angles are radians, clockwise on the screen. */
#include "load/godot/reader.h"

#define HALF_TURN 3.14159265358979323846

/* The editor saves a quarter turn as 1.5708, which would tilt what looks flush. */
#define SNAP_ANGLE 0.00001

/* What the engine puts in place of a scale of 0. */
#define LEAST_SCALE 0.00001

struct pose {
    struct point position, scale;
    double rotation, skew;
};

static struct affine turn(double radians)
{
    double quarters = round(radians / (HALF_TURN / 2));
    bool is_square = fabs(radians - quarters * (HALF_TURN / 2)) <= SNAP_ANGLE;
    return affine_turn(is_square ? 90 * quarters : radians * (180 / HALF_TURN));
}

static struct affine compose(struct pose pose)
{
    double sx = pose.scale.x == 0 ? LEAST_SCALE : pose.scale.x;
    double sy = pose.scale.y == 0 ? LEAST_SCALE : pose.scale.y;
    struct affine x = turn(pose.rotation);
    struct affine y = pose.skew == 0 ? x : turn(pose.rotation + pose.skew);
    return (struct affine){sx * x.xx, sy * y.xy,       sx * x.yx,
                           sy * y.yy, pose.position.x, pose.position.y};
}

/* A mirror goes into the y scale, as in the engine. */
static struct pose decompose(struct affine map)
{
    double sign = map.xx * map.yy < map.xy * map.yx ? -1 : 1;
    double rotation = atan2(map.yx, map.xx);
    return (struct pose){
        .position = {map.dx, map.dy},
        .scale = {hypot(map.xx, map.yx), sign * hypot(map.xy, map.yy)},
        .rotation = rotation,
        .skew = atan2(-sign * map.xy, sign * map.yy) - rotation,
    };
}

/* The setting, unless `other` is applied after it. */
static struct setting unless_before(struct setting setting, struct setting other)
{
    return setting.rank > other.rank ? setting : (struct setting){0};
}

static struct affine transform_of_2d(struct godot_reader *reader, const struct node *node)
{
    struct setting whole = node_setting(node, "transform");
    struct pose pose = {.scale = {1, 1}};
    if (whole.pair) {
        pose = decompose(setting_transform(reader, whole, affine_move(0, 0)));
    }
    struct setting radians = unless_before(node_setting(node, "rotation"), whole);
    struct setting degrees = unless_before(node_setting(node, "rotation_degrees"), whole);
    struct setting position = unless_before(node_setting(node, "position"), whole);
    struct setting scale = unless_before(node_setting(node, "scale"), whole);
    pose.position = setting_point(reader, position, pose.position);
    pose.scale = setting_point(reader, scale, pose.scale);
    pose.rotation = degrees.rank > radians.rank
                        ? setting_number(reader, degrees, 0) * (HALF_TURN / 180)
                        : setting_number(reader, radians, pose.rotation);
    if (!node->is_godot_3) {
        struct setting skew = unless_before(node_setting(node, "skew"), whole);
        pose.skew = setting_number(reader, skew, pose.skew);
    }
    return compose(pose);
}

/* Anchors and containers are not applied, as they depend on the window. */
static struct affine transform_of_control(struct godot_reader *reader, const struct node *node)
{
    static const struct {
        const char *left, *top, *rotation, *scale, *pivot;
        double angle_unit;
    } versions[] = {
        {"offset_left", "offset_top", "rotation", "scale", "pivot_offset", 1},
        {"margin_left", "margin_top", "rect_rotation", "rect_scale", "rect_pivot_offset",
         HALF_TURN / 180},
    };
    size_t v = node->is_godot_3 ? 1 : 0;
    struct point pivot =
        setting_point(reader, node_setting(node, versions[v].pivot), (struct point){0, 0});
    struct pose pose = {.position = pivot};
    pose.position.x += setting_number(reader, node_setting(node, versions[v].left), 0);
    pose.position.y += setting_number(reader, node_setting(node, versions[v].top), 0);
    pose.scale = setting_point(reader, node_setting(node, versions[v].scale), (struct point){1, 1});
    pose.rotation = setting_number(reader, node_setting(node, versions[v].rotation), 0);
    pose.rotation *= versions[v].angle_unit;
    return affine_then(affine_move(-pivot.x, -pivot.y), compose(pose));
}

struct affine node_transform(struct godot_reader *reader, const struct node *node,
                             enum node_family family)
{
    if (family == FAMILY_PLAIN) {
        return affine_move(0, 0);
    }
    return family == FAMILY_2D ? transform_of_2d(reader, node) : transform_of_control(reader, node);
}

static void snap_to_axis(double *x, double *y)
{
    double *minor = fabs(*x) < fabs(*y) ? x : y;
    double *major = minor == x ? y : x;
    if (*minor != 0 && fabs(*minor) <= SNAP_ANGLE * fabs(*major)) {
        *major = copysign(hypot(*x, *y), *major);
        *minor = 0;
    }
}

struct affine transform_within(struct affine local, struct affine parent)
{
    struct affine map = affine_then(local, parent);
    snap_to_axis(&map.xx, &map.yx);
    snap_to_axis(&map.xy, &map.yy);
    return map;
}

struct affine transform_orthonormal(struct affine map)
{
    double sign = map.xx * map.yy < map.xy * map.yx ? -1 : 1;
    double length = hypot(map.xx, map.yx);
    double c = map.xx / length;
    double s = map.yx / length;
    return (struct affine){c, -sign * s, s, sign * c, map.dx, map.dy};
}
