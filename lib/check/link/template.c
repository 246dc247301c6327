#include "check/link/template.h"

#include <string.h>

#include "base/strbuf.h"
#include "base/text.h"

const char *link_template_skip(const char *text)
{
    if (text[1] == '{') {
        return text + 2;
    }
    const char *close = strchr(text, '}');
    return close ? close + 1 : text + strlen(text);
}

static bool parse_name(struct template_part *part, struct arena *arena, struct names group_names,
                       struct collide_error *err)
{
    if (!part->text[0]) {
        return error_set(err, "{} names nothing; expected a key, such as {prop.to}");
    }
    if (text_find(part->text, group_names.list, group_names.count) >= 0) {
        part->type = TEMPLATE_GROUP;
        return true;
    }
    part->type = TEMPLATE_KEY;
    if (selector_key_parse(&part->key, arena, part->text, strlen(part->text), err)) {
        return true;
    }
    const char *joint = "; the groups of \"match\" are ";
    for (size_t i = 0; i < group_names.count; i++) {
        if (group_names.list[i][0]) {
            error_append(err, "%s%s", joint, group_names.list[i]);
            joint = ", ";
        }
    }
    return error_within(err, "{%.80s}", part->text);
}

/* Reads the part at *text, and steps past it. */
static bool parse_part(struct template_part *part, struct arena *arena, const char **text,
                       struct names group_names, struct collide_error *err)
{
    const char *start = *text;
    size_t length = strcspn(start, "{}");
    bool is_name = false;
    if (length > 0) {
        *text += length;
    } else if (start[1] == start[0]) {
        length = 1;
        *text += 2;
    } else if (start[0] == '}') {
        return error_set(err, "a } closes nothing; write }} for a plain one");
    } else {
        is_name = true;
        start++;
        length = strcspn(start, "{}");
        if (start[length] != '}') {
            return error_set(err, "a { is not closed; write {{ for a plain one");
        }
        *text += length + 2;
    }
    *part = (struct template_part){TEMPLATE_TEXT, .text = arena_strndup(arena, start, length)};
    if (!part->text) {
        return error_memory(err);
    }
    return !is_name || parse_name(part, arena, group_names, err);
}

bool link_template_parse(struct link_template *out, struct arena *arena, const char *text,
                         size_t length, struct names group_names, struct collide_error *err)
{
    *out = (struct link_template){0};
    const char *at = arena_strndup(arena, text, length);
    if (!at) {
        return error_memory(err);
    }
    while (*at) {
        struct template_part part;
        if (!parse_part(&part, arena, &at, group_names, err)) {
            return false;
        }
        if (!ARRAY_PUSH_IN(arena, &out->parts, part)) {
            return error_memory(err);
        }
    }
    return true;
}

/* Of the groups that share a name, the first that took anything counts. */
static const char *group_value(const char *name, const struct link_values *values,
                               struct arena *scratch)
{
    for (size_t i = 0; i < values->group_names.count; i++) {
        struct regex_group group = values->groups[i];
        if (group.length > 0 && strcmp(values->group_names.list[i], name) == 0) {
            return arena_strndup(scratch, group.bytes, group.length);
        }
    }
    return "";
}

static const char *key_value(const struct template_part *part, const struct item *item,
                             struct arena *scratch, const char **fault)
{
    named_values found = selector_key_values(&part->key, item, scratch);
    if (found.count == 1) {
        return found.items[0].text;
    }
    if (found.count == 0) {
        *fault = arena_printf(scratch, "has no %s", part->text);
    } else {
        *fault = arena_printf(scratch, "has %zu values for %s (\"match\" would follow each)",
                              found.count, part->text);
    }
    return NULL;
}

const char *link_template_fill(const struct link_template *template,
                               const struct link_values *values, bool as_glob,
                               struct arena *scratch, const char **fault)
{
    struct strbuf filled = {.arena = scratch};
    for (size_t i = 0; i < template->parts.count; i++) {
        const struct template_part *part = &template->parts.items[i];
        const char *text = part->text;
        if (part->type == TEMPLATE_GROUP) {
            text = group_value(part->text, values, scratch);
        } else if (part->type == TEMPLATE_KEY) {
            text = key_value(part, values->item, scratch, fault);
        }
        if (text && as_glob && part->type != TEMPLATE_TEXT) {
            text = selector_quote(scratch, text);
        }
        if (!text) {
            return NULL;
        }
        STRBUF_ADD(&filled, text);
    }
    if (template->parts.count > 0 && !strbuf_text(&filled)[0]) {
        *fault = arena_printf(scratch, "has an empty %s", template->parts.items[0].text);
        return NULL;
    }
    return strbuf_text(&filled);
}
