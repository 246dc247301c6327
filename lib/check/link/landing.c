#include "check/link/landing.h"

#include "check/link/settings.h"
#include "check/message.h"
#include "format/number.h"
#include "map/tile_grid.h"

/* The check as it would be in a space of the destination, for describing what lies there. */
static struct check check_in(const struct check *check, const struct link_destination *to,
                             size_t space)
{
    struct check there = *check;
    there.map = to->index->map;
    there.space = &to->index->spaces[space];
    there.space_position = space;
    return there;
}

static ref_array without_targets(ref_array refs, size_t space, map_item_array targets)
{
    size_t kept = 0;
    for (size_t i = 0; i < refs.count; i++) {
        const struct map_item_ref wall = {space, refs.items[i]};
        if (!targets.count ||
            !bsearch(&wall, targets.items, targets.count, sizeof wall, compare_map_items)) {
            refs.items[kept++] = wall.ref;
        }
    }
    refs.count = kept;
    return refs;
}

/* Those of the items that the shape overlaps, or on a seam between them those that it hits. */
static ref_array items_met(const struct space *space, ref_array refs,
                           const struct collide_shape *shape, struct arena *scratch)
{
    const struct question overlaps = {.relation = COLLIDE_OVERLAPS};
    ref_array deep = {0};
    ref_array hit = {0};
    struct item wall;
    for (size_t i = 0; i < refs.count && space_item(space, refs.items[i], scratch, &wall); i++) {
        if (shape_relate(shape, wall.shape, &overlaps, scratch)) {
            (void)ARRAY_PUSH_IN(scratch, &deep, refs.items[i]);
        } else if (shape_hits(shape, wall.shape, 0)) {
            (void)ARRAY_PUSH_IN(scratch, &hit, refs.items[i]);
        }
    }
    return deep.count ? deep : hit;
}

static const struct collide_shape *body_at(vec2 centre, vec2 size, struct arena *scratch)
{
    if (size.x == 0) {
        return shape_point(scratch, centre);
    }
    vec2 least = {centre.x - size.x / 2, centre.y - size.y / 2};
    return shape_rect(scratch, (box2){least, vec_add(least, size)});
}

/* Says which walls the landing is in, to follow the place that the link leads to. Gives NULL if it
 * is clear, or memory runs out. */
static const char *describe_walls(struct check *check, const struct link_destination *to,
                                  const struct link_landing *landing, map_item_array targets)
{
    const struct link_settings *settings = check->rule->settings;
    const struct question overlaps = {.relation = COLLIDE_OVERLAPS};
    struct arena *scratch = check->scratch;
    if (!to->index->walls || !landing->has_point) {
        return NULL;
    }
    struct arena_mark mark = arena_mark(scratch);
    const struct selection *walls = &to->index->walls[landing->space];
    const struct collide_shape *body = body_at(landing->point, settings->body, scratch);
    if (!body) {
        return NULL;
    }
    ref_array near = selection_near(walls, probe_shape(body, 0), scratch);
    near = without_targets(near, landing->space, targets);
    const struct collide_shape *solid = selection_union_of(walls, near, NO_ITEM, scratch);
    if (!solid || !shape_relate(body, solid, &overlaps, scratch)) {
        arena_rewind(scratch, mark);
        return NULL;
    }
    struct check there = check_in(check, to, landing->space);
    ref_array met = items_met(walls->space, near, body, scratch);
    const char *names = describe_items(&there, met.items, met.count);
    if (settings->body.x == 0) {
        return arena_printf(scratch, "and lands in %s", names);
    }
    return arena_printf(scratch, "where a body of %s x %s overlaps %s",
                        fixed_text(settings->body.x).text, fixed_text(settings->body.y).text,
                        names);
}

static struct link_landing landing_on(const struct link_index *index, struct map_item_ref target)
{
    const struct space *space = &index->spaces[target.space];
    struct item item = space_item_unshaped(space, target.ref);
    box2 box = space_item_box(space, target.ref);
    return (struct link_landing){
        .map = index->map,
        .level = item.attributes->layer->level,
        .space = target.space,
        .line = item.line,
        .has_point = !box_is_empty(box),
        .point = box_is_empty(box) ? (vec2){0, 0} : box_centre(box),
    };
}

