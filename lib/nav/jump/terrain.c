/* Grows the walls by the walker's box, frames them and has them cut into cells. Surfaces and zones
 * go into one R-tree, and are clipped to a cell only when a flight enters it. */
#include "nav/jump/terrain.h"

#include "nav/jump/coarse_curves.h"
#include "nav/jump/surfaces.h"

enum {
    MOST_ROWS = 1024, /* that are cut only to keep cells low */
    FEW_PATCHES = 24,
    RISE_SLACK = 8, /* so that a jump clears a ledge of just its height */
    OWNER_HAZARD = NAV_OWNER_ITEM
};

box2 terrain_body_box(const struct terrain *terrain, box2 centres)
{
    vec2 body = terrain->problem->nav.body;
    return (box2){from_half_steps(vec_sub(centres.min, body)),
                  from_half_steps(vec_add(centres.max, body))};
}

/* A box in whole steps round all from which the walker may set out. */
static box2 box_of_footing(const struct jump_problem *problem, const box_array *starts)
{
    const struct nav_problem *nav = &problem->nav;
    box2 box = box_join(nav->bounds->box, box_join(nav->walls->box, problem->climbs->box));
    box = box_join(box, problem->platforms->box);
    for (size_t i = 0; i < nav->item_count; i++) {
        box = box_join(box, nav->items[i].shape->box);
    }
    for (size_t i = 0; i < nav->hop_count; i++) {
        box = box_join(box, (box2){nav->hops[i].landing, nav->hops[i].landing});
    }
    for (size_t i = 0; i < starts->count; i++) {
        box = box_join(box, starts->items[i]);
    }
    return box;
}

/* A closed side stops the body. An open one is where the body has wholly left, but for the top,
 * which no jump gets to. */
static bool make_frame(struct terrain *terrain, const box_array *starts, struct collide_error *err)
{
    const struct jump_problem *problem = terrain->problem;
    vec2 body = problem->nav.body;
    box2 footing = box_of_footing(problem, starts);
    int64_t headroom = problem->jump.y + 2 * max64(body.x, body.y) + COLLIDE_UNIT;
    box2 all = box_grow(box_join(footing, problem->hazards->box), problem->nav.within);
    if (!box_covers(box_grow(BOX_RANGE, -headroom), all)) {
        return error_set(err, "the map and a jump from its edge reach beyond +-1e9, where no way "
                              "can be traced");
    }
    vec2 half_extents = agent_half_extents(body);
    box2 open = box_in_half_steps(problem->nav.bounds->box, body);
    box2 closed = box_in_half_steps(problem->nav.bounds->box, vec_reversed(half_extents));
    open.min.y = 2 * (footing.min.y - headroom);
    const bool *is_closed = problem->is_closed;
    terrain->frame = (box2){{is_closed[NAV_LEFT] ? closed.min.x : open.min.x,
                             is_closed[NAV_TOP] ? closed.min.y : open.min.y},
                            {is_closed[NAV_RIGHT] ? closed.max.x : open.max.x,
                             is_closed[NAV_BOTTOM] ? closed.max.y : open.max.y}};
    return true;
}

static bool add_frame_edges(const struct terrain *terrain, obstacle_edge_array *edges,
                            struct arena *arena)
{
    box2 frame = terrain->frame;
    vec2 top_right = {frame.max.x, frame.min.y};
    vec2 bottom_left = {frame.min.x, frame.max.y};
    uint32_t floor = terrain->problem->is_closed[NAV_BOTTOM] ? NAV_OWNER_WALL : NAV_OWNER_BOUNDS;
    return ARRAY_PUSH_IN(arena, edges,
                         (struct obstacle_edge){frame.min, top_right, NAV_OWNER_BOUNDS}) &&
           ARRAY_PUSH_IN(arena, edges,
                         (struct obstacle_edge){frame.min, bottom_left, NAV_OWNER_BOUNDS}) &&
           ARRAY_PUSH_IN(arena, edges,
                         (struct obstacle_edge){top_right, frame.max, NAV_OWNER_BOUNDS}) &&
           ARRAY_PUSH_IN(arena, edges, (struct obstacle_edge){bottom_left, frame.max, floor});
}

