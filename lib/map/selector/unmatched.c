#include "map/selector/unmatched.h"

#include <pthread.h>
#include <stdatomic.h>
#include <string.h>

#include "base/hash_table.h"
#include "base/text.h"
#include "map/selection.h"

enum {
    VALUES_KEPT = 200,
    VALUES_SHOWN = 20
};

#define EVERY_KEY (~0U)

/* The least values, in order: the same ones whatever the order in which they came. */
struct least_values {
    ARRAY(char *) list;
    bool by_number; /* numbers come first, in their own order */
};

/* What exists for one term: the values of its key, and for a property the names of all. */
struct term_facts {
    struct least_values values, properties;
    char *greatest; /* number among the values, for a comparison; or NULL */
    bool satisfied; /* the term alone matches some item */
};

struct watch {
    struct clause clause;
    const char *place;
    const struct selector *alone;
    atomic_bool matched;
    struct term_facts *known;

    const struct term *of_physics; /* its first term with a key of Godot scenes, or NULL */
    atomic_bool met_godot, met_other;
};

struct unmatched {
    pthread_mutex_t lock; /* over all `known` */
    ARRAY(struct watch *) watches;
    struct arena arena;
};

struct unmatched *unmatched_new(void)
{
    struct unmatched *unmatched = calloc(1, sizeof *unmatched);
    if (unmatched && pthread_mutex_init(&unmatched->lock, NULL) != 0) {
        free(unmatched);
        return NULL;
    }
    return unmatched;
}

static void free_values(struct least_values *values)
{
    for (size_t i = 0; i < values->list.count; i++) {
        free(values->list.items[i]);
    }
    free(values->list.items);
}

void unmatched_free(struct unmatched *unmatched)
{
    if (!unmatched) {
        return;
    }
    for (size_t i = 0; i < unmatched->watches.count; i++) {
        struct watch *watch = unmatched->watches.items[i];
        for (size_t k = 0; k < watch->clause.count; k++) {
            free_values(&watch->known[k].values);
            free_values(&watch->known[k].properties);
            free(watch->known[k].greatest);
        }
    }
    pthread_mutex_destroy(&unmatched->lock);
    arena_free(&unmatched->arena);
    free(unmatched);
}

static const struct term *physics_term(struct clause clause)
{
    for (size_t i = 0; i < clause.count; i++) {
        if (selector_key_is_of_physics(&clause.terms[i].key)) {
            return &clause.terms[i];
        }
    }
    return NULL;
}

/* Among the latest watches, which are those of that place. */
static bool is_watched(const struct unmatched *unmatched, struct clause clause, const char *place)
{
    struct watch *const *watches = unmatched->watches.items;
    for (size_t i = unmatched->watches.count; i > 0 && watches[i - 1]->place == place; i--) {
        if (watches[i - 1]->clause.text == clause.text) {
            return true;
        }
    }
    return false;
}

enum watch_kind {
    WATCH_RUN,
    WATCH_ALONE,
    WATCH_KEYS
};

static bool add_watches(struct unmatched *unmatched, const struct selector *selector,
                        const char *place, enum watch_kind kind, struct collide_error *err)
{
    for (size_t i = 0; i < selector->clauses.count; i++) {
        struct clause clause = selector->clauses.items[i];
        const struct term *of_physics = physics_term(clause);
        if (kind == WATCH_KEYS && (!of_physics || is_watched(unmatched, clause, place))) {
            continue;
        }
        struct watch *watch = ARENA_NEW(&unmatched->arena, struct watch, 1);
        struct term_facts *known = ARENA_NEW(&unmatched->arena, struct term_facts, clause.count);
        if (!watch || !known || !ARRAY_PUSH_IN(&unmatched->arena, &unmatched->watches, watch)) {
            return error_memory(err);
        }
        watch->clause = clause;
        watch->place = place;
        watch->alone = kind == WATCH_ALONE ? selector : NULL;
        watch->of_physics = of_physics;
        watch->known = known;
        for (size_t k = 0; k < clause.count; k++) {
            const struct term *term = &clause.terms[k];
            known[k].values.by_number = term_compares(term) || term->key.type == SELECTOR_TILE ||
                                        selector_key_reads(&term->key) == SELECTOR_READS_SHAPE;
        }
        atomic_init(&watch->matched, kind == WATCH_KEYS);
        atomic_init(&watch->met_godot, false);
        atomic_init(&watch->met_other, false);
    }
    return true;
}

