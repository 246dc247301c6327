/* Reads a rules file: its sets, and the keys that all rules have. Each kind reads its own keys.
 * Nothing in the file is ignored: a key that has no effect is an error. docs/rules.schema.json says
 * the same as this reader, and a test compares the two. */
#include <assert.h>
#include <string.h>

#include "base/strbuf.h"
#include "base/text.h"
#include "check/rule_reader.h"

static const char *const *const keys_of_all =
    RULE_KEYS("name", "select", "except", "severity", "help", "optional", "check");

/* A set that is being read. A depth-first search reads those that it names first. */
struct pending_set {
    const cJSON *node;
    const cJSON *text;          /* the next one to look at */
    struct pending_set *waiter; /* the set that waits for this one */
    bool begun, done;
};

static struct pending_set *set_named_by(const cJSON *text, struct pending_set *sets, size_t count)
{
    const char *name = cJSON_IsString(text) ? text->valuestring : "";
    for (size_t i = 0; name[0] == '@' && i < count; i++) {
        if (strcmp(name + 1, sets[i].node->string) == 0) {
            return &sets[i];
        }
    }
    return NULL;
}

static bool resolve_set(struct rule_reader *reader, struct pending_set *sets,
                        struct pending_set *top)
{
    while (top && !top->done) {
        top->begun = true;
        if (!top->text) {
            if (!rule_read_selector(reader, top->node,
                                    &reader->set->sets.items[top - sets].selector)) {
                return false;
            }
            top->done = true;
            top = top->waiter;
            continue;
        }
        struct pending_set *needed = set_named_by(top->text, sets, reader->set->sets.count);
        if (!needed || needed->done) {
            top->text = selector_next_text(top->node, top->text);
        } else if (needed->begun) {
            return rule_fail(reader, top->text, "the set '%.80s' is defined in terms of itself",
                             needed->node->string);
        } else {
            needed->waiter = top;
            top = needed;
        }
    }
    return true;
}

static bool read_sets(struct rule_reader *reader, const cJSON *object)
{
    if (!cJSON_IsObject(object)) {
        return rule_fail(reader, object,
                         "expected an object, such as {\"solid\": \"layer=Walls\"}");
    }
    size_t count = (size_t)cJSON_GetArraySize(object);
    if (count > MAX_RULES) {
        return rule_fail(reader, object, "more than %zu sets", MAX_RULES);
    }
    struct ruleset *set = reader->set;
    struct pending_set *sets = ARENA_NEW(reader->doc.arena, struct pending_set, count);
    if (!sets || !ARRAY_ROOM_IN(&set->arena, &set->sets, count)) {
        return error_memory(reader->err);
    }
    if (!json_check_repeats(&reader->doc, object, reader->err)) {
        return false;
    }
    const cJSON *node = object->child;
    for (size_t i = 0; i < count; i++, node = node->next) {
        if (strcmp(node->string, "bounds") == 0) {
            return rule_fail(reader, node,
                             "@bounds is the area of the map; give the set another name");
        }
        if (node->string[0] == '@' || !node->string[0]) {
            return rule_fail(reader, node, "expected the name of a set, without an @");
        }
        sets[i] = (struct pending_set){.node = node, .text = selector_first_text(node)};
        set->sets.items[set->sets.count++] =
            (struct named_selector){.name = arena_strdup(&set->arena, node->string)};
    }
    bool ok = !set->arena.failed || error_memory(reader->err);
    for (size_t i = 0; ok && i < count; i++) {
        ok = resolve_set(reader, sets, &sets[i]);
    }
    return ok;
}

/* Leaves *out alone when the rule lacks the member. */
static bool get_text(struct rule_reader *reader, const char *key, const char **out)
{
    const cJSON *node = rule_member(reader, key);
    if (!node) {
        return true;
    }
    if (!cJSON_IsString(node) || !node->valuestring[0]) {
        return rule_fail(reader, node, "expected a string that is not empty");
    }
    *out = arena_strdup(&reader->set->arena, node->valuestring);
    return *out || error_memory(reader->err);
}

