/* What the parts of the Godot reader share. A scene is read in two steps: tree.c builds its nodes
 * from its sections and those of its instances, and items.c walks them.
 *
 * Errors are sticky. The first sets `failed` and fills `err` with file, line and cause; a function
 * that gives a value then gives its fallback, so a caller may read several before it looks. */
#pragma once

#include "base/strbuf.h"
#include "load/godot/project.h"
#include "map/physics.h"

struct godot_file {
    struct project_path place;
    const struct godot_document *document;
    const char *stem; /* its name without the extension, in the map */
    bool is_godot_3;  /* and not just an old file in a project of Godot 4 */
    bool is_open;     /* it is being instanced */
};

/* A section, with the file in which its references count. */
struct origin {
    struct godot_file *file;
    const struct section *section;
};

/* One setting of a node or resource. `pair` is NULL if it is not set. */
struct setting {
    struct godot_file *file;
    const struct key_value *pair;
    uint64_t rank; /* greater for one that is applied later; 0 if it is not set */
};

struct resource {
    struct origin origin; /* its section is NULL if there is no resource */
    const char *type;
};

struct node {
    const char *name, *type;
    struct node *parent, *first_child, *last_child, *next;
    ARRAY(struct origin) origins;   /* the sections that make and change it, in that order */
    const struct godot_file *scene; /* of which it is an instance, or NULL */
    uint32_t line;                  /* of the section of the named file that brings it in */
    bool is_godot_3;
    bool awaits_camera; /* see enablers.c */
    bool is_opaque;     /* it stands in for a scene that is not read, and so lacks its children */
};

/* The nodes of one scene. Set `arena` and zero the rest. */
struct node_tree {
    struct arena *arena;
    struct hash_table children; /* by parent and name */
};

struct point {
    double x, y;
};

/* How far a half plane reaches: beyond all else, or in Godot 3 from its node. */
#define HALF_PLANE_REACH 10000

/* All that lies behind the line through `on` and `along`, on the side of `inside`. */
struct world_boundary {
    struct point on, along, inside;
    box2 reach; /* outside which the engine does not find it; BOX_EMPTY if there is no such box */
};

typedef ARRAY(struct world_boundary) half_plane_array;

/* An item whose shape waits for the size of the scene. */
struct unbounded_item {
    size_t entry;
    shape_array parts; /* the finite ones */
    half_plane_array planes;
};

struct godot_reader {
    struct import import;
    struct godot_project project;
    struct collide_error *err;
    bool failed;

    struct arena kept;    /* lasts until the scene is read */
    struct arena scratch; /* for texts and lists that last for one node */
    struct hash_table files, followed, layers, printed;
    struct hash_table joined; /* from a node's id to the set of those that joints tie it to */
    bool is_in_godot_4;       /* by its project */
    struct godot_file *named; /* the file that was asked for */
    size_t node_count, setting_count, scenes_open;
    size_t instanced_entries; /* of the space, those from the instances that have been walked */
    property_array properties;

    struct space *space;
    struct level *level;
    const struct lost_cells **lost_end;
    const char *const *layer_names;
    box2 cell_box;
    bool grids_differ;
    ARRAY(struct unbounded_item) unbounded;

    bool wants_one_item, has_found_one; /* for a folder search, which needs to know no more */
};

enum node_family {
    FAMILY_PLAIN, /* it has no place in 2D, and its children start afresh */
    FAMILY_2D,
    FAMILY_CONTROL,
};

enum node_role {
    ROLE_NONE,
    ROLE_STATIC_BODY,
    ROLE_CHARACTER,
    ROLE_RIGID_BODY,
    ROLE_AREA,
    ROLE_SHAPE,
    ROLE_POLYGON,
    ROLE_MARKER,
    ROLE_TILE_MAP,
    ROLE_TILE_MAP_LAYER,
    ROLE_JOINT,
    ROLE_VIEWPORT,
};

/* An area counts as a body. */
static inline bool node_role_is_body(enum node_role role)
{
    return role == ROLE_STATIC_BODY || role == ROLE_CHARACTER || role == ROLE_RIGID_BODY ||
           role == ROLE_AREA;
}