bool unmatched_watch(struct unmatched *unmatched, const struct selector *selector,
                     const char *place, struct collide_error *err)
{
    return add_watches(unmatched, selector, place, WATCH_RUN, err);
}

bool unmatched_watch_alone(struct unmatched *unmatched, const struct selector *selector,
                           const char *place, struct collide_error *err)
{
    return add_watches(unmatched, selector, place, WATCH_ALONE, err);
}

bool unmatched_watch_keys(struct unmatched *unmatched, const struct selector *selector,
                          const char *place, struct collide_error *err)
{
    return add_watches(unmatched, selector, place, WATCH_KEYS, err);
}

static bool is_waiting(struct watch *watch, const struct selector *alone)
{
    return watch->alone == alone && !atomic_load(&watch->matched);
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

static bool note_term(struct term_facts *known, const struct term *term, const struct item *item,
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

/* Notes an item that does not match. If one with its attributes has been noted, `fresh` says, in
 * the bits of enum selector_reads, which keys can still have new values. */
static bool note_item(struct unmatched *unmatched, struct watch *watch, const struct item *item,
                      unsigned fresh, struct arena *scratch)
{
    struct arena_mark mark = arena_mark(scratch);
    bool ok = true;
    pthread_mutex_lock(&unmatched->lock);
    for (size_t i = 0; ok && i < watch->clause.count; i++) {
        const struct term *term = &watch->clause.terms[i];
        if (fresh == EVERY_KEY || (fresh & selector_key_reads(&term->key))) {
            ok = note_term(&watch->known[i], term, item, scratch);
        }
    }
    pthread_mutex_unlock(&unmatched->lock);
    arena_rewind(scratch, mark);
    return ok && !scratch->failed;
}

static bool count_item(struct unmatched *unmatched, struct watch *watch, const struct item *item,
                       struct arena *scratch)
{
    if (!clause_matches(&watch->clause, item, scratch)) {
        return note_item(unmatched, watch, item, EVERY_KEY, scratch);
    }
    atomic_store(&watch->matched, true);
    return !scratch->failed;
}

static bool count_space(struct unmatched *unmatched, struct watch *watch, const struct space *space,
                        struct arena *scratch)
{
    struct selector alone = {.clauses = {&watch->clause, 1, 1}};
    struct selection selection;
    if (!selection_make(&selection, scratch, space, &alone, NULL)) {
        return false;
    }
    if (!selection_is_empty(&selection, scratch)) {
        atomic_store(&watch->matched, true);
        return !scratch->failed;
    }
    unsigned reads = selection.reads;
    bool ok = selection_make(&selection, scratch, space, NULL, NULL);
    const struct attributes *last = NULL;
    struct hash_table cell_kinds = {0};
    item_ref ref;
    for (struct selection_cursor at = {0}; ok && selection_next(&selection, &at, scratch, &ref);) {
        struct item item = space_item_unshaped(space, ref);
        bool is_cell = item_is_placed_cell(&item);
        uintptr_t kind = (uintptr_t)item.attributes;
        unsigned fresh =
            reads & (is_cell ? SELECTOR_READS_ID : SELECTOR_READS_ID | SELECTOR_READS_SHAPE);
        if (item.attributes != last &&
            (!is_cell || hash_table_add(&cell_kinds, scratch, &kind, sizeof kind))) {
            fresh = EVERY_KEY;
        }
        ok = !fresh || note_item(unmatched, watch, &item, fresh, scratch);
        last = item.attributes;
    }
    return ok && !scratch->failed;
}

static void note_format(struct watch *watch, const struct item *item)
{
    atomic_store(item->attributes->physics ? &watch->met_godot : &watch->met_other, true);
}

/* All items of a map are of one format, so the first of each space will do. */
static bool note_map_format(struct watch *watch, const struct map *map, struct arena *scratch)
{
    for (size_t i = 0; i < map->spaces.count; i++) {
        struct selection all;
        struct selection_cursor at = {0};
        item_ref ref;
        if (!selection_make(&all, scratch, map->spaces.items[i], NULL, NULL)) {
            return false;
        }
        if (selection_next(&all, &at, scratch, &ref)) {
            struct item item = space_item_unshaped(map->spaces.items[i], ref);
            note_format(watch, &item);
        }
    }
    return !scratch->failed;
}

bool unmatched_count_map(struct unmatched *unmatched, const struct map *map,
                         const struct selector *alone, struct collide_error *err)
{
    struct arena scratch = {0};
    bool ok = true;
    for (size_t i = 0; i < unmatched->watches.count; i++) {
        struct watch *watch = unmatched->watches.items[i];
        if (ok && watch->of_physics && watch->alone == alone && !atomic_load(&watch->met_godot)) {
            ok = note_map_format(watch, map, &scratch);
            arena_reset(&scratch);
        }
        for (size_t k = 0; ok && k < map->spaces.count && is_waiting(watch, alone); k++) {
            ok = count_space(unmatched, watch, map->spaces.items[k], &scratch);
            arena_reset(&scratch);
        }
    }
    arena_free(&scratch);
    return ok || error_memory(err);
}

bool unmatched_count_item(struct unmatched *unmatched, const struct item *item,
                          const struct selector *alone, struct collide_error *err)
{
    for (size_t i = 0; i < unmatched->watches.count; i++) {
        struct watch *watch = unmatched->watches.items[i];
        if (watch->of_physics && watch->alone == alone) {
            note_format(watch, item);
        }
        if (is_waiting(watch, alone)) {
            struct arena scratch = {0};
            bool ok = count_item(unmatched, watch, item, &scratch);
            arena_free(&scratch);
            if (!ok) {
                return error_memory(err);
            }
        }
    }
    return true;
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

static void explain_term(const struct term *term, const struct term_facts *known,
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

static void explain_clause(const struct watch *watch, struct collide_error *message)
{
    size_t failing = 0;
    for (size_t i = 0; i < watch->clause.count; i++) {
        failing += !watch->known[i].satisfied;
    }
    error_set(message, "selector '%.200s' matches nothing%s", watch->clause.text,
              !failing && watch->clause.count ? ", though each part does" : "");
    for (size_t i = 0; i < watch->clause.count; i++) {
        if (!failing || !watch->known[i].satisfied) {
            explain_term(&watch->clause.terms[i], &watch->known[i], message);
        }
    }
}

static void explain_foreign_key(const struct watch *watch, struct collide_error *message)
{
    const struct selector_key *key = &watch->of_physics->key;
    error_set(message, "selector '%.200s': no item has %s, which is a key of Godot scenes; ",
              watch->clause.text, key->text);
    if (key->type == SELECTOR_TYPE) {
        error_append(message, "did you mean 'class' or 'kind'?");
    } else {
        error_append(message, "did you mean 'prop.%s'?", key->text);
    }
}

bool unmatched_next(const struct unmatched *unmatched, size_t *position,
                    struct collide_error *message)
{
    while (*position < unmatched->watches.count) {
        struct watch *watch = unmatched->watches.items[(*position)++];
        if (atomic_load(&watch->met_other) && !atomic_load(&watch->met_godot)) {
            explain_foreign_key(watch, message);
        } else if (!atomic_load(&watch->matched)) {
            explain_clause(watch, message);
        } else {
            continue;
        }
        if (watch->place) {
            error_within(message, "%s", watch->place);
        }
        return true;
    }
    return false;
}
