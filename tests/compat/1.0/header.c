/* Uses every name of collide.h as release 1.0 has it. Prints each check that fails. */
#include <collide.h>
#include <stdio.h>
#include <string.h>

#define U COLLIDE_UNIT
#define CHECK(condition) check(condition, __LINE__)

static int failures;

static void check(bool holds, int line)
{
    if (!holds) {
        printf("header.c:%d fails\n", line);
        failures++;
    }
}

static bool is_at(struct collide_vec p, int64_t x, int64_t y)
{
    return p.x == x && p.y == y;
}

/* Gives 1 or 0, or -1 on failure. Frees both shapes. */
static int ask(struct collide_shape *a, enum collide_relation relation, struct collide_shape *b,
               const struct collide_options *options)
{
    bool result = false;
    enum collide_status status = collide_relate(a, b, relation, options, &result, NULL);
    collide_shape_free(a);
    collide_shape_free(b);
    return status == COLLIDE_OK ? result : -1;
}

static struct collide_shape *point(double x, double y)
{
    return collide_point(x, y, NULL);
}

static struct collide_shape *square(double x)
{
    return collide_rect(x, 0, 4, 4, NULL);
}

static void constants(void)
{
    CHECK(strlen(COLLIDE_VERSION) >= strlen("1.0.0"));
    CHECK(COLLIDE_UNIT == 1000000000);
    const int values[] = {
        COLLIDE_OK,           COLLIDE_BAD_INPUT,       COLLIDE_NO_MEMORY,       COLLIDE_HITS,
        COLLIDE_OVERLAPS,     COLLIDE_TOUCHES,         COLLIDE_CONTAINS,        COLLIDE_INSIDE,
        COLLIDE_CONTACT_NONE, COLLIDE_CONTACT_TOUCHES, COLLIDE_CONTACT_OVERLAPS};
    const int released[] = {0, 1, 2, 0, 1, 2, 3, 4, 0, 1, 2};
    CHECK(memcmp(values, released, sizeof released) == 0);
}

static void fast_tests(void)
{
    struct collide_vec p = {0};
    CHECK(collide_vec_make(0.1, -2, &p, NULL) == COLLIDE_OK && is_at(p, U / 10, -2 * U));

    const struct collide_vec triangle[] = {{0, 0}, {4 * U, 0}, {0, 4 * U}};
    const struct collide_box corner = {.min = {2 * U, 2 * U}, .max = {3 * U, 3 * U}};
    const struct collide_box beyond = {{2 * U + 1, 2 * U}, {3 * U, 3 * U}};
    CHECK(collide_polyrect(triangle, 3, corner));
    CHECK(!collide_polyrect(triangle, 3, beyond));
    CHECK(collide_linerect(triangle[1], triangle[2], corner));
    CHECK(!collide_linerect(triangle[1], triangle[2], beyond));
    CHECK(collide_lineline(triangle[1], triangle[2], corner.min, corner.max));
    CHECK(!collide_lineline(triangle[1], triangle[2], beyond.min, beyond.max));
    CHECK(collide_pointinpoly(corner.min, triangle, 3));
    CHECK(!collide_pointinpoly(beyond.min, triangle, 3));
}

