/* File names. Results live in the arena, and are NULL when memory runs out. */
#pragma once

#include "base/array.h"

/* The part after the last slash. */
const char *path_base(const char *path);

/* The path without a leading "./". */
const char *path_without_dot(const char *path);

/* Does the name end in a dot and this extension, in any letter case? */
bool path_has_extension(const char *path, const char *extension);

/* The part before the last slash, or "." when there is none. */
char *path_folder(struct arena *arena, const char *path);

/* The path that `reference` means when it stands in `file`. Backslashes count as slashes. */
char *path_beside(struct arena *arena, const char *file, const char *reference);

/* Do both name one file, which exists? */
bool path_same_file(const char *a, const char *b);

/* Gives the names in a folder that `wanted` (NULL: any) accepts, in byte order. Hidden ones count,
 * but "." and ".." do not. Returns 0, or else the errno of the failure. */
int folder_list(struct arena *arena, const char *folder, bool (*wanted)(const char *name),
                string_array *out);

/* The absolute path, without symbolic links and with a slash at its end, of the folder in which
 * the file lies. The file itself need not exist. Gives NULL on failure. */
const char *path_real_folder(struct arena *arena, const char *path, struct collide_error *err);

/* The path to the file from a folder that path_real_folder() gave. Neither the file nor its
 * folders need exist. Gives NULL on failure. */
const char *path_from(struct arena *arena, const char *folder, const char *path,
                      struct collide_error *err);
