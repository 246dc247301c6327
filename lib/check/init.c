#include "check/init.h"

#include <string.h>
#include <strings.h>

#include "base/hash_table.h"
#include "base/text.h"
#include "check/message.h"
#include "check/run.h"

enum {
    MOST_OF_A_KEY = 40, /* sets for layers, sets for classes, and selectors in one set */
    MOST_NAMES = 2000
};

/* A value that some item has for some key. */
struct attribute_value {
    const char *key, *value;
    const char *selector;
    bool of_objects; /* an item that is no cell has it */
};

struct rules_draft {
    const struct map *maps;
    size_t map_count;
    struct arena *arena;
    struct hash_table seen;
    ARRAY(struct attribute_value) names;
    string_array solid, start;
    struct strbuf sets, rules; /* members so far, each with a comma before it */
};

/* Words are split by |, and case does not matter. */
static bool has_word(const char *text, const char *words)
{
    while (*words) {
        size_t length = strcspn(words, "|");
        for (const char *at = text; *at; at++) {
            if (strncasecmp(at, words, length) == 0) {
                return true;
            }
        }
        words += words[length] ? length + 1 : length;
    }
    return false;
}

static void add_name(struct rules_draft *draft, const char *key, const char *value, bool of_object)
{
    if (!value[0] || draft->names.count >= MOST_NAMES || draft->arena->failed) {
        return;
    }
    /* Most are known already, and then take no room. `seen` has the selector after a letter that
     * tells objects from cells. */
    struct arena_mark mark = arena_mark(draft->arena);
    const char *quoted = selector_quote(draft->arena, value);
    const char *text =
        quoted ? arena_printf(draft->arena, "%c%s=%s", of_object ? 'o' : 'c', key, quoted) : NULL;
    if (!text || hash_table_has(&draft->seen, text, strlen(text))) {
        arena_rewind(draft->arena, mark);
        return;
    }
    hash_table_add(&draft->seen, draft->arena, text, strlen(text));
    for (size_t i = 0; i < draft->names.count; i++) {
        if (strcmp(draft->names.items[i].selector, text + 1) == 0) {
            draft->names.items[i].of_objects = true;
            return;
        }
    }
    struct attribute_value name = {key, value, text + 1, of_object};
    (void)ARRAY_PUSH_IN(draft->arena, &draft->names, name);
}

static void add_attributes(struct rules_draft *draft, const struct attributes *attributes)
{
    static const struct {
        const char *property, *key, *layer_key;
    } flags[] = {
        {"collides", "prop.collides", "layerprop.collides"},
        {"collidable", "prop.collidable", "layerprop.collidable"},
        {"collision", "prop.collision", "layerprop.collision"},
        {"solid", "prop.solid", "layerprop.solid"},
    };
    bool is_object = attributes->kind != KIND_CELL;
    add_name(draft, "layer", attributes->layer->name, is_object);
    add_name(draft, "class", attributes->class_name, is_object);
    if (has_word(attributes->name, "block|wall|solid|player|hero|start|spawn")) {
        add_name(draft, "name", attributes->name, is_object);
    }
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        const struct property *own = properties_find(attributes->properties, flags[i].property);
        const struct property *layers =
            properties_find(attributes->layer->properties, flags[i].property);
        if (own && strcmp(own->text, "true") == 0) {
            add_name(draft, flags[i].key, "true", is_object);
        }
        if (layers && strcmp(layers->text, "true") == 0) {
            add_name(draft, flags[i].layer_key, "true", is_object);
        }
    }
}

static void gather_space(struct rules_draft *draft, const struct space *space)
{
    struct arena scratch = {0};
    struct selection all;
    struct selection_cursor cursor = {0};
    struct hash_table seen = {0};
    item_ref ref;
    bool ok = selection_make(&all, &scratch, space, NULL, NULL);
    while (ok && selection_next(&all, &cursor, &scratch, &ref)) {
        const struct attributes *attributes = space_item_unshaped(space, ref).attributes;
        if (hash_table_add(&seen, &scratch, &attributes, sizeof attributes)) {
            add_attributes(draft, attributes);
        }
    }
    draft->arena->failed = draft->arena->failed || scratch.failed;
    arena_free(&scratch);
}

/* Picks the names of the first guess that fits any. */
struct role_guess {
    const char *keys, *words;
    bool objects_only;
};

