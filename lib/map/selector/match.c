/* Tests items against selectors. */
#include <string.h>

#include "base/glob.h"
#include "map/selector.h"

bool selector_glob_matches(const char *glob, const char *value)
{
    return strcmp(glob, value) == 0 || glob_matches(glob, value);
}

static bool any_glob_matches(const struct term *term, const char *value)
{
    for (size_t i = 0; i < term->globs.count; i++) {
        if (selector_glob_matches(term->globs.list[i], value)) {
            return true;
        }
    }
    return false;
}

static bool comparison_holds(const struct term *term, const char *value)
{
    struct decimal number;
    if (!decimal_parse(value, value + strlen(value), &number)) {
        return false;
    }
    int order = decimal_compare(number, term->number);
    switch (term->test) {
    case TERM_LESS:
        return order < 0;
    case TERM_AT_MOST:
        return order <= 0;
    case TERM_GREATER:
        return order > 0;
    default:
        return order >= 0;
    }
}

bool term_finds(const struct term *term, const char *value)
{
    return term_compares(term) ? comparison_holds(term, value) : any_glob_matches(term, value);
}

static bool has_null(const struct term *term, const struct item *item)
{
    const struct property *property =
        properties_find(selector_key_properties(&term->key, item), term->key.path.name);
    return property && property_is_null(property);
}

static bool finds_any(const struct term *term, const struct item *item, struct arena *scratch)
{
    if (term->null_is_absent && has_null(term, item)) {
        return false;
    }
    if (term->literal_name) {
        const struct property *literal =
            properties_find(selector_key_properties(&term->key, item), term->literal_name);
        if (literal) {
            return any_glob_matches(term, literal->text);
        }
    }
    bool is_single = selector_key_is_single(&term->key);
    if (is_single || selector_key_has_path(&term->key)) {
        const char *value = selector_key_value(&term->key, item, scratch);
        if (value || is_single) {
            return value && term_finds(term, value);
        }
    }
    named_values values = selector_key_values(&term->key, item, scratch);
    for (size_t i = 0; i < values.count; i++) {
        if (term_finds(term, values.items[i].text)) {
            return true;
        }
    }
    return false;
}

bool clause_matches(const struct clause *clause, const struct item *item, struct arena *scratch)
{
    struct arena_mark mark = arena_mark(scratch);
    bool matches = true;
    for (size_t i = 0; matches && i < clause->count; i++) {
        const struct term *term = &clause->terms[i];
        matches = finds_any(term, item, scratch) != (term->test == TERM_DIFFERS);
    }
    arena_rewind(scratch, mark);
    return matches;
}

bool term_matches(const struct term *term, const struct item *item, struct arena *scratch)
{
    return clause_matches(&(struct clause){term->text, term, 1}, item, scratch);
}

bool selector_matches(const struct selector *selector, const struct item *item,
                      struct arena *scratch)
{
    for (size_t i = 0; i < selector->clauses.count; i++) {
        if (clause_matches(&selector->clauses.items[i], item, scratch)) {
            return true;
        }
    }
    return false;
}

const struct selector *selector_for_kind(const struct selector *selector, const struct item *sample,
                                         struct arena *arena)
{
    struct selector *left = selector ? ARENA_NEW(arena, struct selector, 1) : NULL;
    for (size_t i = 0; left && i < selector->clauses.count; i++) {
        const struct clause *clause = &selector->clauses.items[i];
        ARRAY(struct term) id_terms = {0};
        bool passes = true;
        for (size_t k = 0; passes && k < clause->count; k++) {
            const struct term *term = &clause->terms[k];
            if (term->key.type == SELECTOR_ID) {
                (void)ARRAY_PUSH_IN(arena, &id_terms, *term);
            } else {
                passes = term_matches(term, sample, arena);
            }
        }
        struct clause rest = {clause->text, id_terms.items, id_terms.count};
        if (passes) {
            (void)ARRAY_PUSH_IN(arena, &left->clauses, rest);
        }
    }
    return arena->failed ? NULL : left;
}

const struct selector *selector_without_nulls(const struct selector *selector, struct arena *arena)
{
    struct selector *copy = selector ? ARENA_NEW(arena, struct selector, 1) : NULL;
    if (!copy || !selector_join(copy, selector, arena)) {
        return NULL;
    }
    for (size_t i = 0; i < copy->clauses.count; i++) {
        struct clause *clause = &copy->clauses.items[i];
        struct term *terms = ARENA_NEW(arena, struct term, clause->count + 1);
        if (!terms) {
            return NULL;
        }
        for (size_t k = 0; k < clause->count; k++) {
            terms[k] = clause->terms[k];
            bool spells_null = text_find("null", terms[k].globs.list, terms[k].globs.count) >= 0;
            terms[k].null_is_absent = selector_key_has_path(&terms[k].key) && !spells_null;
        }
        clause->terms = terms;
    }
    return copy;
}

unsigned selector_reads(const struct selector *selector)
{
    unsigned reads = 0;
    for (size_t i = 0; selector && i < selector->clauses.count; i++) {
        for (size_t k = 0; k < selector->clauses.items[i].count; k++) {
            reads |= selector_key_reads(&selector->clauses.items[i].terms[k].key);
        }
    }
    return reads;
}

bool selector_reads_ids(const struct selector *selector)
{
    return selector_reads(selector) & SELECTOR_READS_ID;
}
