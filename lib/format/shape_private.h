/* What the readers of the several syntaxes share. Each fails by setting the reader's `err`. */
#pragma once

#include "format/shape_read.h"
#include "geom/repeated_vertex.h"

/* As json_fail(), in the reader's document. */
#define reader_fail(reader, node, ...) json_fail((reader)->doc, node, (reader)->err, __VA_ARGS__)

typedef const struct collide_shape *node_reader(struct shape_reader *reader, const cJSON *node);

const struct collide_shape *wkt_shape(struct shape_reader *reader, const char *text);
const struct collide_shape *geojson_shape(struct shape_reader *reader, const cJSON *object);

/* The shape of that type which `numbers` holds, as a literal lists them. */
const struct collide_shape *numbers_shape(struct shape_reader *reader, enum shape_type type);

/* The group of what read() gives for each element of the array. */
const struct collide_shape *json_group(struct shape_reader *reader, const cJSON *array,
                                       node_reader *read);

/* Gives the shape back. When it is NULL, puts the node's place before the message. */
const struct collide_shape *reader_locate(const struct shape_reader *reader, const cJSON *node,
                                          const struct collide_shape *shape);

/* As figure_place(), and counts toward MAX_ELLIPSE_VERTICES. Notes a repeated vertex. */
const struct collide_shape *reader_place(struct shape_reader *reader, const struct figure *figure,
                                         enum ring_closure closure, struct affine map);

/* Adds the numbers of a packed list to `numbers`. Says where it fails. */
bool reader_add_packed(struct shape_reader *reader, const cJSON *array);

/* Fails when one part would have more than MAX_VERTICES. */
bool reader_check_vertices(const struct shape_reader *reader, size_t count);

/* Adds the size of a ring or path to `rings`. Fails when the type cannot have that many points. */
bool reader_end_ring(struct shape_reader *reader, enum shape_type type, size_t count);

/* Steps into a group. Fails past MAX_NESTING; otherwise the caller lowers `depth` when done. */
bool reader_descend(struct shape_reader *reader);
