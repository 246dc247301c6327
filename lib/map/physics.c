#include "map/physics.h"

#include "base/strbuf.h"

// clang-format off
const char *const collision_layer_numbers[COLLISION_LAYER_COUNT] = {
    "1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12", "13", "14", "15", "16",
    "17", "18", "19", "20", "21", "22", "23", "24", "25", "26", "27", "28", "29", "30", "31", "32"};
// clang-format on

const char *physics_describe_layers(uint32_t bits, struct arena *arena)
{
    struct strbuf text = {.arena = arena};
    for (unsigned bit = 0; bit < COLLISION_LAYER_COUNT; bit++) {
        if (bits >> bit & 1) {
            STRBUF_ADD(&text, text.text.count ? "|" : "", collision_layer_numbers[bit]);
        }
    }
    return strbuf_text(&text);
}
