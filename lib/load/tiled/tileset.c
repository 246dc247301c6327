/* Reads tilesets, and finds the tile that a gid means. */
#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

#include "base/path.h"
#include "base/text.h"
#include "format/number.h"
#include "load/tiled/reader.h"

static bool read_size(const struct json *doc, const cJSON *node, const char *key, double *out,
                      struct collide_error *err)
{
    const cJSON *member = json_get(node, key);
    return import_number(doc, member, out, err) &&
           (*out >= 0 || json_fail(doc, member, err, "a size may not be negative"));
}

static bool read_shapes(struct tiled_reader *reader, const struct json *doc, const cJSON *group,
                        struct tile *tile, struct collide_error *err)
{
    const cJSON *objects = NULL;
    struct properties properties;
    if (!json_check_object(doc, group, err) || !json_require(doc, group, "objects", err) ||
        !json_get_array(doc, group, "objects", &objects, err) ||
        !properties_of(reader, doc, group, &properties, err)) {
        return false;
    }
    size_t count = (size_t)cJSON_GetArraySize(objects);
    if (!import_spend(&reader->import, count * sizeof(struct tiled_object), err)) {
        return json_error_at(doc, group, err);
    }
    struct tiled_object *shapes = ARENA_NEW(&reader->kept, struct tiled_object, count);
    if (!shapes) {
        return json_fail_memory(doc, group, err);
    }
    /* Tiled moves the properties of the group, which old versions could edit, to the tile. */
    if (!import_inherit(&reader->import, &tile->properties, properties, err)) {
        return json_error_at(doc, group, err);
    }
    tile->shapes = shapes;
    const cJSON *node;
    cJSON_ArrayForEach(node, objects) {
        struct tiled_object *shape = &shapes[tile->shape_count++];
        if (!object_read(reader, doc, node, &(struct tilesets){0}, &reader->kept, shape, err)) {
            return false;
        }
        if (shape->use.tileset) {
            return json_fail(doc, node, err, "a collision shape cannot be a tile");
        }
        if (shape->omitted && tiled_states_all(doc)) {
            return json_fail(doc, node, err, "lacks '%s'", shape->omitted);
        }
    }
    return true;
}

/* In a collection of images, a tile is its image or a part of it. */
static bool read_own_size(const struct json *doc, const cJSON *node, struct tile *tile,
                          struct collide_error *err)
{
    double width = 0;
    double height = 0;
    if (json_given(json_get(node, "image"))) {
        tile->width = tile->height = 0;
    }
    if (!read_size(doc, node, "imagewidth", &tile->width, err) ||
        !read_size(doc, node, "imageheight", &tile->height, err) ||
        !read_size(doc, node, "width", &width, err) ||
        !read_size(doc, node, "height", &height, err)) {
        return false;
    }
    if (width > 0 && height > 0) {
        tile->width = width;
        tile->height = height;
    }
    return true;
}

/* Old files keep tiles in objects, with the id as the key. */
static bool read_id(const struct json *doc, const cJSON *node, uint32_t *out,
                    struct collide_error *err)
{
    int64_t id = 0;
    double key = 0;
    if (!node->string) {
        if (!json_require(doc, node, "id", err) ||
            !json_get_whole(doc, node, "id", 0, GID_MASK, &id, err)) {
            return false;
        }
    } else if (number_parse(node->string, &key, err) && key >= 0 && key <= GID_MASK) {
        id = (int64_t)key;
    } else {
        return json_fail(doc, node, err, "the key is not a tile's id");
    }
    *out = (uint32_t)id;
    return true;
}

