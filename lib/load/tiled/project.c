/* The default properties of classes, which are not in a map but in its project file. */
#include <errno.h>
#include <limits.h>
#include <string.h>

#include "base/path.h"
#include "base/text.h"
#include "load/tiled/reader.h"

static const char *const user_names[] = {"object", "tile", "layer"};

struct project {
    struct hash_table classes[COUNT_OF(user_names)]; /* defaults by name, for each class_user */
};

static bool is_project_name(const char *name)
{
    return text_ends_with(name, ".tiled-project") && !text_starts_with(name, "._");
}

static bool serves(const cJSON *uses, const char *user)
{
    const cJSON *use;
    cJSON_ArrayForEach(use, uses) {
        if (cJSON_IsString(use) && strcmp(use->valuestring, user) == 0) {
            return true;
        }
    }
    return !uses;
}

static bool read_class(struct tiled_reader *reader, const struct json *doc, const cJSON *node,
                       struct project *project, struct collide_error *err)
{
    struct arena *kept = &reader->kept;
    const char *name = "";
    const cJSON *uses = NULL;
    struct properties members;
    if (!json_check_object(doc, node, err) || !json_get_string(doc, node, "name", &name, err) ||
        !json_get_array(doc, node, "useAs", &uses, err) ||
        !properties_read(reader, doc, json_get(node, "members"), NULL, &members, err)) {
        return false;
    }
    for (size_t user = 0; members.count && user < COUNT_OF(user_names); user++) {
        if (serves(uses, user_names[user])) {
            void **place = hash_table_slot(&project->classes[user], kept, name, strlen(name));
            if (place && !*place) {
                *place = arena_copy(kept, &members, sizeof members);
            }
        }
    }
    return !kept->failed || error_memory(err);
}

static bool read_project(struct tiled_reader *reader, const char *path, struct project *project,
                         struct collide_error *err)
{
    struct arena tree = {0};
    struct json doc;
    const cJSON *types = NULL;
    bool ok = tiled_load(reader, path, ROLE_PROJECT, &tree, &doc, err) &&
              json_get_array(&doc, doc.root, "propertyTypes", &types, err);
    for (const cJSON *type = types ? types->child : NULL; ok && type; type = type->next) {
        ok = read_class(reader, &doc, type, project, err);
    }
    arena_free(&tree);
    return ok;
}

static bool read_nearest(struct tiled_reader *reader, const char *start, struct project *project,
                         struct collide_error *err)
{
    struct arena *arena = &reader->kept;
    char whole[PATH_MAX];
    if (!realpath(start, whole)) {
        return error_system(err, start, errno);
    }
    for (const char *folder = whole; folder; folder = path_folder(arena, folder)) {
        string_array found;
        int fault = folder_list(arena, folder, is_project_name, &found);
        if (fault && fault != EACCES) {
            return error_system(err, folder, fault);
        }
        if (found.count) {
            const char *path = arena_printf(arena, "%s/%s", folder, found.items[0]);
            if (!path) {
                return error_memory(err);
            }
            const char *what =
                "its folder holds several projects; class defaults come from this one";
            return read_project(reader, path, project, err) &&
                   (found.count == 1 || map_warn(reader->import.map, path, 1, what, err));
        }
        if (strcmp(folder, "/") == 0) {
            return true;
        }
    }
    return error_memory(err);
}

static bool find_project(struct tiled_map *tiled, struct collide_error *err)
{
    struct tiled_reader *reader = tiled->reader;
    const char *folder = path_folder(&reader->kept, tiled->doc->name);
    void **place =
        folder ? hash_table_slot(&reader->projects, &reader->kept, folder, strlen(folder)) : NULL;
    bool is_new = place && !*place;
    if (!place || (is_new && !(*place = ARENA_NEW(&reader->kept, struct project, 1)))) {
        return error_memory(err);
    }
    tiled->project = *place;
    return !is_new || read_nearest(reader, folder, *place, err);
}

bool project_inherit(struct tiled_map *tiled, const char *class_name, enum class_user user,
                     struct properties *properties, struct collide_error *err)
{
    if (!*class_name) {
        return true;
    }
    if (!tiled->project && !find_project(tiled, err)) {
        return error_within(err, "class '%.80s'", class_name);
    }
    const struct properties *defaults =
        hash_table_get(&tiled->project->classes[user], class_name, strlen(class_name));
    return !defaults || import_inherit(&tiled->reader->import, properties, *defaults, err);
}
