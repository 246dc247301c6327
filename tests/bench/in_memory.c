/* in_memory BATCH_DIR POINTS_DIR: times libcollide's public tests beside prepared GEOS, on shapes
 * that both already hold. Prints a line a test: its name, and the nanoseconds a question for each.
 * Fails if they disagree on any answer. */
#include <stdlib.h>
#include <string.h>

#include "clock.h"
#include "collide.h"
#include "wkt_file.h"

enum {
    QUESTIONS = 20000, /* few enough that waiting for memory does not hide the geometry */
    ROUNDS = 15,
    MOST_POINTS = 13
};

struct timed_question {
    struct collide_vec points[MOST_POINTS];
    size_t count;
    struct collide_box rect;
    struct collide_shape *point;
    double x, y;
    const GEOSPreparedGeometry *polygon, *edge;
    const GEOSGeometry *geos_rect, *diagonal, *geos_point;
};

static struct timed_question questions[QUESTIONS];
static struct collide_shape *island;
static const GEOSPreparedGeometry *geos_island;

static bool our_polyrect(const struct timed_question *q)
{
    return collide_polyrect(q->points, q->count, q->rect);
}

static bool their_polyrect(const struct timed_question *q)
{
    return GEOSPreparedIntersects(q->polygon, q->geos_rect) == 1;
}

static bool our_lineline(const struct timed_question *q)
{
    return collide_lineline(q->points[0], q->points[q->count / 2], q->rect.min, q->rect.max);
}

static bool their_lineline(const struct timed_question *q)
{
    return GEOSPreparedIntersects(q->edge, q->diagonal) == 1;
}

static bool our_point(const struct timed_question *q)
{
    bool hit = false;
    return collide_relate(q->point, island, COLLIDE_HITS, NULL, &hit, NULL) == COLLIDE_OK && hit;
}

static bool their_point(const struct timed_question *q)
{
#if HAS_PREPARED_XY
    return GEOSPreparedIntersectsXY(geos_island, q->x, q->y) == 1;
#else
    return GEOSPreparedIntersects(geos_island, q->geos_point) == 1;
#endif
}

static double time_round(bool (*ask)(const struct timed_question *), bool *answers)
{
    double start = seconds_on(CLOCK_PROCESS_CPUTIME_ID);
    for (size_t i = 0; i < QUESTIONS; i++) {
        answers[i] = ask(&questions[i]);
    }
    return (seconds_on(CLOCK_PROCESS_CPUTIME_ID) - start) * 1e9 / QUESTIONS;
}

static bool compare(const char *name, bool (*ours)(const struct timed_question *),
                    bool (*theirs)(const struct timed_question *))
{
    static bool answers[2][QUESTIONS];
    double best[2] = {1e18, 1e18};
    for (int round = 0; round < 2 * ROUNDS; round++) {
        int side = round / ROUNDS;
        double time = time_round(side ? theirs : ours, answers[side]);
        best[side] = time < best[side] ? time : best[side];
    }
    printf("%s\t%.2f\t%.2f\n", name, best[0], best[1]);
    return memcmp(answers[0], answers[1], sizeof answers[0]) == 0;
}

/* Gives the number of points, without the repeated first. */
static size_t outline_of(const GEOSGeometry *polygon, double *xy, size_t room)
{
    const GEOSCoordSequence *ring = GEOSGeom_getCoordSeq(GEOSGetExteriorRing(polygon));
    unsigned count = 0;
    GEOSCoordSeq_getSize(ring, &count);
    needed(count > 3 && count <= room ? xy : NULL, "room for a polygon");
    GEOSCoordSeq_copyToBuffer(ring, xy, false, false);
    return count - 1;
}

static GEOSGeometry *segment(const double *from, const double *to)
{
    const double xy[] = {from[0], from[1], to[0], to[1]};
    return GEOSGeom_createLineString(GEOSCoordSeq_copyFromBuffer(xy, 2, false, false));
}

static void set_up(struct timed_question *q, GEOSGeometry *polygon, GEOSGeometry *rect,
                   GEOSGeometry *point)
{
    double xy[2 * MOST_POINTS] = {0};
    double corners[10] = {0};
    q->count = outline_of(polygon, xy, MOST_POINTS);
    outline_of(rect, corners, 5);
    for (size_t i = 0; i < q->count; i++) {
        collide_vec_make(xy[2 * i], xy[2 * i + 1], &q->points[i], NULL);
    }
    collide_vec_make(corners[0], corners[1], &q->rect.min, NULL);
    collide_vec_make(corners[4], corners[5], &q->rect.max, NULL);
    GEOSGeomGetX(point, &q->x);
    GEOSGeomGetY(point, &q->y);
    q->polygon = GEOSPrepare(polygon);
    q->edge = GEOSPrepare(segment(xy, xy + q->count / 2 * 2));
    q->geos_rect = rect;
    q->diagonal = segment(corners, corners + 4);
    q->geos_point = point;
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        fputs("usage: in_memory BATCH_DIR POINTS_DIR\n", stderr);
        return 2;
    }
    initGEOS(NULL, NULL);
    struct wkt_file polygons = wkt_open(argv[1], "a.wkt");
    struct wkt_file rects = wkt_open(argv[1], "b.wkt");
    struct wkt_file points = wkt_open(argv[2], "points.wkt");
    for (size_t i = 0; i < QUESTIONS; i++) {
        set_up(&questions[i], needed(wkt_next(&polygons), "enough polygons"),
               needed(wkt_next(&rects), "enough rects"),
               needed(wkt_next(&points), "enough points"));
    }
    for (struct timed_question *q = questions; q < questions + QUESTIONS; q++) {
        q->point = needed(collide_point(q->x, q->y, NULL), "a point");
    }
    static double coast[2 * 10001];
    GEOSGeometry *polygon = wkt_read_all(argv[2], "polygon.wkt").items[0];
    size_t count = outline_of(polygon, coast, sizeof coast / sizeof *coast / 2);
    island = needed(collide_polygon(coast, &count, 1, NULL), "the island");
    geos_island = GEOSPrepare(polygon);

    if (!compare("polygon/rect", our_polyrect, their_polyrect) ||
        !compare("line/line", our_lineline, their_lineline) ||
        !compare("point in the big polygon", our_point, their_point)) {
        fputs("in_memory: the answers differ\n", stderr);
        return 1;
    }
    return 0;
}