static bool read_tile(struct tiled_reader *reader, const struct json *doc, const cJSON *node,
                      bool has_image, struct tile *tile, struct collide_error *err)
{
    const cJSON *group = json_get(node, "objectgroup");
    const cJSON *stray = json_get(node, "objects");
    return json_check_object(doc, node, err) && read_id(doc, node, &tile->id, err) &&
           (has_image || read_own_size(doc, node, tile, err)) &&
           import_string(&reader->import, doc, json_get(node, "type"), &tile->class_name, err) &&
           import_string(&reader->import, doc, json_get(node, "class"), &tile->class_name, err) &&
           properties_of(reader, doc, node, &tile->properties, err) &&
           (!stray || !stray->child || tiled_warn_stray(reader, doc, stray, err)) &&
           (!json_given(group) || read_shapes(reader, doc, group, tile, err));
}

static int compare_tiles(const void *a, const void *b)
{
    return COMPARE(((const struct tile *)a)->id, ((const struct tile *)b)->id);
}

static struct tile *find_tile(const struct tile *tiles, size_t count, uint32_t id)
{
    return bsearch(&(struct tile){.id = id}, tiles, count, sizeof *tiles, compare_tiles);
}

static bool sort_tiles(const struct json *doc, const cJSON *node, struct tile *tiles, size_t count,
                       struct collide_error *err)
{
    qsort(tiles, count, sizeof *tiles, compare_tiles);
    for (size_t i = 1; i < count; i++) {
        if (tiles[i].id == tiles[i - 1].id) {
            return json_fail(doc, node, err, "tile %" PRIu32 " is described twice", tiles[i].id);
        }
    }
    return true;
}

/* `tiles` is sorted, and has room for one more for each entry. */
static bool read_old_properties(struct tiled_reader *reader, const struct json *doc,
                                const cJSON *entries, struct tile *tiles, struct tileset *tileset,
                                struct collide_error *err)
{
    size_t sorted = tileset->tile_count;
    const cJSON *entry;
    cJSON_ArrayForEach(entry, entries) {
        uint32_t id;
        if (!read_id(doc, entry, &id, err)) {
            return false;
        }
        struct tile *tile = find_tile(tiles, sorted, id);
        if (!tile) {
            tile = &tiles[tileset->tile_count++];
            *tile = tileset->plain;
            tile->id = id;
        }
        if (!properties_read(reader, doc, entry, NULL, &tile->properties, err)) {
            return false;
        }
    }
    return sort_tiles(doc, entries, tiles, tileset->tile_count, err);
}

static bool read_tiles(struct tiled_reader *reader, const struct json *doc, const cJSON *node,
                       struct tileset *tileset, struct collide_error *err)
{
    const cJSON *listed = json_get(node, "tiles");
    const cJSON *old = json_get(node, "tileproperties");
    if (json_given(listed) && !cJSON_IsArray(listed) && !cJSON_IsObject(listed)) {
        return json_fail(doc, listed, err, "expected a list of tiles");
    }
    size_t most = (size_t)cJSON_GetArraySize(listed) + (size_t)cJSON_GetArraySize(old);
    if (!import_spend(&reader->import, most * sizeof(struct tile), err)) {
        return json_error_at(doc, node, err);
    }
    struct tile *tiles = ARENA_NEW(&reader->kept, struct tile, most);
    if (!tiles) {
        return json_fail_memory(doc, node, err);
    }
    tileset->tiles = tiles;
    bool has_image = tileset->image != NULL;
    const cJSON *entry;
    cJSON_ArrayForEach(entry, listed) {
        struct tile *tile = &tiles[tileset->tile_count++];
        *tile = tileset->plain;
        if (!read_tile(reader, doc, entry, has_image, tile, err)) {
            return false;
        }
        if (!has_image && json_given(json_get(entry, "image"))) {
            tileset->id_limit = 0; /* a collection has only the tiles that it lists */
        }
    }
    return sort_tiles(doc, listed, tiles, tileset->tile_count, err) &&
           read_old_properties(reader, doc, old, tiles, tileset, err);
}