static string_array pick(struct rules_draft *draft, const struct role_guess *guesses, size_t count)
{
    string_array picked = {0};
    for (const struct role_guess *guess = guesses; guess < guesses + count && !picked.count;
         guess++) {
        for (size_t i = 0; i < draft->names.count && picked.count < MOST_OF_A_KEY; i++) {
            const struct attribute_value *name = &draft->names.items[i];
            bool is_flag = strchr(name->key, '.') != NULL;
            if (has_word(is_flag ? "flag" : name->key, guess->keys) &&
                has_word(name->value, guess->words) && (name->of_objects || !guess->objects_only)) {
                (void)ARRAY_PUSH_IN(draft->arena, &picked, name->selector);
            }
        }
    }
    return picked;
}

/* One IntGrid layer often holds the ladders and the water along with the walls. */
static void leave_out_passable(struct rules_draft *draft)
{
    for (size_t i = 0; i < draft->names.count; i++) {
        const struct attribute_value *name = &draft->names.items[i];
        bool passable = strcmp(name->key, "class") == 0 && !name->of_objects &&
                        has_word(name->value, "ladder|water");
        for (size_t k = 0; passable && k < draft->solid.count; k++) {
            const char **solid = &draft->solid.items[k];
            if (text_starts_with(*solid, "layer=")) {
                struct strbuf narrowed = {.arena = draft->arena};
                STRBUF_ADD(&narrowed, *solid, ",class!", name->selector + strlen("class"));
                *solid = strbuf_text(&narrowed);
            }
        }
    }
}

static void guess_roles(struct rules_draft *draft)
{
    static const struct role_guess solid[] = {
        {"flag", "true", false},
        {"layer", "colli|solid|obstacle|blocker", false},
        {"class|name", "colli|solid|obstacle|blocker|wall", false},
        {"layer", "wall", false},
        {"layer", "platform|terrain", false},
    };
    static const struct role_guess start[] = {
        {"class", "player|hero", true}, {"name", "player|hero", true},
        {"layer", "player|hero", true}, {"class", "start|spawn", true},
        {"name", "start|spawn", true},  {"layer", "start|spawn", true},
    };
    draft->solid = pick(draft, solid, COUNT_OF(solid));
    draft->start = pick(draft, start, COUNT_OF(start));
    leave_out_passable(draft);
}

/* A set of one selector is a string, and one of several is an array. */
static void add_set(struct rules_draft *draft, const char *name, const char *const *list,
                    size_t count)
{
    if (count == 0) {
        return;
    }
    STRBUF_ADD(&draft->sets, ",\n    ", quote_json(draft->arena, name), count > 1 ? ": [" : ": ");
    for (size_t i = 0; i < count; i++) {
        STRBUF_ADD(&draft->sets, i ? ", " : "", quote_json(draft->arena, list[i]));
    }
    STRBUF_ADD(&draft->sets, count > 1 ? "]" : "");
}

/* Skips the comma before the first member. */
static const char *members(const struct strbuf *buffer)
{
    return buffer->text.count ? strbuf_text(buffer) + 1 : "";
}

enum verdict {
    VERDICT_UNFIT, /* it cannot be applied to these maps */
    VERDICT_BROKEN,
    VERDICT_KEPT,
};

/* Tries a rule, given as the members of its JSON object, with the sets so far. */
static enum verdict try_rule(struct rules_draft *draft, const char *rule)
{
    struct arena scratch = {0};
    struct ruleset set = {0};
    finding_array findings = {0};
    struct collide_error cause = {.status = COLLIDE_NO_MEMORY};
    char *text = rule ? arena_printf(&scratch, "{\"sets\": {%s}, \"rules\": [{%s}]}",
                                     members(&draft->sets), rule)
                      : NULL;
    bool ok = text && ruleset_parse(&set, "draft", (struct text){text, strlen(text)}, &cause);
    bool broken = false;
    for (size_t i = 0; ok && i < draft->map_count; i++) {
        findings.count = 0;
        ok = check_map(&set, &draft->maps[i], &scratch, &findings, &cause);
        broken = broken || findings.count > 0;
        arena_reset(&scratch);
    }
    draft->arena->failed = draft->arena->failed || (!ok && cause.status == COLLIDE_NO_MEMORY);
    free(findings.items);
    ruleset_free(&set);
    arena_free(&scratch);
    if (!ok) {
        return VERDICT_UNFIT;
    }
    return broken ? VERDICT_BROKEN : VERDICT_KEPT;
}

/* With `keep_if_broken`, what breaks the rule is likely a fault, and it stays as a warning. */
static void offer_rule(struct rules_draft *draft, const char *name, const char *rule,
                       bool keep_if_broken)
{
    enum verdict verdict = try_rule(draft, rule);
    if (verdict == VERDICT_KEPT || (verdict == VERDICT_BROKEN && keep_if_broken)) {
        STRBUF_ADD(&draft->rules, ",\n    {\"name\": \"", name, "\", ", rule,
                   verdict == VERDICT_BROKEN ? ", \"severity\": \"warning\"}" : "}");
    }
}

