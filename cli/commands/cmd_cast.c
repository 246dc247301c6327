/* collide cast: casts a shape against each space of its operands, and prints the hits by time. */
#include "../map_loop.h"
#include "base/memory_stream.h"
#include "map/cast.h"
#include "motion.h"
#include "report/cast.h"

/* A hit, written out so that its map can be freed. */
struct hit_line {
    struct cast_time time;
    size_t order; /* in which it was found */
    char *text;   /* on the heap; NULL when only counting */
};

struct cast_run {
    struct motion motion;
    bool all;
    ARRAY(struct hit_line) lines; /* without --all, only the first */
    struct map shapes;            /* holds the targets that are written out */
};

static void write_hit(const struct map_loop *loop, FILE *out, const struct cast_hit *hit,
                      const struct item *item, struct arena *scratch)
{
    if (loop->options->format == FORMAT_JSON) {
        write_cast_json(out, NULL, loop->options->question.relation, hit, item, scratch);
    } else {
        write_cast_text(out, hit, item, scratch);
    }
}

/* `space` is NULL if the target is a lone shape, which is no item. Gives NULL without memory. */
static char *hit_text(struct map_loop *loop, const struct cast_hit *hit, const struct space *space)
{
    struct memory_stream memory;
    if (memory_stream_open(&memory)) {
        struct arena_mark mark = arena_mark(&loop->scratch);
        struct item item;
        bool has_item = space && space_item(space, hit->tag, &loop->scratch, &item);
        write_hit(loop, memory.stream, hit, has_item ? &item : NULL, &loop->scratch);
        arena_rewind(&loop->scratch, mark);
    }
    char *text = memory_stream_close(&memory);
    if (loop->scratch.failed) {
        free(text);
        return NULL;
    }
    return text;
}

/* Fails when memory runs out. */
static bool take_hit(struct map_loop *loop, struct cast_run *run, const struct cast_hit *hit,
                     const struct space *space)
{
    if (!run->all && run->lines.count) {
        if (time_compare(&hit->time, &run->lines.items[0].time) >= 0) {
            return true;
        }
        free(run->lines.items[--run->lines.count].text);
    }
    if (!ARRAY_ROOM(&run->lines, 1)) {
        return false;
    }
    char *text = loop->counting ? NULL : hit_text(loop, hit, space);
    if (!text && !loop->counting) {
        return false;
    }
    run->lines.items[run->lines.count] = (struct hit_line){hit->time, run->lines.count, text};
    run->lines.count++;
    return true;
}

static bool cast_in_space(struct map_loop *loop, struct cast_run *run, const struct space *space,
                          struct collide_error *err)
{
    struct arena *scratch = &loop->scratch;
    bool written_out = run->shapes.spaces.count && space == run->shapes.spaces.items[0];
    struct selection selection;
    struct item_finder finder;
    if (!selection_make(&selection, scratch, space, written_out ? NULL : loop->select, NULL) ||
        !selection_index(&selection, scratch) || !item_finder_make(&finder, &selection, scratch)) {
        return error_memory(err);
    }
    const struct collide_shape *mover = run->motion.mover.shape;
    const struct question *question = &loop->options->question;
    enum cast_goal goal = loop->counting ? CAST_TIME : CAST_CONTACT;
    struct cast_hit first;
    cast_hit_array hits = {.items = &first};
    if (run->all) {
        hits = selection_cast_all(&finder, mover, run->motion.by, question, goal, scratch);
    } else {
        first = selection_cast(&finder, mover, run->motion.by, question, goal, scratch);
        hits.count = first.found ? 1 : 0;
    }
    bool is_lone_shape = written_out && loop->options->operands.count == 2;
    bool ok = !scratch->failed;
    for (size_t i = 0; ok && i < hits.count; i++) {
        ok = take_hit(loop, run, &hits.items[i], is_lone_shape ? NULL : space);
    }
    return ok || error_memory(err);
}

static bool cast_in_map(struct map_loop *loop, const struct map_operand *operand, void *context,
                        struct collide_error *err)
{
    struct cast_run *run = context;
    struct load_options how = options_load(loop->options);
    how.srid = run->motion.mover.srid;
    struct map map;
    if (!operand_load(operand, how, loop->unmatched, &map, err)) {
        return false;
    }
    map_loop_note_loaded(loop, &map);
    bool ok = true;
    for (size_t i = 0; ok && i < map.spaces.count; i++) {
        ok = cast_in_space(loop, run, map.spaces.items[i], err);
    }
    map_free(&map);
    return ok;
}

