/* The options --baseline and --write-baseline of a check. */
#include <string.h>
#include <sys/stat.h>

#include "base/path.h"
#include "check.h"
#include "load/discover.h"

enum {
    STALE_SHOWN = 20
};

static bool is_same_place(const char *a, const char *b, struct collide_error *err, bool *same)
{
    struct baseline places[2] = {0};
    bool ok = baseline_begin(&places[0], a, err) && baseline_begin(&places[1], b, err);
    *same = ok && strcmp(places[0].folder, places[1].folder) == 0 &&
            strcmp(path_base(a), path_base(b)) == 0;
    baseline_free(&places[0]);
    baseline_free(&places[1]);
    return ok;
}

/* A map in a format of the user's own cannot be told by its looks, but a baseline can. */
static bool may_be_converted_map(const struct converters *converters, const char *path)
{
    struct arena scratch = {0};
    bool has_filter =
        converters->typed || converters_claim(converters, path, &scratch) || scratch.failed;
    arena_free(&scratch);
    struct baseline baseline = {0};
    struct collide_error ignored;
    bool may_be = has_filter && !baseline_read(&baseline, path, NULL, &ignored);
    baseline_free(&baseline);
    return may_be;
}

static bool check_target(const struct options *options, const char *target, const char *report,
                         struct collide_error *err)
{
    struct stat info;
    bool same = false;
    if (strcmp(target, "-") == 0) {
        return error_set(err, "--write-baseline needs a file, to which its paths are relative");
    }
    /* As in `--write-baseline levels/a.tmx levels/b.tmx`, where the file was forgotten. */
    bool is_file = stat(target, &info) == 0 && S_ISREG(info.st_mode);
    if (is_file && looks_like_map(target)) {
        return error_set(err, "%s: is a map, and will not be overwritten by a baseline", target);
    }
    if (is_file && info.st_size > 0 && may_be_converted_map(&options->rules.converters, target)) {
        return error_set(err, "%s: is no baseline and may be a map, so it will not be overwritten",
                         target);
    }
    return (!report || is_same_place(target, report, err, &same)) &&
           (!same || error_set(err, "%s: --output and --write-baseline name one file", target));
}

bool prepare_baselines(const struct options *options, struct baseline *old,
                       struct collide_error *err)
{
    const char *path = options->value[OPTION_BASELINE];
    const char *target = options->value[OPTION_WRITE_BASELINE];
    const char *report = options->value[OPTION_OUTPUT];
    if (target && !check_target(options, target, report, err)) {
        return false;
    }
    /* The new baseline may replace the old one, but the report may not. */
    struct file_guard guard = {0};
    struct stat info;
    if (report && stat(report, &info) == 0 && S_ISREG(info.st_mode)) {
        guard = (struct file_guard){{{info.st_dev, info.st_ino}}, 1};
    }
    return !path || baseline_read(old, path, &guard, err);
}

static void print_stale(const struct options *options, const struct baseline *old)
{
    size_t stale = 0;
    for (size_t i = 0; i < old->entries.count; i++) {
        const struct baseline_entry *entry = &old->entries.items[i];
        if (baseline_is_stale(old, entry) && ++stale <= STALE_SHOWN) {
            print_error("%s:%zu: stale entry, found %s: {\"file\": %s, \"rule\": %s, %s}",
                        options->value[OPTION_BASELINE], entry->line,
                        entry->found ? "less often" : "no more", entry->file, entry->rule,
                        entry->rest);
        }
    }
    if (stale > STALE_SHOWN) {
        print_error("%s: %zu more stale entries", options->value[OPTION_BASELINE],
                    stale - STALE_SHOWN);
    }
}

static bool save(const struct options *options, struct baseline *fresh, struct collide_error *err)
{
    const char *path = options->value[OPTION_WRITE_BASELINE];
    const char *text = baseline_text(fresh);
    struct output file;
    if (!text) {
        return error_memory(err);
    }
    if (!output_open(&file, path, err)) {
        return false;
    }
    fputs(text, file.stream);
    if (!output_close(&file, true, err)) {
        return false;
    }
    size_t count = fresh->entries.count;
    if (!option_given(options, OPTION_QUIET)) {
        print_error("%s: wrote %zu entr%s", path, count, count == 1 ? "y" : "ies");
    }
    return true;
}

bool apply_baselines(const struct options *options, struct session *session, struct baseline *old,
                     struct collide_error *err)
{
    const char *target = options->value[OPTION_WRITE_BASELINE];
    bool reads = option_given(options, OPTION_BASELINE);
    bool whole = session_is_whole(session);
    bool writes = target && whole;
    if (target && !whole) {
        print_error("%s: not written, because the check is incomplete", target);
    }
    struct baseline fresh = {0};
    bool ok = !writes || baseline_begin(&fresh, target, err);
    ok = ok && session_apply_baselines(session, reads ? old : NULL, writes ? &fresh : NULL, err);
    if (ok && !option_given(options, OPTION_QUIET)) {
        print_stale(options, old);
    }
    ok = ok && (!writes || save(options, &fresh, err));
    baseline_free(&fresh);
    return ok;
}
