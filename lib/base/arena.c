#include "base/arena.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "base/limits.h"

#define HUGE_PAGE (2 * MIB)
#define BIGGEST_BLOCK (32 * MIB) /* with its header, unless one allocation needs more */

struct arena_block {
    struct arena_block *older;
    size_t size;
    size_t total; /* of its size and those of the blocks that were in use before it */
    _Alignas(16) char data[];
};

/* Test builds give each allocation a block of its own, so that a sanitizer sees overruns and
 * every allocation can be made to fail. */
#ifdef COLLIDE_ARENA_DEBUG
static const bool block_for_each = true;
#else
static const bool block_for_each = false;
#endif

static void free_blocks(struct arena_block *block)
{
    while (block) {
        struct arena_block *older = block->older;
        free(block);
        block = older;
    }
}

/* A big map is visited in no order, and huge pages save most of its faults and TLB misses. */
static void advise_huge_pages(char *memory, size_t bytes)
{
#ifdef MADV_HUGEPAGE
    size_t skipped = (HUGE_PAGE - (uintptr_t)memory % HUGE_PAGE) % HUGE_PAGE;
    if (bytes >= skipped + HUGE_PAGE) {
        madvise(memory + skipped, (bytes - skipped) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
    }
#else
    (void)memory, (void)bytes;
#endif
}

/* Aligning a block takes up to a huge page more of address space, so only a block that is a whole
 * number of them is aligned. */
static struct arena_block *new_block(size_t size)
{
    void *memory = NULL;
    size_t bytes = sizeof(struct arena_block) + size;
    if (bytes % HUGE_PAGE != 0 || block_for_each) {
        memory = malloc(bytes);
    } else if (posix_memalign(&memory, HUGE_PAGE, bytes) != 0) {
        return NULL;
    }
    struct arena_block *block = memory;
    if (block) {
        advise_huge_pages(memory, bytes);
        block->size = size;
    }
    return block;
}

/* Each block is about as big as all before it. Pages that are never touched take no memory. */
static size_t next_block_size(const struct arena *arena, size_t need)
{
    size_t size = 256 + (arena->block ? arena->block->total : 0);
    if (size >= MIB) {
        size_t bytes = HUGE_PAGE;
        while (2 * bytes <= size && bytes < BIGGEST_BLOCK) {
            bytes *= 2;
        }
        size = bytes - sizeof(struct arena_block);
    }
    /* A few big allocations would leave much of a block unused. Each gets a block of its own, with
     * some room for the small ones that follow it. */
    if (need >= MIB && need > size / 8) {
        return need + need / 256 * 16;
    }
    return size < need ? need : size;
}

static struct arena_block *take_block(struct arena *arena, size_t need)
{
    while (arena->spare) {
        struct arena_block *block = arena->spare;
        arena->spare = block->older;
        if (block->size >= need) {
            return block;
        }
        free(block);
    }
    return new_block(block_for_each ? need : next_block_size(arena, need));
}

void *arena_alloc_slow(struct arena *arena, size_t size)
{
    size_t need = block_for_each ? size : (size + 15) & ~(size_t)15;
    struct arena_block *block = size < SIZE_MAX / 2 ? take_block(arena, need) : NULL;
    if (!block) {
        arena->failed = true;
        return NULL;
    }
    block->older = arena->block;
    block->total = block->size + (block->older ? block->older->total : 0);
    arena->block = block;
    arena->next = block->data + need;
    arena->room = block->size - need;
    return block->data;
}

void *arena_zeroed(struct arena *arena, size_t count, size_t size)
{
    size_t bytes = size && count > SIZE_MAX / size ? SIZE_MAX : count * size;
    void *memory = arena_alloc(arena, bytes);
    return memory ? memset(memory, 0, bytes) : NULL;
}

void *arena_copy(struct arena *arena, const void *data, size_t size)
{
    void *memory = arena_alloc(arena, size);
    return memory && size ? memcpy(memory, data, size) : memory;
}

char *arena_strndup(struct arena *arena, const char *text, size_t length)
{
    char *copy = arena_alloc(arena, length + 1);
    if (copy) {
        memcpy(copy, length ? text : "", length);
        copy[length] = '\0';
    }
    return copy;
}

char *arena_strdup(struct arena *arena, const char *text)
{
    return arena_strndup(arena, text, strlen(text));
}

char *arena_vprintf(struct arena *arena, const char *format, va_list args)
{
    char first_try[512];
    va_list again;
    va_copy(again, args);
    int length = vsnprintf(first_try, sizeof first_try, format, args);
    char *text = length < 0 ? NULL : arena_alloc(arena, (size_t)length + 1);
    if (!text) {
        arena->failed = true;
    } else if ((size_t)length < sizeof first_try) {
        memcpy(text, first_try, (size_t)length + 1);
    } else {
        vsnprintf(text, (size_t)length + 1, format, again);
    }
    va_end(again);
    return text;
}

char *arena_printf(struct arena *arena, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    char *text = arena_vprintf(arena, format, args);
    va_end(args);
    return text;
}

size_t arena_bytes(const struct arena *arena)
{
    return arena->block ? arena->block->total : 0;
}

/* Takes all blocks newer than `kept` out of use. */
static void retire_blocks(struct arena *arena, const struct arena_block *kept)
{
    while (arena->block != kept) {
        struct arena_block *block = arena->block;
        arena->block = block->older;
        if (block_for_each) {
            free(block);
        } else {
            block->older = arena->spare;
            arena->spare = block;
        }
    }
}

void arena_rewind(struct arena *arena, struct arena_mark mark)
{
    /* An arena that is emptied after each line of a stream keeps its newest and largest block in
     * use, and soon needs no other. */
    struct arena_block *newest = arena->block;
    if (!mark.block && newest && !block_for_each) {
        arena->block = newest->older;
        retire_blocks(arena, NULL);
        newest->older = NULL;
        arena->block = newest;
        mark = (struct arena_mark){newest, newest->data, newest->size};
    }
    retire_blocks(arena, mark.block);
    arena->next = mark.next;
    arena->room = mark.room;
}

void arena_reset(struct arena *arena)
{
    arena_rewind(arena, (struct arena_mark){0});
    arena->failed = false;
}

void arena_absorb(struct arena *to, struct arena *from)
{
    if (from->block) {
        struct arena_block *oldest = from->block;
        while (oldest->older) {
            oldest = oldest->older;
        }
        oldest->older = to->block;
        to->block = from->block;
        to->next = from->next;
        to->room = from->room;
        from->block = NULL;
    }
    arena_free(from);
}

void arena_free(struct arena *arena)
{
    free_blocks(arena->block);
    free_blocks(arena->spare);
    *arena = (struct arena){0};
}

bool arena_finish(struct arena *arena, struct collide_error *err)
{
    bool failed = arena->failed;
    arena_free(arena);
    return !failed || error_memory(err);
}