/* A node during the walk, with what it has from its ancestors. */
struct visit {
    const struct visit *parent; /* NULL for the root */
    const struct node *node;
    const char *path;
    const char *class_name;
    const struct node *instance; /* the root that gives that class, unless it is an item itself */
    enum node_family family;
    enum node_role role;
    struct affine place;
    int depth;
    bool visible, stopped;
    bool is_scene_tile;
};

/* settings.c */

/* These set the reader's error, unless it is set already, and give false. The first only adds the
 * place to what `err` says. */
bool godot_fail_at(struct godot_reader *reader, const struct godot_file *file, size_t line);
PRINTF_LIKE(4, 5)
bool godot_fail(struct godot_reader *reader, const struct godot_file *file, size_t line,
                const char *format, ...);
bool godot_fail_memory(struct godot_reader *reader);

/* Warns, at a line of the named file, of something that may hold geometry and is not read. */
PRINTF_LIKE(3, 4)
bool godot_warn_unread(struct godot_reader *reader, size_t line, const char *format, ...);

/* Counts settings that are about to be looked at toward MAX_SCENE_SETTINGS. */
bool godot_count_settings(struct godot_reader *reader, size_t count, struct origin where);

struct setting node_setting(const struct node *node, const char *key);

/* The key is made as by printf(), and is short. */
PRINTF_LIKE(2, 3) struct setting resource_setting(struct resource resource, const char *key, ...);

/* Is it set, and not to null? */
static inline bool setting_is_given(struct setting setting)
{
    return setting.pair && setting.pair->value.type != VARIANT_NULL;
}

/* These give the fallback for a setting that is not given, and fail on one of another type. */
double setting_number(struct godot_reader *reader, struct setting setting, double fallback);
bool setting_flag(struct godot_reader *reader, struct setting setting, bool fallback);
uint32_t setting_bits(struct godot_reader *reader, struct setting setting, uint32_t fallback);
int setting_choice(struct godot_reader *reader, struct setting setting, int count, int fallback);
struct point setting_point(struct godot_reader *reader, struct setting setting,
                           struct point fallback);
struct affine setting_transform(struct godot_reader *reader, struct setting setting,
                                struct affine fallback);

/* Gives exactly that many numbers, or NULL. */
const double *setting_numbers(struct godot_reader *reader, struct setting setting, size_t count,
                              const char *what);

/* Gives a figure of that type with the points of a packed array, or with none. */
struct figure setting_points(struct godot_reader *reader, struct setting setting,
                             enum shape_type type);

/* The text of a NodePath, or NULL for anything else. */
const char *setting_node_path(struct setting setting);

/* Fails with "KEY: expected WHAT". */
bool setting_fail(struct godot_reader *reader, struct setting setting, const char *what);

/* files.c */

/* Reads the named file and its project. `text` is its content, or NULL if that is yet to be read.
 */
bool godot_open_named(struct godot_reader *reader, const char *text);

/* The path of an ExtResource as it is written, or NULL. */
const char *godot_external_path(const struct godot_file *file, const struct variant *value);

/* The file that an ExtResource names. Gives NULL on failure. */
struct godot_file *setting_file(struct godot_reader *reader, struct setting setting);

/* The resource that an ExtResource or a SubResource names; none if the setting is not given. */
struct resource setting_resource(struct godot_reader *reader, struct setting setting);

/* tree.c */

/* Makes the nodes of a scene, and gives its root, or NULL on failure. All get that line; with 0
 * each gets that of its section. */
struct node *tree_build(struct godot_reader *reader, struct node_tree *tree,
                        struct godot_file *file, uint32_t line);

/* Makes the nodes of the scene that a setting names, as tree_build() does. */
struct node *tree_instance(struct godot_reader *reader, struct node_tree *tree,
                           struct setting scene, uint32_t line);

/* node_types.c */

enum node_role node_role_of(const char *type);

/* A type that the engine lacks is of its parent's family. */
enum node_family node_family_of(const char *type, enum node_family of_parent);

