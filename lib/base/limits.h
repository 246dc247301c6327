/* The stated limits on input. collide(5) lists them under LIMITS. */
#pragma once

#include <stddef.h>

#define MIB ((size_t)1024 * 1024)

#define MAX_FILE_BYTES (512 * MIB) /* a file read whole; streams of lines have no limit */
#define MAX_LINE_BYTES (64 * MIB)  /* one line of a stream */
#define MAX_NESTING 100            /* groups in groups, elements in XML */

#define MAX_VERTICES ((size_t)10000000) /* in one polygon or polyline */
#define MAX_CELLS ((size_t)1 << 27)     /* in all layers of a map; 4 bytes each, decompressed */
#define MAX_THREADS 256
