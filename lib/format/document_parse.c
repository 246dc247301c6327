#include "format/document.h"

#include <pthread.h>
#include <string.h>

#include "base/text.h"
#include "format/json_scan.h"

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

static bool place_fault(const struct json *doc, const char *text, const char *fault,
                        struct collide_error *err)
{
    if (!doc->name) {
        return false;
    }
    size_t line = doc->first_line + text_line_of(text, (size_t)(fault - text)) - 1;
    if (!doc->first_line || !find_conflict_marker(doc->name, text, doc->first_line, err)) {
        error_at(err, doc->name, doc->first_line ? line : 0);
    }
    return false;
}

static bool parse(struct json *doc, const char *text, size_t length, offset_array lifted,
                  struct collide_error *err)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, install_hooks);

    const char *stop = text;
    parse_arena = doc->arena;
    cJSON *root = cJSON_ParseWithLengthOpts(text, length + 1, &stop, true);
    parse_arena = NULL;
    doc->has_lines = doc->first_line && (lifted.count || memchr(text, '\n', length));
    if (root && (doc->has_lines || json_holds_long_number(root))) {
        json_mark(doc, root, text, lifted);
    }
    if (doc->arena->failed) {
        error_memory(err);
        return place_fault(doc, "", "", err);
    }
    if (!root) {
        return place_fault(doc, text, json_diagnose(text, stop, err), err);
    }
    const char *escape = json_find_cutting_escape(text, length);
    if (escape) {
        error_set(err, "the escape %.6s is not allowed in a string", escape);
        return place_fault(doc, text, escape, err);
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

bool json_parse(struct json *doc, struct arena *arena, const char *name, size_t first_line,
                const char *text, size_t length, struct collide_error *err)
{
    drop_byte_order_marks(&text, &length);
    *doc = (struct json){.name = name, .first_line = first_line, .arena = arena};
    return parse(doc, text, length, (offset_array){0}, err);
}

bool json_parse_level(struct json *doc, struct arena *arena, const char *name, const char *text,
                      size_t length, struct collide_error *err)
{
    drop_byte_order_marks(&text, &length);
    *doc = (struct json){.name = name, .first_line = 1, .arena = arena};
    struct text rest = {malloc(length + 1), 0};
    offset_array lifted = {0};
    bool ok = rest.bytes && json_lift_integers(doc, text, &rest, &lifted);
    if (!ok) {
        error_memory(err);
        place_fault(doc, "", "", err);
    } else if (lifted.count) {
        ok = parse(doc, rest.bytes, rest.length, lifted, err);
    } else {
        ok = parse(doc, text, length, lifted, err);
    }
    free(rest.bytes);
    return ok;
}
