/* The NAME of prop.NAME: a property's name, in which `*` stands for any text and a dot goes into a
 * class or JSON value, as in act*, stats.hp or drops.0.item. */
#pragma once

#include "base/text.h"
#include "map/map.h"

struct property_path {
    const char *name;    /* without backslashes; a property with just this name wins */
    const char *pattern; /* as a glob, with dots still escaped; NULL if it is only a name */
    bool has_star;
};

/* `name` is the property's, followed by those of the members that lead to the value. */
struct named_value {
    const char *name, *text;
};
typedef ARRAY(struct named_value) named_values;

static inline bool property_is_null(const struct property *property)
{
    return !property->is_string && text_equal(property->text, "null");
}

/* Reads text[0..length), in which a backslash makes the next character plain. Fails when memory
 * runs out. */
bool property_path_parse(struct property_path *path, struct arena *arena, const char *text,
                         size_t length);

/* The values that the path leads to, in the order of the properties: at most one unless it has a
 * star. Null is absent. Sets scratch->failed when memory runs out. */
named_values property_path_values(const struct property_path *path, struct properties properties,
                                  struct arena *scratch);
