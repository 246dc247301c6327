/* The keys of a link rule. Its "against" is the rule's against_elsewhere. */
#pragma once

#include "check/link/target.h"
#include "check/rule_reader.h"

struct link_settings {
    const struct regex *pattern; /* of "match"; NULL without one */
    struct selector_key match_key;
    struct names group_names; /* of the pattern, with "" for a group without one */

    struct link_template map, at; /* without parts if the rule lacks the key */
    struct link_target target;    /* without clauses if the rule lacks the key */
    bool at_cell;
    vec2 body; /* 0,0 for a point */
};

/* The parse() of the kind. */
bool link_settings_parse(struct rule_reader *reader, void *settings);
