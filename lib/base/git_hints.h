/* Recognises what Git leaves in place of a file's content, so that a message can name the cause. */
#pragma once

#include "base/error.h"

/* When a file's first bytes are those of a Git LFS pointer, sets err and returns true. */
bool git_find_lfs_pointer(const char *name, const char *head, size_t length,
                          struct collide_error *err);

/* When a line of the text begins with a merge-conflict marker, replaces err with a message that
 * names it and its line, and returns true. first_line is the line on which text begins. */
bool git_find_conflict_marker(const char *name, const char *text, size_t first_line,
                              struct collide_error *err);
