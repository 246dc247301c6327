#include "map/selector/key.h"

#include <assert.h>
#include <inttypes.h>
#include <string.h>

#include "base/text.h"
#include "geom/fixed.h"
#include "map/physics.h"
#include "relate/penetration.h"

static const char *const key_names[SELECTOR_KEY_COUNT] = {
    "id",    "name",   "class",    "layer",     "group",          "level",
    "kind",  "tag",    "visible",  "file",      "tileset",        "tile",
    "width", "height", "vertices", "convex",    "type",           "collision",
    "mask",  "oneway", "solid",    "prop.NAME", "layerprop.NAME", "mapprop.NAME"};

const char *const selector_truth_names[2] = {"false", "true"};

/* Gives -1 for what is no key. */
static int find_type(const char *text, size_t length)
{
    for (int type = 0; type < SELECTOR_KEY_COUNT; type++) {
        bool has_path = type >= SELECTOR_PROP;
        size_t fixed = strlen(key_names[type]) - (has_path ? strlen("NAME") : 0);
        if ((has_path ? length > fixed : length == fixed) &&
            memcmp(text, key_names[type], fixed) == 0) {
            return type;
        }
    }
    return -1;
}

bool selector_key_is_known(const char *text, size_t length)
{
    return find_type(text, length) >= 0;
}

/* A name that resembles no key is most likely a column of a table, or another property. */
static bool refuse_key(const char *name, struct collide_error *err)
{
    if (!*name || text_suggest(name, key_names, COUNT_OF(key_names))) {
        return error_unknown(err, "key", name, key_names, COUNT_OF(key_names));
    }
    error_set(err, "unknown key '%.80s' (a property is written prop.%.80s)", name, name);
    error_append_expected(err, key_names, COUNT_OF(key_names));
    return false;
}

bool selector_key_parse(struct selector_key *key, struct arena *arena, const char *text,
                        size_t length, struct collide_error *err)
{
    struct property_path whole;
    if (!property_path_parse(&whole, arena, text, length)) {
        return error_memory(err);
    }
    int type = find_type(whole.name, strlen(whole.name));
    if (type < 0) {
        return refuse_key(whole.name, err);
    }
    *key = (struct selector_key){.type = (enum selector_key_type)type, .text = whole.name};
    if (!selector_key_has_path(key)) {
        return true;
    }
    size_t start = strcspn(text, ".") + 1;
    return property_path_parse(&key->path, arena, text + start, length - start) ||
           error_memory(err);
}

unsigned selector_key_reads(const struct selector_key *key)
{
    switch (key->type) {
    case SELECTOR_ID:
        return SELECTOR_READS_ID;
    case SELECTOR_WIDTH:
    case SELECTOR_HEIGHT:
    case SELECTOR_VERTICES:
    case SELECTOR_CONVEX:
        return SELECTOR_READS_SHAPE;
    default:
        return key->path.pattern ? SELECTOR_READS_PATH : 0;
    }
}

struct properties selector_key_properties(const struct selector_key *key, const struct item *item)
{
    assert(selector_key_has_path(key));
    const struct layer *layer = item->attributes->layer;
    if (key->type == SELECTOR_PROP) {
        return item->attributes->properties;
    }
    return key->type == SELECTOR_LAYERPROP ? layer->properties : layer->level->properties;
}

/* Of all its rings, without the points that close them. A point or a round part has none. */
static size_t count_vertices(const struct collide_shape *part)
{
    bool closed = part->type == SHAPE_RECT || part->type == SHAPE_POLYGON;
    if (!closed && part->type != SHAPE_LINE && part->type != SHAPE_POLYLINE) {
        return 0;
    }
    if (part->core == CORE_POINT) {
        return 1;
    }
    return closed ? part->count - part->rings : part->count;
}

static const char *vertices_text(const struct collide_shape *shape, struct arena *scratch)
{
    size_t most = 0;
    for (size_t i = 0; i < shape_part_count(shape); i++) {
        size_t count = count_vertices(shape_part(shape, i));
        most = count > most ? count : most;
    }
    return most ? arena_printf(scratch, "%zu", most) : NULL;
}