static bool is_listed(const char *const *keys, const char *key)
{
    while (keys && *keys && strcmp(*keys, key) != 0) {
        keys++;
    }
    return keys && *keys;
}

static bool kind_takes(const struct rule_kind *kind, const char *key)
{
    return is_listed(keys_of_all, key) || is_listed(kind->needs, key) ||
           is_listed(kind->takes, key);
}

static void add_keys(string_array *all, const char *const *keys, struct arena *arena)
{
    for (; keys && *keys; keys++) {
        if (text_find(*keys, all->items, all->count) < 0) {
            (void)ARRAY_PUSH_IN(arena, all, *keys);
        }
    }
}

/* The keys of all kinds, in the order in which a message lists them: the most used come first. */
static string_array list_keys(struct arena *arena)
{
    string_array all = {0};
    add_keys(&all, keys_of_all, arena);
    add_keys(&all, RULE_KEYS("never", "always", "against", "margin", "tolerance", "min"), arena);
    for (size_t i = 0; rule_kinds[i]; i++) {
        add_keys(&all, rule_kinds[i]->needs, arena);
        add_keys(&all, rule_kinds[i]->takes, arena);
    }
    return all;
}

static bool read_kind(struct rule_reader *reader)
{
    const cJSON *check = rule_member(reader, "check");
    const char *named = cJSON_GetStringValue(check);
    const struct rule_kind *found = NULL;
    size_t spellings = check ? 1 : 0;
    string_array checks = {0};
    struct strbuf keys = {.arena = reader->doc.arena};
    for (size_t i = 0; rule_kinds[i]; i++) {
        const struct rule_kind *kind = rule_kinds[i];
        if (kind->syntax == RULE_AS_CHECK) {
            (void)ARRAY_PUSH_IN(reader->doc.arena, &checks, kind->name);
            if (named && strcmp(named, kind->name) == 0) {
                found = kind;
            }
        } else if (kind->syntax == RULE_AS_KEY) {
            STRBUF_ADD(&keys, keys.text.count ? ", \"" : "\"", kind->name, "\"");
            if (rule_member(reader, kind->name)) {
                found = kind;
                spellings++;
            }
        }
    }
    if (reader->doc.arena->failed) {
        return error_memory(reader->err);
    }
    if (spellings != 1) {
        return rule_fail(reader, reader->object, "a rule needs exactly one of %s and \"check\"",
                         strbuf_text(&keys));
    }
    int position;
    if (check && !rule_read_choice(reader, check, "check", checks.items, checks.count, &position)) {
        return false;
    }
    assert(found);
    reader->rule->kind = found;
    return true;
}

static bool refuse_key(struct rule_reader *reader, const cJSON *node)
{
    error_set(reader->err, "has no effect in a \"%s\" rule; it goes with",
              reader->rule->kind->name);
    const char *joint = " ";
    for (size_t i = 0; rule_kinds[i]; i++) {
        if (kind_takes(rule_kinds[i], node->string)) {
            error_append(reader->err, "%s\"%s\"", joint, rule_kinds[i]->name);
            joint = ", ";
        }
    }
    return rule_error_at(reader, node);
}

/* Finds the rule's kind, and holds its keys to those of that kind. */
static bool check_rule_keys(struct rule_reader *reader, string_array keys)
{
    if (!json_check_keys(&reader->doc, reader->object, keys.items, keys.count, reader->err) ||
        !read_kind(reader)) {
        return false;
    }
    const struct rule_kind *kind = reader->rule->kind;
    for (size_t i = 0; i < keys.count; i++) {
        const cJSON *node = rule_member(reader, keys.items[i]);
        if (node && !kind_takes(kind, keys.items[i])) {
            return refuse_key(reader, node);
        }
        if (!node && is_listed(kind->needs, keys.items[i])) {
            return rule_fail(reader, reader->object, "a \"%s\" rule needs \"%s\"", kind->name,
                             keys.items[i]);
        }
    }
    return true;
}

