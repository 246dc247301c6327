/* Greedy matching by the nearest-neighbour chain (Benzecri; Juan): follow each point to the nearest
 * of the other list until two are each other's nearest, and pair those. That gives the pairs that
 * sorting all n * m distances would, in at most 3 min(n, m) searches.
 *
 * Each list is a k-d tree, laid out in its array with a node at the middle of its range. A search
 * typically costs O(log n). Unlike the textbook's, a node keeps the AABB and the least member of
 * the points still unpaired below it, which spares a search paired points and equally near ones. */
#include "map/diff/pairing.h"

#include <string.h>

#include "base/limits.h"
#include "base/path.h"
#include "geom/predicates.h"

bool pairing_make(struct pairing *pairing, struct arena *arena, size_t old_count, size_t new_count)
{
    size_t *partners = ARENA_NEW(arena, size_t, old_count + new_count + 1);
    if (!partners) {
        return false;
    }
    for (size_t i = 0; i < old_count + new_count; i++) {
        partners[i] = UNPAIRED;
    }
    *pairing = (struct pairing){{old_count, new_count}, {partners, partners + old_count}};
    return true;
}

struct waiting_member {
    size_t member;
    struct waiting_member *next;
};

void pair_by_key(struct pairing *pairing, pairing_key *key_of, const void *context,
                 struct arena *arena)
{
    struct hash_table queues = {0};
    for (size_t i = pairing->counts[DIFF_OLD]; i-- > 0;) {
        bool is_free = pairing->partners[DIFF_OLD][i] == UNPAIRED;
        const char *key = is_free ? key_of(context, DIFF_OLD, i, arena) : NULL;
        void **queue = key ? hash_table_slot(&queues, arena, key, strlen(key)) : NULL;
        if (queue) {
            struct waiting_member first = {i, *queue};
            *queue = arena_copy(arena, &first, sizeof first);
        }
    }
    for (size_t i = 0; i < pairing->counts[DIFF_NEW]; i++) {
        bool is_free = pairing->partners[DIFF_NEW][i] == UNPAIRED;
        const char *key = is_free ? key_of(context, DIFF_NEW, i, arena) : NULL;
        void **queue = key ? hash_table_slot(&queues, arena, key, strlen(key)) : NULL;
        const struct waiting_member *first = queue ? *queue : NULL;
        if (first) {
            pairing_join(pairing, first->member, i);
            *queue = first->next;
        }
    }
}

const char *map_path_stem(const char *path, struct arena *arena)
{
    static const char *const extensions[] = {"tmx", "tmj", "json", "xml"};
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        if (path_has_extension(path, extensions[i])) {
            return arena_strndup(arena, path, strlen(path) - strlen(extensions[i]));
        }
    }
    return NULL;
}

struct kd_node {
    box2 box;
    size_t least; /* UNPAIRED when no point is left */
};

struct kd_tree {
    struct placed_member *points;
    struct kd_node *nodes;
    size_t count;
    const size_t *partners;
};

struct kd_range {
    size_t first, end;
};

static size_t middle_of(struct kd_range range)
{
    return range.first + (range.end - range.first) / 2;
}

static struct kd_range lower_half(struct kd_range range)
{
    return (struct kd_range){range.first, middle_of(range)};
}

static struct kd_range upper_half(struct kd_range range)
{
    return (struct kd_range){middle_of(range) + 1, range.end};
}

static struct kd_node node_of(const struct kd_tree *tree, struct kd_range range)
{
    return range.first < range.end ? tree->nodes[middle_of(range)]
                                   : (struct kd_node){BOX_EMPTY, UNPAIRED};
}

/* A node for that one point. */
static struct kd_node leaf_of(const struct kd_tree *tree, size_t position)
{
    struct placed_member point = tree->points[position];
    if (tree->partners[point.member] != UNPAIRED) {
        return (struct kd_node){BOX_EMPTY, UNPAIRED};
    }
    return (struct kd_node){{point.place, point.place}, point.member};
}

static struct kd_node join_nodes(struct kd_node a, struct kd_node b)
{
    return (struct kd_node){box_join(a.box, b.box), min_size(a.least, b.least)};
}

static void refit(struct kd_tree *tree, struct kd_range range)
{
    struct kd_node below =
        join_nodes(node_of(tree, lower_half(range)), node_of(tree, upper_half(range)));
    tree->nodes[middle_of(range)] = join_nodes(below, leaf_of(tree, middle_of(range)));
}

static int compare_by_x(const void *left, const void *right)
{
    const struct placed_member *a = left;
    const struct placed_member *b = right;
    return a->place.x != b->place.x ? COMPARE(a->place.x, b->place.x)
                                    : COMPARE(a->member, b->member);
}

static int compare_by_y(const void *left, const void *right)
{
    const struct placed_member *a = left;
    const struct placed_member *b = right;
    return a->place.y != b->place.y ? COMPARE(a->place.y, b->place.y)
                                    : COMPARE(a->member, b->member);
}

