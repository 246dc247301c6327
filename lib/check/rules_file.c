/* Reads a rules file. Nothing in it is ignored: a key that has no effect is an error. */
#include <math.h>
#include <string.h>

#include "base/text.h"
#include "check/ruleset.h"
#include "format/document.h"

#define KIND(kind) (1U << (kind))
#define ANY_KIND (KIND(RULE_KIND_COUNT) - 1)
#define RELATIONS (KIND(RULE_NEVER) | KIND(RULE_ALWAYS))
#define WAYS (KIND(RULE_SEALED) | KIND(RULE_REACHABLE))
#define RANGES (KIND(RULE_COUNT) | KIND(RULE_CONTACTS))
#define WITH_AGAINST (RELATIONS | WAYS | KIND(RULE_SUPPORTED) | KIND(RULE_CONTACTS))

/* docs/rules.schema.json says the same, and a test compares the two. */
static const struct {
    const char *name;
    unsigned fits, needed; /* a bit for each kind */
} rule_keys[] = {
    {"name", ANY_KIND, 0},
    {"select", ANY_KIND, 0},
    {"except", ANY_KIND, 0},
    {"severity", ANY_KIND, 0},
    {"help", ANY_KIND, 0},
    {"optional", ANY_KIND, 0},
    {"check", ANY_KIND & ~RELATIONS, 0},
    {"never", KIND(RULE_NEVER), 0},
    {"always", KIND(RULE_ALWAYS), 0},
    {"against", WITH_AGAINST, WITH_AGAINST},
    {"margin", RELATIONS, 0},
    {"tolerance", RELATIONS, 0},
    {"min", RANGES, 0},
    {"max", RANGES | KIND(RULE_GAPS), KIND(RULE_GAPS)},
    {"within", KIND(RULE_SUPPORTED), 0},
    {"step", KIND(RULE_GRID), KIND(RULE_GRID)},
    {"body", WAYS, 0},
    {"from", KIND(RULE_REACHABLE), KIND(RULE_REACHABLE)},
};

struct reader {
    struct ruleset *set;
    struct json doc;
    size_t clauses; /* read so far */
    struct collide_error *err;
};

#define refuse(reader, node, ...) json_fail(&(reader)->doc, node, (reader)->err, __VA_ARGS__)
#define blame(reader, node) json_error_at(&(reader)->doc, node, (reader)->err)

/* A selector is one string or an array of them; these step through either. */
static const cJSON *first_text(const cJSON *node)
{
    return cJSON_IsArray(node) ? node->child : node;
}

static const cJSON *next_text(const cJSON *node, const cJSON *text)
{
    return text == node ? NULL : text->next;
}

static bool read_selector(struct reader *reader, const cJSON *node, struct selector *selector)
{
    struct ruleset *set = reader->set;
    const struct selector_sets sets = {set->sets.items, set->sets.count};
    if (!first_text(node)) {
        return refuse(reader, node, "an empty array selects nothing");
    }
    for (const cJSON *text = first_text(node); text; text = next_text(node, text)) {
        size_t before = selector->clauses.count;
        if (!cJSON_IsString(text)) {
            return refuse(reader, text, "expected a selector, such as \"layer=Walls\"");
        }
        if (!selector_add(selector, &set->arena, text->valuestring, &sets, reader->err)) {
            return blame(reader, text);
        }
        reader->clauses += selector->clauses.count - before;
        if (reader->clauses > MAX_CLAUSES) {
            return refuse(reader, text, "more than %zu selectors once the sets are filled in",
                          MAX_CLAUSES);
        }
    }
    return true;
}

/* A set that is being read. Those that it waits for are read first. */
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

