/* The words for a change. */
#include <string.h>

#include "base/strbuf.h"
#include "base/text.h"
#include "check/message.h"
#include "map/describe.h"
#include "map/diff/same.h"
#include "map/physics.h"
#include "report/changes.h"
#include "report/common.h"

enum {
    LABELS_SHOWN = 6, /* of those that differ */
    VALUE_BYTES = 60, /* shown of a long value */
    VALUE_LEAD = 15,  /* of those, before the first that differs */
};

static struct item item_of(const struct level_diff *diff, const struct change *change,
                           enum diff_side side)
{
    return space_item_unshaped(diff->spaces[side], change->refs[side]);
}

size_t change_line(const struct level_diff *diff, const struct change *change)
{
    return change->subject == CHANGE_OF_LEVEL ? change_level(diff, change)->line
                                              : item_of(diff, change, change_side(change)).line;
}

static void add_number(struct strbuf *out, int64_t steps)
{
    STRBUF_ADD(out, steps < 0 ? "-" : "", describe_length(steps < 0 ? -steps : steps).text);
}

static void add_pair(struct strbuf *out, const char *before, vec2 pair, const char *between)
{
    STRBUF_ADD(out, before);
    add_number(out, pair.x);
    STRBUF_ADD(out, between);
    add_number(out, pair.y);
}

/* As in `16 x 32 at 48,64`. */
static void add_box(struct strbuf *out, box2 box, const struct level *level)
{
    if (box_is_empty(box)) {
        STRBUF_ADD(out, "nowhere");
        return;
    }
    if (!vec_equal(box.min, box.max)) {
        add_pair(out, "", vec_sub(box.max, box.min), " x ");
        STRBUF_ADD(out, " ");
    }
    add_pair(out, "at ", vec_sub(box.min, level->origin), ",");
}

static void add_item_box(struct strbuf *out, const struct level_diff *diff,
                         const struct change *change, enum diff_side side)
{
    add_box(out, space_item_box(diff->spaces[side], change->refs[side]), diff->levels[side]);
}

/* A long value is cut down to the part round the byte `from`. */
static void add_value(struct strbuf *out, const struct property *value, size_t from)
{
    if (!value) {
        STRBUF_ADD(out, "none");
        return;
    }
    const char *text = value->text;
    bool is_cut = strlen(text) > VALUE_BYTES && from > VALUE_LEAD;
    text += is_cut ? text_excerpt(text, from - VALUE_LEAD) : 0;
    int length = text_excerpt(text, VALUE_BYTES);
    const char *quote = value->is_string ? "\"" : "";
    strbuf_printf(out, "%s%s%.*s%s%s", quote, is_cut ? "..." : "", length, text,
                  text[length] ? "..." : "", quote);
}

struct label_list {
    struct strbuf *out;
    struct arena scratch;
    size_t count; /* of those that differ */
};

/* Adds `KEY OLD -> NEW` if they differ. One may be NULL. */
static void add_label(struct label_list *list, const char *prefix, const struct property *a,
                      const struct property *b)
{
    if ((a && b && same_property_value(a, b, &list->scratch)) || ++list->count > LABELS_SHOWN) {
        return;
    }
    size_t shared = 0;
    while (a && b && a->text[shared] && a->text[shared] == b->text[shared]) {
        shared++;
    }
    STRBUF_ADD(list->out, list->count > 1 ? "; " : ": ", prefix, a ? a->name : b->name, " ");
    add_value(list->out, a, shared);
    STRBUF_ADD(list->out, " -> ");
    add_value(list->out, b, shared);
}

static void add_name(struct label_list *list, const char *key, const char *a, const char *b)
{
    add_label(list, "", &(struct property){key, a, true, NULL},
              &(struct property){key, b, true, NULL});
}

static const char *join_tags(struct names tags, struct arena *arena)
{
    struct strbuf text = {.arena = arena};
    for (size_t i = 0; i < tags.count; i++) {
        STRBUF_ADD(&text, i ? "|" : "", tags.list[i]);
    }
    return strbuf_text(&text);
}

