/* Godot scenes, with their instances, resources and project. */
#include "harness.h"
#include "load/godot/sections.h"

void fuzz_target(struct text text)
{
    if (godot_text_begins(text.bytes)) {
        harness_use_map(text.length);
    }
}
