#include "check/baseline.h"

#include <errno.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

#include "base/path.h"
#include "base/text.h"
#include "check/message.h"
#include "format/document.h"
#include "format/number.h"

#define MOST_DIGITS 60 /* some releases of cJSON read no longer number */

/* A key must read back as it was written, so a number that is not whole is written as the double
 * that a reader gets. Ids compare as they print: "7" is 7. */
static const char *format_id(struct arena *arena, const char *id, bool is_number)
{
    const char *digits = id + (*id == '-');
    if (*digits > '0' && !digits[strspn(digits, "0123456789")] && strlen(digits) <= MOST_DIGITS) {
        return arena_strdup(arena, id);
    }
    double value;
    const char *end = id;
    const char *number =
        number_scan(&end, &value) && isfinite(value) ? json_print_number(arena, value) : NULL;
    return number && (is_number || strcmp(number, id) == 0) ? number : quote_json(arena, id);
}

/* Shorter first, which puts whole numbers in their order. */
static int compare_ids(const void *left, const void *right)
{
    const char *a = *(const char *const *)left;
    const char *b = *(const char *const *)right;
    return strlen(a) != strlen(b) ? COMPARE(strlen(a), strlen(b)) : strcmp(a, b);
}

/* The ids are sorted, since to reorder items in an editor changes no finding. A note has a key of
 * its own, or it would forgive the error that the same rule may later find in the same item. */
static const char *format_rest(struct arena *arena, const char *level, string_array ids,
                               bool is_note)
{
    if (arena->failed) {
        return "";
    }
    ARRAY_SORT(&ids, compare_ids);
    struct strbuf buffer = {.arena = arena};
    STRBUF_ADD(&buffer, "\"level\": ", level ? quote_json(arena, level) : "null", ", \"ids\": [");
    for (size_t i = 0; i < ids.count; i++) {
        STRBUF_ADD(&buffer, i ? ", " : "", ids.items[i]);
    }
    STRBUF_ADD(&buffer, "]", is_note ? ", \"note\": true" : "");
    return strbuf_text(&buffer);
}

static int compare_entries(const void *left, const void *right)
{
    const struct baseline_entry *a = left;
    const struct baseline_entry *b = right;
    int order = strcmp(a->file, b->file);
    order = order ? order : strcmp(a->rule, b->rule);
    return order ? order : strcmp(a->rest, b->rest);
}

static void sort_and_merge(struct baseline *baseline)
{
    struct baseline_entry *entries = baseline->entries.items;
    size_t kept = 0;
    ARRAY_SORT(&baseline->entries, compare_entries);
    for (size_t i = 0; i < baseline->entries.count; i++) {
        if (kept > 0 && compare_entries(&entries[kept - 1], &entries[i]) == 0) {
            entries[kept - 1].count += entries[i].count;
        } else {
            entries[kept++] = entries[i];
        }
    }
    baseline->entries.count = kept;
}

/* Gives the file's name in an entry. */
static const char *format_file(struct baseline *baseline, const char *path,
                               struct collide_error *err)
{
    if (baseline->last_path && strcmp(path, baseline->last_path) == 0) {
        return baseline->last_file;
    }
    const char *relative = path_from(&baseline->arena, baseline->folder, path, err);
    if (!relative) {
        return NULL;
    }
    baseline->last_path = arena_strdup(&baseline->arena, path);
    baseline->last_file = quote_json(&baseline->arena, relative);
    if (baseline->arena.failed) {
        error_memory(err);
        return NULL;
    }
    return baseline->last_file;
}

/* All but the entry's file is made in `arena`. */
static bool make_entry(struct baseline *baseline, const struct finding *finding,
                       struct arena *arena, struct baseline_entry *out, struct collide_error *err)
{
    *out = (struct baseline_entry){.file = format_file(baseline, finding->file, err), .count = 1};
    if (!out->file) {
        return false;
    }
    string_array ids = {ARENA_NEW(arena, const char *, finding->item_count), 0,
                        finding->item_count};
    for (; ids.items && ids.count < finding->item_count; ids.count++) {
        const struct finding_item *item = &finding->items[ids.count];
        ids.items[ids.count] = format_id(arena, item->id, item->id_is_number);
    }
    out->rule = quote_json(arena, finding->rule->name);
    out->rest = format_rest(arena, finding->level, ids, finding->severity == SEVERITY_NOTE);
    return !arena->failed || error_memory(err);
}

bool baseline_begin(struct baseline *baseline, const char *path, struct collide_error *err)
{
    *baseline = (struct baseline){0};
    baseline->folder = path_real_folder(&baseline->arena, path, err);
    return baseline->folder != NULL;
}

void baseline_free(struct baseline *baseline)
{
    free(baseline->entries.items);
    arena_free(&baseline->arena);
    *baseline = (struct baseline){0};
}

static bool read_ids(struct arena *arena, const struct json *doc, const cJSON *array,
                     string_array *ids, struct collide_error *err)
{
    const cJSON *id;
    cJSON_ArrayForEach(id, array) {
        bool is_number = cJSON_IsNumber(id) && isfinite(id->valuedouble);
        if (!is_number && !cJSON_IsString(id)) {
            return json_fail(doc, id, err, "expected an id: a number or a string");
        }
        const char *text =
            is_number ? json_print(arena, id) : format_id(arena, id->valuestring, false);
        if (!text || !ARRAY_PUSH_IN(doc->arena, ids, text)) {
            return error_memory(err);
        }
    }
    return true;
}

