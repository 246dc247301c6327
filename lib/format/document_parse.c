/* Parses text into a document: cJSON builds the tree in an arena, and faults get their lines. */
#include <pthread.h>
#include <string.h>

#include "base/git_hints.h"
#include "base/limits.h"
#include "base/text.h"
#include "format/document_private.h"
#include "format/json_scan.h"
#include "format/syntax_error.h"

/* cJSON's allocator hooks are global and take no context, so the arena of the parse in progress
 * has to be found through the thread. Outside a parse they are plain malloc() and free(). */
static _Thread_local struct arena *parse_arena;

static void *hook_malloc(size_t size)
{
    return parse_arena ? arena_alloc(parse_arena, size) : malloc(size);
}

static void hook_free(void *memory)
{
    if (!parse_arena) {
        free(memory);
    }
}

static void install_hooks(void)
{
    cJSON_InitHooks(&(cJSON_Hooks){hook_malloc, hook_free});
}

static bool locate_fault(const struct json *doc, const char *text, const char *fault,
                         struct collide_error *err)
{
    if (!doc->name) {
        return false;
    }
    size_t line = doc->first_line + text_line_of(text, (size_t)(fault - text)) - 1;
    if (!doc->first_line || !git_find_conflict_marker(doc->name, text, doc->first_line, err)) {
        error_at(err, doc->name, doc->first_line ? line : 0);
    }
    return false;
}

/* An escape that cJSON would take for the end of its string, or NULL. */
static const char *find_cutting_escape(const char *text, size_t length)
{
    const char *end = text + length;
    for (; text < end && (text = memchr(text, '\\', (size_t)(end - text))); text += 2) {
        if (text[1] == 'u' && (strspn(text + 2, "0123456789abcdefABCDEF") < 4 ||
                               text_starts_with(text + 2, "0000"))) {
            return text;
        }
    }
    return NULL;
}

static bool parse(struct json *doc, const char *text, size_t length, json_cut_array cuts,
                  struct collide_error *err)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, install_hooks);

    /* A value and its comma take two bytes at least. */
    const char *excess =
        length / 2 >= MAX_JSON_VALUES ? json_find_excess_value(text, MAX_JSON_VALUES) : NULL;
    if (excess) {
        error_set(err,
                  "the JSON has more than the limit of %zu values; a file with a shape on each "
                  "line may have more",
                  MAX_JSON_VALUES);
        return locate_fault(doc, text, excess, err);
    }
    const char *stop = text;
    parse_arena = doc->arena;
    cJSON *root = cJSON_ParseWithLengthOpts(text, length + 1, &stop, true);
    parse_arena = NULL;
    doc->has_lines = doc->first_line && memchr(text, '\n', length);
    if (root && (doc->has_lines || cuts.count || json_holds_long_number(root))) {
        json_mark(doc, root, text, cuts);
    }
    if (doc->arena->failed) {
        return json_fail_memory(doc, NULL, err);
    }
    if (!root) {
        return locate_fault(doc, text, syntax_diagnose_json(text, stop, err), err);
    }
    const char *escape = find_cutting_escape(text, length);
    if (escape) {
        error_set(err, "the escape %.6s is not allowed in a string", escape);
        return locate_fault(doc, text, escape, err);
    }
    doc->root = root;
    return true;
}

/* cJSON would pass over one unseen, and then its places in the text would not be ours. */
static void drop_byte_order_marks(const char **text, size_t *length)
{
    while (**text == '\xEF' && text_starts_with(*text, "\xEF\xBB\xBF")) {
        *text += 3;
        *length -= 3;
    }
}

/* Set the document's name, first line and arena, and zero the rest. */
static bool cut_and_parse(struct json *doc, const char *text, size_t length, unsigned kinds,
                          struct collide_error *err)
{
    drop_byte_order_marks(&text, &length);
    if (length < MIB) {
        kinds &= ~(unsigned)CUT_POSITIONS;
    }
    if (length < MIB / 16) {
        kinds &= ~(unsigned)CUT_ROWS;
    }
    json_cut_array cuts = {0};
    if (!kinds) {
        return parse(doc, text, length, cuts, err);
    }
    char_array rest = {0};
    bool ok = json_cut_arrays(doc, text, kinds, &rest, &cuts) || json_fail_memory(doc, NULL, err);
    ok = ok && (cuts.count ? parse(doc, rest.items, rest.count, cuts, err)
                           : parse(doc, text, length, cuts, err));
    free(rest.items);
    free(cuts.items);
    return ok;
}

bool json_parse(struct json *doc, struct arena *arena, const char *name, size_t first_line,
                const char *text, size_t length, struct collide_error *err)
{
    *doc = (struct json){.name = name, .first_line = first_line, .arena = arena};
    return cut_and_parse(doc, text, length, 0, err);
}

bool json_parse_level(struct json *doc, struct arena *arena, const char *name, const char *text,
                      size_t length, struct collide_error *err)
{
    *doc = (struct json){.name = name, .first_line = 1, .arena = arena};
    return cut_and_parse(doc, text, length, CUT_CELLS, err);
}

bool json_parse_shapes(struct json *doc, struct arena *arena, const char *name, size_t first_line,
                       const char *text, size_t length, struct collide_error *err)
{
    *doc = (struct json){.name = name, .first_line = first_line, .arena = arena};
    return cut_and_parse(doc, text, length, CUT_POSITIONS | CUT_ROWS, err);
}

bool json_parse_any(struct json *doc, struct arena *arena, const char *name, const char *text,
                    size_t length, struct collide_error *err)
{
    *doc = (struct json){.name = name, .first_line = 1, .arena = arena};
    return cut_and_parse(doc, text, length, CUT_CELLS | CUT_POSITIONS | CUT_ROWS, err);
}

bool json_unpack(const struct json *doc, const cJSON *node, struct collide_error *err)
{
    if (!json_is_packed(node)) {
        return true;
    }
    size_t length = json_packed_length(node);
    const char *text = arena_strndup(doc->arena, node->valuestring, length);
    struct json list;
    if (!text) {
        return json_fail_memory(doc, node, err);
    }
    if (!json_parse(&list, doc->arena, doc->name, json_line(doc, node), text, length, err)) {
        return false;
    }
    if (!list.has_lines || doc->has_adopted_lines) {
        json_set_line((cJSON *)list.root, json_line(doc, node));
    }
    cJSON *array = (cJSON *)node; /* what it stands for does not change */
    array->child = list.root->child;
    array->valuestring = NULL;
    array->valuedouble = 0;
    return true;
}
