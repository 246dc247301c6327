/* The grids and tiles of a TileSet of Godot 4. */
#include <stdio.h>
#include <string.h>

#include "base/path.h"
#include "format/number.h"
#include "load/godot/tiles.h"

enum tile_shape {
    SQUARE,
    ISOMETRIC,
    HALF_OFFSET_SQUARE,
    HEXAGON,
    TILE_SHAPE_COUNT
};

enum {
    STACKED,
    STACKED_OFFSET,
    STAIRS_RIGHT,
    STAIRS_DOWN,
    DIAMOND_RIGHT,
    DIAMOND_DOWN,
    LAYOUT_COUNT,

    NO_SOURCE = 0xFFFF,
    ALTERNATIVE_ID = FLIP_X - 1
};

/* The steps of a column and of a row in tiles, by offset axis and layout, before rows or columns
 * are pushed together. */
static const struct point layout_steps[2][LAYOUT_COUNT][2] = {
    {
        [STACKED] = {{1, 0}, {0, 1}},
        [STACKED_OFFSET] = {{1, 0}, {0, 1}},
        [STAIRS_RIGHT] = {{1, 0}, {0.5, 1}},
        [STAIRS_DOWN] = {{0.5, 1}, {0, 2}},
        [DIAMOND_RIGHT] = {{0.5, -1}, {0.5, 1}},
        [DIAMOND_DOWN] = {{0.5, 1}, {-0.5, 1}},
    },
    {
        [STACKED] = {{1, 0}, {0, 1}},
        [STACKED_OFFSET] = {{1, 0}, {0, 1}},
        [STAIRS_RIGHT] = {{2, 0}, {1, 0.5}},
        [STAIRS_DOWN] = {{1, 0.5}, {0, 1}},
        [DIAMOND_RIGHT] = {{1, -0.5}, {1, 0.5}},
        [DIAMOND_DOWN] = {{1, 0.5}, {-1, 0.5}},
    },
};

static void set_outline(struct godot_tile_layer *layer, int shape, struct point size)
{
    static const struct point box[] = {{-0.5, -0.5}, {0.5, -0.5}, {0.5, 0.5}, {-0.5, 0.5}};
    static const struct point diamond[] = {{0, -0.5}, {0.5, 0}, {0, 0.5}, {-0.5, 0}};
    static const struct point hexagon[] = {{0, -0.5}, {0.5, -0.25}, {0.5, 0.25},
                                           {0, 0.5},  {-0.5, 0.25}, {-0.5, -0.25}};
    static const struct point *const outlines[TILE_SHAPE_COUNT] = {box, diamond, box, hexagon};
    bool swaps = shape == HEXAGON && layer->shift_by_column;
    layer->outline_count = shape == HEXAGON ? COUNT_OF(hexagon) : COUNT_OF(box);
    for (size_t i = 0; i < layer->outline_count; i++) {
        struct point corner = outlines[shape][i];
        layer->outline[2 * i] = size.x * (swaps ? corner.y : corner.x);
        layer->outline[2 * i + 1] = size.y * (swaps ? corner.x : corner.y);
    }
}

/* Steps past the word and the number after it. */
static bool scan_numbered(const char **text, const char *word, uint32_t *number)
{
    const char *at = text_starts_with(*text, word) ? *text + strlen(word) : "";
    if (!number_scan_uint32(&at, number)) {
        return false;
    }
    *text = at;
    return true;
}

/* A set has as many physics layers as the highest that it names needs. */
static size_t count_physics_layers(struct godot_reader *reader, struct origin set)
{
    struct key_value_list pairs = section_with_prefix(set.section->body, "physics_layer_");
    size_t count = 0;
    godot_count_settings(reader, pairs.count, set);
    for (size_t i = 0; i < pairs.count; i++) {
        const char *key = pairs.list[i].key;
        uint32_t number;
        if (scan_numbered(&key, "physics_layer_", &number) && number >= count) {
            count = (size_t)number + 1;
        }
    }
    return count;
}

