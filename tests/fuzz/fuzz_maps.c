/* The maps that are not XML: Tiled's JSON, worlds, LDtk, scenes and GeoJSON. */
#include "base/text.h"
#include "harness.h"

void fuzz_target(struct text text)
{
    if (*skip_spaces(text.bytes) != '<') {
        harness_use_map(text.length);
    }
}
