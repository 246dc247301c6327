/* Finds the tile layers of a TileMapLayer or TileMap node, and their cells' bytes. */
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "format/number.h"
#include "load/godot/tiles.h"

enum {
    CELL_BYTES = 12,
    OLDEST_CELL_BYTES = 8, /* of Godot 3.0, which lack the subtile */
    VERSION_BYTES = 2,
    FORMAT_OF_GODOT_4 = 2
};

struct point tile_layer_offset(const struct godot_tile_layer *layer, int column, int row)
{
    double odd = (layer->shift_by_column ? column : row) % 2 != 0;
    return (struct point){
        column * layer->column_step.x + row * layer->row_step.x + odd * layer->shift.x,
        column * layer->column_step.y + row * layer->row_step.y + odd * layer->shift.y};
}

struct affine tile_flips(uint32_t alternative)
{
    double x = alternative & FLIP_X ? -1 : 1;
    double y = alternative & FLIP_Y ? -1 : 1;
    return alternative & TRANSPOSE ? (struct affine){0, x, y, 0, 0, 0} : affine_scale(x, y);
}

struct tile_part *tile_part_for(struct godot_reader *reader, struct godot_tile *tile,
                                uint32_t physics_layer, bool one_way)
{
    for (size_t i = tile->parts.count; i > 0; i--) {
        struct tile_part *part = &tile->parts.items[i - 1];
        if (part->physics_layer != physics_layer) {
            break;
        }
        if (part->one_way == one_way) {
            return part;
        }
    }
    struct tile_part part = {.physics_layer = physics_layer, .one_way = one_way};
    if (!ARRAY_PUSH_IN(&reader->scratch, &tile->parts, part)) {
        godot_fail_memory(reader);
        return NULL;
    }
    return &tile->parts.items[tile->parts.count - 1];
}

/* The line of the section that holds the cells, if that is in the named file. */
static uint32_t line_of(const struct godot_reader *reader, const struct node *node,
                        struct setting data)
{
    bool is_here = data.file == reader->named;
    return is_here ? node->origins.items[(data.rank >> 32) - 1].section->line : node->line;
}

/* Completes a layer that has its visit, version, path and `cell_bytes`. */
static bool add_layer(struct godot_reader *reader, struct godot_tile_layer layer,
                      struct setting data, enum variant_type type)
{
    const struct node *node = layer.visit->node;
    if (reader->failed || !setting_is_given(data)) {
        return !reader->failed;
    }
    const struct variant *value = &data.pair->value;
    size_t skipped = type == VARIANT_BYTES ? VERSION_BYTES : 0;
    if (value->type != type) {
        return setting_fail(reader, data,
                            skipped ? "a PackedByteArray" : "a packed array of integers");
    }
    if (value->count == 0) {
        return true;
    }
    if (value->count % layer.cell_bytes != skipped) {
        return godot_fail(reader, data.file, data.pair->line,
                          "%.100s: %u bytes are no whole number of cells", data.pair->key,
                          (unsigned)value->count);
    }
    if (skipped && little_endian_16(value->bytes) != 0) {
        return godot_fail(reader, data.file, data.pair->line, "%s: has the unknown version %u",
                          data.pair->key, (unsigned)little_endian_16(value->bytes));
    }
    layer.data = value->bytes + skipped;
    layer.cell_count = value->count / layer.cell_bytes;
    layer.line = line_of(reader, node, data);
    struct setting tile_set = node_setting(node, "tile_set");
    layer.tile_set = setting_resource(reader, tile_set);
    const struct godot_file *file = layer.tile_set.origin.file;
    if (file && !text_equal(layer.tile_set.type, "TileSet")) {
        return setting_fail(reader, tile_set, "a TileSet");
    }
    bool is_old = layer.version == &tiles_of_godot_3;
    if (file && (is_old ? !file->is_godot_3 : file->document->is_godot_3)) {
        return godot_warn_unread(reader, layer.line,
                                 "the tiles of '%.120s' are not read, as they mix Godot 3 and 4; "
                                 "save the scene and its tile set again",
                                 layer.path);
    }
    return layer.version->read_grid(reader, &layer) && tile_grids_add(reader, &layer);
}

