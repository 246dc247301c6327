/* Connected-component labelling on runs (He, Chao and Suzuki): each run is joined, by union-find,
 * to those that it shares an edge with in its own row and the next. O(n log n) for n runs. */
#include "base/union_find.h"
#include "map/diff/comparison.h"

/* Which cells of a level share an edge. */
struct adjacency {
    vec2 shift;        /* of its odd rows or columns; 0,0 unless it is staggered */
    bool is_hexagonal; /* else the cells of one shifted row or column meet only at corners */
};

static struct adjacency adjacency_of(const struct level_diff *diff)
{
    const struct level *level = diff->levels[level_diff_side(diff)];
    if (!level->cells) {
        return (struct adjacency){0};
    }
    /* Diamonds follow each other at half their size, and hexagons at more. */
    vec2 half = vec_sub(level->first_centre, level->origin);
    const struct lattice *cells = level->cells;
    bool is_hexagonal =
        cells->shift_by_column ? cells->column_step.x > half.x : cells->row_step.y > half.y;
    return (struct adjacency){cells->shift, is_hexagonal};
}

bool level_is_staggered(const struct level_diff *level)
{
    return !vec_equal(adjacency_of(level).shift, (vec2){0, 0});
}

static int64_t end_of(const struct cell_run *run)
{
    return (int64_t)run->column + run->length;
}

/* b begins no sooner than a. */
static bool adjoin_in_row(struct adjacency adjacency, const struct cell_run *a,
                          const struct cell_run *b)
{
    bool only_corners = adjacency.shift.x != 0 && !adjacency.is_hexagonal;
    return b->column < end_of(a) + (only_corners ? 0 : 1);
}

/* b is in the row after a. */
static bool adjoin_across_rows(struct adjacency adjacency, const struct cell_run *a,
                               const struct cell_run *b)
{
    int64_t across = (int64_t)b->column - a->column;
    if (adjacency.shift.x != 0) {
        bool is_to_the_right = (a->row & 1) == (adjacency.shift.x > 0);
        return across == 0 || across == (is_to_the_right ? 1 : -1);
    }
    if (adjacency.shift.y != 0) {
        bool is_lower = (a->column & 1) == (adjacency.shift.y > 0);
        return across == 0 ? adjacency.is_hexagonal : is_lower && (across == 1 || across == -1);
    }
    return b->column < end_of(a) && a->column < end_of(b);
}

/* Orders by the way that they change, and then by row, with b's moved down by `rows`. */
static int compare_rows(const struct changed_run *a, const struct changed_run *b, int64_t rows)
{
    int order = COMPARE(a->kind, b->kind);
    order = order ? order : vec_compare(&a->move, &b->move);
    return order ? order : COMPARE(a->cells.row, b->cells.row + rows);
}

static int compare_runs(const void *left, const void *right)
{
    const struct changed_run *a = left;
    const struct changed_run *b = right;
    int order = compare_rows(a, b, 0);
    order = order ? order : COMPARE(a->cells.column, b->cells.column);
    order = order ? order : COMPARE(a->cells.length, b->cells.length);
    order = order ? order : COMPARE(a->first[DIFF_OLD], b->first[DIFF_OLD]);
    return order ? order : COMPARE(a->first[DIFF_NEW], b->first[DIFF_NEW]);
}

/* Does b come before all that can adjoin a from the next row? */
static bool is_before_next_row(const struct changed_run *a, const struct changed_run *b)
{
    int order = compare_rows(b, a, 1);
    return order < 0 || (order == 0 && end_of(&b->cells) < a->cells.column);
}

static void join_runs(struct adjacency adjacency, changed_run_array runs, uint32_t *parents)
{
    uint32_t below = 0;
    for (uint32_t i = 0; i < runs.count; i++) {
        const struct changed_run *run = &runs.items[i];
        if (i + 1 < runs.count && compare_rows(run + 1, run, 0) == 0 &&
            adjoin_in_row(adjacency, &run->cells, &run[1].cells)) {
            union_find_merge(parents, i, i + 1);
        }
        while (below < runs.count && is_before_next_row(run, &runs.items[below])) {
            below++;
        }
        for (uint32_t k = below; k < runs.count; k++) {
            const struct changed_run *other = &runs.items[k];
            if (compare_rows(other, run, 1) != 0 || other->cells.column > end_of(&run->cells)) {
                break;
            }
            if (adjoin_across_rows(adjacency, &run->cells, &other->cells)) {
                union_find_merge(parents, i, k);
            }
        }
    }
}

bool add_patches(struct comparison *comparison, const char *layer, changed_run_array runs)
{
    if (runs.count == 0) {
        return true;
    }
    uint32_t *parents = ARENA_NEW(&comparison->work, uint32_t, runs.count);
    uint32_t *sizes = ARENA_NEW(&comparison->work, uint32_t, runs.count);
    uint32_t *patches = ARENA_NEW(&comparison->work, uint32_t, runs.count); /* by root */
    struct cell_run *kept = ARENA_NEW(comparison->keep, struct cell_run, runs.count);
    if (!parents || !sizes || !patches || !kept) {
        return error_memory(comparison->err);
    }
    ARRAY_SORT(&runs, compare_runs);
    for (uint32_t i = 0; i < runs.count; i++) {
        parents[i] = i;
    }
    join_runs(adjacency_of(comparison->level), runs, parents);
    for (uint32_t i = 0; i < runs.count; i++) {
        sizes[union_find_root(parents, i)]++;
    }

    /* A patch's root is its first run. */
    size_t used = 0;
    for (uint32_t i = 0; i < runs.count; i++) {
        const struct changed_run *run = &runs.items[i];
        uint32_t root = union_find_root(parents, i);
        if (root == i) {
            struct change first = {run->kind,
                                   CHANGE_OF_CELLS,
                                   layer,
                                   .refs = {run->first[DIFF_OLD], run->first[DIFF_NEW]},
                                   .box = BOX_EMPTY,
                                   .move = run->move,
                                   .runs = kept + used};
            patches[i] = (uint32_t)comparison->level->changes.count;
            used += sizes[i];
            if (!comparison_add(comparison, first)) {
                return false;
            }
        }
        struct change *patch = &comparison->level->changes.items[patches[root]];
        kept[(size_t)(patch->runs - kept) + patch->run_count++] = run->cells;
        patch->count += run->count;
        patch->box = box_join(patch->box, run->cells.box);
    }
    return true;
}
