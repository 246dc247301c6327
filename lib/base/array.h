/* Growable arrays. A zeroed struct is an empty array. Arguments are evaluated more than once. */
#pragma once

#include <stdlib.h>

#include "base/arena.h"

#define COUNT_OF(fixed) (sizeof(fixed) / sizeof((fixed)[0]))

#define ARRAY(type)      \
    struct {             \
        type *items;     \
        size_t count;    \
        size_t capacity; \
    }

typedef ARRAY(char) char_array;
typedef ARRAY(const char *) string_array;

bool array_grow(struct arena *arena, void *items_field, size_t *capacity, size_t need, size_t size);

/* These keep the items in an arena, and give false when memory runs out. An array must not grow
 * between a mark of its arena and the rewind to it. */
#define ARRAY_ROOM_IN(arena, a, extra)        \
    ((a)->capacity - (a)->count >= (extra) || \
     array_grow(arena, &(a)->items, &(a)->capacity, (a)->count + (extra), sizeof *(a)->items))
#define ARRAY_PUSH_IN(arena, a, ...) \
    (ARRAY_ROOM_IN(arena, a, 1) && ((a)->items[(a)->count++] = (__VA_ARGS__), true))

/* These keep the items on the heap, until free((a)->items). */
#define ARRAY_ROOM(a, extra) ARRAY_ROOM_IN(NULL, a, extra)
#define ARRAY_PUSH(a, ...) ARRAY_PUSH_IN(NULL, a, __VA_ARGS__)

/* As qsort(), but the items of an empty array may be NULL. */
#define ARRAY_SORT(a, compare) \
    ((a)->count > 1 ? qsort((a)->items, (a)->count, sizeof *(a)->items, compare) : (void)0)

/* Adds bytes to an array on the heap. Gives false when memory runs out. */
bool char_array_append(char_array *array, const char *bytes, size_t count);

/* Removes the first `count` bytes, which must be there. */
void char_array_drop_front(char_array *array, size_t count);

/* Each adds copies of texts to a list that lives in the arena, whose `failed` tells when memory
 * runs out. */
void strings_add_copy(struct arena *arena, string_array *list, const char *text);
void strings_add_copies(struct arena *arena, string_array *list, string_array texts);

/* Compares two elements of a string_array, in byte order. */
int compare_strings(const void *a, const void *b);

static inline size_t min_size(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* -1, 0 or 1, for comparison functions. */
#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))
