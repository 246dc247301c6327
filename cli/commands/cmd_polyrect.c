/* `collide polyrect`: a polygon against a rectangle, by lib/polyrect.c. */
#include "ask.h"

static bool hits(const struct collide_shape *polygon, const struct collide_shape *rect)
{
    return collide_polyrect(polygon->points, polygon->count, rect->box);
}

static enum status run(struct options *options, struct output *out)
{
    return ask(options, out, SHAPE_POLYGON, SHAPE_RECT, hits);
}

const struct command polyrect_command = {
    .name = "polyrect",
    .operands = "POLYGON RECT",
    .summary = "does a polygon hit a rectangle?",
    .examples = "  collide polyrect '100,100 400,100 500,300 200,300' 90,90,30,30 && echo hit\n"
                "  collide polyrect -r contains room.json -5,-5,10,10\n",
    .details = "POLYGON is x,y of three or more points, and RECT is x,y,w,h.\n" TYPED_DETAILS,
    .run = run,
    TYPED_COMMAND,
};
