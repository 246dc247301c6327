/* Joints hold no geometry, but by default the two bodies of one pass through each other. */
#include <string.h>

#include "base/strbuf.h"
#include "base/text.h"
#include "load/godot/reader.h"

/* The id of the node that a NodePath leads to from the joint, or NULL. It lasts for the scene. */
static const char *follow_node_path(struct godot_reader *reader, const struct visit *joint,
                                    const char *key)
{
    const char *rest = setting_node_path(node_setting(joint->node, key));
    if (!rest) {
        return NULL;
    }
    const struct visit *base = joint;
    while (base && text_starts_with(rest, "..") && (rest[2] == '/' || rest[2] == '\0')) {
        base = base->parent;
        rest += rest[2] ? strlen("../") : strlen("..");
    }
    if (!base) {
        return NULL;
    }
    struct strbuf id = {.arena = &reader->scratch};
    bool from_root = !base->parent && *rest;
    STRBUF_ADD(&id, from_root ? "" : base->path, from_root || !*rest ? "" : "/", rest);
    return godot_keep_text(reader, strbuf_text(&id), joint->node->line);
}

static void join(struct godot_reader *reader, const char *id, const char *other)
{
    struct arena *arena = &reader->import.map->arena;
    void **list = hash_table_slot(&reader->joined, &reader->kept, id, strlen(id));
    if (list && !*list) {
        *list = ARENA_NEW(arena, struct hash_table, 1);
    }
    if (list && *list) {
        hash_table_add(*list, arena, other, strlen(other));
    }
}

bool joints_note(struct godot_reader *reader, const struct visit *joint)
{
    if (setting_flag(reader, node_setting(joint->node, "disable_collision"), true)) {
        const char *a = follow_node_path(reader, joint, "node_a");
        const char *b = follow_node_path(reader, joint, "node_b");
        if (a && b) {
            join(reader, a, b);
            join(reader, b, a);
        }
    }
    return !reader->failed;
}

void joints_apply(struct godot_reader *reader)
{
    for (size_t i = 0; reader->joined.root && i < reader->space->entries.count; i++) {
        const struct item *entry = &reader->space->entries.items[i];
        if (entry->shape) {
            struct physics *own = (struct physics *)entry->attributes->physics;
            own->joined = hash_table_get(&reader->joined, entry->id_text, strlen(entry->id_text));
        }
    }
}
