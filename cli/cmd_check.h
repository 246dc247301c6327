/* The parts of `collide check`. */
#pragma once

#include "check/baseline.h"
#include "command.h"
#include "operand.h"

#define RULES_FILE ".collide.json"

/* One map of a run. */
struct job {
    struct map_operand operand;
    enum source_origin origin;
    const char *error; /* why it cannot be checked; else NULL */
    enum collide_status error_code;
    struct arena keep;        /* for what outlives the map */
    struct map map;           /* zeroed once it is checked, unless the report draws it */
    finding_array findings;   /* on the heap */
    string_array warnings;    /* of reading it */
    string_array whole_files; /* the files of its levels, unless a selector narrows it */
};

typedef ARRAY(struct job) job_array; /* in the options' arena */

/* Lists the maps that the operands name or hold, each once. A folder that cannot be searched, or
 * holds no map, becomes a job with an error. */
bool search_maps(struct options *options, struct unmatched *unmatched, job_array *jobs,
                 struct collide_error *err);

/* Would a search take this file for a map? */
bool looks_like_map(const char *path);

/* Takes the rules from the command line, --rules, the nearest rules file, or the built-in checks.
 */
bool choose_rules(struct options *options, struct ruleset *rules, struct collide_error *err);

/* Reads --baseline, if it is given, and makes sure that --write-baseline harms nothing. */
bool prepare_baselines(const struct options *options, struct baseline *old,
                       struct collide_error *err);

/* Takes forgiven findings out of the jobs, names stale entries, and counts both in the outcome.
 * With `whole`, which says that the run had no error, it also writes --write-baseline. */
bool apply_baselines(const struct options *options, struct baseline *old,
                     const struct ruleset *rules, job_array jobs, bool whole,
                     struct outcome *outcome, struct collide_error *err);

/* Does --init. */
bool write_starter(struct options *options, struct unmatched *unmatched, FILE *out,
                   struct collide_error *err);
