/* Drafts a rules file for a game. survey.h sorts its items, guess.h guesses the walls and
 * the start, and trial.h tries each rule before it is written. */
#pragma once

#include "load/operand.h"
#include "map/map.h"

struct init_input {
    const struct map *maps; /* one that could not be read is zeroed */
    size_t map_count;
    string_array operands;   /* from which the maps were found */
    struct file_globs globs; /* as typed */
    map_operand_array found; /* from those operands */
    const char *filter;      /* the file of --jq, or NULL */
};

/* How many Tiled maps, LDtk levels and scenes were read. */
size_t init_count_levels(const struct init_input *input);

struct init_result {
    const char *text;    /* of a rules file in the working folder */
    const char *summary; /* a few lines for the user, on what was guessed */
};

/* The result is in the arena. A rule that the maps break is left out, or made a warning where so
 * few items break it that those are likely faults. */
bool init_draft_rules(const struct init_input *input, struct arena *arena, struct init_result *out,
                      struct collide_error *err);
