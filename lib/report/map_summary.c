#include "report/map_summary.h"

#include <string.h>

#include "base/escape.h"
#include "format/json_write.h"
#include "load/format.h"
#include "map/physics.h"
#include "report/common.h"

static const char *const topic_names[TOPIC_COUNT] = {
    "levels",     "groups",   "layers",   "classes", "names",     "kinds", "tags",   "properties",
    "layerprops", "tilesets", "mapprops", "types",   "collision", "mask",  "oneway", "solid",
};

enum {
    LINES_A_TOPIC = 40 /* as text; JSON lists all */
};

static void count_value(struct map_summary *summary, enum summary_topic topic, const char *value,
                        size_t count)
{
    if (!value || !*value) {
        return;
    }
    struct arena *arena = &summary->arena;
    void **place = hash_table_slot(&summary->topics[topic].by_value, arena, value, strlen(value));
    if (place && !*place) {
        *place = arena_copy(arena, &(struct value_count){arena_strdup(arena, value), 0},
                            sizeof(struct value_count));
        (void)ARRAY_PUSH_IN(arena, &summary->topics[topic].list, *place);
    }
    if (place && *place) {
        ((struct value_count *)*place)->count += count;
    }
}

static void count_physics(struct map_summary *summary, const struct physics *physics, size_t count)
{
    count_value(summary, TOPIC_TYPES, physics->type, count);
    for (unsigned bit = 0; bit < COLLISION_LAYER_COUNT; bit++) {
        if (physics->layers >> bit & 1) {
            count_value(summary, TOPIC_COLLISION, physics_layer_name(physics, bit), count);
        }
        if (physics->mask >> bit & 1) {
            count_value(summary, TOPIC_MASK, physics_layer_name(physics, bit), count);
        }
    }
    count_value(summary, TOPIC_ONEWAY, selector_truth_names[physics->one_way], count);
    count_value(summary, TOPIC_SOLID, selector_truth_names[physics->solid], count);
}

static void count_attributes(struct map_summary *summary, const struct attributes *attributes,
                             size_t count)
{
    const struct layer *layer = attributes->layer;
    summary->items += count;
    if (attributes->physics) {
        count_physics(summary, attributes->physics, count);
    }
    count_value(summary, TOPIC_LEVELS, layer->level->name, count);
    count_value(summary, TOPIC_LAYERS, layer->name, count);
    count_value(summary, TOPIC_CLASSES, attributes->class_name, count);
    count_value(summary, TOPIC_NAMES, attributes->name, count);
    count_value(summary, TOPIC_KINDS, item_kind_names[attributes->kind], count);
    count_value(summary, TOPIC_TILESETS, attributes->tileset, count);
    for (size_t i = 0; i < layer->level->properties.count; i++) {
        count_value(summary, TOPIC_MAP_PROPERTIES, layer->level->properties.list[i].name, count);
    }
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
                        const struct selector *selector, struct arena *scratch)
{
    struct selection selection;
    if (!selection_make(&selection, scratch, space, selector, NULL)) {
        return;
    }
    /* Neighbouring cells share their attributes, and are counted in one go. */
    const struct attributes *last = NULL;
    size_t alike = 0;
    struct selection_cursor cursor = {0};
    for (item_ref ref; selection_next(&selection, &cursor, scratch, &ref);) {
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

bool map_summary_add(struct map_summary *summary, const struct map *map,
                     const struct selector *selector, struct collide_error *err)
{
    struct arena scratch = {0};
    summary->box = summary->file ? summary->box : BOX_EMPTY;
    summary->file = arena_strdup(&summary->arena, map->file);
    summary->format = map->format->name;
    summary->spaces += map->spaces.count;
    summary->is_stream = map->holds_maps;
    struct hash_table files = {0};
    for (size_t i = 0; i < map->spaces.count; i++) {
        const struct space *space = map->spaces.items[i];
        const char *file = space_file(map, space);
        if (!map->holds_maps) {
            summary->maps += space->levels.count;
        } else if (!space->partial) {
            summary->maps += hash_table_add(&files, &scratch, file, strlen(file));
        }
        count_space(summary, space, selector, &scratch);
    }
    scratch.failed |= summary->arena.failed;
    return arena_finish(&scratch, err);
}

static bool is_shown(const struct map_summary *summary, int topic, bool of_folder)
{
    if (topic >= TOPIC_TYPES) {
        return summary->topics[TOPIC_TYPES].list.count > 0;
    }
    return of_folder || topic < TOPIC_TILESETS;
}

static void write_text(FILE *out, const struct map_summary *summary, bool of_folder)
{
    escape_leading_path(out, summary->file);
    fprintf(out, ": %s, %zu item%s", summary->format, summary->items, plural(summary->items));
    if (of_folder || summary->is_stream) {
        fprintf(out, " in %zu map%s", summary->maps, plural(summary->maps));
    } else if (summary->spaces > 1) {
        fprintf(out, " in %zu spaces", summary->spaces);
    }
    fputs(", bbox=", out);
    json_put_box(&(struct json_writer){.out = out}, NULL, summary->box);
    putc('\n', out);
    for (int topic = 0; topic < TOPIC_COUNT; topic++) {
        size_t count = is_shown(summary, topic, of_folder) ? summary->topics[topic].list.count : 0;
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

static void write_json(FILE *out, const struct map_summary *summary, bool of_folder)
{
    struct json_writer json = json_begin_line(out);
    json_put_string(&json, "file", summary->file);
    json_put_string(&json, "format", summary->format);
    if (of_folder || summary->is_stream) {
        json_put_count(&json, "maps", summary->maps);
    }
    json_put_count(&json, "spaces", summary->spaces);
    json_put_count(&json, "items", summary->items);
    json_put_box(&json, "bbox", summary->box);
    for (int topic = 0; topic < TOPIC_COUNT; topic++) {
        if (!is_shown(summary, topic, of_folder)) {
            continue;
        }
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

static int compare_counts(const void *left, const void *right)
{
    const struct value_count *a = *(struct value_count *const *)left;
    const struct value_count *b = *(struct value_count *const *)right;
    return a->count != b->count ? COMPARE(b->count, a->count) : strcmp(a->value, b->value);
}

void map_summary_write(FILE *out, struct map_summary *summary, const char *folder, bool json)
{
    if (folder) {
        summary->file = folder;
        summary->format = "folder";
        for (int topic = 0; topic < TOPIC_COUNT; topic++) {
            ARRAY_SORT(&summary->topics[topic].list, compare_counts);
        }
    }
    (json ? write_json : write_text)(out, summary, folder != NULL);
}
