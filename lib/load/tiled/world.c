/* Reads a world: maps that are placed in one space, by name or by a pattern of names. */
#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "base/path.h"
#include "base/regex.h"
#include "base/text.h"
#include "load/format.h"
#include "load/tiled/reader.h"

struct world_member {
    const char *path; /* in the map */
    double x, y;
    const cJSON *node; /* that names it */
};

struct tiled_world {
    struct tiled_reader *reader;
    const struct json *doc;
    ARRAY(struct world_member) members; /* in the reader */
    struct hash_table paths;
    string_array beside; /* the files that patterns are tried on */
};

static bool add_member(struct tiled_world *world, struct world_member member,
                       struct collide_error *err)
{
    struct arena *kept = &world->reader->kept;
    hash_table_add(&world->paths, kept, member.path, strlen(member.path));
    return (!kept->failed && ARRAY_PUSH_IN(kept, &world->members, member)) || error_memory(err);
}

static bool read_listed(struct tiled_world *world, const cJSON *node, struct collide_error *err)
{
    const struct json *doc = world->doc;
    struct world_member member = {.node = json_get(node, "fileName")};
    if (!json_check_object(doc, node, err) ||
        !import_number(doc, json_get(node, "x"), &member.x, err) ||
        !import_number(doc, json_get(node, "y"), &member.y, err)) {
        return false;
    }
    member.path = import_path(&world->reader->import.map->arena, doc, node, "fileName", err);
    return member.path && (add_member(world, member, err) || json_error_at(doc, node, err));
}

/* Patterns are not anchored, so they also match what lies beside a map: its preview, or a game
 * engine's NAME.tmx.meta. Tiled passes over those. Here a file counts if it has the name of a map
 * or begins like one, so that a broken map is still an error. */
static bool could_be_map(const char *path, bool *out, struct collide_error *err)
{
    static const char *const endings[] = {".tmx", ".tmj", ".json", ".xml"};
    struct stat info;
    *out = stat(path, &info) != 0 || !S_ISDIR(info.st_mode);
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        if (text_ends_with(path, endings[i])) {
            return true;
        }
    }
    struct source source;
    struct text head = {"", 0};
    struct collide_error fault = {0};
    bool is_text = source_open(&source, path, SOURCE_REFERRED, NULL, &fault) &&
                   source_peek(&source, 1, &head, &fault);
    *out = is_text && (*skip_spaces(head.bytes) == '<' || *skip_spaces(head.bytes) == '{');
    source_close(&source);
    return fault.status != COLLIDE_NO_MEMORY || error_memory(err);
}

static bool read_capture(const char *name, struct regex_group capture, double *out,
                         struct collide_error *err)
{
    char digits[12] = "";
    char *end = digits;
    if (capture.length < sizeof digits) {
        memcpy(digits, capture.bytes, capture.length);
        *out = (double)strtoll(digits, &end, 10);
    }
    return (end != digits && !*end) ||
           error_set(err, "it captures '%.*s' from '%s', which is no position", (int)capture.length,
                     capture.bytes, name);
}

/* As in Tiled, a pattern may match anywhere in a name, its two groups are x and y, and a map that
 * is listed, or that an earlier pattern placed, keeps that place. */
static bool add_matches(struct tiled_world *world, const struct regex *pattern, struct affine place,
                        const cJSON *node, struct collide_error *err)
{
    struct map *map = world->reader->import.map;
    if (regex_group_count(pattern) != 2) {
        return error_set(err, "it needs 2 captures, for x and y, but has %zu",
                         regex_group_count(pattern));
    }
    bool any = false;
    for (size_t i = 0; i < world->beside.count; i++) {
        bool matched = false;
        const char *name = world->beside.items[i];
        struct regex_group captures[2];
        if (!regex_search(pattern, name, &matched, captures, err)) {
            return false;
        }
        if (!matched) {
            continue;
        }
        double x = 0;
        double y = 0;
        if (!read_capture(name, captures[0], &x, err) ||
            !read_capture(name, captures[1], &y, err)) {
            return false;
        }
        const char *path = path_beside(&map->arena, world->doc->name, name);
        if (!path) {
            return error_memory(err);
        }
        if (!could_be_map(path, &matched, err)) {
            return false;
        }
        if (!matched) {
            continue;
        }
        any = true;
        struct world_member member = {path, x * place.xx + place.dx, y * place.yy + place.dy, node};
        if (!hash_table_has(&world->paths, path, strlen(path)) && !add_member(world, member, err)) {
            return false;
        }
    }
    return any || map_warn_unread(map, world->doc->name, json_line(world->doc, node),
                                  "the pattern matches no map beside the world", err);
}