static void add_physics(struct label_list *list, const struct attributes *a,
                        const struct attributes *b)
{
    struct arena *scratch = &list->scratch;
    const struct physics *own = a->physics;
    const struct physics *other = b->physics;
    add_name(list, "type", own->type, other->type);
    add_name(list, "collision", physics_describe_layers(own->layers, scratch),
             physics_describe_layers(other->layers, scratch));
    add_name(list, "mask", physics_describe_layers(own->mask, scratch),
             physics_describe_layers(other->mask, scratch));
    add_name(list, "oneway", selector_truth_names[own->one_way],
             selector_truth_names[other->one_way]);
    add_name(list, "tag", join_tags(a->tags, scratch), join_tags(b->tags, scratch));
}

static void add_labels(struct strbuf *out, const struct attributes *a, const struct attributes *b)
{
    struct label_list list = {.out = out};
    add_name(&list, "name", a->name, b->name);
    add_name(&list, "class", a->class_name, b->class_name);
    add_name(&list, "layer", a->layer->name, b->layer->name);
    if (a->physics && b->physics) {
        add_physics(&list, a, b);
    }
    struct hash_table after = {0};
    for (size_t i = 0; i < b->properties.count; i++) {
        const struct property *property = &b->properties.list[i];
        void **slot =
            hash_table_slot(&after, &list.scratch, property->name, strlen(property->name));
        if (slot) {
            *slot = (void *)property;
        }
    }
    struct hash_table before = {0};
    for (size_t i = 0; i < a->properties.count; i++) {
        const struct property *property = &a->properties.list[i];
        size_t length = strlen(property->name);
        hash_table_add(&before, &list.scratch, property->name, length);
        add_label(&list, "prop.", property, hash_table_get(&after, property->name, length));
    }
    for (size_t i = 0; i < b->properties.count; i++) {
        const struct property *property = &b->properties.list[i];
        if (!hash_table_has(&before, property->name, strlen(property->name))) {
            add_label(&list, "prop.", NULL, property);
        }
    }
    if (list.count > LABELS_SHOWN) {
        strbuf_printf(out, "; and %zu more", list.count - LABELS_SHOWN);
    }
    out->arena->failed |= list.scratch.failed;
    arena_free(&list.scratch);
}

static void add_tile(struct strbuf *out, const struct attributes *attributes)
{
    if (attributes->tileset) {
        strbuf_printf(out, "tile %u of \"%s\"", (unsigned)attributes->tile_number,
                      attributes->tileset);
    } else {
        STRBUF_ADD(out, "no tile");
    }
}

static void add_tiles(struct strbuf *out, const struct attributes *a, const struct attributes *b)
{
    STRBUF_ADD(out, ": ");
    add_tile(out, a);
    if (a->tileset && b->tileset && a->tile_number == b->tile_number &&
        strcmp(a->tileset, b->tileset) == 0) {
        STRBUF_ADD(out, " is flipped");
        return;
    }
    STRBUF_ADD(out, " -> ");
    add_tile(out, b);
}

static size_t count_vertices(const struct collide_shape *shape)
{
    size_t count = 0;
    for (size_t i = 0; i < shape_part_count(shape); i++) {
        const struct collide_shape *part = shape_part(shape, i);
        count += part->count - (part->core == CORE_AREA ? part->rings : 0);
    }
    return count;
}

static void add_outline(struct strbuf *out, const struct level_diff *diff,
                        const struct change *change, enum diff_side side)
{
    const struct collide_shape *shape = item_of(diff, change, side).shape;
    STRBUF_ADD(out, shape_type_names[shape->type]);
    if (shape->type == SHAPE_POLYGON || shape->type == SHAPE_POLYLINE) {
        strbuf_printf(out, " of %zu vertices", count_vertices(shape));
    }
    STRBUF_ADD(out, ", ");
    add_item_box(out, diff, change, side);
}

static void add_outlines(struct strbuf *out, const struct level_diff *diff,
                         const struct change *change)
{
    struct strbuf before = {.arena = out->arena};
    struct strbuf after = {.arena = out->arena};
    add_outline(&before, diff, change, DIFF_OLD);
    add_outline(&after, diff, change, DIFF_NEW);
    STRBUF_ADD(out, ": ", strbuf_text(&before), " -> ");
    bool reads_alike = strcmp(strbuf_text(&before), strbuf_text(&after)) == 0;
    STRBUF_ADD(out, reads_alike ? "another outline in that box" : strbuf_text(&after));
}