static void shapes(void)
{
    const double xy[] = {0, 0, 9, 0, 0, 9, 1, 1, 4, 1, 1, 4};
    const size_t rings[] = {3, 3};
    CHECK(ask(collide_line(0, 0, 1, 3, NULL), COLLIDE_HITS, point(0.1, 0.3), NULL) == 1);
    CHECK(ask(collide_polyline(xy, 3, NULL), COLLIDE_HITS, point(2, 2), NULL) == 0);
    CHECK(ask(collide_polygon(xy, rings, 1, NULL), COLLIDE_CONTAINS, point(2, 2), NULL) == 1);
    CHECK(ask(collide_polygon(xy, rings, 2, NULL), COLLIDE_CONTAINS, point(2, 2), NULL) == 0);
    CHECK(ask(collide_circle(0, 0, 5, NULL), COLLIDE_TOUCHES, point(3, 4), NULL) == 1);
    CHECK(ask(collide_capsule(0, 0, 9, 0, 1, NULL), COLLIDE_TOUCHES, point(5, 1), NULL) == 1);
    CHECK(ask(point(3, 1), COLLIDE_INSIDE, collide_ellipse(0, 0, 4, 2, NULL), NULL) == 1);
    CHECK(ask(point(1, 3), COLLIDE_INSIDE, collide_ellipse(0, 0, 4, 2, NULL), NULL) == 0);

    struct collide_shape *left = square(0);
    struct collide_shape *right = square(4);
    struct collide_shape *both =
        collide_group((const struct collide_shape *[]){left, right}, 2, NULL);
    collide_shape_free(left);
    collide_shape_free(right);
    struct collide_box box = {0};
    CHECK(collide_shape_box(both, &box) && is_at(box.min, 0, 0) && is_at(box.max, 8 * U, 4 * U));
    CHECK(ask(both, COLLIDE_OVERLAPS, point(4, 2), NULL) == 1);

    struct collide_shape *empty = collide_group(NULL, 0, NULL);
    CHECK(!collide_shape_box(empty, &box));
    CHECK(ask(empty, COLLIDE_INSIDE, square(0), NULL) == 0);
    collide_shape_free(NULL);
}

static void options(void)
{
    const struct collide_options margin = {.margin = 5};
    const struct collide_options tolerance = {.tolerance = 1};
    const struct collide_options outline = {.outline = true};
    CHECK(ask(point(0, 0), COLLIDE_TOUCHES, point(3, 4), &margin) == 1);
    CHECK(ask(square(0), COLLIDE_OVERLAPS, square(3), &tolerance) == 0);
    CHECK(ask(square(0), COLLIDE_HITS, square(3), &tolerance) == -1);
    CHECK(ask(square(0), COLLIDE_HITS, point(2, 2), &outline) == 0);
}

/* Of square(0) and b, which it frees. */
static struct collide_measure measure(struct collide_shape *b)
{
    struct collide_shape *a = square(0);
    struct collide_measure out = {0};
    CHECK(collide_measure(a, b, NULL, &out, NULL) == COLLIDE_OK);
    collide_shape_free(a);
    collide_shape_free(b);
    return out;
}

static void measures(void)
{
    struct collide_measure apart = measure(point(7, 8));
    enum collide_contact contact = apart.contact;
    CHECK(contact == COLLIDE_CONTACT_NONE && !apart.has_point && !apart.has_push);
    CHECK(apart.has_distance && apart.distance == 5 * U);

    struct collide_measure corner = measure(point(4, 4));
    CHECK(corner.contact == COLLIDE_CONTACT_TOUCHES && !corner.has_push);
    CHECK(corner.has_point && is_at(corner.point, 4 * U, 4 * U));

    struct collide_measure sunk = measure(square(3));
    CHECK(sunk.contact == COLLIDE_CONTACT_OVERLAPS && sunk.distance == 0);
    CHECK(sunk.has_push && is_at(sunk.push, -U, 0));
}

static void errors(void)
{
    struct collide_error err = {.status = COLLIDE_OK};
    collide_shape_free(collide_circle(0, 0, 1, &err));
    CHECK(err.status == COLLIDE_OK && !err.message[0]);
    CHECK(!collide_circle(0, 0, -1, &err) && err.status == COLLIDE_BAD_INPUT && err.message[0]);

    struct collide_vec p;
    CHECK(collide_vec_make(2e9, 0, &p, &err) == COLLIDE_BAD_INPUT);
}

int main(void)
{
    constants();
    fast_tests();
    shapes();
    options();
    measures();
    errors();
    printf("%d failures\n", failures);
    return failures > 0;
}
