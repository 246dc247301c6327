#include "load/tiled/layout.h"

#include <math.h>
#include <string.h>

#include "load/import.h"

/* A staggered or hexagonal cell. Tiled halves in whole pixels, so an odd size loses one. */
struct hexagon {
    double side_x, side_y;   /* the length of the sides along each axis; one of them is 0 */
    double slant_x, slant_y; /* the reach of a slanting side */
    double width, height;
};

static struct hexagon hexagon_of(const struct layout *layout)
{
    double side = layout->orientation == HEXAGONAL ? layout->side_length : 0;
    struct hexagon cell = {.side_x = layout->stagger_x ? side : 0,
                           .side_y = layout->stagger_x ? 0 : side};
    cell.slant_x = trunc((layout->cell_width - cell.side_x) / 2);
    cell.slant_y = trunc((layout->cell_height - cell.side_y) / 2);
    cell.width = 2 * cell.slant_x + cell.side_x;
    cell.height = 2 * cell.slant_y + cell.side_y;
    return cell;
}

static bool is_staggered(const struct layout *layout)
{
    return layout->orientation == STAGGERED || layout->orientation == HEXAGONAL;
}

static bool check_cell_size(const struct layout *layout, struct collide_error *err)
{
    return (layout->cell_width > 0 && layout->cell_height > 0) ||
           error_set(err, "the map needs a tilewidth and a tileheight above 0");
}

static bool read_measures(const struct json *doc, struct layout *layout, struct collide_error *err)
{
    const struct {
        const char *key;
        double *out;
        int64_t least;
    } measures[] = {
        {"width", &layout->columns, 0},
        {"height", &layout->rows, 0},
        {"tilewidth", &layout->cell_width, 0},
        {"tileheight", &layout->cell_height, 0},
        {"hexsidelength", &layout->side_length, INT32_MIN},
        {"skewx", &layout->skew_x, INT32_MIN},
        {"skewy", &layout->skew_y, INT32_MIN},
    };
    for (size_t i = 0; i < COUNT_OF(measures); i++) {
        int64_t value = 0;
        const cJSON *node = json_get(doc->root, measures[i].key);
        if (!import_whole(doc, node, measures[i].least, INT32_MAX, &value, err)) {
            return false;
        }
        *measures[i].out = (double)value;
    }
    return true;
}

bool layout_read(const struct json *doc, struct layout *out, struct collide_error *err)
{
    static const char *const orientations[] = {"orthogonal", "isometric", "staggered", "hexagonal",
                                               "oblique"};
    static const char *const axes[] = {"y", "x"};
    static const char *const indexes[] = {"odd", "even"};
    const cJSON *root = doc->root;
    int orientation = ORTHOGONAL;
    int axis = 0;
    int index = 0;
    *out = (struct layout){0};
    if (!json_get_choice(doc, root, "orientation", orientations, COUNT_OF(orientations),
                         &orientation, err) ||
        !json_get_choice(doc, root, "staggeraxis", axes, 2, &axis, err) ||
        !json_get_choice(doc, root, "staggerindex", indexes, 2, &index, err) ||
        !json_get_flag(doc, root, "infinite", &out->infinite, err) ||
        !read_measures(doc, out, err)) {
        return false;
    }
    out->orientation = (enum orientation)orientation;
    out->stagger_x = axis;
    out->stagger_even = index;
    if (orientation != OBLIQUE) {
        out->skew_x = out->skew_y = 0;
    }
    return orientation == ORTHOGONAL || check_cell_size(out, err) || json_error_at(doc, root, err);
}

/* The x of the top corner of an isometric map. */
static double diamond_top(const struct layout *layout)
{
    return trunc(layout->rows * layout->cell_width / 2);
}

struct affine layout_projection(const struct layout *layout)
{
    double width = layout->cell_width;
    double height = layout->cell_height;
    if (layout->orientation == ISOMETRIC) {
        double across = width / (2 * height);
        return (struct affine){across, -across, 0.5, 0.5, diamond_top(layout), 0};
    }
    if (layout->orientation == OBLIQUE) {
        return (struct affine){1, layout->skew_x / height, layout->skew_y / width, 1, 0, 0};
    }
    return affine_move(0, 0);
}

/* Its columns are the steps of a column and of a row, and its move is that of an odd one. */
static struct affine steps_of(const struct layout *layout)
{
    double width = layout->cell_width;
    double height = layout->cell_height;
    if (layout->orientation == ISOMETRIC) {
        return (struct affine){width / 2, -width / 2, height / 2, height / 2, 0, 0};
    }
    if (!is_staggered(layout)) {
        return (struct affine){width, layout->skew_x, layout->skew_y, height, 0, 0};
    }
    struct hexagon cell = hexagon_of(layout);
    double sign = layout->stagger_even ? -1 : 1;
    if (layout->stagger_x) {
        return (struct affine){cell.slant_x + cell.side_x, 0, 0, cell.height, 0,
                               sign * cell.slant_y};
    }
    return (struct affine){cell.width, 0, 0, cell.slant_y + cell.side_y, sign * cell.slant_x, 0};
}

