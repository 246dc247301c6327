/* The parser of level files against cJSON alone, and the same text as a selector. */
#include <string.h>

#include "format/document.h"
#include "harness.h"
#include "map/selector.h"

static bool same_text(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

static bool same_integers(const struct json *doc, const cJSON *integer_arrays, const cJSON *plain)
{
    struct json_integers integers;
    struct collide_error err;
    if (!json_integers(doc, integer_arrays, &integers, &err)) {
        return false;
    }
    const cJSON *item = plain->child;
    for (size_t i = 0; i < integers.count; i++, item = item->next) {
        if (!item || !cJSON_IsNumber(item) || item->valuedouble != integers.values[i]) {
            return false;
        }
    }
    return !item;
}

/* A long whole number also keeps its digits. */
static bool same_number(const cJSON *ours, const cJSON *plain)
{
    return ours->valuedouble == plain->valuedouble &&
           (!ours->valuestring || strtod(ours->valuestring, NULL) == plain->valuedouble);
}

static bool same_tree(const struct json *doc, const cJSON *ours, const cJSON *plain)
{
    if (ours->type != plain->type || !same_text(ours->string, plain->string) ||
        !(cJSON_IsNumber(ours) ? same_number(ours, plain)
                               : same_text(ours->valuestring, plain->valuestring))) {
        return false;
    }
    if (cJSON_IsArray(ours) && !ours->child) {
        return same_integers(doc, ours, plain);
    }
    for (ours = ours->child, plain = plain->child; ours && plain;
         ours = ours->next, plain = plain->next) {
        if (!same_tree(doc, ours, plain)) {
            return false;
        }
    }
    return !ours && !plain;
}

static void compare_parsers(struct text text, struct arena *arena)
{
    struct collide_error err;
    struct json level;
    struct json whole;
    bool as_level = json_parse_level(&level, arena, INPUT, text.bytes, text.length, &err);
    bool as_whole = json_parse(&whole, arena, INPUT, 1, text.bytes, text.length, &err);
    harness_require(as_level == as_whole, "lifting arrays changes no verdict");
    if (as_level) {
        const char *start = text.bytes;
        while (strncmp(start, "\xEF\xBB\xBF", 3) == 0) {
            start += 3;
        }
        cJSON *plain = cJSON_ParseWithOpts(start, NULL, true);
        harness_require(plain != NULL, "cJSON accepts what we accept");
        harness_require(same_tree(&level, level.root, plain), "the trees are equal");
        cJSON_Delete(plain);
    }
}

/* Rows of cells are packed only in a long text, so this one is padded. */
static void compare_rows(struct text text, struct arena *arena)
{
    const char *padded = arena_printf(arena, "%s%65536s", text.bytes, "");
    struct collide_error err;
    struct json packed;
    struct json whole;
    bool as_packed = json_parse_shapes(&packed, arena, INPUT, 1, padded, strlen(padded), &err);
    bool as_whole = json_parse(&whole, arena, INPUT, 1, padded, strlen(padded), &err);
    harness_require(as_packed == as_whole, "packing rows changes no verdict");
    harness_require(!as_whole ||
                        same_text(json_print(arena, packed.root), json_print(arena, whole.root)),
                    "packed rows print the same");
}

static void try_selector(const char *text, struct arena *arena)
{
    struct level level = {.file = "a.tmx"};
    struct layer layer = {.level = &level, .name = "Walls"};
    struct attributes attributes = {.layer = &layer, .name = text, .class_name = "door"};
    struct item item = {.attributes = &attributes, .number = 7};
    struct collide_error err;
    struct selector selector = {0};
    selector_split(text);
    if (selector_add(&selector, arena, text, NULL, &err)) {
        selector_matches(&selector, &item, arena);
    }

    struct selector by_name = {0};
    const char *quoted = arena_printf(arena, "name=%s", selector_quote(arena, text));
    harness_require(selector_add(&by_name, arena, quoted, NULL, &err) &&
                        selector_matches(&by_name, &item, arena),
                    "a quoted name selects its item");
}

void fuzz_target(struct text text)
{
    struct arena arena = {0};
    text.length = strlen(text.bytes);
    compare_parsers(text, &arena);
    if (strstr(text.bytes, "\"cells\"")) {
        compare_rows(text, &arena);
    }
    if (text.length < 200) {
        try_selector(text.bytes, &arena);
    }
    arena_free(&arena);
}