static bool resolve_set(struct reader *reader, struct pending_set *sets, struct pending_set *top)
{
    while (top && !top->done) {
        top->begun = true;
        if (!top->text) {
            if (!read_selector(reader, top->node, &reader->set->sets.items[top - sets].selector)) {
                return false;
            }
            top->done = true;
            top = top->waiter;
            continue;
        }
        struct pending_set *needed = set_named_by(top->text, sets, reader->set->sets.count);
        if (!needed || needed->done) {
            top->text = next_text(top->node, top->text);
        } else if (needed->begun) {
            return refuse(reader, top->text, "the set '%.80s' is defined in terms of itself",
                          needed->node->string);
        } else {
            needed->waiter = top;
            top = needed;
        }
    }
    return true;
}

static bool declare_set(struct reader *reader, const cJSON *node)
{
    struct ruleset *set = reader->set;
    if (strcmp(node->string, "bounds") == 0) {
        return refuse(reader, node, "@bounds is the area of the map; give the set another name");
    }
    if (node->string[0] == '@' || !node->string[0]) {
        return refuse(reader, node, "expected the name of a set, without an @");
    }
    struct named_selector named = {.name = arena_strdup(&set->arena, node->string)};
    return (named.name && ARRAY_PUSH_IN(&set->arena, &set->sets, named)) ||
           error_memory(reader->err);
}

static bool read_sets(struct reader *reader, const cJSON *object)
{
    if (!cJSON_IsObject(object)) {
        return refuse(reader, object, "expected an object, such as {\"solid\": \"layer=Walls\"}");
    }
    size_t count = (size_t)cJSON_GetArraySize(object);
    if (count > MAX_RULES) {
        return refuse(reader, object, "more than %zu sets", MAX_RULES);
    }
    struct pending_set *sets = ARENA_NEW(reader->doc.arena, struct pending_set, count);
    if (!sets) {
        return error_memory(reader->err);
    }
    bool ok = json_check_repeats(&reader->doc, object, reader->err);
    const cJSON *node = object->child;
    for (size_t i = 0; ok && i < count; i++, node = node->next) {
        sets[i] = (struct pending_set){.node = node, .text = first_text(node)};
        ok = declare_set(reader, node);
    }
    for (size_t i = 0; ok && i < count; i++) {
        ok = resolve_set(reader, sets, &sets[i]);
    }
    return ok;
}

/* The readers of members below leave *out alone when the member is absent. */

static bool get_selector(struct reader *reader, const cJSON *object, const char *key,
                         const struct selector **out)
{
    const cJSON *node = json_get(object, key);
    if (!node) {
        return true;
    }
    struct selector *selector = ARENA_NEW(&reader->set->arena, struct selector, 1);
    if (!selector) {
        return error_memory(reader->err);
    }
    *out = selector;
    return read_selector(reader, node, selector) &&
           (!selector->bounds || strcmp(key, "against") == 0 ||
            refuse(reader, node, "@bounds is no item, and can stand only in \"against\""));
}

static bool get_text(struct reader *reader, const cJSON *object, const char *key, const char **out)
{
    const cJSON *node = json_get(object, key);
    if (!node) {
        return true;
    }
    if (!cJSON_IsString(node) || !node->valuestring[0]) {
        return refuse(reader, node, "expected a string that is not empty");
    }
    *out = arena_strdup(&reader->set->arena, node->valuestring);
    return *out || error_memory(reader->err);
}

static bool read_choice(struct reader *reader, const cJSON *node, const char *what,
                        const char *const *names, size_t count, int *out)
{
    if (!cJSON_IsString(node)) {
        return refuse(reader, node, "expected a string, such as \"%s\"", names[1]);
    }
    *out = text_find(node->valuestring, names, count);
    if (*out < 0) {
        error_unknown(reader->err, what, node->valuestring, names, count);
        return blame(reader, node);
    }
    return true;
}