static const char *absolute_path(struct baseline *baseline, const char *file)
{
    return arena_printf(&baseline->arena, "%s%s", file[0] == '/' ? "" : baseline->folder, file);
}

static bool read_entry(struct baseline *baseline, const struct json *doc, const cJSON *object,
                       struct collide_error *err)
{
    static const char *const keys[] = {"file", "rule", "level", "ids", "note", "count"};
    struct arena *arena = &baseline->arena;
    const char *file = NULL;
    const char *rule = NULL;
    const char *level = NULL;
    const cJSON *array = NULL;
    bool is_note = false;
    double count = 1;
    string_array ids = {0};
    if (!json_check_keys(doc, object, keys, COUNT_OF(keys), err) ||
        !json_get_string(doc, object, "file", &file, err) ||
        !json_get_string(doc, object, "rule", &rule, err) ||
        !json_get_string(doc, object, "level", &level, err) ||
        !json_get_array(doc, object, "ids", &array, err) ||
        !json_get_bool(doc, object, "note", &is_note, err) ||
        !json_get_number(doc, object, "count", &count, err) ||
        !read_ids(arena, doc, array, &ids, err)) {
        return false;
    }
    if (!file || !rule || !array) {
        return json_fail(doc, object, err, "an entry needs \"file\", \"rule\" and \"ids\"");
    }
    if (count < 1 || count > 1e9 || count != floor(count)) {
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
        .rest = format_rest(arena, level, ids, is_note),
        .count = (size_t)count,
        .line = json_line(doc, object),
        .path = path,
    };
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
    if (version != 0 && version != BASELINE_VERSION) {
        return json_fail(doc, json_get(doc->root, "version"), err,
                         "this collide reads only version %d", BASELINE_VERSION);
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
        ok = read_entry(baseline, doc, entry, err);
    }
    sort_and_merge(baseline);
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

bool baseline_forgive(struct baseline *baseline, finding_array *findings, struct collide_error *err)
{
    if (baseline->entries.count == 0) {
        return true;
    }
    struct arena scratch = {0};
    size_t kept = 0;
    for (size_t i = 0; i < findings->count; i++) {
        struct baseline_entry key;
        if (!make_entry(baseline, &findings->items[i], &scratch, &key, err)) {
            arena_free(&scratch);
            return false;
        }
        struct baseline_entry *entry = bsearch(
            &key, baseline->entries.items, baseline->entries.count, sizeof key, compare_entries);
        if (entry && entry->found < entry->count) {
            entry->found++;
        } else {
            findings->items[kept++] = findings->items[i];
        }
        arena_reset(&scratch);
    }
    findings->count = kept;
    arena_free(&scratch);
    return true;
}

bool baseline_cover_rules(struct baseline *baseline, const struct ruleset *rules,
                          struct collide_error *err)
{
    for (size_t i = 0; i < rules->rules.count; i++) {
        const char *name = quote_json(&baseline->arena, rules->rules.items[i].info.name);
        hash_table_add(&baseline->rules, &baseline->arena, name, strlen(name));
    }
    return !baseline->arena.failed || error_memory(err);
}

bool baseline_cover_file(struct baseline *baseline, const char *path, struct collide_error *err)
{
    const char *file = format_file(baseline, path, err);
    if (!file) {
        return false;
    }
    hash_table_add(&baseline->files, &baseline->arena, file, strlen(file));
    return !baseline->arena.failed || error_memory(err);
}

/* Has this run seen all that the entry could stand for? In a file that is gone there is nothing. */
static bool is_covered(const struct baseline *baseline, const struct baseline_entry *entry)
{
    if (hash_table_has(&baseline->files, entry->file, strlen(entry->file))) {
        return hash_table_has(&baseline->rules, entry->rule, strlen(entry->rule));
    }
    return access(entry->path, F_OK) != 0 && (errno == ENOENT || errno == ENOTDIR);
}

bool baseline_is_stale(const struct baseline *baseline, const struct baseline_entry *entry)
{
    return entry->found < entry->count && is_covered(baseline, entry);
}

bool baseline_add(struct baseline *baseline, const finding_array *findings,
                  struct collide_error *err)
{
    for (size_t i = 0; i < findings->count; i++) {
        struct baseline_entry entry;
        if (!make_entry(baseline, &findings->items[i], &baseline->arena, &entry, err)) {
            return false;
        }
        if (!ARRAY_PUSH(&baseline->entries, entry)) {
            return error_memory(err);
        }
    }
    return true;
}

bool baseline_carry_over(struct baseline *baseline, const struct baseline *old,
                         struct collide_error *err)
{
    for (size_t i = 0; i < old->entries.count; i++) {
        struct baseline_entry entry = old->entries.items[i];
        if (entry.found == entry.count || is_covered(old, &entry)) {
            continue;
        }
        entry.count -= entry.found;
        entry.file = format_file(baseline, entry.path, err);
        if (!entry.file) {
            return false;
        }
        if (!ARRAY_PUSH(&baseline->entries, entry)) {
            return error_memory(err);
        }
    }
    return true;
}

const char *baseline_text(struct baseline *baseline)
{
    struct arena *arena = &baseline->arena;
    struct strbuf buffer = {.arena = arena};
    sort_and_merge(baseline);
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