static bool read_pattern(struct tiled_world *world, const cJSON *node, struct collide_error *err)
{
    const struct json *doc = world->doc;
    const cJSON *regexp = json_get(node, "regexp");
    const char *source = "";
    struct affine place = affine_move(0, 0);
    if (!json_check_object(doc, node, err) || !json_require(doc, node, "regexp", err) ||
        !json_read_string(doc, regexp, &source, err) ||
        !import_number(doc, json_get(node, "multiplierX"), &place.xx, err) ||
        !import_number(doc, json_get(node, "multiplierY"), &place.yy, err) ||
        !import_number(doc, json_get(node, "offsetX"), &place.dx, err) ||
        !import_number(doc, json_get(node, "offsetY"), &place.dy, err)) {
        return false;
    }
    struct regex *pattern = regex_compile(source, err);
    bool ok = pattern && add_matches(world, pattern, place, regexp, err);
    regex_free(pattern);
    return ok || json_error_at(doc, regexp, err);
}

static bool is_shown(const char *name)
{
    return name[0] != '.';
}

static bool list_beside(struct tiled_world *world, const cJSON *patterns, struct collide_error *err)
{
    struct arena *kept = &world->reader->kept;
    if (cJSON_GetArraySize(patterns) > MAX_PATTERNS) {
        return error_set(err, "there are more than the limit of %d patterns", MAX_PATTERNS);
    }
    const char *folder = path_folder(kept, world->doc->name);
    int fault = folder ? folder_list(kept, folder, is_shown, &world->beside) : ENOMEM;
    return !fault || error_system(err, folder, fault);
}

static const char *const world_lists[] = {"maps", "patterns"};

/* Does it hold entries such as those of "maps" or "patterns"? */
static bool lists_maps(const cJSON *member)
{
    return cJSON_IsArray(member) &&
           (json_get(member->child, "fileName") || json_get(member->child, "regexp"));
}

static bool check_root(const struct tiled_world *world, struct collide_error *err)
{
    static const char *const types[] = {"world"};
    const struct json *doc = world->doc;
    int type = 0;
    if (!tiled_check_role(doc, ROLE_WORLD, err) ||
        !json_get_choice(doc, doc->root, "type", types, 1, &type, err)) {
        return false;
    }
    bool has_list = false;
    bool has_stray = false;
    for (const cJSON *member = doc->root->child; member; member = member->next) {
        if (text_find(member->string, world_lists, COUNT_OF(world_lists)) >= 0) {
            has_list |= json_given(member);
            has_stray |= !json_given(member);
        } else if (lists_maps(member)) {
            has_stray = true;
            if (!tiled_warn_stray(world->reader, doc, member, err)) {
                return false;
            }
        }
    }
    /* Tiled leaves both lists out of a new, empty world, but always writes this key. */
    bool is_new = !has_stray && json_get(doc->root, "onlyShowAdjacentMaps");
    return has_list || is_new ||
           json_fail(doc, doc->root, err, "the world has neither 'maps' nor 'patterns'");
}

