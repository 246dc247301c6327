#include "operand.h"

#include <string.h>

#include "base/text.h"
#include "load/discover.h"
#include "map/search.h"
#include "output.h"

bool operand_selectors(struct options *options, const string_array *texts,
                       struct unmatched *unmatched, const struct selector **out,
                       struct collide_error *err)
{
    *out = NULL;
    if (!texts->count) {
        return true;
    }
    struct selector *selector = ARENA_NEW(&options->arena, struct selector, 1);
    const struct operand_context context = options_context(options);
    bool ok = selector || error_memory(err);
    for (size_t i = 0; ok && i < texts->count; i++) {
        ok = selector_add_items(selector, &options->arena, texts->items[i], &context.sets, err);
    }
    *out = selector;
    return ok && unmatched_watch(unmatched, selector, NULL, err);
}

bool print_unmatched(const struct options *options, const struct unmatched *unmatched)
{
    bool allowed = option_given(options, OPTION_ALLOW_UNMATCHED);
    bool all = true;
    struct collide_error message;
    for (size_t position = 0; unmatched_next(unmatched, &position, &message); all = false) {
        print_error("%s%s", allowed ? "warning: " : "", message.message);
    }
    return all || allowed;
}

bool operand_keep_map(struct options *options, const struct map_operand *operand,
                      struct load_options how, struct unmatched *unmatched, struct map **out,
                      struct collide_error *err)
{
    *out = ARENA_NEW(&options->arena, struct map, 1);
    if (!*out || !ARRAY_PUSH_IN(&options->arena, &options->maps, *out)) {
        return error_memory(err);
    }
    if (!operand_load(operand, how, unmatched, *out, err)) {
        return false;
    }
    progress_clear();
    print_errors((*out)->warnings);
    return true;
}

/* Loads FILE or FILE#SELECTOR as items of one space. */
static bool load_external(struct options *options, const char *text, struct load_options how,
                          struct external *out, struct collide_error *err)
{
    struct unmatched *unmatched = unmatched_new();
    const struct operand_context context = options_context(options);
    struct map_operand operand;
    struct map *map;
    bool ok = unmatched || error_memory(err);
    ok = ok && operand_parse(&options->arena, text, &context, unmatched, &operand, err);
    how.purpose = ok && operand.selector ? LOAD_OTHER_MAP : LOAD_SHAPE;
    ok = ok && operand_keep_map(options, &operand, how, unmatched, &map, err);
    if (ok && map->errors.count) {
        ok = error_set(err, "%s", map->errors.items[0]); /* a part would pass for the whole */
    } else if (ok && option_given(options, OPTION_ALLOW_UNMATCHED)) {
        print_unmatched(options, unmatched);
    } else if (ok) {
        ok = !unmatched_next(unmatched, &(size_t){0}, err);
    }
    unmatched_free(unmatched);
    if (!ok || !operand_select_all(map, &options->arena, &out->items, err)) {
        return false;
    }
    for (size_t i = 0; i < map->unread.count; i++) {
        if (!ARRAY_PUSH_IN(&options->arena, &options->unread, map->unread.items[i])) {
            return error_memory(err);
        }
    }
    out->file = out->items.entries.count ? map->file : NULL;
    if (!out->file && !operand.selector) {
        print_error("%s: warning: holds no shapes", map->file);
    }
    return true;
}

static bool load_union(struct options *options, const char *text, struct load_options how,
                       struct external *out, struct collide_error *err)
{
    if (!load_external(options, text, how, out, err)) {
        if (strchr(text, ',') && !strpbrk(text, "/#") && operand_is_missing(text)) {
            error_append(err, "; nor is it a shape, such as polygon:0,0,4,0,0,3");
        }
        return false;
    }
    out->shape = selection_union(&out->items, BOX_ALL, NO_ITEM, &options->arena);
    return out->shape || error_memory(err);
}

