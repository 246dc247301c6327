/* Reads an LDtk project: its worlds, and the levels in them. */
#include "load/ldtk/reader.h"

#include <inttypes.h>
#include <limits.h>

#include "base/text.h"
#include "load/format.h"

struct ldtk_world {
    const char *name;         /* "" unless the project has a list of worlds */
    bool is_linear;           /* its levels have no places, so each is a space */
    struct hash_table spaces; /* by depth */
};

static struct space *space_for(struct ldtk *ldtk, struct ldtk_world *world, const char *level,
                               int64_t depth, struct collide_error *err)
{
    struct map *map = ldtk->import.map;
    void *alone = NULL;
    void **place = world->is_linear
                       ? &alone
                       : hash_table_slot(&world->spaces, &ldtk->kept, &depth, sizeof depth);
    if (place && *place) {
        return *place;
    }
    const char *joint = *world->name ? ", " : "";
    const char *name =
        world->is_linear
            ? arena_printf(&map->arena, "%.100s%slevel %s", world->name, joint, level)
            : arena_printf(&map->arena, "%.100s%sdepth %" PRId64, world->name, joint, depth);
    if (!place || !name) {
        error_memory(err);
        return NULL;
    }
    *place = map_add_space(map, name, err);
    return *place;
}

/* A level, as the project describes it. */
struct level_header {
    struct level level;
    struct space *space;
    struct affine corner;
};

static bool read_level_header(struct ldtk *ldtk, const struct json *doc, const cJSON *node,
                              struct ldtk_world *world, struct level_header *out,
                              struct collide_error *err)
{
    int64_t depth = 0;
    int64_t width = 0;
    int64_t height = 0;
    *out = (struct level_header){.level = {.name = ""}, .corner = affine_move(0, 0)};
    if (!json_check_object(doc, node, err) ||
        !import_string(&ldtk->import, doc, json_get(node, "identifier"), &out->level.name, err) ||
        !json_get_whole(doc, node, "worldDepth", INT32_MIN, INT32_MAX, &depth, err) ||
        !json_get_whole(doc, node, "pxWid", 0, INT32_MAX, &width, err) ||
        !json_get_whole(doc, node, "pxHei", 0, INT32_MAX, &height, err)) {
        return false;
    }
    if (!world->is_linear && (!json_get_number(doc, node, "worldX", &out->corner.dx, err) ||
                              !json_get_number(doc, node, "worldY", &out->corner.dy, err))) {
        return false;
    }
    if (width && height) {
        out->level.area =
            import_rect(&ldtk->import, (double)width, (double)height, out->corner, err);
        if (!out->level.area) {
            return json_error_at(doc, node, err);
        }
    }
    out->space = space_for(ldtk, world, out->level.name, depth, err);
    return out->space || json_error_at(doc, node, err);
}

/* The document's name must live in the map. */
static bool add_layers(struct ldtk *ldtk, const struct json *doc, const cJSON *node,
                       struct level_header header, struct collide_error *err)
{
    const cJSON *layers = NULL;
    if (!json_require(doc, node, "layerInstances", err) ||
        !json_get_array(doc, node, "layerInstances", &layers, err)) {
        return false;
    }
    header.level.file = doc->name;
    header.level.line = json_line(doc, node);
    const struct level *level = space_add_level(header.space, ldtk->import.map, header.level, err);
    bool ok = level || json_error_at(doc, node, err);
    for (const cJSON *layer = layers ? layers->child : NULL; ok && layer; layer = layer->next) {
        ok = ldtk_add_layer(ldtk, doc, layer, header.space, level, header.corner, err);
    }
    return ok;
}

static bool add_external(struct ldtk *ldtk, const char *path, struct level_header header,
                         struct collide_error *err)
{
    struct text text;
    if (!import_file(&ldtk->import, path, &text, err)) {
        return false;
    }
    struct arena tree = {0};
    struct json doc;
    bool ok = import_parse_json(&doc, &tree, path, text, "an LDtk level", err);
    free(text.bytes);
    if (ok && !json_get(doc.root, "layerInstances")) {
        ok = error_set(err, "%s:1: is not an LDtk level", path);
    }
    ok = ok && json_check_object(&doc, doc.root, err) &&
         add_layers(ldtk, &doc, doc.root, header, err);
    arena_free(&tree);
    return ok;
}

