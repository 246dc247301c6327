/* The values of Godot's text files, which the engine calls variants. */
#pragma once

#include "load/import.h"

enum variant_type {
    VARIANT_NULL,
    VARIANT_BOOL,
    VARIANT_NUMBER,
    VARIANT_STRING,
    VARIANT_ARRAY,
    VARIANT_DICTIONARY, /* its items are keys and values in turn */
    VARIANT_NUMBERS,    /* a constructor that was given only numbers, such as Vector2(1, 2) */
    VARIANT_BYTES,      /* a packed array of bytes */
    VARIANT_INTEGERS,   /* a packed array of 32-bit integers, held as little-endian bytes */
    VARIANT_EXTERNAL,   /* ExtResource(ID) */
    VARIANT_INTERNAL,   /* SubResource(ID) */
    VARIANT_CALL,       /* any other constructor, such as NodePath("a") */
};

struct variant {
    enum variant_type type;
    uint32_t count;   /* of items, numbers or bytes */
    const char *text; /* a string, the id of a resource, or the name of a constructor */
    union {
        double number; /* 0 or 1 for a bool */
        const struct variant *items;
        const double *numbers;
        const unsigned char *bytes;
    };
};

/* A place in NUL-terminated text. What is read goes into the arena, and counts against `import`.
 * The caller frees stack.items. */
struct variant_scanner {
    const char *at;
    uint32_t line;
    struct arena *arena;
    struct import *import;
    struct collide_error *err;
    ARRAY(struct variant) stack; /* the items of the lists that are open */
};

/* Skips white space and comments, and gives the next character. */
char variant_peek(struct variant_scanner *scanner);

/* These fail without saying where; the scanner's line is that of the fault. */
bool variant_expect(struct variant_scanner *scanner, char wanted);
bool variant_scan(struct variant_scanner *scanner, struct variant *out);

/* Takes `length` bytes of the text, and gives a copy, or NULL. */
const char *variant_take_text(struct variant_scanner *scanner, size_t length);

/* The id that a string or a number stands for; NULL for another value, or without memory. */
const char *variant_as_id(const struct variant *value, struct arena *arena);

/* The value that a dictionary has for a key that is a string, or NULL. */
const struct variant *variant_member(const struct variant *dictionary, const char *key);

static inline uint32_t little_endian_16(const unsigned char *bytes)
{
    return bytes[0] | (uint32_t)bytes[1] << 8;
}

static inline uint32_t little_endian_32(const unsigned char *bytes)
{
    return little_endian_16(bytes) | little_endian_16(bytes + 2) << 16;
}
