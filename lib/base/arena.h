/* An arena: many allocations, freed together. A zeroed struct is an empty arena. */
#pragma once

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

#include "base/error.h"

struct arena {
    struct arena_block *block; /* the one in use; older ones hang from it */
    struct arena_block *spare; /* blocks that were rewound, kept for reuse */
    char *next;
    size_t room;
    bool failed; /* an allocation has failed; stays set until arena_reset() */
};

struct arena_mark {
    struct arena_block *block;
    char *next;
    size_t room;
};

void *arena_alloc_slow(struct arena *arena, size_t size);

/* Returns uninitialised memory aligned for any type, or NULL with `failed` set. */
static inline void *arena_alloc(struct arena *arena, size_t size)
{
    if (size >= arena->room) {
        return arena_alloc_slow(arena, size);
    }
    size = (size + 15) & ~(size_t)15; /* room is a multiple of 16, so this still fits */
    void *memory = arena->next;
    arena->next += size;
    arena->room -= size;
    return memory;
}

/* As calloc(). */
void *arena_zeroed(struct arena *arena, size_t count, size_t size);
#define ARENA_NEW(arena, type, count) ((type *)arena_zeroed(arena, count, sizeof(type)))

void *arena_copy(struct arena *arena, const void *data, size_t size);
char *arena_strndup(struct arena *arena, const char *text, size_t length);
char *arena_strdup(struct arena *arena, const char *text);
PRINTF_LIKE(2, 3) char *arena_printf(struct arena *arena, const char *format, ...);
PRINTF_LIKE(2, 0) char *arena_vprintf(struct arena *arena, const char *format, va_list args);

static inline struct arena_mark arena_mark(const struct arena *arena)
{
    return (struct arena_mark){arena->block, arena->next, arena->room};
}

/* The size of the blocks in use. After arena_reset() it may be more, and after arena_absorb() less.
 */
size_t arena_bytes(const struct arena *arena);

/* Gives back all that was allocated since the mark. */
void arena_rewind(struct arena *arena, struct arena_mark mark);

/* Gives back everything and clears `failed`, but keeps the memory for reuse. */
void arena_reset(struct arena *arena);

/* Moves all allocations of `from`, which is left empty, into `to`. Spoils marks of `to`. */
void arena_absorb(struct arena *to, struct arena *from);

void arena_free(struct arena *arena);

/* Frees the arena, and fails if any of its allocations has. */
bool arena_finish(struct arena *arena, struct collide_error *err);
