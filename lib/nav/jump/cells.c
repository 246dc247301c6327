/* Trapezoidal decomposition by a scanline with an active edge table, as in polygon filling. The
 * line stops at each vertex and crossing and there visits every active edge, so r rows of a edges
 * take O(r a), which is about linear for tiles. A cell goes on down for as long as its sides do.
 *
 * trapezoids.c cannot serve here, as it keeps no shapes. Unlike the textbook's, crossings happen at
 * whole heights: two edges change places up to a half step early, and the stretch between them is
 * barred there, so that rounding opens no way into a wall. */
#include "nav/jump/cells.h"

#include "base/limits.h"

struct active_edge {
    vec2 top, bottom;
    double slope;      /* of x by y */
    int64_t x, next_x; /* on the line, and a half step below it */
    uint32_t id;
    uint32_t cell;  /* to its right, or NO_CELL */
    uint32_t right; /* the id of that cell's other side */
    bool is_wall;
};

/* A level edge, or the stretch between two edges that cross. */
struct bar {
    int64_t y;
    struct x_range range;
};

/* The top or the bottom of a cell. */
struct cell_end {
    struct x_range range;
    uint32_t cell;
};

typedef ARRAY(struct active_edge) active_edge_array;
typedef ARRAY(struct bar) bar_array;
typedef ARRAY(struct cell_end) cell_end_array;

struct scanline {
    struct cell_map *map;
    struct arena arena;
    int64_t y;
    size_t work; /* of MAX_JUMP_ROW_EDGES */

    /* Each is sorted by y, and followed by how many of it the line has passed. */
    ARRAY(int64_t) stops;
    size_t next_stop;
    active_edge_array upright;
    size_t next_upright;
    bar_array level;
    size_t next_level;
    ARRAY(struct cell_query *) queries;
    size_t next_query;

    active_edge_array above, active; /* the table just above the line, and just below it */
    bar_array bars;                  /* on the line */
    cell_end_array closed, opened;
};

static int64_t edge_x(const struct active_edge *edge, int64_t y)
{
    if (edge->top.x == edge->bottom.x) {
        return edge->top.x;
    }
    return segment_floor_at((vec2){edge->top.y, edge->top.x},
                            (vec2){edge->bottom.y, edge->bottom.x}, y);
}

static int by_top(const void *a, const void *b)
{
    const struct active_edge *f = a;
    const struct active_edge *g = b;
    int order = COMPARE(f->top.y, g->top.y);
    order = order ? order : COMPARE(f->top.x, g->top.x);
    order = order ? order : COMPARE(f->slope, g->slope);
    return order ? order : COMPARE(f->id, g->id);
}

static int by_bar(const void *a, const void *b)
{
    const struct bar *f = a;
    const struct bar *g = b;
    return f->y != g->y ? COMPARE(f->y, g->y) : COMPARE(f->range.low, g->range.low);
}

static int by_query_height(const void *a, const void *b)
{
    return COMPARE((*(struct cell_query *const *)a)->point.y,
                   (*(struct cell_query *const *)b)->point.y);
}

static bool file_edge(struct scanline *line, const struct obstacle_edge *edge)
{
    vec2 top = edge->a.y < edge->b.y ? edge->a : edge->b;
    vec2 bottom = edge->a.y < edge->b.y ? edge->b : edge->a;
    if (top.y == bottom.y) {
        struct bar bar = {top.y, {min64(top.x, bottom.x), max64(top.x, bottom.x)}};
        return ARRAY_PUSH_IN(&line->arena, &line->level, bar);
    }
    struct active_edge upright = {.top = top,
                                  .bottom = bottom,
                                  .slope = (double)(bottom.x - top.x) / (double)(bottom.y - top.y),
                                  .x = top.x,
                                  .id = (uint32_t)line->upright.count,
                                  .cell = NO_CELL,
                                  .is_wall = edge->owner == NAV_OWNER_WALL};
    return ARRAY_PUSH(&line->upright, upright);
}

static bool add_stop(struct scanline *line, int64_t y)
{
    bool repeats = line->stops.count > 0 && line->stops.items[line->stops.count - 1] == y;
    return repeats || ARRAY_PUSH_IN(&line->arena, &line->stops, y);
}

