/* Well-known text, as GEOS reads it, with the SRID prefix of PostGIS. Numbers go straight to the
 * grid where they can. */
#include "format/shape_private.h"

#include <string.h>

#include "base/limits.h"
#include "format/number.h"
#include "format/syntax_error.h"

enum tag {
    TAG_POINT,
    TAG_POLYGON,
    TAG_LINESTRING,
    TAG_LINEARRING,
    TAG_MULTIPOINT,
    TAG_MULTIPOLYGON,
    TAG_MULTILINESTRING,
    TAG_COLLECTION,
    TAG_COUNT
};

static const char *const tag_names[TAG_COUNT] = {
    "POINT",      "POLYGON",      "LINESTRING",      "LINEARRING",
    "MULTIPOINT", "MULTIPOLYGON", "MULTILINESTRING", "GEOMETRYCOLLECTION",
};

struct wkt_parser {
    struct shape_reader *reader;
    const char *at;
    bool rounded; /* a number of this part was not on the grid */
    struct collide_error *err;
};

static const struct collide_shape *read_tagged(struct wkt_parser *parser);

static inline bool accept(struct wkt_parser *parser, char c)
{
    if (*parser->at != c) {
        parser->at = skip_spaces(parser->at);
    }
    bool found = *parser->at == c;
    parser->at += found;
    return found;
}

static inline bool expect(struct wkt_parser *parser, char c, const char *what)
{
    return accept(parser, c) || syntax_expected(what, parser->at, parser->err);
}

/* The text after the upper-case word, in either case, or NULL if it does not begin with it. */
static const char *after_word(const char *text, const char *word)
{
    for (; *word; text++, word++) {
        if ((*text & ~' ') != *word) {
            return NULL;
        }
    }
    return text;
}

static bool accept_word(struct wkt_parser *parser, const char *word)
{
    parser->at = skip_spaces(parser->at);
    const char *after = after_word(parser->at, word);
    if (!after || is_letter(*after)) {
        return false;
    }
    parser->at = after;
    return true;
}

static bool read_number(struct wkt_parser *parser, int64_t *out)
{
    if (number_scan_exact(&parser->at, out)) {
        return true;
    }
    double value;
    if (!number_scan(&parser->at, &value)) {
        return syntax_expected("a number", parser->at, parser->err);
    }
    bool ok = fixed_round(value, out, parser->err);
    parser->rounded |= ok && fixed_to_double(*out) != value;
    return ok;
}

/* Steps over a Z or M, if there is one. NaN stands for a missing one, and printf() may sign it. */
static void skip_ordinate(struct wkt_parser *parser)
{
    double dropped;
    parser->at = skip_spaces(parser->at);
    const char *after_nan =
        after_word(parser->at + (*parser->at == '-' || *parser->at == '+'), "NAN");
    if (after_nan && !is_letter(*after_nan)) {
        parser->at = after_nan;
    } else {
        number_scan(&parser->at, &dropped);
    }
}

/* Any way of writing a position. */
static bool read_any_position(struct wkt_parser *parser, vec2 *out)
{
    parser->at = skip_spaces(parser->at);
    if (!read_number(parser, &out->x)) {
        return false;
    }
    if (!is_space(*parser->at)) {
        return syntax_expected("a space and then y", parser->at, parser->err);
    }
    parser->at = skip_spaces(parser->at);
    if (!read_number(parser, &out->y)) {
        return false;
    }
    for (int extra = 0; extra < 2 && is_space(*parser->at); extra++) {
        skip_ordinate(parser);
    }
    return true;
}

static inline bool read_position(struct wkt_parser *parser, vec2 *out)
{
    const char *at = skip_spaces(parser->at);
    if (number_scan_exact(&at, &out->x) && *at++ == ' ' && number_scan_exact(&at, &out->y) &&
        *at > ' ') {
        parser->at = at;
        return true;
    }
    return read_any_position(parser, out);
}

/* Adds "(x y, x y, ...)" to the reader's points, and its size to the rings. */
static bool read_point_list(struct wkt_parser *parser, bool ring)
{
    vec_array *points = &parser->reader->points;
    size_t first = points->count;
    if (!expect(parser, '(', "'('")) {
        return false;
    }
    do {
        if (points->count == MAX_VERTICES) {
            return reader_check_vertices(parser->reader, points->count + 1);
        }
        if (!ARRAY_ROOM(points, 1)) {
            return error_memory(parser->err);
        }
        if (!read_position(parser, &points->items[points->count++])) {
            return false;
        }
    } while (accept(parser, ','));
    if (!expect(parser, ')', "',' or ')'")) {
        return false;
    }
    if (ring && !vec_equal(points->items[first], points->items[points->count - 1])) {
        return error_set(parser->err, "a ring in WKT must end on its first point");
    }
    return reader_end_ring(parser->reader, ring ? SHAPE_POLYGON : SHAPE_POLYLINE,
                           points->count - first);
}

static bool read_rings(struct wkt_parser *parser)
{
    if (!expect(parser, '(', "'('")) {
        return false;
    }
    bool no_outline = accept_word(parser, "EMPTY");
    if (!no_outline && !read_point_list(parser, true)) {
        return false;
    }
    while (accept(parser, ',')) {
        if (accept_word(parser, "EMPTY")) {
            continue;
        }
        if (no_outline) {
            return error_set(parser->err, "a polygon with an EMPTY outline cannot have a hole");
        }
        if (!read_point_list(parser, true)) {
            return false;
        }
    }
    return expect(parser, ')', "',' or ')'");
}

static const struct collide_shape *made(struct wkt_parser *parser,
                                        const struct collide_shape *shape)
{
    if (!shape) {
        error_memory(parser->err);
    }
    return shape;
}

