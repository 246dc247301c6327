/* Reads an LDtk project: its worlds, and the levels in them. */
#include <string.h>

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

/* Reads the level's place and size. */
static bool read_area(struct ldtk *ldtk, const struct json *doc, const cJSON *node,
                      const struct ldtk_world *world, struct level_header *out,
                      struct collide_error *err)
{
    int64_t width = 0;
    int64_t height = 0;
    if (!LDTK_REFUSE_NULLS(doc, node, err, "pxWid", "pxHei") ||
        !json_get_whole(doc, node, "pxWid", 0, INT32_MAX, &width, err) ||
        !json_get_whole(doc, node, "pxHei", 0, INT32_MAX, &height, err)) {
        return false;
    }
    if (!world->is_linear &&
        (!LDTK_REFUSE_NULLS(doc, node, err, "worldX", "worldY", "worldDepth") ||
         !json_require(doc, node, "worldX", err) || !json_require(doc, node, "worldY", err) ||
         !json_get_number(doc, node, "worldX", &out->corner.dx, err) ||
         !json_get_number(doc, node, "worldY", &out->corner.dy, err))) {
        return false;
    }
    if (!width || !height) {
        return ldtk_warn_unread(ldtk, doc, node,
                                "the level has no size, so nothing is checked against its bounds",
                                err);
    }
    out->level.area = import_rect(&ldtk->import, (double)width, (double)height, out->corner, err);
    return out->level.area || json_error_at(doc, node, err);
}

/* A level's cells are those of its first IntGrid layer, or without one those of its first layer. */
static bool place_level(struct ldtk *ldtk, const cJSON *layers, struct level_header *header,
                        struct collide_error *err)
{
    struct level *level = &header->level;
    struct collide_error ignored; /* an item that needs any of these numbers will say it */
    if (!fixed_round(header->corner.dx, &level->origin.x, &ignored) ||
        !fixed_round(header->corner.dy, &level->origin.y, &ignored)) {
        return true;
    }
    const cJSON *layer = layers->child;
    for (; layer; layer = layer->next) {
        const char *type = cJSON_GetStringValue(json_get(layer, "__type"));
        if (type && strcmp(type, "IntGrid") == 0) {
            break;
        }
    }
    const cJSON *size = json_get(layer ? layer : layers->child, "__gridSize");
    int64_t step = 0;
    if (!cJSON_IsNumber(size) || !fixed_round(size->valuedouble, &step, &ignored) || step <= 0) {
        return true;
    }
    const struct lattice cells = {.column_step = {step, 0}, .row_step = {0, step}};
    level->first_centre = vec_add(level->origin, (vec2){step / 2, step / 2});
    level->cells = import_copy(&ldtk->import, &cells, sizeof cells, err);
    return level->cells != NULL;
}

/* The document's name must live in the map. */
static bool add_layers(struct ldtk *ldtk, const struct json *doc, const cJSON *node,
                       struct level_header header, struct collide_error *err)
{
    const cJSON *layers = NULL;
    if (!ldtk_require_array(doc, node, "layerInstances", &layers, err)) {
        return false;
    }
    if (!ldtk_read_fields(ldtk, doc, node, &header.level.properties, err)) {
        ldtk->properties.count = 0;
        if (!import_excuse(&ldtk->import, "the level's own fields are not read", doc, node, err)) {
            return false;
        }
    }
    const char *id = cJSON_GetStringValue(json_get(node, "iid"));
    header.level.id = id ? import_text(&ldtk->import, id, err) : NULL;
    if ((id && !header.level.id) || !place_level(ldtk, layers, &header, err)) {
        return json_error_at(doc, node, err);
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

static bool add_content(struct ldtk *ldtk, const struct json *doc, const cJSON *node,
                        struct level_header header, struct collide_error *err)
{
    const cJSON *external = json_get(node, "externalRelPath");
    const cJSON *layers = json_get(node, "layerInstances");
    const char *reference = cJSON_GetStringValue(external);
    bool emptied = cJSON_IsArray(layers) && !layers->child && reference && *reference;
    if (!json_given(external) || (json_given(layers) && !emptied)) {
        return add_layers(ldtk, doc, node, header, err);
    }
    const char *path = import_path(&ldtk->import.map->arena, doc, node, "externalRelPath", err);
    return path && (add_external(ldtk, path, header, err) || json_error_at(doc, external, err));
}

/* A level that cannot be read is an error of its own. Gives false only when reading must stop. */
static bool add_level(struct ldtk *ldtk, const struct json *doc, const cJSON *node,
                      struct ldtk_world *world, struct collide_error *err)
{
    struct level_header header = {.level = {.name = ""}, .corner = affine_move(0, 0)};
    int64_t depth = 0;
    bool ok =
        json_check_object(doc, node, err) &&
        import_string(&ldtk->import, doc, json_get(node, "identifier"), &header.level.name, err) &&
        json_get_whole(doc, node, "worldDepth", INT32_MIN, INT32_MAX, &depth, err);
    header.space = space_for(ldtk, world, header.level.name, depth, err);
    if (!header.space) {
        return json_error_at(doc, node, err);
    }
    struct level_mark mark = map_begin_level(ldtk->import.map, header.space);
    if (ok && read_area(ldtk, doc, node, world, &header, err) &&
        add_content(ldtk, doc, node, header, err)) {
        return true;
    }
    ldtk->properties.count = 0;
    return !ldtk->import.exhausted && map_skip_level(ldtk->import.map, header.space, mark, err);
}

/* The node is the project itself, or one of its worlds. */
static bool add_world(struct ldtk *ldtk, const struct json *doc, const cJSON *node,
                      struct collide_error *err)
{
    enum {
        UNSTATED = -1, /* before there were layouts, levels had no places */
        FIRST_LINEAR = 3
    };
    /* WorldGrid is an early name of GridVania. */
    static const char *const layouts[] = {"Free", "GridVania", "WorldGrid", "LinearHorizontal",
                                          "LinearVertical"};
    struct ldtk_world world = {.name = ""};
    int layout = UNSTATED;
    const cJSON *levels = NULL;
    bool has_worlds = node == doc->root && cJSON_GetArraySize(json_get(node, "worlds")) > 0;
    bool ok = json_check_object(doc, node, err) &&
              json_get_string(doc, node, "identifier", &world.name, err) &&
              json_get_choice(doc, node, "worldLayout", layouts, COUNT_OF(layouts), &layout, err) &&
              (has_worlds || json_require(doc, node, "levels", err)) &&
              json_get_array(doc, node, "levels", &levels, err);
    world.is_linear = layout == UNSTATED || layout >= FIRST_LINEAR;
    if (ok && layout == UNSTATED && ldtk->version >= LDTK_VERSION(0, 6, 0) &&
        cJSON_GetArraySize(levels) > 1 && json_get(levels->child, "worldX")) {
        ok = ldtk_warn_unread(ldtk, doc, node,
                              "there is no 'worldLayout', so the places of the levels are not read",
                              err);
    }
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
    /* Two of the three are enough, so that a project which lacks a part is told so. */
    bool has_defs = json_get(root, "defs") != NULL;
    bool has_levels = json_get(root, "levels") || json_get(root, "worlds");
    bool has_version = json_get(root, "jsonVersion") && !json_get(root, "shapes");
    return (has_defs && has_levels) || (has_version && (has_defs || has_levels));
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
    .generates = ldtk_generates,
    .without_bounds = "a level without a size has none; an \"optional\" rule skips such levels",
};
