/* Reads the file of a baseline of any version, and writes that of the latest. */
#include "check/baseline.h"

#include <math.h>
#include <string.h>
#include <unistd.h>

#include "base/path.h"
#include "base/text.h"
#include "check/message.h"
#include "format/document.h"

static bool read_coordinate(const struct json *doc, const cJSON *node, int64_t *out,
                            struct collide_error *err)
{
    double value;
    if (!json_number(doc, node, &value, err)) {
        return false;
    }
    /* Measured from a level's origin, a corner may lie beyond the range of a coordinate. */
    if (fabs(value) > fixed_to_double(4 * FIXED_MAX)) {
        return json_fail(doc, node, err, "out of range");
    }
    *out = llround(value * IDENTITY_STEPS_PER_UNIT) * (COLLIDE_UNIT / IDENTITY_STEPS_PER_UNIT);
    return true;
}

static bool read_identity(const struct json *doc, const cJSON *object, struct item_identity *out,
                          struct collide_error *err)
{
    static const char *const keys[] = {"layer", "class", "name", "kind", "at"};
    *out = (struct item_identity){.layer = "", .class_name = "", .name = ""};
    int kind = -1;
    const cJSON *at = NULL;
    if (!json_check_keys(doc, object, keys, COUNT_OF(keys), err) ||
        !json_get_string(doc, object, "layer", &out->layer, err) ||
        !json_get_string(doc, object, "class", &out->class_name, err) ||
        !json_get_string(doc, object, "name", &out->name, err) ||
        !json_get_choice(doc, object, "kind", item_kind_names, KIND_COUNT, &kind, err) ||
        !json_get_array(doc, object, "at", &at, err)) {
        return false;
    }
    if (kind < 0) {
        return json_fail(doc, object, err, "an item without an id needs \"kind\"");
    }
    out->kind = (enum item_kind)kind;
    if (!at) {
        return true;
    }
    if (cJSON_GetArraySize(at) != 2) {
        return json_fail(doc, at, err, "expected [x, y]");
    }
    out->has_corner = true;
    return read_coordinate(doc, at->child, &out->corner.x, err) &&
           read_coordinate(doc, at->child->next, &out->corner.y, err);
}

/* Adds an item to the key, in the document's arena. */
static bool read_item(const struct json *doc, const cJSON *node, struct baseline_key *key,
                      struct collide_error *err)
{
    const char *text;
    if (cJSON_IsNumber(node) && isfinite(node->valuedouble)) {
        text = json_print(doc->arena, node);
    } else if (cJSON_IsString(node)) {
        text = baseline_spell_id(doc->arena, node->valuestring, false);
    } else if (key->form == BASELINE_BY_ID) {
        return json_fail(doc, node, err, "expected an id: a number or a string");
    } else if (cJSON_IsObject(node)) {
        struct item_identity identity;
        if (!read_identity(doc, node, &identity, err)) {
            return false;
        }
        text = baseline_spell_identity(doc->arena, &identity);
    } else {
        return json_fail(doc, node, err, "expected an id, or an object for an item without one");
    }
    bool kept = text && ARRAY_PUSH_IN(doc->arena, &key->items, text) && !doc->arena->failed;
    return kept || error_memory(err);
}

static bool read_key(const struct json *doc, const cJSON *object, struct baseline_key *key,
                     struct collide_error *err)
{
    const cJSON *ids = NULL;
    const cJSON *items = NULL;
    if (!json_get_string(doc, object, "level", &key->level, err) ||
        !json_get_array(doc, object, "ids", &ids, err) ||
        !json_get_array(doc, object, "items", &items, err) ||
        !json_get_string(doc, object, "part", &key->part, err) ||
        !json_get_bool(doc, object, "note", &key->is_note, err)) {
        return false;
    }
    if (ids && (items || key->part)) {
        return json_fail(doc, object, err, "\"ids\" does not go with \"%s\"",
                         items ? "items" : "part");
    }
    key->form = ids ? BASELINE_BY_ID : BASELINE_BY_IDENTITY;
    const cJSON *list = ids ? ids : items;
    const cJSON *item;
    cJSON_ArrayForEach(item, list) {
        if (!read_item(doc, item, key, err)) {
            return false;
        }
    }
    return true;
}

static const char *absolute_path(struct baseline *baseline, const char *file)
{
    return arena_printf(&baseline->arena, "%s%s", file[0] == '/' ? "" : baseline->folder, file);
}

