#include "relate/boundary_tree.h"

#include <assert.h>
#include <string.h>

#include "geom/shape_iter.h"
#include "geom/tessellate.h"

enum {
    BIG_POLYGON = 1024,
    LOPSIDED = 16 /* a child has at least this fraction of its parent's items */
};

/* Among a node's buriers: what is known of it holds only while the same shape is left out. */
#define LEFT_OUT_BIT (UINT64_C(1) << 63)

static uint64_t shape_bit(size_t shape)
{
    return UINT64_C(1) << shape % 63;
}

void boundary_tree_init(struct boundary_tree *tree, struct arena *arena,
                        const struct collide_shape *const *shapes, size_t count, box2 window)
{
    *tree = (struct boundary_tree){.arena = arena,
                                   .shapes = shapes,
                                   .shape_count = count,
                                   .window = window,
                                   .left_out = BOUNDARY_NO_SHAPE,
                                   .left_out_box = BOX_EMPTY,
                                   .stamp = 1,
                                   .walk = {.scratch = arena}};
}

void boundary_tree_leave_out(struct boundary_tree *tree, size_t shape)
{
    assert(shape == BOUNDARY_NO_SHAPE || shape < tree->shape_count);
    bool present = shape != BOUNDARY_NO_SHAPE && tree->shapes[shape];
    tree->left_out = shape;
    tree->left_out_box = present ? tree->shapes[shape]->box : BOX_EMPTY;
    tree->stamp++;
}

static box2 item_box(union boundary_item item, bool is_edge)
{
    return is_edge ? box_around(item.edge[0], item.edge[1]) : item.part->shape->box;
}

/* The items are edges of `edges_of`, or parts if that is NULL. */
static struct boundary_node node_of(union boundary_item *items, size_t count,
                                    struct boundary_part *edges_of)
{
    struct boundary_node node = {.box = BOX_EMPTY, .items = items, .count = (uint32_t)count};
    node.of_edges = edges_of != NULL;
    node.part = edges_of || count > 1 ? edges_of : items[0].part;
    for (size_t i = 0; i < count; i++) {
        node.box = box_join(node.box, item_box(items[i], node.of_edges));
    }
    return node;
}

typedef ARRAY(union boundary_item) item_array;

static struct boundary_node *new_node(struct arena *arena, item_array items,
                                      struct boundary_part *edges_of)
{
    arena->failed |= items.count > UINT32_MAX;
    if (items.count == 0 || arena->failed) {
        return NULL;
    }
    struct boundary_node node = node_of(items.items, items.count, edges_of);
    return arena_copy(arena, &node, sizeof node);
}

struct boundary_node *boundary_root(struct boundary_tree *tree)
{
    if (tree->root) {
        return tree->root;
    }
    item_array items = {0};
    for (size_t i = 0; i < tree->shape_count; i++) {
        if (!tree->shapes[i]) {
            continue;
        }
        struct part_cursor parts;
        parts_begin(&parts, tree->shapes[i], probe_box(tree->window));
        for (const struct collide_shape *shape; (shape = parts_next(&parts));) {
            struct boundary_part part = {.shape = shape, .owner = i};
            union boundary_item item = {.part = arena_copy(tree->arena, &part, sizeof part)};
            (void)ARRAY_PUSH_IN(tree->arena, &items, item);
        }
    }
    tree->root = new_node(tree->arena, items, NULL);
    return tree->root;
}

const struct collide_shape *boundary_polygon(struct boundary_tree *tree, struct boundary_part *part)
{
    if (part->polygon) {
        return part->polygon;
    }
    const struct collide_shape *polygon = shape_tessellated(tree->arena, part->shape);
    if (polygon) {
        tree->corners_made += part->shape->radius ? polygon->count : 0;
        if (polygon->core == CORE_AREA && polygon->rings == 1 && polygon->count <= BIG_POLYGON) {
            part->turn = ring_convex_turn(part_ring(polygon, 0));
        }
    }
    part->polygon = polygon;
    return polygon;
}

static struct boundary_node *node_of_edges(struct boundary_tree *tree, struct boundary_part *part)
{
    const struct collide_shape *polygon = boundary_polygon(tree, part);
    item_array items = {0};
    if (!polygon || (box_covers(tree->window, polygon->box) &&
                     !ARRAY_ROOM_IN(tree->arena, &items, polygon->count))) {
        return NULL;
    }
    struct edge_cursor edges;
    edges_begin(&edges, polygon, probe_box(tree->window));
    for (const vec2 *e; (e = edges_next(&edges));) {
        (void)ARRAY_PUSH_IN(tree->arena, &items, (union boundary_item){.edge = e});
    }
    return new_node(tree->arena, items, part);
}

