#include "load/operand.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/path.h"
#include "format/shape_read.h"
#include "load/format.h"

/* 1.0 had no comparisons, and took a name such as a#mask>3 for that of a file. */
static bool is_file_all_the_same(const char *operand, const char *selector)
{
    bool only_compares = selector[0] != '@' && strpbrk(selector, "<>") && !strchr(selector, '=');
    return only_compares && access(operand, F_OK) == 0;
}

const char *operand_split(const char *text)
{
    const char *hash = selector_split(text);
    return hash && !is_file_all_the_same(text, hash + 1) ? hash : NULL;
}

const char *operand_path(struct arena *arena, const char *text)
{
    const char *hash = operand_split(text);
    return hash ? arena_strndup(arena, text, (size_t)(hash - text)) : text;
}

void operand_copy_path(const char *text, char path[PATH_MAX])
{
    const char *hash = operand_split(text);
    snprintf(path, PATH_MAX, "%.*s", hash ? (int)(hash - text) : PATH_MAX - 1, text);
}

bool operand_is_selector(const char *text)
{
    return is_selector_text(text) && strncasecmp(text, "SRID=", strlen("SRID=")) != 0 &&
           !is_file_all_the_same(text, text);
}

bool operand_is_inline(const char *text)
{
    enum shape_syntax spelling = shape_syntax_of(text);
    bool selects = operand_split(text) && spelling != SYNTAX_JSON;
    return !*text || (spelling != SYNTAX_PATH && !selects);
}

bool operand_is_missing(const char *path)
{
    return strcmp(path, "-") != 0 && access(path, F_OK) != 0 && errno == ENOENT;
}

bool operand_explain(const char *path, struct collide_error *err)
{
    const char *hash = strrchr(path, '#');
    if (!*path) {
        return error_set(err, "expected a file, but an operand is empty");
    }
    if (operand_is_inline(path) && operand_is_missing(path)) {
        return error_append(err, "; a shape will not do here, but a file that holds it will");
    }
    struct stat info;
    if (strcmp(path, "-") != 0 && stat(path, &info) == 0 && S_ISDIR(info.st_mode)) {
        return error_append(err, "; only a MAP may be a folder, so name one file in it");
    }
    if (path_has_extension(path, "scn") && !operand_is_missing(path)) {
        return error_append(err, "; if it is a binary Godot scene, save it as .tscn");
    }
    if (path_has_extension(path, "godot") && !operand_is_missing(path)) {
        return error_append(err, "; for a Godot project, give its folder or a scene");
    }
    if (hash && !strpbrk(hash, "./") && operand_is_missing(path)) {
        return error_append(err, "; after a #, a selector is KEY=VALUE");
    }
    return false;
}

bool operand_parse(struct arena *arena, const char *text, const struct operand_context *context,
                   struct unmatched *unmatched, struct map_operand *out, struct collide_error *err)
{
    const char *hash = operand_split(text);
    *out = (struct map_operand){.path = text};
    if (!hash) {
        return true;
    }
    struct selector *selector = ARENA_NEW(arena, struct selector, 1);
    out->path = operand_path(arena, text);
    out->selector = selector;
    if (!selector || !out->path) {
        return error_memory(err);
    }
    if (!selector_add_items(selector, arena, hash + 1, &context->sets, err)) {
        return error_at(err, out->path, 0);
    }
    return unmatched_watch_alone(unmatched, selector, out->path, err);
}

bool operand_narrow(const struct map_operand *operand, struct unmatched *unmatched, struct map *map,
                    struct collide_error *err)
{
    if (operand->format && operand->format != map->format) {
        return error_set(err, "%s: expected the format that its name says (%s), found another (%s)",
                         map->file, operand->format->name, map->format->name);
    }
    if (operand->selector && !unmatched_count_map(unmatched, map, operand->selector, err)) {
        return error_at(err, map->file, 0);
    }
    for (size_t i = 0; i < map->spaces.count; i++) {
        map->spaces.items[i]->scope = operand->selector;
    }
    return unmatched_count_map(unmatched, map, NULL, err) || error_at(err, map->file, 0);
}

bool operand_load(const struct map_operand *operand, struct load_options how,
                  struct unmatched *unmatched, struct map *map, struct collide_error *err)
{
    if (operand->error) {
        *map = (struct map){0};
        return error_set(err, "%s", operand->error);
    }
    how.origin = operand->origin;
    if (!map_load(map, operand->path, &how, err)) {
        return operand_explain(operand->path, err);
    }
    if (operand_narrow(operand, unmatched, map, err)) {
        return true;
    }
    map_free(map);
    return false;
}

bool operand_select_all(const struct map *map, struct arena *arena, struct selection *out,
                        struct collide_error *err)
{
    static const struct space empty = {0};
    *out = (struct selection){.space = &empty, .box = BOX_EMPTY};
    for (size_t i = 0; i < map->spaces.count; i++) {
        const struct space *space = map->spaces.items[i];
        struct selection all;
        if (!selection_make(&all, arena, space, NULL, NULL)) {
            return error_memory(err);
        }
        if (selection_is_empty(&all, arena)) {
            continue;
        }
        if (out->space != &empty) {
            return error_set(err,
                             "%s: has items in separate spaces (%s and %s); select from one, as in "
                             "FILE#level=NAME",
                             map->file, out->space->name ? out->space->name : "one",
                             space->name ? space->name : "another");
        }
        *out = all;
    }
    return !arena->failed || error_memory(err);
}
