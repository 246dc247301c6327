#include "against.h"

#include <sys/stat.h>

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

bool operand_against(struct options *options, struct census *census, struct against *out,
                     struct collide_error *err)
{
    *out = (struct against){0};
    string_array selectors = {0};
    bool ok = selector_add(&out->but_cells, &options->arena, "kind!=cell", NULL, err);
    for (size_t i = 0; ok && i < options->against.count; i++) {
        const char *text = options->against.items[i];
        ok = selector_spelt(text)
                 ? ARRAY_PUSH_IN(&options->arena, &selectors, text) || error_memory(err)
                 : add_file(options, text, out, err) || error_within(err, "--against");
    }
    return ok && operand_selectors(options, &selectors, census, &out->selector, err);
}

static bool is_same_file(const char *a, const char *b)
{
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

struct hunt {
    struct pair_search search;
    bool keep;
    struct arena *arena;
    struct found_pairs *found;
};

static bool hunt_in(struct hunt *hunt, const struct selection *second, struct collide_error *err)
{
    hunt->search.second = second;
    pair_array pairs = {0};
    size_t count;
    if (!pairs_find(&hunt->search, hunt->keep ? &pairs : NULL, &count, err)) {
        return false;
    }
    struct pair_list list = {second->space, {NULL, pairs.count, pairs.count}};
    list.pairs.items = arena_copy(hunt->arena, pairs.items, pairs.count * sizeof *pairs.items);
    free(pairs.items);
    hunt->found->count += count;
    return (list.pairs.items && ARRAY_PUSH_IN(hunt->arena, &hunt->found->lists, list)) ||
           error_memory(err);
}

static bool select_indexed(struct selection *selection, struct arena *arena,
                           const struct space *space, const struct selector *selector,
                           struct collide_error *err)
{
    return (selection_make(selection, arena, space, selector, NULL) &&
            selection_index(selection, arena)) ||
           error_memory(err);
}

/* When --against names the very map that is searched, an item must not be paired with itself. So
 * its selector joins those of this space, and the loaded copy is not used. */
static bool is_own_file(const struct against_file *file, const struct map *map)
{
    return !map->narrowed && is_same_file(file->operand.path, map->file);
}

bool selector_join(struct selector *to, const struct selector *from, struct arena *arena)
{
    for (size_t i = 0; i < (from ? from->clauses.count : 1); i++) {
        if (!ARRAY_PUSH_IN(arena, &to->clauses,
                           from ? from->clauses.items[i] : (struct clause){.text = "*"})) {
            return false;
        }
    }
    return true;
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
    if (!select_indexed(&first, arena, space, select, err)) {
        return false;
    }
    if (!against->selector && !against->files.count) {
        return hunt_in(&hunt, &first, err);
    }
    struct selector here = {0};
    bool ok =
        !against->selector || selector_join(&here, against->selector, arena) || error_memory(err);
    for (size_t i = 0; ok && i < against->files.count; i++) {
        const struct against_file *file = &against->files.items[i];
        ok = is_own_file(file, map)
                 ? selector_join(&here, file->operand.selector, arena) || error_memory(err)
                 : hunt_in(&hunt, &file->items, err);
    }
    struct selection second;
    return ok && (!here.clauses.count || (select_indexed(&second, arena, space, &here, err) &&
                                          hunt_in(&hunt, &second, err)));
}
