/* The words for an item's value of a selector key. As with the phrases of check/message.h, they are
 * never NULL, and the arena's `failed` is set when memory runs out. */
#pragma once

#include "map/selector/key.h"

/* The key that names just this value, such as prop.act2 for a value of prop.act*. */
const char *describe_value_key(const struct selector_key *key, struct named_value value,
                               struct arena *arena);

/* A number, true or false as it is, and other text in quotes. A long one is cut short. */
const char *describe_value(const char *text, struct arena *arena);
