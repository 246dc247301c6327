/* "check": "duplicates": items that differ in nothing but their ids.
 *
 * Two shapes have the same vertices, from any start and in either direction, when they have the
 * same edges. Items are sorted by a hash that ignores order, and only equal hashes are compared:
 * O(n log n) for n items. */
#include <string.h>

#include "base/hash_table.h"
#include "check/message.h"

/* Has no padding, so that it can be hashed and compared as bytes. */
struct canonical_edge {
    vec2 low, high;
    box2 part; /* tells a hole from an island in a group */
    int64_t radius, core;
};

typedef ARRAY(struct canonical_edge) edge_array;

struct hashed_item {
    uint64_t hash;
    item_ref ref;
};

static int compare_edges(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(struct canonical_edge));
}

static int compare_candidates(const void *left, const void *right)
{
    const struct hashed_item *a = left;
    const struct hashed_item *b = right;
    return a->hash != b->hash ? COMPARE(a->hash, b->hash) : COMPARE(a->ref, b->ref);
}

static edge_array list_edges(const struct collide_shape *shape, struct arena *scratch)
{
    edge_array edges = {0};
    for (size_t i = 0; i < shape_part_count(shape); i++) {
        const struct collide_shape *part = shape_part(shape, i);
        if (part->count == 0 || !ARRAY_ROOM_IN(scratch, &edges, part->count)) {
            break;
        }
        for (size_t r = 0; r < part->rings; r++) {
            struct ring ring = part_ring(part, r);
            for (const vec2 *at = ring.points; at + 1 < ring.points + ring.count; at++) {
                bool rising = vec_compare(at, at + 1) < 0;
                vec2 low = rising ? at[0] : at[1];
                vec2 high = rising ? at[1] : at[0];
                edges.items[edges.count++] =
                    (struct canonical_edge){low, high, part->box, part->radius, part->core};
            }
        }
    }
    return edges;
}

static uint64_t hash_text(uint64_t hash, const char *text)
{
    return text ? hash_bytes(hash, text, strlen(text)) : hash;
}

static uint64_t hash_item(const struct item *item, struct arena *scratch)
{
    const struct attributes *attributes = item->attributes;
    uint64_t hash = hash_text(hash_text(0, attributes->name), attributes->class_name);
    hash = hash_text(hash_text(hash, attributes->tile), attributes->layer->name);
    hash = hash_number(hash, (uintptr_t)attributes->layer->level);
    for (size_t i = 0; i < attributes->layer->groups.count; i++) {
        hash = hash_text(hash, attributes->layer->groups.list[i]);
    }
    for (size_t i = 0; i < attributes->properties.count; i++) {
        const struct property *property = &attributes->properties.list[i];
        hash += hash_text(hash_text(0, property->name), property->text);
    }
    edge_array edges = list_edges(item->shape, scratch);
    for (size_t i = 0; i < edges.count; i++) {
        hash += hash_bytes(0, &edges.items[i], sizeof edges.items[i]);
    }
    return hash;
}

static bool same_properties(struct properties a, struct properties b)
{
    bool same = a.count == b.count;
    for (size_t i = 0; same && i < a.count; i++) {
        bool in_step = strcmp(a.list[i].name, b.list[i].name) == 0;
        const struct property *twin = in_step ? &b.list[i] : properties_find(b, a.list[i].name);
        same = twin && strcmp(twin->text, a.list[i].text) == 0;
    }
    return same;
}

static bool same_attributes(const struct attributes *a, const struct attributes *b)
{
    return same_layer(a->layer, b->layer) && strcmp(a->name, b->name) == 0 &&
           strcmp(a->class_name, b->class_name) == 0 &&
           (a->tile && b->tile ? strcmp(a->tile, b->tile) == 0 : a->tile == b->tile) &&
           same_properties(a->properties, b->properties);
}

static bool same_item(struct check *check, item_ref first, item_ref second)
{
    struct arena_mark mark = arena_mark(check->scratch);
    struct item a;
    struct item b;
    bool same = space_item(check->space, first, check->scratch, &a) &&
                space_item(check->space, second, check->scratch, &b) &&
                same_attributes(a.attributes, b.attributes);
    if (same) {
        edge_array these = list_edges(a.shape, check->scratch);
        edge_array those = list_edges(b.shape, check->scratch);
        ARRAY_SORT(&these, compare_edges);
        ARRAY_SORT(&those, compare_edges);
        same = these.count > 0 && these.count == those.count &&
               memcmp(these.items, those.items, these.count * sizeof *these.items) == 0;
    }
    arena_rewind(check->scratch, mark);
    return same;
}

/* Reports the first candidate with its copies, which follow it with the same hash, and strikes
 * those out. */
static bool report_copies(struct check *check, struct hashed_item *first,
                          const struct hashed_item *end, struct collide_error *err)
{
    ref_array group = {0};
    (void)ARRAY_PUSH_IN(check->scratch, &group, first->ref);
    for (struct hashed_item *next = first + 1; next < end && next->hash == first->hash; next++) {
        if (next->ref != NO_ITEM && same_item(check, first->ref, next->ref)) {
            (void)ARRAY_PUSH_IN(check->scratch, &group, next->ref);
            next->ref = NO_ITEM;
        }
    }
    if (group.count < 2) {
        return true;
    }
    struct violation violation = violation_at_centre(check, group.items, group.count);
    return check_report(check, &violation, err, "%s has %s on top of it: %s",
                        describe_item(check, first->ref),
                        group.count == 2 ? "an exact copy" : "exact copies",
                        describe_items(check, group.items + 1, group.count - 1));
}

typedef ARRAY(struct hashed_item) candidate_array;

static bool add_candidate(struct check *check, item_ref ref, const struct item *item,
                          struct collide_error *err)
{
    candidate_array *all = check->state;
    if (shape_is_empty(item->shape)) {
        return true;
    }
    struct hashed_item candidate = {hash_item(item, check->scratch), ref};
    return ARRAY_PUSH(all, candidate) || error_memory(err);
}

static bool run(struct check *check, struct collide_error *err)
{
    candidate_array all = {0};
    check->state = &all;
    bool ok = check_each(check, add_candidate, err);
    ARRAY_SORT(&all, compare_candidates);
    for (size_t i = 0; ok && i < all.count; i++) {
        struct arena_mark mark = arena_mark(check->scratch);
        ok = all.items[i].ref == NO_ITEM ||
             report_copies(check, &all.items[i], all.items + all.count, err);
        arena_rewind(check->scratch, mark);
    }
    free(all.items);
    return ok;
}

const struct rule_kind rule_kind_duplicates = {
    .name = "duplicates",
    .demand = "not be exact copies of one another",
    .run_space = run,
    .built_in.select = "kind!=cell",
    .built_in.description = "No item is an exact copy of another.",
    .built_in.maps = BUILT_IN_NOT_FOR_GODOT,
    .built_in.severity = SEVERITY_WARNING,
};
