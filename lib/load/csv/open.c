/* Tells a table from other text, and finds its header, its separator and its decimal mark. */
#include <string.h>
#include <strings.h>

#include "base/csv_rows.h"
#include "base/limits.h"
#include "base/text.h"
#include "format/csv.h"
#include "format/number.h"
#include "load/csv/decimal_mark.h"
#include "load/csv/header.h"
#include "load/scene/sequence.h"

#define SEPARATORS ",;\t|"
#define SEPARATORS_OF_POINTS ";\t|, " /* the comma is late, as it may be a decimal mark */

enum {
    SHORT_LINE = 4096, /* a longer line that begins as a shape is not parsed to make sure */
    SAMPLE_ROWS = 1000
};

struct search {
    struct source *source;
    struct arena *arena; /* for the names; each try that fails is rewound */
    const char *separators;
    struct collide_error *err;
};

/* A row that may be the header. Its places count from the start of the source. */
struct header_candidate {
    string_array names; /* none if there is no such row */
    char separator;
    size_t start, line;
    size_t end, end_line; /* of what follows it */
};

/* The whole lines that the source has shown. The last line of all is given its newline. */
static bool peek_lines(struct source *source, size_t count, struct line_chunk *out,
                       struct collide_error *err)
{
    struct text text;
    if (!source_peek_lines(source, count, &text, err)) {
        return false;
    }
    *out = (struct line_chunk){
        .at = text.bytes, .end = text.bytes + text.length, .line = source->lines_taken + 1};
    return true;
}

/* The fields of the chunk's next row, up to the last that is not empty; none if it has a fault. */
static string_array take_fields(struct line_chunk *chunk, struct arena *arena)
{
    struct line row;
    if (!csv_rows_next(chunk, &row) || row.has_nul) {
        return (string_array){0};
    }
    size_t most = 1;
    for (size_t i = 0; i < row.length; i++) {
        most += row.text[i] == chunk->separator;
    }
    char *text = arena_strndup(arena, row.text, row.length);
    struct csv_fields fields = {.items = ARENA_NEW(arena, char *, most), .capacity = most};
    if (!text || !fields.items) {
        return (string_array){0};
    }
    struct collide_error why;
    if (!csv_split(text, row.length, chunk->separator, &fields, &why)) {
        arena->failed |= why.status == COLLIDE_NO_MEMORY;
        return (string_array){0};
    }
    return (string_array){(const char **)fields.items, fields.filled, most};
}

static size_t count_numbers(string_array fields)
{
    size_t count = 0;
    for (size_t i = 0; i < fields.count; i++) {
        count += is_number_text(fields.items[i]) || decimal_mark_find((char *)fields.items[i]).at;
    }
    return count;
}

/* `after` is the text that follows the row. */
typedef bool row_test(string_array fields, struct line_chunk after, struct arena *arena,
                      const char *wanted);

static bool is_point(string_array fields, struct line_chunk after, struct arena *arena,
                     const char *wanted)
{
    (void)after, (void)arena, (void)wanted;
    return fields.count == 2 && count_numbers(fields) == 2;
}

static bool is_header(string_array fields, struct line_chunk after, struct arena *arena,
                      const char *wanted)
{
    (void)after, (void)arena;
    return csv_names_geometry(fields, wanted);
}

/* Is it words, above as many fields that hold a number or WKT? A mistyped shape is not. */
static bool looks_like_header(string_array fields, struct line_chunk after, struct arena *arena,
                              const char *wanted)
{
    (void)wanted;
    for (size_t i = 0; i < fields.count; i++) {
        if (is_digit(fields.items[i][strspn(fields.items[i], "+-.(")])) {
            return false;
        }
    }
    string_array next = take_fields(&after, arena);
    bool has_geometry = count_numbers(next) > 0;
    for (size_t i = 0; i < next.count; i++) {
        has_geometry |= shape_syntax_of(next.items[i]) == SYNTAX_WKT;
    }
    return fields.count > 1 && next.count == fields.count && has_geometry;
}

/* Tries the row that begins the chunk with each separator, and keeps the first that passes. */
static void try_row(const struct search *search, struct line_chunk chunk, row_test *test,
                    const char *wanted, struct header_candidate *out)
{
    const char *start = search->source->buffer.items + search->source->taken;
    for (const char *separator = search->separators; *separator; separator++) {
        struct arena_mark mark = arena_mark(search->arena);
        struct line_chunk rest = chunk;
        rest.separator = *separator;
        string_array fields = take_fields(&rest, search->arena);
        if (test(fields, rest, search->arena, wanted)) {
            *out = (struct header_candidate){.names = fields,
                                             .separator = *separator,
                                             .start = (size_t)(chunk.at - start),
                                             .line = chunk.line,
                                             .end = (size_t)(rest.at - start),
                                             .end_line = rest.line};
            return;
        }
        arena_rewind(search->arena, mark);
    }
}