static bool find_members(struct tiled_world *world, struct collide_error *err)
{
    const struct json *doc = world->doc;
    const cJSON *maps = NULL;
    const cJSON *patterns = NULL;
    bool ok = check_root(world, err) && json_get_array(doc, doc->root, "maps", &maps, err) &&
              json_get_array(doc, doc->root, "patterns", &patterns, err);
    for (const cJSON *node = maps ? maps->child : NULL; ok && node; node = node->next) {
        ok = read_listed(world, node, err);
    }
    if (ok && patterns && patterns->child) {
        ok = list_beside(world, patterns, err) || json_error_at(doc, patterns, err);
    }
    for (const cJSON *node = patterns ? patterns->child : NULL; ok && node; node = node->next) {
        ok = read_pattern(world, node, err);
    }
    return ok;
}

/* A map that cannot be read is an error of its own. Fails only if reading must stop. */
static bool add_map(const struct tiled_world *world, const struct world_member *member,
                    struct space *space, struct arena *tree, struct collide_error *err)
{
    struct tiled_reader *reader = world->reader;
    struct map *map = reader->import.map;
    struct level_mark mark = map_begin_level(map, space);
    struct json doc;
    size_t tree_bytes = 0;
    bool ok = tiled_load(reader, member->path, ROLE_MAP, tree, &doc, &tree_bytes, err) &&
              tiled_add_map(reader, &doc, space, member->x, member->y, err);
    reader->import.spent -= tree_bytes; /* the next map's tree takes its place */
    if (ok) {
        return true;
    }
    error_at(err, world->doc->name, json_line(world->doc, member->node));
    reader->properties.count = 0; /* it may have failed halfway through a list */
    return !reader->import.exhausted && map_skip_level(map, space, mark, err);
}

static bool add_maps(const struct tiled_world *world, struct collide_error *err)
{
    struct map *map = world->reader->import.map;
    struct space *space = map_add_space(map, NULL, err);
    if (!space ||
        (!world->members.count && !map_warn(map, map->file, 1, "the world has no maps", err))) {
        return error_at(err, map->file, 0);
    }
    struct arena tree = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < world->members.count; i++) {
        ok = add_map(world, &world->members.items[i], space, &tree, err);
        arena_reset(&tree);
    }
    arena_free(&tree);
    return ok;
}

static bool read_world(struct map *map, const struct json *doc, const struct load_options *options,
                       struct collide_error *err)
{
    struct tiled_reader reader = tiled_reader_for(map, options);
    struct tiled_world world = {.reader = &reader, .doc = doc};
    bool ok = find_members(&world, err) && add_maps(&world, err);
    tiled_reader_free(&reader);
    return ok;
}

static bool list_maps(const char *path, struct arena *arena, string_array *out,
                      struct collide_error *err)
{
    struct map unused = {.file = path}; /* for the warnings, which reading the world will give */
    struct tiled_reader reader = {.import = {.map = &unused}};
    struct json doc;
    struct tiled_world world = {.reader = &reader, .doc = &doc};
    size_t tree_bytes = 0;
    bool ok = tiled_load(&reader, path, ROLE_WORLD, &reader.kept, &doc, &tree_bytes, err) &&
              find_members(&world, err);
    for (size_t i = 0; ok && i < world.members.count; i++) {
        const char *copy = arena_strdup(arena, world.members.items[i].path);
        ok = (copy && ARRAY_PUSH_IN(arena, out, copy)) || error_memory(err);
    }
    tiled_reader_free(&reader);
    map_free(&unused);
    return ok;
}

static bool is_world(const cJSON *root)
{
    const cJSON *maps = json_get(root, "maps");
    const cJSON *patterns = json_get(root, "patterns");
    if (json_has_type(root, "world")) {
        return true;
    }
    if (json_get(root, "shapes")) {
        return false;
    }
    if (!json_get(root, "type")) {
        return cJSON_IsArray(maps) || cJSON_IsArray(patterns);
    }
    /* With another type it is a damaged world, unless it is GeoJSON with a foreign member. */
    return (lists_maps(maps) || lists_maps(patterns)) && !json_get(root, "features") &&
           !json_get(root, "geometry");
}

const struct map_format world_format = {
    .name = "Tiled world",
    .extensions = {"world"},
    .sniff_json = is_world,
    .read_json = read_world,
    .list_members = list_maps,
    .without_bounds = TILED_WITHOUT_BOUNDS,
};
