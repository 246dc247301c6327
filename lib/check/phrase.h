/* Builds a text from pieces in an arena. Messages are made by the thousand, and copying pieces is
 * several times as fast as printf(). Nothing may rewind the arena while a phrase grows. */
#pragma once

#include "base/source.h"
#include "check/rule.h"

struct phrase {
    struct arena *arena;
    char_array text;
};

/* Adds each of the strings. When memory runs out the arena's `failed` is set. */
#define PHRASE_ADD(phrase, ...) phrase_add(phrase, (const char *const[]){__VA_ARGS__, NULL})
void phrase_add(struct phrase *phrase, const char *const *pieces);

/* Adds the selector as it was written, as in `layer=Walls or @bounds`. */
void phrase_add_selector(struct phrase *phrase, const struct selector *selector);

/* Adds the rule's `against`, with its shape from another file. */
void phrase_add_against(struct phrase *phrase, const struct rule *rule);

static inline const char *phrase_text(const struct phrase *phrase)
{
    return phrase->text.count ? phrase->text.items : "";
}

/* The text as a JSON string, the same before and after it is read back. Without memory it is
 * empty, and the arena's `failed` is set. */
const char *quote_json(struct arena *arena, const char *text);
