/* Reads the fields and the shape of a row. */
#include <string.h>
#include <strings.h>

#include "base/git_hints.h"
#include "base/text.h"
#include "format/csv.h"
#include "format/number.h"
#include "load/csv/decimal_mark.h"
#include "load/csv/table.h"

bool csv_error_at(const struct csv_table *table, const struct line *row, size_t column,
                  struct collide_error *err)
{
    const char *name = column < table->column_count ? table->names[column] : "";
    if (*name) {
        error_within(err, "column %zu (%.*s)", column + 1, text_excerpt(name, 40), name);
    } else {
        error_within(err, "column %zu", column + 1);
    }
    return error_at(err, table->file, row->line);
}

static bool fail_count(const struct csv_table *table, const struct line *row, size_t count,
                       struct collide_error *err)
{
    if (git_find_conflict_marker(table->file, row->text, row->line, err)) {
        return false;
    }
    error_set(err, "expected %zu field%s, found %zu", table->column_count,
              table->column_count == 1 ? "" : "s", count);
    if (count > table->column_count && table->separator == ',') {
        error_append(err, "; a value with a comma needs quotes");
    }
    return error_at(err, table->file, row->line);
}

/* Semicolons part the fields where the comma is the decimal mark. */
static bool may_have_decimal_commas(const struct csv_table *table)
{
    return table->decimal_mark == ',' || (table->separator == ';' && !table->decimal_mark);
}

/* Gives the field a decimal point for a decimal comma. Fails if its mark could part thousands. */
static bool settle_mark(const struct csv_table *table, char *field, struct collide_error *err)
{
    struct decimal_mark mark = decimal_mark_find(field);
    if (!mark.at) {
        return true;
    }
    bool is_decimal =
        *mark.at == ',' ? table->decimal_mark == ',' : !may_have_decimal_commas(table);
    if (mark.may_group && !is_decimal) {
        int whole = (int)(mark.at - field);
        return error_set(err, "'%s' could be %.*s%s or a fraction; write %.*s%s or %s0", field,
                         whole, field, mark.at + 1, whole, field, mark.at + 1, field);
    }
    *mark.at = '.';
    return true;
}

bool csv_row_split(const struct csv_table *table, const struct line *row, char **fields,
                   struct collide_error *err)
{
    if (row->has_nul) {
        error_set(err, NUL_IN_LINE);
        return error_at(err, table->file, row->line);
    }
    struct csv_fields found = {.items = fields, .capacity = table->column_count};
    if (!csv_split(row->text, row->length, table->separator, &found, err)) {
        return csv_error_at(table, row, found.count, err);
    }
    if (found.filled > table->column_count) {
        return fail_count(table, row, found.filled, err);
    }
    if (found.count < table->least_fields) {
        return fail_count(table, row, found.count, err);
    }
    for (size_t i = found.count; i < table->column_count; i++) {
        fields[i] = row->text + row->length; /* which is empty */
    }
    for (size_t i = 0; may_have_decimal_commas(table) && i < table->property_count; i++) {
        size_t column = table->properties[i].column;
        if (!settle_mark(table, fields[column], err)) {
            return csv_error_at(table, row, column, err);
        }
    }
    return true;
}

static bool read_number(const struct csv_table *table, char *field, double *out,
                        struct collide_error *err)
{
    if (!*field) {
        return error_set(err, "is empty; expected a number");
    }
    if (!settle_mark(table, field, err)) {
        return false;
    }
    if (number_parse_without_advice(field, out, err)) {
        return true;
    }
    return has_thousands_separator(field) &&
           error_append(err, "; write it without a thousands separator");
}

/* The common case, without floating point. Gives false for all else. */
static bool read_plain_point(const struct csv_table *table, char *const *fields, vec2 *out)
{
    const char *x = fields[table->columns[CSV_X]];
    const char *y = fields[table->columns[CSV_Y]];
    return !may_have_decimal_commas(table) && number_scan_exact(&x, &out->x) && !*x &&
           number_scan_exact(&y, &out->y) && !*y;
}

