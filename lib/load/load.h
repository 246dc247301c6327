/* Reads a level file of any kind, which it tells by the content. */
#pragma once

#include "base/source.h"
#include "load/convert/converters.h"
#include "load/file_cache.h"
#include "map/map.h"
#include "map/shape_override.h"

struct load_options {
    const struct file_guard *guard; /* may be NULL */
    struct file_cache *cache;       /* may be NULL; it must outlive the map */
    shape_override_array shapes;    /* of a rules file; they must outlive the map */
    enum source_origin origin;
    struct conversions *conversions; /* of load/convert/conversions.h; may be NULL */
    enum load_purpose purpose;
    const char *columns; /* the names of a table's geometry columns, with commas; may be NULL */
    size_t threads;      /* for a big scene; 0 means 1 */
    const enum shape_type *hint; /* what a scene's shapes are when they do not say; may be NULL */
    int32_t srid; /* of the shapes that the map will meet, or 0; a scene with another is an error */
    int32_t *srid_found; /* receives that, or else the SRID that a scene states; may be NULL */
};

/* Fills a map, which the caller frees with map_free(). On failure it is left zeroed, and err says
 * file, line and cause. Any number of threads may load at once. */
bool map_load(struct map *map, const char *path, const struct load_options *options,
              struct collide_error *err);

/* The same from an open source, which stays open. */
bool map_read(struct map *map, struct source *source, const struct load_options *options,
              struct collide_error *err);

/* How the items of a source can be had. */
enum map_framing {
    FRAMING_WHOLE,   /* only by map_read() */
    FRAMING_LINES,   /* by lines_run(): a shape or a row of CSV at a time */
    FRAMING_SEQUENCE /* by sequence_read() */
};

struct csv_table;

/* Tells the framing of a source of which nothing has been taken, and sets *table as csv_open()
 * does. Only the head of a table is taken. */
bool map_find_framing(struct source *source, const struct load_options *options,
                      struct arena *arena, enum map_framing *framing,
                      const struct csv_table **table, struct collide_error *err);

/* Would map_read() pass the source through a filter? Then it cannot be read as a stream. */
bool map_is_converted(const struct source *source, const struct load_options *options);

/* The format to which the file's extension belongs, or NULL. */
const struct map_format *map_format_of_name(const char *path);

/* Is this file or folder a backup or an export that an editor wrote, for a folder search to pass
 * over? In doubt it is not. */
bool map_is_generated(const char *path);
