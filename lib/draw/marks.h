/* Asks a question of the things on a panel, and marks those for which it holds, and where.
 * When memory runs out, the functions set `failed` in the arena. */
#pragma once

#include "draw/panel.h"
#include "map/pairs.h"

#define MAX_CONTACT_DOTS 10000 /* on one picture; items are marked without limit */

/* One question, and its answers on all the panels of a picture. */
struct answer_marks {
    const struct question *question;
    struct arena *arena; /* for what the panels get */
    size_t found;        /* pairs for which it holds */
    size_t contacts;     /* places found, of which MAX_CONTACT_DOTS are shown */
};

/* Marks pairs of an item of the panel's own space and one of `other`, any space on the panel. */
void mark_pairs(struct answer_marks *marking, struct panel *panel, const struct space *other,
                const pair_array *pairs);

/* Lays the shape over the panel, and marks those of its own items to which it has the relation. */
void mark_shape(struct answer_marks *marking, struct panel *panel, struct overlay shape);

/* Lays two shapes over the panel as A and B, both in the colour of the answer. */
void mark_two_shapes(struct answer_marks *marking, struct panel *panel, struct overlay first,
                     struct overlay second);
