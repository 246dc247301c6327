/* The walker that jumps, on seeded random levels: against a time-stepped player that shares no code
 * with it, and against itself with other jumps. */
#include <setjmp.h>
#include <stdarg.h>

#include "nav/jump/walk.h"
#include "support/model.h"

#include <cmocka.h>

enum {
    LEVELS = 200,
    WIDTH = 320,
    HEIGHT = 240,
    MOST_PIECES = 32,
    MOST_MARKS = 400,
    TICKS_A_JUMP = 64
};

enum piece_kind {
    WALL,
    HAZARD,
    SHELF,
    LADDER
};

/* A box, or a wall with one of its corners cut off along the diagonal. */
struct piece {
    enum piece_kind kind;
    double x, y, w, h;
    int cut_x, cut_y; /* toward that corner: each is -1 or 1, or both are 0 */
};

struct level {
    struct piece pieces[MOST_PIECES];
    size_t count;
    double body_w, body_h, jump_w, jump_h;
    double start_x, start_y;
};

/* The y of its centre grows downward, as `speed` does. */
struct player {
    double x, y, speed;
};

static double roll(struct dice *dice, int64_t least, int64_t most)
{
    return (double)dice_roll(dice, least, most);
}

static bool overlaps(const struct level *level, const struct piece *piece, double x, double y)
{
    double dx = x - (piece->x + piece->w / 2);
    double dy = y - (piece->y + piece->h / 2);
    if (fabs(dx) >= (piece->w + level->body_w) / 2 || fabs(dy) >= (piece->h + level->body_h) / 2) {
        return false;
    }
    return !piece->cut_x || (piece->cut_x * dx - level->body_w / 2) * piece->h +
                                    (piece->cut_y * dy - level->body_h / 2) * piece->w <
                                0;
}

static bool is_in(const struct level *level, enum piece_kind kind, double x, double y)
{
    for (size_t i = 0; i < level->count; i++) {
        if (level->pieces[i].kind == kind && overlaps(level, &level->pieces[i], x, y)) {
            return true;
        }
    }
    return kind == WALL && (x < level->body_w / 2 || x > WIDTH - level->body_w / 2 ||
                            y > HEIGHT - level->body_h / 2);
}

static bool is_blocked(const struct level *level, double x, double y)
{
    return is_in(level, WALL, x, y) || is_in(level, HAZARD, x, y);
}

static struct level random_level(struct dice *dice)
{
    static const enum piece_kind kinds[] = {WALL, WALL, WALL, WALL, WALL, HAZARD, SHELF, LADDER};
    struct level level = {.count = (size_t)dice_roll(dice, 8, MOST_PIECES)};
    level.body_w = roll(dice, 6, 16);
    level.body_h = roll(dice, 6, 24);
    level.jump_w = roll(dice, 30, 120);
    level.jump_h = roll(dice, 20, 70);
    int64_t grain = dice_roll(dice, 0, 1) ? 8 : 1; /* on a grid, many edges are flush */
    for (size_t i = 0; i < level.count; i++) {
        struct piece *piece = &level.pieces[i];
        piece->kind = kinds[dice_roll(dice, 0, COUNT_OF(kinds) - 1)];
        piece->x = (double)grain * roll(dice, 0, WIDTH / grain);
        piece->y = (double)grain * roll(dice, 0, HEIGHT / grain);
        piece->w = (double)grain * roll(dice, 1, 64 / grain);
        piece->h = (double)grain * roll(dice, 1, 48 / grain);
        if (piece->kind == WALL && dice_roll(dice, 0, 1)) {
            piece->cut_x = dice_roll(dice, 0, 1) ? 1 : -1;
            piece->cut_y = dice_roll(dice, 0, 1) ? 1 : -1;
        }
    }
    do {
        level.start_x = roll(dice, 0, WIDTH);
        level.start_y = roll(dice, 0, HEIGHT);
    } while (is_blocked(&level, level.start_x, level.start_y));
    return level;
}

