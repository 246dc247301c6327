#include "motion.h"

#include "command.h"
#include "format/number.h"
#include "relate/cast.h"

static bool parse_move(const char *text, vec2 *out, struct collide_error *err)
{
    double x;
    double y;
    const char *at = skip_spaces(text);
    bool ok = number_scan(&at, &x) && *skip_spaces(at) == ',';
    at = ok ? skip_spaces(skip_spaces(at) + 1) : at;
    if (!ok || !number_scan(&at, &y) || *skip_spaces(at)) {
        return error_set(err, "expected two numbers DX,DY, found '%.*s'", text_excerpt(text, 40),
                         text);
    }
    return fixed_round(x, &out->x, err) && fixed_round(y, &out->y, err);
}

bool motion_read(struct options *options, struct motion *out, struct collide_error *err)
{
    const char *first = options->operands.items[0];
    if (!options->value[OPTION_BY]) {
        return error_set(err, "%s needs the move, as in --by 300,0", options->command->name);
    }
    if (!parse_move(options->value[OPTION_BY], &out->by, err)) {
        return error_within(err, "--by");
    }
    if (!cast_check_question(&options->question, err)) {
        return false;
    }
    out->mover = operand_shape(options, first, 1, SHAPE_GROUP, err);
    return out->mover.shape && cast_check_move(out->mover.shape, out->by, err);
}
