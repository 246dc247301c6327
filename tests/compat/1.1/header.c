/* What release 1.1 adds to collide.h. */
#include <collide.h>
#include <stdio.h>

#define U COLLIDE_UNIT

static int failures;

static void check(bool holds, const char *what)
{
    if (!holds) {
        printf("%s\n", what);
        failures++;
    }
}

static bool is_at(struct collide_vec p, int64_t x, int64_t y)
{
    return p.x == x && p.y == y;
}

int main(void)
{
    struct collide_shape *ball = collide_circle(0, 0, 1, NULL);
    struct collide_shape *wall = collide_rect(4, -5, 2, 10, NULL);
    struct collide_shape *empty = collide_group(NULL, 0, NULL);

    struct collide_closest closest;
    check(collide_closest_points(ball, wall, &closest) && closest.distance == 3 * U, "the gap");
    check(is_at(closest.on_a, U, 0) && is_at(closest.on_b, 4 * U, 0), "its ends");
    check(!collide_closest_points(ball, empty, &closest), "an empty shape");

    struct collide_hit hit;
    struct collide_vec by = {12 * U, 0};
    check(collide_cast(ball, by, wall, COLLIDE_HITS, NULL, &hit, NULL) == COLLIDE_OK, "a cast");
    check(hit.result && hit.t == U / 4 && hit.distance == 3 * U, "its time");
    check(is_at(hit.move, 3 * U, 0) && is_at(hit.point, 4 * U, 0), "its place");
    check(hit.has_normal && is_at(hit.normal, -U, 0), "its normal");

    by.x = 3 * U;
    check(collide_cast(ball, by, wall, COLLIDE_OVERLAPS, NULL, &hit, NULL) == COLLIDE_OK &&
              !hit.result,
          "arriving is no overlap");

    collide_shape_free(empty);
    collide_shape_free(wall);
    collide_shape_free(ball);
    printf("%d failures\n", failures);
    return failures > 0;
}