/* Moves in steps too short to skip a corner by more than a trifle. Gives false if it is stopped. */
static bool slide(const struct level *level, struct player *player, double dx, double dy)
{
    const int steps = 8;
    for (int i = 0; i < steps; i++) {
        if (is_blocked(level, player->x + dx / steps, player->y + dy / steps)) {
            return false;
        }
        player->x += dx / steps;
        player->y += dy / steps;
    }
    return true;
}

/* Lowers the player onto a wall that is just under it. Gives false if there is none. */
static bool land_on_wall(const struct level *level, struct player *player, double reach)
{
    double free = player->y;
    double blocked = player->y + reach;
    if (!is_blocked(level, player->x, blocked)) {
        return false;
    }
    while (blocked - free > 1e-6) {
        double middle = (free + blocked) / 2;
        if (is_blocked(level, player->x, middle)) {
            blocked = middle;
        } else {
            free = middle;
        }
    }
    player->y = free;
    return is_in(level, WALL, player->x, blocked);
}

/* Sets the player on a shelf that its feet passed on the way down from `before`. */
static bool land_on_shelf(const struct level *level, struct player *player, double before)
{
    for (size_t i = 0; i < level->count; i++) {
        const struct piece *shelf = &level->pieces[i];
        double y = shelf->y - level->body_h / 2;
        if (shelf->kind == SHELF && before <= y && y <= player->y &&
            overlaps(level, shelf, player->x, shelf->y)) {
            player->y = y;
            return true;
        }
    }
    return false;
}

/* Plays one tick, a shade less well than the model allows. Gives whether it may then jump. */
static bool tick(const struct level *level, struct player *player, double steering, bool drops)
{
    const double time = 1.0 / TICKS_A_JUMP;
    slide(level, player, 0.99 * steering * level->jump_w * time, 0);
    double speed = fmin(player->speed + 8 * level->jump_h * time, 4 * level->jump_h);
    double drop = (player->speed + speed) / 2 * time;
    double before = player->y;
    player->speed = speed;
    bool is_stopped = !slide(level, player, 0, drop);
    if (is_stopped && drop < 0) {
        player->speed = 0;
        return false;
    }
    bool stands = (is_stopped && land_on_wall(level, player, drop / 8)) ||
                  (!drops && drop > 0 && land_on_shelf(level, player, before)) ||
                  (!drops && is_in(level, LADDER, player->x, player->y));
    player->speed = stands ? 0 : player->speed;
    return stands;
}

static int64_t steps_of(double units)
{
    return round_to_int64(units * (double)COLLIDE_UNIT);
}

static vec2 point_at(double x, double y)
{
    return (vec2){steps_of(x), steps_of(y)};
}

/* Plays at random, and marks the first place that it visits in each square of a grid. It often goes
 * back to a place where it has been, so as to get far. */
static size_t play(const struct level *level, struct dice *dice, vec2 marks[MOST_MARKS],
                   vec2 centres[MOST_MARKS])
{
    enum {
        SQUARE = 16
    };
    bool seen[WIDTH / SQUARE + 1][2 * HEIGHT / SQUARE + 1] = {{false}};
    struct player saved[MOST_MARKS] = {{level->start_x, level->start_y, 0}};
    size_t count = 0;
    for (int life = 0; life < 120; life++) {
        struct player player = saved[dice_roll(dice, 0, max64((int64_t)count - 1, 0))];
        double steering = roll(dice, -1, 1);
        for (int i = 0; i < 2 * TICKS_A_JUMP; i++) {
            steering = dice_roll(dice, 0, 23) ? steering : roll(dice, -1, 1);
            bool stands = tick(level, &player, steering, dice_roll(dice, 0, 3) == 0);
            if (!stands && player.speed > 0 && is_in(level, HAZARD, player.x, player.y + 5)) {
                break; /* it would die, and must not rest on the hazard instead */
            }
            if (stands && dice_roll(dice, 0, 7) == 0) {
                player.speed = -4 * level->jump_h * fmin(roll(dice, 3, 20) / 10, 0.995);
            } else if (player.speed < 0 && dice_roll(dice, 0, 99) == 0) {
                player.speed = 0;
            }
            bool *square = &seen[(int)(player.x / SQUARE)][(int)((player.y + HEIGHT) / SQUARE)];
            if (!*square && count < MOST_MARKS) {
                *square = true;
                saved[count] = player;
                centres[count] = point_at(player.x, player.y);

                /* A corner of the body, so that nothing less than its whole way reaches the mark.
                 */
                double side = steering < 0 ? -1 : 1;
                marks[count++] = point_at(player.x + side * (level->body_w / 2 - 1e-3),
                                          player.y - level->body_h / 2 + 1e-3);
            }
        }
    }
    return count;
}

