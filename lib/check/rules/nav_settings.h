/* The keys of the kinds that walk: `sealed`, `reachable` and `unreachable`. */
#pragma once

#include "check/rule_reader.h"

enum nav_side {
    NAV_LEFT,
    NAV_RIGHT,
    NAV_TOP,
    NAV_BOTTOM,
    NAV_SIDE_COUNT
};

struct nav_via {
    const char *name;
    const struct rule *rule; /* a link rule, once the names are resolved */
};

struct nav_settings {
    vec2 body; /* its width and height, both above 0; else zero */
    bool settles, every, has_within;
    bool is_closed[NAV_SIDE_COUNT];
    int64_t within;
    const struct selector *from;      /* NULL for `sealed` */
    const struct selector *avoid;     /* may be NULL */
    const struct selector *obstacles; /* `against` and `avoid` together */
    ARRAY(struct nav_via) via;
};

/* The parse() and resolve() of a kind whose settings are nav_settings. */
bool nav_rule_parse(struct rule_reader *reader, void *out);
bool nav_rule_resolve(const struct ruleset *set, void *out, struct collide_error *err);

static inline const struct nav_settings *nav_rule_settings(const struct check *check)
{
    return check->rule->settings;
}