/* Is the key one of the engine's own for that node, and so no variable of a script? */
bool node_has_built_in(const struct node *node, const char *key);

/* placement.c */

/* The map from the node's coordinates to its parent's. */
struct affine node_transform(struct godot_reader *reader, const struct node *node,
                             enum node_family family);

/* As affine_then(), but a result that is within rounding of a quarter turn is that turn. */
struct affine transform_within(struct affine local, struct affine parent);

/* The map without its scale and skew. */
struct affine transform_orthonormal(struct affine map);

/* shapes.c */

/* The shapes of one body or tile, as they are gathered. The lists are in the reader's scratch. */
struct shape_set {
    shape_array parts;
    half_plane_array planes;
    bool is_concave; /* a shape that must be convex is not */
    vec2 dent;       /* where */
};

bool shapes_add_figure(struct godot_reader *reader, struct shape_set *set, struct figure figure,
                       struct affine place, struct setting where);

/* Adds a Shape2D resource. Sets *is_ray for a separation ray. */
bool shapes_add_resource(struct godot_reader *reader, struct shape_set *set, struct setting shape,
                         struct affine place, bool *is_ray);

/* Adds the shape of a CollisionPolygon2D. */
bool shapes_add_polygon(struct godot_reader *reader, struct shape_set *set, const struct node *node,
                        struct affine place);

/* The union of the parts, in the map. Gives NULL on failure, which is put at that line. */
const struct collide_shape *shapes_union(struct godot_reader *reader, shape_array parts,
                                         size_t line);

/* half_planes.c */

/* The union of the set, with a short line for each half plane; see struct physics. */
const struct collide_shape *half_planes_as_lines(struct godot_reader *reader,
                                                 const struct shape_set *set, size_t line);

/* Remembers the item that is added next, to give it the set's half planes in the end. */
bool half_planes_put_off(struct godot_reader *reader, const struct shape_set *set);

/* Gives each such item its shape, once all else is placed. */
bool half_planes_cut(struct godot_reader *reader);

/* values.c */

/* The text of a value that is shown as a string, or NULL. A file is shown by its path. */
const char *value_as_string(const struct godot_file *file, const struct variant *value);

void value_print_json(struct strbuf *json, const struct godot_file *file,
                      const struct variant *value);

/* labels.c */

/* Adds to the reader's list of properties. The name and the value must last as long as the reader.
 */
bool labels_add_property(struct godot_reader *reader, const char *name,
                         const struct godot_file *file, const struct variant *value, size_t line);

/* Empties that list into the map. */
struct properties labels_take_properties(struct godot_reader *reader, size_t line);

/* These copy into the map, and give NULL on failure, which is put at that line. */
void *godot_keep(struct godot_reader *reader, const void *data, size_t size, size_t line);
const char *godot_keep_text(struct godot_reader *reader, const char *text, size_t line);

/* The node's name, class, groups, properties and visibility. It lacks a layer and physics. It also
 * has the groups and properties of `holder`, which may be NULL, but its own properties win. */
struct attributes labels_of_node(struct godot_reader *reader, const struct visit *visit,
                                 const struct node *holder);

/* The layer of the items that are children of the node with that path. NULL on failure. */
const struct layer *labels_layer(struct godot_reader *reader, const char *path, size_t line);

/* items.c */

/* Adds the items of a node and its descendants. */
bool items_add_tree(struct godot_reader *reader, struct node *root);

/* Instances a scene as a child of the tile layer, and adds its items. */
bool items_add_scene_tile(struct godot_reader *reader, const struct visit *layer,
                          struct setting scene, const char *path, struct affine place,
                          uint32_t line);

/* enablers.c */

void enablers_apply(struct godot_reader *reader, struct node *root);

/* joints.c */

bool joints_note(struct godot_reader *reader, const struct visit *joint);

/* Tells the bodies of the joints that were noted, once all are items. */
void joints_apply(struct godot_reader *reader);

/* tile_map.c */

/* Adds the cells and scene tiles of a TileMap or TileMapLayer. */
bool tile_map_add(struct godot_reader *reader, const struct visit *visit);
