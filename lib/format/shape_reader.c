/* What the readers of all syntaxes share: types, limits, and the placing of a figure. */
#include "format/shape_private.h"

#include <assert.h>
#include <inttypes.h>
#include <stdio.h>
#include <strings.h>

#include "base/limits.h"
#include "geom/tessellate.h"

void shape_reader_free(struct shape_reader *reader)
{
    free(reader->points.items);
    free(reader->numbers.items);
    free(reader->rings.items);
    *reader = (struct shape_reader){0};
}

const struct collide_shape *reader_locate(const struct shape_reader *reader, const cJSON *node,
                                          const struct collide_shape *shape)
{
    if (!shape) {
        json_locate(reader->doc, node, reader->err);
    }
    return shape;
}

bool srid_join(int32_t *known, int32_t other, struct collide_error *err)
{
    if (*known && other && *known != other) {
        return error_set(err,
                         "SRID %" PRId32 " meets SRID %" PRId32
                         "; transform the shapes to one coordinate system",
                         other, *known);
    }
    *known = *known ? *known : other;
    return true;
}

struct deferred_ellipse {
    struct collide_shape stand_in;
    double centre[2], rx, ry;
    struct affine map;
};

/* Is the ellipse too big to collapse, and so far within range that to place it cannot fail? */
static bool is_plain_ellipse(const struct figure *figure, struct affine map)
{
    double extent = fabs(figure->xy[0]) + fabs(figure->xy[1]) + fabs(map.dx) + fabs(map.dy) +
                    fmax(figure->rx, figure->ry);
    return fmin(figure->rx, figure->ry) > 1e-3 && extent < fixed_to_double(FIXED_MAX) - 1;
}

static const struct collide_shape *defer_ellipse(struct shape_reader *reader,
                                                 const struct figure *figure, struct affine map)
{
    struct deferred_ellipse *ellipse = ARENA_NEW(reader->arena, struct deferred_ellipse, 1);
    if (!ellipse) {
        error_memory(reader->err);
        return NULL;
    }
    *ellipse = (struct deferred_ellipse){
        {.type = SHAPE_ELLIPSE}, {figure->xy[0], figure->xy[1]}, figure->rx, figure->ry, map};
    return &ellipse->stand_in;
}

const struct collide_shape *shape_from_deferred(struct arena *arena,
                                                const struct collide_shape *stand_in)
{
    assert(shape_is_deferred(stand_in));
    const struct deferred_ellipse *ellipse = (const struct deferred_ellipse *)stand_in;
    struct figure figure = {.type = SHAPE_ELLIPSE,
                            .xy = ellipse->centre,
                            .count = 1,
                            .rx = ellipse->rx,
                            .ry = ellipse->ry};
    struct collide_error ignored;
    return figure_place(arena, &figure, ellipse->map, NULL, &ignored);
}

const struct collide_shape *reader_place(struct shape_reader *reader, const struct figure *figure,
                                         enum ring_closure closure, struct affine map)
{
    if (figure->type == SHAPE_POLYGON && !reader->repeats) {
        reader->repeats = figure_repeats_vertex(figure, closure, map, &reader->repeated);
    }
    if (figure->type == SHAPE_ELLIPSE && figure->rx != figure->ry && figure->rx > 0 &&
        figure->ry > 0) {
        size_t added = tessellation_sides(fmax(figure->rx, figure->ry));
        size_t before = reader->shared_ellipse_vertices
                            ? atomic_fetch_add(reader->shared_ellipse_vertices, added)
                            : reader->ellipse_vertices;
        reader->ellipse_vertices += added;
        if (before + added > MAX_ELLIPSE_VERTICES) {
            error_set(reader->err, TOO_MANY_ELLIPSES, MAX_ELLIPSE_VERTICES);
            return NULL;
        }
        if (reader->defers_ellipses && before > ELLIPSES_DEFERRED_PAST &&
            is_plain_ellipse(figure, map)) {
            reader->scene_bytes += reader->scene_bytes ? added * sizeof(vec2) : 0;
            return defer_ellipse(reader, figure, map);
        }
    }
    return figure_place(reader->arena, figure, map, &reader->collapsed, reader->err);
}

bool shape_reader_check_bytes(const struct shape_reader *reader, const struct json *doc,
                              const cJSON *node, size_t more, struct collide_error *err)
{
    if (reader->scene_bytes == 0) {
        return true;
    }
    size_t bytes =
        reader->scene_bytes + arena_bytes(doc->arena) + arena_bytes(reader->arena) + more;
    return bytes <= MAX_JSON_SCENE_BYTES ||
           json_fail(doc, node, err,
                     "the JSON and its shapes take more than the limit of %zu MiB; a file with a "
                     "shape on each line may take more",
                     MAX_JSON_SCENE_BYTES / MIB);
}

bool reader_check_vertices(const struct shape_reader *reader, size_t count)
{
    return count <= MAX_VERTICES ||
           error_set(reader->err, "has more than the limit of %zu vertices", MAX_VERTICES);
}

bool reader_add_packed(struct shape_reader *reader, const cJSON *array)
{
    size_t count = json_packed_count(array);
    if (!reader_check_vertices(reader, (reader->numbers.count + count) / 2)) {
        return json_error_at(reader->doc, array, reader->err);
    }
    if (!ARRAY_ROOM(&reader->numbers, count)) {
        return error_memory(reader->err);
    }
    json_packed_read(array, reader->numbers.items + reader->numbers.count);
    reader->numbers.count += count;
    return true;
}

bool reader_descend(struct shape_reader *reader)
{
    if (reader->depth == MAX_NESTING) {
        return error_set(reader->err, "groups are nested deeper than the limit of %d", MAX_NESTING);
    }
    reader->depth++;
    return true;
}

bool shape_type_parse(const char *name, size_t length, enum shape_type *out,
                      struct collide_error *err)
{
    for (int type = 0; type < SHAPE_TYPE_COUNT; type++) {
        const char *known = shape_type_names[type];
        size_t same = 0;
        while (same < length && (name[same] | ' ') == known[same]) {
            same++;
        }
        if (same == length && !known[same]) {
            *out = (enum shape_type)type;
            return true;
        }
    }
    if (length == 4 && strncasecmp(name, "poly", length) == 0) {
        *out = SHAPE_POLYGON;
        return true;
    }
    char word[41];
    snprintf(word, sizeof word, "%.*s", (int)(length < 40 ? length : 40), name);
    if (strcasecmp(word, "rectangle") == 0 || strcasecmp(word, "box") == 0) {
        return error_set(err, "unknown shape type '%s'; did you mean 'rect'?", word);
    }
    return error_unknown(err, "shape type", word, shape_type_names, SHAPE_TYPE_COUNT);
}

bool reader_end_ring(struct shape_reader *reader, enum shape_type type, size_t count)
{
    struct collide_error *err = reader->err;
    size_t least = type == SHAPE_POLYGON ? 3 : 2;
    bool exact = type == SHAPE_LINE || type == SHAPE_CAPSULE;
    if (!reader_check_vertices(reader, count)) {
        return false;
    }
    if (exact ? count != least : count < least) {
        return error_set(err, "expected %s%zu points for a %s, found %zu", exact ? "" : "at least ",
                         least, shape_type_names[type], count);
    }
    return ARRAY_PUSH(&reader->rings, count) || error_memory(err);
}