/* How many tiles Tiled cuts from a picture of this size, or -1 if that cannot be told. */
static double tiles_in_picture(const struct tileset *tileset, double width, double height)
{
    double step_x = tileset->plain.width + tileset->spacing;
    double step_y = tileset->plain.height + tileset->spacing;
    if (width <= 0 || height <= 0 || step_x <= 0 || step_y <= 0) {
        return -1;
    }
    double columns = floor((width - tileset->margin + tileset->spacing) / step_x);
    double rows = floor((height - tileset->margin + tileset->spacing) / step_y);
    return fmax(columns, 0) * fmax(rows, 0);
}

/* Old files do not count their tiles, and Tiled goes by the image even where they do. With
 * neither a count nor the image's size, any id may be right. */
static bool read_picture(struct tiled_reader *reader, const struct json *doc, const cJSON *node,
                         struct tileset *tileset, struct collide_error *err)
{
    const cJSON *image = json_get(node, "image");
    double count = -1;
    double width = 0;
    double height = 0;
    tileset->image = json_given(image) ? "" : NULL;
    if (!import_string(&reader->import, doc, image, &tileset->image, err) ||
        !json_get_number(doc, node, "tilecount", &count, err) ||
        !read_size(doc, node, "imagewidth", &width, err) ||
        !read_size(doc, node, "imageheight", &height, err) ||
        !import_number(doc, json_get(node, "margin"), &tileset->margin, err) ||
        !import_number(doc, json_get(node, "spacing"), &tileset->spacing, err)) {
        return false;
    }
    count = fmax(count, tiles_in_picture(tileset, width, height));
    tileset->id_limit = count >= 0 && count <= GID_MASK ? (uint32_t)count : UINT32_MAX;
    return true;
}

static bool read_shape_layout(const struct json *doc, const cJSON *grid, struct tileset *tileset,
                              struct collide_error *err)
{
    static const char *const orientations[] = {"orthogonal", "isometric"};
    struct layout *layout = &tileset->shape_layout;
    *layout = (struct layout){.columns = 1,
                              .rows = 1,
                              .cell_width = tileset->plain.width,
                              .cell_height = tileset->plain.height};
    int isometric = 0;
    if (!json_get_choice(doc, grid, "orientation", orientations, 2, &isometric, err) ||
        !read_size(doc, grid, "width", &layout->cell_width, err) ||
        !read_size(doc, grid, "height", &layout->cell_height, err)) {
        return false;
    }
    layout->orientation = isometric ? ISOMETRIC : ORTHOGONAL;
    return !isometric || (layout->cell_width > 0 && layout->cell_height > 0) ||
           json_fail(doc, grid, err, "an isometric grid needs a width and a height");
}

static bool read_drawing(const struct json *doc, const cJSON *node, struct tileset *tileset,
                         struct collide_error *err)
{
    static const char *const alignments[] = {"unspecified", "topleft",    "top",   "topright",
                                             "left",        "center",     "right", "bottomleft",
                                             "bottom",      "bottomright"};
    static const char *const sizes[] = {"tile", "grid"};
    static const char *const fills[] = {"stretch", "preserve-aspect-fit"};
    const cJSON *offset = json_get(node, "tileoffset");
    const cJSON *grid = json_get(node, "grid");
    int size = 0;
    int fill = 0;
    bool ok = json_get_choice(doc, node, "objectalignment", alignments, COUNT_OF(alignments),
                              &tileset->alignment, err) &&
              json_get_choice(doc, node, "tilerendersize", sizes, 2, &size, err) &&
              json_get_choice(doc, node, "fillmode", fills, 2, &fill, err) &&
              (!json_given(offset) || json_check_object(doc, offset, err)) &&
              import_number(doc, json_get(offset, "x"), &tileset->offset_x, err) &&
              import_number(doc, json_get(offset, "y"), &tileset->offset_y, err) &&
              (!json_given(grid) || json_check_object(doc, grid, err)) &&
              read_shape_layout(doc, grid, tileset, err);
    tileset->fits_grid = size;
    tileset->keeps_aspect = fill;
    return ok;
}

