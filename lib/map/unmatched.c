#include "map/unmatched.h"

#include <pthread.h>
#include <stdatomic.h>
#include <string.h>

#include "base/text.h"
#include "map/selection.h"

enum {
    VALUES_KEPT = 200,
    VALUES_SHOWN = 20
};

/* The least values, in order: the same ones whatever the order in which they came. */
struct least_values {
    ARRAY(char *) list;
};

/* What exists for one term: the values of its key, and for a property the names of all. */
struct term_facts {
    struct least_values values, properties;
    bool satisfied; /* the term alone matches some item */
};

struct watch {
    struct clause clause;
    const char *place;
    const struct selector *alone;
    atomic_bool matched;
    struct term_facts *known;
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
        }
    }
    pthread_mutex_destroy(&unmatched->lock);
    arena_free(&unmatched->arena);
    free(unmatched);
}

static bool add_watches(struct unmatched *unmatched, const struct selector *selector,
                        const char *place, bool alone, struct collide_error *err)
{
    for (size_t i = 0; i < selector->clauses.count; i++) {
        struct clause clause = selector->clauses.items[i];
        struct watch *watch = ARENA_NEW(&unmatched->arena, struct watch, 1);
        struct term_facts *known = ARENA_NEW(&unmatched->arena, struct term_facts, clause.count);
        if (!watch || !known || !ARRAY_PUSH_IN(&unmatched->arena, &unmatched->watches, watch)) {
            return error_memory(err);
        }
        watch->clause = clause;
        watch->place = place;
        watch->alone = alone ? selector : NULL;
        watch->known = known;
        atomic_init(&watch->matched, false);
    }
    return true;
}

bool unmatched_watch(struct unmatched *unmatched, const struct selector *selector,
                     const char *place, struct collide_error *err)
{
    return add_watches(unmatched, selector, place, false, err);
}

bool unmatched_watch_alone(struct unmatched *unmatched, const struct selector *selector,
                           const char *place, struct collide_error *err)
{
    return add_watches(unmatched, selector, place, true, err);
}

static bool is_waiting(struct watch *watch, const struct selector *alone)
{
    return watch->alone == alone && !atomic_load(&watch->matched);
}

static bool note_value(struct least_values *values, const char *value)
{
    size_t low = 0;
    for (size_t high = values->list.count; low < high;) {
        size_t middle = (low + high) / 2;
        int order = strcmp(value, values->list.items[middle]);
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

static bool note_item(struct watch *watch, const struct item *item, struct arena *scratch)
{
    bool ok = true;
    for (size_t i = 0; i < watch->clause.count; i++) {
        const struct term *term = &watch->clause.terms[i];
        struct term_facts *known = &watch->known[i];
        named_values values = selector_key_values(&term->key, item, scratch);
        for (size_t k = 0; k < values.count; k++) {
            ok = ok && note_value(&known->values, values.items[k].text);
        }
        if (selector_key_has_path(&term->key)) {
            struct properties all = selector_key_properties(&term->key, item);
            for (size_t k = 0; k < all.count; k++) {
                ok = ok && note_value(&known->properties, all.list[k].name);
            }
        }
        known->satisfied |= term_matches(term, item, scratch);
    }
    return ok;
}

static bool count_item(struct unmatched *unmatched, struct watch *watch, const struct item *item,
                       struct arena *scratch)
{
    struct arena_mark mark = arena_mark(scratch);
    bool ok = true;
    if (clause_matches(&watch->clause, item, scratch)) {
        atomic_store(&watch->matched, true);
    } else {
        pthread_mutex_lock(&unmatched->lock);
        ok = note_item(watch, item, scratch);
        pthread_mutex_unlock(&unmatched->lock);
    }
    arena_rewind(scratch, mark);
    return ok && !scratch->failed;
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
    bool each_item = selection.reads & (SELECTOR_READS_ID | SELECTOR_READS_SHAPE);
    bool ok = selection_make(&selection, scratch, space, NULL, NULL);
    const struct attributes *last = NULL;
    item_ref ref;
    for (struct selection_cursor at = {0}; ok && selection_next(&selection, &at, scratch, &ref);) {
        struct item item = space_item_unshaped(space, ref);
        ok =
            (item.attributes == last && !each_item) || count_item(unmatched, watch, &item, scratch);
        last = item.attributes;
    }
    return ok;
}

bool unmatched_count_map(struct unmatched *unmatched, const struct map *map,
                         const struct selector *alone, struct collide_error *err)
{
    struct arena scratch = {0};
    bool ok = true;
    for (size_t i = 0; i < unmatched->watches.count; i++) {
        struct watch *watch = unmatched->watches.items[i];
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
        if (is_waiting(unmatched->watches.items[i], alone)) {
            struct arena scratch = {0};
            bool ok = count_item(unmatched, unmatched->watches.items[i], item, &scratch);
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
        if (!known->satisfied && term->test == TERM_EQUALS && term->key.type != SELECTOR_ID) {
            suggest(term->globs.list[0], &known->values, message);
        }
    } else if (known->properties.list.count) {
        error_append(message, "; no item has %s, but there are: ", term->key.text);
        list_values(&known->properties, message);
        suggest(term->key.path.name, &known->properties, message);
    } else {
        error_append(message, "; no item has any %s", term->key.text);
    }
}

bool unmatched_next(const struct unmatched *unmatched, size_t *position,
                    struct collide_error *message)
{
    while (*position < unmatched->watches.count) {
        struct watch *watch = unmatched->watches.items[(*position)++];
        if (atomic_load(&watch->matched)) {
            continue;
        }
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
        if (watch->place) {
            error_within(message, "%s", watch->place);
        }
        return true;
    }
    return false;
}
