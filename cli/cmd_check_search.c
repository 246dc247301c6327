/* Finds the maps of a check. */
#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "base/path.h"
#include "base/text.h"
#include "cmd_check.h"
#include "load/format.h"

struct search {
    struct arena *arena;
    job_array *jobs;
    struct job model;     /* for the maps of the present operand */
    string_array folders; /* to visit */
    string_array links;   /* to folders; visited last, so that a map gets its own name */
    struct hash_table visited;
};

static bool has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path_base(path), '.');
    return dot && strcasecmp(dot + 1, extension) == 0;
}

bool looks_like_map(const char *path)
{
    return has_extension(path, "tmx") || has_extension(path, "tmj") ||
           has_extension(path, "world") || has_extension(path, "ldtk") ||
           (has_extension(path, "json") && map_is_level_json(path));
}

/* Tells whether the file or folder is new to the set, by whatever path. One that has no real path
 * counts as new, so that the attempt to read it says why. */
static bool first_visit(struct hash_table *seen, struct arena *arena, const char *path)
{
    char real[PATH_MAX];
    return !realpath(path, real) || hash_table_add(seen, arena, real, strlen(real));
}

static void add_job(struct search *search, const char *path, const char *cause)
{
    struct job job = search->model;
    job.operand.path = path;
    job.error = cause ? arena_printf(search->arena, "%s: %s", path, cause) : NULL;
    (void)ARRAY_PUSH_IN(search->arena, search->jobs, job);
}

static void visit_entry(struct search *search, const char *folder, const char *name)
{
    /* These are the litter of macOS and of Emacs, named after a real file. */
    if (text_starts_with(name, "._") || text_starts_with(name, ".#")) {
        return;
    }
    bool here = strcmp(folder, ".") == 0;
    const char *path = arena_printf(search->arena, "%s%s%s", here ? "" : folder,
                                    here || text_ends_with(folder, "/") ? "" : "/", name);
    struct stat info;
    if (!path) {
        return;
    }
    if (lstat(path, &info) != 0) {
        add_job(search, path, strerror(errno));
        return;
    }
    bool is_link = S_ISLNK(info.st_mode);
    if ((!is_link || stat(path, &info) == 0) && S_ISDIR(info.st_mode)) {
        string_array *queue = is_link ? &search->links : &search->folders;
        (void)(name[0] == '.' || ARRAY_PUSH_IN(search->arena, queue, path));
    } else if (looks_like_map(path)) {
        add_job(search, path, NULL);
    }
}

static void visit_folder(struct search *search, const char *folder)
{
    DIR *stream = opendir(folder);
    if (!stream) {
        add_job(search, folder, strerror(errno));
        return;
    }
    const struct dirent *entry;
    while (errno = 0, (entry = readdir(stream))) {
        visit_entry(search, folder, entry->d_name);
    }
    if (errno != 0) {
        add_job(search, folder, strerror(errno));
    }
    closedir(stream);
}

static int compare_texts(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static int compare_jobs(const void *a, const void *b)
{
    return strcmp(((const struct job *)a)->operand.path, ((const struct job *)b)->operand.path);
}

static void search_folder(struct search *search, const char *root)
{
    size_t first = search->jobs->count;
    search->model.origin = SOURCE_REFERRED;
    (void)ARRAY_PUSH_IN(search->arena, &search->links, root);
    while (search->folders.count + search->links.count > 0 && !search->arena->failed) {
        /* Sorted, so that the disk's order never decides which of two names a folder gets. */
        string_array *queue = search->folders.count ? &search->folders : &search->links;
        string_array round = *queue;
        *queue = (string_array){0};
        ARRAY_SORT(&round, compare_texts);
        for (size_t i = 0; i < round.count; i++) {
            if (first_visit(&search->visited, search->arena, round.items[i])) {
                visit_folder(search, round.items[i]);
            }
        }
    }
    if (search->jobs->count > first) {
        qsort(search->jobs->items + first, search->jobs->count - first, sizeof(struct job),
              compare_jobs);
    } else {
        add_job(search, root,
                "no map found; a search takes .tmx, .tmj, .world and .ldtk, and .json from Tiled "
                "or LDtk");
    }
}

/* A world that cannot be listed is no error here: loading it will say why. */
static void claim_maps_of_worlds(struct hash_table *claimed, struct arena *arena, job_array jobs)
{
    for (const struct job *job = jobs.items; job && job < jobs.items + jobs.count; job++) {
        string_array maps = {0};
        struct collide_error cause;
        if (job->error || job->operand.selector || !has_extension(job->operand.path, "world")) {
            continue;
        }
        if (!world_format.list_members(job->operand.path, arena, &maps, &cause)) {
            arena->failed = arena->failed || cause.status == COLLIDE_NO_MEMORY;
            continue;
        }
        for (size_t i = 0; i < maps.count; i++) {
            /* Were a world to claim a world, a ring of them would go unchecked. */
            if (!has_extension(maps.items[i], "world")) {
                first_visit(claimed, arena, maps.items[i]);
            }
        }
    }
}

static void drop_repeats(struct arena *arena, job_array *jobs)
{
    struct hash_table claimed = {0};
    size_t kept = 0;
    claim_maps_of_worlds(&claimed, arena, *jobs);
    for (size_t i = 0; i < jobs->count; i++) {
        const struct job *job = &jobs->items[i];
        if (job->error || job->operand.selector ||
            first_visit(&claimed, arena, job->operand.path)) {
            jobs->items[kept++] = *job;
        }
    }
    jobs->count = kept;
}

bool search_maps(struct options *options, struct unmatched *unmatched, job_array *jobs,
                 struct collide_error *err)
{
    for (size_t i = 0; i < options->operands.count; i++) {
        struct search search = {.arena = &options->arena, .jobs = jobs};
        if (!operand_map(options, options->operands.items[i], unmatched, &search.model.operand,
                         err)) {
            return false;
        }
        const char *path = search.model.operand.path;
        struct stat info;
        if (strcmp(path, "-") != 0 && stat(path, &info) == 0 && S_ISDIR(info.st_mode)) {
            search_folder(&search, path);
        } else {
            add_job(&search, path, NULL);
        }
    }
    if (!options->arena.failed) {
        drop_repeats(&options->arena, jobs);
    }
    return !options->arena.failed || error_memory(err);
}