static bool read_grid(struct godot_reader *reader, struct godot_tile_layer *layer)
{
    static const double overlaps[TILE_SHAPE_COUNT] = {1, 0.5, 1, 0.75};
    struct resource set = layer->tile_set;
    struct point size =
        setting_point(reader, resource_setting(set, "tile_size"), (struct point){16, 16});
    int shape = setting_choice(reader, resource_setting(set, "tile_shape"), TILE_SHAPE_COUNT, 0);
    int layout = setting_choice(reader, resource_setting(set, "tile_layout"), LAYOUT_COUNT, 0);
    int axis = setting_choice(reader, resource_setting(set, "tile_offset_axis"), 2, 0);
    layout = shape == SQUARE ? STACKED : layout;
    struct point unit = {size.x * (axis ? overlaps[shape] : 1),
                         size.y * (axis ? 1 : overlaps[shape])};
    const struct point *steps = layout_steps[axis][layout];
    layer->column_step = (struct point){steps[0].x * unit.x, steps[0].y * unit.y};
    layer->row_step = (struct point){steps[1].x * unit.x, steps[1].y * unit.y};
    layer->centre = (struct point){size.x / 2, size.y / 2};
    layer->shift_by_column = shape != SQUARE && axis;
    struct point half = {axis ? 0 : size.x / 2, axis ? size.y / 2 : 0};
    if (layout == STACKED && shape != SQUARE) {
        layer->shift = half;
    } else if (layout == STACKED_OFFSET) { /* the even ones are shifted, so the odd ones go back */
        layer->centre = (struct point){layer->centre.x + half.x, layer->centre.y + half.y};
        layer->shift = (struct point){-half.x, -half.y};
    }
    set_outline(layer, shape, size);
    layer->physics_layer_count = set.origin.section ? count_physics_layers(reader, set.origin) : 0;
    return !reader->failed;
}

static bool decode(const struct godot_tile_layer *layer, const unsigned char *cell,
                   struct tile_key *out)
{
    (void)layer;
    *out = (struct tile_key){.source = little_endian_16(cell + 4),
                             .x = (uint16_t)little_endian_16(cell + 6),
                             .y = (uint16_t)little_endian_16(cell + 8),
                             .alternative = little_endian_16(cell + 10)};
    return out->source != NO_SOURCE;
}

/* `key` is the part of the setting's key that follows X:Y/ALT/. */
static bool add_polygon(struct godot_reader *reader, const struct godot_tile_layer *layer,
                        struct resource source, const struct key_value *pair, const char *key,
                        struct godot_tile *tile)
{
    uint32_t physics_layer;
    uint32_t polygon;
    if (!scan_numbered(&key, "physics_layer_", &physics_layer) ||
        !scan_numbered(&key, "/polygon_", &polygon) || !text_equal(key, "/points")) {
        return true;
    }
    struct setting points = {source.origin.file, pair, 1};
    struct figure ring = setting_points(reader, points, SHAPE_POLYGON);
    if (physics_layer >= layer->physics_layer_count || ring.count < 3) {
        return !reader->failed;
    }
    struct setting one_way =
        resource_setting(source, "%.*s/one_way", (int)(key - pair->key), pair->key);
    struct tile_part *part =
        tile_part_for(reader, tile, physics_layer, setting_flag(reader, one_way, false));
    if (!part) {
        return false;
    }
    struct resource set = layer->tile_set;
    unsigned number = physics_layer;
    part->layers =
        setting_bits(reader, resource_setting(set, "physics_layer_%u/collision_layer", number), 1);
    part->mask =
        setting_bits(reader, resource_setting(set, "physics_layer_%u/collision_mask", number), 1);
    struct affine in_node = affine_then(tile_flips(tile->key.alternative),
                                        affine_move(layer->centre.x, layer->centre.y));
    return shapes_add_figure(reader, &part->shapes, ring, affine_then(in_node, layer->visit->place),
                             points);
}

