/* Builds a text from pieces in an arena. Messages are made by the thousand, and copying pieces is
 * several times as fast as printf(). Nothing may rewind the arena while a phrase grows. */
#pragma once

#include "base/strbuf.h"
#include "check/rule.h"

/* Adds the selector as it was written, as in `layer=Walls or @bounds`. */
void describe_selector_to(struct strbuf *buffer, const struct selector *selector);

/* Adds the rule's `against`, with its shape from another file. */
void describe_against_to(struct strbuf *buffer, const struct rule *rule);

/* The text as a JSON string, the same before and after it is read back. Without memory it is
 * empty, and the arena's `failed` is set. */
const char *quote_json(struct arena *arena, const char *text);
