/* The key of a baseline's entry, apart from its file and rule. It is the JSON text that the file
 * holds, spelt in one way, so that equal keys are equal bytes.
 *
 * All results are in the arena, whose `failed` is set when memory runs out. */
#pragma once

#include "check/finding.h"

/* How an entry names the items of its finding. */
enum baseline_form {
    BASELINE_BY_IDENTITY, /* "items" */
    BASELINE_BY_ID,       /* "ids", as in version 1: a counted id stands as any other */
    BASELINE_FORM_COUNT
};

extern const char *const baseline_form_keys[BASELINE_FORM_COUNT];

struct baseline_key {
    enum baseline_form form;
    const char *level, *part; /* either may be NULL */
    string_array items;       /* from the two functions below, in any order */
    bool is_note;
};

/* Spells an id. Ids compare as they print, so "7" is 7. */
const char *baseline_spell_id(struct arena *arena, const char *id, bool is_number);

/* Spells the identity of an item that has no id. */
const char *baseline_spell_identity(struct arena *arena, const struct item_identity *identity);

/* Gives the members of the entry, without braces. Sorts the key's items. */
const char *baseline_key_text(struct arena *arena, struct baseline_key key);

/* Gives the text of the key that an entry of that form has for the finding. */
const char *baseline_key_of(struct arena *arena, const struct finding *finding,
                            enum baseline_form form);
