/* Shell-style patterns over UTF-8: `*`, `?`, `[a-z]`, `[!a-z]`, and `\` to escape. Unlike
 * fnmatch(3), this counts characters and not bytes whatever the locale. */
#pragma once

#include <stdbool.h>

bool glob_matches(const char *pattern, const char *text);

/* Steps from a `[` past the `]` that closes it. Gives NULL if none does. */
const char *glob_skip_set(const char *pattern);
