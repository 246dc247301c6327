/* Lifts a ball out of a floor of two tiles. With collide installed:
 *
 *     cc relate.c $(pkg-config --cflags --libs collide) && ./a.out */
#include <collide.h>
#include <stdio.h>

static double units(int64_t steps)
{
    return (double)steps / (double)COLLIDE_UNIT;
}

static bool report(const struct collide_shape *ball, const struct collide_shape *tile,
                   const struct collide_shape *floor, struct collide_error *err)
{
    const struct collide_options lenient = {.tolerance = 2};
    bool sunk;
    bool sunk_deep;
    struct collide_measure measure;
    if (collide_relate(ball, floor, COLLIDE_OVERLAPS, NULL, &sunk, err) != COLLIDE_OK ||
        collide_relate(ball, floor, COLLIDE_OVERLAPS, &lenient, &sunk_deep, err) != COLLIDE_OK ||
        collide_measure(ball, tile, NULL, &measure, err) != COLLIDE_OK) {
        return false;
    }
    printf("the ball overlaps the floor: %s\n", sunk ? "yes" : "no");
    printf("by more than 2: %s\n", sunk_deep ? "yes" : "no");
    if (measure.has_push) {
        printf("to free it, move it by %g,%g\n", units(measure.push.x), units(measure.push.y));
    }
    return true;
}

int main(void)
{
    struct collide_error err;
    struct collide_shape *ball = collide_circle(8, 28.5, 5, &err);
    struct collide_shape *left = collide_rect(0, 32, 16, 16, &err);
    struct collide_shape *right = collide_rect(16, 32, 16, 16, &err);
    const struct collide_shape *tiles[] = {left, right};
    struct collide_shape *floor = left && right ? collide_group(tiles, 2, &err) : NULL;

    bool ok = ball && floor && report(ball, left, floor, &err);
    if (!ok) {
        fprintf(stderr, "relate: %s\n", err.message);
    }
    collide_shape_free(floor);
    collide_shape_free(right);
    collide_shape_free(left);
    collide_shape_free(ball);
    return ok ? 0 : 2;
}
