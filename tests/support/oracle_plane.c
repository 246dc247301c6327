#include "oracle_plane.h"

#include <stdlib.h>

/* A point; or, with a heading, the face just ahead of it and to the left. That face is sampled at
 * point + e * heading + e^2 * left(heading), for an e too small to matter, which is on no edge. */
struct sample {
    struct ratio_point at;
    struct spot heading;
};

struct oracle_fraction {
    int64_t num, den;
};

static void *resize(void *memory, size_t count, size_t size)
{
    memory = realloc(memory, count * size);
    if (!memory) {
        abort();
    }
    return memory;
}

void region_add(struct region *region, struct stroke stroke)
{
    if (region->count == region->capacity) {
        region->capacity = region->capacity * 2 + 16;
        region->strokes = resize(region->strokes, region->capacity, sizeof stroke);
    }
    region->strokes[region->count++] = stroke;
}

void region_free(struct region *region)
{
    free(region->strokes);
    *region = (struct region){0};
}

static struct spot course(const struct stroke *stroke)
{
    return (struct spot){stroke->to.x - stroke->from.x, stroke->to.y - stroke->from.y};
}

static bool is_zero(struct spot v)
{
    return v.x == 0 && v.y == 0;
}

/* Is normal . (sample - origin) above 0? */
static bool is_beyond(struct sample sample, struct spot origin, struct spot normal)
{
    int64_t value = normal.x * (sample.at.x - origin.x * sample.at.w) +
                    normal.y * (sample.at.y - origin.y * sample.at.w);
    if (value == 0) {
        value = normal.x * sample.heading.x + normal.y * sample.heading.y;
    }
    if (value == 0) {
        value = normal.y * sample.heading.x - normal.x * sample.heading.y;
    }
    return value > 0;
}

/* Counts the edges of each area that pass above the face. */
static bool face_is_filled(const struct region *region, struct sample face)
{
    static const struct spot east = {1, 0};
    bool odd = false;
    for (size_t i = 0; i < region->count; i++) {
        const struct stroke *stroke = &region->strokes[i];
        if (odd && stroke->part != stroke[-1].part) {
            break;
        }
        if (stroke->role == STROKE_AREA &&
            is_beyond(face, stroke->from, east) != is_beyond(face, stroke->to, east)) {
            struct spot d = course(stroke);
            struct spot down = d.x > 0 ? (struct spot){d.y, -d.x} : (struct spot){-d.y, d.x};
            odd ^= is_beyond(face, stroke->from, down);
        }
    }
    return odd;
}

static bool is_at(struct ratio_point p, struct spot spot)
{
    return p.x == spot.x * p.w && p.y == spot.y * p.w;
}

static bool is_between(int64_t value, int64_t a, int64_t b)
{
    return (a <= value && value <= b) || (b <= value && value <= a);
}

static bool is_on(struct ratio_point p, const struct stroke *stroke)
{
    struct spot d = course(stroke);
    return is_between(p.x, stroke->from.x * p.w, stroke->to.x * p.w) &&
           is_between(p.y, stroke->from.y * p.w, stroke->to.y * p.w) &&
           d.x * (p.y - stroke->from.y * p.w) == d.y * (p.x - stroke->from.x * p.w);
}

/* How many of the two faces beside the stroke at p are filled. */
static int filled_sides(const struct region *region, struct ratio_point p, struct spot d)
{
    return face_is_filled(region, (struct sample){p, d}) +
           face_is_filled(region, (struct sample){p, {-d.x, -d.y}});
}

static enum whereabouts locate(const struct region *region, struct sample sample)
{
    if (!is_zero(sample.heading)) {
        return face_is_filled(region, sample) ? WHERE_INTERIOR : WHERE_OUTSIDE;
    }
    bool on[STROKE_AREA + 1] = {false};
    int ends = 0;
    for (size_t i = 0; i < region->count; i++) {
        const struct stroke *stroke = &region->strokes[i];
        if (!is_on(sample.at, stroke)) {
            continue;
        }
        on[stroke->role] = true;
        ends += stroke->begins && is_at(sample.at, stroke->from);
        ends += stroke->closes && is_at(sample.at, stroke->to);
        if (stroke->role == STROKE_AREA && !is_zero(course(stroke)) &&
            filled_sides(region, sample.at, course(stroke)) < 2) {
            return WHERE_BOUNDARY;
        }
    }
    if (face_is_filled(region, (struct sample){sample.at, {1, 0}})) {
        return WHERE_INTERIOR;
    }
    if (on[STROKE_AREA] || ends % 2 == 1) {
        return WHERE_BOUNDARY;
    }
    return on[STROKE_LINE] || on[STROKE_DOT] ? WHERE_INTERIOR : WHERE_OUTSIDE;
}

static int compare_fractions(const void *first, const void *second)
{
    const struct oracle_fraction *a = first;
    const struct oracle_fraction *b = second;
    int64_t difference = a->num * b->den - b->num * a->den;
    return (difference > 0) - (difference < 0);
}