static const struct collide_shape *join_pieces(struct arena *arena, const struct level *level,
                                               enum piece_kind kind)
{
    shape_array shapes = {0};
    for (const struct piece *p = level->pieces; p < level->pieces + level->count; p++) {
        vec2 ring[4];
        size_t count = 0;
        for (int corner = 0; corner < 4; corner++) {
            int x = corner == 1 || corner == 2 ? 1 : -1;
            int y = corner < 2 ? -1 : 1;
            if (x != p->cut_x || y != p->cut_y) {
                ring[count++] = point_at(p->x + p->w * (x + 1) / 2, p->y + p->h * (y + 1) / 2);
            }
        }
        if (p->kind == kind) {
            assert_true(shapes_add(arena, &shapes, shape_polygon(arena, ring, count)));
        }
    }
    return shape_group(arena, shapes.items, shapes.count);
}

static struct jump_problem make_problem(struct arena *arena, const struct level *level,
                                        double scale, const vec2 *marks, size_t count)
{
    struct nav_item *items = ARENA_NEW(arena, struct nav_item, count + 1);
    assert_non_null(items);
    for (size_t i = 0; i < count; i++) {
        items[i].shape = shape_point(arena, marks[i]);
    }
    return (struct jump_problem){
        .nav = {.walls = join_pieces(arena, level, WALL),
                .bounds = shape_rect(arena, (box2){{0, 0}, point_at(WIDTH, HEIGHT)}),
                .items = items,
                .item_count = count,
                .body = point_at(level->body_w, level->body_h)},
        .jump = point_at(scale * level->jump_w, scale * level->jump_h),
        .is_closed = {[NAV_LEFT] = true, [NAV_RIGHT] = true, [NAV_BOTTOM] = true},
        .hazards = join_pieces(arena, level, HAZARD),
        .platforms = join_pieces(arena, level, SHELF),
        .climbs = join_pieces(arena, level, LADDER)};
}

static const struct jump_verdict *reach(struct arena *arena, const struct level *level,
                                        double scale, const vec2 *marks, size_t count)
{
    struct jump_problem problem = make_problem(arena, level, scale, marks, count);
    vec2 start = point_at(level->start_x, level->start_y);
    box_array starts = {&(box2){start, start}, 1, 1};
    struct jump_walk walk;
    struct jump_verdict *verdicts = NULL;
    struct collide_error err;
    assert_true(jump_walk_begin(&walk, arena, &problem, &starts, false, &err));
    assert_true(jump_walk_reach(&walk, NULL, &verdicts, &err));
    for (size_t i = 0; i < count; i += 16) {
        struct reach_route way;
        assert_true(!verdicts[i].is_reached || jump_walk_trace(&walk, i, &way, &err));
    }
    jump_walk_free(&walk);
    return verdicts;
}

static void every_visit_of_a_player_counts_as_reached(void **state)
{
    (void)state;
    struct arena arena = {0};
    size_t visits = 0;
    for (uint64_t seed = 1; seed <= LEVELS; seed++) {
        struct dice dice = {.state = seed};
        struct level level = random_level(&dice);
        vec2 marks[MOST_MARKS];
        vec2 centres[MOST_MARKS];
        size_t count = play(&level, &dice, marks, centres);
        const struct jump_verdict *verdicts = reach(&arena, &level, 1, marks, count);
        for (size_t i = 0; i < count; i++) {
            if (!verdicts[i].is_reached) {
                fail_msg("seed %d: the player got to %s,%s", (int)seed, fixed_text(marks[i].x).text,
                         fixed_text(marks[i].y).text);
            }
        }
        visits += count;
        arena_reset(&arena);
    }
    assert_true(visits > 40 * LEVELS);
    arena_free(&arena);
}

