/* What the name of a layer or class says about its items, judged by the English words in it. */
#pragma once

#include <stdbool.h>

/* Does the name hold one of the words, or its plural? `words` is in lower case, and ends with NULL.
 * A name is split at digits, spaces and punctuation, and where camel case begins a word. A part of
 * a word never matches, but two neighbours match as one, so `Check_Points` holds "checkpoint". */
bool name_has_word(const char *name, const char *const *words);

/* Is the whole name one of the words, or its plural, once the `fillers` in it are dropped? Both
 * lists are as for name_has_word(). With the filler "layer", `Wall_Layer_2` is "wall", but
 * `wall lights` is not. `fillers` may be NULL. */
bool name_is_word(const char *name, const char *const *words, const char *const *fillers);

/* Of two names for one item, the greater value holds. */
enum solidity {
    SOLIDITY_UNKNOWN,
    SOLIDITY_SOLID,
    SOLIDITY_NOT_SOLID,
};

enum solidity name_solidity(const char *name);
