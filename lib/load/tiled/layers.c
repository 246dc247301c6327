/* Walks a map's layers and groups. */
#include <string.h>

#include "load/format.h"
#include "load/tiled/layout.h"
#include "load/tiled/reader.h"
#include "load/tiled/xml.h"

enum layer_type {
    TILE_LAYER,
    OBJECT_LAYER,
    IMAGE_LAYER,
    GROUP_LAYER,
};

static bool add_layers(struct sheet *sheet, const struct setting *outer, const cJSON *parent,
                       struct collide_error *err);

/* The parsers bound the depth of groups. */
static bool add_group(struct sheet *sheet, struct setting *setting, const char *name,
                      const cJSON *node, struct collide_error *err)
{
    const char *names[MAX_NESTING + 1];
    size_t count = setting->groups.count;
    for (size_t i = 0; i < count; i++) {
        names[i] = setting->groups.list[i];
    }
    names[count++] = name;
    const void *kept =
        import_copy(&sheet->reader->import, (const void *)names, count * sizeof *names, err);
    setting->groups = (struct names){(const char *const *)kept, count};
    return kept ? add_layers(sheet, setting, node, err) : json_error_at(sheet->doc, node, err);
}

static bool describe_layer(struct sheet *sheet, struct setting *setting, const char *name,
                           const cJSON *node, struct collide_error *err)
{
    const struct json *doc = sheet->doc;
    struct layer layer = {.level = sheet->level, .name = name, .groups = setting->groups};
    const char *class_name = "";
    if (!json_get_string(doc, node, "class", &class_name, err) ||
        !properties_of(sheet->reader, doc, node, &layer.properties, err)) {
        return false;
    }
    setting->layer = project_inherit(sheet, class_name, CLASS_OF_LAYER, &layer.properties, err)
                         ? import_copy(&sheet->reader->import, &layer, sizeof layer, err)
                         : NULL;
    return setting->layer || json_error_at(doc, node, err);
}

static bool add_layer(struct sheet *sheet, struct setting setting, const cJSON *node,
                      struct collide_error *err)
{
    static const char *const types[] = {"tilelayer", "objectgroup", "imagelayer", "group"};
    const struct json *doc = sheet->doc;
    int type = -1;
    const char *name = "";
    double x = 0;
    double y = 0;
    bool visible = true;
    if (!json_check_object(doc, node, err) ||
        !json_get_choice(doc, node, "type", types, COUNT_OF(types), &type, err) ||
        !import_string(&sheet->reader->import, doc, json_get(node, "name"), &name, err) ||
        !json_get_number(doc, node, "offsetx", &x, err) ||
        !json_get_number(doc, node, "offsety", &y, err) ||
        !json_get_flag(doc, node, "visible", &visible, err)) {
        return false;
    }
    setting.x += x;
    setting.y += y;
    setting.visible &= visible;
    switch (type) {
    case TILE_LAYER:
        return describe_layer(sheet, &setting, name, node, err) &&
               cells_add(sheet, &setting, node, err);
    case OBJECT_LAYER:
        return describe_layer(sheet, &setting, name, node, err) &&
               objects_add(sheet, &setting, node, err);
    case IMAGE_LAYER:
        return true;
    case GROUP_LAYER:
        return add_group(sheet, &setting, name, node, err);
    default:
        return json_fail(doc, node, err, "lacks 'type'");
    }
}

static bool add_layers(struct sheet *sheet, const struct setting *outer, const cJSON *parent,
                       struct collide_error *err)
{
    const cJSON *layers = NULL;
    bool ok = json_get_array(sheet->doc, parent, "layers", &layers, err);
    for (const cJSON *node = layers ? layers->child : NULL; ok && node; node = node->next) {
        ok = add_layer(sheet, *outer, node, err);
    }
    return ok;
}

static bool add_area(struct sheet *sheet, struct level *level, struct affine move,
                     struct collide_error *err)
{
    double xy[2 * MAX_OUTLINE];
    struct figure area;
    if (layout_area(&sheet->layout, xy, &area)) {
        level->area = import_figure(&sheet->reader->import, &area, move, NULL, err);
        if (!level->area) {
            return error_within(err, "the map's size");
        }
    }
    return true;
}

bool sheet_add(struct reader *reader, const struct json *doc, struct space *space, double x,
               double y, struct collide_error *err)
{
    struct sheet sheet = {.reader = reader, .doc = doc, .space = space, .next_id = 1};
    struct level level = {.file = doc->name, .line = json_line(doc, doc->root)};
    if (!layout_read(doc, &sheet.layout, err) ||
        !json_get_whole(doc, doc->root, "nextobjectid", 0, UINT32_MAX, &sheet.next_id, err) ||
        !tilesets_read(reader, doc, json_get(doc->root, "tilesets"), &sheet.tilesets, err)) {
        return false;
    }
    sheet.next_id = max64(sheet.next_id, 1);
    if (add_area(&sheet, &level, affine_move(x, y), err)) {
        sheet.level = space_add_level(space, reader->import.map, level, err);
    }
    if (!sheet.level) {
        return error_at(err, level.file, level.line);
    }
    return add_layers(&sheet, &(struct setting){.x = x, .y = y, .visible = true}, doc->root, err);
}

static bool read_json(struct map *map, const struct json *doc, const struct load_options *options,
                      struct collide_error *err)
{
    if (!file_check_role(doc, ROLE_MAP, err)) {
        return false;
    }
    struct reader reader = {.import = {.map = map, .guard = options->guard}};
    struct space *space = map_add_space(map, NULL, err);
    bool ok = space ? sheet_add(&reader, doc, space, 0, 0, err) : error_at(err, map->file, 0);
    reader_free(&reader);
    return ok;
}

static bool read_xml(struct map *map, struct text text, const struct load_options *options,
                     struct collide_error *err)
{
    struct arena tree = {0};
    struct json doc;
    bool ok =
        tmx_parse(&doc, &tree, map->file, text, map, err) && read_json(map, &doc, options, err);
    arena_free(&tree);
    return ok;
}

/* Two of them begin a merge-conflict marker. */
static bool is_xml(const char *head)
{
    return head[0] == '<' && head[1] != '<';
}

static bool is_map(const cJSON *root)
{
    return json_has_type(root, "map") ||
           (json_get(root, "layers") && json_get(root, "tilewidth") && !json_get(root, "shapes"));
}

static const char *describe_companion(const cJSON *root)
{
    if (json_has_type(root, "tileset") ||
        (json_get(root, "tilecount") && json_get(root, "tilewidth"))) {
        return "a Tiled tileset; give the map that uses it";
    }
    if (json_has_type(root, "template")) {
        return "a Tiled template; give the map that uses it";
    }
    if (json_get(root, "folders") && !json_get(root, "shapes") &&
        json_get(root, "extensionsPath")) {
        return "a Tiled project; give its maps, or their folder to check";
    }
    return NULL;
}

const struct map_format tiled_format = {
    .name = "Tiled map",
    .extensions = {"tmx", "tmj"},
    .searched_as_json = true,
    .sniff_text = is_xml,
    .read_text = read_xml,
    .sniff_json = is_map,
    .read_json = read_json,
    .describe_companion = describe_companion,
    .without_bounds = TILED_WITHOUT_BOUNDS,
};
