/* The keys of selectors, such as name, width or prop.act*, and the values that an item has for
 * them. */
#pragma once

#include "map/selector/property_path.h"

enum selector_key_type {
    SELECTOR_ID,
    SELECTOR_NAME,
    SELECTOR_CLASS,
    SELECTOR_LAYER,
    SELECTOR_GROUP,
    SELECTOR_LEVEL,
    SELECTOR_KIND,
    SELECTOR_TAG,
    SELECTOR_VISIBLE,
    SELECTOR_FILE,
    SELECTOR_TILESET,
    SELECTOR_TILE,
    SELECTOR_WIDTH,
    SELECTOR_HEIGHT,
    SELECTOR_VERTICES,
    SELECTOR_CONVEX,
    SELECTOR_TYPE, /* this and the next four read an item's physics */
    SELECTOR_COLLISION,
    SELECTOR_MASK,
    SELECTOR_ONEWAY,
    SELECTOR_SOLID,
    SELECTOR_PROP, /* this and those after it have a path */
    SELECTOR_LAYERPROP,
    SELECTOR_MAPPROP,
    SELECTOR_KEY_COUNT
};

struct selector_key {
    enum selector_key_type type;
    const char *text; /* without backslashes, such as "prop.solid" */
    struct property_path path;
};

/* What a key reads apart from an item's attributes, as bits. */
enum selector_reads {
    SELECTOR_READS_ID = 1,
    SELECTOR_READS_SHAPE = 2, /* its size and form, never its place */
    SELECTOR_READS_PATH = 4,  /* it searches the properties, which is slow */
};

extern const char *const selector_truth_names[2];

/* Reads the key text[0..length) into the arena. A message says which key was meant. */
bool selector_key_parse(struct selector_key *key, struct arena *arena, const char *text,
                        size_t length, struct collide_error *err);

/* Is text[0..length) a key, written without backslashes before its NAME? */
bool selector_key_is_known(const char *text, size_t length);

unsigned selector_key_reads(const struct selector_key *key);

static inline bool selector_key_has_path(const struct selector_key *key)
{
    return key->type >= SELECTOR_PROP;
}

static inline bool selector_key_is_boolean(const struct selector_key *key)
{
    return key->type == SELECTOR_VISIBLE || key->type == SELECTOR_CONVEX ||
           key->type == SELECTOR_ONEWAY || key->type == SELECTOR_SOLID;
}

/* Do only the items of Godot scenes have it? */
static inline bool selector_key_is_of_physics(const struct selector_key *key)
{
    return key->type >= SELECTOR_TYPE && key->type <= SELECTOR_SOLID;
}

/* Are its values a few words that collide chooses, and never a designer's? */
static inline bool selector_key_has_fixed_values(const struct selector_key *key)
{
    return key->type == SELECTOR_KIND || selector_key_is_boolean(key);
}

/* The properties of the item, its layer or its map, for a key that has a path. */
struct properties selector_key_properties(const struct selector_key *key, const struct item *item);

/* The item's values as plain text: none if it lacks the key or has null, and several for groups,
 * tags, collision layers or a NAME with `*`. A missing name, class or level is "". Each is named by
 * its property, or else by the key. They last as long as the map, the key and scratch, whose
 * `failed` is set when memory runs out. */
named_values selector_key_values(const struct selector_key *key, const struct item *item,
                                 struct arena *scratch);

/* Is it a label or a plain property, for which selector_key_value() will do? */
static inline bool selector_key_is_single(const struct selector_key *key)
{
    return key->type != SELECTOR_GROUP && key->type != SELECTOR_TAG &&
           key->type != SELECTOR_COLLISION && key->type != SELECTOR_MASK && !key->path.pattern;
}

/* The one value that a term compares, or NULL; not for groups, tags or collision layers. A path is
 * taken as a plain name. A null property of an item or a layer gives "null", so that prop.NAME=null
 * selects it. */
const char *selector_key_value(const struct selector_key *key, const struct item *item,
                               struct arena *scratch);
