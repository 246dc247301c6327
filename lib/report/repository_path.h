/* Spells a file's path so that a CI service finds it in the repository. */
#pragma once

#include "base/hash_table.h"

/* The paths that have been asked for. A zeroed struct holds none; the caller frees the arena. */
struct repository_paths {
    struct arena arena;
    struct hash_table known;
};

/* The path with symbolic links resolved, and with no empty, "." or "NAME/.." step. A relative path
 * stays relative, and keeps its links if they lead out of the working folder. Gives "", with the
 * arena's `failed` set, when memory runs out. */
const char *repository_path(struct repository_paths *paths, const char *file);

/* As repository_path(), but an absolute path into the working folder becomes relative. */
const char *repository_relative_path(struct repository_paths *paths, const char *file);
