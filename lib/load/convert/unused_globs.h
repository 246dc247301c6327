/* Finds the globs of "convert" that match no file, as a slip in one leaves maps unchecked. */
#pragma once

#include "load/discover.h"

/* Adds a warning for each such glob to found->unread, in the arena, whose `failed` is set when
 * memory runs out. A match counts even if it is excluded, or lies outside the searched folders. */
void unused_globs_warn(const struct converters *converters, struct discovery *found,
                       struct arena *arena);
