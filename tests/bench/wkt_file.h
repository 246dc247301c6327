/* Reads a workload's WKT through GEOS, a shape a line. Any failure ends the program. */
#pragma once

#include <geos_c.h>
#include <stdbool.h>
#include <stdio.h>

#define HAS_PREPARED_XY (GEOS_VERSION_MAJOR > 3 || GEOS_VERSION_MINOR >= 12)

struct wkt_file {
    FILE *stream;
    GEOSWKTReader *reader;
    char *line;
    size_t room;
};

struct geometries {
    GEOSGeometry **items;
    size_t count;
};

/* Scales every shape to whole numbers, on which GEOS is exact too. */
extern bool wkt_in_hundredths;

void *needed(void *pointer, const char *what);

struct wkt_file wkt_open(const char *folder, const char *name);

/* Gives NULL at the end, and closes the file. */
GEOSGeometry *wkt_next(struct wkt_file *file);

struct geometries wkt_read_all(const char *folder, const char *name);
