/* Parses selectors, and tells them from the names of files. */
#include "map/selector.h"

#include <string.h>

#include "base/glob.h"
#include "base/text.h"

const struct selector all_items = {.clauses = {&(struct clause){.text = "*"}, 1, 1},
                                   .written = {(const char *[]){"*"}, 1, 1}};
static const struct term no_cell = {.text = "kind!=cell",
                                    .key = {.type = SELECTOR_KIND, .text = "kind"},
                                    .test = TERM_DIFFERS,
                                    .globs = {&item_kind_names[KIND_CELL], 1}};
const struct selector all_but_cells = {
    .clauses = {&(struct clause){"kind!=cell", &no_cell, 1}, 1, 1},
    .written = {(const char *[]){"kind!=cell"}, 1, 1}};

/* The first of `stops` that is not escaped or within brackets, or else the end. */
static const char *find_stop(const char *text, const char *stops)
{
    bool may_close = true;
    while (*text && !strchr(stops, *text)) {
        const char *after_set = *text == '[' && may_close ? glob_skip_set(text) : NULL;
        may_close = may_close && (*text != '[' || after_set);
        if (after_set && !memchr(text, '=', (size_t)(after_set - text))) {
            text = after_set;
        } else {
            text += *text == '\\' && text[1] ? 2 : 1;
        }
    }
    return text;
}

static bool any_matches(const char *glob, const char *const *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (selector_glob_matches(glob, values[i])) {
            return true;
        }
    }
    return false;
}

/* Where the values are a fixed set, a typo is caught even under `!=`. */
static bool check_value(const struct term *term, const char *glob, struct collide_error *err)
{
    enum selector_key_type type = term->key.type;
    if (type == SELECTOR_KIND && !any_matches(glob, item_kind_names, KIND_COUNT)) {
        return error_unknown(err, "kind", glob, item_kind_names, KIND_COUNT);
    }
    size_t truths = COUNT_OF(selector_truth_names);
    if (selector_key_is_boolean(&term->key) && !any_matches(glob, selector_truth_names, truths)) {
        return error_unknown(err, "value", glob, selector_truth_names, truths);
    }
    return true;
}

/* Where the pieces of a term lie. */
struct term_spelling {
    const char *start;
    const char *equals; /* its first `=`, or NULL */
    const char *sign;   /* the `<` or `>` just before that, or without one the last; else NULL */
    const char *value, *end;
};

static struct term_spelling spell_term(const char *text)
{
    struct term_spelling term = {.start = skip_spaces(text)};
    const char *stop = find_stop(term.start, "=,");
    for (const char *at = term.start; at < stop; at += *at == '\\' && at[1] ? 2 : 1) {
        if ((*at == '<' || *at == '>') && (*stop != '=' || at + 1 == stop)) {
            term.sign = at;
        }
    }
    if (*stop == '=') {
        term.equals = stop;
        term.value = stop + 1;
        term.end = find_stop(term.value, ",");
    } else {
        term.value = term.sign ? term.sign + 1 : stop;
        term.end = stop;
    }
    return term;
}

static bool is_comparison(const struct term_spelling *term)
{
    struct decimal number;
    return term->sign && decimal_parse(term->value, term->end, &number);
}

static bool parse_comparison(struct term *term, struct arena *arena,
                             const struct term_spelling *spelt, struct collide_error *err)
{
    if (!selector_key_parse(&term->key, arena, spelt->start, (size_t)(spelt->sign - spelt->start),
                            err)) {
        return false;
    }
    if (selector_key_has_fixed_values(&term->key)) {
        return error_set(err, "%s is never a number; use = or !=", term->key.text);
    }
    if (*spelt->sign == '<') {
        term->test = spelt->equals ? TERM_AT_MOST : TERM_LESS;
    } else {
        term->test = spelt->equals ? TERM_AT_LEAST : TERM_GREATER;
    }
    const char *number = term->text + (spelt->value - spelt->start);
    if (!decimal_parse(number, number + strlen(number), &term->number)) {
        return error_set(err, "expected one number after '%.*s', found '%.80s'",
                         (int)(spelt->value - spelt->sign), spelt->sign, number);
    }
    term->globs = (struct names){arena_copy(arena, &number, sizeof number), 1};
    if (spelt->equals && selector_key_has_path(&term->key)) {
        term->literal_name = arena_printf(arena, "%s%c", term->key.path.name, *spelt->sign);
    }
    return !arena->failed || error_memory(err);
}

