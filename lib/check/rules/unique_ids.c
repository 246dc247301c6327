#include "check/rules/unique_ids.h"

#include <string.h>

#include "check/message.h"
#include "load/format.h"

/* An item whose file gives its id. */
struct id_use {
    const char *id, *file;
    uintptr_t instance; /* tells apart two instances of one map in a world */
    size_t space;
    item_ref ref;
};

typedef ARRAY(struct id_use) id_use_array;

static int compare_ids(const struct id_use *a, const struct id_use *b)
{
    if (a->instance != b->instance) {
        return COMPARE(a->instance, b->instance);
    }
    int order = a->file == b->file ? 0 : strcmp(a->file, b->file);
    return order ? order : strcmp(a->id, b->id);
}

static int compare_uses(const void *left, const void *right)
{
    const struct id_use *a = left;
    const struct id_use *b = right;
    int order = compare_ids(a, b);
    order = order ? order : COMPARE(a->space, b->space);
    return order ? order : COMPARE(a->ref, b->ref);
}

static bool gather_uses(struct check *check, size_t position, id_use_array *uses)
{
    const struct space *space = check->map->spaces.items[position];
    struct selection selection;
    if (!selection_make(&selection, check->scratch, space, check->rule->select,
                        check->rule->except)) {
        return false;
    }
    struct selection_cursor cursor = {0};
    item_ref ref;
    while (selection_next(&selection, &cursor, check->scratch, &ref)) {
        struct item item = space_item_unshaped(space, ref);
        if (item.attributes->kind == KIND_CELL || !item.id_given) {
            continue;
        }
        const struct level *level = item.attributes->layer->level;
        uintptr_t instance = check->map->format->list_members ? (uintptr_t)level : 0;
        struct id_use use = {item_id(&item, check->scratch), level->file, instance, position, ref};
        if (!use.id || !ARRAY_PUSH(uses, use)) {
            return false;
        }
    }
    return true;
}

static bool report_id(const struct check *check, const struct id_use *uses, size_t count,
                      struct collide_error *err)
{
    item_ref *refs = ARENA_NEW(check->scratch, item_ref, count);
    const struct space **spaces = ARENA_NEW(check->scratch, const struct space *, count);
    if (!refs || !spaces) {
        return error_memory(err);
    }
    for (size_t i = 0; i < count; i++) {
        refs[i] = uses[i].ref;
        spaces[i] = check->map->spaces.items[uses[i].space];
    }
    struct check first = *check;
    struct check second = *check;
    first.space = spaces[0];
    first.space_position = uses[0].space;
    second.space = spaces[1];

    struct violation violation = violation_at_centre(&first, refs, count);
    violation.spaces = spaces;
    const char *more = count > 2 ? arena_printf(check->scratch, ", and %zu more", count - 2) : "";
    return check_report(&first, &violation, err, "%s shares its id with %s on line %zu%s",
                        describe_item(&first, refs[0]), describe_item(&second, refs[1]),
                        (size_t)space_item_unshaped(spaces[1], refs[1]).line, more ? more : "");
}

bool check_unique_ids(struct check *check, struct collide_error *err)
{
    id_use_array uses = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < check->map->spaces.count; i++) {
        ok = gather_uses(check, i, &uses) || error_memory(err);
    }
    ARRAY_SORT(&uses, compare_uses);
    for (size_t first = 0, end = 0; ok && first < uses.count; first = end) {
        while (end < uses.count && compare_ids(&uses.items[first], &uses.items[end]) == 0) {
            end++;
        }
        struct arena_mark mark = arena_mark(check->scratch);
        ok = end - first == 1 || report_id(check, &uses.items[first], end - first, err);
        arena_rewind(check->scratch, mark);
    }
    free(uses.items);
    return ok;
}
