#include "map/describe.h"

#include "base/strbuf.h"
#include "base/text.h"

const struct relation_verb relation_verbs[RELATION_COUNT] = {
    [COLLIDE_HITS] = {"hit", "hits"},
    [COLLIDE_OVERLAPS] = {"overlap", "overlaps"},
    [COLLIDE_TOUCHES] = {"touch", "touches"},
    [COLLIDE_CONTAINS] = {"contain", "contains"},
    [COLLIDE_INSIDE] = {"be inside", "is inside"},
};

/* A byte outside ASCII counts as a letter. */
static bool has_letter(const char *text)
{
    while (*text && !is_letter(*text) && (unsigned char)*text < 0x80) {
        text++;
    }
    return *text != '\0';
}

/* The class, unless that says nothing. A cell's may be just the 1 or # that stands in its grid, and
 * an instance of a Godot scene is often named after its class. */
static const char *noun_of(const struct item *item)
{
    const struct attributes *attributes = item->attributes;
    const char *class_name = attributes->class_name;
    bool repeats_id = attributes->physics && item->id_text && text_equal(class_name, item->id_text);
    bool is_word = attributes->kind == KIND_CELL ? has_letter(class_name) : class_name[0] != '\0';
    return is_word && !repeats_id ? class_name : item_kind_names[attributes->kind];
}

const char *item_describe(const struct item *item, bool with_level, struct arena *arena)
{
    const struct attributes *attributes = item->attributes;
    struct strbuf buffer = {.arena = arena};
    STRBUF_ADD(&buffer, noun_of(item), " ", item_id(item, arena));
    /* The id of a node is its path, which ends in its name. */
    if (attributes->name[0] && !attributes->physics) {
        STRBUF_ADD(&buffer, " \"", attributes->name, "\"");
    }
    /* The id of a cell or a node names its layer already. */
    bool id_has_layer = attributes->kind == KIND_CELL || attributes->physics;
    const char *layer = id_has_layer ? "" : attributes->layer->name;
    const char *level = with_level ? attributes->layer->level->name : NULL;
    if (level) {
        STRBUF_ADD(&buffer, " (level ", level, layer[0] ? ", layer " : "", layer, ")");
    } else if (layer[0]) {
        STRBUF_ADD(&buffer, " (layer ", layer, ")");
    }
    return strbuf_text(&buffer);
}
