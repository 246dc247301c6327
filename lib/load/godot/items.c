/* Walks the tree of nodes, and makes items of bodies, areas, markers and bare instances. */
#include <string.h>

#include "base/strbuf.h"
#include "base/text.h"
#include "load/godot/reader.h"

enum {
    PROCESS_MODE_DISABLED = 4,
    /* Of a RigidBody2D in Godot 3. */
    MODE_STATIC = 1,
    MODE_KINEMATIC = 3
};

static bool add_node(struct godot_reader *reader, struct visit *visit);

static bool is_instance(const struct visit *visit)
{
    return visit->node->scene && visit->parent;
}

/* Completes a visit that has its parent, node and path. `outer` is the map of the parent. */
static void inherit(struct godot_reader *reader, struct visit *visit, struct affine outer)
{
    static const struct visit above_root = {.class_name = "", .visible = true};
    const struct visit *parent = visit->parent ? visit->parent : &above_root;
    const struct node *node = visit->node;
    visit->depth = parent->depth + 1;
    visit->role = node_role_of(node->type);
    visit->family = node_family_of(node->type, parent->family);
    visit->class_name = is_instance(visit) ? node->scene->stem : parent->class_name;
    visit->instance = is_instance(visit) ? node : parent->instance;
    visit->stopped = parent->stopped;
    visit->visible = true;
    visit->place = affine_move(0, 0);
    if (!node->is_godot_3) {
        double mode = setting_number(reader, node_setting(node, "process_mode"), 0);
        visit->stopped = mode == 0 ? parent->stopped : mode == (double)PROCESS_MODE_DISABLED;
        visit->stopped |= node->awaits_camera;
    }
    if (visit->family == FAMILY_PLAIN) {
        return;
    }
    if (!node->is_godot_3 && setting_flag(reader, node_setting(node, "top_level"), false)) {
        outer = affine_move(0, 0);
    }
    visit->place = transform_within(node_transform(reader, node, visit->family), outer);
    visit->visible = setting_flag(reader, node_setting(node, "visible"), true) && parent->visible;
}

static bool add_item(struct godot_reader *reader, const struct visit *visit, enum item_kind kind,
                     const struct collide_shape *shape, struct physics physics,
                     const struct shape_flaw *flaw)
{
    const struct node *node = visit->node;
    const struct node *holder = visit->instance == node ? NULL : visit->instance;
    struct attributes attributes = labels_of_node(reader, visit, holder);
    physics.type = godot_keep_text(reader, node->type, node->line);
    physics.layer_names = reader->layer_names;
    attributes.kind = kind;
    attributes.flaw = flaw;
    attributes.layer = labels_layer(reader, visit->parent ? visit->parent->path : "", node->line);
    attributes.physics = godot_keep(reader, &physics, sizeof physics, node->line);
    struct item item = {.shape = shape, .line = node->line, .id_given = true};
    item.id_text = godot_keep_text(reader, visit->path, node->line);
    item.attributes = godot_keep(reader, &attributes, sizeof attributes, node->line);
    if (reader->failed) {
        return false;
    }
    reader->has_found_one = true;
    return (import_spend(&reader->import, IMPORT_ITEM_BYTES, reader->err) &&
            space_add_item(reader->space, item, reader->err)) ||
           godot_fail_at(reader, reader->named, node->line);
}

static bool add_point(struct godot_reader *reader, const struct visit *visit)
{
    const double origin[] = {0, 0};
    struct figure point = {.type = SHAPE_POINT, .xy = origin, .count = 1};
    const struct collide_shape *shape =
        import_figure(&reader->import, &point, visit->place, NULL, reader->err);
    if (!shape) {
        error_within(reader->err, "node '%.100s'", visit->path);
        return godot_fail_at(reader, reader->named, visit->node->line);
    }
    return add_item(reader, visit, KIND_POINT, shape, (struct physics){0}, NULL);
}

/* The shapes of a body that are in physics. */
struct body_shapes {
    struct shape_set all;
    shape_array firm;
    bool has_two_way;
};