/* Makes an operand that is written out an item of run->shapes, with its position for an id. */
static bool add_shape(struct options *options, struct cast_run *run, size_t position,
                      struct collide_error *err)
{
    static const struct level level = {.file = "operands"};
    static const struct layer layer = {.level = &level, .name = ""};
    struct shape_operand read = operand_inline_shape(options, options->operands.items[position - 1],
                                                     position, SHAPE_GROUP, err);
    if (!read.shape) {
        return false;
    }
    if (!srid_join(&run->motion.mover.srid, read.srid, err)) {
        return error_within(err, "operand %zu", position);
    }
    if (!run->shapes.spaces.count && !map_add_space(&run->shapes, NULL, err)) {
        return false;
    }
    const struct attributes attributes = {&layer, "", "", .kind = read.shape->type,
                                          .visible = true};
    struct item item = {read.shape, arena_copy(&options->arena, &attributes, sizeof attributes),
                        .line = (uint32_t)position, .number = (int64_t)position};
    if (!item.attributes) {
        return error_memory(err);
    }
    return space_add_item(run->shapes.spaces.items[0], item, err);
}

static bool cast_at_shapes(struct map_loop *loop, struct cast_run *run, struct collide_error *err)
{
    const string_array *operands = &loop->options->operands;
    for (size_t i = 1; i < operands->count; i++) {
        if (operand_is_inline(operands->items[i]) && !add_shape(loop->options, run, i + 1, err)) {
            return false;
        }
    }
    return !run->shapes.spaces.count || cast_in_space(loop, run, run->shapes.spaces.items[0], err);
}

static int compare_lines(const void *a, const void *b)
{
    const struct hit_line *first = a;
    const struct hit_line *second = b;
    int order = time_compare(&first->time, &second->time);
    return order ? order : COMPARE(first->order, second->order);
}

static void write_answer(struct map_loop *loop, struct cast_run *run)
{
    /* The first hit, or the lack of one, means nothing if a part of the target is missing. */
    struct collide_error unmatched;
    bool whole = !loop->failed && (option_given(loop->options, OPTION_ALLOW_UNMATCHED) ||
                                   !unmatched_next(loop->unmatched, &(size_t){0}, &unmatched));
    loop->found = whole || run->all ? run->lines.count : 0;
    if (loop->counting) {
        return;
    }
    ARRAY_SORT(&run->lines, compare_lines);
    for (size_t i = 0; i < loop->found; i++) {
        fputs(run->lines.items[i].text, loop->out);
    }
    if (whole && !loop->found && !run->all) {
        write_hit(loop, loop->out, &(struct cast_hit){0}, NULL, &loop->scratch);
    }
}

static enum status run_cast(struct options *options, struct output *out)
{
    struct collide_error err;
    struct cast_run run = {.all = option_given(options, OPTION_ALL), .shapes.file = "operands"};
    if (!motion_read(options, &run.motion, &err)) {
        return fail(&err);
    }
    struct map_loop loop;
    if (map_loop_begin(&loop, options, out) &&
        (cast_at_shapes(&loop, &run, &err) || map_loop_fail(&loop, &err))) {
        for (size_t i = 1; i < options->operands.count; i++) {
            if (!operand_is_inline(options->operands.items[i])) {
                map_loop_visit(&loop, options->operands.items[i], cast_in_map, &run);
            }
        }
        write_answer(&loop, &run);
    }
    for (size_t i = 0; i < run.lines.count; i++) {
        free(run.lines.items[i].text);
    }
    free(run.lines.items);
    map_free(&run.shapes);
    return map_loop_end(&loop);
}

const struct command cast_command = {
    .name = "cast",
    .operands = "SHAPE SHAPE|MAP...",
    .summary = "what a shape that moves --by DX,DY hits first",
    .examples = "  collide cast point:40,40 --by 300,0 'cave.tmx#layer=Walls'\n"
                "  collide cast -r overlaps --json rect:0,0,14,41 --by 300,0 rect:129,0,16,64\n"
                "  collide cast --all -s class=coin circle:40,40,8 --by 300,0 cave.tmx\n",
    .details = "Moves SHAPE in a straight line, and prints what it hits first, where, and after\n"
               "what distance; or false. A ray is a moving point. With -r overlaps the shape\n"
               "slides along what it only touches, such as a floor of tiles. Of several targets,\n"
               "the one that is hit first is printed.\n"
               "Exit status: 0 for a hit, 1 for a clear way, 2 for any error.\n",
    .least_operands = 2,
    .most_operands = SIZE_MAX,
    .options = MAP_LOOP_OPTIONS | OPTION_BIT(OPTION_RELATION) | OPTION_BIT(OPTION_MARGIN) |
               OPTION_BIT(OPTION_BY) | OPTION_BIT(OPTION_ALL),
    .option_help = {[OPTION_RELATION] = "hits (default) or overlaps",
                    [OPTION_MARGIN] = "grow the moving shape by the radius D"},
    .relation_count = COLLIDE_OVERLAPS + 1,
    .formats = FORMAT_BIT(FORMAT_TEXT) | FORMAT_BIT(FORMAT_JSON),
    .run = run_cast,
};
