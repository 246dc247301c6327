#include "format/document.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"

size_t json_line(const struct json *doc, const cJSON *node)
{
    return doc->has_lines && node ? (size_t)node->valueint : doc->first_line;
}

/* Finds the target below `from`, and builds its path backward in the message of `path`. */
static bool trace(const cJSON *from, const cJSON *target, struct collide_error *path)
{
    size_t position = 0;
    for (const cJSON *child = from->child; child; child = child->next, position++) {
        if (child != target && !trace(child, target, path)) {
            continue;
        }
        char step[64];
        size_t length =
            (size_t)(child->string ? snprintf(step, sizeof step, ".%.60s", child->string)
                                   : snprintf(step, sizeof step, "[%zu]", position));
        size_t used = strlen(path->message);
        if (used + length < sizeof path->message / 4) {
            memmove(path->message + length, path->message, used + 1);
            memcpy(path->message, step, length);
        }
        return true;
    }
    return false;
}

void json_locate(const struct json *doc, const cJSON *node, struct collide_error *err)
{
    struct collide_error path = {0};
    if (node && trace(doc->root, node, &path)) {
        error_within(err, "%s", path.message + (path.message[0] == '.'));
    }
    if (doc->name) {
        error_at(err, doc->name, json_line(doc, node));
    }
}

const cJSON *json_get(const cJSON *object, const char *key)
{
    /* Keys are short, so cJSON's own search would spend its time in calling strcmp(). */
    const cJSON *member = cJSON_IsObject(object) ? object->child : NULL;
    while (member && !text_equal(member->string, key)) {
        member = member->next;
    }
    return member;
}

cJSON *json_new(struct arena *arena, int type, size_t line)
{
    cJSON *node = ARENA_NEW(arena, cJSON, 1);
    if (node) {
        node->type = type;
        node->valueint = line < INT32_MAX ? (int)line : INT32_MAX;
    }
    return node;
}

cJSON *json_new_string(struct arena *arena, const char *text, size_t length, size_t line)
{
    cJSON *node = json_new(arena, cJSON_String, line);
    if (node) {
        node->valuestring = arena_strndup(arena, text, length);
    }
    return node && node->valuestring ? node : NULL;
}

cJSON *json_new_number(struct arena *arena, double value, const char *digits)
{
    cJSON number = {.type = cJSON_Number, .valuedouble = value, .valuestring = (char *)digits};
    return json_copy_childless(arena, &number);
}

cJSON *json_copy_childless(struct arena *arena, const cJSON *node)
{
    cJSON *copy = arena_copy(arena, node, sizeof *node);
    if (copy) {
        copy->next = copy->prev = copy->child = NULL;
    }
    return copy;
}

/* As in cJSON, the first child's `prev` is the last child. */
cJSON *json_insert(cJSON *parent, enum json_end end, const char *key, cJSON *node)
{
    if (!parent || !node) {
        return NULL;
    }
    assert(!node->prev && !node->next);
    cJSON *first = parent->child;
    node->string = (char *)key;
    node->prev = first ? first->prev : node;
    if (first && end == JSON_LAST) {
        first->prev->next = node;
    } else {
        node->next = first;
        parent->child = node;
    }
    if (first) {
        first->prev = node;
    }
    return node;
}
