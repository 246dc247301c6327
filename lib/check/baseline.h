/* Baselines: the findings that a run forgives. See collide-rules(5). */
#pragma once

#include "base/hash_table.h"
#include "check/baseline_key.h"
#include "check/ruleset.h"

/* The version that is written. It also holds entries of version 1 that were carried over. */
#define BASELINE_VERSION 2

#define MAX_BASELINE_COUNT 1000000000 /* of one entry in a file */

/* Texts are JSON, written one way, so that equal keys are equal bytes. */
struct baseline_entry {
    const char *file; /* relative to the baseline */
    const char *rule;
    const char *rest; /* from baseline_key_text() */
    size_t count;
    size_t found;     /* how many of them this run has found again */
    size_t line;      /* in the file that it was read from */
    const char *path; /* `file` as an absolute path, if it was read */
};

struct baseline {
    struct arena arena;
    const char *folder;                   /* absolute, without symbolic links */
    ARRAY(struct baseline_entry) entries; /* on the heap */
    bool has_form[BASELINE_FORM_COUNT];   /* among the entries that were read */
    struct hash_table files, rules;       /* those that this run covers */
    const char *last_path, *last_file;    /* saves a look at the disk for each finding */
};

/* Begins an empty baseline that lies at `path`. Free it even after a failure. */
bool baseline_begin(struct baseline *baseline, const char *path, struct collide_error *err);
void baseline_free(struct baseline *baseline);

/* Begins a baseline, and reads its file. */
bool baseline_read(struct baseline *baseline, const char *path, const struct file_guard *guard,
                   struct collide_error *err);

/* Sorts the entries, and merges those with one key. */
void baseline_sort(struct baseline *baseline);

/* Takes the findings that a baseline which was read holds out of the array. They stay in its
 * memory, after the others. */
bool baseline_forgive(struct baseline *baseline, finding_array *findings,
                      struct collide_error *err);

/* Tell it which rules this run has applied, and to which whole files. */
bool baseline_cover_rules(struct baseline *baseline, const struct ruleset *rules,
                          struct collide_error *err);
bool baseline_cover_file(struct baseline *baseline, const char *path, struct collide_error *err);

/* Should this run have found more of the entry than it did, or is its file gone? */
bool baseline_is_stale(const struct baseline *baseline, const struct baseline_entry *entry);

bool baseline_add(struct baseline *baseline, const finding_array *findings,
                  struct collide_error *err);

/* Adds the entries of `old` on which this run has no word. */
bool baseline_carry_over(struct baseline *baseline, const struct baseline *old,
                         struct collide_error *err);

/* The content of its file, which lives as long as it does. NULL when memory runs out. */
const char *baseline_text(struct baseline *baseline);
