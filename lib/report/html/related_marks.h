/* Finds the findings' related places among the maps that a page draws. */
#pragma once

#include "base/hash_table.h"
#include "check/finding.h"

/* Where a related place is drawn. */
struct related_mark {
    size_t picture; /* the number of its space's */
    box2 level_box; /* in the space; empty when it is not known */
    bool has_point; /* else it stands for the whole level */
    vec2 point;     /* in the space */
};

/* Begins zeroed. */
struct related_marks {
    struct arena arena;
    struct hash_table files;
};

/* Notes the files of a map whose spaces have the pictures from `first_picture` on. Fails only when
 * memory runs out. Free the arena in any case. */
bool related_marks_add(struct related_marks *marks, const struct map *map, size_t first_picture);

/* Gives false when the page does not draw the place's file. */
bool related_mark_find(const struct related_marks *marks, const struct related_place *place,
                       struct related_mark *out);