/* The free space in which starts settle has the hazards as one more item that is a wall. */
static bool build_free_space(struct free_space *cspace, struct arena *arena,
                             struct terrain *terrain, struct collide_error *err)
{
    const struct jump_problem *problem = terrain->problem;
    struct nav_problem nav = problem->nav;
    struct nav_item *items = ARENA_NEW(arena, struct nav_item, nav.item_count + 1);
    if (!items) {
        return error_memory(err);
    }
    for (size_t i = 0; i < nav.item_count; i++) {
        items[i] = nav.items[i];
    }
    if (!shape_is_empty(problem->hazards)) {
        items[nav.item_count++] = (struct nav_item){problem->hazards, true};
    }
    nav.items = items;
    nav.settles = true;
    nav.keeps_round_walls = true;
    return coarsen_curves(arena, &nav.walls, problem, err) &&
           free_space_build(cspace, arena, &nav, NULL, err);
}

static bool settle_origins(struct terrain *terrain, struct free_space *cspace,
                           const box_array *starts)
{
    const struct nav_problem *nav = &terrain->problem->nav;
    for (size_t i = 0; i < starts->count + nav->hop_count; i++) {
        vec2 centre = i < starts->count ? centre_in_half_steps(starts->items[i])
                                        : to_half_steps(nav->hops[i - starts->count].landing);
        struct nav_start *origin = &terrain->origins[i];
        if (!nav_start_settle(cspace, centre, NAV_OWNER_NONE, origin)) {
            return false;
        }
        if (origin->status == NAV_START_USABLE &&
            !box_holds(box_grow(terrain->frame, -1), origin->off_edges)) {
            origin->status = NAV_START_OUT_OF_BOUNDS;
        }
    }
    return true;
}

/* Takes over the edges of the free space, but lets the walker a little way into the items. */
static bool gather_edges(const struct terrain *terrain, const struct free_space *cspace,
                         obstacle_edge_array *edges)
{
    *edges = cspace->edges;
    edges->count = 0;
    for (size_t i = 0; i < cspace->edges.count; i++) {
        if (cspace->edges.items[i].owner == NAV_OWNER_WALL) {
            edges->items[edges->count++] = cspace->edges.items[i];
        }
    }
    vec2 half_extents = half_extents_less(cspace->problem.body, ENTERED_INSET);
    obstacle_edge_array more = {0};
    bool ok = add_frame_edges(terrain, &more, cspace->arena);
    for (size_t i = 0; ok && i < cspace->wall_items.count; i++) {
        uint32_t item = cspace->wall_items.items[i];
        uint32_t owner = item == terrain_end_place(terrain) ? OWNER_HAZARD : NAV_OWNER_WALL;
        ok = obstacle_edges_add(&more, cspace->arena, cspace->problem.items[item].shape,
                                half_extents, owner);
    }
    ok = ok && obstacle_edges_normalise(&more, cspace->arena);
    for (size_t i = 0; ok && i < more.count; i++) {
        ok = ARRAY_PUSH_IN(cspace->arena, edges, more.items[i]);
    }
    return ok;
}

/* Of a level edge, only what bounds a free cell from below will ever be stood on. */
static bool add_floors(struct terrain *terrain, const obstacle_edge_array *edges)
{
    for (size_t i = 0; i < edges->count; i++) {
        const struct obstacle_edge *edge = &edges->items[i];
        if (edge->owner == NAV_OWNER_WALL && edge->a.y == edge->b.y &&
            !ARRAY_PUSH(&terrain->surfaces, trapezoid_of_segment(edge->a, edge->b))) {
            return false;
        }
    }
    return true;
}