bool link_land_on(struct check *check, const struct link_destination *to,
                  const struct target_query *query, struct link_verdict *out,
                  struct collide_error *err)
{
    struct arena *scratch = check->scratch;
    *out = (struct link_verdict){0};
    map_item_array targets = link_index_find(to->index, query, scratch);
    if (targets.count == 0 && to->index->map->errors.count > 0) {
        return error_set(err, "its target may be in a level that could not be read");
    }
    if (targets.count == 0) {
        out->fault =
            arena_printf(scratch, "leads to %s in %s, but there is no such item%s", query->text,
                         to->name, link_index_explain(to->index, query, scratch));
        return true;
    }
    struct link_landing *landings = ARENA_NEW(scratch, struct link_landing, targets.count);
    if (!landings) {
        return error_memory(err);
    }
    for (size_t i = 0; i < targets.count; i++) {
        landings[i] = landing_on(to->index, targets.items[i]);
        const char *walls = describe_walls(check, to, &landings[i], targets);
        if (walls) {
            struct check there = check_in(check, to, landings[i].space);
            const char *fault =
                arena_printf(scratch, "leads to %s in %s, %s",
                             describe_item(&there, targets.items[i].ref), to->name, walls);
            *out = (struct link_verdict){fault, &landings[i], 1};
            return true;
        }
    }
    *out = (struct link_verdict){NULL, landings, targets.count};
    return true;
}

/* Reads "X,Y", with any white space round each number. */
static bool parse_pair(const char *text, double *x, double *y)
{
    text = skip_spaces(text);
    if (!number_scan(&text, x)) {
        return false;
    }
    text = skip_spaces(text);
    if (*text != ',') {
        return false;
    }
    text = skip_spaces(text + 1);
    return number_scan(&text, y) && !*skip_spaces(text);
}

/* Gives false if the centre is out of range. */
static bool cell_centre(const struct level *level, double column, double row, vec2 *out)
{
    const struct lattice *cells = level->cells;
    double steps = (double)chebyshev_distance(cells->column_step, (vec2){0, 0}) * fabs(column) +
                   (double)chebyshev_distance(cells->row_step, (vec2){0, 0}) * fabs(row);
    if (!(steps <= (double)FIXED_MAX)) {
        return false;
    }
    int64_t c = (int64_t)column;
    int64_t r = (int64_t)row;
    vec2 offset = {c * cells->column_step.x + r * cells->row_step.x,
                   c * cells->column_step.y + r * cells->row_step.y};
    if ((cells->shift_by_column ? c : r) & 1) {
        offset = vec_add(offset, cells->shift);
    }
    *out = vec_add(level->first_centre, offset);
    return true;
}

/* Gives false if the point is out of range. */
static bool pixel_point(vec2 origin, double x, double y, vec2 *out)
{
    struct collide_error unwanted;
    if (!fixed_round(x, &out->x, &unwanted) || !fixed_round(y, &out->y, &unwanted)) {
        return false;
    }
    *out = vec_add(*out, origin);
    return true;
}

/* What a pair of numbers is measured in: one level, or a space of several. */
struct frame {
    const struct level *level; /* NULL for several */
    size_t space;
    const struct collide_shape *area; /* NULL if it has no edge */
};

static bool choose_frame(const struct link_destination *to, bool needs_cells, struct frame *out,
                         struct collide_error *err)
{
    const struct map *map = to->index->map;
    if (to->level) {
        *out = (struct frame){to->level, to->space, to->level->area};
    } else if (map->spaces.count == 1 && map->spaces.items[0]->levels.count > 0) {
        const struct space *space = map->spaces.items[0];
        *out = (struct frame){space->levels.count == 1 ? space->levels.items[0] : NULL,
                              .area = space->bounds};
    } else {
        return error_set(err, "the levels of %s share no coordinates for \"at\"; use \"target\"",
                         to->name);
    }
    if (needs_cells && (!out->level || !out->level->cells)) {
        return error_set(err, "\"unit\": \"cell\" needs one grid of cells, which %s does not have",
                         to->name);
    }
    return true;
}

