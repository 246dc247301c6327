#include "load/diff_run.h"

#include <string.h>

#include "base/parallel.h"
#include "base/path.h"
#include "base/text.h"
#include "load/discover.h"

static bool load_side(const struct diff_run *run, const struct map_operand *operand,
                      enum diff_side side, struct compared_maps *result)
{
    struct map *map = &result->maps[side];
    struct load_options how = run->load;
    how.threads = run->found.pairs.count == 1 ? how.threads : 1;
    struct collide_error err;
    if (!operand_load(operand, how, run->unmatched, map, &err)) {
        strings_add_copy(&result->arena, &result->errors, err.message);
        result->met_output |= err.status == ERROR_INPUT_IS_OUTPUT;
        return false;
    }
    strings_add_copies(&result->arena, &result->warnings, map->warnings);
    strings_add_copies(&result->arena, &result->errors, map->errors);
    return true;
}

static void compare_pair(void *context, size_t position, size_t worker)
{
    (void)worker;
    struct diff_run *run = context;
    const struct diff_pair *pair = &run->found.pairs.items[position];
    struct compared_maps *result = &run->results[position];
    struct diff_request request = {.name = pair->name,
                                   .select = run->select,
                                   .tiles = run->tiles,
                                   .elsewhere = pair->elsewhere};
    result->name = pair->name;
    bool is_read = true;
    const char *file = NULL;
    for (enum diff_side side = DIFF_OLD; side < DIFF_SIDES; side++) {
        if (pair->operands[side]) {
            is_read &= load_side(run, pair->operands[side], side, result);
            request.maps[side] = &result->maps[side];
            file = result->maps[side].file;
        }
    }
    struct collide_error err;
    if (is_read && !map_diff(&request, &result->arena, &result->diff, &err)) {
        error_at(&err, file, 0);
        strings_add_copy(&result->arena, &result->errors, err.message);
    }
    if (result->diff.levels.count == 0) {
        map_free(&result->maps[DIFF_OLD]);
        map_free(&result->maps[DIFF_NEW]);
    }
    run->progress(atomic_fetch_add(&run->done, 1) + 1, run->found.pairs.count);
}

static void count_results(struct diff_run *run, const struct compared_maps *result)
{
    run->error_count += result->errors.count + (result->arena.failed ? 1 : 0);
    run->met_output |= result->met_output;
    run->level_count += result->diff.level_count;
    run->has_named_levels |= result->diff.has_named_levels;
    for (size_t i = 0; i < result->diff.levels.count; i++) {
        const struct level_diff *level = &result->diff.levels.items[i];
        run->change_count += level->changes.count;
        for (size_t k = 0; k < level->changes.count; k++) {
            run->counts[level->changes.items[k].kind]++;
        }
    }
}

/* The real path of the operand's folder, or of the folder that it is. NULL if there is none. */
static const char *real_folder_of(const char *text, struct arena *arena)
{
    const char *path = operand_path(arena, text);
    if (path && operand_is_folder(text)) {
        path = arena_printf(arena, "%s/.", path);
    }
    struct collide_error ignored; /* the attempt to read it will say it */
    return path ? path_real_folder(arena, path, &ignored) : NULL;
}

/* The folder in which `other` lies as `own` does in `project`, or NULL. */
static const char *copy_of_project(const char *project, const char *own, const char *other,
                                   struct arena *arena)
{
    if (!project || !own || !other || !text_starts_with(own, project)) {
        return NULL;
    }
    const char *inner = own + strlen(project) - 1; /* with a slash at each end */
    return text_ends_with(other, inner)
               ? arena_strndup(arena, other, strlen(other) - strlen(inner) + 1)
               : NULL;
}

static bool set_contexts(struct diff_run *run, const char *const operands[DIFF_SIDES])
{
    const char *folders[DIFF_SIDES];
    for (size_t side = 0; side < DIFF_SIDES; side++) {
        run->contexts[side] = run->context;
        folders[side] = real_folder_of(operands[side], &run->arena);
    }
    for (size_t side = 0; side < DIFF_SIDES; side++) {
        const char *own = folders[side == DIFF_OLD ? DIFF_NEW : DIFF_OLD];
        const char *copy =
            copy_of_project(run->context.filter.folder, own, folders[side], &run->arena);
        if (copy) {
            run->contexts[side].filter.folder = copy;
            break;
        }
    }
    return !run->arena.failed;
}

bool diff_run(struct diff_run *run, const char *const operands[DIFF_SIDES],
              struct collide_error *err)
{
    if (!set_contexts(run, operands)) {
        return error_memory(err);
    }
    struct diff_pairs found;
    if (!diff_pairs_find(operands, run->contexts, run->unmatched, &run->arena, &found, err)) {
        return false;
    }
    run->results = ARENA_NEW(&run->arena, struct compared_maps, found.pairs.count);
    if (run->arena.failed) {
        return error_memory(err);
    }
    run->found = found;
    parallel_for(run->load.threads, found.pairs.count, compare_pair, run);
    for (size_t i = 0; i < found.pairs.count; i++) {
        count_results(run, &run->results[i]);
    }
    return true;
}

void diff_run_free(struct diff_run *run)
{
    for (size_t i = 0; i < run->found.pairs.count; i++) {
        map_free(&run->results[i].maps[DIFF_OLD]);
        map_free(&run->results[i].maps[DIFF_NEW]);
        arena_free(&run->results[i].arena);
    }
    arena_free(&run->arena);
}