const struct tileset *tileset_read(struct tiled_reader *reader, const struct json *doc,
                                   const cJSON *node, struct collide_error *err)
{
    struct tileset tileset = {.name = "", .plain = {.class_name = ""}};
    if (!import_string(&reader->import, doc, json_get(node, "name"), &tileset.name, err) ||
        !read_size(doc, node, "tilewidth", &tileset.plain.width, err) ||
        !read_size(doc, node, "tileheight", &tileset.plain.height, err) ||
        !read_drawing(doc, node, &tileset, err) ||
        !read_picture(reader, doc, node, &tileset, err) ||
        !read_tiles(reader, doc, node, &tileset, err)) {
        return NULL;
    }
    /* Only the tiles of a collection have sizes of their own. */
    if (tileset.id_limit && (!json_require(doc, node, "tilewidth", err) ||
                             !json_require(doc, node, "tileheight", err))) {
        return NULL;
    }
    const struct tileset *kept = import_copy(&reader->import, &tileset, sizeof tileset, err);
    if (!kept) {
        json_locate(doc, node, err);
    }
    return kept;
}

struct tileset_ref *tileset_refer(struct tiled_reader *reader, const struct tileset *tileset,
                                  const char *file, size_t serial, struct collide_error *err)
{
    struct tileset_ref ref = {.tileset = tileset, .serial = serial};
    ref.file = import_text(&reader->import, file, err);
    return ref.file ? import_copy(&reader->import, &ref, sizeof ref, err) : NULL;
}

static struct tileset_ref *tileset_of_entry(struct tiled_reader *reader, const struct json *doc,
                                            const cJSON *node, struct collide_error *err)
{
    /* The marker tiles of automapping rules are built into Tiled, and are in no file. */
    static const struct tileset markers = {
        .name = "",
        .tiles = &markers.plain,
        .plain = {.width = 32, .height = 32, .class_name = ""},
        .id_limit = UINT32_MAX,
        .fits_grid = true,
        .keeps_aspect = true,
    };
    const char *source = "";
    const cJSON *tiles = json_get(node, "tiles");
    if (!json_get_string(doc, node, "source", &source, err) ||
        (*source && tiles && tiles->child && !tiled_warn_stray(reader, doc, tiles, err))) {
        return NULL;
    }
    bool is_markers =
        strcmp(source, ":/automap-tiles.tsx") == 0 || strcmp(source, "qrc:/automap-tiles.tsx") == 0;
    if (*source && !is_markers) {
        return tiled_follow(reader, doc, node, "source", ROLE_TILESET, err);
    }
    if (reader->isolated) {
        error_set(err, "a reference to a tileset belongs to one reader");
        return NULL;
    }
    const struct tileset *tileset = is_markers ? &markers : tileset_read(reader, doc, node, err);
    return tileset ? tileset_refer(reader, tileset, doc->name, reader->serials++, err) : NULL;
}

/* An empty tileset shares its first gid with the next, which must win. */
static int compare_entries(const void *a, const void *b)
{
    const struct tileset_entry *first = a;
    const struct tileset_entry *second = b;
    int order = COMPARE(first->first_gid, second->first_gid);
    return order ? order : COMPARE(first->position, second->position);
}