/* How an item, or the first cell of a patch, was reshaped, relabelled or repainted. */
static void add_details(struct strbuf *out, const struct level_diff *diff,
                        const struct change *change)
{
    const struct attributes *a = item_of(diff, change, DIFF_OLD).attributes;
    const struct attributes *b = item_of(diff, change, DIFF_NEW).attributes;
    if (change->kind == CHANGE_RESHAPED) {
        add_outlines(out, diff, change);
    } else if (change->kind == CHANGE_RELABELLED) {
        add_labels(out, a, b);
    } else {
        add_tiles(out, a, b);
    }
}

static bool has_details(const struct change *change)
{
    return change->kind == CHANGE_RESHAPED || change->kind == CHANGE_RELABELLED ||
           change->kind == CHANGE_REPAINTED;
}

static void describe_one(struct strbuf *out, const struct level_diff *diff,
                         const struct change *change)
{
    enum diff_side side = change_side(change);
    struct item item = item_of(diff, change, side);
    STRBUF_ADD(out, item_describe(&item, true, out->arena));
    vec2 corner = space_item_box(diff->spaces[side], change->refs[side]).min;
    corner = vec_sub(corner, diff->levels[side]->origin);
    if (change->kind == CHANGE_MOVED) {
        add_pair(out, " by ", change->move, ",");
        add_pair(out, " to ", corner, ",");
    } else if (!has_details(change)) {
        STRBUF_ADD(out, ", ");
        add_item_box(out, diff, change, side);
    } else {
        if (change->kind != CHANGE_RESHAPED && !shape_is_empty(item.shape)) {
            add_pair(out, " at ", corner, ",");
        }
        add_details(out, diff, change);
    }
}

static void describe_level(struct strbuf *out, const struct level_diff *diff,
                           const struct change *change)
{
    const struct level *level = change_level(diff, change);
    STRBUF_ADD(out, level->name ? "level " : "the map", level->name ? level->name : "");
    strbuf_printf(out, ", with %zu item%s,", change->count, plural(change->count));
    if (change->kind == CHANGE_MOVED) {
        add_pair(out, " by ", change->move, ",");
    }
    add_pair(out, change->kind == CHANGE_MOVED ? " to " : " at ", level->origin, ",");
    STRBUF_ADD(out, " in its world");
}

const char *patches_describe(const struct level_diff *diff, const struct change *patches,
                             size_t count, struct arena *arena)
{
    assert(count > 0 && patches->subject == CHANGE_OF_CELLS);
    struct strbuf out = {.arena = arena};
    size_t cells = 0;
    box2 box = BOX_EMPTY;
    for (size_t i = 0; i < count; i++) {
        cells += patches[i].count;
        box = box_join(box, patches[i].box);
    }
    strbuf_printf(&out, "%zu cells", cells);
    if (count > 1) {
        strbuf_printf(&out, " in %zu patches", count);
    }
    const char *level = change_level(diff, patches)->name;
    if (level) {
        STRBUF_ADD(&out, " (level ", level, ", layer ", patches->layer, ")");
    } else if (*patches->layer) {
        STRBUF_ADD(&out, " (layer ", patches->layer, ")");
    }
    if (patches->kind == CHANGE_MOVED) {
        add_pair(&out, " by ", patches->move, ",");
    }
    STRBUF_ADD(&out, ", within ");
    add_box(&out, box, diff->levels[level_diff_side(diff)]);
    struct item first = item_of(diff, patches, change_side(patches));
    const char *class_name = first.attributes->class_name;
    strbuf_printf(&out, "; the first is %s%s[%d,%d]", class_name, *class_name ? " " : "",
                  (int)first.column, (int)first.row);
    if (has_details(patches)) {
        add_details(&out, diff, patches);
    }
    return strbuf_text(&out);
}

const char *change_describe(const struct level_diff *diff, const struct change *change,
                            struct arena *arena)
{
    struct strbuf out = {.arena = arena};
    if (change->subject == CHANGE_OF_LEVEL) {
        describe_level(&out, diff, change);
    } else if (change->count > 1) {
        return patches_describe(diff, change, 1, arena);
    } else {
        describe_one(&out, diff, change);
    }
    return strbuf_text(&out);
}
