/* Finds, parses and remembers the files that a map names. */
#include <string.h>
#include <sys/stat.h>

#include "base/text.h"
#include "load/tiled/reader.h"
#include "load/tiled/xml.h"

static const char *const role_names[] = {"map", "tileset", "template", "world", "project"};

struct known_file {
    enum file_role role;
    const void *content; /* NULL while it is being read */
};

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
                struct arena *arena, struct json *doc, struct collide_error *err)
{
    struct text text;
    if (!import_file(&reader->import, path, &text, err)) {
        return false;
    }
    bool ok = *skip_spaces(text.bytes) == '<'
                  ? tmx_parse(doc, arena, path, text, reader->import.map, err)
                  : import_parse_json(doc, arena, path, text, "a Tiled file", err);
    free(text.bytes);
    return ok && tiled_check_role(doc, role, err);
}

static bool read_content(struct tiled_reader *reader, const char *path, struct known_file *file,
                         struct collide_error *err)
{
    if (reader->files_open == MAX_FILE_CHAIN) {
        return error_set(err, "%s: templates and tilesets name one another more than %d deep", path,
                         MAX_FILE_CHAIN);
    }
    struct arena tree = {0};
    struct json doc;
    reader->files_open++;
    if (tiled_load(reader, path, file->role, &tree, &doc, err)) {
        file->content = file->role == ROLE_TILESET
                            ? (const void *)tileset_read(reader, &doc, doc.root, err)
                            : (const void *)template_read(reader, &doc, err);
    }
    reader->files_open--;
    arena_free(&tree);
    return file->content != NULL;
}

/* The record of the file, however its path is written. A new one is NULL. */
static void **record_by_inode(struct tiled_reader *reader, const char *path, void **by_path)
{
    struct stat info;
    if (stat(path, &info) != 0) {
        return by_path; /* reading it will say why */
    }
    const uint64_t key[] = {0, info.st_dev, info.st_ino}; /* no path begins with NUL */
    return hash_table_slot(&reader->files, &reader->kept, key, sizeof key);
}

static const void *content_of(struct tiled_reader *reader, const char *path, enum file_role role,
                              struct collide_error *err)
{
    void **by_path = hash_table_slot(&reader->files, &reader->kept, path, strlen(path));
    void **record = by_path && !*by_path ? record_by_inode(reader, path, by_path) : by_path;
    bool is_new = record && !*record;
    if (!record || (is_new && !(*record = ARENA_NEW(&reader->kept, struct known_file, 1)))) {
        error_memory(err);
        return NULL;
    }
    struct known_file *file = *by_path = *record;
    if (is_new) {
        file->role = role;
        return read_content(reader, path, file, err) ? file->content : NULL;
    }
    if (file->role != role) {
        fail_role((int)file->role, role, err);
    } else if (!file->content) {
        error_set(err, "a cycle: this %s depends on itself", role_names[role]);
    } else {
        return file->content;
    }
    error_at(err, path, 0);
    return NULL;
}

const void *tiled_follow(struct tiled_reader *reader, const struct json *doc, const cJSON *object,
                         const char *key, enum file_role role, struct collide_error *err)
{
    struct arena_mark mark = arena_mark(&reader->scratch);
    const char *path = import_path(&reader->scratch, doc, object, key, err);
    const void *content = path ? content_of(reader, path, role, err) : NULL;
    if (path && !content) {
        json_locate(doc, json_get(object, key), err);
    }
    arena_rewind(&reader->scratch, mark);
    return content;
}
