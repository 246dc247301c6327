#include "motion.h"

#include "../command.h"
#include "format/number.h"
#include "relate/cast.h"

bool motion_read(struct options *options, struct motion *out, struct collide_error *err)
{
    const char *first = options->operands.items[0];
    if (!options->value[OPTION_BY]) {
        return error_set(err, "%s needs the move, as in --by 300,0", options->command->name);
    }
    if (!number_parse_move(options->value[OPTION_BY], &out->by, err)) {
        return error_within(err, "--by");
    }
    if (!cast_check_question(&options->question, err)) {
        return false;
    }
    out->mover = operand_shape(options, first, 1, SHAPE_GROUP, err);
    return out->mover.shape && cast_check_move(out->mover.shape, out->by, err);
}
