/* Gives a converted document the lines of the file that it was made from. */
#include "base/text.h"
#include "format/document_private.h"

/* As in cJSON, the first child's `prev` is the last child. */
static void detach(cJSON *parent, cJSON *member)
{
    cJSON *after = member->next ? member->next : parent->child;
    after->prev = member->prev;
    if (member == parent->child) {
        parent->child = member->next;
    } else {
        member->prev->next = member->next;
    }
}

/* Removes the key from the object, and leaves *line alone if it was absent or null. */
static bool take_line(const struct json *doc, cJSON *object, const char *key, int64_t *line,
                      struct collide_error *err)
{
    for (cJSON *member = object->child; member; member = member->next) {
        if (!text_equal(member->string, key)) {
            continue;
        }
        member->valueint = (int)*line;
        if (!json_read_whole(doc, member, 1, INT32_MAX, line, err)) {
            return false;
        }
        detach(object, member);
    }
    return true;
}

/* The parser bounds the depth. */
static bool adopt(const struct json *doc, cJSON *node, const char *key, int64_t line,
                  struct collide_error *err)
{
    if (cJSON_IsObject(node) && !take_line(doc, node, key, &line, err)) {
        return false;
    }
    node->valueint = (int)line;
    for (cJSON *child = node->child; child; child = child->next) {
        if (!adopt(doc, child, key, line, err)) {
            return false;
        }
    }
    return true;
}

void json_set_line(cJSON *node, size_t line)
{
    node->valueint = (int)line;
    for (cJSON *child = node->child; child; child = child->next) {
        json_set_line(child, line);
    }
}

bool json_adopt_lines(struct json *doc, const char *key, struct collide_error *err)
{
    doc->has_lines = true;
    doc->has_adopted_lines = true;
    return adopt(doc, (cJSON *)doc->root, key, 1, err);
}