static bool parse_equality(struct term *term, struct arena *arena,
                           const struct term_spelling *spelt, struct collide_error *err)
{
    const char *at = spelt->equals;
    bool negated = at > spelt->start && at[-1] == '!';
    term->test = negated ? TERM_DIFFERS : TERM_EQUALS;
    term->lacks_number = spelt->sign != NULL;
    size_t key_length = (size_t)(at - spelt->start) - (negated ? 1 : 0);
    if (!selector_key_parse(&term->key, arena, spelt->start, key_length, err)) {
        return false;
    }
    string_array globs = {0};
    do {
        const char *start = at + 1;
        at = find_stop(start, "|,");
        const char *glob = arena_strndup(arena, start, (size_t)(at - start));
        if (!glob || !ARRAY_PUSH_IN(arena, &globs, glob)) {
            return error_memory(err);
        }
        if (!check_value(term, glob, err)) {
            return false;
        }
    } while (*at == '|');
    term->globs = (struct names){globs.items, globs.count};
    return true;
}

/* The name of a property may end in `<` or `>`, so prop.a<=b tests the property "a<". */
static bool is_equality(const struct term_spelling *term)
{
    if (!term->equals || is_comparison(term)) {
        return false;
    }
    return !term->sign || memchr(term->start, '.', (size_t)(term->sign - term->start));
}

static bool parse_term(struct term *term, struct arena *arena, const char **text,
                       struct collide_error *err)
{
    struct term_spelling spelt = spell_term(*text);
    *text = spelt.end;
    *term =
        (struct term){.text = arena_strndup(arena, spelt.start, (size_t)(spelt.end - spelt.start))};
    if (!term->text) {
        return error_memory(err);
    }
    if (is_equality(&spelt)) {
        return parse_equality(term, arena, &spelt, err);
    }
    if (spelt.sign) {
        return parse_comparison(term, arena, &spelt, err);
    }
    return error_set(err, "expected KEY=VALUE or KEY!=VALUE, such as layer=Walls, found '%s'",
                     term->text);
}

static bool add_clause(struct selector *selector, struct arena *arena, struct clause clause,
                       struct collide_error *err)
{
    /* Sets that name sets would otherwise double in size at every step. */
    for (size_t i = 0; i < selector->clauses.count; i++) {
        if (selector->clauses.items[i].text == clause.text) {
            return true;
        }
    }
    return (clause.text && ARRAY_PUSH_IN(arena, &selector->clauses, clause)) || error_memory(err);
}

static bool add_terms(struct selector *selector, struct arena *arena, const char *text,
                      struct collide_error *err)
{
    ARRAY(struct term) terms = {0};
    for (const char *at = text; strcmp(text, "*") != 0; at++) {
        struct term term;
        if (!parse_term(&term, arena, &at, err)) {
            return false;
        }
        if (!ARRAY_PUSH_IN(arena, &terms, term)) {
            return error_memory(err);
        }
        if (!*at) {
            break;
        }
    }
    return add_clause(selector, arena,
                      (struct clause){arena_strdup(arena, text), terms.items, terms.count}, err);
}

