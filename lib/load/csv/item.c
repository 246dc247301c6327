/* Gives a row its labels and properties, by making the object that a scene would have for it. */
#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "format/number.h"
#include "load/csv/header.h"

/* As JSON spells one, so 007 and +1 are text. */
static bool is_json_number(const char *text, double *value)
{
    const char *digits = text + (*text == '-');
    const char *point = strchr(digits, '.');
    if (!is_digit(digits[0]) || (digits[0] == '0' && is_digit(digits[1])) ||
        (point && !is_digit(point[1]))) {
        return false;
    }
    return number_scan(&text, value) && !*text && isfinite(*value);
}

static cJSON *new_text(struct arena *arena, const char *field)
{
    return json_new_string(arena, field, strlen(field), 0);
}

static cJSON *new_number_or_text(struct arena *arena, const char *field)
{
    double value;
    return is_json_number(field, &value) ? json_new_number(arena, value, field)
                                         : new_text(arena, field);
}

/* Spreadsheets write TRUE and FALSE. */
static cJSON *new_value(struct arena *arena, const char *field)
{
    if (strcasecmp(field, "true") == 0) {
        return json_new(arena, cJSON_True, 0);
    }
    if (strcasecmp(field, "false") == 0) {
        return json_new(arena, cJSON_False, 0);
    }
    return new_number_or_text(arena, field);
}

static void add_labels(const struct csv_table *table, char *const *fields, struct arena *arena,
                       cJSON *object)
{
    static const char *const keys[CSV_ROLE_COUNT] = {
        [CSV_ID] = "id", [CSV_NAME] = "name", [CSV_CLASS] = "class", [CSV_LAYER] = "layer"};
    for (size_t role = CSV_ID; role < CSV_ROLE_COUNT; role++) {
        size_t column = table->columns[role];
        if (column != CSV_NO_COLUMN && *fields[column]) {
            cJSON *value = role == CSV_ID ? new_number_or_text(arena, fields[column])
                                          : new_text(arena, fields[column]);
            json_insert(object, JSON_LAST, keys[role], value);
        }
    }
}

/* Adds those from the column `first` on. */
static void add_properties(const struct csv_table *table, char *const *fields, size_t first,
                           struct arena *arena, cJSON *properties)
{
    for (size_t i = 0; i < table->property_count; i++) {
        const struct csv_property *property = &table->properties[i];
        const char *field = fields[property->column];
        if (*field && property->column >= first) {
            json_insert(properties, JSON_LAST, property->name, new_value(arena, field));
        }
    }
}

/* Makes the object a record as `list --json` writes it. Columns that were added to the listing are
 * more properties. */
static bool add_listed(const struct csv_table *table, char *const *fields, const struct json *doc,
                       cJSON *object, struct collide_error *err)
{
    static const char *const unread_keys[] = {"file", "bbox", "shape"};
    struct arena *arena = doc->arena;
    for (size_t i = 0; i < COUNT_OF(unread_keys); i++) {
        json_insert(object, JSON_LAST, unread_keys[i], json_new(arena, cJSON_NULL, 0));
    }
    for (size_t column = LISTING_LEVEL; column <= LISTING_TILE; column++) {
        const char *field = fields[column];
        bool is_nameless_tileset = column == LISTING_TILESET && *fields[LISTING_TILE];
        if (*field || is_nameless_tileset) {
            cJSON *value =
                column == LISTING_TILE ? new_number_or_text(arena, field) : new_text(arena, field);
            json_insert(object, JSON_LAST, table->names[column], value);
        }
    }
    const char *text = *fields[LISTING_PROPERTIES] ? fields[LISTING_PROPERTIES] : "{}";
    struct json parsed;
    if (!json_parse(&parsed, arena, NULL, 0, text, strlen(text), err) ||
        !json_check_object(&parsed, parsed.root, err)) {
        return false;
    }
    cJSON *properties = json_insert(object, JSON_LAST, "properties", (cJSON *)parsed.root);
    bool has_distance = table->column_count > LISTING_DISTANCE &&
                        text_equal(table->names[LISTING_DISTANCE], "distance");
    add_properties(table, fields, LISTING_DISTANCE + has_distance, arena, properties);
    return true;
}

bool csv_row_item(const struct csv_table *table, struct record_reader *reader,
                  const struct line *row, struct item *out, struct collide_error *err)
{
    struct arena *arena = &reader->json;
    arena_reset(arena);
    char **fields = (char **)arena_alloc(arena, table->column_count * sizeof *fields);
    if (!fields) {
        error_memory(err);
        return error_at(err, table->file, row->line);
    }
    if (!csv_row_split(table, row, fields, err)) {
        return false;
    }
    const struct collide_shape *shape = csv_row_shape(table, reader, row, fields, err);
    if (!shape) {
        return false;
    }
    if (!table->has_labels) {
        return record_make(reader, shape, row, NULL, out, err);
    }
    cJSON *object = json_new(arena, cJSON_Object, 0);
    struct json doc = {
        .root = object, .name = table->file, .first_line = row->line, .arena = arena};
    add_labels(table, fields, arena, object);
    if (!table->is_listing) {
        cJSON *properties = json_new(arena, cJSON_Object, 0);
        add_properties(table, fields, 0, arena, properties);
        json_insert(object, JSON_LAST, "properties", properties);
    } else if (!add_listed(table, fields, &doc, object, err)) {
        return csv_error_at(table, row, LISTING_PROPERTIES, err);
    }
    if (arena->failed) {
        error_memory(err);
        return error_at(err, table->file, row->line);
    }
    return record_make(reader, shape, row, &doc, out, err);
}
