/* Gathers the properties of a map's parts into sorted lists. */
#include <string.h>

#include "load/import.h"

bool import_property(struct import *import, property_array *list, const char *name,
                     const cJSON *value, struct collide_error *err)
{
    struct arena *arena = &import->map->arena;
    struct property property = {
        .name = arena_strdup(arena, name), .text = "null", .is_string = cJSON_IsString(value)};
    if (value) {
        property.text =
            property.is_string ? arena_strdup(arena, value->valuestring) : json_print(arena, value);
    }
    if (!property.name || !property.text || !ARRAY_PUSH(list, property)) {
        return error_memory(err);
    }
    return import_spend(
        import, sizeof property + import_text_bytes(name) + import_text_bytes(property.text), err);
}

bool import_reference(struct import *import, const struct reference ***end,
                      struct reference reference, struct collide_error *err)
{
    reference.path = import_text(import, reference.path, err);
    struct reference *kept =
        reference.path ? import_copy(import, &reference, sizeof reference, err) : NULL;
    if (!kept) {
        return false;
    }
    **end = kept;
    *end = &kept->next;
    return true;
}

/* Orders pointers into one list by name, and then by place. */
static int compare_properties(const void *a, const void *b)
{
    const struct property *first = *(const struct property *const *)a;
    const struct property *second = *(const struct property *const *)b;
    int order = strcmp(first->name, second->name);
    return order ? order : COMPARE(first, second);
}

bool import_properties(struct import *import, property_array *list, struct properties *out,
                       struct collide_error *err)
{
    size_t count = list->count;
    list->count = 0;
    *out = (struct properties){0};
    if (count == 0) {
        return true;
    }
    struct property *sorted = ARENA_NEW(&import->map->arena, struct property, count);
    const void **order = (const void **)calloc(count, sizeof *order);
    if (!sorted || !order) {
        free((void *)order);
        return error_memory(err);
    }
    for (size_t i = 0; i < count; i++) {
        order[i] = &list->items[i];
    }
    qsort((void *)order, count, sizeof *order, compare_properties);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const struct property *property = order[i];
        if (kept && strcmp(sorted[kept - 1].name, property->name) == 0) {
            kept--;
        }
        sorted[kept++] = *property;
    }
    free((void *)order);
    *out = (struct properties){sorted, kept};
    return true;
}

bool import_inherit(struct import *import, struct properties *own, struct properties inherited,
                    struct collide_error *err)
{
    if (own->count == 0 || inherited.count == 0) {
        *own = own->count ? *own : inherited;
        return true;
    }
    size_t most = own->count + inherited.count;
    if (!import_spend(import, most * sizeof(struct property), err)) {
        return false;
    }
    struct property *merged = ARENA_NEW(&import->map->arena, struct property, most);
    if (!merged) {
        return error_memory(err);
    }
    size_t count = 0;
    for (size_t i = 0, j = 0; i < own->count || j < inherited.count;) {
        int order = i == own->count ? 1 : -1;
        if (i < own->count && j < inherited.count) {
            order = strcmp(own->list[i].name, inherited.list[j].name);
        }
        merged[count++] = order <= 0 ? own->list[i] : inherited.list[j];
        i += order <= 0;
        j += order >= 0;
    }
    *own = (struct properties){merged, count};
    return true;
}