static bool is_same_part(const struct collide_shape *a, const struct collide_shape *b)
{
    return a->count == b->count && a->radius == b->radius && a->core == b->core && a->rings == 1 &&
           b->rings == 1 && memcmp(a->points, b->points, a->count * sizeof *a->points) == 0;
}

/* Drops copies of the node's first part, but for one to stand in when that is left out. */
static void drop_copies(struct boundary_node *node)
{
    const struct boundary_part *first = node->items[0].part;
    bool has_spare = false;
    uint32_t kept = 1;
    for (size_t i = 1; i < node->count; i++) {
        const struct boundary_part *part = node->items[i].part;
        bool copy = is_same_part(first->shape, part->shape);
        if (!copy || !has_spare) {
            node->items[kept++] = node->items[i];
        }
        has_spare |= copy && part->owner != first->owner;
    }
    node->count = kept;
}

/* Parts the items at the middle of the node's longer side, and gives how many come first. */
static size_t partition(struct boundary_node *node)
{
    vec2 size = vec_sub(node->box.max, node->box.min);
    vec2 middle = box_centre(node->box);
    size_t first = 0;
    for (size_t i = 0; i < node->count; i++) {
        union boundary_item item = node->items[i];
        vec2 centre = box_centre(item_box(item, node->of_edges));
        if (size.x > size.y ? centre.x < middle.x : centre.y < middle.y) {
            node->items[i] = node->items[first];
            node->items[first++] = item;
        }
    }
    return min_size(first, node->count - first) > node->count / LOPSIDED ? first : node->count / 2;
}

size_t boundary_children(struct boundary_tree *tree, struct boundary_node *node)
{
    if (node->count == 1) {
        assert(node->part);
        if (node->of_edges || node->part->owner == tree->left_out) {
            return 0;
        }
        node->children = node->children ? node->children : node_of_edges(tree, node->part);
        return node->children ? 1 : 0;
    }
    if (!node->children) {
        node->children = arena_alloc(tree->arena, 2 * sizeof *node->children);
        if (!node->children) {
            return 0;
        }
        if (!node->of_edges) {
            drop_copies(node);
        }
        size_t first = partition(node);
        node->children[0] = node_of(node->items, first, node->part);
        node->children[1] = node_of(node->items + first, node->count - first, node->part);
    }
    return 2;
}

/* A visit to the parts that meet a box, which ends when `visit` gives true. */
struct part_visit {
    struct boundary_tree *tree;
    box2 box;
    bool (*visit)(struct part_visit *, struct boundary_part *);
    void *context;
    bool with_left_out;
    bool covering; /* only parts whose boxes cover the box are wanted */
};

static bool visit_parts(struct part_visit *visit, struct boundary_node *node)
{
    if (!node || !box_meets(node->box, visit->box) ||
        (visit->covering && !box_covers(node->box, visit->box))) {
        return false;
    }
    if (node->part) {
        bool counts = visit->with_left_out || node->part->owner != visit->tree->left_out;
        return counts && visit->visit(visit, node->part);
    }
    return boundary_children(visit->tree, node) > 0 &&
           (visit_parts(visit, &node->children[0]) || visit_parts(visit, &node->children[1]));
}

/* Is p so far inside the round part that it is inside its polygon too? */
static bool is_well_inside(const struct collide_shape *round, vec2 p)
{
    int64_t inner = round->radius - tessellation_error(round->radius);
    return inner > 0 && compare_point_distance(p, round->points[0], round->points[1], inner) < 0;
}

bool boundary_part_holds(struct boundary_tree *tree, struct boundary_part *part, vec2 p)
{
    const struct collide_shape *shape = part->shape;
    if (shape->is_box) {
        return box_holds(shape->box, p);
    }
    if (shape->radius && is_well_inside(shape, p)) {
        return true;
    }
    if (shape->radius &&
        compare_point_distance(p, shape->points[0], shape->points[1], shape->radius + 2) > 0) {
        return false;
    }
    shape = boundary_polygon(tree, part);
    return shape && shape->core == CORE_AREA && part_locate(shape, p) != EXTERIOR;
}

static bool holds_point(struct part_visit *visit, struct boundary_part *part)
{
    return boundary_part_holds(visit->tree, part, visit->box.min);
}

bool boundary_tree_holds(struct boundary_tree *tree, vec2 p)
{
    return visit_parts(&(struct part_visit){.tree = tree, .box = {p, p}, .visit = holds_point},
                       boundary_root(tree));
}

