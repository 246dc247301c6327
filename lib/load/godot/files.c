/* Finds and remembers the files that a scene names. Only those that lead to geometry are opened. */
#include <string.h>
#include <sys/stat.h>

#include "base/path.h"
#include "base/text.h"
#include "load/godot/reader.h"

enum {
    CONFIG_VERSION_OF_GODOT_4 = 5
};

/* The functions that open files give NULL on failure, and set `err` but not `failed`. */

static struct godot_file *read_file(struct godot_reader *reader, struct project_path place,
                                    const char *text)
{
    struct collide_error *err = reader->err;
    struct godot_file file = {.place = place};
    file.document = project_parse(&reader->project, place.path, text, false, err);
    if (!file.document) {
        return NULL;
    }
    if (!import_spend(&reader->import, file.document->bytes, err)) {
        error_at(err, place.path, 0);
        return NULL;
    }
    file.is_godot_3 = file.document->is_godot_3 && !reader->is_in_godot_4;
    const char *name = path_base(place.path);
    const char *dot = strrchr(name, '.');
    file.stem =
        arena_strndup(&reader->import.map->arena, name, dot ? (size_t)(dot - name) : strlen(name));
    struct godot_file *kept = file.stem ? arena_copy(&reader->kept, &file, sizeof file) : NULL;
    if (!kept) {
        error_memory(err);
    }
    return kept;
}

/* There is one record for a file, however its path is written. */
static struct godot_file *open_file(struct godot_reader *reader, struct project_path place,
                                    const char *text)
{
    struct stat info;
    if (stat(place.path, &info) != 0) {
        return read_file(reader, place, text);
    }
    const uint64_t key[] = {(uint64_t)info.st_dev, info.st_ino};
    void **record = hash_table_slot(&reader->files, &reader->kept, key, sizeof key);
    if (!record) {
        error_memory(reader->err);
        return NULL;
    }
    if (!*record) {
        *record = read_file(reader, place, text);
    }
    return *record;
}

static struct godot_file *open_path(struct godot_reader *reader, const struct godot_file *from,
                                    const char *path)
{
    struct project_path place;
    if (text_starts_with(path, "uid://")) {
        error_set(reader->err, "no scene or resource in the project has the uid '%.80s'", path);
        return NULL;
    }
    if (!project_resolve(&reader->project, from->place, path, &place, reader->err)) {
        return NULL;
    }
    if (path_has_extension(path, "scn") || path_has_extension(path, "res")) {
        error_set(reader->err, "'%.200s' is binary, and is not read; save it as .%s", path,
                  path_has_extension(path, "scn") ? "tscn" : "tres");
        return NULL;
    }
    if (!path_has_extension(path, "tscn") && !path_has_extension(path, "tres")) {
        error_set(reader->err,
                  "'%.200s' is no .tscn or .tres, and what the editor imports from "
                  "it is not read",
                  path);
        return NULL;
    }
    return open_file(reader, place, NULL);
}

static bool has_uid(const struct godot_file *file, const char *uid)
{
    const char *own = section_string(file->document->sections.items[0].header, "uid");
    return own && text_equal(own, uid);
}

/* A known uid wins over the path. As a copy of a file keeps its uid, the path is tried first. */
static struct godot_file *follow(struct godot_reader *reader, const struct godot_file *from,
                                 const struct section *external)
{
    const char *path = section_string(external->header, "path");
    const char *uid = section_string(external->header, "uid");
    if (!path) {
        error_set(reader->err, "the ext_resource lacks a path");
        return NULL;
    }
    uid = !uid && text_starts_with(path, "uid://") ? path : uid;
    struct godot_file *file = open_path(reader, from, path);
    if (!uid || (file ? has_uid(file, uid) : reader->err->status != COLLIDE_BAD_INPUT)) {
        return file;
    }
    struct project_path place;
    if (!project_find_uid(&reader->project, uid, &place, reader->err)) {
        return NULL;
    }
    return place.path ? open_file(reader, place, NULL) : file;
}

static const struct section *section_of(const struct godot_file *file, const struct variant *value)
{
    const struct godot_document *document = file->document;
    bool is_external = value->type == VARIANT_EXTERNAL;
    return hash_table_get(is_external ? &document->externals : &document->internals, value->text,
                          strlen(value->text));
}

