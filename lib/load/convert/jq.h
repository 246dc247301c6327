/* Runs the system's jq on the text of a map. */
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

struct jq_output {
    struct text text; /* which is not blank */
    char *remark;     /* the start of what jq wrote on standard error, as `debug` does; or NULL */
};

bool jq_is_variable_name(const char *name);

/* Reads the filter's files, into the arena. A message begins with the filter's path. */
bool jq_prepare(const struct jq_filter *filter, const struct file_guard *guard, struct arena *arena,
                struct jq_program *out, struct collide_error *err);

/* Starts jq once. A message names neither the map nor the filter. */
bool jq_run(const struct jq_program *program, struct text map, struct jq_output *out,
            struct collide_error *err);

/* Leaves it zeroed. */
void jq_output_free(struct jq_output *output);