struct part_gathering {
    struct arena *scratch;
    bool keep_round;
    shape_array parts;
};

static bool gather_part(struct part_visit *visit, struct boundary_part *part)
{
    struct part_gathering *gathering = visit->context;
    return !shapes_add(gathering->scratch, &gathering->parts,
                       gathering->keep_round ? part->shape : boundary_polygon(visit->tree, part));
}

const struct collide_shape *boundary_tree_shape(struct boundary_tree *tree, box2 box,
                                                bool keep_round, struct arena *scratch)
{
    struct part_gathering gathering = {scratch, keep_round, {0}};
    visit_parts(
        &(struct part_visit){.tree = tree, .box = box, .visit = gather_part, .context = &gathering},
        boundary_root(tree));
    scratch->failed |= tree->arena->failed;
    return scratch->failed ? NULL
                           : shape_group(scratch, gathering.parts.items, gathering.parts.count);
}

/* Is the box surely in the interior of the part? */
static bool surely_buries(const struct collide_shape *shape, box2 box)
{
    if (shape->radius) {
        return is_well_inside(shape, box.min) && is_well_inside(shape, box.max) &&
               is_well_inside(shape, (vec2){box.min.x, box.max.y}) &&
               is_well_inside(shape, (vec2){box.max.x, box.min.y});
    }
    struct edge_cursor edges;
    edges_begin(&edges, shape, probe_box(box));
    return shape->core == CORE_AREA && !edges_next(&edges) &&
           part_locate(shape, box.min) == INTERIOR;
}

/* The context is the node whose box is visited. */
static bool buries_node(struct part_visit *visit, struct boundary_part *part)
{
    struct boundary_node *node = visit->context;
    if (part == node->part || !surely_buries(part->shape, visit->box)) {
        return false;
    }
    node->buriers = shape_bit(part->owner);
    return true;
}

/* Adds the part to the walk along the edge of the node that is the context. */
static bool buries_walk(struct part_visit *visit, struct boundary_part *part)
{
    const struct collide_shape *polygon =
        part_has_area(part->shape) ? boundary_polygon(visit->tree, part) : NULL;
    enum walk_summary summary =
        polygon ? edge_walk_add(&visit->tree->walk, 0, polygon) : WALK_CLEAR;
    struct boundary_node *node = visit->context;
    if (summary == WALK_BURIED) {
        node->buriers = shape_bit(part->owner);
    } else if (summary == WALK_MIXED) {
        (void)ARRAY_PUSH_IN(visit->tree->arena, &visit->tree->walk_bits, shape_bit(part->owner));
    }
    return summary == WALK_BURIED;
}

/* The bits of the shapes without which a side of the walk's next interval would be bare. */
static uint64_t sole_buriers(const struct boundary_tree *tree)
{
    const struct edge_walk *walk = &tree->walk;
    unsigned sides = edge_walk_filled_once(walk, 0);
    uint64_t bits = 0;
    for (size_t i = 0; sides && i < min_size(walk->parts.count, tree->walk_bits.count); i++) {
        bits |= walk->parts.items[i].sides & sides ? tree->walk_bits.items[i] : 0;
    }
    return bits;
}

static void find_exposed(struct boundary_tree *tree, struct boundary_node *node, bool with_left_out)
{
    const vec2 *edge = node->items[0].edge;
    vec_array *ends = &tree->ends;
    ends->count = tree->walk_bits.count = 0;
    if (!vec_equal(edge[0], edge[1])) {
        edge_walk_begin(&tree->walk, edge[0], edge[1]);
        struct part_visit visit = {tree, node->box, buries_walk, node, with_left_out, false};
        for (bool more = !visit_parts(&visit, tree->root); more;) {
            uint64_t bits = sole_buriers(tree);
            more = edge_walk_next_exposed(&tree->walk, ends);
            node->buriers |= more ? bits : 0;
        }
    }
    if (ends->count == 2 && vec_equal(ends->items[0], edge[0]) &&
        vec_equal(ends->items[1], edge[1])) {
        node->exposed = edge;
    } else {
        size_t size = ends->count * sizeof *ends->items;
        node->exposed = size ? arena_copy(tree->arena, ends->items, size) : NULL;
    }
    node->exposed_count = node->exposed ? (uint32_t)ends->count : 0;
    node->buried = !node->exposed;
}

static bool depends_on_left_out(const struct boundary_tree *tree, const struct boundary_node *node)
{
    return (node->buriers & shape_bit(tree->left_out)) && box_meets(node->box, tree->left_out_box);
}

