#include "check/rule.h"

#include <string.h>

#include "check/message.h"

#define ADDRESS_OF_KIND(name) &rule_kind_##name,
const struct rule_kind *const rule_kinds[] = {RULE_KINDS(ADDRESS_OF_KIND) NULL};

bool check_each(struct check *check, item_test *test, struct collide_error *err)
{
    struct selection_cursor cursor = {0};
    item_ref ref;
    while (selection_next(&check->select, &cursor, check->scratch, &ref)) {
        struct arena_mark mark = arena_mark(check->scratch);
        struct item item;
        if (!space_item(check->space, ref, check->scratch, &item)) {
            return error_memory(err);
        }
        if (!test(check, ref, &item, err)) {
            return false;
        }
        if (check->scratch->failed) {
            return error_memory(err);
        }
        arena_rewind(check->scratch, mark);
    }
    return true;
}

bool check_crowding(struct check *check, item_ref ref, size_t neighbours, struct collide_error *err)
{
    check->items_seen++;
    check->neighbours_seen += neighbours;
    size_t average = check->neighbours_seen / check->items_seen;
    return check->neighbours_seen <= FREE_NEIGHBOURS || average <= MAX_NEIGHBOURS_EACH ||
           error_set(err, "too crowded to check: the items up to %s have %zu neighbours each",
                     describe_item(check, ref), average);
}

ref_array check_items_met(struct check *check, item_ref ref, const struct collide_shape *shape,
                          int64_t radius, bool prefer_overlaps)
{
    const struct question overlaps = {.relation = COLLIDE_OVERLAPS, .margin = radius};
    ref_array refs = selection_near(&check->against, probe_shape(shape, radius), check->scratch);
    size_t kept = 0;
    bool any_deep = false;
    for (size_t i = 0; i < refs.count; i++) {
        struct arena_mark mark = arena_mark(check->scratch);
        struct item other;
        if (refs.items[i] != ref &&
            space_item(check->space, refs.items[i], check->scratch, &other)) {
            bool deep =
                prefer_overlaps && shape_relate(shape, other.shape, &overlaps, check->scratch);
            if (deep && !any_deep) {
                any_deep = true;
                kept = 0;
            }
            if (deep || (!any_deep && shape_hits(shape, other.shape, radius))) {
                refs.items[kept++] = refs.items[i];
            }
        }
        arena_rewind(check->scratch, mark);
    }
    refs.count = kept;
    return refs;
}

bool same_layer(const struct layer *a, const struct layer *b)
{
    if (a == b) {
        return true;
    }
    bool same =
        a->level == b->level && a->groups.count == b->groups.count && strcmp(a->name, b->name) == 0;
    for (size_t i = 0; same && i < a->groups.count; i++) {
        same = strcmp(a->groups.list[i], b->groups.list[i]) == 0;
    }
    return same;
}
