/* Tiled's XML maps with their layer data, tilesets and templates. */
#include "base/text.h"
#include "harness.h"

void fuzz_target(struct text text)
{
    if (*skip_spaces(text.bytes) != '{') {
        harness_use_map(text.length);
    }
}
