#include "load/godot/sections.h"

#include <string.h>

#include "base/git_hints.h"
#include "base/text.h"
#include "format/syntax_error.h"

enum {
    FORMAT_OF_GODOT_3 = 2,
    NEWEST_FORMAT = 4
};

struct parser {
    struct variant_scanner scanner;
    struct godot_document *document;
    ARRAY(struct key_value) pairs; /* of the header or body that is being read */
};

bool godot_text_begins(const char *text)
{
    struct variant_scanner scanner = {.at = text};
    while (variant_peek(&scanner) == '#') { /* meant for a comment, as the parser will say */
        scanner.at += strcspn(scanner.at, "\n");
    }
    return text_starts_with(scanner.at, "[gd_scene") ||
           text_starts_with(scanner.at, "[gd_resource");
}

/* The position of the first key whose first `length` bytes compare with `key` as at least `least`.
 */
static size_t lower_bound(struct key_value_list pairs, const char *key, size_t length, int least)
{
    size_t low = 0;
    size_t high = pairs.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (strncmp(pairs.list[middle].key, key, length) < least) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

const struct key_value *section_find(struct key_value_list pairs, const char *key)
{
    size_t at = lower_bound(pairs, key, strlen(key), 0);
    return at < pairs.count && text_equal(pairs.list[at].key, key) ? &pairs.list[at] : NULL;
}

const char *section_string(struct key_value_list pairs, const char *key)
{
    const struct key_value *pair = section_find(pairs, key);
    return pair && pair->value.type == VARIANT_STRING ? pair->value.text : NULL;
}

struct key_value_list section_with_prefix(struct key_value_list pairs, const char *prefix)
{
    size_t first = lower_bound(pairs, prefix, strlen(prefix), 0);
    size_t end = lower_bound(pairs, prefix, strlen(prefix), 1);
    return first < end ? (struct key_value_list){pairs.list + first, end - first}
                       : (struct key_value_list){0};
}

static int compare_pairs(const void *left, const void *right)
{
    const struct key_value *a = left;
    const struct key_value *b = right;
    int order = strcmp(a->key, b->key);
    return order ? order : COMPARE(a->position, b->position);
}

static bool keep_pairs(struct parser *parser, struct key_value_list *out)
{
    ARRAY_SORT(&parser->pairs, compare_pairs);
    struct key_value *list = parser->pairs.items;
    size_t kept = 0;
    for (size_t i = 0; i < parser->pairs.count; i++) {
        if (kept && text_equal(list[kept - 1].key, list[i].key)) {
            kept--;
        }
        list[kept++] = list[i];
    }
    parser->pairs.count = 0;
    *out = (struct key_value_list){.count = kept};
    out->list = kept ? arena_copy(parser->scanner.arena, list, kept * sizeof *list) : NULL;
    return !kept || out->list || error_memory(parser->scanner.err);
}

/* Gives false. The engine takes a line with '#' for the start of a key, and loses that setting. */
static bool fail_at_line(struct variant_scanner *scanner, const char *expected)
{
    if (*scanner->at == '#') {
        return error_set(scanner->err, "a comment begins with ';', not with '#'");
    }
    return syntax_expected(expected, scanner->at, scanner->err);
}

static const char *scan_key(struct variant_scanner *scanner)
{
    if (*scanner->at == '"') {
        struct variant quoted;
        return variant_scan(scanner, &quoted) ? quoted.text : NULL;
    }
    size_t length = strcspn(scanner->at, "=\n");
    if (length == 0 || scanner->at[length] != '=') {
        fail_at_line(scanner, "KEY = VALUE");
        return NULL;
    }
    while (is_space(scanner->at[length - 1])) {
        length--;
    }
    return variant_take_text(scanner, length);
}

/* A value may begin on a later line. If what is there is no value, or only starts like one, as the
 * key 0:0/0 does, the fault is on the line of the key. */
static bool scan_value(struct variant_scanner *scanner, struct key_value *pair)
{
    bool is_on_its_line = variant_peek(scanner) && scanner->line == pair->line;
    bool is_read = variant_scan(scanner, &pair->value);
    if (is_on_its_line || (!is_read && scanner->err->status != COLLIDE_BAD_INPUT)) {
        return is_read;
    }
    if (is_read && (is_space(*scanner->at) || strchr(";]", *scanner->at))) {
        return true;
    }
    scanner->line = pair->line;
    return error_set(scanner->err, "%.100s: expected a value after '='", pair->key);
}

/* Reads pairs up to the character `stop`, or the end of the text. */
static bool scan_pairs(struct parser *parser, char stop, struct key_value_list *out)
{
    struct variant_scanner *scanner = &parser->scanner;
    while (variant_peek(scanner) && *scanner->at != stop) {
        struct key_value pair = {.line = scanner->line, .position = (uint32_t)parser->pairs.count};
        if (*scanner->at == '[') {
            return variant_expect(scanner, stop);
        }
        pair.key = scan_key(scanner);
        if (!pair.key || !variant_expect(scanner, '=') || !scan_value(scanner, &pair) ||
            !import_spend(scanner->import, 2 * sizeof pair, scanner->err)) {
            return false;
        }
        if (!ARRAY_PUSH(&parser->pairs, pair)) {
            return error_memory(scanner->err);
        }
    }
    return keep_pairs(parser, out);
}

/* In project.godot all of a header is its tag. */
static bool scan_section(struct parser *parser, bool is_project)
{
    struct variant_scanner *scanner = &parser->scanner;
    struct section section = {.line = scanner->line};
    if (*scanner->at != '[') {
        return fail_at_line(scanner, "'['");
    }
    scanner->at++;
    section.tag = variant_take_text(scanner, strcspn(scanner->at, is_project ? "]\n" : "] \t\r\n"));
    if (!section.tag || !scan_pairs(parser, ']', &section.header) ||
        !variant_expect(scanner, ']') || !scan_pairs(parser, '[', &section.body) ||
        !import_spend(scanner->import, 4 * sizeof section, scanner->err)) {
        return false;
    }
    return ARRAY_PUSH_IN(scanner->arena, &parser->document->sections, section) ||
           error_memory(scanner->err);
}

static bool read_format(struct godot_document *document, struct collide_error *err)
{
    const struct key_value *format = section_find(document->sections.items[0].header, "format");
    if (!format) {
        return true; /* the engine then takes it for its own */
    }
    double number = format->value.type == VARIANT_NUMBER ? format->value.number : 0;
    document->is_godot_3 = number == (double)FORMAT_OF_GODOT_3;
    return (number >= (double)FORMAT_OF_GODOT_3 && number <= (double)NEWEST_FORMAT) ||
           error_set(err, "has format %g; only 2 (Godot 3), 3 and 4 (Godot 4) are read", number);
}

static bool index_section(struct parser *parser, const struct section *section)
{
    static const char *const others[] = {"node", "connection", "editable"};
    struct godot_document *document = parser->document;
    struct variant_scanner *scanner = &parser->scanner;
    bool is_external = text_equal(section->tag, "ext_resource");
    if (text_equal(section->tag, "resource")) {
        document->resource = section;
        return true;
    }
    if (!is_external && !text_equal(section->tag, "sub_resource")) {
        return text_find(section->tag, others, COUNT_OF(others)) >= 0 ||
               error_set(scanner->err, "unknown section [%.80s]", section->tag);
    }
    const struct key_value *pair = section_find(section->header, "id");
    const char *id = pair ? variant_as_id(&pair->value, scanner->arena) : NULL;
    if (!id && !scanner->arena->failed) {
        return error_set(scanner->err, "the %s lacks an id", section->tag);
    }
    struct hash_table *table = is_external ? &document->externals : &document->internals;
    void **place = id ? hash_table_slot(table, scanner->arena, id, strlen(id)) : NULL;
    if (!place) {
        return error_memory(scanner->err);
    }
    *place = (void *)section;
    return true;
}

static bool parse(struct parser *parser, bool is_project)
{
    struct variant_scanner *scanner = &parser->scanner;
    struct godot_document *document = parser->document;
    if (is_project && !scan_pairs(parser, '[', &document->preamble)) {
        return false;
    }
    while (variant_peek(scanner)) {
        if (!scan_section(parser, is_project)) {
            return false;
        }
    }
    for (size_t i = 0; !is_project && i < document->sections.count; i++) {
        const struct section *section = &document->sections.items[i];
        scanner->line = section->line;
        if (i == 0 ? !read_format(document, scanner->err) : !index_section(parser, section)) {
            return false;
        }
    }
    return true;
}

const struct godot_document *godot_parse(const char *name, const char *text, bool is_project,
                                         struct arena *arena, struct collide_error *err)
{
    /* A scene can name any file at all, so nothing is quoted from one of another kind. */
    if (!is_project && !godot_text_begins(text)) {
        if (!git_find_conflict_marker(name, text, 1, err)) {
            error_set(err, "%s:1: is not a Godot scene or resource in text form", name);
        }
        return NULL;
    }
    struct import budget = {0};
    struct parser parser = {
        .scanner = {.at = text, .line = 1, .arena = arena, .import = &budget, .err = err},
        .document = ARENA_NEW(arena, struct godot_document, 1),
    };
    bool ok = parser.document ? parse(&parser, is_project) : error_memory(err);
    free(parser.scanner.stack.items);
    free(parser.pairs.items);
    if (ok) {
        parser.document->bytes = budget.spent;
        return parser.document;
    }
    if (err->status == COLLIDE_NO_MEMORY || !git_find_conflict_marker(name, text, 1, err)) {
        error_at(err, name, parser.scanner.line);
    }
    return NULL;
}
