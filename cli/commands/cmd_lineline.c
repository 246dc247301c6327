/* `collide lineline`: one line segment against another, by lib/lineline.c. */
#include "ask.h"

static bool hits(const struct collide_shape *a, const struct collide_shape *b)
{
    return collide_lineline(a->points[0], a->points[1], b->points[0], b->points[1]);
}

static enum status run(struct options *options, struct output *out)
{
    return ask(options, out, SHAPE_LINE, SHAPE_LINE, hits);
}

const struct command lineline_command = {
    .name = "lineline",
    .operands = "LINE LINE",
    .summary = "do two line segments meet?",
    .examples = "  collide lineline 0,0,4,4 0,4,4,0 && echo crossed\n"
                "  collide lineline --json 0,0,4,4 0,4,4,0\n",
    .details = "LINE is x1,y1,x2,y2.\n" TYPED_DETAILS,
    .run = run,
    TYPED_COMMAND,
};
