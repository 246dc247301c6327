/* Gathers the values that exist for the key of a term, to explain why the term matches nothing. */
#pragma once

#include "map/selector.h"

/* The least values, in order: the same ones whatever the order in which they came. */
struct least_values {
    ARRAY(char *) list;
    bool by_number; /* numbers come first, in their own order */
};

/* What exists for one term: the values of its key, and for a property the names of all. */
struct term_facts {
    struct least_values values, properties;
    char *greatest; /* number among the values, for a comparison; or NULL */
    bool satisfied; /* the term alone matches some item */
};

void term_facts_begin(struct term_facts *known, const struct term *term);
void term_facts_free(struct term_facts *known);

/* Adds what the item has. Fails when memory runs out. */
bool term_facts_note(struct term_facts *known, const struct term *term, const struct item *item,
                     struct arena *scratch);

/* Appends the values that exist to the message, with the one that was probably meant. */
void term_facts_explain(const struct term_facts *known, const struct term *term,
                        struct collide_error *message);