static void a_greater_jump_never_reaches_less(void **state)
{
    static const double scales[] = {0.6, 0.9, 1, 1.02, 1.1, 1.5};
    (void)state;
    struct arena arena = {0};
    size_t gains = 0;
    for (uint64_t seed = 1; seed <= LEVELS; seed++) {
        struct dice dice = {.state = seed};
        struct level level = random_level(&dice);
        vec2 marks[60];
        for (size_t i = 0; i < COUNT_OF(marks); i++) {
            marks[i].x = steps_of(roll(&dice, 0, WIDTH));
            marks[i].y = steps_of(roll(&dice, 0, HEIGHT));
        }
        const struct jump_verdict *less = NULL;
        for (size_t s = 0; s < COUNT_OF(scales); s++) {
            const struct jump_verdict *more =
                reach(&arena, &level, scales[s], marks, COUNT_OF(marks));
            for (size_t i = 0; less && i < COUNT_OF(marks); i++) {
                if (less[i].is_reached && !more[i].is_reached) {
                    fail_msg("seed %d: mark %zu is lost at %g", (int)seed, i, scales[s]);
                }
                gains += more[i].is_reached && !less[i].is_reached;
            }
            less = more;
        }
        arena_reset(&arena);
    }
    assert_true(gains > LEVELS);
    arena_free(&arena);
}

static bool can_leave(struct arena *arena, struct level level, vec2 from, vec2 exit)
{
    level.start_x = fixed_to_double(from.x);
    level.start_y = fixed_to_double(from.y);
    return reach(arena, &level, 1, &exit, 1)[0].is_reached;
}

/* Without hazards and open sides the exit is the only way out, so `reachable` must agree. */
static void a_trap_is_where_the_exit_is_out_of_reach(void **state)
{
    (void)state;
    struct arena arena = {0};
    size_t trap_count = 0;
    for (uint64_t seed = 1; seed <= LEVELS; seed++) {
        struct dice dice = {.state = seed};
        struct level level = random_level(&dice);
        for (size_t i = 0; i < level.count; i++) {
            level.pieces[i].kind = level.pieces[i].kind == HAZARD ? WALL : level.pieces[i].kind;
        }
        vec2 start = point_at(level.start_x, level.start_y);
        struct jump_problem problem = make_problem(&arena, &level, 1, &start, 1);
        struct jump_walk walk;
        trap_array traps = {0};
        struct collide_error err;
        box_array starts = {&(box2){start, start}, 1, 1};
        assert_true(jump_walk_begin(&walk, &arena, &problem, &starts, true, &err));
        assert_true(jump_walk_find_traps(&walk, &arena, &traps, &err));
        jump_walk_free(&walk);
        struct level weaker = level;
        weaker.jump_w /= 1.1;
        weaker.jump_h /= 1.1;
        for (size_t i = 0; i < traps.count; i++) {
            assert_false(can_leave(&arena, weaker, traps.items[i].point, start));
        }
        vec2 marks[MOST_MARKS];
        vec2 centres[MOST_MARKS];
        size_t count = traps.count == 0 ? play(&level, &dice, marks, centres) : 0;
        level.jump_w *= 1.1;
        level.jump_h *= 1.1;
        for (size_t i = 0; i < count; i += 16) {
            if (!can_leave(&arena, level, centres[i], start)) {
                fail_msg("seed %d: a trap is missed", (int)seed);
            }
        }
        trap_count += traps.count;
        arena_reset(&arena);
    }
    assert_true(trap_count > LEVELS / 4);
    arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_visit_of_a_player_counts_as_reached),
        cmocka_unit_test(a_greater_jump_never_reaches_less),
        cmocka_unit_test(a_trap_is_where_the_exit_is_out_of_reach),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
