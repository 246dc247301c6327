#include "check/message.h"

#include <assert.h>
#include <string.h>

#include "base/text.h"
#include "format/document.h"
#include "map/describe.h"

enum {
    ITEMS_SHOWN = 3,
    CLAUSES_SHOWN = 8
};

const char *check_printf(struct check *check, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    const char *text = arena_vprintf(check->scratch, format, args);
    va_end(args);
    return text ? text : "";
}

const char *describe_item(struct check *check, item_ref ref)
{
    struct item item = space_item_unshaped(check->space, ref);
    struct strbuf buffer = {.arena = check->scratch};
    STRBUF_ADD(&buffer, item_describe(&item, true, check->scratch));
    box2 box = space_item_box(check->space, ref);
    if (!box_is_empty(box)) {
        STRBUF_ADD(&buffer, " at ", describe_place(check, ref, box.min));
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
        STRBUF_ADD(&buffer, item_describe(&item, false, check->scratch));
    }
    if (shown < count) {
        strbuf_printf(&buffer, " and %zu more", count - shown);
    }
    return strbuf_text(&buffer);
}

const char *describe_sharers(struct check *check, item_ref first, size_t count)
{
    const char *more = count > 1 ? check_printf(check, ", and %zu more", count - 1) : "";
    return check_printf(check, "%s on line %zu%s", describe_item(check, first),
                        (size_t)space_item_unshaped(check->space, first).line, more);
}

const char *describe_others(struct check *check, struct violation *violation, ref_array refs)
{
    violation->others = refs.items;
    violation->other_count = refs.count;
    return refs.count ? describe_items(check, refs.items, refs.count)
                      : describe_against(check->rule, check->scratch);
}

const char *describe_point(struct check *check, vec2 point)
{
    struct strbuf buffer = {.arena = check->scratch};
    struct fixed_text x = fixed_text(point.x);
    struct fixed_text y = fixed_text(point.y);
    STRBUF_ADD(&buffer, x.text, ",", y.text);
    return strbuf_text(&buffer);
}

const char *describe_place(struct check *check, item_ref ref, vec2 point)
{
    const struct level *level = space_item_unshaped(check->space, ref).attributes->layer->level;
    return describe_point(check, vec_sub(point, level->origin));
}

const char *describe_far_place(struct check *check, item_ref ref, vec2 point)
{
    const struct level *own = space_item_unshaped(check->space, ref).attributes->layer->level;
    const struct collide_shape *dot = shape_point(check->scratch, point);
    const struct level *level = dot ? space_level_at(check->space, dot, own) : own;
    struct strbuf buffer = {.arena = check->scratch};
    STRBUF_ADD(&buffer, describe_point(check, vec_sub(point, level->origin)));
    if (level != own) {
        STRBUF_ADD(&buffer, " of ", level->name ? level->name : level->file);
    }
    return strbuf_text(&buffer);
}

struct fixed_text describe_length(int64_t length)
{
    assert(length >= 0);
    int64_t rounded = fixed_to_nearest(length, COLLIDE_UNIT / 1000);
    return fixed_text(rounded ? rounded : length);
}

const char *describe_selector(const struct selector *selector, struct arena *arena)
{
    struct strbuf buffer = {.arena = arena};
    size_t count = selector->written.count;
    for (size_t i = 0; i < count && i <= CLAUSES_SHOWN; i++) {
        const char *text = i < CLAUSES_SHOWN ? selector->written.items[i] : "others";
        STRBUF_ADD(&buffer, i ? " or " : "", text);
    }
    return strbuf_text(&buffer);
}

const char *describe_against(const struct rule *rule, struct arena *arena)
{
    struct strbuf buffer = {.arena = arena};
    STRBUF_ADD(&buffer, describe_selector(rule->against.selector, arena));
    for (size_t i = 0; i < rule->against.externals.count; i++) {
        STRBUF_ADD(&buffer, buffer.text.count ? " or " : "", rule->against.externals.items[i].text);
    }
    return strbuf_text(&buffer);
}

const char *quote_json(struct arena *arena, const char *text)
{
    /* A bad byte and the U+FFFD that it becomes may be quoted differently, so replace it first. */
    char *repaired = arena_alloc(arena, 3 * strlen(text) + 1);
    if (!repaired) {
        return "";
    }
    char *end = repaired;
    while (*text) {
        uint32_t code;
        size_t length = utf8_next(text, &code);
        size_t size = code == UTF8_INVALID ? 3 : length;
        memcpy(end, code == UTF8_INVALID ? "\xef\xbf\xbd" : text, size);
        end += size;
        text += length;
    }
    *end = '\0';
    const cJSON node = {.type = cJSON_String, .valuestring = repaired};
    const char *quoted = json_print(arena, &node);
    arena->failed = arena->failed || !quoted;
    return quoted ? quoted : "";
}
