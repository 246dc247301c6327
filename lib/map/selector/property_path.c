#include "map/selector/property_path.h"

#include <stdio.h>
#include <string.h>

#include "base/glob.h"
#include "base/text.h"
#include "format/document.h"

struct path_search {
    const struct property_path *path;
    struct arena *scratch;
    named_values found;
};

bool property_path_parse(struct property_path *path, struct arena *arena, const char *text,
                         size_t length)
{
    char *name = arena_alloc(arena, length + 1);
    char *pattern = arena_alloc(arena, 2 * length + 1);
    if (!name || !pattern) {
        return false;
    }
    *path = (struct property_path){.name = name};
    char *to = pattern;
    for (size_t i = 0; i < length; i++) {
        bool escaped = text[i] == '\\' && i + 1 < length;
        if (escaped) {
            i++;
        }
        if (!escaped && (text[i] == '*' || text[i] == '.')) {
            path->pattern = pattern;
            path->has_star |= text[i] == '*';
        } else if (strchr("\\*?[.", text[i])) {
            *to++ = '\\';
        }
        *to++ = text[i];
        *name++ = text[i];
    }
    *to = '\0';
    *name = '\0';
    return true;
}

/* What follows the longest start of the pattern that matches the name and ends at a dot, or NULL.
 * The pattern is cut there for a moment, so it must be a copy. */
static char *pattern_after(char *pattern, const char *name)
{
    char *rest = NULL;
    for (char *at = pattern; *at; at += *at == '\\' ? 2 : 1) {
        if (*at == '.') {
            *at = '\0';
            rest = glob_matches(pattern, name) ? at + 1 : rest;
            *at = '.';
        }
    }
    return rest;
}

static bool is_finished(const struct path_search *search)
{
    return search->scratch->failed || (search->found.count && !search->path->has_star);
}

static void add_value(struct path_search *search, const char *name, const char *text)
{
    struct named_value value = {name, text};
    if (name && text) {
        (void)ARRAY_PUSH_IN(search->scratch, &search->found, value);
    }
}

static void add_property(struct path_search *search, const struct property *property)
{
    if (!property_is_null(property)) {
        add_value(search, property->name, property->text);
    }
}

/* The members of an array are named by their positions, from 0. */
struct member_name {
    char digits[24];
};

static const char *name_member(const cJSON *member, size_t position, struct member_name *room)
{
    if (member->string) {
        return member->string;
    }
    snprintf(room->digits, sizeof room->digits, "%zu", position);
    return room->digits;
}

/* The recursion is no deeper than the JSON, which the parser limits. */
static void search_members(struct path_search *search, const cJSON *parent, const char *parent_name,
                           char *pattern)
{
    struct arena *scratch = search->scratch;
    struct member_name room;
    size_t position = 0;
    for (const cJSON *at = parent->child; at && !is_finished(search); at = at->next) {
        const char *name = name_member(at, position++, &room);
        if (json_given(at) && glob_matches(pattern, name)) {
            add_value(search, arena_printf(scratch, "%s.%s", parent_name, name),
                      cJSON_IsString(at) ? at->valuestring : json_print(scratch, at));
        }
    }
    position = 0;
    for (const cJSON *at = parent->child; at && !is_finished(search); at = at->next) {
        const char *name = name_member(at, position++, &room);
        char *rest = at->child ? pattern_after(pattern, name) : NULL;
        const char *full_name = rest ? arena_printf(scratch, "%s.%s", parent_name, name) : NULL;
        if (full_name) {
            search_members(search, at, full_name, rest);
        }
    }
}

/* Text that is no JSON object or array has no members. */
static void search_property(struct path_search *search, const struct property *property,
                            char *pattern)
{
    const char *text = skip_spaces(property->text);
    char *rest = *text == '{' || *text == '[' ? pattern_after(pattern, property->name) : NULL;
    struct json doc;
    struct collide_error ignored;
    if (rest && json_parse(&doc, search->scratch, NULL, 0, text, strlen(text), &ignored)) {
        search_members(search, doc.root, property->name, rest);
    }
}

named_values property_path_values(const struct property_path *path, struct properties properties,
                                  struct arena *scratch)
{
    struct path_search search = {.path = path, .scratch = scratch};
    const struct property *literal = properties_find(properties, path->name);
    if (literal) {
        add_property(&search, literal);
    }
    if (literal || !path->pattern || !properties.count) {
        return search.found;
    }
    char *pattern = arena_strdup(scratch, path->pattern);
    for (size_t i = 0; i < properties.count && !is_finished(&search); i++) {
        const struct property *property = &properties.list[i];
        if (path->has_star && glob_matches(pattern, property->name)) {
            add_property(&search, property);
        } else {
            search_property(&search, property, pattern);
        }
    }
    return search.found;
}
