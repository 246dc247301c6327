#include "batch_target.h"

#include "../operand.h"
#include "map/sweep.h"
#include "relate/outline_excerpt.h"

static bool load_piece(struct options *options, const char *text, struct cast_target *out,
                       struct collide_error *err)
{
    *out = (struct cast_target){0};
    if (operand_is_inline(text)) {
        struct external written = {.text = text};
        bool ok = operand_external(options, true, &written, err);
        out->shape = written.shape;
        return ok;
    }
    if (operand_is_selector(text) && operand_is_missing(text)) {
        return error_set(err, "'%s' needs a map to select from, as in 'level.tmx#%s'", text, text);
    }
    struct external *file = ARENA_NEW(&options->arena, struct external, 1);
    out->finder = ARENA_NEW(&options->arena, struct item_finder, 1);
    if (!file || !out->finder) {
        return error_memory(err);
    }
    file->text = text;
    if (!operand_external(options, false, file, err)) {
        return false;
    }
    if (!item_finder_make(out->finder, &file->items, &options->arena)) {
        return error_memory(err);
    }
    return item_finder_add_uniform_grid(out->finder, &options->arena) || error_memory(err);
}

bool target_load(struct target *target, struct options *options, struct collide_error *err)
{
    const string_array *values = &options->values[OPTION_AGAINST];
    if (!ARRAY_ROOM_IN(&options->arena, &target->pieces, values->count)) {
        return error_memory(err);
    }
    for (size_t i = 0; i < values->count; i++) {
        if (!load_piece(options, values->items[i], &target->pieces.items[i], err)) {
            return error_within(err, "--against");
        }
    }
    target->pieces.count = values->count;
    return true;
}

void target_free(struct target *target)
{
    arena_free(&target->arena);
}

const struct collide_shape *target_shape(struct target *target, const struct batch_question *asked,
                                         bool for_distance, struct arena *scratch)
{
    if (!target->whole) {
        pthread_mutex_lock(&target->making);
        if (!target->whole && !target->arena.failed) {
            target->whole =
                targets_union(target->pieces.items, target->pieces.count, &target->arena);
        }
        pthread_mutex_unlock(&target->making);
    }
    const struct collide_shape *whole = target->whole;
    scratch->failed |= !whole;
    if (!whole || !asked->question.outline) {
        return whole;
    }
    return outline_excerpt(asked->a, whole, question_radius(&asked->question), for_distance,
                           scratch);
}

void target_prefetch(const struct target *target, const struct batch_question *asked)
{
    const struct cast_target *first = target->pieces.items;
    if (!first->shape && !shape_is_empty(asked->a)) {
        sweep_prefetch(first->finder, box_grow(asked->a->box, asked->question.margin), asked->by);
    }
}

struct cast_hit batch_cast(const struct batch_question *asked, const struct question *question,
                           const struct target *target, enum cast_goal goal, struct arena *scratch,
                           const struct space **space)
{
    *space = NULL;
    if (asked->b) {
        return shape_cast(asked->a, asked->by, asked->b, question, goal, scratch);
    }
    size_t which;
    struct cast_hit hit = targets_cast(target->pieces.items, target->pieces.count, asked->a,
                                       asked->by, question, goal, scratch, &which);
    const struct item_finder *finder = target->pieces.items[which].finder;
    if (hit.found && finder) {
        *space = finder->selection->space;
    }
    return hit;
}
