/* A rule, the descriptor of its kind, and what a kind works with. See collide-rules(5).
 * A new kind is a file in rules/ that defines rule_kind_NAME, and an entry in RULE_KINDS. */
#pragma once

#include <stdatomic.h>

#include "base/limits.h"
#include "check/finding.h"
#include "map/against.h"
#include "map/search.h"

struct rule {
    struct rule_info info;
    const struct rule_kind *kind;
    const void *settings; /* of the type that the kind's file defines; lengths are fixed-point */
    const char *place;    /* where it was written, for errors; NULL outside a rules file */
    const char *location; /* as `place`, but never with the rule's name */
    bool optional, built_in, selects_by_default;
    const struct selector *select; /* never NULL */
    const struct selector *except; /* narrows `select` alone; may be NULL */
    struct against against;        /* its selector may be NULL, and no other may name @bounds */
    ARRAY(const struct selector *) own_selectors; /* those in `settings`, which must match too */
    ARRAY(const struct selector *) written_selectors; /* all that its rules file gives it */

    /* The "against" of a kind that applies it to other maps, in place of the field above; else
     * NULL. It must match in a map of the run, or in one that the kind counts for it. */
    const struct selector *against_elsewhere;
};

/* What a rule has met in all the maps of a run, for the faults that only the whole run shows. */
struct rule_tally {
    atomic_bool selected, kept; /* an item that `select` matches, and one that `except` leaves */
    atomic_bool ran;            /* on some map */
    atomic_bool needed_start, had_start;
    atomic_bool sought, found;    /* a value to work on, by a kind with `finds_nothing` */
    atomic_size_t skipped_spaces; /* by a kind that walks: for want of bounds or a usable start */
};

/* What the checks of all the maps of a run share. */
struct check_run {
    struct rule_tally *tallies;  /* by rule; may be NULL */
    struct unmatched *unmatched; /* may be NULL */
    struct link_maps *link_maps;
};

/* One rule at work on one space. The space has bounds if the kind or `against` needs them. */
struct check {
    const struct rule *rule;
    const struct map *map;
    const struct space *space;
    size_t space_position;
    struct selection select;             /* without the rule's `except`; not indexed */
    struct selection against;            /* indexed; set if the rule has that selector */
    const struct collide_shape *outside; /* the union of the rule's other externals, or NULL */
    void *state;                         /* the kind's own, for its item_test */

    /* The kind may allocate here, and rewind to its own marks. It need not look at `failed`: its
     * caller does, and then drops the findings. */
    struct arena *scratch;

    size_t items_seen, neighbours_seen; /* for check_crowding() */
    struct arena *keep;                 /* for check_report() */
    finding_array *findings;
    string_array *warnings; /* in `keep` */
    string_array *unread;   /* those warnings that are about what may hold geometry */
    string_array *errors;   /* in `keep`: each makes the check incomplete, but does not stop it */
    const struct check_run *run;
    struct rule_tally *tally;
};

typedef bool item_test(struct check *check, item_ref ref, const struct item *item,
                       struct collide_error *err);

enum rule_syntax {
    RULE_AS_CHECK,      /* "check": "NAME" */
    RULE_AS_KEY,        /* "NAME": VALUE */
    RULE_BUILT_IN_ONLY, /* it is only a built-in check */
};

/* The maps that a kind looks at as a built-in check. */
enum built_in_maps {
    BUILT_IN_FOR_ALL,
    BUILT_IN_FOR_GODOT, /* reports name it only when a scene was checked */
    BUILT_IN_NOT_FOR_GODOT,
};

struct rule_reader;
struct ruleset;

/* Only `name` and one of the run functions must be set. */
struct rule_kind {
    const char *name;
    enum rule_syntax syntax;
    const char *const *needs, *const *takes; /* RULE_KEYS() that it must have, and may have too */
    const char *default_select;              /* NULL means all but cells */
    const char *finds_nothing; /* why it checked nothing, if a run sought values and found none */
    bool needs_bounds;
    bool walks;             /* so the spaces that it skips are counted */
    bool needs_every_level; /* so it skips a space that lacks one; needs_bounds implies this */
    bool reads_values;      /* so a null property is absent for `select` and `except` too */
    bool may_match_nothing; /* else a selector that matches in no map is an error */

