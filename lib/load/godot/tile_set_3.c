/* The grid of a TileMap of Godot 3, and the tiles of its TileSet. */
#include <stdio.h>
#include <string.h>

#include "load/godot/tiles.h"

enum {
    MODE_SQUARE,
    MODE_ISOMETRIC,
    MODE_CUSTOM,
    MODE_COUNT
};

enum {
    HALF_OFFSET_X,
    HALF_OFFSET_Y,
    HALF_OFFSET_NONE,
    HALF_OFFSET_NEGATIVE_X,
    HALF_OFFSET_NEGATIVE_Y,
    HALF_OFFSET_COUNT
};

enum {
    TILE_ID_BITS = 29
};

static void set_shift(struct godot_tile_layer *layer, int half_offset)
{
    if (half_offset == HALF_OFFSET_NONE) {
        return;
    }
    layer->shift_by_column = half_offset == HALF_OFFSET_Y || half_offset == HALF_OFFSET_NEGATIVE_Y;
    struct point step = layer->shift_by_column ? layer->row_step : layer->column_step;
    double part = half_offset > HALF_OFFSET_NONE ? -0.5 : 0.5;
    layer->shift = (struct point){part * step.x, part * step.y};
}

static bool read_grid(struct godot_reader *reader, struct godot_tile_layer *layer)
{
    const struct node *node = layer->visit->node;
    struct point size =
        setting_point(reader, node_setting(node, "cell_size"), (struct point){64, 64});
    int mode = setting_choice(reader, node_setting(node, "mode"), MODE_COUNT, MODE_SQUARE);
    struct point a = {size.x, 0};
    struct point b = {0, size.y};
    if (mode == MODE_ISOMETRIC) {
        a = (struct point){size.x / 2, size.y / 2};
        b = (struct point){-size.x / 2, size.y / 2};
    } else if (mode == MODE_CUSTOM) {
        struct affine custom = setting_transform(
            reader, node_setting(node, "cell_custom_transform"), affine_scale(64, 64));
        a = (struct point){custom.xx, custom.yx};
        b = (struct point){custom.xy, custom.yy};
    }
    layer->cell_size = size;
    layer->column_step = a;
    layer->row_step = b;
    layer->corner = (struct point){fmin(0, fmin(a.x, b.x)), fmin(0, fmin(a.y, b.y))};
    struct point c = {(a.x + b.x) / 2, (a.y + b.y) / 2};
    const double outline[] = {-c.x, -c.y, a.x - c.x, a.y - c.y, c.x, c.y, b.x - c.x, b.y - c.y};
    layer->centre = c;
    memcpy(layer->outline, outline, sizeof outline);
    layer->outline_count = COUNT_OF(outline) / 2;
    layer->centres_pictures = setting_flag(reader, node_setting(node, "centered_textures"), false);
    set_shift(layer, setting_choice(reader, node_setting(node, "cell_half_offset"),
                                    HALF_OFFSET_COUNT, HALF_OFFSET_NONE));
    return !reader->failed;
}

static bool decode(const struct godot_tile_layer *layer, const unsigned char *cell,
                   struct tile_key *out)
{
    uint32_t word = little_endian_32(cell + 4);
    struct point at = tile_layer_offset(layer, cell_coordinate(cell), cell_coordinate(cell + 2));
    at = (struct point){at.x + layer->corner.x, at.y + layer->corner.y};
    *out = (struct tile_key){.source = word & ((UINT32_C(1) << TILE_ID_BITS) - 1),
                             .alternative = (word >> TILE_ID_BITS) * FLIP_X,
                             .nudge_x = (float)(floor(at.x) - at.x),
                             .nudge_y = (float)(floor(at.y) - at.y)};
    if (layer->cell_bytes > 8) {
        out->x = (uint16_t)little_endian_16(cell + 8);
        out->y = (uint16_t)little_endian_16(cell + 10);
    }
    return word != UINT32_MAX;
}

static struct setting tile_setting(const struct godot_tile_layer *layer,
                                   const struct godot_tile *tile, const char *key)
{
    return resource_setting(layer->tile_set, "%u/%s", (unsigned)tile->key.source, key);
}

/* The size of the tile's picture, or 0 by 0 if that is a whole image. */
static struct point picture_size(struct godot_reader *reader, const struct godot_tile_layer *layer,
                                 const struct godot_tile *tile, bool is_single)
{
    if (!is_single) {
        return setting_point(reader, tile_setting(layer, tile, "autotile/tile_size"),
                             (struct point){64, 64});
    }
    const double *region =
        setting_numbers(reader, tile_setting(layer, tile, "region"), 4, "a Rect2");
    return region ? (struct point){region[2], region[3]} : (struct point){0, 0};
}

/* From the coordinates of the tile's shapes to the scene's. */
static struct affine place_tile(struct godot_reader *reader, const struct godot_tile_layer *layer,
                                const struct godot_tile *tile, struct point size)
{
    uint32_t flips = tile->key.alternative;
    struct point offset =
        setting_point(reader, tile_setting(layer, tile, "tex_offset"), (struct point){0, 0});
    if (flips & TRANSPOSE) {
        size = (struct point){size.y, size.x};
    }
    struct affine map = affine_then(affine_move(offset.x, offset.y), tile_flips(flips));
    map.dx += (flips & FLIP_X ? size.x : 0) + layer->corner.x + tile->key.nudge_x;
    map.dy += (flips & FLIP_Y ? size.y : 0) + layer->corner.y + tile->key.nudge_y;
    if (layer->centres_pictures) {
        map.dx += floor(layer->cell_size.x / 2) - floor(size.x / 2);
        map.dy += floor(layer->cell_size.y / 2) - floor(size.y / 2);
    }
    return affine_then(map, layer->visit->place);
}

