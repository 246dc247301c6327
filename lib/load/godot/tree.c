/* Builds the tree of a scene's nodes. An instance is a whole copy of its scene's nodes, and a node
 * copies no settings: it lists the sections that make and change it. */
#include <string.h>

#include "base/path.h"
#include "base/text.h"
#include "load/godot/reader.h"

/* One scene as it is built. */
struct builder {
    struct godot_reader *reader;
    struct node_tree *tree;
    struct godot_file *file;
    uint32_t line; /* for all its nodes, or 0 */
    struct node *root;
};

/* Children are known by their names, and since Godot 4.6 also by their unique ids. */
static void child_key(uint64_t key[3], const struct node *parent, const char *name, size_t length)
{
    key[0] = (uintptr_t)parent;
    key[1] = hash_bytes(1, name, length);
    key[2] = hash_bytes(length, name, length);
}

static struct node *find_child(const struct builder *builder, const struct node *parent,
                               const char *name, size_t length)
{
    uint64_t key[3];
    child_key(key, parent, name, length);
    return hash_table_get(&builder->tree->children, key, sizeof key);
}

/* Of two children with one name, paths lead to the first. */
static bool name_child(struct builder *builder, const struct node *parent, const char *name,
                       struct node *child)
{
    uint64_t key[3];
    child_key(key, parent, name, strlen(name));
    void **place = hash_table_slot(&builder->tree->children, builder->tree->arena, key, sizeof key);
    if (place && !*place) {
        *place = child;
    }
    return place || godot_fail_memory(builder->reader);
}

/* The section's unique id as a name that no node can have, or NULL. */
static const char *unique_name(const struct builder *builder, const struct section *section)
{
    const struct key_value *id = section_find(section->header, "unique_id");
    bool has_id = id && id->value.type == VARIANT_NUMBER && fabs(id->value.number) <= UINT32_MAX;
    return has_id ? arena_printf(builder->tree->arena, "/%lld", (long long)id->value.number) : NULL;
}

/* Gives NULL if the path leads nowhere, and then sets *is_hidden if it leads into a stand-in. */
static struct node *find_node(const struct builder *builder, const char *path, bool *is_hidden)
{
    struct node *node = builder->root;
    while (node && *path) {
        size_t length = strcspn(path, "/");
        *is_hidden = node->is_opaque;
        if (length > 1 || (length == 1 && *path != '.')) {
            node = find_child(builder, node, path, length);
        }
        path += length + (path[length] == '/');
    }
    return node;
}

static bool apply(struct builder *builder, struct node *node, const struct section *section)
{
    struct origin origin = {builder->file, section};
    struct arena *arena = builder->tree->arena;
    /* Most nodes have one section, and an array would make room for many. */
    if (node->origins.count == 0) {
        node->origins.items = arena_alloc(arena, sizeof origin);
        node->origins.capacity = node->origins.items != NULL;
    }
    return ARRAY_PUSH_IN(arena, &node->origins, origin) || godot_fail_memory(builder->reader);
}

/* An imported 3D model holds no 2D shapes. */
static bool is_model(const char *path)
{
    static const char *const extensions[] = {"glb", "gltf", "blend", "fbx", "dae", "obj", "escn"};
    for (size_t i = 0; path && i < COUNT_OF(extensions); i++) {
        if (path_has_extension(path, extensions[i])) {
            return true;
        }
    }
    return false;
}

static struct node *new_node(struct godot_reader *reader, struct node_tree *tree, struct node node)
{
    struct node *copy = arena_copy(tree->arena, &node, sizeof node);
    if (!copy) {
        godot_fail_memory(reader);
    }
    return copy;
}

struct node *tree_instance(struct godot_reader *reader, struct node_tree *tree,
                           struct setting scene, uint32_t line)
{
    if (is_model(godot_external_path(scene.file, &scene.pair->value))) {
        return new_node(reader, tree,
                        (struct node){.name = "", .type = "Node", .line = line, .is_opaque = true});
    }
    struct godot_file *file = setting_file(reader, scene);
    if (!file) {
        return NULL;
    }
    if (file->is_open) {
        godot_fail(reader, scene.file, scene.pair->line,
                   "a cycle: this instances %s, which is or holds this scene", file->place.path);
        return NULL;
    }
    if (reader->scenes_open == MAX_NESTING) {
        godot_fail(reader, scene.file, scene.pair->line,
                   "scenes instance one another more than %d deep", MAX_NESTING);
        return NULL;
    }
    struct node *root = tree_build(reader, tree, file, line);
    if (root) {
        root->scene = file;
    }
    return root;
}

static bool makes_node(const struct section *section)
{
    return section_find(section->header, "instance") || section_string(section->header, "type") ||
           section_find(section->header, "instance_placeholder");
}

