/* An inverted index: for each term with a {name}, a hash table from a value to the items that have
 * it. A query takes the shortest of its terms' lists and tests the other terms on that, so its cost
 * does not grow with the map. Only a query with nothing but globs and != looks at every item that
 * the fixed terms allow. */
#include "check/link/index.h"

#include <string.h>

#include "base/glob.h"
#include "base/hash_table.h"
#include "base/strbuf.h"
#include "base/text.h"

enum {
    VALUES_SHOWN = 12,
    VALUES_COMPARED = 500 /* for a suggestion, so that its cost does not grow with the map */
};

#define NO_TERM SIZE_MAX

struct term_index {
    struct hash_table items; /* from a value to its map_item_array */
    /* For messages: each value once, in file order, without the empty one. Those of cells, which
     * are many and seldom meant, are put after the others once all are known. */
    string_array values, values_of_cells;
};

struct clause_index {
    struct selection *fixed; /* for each space */
    struct term_index *terms;
    bool has_items;
};

/* Games name an LDtk level by its iid as often as by its identifier. Gives NULL for other keys. */
static const char *alias_of(const struct selector_key *key, const struct item *item)
{
    return key->type == SELECTOR_LEVEL ? item->attributes->layer->level->id : NULL;
}

/* A new value is also added to `shown`, unless that is NULL. */
static void add_value(struct term_index *term, struct arena *arena, const char *value,
                      struct map_item_ref item, string_array *shown)
{
    void **slot = hash_table_slot(&term->items, arena, value, strlen(value));
    if (slot && !*slot) {
        *slot = ARENA_NEW(arena, map_item_array, 1);
        (void)(shown && ARRAY_PUSH_IN(arena, shown, arena_strdup(arena, value)));
    }
    map_item_array *items = slot ? *slot : NULL;
    if (items) {
        (void)ARRAY_PUSH_IN(arena, items, item);
    }
}

static void add_item(struct term_index *term, const struct selector_key *key,
                     const struct item *item, struct map_item_ref at, struct arena *arena,
                     struct arena *scratch)
{
    bool is_cell = item->attributes->kind == KIND_CELL;
    named_values values = selector_key_values(key, item, scratch);
    for (size_t v = 0; !scratch->failed && v < values.count; v++) {
        if (values.items[v].text[0]) {
            add_value(term, arena, values.items[v].text, at,
                      is_cell ? &term->values_of_cells : &term->values);
        }
    }
    const char *alias = alias_of(key, item);
    if (alias) {
        add_value(term, arena, alias, at, NULL);
    }
}

static void put_cells_last(struct term_index *term, struct arena *arena)
{
    for (size_t i = 0; i < min_size(term->values_of_cells.count, VALUES_COMPARED); i++) {
        (void)ARRAY_PUSH_IN(arena, &term->values, term->values_of_cells.items[i]);
    }
}

static void add_space(struct clause_index *index, const struct target_clause *clause, size_t space,
                      struct arena *arena, struct arena *scratch)
{
    const struct selection *fixed = &index->fixed[space];
    struct selection_cursor cursor = {0};
    item_ref ref;
    while (!arena->failed && selection_next(fixed, &cursor, scratch, &ref)) {
        struct arena_mark mark = arena_mark(scratch);
        struct item item = space_item_unshaped(fixed->space, ref);
        index->has_items = true;
        for (size_t t = 0; t < clause->terms.count; t++) {
            add_item(&index->terms[t], &clause->terms.items[t].key, &item,
                     (struct map_item_ref){space, ref}, arena, scratch);
        }
        arena_rewind(scratch, mark);
    }
}

static bool index_clause(struct clause_index *out, const struct link_index *index,
                         const struct target_clause *clause, struct arena *arena)
{
    size_t spaces = index->map->spaces.count;
    out->fixed = ARENA_NEW(arena, struct selection, spaces + 1);
    out->terms = ARENA_NEW(arena, struct term_index, clause->terms.count + 1);
    struct arena scratch = {0};
    bool ok = out->fixed && out->terms;
    for (size_t s = 0; ok && s < spaces; s++) {
        ok = selection_make(&out->fixed[s], arena, &index->spaces[s], &clause->fixed, NULL);
        if (ok) {
            add_space(out, clause, s, arena, &scratch);
            ok = !arena->failed && !scratch.failed;
        }
    }
    for (size_t t = 0; ok && t < clause->terms.count; t++) {
        put_cells_last(&out->terms[t], arena);
    }
    arena_free(&scratch);
    return ok && !arena->failed;
}

