#include "check/rules/nav_problem.h"

#include <stdlib.h>

#include "map/tile_grid.h"

bool nav_rule_list(struct check *check, const struct selection *selection, struct nav_refs *out)
{
    struct selection_cursor cursor = {0};
    for (item_ref ref; selection_next(selection, &cursor, check->scratch, &ref);) {
        ref_array *list =
            box_is_empty(space_item_box(check->space, ref)) ? &out->empty : &out->shaped;
        if (!ARRAY_PUSH_IN(check->scratch, list, ref)) {
            return false;
        }
    }
    return !check->scratch->failed;
}

bool nav_rule_boxes(struct check *check, const ref_array *refs, box_array *out)
{
    bool ok = true;
    for (size_t i = 0; ok && i < refs->count; i++) {
        ok = ARRAY_PUSH_IN(check->scratch, out, space_item_box(check->space, refs->items[i]));
    }
    return ok;
}

static bool matches(struct check *check, const struct selector *selector, const struct item *item)
{
    return selector && selector_matches(selector, item, check->scratch);
}

/* To a walker that jumps, hazards are not walls, since it cannot stand on them. */
static bool is_wall(struct check *check, const struct item *item)
{
    const struct nav_settings *settings = nav_rule_settings(check);
    return matches(check, settings->obstacles, item) &&
           !matches(check, nav_rule_from(check), item) &&
           !(nav_rule_jumps(check) && matches(check, settings->avoid, item));
}

/* Gives the place of the item in a list that is in file order, or NULL. */
static const item_ref *find_ref(const ref_array *refs, item_ref ref)
{
    return refs->count ? bsearch(&ref, refs->items, refs->count, sizeof ref, compare_refs) : NULL;
}

/* The items that are each a wall of their own, if they are walls at all. */
struct own_walls {
    struct selector *selector; /* matches them, and perhaps others */
    const ref_array *refs;     /* the starts or the targets */
    ref_array links;           /* those that are none of these, in file order */
};

/* Adds the walls that the selector of the own walls matches, but that are not among them. */
static bool add_left_over(struct check *check, const struct own_walls *own, shape_array *walls)
{
    struct selection selected;
    if (!selection_make(&selected, check->scratch, check->space, own->selector, NULL)) {
        return false;
    }
    struct selection_cursor cursor = {0};
    for (item_ref ref; selection_next(&selected, &cursor, check->scratch, &ref);) {
        struct item item = space_item_unshaped(check->space, ref);
        if (!is_wall(check, &item) || find_ref(own->refs, ref) || find_ref(&own->links, ref)) {
            continue;
        }
        if (!space_item(check->space, ref, check->scratch, &item) ||
            !ARRAY_PUSH_IN(check->scratch, walls, item.shape)) {
            return false;
        }
    }
    return true;
}

/* The fewest obstacle edges that a shape can give. */
static size_t least_edges(const struct collide_shape *shape)
{
    size_t count = 0;
    for (size_t i = 0; i < shape_part_count(shape); i++) {
        count += shape_part(shape, i)->count - shape_part(shape, i)->rings;
    }
    return count;
}

/* Is the cell a rect that selection_union() merges with that of the cell before it? */
static bool extends_row(const struct cell_grid *grid, const struct collide_shape *before,
                        const struct collide_shape *shape)
{
    return before->is_box && shape->is_box &&
           before->box.max.x == shape->box.min.x + grid->lattice.column_step.x &&
           before->box.min.y == shape->box.min.y && before->box.max.y == shape->box.max.y;
}

bool nav_rule_check_cells(struct check *check, const struct selection *walls,
                          struct collide_error *err)
{
    size_t count = 0;
    size_t parts = 0;
    item_ref last = NO_ITEM;
    const struct collide_shape *before = NULL;
    struct selection_cursor cursor = {0};
    for (item_ref ref;
         parts <= MAX_WALL_CELLS && selection_next(walls, &cursor, check->scratch, &ref);) {
        const struct item *entry = space_entry(check->space, ref);
        if (entry->shape) {
            continue;
        }
        const struct collide_shape *shape = cell_kind_at(entry->grid, (uint32_t)ref)->shape;
        if (!before || ref != last + 1 || !extends_row(entry->grid, before, shape)) {
            parts += shape_part_count(shape);
            count += count > MAX_OBSTACLE_EDGES ? 0 : least_edges(shape);
        }
        last = ref;
        before = shape;
    }
    if (parts > MAX_WALL_CELLS) {
        return error_set(err, "the cells of the walls have more than %zu separate shapes",
                         MAX_WALL_CELLS);
    }
    return nav_check_edge_count(count, err);
}

/* The other walls stand for all agents alike, so rows of cells may be merged. */
static bool select_common_walls(struct check *check, const struct own_walls *own,
                                struct selection *out)
{
    const struct nav_settings *settings = nav_rule_settings(check);
    struct selector *named = ARENA_NEW(check->scratch, struct selector, 1);
    return named && selector_join(named, own->selector, check->scratch) &&
           (!nav_rule_from(check) || selector_join(named, nav_rule_from(check), check->scratch)) &&
           (!nav_rule_jumps(check) || !settings->avoid ||
            selector_join(named, settings->avoid, check->scratch)) &&
           selection_make(out, check->scratch, check->space, settings->obstacles, named);
}

/* A closed side is one step thick, so that a start on it settles inward. It ends where a body whose
 * centre is in the bounds cannot tell. */
