#include "load/scene/grid.h"

#include <string.h>
#include <strings.h>

#include "base/hash_table.h"
#include "base/text.h"
#include "map/tile_grid.h"

static const char *const grid_keys[] = {"type", "cell", "cells", "columns",   "empty",
                                        "x",    "y",    "layer", "properties"};

enum {
    SMALL_VALUES = 128,
    REPLACEMENT_CHARACTER = 0xFFFD
};

struct grid_reader {
    struct record_reader *records;
    const struct json *doc;
    struct collide_error *err;
    struct cell_grid grid;
    uint32_t *cells;
    const struct layer *layer;
    const struct collide_shape *shape; /* of the first cell */

    /* Each value that was met, with what a cell holds for it. */
    struct arena scratch;
    struct hash_table numbers, strings, words;
    const uint32_t *small_numbers[SMALL_VALUES], *characters[SMALL_VALUES];
    ARRAY(struct cell_kind) kinds;
};

bool grid_is_item(const cJSON *node)
{
    const cJSON *type = json_get(node, "type");
    return cJSON_IsString(type) && strcasecmp(type->valuestring, GRID_TYPE) == 0;
}

/* Where the value's kind number is kept, which is NULL until the value is first met. Gives NULL
 * when memory runs out. */
static const uint32_t **slot_of(struct grid_reader *reader, const cJSON *value)
{
    struct arena *scratch = &reader->scratch;
    if (value->type == cJSON_String) {
        const char *text = value->valuestring;
        unsigned char first = (unsigned char)text[0];
        if (first < SMALL_VALUES && (!first || !text[1])) {
            return &reader->characters[first];
        }
        return (const uint32_t **)hash_table_slot(&reader->strings, scratch, text, strlen(text));
    }
    if (value->type != cJSON_Number) {
        return (const uint32_t **)hash_table_slot(&reader->words, scratch, &value->type,
                                                  sizeof value->type);
    }
    double number = value->valuedouble;
    if (number >= 0 && number < (double)SMALL_VALUES && number == (double)(size_t)number) {
        return &reader->small_numbers[(size_t)number];
    }
    return (const uint32_t **)hash_table_slot(&reader->numbers, scratch, &number, sizeof number);
}

/* As slot_of(), for the value's text. Values that give one class, such as 1 and "1", share it. */
static const uint32_t **slot_of_class(struct grid_reader *reader, const cJSON *value)
{
    const char *text = record_value_text(&reader->scratch, value);
    const cJSON string = {.type = cJSON_String, .valuestring = (char *)text};
    return text ? slot_of(reader, &string) : NULL;
}

static bool check_value(const cJSON *value, struct collide_error *err)
{
    if (cJSON_IsArray(value) || cJSON_IsObject(value)) {
        return error_set(err, "expected a number, a string, true, false or null, found an %s",
                         cJSON_IsArray(value) ? "array" : "object");
    }
    return !cJSON_IsNumber(value) || isfinite(value->valuedouble) ||
           error_set(err, "the number is too great to be finite");
}

static bool mark_empty(struct grid_reader *reader, const cJSON *value)
{
    static const uint32_t no_kind = 0;
    const uint32_t **slot = slot_of(reader, value);
    const uint32_t **shared = slot_of_class(reader, value);
    if (!slot || !shared) {
        return error_memory(reader->err);
    }
    *slot = *shared = &no_kind;
    return true;
}

static bool read_empty(struct grid_reader *reader, const cJSON *node)
{
    static const cJSON usual[] = {{.type = cJSON_Number},
                                  {.type = cJSON_NULL},
                                  {.type = cJSON_String, .valuestring = (char *)"."},
                                  {.type = cJSON_String, .valuestring = (char *)" "}};
    const cJSON *list = NULL;
    bool ok = json_get_array(reader->doc, node, "empty", &list, reader->err);
    for (size_t i = 0; ok && !list && i < COUNT_OF(usual); i++) {
        ok = mark_empty(reader, &usual[i]);
    }
    for (const cJSON *value = list ? list->child : NULL; ok && value; value = value->next) {
        ok = check_value(value, reader->err) || json_error_at(reader->doc, value, reader->err);
        ok = ok && mark_empty(reader, value);
    }
    return ok;
}

