/* The one placement routine: the shape that an object or a cell has on the screen. */
#include <inttypes.h>
#include <math.h>

#include "geom/repeated_vertex.h"
#include "load/tiled/layout.h"
#include "load/tiled/reader.h"

/* The object about its own (x, y), before it is projected or turned. xy holds two points. */
static struct figure figure_of(const struct tiled_object *object, double *xy)
{
    double width = object->width;
    double height = object->height;
    xy[0] = xy[1] = 0;
    xy[2] = width;
    xy[3] = height;
    if (object->kind == KIND_POLYGON || object->kind == KIND_POLYLINE) {
        enum shape_type type = object->kind == KIND_POLYGON ? SHAPE_POLYGON : SHAPE_POLYLINE;
        return (struct figure){.type = type, .xy = object->xy, .count = object->point_count};
    }
    if (object->kind == KIND_POINT || (width == 0 && height == 0)) {
        return (struct figure){.type = SHAPE_POINT, .xy = xy, .count = 1};
    }
    if (object->kind == KIND_ELLIPSE) {
        xy[0] = width / 2;
        xy[1] = height / 2;
        return (struct figure){
            .type = SHAPE_ELLIPSE, .xy = xy, .count = 1, .rx = fabs(xy[0]), .ry = fabs(xy[1])};
    }
    if (object->kind == KIND_CAPSULE) {
        double radius = fmin(fabs(width), fabs(height)) / 2;
        xy[0] = copysign(radius, width);
        xy[1] = copysign(radius, height);
        xy[2] -= xy[0];
        xy[3] -= xy[1];
        return (struct figure){.type = SHAPE_CAPSULE, .xy = xy, .count = 2, .rx = radius};
    }
    return (struct figure){.type = SHAPE_RECT, .xy = xy, .count = 2};
}

/* Turns about the origin, and moves that to where the object's (x, y) is on the screen. */
static struct affine anchor_of(const struct tiled_object *object, struct affine projection)
{
    struct affine at = affine_then(affine_move(object->x, object->y), projection);
    return affine_then(affine_turn(object->rotation), affine_move(at.dx, at.dy));
}

/* An object that is no tile: projected in its layout, then turned, then mapped by `then`. */
static const struct collide_shape *place_drawn(struct placement *placement,
                                               const struct tiled_object *object,
                                               const struct layout *layout, struct affine then,
                                               struct collide_error *err)
{
    double xy[4];
    struct figure figure = figure_of(object, xy);
    struct affine projection = layout_projection(layout);
    struct affine place = anchor_of(object, projection);
    if (object->kind != KIND_TEXT) {
        projection.dx = projection.dy = 0;
        place = affine_then(projection, place);
    }
    place = affine_then(place, then);
    struct shape_flaw *flaw = &placement->flaw;
    if (flaw->kind == FLAW_NONE &&
        figure_repeats_vertex(&figure, RING_CLOSES_ITSELF, place, &flaw->offset)) {
        flaw->kind = FLAW_REPEATED_VERTEX;
    }
    return import_figure(placement->import, &figure, place, &placement->collapsed, err);
}

/* A click with a tool for areas leaves such a shape. One from the point tool is meant. */
static bool has_no_size(const struct tiled_object *object)
{
    if (object->kind == KIND_POLYGON || object->kind == KIND_POLYLINE) {
        return object->point_count < 2;
    }
    return object->kind != KIND_POINT && object->width == 0 && object->height == 0;
}

/* One of a tile's collision shapes. */
static const struct collide_shape *place_part(struct placement *placement,
                                              const struct tiled_object *object,
                                              const struct layout *layout, struct affine image,
                                              struct collide_error *err)
{
    const struct collide_shape *part = place_drawn(placement, object, layout, image, err);
    if (part && placement->flaw.kind == FLAW_NONE && has_no_size(object)) {
        placement->flaw.kind = FLAW_NO_SIZE;
        /* One without points is nowhere, and the corner of the tile's image stands for it. */
        struct collide_error ignored;
        vec2 *at = &placement->flaw.offset;
        *at = part->box.min;
        if (shape_is_empty(part) &&
            !(fixed_round(image.dx, &at->x, &ignored) && fixed_round(image.dy, &at->y, &ignored))) {
            *at = (vec2){0, 0};
        }
    }
    return part;
}