static bool round_vec(double x, double y, vec2 *out, struct collide_error *err)
{
    return fixed_round(x, &out->x, err) && fixed_round(y, &out->y, err);
}

bool layout_lattice(const struct layout *layout, struct lattice *out, struct collide_error *err)
{
    struct affine steps = steps_of(layout);
    if (!check_cell_size(layout, err)) {
        return false;
    }
    if (steps.xx * steps.yy == steps.xy * steps.yx) {
        return error_set(err, "the map's tile size and skew or side leave its cells on one line");
    }
    out->shift_by_column = layout->stagger_x;
    return round_vec(steps.xx, steps.yx, &out->column_step, err) &&
           round_vec(steps.xy, steps.yy, &out->row_step, err) &&
           round_vec(steps.dx, steps.dy, &out->shift, err);
}

struct affine layout_cell_corner(const struct layout *layout)
{
    if (layout->orientation == ISOMETRIC) {
        return affine_move(diamond_top(layout) - layout->cell_width / 2, layout->cell_height);
    }
    if (!is_staggered(layout)) {
        return affine_move(layout->skew_x, layout->cell_height);
    }
    /* Where the even ones are shifted, cell 0 is, and the lattice shifts the odd ones back. */
    struct affine steps = steps_of(layout);
    double height = hexagon_of(layout).height;
    return layout->stagger_even ? affine_move(-steps.dx, height - steps.dy)
                                : affine_move(0, height);
}

struct affine layout_cell_centre(const struct layout *layout)
{
    struct hexagon cell = {.width = layout->cell_width, .height = layout->cell_height};
    if (is_staggered(layout)) {
        cell = hexagon_of(layout);
    }
    return affine_then(layout_cell_corner(layout), affine_move(cell.width / 2, -cell.height / 2));
}

static bool give(enum shape_type type, const void *points, size_t count, double *xy,
                 struct figure *out)
{
    memcpy(xy, points, 2 * count * sizeof *xy);
    *out = (struct figure){.type = type, .xy = xy, .count = count};
    return true;
}

bool layout_cell_outline(const struct layout *layout, double *xy, struct figure *out)
{
    struct hexagon cell = hexagon_of(layout);
    if (layout->orientation == ISOMETRIC) {
        cell = (struct hexagon){.slant_x = layout->cell_width / 2,
                                .slant_y = layout->cell_height / 2,
                                .width = layout->cell_width,
                                .height = layout->cell_height};
    } else if (!is_staggered(layout)) {
        return false;
    }
    /* An octagon, two or four of whose sides have no length. */
    double left = cell.slant_x;
    double right = cell.slant_x + cell.side_x;
    double low = -cell.slant_y;
    double high = -cell.slant_y - cell.side_y;
    const double points[MAX_OUTLINE][2] = {
        {left, -cell.height},
        {right, -cell.height},
        {cell.width, high},
        {cell.width, low},
        {right, 0},
        {left, 0},
        {0, low},
        {0, high},
    };
    return give(SHAPE_POLYGON, points, MAX_OUTLINE, xy, out);
}

bool layout_area(const struct layout *layout, double *xy, struct figure *out)
{
    if (layout->infinite || layout->columns * layout->cell_width == 0 ||
        layout->rows * layout->cell_height == 0) {
        return false;
    }
    struct affine steps = steps_of(layout);
    double right = layout->columns * steps.xx;
    double bottom = layout->rows * steps.yy;
    if (is_staggered(layout)) {
        struct hexagon cell = hexagon_of(layout);
        double along = layout->stagger_x ? layout->columns : layout->rows;
        bool any_shifted = along > 1 || layout->stagger_even;
        right += layout->stagger_x || any_shifted ? cell.slant_x : 0;
        bottom += !layout->stagger_x || any_shifted ? cell.slant_y : 0;
    }
    if (steps.xy == 0 && steps.yx == 0) {
        return give(SHAPE_RECT, (const double[]){0, 0, right, bottom}, 2, xy, out);
    }
    double top = layout->orientation == ISOMETRIC ? diamond_top(layout) : 0;
    double lean = layout->rows * steps.xy;
    double drop = layout->columns * steps.yx;
    const double corners[] = {top,           0,          top + right, drop, top + right + lean,
                              bottom + drop, top + lean, bottom};
    return give(SHAPE_POLYGON, corners, 4, xy, out);
}
