/* Runs the system's jq on the text of a map. */
#pragma once

#include "load/convert/jq_program.h"

struct jq_output {
    struct text text; /* which is not blank */
    char *remark;     /* the start of what jq wrote on standard error, as `debug` does; or NULL */
};

/* Starts jq once. A message names neither the map nor the filter. */
bool jq_run(const struct jq_program *program, struct text map, struct jq_output *out,
            struct collide_error *err);

/* Leaves it zeroed. */
void jq_output_free(struct jq_output *output);
