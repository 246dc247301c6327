#include "check/init/globs.h"

#include <string.h>

#include "base/hash_table.h"
#include "base/path.h"
#include "base/strbuf.h"
#include "base/text.h"
#include "load/discover.h"

/* A folder that is searched. Both paths are empty or end with a slash. */
struct searched_folder {
    const char *typed;
    const char *glob; /* matches just its path from the working folder */
};

static const char *glob_for_text(const char *text, size_t length, struct arena *arena)
{
    struct strbuf glob = {.arena = arena};
    for (size_t i = 0; i < length; i++) {
        if (text[i] == '*') {
            STRBUF_ADD(&glob, "[*]");
        } else {
            strbuf_printf(&glob, "%s%c", strchr("\\?[", text[i]) ? "\\" : "", text[i]);
        }
    }
    return strbuf_text(&glob);
}

static bool locate_folder(const char *operand, struct arena *arena, struct searched_folder *out,
                          struct collide_error *err)
{
    const char *hash = operand_split(operand);
    size_t length = hash ? (size_t)(hash - operand) : strlen(operand);
    while (length > 0 && operand[length - 1] == '/') {
        length--;
    }
    const char *folder = arena_printf(arena, "%.*s/", (int)length, operand);
    const char *inside = folder ? arena_printf(arena, "%sx", folder) : NULL;
    if (!inside) {
        return error_memory(err);
    }
    /* These functions take files, so each is given one with a name of one letter. */
    const char *here = path_real_folder(arena, "x", err);
    const char *relative = here ? path_from(arena, here, inside, err) : NULL;
    if (!relative) {
        return false;
    }
    out->typed = path_without_dot(folder);
    out->glob = glob_for_text(relative, strlen(relative) - 1, arena);
    return true;
}

static void add_glob(string_array *list, struct hash_table *known, const char *folder,
                     const char *rest, struct arena *arena)
{
    const char *glob = arena_printf(arena, "%s%s", folder, rest);
    if (glob && glob[0] && hash_table_add(known, arena, glob, strlen(glob))) {
        (void)ARRAY_PUSH_IN(arena, list, glob);
    }
}

bool globs_for_rules_file(string_array typed, string_array operands, struct arena *arena,
                          string_array *out, struct collide_error *err)
{
    struct hash_table known = {0};
    for (size_t k = 0; typed.count > 0 && k < operands.count; k++) {
        struct searched_folder folder = {"", ""};
        if (!operand_is_folder(operands.items[k])) {
            continue;
        }
        if (!locate_folder(operands.items[k], arena, &folder, err)) {
            return false;
        }
        for (size_t i = 0; i < typed.count; i++) {
            const char *glob = path_without_dot(typed.items[i]);
            if (text_starts_with(glob, folder.typed)) {
                add_glob(out, &known, folder.glob, glob + strlen(folder.typed), arena);
                continue;
            }
            if (glob[0] != '*' && glob[0] != '/') {
                add_glob(out, &known, folder.glob, glob, arena);
            }
            /* A wildcard in its first part may match the name of the folder itself. */
            if (strcspn(glob, "*?[") < strcspn(glob, "/")) {
                add_glob(out, &known, "", glob, arena);
            }
        }
    }
    /* What was typed is kept even if it bears on none of these folders. */
    if (out->count == 0) {
        *out = typed;
    }
    return !arena->failed || error_memory(err);
}

bool globs_for_files(map_operand_array maps, const char *here, struct arena *arena,
                     string_array *out, struct collide_error *err)
{
    struct hash_table known = {0};
    for (size_t i = 0; i < maps.count; i++) {
        const struct map_operand *map = &maps.items[i];
        if (map->error || strcmp(map->path, "-") == 0 || operand_is_missing(map->path)) {
            continue;
        }
        const char *path = path_from(arena, here, map->path, err);
        if (!path) {
            return false;
        }
        const char *name = path_base(path);
        const char *dot = strrchr(name, '.');
        if (!dot || (name == path && map->origin == SOURCE_NAMED)) {
            add_glob(out, &known, "", glob_for_text(path, strlen(path), arena), arena);
        } else if (!globs_match(*out, path)) {
            const char *rest = arena_printf(arena, "*%s", glob_for_text(dot, strlen(dot), arena));
            add_glob(out, &known, glob_for_text(path, (size_t)(name - path), arena),
                     rest ? rest : "", arena);
        }
    }
    return !arena->failed || error_memory(err);
}
