/* Reads a rules file: its top level, and the keys that all rules have. Each kind reads its own
 * keys. Nothing in the file is ignored: a key that has no effect is an error.
 * docs/rules.schema.json says the same as this reader, and a test compares the two. */
#include <assert.h>
#include <string.h>
#include <sys/stat.h>

#include "base/path.h"
#include "base/strbuf.h"
#include "base/text.h"
#include "check/rule_reader.h"

static const char *const *const keys_of_all =
    RULE_KEYS("name", "select", "except", "severity", "help", "optional", "check");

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
    if (!rule_check_keys(reader, reader->object, keys.items, keys.count) || !read_kind(reader)) {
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

/* Reads the keys that a rule and the tuning of a built-in check have alike, and adds the rule. */
static bool finish_rule(struct rule_reader *reader)
{
    struct rule *rule = reader->rule;
    const cJSON *object = reader->object;
    const cJSON *severity_node = rule_member(reader, "severity");
    int severity = (int)rule->info.severity;
    if (!get_text(reader, "name", &rule->info.name) ||
        !get_text(reader, "help", &rule->info.help) ||
        !json_get_bool(&reader->doc, object, "optional", &rule->optional, reader->err) ||
        !rule_get_selector(reader, "select", &rule->select) ||
        !rule_get_selector(reader, "except", &rule->except) ||
        !rule_get_selector(reader, "against", &rule->against.selector) ||
        (!rule->built_in && !read_settings(reader)) ||
        (severity_node && !rule_read_choice(reader, severity_node, "severity", severity_names,
                                            SEVERITY_COUNT, &severity))) {
        return false;
    }
    rule->info.severity = (enum severity)severity;
    if (rule->kind->reads_values) {
        rule->select = selector_without_nulls(rule->select, &reader->set->arena);
        rule->except = selector_without_nulls(rule->except, &reader->set->arena);
    }
    if (reader->set->arena.failed) {
        return error_memory(reader->err);
    }
    struct strbuf place = {.arena = &reader->set->arena};
    strbuf_printf(&place, "%s:%zu", reader->doc.name, json_line(&reader->doc, object));
    rule->location = arena_strdup(&reader->set->arena, strbuf_text(&place));
    if (rule->info.name) {
        strbuf_printf(&place, ": rule '%.80s'", rule->info.name);
    }
    rule->place = strbuf_text(&place);
    return ruleset_add(reader->set, *rule, reader->err) || rule_error_at(reader, object);
}

/* `node` is the member of "defaults" that names the kind, or NULL. */
static bool read_default(struct rule_reader *reader, const struct rule_kind *kind,
                         const cJSON *node)
{
    if (node ? cJSON_IsFalse(node) : kind->built_in.opt_in) {
        return true;
    }
    if (!ruleset_make_built_in(reader->set, kind, reader->rule, reader->err)) {
        return false;
    }
    if (!node || cJSON_IsTrue(node)) {
        return ruleset_add(reader->set, *reader->rule, reader->err);
    }
    if (!cJSON_IsObject(node)) {
        return rule_fail(reader, node,
                         "expected true, false, or an object such as {\"severity\": \"error\"}");
    }
    string_array keys = {0};
    add_keys(&keys, RULE_KEYS("select", "except", "severity", "help"), reader->doc.arena);
    add_keys(&keys, kind->needs, reader->doc.arena);
    if (reader->doc.arena->failed) {
        return error_memory(reader->err);
    }
    reader->object = node;
    bool has_settings = kind->needs && rule_member(reader, kind->needs[0]);
    if (!rule_check_keys(reader, node, keys.items, keys.count) ||
        (has_settings && !read_settings(reader))) {
        return false;
    }
    reader->rule->selects_by_default = !rule_member(reader, "select");
    if (has_settings || !reader->rule->selects_by_default) {
        reader->rule->info.description = NULL; /* it describes the check before its tuning */
    }
    return finish_rule(reader);
}

static bool read_defaults(struct rule_reader *reader, const cJSON *node)
{
    if (!cJSON_IsObject(node)) {
        bool wanted = false;
        if (!json_read_bool(&reader->doc, node, &wanted, reader->err)) {
            return rule_fail(reader, node,
                             "expected true or false, or an object such as {\"gaps\": false}");
        }
        return !wanted || ruleset_add_built_in(reader->set, reader->err);
    }
    const char *names[RULE_KIND_COUNT];
    size_t count = 0;
    for (size_t i = 0; rule_kinds[i]; i++) {
        if (rule_kinds[i]->built_in.select) {
            names[count++] = rule_kinds[i]->name;
        }
    }
    bool ok = rule_check_keys(reader, node, names, count);
    for (size_t i = 0; ok && rule_kinds[i]; i++) {
        ok = !rule_kinds[i]->built_in.select ||
             read_default(reader, rule_kinds[i], json_get(node, rule_kinds[i]->name));
    }
    return ok;
}

static bool resolve_rules(const struct ruleset *set, struct collide_error *err)
{
    for (size_t i = 0; i < set->rules.count; i++) {
        const struct rule *rule = &set->rules.items[i];
        if (rule->kind->resolve && !rule->kind->resolve(set, (void *)rule->settings, err)) {
            return error_within(err, "%s", rule->place);
        }
    }
    return true;
}

static bool read_root(struct rule_reader *reader)
{
    static const char *const keys[] = {"$schema", "version", "defaults", "sets",   "rules",
                                       "shapes",  "include", "exclude",  "convert"};
    const struct json *doc = &reader->doc;
    const cJSON *root = doc->root;
    struct collide_error *err = reader->err;
    double version = 1;
    const char *schema = NULL;
    const cJSON *rules = NULL;
    const cJSON *shapes = NULL;
    const cJSON *convert = NULL;
    struct file_globs *globs = &reader->set->globs;
    if (!cJSON_IsObject(root)) {
        return rule_fail(reader, root, "expected a rules file: an object with \"rules\"");
    }
    if (!json_get_number(doc, root, "version", &version, err)) {
        return false;
    }
    if (version != 1) {
        return rule_fail(reader, json_get(root, "version"), "this collide reads only version 1");
    }
    if (!rule_check_keys(reader, root, keys, COUNT_OF(keys)) ||
        !json_get_string(doc, root, "$schema", &schema, err) ||
        !json_get_array(doc, root, "shapes", &shapes, err) ||
        !json_get_array(doc, root, "convert", &convert, err) ||
        !json_get_array(doc, root, "rules", &rules, err) ||
        !rule_read_globs(reader, json_get(root, "include"), &globs->include) ||
        !rule_read_globs(reader, json_get(root, "exclude"), &globs->exclude) ||
        !rule_read_sets(reader, json_get(root, "sets")) || !rule_read_shapes(reader, shapes) ||
        !rule_read_converters(reader, convert) ||
        !read_defaults(reader, json_get(root, "defaults"))) {
        return false;
    }
    if (!rule_check_count(reader, rules, "rules")) {
        return false;
    }
    string_array rule_keys = list_keys(doc->arena);
    if (doc->arena->failed) {
        return error_memory(err);
    }
    cJSON_ArrayForEach(reader->object, rules) {
        *reader->rule = (struct rule){.info.severity = SEVERITY_ERROR};
        if (!check_rule_keys(reader, rule_keys) || !finish_rule(reader)) {
            return false;
        }
    }
    return resolve_rules(reader->set, err);
}

bool ruleset_parse(struct ruleset *set, const char *name, struct text text,
                   struct collide_error *err)
{
    struct arena scratch = {0};
    struct rule rule = {0};
    struct rule_reader reader = {.set = set, .rule = &rule, .err = err};
    bool ok = json_parse(&reader.doc, &scratch, name, 1, text.bytes, text.length, err) &&
              read_root(&reader);
    arena_free(&scratch);
    return ok;
}

bool ruleset_read(struct ruleset *set, const char *path, const struct file_guard *guard,
                  struct collide_error *err)
{
    struct stat info;
    bool is_file = strcmp(path, "-") != 0 && stat(path, &info) == 0 && S_ISREG(info.st_mode);
    set->path = is_file ? path : NULL;
    struct text text;
    if (!source_read(path, SOURCE_NAMED, guard, &text, err)) {
        return false;
    }
    /* Rules from a pipe have no folder of their own, so the working folder stands in. */
    set->folder = path_real_folder(&set->arena, is_file ? path : ".", err);
    bool ok = set->folder && ruleset_parse(set, strcmp(path, "-") == 0 ? "stdin" : path, text, err);
    free(text.bytes);
    return ok;
}
