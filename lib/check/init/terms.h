/* Writes selectors from names that maps hold, quoted so that they stay text. */
#pragma once

#include "base/hash_table.h"
#include "base/strbuf.h"

/* The values of one selector key, each once, in the order in which they were added. */
struct term_draft {
    const char *key;
    string_array values;
    struct hash_table known;
};

/* A term for each key, in the order of adding. A zeroed struct is empty. */
struct term_list {
    ARRAY(struct term_draft *) terms;
    struct hash_table by_key;
};

/* Key and value must outlive the list. Sets the arena's `failed` when memory runs out. */
void term_list_add(struct term_list *list, struct arena *arena, const char *key, const char *value);

bool term_draft_has(const struct term_draft *term, const char *value);

/* Adds KEY, the operator and the values, as in `layer=Walls|Floor`. With `any_number`, a long list
 * is shortened by letting each digit stand for any: `wall1|wall2|...` becomes `wall[0-9]`. */
void term_draft_write(const struct term_draft *term, const char *operator_text, bool any_number,
                      struct strbuf *out);
