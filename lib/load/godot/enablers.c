/* A VisibleOnScreenEnabler2D stops another node as the scene loads, until a camera sees it. That
 * node may come before it in the tree, so these are found before the walk. */
#include <string.h>

#include "base/text.h"
#include "load/godot/reader.h"

static struct node *child_named(struct godot_reader *reader, const struct node *parent,
                                const char *name, size_t length)
{
    struct node *child = parent->first_child;
    while (child && (strncmp(child->name, name, length) != 0 || child->name[length] != '\0')) {
        child = godot_count_settings(reader, 1, child->origins.items[0]) ? child->next : NULL;
    }
    return child;
}

/* Gives NULL for a path that leads nowhere in this tree. */
static struct node *follow(struct godot_reader *reader, struct node *node, const char *path)
{
    if (*path == '\0' || !godot_count_settings(reader, strlen(path), node->origins.items[0])) {
        return NULL;
    }
    while (node && *path) {
        size_t length = strcspn(path, "/");
        if (length == 2 && text_starts_with(path, "..")) {
            node = node->parent;
        } else if (length != 1 || *path != '.') {
            node = child_named(reader, node, path, length);
        }
        path += length + (path[length] == '/');
    }
    return node;
}

/* The node after this one in a depth-first walk, or NULL. */
static struct node *next_node(struct node *node)
{
    if (node->first_child) {
        return node->first_child;
    }
    while (node && !node->next) {
        node = node->parent;
    }
    return node ? node->next : NULL;
}

void enablers_apply(struct godot_reader *reader, struct node *root)
{
    for (struct node *node = root; node && !reader->failed; node = next_node(node)) {
        if (text_equal(node->type, "VisibleOnScreenEnabler2D")) {
            const char *path = setting_node_path(node_setting(node, "enable_node_path"));
            struct node *target = follow(reader, node, path ? path : "..");
            if (target) {
                target->awaits_camera = true;
            }
        }
    }
}
