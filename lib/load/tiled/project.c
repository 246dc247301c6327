/* The default properties of classes, which are not in a map but in its project file. */
#include <errno.h>
#include <limits.h>
#include <string.h>

#include "base/path.h"
#include "base/text.h"
#include "load/file_cache.h"
#include "load/tiled/reader.h"

static const char *const user_names[] = {"object", "tile", "layer", "map", "property"};

struct project {
    /* Classes by name, for each class_user. A class is its `struct properties`, except that the
     * type of a property is its list of members in the document. */
    struct hash_table classes[COUNT_OF(user_names)];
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

/* Of two classes with one name, the first counts. */
static bool add_class(struct tiled_reader *reader, struct hash_table *classes, const char *name,
                      const void *defaults, struct collide_error *err)
{
    enum {
        ENTRY_BYTES = 64
    };
    void **place = hash_table_slot(classes, &reader->kept, name, strlen(name));
    if (!place || !defaults) {
        return error_memory(err);
    }
    *place = *place ? *place : (void *)defaults;
    return import_spend(&reader->import, ENTRY_BYTES + strlen(name), err);
}

/* Checks the class, and adds it as a type of properties. */
static bool declare_class(struct tiled_reader *reader, const struct json *doc, const cJSON *node,
                          struct project *project, struct collide_error *err)
{
    const char *name = "";
    const cJSON *uses = NULL;
    const cJSON *members = json_get(node, "members");
    if (!json_check_object(doc, node, err) || !json_get_string(doc, node, "name", &name, err) ||
        !json_get_array(doc, node, "useAs", &uses, err)) {
        return false;
    }
    return !cJSON_IsArray(members) || !serves(uses, user_names[CLASS_OF_PROPERTY]) ||
           add_class(reader, &project->classes[CLASS_OF_PROPERTY], name, members, err);
}

/* Adds a class that has been declared as one of objects, tiles, layers or maps. */
static bool read_class(struct tiled_reader *reader, const struct json *doc, const cJSON *node,
                       struct project *project, struct collide_error *err)
{
    const char *name = cJSON_GetStringValue(json_get(node, "name"));
    const cJSON *uses = json_given(json_get(node, "useAs")) ? json_get(node, "useAs") : NULL;
    const void *defaults = NULL;
    for (size_t user = 0; name && user < CLASS_OF_PROPERTY; user++) {
        if (!serves(uses, user_names[user])) {
            continue;
        }
        if (!defaults) {
            struct properties members;
            if (!properties_read(reader, doc, json_get(node, "members"), NULL, &members, err)) {
                /* Maps come last, so no item can be of this class. */
                return user == CLASS_OF_MAP &&
                       tiled_excuse(reader, "the defaults of a class of maps are not read", doc,
                                    node, err);
            }
            if (!members.count) {
                return true;
            }
            defaults = arena_copy(&reader->kept, &members, sizeof members);
        }
        if (!add_class(reader, &project->classes[user], name, defaults, err)) {
            return false;
        }
    }
    return true;
}

const struct project *project_read(struct tiled_reader *reader, const struct json *doc,
                                   struct collide_error *err)
{
    struct project *project = ARENA_NEW(&reader->kept, struct project, 1);
    const cJSON *types = NULL;
    bool ok =
        project ? json_get_array(doc, doc->root, "propertyTypes", &types, err) : error_memory(err);
    const cJSON *first = types ? types->child : NULL;
    /* A member may be of a class that comes later in the file. */
    for (const cJSON *type = first; ok && type; type = type->next) {
        ok = declare_class(reader, doc, type, project, err);
    }
    /* The project may be wanted halfway through a list of the map's properties. */
    property_array unfinished = reader->properties;
    reader->properties = (property_array){0};
    reader->project = project;
    for (const cJSON *type = first; ok && type; type = type->next) {
        ok = read_class(reader, doc, type, project, err);
    }
    reader->project = NULL;
    free(reader->properties.items);
    reader->properties = unfinished;
    return ok ? project : NULL;
}

/* Makes a string_array of the names of the projects in a folder. */
static const void *list_projects(const struct cache_request *request, struct arena *arena,
                                 size_t *bytes, struct collide_error *err)
{
    string_array names;
    int fault = folder_list(arena, request->path, is_project_name, &names);
    if (fault && fault != EACCES) {
        error_system(err, request->path, fault);
        return NULL;
    }
    *bytes = (names.count + 1) * (NAME_MAX + 1);
    const void *copy = arena_copy(arena, &names, sizeof names);
    if (!copy) {
        error_memory(err);
    }
    return copy;
}

/* The projects of the nearest folder that has any. Without such a folder there are no names. */
struct nearest_projects {
    const char *folder;
    string_array names;
};

struct nearest_request {
    struct cache_request request;
    struct file_cache *cache; /* for the list of each folder on the way up */
};

/* Makes a struct nearest_projects for a folder. */
static const void *find_nearest(const struct cache_request *request, struct arena *arena,
                                size_t *bytes, struct collide_error *err)
{
    struct file_cache *cache = ((const struct nearest_request *)request)->cache;
    char whole[PATH_MAX];
    if (!realpath(request->path, whole)) {
        error_system(err, request->path, errno);
        return NULL;
    }
    *bytes = PATH_MAX;
    struct nearest_projects *found = ARENA_NEW(arena, struct nearest_projects, 1);
    for (const char *folder = found ? arena_strdup(arena, whole) : NULL; folder;
         folder = path_folder(arena, folder)) {
        const struct cache_request listing = {.path = folder, .make = list_projects};
        const void *names = NULL;
        size_t listed = 0;
        if (!file_cache_get(cache, &listing, &names, err)) {
            return NULL;
        }
        names = names ? names : list_projects(&listing, arena, &listed, err);
        if (!names) {
            return NULL;
        }
        *found = (struct nearest_projects){folder, *(const string_array *)names};
        if (found->names.count || strcmp(folder, "/") == 0) {
            return found;
        }
    }
    error_memory(err);
    return NULL;
}

static const struct project *read_first(struct tiled_reader *reader,
                                        const struct nearest_projects *nearest,
                                        struct collide_error *err)
{
    const char *path =
        arena_printf(&reader->kept, "%s/%s", nearest->folder, nearest->names.items[0]);
    if (!path) {
        error_memory(err);
        return NULL;
    }
    const char *what = "its folder holds several projects; class defaults come from this one";
    const struct project *project = tiled_content(reader, path, ROLE_PROJECT, err);
    bool ok =
        project && (nearest->names.count == 1 || map_warn(reader->import.map, path, 1, what, err));
    return ok ? project : NULL;
}

static const struct project *read_nearest(struct tiled_reader *reader, const char *start,
                                          struct collide_error *err)
{
    static const struct project none;
    const struct nearest_request search = {{.path = start, .make = find_nearest}, reader->cache};
    const void *found = NULL;
    size_t bytes = 0;
    if (!file_cache_get(reader->cache, &search.request, &found, err)) {
        return NULL;
    }
    const struct nearest_projects *nearest =
        found ? found : find_nearest(&search.request, &reader->kept, &bytes, err);
    if (!nearest) {
        return NULL;
    }
    return nearest->names.count ? read_first(reader, nearest, err) : &none;
}

const struct project *project_of_map(struct tiled_reader *reader, struct collide_error *err)
{
    reader->project_uses++;
    if (reader->project) {
        return reader->project;
    }
    if (reader->isolated) {
        error_set(err, "it depends on the map's project");
        return NULL;
    }
    const char *folder = path_folder(&reader->kept, reader->map_file);
    void **place =
        folder ? hash_table_slot(&reader->projects, &reader->kept, folder, strlen(folder)) : NULL;
    if (!place) {
        error_memory(err);
        return NULL;
    }
    *place = *place ? *place : (void *)read_nearest(reader, folder, err);
    reader->project = *place;
    return reader->project;
}

static bool find_class(struct tiled_reader *reader, const char *name, enum class_user user,
                       const void **out, struct collide_error *err)
{
    const struct project *project = project_of_map(reader, err);
    if (!project) {
        return error_within(err, "class '%.80s'", name);
    }
    *out = hash_table_get(&project->classes[user], name, strlen(name));
    return true;
}

bool project_members(struct tiled_reader *reader, const char *class_name, const cJSON **out,
                     struct collide_error *err)
{
    const void *members = NULL;
    bool ok = find_class(reader, class_name, CLASS_OF_PROPERTY, &members, err);
    *out = members;
    return ok;
}

bool project_inherit(struct tiled_reader *reader, const char *class_name, enum class_user user,
                     struct properties *properties, struct collide_error *err)
{
    const void *found = NULL;
    if (*class_name && !find_class(reader, class_name, user, &found, err)) {
        return false;
    }
    const struct properties *defaults = found;
    return !defaults || import_inherit(&reader->import, properties, *defaults, err);
}