/* Gives the number of the new kind, or NULL. Does not say where it fails. */
static const uint32_t *add_kind(struct grid_reader *reader, const cJSON *value)
{
    if (reader->kinds.count == MAX_LAYER_VALUES) {
        error_set(reader->err, "the grid has more than the limit of %zu different values",
                  MAX_LAYER_VALUES);
        return NULL;
    }
    struct arena *arena = reader->records->shapes.arena;
    struct attributes attributes = {.layer = reader->layer,
                                    .name = "",
                                    .class_name = record_value_text(arena, value),
                                    .kind = KIND_CELL,
                                    .visible = true};
    struct cell_kind kind = {reader->shape, arena_copy(arena, &attributes, sizeof attributes)};
    uint32_t number = (uint32_t)reader->kinds.count + 1;
    const uint32_t *kept = arena_copy(&reader->scratch, &number, sizeof number);
    if (!attributes.class_name || !kind.attributes || !kept ||
        !ARRAY_PUSH_IN(arena, &reader->kinds, kind)) {
        error_memory(reader->err);
        return NULL;
    }
    return kept;
}

/* As add_kind(), for a value that is new, though its class may not be. */
static const uint32_t *find_kind(struct grid_reader *reader, const cJSON *value)
{
    if (!check_value(value, reader->err)) {
        return NULL;
    }
    const uint32_t **shared = slot_of_class(reader, value);
    if (!shared) {
        error_memory(reader->err);
        return NULL;
    }
    if (!*shared) {
        *shared = add_kind(reader, value);
    }
    return *shared;
}

static bool set_cell(struct grid_reader *reader, uint32_t *cell, const cJSON *value)
{
    const uint32_t **slot = slot_of(reader, value);
    if (!slot) {
        return error_memory(reader->err);
    }
    if (!*slot) {
        *slot = find_kind(reader, value);
    }
    *cell = *slot ? **slot : 0;
    return *slot != NULL;
}

static bool read_values(struct grid_reader *reader, const cJSON *array, uint32_t *cells)
{
    struct json_cursor cursor;
    json_cursor_begin(&cursor, array);
    for (const cJSON *value; (value = json_cursor_next(&cursor)); cells++) {
        if (!set_cell(reader, cells, value)) {
            return json_error_at(reader->doc, json_is_packed(array) ? array : value, reader->err);
        }
    }
    return true;
}

static bool read_characters(struct grid_reader *reader, const cJSON *row, uint32_t *cells)
{
    char character[5];
    const cJSON value = {.type = cJSON_String, .valuestring = character};
    for (const char *at = row->valuestring; *at; cells++) {
        uint32_t code;
        size_t length = utf8_next(at, &code);
        memcpy(character, at, length);
        character[length] = '\0';
        if (!set_cell(reader, cells, &value)) {
            return json_error_at(reader->doc, row, reader->err);
        }
        at += length;
    }
    return true;
}

static size_t count_values(const cJSON *array)
{
    return json_is_packed(array) ? json_packed_count(array) : (size_t)cJSON_GetArraySize(array);
}

/* Accents, and what changes or joins emoji. An editor gives these no column of their own, so to
 * count them would shift the rest of the row unseen. */
static bool joins_neighbour(uint32_t code)
{
    return (code >= 0x300 && code <= 0x36F) || code == 0x200D || code == 0x20E3 ||
           (code >= 0xFE00 && code <= 0xFE0F) || (code >= 0x1F3FB && code <= 0x1F3FF);
}