static bool read_settings(struct rule_reader *reader)
{
    const struct rule_kind *kind = reader->rule->kind;
    if (!kind->parse) {
        return true;
    }
    void *settings = arena_zeroed(&reader->set->arena, 1, kind->settings_size);
    reader->rule->settings = settings;
    return settings ? kind->parse(reader, settings) : error_memory(reader->err);
}

static bool read_rule(struct rule_reader *reader, string_array keys)
{
    struct rule *rule = reader->rule;
    const cJSON *object = reader->object;
    const cJSON *severity_node = rule_member(reader, "severity");
    int severity = SEVERITY_ERROR;
    if (!check_rule_keys(reader, keys) || !get_text(reader, "name", &rule->info.name) ||
        !get_text(reader, "help", &rule->info.help) ||
        !json_get_bool(&reader->doc, object, "optional", &rule->optional, reader->err) ||
        !rule_get_selector(reader, "select", &rule->select) ||
        !rule_get_selector(reader, "except", &rule->except) ||
        !rule_get_selector(reader, "against", &rule->against.selector) || !read_settings(reader) ||
        (severity_node && !rule_read_choice(reader, severity_node, "severity", severity_names,
                                            SEVERITY_COUNT, &severity))) {
        return false;
    }
    rule->info.severity = (enum severity)severity;
    struct strbuf place = {.arena = &reader->set->arena};
    strbuf_printf(&place, "%s:%zu", reader->doc.name, json_line(&reader->doc, object));
    if (rule->info.name) {
        strbuf_printf(&place, ": rule '%.80s'", rule->info.name);
    }
    rule->place = strbuf_text(&place);
    return ruleset_add(reader->set, *rule, reader->err) || rule_error_at(reader, object);
}

static bool read_root(struct rule_reader *reader)
{
    static const char *const keys[] = {"$schema", "version", "defaults", "sets", "rules"};
    const struct json *doc = &reader->doc;
    const cJSON *root = doc->root;
    struct collide_error *err = reader->err;
    double version = 1;
    bool defaults = false;
    const char *schema = NULL;
    const cJSON *rules = NULL;
    if (!cJSON_IsObject(root)) {
        return rule_fail(reader, root, "expected a rules file: an object with \"rules\"");
    }
    if (!json_get_number(doc, root, "version", &version, err)) {
        return false;
    }
    if (version != 1) {
        return rule_fail(reader, json_get(root, "version"), "this collide reads only version 1");
    }
    if (!json_check_keys(doc, root, keys, COUNT_OF(keys), err) ||
        !json_get_string(doc, root, "$schema", &schema, err) ||
        !json_get_bool(doc, root, "defaults", &defaults, err) ||
        !json_get_array(doc, root, "rules", &rules, err) ||
        (json_get(root, "sets") && !read_sets(reader, json_get(root, "sets"))) ||
        (defaults && !ruleset_add_built_in(reader->set, err))) {
        return false;
    }
    if ((size_t)cJSON_GetArraySize(rules) > MAX_RULES) {
        return rule_fail(reader, rules, "more than %zu rules", MAX_RULES);
    }
    string_array rule_keys = list_keys(doc->arena);
    if (doc->arena->failed) {
        return error_memory(err);
    }
    cJSON_ArrayForEach(reader->object, rules) {
        *reader->rule = (struct rule){0};
        if (!read_rule(reader, rule_keys)) {
            return false;
        }
    }
    return true;
}

bool ruleset_parse(struct ruleset *set, const char *name, struct text text,
                   struct collide_error *err)
{
    struct arena scratch = {0};
    struct rule rule;
    struct rule_reader reader = {.set = set, .rule = &rule, .err = err};
    bool ok = json_parse(&reader.doc, &scratch, name, 1, text.bytes, text.length, err) &&
              read_root(&reader);
    arena_free(&scratch);
    return ok;
}

bool ruleset_read(struct ruleset *set, const char *path, const struct file_guard *guard,
                  struct collide_error *err)
{
    struct text text;
    if (!source_read(path, SOURCE_NAMED, guard, &text, err)) {
        return false;
    }
    bool ok = ruleset_parse(set, strcmp(path, "-") == 0 ? "stdin" : path, text, err);
    free(text.bytes);
    return ok;
}
