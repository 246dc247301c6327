/* Fingerprints: a number for each finding that stays the same from run to run, on every machine and
 * in every release. CI services and links store them, so the recipe must never change.
 *
 * A fingerprint is the FNV-1a hash of these bytes, as base/fnv.h spells texts and numbers:
 *   - as texts, the rule's name, the file, the level and the part, the last two "" when absent;
 *   - as numbers, the identity_hash() of each item, the least first;
 *   - as a number, how many findings with all those bytes were made before it in the run.
 * The file is the path from the nearest folder above it that holds .collide.json or .git, or its
 * bare name where there is no such folder. */
#pragma once

#include "check/finding.h"

/* Gives each finding of a run its fingerprint. Call it once, with the findings of every map, before
 * a baseline takes any away. */
bool fingerprints_assign(finding_array *const *maps, size_t count, struct collide_error *err);

/* Sixteen hexadecimal digits in lower case. */
struct fingerprint_text {
    char text[17];
};
struct fingerprint_text fingerprint_text(uint64_t fingerprint);
