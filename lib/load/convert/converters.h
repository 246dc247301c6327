/* The filters of --jq and of a rules file's "convert", and which files each is for. */
#pragma once

#include "load/convert/jq_program.h"

struct converter {
    string_array files; /* globs, for a path from the folder of the rules file */
    struct jq_filter filter;
    const char *location; /* the rules file and line */
};

/* A zeroed struct converts nothing. */
struct converters {
    const struct jq_filter *typed; /* of --jq, which wins; else NULL */
    ARRAY(struct converter) stored;
    const char *folder; /* of the rules file, as path_real_folder() gives it */

    /* The two files or folders of a diff, else NULL. A file that no glob matches has the filter of
     * its counterpart, since an old version is often checked out elsewhere. */
    const char *versions[2];
};

/* Why a file is read. A stored converter does not ask, but that of --jq names no files. */
enum load_purpose {
    LOAD_OPERAND,   /* a MAP, which is always converted */
    LOAD_OTHER_MAP, /* a link's target or FILE#SELECTOR, which may be in a format that we know */
    LOAD_SHAPE,     /* a FILE that stands for a shape, which may also be a list of shapes */
};

static inline bool converters_exist(const struct converters *converters)
{
    return converters->typed || converters->stored.count > 0;
}

/* Gives the filter for the source, or NULL. Fails only when memory runs out. */
bool converters_choose(const struct converters *converters, const struct source *source,
                       enum load_purpose purpose, const struct jq_filter **out,
                       struct collide_error *err);

/* Does a folder search take the file for a filter? It never takes one that a filter itself reads.
 * The scratch's `failed` is set when memory runs out. */
bool converters_claim(const struct converters *converters, const char *path, struct arena *scratch);

/* Does this glob of a stored converter match the file? Sets the scratch's `failed` when memory runs
 * out. */
bool converters_match(const struct converters *converters, const char *glob, const char *path,
                      struct arena *scratch);