/* Writes how far along `stroke`, which has a length, `other` meets it. Gives the count. */
static size_t meetings(const struct stroke *stroke, const struct stroke *other,
                       struct oracle_fraction *out)
{
    struct spot d = course(stroke);
    struct spot e = course(other);
    int64_t under = d.x * e.y - d.y * e.x;
    size_t count = 0;
    for (int end = 0; end < 2; end++) {
        struct spot p = end ? other->to : other->from;
        struct spot v = {p.x - stroke->from.x, p.y - stroke->from.y};
        if (under != 0) {
            int64_t over = v.x * e.y - v.y * e.x;
            *out = (struct oracle_fraction){llabs(over), llabs(under)};
            return is_between(over, 0, under) && is_between(v.x * d.y - v.y * d.x, 0, under);
        }
        if (is_on((struct ratio_point){p.x, p.y, 1}, stroke)) {
            out[count++] = (struct oracle_fraction){v.x * d.x + v.y * d.y, d.x * d.x + d.y * d.y};
        }
    }
    return count;
}

/* Writes the cuts of one of the region's strokes in order, from 0 to 1. Gives the count. */
static size_t cut(const struct stroke *stroke, const struct region *region,
                  struct oracle_fraction *cuts)
{
    size_t count = 1;
    cuts[0] = (struct oracle_fraction){0, 1};
    for (size_t i = 0; i < region->count && !is_zero(course(stroke)); i++) {
        count += meetings(stroke, &region->strokes[i], cuts + count);
    }
    qsort(cuts, count, sizeof *cuts, compare_fractions);
    size_t kept = 1;
    for (size_t i = 1; i < count; i++) {
        if (compare_fractions(&cuts[kept - 1], &cuts[i]) != 0) {
            cuts[kept++] = cuts[i];
        }
    }
    return kept;
}

static struct ratio_point along(const struct stroke *stroke, struct oracle_fraction t)
{
    struct spot d = course(stroke);
    return (struct ratio_point){stroke->from.x * t.den + d.x * t.num,
                                stroke->from.y * t.den + d.y * t.num, t.den};
}

/* The mediant lies between two fractions, and has small terms. */
static struct oracle_fraction mediant(struct oracle_fraction a, struct oracle_fraction b)
{
    return (struct oracle_fraction){a.num + b.num, a.den + b.den};
}

static void record(struct oracle_survey *survey, const struct region *const *three,
                   struct sample sample)
{
    survey->found[locate(three[0], sample)][locate(three[1], sample)] |= locate(three[2], sample);
}

struct oracle_survey survey_make(const struct region *a, const struct region *b,
                                 const struct region *c)
{
    static const struct region empty;
    const struct region *three[] = {a, b ? b : &empty, c ? c : &empty};
    struct region all = {0};
    for (size_t r = 0; r < 3; r++) {
        for (size_t i = 0; i < three[r]->count; i++) {
            region_add(&all, three[r]->strokes[i]);
        }
    }
    struct oracle_survey survey = {{{0}}};
    struct oracle_fraction *cuts = resize(NULL, 2 * all.count + 2, sizeof *cuts);
    for (size_t i = 0; i < all.count; i++) {
        const struct stroke *stroke = &all.strokes[i];
        struct spot d = course(stroke);
        size_t count = cut(stroke, &all, cuts);
        for (size_t k = 0; k < count; k++) {
            record(&survey, three, (struct sample){.at = along(stroke, cuts[k])});
            if (k > 0) {
                struct ratio_point within = along(stroke, mediant(cuts[k - 1], cuts[k]));
                record(&survey, three, (struct sample){.at = within});
                record(&survey, three, (struct sample){within, d});
                record(&survey, three, (struct sample){within, {-d.x, -d.y}});
            }
        }
    }
    free(cuts);
    region_free(&all);
    return survey;
}

bool survey_found(const struct oracle_survey *survey, unsigned in_a, unsigned in_b, unsigned in_c)
{
    for (unsigned a = WHERE_OUTSIDE; a <= WHERE_INTERIOR; a *= 2) {
        for (unsigned b = WHERE_OUTSIDE; b <= WHERE_INTERIOR; b *= 2) {
            if ((a & in_a) && (b & in_b) && (survey->found[a][b] & in_c)) {
                return true;
            }
        }
    }
    return false;
}

/* Is it a ring of one point, away from every area and edge? */
static bool is_speck(const struct region *areas, struct ratio_point p)
{
    for (size_t i = 0; i < areas->count; i++) {
        if (!is_zero(course(&areas->strokes[i])) && is_on(p, &areas->strokes[i])) {
            return false;
        }
    }
    return !face_is_filled(areas, (struct sample){p, {1, 0}});
}

struct oracle_piece *region_exposed(const struct region *areas, size_t *count)
{
    struct oracle_fraction *cuts = resize(NULL, 2 * areas->count + 2, sizeof *cuts);
    struct oracle_piece *pieces = NULL;
    *count = 0;
    for (size_t i = 0; i < areas->count; i++) {
        const struct stroke *stroke = &areas->strokes[i];
        size_t cut_count = cut(stroke, areas, cuts);
        pieces = resize(pieces, *count + cut_count, sizeof *pieces);
        struct ratio_point start = along(stroke, cuts[0]);
        if (cut_count == 1 && is_speck(areas, start)) {
            pieces[(*count)++] = (struct oracle_piece){start, start, true};
        }
        for (size_t k = 1; k < cut_count; k++) {
            struct ratio_point within = along(stroke, mediant(cuts[k - 1], cuts[k]));
            int sides = filled_sides(areas, within, course(stroke));
            if (sides < 2) {
                pieces[(*count)++] = (struct oracle_piece){along(stroke, cuts[k - 1]),
                                                           along(stroke, cuts[k]), sides == 0};
            }
        }
    }
    free(cuts);
    return pieces;
}