static bool read_length(struct reader *reader, const cJSON *node, bool above_zero, int64_t *out)
{
    double value;
    if (!node) {
        return true;
    }
    if (!json_number(&reader->doc, node, &value, reader->err)) {
        return false;
    }
    if (!fixed_length(value, "the length", out, reader->err)) {
        return blame(reader, node);
    }
    return !above_zero || *out > 0 || refuse(reader, node, "expected a length above 0");
}

static bool read_count(struct reader *reader, const cJSON *node, size_t *out)
{
    double value;
    if (!node) {
        return true;
    }
    if (!json_number(&reader->doc, node, &value, reader->err)) {
        return false;
    }
    if (value < 0 || value > 1e9 || value != floor(value)) {
        return refuse(reader, node, "expected a whole number from 0 to 1000000000");
    }
    *out = (size_t)value;
    return true;
}

static bool read_range(struct reader *reader, const cJSON *object, struct rule *rule)
{
    const cJSON *least = json_get(object, "min");
    const cJSON *most = json_get(object, "max");
    if (!least && !most) {
        return refuse(reader, object, "a %s rule needs \"min\", \"max\" or both",
                      rule_kind_names[rule->kind]);
    }
    return read_count(reader, least, &rule->least) && read_count(reader, most, &rule->most) &&
           (rule->least <= rule->most || refuse(reader, object, "\"min\" is above \"max\""));
}

static bool read_body(struct reader *reader, const cJSON *node, struct rule *rule)
{
    rule->has_body = node != NULL;
    if (node && (!cJSON_IsArray(node) || cJSON_GetArraySize(node) != 2)) {
        return refuse(reader, node, "expected [width, height]");
    }
    return !node || (read_length(reader, node->child, true, &rule->body.x) &&
                     read_length(reader, node->child->next, true, &rule->body.y));
}

static bool read_question(struct reader *reader, const cJSON *object, struct rule *rule)
{
    struct question *question = &rule->question;
    int relation;
    if (!read_choice(reader, json_get(object, rule_kind_names[rule->kind]), "relation",
                     relation_names, RELATION_COUNT, &relation)) {
        return false;
    }
    question->relation = (enum collide_relation)relation;
    return read_length(reader, json_get(object, "margin"), false, &question->margin) &&
           read_length(reader, json_get(object, "tolerance"), false, &question->tolerance) &&
           (question_check(question, reader->err) || blame(reader, object));
}

static bool read_settings(struct reader *reader, const cJSON *object, struct rule *rule)
{
    switch (rule->kind) {
    case RULE_NEVER:
    case RULE_ALWAYS:
        return read_question(reader, object, rule);
    case RULE_COUNT:
    case RULE_CONTACTS:
        return read_range(reader, object, rule);
    case RULE_SEALED:
    case RULE_REACHABLE:
        /* As a wall @bounds would hold every start, and the rule would give only notes. */
        if (rule->against->bounds) {
            return refuse(reader, json_get(object, "against"),
                          "@bounds is the whole area of the map, so it cannot be a wall; "
                          "a \"%s\" rule knows the edge of the map by itself",
                          rule_kind_names[rule->kind]);
        }
        return read_body(reader, json_get(object, "body"), rule);
    case RULE_GAPS:
        return read_length(reader, json_get(object, "max"), true, &rule->widest);
    case RULE_GRID:
        return read_length(reader, json_get(object, "step"), true, &rule->step);
    case RULE_SUPPORTED:
        rule->has_within = json_get(object, "within") != NULL;
        return read_length(reader, json_get(object, "within"), false, &rule->within);
    default:
        return true;
    }
}

static bool read_kind(struct reader *reader, const cJSON *object, enum rule_kind *kind)
{
    const cJSON *check = json_get(object, "check");
    bool never = json_get(object, "never") != NULL;
    bool always = json_get(object, "always") != NULL;
    if ((check != NULL) + never + always != 1) {
        return refuse(reader, object,
                      "a rule needs exactly one of \"never\", \"always\" and \"check\"");
    }
    int choice = never ? RULE_NEVER : RULE_ALWAYS;
    if (check && !read_choice(reader, check, "check", rule_kind_names, RULE_NEVER, &choice)) {
        return false;
    }
    *kind = (enum rule_kind)choice;
    return true;
}

