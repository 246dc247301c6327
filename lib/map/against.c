#include "map/against.h"

#include "base/path.h"

static bool names_items_of(const struct external *external, const struct map *map,
                           const struct space *space, struct arena *arena)
{
    if (!external->file || !path_same_file(external->file, map->file)) {
        return false;
    }
    struct space rescoped = *space;
    rescoped.scope = external->items.space->scope;
    struct selection named;
    return selection_make(&named, arena, &rescoped, NULL, NULL) &&
           !selection_is_empty(&named, arena);
}

bool against_resolve(const struct against *against, const struct map *map,
                     const struct space *space, size_t threads, struct arena *arena,
                     struct against_parts *out)
{
    static const struct selector nothing = {0};
    *out = (struct against_parts){0};
    struct selector *also = ARENA_NEW(arena, struct selector, 1);
    bool ok = also != NULL;
    for (size_t i = 0; ok && i < against->externals.count; i++) {
        const struct external *external = &against->externals.items[i];
        if (names_items_of(external, map, space, arena)) {
            ok = selector_join(also, external->items.space->scope, arena);
        } else {
            ok = ARRAY_PUSH_IN(arena, &out->foreign, external);
        }
    }
    const struct selector *selector = against->selector ? against->selector : &nothing;
    if (!ok || !selection_make_also(&out->local, arena, space, selector, also)) {
        return false;
    }
    out->local.threads = threads;
    return selection_index(&out->local, arena);
}

static bool add_pairs(const struct pair_request *request, const struct selection *first,
                      const struct selection *second, struct arena *arena,
                      struct found_pairs *found, struct collide_error *err)
{
    const struct pair_search search = {first, second, request->question, request->threads};
    pair_array pairs = {0};
    size_t count;
    if (!pairs_find(&search, request->count_only ? NULL : &pairs, &count, err)) {
        return false;
    }
    struct pair_list list = {second, {NULL, pairs.count, pairs.count}};
    list.pairs.items = arena_copy(arena, pairs.items, pairs.count * sizeof *pairs.items);
    free(pairs.items);
    found->count += count;
    return (!arena->failed && ARRAY_PUSH_IN(arena, &found->lists, list)) || error_memory(err);
}

bool against_pairs(const struct pair_request *request, const struct map *map,
                   const struct space *space, struct arena *arena, struct found_pairs *out,
                   struct collide_error *err)
{
    *out = (struct found_pairs){0};
    const struct selector *select =
        request->select || space->scope ? request->select : &all_but_cells;
    struct selection *first = ARENA_NEW(arena, struct selection, 1);
    if (!first || !selection_make(first, arena, space, select, NULL)) {
        return error_memory(err);
    }
    first->threads = request->threads;
    if (!selection_index(first, arena)) {
        return error_memory(err);
    }
    const struct against *against = request->against;
    if (!against->selector && !against->externals.count) {
        return add_pairs(request, first, first, arena, out, err);
    }
    struct against_parts *parts = ARENA_NEW(arena, struct against_parts, 1);
    if (!parts || !against_resolve(against, map, space, request->threads, arena, parts)) {
        return error_memory(err);
    }
    for (size_t i = 0; i < parts->foreign.count; i++) {
        if (!add_pairs(request, first, &parts->foreign.items[i]->items, arena, out, err)) {
            return false;
        }
    }
    return add_pairs(request, first, &parts->local, arena, out, err);
}
