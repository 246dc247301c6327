/* Breadth-first search, and Kosaraju's algorithm for strongly connected components, each in
 * O(n + m) for n nodes and m arcs. What each of s sources reaches is passed down the components in
 * topological order, 64 sources to a word, in O(s / 64 * (n + m)); sources of one component count
 * as one. */
#include "nav/digraph.h"

#include <string.h>

enum {
    SOURCES_PER_WORD = 64
};

bool digraph_make(struct digraph *graph, struct arena *arena, size_t node_count,
                  const digraph_arc_array *arcs, bool reversed)
{
    *graph = (struct digraph){arena, node_count, ARENA_NEW(arena, size_t, node_count + 2),
                              ARENA_NEW(arena, uint32_t, arcs->count + 1)};
    if (!graph->first || !graph->heads) {
        return false;
    }
    /* A counting sort. Filling a node's list moves its start, one place up, to the next node's. */
    for (size_t i = 0; i < arcs->count; i++) {
        size_t tail = reversed ? arcs->items[i].to : arcs->items[i].from;
        graph->first[tail + 2]++;
    }
    for (size_t node = 0; node < node_count; node++) {
        graph->first[node + 2] += graph->first[node + 1];
    }
    for (size_t i = 0; i < arcs->count; i++) {
        struct digraph_arc arc = arcs->items[i];
        size_t tail = reversed ? arc.to : arc.from;
        graph->heads[graph->first[tail + 1]++] = reversed ? arc.from : arc.to;
    }
    return true;
}

static bool tree_init(struct digraph_tree *tree, const struct digraph *graph)
{
    *tree =
        (struct digraph_tree){.parent = ARENA_NEW(graph->arena, uint32_t, graph->node_count + 1)};
    if (!tree->parent || !ARRAY_ROOM_IN(graph->arena, &tree->order, graph->node_count + 1)) {
        return false;
    }
    for (size_t node = 0; node < graph->node_count; node++) {
        tree->parent[node] = DIGRAPH_NONE;
    }
    return true;
}

static void tree_add(struct digraph_tree *tree, uint32_t node, uint32_t parent)
{
    if (tree->parent[node] == DIGRAPH_NONE) {
        tree->parent[node] = parent;
        tree->order.items[tree->order.count++] = node;
    }
}

/* Adds what can be reached from the nodes at `next` and after it in the tree's order. */
static void tree_grow(struct digraph_tree *tree, const struct digraph *graph, size_t next)
{
    for (; next < tree->order.count; next++) {
        uint32_t node = tree->order.items[next];
        for (size_t arc = graph->first[node]; arc < graph->first[node + 1]; arc++) {
            tree_add(tree, graph->heads[arc], node);
        }
    }
}

bool digraph_search(const struct digraph *graph, const digraph_node_array *sources,
                    struct digraph_tree *out)
{
    if (!tree_init(out, graph)) {
        return false;
    }
    for (size_t i = 0; i < sources->count; i++) {
        tree_add(out, sources->items[i], sources->items[i]);
    }
    tree_grow(out, graph, 0);
    return true;
}

/* The nodes in the order in which a depth-first search finishes them, or NULL. */
static uint32_t *postorder(const struct digraph *graph)
{
    size_t count = graph->node_count;
    uint32_t *finished = ARENA_NEW(graph->arena, uint32_t, count + 1);
    uint32_t *stack = ARENA_NEW(graph->arena, uint32_t, count + 1);
    size_t *followed = ARENA_NEW(graph->arena, size_t, count + 1);
    bool *is_seen = ARENA_NEW(graph->arena, bool, count + 1);
    if (graph->arena->failed) {
        return NULL;
    }
    size_t done = 0;
    for (uint32_t root = 0; root < count; root++) {
        size_t depth = 0;
        if (!is_seen[root]) {
            is_seen[root] = true;
            stack[depth++] = root;
        }
        while (depth > 0) {
            uint32_t node = stack[depth - 1];
            size_t arc = graph->first[node] + followed[node]++;
            if (arc == graph->first[node + 1]) {
                finished[done++] = node;
                depth--;
            } else if (!is_seen[graph->heads[arc]]) {
                is_seen[graph->heads[arc]] = true;
                stack[depth++] = graph->heads[arc];
            }
        }
    }
    return finished;
}

