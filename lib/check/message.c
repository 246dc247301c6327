/* The phrases of which messages are made. */
#include "check/phrase.h"
#include "check/rule.h"

enum {
    ITEMS_SHOWN = 3
};

static const char *or_empty(const char *text)
{
    return text ? text : "";
}

static void add_briefly(struct strbuf *buffer, const struct item *item)
{
    const struct attributes *attributes = item->attributes;
    const char *noun =
        attributes->class_name[0] ? attributes->class_name : item_kind_names[attributes->kind];
    STRBUF_ADD(buffer, noun, " ", or_empty(item_id(item, buffer->arena)));
    if (attributes->name[0]) {
        STRBUF_ADD(buffer, " \"", attributes->name, "\"");
    }
}

/* A cell's id names its layer already. */
static const char *layer_to_show(const struct item *item)
{
    return item->attributes->kind == KIND_CELL ? "" : item->attributes->layer->name;
}

static void add_point(struct strbuf *buffer, vec2 point)
{
    struct fixed_text x = fixed_text(point.x);
    struct fixed_text y = fixed_text(point.y);
    STRBUF_ADD(buffer, x.text, ",", y.text);
}

const char *describe_item(struct check *check, item_ref ref)
{
    struct item item = space_item_unshaped(check->space, ref);
    struct strbuf buffer = {.arena = check->scratch};
    add_briefly(&buffer, &item);

    const char *layer = layer_to_show(&item);
    const char *level = item.attributes->layer->level->name;
    if (level) {
        STRBUF_ADD(&buffer, " (level ", level, layer[0] ? ", layer " : "", layer, ")");
    } else if (layer[0]) {
        STRBUF_ADD(&buffer, " (layer ", layer, ")");
    }
    box2 box = space_item_box(check->space, ref);
    if (!box_is_empty(box)) {
        STRBUF_ADD(&buffer, " at ");
        add_point(&buffer, box.min);
    }
    return strbuf_text(&buffer);
}

const char *describe_items(struct check *check, const item_ref *refs, size_t count)
{
    struct strbuf buffer = {.arena = check->scratch};
    size_t shown = count > ITEMS_SHOWN ? ITEMS_SHOWN - 1 : count;
    for (size_t i = 0; i < shown; i++) {
        struct item item = space_item_unshaped(check->space, refs[i]);
        if (i > 0) {
            STRBUF_ADD(&buffer, i + 1 == count ? " and " : ", ");
        }
        add_briefly(&buffer, &item);
        if (layer_to_show(&item)[0]) {
            STRBUF_ADD(&buffer, " (layer ", layer_to_show(&item), ")");
        }
    }
    if (shown < count) {
        STRBUF_ADD(&buffer, arena_printf(check->scratch, " and %zu more", count - shown));
    }
    return strbuf_text(&buffer);
}

const char *describe_point(struct check *check, vec2 point)
{
    struct strbuf buffer = {.arena = check->scratch};
    add_point(&buffer, point);
    return strbuf_text(&buffer);
}

const char *describe_selector(struct check *check, const struct selector *selector)
{
    struct strbuf buffer = {.arena = check->scratch};
    describe_selector_to(&buffer, selector);
    return strbuf_text(&buffer);
}

const char *describe_against(struct check *check)
{
    struct strbuf buffer = {.arena = check->scratch};
    describe_against_to(&buffer, check->rule);
    return strbuf_text(&buffer);
}

const char *describe_range(struct check *check)
{
    size_t least = check->rule->least;
    size_t most = check->rule->most;
    if (most == 0) {
        return "none";
    }
    if (least == most) {
        return or_empty(arena_printf(check->scratch, "exactly %zu", least));
    }
    if (most == NO_MOST) {
        return or_empty(arena_printf(check->scratch, "at least %zu", least));
    }
    if (least == 0) {
        return or_empty(arena_printf(check->scratch, "at most %zu", most));
    }
    return or_empty(arena_printf(check->scratch, "%zu to %zu", least, most));
}
