#include "map/selector/unmatched.h"

#include <pthread.h>
#include <stdatomic.h>

#include "base/hash_table.h"
#include "map/selection.h"
#include "map/selector/term_facts.h"

#define EVERY_KEY (~0U)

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

void unmatched_free(struct unmatched *unmatched)
{
    if (!unmatched) {
        return;
    }
    for (size_t i = 0; i < unmatched->watches.count; i++) {
        struct watch *watch = unmatched->watches.items[i];
        for (size_t k = 0; k < watch->clause.count; k++) {
            term_facts_free(&watch->known[k]);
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
            term_facts_begin(&known[k], &clause.terms[k]);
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
            ok = term_facts_note(&watch->known[i], term, item, scratch);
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
            term_facts_explain(&watch->known[i], &watch->clause.terms[i], message);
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
