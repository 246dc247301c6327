/* Adds scenes to a map, each as a space, under limits that hold for all of them together. */
#pragma once

#include "load/format.h"
#include "load/scene/record.h"

struct scene_loader {
    struct map *map;
    struct space *space; /* of the scene in progress */
    struct scene *scene;
    size_t position; /* of its last item, from 1 */
    struct record_reader reader;
    struct collide_error *err;
    int32_t srid, *srid_found;
    atomic_size_t ellipse_vertices, cell_count;
    size_t threads;
};

/* An item or a grid, with what the shape reader had to say of it. */
struct read_item {
    struct item item;
    const char *unread;
    int32_t srid;
    bool collapsed, totals;
};

static inline struct read_item read_item_of(const struct record_reader *reader, struct item item)
{
    return (struct read_item){item, reader->shapes.unread, reader->shapes.srid,
                              reader->shapes.collapsed, reader->shapes.totals};
}

/* The loader points into itself. scene_loader_finish() must follow. */
void scene_loader_begin(struct scene_loader *loader, struct map *map,
                        const struct load_options *options, struct collide_error *err);

/* Starts a scene with the file, name and line of that level, whose texts must live in the map. */
bool scene_loader_add_space(struct scene_loader *loader, struct level level);

/* Is the value a list of items in any of its forms, and not one item? */
bool scene_loader_takes_whole(const struct scene_loader *loader, const cJSON *root);

/* Adds the document's items to the scene in progress, or the document as its next item. */
bool scene_loader_read(struct scene_loader *loader, const struct json *doc);

/* Adds an item that a record reader gave to the scene in progress. */
bool scene_loader_add(struct scene_loader *loader, struct read_item read);

/* Has it met a limit on the whole map, so that no further scene should be tried? */
bool scene_loader_is_exhausted(const struct scene_loader *loader);

/* Frees what the loader holds. With `ok` it completes the spaces; otherwise it gives false. */
bool scene_loader_finish(struct scene_loader *loader, bool ok);