static bool add_shape_node(struct godot_reader *reader, const struct node *node, struct affine body,
                           struct body_shapes *shapes)
{
    enum node_role role = node_role_of(node->type);
    if ((role != ROLE_SHAPE && role != ROLE_POLYGON) ||
        setting_flag(reader, node_setting(node, "disabled"), false)) {
        return !reader->failed;
    }
    struct shape_set *all = &shapes->all;
    size_t first = all->parts.count;
    size_t planes = all->planes.count;
    bool is_ray = false;
    struct affine place = transform_within(node_transform(reader, node, FAMILY_2D), body);
    if (role == ROLE_SHAPE) {
        shapes_add_resource(reader, all, node_setting(node, "shape"), place, &is_ray);
    } else {
        shapes_add_polygon(reader, all, node, place);
    }
    bool one_way = setting_flag(reader, node_setting(node, "one_way_collision"), false);
    shapes->has_two_way |= !one_way && (all->parts.count > first || all->planes.count > planes);
    for (size_t i = first; !one_way && !is_ray && i < all->parts.count; i++) {
        shapes_add(&reader->scratch, &shapes->firm, all->parts.items[i]);
    }
    return !reader->failed;
}

/* Does the engine's physics move this rigid body? */
static bool is_simulated(struct godot_reader *reader, const struct node *node)
{
    if (node->is_godot_3) {
        double mode = setting_number(reader, node_setting(node, "mode"), 0);
        return mode != (double)MODE_STATIC && mode != (double)MODE_KINEMATIC;
    }
    if (text_equal(node->type, "PhysicalBone2D")) {
        return setting_flag(reader, node_setting(node, "simulate_physics"), false);
    }
    return !setting_flag(reader, node_setting(node, "freeze"), false);
}

/* In Godot 3, a moving platform is a KinematicBody2D that is synced to physics. */
static bool is_character(struct godot_reader *reader, const struct visit *visit)
{
    return visit->role == ROLE_CHARACTER &&
           !setting_flag(reader, node_setting(visit->node, "motion/sync_to_physics"), false);
}

static bool add_body(struct godot_reader *reader, const struct visit *visit)
{
    const struct node *node = visit->node;
    if (visit->stopped && setting_number(reader, node_setting(node, "disable_mode"), 0) == 0) {
        return !reader->failed;
    }
    bool simulated = visit->role == ROLE_RIGID_BODY && is_simulated(reader, node);
    struct affine place = simulated ? transform_orthonormal(visit->place) : visit->place;
    struct body_shapes shapes = {0};
    for (const struct node *child = node->first_child; child; child = child->next) {
        if (!add_shape_node(reader, child, place, &shapes)) {
            return false;
        }
    }
    const struct shape_set *all = &shapes.all;
    if (all->parts.count + all->planes.count == 0) {
        return true;
    }
    struct physics physics = {.one_way = !shapes.has_two_way && visit->role != ROLE_AREA,
                              .moves = simulated || is_character(reader, visit)};
    physics.layers = setting_bits(reader, node_setting(node, "collision_layer"), 1);
    physics.mask = setting_bits(reader, node_setting(node, "collision_mask"), 1);
    physics.solid = visit->role == ROLE_STATIC_BODY && !physics.one_way && physics.layers != 0;
    const struct collide_shape *shape = half_planes_as_lines(reader, all, node->line);
    if (!shape) {
        return false;
    }
    if (all->planes.count) {
        physics.finite = shape;
        half_planes_put_off(reader, all);
    } else if (shapes.firm.count < all->parts.count) {
        physics.firm = shapes_union(reader, shapes.firm, node->line);
    }
    const struct shape_flaw *flaw = NULL;
    if (all->is_concave) {
        struct shape_flaw dent = {FLAW_CONCAVE, vec_sub(all->dent, shape->box.min), 0};
        flaw = godot_keep(reader, &dent, sizeof dent, node->line);
    }
    enum item_kind kind = visit->role == ROLE_AREA ? KIND_AREA : KIND_BODY;
    return add_item(reader, visit, kind, shape, physics, flaw);
}

/* Has the node geometry below it that is not in a scene of its own, where it can be checked? */
static bool has_own_geometry(const struct node *node, int depth)
{
    for (const struct node *child = node->first_child; child; child = child->next) {
        enum node_role role = node_role_of(child->type);
        bool is_geometry =
            node_role_is_body(role) || role == ROLE_TILE_MAP || role == ROLE_TILE_MAP_LAYER;
        if (!child->scene &&
            (is_geometry || depth == MAX_NODE_DEPTH || has_own_geometry(child, depth + 1))) {
            return true;
        }
    }
    return false;
}

