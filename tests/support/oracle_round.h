/* The oracle's half for distances and radii, in doubles. On a model's small whole numbers, two
 * distances that differ do so by far more than TIE, so a comparison within TIE is an exact one. */
#pragma once

#include "oracle.h"
#include "oracle_plane.h"

#define TIE 1e-11

/* Twice the error that the manual allows a polygon that stands for a round shape. */
#define SLACK 0.002

/* The distance to the region with its radii; below 0 within it, by at most the depth. */
double region_distance(const struct region *region, struct real_point p);

/* The gap between regions with their radii. When one of the nearest parts has a radius, it is below
 * 0 just if they do more than touch. Infinite for an empty region. */
double region_gap(const struct region *a, const struct region *b);

/* The gap between strokes, where one with a radius stands for the outline of its capsule. */
double hollow_gap(const struct region *a, const struct region *b);

/* How far the region with its radii keeps from the pieces. */
double region_clearance(const struct region *region, const struct oracle_piece *pieces,
                        size_t count);

/* How far the region keeps within one stroke with its radius. */
double capsule_clearance(const struct stroke *capsule, const struct region *region);

/* Does outer hold inner? Decides only when that is so, or not so, by more than SLACK. */
enum oracle_verdict search_containment(const struct region *outer, const struct region *inner);

/* The shortest move that parts the hull of a from the hull of b, with their radii. */
struct real_point hull_push(const struct region *a, const struct region *b);
