/* Reports of a diff, to a given stream. The caller looks for write errors on the stream. */
#pragma once

#include <stdio.h>

#include "load/diff_run.h"

/* These fail only when memory runs out. */
bool report_changes_text(FILE *out, const struct diff_run *run, bool color,
                         struct collide_error *err);
bool report_changes_html(FILE *out, const struct diff_run *run, struct collide_error *err);
bool report_changes_json(FILE *out, const struct diff_run *run, struct collide_error *err);

/* The totals on one line, without a newline. It holds no text of the user's. */
void write_changes_summary(FILE *out, const struct diff_run *run);

/* The level, of the version that change_side() gives, in whose file the change stands. */
static inline const struct level *change_level(const struct level_diff *diff,
                                               const struct change *change)
{
    return diff->levels[change_side(change)];
}

/* Its line in that file. */
size_t change_line(const struct level_diff *diff, const struct change *change);

/* What follows the name of its kind, as in `door 7 "north" (layer Things) by 0,-3 to 16,45`. Places
 * are in the level's own coordinates. Never NULL: when memory runs out the text lacks pieces, and
 * the arena's `failed` is set. */
const char *change_describe(const struct level_diff *diff, const struct change *change,
                            struct arena *arena);

/* Describes several patches of one layer and kind at once, as change_describe() does one. */
const char *patches_describe(const struct level_diff *diff, const struct change *patches,
                             size_t count, struct arena *arena);
