/* Finds the findings' related places among the maps that a page draws. */
#pragma once

#include "base/hash_table.h"
#include "check/outcome.h"

/* Where a related place is drawn. */
struct related_mark {
    const struct finding *finding;
    size_t map, space; /* positions in the outcome, and in that map */
    bool has_point;    /* else it stands for the whole space */
    vec2 point;        /* in the space */
};

typedef ARRAY(struct related_mark) related_mark_array;

/* A zeroed struct has no marks. */
struct related_marks {
    struct arena arena;
    struct hash_table by_finding, by_space;
};

/* Fails only when memory runs out. Free the arena in any case. */
bool related_marks_find(struct related_marks *marks, const struct outcome *outcome);

/* Gives NULL when the finding has no related place, or the page does not draw its file. */
const struct related_mark *related_mark_of(const struct related_marks *marks,
                                           const struct finding *finding);

/* The marks that lie in one space of one map. */
related_mark_array related_marks_in(const struct related_marks *marks, size_t map, size_t space);