static bool add_closed_sides(struct check *check, shape_array *walls)
{
    const struct nav_settings *settings = nav_rule_settings(check);
    box2 box = check->space->bounds->box;
    box2 far = box_grow(box, max64(settings->body.x, settings->body.y) + COLLIDE_UNIT);
    const box2 sides[NAV_SIDE_COUNT] = {
        [NAV_LEFT] = {{box.min.x - 1, far.min.y}, {box.min.x, far.max.y}},
        [NAV_RIGHT] = {{box.max.x, far.min.y}, {box.max.x + 1, far.max.y}},
        [NAV_TOP] = {{far.min.x, box.min.y - 1}, {far.max.x, box.min.y}},
        [NAV_BOTTOM] = {{far.min.x, box.max.y}, {far.max.x, box.max.y + 1}}};
    for (size_t side = 0; side < NAV_SIDE_COUNT; side++) {
        box2 wall = box_intersection(sides[side], BOX_RANGE);
        if (settings->is_closed[side] &&
            !shapes_add(check->scratch, walls, shape_rect(check->scratch, wall))) {
            return false;
        }
    }
    return true;
}

static const struct collide_shape *join_walls(struct check *check, const struct selection *common,
                                              const struct own_walls *own)
{
    const struct collide_shape *merged = selection_union(common, BOX_ALL, NO_ITEM, check->scratch);
    bool has_left_over = check->rule->except || nav_rule_settings(check)->via.count > 0;
    shape_array walls = {0};
    if (!shapes_add(check->scratch, &walls, merged) ||
        (has_left_over && !add_left_over(check, own, &walls)) || !add_closed_sides(check, &walls)) {
        return NULL;
    }
    return shape_union(check->scratch, walls);
}

/* Lists the hops of the rules of `via`, but for those from an empty shape, which none can reach. */
static bool list_hops(struct check *check, link_hop_array *hops, struct collide_error *err)
{
    const struct nav_settings *settings = nav_rule_settings(check);
    for (size_t i = 0; i < settings->via.count; i++) {
        if (!link_add_hops(check, settings->via.items[i].rule, hops, err)) {
            return false;
        }
    }
    size_t kept = 0;
    for (size_t i = 0; i < hops->count; i++) {
        if (!box_is_empty(space_item_box(check->space, hops->items[i].from))) {
            hops->items[kept++] = hops->items[i];
        }
    }
    hops->count = kept;
    return true;
}

static bool list_own_walls(struct check *check, const link_hop_array *hops, struct own_walls *own)
{
    const struct nav_settings *settings = nav_rule_settings(check);
    own->selector = ARENA_NEW(check->scratch, struct selector, 1);
    bool ok = own->selector &&
              selector_join(own->selector, settings->exits ? settings->exits : check->rule->select,
                            check->scratch);
    for (size_t i = 0; ok && hops->count > 0 && i < settings->via.count; i++) {
        ok = selector_join(own->selector, settings->via.items[i].rule->select, check->scratch);
    }
    ref_array *links = &own->links;
    for (size_t i = 0; ok && i < hops->count; i++) {
        item_ref from = hops->items[i].from;
        ok = find_ref(own->refs, from) || ARRAY_PUSH_IN(check->scratch, links, from);
    }
    refs_sort_unique(links);
    return ok;
}

static bool make_items(struct check *check, const struct own_walls *own,
                       struct nav_problem *problem)
{
    size_t first_link = own->refs->count;
    size_t count = first_link + own->links.count;
    struct nav_item *items = ARENA_NEW(check->scratch, struct nav_item, count + 1);
    for (size_t i = 0; items && i < count; i++) {
        item_ref ref = i < first_link ? own->refs->items[i] : own->links.items[i - first_link];
        struct item item;
        if (!space_item(check->space, ref, check->scratch, &item)) {
            return false;
        }
        items[i] = (struct nav_item){item.shape, is_wall(check, &item)};
    }
    problem->items = items;
    problem->item_count = count;
    problem->hop_only_count = own->links.count;
    return items != NULL;
}

static bool make_hops(struct check *check, const struct own_walls *own, const link_hop_array *links,
                      struct nav_problem *problem)
{
    struct nav_hop *hops = ARENA_NEW(check->scratch, struct nav_hop, links->count + 1);
    for (size_t i = 0; hops && i < links->count; i++) {
        item_ref from = links->items[i].from;
        const item_ref *selected = find_ref(own->refs, from);
        size_t item =
            selected ? (size_t)(selected - own->refs->items)
                     : own->refs->count + (size_t)(find_ref(&own->links, from) - own->links.items);
        hops[i] = (struct nav_hop){(uint32_t)item, links->items[i].landing};
    }
    problem->hops = hops;
    problem->hop_count = links->count;
    return hops != NULL;
}

bool nav_rule_problem(struct check *check, const ref_array *refs, struct nav_problem *problem,
                      link_hop_array *hops, struct collide_error *err)
{
    if (!list_hops(check, hops, err)) {
        return false;
    }
    struct own_walls own = {.refs = refs};
    struct selection common;
    if (!list_own_walls(check, hops, &own) || !select_common_walls(check, &own, &common)) {
        return error_memory(err);
    }
    if (!nav_rule_check_cells(check, &common, err)) {
        return false;
    }
    const struct nav_settings *settings = nav_rule_settings(check);
    *problem = (struct nav_problem){.walls = join_walls(check, &common, &own),
                                    .bounds = check->space->bounds,
                                    .body = settings->body,
                                    .settles = settings->settles,
                                    .has_within = settings->has_within,
                                    .within = settings->within,
                                    .needs_every_start = settings->every};
    bool ok =
        problem->walls && make_items(check, &own, problem) && make_hops(check, &own, hops, problem);
    return (ok && !check->scratch->failed) || error_memory(err);
}
