#include "report/map_summary.h"

#include <string.h>

#include "base/escape.h"
#include "base/hash_table.h"
#include "format/json_write.h"
#include "load/format.h"
#include "report/common.h"

enum topic {
    TOPIC_LEVELS,
    TOPIC_GROUPS,
    TOPIC_LAYERS,
    TOPIC_CLASSES,
    TOPIC_NAMES,
    TOPIC_KINDS,
    TOPIC_TAGS,
    TOPIC_PROPERTIES,
    TOPIC_LAYER_PROPERTIES,
    TOPIC_COUNT
};

static const char *const topic_names[TOPIC_COUNT] = {
    "levels", "groups", "layers", "classes", "names", "kinds", "tags", "properties", "layerprops",
};

enum {
    LINES_A_TOPIC = 40 /* as text; JSON lists all */
};

struct value_count {
    const char *value;
    size_t count;
};

struct map_summary {
    struct arena arena;
    struct {
        struct hash_table by_value;
        ARRAY(struct value_count *) list; /* in the order of first use */
    } topics[TOPIC_COUNT];
    size_t items;
    box2 box;
};

static void count_value(struct map_summary *summary, enum topic topic, const char *value,
                        size_t count)
{
    if (!value || !*value) {
        return;
    }
    struct arena *arena = &summary->arena;
    void **place = hash_table_slot(&summary->topics[topic].by_value, arena, value, strlen(value));
    if (place && !*place) {
        *place = arena_copy(arena, &(struct value_count){value, 0}, sizeof(struct value_count));
        (void)ARRAY_PUSH_IN(arena, &summary->topics[topic].list, *place);
    }
    if (place && *place) {
        ((struct value_count *)*place)->count += count;
    }
}

static void count_attributes(struct map_summary *summary, const struct attributes *attributes,
                             size_t count)
{
    const struct layer *layer = attributes->layer;
    summary->items += count;
    count_value(summary, TOPIC_LEVELS, layer->level->name, count);
    count_value(summary, TOPIC_LAYERS, layer->name, count);
    count_value(summary, TOPIC_CLASSES, attributes->class_name, count);
    count_value(summary, TOPIC_NAMES, attributes->name, count);
    count_value(summary, TOPIC_KINDS, item_kind_names[attributes->kind], count);
    for (size_t i = 0; i < layer->groups.count; i++) {
        count_value(summary, TOPIC_GROUPS, layer->groups.list[i], count);
    }
    for (size_t i = 0; i < attributes->tags.count; i++) {
        count_value(summary, TOPIC_TAGS, attributes->tags.list[i], count);
    }
    for (size_t i = 0; i < attributes->properties.count; i++) {
        count_value(summary, TOPIC_PROPERTIES, attributes->properties.list[i].name, count);
    }
    for (size_t i = 0; i < layer->properties.count; i++) {
        count_value(summary, TOPIC_LAYER_PROPERTIES, layer->properties.list[i].name, count);
    }
}

static void count_space(struct map_summary *summary, const struct space *space,
                        const struct selector *selector)
{
    struct selection selection;
    if (!selection_make(&selection, &summary->arena, space, selector, NULL)) {
        return;
    }
    /* Neighbouring cells share their attributes, and are counted in one go. */
    const struct attributes *last = NULL;
    size_t alike = 0;
    struct selection_cursor cursor = {0};
    for (item_ref ref; selection_next(&selection, &cursor, &summary->arena, &ref);) {
        const struct attributes *attributes = space_item_unshaped(space, ref).attributes;
        if (last && attributes != last) {
            count_attributes(summary, last, alike);
            alike = 0;
        }
        last = attributes;
        alike++;
        summary->box = box_join(summary->box, space_item_box(space, ref));
    }
    if (last) {
        count_attributes(summary, last, alike);
    }
}

static void write_text(FILE *out, const struct map *map, const struct map_summary *summary)
{
    escape_leading_path(out, map->file);
    fprintf(out, ": %s, %zu item%s", map->format->name, summary->items, plural(summary->items));
    if (map->spaces.count > 1) {
        fprintf(out, " in %zu spaces", map->spaces.count);
    }
    fputs(", bbox=", out);
    json_put_box(&(struct json_writer){.out = out}, NULL, summary->box);
    putc('\n', out);
    for (int topic = 0; topic < TOPIC_COUNT; topic++) {
        size_t count = summary->topics[topic].list.count;
        for (size_t i = 0; i < count && i < LINES_A_TOPIC; i++) {
            const struct value_count *entry = summary->topics[topic].list.items[i];
            fprintf(out, "  %-10s %7zu  ", i ? "" : topic_names[topic], entry->count);
            escape_plain(out, entry->value);
            putc('\n', out);
        }
        if (count > LINES_A_TOPIC) {
            fprintf(out, "%22sand %zu more; --json lists all\n", "", count - LINES_A_TOPIC);
        }
    }
}

static void write_json(FILE *out, const struct map *map, const struct map_summary *summary)
{
    struct json_writer json = json_begin_line(out);
    json_put_string(&json, "file", map->file);
    json_put_string(&json, "format", map->format->name);
    json_put_count(&json, "spaces", map->spaces.count);
    json_put_count(&json, "items", summary->items);
    json_put_box(&json, "bbox", summary->box);
    for (int topic = 0; topic < TOPIC_COUNT; topic++) {
        json_begin_object(&json, topic_names[topic]);
        for (size_t i = 0; i < summary->topics[topic].list.count; i++) {
            const struct value_count *entry = summary->topics[topic].list.items[i];
            json_put_key(&json, entry->value);
            json_put_count(&json, NULL, entry->count);
        }
        json_end(&json, 1);
    }
    json_end_line(&json);
}

bool write_map_summary(FILE *out, const struct map *map, const struct selector *selector, bool json,
                       size_t *items, struct collide_error *err)
{
    struct map_summary summary = {.box = BOX_EMPTY};
    for (size_t i = 0; i < map->spaces.count; i++) {
        count_space(&summary, map->spaces.items[i], selector);
    }
    if (!summary.arena.failed) {
        (json ? write_json : write_text)(out, map, &summary);
    }
    *items = summary.items;
    return arena_finish(&summary.arena, err);
}