#define CLEAR "\"except\": \"@solid\", \"never\": \"overlaps\", \"against\": \"@solid\""

/* The classes of objects, or else their layers, of which none overlaps anything solid. */
static string_array find_actors(struct rules_draft *draft, const char *key)
{
    string_array actors = {0};
    size_t tried = 0;
    for (size_t i = 0; i < draft->names.count && tried < MOST_OF_A_KEY; i++) {
        const struct attribute_value *name = &draft->names.items[i];
        if (!name->of_objects || strcmp(name->key, key) != 0) {
            continue;
        }
        tried++;
        const char *select = quote_json(draft->arena, name->selector);
        const char *clear = arena_printf(draft->arena, "\"select\": %s, " CLEAR, select);
        const char *all_solid = arena_printf(
            draft->arena,
            "\"select\": %s, \"except\": \"@solid\", \"check\": \"count\", \"max\": 0", select);
        if (try_rule(draft, clear) == VERDICT_KEPT && try_rule(draft, all_solid) != VERDICT_KEPT) {
            (void)ARRAY_PUSH_IN(draft->arena, &actors, name->selector);
        }
    }
    return actors;
}

static void draft_rules(struct rules_draft *draft)
{
    add_set(draft, "solid", draft->solid.items, draft->solid.count);
    add_set(draft, "start", draft->start.items, draft->start.count);
    if (draft->start.count > 0) {
        offer_rule(draft, "one-start",
                   "\"select\": \"@start\", \"check\": \"count\", \"min\": 1, \"max\": 1", false);
        offer_rule(draft, "start-in-bounds",
                   "\"select\": \"@start\", \"always\": \"inside\", \"against\": \"@bounds\"",
                   true);
    }
    if (draft->start.count > 0 && draft->solid.count > 0) {
        offer_rule(draft, "start-clear", "\"select\": \"@start\", " CLEAR, true);
        offer_rule(draft, "sealed",
                   "\"select\": \"@start\", \"check\": \"sealed\", \"against\": \"@solid\", "
                   "\"settle\": true",
                   false);
    }
    if (draft->solid.count > 0) {
        string_array actors = find_actors(draft, "class");
        actors = actors.count ? actors : find_actors(draft, "layer");
        add_set(draft, "actors", actors.items, actors.count);
        if (actors.count > 0) {
            offer_rule(draft, "actors-clear", "\"select\": \"@actors\", " CLEAR, true);
        }
    }
}

/* A set for each layer or class, ready for the rules that the user will write. */
static void list_names(struct rules_draft *draft, const char *key)
{
    size_t listed = 0;
    struct hash_table taken = {0};
    for (size_t i = 0; i < draft->names.count && listed < MOST_OF_A_KEY; i++) {
        const struct attribute_value *name = &draft->names.items[i];
        if (strcmp(name->key, key) != 0) {
            continue;
        }
        char *set = arena_printf(draft->arena, "%s-%.60s", key, name->value);
        for (char *at = set; at && *at; at++) {
            if (!is_letter(*at) && !is_digit(*at) && *at != '_') {
                *at = '-';
            }
        }
        if (set && !hash_table_add(&taken, draft->arena, set, strlen(set))) {
            set = arena_printf(draft->arena, "%s.%zu", set, listed + 1);
        }
        if (set) {
            add_set(draft, set, &name->selector, 1);
            listed++;
        }
    }
}

const char *init_draft_rules(const struct map *maps, size_t count, struct arena *arena,
                             struct collide_error *err)
{
    struct rules_draft draft = {maps, count, arena, .sets.arena = arena, .rules.arena = arena};
    for (const struct map *map = maps; map < maps + count; map++) {
        for (size_t i = 0; i < map->spaces.count; i++) {
            gather_space(&draft, map->spaces.items[i]);
        }
    }
    guess_roles(&draft);
    draft_rules(&draft);
    list_names(&draft, "layer");
    list_names(&draft, "class");
    const char *text = arena_printf(arena,
                                    "{\n  \"version\": 1,\n  \"defaults\": true,\n  \"sets\": "
                                    "{%s\n  },\n  \"rules\": [%s\n  ]\n}\n",
                                    members(&draft.sets), members(&draft.rules));
    if (arena->failed) {
        error_memory(err);
        return NULL;
    }
    return text;
}
