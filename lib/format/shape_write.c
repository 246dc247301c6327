#include "format/shape_write.h"

#include "geom/tessellate.h"

/* How a format brackets points and lists. */
struct syntax {
    const char *before_point, *between, *after_point, *open, *close;
    const char *heads[CORE_AREA + 1], *group_head, *tail, *empty;
};

static const struct syntax wkt = {
    "",
    " ",
    "",
    "(",
    ")",
    {"POINT ", "LINESTRING ", "POLYGON "},
    "GEOMETRYCOLLECTION ",
    "",
    "GEOMETRYCOLLECTION EMPTY",
};

static const struct syntax json = {
    "[",
    ",",
    "]",
    "[",
    "]",
    {"{\"type\":\"Point\",\"coordinates\":", "{\"type\":\"LineString\",\"coordinates\":",
     "{\"type\":\"Polygon\",\"coordinates\":"},
    "{\"type\":\"GeometryCollection\",\"geometries\":",
    "}",
    "null",
};

static void write_point(FILE *out, const struct syntax *syntax, vec2 p)
{
    fputs(syntax->before_point, out);
    fputs(fixed_text(p.x).text, out);
    fputs(syntax->between, out);
    fputs(fixed_text(p.y).text, out);
    fputs(syntax->after_point, out);
}

/* Writes `count` points; past the ring's end its last point is repeated. */
static void write_ring(FILE *out, const struct syntax *syntax, struct ring ring, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        fputs(i ? "," : syntax->open, out);
        write_point(out, syntax, ring.points[i < ring.count ? i : ring.count - 1]);
    }
    fputs(syntax->close, out);
}

static size_t at_least(size_t count, size_t least)
{
    return count < least ? least : count;
}

void write_vec_json(FILE *out, vec2 p)
{
    write_point(out, &json, p);
}

void write_box_json(FILE *out, box2 box)
{
    if (box_is_empty(box)) {
        fputs("null", out);
        return;
    }
    fprintf(out, "[%s,%s,%s,%s]", fixed_text(box.min.x).text, fixed_text(box.min.y).text,
            fixed_text(box.max.x).text, fixed_text(box.max.y).text);
}

static void write_pair(FILE *out, const char *x_key, const char *y_key, vec2 p)
{
    fprintf(out, ",\"%s\":%s,\"%s\":%s", x_key, fixed_text(p.x).text, y_key, fixed_text(p.y).text);
}

static void write_rings_json(FILE *out, const struct collide_shape *part)
{
    for (size_t r = 0; r < part->rings; r++) {
        struct ring ring = part_ring(part, r);
        fputs(r == 0 ? ",\"points\":" : r == 1 ? ",\"holes\":[" : ",", out);
        write_ring(out, &json, ring,
                   part->type == SHAPE_POLYGON ? at_least(ring.count - 1, 3) : ring.count);
    }
    fputs(part->rings > 1 ? "]" : "", out);
}

void write_shape_json(FILE *out, const struct collide_shape *shape)
{
    fprintf(out, "{\"type\":\"%s\"", shape_type_names[shape->type]);
    if (shape->type == SHAPE_GROUP) {
        fputs(",\"shapes\":[", out);
        for (size_t i = 0; i < shape->count; i++) {
            fputs(i ? "," : "", out);
            write_shape_json(out, shape->parts[i]);
        }
        putc(']', out);
    } else if (shape->type == SHAPE_RECT) {
        write_pair(out, "x", "y", shape->box.min);
        write_pair(out, "w", "h", vec_sub(shape->box.max, shape->box.min));
    } else if (shape->type == SHAPE_ELLIPSE) {
        write_pair(out, "x", "y", box_centre(shape->box));
        write_pair(out, "rx", "ry", vec_sub(shape->box.max, box_centre(shape->box)));
    } else if (shape->type == SHAPE_POINT || shape->type == SHAPE_CIRCLE) {
        write_pair(out, "x", "y", shape->points[0]);
    } else {
        write_rings_json(out, shape);
    }
    if (shape->type == SHAPE_CIRCLE || shape->type == SHAPE_CAPSULE) {
        fprintf(out, ",\"r\":%s", fixed_text(shape->radius).text);
    }
    putc('}', out);
}

static void write_standard(FILE *out, const struct syntax *syntax,
                           const struct collide_shape *shape)
{
    if (shape_is_empty(shape)) {
        fputs(syntax->empty, out);
        return;
    }
    bool group = shape->type == SHAPE_GROUP;
    enum core core = shape->rings > 1 ? CORE_AREA : (enum core)shape->core;
    fputs(group ? syntax->group_head : syntax->heads[core], out);
    if (group || core == CORE_AREA) {
        for (size_t i = 0; i < (group ? shape->count : shape->rings); i++) {
            fputs(i ? "," : syntax->open, out);
            if (group) {
                write_standard(out, syntax, shape->parts[i]);
            } else {
                write_ring(out, syntax, part_ring(shape, i),
                           at_least(part_ring(shape, i).count, 4));
            }
        }
        fputs(syntax->close, out);
    } else if (core == CORE_PATH) {
        write_ring(out, syntax, part_ring(shape, 0), shape->count);
    } else if (syntax == &wkt) {
        write_ring(out, syntax, part_ring(shape, 0), 1);
    } else {
        write_point(out, syntax, shape->points[0]);
    }
    fputs(syntax->tail, out);
}

void write_shape_wkt(FILE *out, const struct collide_shape *shape, struct arena *scratch)
{
    if ((shape = shape_tessellated(scratch, shape))) {
        write_standard(out, &wkt, shape);
    }
}

void write_shape_geojson(FILE *out, const struct collide_shape *shape, struct arena *scratch)
{
    if ((shape = shape_tessellated(scratch, shape))) {
        write_standard(out, &json, shape);
    }
}
