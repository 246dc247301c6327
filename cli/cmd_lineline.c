#include "ask.h"

static enum status run(struct options *options, struct output *out)
{
    return ask(options, out, SHAPE_LINE, SHAPE_LINE);
}

const struct command lineline_command = {
    .name = "lineline",
    .operands = "LINE LINE",
    .summary = "do two line segments meet?",
    .examples = "  collide lineline 0,0,4,4 0,4,4,0 && echo crossed\n"
                "  collide lineline --json 0,0,4,4 0,4,4,0\n",
    .details = "LINE is x1,y1,x2,y2.\n" TYPED_DETAILS,
    .run = run,
    ASKING_COMMAND,
};