const char *godot_external_path(const struct godot_file *file, const struct variant *value)
{
    const struct section *section =
        value->type == VARIANT_EXTERNAL ? section_of(file, value) : NULL;
    return section ? section_string(section->header, "path") : NULL;
}

/* Gives NULL on failure. */
static const struct section *named_section(struct godot_reader *reader, struct setting setting)
{
    const struct variant *value = &setting.pair->value;
    const struct section *section = section_of(setting.file, value);
    if (!section) {
        godot_fail(reader, setting.file, setting.pair->line, "%.100s: no %s has the id '%.80s'",
                   setting.pair->key,
                   value->type == VARIANT_EXTERNAL ? "ext_resource" : "sub_resource", value->text);
    }
    return reader->failed ? NULL : section;
}

struct godot_file *setting_file(struct godot_reader *reader, struct setting setting)
{
    if (setting.pair->value.type != VARIANT_EXTERNAL) {
        setting_fail(reader, setting, "an ExtResource");
        return NULL;
    }
    const struct section *external = named_section(reader, setting);
    if (!external) {
        return NULL;
    }
    uintptr_t key = (uintptr_t)external;
    void **target = hash_table_slot(&reader->followed, &reader->kept, &key, sizeof key);
    if (!target) {
        godot_fail_memory(reader);
        return NULL;
    }
    if (!*target) {
        *target = follow(reader, setting.file, external);
    }
    if (!*target) {
        godot_fail_at(reader, setting.file, external->line);
    }
    return *target;
}

struct resource setting_resource(struct godot_reader *reader, struct setting setting)
{
    const struct resource none = {.type = ""};
    if (!setting_is_given(setting)) {
        return none;
    }
    struct origin origin = {setting.file, NULL};
    const struct section *typed = NULL;
    if (setting.pair->value.type == VARIANT_INTERNAL) {
        typed = origin.section = named_section(reader, setting);
    } else if ((origin.file = setting_file(reader, setting))) {
        typed = &origin.file->document->sections.items[0];
        origin.section = origin.file->document->resource;
    }
    if (!typed) {
        return none;
    }
    const char *type = section_string(typed->header, "type");
    if (!type || !origin.section) {
        godot_fail(reader, origin.file, typed->line, "expected a resource with a type and a body");
        return none;
    }
    return (struct resource){origin, type};
}

static bool read_project(struct godot_reader *reader, const char **names)
{
    const char *root = reader->project.root;
    if (!root) {
        return true;
    }
    const char *path = arena_printf(&reader->kept, "%s" GODOT_PROJECT_FILE, root);
    if (!path) {
        return error_memory(reader->err);
    }
    const struct godot_document *project =
        project_parse(&reader->project, path, NULL, true, reader->err);
    const struct key_value *version =
        project ? section_find(project->preamble, "config_version") : NULL;
    reader->is_in_godot_4 = version && version->value.type == VARIANT_NUMBER &&
                            version->value.number >= (double)CONFIG_VERSION_OF_GODOT_4;
    for (size_t i = 0; project && i < project->sections.count; i++) {
        struct resource section = {.origin.section = &project->sections.items[i]};
        if (!text_equal(section.origin.section->tag, "layer_names")) {
            continue;
        }
        for (int bit = 0; bit < COLLISION_LAYER_COUNT; bit++) {
            const struct key_value *pair =
                resource_setting(section, "2d_physics/layer_%d", bit + 1).pair;
            if (pair && pair->value.type == VARIANT_STRING && *pair->value.text) {
                names[bit] = arena_strdup(&reader->import.map->arena, pair->value.text);
            }
        }
    }
    return project != NULL;
}

bool godot_open_named(struct godot_reader *reader, const char *text)
{
    struct map *map = reader->import.map;
    const char **names = ARENA_NEW(&map->arena, const char *, COLLISION_LAYER_COUNT);
    struct project_path place;
    if (!names) {
        return error_memory(reader->err);
    }
    reader->layer_names = names;
    if (!project_open(&reader->project, map->file, &place, reader->err)) {
        return false;
    }
    reader->named = read_project(reader, names) ? open_file(reader, place, text) : NULL;
    return reader->named != NULL;
}
