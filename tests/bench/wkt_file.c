#include "wkt_file.h"

#include <math.h>
#include <stdlib.h>

bool wkt_in_hundredths;

void *needed(void *pointer, const char *what)
{
    if (!pointer) {
        fprintf(stderr, "cannot get %s\n", what);
        exit(2);
    }
    return pointer;
}

struct wkt_file wkt_open(const char *folder, const char *name)
{
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    return (struct wkt_file){.stream = needed(fopen(path, "r"), path),
                             .reader = needed(GEOSWKTReader_create(), "a WKT reader")};
}

static int to_hundredths(double *x, double *y, void *unused)
{
    (void)unused;
    *x = round(*x * 100);
    *y = round(*y * 100);
    return 1;
}

static GEOSGeometry *scaled(GEOSGeometry *shape)
{
    GEOSGeometry *copy = needed(GEOSGeom_transformXY(shape, to_hundredths, NULL), "a copy");
    GEOSGeom_destroy(shape);
    return copy;
}

GEOSGeometry *wkt_next(struct wkt_file *file)
{
    if (getline(&file->line, &file->room, file->stream) > 0) {
        GEOSGeometry *shape = needed(GEOSWKTReader_read(file->reader, file->line), "a shape");
        return wkt_in_hundredths ? scaled(shape) : shape;
    }
    fclose(file->stream);
    free(file->line);
    GEOSWKTReader_destroy(file->reader);
    return NULL;
}

struct geometries wkt_read_all(const char *folder, const char *name)
{
    struct wkt_file file = wkt_open(folder, name);
    struct geometries all = {0};
    size_t room = 0;
    for (GEOSGeometry *shape; (shape = wkt_next(&file));) {
        if (all.count == room) {
            room = 2 * room + 1024;
            all.items = needed(realloc(all.items, room * sizeof(GEOSGeometry *)), "memory");
        }
        all.items[all.count++] = shape;
    }
    needed(all.items, "any shape");
    return all;
}
