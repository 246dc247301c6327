/* A finding's related place in words, for the reports that give it within a message. */
#pragma once

#include "check/finding.h"

/* What follows the name of its file, as in `:12 at 24,40`. */
struct related_suffix {
    char text[32 + 2 * sizeof(struct fixed_text)];
};
struct related_suffix related_suffix(const struct related_place *place);
