/* A Godot project: its folder, the paths within it, and the files that uids stand for. */
#pragma once

#include "load/file_cache.h"
#include "load/godot/sections.h"

#define GODOT_PROJECT_FILE "project.godot"

/* Set the first three fields and zero the rest. All results live in the arena or the cache. */
struct godot_project {
    struct arena *arena;
    struct file_cache *cache;       /* may be NULL */
    const struct file_guard *guard; /* may be NULL */

    const char *root;              /* "" or a folder with a slash at its end; NULL without one */
    const struct hash_table *uids; /* made on first use */
};

/* A file, and how many folders below the project's it lies. */
struct project_path {
    const char *path;
    size_t depth;
};

/* Finds the nearest project.godot above the file, or else above the working folder, and gives the
 * file's place. To find none is no fault. */
bool project_open(struct godot_project *project, const char *file, struct project_path *out,
                  struct collide_error *err);

/* Gives the file that a path means when it stands in `from`. Fails, without saying where, for one
 * that leaves the project. */
bool project_resolve(const struct godot_project *project, struct project_path from,
                     const char *reference, struct project_path *out, struct collide_error *err);

/* Gives the scene or resource that has the uid; its path is NULL if none has. The first call of a
 * run reads the first line of each such file in the project. */
bool project_find_uid(struct godot_project *project, const char *uid, struct project_path *out,
                      struct collide_error *err);

/* Parses a file, or takes it from the cache. `text` is its content if that has been read, else
 * NULL. Gives NULL on failure. */
const struct godot_document *project_parse(const struct godot_project *project, const char *path,
                                           const char *text, bool is_project,
                                           struct collide_error *err);
