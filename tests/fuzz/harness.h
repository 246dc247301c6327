/* What the fuzz targets share. While one runs, every path that the program opens or looks at is
 * cut down to its last name within a private folder, so an input can refer to nothing else.
 * They also share a mutator that nests and repeats what stands between brackets or tags. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/source.h"

/* The name under which the first file of an input is stored. */
#define INPUT "input"

/* Each target defines this. The text is the first file of the input, and ends in a NUL. */
void fuzz_target(struct text text);

/* Stores a file in the private folder until the input is done. */
void harness_store(const char *name, const void *bytes, size_t size);

/* Runs a command of the program, given as words split by single spaces, and drops its output. */
void harness_run(const char *command_line);

/* Loads INPUT as a map, and if it is small runs on it the command that `choice` picks. */
void harness_use_map(size_t choice);

/* Aborts, which the fuzzer reports. */
_Noreturn void harness_fail(const char *what);

static inline void harness_require(bool truth, const char *what)
{
    if (!truth) {
        harness_fail(what);
    }
}
