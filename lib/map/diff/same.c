/* Shapes are compared vertex by vertex, in O(n). Only if that fails and their boxes have one size
 * are they compared as point sets, each covering the other, so that a flipped rectangle or a ring
 * that starts elsewhere is the same shape. */
#include "map/diff/same.h"

#include <string.h>

#include "base/hash_table.h"
#include "base/strbuf.h"
#include "base/text.h"
#include "format/document.h"
#include "map/physics.h"
#include "relate/relate.h"

/* Each vertex of a turned shape is rounded by itself, so a moved copy is out by a few steps. */
enum {
    ROUNDING_SLACK = 4,
    MOVE_STEP = 10,    /* to which such a move is rounded */
    HASH_STEP = 100000 /* to which a hashed vertex is */
};

static uint64_t hash_text(uint64_t hash, const char *text)
{
    return hash_bytes(hash, text, strlen(text));
}

static int compare_keys(const void *a, const void *b)
{
    return strcmp((*(const cJSON *const *)a)->string, (*(const cJSON *const *)b)->string);
}

/* A double cannot tell long integers apart, so they count as they are written. */
static bool is_integer(const char *text)
{
    return text[strspn(text, "-0123456789")] == '\0';
}

/* Spells the value with its members sorted, and each number in its shortest form. */
static void add_canonical(struct strbuf *out, const cJSON *node)
{
    bool is_object = cJSON_IsObject(node);
    if (!is_object && !cJSON_IsArray(node)) {
        const char *text = json_print(out->arena, node);
        STRBUF_ADD(out, text ? text : "", ",");
        return;
    }
    ARRAY(const cJSON *) children = {0};
    for (const cJSON *child = node->child; child; child = child->next) {
        (void)ARRAY_PUSH_IN(out->arena, &children, child);
    }
    if (is_object) {
        ARRAY_SORT(&children, compare_keys);
    }
    STRBUF_ADD(out, is_object ? "{" : "[");
    for (size_t i = 0; i < children.count; i++) {
        if (is_object) {
            const char *key = children.items[i]->string;
            strbuf_printf(out, "%zu:%s", strlen(key), key);
        }
        add_canonical(out, children.items[i]);
    }
    STRBUF_ADD(out, "]");
}

/* One text for all spellings of a value. */
static const char *canonical_text(const struct property *property, struct arena *scratch)
{
    const char *text = property->text;
    if (property->is_string || is_letter(*text) || is_integer(text)) {
        return text;
    }
    struct json doc;
    struct collide_error fault;
    if (!json_parse(&doc, scratch, NULL, 0, text, strlen(text), &fault)) {
        scratch->failed |= fault.status == COLLIDE_NO_MEMORY;
        return text;
    }
    if (cJSON_IsNumber(doc.root)) {
        const char *number = json_print_number(scratch, doc.root->valuedouble);
        return number ? number : text;
    }
    struct strbuf out = {.arena = scratch};
    add_canonical(&out, doc.root);
    return strbuf_text(&out);
}

bool same_property_value(const struct property *a, const struct property *b, struct arena *scratch)
{
    if (a->is_string != b->is_string) {
        return false;
    }
    if (strcmp(a->text, b->text) == 0) {
        return true;
    }
    struct arena_mark mark = arena_mark(scratch);
    bool same = strcmp(canonical_text(a, scratch), canonical_text(b, scratch)) == 0;
    arena_rewind(scratch, mark);
    return same;
}

/* Compares what only the items of Godot scenes have, and their tags, which are sorted. */
static bool same_physics(const struct attributes *a, const struct attributes *b)
{
    const struct physics *own = a->physics;
    const struct physics *other = b->physics;
    if (!own || !other) {
        return true;
    }
    bool same = text_equal(own->type, other->type) && own->layers == other->layers &&
                own->mask == other->mask && own->one_way == other->one_way &&
                a->tags.count == b->tags.count;
    for (size_t i = 0; same && i < a->tags.count; i++) {
        same = text_equal(a->tags.list[i], b->tags.list[i]);
    }
    return same;
}

bool same_labels(const struct attributes *a, const struct attributes *b, struct arena *scratch)
{
    bool same = text_equal(a->name, b->name) && text_equal(a->class_name, b->class_name) &&
                text_equal(a->layer->name, b->layer->name) &&
                a->properties.count == b->properties.count && same_physics(a, b);
    for (size_t i = 0; same && i < a->properties.count; i++) {
        const struct property *own = &a->properties.list[i];
        const struct property *other = &b->properties.list[i];
        if (!text_equal(own->name, other->name)) {
            other = properties_find(b->properties, own->name);
        }
        same = other && same_property_value(own, other, scratch);
    }
    return same;
}

