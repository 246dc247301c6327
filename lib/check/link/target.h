/* The "target" of a link rule: a selector with {names} in its values. It is split into terms before
 * any name is filled in, so that no value from a map is ever read as a selector. */
#pragma once

#include "check/link/template.h"
#include "map/selection.h"

/* One of the values between `|`. */
struct target_value {
    struct link_template template;
    bool is_glob; /* its own text makes it one; else it is compared as it is */
};

/* A term with a {name}. */
struct target_term {
    struct selector_key key;
    bool negated;
    ARRAY(struct target_value) values;
};

/* One alternative: the items of `fixed` for which all the terms hold. */
struct target_clause {
    const char *fixed_text; /* "" if every term has a {name} */
    struct selector fixed;
    ARRAY(struct target_term) terms;
};

struct link_target {
    ARRAY(struct target_clause) clauses;
};

/* Adds text as one more alternative, in the arena. */
bool link_target_add(struct link_target *target, struct arena *arena, const char *text,
                     const struct selector_sets *sets, struct names group_names,
                     struct collide_error *err);

/* The target with the values of one link. */
struct target_query {
    const struct link_target *target;
    const struct names **values; /* by clause and term; those for globs are quoted */
    const char *text;            /* for messages */
    const char *key;             /* equal for two queries of a target only if their values are */
};

/* Fills in the names, in scratch. Gives false as link_template_fill() gives NULL. */
bool link_target_fill(const struct link_target *target, const struct link_values *values,
                      struct arena *scratch, struct target_query *out, const char **fault);
