#include "format/shape_write.h"

#include <assert.h>

/* The points that a ring must list, with its return to the first, to be read as a polygon. */
static size_t closed_count(struct ring ring)
{
    return ring.count < 4 ? 4 : ring.count;
}

/* Past its end, a ring repeats its last point. */
static const vec2 *padded_point(struct ring ring, size_t i)
{
    return &ring.points[i < ring.count ? i : ring.count - 1];
}

static void put_json_ring(struct json_writer *json, const char *key, struct ring ring, size_t count)
{
    json_begin_array(json, key);
    for (size_t i = 0; i < count; i++) {
        json_put_point(json, NULL, padded_point(ring, i));
    }
    json_end(json, 1);
}

static void put_members(struct json_writer *json, const char *x_key, const char *y_key, vec2 p)
{
    json_put_fixed(json, x_key, p.x);
    json_put_fixed(json, y_key, p.y);
}

void write_shape_json(struct json_writer *json, const char *key, const struct collide_shape *shape)
{
    json_begin_object(json, key);
    json_put_string(json, "type", shape_type_names[shape->type]);
    if (shape->type == SHAPE_GROUP) {
        json_begin_array(json, "shapes");
        for (size_t i = 0; i < shape->count; i++) {
            write_shape_json(json, NULL, shape->parts[i]);
        }
        json_end(json, 1);
    } else if (shape->type == SHAPE_RECT) {
        put_members(json, "x", "y", shape->box.min);
        put_members(json, "w", "h", vec_sub(shape->box.max, shape->box.min));
    } else if (shape->type == SHAPE_ELLIPSE) {
        put_members(json, "x", "y", box_centre(shape->box));
        put_members(json, "rx", "ry", vec_sub(shape->box.max, box_centre(shape->box)));
    } else if (shape->type == SHAPE_POINT || shape->type == SHAPE_CIRCLE) {
        put_members(json, "x", "y", shape->points[0]);
    } else {
        for (size_t r = 0; r < shape->rings; r++) {
            struct ring ring = part_ring(shape, r);
            if (r == 1) {
                json_begin_array(json, "holes");
            }
            put_json_ring(json, r == 0 ? "points" : NULL, ring,
                          shape->type == SHAPE_POLYGON ? closed_count(ring) - 1 : ring.count);
        }
        json_end(json, shape->rings > 1 ? 1 : 0);
    }
    if (shape->type == SHAPE_CIRCLE || shape->type == SHAPE_CAPSULE) {
        json_put_fixed(json, "r", shape->radius);
    }
    json_end(json, 1);
}

/* Which of OGC's point, line string and polygon the part is. */
static enum core ogc_type(const struct collide_shape *part)
{
    assert(part->radius == 0);
    return part->rings > 1 ? CORE_AREA : (enum core)part->core;
}

static void put_wkt_ring(FILE *out, const char *before, struct ring ring, size_t count)
{
    fputs(before, out);
    for (size_t i = 0; i < count; i++) {
        const vec2 *p = padded_point(ring, i);
        fprintf(out, "%c%s %s", i ? ',' : '(', fixed_text(p->x).text, fixed_text(p->y).text);
    }
    putc(')', out);
}

void write_shape_wkt(FILE *out, const struct collide_shape *shape)
{
    if (shape_is_empty(shape)) {
        fputs("GEOMETRYCOLLECTION EMPTY", out);
    } else if (shape->type == SHAPE_GROUP) {
        for (size_t i = 0; i < shape->count; i++) {
            fputs(i ? "," : "GEOMETRYCOLLECTION (", out);
            write_shape_wkt(out, shape->parts[i]);
        }
        putc(')', out);
    } else if (ogc_type(shape) == CORE_AREA) {
        for (size_t r = 0; r < shape->rings; r++) {
            struct ring ring = part_ring(shape, r);
            put_wkt_ring(out, r ? "," : "POLYGON (", ring, closed_count(ring));
        }
        putc(')', out);
    } else if (ogc_type(shape) == CORE_PATH) {
        put_wkt_ring(out, "LINESTRING ", part_ring(shape, 0), shape->count);
    } else {
        put_wkt_ring(out, "POINT ", part_ring(shape, 0), 1);
    }
}

void write_shape_geojson(struct json_writer *json, const char *key,
                         const struct collide_shape *shape)
{
    if (shape_is_empty(shape)) {
        json_put_raw(json, key, NULL);
        return;
    }
    json_begin_object(json, key);
    if (shape->type == SHAPE_GROUP) {
        json_put_string(json, "type", "GeometryCollection");
        json_begin_array(json, "geometries");
        for (size_t i = 0; i < shape->count; i++) {
            write_shape_geojson(json, NULL, shape->parts[i]);
        }
        json_end(json, 1);
    } else if (ogc_type(shape) == CORE_AREA) {
        json_put_string(json, "type", "Polygon");
        json_begin_array(json, "coordinates");
        for (size_t r = 0; r < shape->rings; r++) {
            put_json_ring(json, NULL, part_ring(shape, r), closed_count(part_ring(shape, r)));
        }
        json_end(json, 1);
    } else if (ogc_type(shape) == CORE_PATH) {
        json_put_string(json, "type", "LineString");
        put_json_ring(json, "coordinates", part_ring(shape, 0), shape->count);
    } else {
        json_put_string(json, "type", "Point");
        json_put_point(json, "coordinates", shape->points);
    }
    json_end(json, 1);
}
