/* peer_geos NAME DIR [exact]: does one benchmark job with the GEOS C API, from WKT to printed
 * count. For the tilemap it is given the walls as ready-made rects, and so reads no map. */
#include <string.h>

#include "wkt_file.h"

struct visit {
    GEOSGeometry **shape; /* a place in the array of all shapes */
    size_t count;
};

static size_t batch(const char *folder)
{
    struct wkt_file polygons = wkt_open(folder, "a.wkt");
    struct wkt_file rects = wkt_open(folder, "b.wkt");
    size_t count = 0;
    for (GEOSGeometry *a, *b; (a = wkt_next(&polygons)) && (b = wkt_next(&rects));) {
        count += GEOSIntersects(a, b) == 1;
        GEOSGeom_destroy(a);
        GEOSGeom_destroy(b);
    }
    return count;
}

static GEOSSTRtree *tree_of(struct geometries shapes)
{
    GEOSSTRtree *tree = needed(GEOSSTRtree_create(10), "a tree");
    for (size_t i = 0; i < shapes.count; i++) {
        GEOSSTRtree_insert(tree, shapes.items[i], &shapes.items[i]);
    }
    return tree;
}

static void count_later_hit(void *item, void *context)
{
    struct visit *visit = context;
    GEOSGeometry **other = item;
    visit->count += other > visit->shape && GEOSIntersects(*visit->shape, *other) == 1;
}

static size_t pairs(const char *folder)
{
    struct geometries shapes = wkt_read_all(folder, "scene.wkt");
    GEOSSTRtree *tree = tree_of(shapes);
    struct visit visit = {0};
    for (visit.shape = shapes.items; visit.shape < shapes.items + shapes.count; visit.shape++) {
        GEOSSTRtree_query(tree, *visit.shape, count_later_hit, &visit);
    }
    return visit.count;
}

static size_t points(const char *folder)
{
    const GEOSPreparedGeometry *polygon = GEOSPrepare(wkt_read_all(folder, "polygon.wkt").items[0]);
    struct wkt_file file = wkt_open(folder, "points.wkt");
    size_t count = 0;
    for (GEOSGeometry *point; (point = wkt_next(&file));) {
        count += GEOSPreparedIntersects(polygon, point) == 1;
        GEOSGeom_destroy(point);
    }
    return count;
}

/* Both are upright boxes, so every candidate hits. */
static void note_overlap(void *item, void *context)
{
    struct visit *visit = context;
    visit->count = visit->count || GEOSTouches(*visit->shape, *(GEOSGeometry **)item) == 0;
}

static size_t tilemap(const char *folder)
{
    GEOSSTRtree *walls = tree_of(wkt_read_all(folder, "walls.wkt"));
    struct geometries pickups = wkt_read_all(folder, "pickups.wkt");
    size_t count = 0;
    for (size_t i = 0; i < pickups.count; i++) {
        struct visit visit = {&pickups.items[i], 0};
        GEOSSTRtree_query(walls, pickups.items[i], note_overlap, &visit);
        count += visit.count;
    }
    return count;
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        size_t (*run)(const char *folder);
    } jobs[] = {{"batch", batch}, {"pairs", pairs}, {"points", points}, {"tilemap", tilemap}};
    initGEOS(NULL, NULL);
    wkt_in_hundredths = argc == 4 && strcmp(argv[3], "exact") == 0;
    for (size_t i = 0; argc == 3 + wkt_in_hundredths && i < sizeof jobs / sizeof *jobs; i++) {
        if (strcmp(argv[1], jobs[i].name) == 0) {
            printf("%zu\n", jobs[i].run(argv[2]));
            return 0;
        }
    }
    fprintf(stderr, "usage: peer_geos batch|pairs|points|tilemap DIR [exact]\n");
    puts(GEOSversion());
    return 2;
}