uint64_t hash_labels(uint64_t hash, const struct attributes *attributes, struct arena *scratch)
{
    hash = hash_text(hash, attributes->name);
    hash = hash_text(hash, attributes->class_name);
    hash = hash_text(hash, attributes->layer->name);
    struct arena_mark mark = arena_mark(scratch);
    for (size_t i = 0; i < attributes->properties.count; i++) {
        const struct property *property = &attributes->properties.list[i];
        uint64_t name = hash_text(property->is_string, property->name);
        hash += hash_text(name, canonical_text(property, scratch));
    }
    arena_rewind(scratch, mark);
    return hash;
}

/* Before its colon, `tile` may hold the tileset's position in the map. The flips come after it. */
static const char *flips_of(const struct attributes *attributes)
{
    const char *colon = attributes->tile ? strchr(attributes->tile, ':') : NULL;
    return colon ? colon : "";
}

bool same_tile(const struct attributes *a, const struct attributes *b)
{
    if (!a->tileset || !b->tileset) {
        return a->tileset == b->tileset;
    }
    return a->tile_number == b->tile_number && text_equal(a->tileset, b->tileset) &&
           text_equal(flips_of(a), flips_of(b));
}

uint64_t hash_tile(uint64_t hash, const struct attributes *attributes)
{
    if (!attributes->tileset) {
        return hash;
    }
    hash = hash_number(hash, attributes->tile_number);
    return hash_text(hash_text(hash, attributes->tileset), flips_of(attributes));
}

static bool same_structure(const struct collide_shape *a, const struct collide_shape *b)
{
    return a->count == b->count && a->rings == b->rings && a->core == b->core &&
           a->radius == b->radius &&
           (a->rings < 2 || memcmp(a->ring_ends, b->ring_ends, a->rings * sizeof(uint32_t)) == 0);
}

/* How far, at most, a vertex of b lies from that of a moved by `by`; INT64_MAX if they are not
 * written alike. */
static int64_t vertex_error(const struct collide_shape *a, const struct collide_shape *b, vec2 by)
{
    if (shape_part_count(a) != shape_part_count(b)) {
        return INT64_MAX;
    }
    int64_t error = 0;
    for (size_t i = 0; i < shape_part_count(a); i++) {
        const struct collide_shape *own = shape_part(a, i);
        const struct collide_shape *other = shape_part(b, i);
        if (!same_structure(own, other)) {
            return INT64_MAX;
        }
        for (size_t k = 0; k < own->count; k++) {
            error = max64(error, chebyshev_distance(vec_add(own->points[k], by), other->points[k]));
        }
    }
    return error;
}

static bool same_point_set(const struct collide_shape *a, const struct collide_shape *b, vec2 by,
                           struct arena *scratch)
{
    static const struct question covers = {.relation = COLLIDE_CONTAINS};
    if (!vec_equal(vec_add(a->box.max, by), b->box.max)) {
        return false;
    }
    if (a->is_box && b->is_box) {
        return true;
    }
    struct arena_mark mark = arena_mark(scratch);
    const struct collide_shape *moved = shape_moved(scratch, a, by);
    bool same = moved && shape_relate(moved, b, &covers, scratch) &&
                shape_relate(b, moved, &covers, scratch);
    arena_rewind(scratch, mark);
    return same;
}

static int64_t round_to(int64_t value, int64_t step)
{
    return (value + (value < 0 ? -step : step) / 2) / step * step;
}

bool same_shape_moved(const struct collide_shape *a, const struct collide_shape *b, vec2 shift,
                      vec2 *move, struct arena *scratch)
{
    const vec2 none = {0, 0};
    *move = none;
    if (shape_is_empty(a) || shape_is_empty(b)) {
        return shape_is_empty(a) && shape_is_empty(b);
    }
    vec2 by = vec_sub(b->box.min, a->box.min);
    int64_t error = vertex_error(a, b, by);
    bool is_exact = error == 0 || same_point_set(a, b, by, scratch);
    bool has_moved = chebyshev_distance(by, none) >= MOVE_STEP;
    if (!is_exact && !(has_moved && error <= ROUNDING_SLACK)) {
        return false;
    }
    *move = vec_sub(by, shift);
    if (!is_exact || !vec_equal(shift, none)) {
        *move = (vec2){round_to(move->x, MOVE_STEP), round_to(move->y, MOVE_STEP)};
    }
    return true;
}

uint64_t hash_vertices(uint64_t hash, const struct collide_shape *shape, vec2 origin)
{
    hash = hash_number(hash, shape_part_count(shape));
    for (size_t i = 0; i < shape_part_count(shape); i++) {
        const struct collide_shape *part = shape_part(shape, i);
        bool is_closed = part->core == CORE_AREA;
        for (size_t k = is_closed ? 1 : 0; k < part->count; k++) {
            vec2 at = vec_sub(part->points[k], origin);
            uint64_t vertex =
                hash_number((uint64_t)part->radius, (uint64_t)round_to(at.x, HASH_STEP));
            hash += hash_number(vertex, (uint64_t)round_to(at.y, HASH_STEP));
        }
    }
    return hash;
}
