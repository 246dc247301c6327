/* Free intervals of a segment, and links across an item's outline. Points are in half steps. */
#pragma once

#include "nav/free_space.h"

/* A segment whose points are named by their coordinate on one axis, from low to high. */
struct nav_segment {
    vec2 a, b;
    bool along_y;
    int64_t low, high;
};

/* Takes the axis on which the segment is longer. */
struct nav_segment nav_segment_make(vec2 a, vec2 b);

/* The point of the segment at a coordinate on its axis, rounded down on the other. */
vec2 nav_segment_point(const struct nav_segment *segment, int64_t coord);

/* Adds to cspace->cuts the coordinates, rounded, at which obstacle edges meet the segment. False
 * when memory runs out, or past MAX_SAMPLES. */
bool nav_segment_cut(struct free_space *cspace, const struct nav_segment *segment);

/* As nav_segment_cut(), but only for the stretch that lies in a window of half steps, to which it
 * narrows `low` and `high`. The segment has some length. */
bool nav_segment_clip(struct free_space *cspace, struct nav_segment *segment, box2 window);

/* The coordinates from low to high, which lie between the cuts and the ends of a segment. */
struct free_interval {
    int64_t low, high;
    bool is_cut_twice;
};

/* Gives in turn the intervals that cspace->cuts leave of the segment. *next begins at 0. */
bool nav_segment_next_interval(struct free_space *cspace, const struct nav_segment *segment,
                               size_t *next, struct free_interval *out);

/* Two samples side by side, with only passable edges between them. */
struct nav_link {
    uint32_t samples[2];
};

typedef ARRAY(struct nav_link) nav_link_array;

/* Adds links across the outline of each item grown by the agent's box: enough for each component
 * that holds or borders a stretch of it to get a sample. `shapes` has the shape of each item
 * without round parts, or NULL if it needs no links. Those of item i are from first_link[i] up to
 * first_link[i + 1]. False when memory runs out, or past MAX_SAMPLES. */
bool nav_links_add_all(struct free_space *cspace, const struct collide_shape *const *shapes,
                       nav_link_array *links, size_t *first_link);
