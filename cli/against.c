#include "against.h"

#include <string.h>

#include "base/path.h"

static bool add_file(struct options *options, const char *text, struct against *against,
                     struct collide_error *err)
{
    struct arena *arena = &options->arena;
    struct against_file file;
    const struct space *space = operand_space(options, text, NULL, err);
    if (!space || !operand_map(options, text, NULL, &file.operand, err)) {
        return false;
    }
    return (selection_make(&file.items, arena, space, NULL, NULL) &&
            selection_index(&file.items, arena) && ARRAY_PUSH_IN(arena, &against->files, file)) ||
           error_memory(err);
}

bool operand_against(struct options *options, struct unmatched *unmatched, struct against *out,
                     struct collide_error *err)
{
    *out = (struct against){0};
    string_array selectors = {0};
    bool ok = selector_add(&out->but_cells, &options->arena, "kind!=cell", NULL, err);
    for (size_t i = 0; ok && i < options->against.count; i++) {
        const char *text = options->against.items[i];
        ok = is_selector_text(text)
                 ? ARRAY_PUSH_IN(&options->arena, &selectors, text) || error_memory(err)
                 : add_file(options, text, out, err) || error_within(err, "--against");
    }
    return ok && operand_selectors(options, &selectors, unmatched, &out->selector, err);
}

struct hunt {
    struct pair_search search;
    bool keep;
    struct arena *arena;
    struct found_pairs *found;
};

/* Are these one item, from two readings of its file? A world may place a map twice. */
static bool is_one_item(const struct item *a, const struct item *b, struct arena *scratch)
{
    if (a->line != b->line || memcmp(&a->shape->box, &b->shape->box, sizeof a->shape->box) != 0) {
        return false;
    }
    const char *first = item_id(a, scratch);
    const char *second = item_id(b, scratch);
    return first && second && strcmp(first, second) == 0;
}

static size_t drop_self_pairs(const struct hunt *hunt, pair_array *pairs)
{
    size_t kept = 0;
    for (size_t i = 0; i < pairs->count; i++) {
        struct arena_mark mark = arena_mark(hunt->arena);
        struct item a;
        struct item b;
        if (space_item(hunt->search.first->space, pairs->items[i].a, hunt->arena, &a) &&
            space_item(hunt->search.second->space, pairs->items[i].b, hunt->arena, &b) &&
            !is_one_item(&a, &b, hunt->arena)) {
            pairs->items[kept++] = pairs->items[i];
        }
        arena_rewind(hunt->arena, mark);
    }
    return pairs->count = kept;
}

/* `reread` says that `second` comes from another reading of the file that is searched. */
static bool hunt_in(struct hunt *hunt, const struct selection *second, bool reread,
                    struct collide_error *err)
{
    hunt->search.second = second;
    pair_array pairs = {0};
    size_t count;
    if (!pairs_find(&hunt->search, hunt->keep || reread ? &pairs : NULL, &count, err)) {
        return false;
    }
    if (reread) {
        count = drop_self_pairs(hunt, &pairs);
        pairs.count = hunt->keep ? count : 0;
    }
    struct pair_list list = {second->space, {NULL, pairs.count, pairs.count}};
    list.pairs.items = arena_copy(hunt->arena, pairs.items, pairs.count * sizeof *pairs.items);
    free(pairs.items);
    hunt->found->count += count;
    return (!hunt->arena->failed && ARRAY_PUSH_IN(hunt->arena, &hunt->found->lists, list)) ||
           error_memory(err);
}

static bool select_indexed(const struct hunt *hunt, struct selection *selection,
                           const struct space *space, const struct selector *selector,
                           struct collide_error *err)
{
    bool ok = selection_make(selection, hunt->arena, space, selector, NULL);
    selection->threads = hunt->search.threads;
    return (ok && selection_index(selection, hunt->arena)) || error_memory(err);
}

bool against_pairs(const struct options *options, const struct against *against,
                   const struct selector *select, const struct map *map, const struct space *space,
                   bool keep, struct arena *arena, struct found_pairs *out,
                   struct collide_error *err)
{
    *out = (struct found_pairs){0};
    struct selection first;
    struct hunt hunt = {
        {&first, NULL, &options->question, options_threads(options)}, keep, arena, out};
    /* One who picks items with MAP#SELECTOR means them all, cells too. */
    select = select || map->narrowed ? select : &against->but_cells;
    if (!select_indexed(&hunt, &first, space, select, err)) {
        return false;
    }
    if (!against->selector && !against->files.count) {
        return hunt_in(&hunt, &first, false, err);
    }
    struct selector here = {0};
    bool ok =
        !against->selector || selector_join(&here, against->selector, arena) || error_memory(err);
    for (size_t i = 0; ok && i < against->files.count; i++) {
        const struct against_file *file = &against->files.items[i];
        /* When its items come from this very space, no item may be paired with itself. So its
         * selector joins those of this space, unless MAP#SELECTOR has dropped items from there. */
        bool own = path_same_file(file->operand.path, map->file) &&
                   space_has_match(space, file->operand.selector, arena);
        ok = own && !map->narrowed
                 ? selector_join(&here, file->operand.selector, arena) || error_memory(err)
                 : hunt_in(&hunt, &file->items, own, err);
    }
    struct selection second;
    return ok && (!here.clauses.count || (select_indexed(&hunt, &second, space, &here, err) &&
                                          hunt_in(&hunt, &second, false, err)));
}