/* Steps past `count` lines that are not blank, and then past blank ones. */
static void skip_lines(struct line_chunk *chunk, size_t count)
{
    while (chunk->at < chunk->end) {
        char *newline = memchr(chunk->at, '\n', (size_t)(chunk->end - chunk->at));
        bool blank = chunk->at + strspn(chunk->at, " \t\r\v\f") == newline;
        if (!blank && count-- == 0) {
            return;
        }
        chunk->at = newline + 1;
        chunk->line++;
    }
}

/* Finds the first of the top `most` lines to begin a row that passes. It reads no further than it
 * must, as the writer of a pipe may be waiting for an answer. */
static bool find_row(const struct search *search, size_t most, row_test *test, const char *wanted,
                     struct header_candidate *out)
{
    *out = (struct header_candidate){0};
    for (size_t place = 0; place < most && !out->names.count; place++) {
        struct line_chunk chunk;
        if (!peek_lines(search->source, place + 2, &chunk, search->err)) {
            return false;
        }
        skip_lines(&chunk, place);
        try_row(search, chunk, test, wanted, out);
    }
    return !search->arena->failed || error_memory(search->err);
}

/* Is the first line a shape, perhaps as a JSON string, or the start of JSON or XML? */
static bool begins_otherwise(const char *text, const struct load_options *options,
                             struct arena *arena)
{
    if (strchr("{[<" RECORD_SEPARATOR, *text)) { /* or the text is empty */
        return true;
    }
    size_t length = strcspn(text, "\r\n");
    if (length > SHORT_LINE) {
        const char *after = skip_spaces(text + strcspn(text, ":(,;\t|"));
        return *after == ':' || *after == '(' || is_digit(*text);
    }
    struct arena_mark mark = arena_mark(arena);
    size_t quotes = length > 1 && text[0] == '"' && text[length - 1] == '"';
    const char *line = arena_strndup(arena, text + quotes, length - 2 * quotes);
    struct shape_reader reader = {.arena = arena,
                                  .has_hint = options->hint != NULL,
                                  .hint = options->hint ? *options->hint : SHAPE_GROUP};
    struct collide_error why;
    bool is_shape = line && text_shape(&reader, line, &why);
    arena->failed |= line && !is_shape && why.status == COLLIDE_NO_MEMORY;
    shape_reader_free(&reader);
    arena_rewind(arena, mark);
    return is_shape;
}

/* Excel takes a first line such as "sep=;" for the separator. Gives 0 without one. */
static char stated_separator(const char *text)
{
    text += *text == '"';
    if (strncasecmp(text, "sep=", 4) != 0 || strchr("\"\r\n", text[4])) {
        return '\0';
    }
    return text[4];
}

/* Fails if the text is a table all the same, and otherwise leaves it to the other readers. */
static bool refuse_other_table(const struct search *search, const char *wanted)
{
    struct header_candidate header;
    if (!find_row(search, MAX_TITLE_LINES + 1, looks_like_header, NULL, &header)) {
        return false;
    }
    if (!header.names.count) {
        return true;
    }
    struct collide_error *err = search->err;
    if (wanted) {
        error_set(err, "the header lacks the columns '%.*s'", text_excerpt(wanted, 80), wanted);
    } else {
        error_set(err, "the header has no x,y, lon,lat, x1,y1,x2,y2, wkt, geometry or shape; name "
                       "the geometry with --columns X,Y");
    }
    for (size_t i = 0; i < header.names.count; i++) {
        error_append(err, "%s%s", i ? ", " : "; it has: ", header.names.items[i]);
    }
    return error_at(err, search->source->name, header.line);
}

/* The field's decimal mark, if it leaves no doubt. Otherwise 0. */
static char certain_mark(string_array fields, size_t column)
{
    if (column >= fields.count) {
        return '\0';
    }
    struct decimal_mark found = decimal_mark_find((char *)fields.items[column]);
    if (!found.at || found.may_group) {
        return '\0';
    }
    return *found.at;
}

/* Goes by the first coordinate that leaves no doubt, among the rows that have arrived. Without one,
 * a property counts, but only between semicolons: elsewhere 1,2 is as likely a list. */
