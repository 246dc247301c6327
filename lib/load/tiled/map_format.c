/* Tiled maps in the table of formats: how one is recognised, and where reading it begins. */
#include "load/format.h"
#include "load/tiled/reader.h"
#include "load/tiled/xml.h"

static bool read_map(struct tiled_reader *reader, const struct json *doc, struct collide_error *err)
{
    if (!tiled_check_role(doc, ROLE_MAP, err)) {
        return false;
    }
    struct space *space = map_add_space(reader->import.map, NULL, err);
    return space ? tiled_add_map(reader, doc, space, 0, 0, err) : error_at(err, doc->name, 0);
}

static bool read_json(struct map *map, const struct json *doc, const struct load_options *options,
                      struct collide_error *err)
{
    struct tiled_reader reader = tiled_reader_for(map, options);
    bool ok = import_spend_tree(&reader.import, doc, err) && read_map(&reader, doc, err);
    tiled_reader_free(&reader);
    return ok;
}

static bool read_xml(struct map *map, struct text text, const struct load_options *options,
                     struct collide_error *err)
{
    struct tiled_reader reader = tiled_reader_for(map, options);
    struct arena tree = {0};
    struct json doc;
    bool ok = tmx_parse(&doc, &tree, map->file, text, &reader.import, err) &&
              read_map(&reader, &doc, err);
    arena_free(&tree);
    tiled_reader_free(&reader);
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