static bool add_godot_3(struct godot_reader *reader, struct godot_tile_layer layer)
{
    const struct node *node = layer.visit->node;
    struct setting data = node_setting(node, "tile_data");
    if (setting_flag(reader, node_setting(node, "compatibility_mode"), false)) {
        return godot_warn_unread(reader, line_of(reader, node, data),
                                 "the tiles of '%.120s' are not read, as it has compatibility_mode",
                                 layer.path);
    }
    const struct visit *parent = layer.visit->parent;
    const struct node *owner = node;
    if (setting_flag(reader, node_setting(node, "collision_use_parent"), false)) {
        layer.collides = parent && node_role_is_body(parent->role);
        layer.senses = layer.collides && parent->role != ROLE_STATIC_BODY;
        owner = layer.collides ? parent->node : node;
    }
    layer.layers = setting_bits(reader, node_setting(owner, "collision_layer"), 1);
    layer.mask = setting_bits(reader, node_setting(owner, "collision_mask"), 1);
    layer.version = &tiles_of_godot_3;
    if (setting_number(reader, node_setting(node, "format"), 0) == 0) {
        layer.cell_bytes = OLDEST_CELL_BYTES;
    }
    return add_layer(reader, layer, data, VARIANT_INTEGERS);
}

typedef ARRAY(uint32_t) number_array;

static int compare_numbers(const void *a, const void *b)
{
    return COMPARE(*(const uint32_t *)a, *(const uint32_t *)b);
}

/* Each N of layer_N/tile_data, in order, and as often as it is set. */
static number_array list_layers(struct godot_reader *reader, const struct node *node)
{
    number_array numbers = {0};
    for (size_t i = 0; i < node->origins.count; i++) {
        struct key_value_list pairs =
            section_with_prefix(node->origins.items[i].section->body, "layer_");
        for (size_t k = 0; k < pairs.count; k++) {
            const char *rest = pairs.list[k].key + strlen("layer_");
            uint32_t number;
            if (number_scan_uint32(&rest, &number) && text_equal(rest, "/tile_data")) {
                (void)ARRAY_PUSH_IN(&reader->scratch, &numbers, number);
            }
        }
    }
    ARRAY_SORT(&numbers, compare_numbers);
    return numbers;
}

static struct setting layer_setting(const struct node *node, uint32_t number, const char *key)
{
    char text[40];
    snprintf(text, sizeof text, "layer_%u/%s", (unsigned)number, key);
    return node_setting(node, text);
}

static bool add_numbered_layers(struct godot_reader *reader, struct godot_tile_layer layer)
{
    const struct visit *visit = layer.visit;
    const struct node *node = visit->node;
    number_array numbers = list_layers(reader, node);
    double format = setting_number(reader, node_setting(node, "format"), FORMAT_OF_GODOT_4);
    if (numbers.count && format != (double)FORMAT_OF_GODOT_4) {
        return godot_warn_unread(reader, node->line,
                                 "the tiles of '%.120s' are not read, as they have format %g; save "
                                 "the scene again",
                                 visit->path, format);
    }
    for (size_t i = 0; i < numbers.count && !reader->failed; i++) {
        uint32_t number = numbers.items[i];
        godot_count_settings(reader, node->origins.count, node->origins.items[0]);
        if ((i > 0 && number == numbers.items[i - 1]) ||
            !setting_flag(reader, layer_setting(node, number, "enabled"), true)) {
            continue;
        }
        const struct key_value *name = layer_setting(node, number, "name").pair;
        layer.name = name ? &name->value : NULL;
        layer.path =
            arena_printf(&reader->scratch, "%s%slayer_%u", visit->parent ? visit->path : "",
                         visit->parent ? "/" : "", (unsigned)number);
        if (!layer.path) {
            return godot_fail_memory(reader);
        }
        add_layer(reader, layer, layer_setting(node, number, "tile_data"), VARIANT_INTEGERS);
    }
    return !reader->failed;
}

bool tile_map_add(struct godot_reader *reader, const struct visit *visit)
{
    const struct node *node = visit->node;
    struct godot_tile_layer layer = {.visit = visit,
                                     .version = &tiles_of_godot_4,
                                     .path = visit->path,
                                     .collides = true,
                                     .cell_bytes = CELL_BYTES};
    if (visit->role == ROLE_TILE_MAP) {
        return node_setting(node, "tile_data").pair ? add_godot_3(reader, layer)
                                                    : add_numbered_layers(reader, layer);
    }
    if (!setting_flag(reader, node_setting(node, "enabled"), true)) {
        return !reader->failed;
    }
    layer.collides = setting_flag(reader, node_setting(node, "collision_enabled"), true);
    return add_layer(reader, layer, node_setting(node, "tile_map_data"), VARIANT_BYTES);
}
