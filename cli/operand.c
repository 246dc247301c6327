#include "operand.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"
#include "format/shape_read.h"
#include "map/selection.h"
#include "output.h"

bool operand_is_inline(const char *text)
{
    enum shape_syntax spelling = shape_syntax_of(text);
    bool selects = selector_split(text) && spelling != SYNTAX_JSON;
    return !*text || (spelling != SYNTAX_PATH && !selects);
}

static bool add_selector(struct options *options, struct selector *selector, const char *text,
                         struct collide_error *err)
{
    if (!selector_add(selector, &options->arena, text, NULL, err)) {
        return false;
    }
    return !selector->bounds ||
           error_set(err, "@bounds is no item; only check can test against it");
}

bool operand_selectors(struct options *options, const string_array *texts,
                       struct unmatched *unmatched, const struct selector **out,
                       struct collide_error *err)
{
    *out = NULL;
    if (!texts->count) {
        return true;
    }
    struct selector *selector = ARENA_NEW(&options->arena, struct selector, 1);
    bool ok = selector || error_memory(err);
    for (size_t i = 0; ok && i < texts->count; i++) {
        ok = add_selector(options, selector, texts->items[i], err);
    }
    *out = selector;
    return ok && unmatched_watch(unmatched, selector, NULL, err);
}

static bool is_missing(const char *path)
{
    return strcmp(path, "-") != 0 && access(path, F_OK) != 0 && errno == ENOENT;
}

bool operand_explain(const char *path, struct collide_error *err)
{
    const char *hash = strrchr(path, '#');
    if (!*path) {
        return error_set(err, "expected a file, but an operand is empty");
    }
    if (operand_is_inline(path) && is_missing(path)) {
        return error_append(err, "; a shape will not do here");
    }
    if (hash && !strpbrk(hash, "./") && is_missing(path)) {
        return error_append(err, "; after a #, a selector is KEY=VALUE");
    }
    return false;
}

bool operand_map(struct options *options, const char *text, struct unmatched *unmatched,
                 struct map_operand *out, struct collide_error *err)
{
    const char *hash = selector_split(text);
    *out = (struct map_operand){.path = text};
    if (!hash) {
        return true;
    }
    struct selector *selector = ARENA_NEW(&options->arena, struct selector, 1);
    *out =
        (struct map_operand){arena_strndup(&options->arena, text, (size_t)(hash - text)), selector};
    if (!selector || !out->path) {
        return error_memory(err);
    }
    return (add_selector(options, selector, hash + 1, err) || error_at(err, out->path, 0)) &&
           (!unmatched || unmatched_watch_alone(unmatched, selector, out->path, err));
}

bool operand_narrow(const struct selector *own, struct unmatched *unmatched, struct map *map,
                    struct collide_error *err)
{
    return ((!own || (unmatched_count_map(unmatched, map, own, err) && map_keep(map, own, err))) &&
            unmatched_count_map(unmatched, map, NULL, err)) ||
           error_at(err, map->file, 0);
}

bool operand_load(const struct map_operand *operand, const struct load_options *how,
                  struct unmatched *unmatched, struct map *map, struct collide_error *err)
{
    if (!map_load(map, operand->path, how, err)) {
        return operand_explain(operand->path, err);
    }
    if (operand_narrow(operand->selector, unmatched, map, err)) {
        return true;
    }
    map_free(map);
    return false;
}

void operand_warnings(const struct map *map)
{
    for (size_t i = 0; i < map->warnings.count; i++) {
        print_error("%s", map->warnings.items[i]);
    }
}

bool operand_all_matched(const struct options *options, const struct unmatched *unmatched)
{
    bool allowed = option_given(options, OPTION_ALLOW_UNMATCHED);
    bool all = true;
    struct collide_error complaint;
    for (size_t position = 0; unmatched_next(unmatched, &position, &complaint); all = false) {
        print_error("%s%s", allowed ? "warning: " : "", complaint.message);
    }
    return all || allowed;
}