static bool is_done(const struct godot_reader *reader)
{
    return reader->failed || (reader->wants_one_item && reader->has_found_one);
}

static bool add_children(struct godot_reader *reader, const struct visit *visit)
{
    const struct node *child = visit->node->first_child;
    for (; child && !is_done(reader); child = child->next) {
        struct arena_mark mark = arena_mark(&reader->scratch);
        struct visit next = {.parent = visit, .node = child, .path = child->name};
        if (visit->parent) {
            struct strbuf path = {.arena = &reader->scratch};
            STRBUF_ADD(&path, visit->path, "/", child->name);
            next.path = strbuf_text(&path);
            godot_count_settings(reader, path.text.count / 64, visit->node->origins.items[0]);
        }
        inherit(reader, &next, visit->place);
        add_node(reader, &next);
        arena_rewind(&reader->scratch, mark);
    }
    return !reader->failed;
}

/* An instance with no item of its own class is a point, so that it can be selected. The counts are
 * those from before its nodes were walked. */
static bool finish_instance(struct godot_reader *reader, const struct visit *visit, size_t entries,
                            size_t instanced_entries)
{
    bool is_bare =
        reader->space->entries.count - entries == reader->instanced_entries - instanced_entries;
    /* An instance of a shape is a part of its body. */
    bool has_place =
        visit->family == FAMILY_2D && visit->role != ROLE_SHAPE && visit->role != ROLE_POLYGON;
    if (is_bare && has_place && !add_point(reader, visit)) {
        return false;
    }
    reader->instanced_entries = instanced_entries + reader->space->entries.count - entries;
    return true;
}

static bool add_node(struct godot_reader *reader, struct visit *visit)
{
    const struct node *node = visit->node;
    if (visit->depth > MAX_NODE_DEPTH) {
        return godot_fail(reader, reader->named, node->line, "nodes are nested more than %d deep",
                          MAX_NODE_DEPTH);
    }
    if (reader->failed || reader->scratch.failed) {
        return !reader->failed && godot_fail_memory(reader);
    }
    size_t before = reader->space->entries.count;
    size_t instanced_before = reader->instanced_entries;
    if (visit->role == ROLE_VIEWPORT && visit->parent) {
        return !has_own_geometry(node, visit->depth) ||
               godot_warn_unread(reader, node->line,
                                 "what lies in the viewport '%.120s' is not read, as it has a "
                                 "physics world of its own; save it as a scene to check it",
                                 visit->path);
    }
    if (node_role_is_body(visit->role)) {
        add_body(reader, visit);
    } else if (visit->role == ROLE_JOINT) {
        joints_note(reader, visit);
    } else if (visit->role == ROLE_MARKER) {
        add_point(reader, visit);
    } else if (visit->role == ROLE_TILE_MAP || visit->role == ROLE_TILE_MAP_LAYER) {
        tile_map_add(reader, visit);
    }
    if (is_instance(visit) && reader->space->entries.count > before) {
        visit->instance = NULL;
    }
    return add_children(reader, visit) &&
           (!is_instance(visit) || finish_instance(reader, visit, before, instanced_before));
}

bool items_add_tree(struct godot_reader *reader, struct node *root)
{
    enablers_apply(reader, root);
    struct visit visit = {.node = root, .path = "."};
    inherit(reader, &visit, affine_move(0, 0));
    return add_node(reader, &visit);
}

bool items_add_scene_tile(struct godot_reader *reader, const struct visit *layer,
                          struct setting scene, const char *path, struct affine place,
                          uint32_t line)
{
    struct node_tree tree = {.arena = &reader->scratch};
    struct node *root = tree_instance(reader, &tree, scene, line);
    if (!root) {
        return false;
    }
    enablers_apply(reader, root);
    struct visit visit = {.parent = layer, .node = root, .path = path, .is_scene_tile = true};
    for (const struct visit *above = layer; above; above = above->parent) {
        if (above->is_scene_tile && above->node->scene == visit.node->scene && above->node->scene) {
            return godot_fail(reader, scene.file, scene.pair->line,
                              "a cycle: the scene tile %s holds itself",
                              above->node->scene->place.path);
        }
    }
    inherit(reader, &visit, place);
    return add_node(reader, &visit);
}
