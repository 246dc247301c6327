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

static void add_briefly(struct phrase *phrase, const struct item *item)
{
    const struct label *label = item->label;
    const char *noun = label->class_name[0] ? label->class_name : item_kind_names[label->kind];
    PHRASE_ADD(phrase, noun, " ", or_empty(item_id(item, phrase->arena)));
    if (label->name[0]) {
        PHRASE_ADD(phrase, " \"", label->name, "\"");
    }
}

/* A cell's id names its layer already. */
static const char *layer_to_show(const struct item *item)
{
    return item->label->kind == KIND_CELL ? "" : item->label->layer->name;
}

static void add_point(struct phrase *phrase, vec2 point)
{
    struct grid_text x = grid_text(point.x);
    struct grid_text y = grid_text(point.y);
    PHRASE_ADD(phrase, x.text, ",", y.text);
}

const char *describe_item(struct check *check, item_ref ref)
{
    struct item item = space_item_label(check->space, ref);
    struct phrase phrase = {.arena = check->scratch};
    add_briefly(&phrase, &item);

    const char *layer = layer_to_show(&item);
    const char *level = item.label->layer->level->name;
    if (level) {
        PHRASE_ADD(&phrase, " (level ", level, layer[0] ? ", layer " : "", layer, ")");
    } else if (layer[0]) {
        PHRASE_ADD(&phrase, " (layer ", layer, ")");
    }
    box2 box = space_item_box(check->space, ref);
    if (!box_is_empty(box)) {
        PHRASE_ADD(&phrase, " at ");
        add_point(&phrase, box.min);
    }
    return phrase_text(&phrase);
}

const char *describe_items(struct check *check, const item_ref *refs, size_t count)
{
    struct phrase phrase = {.arena = check->scratch};
    size_t shown = count > ITEMS_SHOWN ? ITEMS_SHOWN - 1 : count;
    for (size_t i = 0; i < shown; i++) {
        struct item item = space_item_label(check->space, refs[i]);
        if (i > 0) {
            PHRASE_ADD(&phrase, i + 1 == count ? " and " : ", ");
        }
        add_briefly(&phrase, &item);
        if (layer_to_show(&item)[0]) {
            PHRASE_ADD(&phrase, " (layer ", layer_to_show(&item), ")");
        }
    }
    if (shown < count) {
        PHRASE_ADD(&phrase, arena_printf(check->scratch, " and %zu more", count - shown));
    }
    return phrase_text(&phrase);
}

const char *describe_point(struct check *check, vec2 point)
{
    struct phrase phrase = {.arena = check->scratch};
    add_point(&phrase, point);
    return phrase_text(&phrase);
}

const char *describe_selector(struct check *check, const struct selector *selector)
{
    struct phrase phrase = {.arena = check->scratch};
    phrase_add_selector(&phrase, selector);
    return phrase_text(&phrase);
}

const char *describe_against(struct check *check)
{
    struct phrase phrase = {.arena = check->scratch};
    phrase_add_against(&phrase, check->rule);
    return phrase_text(&phrase);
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
