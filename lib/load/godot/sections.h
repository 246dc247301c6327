/* A .tscn, .tres or project.godot file as it is written: sections with headers and settings. */
#pragma once

#include "load/godot/variant.h"

struct key_value {
    const char *key;
    struct variant value;
    uint32_t line;
    uint32_t position; /* among those of its section, in the file */
};

/* Sorted by key. Of a repeated key only the last is kept. */
struct key_value_list {
    const struct key_value *list;
    size_t count;
};

struct section {
    const char *tag;
    struct key_value_list header, body;
    uint32_t line;
};

struct godot_document {
    ARRAY(struct section) sections;
    struct hash_table externals, internals; /* ext_resource and sub_resource sections, by id */
    const struct section *resource;         /* the body of a .tres; else NULL */
    struct key_value_list preamble;         /* what project.godot has before its sections */
    bool is_godot_3;
    size_t bytes; /* about the memory that it takes */
};

/* Does the text begin like a scene or a resource? */
bool godot_text_begins(const char *text);

/* Parses a scene or a resource, or else a project.godot. The document does not refer to the text
 * or the name. Gives NULL on failure, with file, line and cause. */
const struct godot_document *godot_parse(const char *name, const char *text, bool is_project,
                                         struct arena *arena, struct collide_error *err);

const struct key_value *section_find(struct key_value_list pairs, const char *key);

/* The value, if it is there and a string; else NULL. */
const char *section_string(struct key_value_list pairs, const char *key);

/* Those whose keys begin so, in O(log n). */
struct key_value_list section_with_prefix(struct key_value_list pairs, const char *prefix);
