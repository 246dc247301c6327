/* The keys of the kinds that walk: `sealed`, `reachable`, `unreachable` and `escapable`. */
#pragma once

#include "check/rule_reader.h"
#include "nav/free_space.h"

struct nav_via {
    const char *name;
    const struct rule *rule; /* a link rule, once the names are resolved */
};

struct nav_settings {
    vec2 body; /* its width and height, both above 0; else zero */
    vec2 jump; /* likewise */
    bool settles, every, has_within;
    bool is_closed[NAV_SIDE_COUNT];
    int64_t within;
    const struct selector *from, *exits, *avoid, *platforms, *climb; /* each may be NULL */
    const struct selector *obstacles; /* `against` and `avoid` together */
    ARRAY(struct nav_via) via;
};

/* The parse() and resolve() of a kind whose settings are nav_settings. */
bool nav_rule_parse(struct rule_reader *reader, void *out);
bool nav_rule_resolve(const struct ruleset *set, void *out, struct collide_error *err);

/* What the rule_kind of each of them has alike. */
#define NAV_KIND_FIELDS                                                                \
    .needs_bounds = true, .walks = true, .settings_size = sizeof(struct nav_settings), \
    .parse = nav_rule_parse, .resolve = nav_rule_resolve

static inline const struct nav_settings *nav_rule_settings(const struct check *check)
{
    return check->rule->settings;
}

static inline bool nav_rule_jumps(const struct check *check)
{
    return nav_rule_settings(check)->jump.x > 0;
}

/* The starts that are no walls: the rule's `from`, or with `exits` what it selects. NULL for
 * `sealed`. */
static inline const struct selector *nav_rule_from(const struct check *check)
{
    const struct nav_settings *settings = nav_rule_settings(check);
    return settings->exits ? check->rule->select : settings->from;
}