static bool measure_row(const struct grid_reader *reader, const cJSON *row, size_t *length)
{
    *length = 0;
    if (cJSON_IsArray(row)) {
        *length = count_values(row);
        return true;
    }
    if (!cJSON_IsString(row)) {
        return json_fail(reader->doc, row, reader->err,
                         "expected a row, as an array or a string; a flat array of cells needs "
                         "\"columns\"");
    }
    for (const char *at = row->valuestring; *at; ++*length) {
        uint32_t code;
        at += utf8_next(at, &code);
        /* jq puts U+FFFD for a bad byte, and may drop the characters that follow it. */
        if (code == UTF8_INVALID || code == REPLACEMENT_CHARACTER) {
            return json_fail(reader->doc, row, reader->err,
                             "the row is not UTF-8; save the file as UTF-8");
        }
        if (joins_neighbour(code)) {
            return json_fail(reader->doc, row, reader->err,
                             "U+%04X is part of the character before it, but a cell is one code "
                             "point; give the row as an array of strings",
                             (unsigned)code);
        }
        if (code == '\n' || code == '\r') {
            return json_fail(reader->doc, row, reader->err,
                             "the row holds a line break; give each row as a string of its own");
        }
    }
    return true;
}

static bool make_cells(struct grid_reader *reader, const cJSON *array, size_t columns, size_t rows)
{
    atomic_size_t *claimed = reader->records->cell_count;
    bool fits = rows == 0 || columns <= MAX_CELLS / rows;
    size_t count = fits ? columns * rows : 0;
    if (!fits || (claimed && atomic_fetch_add(claimed, count) + count > MAX_CELLS)) {
        return json_fail(reader->doc, array, reader->err,
                         "%zu x %zu cells take the map past the limit of %zu cells", columns, rows,
                         MAX_CELLS);
    }
    reader->grid.columns = (uint32_t)columns;
    reader->grid.rows = (uint32_t)rows;
    reader->cells = ARENA_NEW(reader->records->shapes.arena, uint32_t, count);
    reader->grid.cells = reader->cells;
    return reader->cells || json_fail_memory(reader->doc, array, reader->err);
}

/* A row that is shorter than the longest ends in empty cells. */
static bool read_rows(struct grid_reader *reader, const cJSON *array)
{
    const struct json *doc = reader->doc;
    if (!json_unpack(doc, array, reader->err)) {
        return false;
    }
    size_t first_line = json_line(doc, array->child ? array->child : array);
    size_t columns = 0;
    size_t rows = 0;
    bool line_each = true;
    for (const cJSON *row = array->child; row; row = row->next, rows++) {
        size_t length;
        if (!measure_row(reader, row, &length)) {
            return false;
        }
        columns = length > columns ? length : columns;
        line_each &= json_line(doc, row) == first_line + rows;
    }
    reader->grid.line = (uint32_t)first_line;
    reader->grid.lines_each_row = line_each;
    bool ok = make_cells(reader, array, columns, rows);
    uint32_t *cells = reader->cells;
    for (const cJSON *row = array->child; ok && row; row = row->next, cells += columns) {
        ok = cJSON_IsString(row) ? read_characters(reader, row, cells)
                                 : read_values(reader, row, cells);
    }
    return ok;
}

/* Here a wrong count is refused, as it is the only sign of a wrong width, which moves every cell.
 */
static bool read_flat(struct grid_reader *reader, const cJSON *array, size_t columns)
{
    size_t count = count_values(array);
    if (cJSON_IsArray(array->child)) {
        return json_fail(reader->doc, array, reader->err,
                         "holds rows, but \"columns\" is for one flat array");
    }
    if (count % columns != 0) {
        return json_fail(reader->doc, array, reader->err,
                         "has %zu values, which do not fill rows of %zu columns", count, columns);
    }
    reader->grid.line = (uint32_t)json_line(reader->doc, array);
    return make_cells(reader, array, columns, count / columns) &&
           read_values(reader, array, reader->cells);
}

static bool read_cells(struct grid_reader *reader, const cJSON *node)
{
    const struct json *doc = reader->doc;
    const cJSON *array = json_get(node, "cells");
    int64_t columns = 0;
    if (!cJSON_IsArray(array)) {
        return json_fail(doc, array ? array : node, reader->err,
                         "a grid needs \"cells\", as an array of rows");
    }
    if (!json_get_whole(doc, node, "columns", 1, (int64_t)MAX_CELLS, &columns, reader->err)) {
        return false;
    }
    return columns ? read_flat(reader, array, (size_t)columns) : read_rows(reader, array);
}