static bool add_custom_data(struct godot_reader *reader, const struct godot_tile_layer *layer,
                            struct resource source, const struct key_value *pair, const char *key)
{
    uint32_t number;
    if (!scan_numbered(&key, "custom_data_", &number)) {
        return true;
    }
    const struct key_value *name =
        resource_setting(layer->tile_set, "custom_data_layer_%u/name", (unsigned)number).pair;
    return !name || name->value.type != VARIANT_STRING ||
           labels_add_property(reader, name->value.text, source.origin.file, &pair->value,
                               layer->line);
}

/* The source's own name, or else its picture's, or else its id. */
static const char *name_source(struct godot_reader *reader, struct resource source, uint32_t id)
{
    const char *name = section_string(source.origin.section->body, "resource_name");
    const struct key_value *texture = resource_setting(source, "texture").pair;
    const char *path = texture ? godot_external_path(source.origin.file, &texture->value) : NULL;
    if (name || !path) {
        return name ? name : arena_printf(&reader->scratch, "%u", (unsigned)id);
    }
    return arena_strndup(&reader->scratch, path_base(path), strcspn(path_base(path), "."));
}

static bool read_atlas_tile(struct godot_reader *reader, const struct godot_tile_layer *layer,
                            struct resource source, struct godot_tile *tile)
{
    struct key_value_list all = source.origin.section->body;
    unsigned id = tile->key.alternative & ALTERNATIVE_ID;
    char prefix[40];
    int length = snprintf(prefix, sizeof prefix, "%u:%u/", tile->key.x, tile->key.y);
    /* Any setting of a tile makes it, with its alternative 0. */
    tile->exists = id == 0 && section_with_prefix(all, prefix).count > 0;
    length += snprintf(prefix + length, sizeof prefix - (size_t)length, "%u", id);
    tile->exists |= section_find(all, prefix) != NULL;
    memcpy(prefix + length++, "/", sizeof "/");
    struct key_value_list own = section_with_prefix(all, prefix);
    tile->exists |= own.count > 0;
    if (!godot_count_settings(reader, own.count, source.origin)) {
        return false;
    }
    for (size_t i = 0; i < own.count; i++) {
        const struct key_value *pair = &own.list[i];
        if (!add_custom_data(reader, layer, source, pair, pair->key + length) ||
            (layer->collides &&
             !add_polygon(reader, layer, source, pair, pair->key + length, tile))) {
            return false;
        }
    }
    tile->properties = labels_take_properties(reader, layer->line);
    tile->source_name =
        godot_keep_text(reader, name_source(reader, source, tile->key.source), layer->line);
    return !reader->failed;
}

static bool read_tile(struct godot_reader *reader, const struct godot_tile_layer *layer,
                      struct godot_tile *tile)
{
    struct setting setting =
        resource_setting(layer->tile_set, "sources/%u", (unsigned)tile->key.source);
    struct resource source = setting_resource(reader, setting);
    if (!source.origin.section) {
        return !reader->failed;
    }
    if (text_equal(source.type, "TileSetAtlasSource")) {
        return read_atlas_tile(reader, layer, source, tile);
    }
    if (!text_equal(source.type, "TileSetScenesCollectionSource")) {
        return setting_fail(reader, setting, "an atlas or a collection of scenes");
    }
    tile->scene = resource_setting(source, "scenes/%u/scene",
                                   (unsigned)(tile->key.alternative & ALTERNATIVE_ID));
    tile->exists = setting_is_given(tile->scene);
    return true;
}

static const char *describe(struct tile_key key, struct arena *arena)
{
    return arena_printf(arena, "source %u, atlas %u:%u, alternative %u", (unsigned)key.source,
                        key.x, key.y, (unsigned)(key.alternative & ALTERNATIVE_ID));
}

const struct tile_version tiles_of_godot_4 = {read_grid, decode, read_tile, describe};