/* Moves the map's one space that has items, and all its memory, into the options' arena. */
static const struct space *adopt_space(struct options *options, struct map *map,
                                       struct collide_error *err)
{
    struct space chosen = {0};
    for (size_t i = 0; i < map->spaces.count; i++) {
        const struct space *space = map->spaces.items[i];
        if (space->entries.count && chosen.entries.count) {
            error_set(err,
                      "%s: has items in separate spaces (%s and %s); select from one, as in "
                      "FILE#level=NAME",
                      map->file, chosen.name ? chosen.name : "one",
                      space->name ? space->name : "another");
            return NULL;
        }
        chosen = space->entries.count ? *space : chosen;
    }
    struct arena *arena = &options->arena;
    chosen.entries.items =
        arena_copy(arena, chosen.entries.items, chosen.entries.count * sizeof(struct item));
    const struct space *copy =
        chosen.entries.items ? arena_copy(arena, &chosen, sizeof chosen) : NULL;
    if (!copy) {
        error_memory(err);
        return NULL;
    }
    arena_absorb(arena, &map->arena);
    return copy;
}

const struct space *operand_space(struct options *options, const char *text,
                                  const enum shape_type *hint, struct collide_error *err)
{
    struct unmatched *unmatched = unmatched_new();
    struct load_options how = {.guard = &options->guard, .threads = 1, .hint = hint};
    struct map_operand operand;
    struct map map = {0};
    bool ok = (unmatched || error_memory(err)) &&
              operand_map(options, text, unmatched, &operand, err) &&
              operand_load(&operand, &how, unmatched, &map, err);
    if (ok && option_given(options, OPTION_ALLOW_UNMATCHED)) {
        operand_all_matched(options, unmatched);
    } else if (ok) {
        ok = !unmatched_next(unmatched, &(size_t){0}, err);
    }
    const struct space *space = ok ? adopt_space(options, &map, err) : NULL;
    if (space) {
        operand_warnings(&map);
    }
    if (space && !space->entries.count && !operand.selector) {
        print_error("%s: warning: holds no shapes", map.file);
    }
    map_free(&map);
    unmatched_free(unmatched);
    return space;
}

static const struct collide_shape *file_shape(struct options *options, const char *text,
                                              const enum shape_type *hint,
                                              struct collide_error *err)
{
    const struct space *space = operand_space(options, text, hint, err);
    if (!space) {
        if (strchr(text, ',') && !strpbrk(text, "/#") && is_missing(text)) {
            error_append(err, "; nor is it a shape, such as polygon:0,0,4,0,0,3");
        }
        return NULL;
    }
    struct selection all;
    const struct collide_shape *shape =
        selection_make(&all, &options->arena, space, NULL, NULL)
            ? selection_union(&all, BOX_ALL, NO_ITEM, &options->arena)
            : NULL;
    if (!shape) {
        error_memory(err);
    }
    return shape;
}

const struct collide_shape *operand_shape(struct options *options, const char *text,
                                          size_t position, enum shape_type bare,
                                          struct collide_error *err)
{
    if (!operand_is_inline(text)) {
        return file_shape(options, text, bare == SHAPE_GROUP ? NULL : &bare, err);
    }
    struct shape_reader reader = {
        .arena = &options->arena, .has_hint = bare != SHAPE_GROUP, .hint = bare};
    const struct collide_shape *shape = NULL;
    struct json doc;
    if (shape_syntax_of(text) != SYNTAX_JSON) {
        shape = text_shape(&reader, text, err);
    } else if (json_parse(&doc, &options->arena, NULL, 0, text, strlen(text), err)) {
        shape = json_shape(&reader, &doc, doc.root, err);
    }
    if (!shape) {
        int shown = text_excerpt(text, 32);
        error_within(err, "operand %zu '%.*s%s'", position, shown, text, text[shown] ? "..." : "");
    } else if (reader.collapsed) {
        print_error("operand %zu: warning: " COLLAPSED_WARNING, position);
    }
    shape_reader_free(&reader);
    return shape;
}
