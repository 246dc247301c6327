/* Reads the "sets" of a rules file, in an order that a depth-first search finds. */
#include <string.h>

#include "check/rule_reader.h"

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

bool rule_read_sets(struct rule_reader *reader, const cJSON *object)
{
    if (!object) {
        return true;
    }
    if (!cJSON_IsObject(object)) {
        return rule_fail(reader, object,
                         "expected an object, such as {\"solid\": \"layer=Walls\"}");
    }
    if (!rule_check_count(reader, object, "sets")) {
        return false;
    }
    size_t count = (size_t)cJSON_GetArraySize(object);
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