static bool add_set(struct selector *selector, struct arena *arena, const char *name,
                    const struct selector_sets *sets, struct collide_error *err)
{
    size_t count = sets ? sets->count : 0;
    for (size_t i = 0; i < count; i++) {
        const struct selector *set = &sets->list[i].selector;
        if (strcmp(sets->list[i].name, name) != 0) {
            continue;
        }
        selector->bounds |= set->bounds;
        bool ok = true;
        for (size_t k = 0; ok && k < set->clauses.count; k++) {
            ok = add_clause(selector, arena, set->clauses.items[k], err);
        }
        return ok;
    }
    if (strcmp(name, "bounds") == 0) {
        selector->bounds = true;
        return true;
    }
    if (strpbrk(name, ",|")) {
        return error_set(err, "a set stands alone; list alternatives one by one");
    }
    const char **names = ARENA_NEW(arena, const char *, count + 1);
    if (!names) {
        return error_memory(err);
    }
    for (size_t i = 0; i <= count; i++) {
        names[i] = i < count ? sets->list[i].name : "bounds";
    }
    return error_unknown(err, "set", name, names, count + 1);
}

bool selector_add(struct selector *selector, struct arena *arena, const char *text,
                  const struct selector_sets *sets, struct collide_error *err)
{
    bool ok = text[0] == '@' ? add_set(selector, arena, text + 1, sets, err)
                             : add_terms(selector, arena, text, err);
    if (!ok) {
        return error_within(err, "selector '%.200s'", text);
    }
    const char *written = arena_strdup(arena, text);
    if (!written || !ARRAY_PUSH_IN(arena, &selector->written, written)) {
        return error_memory(err);
    }
    return true;
}

bool selector_add_items(struct selector *selector, struct arena *arena, const char *text,
                        const struct selector_sets *sets, struct collide_error *err)
{
    if (!selector_add(selector, arena, text, sets, err)) {
        return false;
    }
    return !selector->bounds ||
           error_set(err, "@bounds is no item; only check can test against it");
}

/* Is it a selector by a mark that no key is needed to recognise? */
static bool has_selector_mark(const char *text)
{
    bool forced_path =
        text[0] == '/' || text_starts_with(text, "./") || text_starts_with(text, "../");
    return strcmp(text, "*") == 0 || text[0] == '@' ||
           (!forced_path && text[strcspn(text, "=#")] == '=');
}

/* Every term must be whole, so that tile>3.json is still a file. */
static bool is_all_comparisons(const char *text)
{
    if (strchr(text, '#')) {
        return false;
    }
    for (;;) {
        struct term_spelling term = spell_term(text);
        if (!is_comparison(&term) ||
            !selector_key_is_known(term.start, (size_t)(term.sign - term.start))) {
            return false;
        }
        if (!*term.end) {
            return true;
        }
        text = term.end + 1;
    }
}

bool is_selector_text(const char *text)
{
    return has_selector_mark(text) || is_all_comparisons(text);
}

const char *selector_split(const char *operand)
{
    const char *split = NULL;
    for (const char *hash = operand; (hash = strchr(hash, '#')); hash++) {
        bool in_folder_name = hash[1 + strcspn(hash + 1, "=/")] == '/';
        if (hash > operand && hash[-1] != '\\' && !in_folder_name &&
            (split ? has_selector_mark(hash + 1) : is_selector_text(hash + 1))) {
            split = hash;
        }
    }
    return split;
}

char *selector_quote(struct arena *arena, const char *value)
{
    char *quoted = arena_alloc(arena, 2 * strlen(value) + 1);
    if (!quoted) {
        return NULL;
    }
    char *to = quoted;
    for (; *value; value++) {
        if (strchr("\\,|*?[", *value)) {
            *to++ = '\\';
        }
        *to++ = *value;
    }
    *to = '\0';
    return quoted;
}

bool selector_join(struct selector *to, const struct selector *from, struct arena *arena)
{
    from = from ? from : &all_items;
    for (size_t i = 0; i < from->clauses.count; i++) {
        if (!ARRAY_PUSH_IN(arena, &to->clauses, from->clauses.items[i])) {
            return false;
        }
    }
    for (size_t i = 0; i < from->written.count; i++) {
        if (!ARRAY_PUSH_IN(arena, &to->written, from->written.items[i])) {
            return false;
        }
    }
    return true;
}
