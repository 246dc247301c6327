/* Walks a map's layers and groups. */
#include "load/tiled/layout.h"
#include "load/tiled/reader.h"

enum layer_type {
    TILE_LAYER,
    OBJECT_LAYER,
    IMAGE_LAYER,
    GROUP_LAYER,
};

static const char *const layer_types[] = {"tilelayer", "objectgroup", "imagelayer", "group"};

static bool add_layers(struct tiled_map *tiled, const struct layer_scope *outer,
                       const cJSON *parent, struct collide_error *err);

static bool add_group(struct tiled_map *tiled, struct layer_scope *scope, const char *name,
                      const cJSON *node, struct collide_error *err)
{
    const char *names[MAX_NESTING];
    size_t count = scope->groups.count;
    if (count == MAX_NESTING) {
        error_set(err, "groups are nested deeper than the limit of %d", MAX_NESTING);
        return error_at(err, tiled->doc->name, json_line(tiled->doc, node));
    }
    for (size_t i = 0; i < count; i++) {
        names[i] = scope->groups.list[i];
    }
    names[count++] = name;
    const void *kept =
        import_copy(&tiled->reader->import, (const void *)names, count * sizeof *names, err);
    scope->groups = (struct names){(const char *const *)kept, count};
    return kept ? add_layers(tiled, scope, node, err) : json_error_at(tiled->doc, node, err);
}

static bool describe_layer(struct tiled_map *tiled, struct layer_scope *scope, const char *name,
                           const cJSON *node, struct collide_error *err)
{
    const struct json *doc = tiled->doc;
    struct layer layer = {.level = tiled->level, .name = name, .groups = scope->groups};
    const char *class_name = "";
    if (!json_get_string(doc, node, "class", &class_name, err) ||
        !properties_of(tiled->reader, doc, node, &layer.properties, err)) {
        return false;
    }
    scope->layer =
        project_inherit(tiled->reader, class_name, CLASS_OF_LAYER, &layer.properties, err)
            ? import_copy(&tiled->reader->import, &layer, sizeof layer, err)
            : NULL;
    return scope->layer || json_error_at(doc, node, err);
}

static bool holds_any(const struct json *doc, const cJSON *member)
{
    struct json_integers integers = {0};
    struct collide_error ignored;
    if (!member || !cJSON_IsArray(member)) {
        const char *text = cJSON_GetStringValue(member);
        return text && *text;
    }
    return member->child || !json_integers(doc, member, &integers, &ignored) || integers.count;
}

/* Warns of content that belongs in another type of layer. */
static bool warn_of_strays(const struct tiled_map *tiled, const cJSON *node, enum layer_type type,
                           struct collide_error *err)
{
    static const struct {
        const char *key;
        enum layer_type type;
    } contents[] = {{"data", TILE_LAYER},
                    {"chunks", TILE_LAYER},
                    {"objects", OBJECT_LAYER},
                    {"layers", GROUP_LAYER}};
    for (size_t i = 0; i < COUNT_OF(contents); i++) {
        const cJSON *member = contents[i].type == type ? NULL : json_get(node, contents[i].key);
        if (holds_any(tiled->doc, member) &&
            !tiled_warn_stray(tiled->reader, tiled->doc, member, err)) {
            return false;
        }
    }
    return true;
}

static bool add_layer(struct tiled_map *tiled, struct layer_scope scope, const cJSON *node,
                      struct collide_error *err)
{
    const struct json *doc = tiled->doc;
    int type = -1;
    const char *name = "";
    double x = 0;
    double y = 0;
    bool visible = true;
    if (!json_check_object(doc, node, err) ||
        !json_get_choice(doc, node, "type", layer_types, COUNT_OF(layer_types), &type, err) ||
        !import_string(&tiled->reader->import, doc, json_get(node, "name"), &name, err) ||
        !import_number(doc, json_get(node, "offsetx"), &x, err) ||
        !import_number(doc, json_get(node, "offsety"), &y, err) ||
        !json_get_flag(doc, node, "visible", &visible, err)) {
        return false;
    }
    if (type < 0) {
        return json_fail(doc, node, err, "lacks 'type'");
    }
    if (!warn_of_strays(tiled, node, (enum layer_type)type, err)) {
        return false;
    }
    scope.x += x;
    scope.y += y;
    scope.visible &= visible;
    switch (type) {
    case TILE_LAYER:
        return describe_layer(tiled, &scope, name, node, err) &&
               tiled_add_cells(tiled, &scope, node, err);
    case OBJECT_LAYER:
        return describe_layer(tiled, &scope, name, node, err) &&
               tiled_add_objects(tiled, &scope, node, err);
    case GROUP_LAYER:
        return add_group(tiled, &scope, name, node, err);
    default:
        return true;
    }
}

