/* Finds, parses and remembers the files that a map names. */
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "base/text.h"
#include "load/file_cache.h"
#include "load/tiled/reader.h"
#include "load/tiled/xml.h"

static const char *const role_names[] = {"map", "tileset", "template", "world", "project"};

struct known_file {
    enum file_role role;
    size_t serial;
    bool is_open;
    void *content;                 /* NULL until it has been read */
    const struct project *project; /* on which the content depends, or NULL */
};

/* A file in the run's cache. Only what was read without an error or a warning is there, so each
 * map finds and words those for itself. */
struct shared_file {
    const void *content; /* NULL if it depends on other files */
    struct json doc;     /* for each map to read, if there is no content */
    size_t spent;
    size_t tree_bytes; /* the part of `spent` that tiled_load() gave */
};

struct tiled_reader tiled_reader_for(struct map *map, const struct load_options *options)
{
    return (struct tiled_reader){.import = {.map = map, .guard = options->guard},
                                 .cache = options->cache};
}

void tiled_reader_free(struct tiled_reader *reader)
{
    arena_free(&reader->kept);
    arena_free(&reader->scratch);
    free(reader->properties.items);
}

/* Gives -1 for none. Old files have no "type", and projects never do. */
static int role_of(const cJSON *root)
{
    static const struct {
        const char *key;
        enum file_role role;
    } signs[] = {
        {"layers", ROLE_MAP},        {"object", ROLE_TEMPLATE}, {"maps", ROLE_WORLD},
        {"patterns", ROLE_WORLD},    {"folders", ROLE_PROJECT}, {"propertyTypes", ROLE_PROJECT},
        {"tilewidth", ROLE_TILESET}, {"tiles", ROLE_TILESET},
    };
    const char *type = cJSON_GetStringValue(json_get(root, "type"));
    int role = type ? text_find(type, role_names, COUNT_OF(role_names)) : -1;
    for (size_t i = 0; role < 0 && i < COUNT_OF(signs); i++) {
        role = json_get(root, signs[i].key) ? (int)signs[i].role : -1;
    }
    return role;
}

static bool fail_role(int found, enum file_role role, struct collide_error *err)
{
    if (found < 0) {
        return error_set(err, "is not a Tiled %s", role_names[role]);
    }
    return error_set(err, "is a Tiled %s, not a %s", role_names[found], role_names[role]);
}

bool tiled_check_role(const struct json *doc, enum file_role role, struct collide_error *err)
{
    int found = role_of(doc->root);
    if (found != (int)role && (found >= 0 || role != ROLE_PROJECT)) {
        fail_role(found, role, err);
        return error_at(err, doc->name, json_line(doc, doc->root));
    }
    return json_check_object(doc, doc->root, err);
}

bool tiled_load(struct tiled_reader *reader, const char *path, enum file_role role,
                struct arena *arena, struct json *doc, size_t *tree_bytes,
                struct collide_error *err)
{
    struct text text;
    *tree_bytes = 0;
    if (!import_file(&reader->import, path, &text, err)) {
        return false;
    }
    struct import *import = &reader->import;
    size_t before = import->spent;
    bool ok = *skip_spaces(text.bytes) == '<'
                  ? tmx_parse(doc, arena, path, text, import, err)
                  : import_parse_json(doc, arena, path, text, "a Tiled file", err) &&
                        import_spend_tree(import, doc, err);
    free(text.bytes);
    /* From here on the file counts once, by the greater of its text and its tree. */
    import->spent -= min_size(text.length, import->spent - before);
    *tree_bytes = import->spent - before;
    return ok && tiled_check_role(doc, role, err);
}

static const void *interpret(struct tiled_reader *reader, const struct json *doc,
                             enum file_role role, struct collide_error *err)
{
    switch (role) {
    case ROLE_TILESET:
        return tileset_read(reader, doc, doc->root, err);
    case ROLE_TEMPLATE:
        return template_read(reader, doc, err);
    default:
        return project_read(reader, doc, err);
    }
}

/* Makes a shared_file. */
static const void *read_for_cache(const struct cache_request *request, struct arena *arena,
                                  size_t *bytes, struct collide_error *err)
{
    enum file_role role = (enum file_role)request->variant;
    struct map holder = {0};
    struct tiled_reader reader = {.import = {.map = &holder, .guard = request->guard},
                                  .isolated = true};
    struct shared_file file = {0};
    const void *made = NULL;
    if (tiled_load(&reader, request->path, role, arena, &file.doc, &file.tree_bytes, err) &&
        !holder.warnings.count) {
        file.spent = reader.import.spent;
        const void *content = interpret(&reader, &file.doc, role, err);
        if (content && !holder.warnings.count) {
            if (role != ROLE_PROJECT) {
                arena_free(arena); /* only a project refers to its document */
            }
            file.content = content;
            file.doc = (struct json){0};
            file.spent = reader.import.spent;
            arena_absorb(arena, &holder.arena);
            arena_absorb(arena, &reader.kept);
        }
        if (err->status != COLLIDE_NO_MEMORY && !(made = arena_copy(arena, &file, sizeof file))) {
            error_memory(err);
        }
    }
    *bytes = file.spent;
    tiled_reader_free(&reader);
    map_free(&holder);
    return made;
}

