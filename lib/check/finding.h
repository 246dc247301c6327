/* What a check finds. Findings refer to no memory of a map, so that maps can be freed as the run
 * goes. */
#pragma once

#include "map/identity.h"
#include "map/selection.h"
#include "nav/jump/footing.h"

enum severity {
    SEVERITY_NOTE,
    SEVERITY_WARNING,
    SEVERITY_ERROR,
    SEVERITY_COUNT
};

extern const char *const severity_names[SEVERITY_COUNT];

/* A rule as reports show it. */
struct rule_info {
    const char *name;
    const char *description; /* one sentence on what it asks; never empty */
    const char *help;        /* the user's own text, or NULL */
    enum severity severity;
};

/* An item at fault. */
struct finding_item {
    const char *id;
    bool id_is_number;
    item_ref ref; /* NO_ITEM when it is of another space */
    box2 box;
    const struct item_identity *identity; /* NULL when it is known by its id */
};

static inline struct item_identity finding_item_identity(const struct finding_item *item)
{
    return item->identity ? *item->identity : (struct item_identity){.id = item->id};
}

/* A second place that a finding is about, such as where a link lands. */
struct related_place {
    const char *file;
    size_t line; /* from 1 */
    bool has_point;
    vec2 point; /* in the coordinates of that file */

    /* The map in which it lies, or NULL. It is valid only in a run that keeps its maps. */
    const struct map *map;
};

/* A box that pictures outline, such as a trap. */
struct finding_area {
    const char *label; /* a literal */
    box2 box;
};

struct finding {
    const struct rule_info *rule;
    enum severity severity; /* the rule's, or a note */
    const char *file;       /* that holds the first item, or the level */
    size_t line;            /* from 1 */
    const char *level;      /* NULL outside LDtk */
    size_t space;           /* position among the map's spaces */
    const char *message;    /* whole: the item with its layer, what it ran into, where, how much */
    const struct finding_item *items; /* those at fault, in file order: the `ids` */
    size_t item_count;
    const item_ref *others; /* the first few that they ran into */
    size_t other_count;
    bool has_point, has_amount;
    uint32_t serial; /* how many findings of its map were made before it */
    vec2 point;
    int64_t amount;
    const vec2 *route; /* a line to draw: a leak's way out, or the outline of a level at fault */
    size_t route_count;
    const struct related_place *related; /* may be NULL */
    const struct finding_area *area;     /* may be NULL; it shows any related place too */
    const struct footing *footing;       /* may be NULL, and is shared by the findings of a walk */
    const char
        *part; /* which part of its items is at fault, such as one of several links; or NULL */
    uint64_t fingerprint; /* set by fingerprints_assign() */
};

typedef ARRAY(struct finding) finding_array;
