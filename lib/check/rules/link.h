/* What rules that walk need of a link rule. */
#pragma once

#include "check/rule.h"

static inline bool rule_is_link(const struct rule *rule)
{
    return rule->kind == &rule_kind_link;
}

/* A sound link from an item of a space to a point of the same space. */
struct link_hop {
    item_ref from;
    vec2 landing;
};

typedef ARRAY(struct link_hop) link_hop_array;

/* Appends a hop for each landing of each link that `link_rule` selects in the check's space, finds
 * no fault with, and that lands in that space. A link to the item's own file does so, as does one
 * to another map of the same world. The hops are in the check's scratch and in the file order of
 * `from`. It reports nothing, and the link rule need not be one of the run's. */
bool link_add_hops(struct check *check, const struct rule *link_rule, link_hop_array *hops,
                   struct collide_error *err);