const struct link_index *link_index_make(struct arena *arena, const struct map *map,
                                         const struct link_target *target,
                                         const struct selector *against)
{
    size_t spaces = map->spaces.count;
    struct link_index index = {
        .map = map,
        .spaces = ARENA_NEW(arena, struct space, spaces + 1),
        .walls = against ? ARENA_NEW(arena, struct selection, spaces + 1) : NULL,
        .clauses = ARENA_NEW(arena, struct clause_index, target->clauses.count + 1),
    };
    bool ok = !arena->failed;
    for (size_t s = 0; ok && s < spaces; s++) {
        index.spaces[s] = *map->spaces.items[s];
        index.spaces[s].scope = NULL;
        if (against) {
            ok = selection_make(&index.walls[s], arena, &index.spaces[s], against, NULL) &&
                 selection_index(&index.walls[s], arena);
        }
    }
    for (size_t c = 0; ok && c < target->clauses.count; c++) {
        ok = index_clause(&index.clauses[c], &index, &target->clauses.items[c], arena);
    }
    return ok ? arena_copy(arena, &index, sizeof index) : NULL;
}

/* A search by one clause of a query. */
struct clause_search {
    const struct link_index *index;
    const struct target_clause *clause;
    const struct clause_index *known;
    const struct names *values; /* by term */
    size_t ignored;             /* a term that need not hold, or NO_TERM */
    size_t limit;               /* on the items found */
    struct arena *scratch;
};

static struct clause_search begin_search(const struct link_index *index,
                                         const struct target_query *query, size_t clause,
                                         struct arena *scratch)
{
    return (struct clause_search){
        .index = index,
        .clause = &query->target->clauses.items[clause],
        .known = &index->clauses[clause],
        .values = query->values[clause],
        .ignored = NO_TERM,
        .limit = SIZE_MAX,
        .scratch = scratch,
    };
}

static bool term_holds(const struct target_term *term, struct names wanted, const struct item *item,
                       struct arena *scratch)
{
    struct arena_mark mark = arena_mark(scratch);
    named_values values = selector_key_values(&term->key, item, scratch);
    const char *alias = alias_of(&term->key, item);
    bool found = alias && text_find(alias, wanted.list, wanted.count) >= 0;
    for (size_t v = 0; !found && !scratch->failed && v < values.count; v++) {
        const char *value = values.items[v].text;
        for (size_t w = 0; !found && w < wanted.count; w++) {
            found = term->values.items[w].is_glob ? glob_matches(wanted.list[w], value)
                                                  : strcmp(wanted.list[w], value) == 0;
        }
    }
    arena_rewind(scratch, mark);
    return found != term->negated;
}

static void consider(const struct clause_search *search, struct map_item_ref candidate,
                     map_item_array *found)
{
    struct item item = space_item_unshaped(&search->index->spaces[candidate.space], candidate.ref);
    for (size_t t = 0; t < search->clause->terms.count; t++) {
        if (t != search->ignored && !term_holds(&search->clause->terms.items[t], search->values[t],
                                                &item, search->scratch)) {
            return;
        }
    }
    (void)ARRAY_PUSH_IN(search->scratch, found, candidate);
}

static map_item_array items_with(const struct clause_search *search, size_t term, const char *value)
{
    const map_item_array *items =
        hash_table_get(&search->known->terms[term].items, value, strlen(value));
    return items ? *items : (map_item_array){0};
}

/* How many items the term's lists hold, or SIZE_MAX if they do not hold all that it matches. */
static size_t count_listed(const struct clause_search *search, size_t position)
{
    const struct target_term *term = &search->clause->terms.items[position];
    size_t count = 0;
    for (size_t v = 0; v < term->values.count; v++) {
        const char *value = search->values[position].list[v];
        if (term->negated || term->values.items[v].is_glob || !value[0]) {
            return SIZE_MAX;
        }
        count += items_with(search, position, value).count;
    }
    return count;
}

static void search_all(const struct clause_search *search, map_item_array *found)
{
    for (size_t s = 0; s < search->index->map->spaces.count; s++) {
        struct selection_cursor cursor = {0};
        item_ref ref;
        while (found->count < search->limit &&
               selection_next(&search->known->fixed[s], &cursor, search->scratch, &ref)) {
            consider(search, (struct map_item_ref){s, ref}, found);
        }
    }
}

/* Adds what it finds in any order, and some perhaps twice. */
static void search_clause(const struct clause_search *search, map_item_array *found)
{
    size_t best = NO_TERM;
    size_t fewest = SIZE_MAX;
    for (size_t t = 0; t < search->clause->terms.count; t++) {
        size_t count = t == search->ignored ? SIZE_MAX : count_listed(search, t);
        if (count < fewest) {
            best = t;
            fewest = count;
        }
    }
    if (best == NO_TERM) {
        search_all(search, found);
        return;
    }
    for (size_t v = 0; v < search->values[best].count; v++) {
        map_item_array listed = items_with(search, best, search->values[best].list[v]);
        for (size_t i = 0; i < listed.count && found->count < search->limit; i++) {
            consider(search, listed.items[i], found);
        }
    }
}