static bool find_decimal_mark(struct csv_table *table, const struct search *search)
{
    struct source *source = search->source;
    struct line_chunk chunk;
    if (!peek_lines(source, source->regular ? SAMPLE_ROWS : 1, &chunk, search->err)) {
        return false;
    }
    chunk.separator = table->separator;
    char of_geometry = '\0';
    char of_property = '\0';
    while (chunk.at < chunk.end && chunk.count < SAMPLE_ROWS && !of_geometry) {
        struct arena_mark mark = arena_mark(search->arena);
        string_array fields = take_fields(&chunk, search->arena);
        for (size_t role = 0; role < CSV_SHAPE && !of_geometry; role++) {
            of_geometry = certain_mark(fields, table->columns[role]);
        }
        for (size_t i = 0; i < table->property_count && !of_property; i++) {
            of_property = certain_mark(fields, table->properties[i].column);
        }
        arena_rewind(search->arena, mark);
    }
    table->decimal_mark = of_geometry;
    if (!of_geometry && table->separator == ';') {
        table->decimal_mark = of_property;
    }
    return !search->arena->failed || error_memory(search->err);
}

/* `wanted` is NULL unless the header has those columns. */
static struct csv_table *begin_table(const struct search *search, struct header_candidate header,
                                     const char *wanted)
{
    struct source *source = search->source;
    struct csv_table *table = ARENA_NEW(search->arena, struct csv_table, 1);
    const char *file = arena_strdup(search->arena, source->name);
    if (!table || !file) {
        error_memory(search->err);
        return NULL;
    }
    *table = (struct csv_table){.file = file, .line = header.line, .separator = header.separator};
    if (!csv_read_header(table, header.names, wanted, search->arena, search->err)) {
        error_at(search->err, file, header.line);
        return NULL;
    }
    source->taken += header.end;
    source->lines_taken = header.end_line - 1;
    source->separator = header.separator;
    return find_decimal_mark(table, search) ? table : NULL;
}

/* Lines of two numbers are read as if they had the header x,y. */
static bool find_points(struct search search, bool states_separator, struct header_candidate *out)
{
    static const char *names[] = {"x", "y"};
    search.separators = states_separator ? search.separators : SEPARATORS_OF_POINTS;
    if (!find_row(&search, states_separator ? 2 : 1, is_point, NULL, out)) {
        return false;
    }
    if (out->names.count) {
        out->names = (string_array){names, COUNT_OF(names), COUNT_OF(names)};
        out->end = out->start;
        out->end_line = out->line;
    }
    return true;
}

bool csv_open(struct source *source, const struct load_options *options, struct arena *arena,
              const struct csv_table **out, struct collide_error *err)
{
    *out = NULL;
    const char *wanted = options->columns;
    struct text head;
    if ((wanted && !csv_check_wanted(wanted, err)) || !source_peek(source, 1, &head, err)) {
        return false;
    }
    const char *text = skip_spaces(head.bytes);
    if (begins_otherwise(text, options, arena)) {
        return true;
    }
    const char stated[] = {stated_separator(text), '\0'};
    const struct search search = {source, arena, *stated ? stated : SEPARATORS, err};
    struct header_candidate header = {0};
    if (!options->hint && !find_points(search, *stated != 0, &header)) {
        return false;
    }
    if (!header.names.count && wanted &&
        !find_row(&search, MAX_TITLE_LINES + 1, is_header, wanted, &header)) {
        return false;
    }
    if (!header.names.count && !find_row(&search, MAX_TITLE_LINES + 1, is_header, NULL, &header)) {
        return false;
    }
    if (!header.names.count) {
        return refuse_other_table(&search, wanted);
    }
    /* One command may read two tables, of which only one needs --columns. */
    bool has_wanted = wanted && csv_names_geometry(header.names, wanted);
    struct csv_table *table = begin_table(&search, header, has_wanted ? wanted : NULL);
    if (table && wanted && !has_wanted) {
        table->warning = arena_printf(
            arena, "%s:%zu: warning: lacks the columns '%s', so it is read without --columns",
            table->file, table->line, wanted);
    }
    const char *size = table && !wanted ? csv_unread_size(table) : NULL;
    if (size) {
        table->warning = arena_printf(arena,
                                      "%s:%zu: warning: the rows are read as points; give "
                                      "--columns x,y,%s for their size, or --columns x,y",
                                      table->file, table->line, size);
    }
    *out = table;
    return table && (!arena->failed || error_memory(err));
}
