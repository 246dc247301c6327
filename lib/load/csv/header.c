#include "load/csv/header.h"

#include <assert.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"

#define LINE_PREFIX "line:"

enum {
    MOST_IN_FORM = 4
};

/* Columns that go together. */
struct form {
    const char *names; /* with commas */
    enum csv_role roles[MOST_IN_FORM];
};

static const struct form geometries[] = {
    {"x,y", {CSV_X, CSV_Y}}, {"x1,y1,x2,y2", {CSV_X, CSV_Y, CSV_X2, CSV_Y2}},
    {"wkt", {CSV_SHAPE}},    {"geometry", {CSV_SHAPE}},
    {"shape", {CSV_SHAPE}},
};
/* These count only in a table that has none of the above. x is the longitude, as in GeoJSON. */
static const struct form degrees[] = {{"longitude,latitude", {CSV_X, CSV_Y}},
                                      {"lon,lat", {CSV_X, CSV_Y}},
                                      {"lng,lat", {CSV_X, CSV_Y}},
                                      {"long,lat", {CSV_X, CSV_Y}}};
static const struct form sizes[] = {{"w,h", {CSV_W, CSV_H}}, {"r", {CSV_R}}};
static const struct form labels[] = {
    {"id", {CSV_ID}}, {"name", {CSV_NAME}}, {"class", {CSV_CLASS}}, {"layer", {CSV_LAYER}}};

const char *const csv_listing_columns[LISTING_COUNT] = {
    "file", "line",    "id",   "name",       "class", "layer",   "level",
    "kind", "tileset", "tile", "properties", "shape", "distance"};

static size_t count_names(const char *list)
{
    size_t count = 1;
    for (; *list; list++) {
        count += *list == ',';
    }
    return count;
}

static struct form form_of(const char *wanted)
{
    if (text_starts_with(wanted, LINE_PREFIX)) {
        return (struct form){wanted + strlen(LINE_PREFIX), {CSV_X, CSV_Y, CSV_X2, CSV_Y2}};
    }
    switch (count_names(wanted)) {
    case 1:
        return (struct form){wanted, {CSV_SHAPE}};
    case 3:
        return (struct form){wanted, {CSV_X, CSV_Y, CSV_R}};
    default:
        return (struct form){wanted, {CSV_X, CSV_Y, CSV_W, CSV_H}};
    }
}

bool csv_check_wanted(const char *wanted, struct collide_error *err)
{
    size_t count = count_names(wanted);
    bool fits = text_starts_with(wanted, LINE_PREFIX) ? count == 4 : count <= MOST_IN_FORM;
    return fits || error_set(err,
                             "--columns: expected SHAPE, X,Y, X,Y,R, X,Y,W,H or " LINE_PREFIX
                             "X1,Y1,X2,Y2, found '%.*s'",
                             text_excerpt(wanted, 80), wanted);
}

/* The first column from `from` on that has the list's nth name, in any case. */
static size_t find_column(string_array names, size_t from, const char *list, size_t nth)
{
    for (; nth; nth--) {
        list += strcspn(list, ",") + 1;
    }
    list = skip_spaces(list);
    size_t length = strcspn(list, ",");
    while (length && is_space(list[length - 1])) {
        length--;
    }
    for (size_t i = from; length && i < names.count; i++) {
        if (strncasecmp(names.items[i], list, length) == 0 && !names.items[i][length]) {
            return i;
        }
    }
    return CSV_NO_COLUMN;
}

static bool has_all(string_array names, const char *list)
{
    for (size_t i = 0; i < count_names(list); i++) {
        if (find_column(names, 0, list, i) == CSV_NO_COLUMN) {
            return false;
        }
    }
    return true;
}

/* The first of the forms from `from` up to `end` whose columns are all there, or NULL. */
static const struct form *find_form(string_array names, const struct form *from,
                                    const struct form *end)
{
    while (from < end && !has_all(names, from->names)) {
        from++;
    }
    return from < end ? from : NULL;
}

bool csv_names_geometry(string_array names, const char *wanted)
{
    if (wanted) {
        return has_all(names, form_of(wanted).names);
    }
    return find_form(names, geometries, geometries + COUNT_OF(geometries)) ||
           find_form(names, degrees, degrees + COUNT_OF(degrees));
}

const char *csv_unread_size(const struct csv_table *table)
{
    const string_array names = {(const char **)table->names, table->column_count, 0};
    const size_t *columns = table->columns;
    bool has_only_points =
        has_all(names, "x,y") && columns[CSV_W] == CSV_NO_COLUMN && columns[CSV_R] == CSV_NO_COLUMN;
    if (has_only_points && has_all(names, "width,height")) {
        return "width,height";
    }
    return has_only_points && has_all(names, "radius") ? "radius" : NULL;
}

