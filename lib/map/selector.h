/* Selectors, such as layer=Ground|Lava,prop.collides=true. See collide(5). */
#pragma once

#include "base/decimal.h"
#include "map/selector/key.h"

enum term_test {
    TERM_EQUALS,
    TERM_DIFFERS,
    TERM_LESS, /* this and those after it compare with a number */
    TERM_AT_MOST,
    TERM_GREATER,
    TERM_AT_LEAST,
};

struct term {
    const char *text; /* as written, such as "prop.hp>0" */
    struct selector_key key;
    enum term_test test;
    struct names globs; /* of a comparison, just its number */
    struct decimal number;
    /* prop.a<=1 also spells a test of the property "a<", which wins if it is there. Else NULL. */
    const char *literal_name;
    bool lacks_number;   /* as in prop.a<=b, which can only be a test of the property "a<" */
    bool null_is_absent; /* see selector_without_nulls() */
};

static inline bool term_compares(const struct term *term)
{
    return term->test >= TERM_LESS;
}

/* One selector as written: all its terms hold. `*` has none. */
struct clause {
    const char *text;
    const struct term *terms;
    size_t count;
};

/* Any of its clauses holds. A zeroed selector has none, and matches nothing. */
struct selector {
    ARRAY(struct clause) clauses;
    string_array written; /* its alternatives as they were given, such as "@solid" or "@bounds" */
    bool bounds;          /* it also names @bounds, which is no item */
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

/* A copy for which a null property, such as an unset LDtk field, is absent unless the term spells
 * out `null`. Otherwise it is the text "null", which `*` matches. NULL gives NULL, as does a lack
 * of memory. */
const struct selector *selector_without_nulls(const struct selector *selector, struct arena *arena);

/* Is it written as a selector, and not as a file? That is `*`, `@...`, text with `=` before any
 * `#`, or nothing but comparisons of known keys with numbers. */
bool is_selector_text(const char *text);

/* The `#` that parts FILE#SELECTOR: the last one that a selector follows, where one without `=`
 * counts only if there is no other. NULL if there is none. */
const char *selector_split(const char *operand);

/* The value with backslashes added, so that a selector matches just it. NULL without memory. */
char *selector_quote(struct arena *arena, const char *value);

/* A cell's shape need not be in its place, so space_item_unshaped() will do for the item. scratch
 * is left as it was, but its `failed` is set when memory runs out. */
bool term_matches(const struct term *term, const struct item *item, struct arena *scratch);
bool clause_matches(const struct clause *clause, const struct item *item, struct arena *scratch);
bool selector_matches(const struct selector *selector, const struct item *item,
                      struct arena *scratch);

/* Does the value match one of the term's globs, or pass its comparison? A term with `!=` holds
 * when it finds none of the item's values, and any other when it finds one. */
bool term_finds(const struct term *term, const char *value);

/* A cell's id holds brackets, so a value also matches its own spelling. */
bool selector_glob_matches(const char *glob, const char *value);

/* Gives what is left of the selector for the cells of one kind: the terms on ids, of the clauses
 * whose other terms the sample passes. NULL gives NULL, as does a lack of memory. */
const struct selector *selector_for_kind(const struct selector *selector, const struct item *sample,
                                         struct arena *arena);

/* The bits of enum selector_reads for all its keys; none for NULL. */
unsigned selector_reads(const struct selector *selector);

/* Can the answer differ between cells of one kind? Not for NULL. */
bool selector_reads_ids(const struct selector *selector);
