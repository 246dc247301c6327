/* `collide pointinpoly`: a point against a polygon, by lib/pointinpoly.c. */
#include "ask.h"

static bool hits(const struct collide_shape *point, const struct collide_shape *polygon)
{
    return collide_pointinpoly(point->points[0], polygon->points, polygon->count);
}

static enum status run(struct options *options, struct output *out)
{
    return ask(options, out, SHAPE_POINT, SHAPE_POLYGON, hits);
}

const struct command pointinpoly_command = {
    .name = "pointinpoly",
    .operands = "POINT POLYGON",
    .summary = "is a point in a polygon?",
    .examples = "  collide pointinpoly 7,6 '8,0 15,6 8,13 1,6' && echo in\n"
                "  collide pointinpoly -r overlaps 0,0 island.json\n",
    .details = "POINT is x,y, and POLYGON is x,y of three or more points.\n" TYPED_DETAILS,
    .run = run,
    TYPED_COMMAND,
};
