#include "ask.h"

#include "../operand.h"
#include "base/text.h"
#include "relate/distance.h"
#include "relate/push_out/push_out.h"
#include "report/items.h"

/* The shape is NULL when its operand could not be read. */
static bool fits(const struct collide_shape *shape, enum shape_type type)
{
    return shape && shape_has_type(shape, type);
}

/* Would each operand do in the other's place? A file is not read again, as it may be a pipe. */
static bool are_swapped(struct options *options, const struct collide_shape *const shapes[2],
                        const enum shape_type types[2])
{
    for (size_t i = 0; i < 2; i++) {
        const char *text = options->operands.items[i];
        struct collide_error ignored;
        const struct collide_shape *shape = shapes[i];
        if (!fits(shape, types[1 - i]) && operand_is_inline(text)) {
            shape = operand_shape(options, text, i + 1, types[1 - i], &ignored).shape;
        }
        if (!fits(shape, types[1 - i])) {
            return false;
        }
    }
    return true;
}

static void explain_misfit(const struct collide_shape *shape, enum shape_type type, size_t position,
                           const char *text, struct collide_error *err)
{
    const char *name = shape_type_names[shape_part(shape, 0)->type];
    error_set(err, "operand %zu '%.*s': expected a %s, found ", position, text_excerpt(text, 60),
              text, shape_type_names[type]);
    if (shape_part_count(shape) > 1) {
        error_append(err, "a group of %zu shapes", shape_part_count(shape));
    } else {
        error_append(err, "%s %s", name[0] == 'e' ? "an" : "a", name);
    }
    error_append(err, "; 'collide test' takes any two shapes");
}

static bool read_operands(struct options *options, const enum shape_type types[2],
                          const struct collide_shape *shapes[2], struct collide_error *err)
{
    struct collide_error errors[2];
    struct shape_operand read[2] = {0};
    for (size_t i = 0; i < 2; i++) {
        const char *text = options->operands.items[i];
        if (i == 0 || shapes[0] || types[0] != types[1]) {
            read[i] = operand_shape(options, text, i + 1, types[i], &errors[i]);
        }
        shapes[i] = read[i].shape;
        if (shapes[i] && !fits(shapes[i], types[i])) {
            explain_misfit(shapes[i], types[i], i + 1, text, &errors[i]);
        }
    }
    if (fits(shapes[0], types[0]) && fits(shapes[1], types[1])) {
        return srid_join(&read[0].srid, read[1].srid, err) || error_within(err, "operand 2");
    }
    *err = fits(shapes[0], types[0]) ? errors[1] : errors[0];
    if (types[0] != types[1] && err->status != COLLIDE_NO_MEMORY &&
        are_swapped(options, shapes, types)) {
        error_set(err, "the operands are swapped: %s takes %s", options->command->name,
                  options->command->operands);
    }
    return false;
}

static bool answer(struct options *options, const struct collide_shape *a,
                   const struct collide_shape *b, ask_named_test *named_test)
{
    if (named_test && question_is_plain(&options->question) && shape_is_one_ring(a) &&
        shape_is_one_ring(b)) {
        return named_test(shape_part(a, 0), shape_part(b, 0));
    }
    return shape_relate(a, b, &options->question, &options->arena);
}

enum status ask(struct options *options, struct output *out, enum shape_type first,
                enum shape_type second, ask_named_test *named_test)
{
    struct collide_error err;
    const struct collide_shape *shapes[2] = {NULL, NULL};
    if (!read_operands(options, (enum shape_type[]){first, second}, shapes, &err)) {
        return fail(&err);
    }
    const struct question *question = &options->question;
    bool result = answer(options, shapes[0], shapes[1], named_test);
    struct collide_measure measure = {0};
    if (options->format == FORMAT_JSON) {
        measure = shape_measure(shapes[0], shapes[1], question, &options->arena);
    }
    const char *no_push = NULL;
    if (option_given(options, OPTION_PUSH_OUT)) {
        no_push = measure_push_out(shapes[0], shapes[1], question, &options->arena, &measure);
    }
    if (options->arena.failed) {
        error_memory(&err);
        return fail(&err);
    }
    if (no_push) {
        print_error("warning: %s", no_push);
    }
    if (options->format == FORMAT_JSON) {
        write_answer_json(out->stream, NULL, result, question->relation, &measure);
    } else {
        fputs(result ? "true\n" : "false\n", out->stream);
    }
    return result ? STATUS_YES : STATUS_NO;
}