/* Gives NULL on failure. */
static struct node *make_node(struct builder *builder, const struct section *section,
                              const char *name)
{
    uint32_t line = builder->line ? builder->line : section->line;
    const char *type = section_string(section->header, "type");
    struct setting scene = {builder->file, section_find(section->header, "instance"), 1};
    struct node plain = {.type = type ? type : "InstancePlaceholder",
                         .line = line,
                         .is_godot_3 = builder->file->is_godot_3,
                         .is_opaque = !type};
    struct node *node = scene.pair ? tree_instance(builder->reader, builder->tree, scene, line)
                                   : new_node(builder->reader, builder->tree, plain);
    if (!node || !apply(builder, node, section)) {
        return NULL;
    }
    node->name = name;
    return node;
}

/* As in the engine, a change to a node that is gone has no effect. */
static bool change_child(struct builder *builder, const struct node *parent,
                         const struct section *section, const char *name)
{
    struct node *child = find_child(builder, parent, name, strlen(name));
    const char *unique = child ? NULL : unique_name(builder, section);
    if (unique) {
        child = find_child(builder, parent, unique, strlen(unique));
    }
    if (!child) {
        return true;
    }
    /* What follows in this file may know a renamed node by its old name. */
    return apply(builder, child, section) && name_child(builder, parent, name, child);
}

static bool add_child(struct builder *builder, struct node *parent, const struct section *section,
                      const char *name)
{
    struct node *child = make_node(builder, section, name);
    if (!child) {
        return false;
    }
    *(parent->last_child ? &parent->last_child->next : &parent->first_child) = child;
    parent->last_child = child;
    child->parent = parent;
    const char *unique = unique_name(builder, section);
    return name_child(builder, parent, name, child) &&
           (!unique || name_child(builder, parent, unique, child));
}

static bool warn_of_orphan(struct builder *builder, const struct section *section, const char *name,
                           const char *parent)
{
    const char *type = section_string(section->header, "type");
    bool may_matter =
        type ? node_role_of(type) != ROLE_NONE : section_find(section->header, "instance") != NULL;
    return !may_matter ||
           godot_warn_unread(
               builder->reader, builder->line ? builder->line : section->line,
               "the node '%.80s' of %.80s is not read, as its parent '%.120s' is gone", name,
               path_base(builder->file->place.path), parent);
}

static bool add_section(struct builder *builder, const struct section *section)
{
    struct godot_reader *reader = builder->reader;
    const char *name = section_string(section->header, "name");
    const char *path = section_string(section->header, "parent");
    if (!name) {
        return godot_fail(reader, builder->file, section->line, "the node lacks a name");
    }
    if (++reader->node_count > MAX_SCENE_NODES) {
        return godot_fail(reader, reader->named, builder->line ? builder->line : section->line,
                          "with all that it instances, the scene passes the limit of %zu nodes",
                          MAX_SCENE_NODES);
    }
    /* A long name or path costs as much time as several settings. */
    size_t cost = section->body.count + (strlen(name) + (path ? strlen(path) : 0)) / 16;
    if (!godot_count_settings(reader, cost, (struct origin){builder->file, section})) {
        return false;
    }
    if (!builder->root) {
        if (path || !makes_node(section)) {
            return godot_fail(reader, builder->file, section->line,
                              "the first node is the root, and needs a type and no parent");
        }
        builder->root = make_node(builder, section, name);
        return builder->root != NULL;
    }
    if (!path) {
        return godot_fail(reader, builder->file, section->line,
                          "the node '%.80s' lacks a parent, but is not the first", name);
    }
    bool is_hidden = false;
    struct node *parent = find_node(builder, path, &is_hidden);
    if (!parent) {
        return is_hidden || warn_of_orphan(builder, section, name, path);
    }
    return makes_node(section) ? add_child(builder, parent, section, name)
                               : change_child(builder, parent, section, name);
}

struct node *tree_build(struct godot_reader *reader, struct node_tree *tree,
                        struct godot_file *file, uint32_t line)
{
    struct builder builder = {reader, tree, file, line, NULL};
    const struct section *sections = file->document->sections.items;
    size_t count = file->document->sections.count;
    bool ok = godot_count_settings(reader, count, (struct origin){file, sections});
    file->is_open = true;
    reader->scenes_open++;
    for (size_t i = 0; ok && i < count; i++) {
        ok = !text_equal(sections[i].tag, "node") || add_section(&builder, &sections[i]);
    }
    reader->scenes_open--;
    file->is_open = false;
    if (tree->arena->failed) {
        godot_fail_memory(reader);
    } else if (ok && !builder.root) {
        godot_fail(reader, file, sections->line, "%s",
                   file->document->resource
                       ? "is a Godot resource, not a scene; give the scene that uses it"
                       : "the scene has no node; the file may be cut short");
    }
    return reader->failed ? NULL : builder.root;
}