static bool add_first_places(struct terrain *terrain, const struct cell_query *queries)
{
    size_t origin_count = terrain->start_count + terrain->problem->nav.hop_count;
    struct patch *patches = ARENA_NEW(terrain->arena, struct patch, origin_count + 1);
    bool ok = patches != NULL;
    for (size_t i = 0; ok && i < terrain_origin_place(terrain, origin_count); i++) {
        ok = ARRAY_PUSH_IN(terrain->arena, &terrain->places, NULL);
    }
    for (size_t i = 0; ok && i < origin_count; i++) {
        if (terrain->origins[i].status != NAV_START_USABLE) {
            continue;
        }
        assert(queries);
        const struct cell_query *query = queries++;
        if (query->cell == NO_CELL) { /* it is wedged between slopes, within rounding */
            terrain->origins[i].status = NAV_START_IN_WALL;
            continue;
        }
        patches[i] = (struct patch){trapezoid_of_box((box2){query->point, query->point}),
                                    terrain_origin_place(terrain, i), NO_ZONE, query->cell};
        terrain->places.items[patches[i].place] = &patches[i];
    }
    return ok;
}

/* Cells are kept low even where no wall cuts them, since falls are merged at their tops. */
static bool cut_cells(struct terrain *terrain, const box_array *starts, struct arena *scratch,
                      struct collide_error *err)
{
    struct free_space cspace;
    if (!build_free_space(&cspace, scratch, terrain, err)) {
        return false;
    }
    if (!settle_origins(terrain, &cspace, starts)) {
        return free_space_error(&cspace, err);
    }
    ARRAY(struct cell_query) queries = {0};
    obstacle_edge_array edges;
    bool ok = gather_edges(terrain, &cspace, &edges) && add_floors(terrain, &edges);
    for (size_t i = 0; ok && i < starts->count + terrain->problem->nav.hop_count; i++) {
        const struct nav_start *origin = &terrain->origins[i];
        ok = origin->status != NAV_START_USABLE ||
             ARRAY_PUSH_IN(scratch, &queries, (struct cell_query){origin->off_edges, NO_CELL});
    }
    if (!ok) {
        return error_memory(err);
    }
    box2 extent =
        box_join(terrain->frame, box_in_half_steps(cspace.problem.walls->box, (vec2){0, 0}));
    int64_t tallest = max64(terrain->rise, (extent.max.y - extent.min.y) / MOST_ROWS);
    if (!cell_map_build(&terrain->map, &edges, tallest, queries.items, queries.count, err)) {
        return false;
    }
    return add_first_places(terrain, queries.items) || error_memory(err);
}

static bool join_entered(struct terrain *terrain, struct collide_error *err)
{
    const struct nav_problem *nav = &terrain->problem->nav;
    shape_array shapes = {0};
    bool ok = shapes_add(terrain->arena, &shapes, terrain->problem->hazards);
    for (size_t i = 0; ok && i < nav->item_count; i++) {
        ok = !nav->items[i].is_wall || shapes_add(terrain->arena, &shapes, nav->items[i].shape);
    }
    terrain->entered = ok ? shape_group(terrain->arena, shapes.items, shapes.count) : NULL;
    return terrain->entered ? nav_tessellate(terrain->arena, &terrain->entered, err)
                            : error_memory(err);
}

static bool add_zone(struct terrain *terrain, struct zone zone, uint32_t place)
{
    return ARRAY_PUSH_IN(terrain->arena, &terrain->zones, (struct placed_zone){zone, place});
}

static bool add_end_zones(struct terrain *terrain)
{
    const struct jump_problem *problem = terrain->problem;
    uint32_t end = terrain_end_place(terrain);
    box2 frame = terrain->frame;
    const box2 sides[NAV_SIDE_COUNT] = {[NAV_LEFT] = {frame.min, {frame.min.x, frame.max.y}},
                                        [NAV_RIGHT] = {{frame.max.x, frame.min.y}, frame.max},
                                        [NAV_BOTTOM] = {{frame.min.x, frame.max.y}, frame.max}};
    bool ok = true;
    for (size_t side = 0; ok && side < NAV_SIDE_COUNT; side++) {
        ok = side == NAV_TOP || problem->is_closed[side] ||
             add_zone(terrain, zone_of_box(sides[side]), end);
    }
    for (size_t i = 0; ok && i < shape_part_count(problem->hazards); i++) {
        const struct collide_shape *hazard = shape_part(problem->hazards, i);
        ok = add_zone(terrain, zone_round(hazard, problem->nav.body, NULL), end);
    }
    return ok;
}