static const char *shape_value(enum selector_key_type type, const struct item *item,
                               struct arena *scratch)
{
    const struct collide_shape *shape = item->shape;
    if (!shape || shape_is_empty(shape)) {
        return NULL;
    }
    /* A turned ellipse is held as a polygon, whose rounded corners are not the designer's. */
    bool is_ellipse = item->attributes->kind == KIND_ELLIPSE;
    switch (type) {
    case SELECTOR_WIDTH:
        return arena_strdup(scratch, fixed_text(shape->box.max.x - shape->box.min.x).text);
    case SELECTOR_HEIGHT:
        return arena_strdup(scratch, fixed_text(shape->box.max.y - shape->box.min.y).text);
    case SELECTOR_VERTICES:
        return is_ellipse ? NULL : vertices_text(shape, scratch);
    default:
        return selector_truth_names[is_ellipse || shape_is_convex(shape)];
    }
}

static const char *property_text(const struct selector_key *key, const struct item *item)
{
    const struct property *property =
        properties_find(selector_key_properties(key, item), key->path.name);
    if (!property || (key->type == SELECTOR_MAPPROP && property_is_null(property))) {
        return NULL;
    }
    return property->text;
}

const char *selector_key_value(const struct selector_key *key, const struct item *item,
                               struct arena *scratch)
{
    const struct attributes *attributes = item->attributes;
    switch (key->type) {
    case SELECTOR_ID:
        return item_id(item, scratch);
    case SELECTOR_NAME:
        return attributes->name;
    case SELECTOR_CLASS:
        return attributes->class_name;
    case SELECTOR_LAYER:
        return attributes->layer->name;
    case SELECTOR_LEVEL:
        return attributes->layer->level->name ? attributes->layer->level->name : "";
    case SELECTOR_KIND:
        return item_kind_names[attributes->kind];
    case SELECTOR_VISIBLE:
        return selector_truth_names[attributes->visible];
    case SELECTOR_FILE:
        return attributes->layer->level->file;
    case SELECTOR_TILESET:
        return attributes->tileset;
    case SELECTOR_TILE:
        return attributes->tileset ? arena_printf(scratch, "%" PRIu32, attributes->tile_number)
                                   : NULL;
    case SELECTOR_WIDTH:
    case SELECTOR_HEIGHT:
    case SELECTOR_VERTICES:
    case SELECTOR_CONVEX:
        return shape_value(key->type, item, scratch);
    case SELECTOR_TYPE:
        return attributes->physics ? attributes->physics->type : NULL;
    case SELECTOR_ONEWAY:
        return attributes->physics ? selector_truth_names[attributes->physics->one_way] : NULL;
    case SELECTOR_SOLID:
        return attributes->physics ? selector_truth_names[attributes->physics->solid] : NULL;
    default:
        return property_text(key, item);
    }
}

/* Each collision layer has its number, and then its name if it has one. */
static struct names layer_values(const struct physics *physics, bool of_mask, struct arena *scratch)
{
    if (!physics) {
        return (struct names){0};
    }
    uint32_t bits = of_mask ? physics->mask : physics->layers;
    string_array texts = {0};
    for (unsigned bit = 0; bit < COLLISION_LAYER_COUNT; bit++) {
        if (bits >> bit & 1) {
            (void)ARRAY_PUSH_IN(scratch, &texts, collision_layer_numbers[bit]);
            if (physics->layer_names[bit]) {
                (void)ARRAY_PUSH_IN(scratch, &texts, physics->layer_names[bit]);
            }
        }
    }
    return (struct names){texts.items, texts.count};
}

named_values selector_key_values(const struct selector_key *key, const struct item *item,
                                 struct arena *scratch)
{
    if (selector_key_has_path(key)) {
        return property_path_values(&key->path, selector_key_properties(key, item), scratch);
    }
    const char *one = NULL;
    struct names texts = item->attributes->tags;
    if (key->type == SELECTOR_GROUP) {
        texts = item->attributes->layer->groups;
    } else if (key->type == SELECTOR_COLLISION || key->type == SELECTOR_MASK) {
        texts = layer_values(item->attributes->physics, key->type == SELECTOR_MASK, scratch);
    } else if (key->type != SELECTOR_TAG) {
        one = selector_key_value(key, item, scratch);
        texts = (struct names){&one, one ? 1 : 0};
    }
    named_values values = {0};
    for (size_t i = 0; i < texts.count; i++) {
        struct named_value value = {key->text, texts.list[i]};
        (void)ARRAY_PUSH_IN(scratch, &values, value);
    }
    return values;
}