/* The heights at which edges begin. The table itself tells where they end. */
static bool list_stops(struct scanline *line)
{
    bool ok = true;
    for (size_t i = 0; ok && i < line->level.count; i++) {
        ok = add_stop(line, line->level.items[i].y);
    }
    for (size_t i = 0; ok && i < line->upright.count; i++) {
        ok = add_stop(line, line->upright.items[i].top.y);
    }
    ARRAY_SORT(&line->stops, compare_int64);
    size_t count = line->stops.count;
    line->stops.count = 0;
    for (size_t i = 0; ok && i < count; i++) {
        ok = add_stop(line, line->stops.items[i]);
    }
    return ok;
}

static size_t stops_above(const struct scanline *line, int64_t y)
{
    size_t low = 0;
    for (size_t high = line->stops.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (line->stops.items[middle] < y) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* What the scan is sure to cost, so that a map past the limit is refused before it. */
static size_t least_work(const struct scanline *line)
{
    size_t work = 0;
    for (size_t i = 0; i < line->upright.count; i++) {
        const struct active_edge *edge = &line->upright.items[i];
        work += stops_above(line, edge->bottom.y) - stops_above(line, edge->top.y);
    }
    return work;
}

static bool prepare(struct scanline *line, const obstacle_edge_array *edges,
                    struct cell_query *queries, size_t query_count)
{
    bool ok = true;
    for (size_t i = 0; ok && i < edges->count; i++) {
        ok = file_edge(line, &edges->items[i]);
    }
    for (size_t i = 0; ok && i < query_count; i++) {
        ok = ARRAY_PUSH_IN(&line->arena, &line->queries, &queries[i]);
    }
    ARRAY_SORT(&line->upright, by_top);
    ARRAY_SORT(&line->level, by_bar);
    ARRAY_SORT(&line->queries, by_query_height);
    return ok && list_stops(line);
}

static bool begins_here(const struct scanline *line, size_t upright)
{
    return upright < line->upright.count && line->upright.items[upright].top.y == line->y;
}

/* Merges the edges that go on below the line with those that begin on it, by x. */
static bool merge_edges(struct scanline *line)
{
    active_edge_array spare = line->above;
    line->above = line->active;
    line->active = spare;
    line->active.count = 0;
    size_t end = line->next_upright;
    while (begins_here(line, end)) {
        end++;
    }
    if (!ARRAY_ROOM_IN(&line->arena, &line->active, line->above.count + end - line->next_upright)) {
        return false;
    }
    active_edge_array *active = &line->active;
    for (size_t i = 0; i < line->above.count; i++) {
        struct active_edge *old = &line->above.items[i];
        old->x = edge_x(old, line->y);
        while (line->next_upright < end && line->upright.items[line->next_upright].x < old->x) {
            active->items[active->count++] = line->upright.items[line->next_upright++];
        }
        if (old->bottom.y > line->y) {
            active->items[active->count++] = *old;
        }
    }
    while (line->next_upright < end) {
        active->items[active->count++] = line->upright.items[line->next_upright++];
    }
    return true;
}

static bool goes_right_of(const struct active_edge *f, const struct active_edge *g)
{
    return f->next_x != g->next_x ? f->next_x > g->next_x : f->slope > g->slope;
}

/* An insertion sort into the order below the line, with a bar for each crossing. */
static bool sort_edges(struct scanline *line)
{
    struct active_edge *edges = line->active.items;
    for (size_t i = 0; i < line->active.count && line->work <= MAX_JUMP_ROW_EDGES; i++) {
        edges[i].next_x = edge_x(&edges[i], line->y + 1);
        if (i == 0 || !goes_right_of(&edges[i - 1], &edges[i])) {
            continue;
        }
        struct active_edge moved = edges[i];
        struct bar bar = {line->y, {moved.x, moved.x}};
        size_t at = i;
        for (; at > 0 && goes_right_of(&edges[at - 1], &moved); at--) {
            edges[at] = edges[at - 1];
            bar.range.low = min64(bar.range.low, edges[at].x);
            bar.range.high = max64(bar.range.high, edges[at].x);
        }
        edges[at] = moved;
        line->work += i - at;
        if (bar.range.low < bar.range.high && !ARRAY_PUSH_IN(&line->arena, &line->bars, bar)) {
            return false;
        }
    }
    return true;
}

/* Adds the level edges to the bars, and leaves these sorted and apart. */
static bool gather_bars(struct scanline *line)
{
    bar_array *bars = &line->bars;
    bool is_sorted = bars->count == 0;
    while (line->next_level < line->level.count &&
           line->level.items[line->next_level].y == line->y) {
        if (!ARRAY_PUSH_IN(&line->arena, bars, line->level.items[line->next_level++])) {
            return false;
        }
    }
    if (!is_sorted) {
        ARRAY_SORT(bars, by_bar);
    }
    size_t kept = 0;
    for (size_t i = 0; i < bars->count; i++) {
        struct x_range *last = kept > 0 ? &bars->items[kept - 1].range : NULL;
        if (last && bars->items[i].range.low <= last->high) {
            last->high = max64(last->high, bars->items[i].range.high);
        } else {
            bars->items[kept++] = bars->items[i];
        }
    }
    bars->count = kept;
    return true;
}

/* Gives the first bar that ends right of x, or NULL. *next only grows, from 0. */
static const struct x_range *bar_after(const struct scanline *line, size_t *next, int64_t x)
{
    while (*next < line->bars.count && line->bars.items[*next].range.high <= x) {
        ++*next;
    }
    return *next < line->bars.count ? &line->bars.items[*next].range : NULL;
}

/* A cell that goes on is marked by a bottom below the line. */
static bool open_cells(struct scanline *line, bool cuts_all)
{
    size_t next_bar = 0;
    line->opened.count = 0;
    for (size_t i = 0; i < line->active.count; i++) {
        struct active_edge *left = &line->active.items[i];
        const struct active_edge *right = left + 1;
        if (i + 1 == line->active.count ||
            (left->next_x == right->next_x && left->slope == right->slope)) {
            left->cell = NO_CELL;
            continue;
        }
        const struct x_range *bar = bar_after(line, &next_bar, left->x);
        if (left->cell != NO_CELL && left->right == right->id && !cuts_all &&
            !(bar && bar->low < right->x)) {
            line->map->cells.items[left->cell].area.bottom = line->y + 1;
            continue;
        }
        left->cell = (uint32_t)line->map->cells.count;
        left->right = right->id;
        struct jump_cell cell = {.area = {line->y, line->y + 1, {left->x}, {right->x}},
                                 .is_wall = {left->is_wall, right->is_wall}};
        struct cell_end top = {{left->x, right->x}, left->cell};
        if (!ARRAY_PUSH(&line->map->cells, cell) ||
            !ARRAY_PUSH_IN(&line->arena, &line->opened, top)) {
            return false;
        }
    }
    return true;
}

static bool close_cells(struct scanline *line)
{
    line->closed.count = 0;
    for (size_t i = 0; i + 1 < line->above.count; i++) {
        const struct active_edge *left = &line->above.items[i];
        if (left->cell == NO_CELL || line->map->cells.items[left->cell].area.bottom > line->y) {
            continue;
        }
        struct cell_end bottom = {{left->x, left[1].x}, left->cell};
        struct trapezoid *area = &line->map->cells.items[left->cell].area;
        area->bottom = line->y;
        area->left[1] = bottom.range.low;
        area->right[1] = bottom.range.high;
        if (!ARRAY_PUSH_IN(&line->arena, &line->closed, bottom)) {
            return false;
        }
    }
    return true;
}

static void extend_run(struct portal_run *run, size_t portal)
{
    if (run->count == 0) {
        run->first = (uint32_t)portal;
    }
    run->count = (uint32_t)portal - run->first + 1;
}

/* Adds a portal for each stretch of the range that is not barred. */
static bool join_cells(struct scanline *line, size_t *next_bar, struct cell_portal whole)
{
    struct cell_map *map = line->map;
    for (int64_t x = whole.range.low; x < whole.range.high;) {
        const struct x_range *bar = bar_after(line, next_bar, x);
        struct cell_portal portal = whole;
        portal.range.low = x;
        portal.range.high = bar ? min64(bar->low, whole.range.high) : whole.range.high;
        x = bar ? bar->high : whole.range.high;
        if (portal.range.low >= portal.range.high) {
            continue;
        }
        extend_run(&map->cells.items[portal.above].down, map->portals.count);
        extend_run(&map->cells.items[portal.below].up, map->portals.count);
        if (!ARRAY_PUSH(&map->portals, portal)) {
            return false;
        }
    }
    return true;
}

static bool add_portals(struct scanline *line)
{
    size_t next_bar = 0;
    for (size_t i = 0, j = 0; i < line->closed.count && j < line->opened.count;) {
        const struct cell_end *above = &line->closed.items[i];
        const struct cell_end *below = &line->opened.items[j];
        struct cell_portal whole = {x_range_common(above->range, below->range), above->cell,
                                    below->cell};
        if (!join_cells(line, &next_bar, whole)) {
            return false;
        }
        if (above->range.high < below->range.high) {
            i++;
        } else {
            j++;
        }
    }
    return true;
}

/* The next height at which an edge begins, ends or crosses another, if that is above `limit`. */
static int64_t next_height(struct scanline *line, int64_t limit)
{
    while (line->next_stop < line->stops.count && line->stops.items[line->next_stop] <= line->y) {
        line->next_stop++;
    }
    if (line->next_stop < line->stops.count) {
        limit = min64(limit, line->stops.items[line->next_stop]);
    }
    const struct active_edge *edges = line->active.items;
    for (size_t i = 0; i < line->active.count; i++) {
        limit = min64(limit, edges[i].bottom.y);
        if (i == 0 || edges[i - 1].slope <= edges[i].slope) {
            continue;
        }
        double gap = (double)(edges[i].next_x - edges[i - 1].next_x);
        double drop = gap / (edges[i - 1].slope - edges[i].slope) * (1 - 0x1p-45);
        if (drop < (double)(limit - line->y - 1)) {
            limit = min64(limit, line->y + 1 + (int64_t)drop);
        }
    }
    return limit;
}

static void answer_queries(struct scanline *line, int64_t bottom)
{
    for (; line->next_query < line->queries.count; line->next_query++) {
        struct cell_query *query = line->queries.items[line->next_query];
        if (query->point.y >= bottom) {
            return;
        }
        size_t low = 0;
        for (size_t high = line->active.count; low < high;) {
            size_t middle = low + (high - low) / 2;
            if (edge_x(&line->active.items[middle], query->point.y) < query->point.x) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        query->cell = low > 0 ? line->active.items[low - 1].cell : NO_CELL;
    }
}

static bool is_within_limits(const struct scanline *line)
{
    return line->work <= MAX_JUMP_ROW_EDGES && line->map->cells.count <= MAX_JUMP_CELLS;
}

static bool scan(struct scanline *line, int64_t tallest)
{
    int64_t next_cut = line->y;
    while (is_within_limits(line) &&
           (line->active.count > 0 || line->next_upright < line->upright.count)) {
        bool cuts_all = line->y >= next_cut;
        next_cut = cuts_all ? line->y + tallest : next_cut;
        line->bars.count = 0;
        if (!merge_edges(line) || !sort_edges(line) || !gather_bars(line) ||
            !open_cells(line, cuts_all) || !close_cells(line) || !add_portals(line)) {
            return false;
        }
        line->work += line->active.count;
        int64_t bottom = next_height(line, next_cut);
        answer_queries(line, bottom);
        line->y = bottom;
    }
    return true;
}

bool cell_map_build(struct cell_map *map, const obstacle_edge_array *edges, int64_t tallest,
                    struct cell_query *queries, size_t query_count, struct collide_error *err)
{
    assert(tallest > 0);
    struct scanline line = {.map = map};
    bool ok = prepare(&line, edges, queries, query_count);
    if (ok && least_work(&line) > MAX_JUMP_ROW_EDGES) {
        line.work = MAX_JUMP_ROW_EDGES + 1;
    } else if (ok && line.stops.count > 0) {
        line.y = line.stops.items[0];
        ok = scan(&line, tallest);
    }
    free(line.upright.items);
    arena_free(&line.arena);
    if (!ok) {
        return error_memory(err);
    }
    if (line.work > MAX_JUMP_ROW_EDGES) {
        return error_set(err,
                         "the map is too large for \"jump\": its rows, one at the height of each "
                         "corner, cut the walls more than %zu times",
                         MAX_JUMP_ROW_EDGES);
    }
    return map->cells.count <= MAX_JUMP_CELLS ||
           error_set(err,
                     "the map is too large for \"jump\": its walls cut it into more than %zu "
                     "trapezoids",
                     MAX_JUMP_CELLS);
}

void cell_map_free(struct cell_map *map)
{
    free(map->cells.items);
    free(map->portals.items);
    *map = (struct cell_map){0};
}
