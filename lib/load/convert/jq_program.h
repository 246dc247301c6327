/* Reads a jq filter and the files of its variables, once for all the maps that it converts. */
#pragma once

#include "base/source.h"

/* The filter sees the JSON value of the file as $NAME. */
struct jq_variable {
    const char *name, *path;
};

struct jq_filter {
    const char *path;
    enum source_origin origin;
    ARRAY(struct jq_variable) variables;
};

/* A filter whose files have been read. Threads may share it. */
struct jq_program {
    const char *code;
    const char *folder;    /* in which `include` and `import` look; absolute */
    struct text variables; /* a JSON array of their values, or empty */
};

bool jq_is_variable_name(const char *name);

/* Reads the filter's files, into the arena. A message begins with the filter's path. */
bool jq_prepare(const struct jq_filter *filter, const struct file_guard *guard, struct arena *arena,
                struct jq_program *out, struct collide_error *err);
