/* Guesses which items of a game are walls, and which mark where the player starts. A wrong guess
 * does more harm than none, so weak signs count only where the maps bear them out. */
#pragma once

#include "check/init/survey.h"

struct guessed_set {
    string_array selectors; /* none if nothing marks such items; each matches some item */
    size_t count;           /* of the items */
    size_t level_count;     /* of the levels that have any */
};

struct guesses {
    struct guessed_set solid, start;
    const bool *is_in_a_set; /* for each group of the survey */
    bool solid_is_painted;   /* it rests on the names of layers of pictures alone */
    bool first_tile_is_open; /* `solid` leaves out tile 0 of its layers */
};

/* The guesses live in the arena, whose `failed` is set when memory runs out. */
struct guesses guess_sets(const struct survey *survey, struct arena *arena);

/* Does the same for a game that is all Godot scenes. */
struct guesses guess_godot_sets(const struct survey *survey, struct arena *arena);
