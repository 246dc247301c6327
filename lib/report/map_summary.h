/* What a map, or a folder of maps, holds, in counts: the values that a selector can ask for. */
#pragma once

#include <stdio.h>

#include "base/hash_table.h"
#include "map/selector.h"

enum summary_topic {
    TOPIC_LEVELS,
    TOPIC_GROUPS,
    TOPIC_LAYERS,
    TOPIC_CLASSES,
    TOPIC_NAMES,
    TOPIC_KINDS,
    TOPIC_TAGS,
    TOPIC_PROPERTIES,
    TOPIC_LAYER_PROPERTIES,
    TOPIC_TILESETS, /* this and the next are shown only for a folder */
    TOPIC_MAP_PROPERTIES,
    TOPIC_TYPES, /* this and those after it are shown only where there are Godot scenes */
    TOPIC_COLLISION,
    TOPIC_MASK,
    TOPIC_ONEWAY,
    TOPIC_SOLID,
    TOPIC_COUNT
};

struct value_count {
    const char *value;
    size_t count;
};

/* A zeroed struct is an empty summary. It refers to no memory of a map. */
struct map_summary {
    struct arena arena;
    struct {
        struct hash_table by_value;
        ARRAY(struct value_count *) list; /* in the order of first use */
    } topics[TOPIC_COUNT];
    size_t maps, spaces, items;
    const char *file, *format; /* of the last map */
    bool is_stream;            /* the last map holds scenes that name their files */
    box2 box;
};

/* Counts the items that the selector (NULL: any) matches. Fails only when memory runs out. */
bool map_summary_add(struct map_summary *summary, const struct map *map,
                     const struct selector *selector, struct collide_error *err);

/* `folder` is NULL for the summary of one map. That of a folder lists the commonest values first.
 */
void map_summary_write(FILE *out, struct map_summary *summary, const char *folder, bool json);
