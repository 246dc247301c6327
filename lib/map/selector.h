/* Selectors, such as layer=Ground|Lava,prop.collides=true. See collide(5). */
#pragma once

#include "map/map.h"

enum selector_key {
    KEY_ID,
    KEY_NAME,
    KEY_CLASS,
    KEY_LAYER,
    KEY_GROUP,
    KEY_LEVEL,
    KEY_KIND,
    KEY_TAG,
    KEY_VISIBLE,
    KEY_FILE,
    KEY_PROP,
    KEY_LAYERPROP,
};

struct term {
    enum selector_key key;
    const char *key_text; /* as written, such as "prop.solid" */
    const char *property; /* for KEY_PROP and KEY_LAYERPROP */
    struct names globs;
    bool negated;
};

/* One selector as written: all its terms hold. `*` has none. */
struct clause {
    const char *text;
    const struct term *terms;
    size_t count;
};

/* Any of its clauses holds. A zeroed selector has none, and matches nothing. */
struct selector {
    ARRAY(struct clause) clauses;
    bool bounds; /* it also names @bounds, which is no item */
};

/* `*`, and `kind!=cell`, which most rules and `pairs` select by default. */
extern const struct selector all_items, all_but_cells;

struct named_selector {
    const char *name; /* without the @ */
    struct selector selector;
};

struct selector_sets {
    const struct named_selector *list;
    size_t count;
};

/* Adds text as one more alternative. @NAME is looked up in sets, which may be NULL. A message
 * quotes the selector and says what was meant. All is copied into the arena. */
bool selector_add(struct selector *selector, struct arena *arena, const char *text,
                  const struct selector_sets *sets, struct collide_error *err);

/* As selector_add(), where @bounds will not do. */
bool selector_add_items(struct selector *selector, struct arena *arena, const char *text,
                        const struct selector_sets *sets, struct collide_error *err);

/* Adds the clauses of `from`, or `*` for NULL. Fails when memory runs out. */
bool selector_join(struct selector *to, const struct selector *from, struct arena *arena);

/* Is it written as a selector (`*`, `@...`, or `=` before any `#`) and not as a file? */
bool is_selector_text(const char *text);

/* The `#` that parts FILE#SELECTOR: the last one that a selector follows. NULL if there is none. */
const char *selector_split(const char *operand);

/* The value with backslashes added, so that a selector matches just it. NULL without memory. */
char *selector_quote(struct arena *arena, const char *value);

/* scratch is for the text of ids, and is left as it was; see its `failed`. */
bool clause_matches(const struct clause *clause, const struct item *item, struct arena *scratch);
bool selector_matches(const struct selector *selector, const struct item *item,
                      struct arena *scratch);

/* The values that the item has for a term's key: none, one, or its groups or tags. `one` is
 * room for a single value. */
struct names term_values(const struct term *term, const struct item *item, const char **one,
                         struct arena *scratch);

/* Can the answer differ between items that share their attributes? Not for NULL. */
bool selector_reads_ids(const struct selector *selector);
