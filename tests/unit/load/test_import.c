/* What the readers count toward MAX_IMPORT_BYTES is no less than what their shapes take. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "load/import.h"

enum outline {
    ROUND,
    ZIGZAG, /* short edges along a line */
    SPIKY,  /* long edges, for which an index gives up its grid */
};

static double *points_of(enum outline outline, size_t count)
{
    double *xy = test_malloc(2 * count * sizeof *xy);
    for (size_t i = 0; i < count; i++) {
        struct affine turn = affine_turn(360.0 * (double)i / (double)count);
        double radius = outline == SPIKY && i % 2 ? 500 : 1000;
        xy[2 * i] = outline == ZIGZAG ? (double)i : radius * turn.xx;
        xy[2 * i + 1] = outline == ZIGZAG ? (double)(i % 7) : radius * turn.yx;
    }
    return xy;
}

/* Leaves the arena empty in one big block, so that its room tells what is taken. */
static void begin(struct import *import)
{
    assert_non_null(arena_alloc(&import->map->arena, 64 * MIB));
    arena_reset(&import->map->arena);
    import->spent = 0;
}

static void check_taken(const struct import *import, size_t room, size_t count)
{
    size_t taken = room - import->map->arena.room;
    if (taken > import->spent) {
        fail_msg("%zu points or parts take %zu bytes, and %zu count", count, taken, import->spent);
    }
}

static void a_part_counts_with_its_index(void **state)
{
    static const size_t counts[] = {3, 64, 65, 300, 1025, 7000, 20000, 40000};
    (void)state;
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        for (enum outline outline = ROUND; outline <= SPIKY; outline++) {
            struct map map = {0};
            struct import import = {.map = &map};
            struct collide_error err;
            double *xy = points_of(outline, counts[i]);
            struct figure figure = {.type = outline == ZIGZAG ? SHAPE_POLYLINE : SHAPE_POLYGON,
                                    .xy = xy,
                                    .count = counts[i]};
            begin(&import);
            size_t room = map.arena.room;
            assert_non_null(import_figure(&import, &figure, affine_move(0, 0), NULL, &err));
            check_taken(&import, room, counts[i]);
            test_free(xy);
            map_free(&map);
        }
    }
}

static void a_group_counts_with_its_index(void **state)
{
    static const size_t counts[] = {2, 3, 17, 1000};
    (void)state;
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        struct map map = {0};
        struct import import = {.map = &map};
        struct collide_error err;
        const struct collide_shape *parts[1000];
        begin(&import);
        size_t room = map.arena.room;
        for (size_t k = 0; k < counts[i]; k++) {
            parts[k] = import_rect(&import, 1, 1, affine_move((double)k, 0), &err);
            assert_non_null(parts[k]);
        }
        assert_non_null(import_group(&import, (shape_array){parts, counts[i], counts[i]}, &err));
        check_taken(&import, room, counts[i]);
        map_free(&map);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_part_counts_with_its_index),
        cmocka_unit_test(a_group_counts_with_its_index),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