int compare_map_items(const void *left, const void *right)
{
    const struct map_item_ref *a = left;
    const struct map_item_ref *b = right;
    return a->space != b->space ? COMPARE(a->space, b->space) : COMPARE(a->ref, b->ref);
}

map_item_array link_index_find(const struct link_index *index, const struct target_query *query,
                               struct arena *scratch)
{
    map_item_array found = {0};
    for (size_t c = 0; c < query->target->clauses.count; c++) {
        struct clause_search search = begin_search(index, query, c, scratch);
        search_clause(&search, &found);
    }
    ARRAY_SORT(&found, compare_map_items);
    size_t kept = 0;
    for (size_t i = 0; i < found.count; i++) {
        if (kept == 0 || compare_map_items(&found.items[kept - 1], &found.items[i]) != 0) {
            found.items[kept++] = found.items[i];
        }
    }
    found.count = kept;
    return found;
}

/* The values for the ignored term of the first items for which all the others hold. */
static string_array values_in_place_of(const struct clause_search *search)
{
    const struct selector_key *key = &search->clause->terms.items[search->ignored].key;
    struct arena *scratch = search->scratch;
    map_item_array found = {0};
    search_clause(search, &found);
    struct hash_table seen = {0};
    string_array distinct = {0};
    for (size_t i = 0; i < found.count; i++) {
        struct map_item_ref at = found.items[i];
        struct item item = space_item_unshaped(&search->index->spaces[at.space], at.ref);
        named_values values = selector_key_values(key, &item, scratch);
        for (size_t v = 0; !scratch->failed && v < values.count; v++) {
            const char *value = values.items[v].text;
            if (value[0] && hash_table_add(&seen, scratch, value, strlen(value))) {
                (void)ARRAY_PUSH_IN(scratch, &distinct, value);
            }
        }
    }
    return distinct;
}

/* The path of a node that has moved to another parent, or else a near spelling, or NULL. */
static const char *suggest_value(const char *wanted, string_array values)
{
    size_t count = min_size(values.count, VALUES_COMPARED);
    for (size_t i = 0; i < count; i++) {
        const char *value = values.items[i];
        if (strlen(value) > strlen(wanted) && text_ends_with(value, wanted) &&
            value[strlen(value) - strlen(wanted) - 1] == '/') {
            return value;
        }
    }
    return text_suggest(wanted, values.items, count);
}

static const char *list_values(const struct clause_search *search, size_t term, string_array values)
{
    const char *key = search->clause->terms.items[term].key.text;
    const char *wanted = search->values[term].list[0];
    struct strbuf text = {.arena = search->scratch};
    if (values.count == 0) {
        STRBUF_ADD(&text, "; no such item has a ", key);
        return strbuf_text(&text);
    }
    STRBUF_ADD(&text, "; ", key, " is one of: ");
    for (size_t i = 0; i < values.count && i <= VALUES_SHOWN; i++) {
        STRBUF_ADD(&text, i ? ", " : "", i < VALUES_SHOWN ? values.items[i] : "...");
    }
    const char *meant = suggest_value(wanted, values);
    if (meant && strcmp(meant, wanted) != 0) {
        STRBUF_ADD(&text, " (did you mean '", meant, "'?)");
    }
    return strbuf_text(&text);
}

static const char *explain_clause(struct clause_search *search)
{
    size_t terms = search->clause->terms.count;
    search->limit = VALUES_COMPARED;
    /* Later terms tend to be the finer ones, as in level={prop.level},name={prop.to}. */
    for (size_t t = terms; terms > 1 && t > 0; t--) {
        search->ignored = t - 1;
        string_array values = values_in_place_of(search);
        if (values.count > 0) {
            return list_values(search, t - 1, values);
        }
    }
    size_t blamed = 0;
    while (blamed + 1 < terms && count_listed(search, blamed) > 0) {
        blamed++;
    }
    return list_values(search, blamed, search->known->terms[blamed].values);
}

const char *link_index_explain(const struct link_index *index, const struct target_query *query,
                               struct arena *scratch)
{
    for (size_t c = 0; c < query->target->clauses.count; c++) {
        struct clause_search search = begin_search(index, query, c, scratch);
        if (search.known->has_items && search.clause->terms.count > 0) {
            return explain_clause(&search);
        }
    }
    const struct target_clause *first = &query->target->clauses.items[0];
    struct strbuf text = {.arena = scratch};
    if (first->terms.count > 0 && first->fixed_text[0]) {
        STRBUF_ADD(&text, "; it has no ", first->fixed_text, " at all");
    }
    return strbuf_text(&text);
}