static bool read_side(const struct grid_reader *reader, const cJSON *node, int64_t *out)
{
    double length;
    if (!json_number(reader->doc, node, &length, reader->err)) {
        return false;
    }
    if (!fixed_round(length, out, reader->err)) {
        return json_error_at(reader->doc, node, reader->err);
    }
    return *out > 0 || json_fail(reader->doc, node, reader->err, "must be greater than 0");
}

/* Null is refused: in a converter's output it is a misspelt key, and 0 would misplace the grid. */
static bool read_coordinate(const struct grid_reader *reader, const cJSON *node, int64_t *out)
{
    double value = 0;
    if (node && !json_number(reader->doc, node, &value, reader->err)) {
        return false;
    }
    return fixed_round(value, out, reader->err) || json_error_at(reader->doc, node, reader->err);
}

static bool read_lattice(struct grid_reader *reader, const cJSON *node)
{
    const cJSON *cell = json_get(node, "cell");
    if (!cJSON_IsArray(cell) || cJSON_GetArraySize(cell) != 2) {
        return json_fail(reader->doc, cell ? cell : node, reader->err,
                         "a grid needs \"cell\": [width, height]");
    }
    vec2 size;
    vec2 corner;
    if (!read_side(reader, cell->child, &size.x) ||
        !read_side(reader, cell->child->next, &size.y) ||
        !read_coordinate(reader, json_get(node, "x"), &corner.x) ||
        !read_coordinate(reader, json_get(node, "y"), &corner.y)) {
        return false;
    }
    reader->grid.lattice = (struct lattice){.column_step = {size.x, 0}, .row_step = {0, size.y}};
    /* The cell is made from the rounded step, so that neighbours meet exactly. */
    reader->shape =
        shape_rect(reader->records->shapes.arena, (box2){corner, vec_add(corner, size)});
    return reader->shape || error_memory(reader->err);
}

static bool read_layer(struct grid_reader *reader, const cJSON *node)
{
    const struct json *doc = reader->doc;
    for (const cJSON *member = node->child; member; member = member->next) {
        if (json_shape_key(member->string) &&
            text_find(member->string, grid_keys, COUNT_OF(grid_keys)) < 0) {
            return json_fail(doc, member, reader->err,
                             "does not apply to a grid; if it is a property, move it under "
                             "\"properties\"");
        }
    }
    if (json_get(node, "class")) {
        return json_fail(doc, json_get(node, "class"), reader->err,
                         "does not apply to a grid, as a cell's class is its value; label the grid "
                         "with \"layer\"");
    }
    struct arena *arena = reader->records->shapes.arena;
    struct layer layer = reader->records->scene->layer;
    struct names keys = {grid_keys, COUNT_OF(grid_keys)};
    if (!json_check_repeats(doc, node, reader->err) ||
        !record_read_label(arena, doc, json_get(node, "layer"), &layer.name, reader->err) ||
        !record_read_properties(arena, doc, node, keys, &layer.properties, reader->err)) {
        return false;
    }
    reader->layer = arena_copy(arena, &layer, sizeof layer);
    return reader->layer || error_memory(reader->err);
}

static bool make_entry(struct grid_reader *reader, const cJSON *node, struct item *out)
{
    struct cell_grid *grid = &reader->grid;
    grid->kinds = reader->kinds.items;
    grid->kind_count = reader->kinds.count;
    grid->kind_box = reader->shape->box;
    if (grid->kind_count && !cell_grid_box(grid, &grid->box)) {
        return json_fail(reader->doc, node, reader->err,
                         "cells lie out of range; the limit is 1e9 either side of 0");
    }
    *out = (struct item){.grid = arena_copy(reader->records->shapes.arena, grid, sizeof *grid),
                         .line = grid->line};
    return out->grid || error_memory(reader->err);
}

bool grid_read(struct record_reader *reader, const struct json *doc, const cJSON *node,
               struct item *out, struct collide_error *err)
{
    struct grid_reader grid = {.records = reader, .doc = doc, .err = err};
    bool ok = read_layer(&grid, node) && read_lattice(&grid, node) && read_empty(&grid, node) &&
              read_cells(&grid, node) && make_entry(&grid, node, out);
    arena_free(&grid.scratch);
    return ok;
}
