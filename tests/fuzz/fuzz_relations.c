/* The relations and measures against the oracle. The input's bytes are the rolls of the dice. */
#include <stdlib.h>

#include "support/cross_check.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static struct cross_check check;
    struct dice dice = {.bytes = data, .left = size};
    int64_t option = dice_roll(&dice, 0, 15);
    check.options = (struct oracle_options){
        .margin = option == 12 || option == 13 ? dice_roll(&dice, 1, 3) : 0,
        .tolerance = option == 15 ? dice_roll(&dice, 1, 2) : 0,
        .outline = option == 13 || option == 14,
    };
    unsigned kinds = dice_roll(&dice, 0, 3) == 3 ? MODEL_ANY : MODEL_STRAIGHT;
    int64_t span = dice_roll(&dice, 2, 8);
    model_random(&check.a, &dice, kinds, 3, span);
    model_random(&check.b, &dice, kinds, 3, span);
    if (!cross_check_run(&check, &cross_check_frames[dice_roll(&dice, 0, LAST_QUICK_FRAME)],
                         &(struct cross_check_tally){0})) {
        abort();
    }
    return 0;
}
