/* What guess_start.c and guess_solid.c share. Both look for signs: labels by which games commonly
 * mark such a set. */
#pragma once

#include "check/init/guess.h"
#include "check/init/terms.h"

#define FORM_BIT(form) (1U << (form))
#define MEANING_BIT(meaning) (1U << (meaning))

enum {
    OBJECT_FORMS = FORM_BIT(FORM_TILE_OBJECT) | FORM_BIT(FORM_POINT) | FORM_BIT(FORM_SHAPE),
    ANY_FORM = OBJECT_FORMS | FORM_BIT(FORM_CELL),
    COLLISION_OR_OBSTACLE = MEANING_BIT(MEANS_COLLISION) | MEANING_BIT(MEANS_OBSTACLE),
    WALL_OR_GROUND = MEANING_BIT(MEANS_WALL) | MEANING_BIT(MEANS_GROUND),
    START_OR_SPAWN = MEANING_BIT(MEANS_START) | MEANING_BIT(MEANS_SPAWN),
};

struct guesser {
    const struct survey *survey;
    struct arena *arena;
    struct guesses guesses;
    struct term_list start_marks;
    enum label_slot start_slot; /* of those marks */
    const char *start_spelling; /* the only mark, or NULL if all with its meaning count */
    bool *is_in_a_set;          /* by group */
    struct spread solid;
    struct hash_table mixed_layers; /* the names of those that hold all kinds of objects */
    bool has_painted_walls;
};

/* What the maps must show besides the label. */
enum sign_proof {
    PROOF_NONE,
    PROOF_NEVER_TWO,    /* no level has two such items */
    PROOF_ONE_IN_MOST,  /* most levels have one, and none has two */
    PROOF_SHAPED_TILES, /* nearly all cells of the layer have collision shapes */
    PROOF_NO_TILES,     /* the items are cells that show no tile */
};

/* One way in which games mark a set: a label with one of some meanings, on items of some forms. */
struct sign {
    enum label_slot slot;
    unsigned meanings; /* 0 for any */
    unsigned forms;    /* always with FORM_SHAPE */
    enum sign_proof proof;
};

/* Gives the label that keeps a group out of a set in spite of the sign, or one without a key. No
 * group that belongs to the set may have that label. */
typedef struct item_label veto_test(const struct guesser *guesser, size_t group,
                                    const struct sign *sign);

bool guesser_is_in_most_levels(const struct guesser *guesser, const struct spread *spread);

bool group_shows_sign(const struct item_group *group, const struct sign *sign);

bool term_takes_group(const struct term_draft *term, const struct item_group *group,
                      enum label_slot slot);

/* A selector for the term, with what is needed to leave out the items that do not belong. */
struct strbuf guesser_write_selector(struct guesser *guesser, const struct term_draft *term,
                                     const struct sign *sign, veto_test *veto);

/* The start comes first, since what marks it is no wall. */
void guess_start(struct guesser *guesser);
void guess_solid(struct guesser *guesser);