bool tilesets_read(struct tiled_reader *reader, const struct json *doc, const cJSON *node,
                   struct tilesets *out, struct collide_error *err)
{
    *out = (struct tilesets){0};
    if (!json_given(node)) {
        return true;
    }
    size_t count = cJSON_IsArray(node) ? (size_t)cJSON_GetArraySize(node) : 1;
    out->list = ARENA_NEW(&reader->kept, struct tileset_entry, count);
    if (!out->list) {
        return json_fail_memory(doc, node, err);
    }
    const cJSON *entry = cJSON_IsArray(node) ? node->child : node;
    for (; out->count < count; entry = entry->next) {
        int64_t first_gid = 0;
        if (!json_check_object(doc, entry, err) || !json_require(doc, entry, "firstgid", err) ||
            !json_get_whole(doc, entry, "firstgid", 1, GID_MASK, &first_gid, err)) {
            return false;
        }
        struct tileset_ref *ref = tileset_of_entry(reader, doc, entry, err);
        if (!ref) {
            return false;
        }
        out->list[out->count] = (struct tileset_entry){(uint32_t)first_gid, out->count, ref};
        out->count++;
    }
    qsort(out->list, count, sizeof *out->list, compare_entries);
    return true;
}

static double big_endian(const unsigned char *bytes)
{
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

/* Counts the tiles in the picture if it is a PNG, which begins with a signature and then a chunk
 * that holds its width and height. Fails only if memory runs out or it is the run's output. */
static bool measure_picture(struct tiled_reader *reader, struct tileset_ref *ref,
                            struct collide_error *err)
{
    static const char start[] = "\x89PNG\r\n\x1a\n\0\0\0\rIHDR";
    const char *path = path_beside(&reader->kept, ref->file, ref->tileset->image);
    if (!path) {
        return error_memory(err);
    }
    struct source source;
    struct collide_error fault = {0};
    unsigned char head[24];
    bool is_png = source_open(&source, path, SOURCE_REFERRED, reader->import.guard, &fault) &&
                  read(source.descriptor, head, sizeof head) == (ssize_t)sizeof head &&
                  memcmp(head, start, sizeof start - 1) == 0;
    source_close(&source);
    if (fault.status == ERROR_INPUT_IS_OUTPUT) {
        *err = fault;
        return false;
    }
    ref->picture_tiles =
        is_png ? tiles_in_picture(ref->tileset, big_endian(head + 16), big_endian(head + 20)) : -1;
    ref->picture = ref->picture_tiles < 0 ? PICTURE_UNKNOWN : PICTURE_COUNTED;
    return true;
}

bool tilesets_find(struct tiled_reader *reader, const struct tilesets *tilesets, uint32_t gid,
                   struct tile_use *out, struct collide_error *err)
{
    uint32_t bare = gid & GID_MASK;
    *out = (struct tile_use){0};
    if (bare == 0) {
        return true;
    }
    size_t after = 0; /* by binary search, the first tileset that begins past the gid */
    for (size_t end = tilesets->count; after < end;) {
        size_t middle = after + (end - after) / 2;
        if (tilesets->list[middle].first_gid <= bare) {
            after = middle + 1;
        } else {
            end = middle;
        }
    }
    if (after == 0) {
        return error_set(err, "unknown gid %" PRIu32 ": it is in no tileset", bare);
    }
    struct tileset_ref *ref = tilesets->list[after - 1].ref;
    const struct tileset *tileset = ref->tileset;
    uint32_t id = bare - tilesets->list[after - 1].first_gid;
    const struct tile *tile = find_tile(tileset->tiles, tileset->tile_count, id);
    /* Editors count tiles from the picture, which may have grown since its size was saved. */
    bool is_past = !tile && id >= tileset->id_limit;
    if (is_past && tileset->image && ref->picture == PICTURE_UNOPENED &&
        !measure_picture(reader, ref, err)) {
        return false;
    }
    bool unconfirmed = is_past && ref->picture == PICTURE_UNKNOWN;
    if (is_past && !unconfirmed && id >= ref->picture_tiles) {
        return error_set(err, "unknown gid %" PRIu32 ": the tileset '%.80s' has no tile %" PRIu32,
                         bare, tileset->name, id);
    }
    *out = (struct tile_use){.tileset = tileset,
                             .tile = tile ? tile : &tileset->plain,
                             .serial = ref->serial,
                             .id = id,
                             .flips = gid & ~GID_MASK,
                             .unconfirmed = unconfirmed};
    return true;
}