/* The result, the messages and the bytes spent are the same with the cache as without it. */
static const void *read_file(struct tiled_reader *reader, const char *path, enum file_role role,
                             struct arena *tree, size_t *tree_bytes, struct collide_error *err)
{
    struct import *import = &reader->import;
    struct cache_request request = {path, import->guard, read_for_cache, (int)role};
    const void *found = NULL;
    if (!file_cache_get(reader->cache, &request, &found, err)) {
        return NULL;
    }
    const struct shared_file *shared = found;
    struct json doc;
    /* Reading takes up to twice what is spent in the end. If that fails, it has to say where. */
    if (!shared || 2 * shared->spent > MAX_IMPORT_BYTES - import->spent) {
        bool loaded = tiled_load(reader, path, role, tree, &doc, tree_bytes, err);
        return loaded ? interpret(reader, &doc, role, err) : NULL;
    }
    import->spent += shared->spent;
    *tree_bytes = shared->tree_bytes;
    if (shared->content) {
        return shared->content;
    }
    doc = shared->doc;
    doc.name = path;
    doc.arena = tree;
    return interpret(reader, &doc, role, err);
}

static bool read_content(struct tiled_reader *reader, const char *path, struct known_file *file,
                         struct collide_error *err)
{
    bool is_project = file->role == ROLE_PROJECT;
    if (!is_project && reader->files_open == MAX_FILE_CHAIN) {
        return error_set(err, "%s: templates and tilesets name one another more than %d deep", path,
                         MAX_FILE_CHAIN);
    }
    struct arena tree = {0};
    size_t tree_bytes = 0;
    size_t project_uses = reader->project_uses;
    reader->files_open++;
    file->is_open = true;
    const void *content =
        read_file(reader, path, file->role, is_project ? &reader->kept : &tree, &tree_bytes, err);
    file->is_open = false;
    reader->files_open--;
    arena_free(&tree);
    reader->import.spent -= is_project ? 0 : tree_bytes;

    file->project = !is_project && reader->project_uses != project_uses ? reader->project : NULL;
    file->content = content && file->role == ROLE_TILESET
                        ? tileset_refer(reader, content, path, file->serial, err)
                        : (void *)content;
    return file->content != NULL;
}

/* The record of the file, however its path is written. A new one is NULL. */
static void **record_by_inode(struct tiled_reader *reader, const char *path, void **by_path)
{
    struct stat info;
    if (stat(path, &info) != 0) {
        return by_path; /* reading it will say why */
    }
    const uint64_t key[] = {0, (uint64_t)info.st_dev, info.st_ino}; /* no path begins with NUL */
    return hash_table_slot(&reader->files, &reader->kept, key, sizeof key);
}

/* Gives NULL when memory runs out. */
static struct known_file *record_of(struct tiled_reader *reader, const char *path)
{
    void **by_path = hash_table_slot(&reader->files, &reader->kept, path, strlen(path));
    void **record = by_path && !*by_path ? record_by_inode(reader, path, by_path) : by_path;
    if (!record) {
        return NULL;
    }
    if (!*record) {
        struct known_file file = {.serial = reader->serials++};
        *record = arena_copy(&reader->kept, &file, sizeof file);
    }
    *by_path = *record;
    return *record;
}

static bool update(struct tiled_reader *reader, const char *path, enum file_role role,
                   struct known_file *file, struct collide_error *err)
{
    if ((file->content || file->is_open) && file->role != role) {
        fail_role((int)file->role, role, err);
        return error_at(err, path, 0);
    }
    if (file->is_open) {
        return error_set(err, "%s: a cycle: this %s depends on itself", path, role_names[role]);
    }
    /* The maps of a world may lie under different projects. */
    if (file->content && file->project && !project_of_map(reader, err)) {
        return false;
    }
    if (file->content && (!file->project || file->project == reader->project)) {
        return true;
    }
    file->role = role;
    return read_content(reader, path, file, err);
}

void *tiled_content(struct tiled_reader *reader, const char *path, enum file_role role,
                    struct collide_error *err)
{
    if (reader->isolated) {
        error_set(err, "it depends on another file");
        return NULL;
    }
    struct known_file *file = record_of(reader, path);
    bool ok = file ? update(reader, path, role, file, err) : error_memory(err);
    return ok ? file->content : NULL;
}

void *tiled_follow(struct tiled_reader *reader, const struct json *doc, const cJSON *object,
                   const char *key, enum file_role role, struct collide_error *err)
{
    struct arena_mark mark = arena_mark(&reader->scratch);
    const char *path = import_path(&reader->scratch, doc, object, key, err);
    void *content = path ? tiled_content(reader, path, role, err) : NULL;
    if (path && !content) {
        json_locate(doc, json_get(object, key), err);
    }
    arena_rewind(&reader->scratch, mark);
    return content;
}

bool tiled_states_all(const struct json *doc)
{
    return json_get(doc->root, "tiledversion") && !json_get(doc->root, TMX_MARK);
}

bool tiled_warn_stray(struct tiled_reader *reader, const struct json *doc, const cJSON *member,
                      struct collide_error *err)
{
    char what[160];
    snprintf(what, sizeof what, "the key '%.*s' has no meaning here, and is not read",
             text_excerpt(member->string, 80), member->string);
    return import_warn_unread(&reader->import, doc->name, json_line(doc, member), what, err) ||
           json_error_at(doc, member, err);
}