static bool refuse_misfit(struct reader *reader, const cJSON *node, enum rule_kind kind,
                          unsigned fits)
{
    error_set(reader->err, "has no effect in a \"%s\" rule; it goes with", rule_kind_names[kind]);
    const char *joint = " ";
    for (unsigned other = 0; other < RULE_KIND_COUNT; other++) {
        if (fits & KIND(other)) {
            error_append(reader->err, "%s\"%s\"", joint, rule_kind_names[other]);
            joint = ", ";
        }
    }
    return blame(reader, node);
}

static bool check_rule_keys(struct reader *reader, const cJSON *object, enum rule_kind *kind)
{
    const char *names[COUNT_OF(rule_keys)];
    for (size_t i = 0; i < COUNT_OF(rule_keys); i++) {
        names[i] = rule_keys[i].name;
    }
    if (!json_check_keys(&reader->doc, object, names, COUNT_OF(names), reader->err) ||
        !read_kind(reader, object, kind)) {
        return false;
    }
    for (size_t i = 0; i < COUNT_OF(rule_keys); i++) {
        const cJSON *node = json_get(object, names[i]);
        if (node && !(rule_keys[i].fits & KIND(*kind))) {
            return refuse_misfit(reader, node, *kind, rule_keys[i].fits);
        }
        if (!node && (rule_keys[i].needed & KIND(*kind))) {
            return refuse(reader, object, "a \"%s\" rule needs \"%s\"", rule_kind_names[*kind],
                          names[i]);
        }
    }
    return true;
}

static bool read_rule(struct reader *reader, const cJSON *object)
{
    struct rule rule = {.most = NO_MOST};
    const cJSON *severity_node = json_get(object, "severity");
    int severity = SEVERITY_ERROR;
    if (!check_rule_keys(reader, object, &rule.kind) ||
        !get_text(reader, object, "name", &rule.info.name) ||
        !get_text(reader, object, "help", &rule.info.help) ||
        !json_get_bool(&reader->doc, object, "optional", &rule.optional, reader->err) ||
        !get_selector(reader, object, "select", &rule.select) ||
        !get_selector(reader, object, "except", &rule.except) ||
        !get_selector(reader, object, "against", &rule.against) ||
        !get_selector(reader, object, "from", &rule.from) ||
        !read_settings(reader, object, &rule) ||
        (severity_node && !read_choice(reader, severity_node, "severity", severity_names,
                                       SEVERITY_COUNT, &severity))) {
        return false;
    }
    rule.info.severity = (enum severity)severity;
    rule.place = arena_printf(&reader->set->arena, "%s:%zu%s%.80s%s", reader->doc.name,
                              json_line(&reader->doc, object), rule.info.name ? ": rule '" : "",
                              rule.info.name ? rule.info.name : "", rule.info.name ? "'" : "");
    return ruleset_add(reader->set, rule, reader->err) || blame(reader, object);
}

static bool read_root(struct reader *reader)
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
        return refuse(reader, root, "expected a rules file: an object with \"rules\"");
    }
    if (!json_get_number(doc, root, "version", &version, err)) {
        return false;
    }
    if (version != 1) {
        return refuse(reader, json_get(root, "version"), "this collide reads only version 1");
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
        return refuse(reader, rules, "more than %zu rules", MAX_RULES);
    }
    const cJSON *rule;
    cJSON_ArrayForEach(rule, rules) {
        if (!read_rule(reader, rule)) {
            return false;
        }
    }
    return true;
}

bool ruleset_parse(struct ruleset *set, const char *name, struct text text,
                   struct collide_error *err)
{
    struct arena scratch = {0};
    struct reader reader = {.set = set, .err = err};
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
