/* `collide test`: any relation between any two shapes. */
#include "ask.h"

static enum status run(struct options *options, struct output *out)
{
    return ask(options, out, SHAPE_GROUP, SHAPE_GROUP, NULL);
}

const struct command test_command = {
    .name = "test",
    .operands = "SHAPE SHAPE",
    .summary = "do any two shapes collide?",
    .examples = "  collide test circle:0,0,5 rect:3,4,10,10 && echo hit\n"
                "  collide test --json 'POINT (1 2)' '{\"x\":0,\"y\":0,\"w\":4,\"h\":4}'\n"
                "  collide test -r overlaps circle:40,40,8 'cave.tmx#layer=Walls'\n"
                "  collide test --json --push-out rect:26,100,14,30 'cave.tmx#layer=Walls'\n",
    .details = ASKING_DETAILS,
    .run = run,
    ASKING_COMMAND,
};
