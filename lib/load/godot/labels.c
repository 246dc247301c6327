/* Gives items their names, groups and properties. */
#include <string.h>

#include "base/strbuf.h"
#include "base/text.h"
#include "load/godot/reader.h"

#define METADATA "metadata/"

void *godot_keep(struct godot_reader *reader, const void *data, size_t size, size_t line)
{
    void *copy = reader->failed ? NULL : import_copy(&reader->import, data, size, reader->err);
    if (!copy) {
        godot_fail_at(reader, reader->named, line);
    }
    return copy;
}

const char *godot_keep_text(struct godot_reader *reader, const char *text, size_t line)
{
    if (!text) {
        godot_fail_memory(reader);
        return NULL;
    }
    return godot_keep(reader, text, strlen(text) + 1, line);
}

/* A value is printed once, however many instances have it. Gives NULL on failure. */
static const struct property *property_of(struct godot_reader *reader, const char *name,
                                          const struct godot_file *file,
                                          const struct variant *value, size_t line)
{
    const uintptr_t key[] = {(uintptr_t)value, (uintptr_t)name};
    void **known = hash_table_slot(&reader->printed, &reader->kept, key, sizeof key);
    if (!known) {
        godot_fail_memory(reader);
        return NULL;
    }
    if (!*known) {
        const char *text = value_as_string(file, value);
        struct property property = {.is_string = text != NULL};
        struct strbuf json = {.arena = &reader->scratch};
        if (!text) {
            value_print_json(&json, file, value);
            text = reader->scratch.failed ? NULL : strbuf_text(&json);
        }
        property.name = godot_keep_text(reader, name, line);
        property.text = godot_keep_text(reader, text, line);
        *known = godot_keep(reader, &property, sizeof property, line);
    }
    return *known;
}

bool labels_add_property(struct godot_reader *reader, const char *name,
                         const struct godot_file *file, const struct variant *value, size_t line)
{
    const struct property *property = property_of(reader, name, file, value, line);
    return property && (ARRAY_PUSH(&reader->properties, *property) || godot_fail_memory(reader));
}

struct properties labels_take_properties(struct godot_reader *reader, size_t line)
{
    struct properties properties = {0};
    size_t bytes = reader->properties.count * sizeof(struct property);
    if (reader->failed || !import_spend(&reader->import, bytes, reader->err) ||
        !import_properties(&reader->import, &reader->properties, &properties, reader->err)) {
        godot_fail_at(reader, reader->named, line);
    }
    return properties;
}

/* Godot 3 keeps all metadata in one dictionary. */
static void add_old_metadata(struct godot_reader *reader, const struct node *node)
{
    struct setting all = node_setting(node, "__meta__");
    if (!all.pair || all.pair->value.type != VARIANT_DICTIONARY) {
        return;
    }
    const struct variant *items = all.pair->value.items;
    for (size_t i = 0; i < all.pair->value.count; i += 2) {
        if (items[i].type == VARIANT_STRING && items[i].text[0] != '_') {
            labels_add_property(reader, items[i].text, all.file, &items[i + 1], node->line);
        }
    }
}

/* The editor writes a script's variables after the script. In a section that only changes a node
 * there is no such sign, so there they are the keys that the engine lacks. */
static void add_properties(struct godot_reader *reader, const struct node *node,
                           struct origin origin, bool has_script)
{
    struct key_value_list body = origin.section->body;
    const struct key_value *script = section_find(body, "script");
    for (size_t i = 0; i < body.count; i++) {
        const struct key_value *pair = &body.list[i];
        const char *name = NULL;
        if (text_starts_with(pair->key, METADATA)) {
            name = pair->key + strlen(METADATA);
            name = name[0] == '_' ? NULL : name;
        } else if (has_script && !text_starts_with(pair->key, "__") &&
                   !node_has_built_in(node, pair->key)) {
            name = !script || pair->position > script->position ? pair->key : NULL;
        }
        if (name) {
            labels_add_property(reader, name, origin.file, &pair->value, node->line);
        }
    }
}

static void add_all_properties(struct godot_reader *reader, const struct node *node)
{
    bool has_script = setting_is_given(node_setting(node, "script"));
    add_old_metadata(reader, node);
    for (size_t i = 0; i < node->origins.count; i++) {
        add_properties(reader, node, node->origins.items[i], has_script);
    }
}

/* Adds those that are not yet among the names. */
static void add_groups(struct godot_reader *reader, const struct node *node, string_array *names,
                       struct hash_table *seen)
{
    for (size_t i = 0; i < node->origins.count && !reader->failed; i++) {
        struct origin origin = node->origins.items[i];
        const struct key_value *groups = section_find(origin.section->header, "groups");
        size_t count = groups && groups->value.type == VARIANT_ARRAY ? groups->value.count : 0;
        godot_count_settings(reader, count, origin);
        for (size_t k = 0; k < count; k++) {
            const char *name = value_as_string(origin.file, &groups->value.items[k]);
            if (name && hash_table_add(seen, &reader->scratch, name, strlen(name))) {
                name = godot_keep_text(reader, name, node->line);
                (void)ARRAY_PUSH_IN(&reader->scratch, names, name);
            }
        }
    }
}

static struct names groups_of(struct godot_reader *reader, const struct node *node,
                              const struct node *holder)
{
    string_array names = {0};
    struct hash_table seen = {0};
    add_groups(reader, node, &names, &seen);
    if (holder) {
        add_groups(reader, holder, &names, &seen);
    }
    if (names.count == 0) {
        return (struct names){0};
    }
    if (!reader->failed) {
        ARRAY_SORT(&names, compare_strings);
    }
    size_t bytes = names.count * sizeof *names.items;
    const void *list = godot_keep(reader, (const void *)names.items, bytes, node->line);
    return (struct names){(const char *const *)list, names.count};
}

/* The holder's settings are looked at again for each of its items. */
static void count_settings_again(struct godot_reader *reader, const struct node *holder)
{
    const struct key_value *metadata = node_setting(holder, "__meta__").pair;
    bool has_metadata = metadata && metadata->value.type == VARIANT_DICTIONARY;
    size_t count = has_metadata ? metadata->value.count : 0;
    for (size_t i = 0; i < holder->origins.count; i++) {
        count += 1 + holder->origins.items[i].section->body.count;
    }
    godot_count_settings(reader, count, holder->origins.items[0]);
}

struct attributes labels_of_node(struct godot_reader *reader, const struct visit *visit,
                                 const struct node *holder)
{
    const struct node *node = visit->node;
    if (holder) {
        count_settings_again(reader, holder);
        add_all_properties(reader, holder);
    }
    add_all_properties(reader, node);
    struct attributes attributes = {.class_name = visit->class_name, .visible = visit->visible};
    attributes.properties = labels_take_properties(reader, node->line);
    attributes.name = godot_keep_text(reader, node->name, node->line);
    attributes.tags = groups_of(reader, node, holder);
    return attributes;
}

const struct layer *labels_layer(struct godot_reader *reader, const char *path, size_t line)
{
    void **known = hash_table_slot(&reader->layers, &reader->kept, path, strlen(path));
    if (!known) {
        godot_fail_memory(reader);
        return NULL;
    }
    if (!*known) {
        struct layer layer = {.level = reader->level, .name = godot_keep_text(reader, path, line)};
        *known = godot_keep(reader, &layer, sizeof layer, line);
    }
    return *known;
}