static bool add_level(struct ldtk *ldtk, const struct json *doc, const cJSON *node,
                      struct ldtk_world *world, struct collide_error *err)
{
    const cJSON *external = json_get(node, "externalRelPath");
    struct level_header header;
    if (!read_level_header(ldtk, doc, node, world, &header, err)) {
        return false;
    }
    if (json_given(json_get(node, "layerInstances")) || !json_given(external)) {
        return add_layers(ldtk, doc, node, header, err);
    }
    const char *path = import_path(&ldtk->import.map->arena, doc, node, "externalRelPath", err);
    return path && (add_external(ldtk, path, header, err) || json_error_at(doc, external, err));
}

/* The node is the project itself, or one of its worlds. */
static bool add_world(struct ldtk *ldtk, const struct json *doc, const cJSON *node,
                      struct collide_error *err)
{
    enum {
        FIRST_LINEAR = 2
    };
    static const char *const layouts[] = {"Free", "GridVania", "LinearHorizontal",
                                          "LinearVertical"};
    struct ldtk_world world = {.name = ""};
    int layout = FIRST_LINEAR; /* before there were layouts, levels had no places */
    const cJSON *levels = NULL;
    bool ok = json_check_object(doc, node, err) &&
              json_get_string(doc, node, "identifier", &world.name, err) &&
              json_get_choice(doc, node, "worldLayout", layouts, COUNT_OF(layouts), &layout, err) &&
              json_get_array(doc, node, "levels", &levels, err);
    world.is_linear = layout >= FIRST_LINEAR;
    for (const cJSON *level = levels ? levels->child : NULL; ok && level; level = level->next) {
        ok = add_level(ldtk, doc, level, &world, err);
    }
    return ok;
}

/* Reads "1.5.3" or "0.10.0-beta2". A project that states no version counts as the newest. */
static int version_of(const cJSON *root)
{
    const char *text = cJSON_GetStringValue(json_get(root, "jsonVersion"));
    if (!text || !is_digit(*text)) {
        return INT_MAX;
    }
    int parts[3] = {0};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        for (; is_digit(*text) && parts[i] < 100; text++) {
            parts[i] = 10 * parts[i] + (*text - '0');
        }
        text += *text == '.';
    }
    return LDTK_VERSION(parts[0], parts[1], parts[2]);
}

static bool read_project(struct map *map, const struct json *doc,
                         const struct load_options *options, struct collide_error *err)
{
    struct ldtk ldtk = {.import = {.map = map, .guard = options->guard},
                        .version = version_of(doc->root)};
    const cJSON *worlds = NULL;
    bool ok = ldtk_read_defs(&ldtk, doc, err) && add_world(&ldtk, doc, doc->root, err) &&
              json_get_array(doc, doc->root, "worlds", &worlds, err);
    for (const cJSON *world = worlds ? worlds->child : NULL; ok && world; world = world->next) {
        ok = add_world(&ldtk, doc, world, err);
    }
    if (ok && map->spaces.count == 0) {
        ok = error_set(err, "%s:1: the LDtk project has no levels", map->file);
    }
    arena_free(&ldtk.kept);
    free(ldtk.properties.items);
    return ok;
}

static bool is_project(const cJSON *root)
{
    return json_get(root, "defs") && (json_get(root, "levels") || json_get(root, "worlds"));
}

static const char *describe_companion(const cJSON *root)
{
    return json_get(root, "layerInstances") ? "one level of an LDtk project; give the .ldtk file"
                                            : NULL;
}

const struct map_format ldtk_format = {
    .name = "LDtk project",
    .extensions = {"ldtk"},
    .searched_as_json = true,
    .sniff_json = is_project,
    .read_json = read_project,
    .describe_companion = describe_companion,
    .without_bounds = "a level without a size has none; an \"optional\" rule skips such levels",
};
