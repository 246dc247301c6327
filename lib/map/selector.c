#include "map/selector.h"

#include <string.h>

#include "base/glob.h"
#include "base/text.h"

static const char *const key_names[] = {"id",      "name",  "class",     "layer",
                                        "group",   "level", "kind",      "tag",
                                        "visible", "file",  "prop.NAME", "layerprop.NAME"};
static const char *const truth_names[] = {"false", "true"};

const struct selector all_items = {.clauses = {&(struct clause){.text = "*"}, 1, 1}};
static const struct term no_cell = {KEY_KIND, "kind", .globs = {&item_kind_names[KIND_CELL], 1},
                                    .negated = true};
const struct selector all_but_cells = {
    .clauses = {&(struct clause){"kind!=cell", &no_cell, 1}, 1, 1}};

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

/* A cell's id holds brackets, so a value also matches its own spelling. */
static bool value_matches(const char *glob, const char *value)
{
    return strcmp(glob, value) == 0 || glob_matches(glob, value);
}

static bool any_matches(const char *glob, const char *const *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (value_matches(glob, values[i])) {
            return true;
        }
    }
    return false;
}

static bool parse_key(struct term *term, struct arena *arena, const char *text, size_t length,
                      struct collide_error *err)
{
    char *key = arena_alloc(arena, length + 1);
    if (!key) {
        return error_memory(err);
    }
    size_t kept = 0;
    for (size_t i = 0; i < length; i++) {
        i += text[i] == '\\' && i + 1 < length;
        key[kept++] = text[i];
    }
    key[kept] = '\0';
    term->key_text = key;
    const char *dot = strchr(key, '.');
    if (dot && dot[1] && (text_starts_with(key, "prop.") || text_starts_with(key, "layerprop."))) {
        term->key = key[0] == 'p' ? KEY_PROP : KEY_LAYERPROP;
        term->property = dot + 1;
        return true;
    }
    int found = text_find(key, key_names, KEY_PROP);
    if (found >= 0) {
        term->key = (enum selector_key)found;
        return true;
    }
    if (strcmp(key, "type") == 0) {
        return error_set(err, "unknown key 'type'; did you mean 'class' or 'kind'?");
    }
    return error_unknown(err, "key", key, key_names, COUNT_OF(key_names));
}

/* Where the values are a fixed set, a typo is caught even under `!=`. */
static bool check_value(const struct term *term, const char *glob, struct collide_error *err)
{
    if (term->key == KEY_KIND && !any_matches(glob, item_kind_names, KIND_COUNT)) {
        return error_unknown(err, "kind", glob, item_kind_names, KIND_COUNT);
    }
    if (term->key == KEY_VISIBLE && !any_matches(glob, truth_names, COUNT_OF(truth_names))) {
        return error_unknown(err, "value", glob, truth_names, COUNT_OF(truth_names));
    }
    return true;
}

static bool parse_term(struct term *term, struct arena *arena, const char **text,
                       struct collide_error *err)
{
    const char *start = skip_spaces(*text);
    const char *at = find_stop(start, "=,");
    if (*at != '=') {
        return error_set(err, "expected KEY=VALUE or KEY!=VALUE, such as layer=Walls, found '%.*s'",
                         (int)(at - start), start);
    }
    *term = (struct term){.negated = at > start && at[-1] == '!'};
    if (!parse_key(term, arena, start, (size_t)(at - start) - term->negated, err)) {
        return false;
    }
    string_array globs = {0};
    do {
        start = at + 1;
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
    *text = at;
    return true;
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
    return ok || error_within(err, "selector '%.200s'", text);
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

bool is_selector_text(const char *text)
{
    bool forced_path =
        text[0] == '/' || text_starts_with(text, "./") || text_starts_with(text, "../");
    return strcmp(text, "*") == 0 || text[0] == '@' ||
           (!forced_path && text[strcspn(text, "=#")] == '=');
}

const char *selector_split(const char *operand)
{
    const char *split = NULL;
    for (const char *hash = operand; (hash = strchr(hash, '#')); hash++) {
        bool in_folder_name = hash[1 + strcspn(hash + 1, "=/")] == '/';
        if (hash > operand && hash[-1] != '\\' && !in_folder_name && is_selector_text(hash + 1)) {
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

static const char *property_text(struct properties properties, const char *name)
{
    const struct property *property = properties_find(properties, name);
    return property ? property->text : NULL;
}

static const char *single_value(const struct term *term, const struct item *item,
                                struct arena *scratch)
{
    const struct attributes *attributes = item->attributes;
    switch (term->key) {
    case KEY_ID:
        return item_id(item, scratch);
    case KEY_NAME:
        return attributes->name;
    case KEY_CLASS:
        return attributes->class_name;
    case KEY_LAYER:
        return attributes->layer->name;
    case KEY_LEVEL:
        return attributes->layer->level->name ? attributes->layer->level->name : "";
    case KEY_KIND:
        return item_kind_names[attributes->kind];
    case KEY_VISIBLE:
        return truth_names[attributes->visible];
    case KEY_FILE:
        return attributes->layer->level->file;
    case KEY_PROP:
        return property_text(attributes->properties, term->property);
    case KEY_LAYERPROP:
        return property_text(attributes->layer->properties, term->property);
    default:
        return NULL;
    }
}

struct names term_values(const struct term *term, const struct item *item, const char **one,
                         struct arena *scratch)
{
    if (term->key == KEY_GROUP) {
        return item->attributes->layer->groups;
    }
    if (term->key == KEY_TAG) {
        return item->attributes->tags;
    }
    *one = single_value(term, item, scratch);
    return (struct names){one, *one != NULL};
}

bool clause_matches(const struct clause *clause, const struct item *item, struct arena *scratch)
{
    struct arena_mark mark = arena_mark(scratch);
    bool matches = true;
    for (size_t i = 0; matches && i < clause->count; i++) {
        const struct term *term = &clause->terms[i];
        const char *one;
        struct names values = term_values(term, item, &one, scratch);
        bool found = false;
        for (size_t k = 0; !found && k < term->globs.count; k++) {
            found = any_matches(term->globs.list[k], values.list, values.count);
        }
        matches = found != term->negated;
    }
    arena_rewind(scratch, mark);
    return matches;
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

bool selector_reads_ids(const struct selector *selector)
{
    for (size_t i = 0; selector && i < selector->clauses.count; i++) {
        for (size_t k = 0; k < selector->clauses.items[i].count; k++) {
            if (selector->clauses.items[i].terms[k].key == KEY_ID) {
                return true;
            }
        }
    }
    return false;
}

bool selector_join(struct selector *to, const struct selector *from, struct arena *arena)
{
    from = from ? from : &all_items;
    for (size_t i = 0; i < from->clauses.count; i++) {
        if (!ARRAY_PUSH_IN(arena, &to->clauses, from->clauses.items[i])) {
            return false;
        }
    }
    return true;
}
