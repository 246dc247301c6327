/* The words for items and relations, which messages, lists and pictures share. */
#pragma once

#include "map/map.h"
#include "relate/relate.h"

/* As in "must be inside" and "it is inside". */
extern const struct relation_verb {
    const char *infinitive, *present;
} relation_verbs[RELATION_COUNT];

/* As in `spawn 7 "north" (layer Things)` or `cell Walls[3,4]`; `with_level` adds an LDtk level.
 * Never NULL: when memory runs out the text lacks pieces, and the arena's `failed` is set. */
const char *item_describe(const struct item *item, bool with_level, struct arena *arena);