static void build(struct kd_tree *tree, struct kd_range range)
{
    if (range.first == range.end) {
        return;
    }
    box2 box = BOX_EMPTY;
    for (size_t i = range.first; i < range.end; i++) {
        box = box_join(box, leaf_of(tree, i).box);
    }
    bool is_wide = box.max.x - box.min.x >= box.max.y - box.min.y;
    qsort(tree->points + range.first, range.end - range.first, sizeof *tree->points,
          is_wide ? compare_by_x : compare_by_y);
    build(tree, lower_half(range));
    build(tree, upper_half(range));
    refit(tree, range);
}

/* Brings the nodes above a point up to date, once it is paired. */
static void forget(struct kd_tree *tree, struct kd_range range, size_t position)
{
    if (position != middle_of(range)) {
        forget(tree, position < middle_of(range) ? lower_half(range) : upper_half(range), position);
    }
    refit(tree, range);
}

/* No point of a node comes before its bound. */
struct kd_bound {
    uint128 square; /* of the distance */
    size_t member;
};

#define NO_BOUND ((struct kd_bound){~(uint128)0, UNPAIRED})

static struct kd_bound bound_of(struct kd_node node, vec2 from)
{
    if (node.least == UNPAIRED) {
        return NO_BOUND;
    }
    int64_t x = max64(0, max64(node.box.min.x - from.x, from.x - node.box.max.x));
    int64_t y = max64(0, max64(node.box.min.y - from.y, from.y - node.box.max.y));
    return (struct kd_bound){(uint128)((int128)x * x + (int128)y * y), node.least};
}

static bool comes_before(struct kd_bound a, struct kd_bound b)
{
    return a.square != b.square ? a.square < b.square : a.member < b.member;
}

struct kd_search {
    vec2 from;
    struct kd_bound best;
    size_t position; /* of the best */
    size_t visits;
};

static void search_range(const struct kd_tree *tree, struct kd_range range,
                         struct kd_search *search)
{
    search->visits++;
    struct kd_bound own = bound_of(leaf_of(tree, middle_of(range)), search->from);
    if (comes_before(own, search->best)) {
        search->best = own;
        search->position = middle_of(range);
    }
    const struct kd_range halves[] = {lower_half(range), upper_half(range)};
    const struct kd_bound bounds[] = {bound_of(node_of(tree, halves[0]), search->from),
                                      bound_of(node_of(tree, halves[1]), search->from)};
    size_t nearer = comes_before(bounds[1], bounds[0]) ? 1 : 0;
    for (size_t i = 0; i < 2; i++) {
        if (comes_before(bounds[nearer ^ i], search->best)) {
            search_range(tree, halves[nearer ^ i], search);
        }
    }
}

/* The chain holds positions in the trees, old and new by turns. */
static bool follow_chains(struct pairing *pairing, struct kd_tree *trees, size_t *chain,
                          size_t *budget)
{
    size_t length = 0;
    size_t start = 0;
    for (size_t left = min_size(trees[DIFF_OLD].count, trees[DIFF_NEW].count); left > 0;) {
        if (length == 0) {
            while (leaf_of(&trees[DIFF_OLD], start).least == UNPAIRED) {
                start++;
            }
            chain[length++] = start;
        }
        size_t last = chain[length - 1];
        const struct kd_tree *other = &trees[length % 2];
        struct kd_search search = {trees[(length - 1) % 2].points[last].place, NO_BOUND, 0, 0};
        search_range(other, (struct kd_range){0, other->count}, &search);
        *budget += MAX_PAIRING_STEPS_EACH;
        if (search.visits > *budget) {
            return false;
        }
        *budget -= search.visits;
        if (length < 2 || chain[length - 2] != search.position) {
            chain[length++] = search.position;
            continue;
        }
        size_t pair[DIFF_SIDES];
        pair[(length - 1) % 2] = last;
        pair[length % 2] = search.position;
        pairing_join(pairing, trees[DIFF_OLD].points[pair[DIFF_OLD]].member,
                     trees[DIFF_NEW].points[pair[DIFF_NEW]].member);
        for (size_t side = 0; side < DIFF_SIDES; side++) {
            forget(&trees[side], (struct kd_range){0, trees[side].count}, pair[side]);
        }
        length -= 2;
        left--;
    }
    return true;
}

bool pair_nearest_first(struct pairing *pairing, struct placed_member *const lists[DIFF_SIDES],
                        const size_t counts[DIFF_SIDES], size_t *budget, struct arena *scratch)
{
    if (counts[DIFF_OLD] == 0 || counts[DIFF_NEW] == 0) {
        return true;
    }
    struct arena_mark mark = arena_mark(scratch);
    size_t total = counts[DIFF_OLD] + counts[DIFF_NEW];
    struct kd_node *nodes = ARENA_NEW(scratch, struct kd_node, total);
    size_t *chain = ARENA_NEW(scratch, size_t, total);
    bool ok = nodes && chain;
    if (ok) {
        struct kd_tree trees[DIFF_SIDES];
        for (size_t side = 0; side < DIFF_SIDES; side++) {
            trees[side] =
                (struct kd_tree){lists[side], nodes, counts[side], pairing->partners[side]};
            build(&trees[side], (struct kd_range){0, counts[side]});
            nodes += counts[side];
        }
        ok = follow_chains(pairing, trees, chain, budget);
    }
    arena_rewind(scratch, mark);
    return ok;
}
