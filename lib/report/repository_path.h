/* Spells a file's path so that a CI service finds it in the repository. */
#pragma once

#include "base/arena.h"

/* The path as a repository lists it: with no empty, "." or "NAME/.." step. NULL without memory. */
char *repository_path(struct arena *arena, const char *path);