static bool add_item_zones(struct terrain *terrain)
{
    const struct nav_problem *nav = &terrain->problem->nav;
    const int64_t *within = nav->has_within ? &nav->within : NULL;
    bool ok = true;
    for (uint32_t i = 0; ok && i < nav->item_count; i++) {
        ok = add_zone(terrain, zone_round(nav->items[i].shape, nav->body, within), i);
    }
    return ok;
}

static box2 feature_box(const void *context, size_t i)
{
    const struct terrain *terrain = context;
    return i < terrain->surfaces.count
               ? trapezoid_box(&terrain->surfaces.items[i])
               : terrain->zones.items[i - terrain->surfaces.count].zone.outer;
}

bool terrain_build(struct terrain *terrain, struct arena *arena, const struct jump_problem *problem,
                   const box_array *starts, bool can_end, struct collide_error *err)
{
    assert(problem->nav.body.x > 0 && problem->jump.x > 0 && problem->jump.y > 0);
    *terrain = (struct terrain){
        .arena = arena,
        .problem = problem,
        .rise = 2 * (problem->jump.y + coarse_curve_error(problem)) + RISE_SLACK,
        .start_count = starts->count,
        .origins = ARENA_NEW(arena, struct nav_start, starts->count + problem->nav.hop_count + 1)};
    if (!terrain->origins) {
        return error_memory(err);
    }
    struct arena scratch = {0};
    bool ok = make_frame(terrain, starts, err) && cut_cells(terrain, starts, &scratch, err);
    arena_free(&scratch);
    if (!ok || !join_entered(terrain, err) ||
        !surfaces_add_platforms(&terrain->surfaces, problem, err) ||
        !surfaces_add_climbs(&terrain->surfaces, problem, err)) {
        return false;
    }
    if (!add_item_zones(terrain) || (can_end && !add_end_zones(terrain))) {
        return error_memory(err);
    }
    terrain->tree =
        rtree_build(arena, terrain->surfaces.count + terrain->zones.count, feature_box, terrain);
    terrain->contents =
        ARENA_NEW(arena, const struct cell_contents *, terrain->map.cells.count + 1);
    return !arena->failed || error_memory(err);
}

void terrain_free(struct terrain *terrain)
{
    cell_map_free(&terrain->map);
    free(terrain->surfaces.items);
    terrain->surfaces = (trapezoid_array){0};
}

/* The walker is let a little way into some obstacles, which bares a sliver of any surface that is
 * flush with one. */
static bool is_bared_sliver(const struct terrain *terrain, const struct trapezoid *area)
{
    box2 box = trapezoid_box(area);
    vec2 size = vec_sub(box.max, box.min);
    vec2 outer = half_extents_less(terrain->problem->nav.body, 2);
    vec2 inner = half_extents_less(terrain->problem->nav.body, ENTERED_INSET + 2);
    if (size.x <= ENTERED_INSET) {
        return agent_meets(terrain->entered, trapezoid_centre(area), (vec2){outer.x, inner.y});
    }
    return size.y > 0 && size.y <= ENTERED_INSET &&
           agent_meets(terrain->entered, trapezoid_centre(area), (vec2){inner.x, outer.y});
}

static bool add_foothold(struct terrain *terrain, uint32_t cell, struct trapezoid area)
{
    struct patch patch = {area, NO_PLACE, NO_ZONE, cell};
    return is_bared_sliver(terrain, &area) || ARRAY_PUSH_IN(terrain->arena, &terrain->found, patch);
}

/* What only touches the cell from above belongs to the cell there, and a single point may be the
 * end of an edge that is buried in a wall. */
