/* --init. */
#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "check/init.h"
#include "cmd_check.h"

#define EXISTS RULES_FILE ": exists, and will not be overwritten"

static bool check_options(const struct options *options, struct collide_error *err)
{
    uint32_t harmless = OPTION_BIT(OPTION_INIT) | OPTION_BIT(OPTION_QUIET) |
                        OPTION_BIT(OPTION_COLOR) | OPTION_BIT(OPTION_THREADS);
    for (enum option_id id = 0; id < OPTION_TOTAL; id++) {
        if (options->given & ~harmless & OPTION_BIT(id)) {
            return error_set(err, "--init writes " RULES_FILE ", and does not go with --%s",
                             option_specs[id].name);
        }
    }
    struct stat info;
    return lstat(RULES_FILE, &info) != 0 || error_set(err, EXISTS);
}

/* Not through output_open(), which would replace a file that has appeared meanwhile. */
static bool create(const char *text, struct collide_error *err)
{
    FILE *file = fopen(RULES_FILE, "wx");
    if (!file) {
        return errno == EEXIST ? error_set(err, EXISTS)
                               : error_set(err, RULES_FILE ": %s", strerror(errno));
    }
    bool written = fputs(text, file) != EOF;
    if (fclose(file) != 0 || !written) {
        error_set(err, RULES_FILE ": %s", strerror(errno));
        unlink(RULES_FILE);
        return false;
    }
    return true;
}

bool write_starter(struct options *options, struct unmatched *unmatched, FILE *out,
                   struct collide_error *err)
{
    job_array jobs = {0};
    if (!check_options(options, err) || !search_maps(options, unmatched, &jobs, err)) {
        return false;
    }
    struct map *maps = ARENA_NEW(&options->arena, struct map, jobs.count);
    if (!maps) {
        return error_memory(err);
    }
    bool ok = true;
    for (size_t i = 0; ok && i < jobs.count; i++) {
        const struct job *job = &jobs.items[i];
        const struct load_options how = {.origin = job->origin};
        ok = job->error ? error_set(err, "%s", job->error)
                        : operand_load(&job->operand, &how, unmatched, &maps[i], err);
        operand_warnings(&maps[i]);
        progress_show(i + 1, jobs.count, "maps");
    }
    ok = ok &&
         (operand_all_matched(options, unmatched) || error_set(err, RULES_FILE ": not written"));
    const char *text = ok ? init_draft_rules(maps, jobs.count, &options->arena, err) : NULL;
    for (size_t i = 0; i < jobs.count; i++) {
        map_free(&maps[i]);
    }
    progress_clear();
    if (!text || !create(text, err)) {
        return false;
    }
    fprintf(out, "wrote " RULES_FILE " from %zu map%s; its sets are guesses, so look them over\n",
            jobs.count, jobs.count == 1 ? "" : "s");
    return true;
}