struct shape_operand operand_inline_shape(struct options *options, const char *text,
                                          size_t position, enum shape_type bare,
                                          struct collide_error *err)
{
    struct shape_reader reader = {
        .arena = &options->arena, .has_hint = bare != SHAPE_GROUP, .hint = bare};
    struct shape_operand read = {0};
    struct json doc;
    if (shape_syntax_of(text) != SYNTAX_JSON) {
        read.shape = text_shape(&reader, text, err);
    } else if (json_parse(&doc, &options->arena, NULL, 0, text, strlen(text), err)) {
        read.shape = json_shape(&reader, &doc, doc.root, err);
        read.is_geojson = is_geojson(doc.root);
    }
    if (!read.shape) {
        int shown = text_excerpt(text, 32);
        error_within(err, "operand %zu '%.*s%s'", position, shown, text, text[shown] ? "..." : "");
    }
    if (read.shape && reader.collapsed) {
        print_error("operand %zu: warning: " COLLAPSED_WARNING, position);
    }
    if (read.shape && reader.unread) {
        const char *warning = arena_printf(&options->arena, "operand %zu: warning: " UNREAD_WARNING,
                                           position, reader.unread);
        if (warning && ARRAY_PUSH_IN(&options->arena, &options->unread, warning)) {
            print_error("%s", warning);
        } else {
            read.shape = NULL;
            error_memory(err);
        }
    }
    read.srid = reader.srid;
    shape_reader_free(&reader);
    return read;
}

bool operand_unread_warning(const struct shape_reader *reader, const char *file, size_t line,
                            struct collide_error *out)
{
    if (reader->unread) {
        error_set(out, "%s:%zu: warning: " UNREAD_WARNING, file, line, reader->unread);
    }
    return reader->unread != NULL;
}

struct shape_operand operand_shape(struct options *options, const char *text, size_t position,
                                   enum shape_type bare, struct collide_error *err)
{
    if (operand_is_inline(text)) {
        return operand_inline_shape(options, text, position, bare, err);
    }
    struct shape_operand read = {0};
    struct load_options how = options_load(options);
    how.hint = bare == SHAPE_GROUP ? NULL : &bare;
    how.srid_found = &read.srid;
    struct external file;
    read.shape = load_union(options, text, how, &file, err) ? file.shape : NULL;
    return read;
}

bool operand_external(struct options *options, bool as_shape, struct external *out,
                      struct collide_error *err)
{
    struct load_options how = options_load(options);
    how.srid_found = &options->srid;
    if (!as_shape) {
        return load_external(options, out->text, how, out, err) &&
               (selection_index(&out->items, &options->arena) || error_memory(err));
    }
    if (!operand_is_inline(out->text)) {
        return load_union(options, out->text, how, out, err);
    }
    struct shape_operand read = operand_inline_shape(options, out->text, 1, SHAPE_GROUP, err);
    out->shape = read.shape;
    return read.shape && srid_join(&options->srid, read.srid, err);
}

bool operand_externals(struct options *options, bool as_shape, struct against *against,
                       string_array *selectors, struct collide_error *err)
{
    for (size_t i = 0; i < options->values[OPTION_AGAINST].count; i++) {
        struct external external = {.text = options->values[OPTION_AGAINST].items[i]};
        if (operand_is_selector(external.text)) {
            (void)ARRAY_PUSH_IN(&options->arena, selectors, external.text);
        } else if (operand_external(options, as_shape, &external, err)) {
            (void)ARRAY_PUSH_IN(&options->arena, &against->externals, external);
        } else {
            return error_within(err, "--against");
        }
    }
    return !options->arena.failed || error_memory(err);
}

bool operand_against(struct options *options, struct unmatched *unmatched, struct against *out,
                     struct collide_error *err)
{
    *out = (struct against){0};
    string_array selectors = {0};
    return operand_externals(options, false, out, &selectors, err) &&
           operand_selectors(options, &selectors, unmatched, &out->selector, err);
}

bool output_may_be_map(const struct options *options)
{
    const char *path = options->value[OPTION_OUTPUT];
    return path && options->guard.count > 0 && looks_like_map(path);
}
