#include "map/selector/term_facts.h"

#include <string.h>

#include "base/text.h"

enum {
    VALUES_KEPT = 200,
    VALUES_SHOWN = 20
};

void term_facts_begin(struct term_facts *known, const struct term *term)
{
    *known = (struct term_facts){0};
    known->values.by_number = term_compares(term) || term->key.type == SELECTOR_TILE ||
                              selector_key_reads(&term->key) == SELECTOR_READS_SHAPE;
}

static void free_values(struct least_values *values)
{
    for (size_t i = 0; i < values->list.count; i++) {
        free(values->list.items[i]);
    }
    free(values->list.items);
}

void term_facts_free(struct term_facts *known)
{
    free_values(&known->values);
    free_values(&known->properties);
    free(known->greatest);
}

static bool read_number(const char *text, struct decimal *out)
{
    return decimal_parse(text, text + strlen(text), out);
}

static int compare_by_number(const char *a, const char *b)
{
    struct decimal number_a;
    struct decimal number_b;
    bool a_is_number = read_number(a, &number_a);
    bool b_is_number = read_number(b, &number_b);
    if (a_is_number != b_is_number) {
        return a_is_number ? -1 : 1;
    }
    int order = a_is_number ? decimal_compare(number_a, number_b) : 0;
    return order ? order : strcmp(a, b);
}

static bool note_greatest(struct term_facts *known, const char *value)
{
    struct decimal number;
    if (!read_number(value, &number) ||
        (known->greatest && compare_by_number(value, known->greatest) <= 0)) {
        return true;
    }
    size_t size = strlen(value) + 1;
    char *copy = malloc(size);
    if (!copy) {
        return false;
    }
    free(known->greatest);
    known->greatest = memcpy(copy, value, size);
    return true;
}

static bool note_value(struct least_values *values, const char *value)
{
    size_t low = 0;
    for (size_t high = values->list.count; low < high;) {
        size_t middle = (low + high) / 2;
        const char *other = values->list.items[middle];
        int order = values->by_number ? compare_by_number(value, other) : strcmp(value, other);
        if (order == 0) {
            return true;
        }
        if (order < 0) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    if (!*value) {
        return true;
    }
    if (values->list.count == VALUES_KEPT) {
        if (low == VALUES_KEPT) {
            return true;
        }
        free(values->list.items[--values->list.count]);
    }
    size_t size = strlen(value) + 1;
    char *copy = malloc(size);
    if (!copy || !ARRAY_ROOM(&values->list, 1)) {
        free(copy);
        return false;
    }
    char **at = values->list.items + low;
    memmove(at + 1, at, (values->list.count++ - low) * sizeof *at);
    *at = memcpy(copy, value, size);
    return true;
}

bool term_facts_note(struct term_facts *known, const struct term *term, const struct item *item,
                     struct arena *scratch)
{
    bool ok = true;
    named_values values = selector_key_values(&term->key, item, scratch);
    for (size_t i = 0; ok && i < values.count; i++) {
        const char *value = values.items[i].text;
        ok = note_value(&known->values, value) &&
             (!term_compares(term) || note_greatest(known, value));
    }
    if (selector_key_has_path(&term->key)) {
        const char *plain = selector_key_value(&term->key, item, scratch); /* which may be "null" */
        ok = ok && (!plain || note_value(&known->values, plain));
        struct properties all = selector_key_properties(&term->key, item);
        for (size_t i = 0; ok && i < all.count; i++) {
            ok = note_value(&known->properties, all.list[i].name);
        }
    }
    known->satisfied = known->satisfied || term_matches(term, item, scratch);
    return ok;
}

static void list_values(const struct least_values *values, struct collide_error *message)
{
    size_t shown = values->list.count < VALUES_SHOWN ? values->list.count : VALUES_SHOWN;
    for (size_t i = 0; i < shown; i++) {
        error_append(message, "%s%.40s", i ? ", " : "", values->list.items[i]);
    }
    error_append(message, "%s", shown < values->list.count ? ", ..." : "");
}

static void suggest(const char *word, const struct least_values *values,
                    struct collide_error *message)
{
    const char *meant =
        text_suggest(word, (const char *const *)values->list.items, values->list.count);
    if (meant && strcmp(meant, word) != 0) {
        error_append(message, " (did you mean '%s'?)", meant);
    }
}

void term_facts_explain(const struct term_facts *known, const struct term *term,
                        struct collide_error *message)
{
    if (known->values.list.count) {
        error_append(message, "; %s is one of: ", term->key.text);
        list_values(&known->values, message);
        if (known->greatest && known->values.list.count > VALUES_SHOWN) {
            error_append(message, " (the greatest is %.40s)", known->greatest);
        }
        if (!known->satisfied && term->test == TERM_EQUALS && !known->values.by_number &&
            term->key.type != SELECTOR_ID) {
            suggest(term->globs.list[0], &known->values, message);
        }
    } else if (term->lacks_number) {
        error_append(message, "; in '%.80s', a comparison needs one number", term->text);
    } else if (known->properties.list.count) {
        error_append(message, "; no item has %s, but there are: ", term->key.text);
        list_values(&known->properties, message);
        suggest(term->key.path.name, &known->properties, message);
    } else {
        error_append(message, "; no item has any %s", term->key.text);
    }
}