/* Works out what can be told of the node without a look at its children. */
static void classify(struct boundary_tree *tree, struct boundary_node *node)
{
    node->stamp = tree->stamp;
    node->buriers = 0;
    if (!node->part) {
        node->buried = false;
    } else if (node->of_edges && node->count == 1) {
        /* What holds for the whole union serves later searches too, so that is tried first. */
        find_exposed(tree, node, true);
        if (depends_on_left_out(tree, node)) {
            find_exposed(tree, node, false);
            node->buriers = LEFT_OUT_BIT;
        }
    } else {
        struct part_visit visit = {.tree = tree,
                                   .box = box_grow(node->box, 1),
                                   .visit = buries_node,
                                   .context = node,
                                   .covering = true};
        node->buried = !part_has_area(node->part->shape) || visit_parts(&visit, tree->root);
    }
}

/* Does what is known of the node hold with the present shape left out? */
static bool is_current(const struct boundary_tree *tree, const struct boundary_node *node)
{
    return node->stamp == tree->stamp ||
           (node->stamp && !(node->buriers & LEFT_OUT_BIT) && !depends_on_left_out(tree, node));
}

static int64_t box_distance(vec2 p, box2 box)
{
    return max64(max64(box.min.x - p.x, p.x - box.max.x), max64(box.min.y - p.y, p.y - box.max.y));
}

double boundary_edge_distance(vec2 p, const vec2 edge[2])
{
    struct clip_point along = clip_point_of(edge[1], edge[0]);
    struct clip_point to = clip_point_of(p, edge[0]);
    double size = fabs(along.x) + fabs(along.y);
    double to_line = size > 0 ? fabs(along.x * to.y - along.y * to.x) / size : 0;
    return max_double(to_line, (double)box_distance(p, box_around(edge[0], edge[1])));
}

static bool would_improve(const struct boundary_query *query, const vec2 edge[2])
{
    if (boundary_edge_distance(query->point, edge) >= query->distance) {
        return false;
    }
    if (!query->within) {
        return true;
    }
    struct clip_hull hull = clip_hull_of_segment(edge, query->origin);
    return clip_meets(query->within, &hull, query->slack);
}

static void try_edge(struct boundary_tree *tree, struct boundary_node *node,
                     struct boundary_query *query)
{
    const vec2 *ends = node->items[0].edge;
    size_t count = 2;
    if (query->exposed_only) {
        if (!is_current(tree, node)) {
            if (!would_improve(query, ends)) {
                return;
            }
            classify(tree, node);
        }
        ends = node->exposed;
        count = node->exposed_count;
    }
    for (size_t i = 0; i < count; i += 2) {
        if (would_improve(query, ends + i)) {
            query->edge = ends + i;
            query->distance = boundary_edge_distance(query->point, ends + i);
        }
    }
}

/* The node's box is nearer than the query's edge. */
static void search_node(struct boundary_tree *tree, struct boundary_node *node,
                        struct boundary_query *query)
{
    if (query->within && clip_axes_separate(query->axes, node->box, query->origin)) {
        return;
    }
    if (node->of_edges && node->count == 1) {
        try_edge(tree, node, query);
        return;
    }
    if (query->exposed_only && !is_current(tree, node)) {
        classify(tree, node);
    }
    if ((query->exposed_only && node->buried) || boundary_tree_is_spent(tree)) {
        return;
    }
    size_t count = node->children && node->count > 1 ? 2 : boundary_children(tree, node);
    struct boundary_node *children = node->children;
    int64_t distances[2] = {0, 0};
    for (size_t i = 0; i < count; i++) {
        distances[i] = box_distance(query->point, children[i].box);
    }
    size_t nearer = count == 2 && distances[1] < distances[0] ? 1 : 0;
    bool buried = query->exposed_only;
    uint64_t buriers = count == 0 ? LEFT_OUT_BIT : 0;
    for (size_t turn = 0; turn < count; turn++) {
        size_t i = turn ? 1 - nearer : nearer;
        if ((double)distances[i] < query->distance) {
            search_node(tree, &children[i], query);
        }
        buried = buried && children[i].buried && is_current(tree, &children[i]);
        buriers |= children[i].buriers;
    }
    if (buried) {
        node->buried = true;
        node->buriers = buriers;
        node->stamp = tree->stamp;
    }
}

void boundary_nearest(struct boundary_tree *tree, struct boundary_node *node,
                      struct boundary_query *query)
{
    if ((double)box_distance(query->point, node->box) < query->distance) {
        search_node(tree, node, query);
    }
}
