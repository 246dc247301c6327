/* Casts against the oracle. The input's bytes are the rolls of the dice. */
#include <stdlib.h>

#include "support/cast_check.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static struct cast_check check;
    struct dice dice = {.bytes = data, .left = size};
    cast_check_draw(&check, &dice, dice_roll(&dice, 0, 3) == 3 ? MODEL_ANY : MODEL_STRAIGHT, 3);
    if (!cast_check_run(&check, &dice, &(size_t){0})) {
        abort();
    }
    return 0;
}
