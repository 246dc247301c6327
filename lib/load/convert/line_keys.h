/* Tells a filter on which lines the parts of its input stand. */
#pragma once

#include "base/source.h"

/* Appends the JSON to `out`, with a last member "$line" in each object that is an element of an
 * array. All else is copied byte for byte, so numbers and the order of keys stay as written, and
 * text that is not JSON stays so. A message does not name the file. */
bool line_keys_add(struct text json, char_array *out, struct collide_error *err);