static bool clip_surface(struct terrain *terrain, uint32_t cell, const struct trapezoid *surface)
{
    const struct trapezoid *room = &terrain->map.cells.items[cell].area;
    if (surface->bottom <= room->top ||
        (surface->top == room->bottom && surface->bottom > surface->top)) {
        return true;
    }
    struct trapezoid pieces[TRAPEZOID_PIECES];
    size_t count = trapezoid_intersect(surface, room, pieces);
    for (size_t i = 0; i < count; i++) {
        box2 box = trapezoid_box(&pieces[i]);
        if (!vec_equal(box.min, box.max) && !add_foothold(terrain, cell, pieces[i])) {
            return false;
        }
    }
    return true;
}

static bool clip_zone(struct terrain *terrain, uint32_t cell, uint32_t number)
{
    const struct placed_zone *zone = &terrain->zones.items[number];
    box2 box =
        box_intersection(zone->zone.outer, trapezoid_box(&terrain->map.cells.items[cell].area));
    struct patch patch = {trapezoid_of_box(box), zone->place, number, cell};
    return box_is_empty(box) || ARRAY_PUSH_IN(terrain->arena, &terrain->found, patch);
}

static bool add_slope(struct terrain *terrain, uint32_t cell, const int64_t side[2])
{
    const struct trapezoid *room = &terrain->map.cells.items[cell].area;
    return add_foothold(
        terrain, cell,
        trapezoid_of_segment((vec2){side[0], room->top}, (vec2){side[1], room->bottom}));
}

static bool find_patches(struct terrain *terrain, uint32_t number)
{
    const struct jump_cell *cell = &terrain->map.cells.items[number];
    const struct trapezoid *room = &cell->area;
    terrain->found.count = 0;
    bool ok = true;
    if (cell->is_wall[0] && room->left[1] > room->left[0]) {
        ok = add_slope(terrain, number, room->left);
    }
    if (ok && cell->is_wall[1] && room->right[1] < room->right[0]) {
        ok = add_slope(terrain, number, room->right);
    }
    struct probe probe = probe_box(trapezoid_box(room));
    struct rtree_cursor cursor;
    rtree_search(&cursor, terrain->tree, &probe);
    for (uint32_t i; ok && rtree_next(&cursor, &i);) {
        ok = i < terrain->surfaces.count
                 ? clip_surface(terrain, number, &terrain->surfaces.items[i])
                 : clip_zone(terrain, number, i - (uint32_t)terrain->surfaces.count);
    }
    return ok;
}

static box2 patch_box(const void *context, size_t i)
{
    return trapezoid_box(&((const struct patch *)context)[i].area);
}

const struct cell_contents *terrain_contents(struct terrain *terrain, uint32_t cell)
{
    static const struct cell_contents nothing = {0};
    if (terrain->contents[cell]) {
        return terrain->contents[cell];
    }
    if (!find_patches(terrain, cell)) {
        return NULL;
    }
    size_t count = terrain->found.count;
    if (count == 0) {
        terrain->contents[cell] = &nothing;
        return &nothing;
    }
    struct arena *arena = terrain->arena;
    struct cell_contents *contents = ARENA_NEW(arena, struct cell_contents, 1);
    struct patch *patches = arena_copy(arena, terrain->found.items, count * sizeof *patches);
    if (!contents || !patches || !ARRAY_ROOM_IN(arena, &terrain->places, count)) {
        return NULL;
    }
    for (size_t i = 0; i < count; i++) {
        if (patches[i].zone == NO_ZONE) {
            patches[i].place = (uint32_t)terrain->places.count;
            terrain->places.items[terrain->places.count++] = &patches[i];
        }
    }
    *contents = (struct cell_contents){
        patches, count, count > FEW_PATCHES ? rtree_build(arena, count, patch_box, patches) : NULL};
    terrain->contents[cell] = contents;
    return arena->failed ? NULL : contents;
}

struct flight terrain_flight(const struct terrain *terrain, uint32_t place, int64_t high,
                             int64_t low, double scale)
{
    const struct patch *patch = terrain->places.items[place];
    vec2 jump = to_half_steps(terrain->problem->jump);
    struct jump_arc arc = {scale * (double)jump.x, scale * (double)jump.y};
    return (struct flight){patch->area, patch->cell, high, low, terrain->rise, arc};
}
