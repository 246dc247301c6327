/* A rule, and what a rule kind gets to check one space with. See collide-rules(5). */
#pragma once

#include "base/limits.h"
#include "check/finding.h"
#include "relate/relate.h"

enum rule_kind {
    RULE_VALID,
    RULE_DUPLICATES,
    RULE_GAPS,
    RULE_SUPPORTED,
    RULE_COUNT,
    RULE_CONTACTS,
    RULE_GRID,
    RULE_SEALED,
    RULE_REACHABLE,
    RULE_NEVER, /* this and those below are not values of "check" */
    RULE_ALWAYS,
    RULE_OFF_MAP,
    RULE_KIND_COUNT
};

#define NO_MOST SIZE_MAX

/* A shape from the command line, or the items that it names in some file. */
struct outsider {
    const char *text;
    const struct collide_shape *shape;
    const char *file;                /* NULL for a shape that was written out */
    const struct selector *selector; /* of the file's items; NULL for all */
};

/* Lengths are in grid steps, at most FIXED_MAX. A kind reads only the fields that name it. */
struct rule {
    struct rule_info info;
    enum rule_kind kind;
    const char *place; /* where it was written, for errors; NULL outside a rules file */
    bool optional, built_in, selects_by_default;
    const struct selector *select;    /* never NULL */
    const struct selector *except;    /* narrows `select` alone; may be NULL */
    const struct selector *against;   /* never, always, supported, contacts, sealed, reachable */
    const struct selector *from;      /* reachable */
    struct question question;         /* never, always */
    ARRAY(struct outsider) outsiders; /* never, always: more of `against` */
    int64_t widest;                   /* gaps: above 0 */
    int64_t step;                     /* grid: above 0 */
    bool has_within;                  /* supported */
    int64_t within;
    size_t least, most; /* count, contacts: 0 and NO_MOST when absent */
    bool has_body;      /* sealed, reachable */
    vec2 body;          /* its width and height, both above 0 */
};

/* One rule at work on one space. For sealed and reachable, and for an `against` that names @bounds,
 * the space has bounds. Only `against` may name them. */
struct check {
    const struct rule *rule;
    const struct map *map;
    const struct space *space;
    struct selection select;             /* without the rule's `except`; not indexed */
    struct selection against;            /* indexed; set if the rule has that selector */
    const struct collide_shape *outside; /* the rest of the rule's outsiders, or NULL */
    struct selection from;               /* not indexed; set if the rule has that selector */

    /* The kind may allocate here, and rewind to its own marks. It need not look at `failed`: its
     * caller does, and then drops the findings. */
    struct arena *scratch;

    /* For check_report(). */
    size_t space_position;
    struct arena *keep;
    finding_array *findings;
};

/* The kinds. Each reports its findings in any order, and gives false, with err set, when it cannot
 * answer. The caller adds the file and the rule's name to the message. */
bool check_valid(struct check *check, struct collide_error *err);
bool check_duplicates(struct check *check, struct collide_error *err);
bool check_gaps(struct check *check, struct collide_error *err);
bool check_supported(struct check *check, struct collide_error *err);
bool check_count(struct check *check, struct collide_error *err);
bool check_contacts(struct check *check, struct collide_error *err);
bool check_grid(struct check *check, struct collide_error *err);
bool check_sealed(struct check *check, struct collide_error *err);
bool check_reachable(struct check *check, struct collide_error *err);
bool check_relation(struct check *check, struct collide_error *err);
bool check_off_map(struct check *check, struct collide_error *err);

/* Phrases for messages, in scratch. They are never NULL: without memory they are empty. */

/* As in `spawn 7 "north" (layer Things) at 4,16`, or `cell Walls[3,4] at 48,64`. */
const char *describe_item(struct check *check, item_ref ref);

/* The first few without their places, as in `cell Walls[3,4], cell Walls[4,4] and 6 more`. */
const char *describe_items(struct check *check, const item_ref *refs, size_t count);

/* As in `4,16.5`. */
const char *describe_point(struct check *check, vec2 point);

/* As it was written, as in `layer=Walls or @bounds`. */
const char *describe_selector(struct check *check, const struct selector *selector);

/* The rule's `least` and `most`, as in `exactly 1`, `at least 2` or `1 to 3`. */
const char *describe_range(struct check *check);

/* The rule's `against`, with its shape from another file. */
const char *describe_against(struct check *check);

/* A finding as a kind states it. */
struct fault {
    const item_ref *items; /* at fault, in file order */
    size_t item_count;
    const struct space *const *spaces; /* of each of those; NULL when all are of this one */
    const item_ref *others;            /* what they ran into; the first few are kept */
    size_t other_count;
    const struct level *level; /* whose file and line it gets; NULL means the first item's */
    bool is_note;              /* whatever the rule's severity */
    bool has_point, has_amount;
    vec2 point;
    int64_t amount;
    const vec2 *route;
    size_t route_count;
};

/* Adds a finding, with copies of the fault and the message. The message begins with
 * describe_item() and has no full stop. Fails when memory runs out, or scratch has run out. */
PRINTF_LIKE(4, 5)
bool check_report(struct check *check, const struct fault *fault, struct collide_error *err,
                  const char *format, ...);