static bool add_layers(struct tiled_map *tiled, const struct layer_scope *outer,
                       const cJSON *parent, struct collide_error *err)
{
    const cJSON *layers = NULL;
    bool ok = json_require(tiled->doc, parent, "layers", err) &&
              json_get_array(tiled->doc, parent, "layers", &layers, err);
    for (const cJSON *node = layers ? layers->child : NULL; ok && node; node = node->next) {
        ok = add_layer(tiled, *outer, node, err);
    }
    return ok;
}

/* Sets the origin and the cells of a map at (x, y). One without a size of tile has no cells. */
static bool place_level(struct tiled_map *tiled, double x, double y, struct level *level,
                        struct collide_error *err)
{
    struct affine centre = layout_cell_centre(&tiled->layout);
    struct lattice lattice;
    struct collide_error ignored; /* an item that needs any of these will say it */
    if (!fixed_round(x, &level->origin.x, &ignored) ||
        !fixed_round(y, &level->origin.y, &ignored) ||
        !fixed_sum(x, centre.dx, 0, &level->first_centre.x, &ignored) ||
        !fixed_sum(y, centre.dy, 0, &level->first_centre.y, &ignored) ||
        !layout_lattice(&tiled->layout, &lattice, &ignored)) {
        return true;
    }
    level->cells = import_copy(&tiled->reader->import, &lattice, sizeof lattice, err);
    return level->cells != NULL;
}

static bool read_map_properties(struct tiled_map *tiled, struct properties *out,
                                struct collide_error *err)
{
    struct tiled_reader *reader = tiled->reader;
    const struct json *doc = tiled->doc;
    if (!properties_of(reader, doc, doc->root, out, err)) {
        return tiled_excuse(reader, "the map's own properties are not read", doc, doc->root, err);
    }
    const char *class_name = cJSON_GetStringValue(json_get(doc->root, "class"));
    return !class_name || project_inherit(reader, class_name, CLASS_OF_MAP, out, err) ||
           tiled_excuse(reader, "the defaults of the map's class are not read", doc, doc->root,
                        err);
}

bool tiled_add_map(struct tiled_reader *reader, const struct json *doc, struct space *space,
                   double x, double y, struct collide_error *err)
{
    struct tiled_map tiled = {.reader = reader,
                              .doc = doc,
                              .space = space,
                              .next_id = 1,
                              .states_all = tiled_states_all(doc)};
    reader->map_file = doc->name;
    reader->project = NULL;
    struct level level = {.file = doc->name, .line = json_line(doc, doc->root)};
    if ((tiled.states_all && !json_require(doc, doc->root, "orientation", err)) ||
        !warn_of_strays(&tiled, doc->root, GROUP_LAYER, err) ||
        !layout_read(doc, &tiled.layout, err) ||
        !json_get_whole(doc, doc->root, "nextobjectid", 0, UINT32_MAX, &tiled.next_id, err) ||
        !tilesets_read(reader, doc, json_get(doc->root, "tilesets"), &tiled.tilesets, err)) {
        return false;
    }
    tiled.next_id = max64(tiled.next_id, 1);
    double xy[2 * MAX_OUTLINE];
    struct figure area;
    if (layout_area(&tiled.layout, xy, &area)) {
        level.area = import_figure(&reader->import, &area, affine_move(x, y), NULL, err);
        if (!level.area) {
            error_within(err, "the map's size");
            return error_at(err, level.file, level.line);
        }
    } else if (!tiled.layout.infinite &&
               !import_warn_unread(&reader->import, level.file, level.line,
                                   "the map is not infinite, but has no size, so it has no @bounds",
                                   err)) {
        return error_at(err, level.file, level.line);
    }
    if (place_level(&tiled, x, y, &level, err) &&
        read_map_properties(&tiled, &level.properties, err)) {
        tiled.level = space_add_level(space, reader->import.map, level, err);
    }
    if (!tiled.level) {
        return error_at(err, level.file, level.line);
    }
    return add_layers(&tiled, &(struct layer_scope){.x = x, .y = y, .visible = true}, doc->root,
                      err);
}
