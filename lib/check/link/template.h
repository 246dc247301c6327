/* The templates of a link rule, such as "{prop.level}.tmx". {{ and }} stand for plain braces. */
#pragma once

#include "base/regex.h"
#include "map/selector.h"

/* Plain text, or a {name} to be filled in. */
struct template_part {
    enum {
        TEMPLATE_TEXT,
        TEMPLATE_GROUP,
        TEMPLATE_KEY
    } type;
    const char *text; /* the plain text, or the name without its braces */
    struct selector_key key;
};

struct link_template {
    ARRAY(struct template_part) parts;
};

/* What one link fills its templates from. */
struct link_values {
    const struct item *item;
    struct names group_names;         /* of the rule's pattern, with "" for a group without one */
    const struct regex_group *groups; /* one for each of those */
};

/* Reads text[0..length) into the arena. A name is one of the groups, or else a selector key. */
bool link_template_parse(struct link_template *out, struct arena *arena, const char *text,
                         size_t length, struct names group_names, struct collide_error *err);

/* Steps from a `{` past the {name} or {{ that it begins, or to the end if it is not closed. */
const char *link_template_skip(const char *text);

/* Gives the text with its names filled in; `as_glob` quotes each value, so that it matches only
 * itself. Gives NULL if a value is missing, and then *fault is a phrase such as "has no prop.to".
 * An empty value is missing only where it leaves no text at all. Results are in scratch, and mean
 * nothing once its `failed` is set. */
const char *link_template_fill(const struct link_template *template,
                               const struct link_values *values, bool as_glob,
                               struct arena *scratch, const char **fault);