static bool read_entry(struct baseline *baseline, const struct json *doc, const cJSON *object,
                       bool is_version_1, struct collide_error *err)
{
    static const char *const keys[] = {"file", "rule",  "level", "ids",
                                       "note", "count", "items", "part"};
    const size_t keys_in_version_1 = 6;
    struct arena *arena = &baseline->arena;
    const char *file = NULL;
    const char *rule = NULL;
    double count = 1;
    struct baseline_key key = {0};
    if (!json_check_keys(doc, object, keys, is_version_1 ? keys_in_version_1 : COUNT_OF(keys),
                         err) ||
        !json_get_string(doc, object, "file", &file, err) ||
        !json_get_string(doc, object, "rule", &rule, err) ||
        !json_get_number(doc, object, "count", &count, err) || !read_key(doc, object, &key, err)) {
        return false;
    }
    if (!file || !rule || !json_given(json_get(object, baseline_form_keys[key.form]))) {
        return json_fail(doc, object, err, "an entry needs \"file\", \"rule\" and \"%s\"",
                         is_version_1 ? "ids" : "items");
    }
    if (count < 1 || count > MAX_BASELINE_COUNT || count != floor(count)) {
        return json_fail(doc, json_get(object, "count"), err, "expected a whole number from 1");
    }
    /* A backslash parts folders, as on Windows, unless there is a file with one in its name. */
    const char *path = absolute_path(baseline, file);
    if (path && strchr(file, '\\') && access(path, F_OK) != 0) {
        file = path_beside(arena, "", file);
        path = file ? absolute_path(baseline, file) : NULL;
    }
    struct baseline_entry entry = {
        .file = file ? quote_json(arena, file) : NULL,
        .rule = quote_json(arena, rule),
        .rest = baseline_key_text(arena, key),
        .count = (size_t)count,
        .line = json_line(doc, object),
        .path = path,
    };
    baseline->has_form[key.form] = true;
    return (!arena->failed && ARRAY_PUSH(&baseline->entries, entry)) || error_memory(err);
}

static bool read_root(struct baseline *baseline, const struct json *doc, struct collide_error *err)
{
    static const char *const keys[] = {"version", "findings"};
    double version = 0;
    const cJSON *findings = NULL;
    if (!json_get_number(doc, doc->root, "version", &version, err)) {
        return false;
    }
    if (version != 0 && version != 1 && version != BASELINE_VERSION) {
        return json_fail(doc, json_get(doc->root, "version"), err,
                         "this collide reads only versions 1 and %d", BASELINE_VERSION);
    }
    if (!json_get_array(doc, doc->root, "findings", &findings, err)) {
        return false;
    }
    if (version == 0 || !findings) {
        return json_fail(doc, doc->root, err,
                         "expected a baseline, with \"version\" and \"findings\"; "
                         "--write-baseline makes one");
    }
    bool ok = json_check_keys(doc, doc->root, keys, COUNT_OF(keys), err);
    for (const cJSON *entry = findings->child; ok && entry; entry = entry->next) {
        ok = read_entry(baseline, doc, entry, version == 1, err);
    }
    baseline_sort(baseline);
    return ok;
}

bool baseline_read(struct baseline *baseline, const char *path, const struct file_guard *guard,
                   struct collide_error *err)
{
    struct text text;
    if (!baseline_begin(baseline, path, err) ||
        !source_read(path, SOURCE_NAMED, guard, &text, err)) {
        return false;
    }
    struct arena scratch = {0};
    struct json doc;
    bool ok = json_parse(&doc, &scratch, path, 1, text.bytes, text.length, err) &&
              read_root(baseline, &doc, err);
    arena_free(&scratch);
    free(text.bytes);
    return ok;
}

const char *baseline_text(struct baseline *baseline)
{
    struct arena *arena = &baseline->arena;
    struct strbuf buffer = {.arena = arena};
    baseline_sort(baseline);
    STRBUF_ADD(&buffer, arena_printf(arena, "{\"version\": %d, \"findings\": [", BASELINE_VERSION));
    for (size_t i = 0; i < baseline->entries.count; i++) {
        const struct baseline_entry *entry = &baseline->entries.items[i];
        const char *count =
            entry->count > 1 ? arena_printf(arena, ", \"count\": %zu", entry->count) : "";
        STRBUF_ADD(&buffer, i ? ",\n" : "\n", "  {\"file\": ", entry->file,
                   ", \"rule\": ", entry->rule, ", ", entry->rest, count, "}");
    }
    STRBUF_ADD(&buffer, "\n]}\n");
    return arena->failed ? NULL : strbuf_text(&buffer);
}