static const struct collide_shape *read_point(struct wkt_parser *parser, bool bare_allowed)
{
    vec2 at;
    bool bracket = accept(parser, '(');
    bool ok = (bracket || bare_allowed || expect(parser, '(', "'('")) &&
              read_position(parser, &at) && (!bracket || expect(parser, ')', "')'"));
    return ok ? made(parser, shape_point(parser->reader->arena, at)) : NULL;
}

/* Looks at the rings that have just been read. */
static void note_repeated_vertex(struct shape_reader *reader)
{
    const vec2 *ring = reader->points.items;
    for (size_t r = 0; !reader->repeats && r < reader->rings.count; r++) {
        size_t count = reader->rings.items[r];
        for (size_t i = 1; i < count; i++) {
            if (vec_equal(ring[i - 1], ring[i])) {
                reader->repeats = true;
                reader->repeated = ring[i];
                return;
            }
        }
        ring += count;
    }
}

static const struct collide_shape *read_part(struct wkt_parser *parser, enum tag tag)
{
    struct shape_reader *reader = parser->reader;
    reader->points.count = reader->rings.count = 0;
    parser->rounded = false;
    bool area = tag == TAG_POLYGON;
    if (!(area ? read_rings(parser) : read_point_list(parser, tag == TAG_LINEARRING))) {
        return NULL;
    }
    if (area) {
        note_repeated_vertex(reader);
    }
    size_t count = reader->points.count;
    const struct collide_shape *shape =
        shape_make(reader->arena,
                   area         ? SHAPE_POLYGON
                   : count == 2 ? SHAPE_LINE
                                : SHAPE_POLYLINE,
                   reader->points.items, count, reader->rings.items, reader->rings.count, 0);
    if (shape && parser->rounded && shape->core < (area ? CORE_AREA : CORE_PATH)) {
        reader->collapsed = true;
    }
    return made(parser, shape);
}

static const struct collide_shape *read_body(struct wkt_parser *parser, enum tag tag, bool member);

static const struct collide_shape *read_members(struct wkt_parser *parser, enum tag tag)
{
    struct arena *arena = parser->reader->arena;
    if (!expect(parser, '(', "'('") || !reader_descend(parser->reader)) {
        return NULL;
    }
    shape_array members = {0};
    bool ok;
    do {
        const struct collide_shape *member =
            tag == TAG_COLLECTION ? read_tagged(parser)
                                  : read_body(parser, (enum tag)(tag - TAG_MULTIPOINT), true);
        ok = member && (ARRAY_PUSH_IN(arena, &members, member) || error_memory(parser->err));
    } while (ok && accept(parser, ','));
    parser->reader->depth--;
    ok = ok && expect(parser, ')', "',' or ')'");
    return ok ? made(parser, shape_group(arena, members.items, members.count)) : NULL;
}

static const struct collide_shape *read_body(struct wkt_parser *parser, enum tag tag, bool member)
{
    if (accept_word(parser, "EMPTY")) {
        return shape_group(parser->reader->arena, NULL, 0);
    }
    if (tag >= TAG_MULTIPOINT) {
        return read_members(parser, tag);
    }
    return tag == TAG_POINT ? read_point(parser, member) : read_part(parser, tag);
}

static void explain_unknown_tag(const char *text, struct collide_error *err)
{
    char word[41];
    size_t length = 0;
    for (; length + 1 < sizeof word && is_letter(text[length]); length++) {
        word[length] = text[length];
    }
    word[length] = '\0';
    if (after_word(text, "SRID") && text[4] == '=') {
        error_set(err, "an SRID= prefix may stand only once, before the whole shape");
    } else if (length && *skip_spaces(text + length) == '(') {
        error_unknown(err, "WKT type", word, tag_names, TAG_COUNT);
    } else {
        syntax_expected("a shape", text, err);
    }
}

static const struct collide_shape *read_tagged(struct wkt_parser *parser)
{
    const char *start = skip_spaces(parser->at);
    for (int tag = 0; tag < TAG_COUNT; tag++) {
        const char *after = after_word(start, tag_names[tag]);
        if (!after) {
            continue;
        }
        parser->at = skip_spaces(after);
        bool plain = *parser->at == '(';
        if (plain || accept_word(parser, "Z") || accept_word(parser, "M") ||
            accept_word(parser, "ZM") || !is_letter(*after)) {
            return read_body(parser, (enum tag)tag, false);
        }
    }
    explain_unknown_tag(start, parser->err);
    return NULL;
}

/* Reads "SRID=4326;" if it is there. PostGIS takes 0 and below for an unknown system. */
static bool read_srid(struct wkt_parser *parser)
{
    const char *after = after_word(parser->at, "SRID");
    if (!after || *after != '=') {
        return true;
    }
    parser->at = after + 1;
    bool negative = accept(parser, '-');
    uint32_t srid;
    const char *digits = parser->at;
    if (!number_scan_uint32(&parser->at, &srid) || srid > INT32_MAX) {
        return syntax_expected("the number of an SRID", digits, parser->err);
    }
    return expect(parser, ';', "';' after the SRID") &&
           srid_join(&parser->reader->srid, negative ? 0 : (int32_t)srid, parser->err);
}

const struct collide_shape *wkt_shape(struct shape_reader *reader, const char *text)
{
    struct wkt_parser parser = {.reader = reader, .at = text, .err = reader->err};
    const struct collide_shape *shape = read_srid(&parser) ? read_tagged(&parser) : NULL;
    if (shape && *skip_spaces(parser.at)) {
        syntax_expected("the end of the shape", skip_spaces(parser.at), parser.err);
        return NULL;
    }
    return shape;
}
