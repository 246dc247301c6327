/* The patterns of a world: Perl-style regular expressions that take two numbers from a file name.
 * They are translated for regcomp(), as far as that keeps their meaning and their cost small. */
#pragma once

#include <regex.h>

#include "base/error.h"

struct pattern {
    regex_t regex;
    size_t captures[2]; /* which of the translation's groups they are */
};

/* These fail without saying where. After success the caller calls pattern_free(). */
bool pattern_compile(struct pattern *pattern, const char *source, struct collide_error *err);

/* Sets *matched, and if so both numbers. Fails when a capture is no whole number. */
bool pattern_match(const struct pattern *pattern, const char *name, bool *matched, double *numbers,
                   struct collide_error *err);

void pattern_free(struct pattern *pattern);