static bool fail_repeat(const char *name, size_t first, size_t second, struct collide_error *err)
{
    return error_set(err, "columns %zu and %zu are both named '%.*s'; rename one", first + 1,
                     second + 1, text_excerpt(name, 40), name);
}

/* Gives the form's columns their roles, if the table has them all. */
static bool take_form(struct csv_table *table, string_array names, struct form form,
                      struct collide_error *err)
{
    size_t count = has_all(names, form.names) ? count_names(form.names) : 0;
    for (size_t i = 0; i < count; i++) {
        size_t column = find_column(names, 0, form.names, i);
        size_t again = find_column(names, column + 1, form.names, i);
        if (again != CSV_NO_COLUMN) {
            return fail_repeat(names.items[column], column, again, err);
        }
        table->columns[form.roles[i]] = column;
        if (form.roles[i] <= CSV_SHAPE && column >= table->least_fields) {
            table->least_fields = column + 1;
        }
        table->has_labels |= form.roles[i] > CSV_SHAPE;
    }
    return true;
}

static bool take_geometry(struct csv_table *table, string_array names, struct collide_error *err)
{
    const struct form *end = geometries + COUNT_OF(geometries);
    const struct form *found = find_form(names, geometries, end);
    if (!found) {
        end = degrees + COUNT_OF(degrees);
        found = find_form(names, degrees, end);
    }
    assert(found);
    const struct form *other = find_form(names, found + 1, end);
    if (other) {
        return error_set(err, "the geometry could be in %s or in %s; choose with --columns",
                         found->names, other->names);
    }
    for (size_t i = 0; found == geometries && i < COUNT_OF(sizes); i++) {
        if (!take_form(table, names, sizes[i], err)) {
            return false;
        }
    }
    return take_form(table, names, *found, err);
}

static bool has_role(const struct csv_table *table, size_t column)
{
    for (size_t role = 0; role < CSV_ROLE_COUNT; role++) {
        if (table->columns[role] == column) {
            return true;
        }
    }
    return false;
}

static int compare_properties(const void *a, const void *b)
{
    const struct csv_property *first = a;
    const struct csv_property *second = b;
    int order = strcmp(first->name, second->name);
    return order ? order : COMPARE(first->column, second->column);
}

static bool take_properties(struct csv_table *table, struct arena *arena, struct collide_error *err)
{
    ARRAY(struct csv_property) list = {0};
    for (size_t i = 0; i < table->column_count; i++) {
        if (has_role(table, i)) {
            continue;
        }
        const char *name = table->names[i];
        name = *name ? name : arena_printf(arena, "field_%zu", i + 1);
        if (!name || !ARRAY_PUSH_IN(arena, &list, (struct csv_property){name, i})) {
            return error_memory(err);
        }
    }
    ARRAY_SORT(&list, compare_properties);
    for (size_t i = 1; i < list.count; i++) {
        const struct csv_property *pair = &list.items[i - 1];
        if (strcmp(pair[0].name, pair[1].name) == 0) {
            return fail_repeat(pair[0].name, pair[0].column, pair[1].column, err);
        }
    }
    table->properties = list.items;
    table->property_count = list.count;
    table->has_labels |= list.count > 0;
    return true;
}

static bool is_listing(string_array names)
{
    size_t same = 0;
    while (same < min_size(names.count, LISTING_DISTANCE) &&
           strcmp(names.items[same], csv_listing_columns[same]) == 0) {
        same++;
    }
    return same == LISTING_DISTANCE;
}

bool csv_read_header(struct csv_table *table, string_array names, const char *wanted,
                     struct arena *arena, struct collide_error *err)
{
    table->names = names.items;
    table->column_count = names.count;
    table->is_listing = is_listing(names);
    for (size_t role = 0; role < CSV_ROLE_COUNT; role++) {
        table->columns[role] = CSV_NO_COLUMN;
    }
    bool ok =
        wanted ? take_form(table, names, form_of(wanted), err) : take_geometry(table, names, err);
    for (size_t i = 0; ok && i < COUNT_OF(labels); i++) {
        ok = take_form(table, names, labels[i], err);
    }
    for (size_t i = 0; i < COUNT_OF(degrees); i++) {
        size_t latitude = find_column(names, 0, degrees[i].names, 1);
        table->is_in_degrees |= latitude != CSV_NO_COLUMN && latitude == table->columns[CSV_Y];
    }
    return ok && take_properties(table, arena, err);
}
