#include "base/array.h"

#include <assert.h>
#include <stdint.h>
#include <string.h>

bool array_grow(struct arena *arena, void *items_field, size_t *capacity, size_t need, size_t size)
{
    size_t grown = *capacity < 8 ? 16 : *capacity * 2;
    grown = grown < need ? need : grown;
    size_t bytes = grown > SIZE_MAX / 2 / size ? SIZE_MAX / 2 : grown * size;

    void *items;
    memcpy(&items, items_field, sizeof items);
    void *moved = arena ? arena_alloc(arena, bytes) : realloc(items, bytes);
    if (!moved) {
        return false;
    }
    if (arena && items) {
        memcpy(moved, items, *capacity * size);
    }
    memcpy(items_field, &moved, sizeof moved);
    *capacity = grown;
    return true;
}

int compare_strings(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

bool char_array_append(char_array *array, const char *bytes, size_t count)
{
    if (!ARRAY_ROOM(array, count + 1)) { /* one more, so that `items` is never NULL */
        return false;
    }
    memcpy(array->items + array->count, bytes, count);
    array->count += count;
    return true;
}

void char_array_drop_front(char_array *array, size_t count)
{
    assert(count <= array->count);
    if (count) {
        array->count -= count;
        memmove(array->items, array->items + count, array->count);
    }
}

void strings_add_copy(struct arena *arena, string_array *list, const char *text)
{
    const char *copy = arena_strdup(arena, text);
    if (copy) {
        (void)ARRAY_PUSH_IN(arena, list, copy);
    }
}

void strings_add_copies(struct arena *arena, string_array *list, string_array texts)
{
    for (size_t i = 0; i < texts.count; i++) {
        strings_add_copy(arena, list, texts.items[i]);
    }
}
