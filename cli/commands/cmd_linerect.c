/* `collide linerect`: a line segment against a rectangle, by lib/linerect.c. */
#include "ask.h"

static bool hits(const struct collide_shape *line, const struct collide_shape *rect)
{
    return collide_linerect(line->points[0], line->points[1], rect->box);
}

static enum status run(struct options *options, struct output *out)
{
    return ask(options, out, SHAPE_LINE, SHAPE_RECT, hits);
}

const struct command linerect_command = {
    .name = "linerect",
    .operands = "LINE RECT",
    .summary = "does a line segment hit a rectangle?",
    .examples = "  collide linerect -5,9,40,9 3,2,20,12 && echo blocked\n"
                "  collide linerect --outline 4,4,6,6 0,0,10,10\n",
    .details = "LINE is x1,y1,x2,y2, and RECT is x,y,w,h.\n" TYPED_DETAILS,
    .run = run,
    TYPED_COMMAND,
};