/* One shape of a tile, as it is written. */
struct tile_shape {
    struct setting shape, transform, one_way;
};

static bool add_shape(struct godot_reader *reader, const struct godot_tile_layer *layer,
                      struct godot_tile *tile, struct tile_shape entry, struct point size)
{
    if (!setting_is_given(entry.shape)) {
        return true;
    }
    if (size.x == 0 && size.y == 0 &&
        (layer->centres_pictures || tile->key.alternative & (FLIP_X | FLIP_Y))) {
        return godot_warn_unread(reader, layer->line,
                                 "a shape of tile %u in '%.120s' is not read, as its place depends "
                                 "on the size of an image; give the tile a region",
                                 (unsigned)tile->key.source, layer->path);
    }
    struct tile_part *part =
        tile_part_for(reader, tile, 0, setting_flag(reader, entry.one_way, false));
    if (!part) {
        return false;
    }
    part->layers = layer->layers;
    part->mask = layer->mask;
    struct affine local = setting_transform(reader, entry.transform, affine_move(0, 0));
    struct affine place = transform_within(local, place_tile(reader, layer, tile, size));
    bool is_ray;
    if (!shapes_add_resource(reader, &part->shapes, entry.shape, place, &is_ray)) {
        return false;
    }
    return part->shapes.planes.count == 0 ||
           setting_fail(reader, entry.shape, "a shape that is no half plane");
}

/* A value within a setting, as a setting of its own that is held in `pair`. */
static struct setting inner_setting(struct setting outer, const struct variant *value,
                                    struct key_value *pair)
{
    *pair = *outer.pair;
    pair->value = value ? *value : (struct variant){.type = VARIANT_NULL};
    outer.pair = pair;
    return outer;
}

/* An entry of `shapes` is a dictionary, or in old files just the resource. */
static bool add_entry(struct godot_reader *reader, const struct godot_tile_layer *layer,
                      struct godot_tile *tile, struct setting list, const struct variant *value,
                      bool is_single)
{
    struct key_value pairs[4];
    struct setting subtile =
        inner_setting(list, variant_member(value, "autotile_coord"), &pairs[0]);
    struct point at = setting_point(reader, subtile, (struct point){0, 0});
    if (!is_single && (at.x != tile->key.x || at.y != tile->key.y)) {
        return !reader->failed;
    }
    bool is_bare = value->type != VARIANT_DICTIONARY;
    struct tile_shape entry = {
        inner_setting(list, is_bare ? value : variant_member(value, "shape"), &pairs[1]),
        inner_setting(list, variant_member(value, "shape_transform"), &pairs[2]),
        inner_setting(list, variant_member(value, "one_way"), &pairs[3]),
    };
    return add_shape(reader, layer, tile, entry, picture_size(reader, layer, tile, is_single));
}

static bool add_shapes(struct godot_reader *reader, const struct godot_tile_layer *layer,
                       struct godot_tile *tile, bool is_single)
{
    struct setting list = tile_setting(layer, tile, "shapes");
    if (!setting_is_given(list)) {
        struct tile_shape only = {tile_setting(layer, tile, "shape"),
                                  tile_setting(layer, tile, "shape_transform"),
                                  tile_setting(layer, tile, "shape_one_way")};
        return add_shape(reader, layer, tile, only, picture_size(reader, layer, tile, is_single));
    }
    const struct variant *entries = &list.pair->value;
    if (entries->type != VARIANT_ARRAY) {
        return setting_fail(reader, list, "an array");
    }
    for (size_t i = 0; i < entries->count; i++) {
        const struct variant *entry = &entries->items[i];
        if (!godot_count_settings(reader, 1 + entry->count / 2, layer->tile_set.origin) ||
            !add_entry(reader, layer, tile, list, entry, is_single)) {
            return false;
        }
    }
    return true;
}

static bool read_tile(struct godot_reader *reader, const struct godot_tile_layer *layer,
                      struct godot_tile *tile)
{
    const struct section *set = layer->tile_set.origin.section;
    char prefix[16];
    snprintf(prefix, sizeof prefix, "%u/", (unsigned)tile->key.source);
    tile->exists = set && section_with_prefix(set->body, prefix).count > 0;
    if (!tile->exists) {
        return true;
    }
    const struct key_value *name = tile_setting(layer, tile, "name").pair;
    prefix[strlen(prefix) - 1] = '\0';
    bool has_name = name && name->value.type == VARIANT_STRING;
    tile->source_name = godot_keep_text(reader, has_name ? name->value.text : prefix, layer->line);
    bool is_single = setting_number(reader, tile_setting(layer, tile, "tile_mode"), 0) == 0 &&
                     !setting_flag(reader, tile_setting(layer, tile, "is_autotile"), false);
    if (is_single) { /* the editor leaves any subtile in such a cell */
        tile->key.x = tile->key.y = 0;
    }
    if (!layer->collides || !setting_is_given(tile_setting(layer, tile, "texture"))) {
        return !reader->failed;
    }
    return add_shapes(reader, layer, tile, is_single) && !reader->failed;
}

static const char *describe(struct tile_key key, struct arena *arena)
{
    return arena_printf(arena, "tile %u", (unsigned)key.source);
}

const struct tile_version tiles_of_godot_3 = {read_grid, decode, read_tile, describe};