struct condensation {
    uint32_t *leader;         /* by node: the one that names its strong component */
    digraph_node_array order; /* all nodes, a component at a time; no arc leads to an earlier one */
};

static bool condense(const struct digraph *graph, const struct digraph *reverse,
                     struct condensation *out)
{
    const uint32_t *finished = postorder(graph);
    struct digraph_tree forest;
    if (!finished || !tree_init(&forest, graph)) {
        return false;
    }
    for (size_t i = graph->node_count; i-- > 0;) {
        size_t first = forest.order.count;
        tree_add(&forest, finished[i], finished[i]);
        tree_grow(&forest, reverse, first);
        for (size_t k = first; k < forest.order.count; k++) {
            forest.parent[forest.order.items[k]] = finished[i];
        }
    }
    *out = (struct condensation){forest.parent, forest.order};
    return true;
}

/* Sets bit i of each component's word if source i has a path to it. */
static void spread(const struct digraph *graph, const struct condensation *strong,
                   const uint32_t *sources, size_t count, uint64_t *words)
{
    memset(words, 0, graph->node_count * sizeof *words);
    for (size_t i = 0; i < count; i++) {
        words[strong->leader[sources[i]]] |= (uint64_t)1 << i;
    }
    for (size_t i = 0; i < strong->order.count; i++) {
        uint32_t node = strong->order.items[i];
        uint64_t word = words[strong->leader[node]];
        for (size_t arc = graph->first[node]; word && arc < graph->first[node + 1]; arc++) {
            words[strong->leader[graph->heads[arc]]] |= word;
        }
    }
}

/* Keeps the first source of each strong component. */
static bool distinct_sources(const struct digraph *graph, const struct condensation *strong,
                             const digraph_node_array *sources, digraph_node_array *out)
{
    bool *is_taken = ARENA_NEW(graph->arena, bool, graph->node_count + 1);
    for (size_t i = 0; is_taken && i < sources->count; i++) {
        uint32_t leader = strong->leader[sources->items[i]];
        if (!is_taken[leader] && !ARRAY_PUSH_IN(graph->arena, out, sources->items[i])) {
            return false;
        }
        is_taken[leader] = true;
    }
    return is_taken != NULL;
}

bool digraph_first_missing(const struct digraph *graph, const struct digraph *reverse,
                           const digraph_node_array *sources, size_t count, uint32_t *missing)
{
    struct condensation strong;
    digraph_node_array distinct = {0};
    uint64_t *words = ARENA_NEW(graph->arena, uint64_t, graph->node_count + 1);
    if (!words || !condense(graph, reverse, &strong) ||
        !distinct_sources(graph, &strong, sources, &distinct)) {
        return false;
    }
    for (size_t node = 0; node < count; node++) {
        missing[node] = DIGRAPH_NONE;
    }
    size_t open = count;
    for (size_t first = 0; open > 0 && first < distinct.count; first += SOURCES_PER_WORD) {
        size_t batch = min_size(distinct.count - first, SOURCES_PER_WORD);
        uint64_t all = UINT64_MAX >> (SOURCES_PER_WORD - batch);
        spread(graph, &strong, distinct.items + first, batch, words);
        for (size_t node = 0; node < count; node++) {
            uint64_t absent = all & ~words[strong.leader[node]];
            if (absent && missing[node] == DIGRAPH_NONE) {
                missing[node] = distinct.items[first + (size_t)__builtin_ctzll(absent)];
                open--;
            }
        }
    }
    return true;
}
