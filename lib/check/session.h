/* A run of rules over many maps, from their operands to the outcome that a report shows. */
#pragma once

#include "check/baseline.h"
#include "check/outcome.h"
#include "load/discover.h"
#include "map/map_parts.h"

#include <stdatomic.h>

/* What is left of one map once it is checked. */
struct map_result {
    struct arena keep; /* for what outlives the map */
    const char *error; /* why it could not be checked; else NULL */
    enum collide_status error_code;
    finding_array findings;    /* on the heap */
    size_t baselined;          /* as in struct checked_map */
    string_array warnings;     /* of reading it */
    string_array unread;       /* those that are about what may hold geometry */
    string_array level_errors; /* one for each of its levels that could not be read */
    string_array rule_errors;  /* what rules could not check, though they went on */
    string_array map_files;    /* the real paths of a world's maps */
    bool is_project;           /* so its `level_errors` are of levels, and not of maps */
    size_t level_count;        /* of an LDtk project */
    string_array whole_files;  /* the files of its levels, unless a selector narrows it */
};

/* Set the first group of fields and zero the rest. */
struct session {
    const struct ruleset *rules; /* with NULL the maps are only read */
    struct operand_context context;
    struct unmatched *unmatched;
    struct load_options load; /* its threads are those of the whole run */
    bool strict, allows_unmatched;
    string_array against_unread; /* as a result's `unread`, of the rules' own shapes */
    bool keeps_maps;             /* else each is freed once it is checked */
    void (*progress)(size_t done, size_t total); /* may be called on any thread */

    struct arena arena;
    struct discovery found;
    struct check_run run;
    string_array errors, warnings; /* of the run as a whole */
    struct map *maps;              /* one for each that was found, as are the results */
    struct map_result *results;
    map_part_array streams; /* of scenes; some of the maps are their parts */
    atomic_size_t done;
    struct outcome outcome;
};

/* Finds the maps that the operands name or hold, and checks them side by side. A map that cannot
 * be checked gets an error in its result, and does not fail the call. Nor do the errors
 * and warnings of the run as a whole, such as a selector that matches nothing. */
bool session_run(struct session *session, string_array operands, struct collide_error *err);

/* Was every map checked, with no error of the run? */
bool session_is_whole(const struct session *session);

/* Did a map fail with this status? */
bool session_failed_with(const struct session *session, enum collide_status code);

/* Takes the findings that `old` holds out of the results, and puts all of them into `fresh`, with
 * the entries of `old` on which this run has no word. Either may be NULL. */
bool session_apply_baselines(struct session *session, struct baseline *old, struct baseline *fresh,
                             struct collide_error *err);

/* Fills the rest of the outcome. */
bool session_finish(struct session *session, struct collide_error *err);

void session_free(struct session *session);