static const struct collide_shape *place_shapes(struct placement *placement,
                                                const struct tile_use *use, struct affine image,
                                                struct collide_error *err)
{
    const struct tile *tile = use->tile;
    const struct layout *layout = &use->tileset->shape_layout;
    if (layout->orientation == ISOMETRIC) {
        image = affine_then(affine_move(0, tile->height - layout->cell_height), image);
    }
    if (tile->shape_count == 1) {
        return place_part(placement, tile->shapes, layout, image, err);
    }
    shape_array parts = {0};
    bool ok = ARRAY_ROOM(&parts, tile->shape_count) || error_memory(err);
    for (; ok && parts.count < tile->shape_count; parts.count++) {
        parts.items[parts.count] =
            place_part(placement, &tile->shapes[parts.count], layout, image, err);
        ok = parts.items[parts.count] != NULL;
    }
    const struct collide_shape *shape = ok ? import_group(placement->import, parts, err) : NULL;
    free((void *)parts.items);
    return shape;
}

/* Flips and turns about the origin, for an image in a box of this size. */
static struct affine flips_of(uint32_t flips, bool hexagonal, double width, double height)
{
    struct affine mirror =
        affine_scale(flips & FLIP_HORIZONTAL ? -1 : 1, flips & FLIP_VERTICAL ? -1 : 1);
    if (hexagonal) {
        return affine_then(
            mirror, affine_turn((flips & FLIP_DIAGONAL ? 60 : 0) + (flips & TURN_120 ? 120 : 0)));
    }
    if (!(flips & FLIP_DIAGONAL)) {
        return mirror;
    }
    /* The swap of x and y leaves the box's bottom left where it was. */
    mirror.dx = mirror.dy = (height - width) / 2;
    return affine_then((struct affine){.xy = 1, .yx = 1}, mirror);
}

/* A tile drawn into a box of this size, whose top left `box` maps from the origin. */
static const struct collide_shape *place_tile(struct placement *placement,
                                              const struct tile_use *use, double width,
                                              double height, struct affine box,
                                              struct collide_error *err)
{
    const struct tileset *tileset = use->tileset;
    double image_width = use->tile->width;
    double image_height = use->tile->height;
    if (image_width == 0 || image_height == 0) {
        if (width == 0 || height == 0 || use->tile->shape_count || tileset->keeps_aspect ||
            tileset->offset_x != 0 || tileset->offset_y != 0) {
            error_set(err,
                      "the tileset '%.80s' gives no size for tile %" PRIu32
                      "; save the tileset again in Tiled",
                      tileset->name, use->id);
            return NULL;
        }
        image_width = fabs(width); /* it fills the box, whatever its size */
        image_height = fabs(height);
    }
    double scale_x = width / image_width;
    double scale_y = height / image_height;
    if (tileset->keeps_aspect) {
        scale_x = scale_y = fmin(scale_x, scale_y);
    }
    bool hexagonal = placement->layout->orientation == HEXAGONAL;
    struct affine image = affine_move(-image_width / 2, -image_height / 2);
    image = affine_then(image, affine_scale(scale_x, scale_y));
    image = affine_then(image, flips_of(use->flips, hexagonal, width, height));
    image = affine_then(image, affine_move(width / 2 + tileset->offset_x * scale_x,
                                           height / 2 + tileset->offset_y * scale_y));
    image = affine_then(image, box);
    return use->tile->shape_count
               ? place_shapes(placement, use, image, err)
               : import_rect(placement->import, image_width, image_height, image, err);
}

const struct collide_shape *place_object(struct placement *placement,
                                         const struct tiled_object *object,
                                         struct collide_error *err)
{
    enum {
        BOTTOM_LEFT = 7,
        BOTTOM = 8
    };
    const struct tile_use *use = &object->use;
    if (!use->tileset) {
        return place_drawn(placement, object, placement->layout, placement->offset, err);
    }
    double width = object->width != 0 ? object->width : use->tile->width;
    double height = object->height != 0 ? object->height : use->tile->height;
    int alignment = use->tileset->alignment;
    if (!alignment) {
        alignment = placement->layout->orientation == ISOMETRIC ? BOTTOM : BOTTOM_LEFT;
    }
    int halves_across = (alignment - 1) % 3;
    int halves_down = (alignment - 1) / 3;
    struct affine box = affine_move(-width * halves_across / 2, -height * halves_down / 2);
    box = affine_then(box, anchor_of(object, layout_projection(placement->layout)));
    return place_tile(placement, use, width, height, affine_then(box, placement->offset), err);
}

const struct collide_shape *place_cell(struct placement *placement, const struct tile_use *use,
                                       struct collide_error *err)
{
    const struct layout *layout = placement->layout;
    struct affine corner = affine_then(layout_cell_corner(layout), placement->offset);
    double xy[2 * MAX_OUTLINE];
    struct figure outline;
    if (!use->tile->shape_count && layout_cell_outline(layout, xy, &outline)) {
        return import_figure(placement->import, &outline, corner, NULL, err);
    }
    double width = use->tileset->fits_grid ? layout->cell_width : use->tile->width;
    double height = use->tileset->fits_grid ? layout->cell_height : use->tile->height;
    return place_tile(placement, use, width, height, affine_then(affine_move(0, -height), corner),
                      err);
}
