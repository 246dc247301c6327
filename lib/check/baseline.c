#include "check/baseline.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "base/path.h"
#include "check/message.h"

static int compare_entries(const void *left, const void *right)
{
    const struct baseline_entry *a = left;
    const struct baseline_entry *b = right;
    int order = strcmp(a->file, b->file);
    order = order ? order : strcmp(a->rule, b->rule);
    return order ? order : strcmp(a->rest, b->rest);
}

void baseline_sort(struct baseline *baseline)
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
                       enum baseline_form form, struct arena *arena, struct baseline_entry *out,
                       struct collide_error *err)
{
    *out = (struct baseline_entry){.file = format_file(baseline, finding->file, err), .count = 1};
    if (!out->file) {
        return false;
    }
    out->rule = quote_json(arena, finding->rule->name);
    out->rest = baseline_key_of(arena, finding, form);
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

/* Counts the finding against an entry that has room for it, if there is one. An entry by identity
 * goes first, as one by id may stand for another item as well. */
static bool claim_entry(struct baseline *baseline, const struct finding *finding,
                        struct arena *scratch, bool *claimed, struct collide_error *err)
{
    *claimed = false;
    for (enum baseline_form form = 0; form < BASELINE_FORM_COUNT && !*claimed; form++) {
        if (!baseline->has_form[form]) {
            continue;
        }
        struct baseline_entry key;
        if (!make_entry(baseline, finding, form, scratch, &key, err)) {
            return false;
        }
        struct baseline_entry *entry = bsearch(
            &key, baseline->entries.items, baseline->entries.count, sizeof key, compare_entries);
        if (entry && entry->found < entry->count) {
            entry->found++;
            *claimed = true;
        }
    }
    return true;
}

bool baseline_forgive(struct baseline *baseline, finding_array *findings, struct collide_error *err)
{
    struct arena scratch = {0};
    size_t kept = 0;
    for (size_t i = 0; i < findings->count; i++) {
        bool claimed;
        if (!claim_entry(baseline, &findings->items[i], &scratch, &claimed, err)) {
            arena_free(&scratch);
            return false;
        }
        if (!claimed) {
            struct finding forgiven = findings->items[kept];
            findings->items[kept++] = findings->items[i];
            findings->items[i] = forgiven;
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

/* Only the finished key is kept, not the pieces that it is made of. */
static bool add_finding(struct baseline *baseline, const struct finding *finding,
                        struct arena *scratch, struct collide_error *err)
{
    struct baseline_entry entry;
    if (!make_entry(baseline, finding, BASELINE_BY_IDENTITY, scratch, &entry, err)) {
        return false;
    }
    entry.rule = arena_strdup(&baseline->arena, entry.rule);
    entry.rest = arena_strdup(&baseline->arena, entry.rest);
    return (!baseline->arena.failed && ARRAY_PUSH(&baseline->entries, entry)) || error_memory(err);
}

bool baseline_add(struct baseline *baseline, const finding_array *findings,
                  struct collide_error *err)
{
    struct arena scratch = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < findings->count; i++) {
        ok = add_finding(baseline, &findings->items[i], &scratch, err);
        arena_reset(&scratch);
    }
    arena_free(&scratch);
    return ok;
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