/* As in " of 20 x 15 cells", for a map that is a plain rectangle. Otherwise it gives "". */
static const char *describe_size(const struct frame *frame, bool in_cells, struct arena *scratch)
{
    if (!frame->level || !frame->area || !frame->area->is_box) {
        return "";
    }
    vec2 size = vec_sub(frame->area->box.max, frame->area->box.min);
    const struct lattice *cells = frame->level->cells;
    struct strbuf text = {.arena = scratch};
    if (!in_cells) {
        strbuf_printf(&text, " of %s x %s px", fixed_text(size.x).text, fixed_text(size.y).text);
    } else if (lattice_is_rectangular(cells)) {
        strbuf_printf(&text, " of %lld x %lld cells", (long long)(size.x / cells->column_step.x),
                      (long long)(size.y / cells->row_step.y));
    }
    return strbuf_text(&text);
}

/* The cells just beyond a staggered or hexagonal map have their centres on its edge. */
static bool is_on_map(const struct frame *frame, const struct collide_shape *dot, bool in_cells,
                      struct arena *scratch)
{
    const struct question overlaps = {.relation = COLLIDE_OVERLAPS};
    if (!frame->area) {
        return true;
    }
    if (in_cells && !vec_equal(frame->level->cells->shift, (vec2){0, 0})) {
        return shape_relate(dot, frame->area, &overlaps, scratch);
    }
    return shape_hits(dot, frame->area, 0);
}

bool link_land_at(struct check *check, const struct link_destination *to, const char *at,
                  struct link_verdict *out, struct collide_error *err)
{
    const struct link_settings *settings = check->rule->settings;
    struct arena *scratch = check->scratch;
    bool in_cells = settings->at_cell;
    *out = (struct link_verdict){0};
    struct frame frame;
    if (!choose_frame(to, in_cells, &frame, err)) {
        return false;
    }
    double x;
    double y;
    if (!parse_pair(at, &x, &y) || (in_cells && (x != floor(x) || y != floor(y)))) {
        out->fault = arena_printf(scratch, "leads to '%.*s' in %s, which is no pair of %snumbers",
                                  text_excerpt(at, 80), at, to->name, in_cells ? "whole " : "");
        return true;
    }
    vec2 point = {0, 0};
    vec2 origin = frame.level ? frame.level->origin : point;
    bool in_range =
        in_cells ? cell_centre(frame.level, x, y, &point) : pixel_point(origin, x, y, &point);
    in_range = in_range && chebyshev_distance(point, (vec2){0, 0}) <= FIXED_MAX;
    const struct collide_shape *dot = shape_point(scratch, in_range ? point : origin);
    struct link_landing *landing = ARENA_NEW(scratch, struct link_landing, 1);
    if (!dot || !landing) {
        return error_memory(err);
    }
    const struct space *space = &to->index->spaces[frame.space];
    const struct level *level =
        frame.level ? frame.level : space_level_at(space, dot, space->levels.items[0]);
    *landing = (struct link_landing){to->index->map, level,    frame.space,
                                     level->line,    in_range, dot->box.min};
    *out = (struct link_verdict){NULL, landing, 1};

    const char *wrong = NULL;
    if (!in_range || !is_on_map(&frame, dot, in_cells, scratch)) {
        wrong = arena_printf(scratch, "which is off the map%s",
                             describe_size(&frame, in_cells, scratch));
    } else {
        wrong = describe_walls(check, to, landing, (map_item_array){0});
    }
    if (wrong) {
        out->fault = arena_printf(scratch, "leads to %s%.*s in %s, %s", in_cells ? "cell " : "",
                                  text_excerpt(at, 80), at, to->name, wrong);
    }
    return true;
}
