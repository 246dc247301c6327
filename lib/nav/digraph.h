/* Directed graphs on the numbers below some count. All is allocated in the graph's arena, and a
 * function gives false when memory runs out. */
#pragma once

#include "base/array.h"

#define DIGRAPH_NONE UINT32_MAX

struct digraph_arc {
    uint32_t from, to;
};

typedef ARRAY(struct digraph_arc) digraph_arc_array;
typedef ARRAY(uint32_t) digraph_node_array;

/* The arcs from node n end at heads[first[n]] up to heads[first[n + 1]]. */
struct digraph {
    struct arena *arena;
    size_t node_count;
    size_t *first;
    uint32_t *heads;
};

/* With `reversed`, each arc is turned round. */
bool digraph_make(struct digraph *graph, struct arena *arena, size_t node_count,
                  const digraph_arc_array *arcs, bool reversed);

struct digraph_tree {
    uint32_t *parent; /* by node; a source is its own, and one not reached has DIGRAPH_NONE */
    digraph_node_array order; /* the nodes that are reached, each after its parent */
};

/* Finds a path with the fewest arcs from any of the sources to each node. */
bool digraph_search(const struct digraph *graph, const digraph_node_array *sources,
                    struct digraph_tree *out);

/* Sets missing[n], for each node n below `count`, to the first of the sources that has no path to
 * n, or to DIGRAPH_NONE if all have one. `reverse` is the graph with its arcs turned round. */
bool digraph_first_missing(const struct digraph *graph, const struct digraph *reverse,
                           const digraph_node_array *sources, size_t count, uint32_t *missing);