static bool is_filled(const struct csv_table *table, char *const *fields, enum csv_role role)
{
    return table->columns[role] != CSV_NO_COLUMN && *fields[table->columns[role]];
}

static const struct collide_shape *read_numbers(const struct csv_table *table,
                                                struct shape_reader *reader, const struct line *row,
                                                char *const *fields, struct collide_error *err)
{
    static const struct {
        size_t count;
        enum csv_role roles[4];
    } forms[] = {
        [SHAPE_POINT] = {2, {CSV_X, CSV_Y}},
        [SHAPE_LINE] = {4, {CSV_X, CSV_Y, CSV_X2, CSV_Y2}},
        [SHAPE_RECT] = {4, {CSV_X, CSV_Y, CSV_W, CSV_H}},
        [SHAPE_CIRCLE] = {3, {CSV_X, CSV_Y, CSV_R}},
    };
    enum shape_type type = table->columns[CSV_X2] == CSV_NO_COLUMN ? SHAPE_POINT : SHAPE_LINE;
    if (is_filled(table, fields, CSV_W) || is_filled(table, fields, CSV_H)) {
        type = SHAPE_RECT;
    }
    if (is_filled(table, fields, CSV_R)) {
        if (type == SHAPE_RECT) {
            error_set(err, "has both a size and a radius; empty one, or choose with --columns");
            error_at(err, table->file, row->line);
            return NULL;
        }
        type = SHAPE_CIRCLE;
    }
    const struct collide_shape *shape;
    vec2 point;
    if (type == SHAPE_POINT && read_plain_point(table, fields, &point)) {
        shape = shape_point(reader->arena, point);
        if (!shape) {
            error_memory(err);
        }
    } else {
        double numbers[4];
        for (size_t i = 0; i < forms[type].count; i++) {
            size_t column = table->columns[forms[type].roles[i]];
            int64_t ignored;
            if (!read_number(table, fields[column], &numbers[i], err) ||
                !fixed_round(numbers[i], &ignored, err)) {
                csv_error_at(table, row, column, err);
                return NULL;
            }
        }
        shape = listed_shape(reader, type, numbers, forms[type].count, err);
    }
    if (!shape) {
        error_at(err, table->file, row->line);
    }
    return shape;
}

static const struct collide_shape *read_text(const struct csv_table *table,
                                             struct record_reader *reader, const struct line *row,
                                             char *field, struct collide_error *err)
{
    if (*field == '{' || *field == '[') {
        struct json doc;
        bool ok = json_parse_shapes(&doc, &reader->json, table->file, row->line, field,
                                    strlen(field), err);
        return ok ? json_shape(&reader->shapes, &doc, doc.root, err) : NULL;
    }
    const struct collide_shape *shape = NULL;
    if (*field) {
        shape = text_shape(&reader->shapes, field, err);
    } else {
        error_set(err, "is empty; expected a shape, or POINT EMPTY for none");
    }
    if (!shape) {
        csv_error_at(table, row, table->columns[CSV_SHAPE], err);
    }
    return shape;
}

/* Is it what spreadsheets write at the start of a row of sums? */
static bool labels_totals(const char *field)
{
    return is_letter(*field) &&
           (strcasecmp(field, "total") == 0 || strcasecmp(field, "grand total") == 0);
}

const struct collide_shape *csv_row_shape(const struct csv_table *table,
                                          struct record_reader *reader, const struct line *row,
                                          char *const *fields, struct collide_error *err)
{
    shape_reader_restart(&reader->shapes);
    reader->shapes.totals = labels_totals(fields[0]);
    if (table->columns[CSV_SHAPE] == CSV_NO_COLUMN) {
        return read_numbers(table, &reader->shapes, row, fields, err);
    }
    struct arena_mark mark = arena_mark(&reader->json);
    const struct collide_shape *shape =
        read_text(table, reader, row, fields[table->columns[CSV_SHAPE]], err);
    arena_rewind(&reader->json, mark);
    return shape;
}