    /* Completes "Items of SELECT must", and is followed by `against`. A kind whose words depend on
     * its settings has the functions, which may give NULL when memory runs out. */
    const char *demand;
    const char *(*describe_demand)(const struct rule *rule, struct arena *arena);
    const char *(*default_name)(const struct rule *rule, struct arena *arena);

    /* Fills in zeroed settings of that size from the kind's own keys. */
    size_t settings_size;
    bool (*parse)(struct rule_reader *reader, void *settings);

    /* Completes the settings once all the rules of the file are read, so that one can name another.
     * The caller adds the rule's place to the message. */
    bool (*resolve)(const struct ruleset *set, void *settings, struct collide_error *err);

    /* Its scope: each selected item, each space, or the map, for which the check has no space and
     * no selections. These report findings in any order, and give false with err set when they
     * cannot answer. The caller adds the file and the rule's name to the message. */
    item_test *run_item;
    bool (*run_space)(struct check *check, struct collide_error *err);
    bool (*run_map)(struct check *check, struct collide_error *err);

    struct {
        const char *select; /* NULL unless the kind is also a built-in check */
        const char *description;
        enum severity severity;
        const void *settings;
        bool opt_in; /* it is off until "defaults" or --enable names it */
        enum built_in_maps maps;
    } built_in;
};

#define RULE_KEYS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Messages list the kinds, and the built-in checks run, in this order. */
// clang-format off
#define RULE_KINDS(X) \
    X(valid) X(duplicates) X(gaps) X(supported) X(count) X(contacts) X(grid) X(sealed) \
    X(reachable) X(unreachable) X(escapable) X(link) X(dangling) X(degenerate) X(unique) \
    X(never) X(always) X(require) X(off_map) X(missing_tile) X(stuck)
// clang-format on

#define RULE_KIND_DECLARE(name) extern const struct rule_kind rule_kind_##name;
RULE_KINDS(RULE_KIND_DECLARE)

#define RULE_KIND_NUMBER(name) RULE_NUMBER_##name,
enum {
    RULE_KINDS(RULE_KIND_NUMBER) RULE_KIND_COUNT
};

/* All kinds, and then NULL. */
extern const struct rule_kind *const rule_kinds[];

static inline bool rule_is_built_in_for_godot(const struct rule *rule)
{
    return rule->built_in && rule->kind->built_in.maps == BUILT_IN_FOR_GODOT;
}

/* Calls the test for each selected item, in file order, until one fails. What a call allocates in
 * scratch is given back after it. */
bool check_each(struct check *check, item_test *test, struct collide_error *err);

/* Counts one more item with the shapes near it. Items that lie in one heap take time by the square
 * of their number, so this fails once the space plainly holds such a heap. */
bool check_crowding(struct check *check, item_ref ref, size_t neighbours,
                    struct collide_error *err);

/* The items of `against` within `radius` of the item's shape, but for the item itself, in scratch.
 * With `prefer_overlaps`, those that only touch are left out, unless all do. */
ref_array check_items_met(struct check *check, item_ref ref, const struct collide_shape *shape,
                          int64_t radius, bool prefer_overlaps);

/* Tells the run that the rule has skipped this space, which is counted if its kind walks. */
static inline void check_count_skipped(struct check *check)
{
    if (check->rule->kind->walks) {
        atomic_fetch_add(&check->tally->skipped_spaces, 1);
    }
}

/* Are they one layer as a designer sees it: of one level, with one name, in the same groups? */
bool same_layer(const struct layer *a, const struct layer *b);

/* A finding as a kind states it. */
struct violation {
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
    const struct related_place *related; /* may be NULL */
    struct finding_area area;            /* none without a label */
    const struct footing *footing;       /* in the check's `keep` already; may be NULL */
    const char *part; /* tells it from others of its rule and items, from run to run; may be NULL */
};

/* A violation by these items, with its point at the centre of the first unless that is empty. */
struct violation violation_at_centre(const struct check *check, const item_ref *items,
                                     size_t count);

/* A violation by these items, with a point and an amount. */
struct violation violation_measured(const item_ref *items, size_t count, vec2 point,
                                    int64_t amount);

/* Adds a finding, with copies of the violation and the message. The message begins with
 * describe_item() and has no full stop. Fails when memory runs out, or scratch has run out. */
PRINTF_LIKE(4, 5)
bool check_report(struct check *check, const struct violation *violation, struct collide_error *err,
                  const char *format, ...);
