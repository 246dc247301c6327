/* Knows the backups and exports that LDtk writes beside a project, by the names that its
 * ProjectSaver.hx gives them. */
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/path.h"
#include "base/text.h"
#include "load/ldtk/reader.h"

#define BACKUP_TIME "_####-##-##_##-##-##"
#define OLD_BACKUP_TIME "___####-##-##__##-##-##"
#define PROJECT_IID_LENGTH 36

/* Where the pattern first stands in the name, or NULL. In it, '#' is any digit. */
static const char *find_time(const char *name, const char *pattern)
{
    for (; *name; name++) {
        size_t i = 0;
        while (pattern[i] && (pattern[i] == '#' ? is_digit(name[i]) : name[i] == pattern[i])) {
            i++;
        }
        if (!pattern[i]) {
            return name;
        }
    }
    return NULL;
}

static bool is_file(const char *path)
{
    struct stat info;
    return stat(path, &info) == 0 && S_ISREG(info.st_mode);
}

/* A project states its version and its iid in its first few lines. */
static bool head_holds(const char *path, const char *text)
{
    char head[2048] = "";
    int descriptor = is_file(path) ? open(path, O_RDONLY) : -1;
    if (descriptor < 0) {
        return false;
    }
    ssize_t got = read(descriptor, head, sizeof head - 1);
    close(descriptor);
    return got > 0 && strstr(head, text);
}

/* Do the first `length` bytes of the path name a project, but for its extension? */
static bool is_project_stem(const char *path, size_t length)
{
    char project[PATH_MAX + sizeof ".ldtk"];
    snprintf(project, sizeof project, "%.*s.ldtk", (int)length, path);
    if (is_file(project)) {
        return true;
    }
    snprintf(project, sizeof project, "%.*s.json", (int)length, path);
    return head_holds(project, "\"jsonVersion\"");
}

/* Is the path STEM + `joint` + one more name, where STEM.ldtk is a project? The search may have
 * begun below STEM, so only the real path tells. */
static bool lies_below_project(const char *path, const char *joint)
{
    char real[PATH_MAX];
    if (!realpath(path, real)) {
        return false;
    }
    real[path_base(real) - real] = '\0';
    return text_ends_with(real, joint) && is_project_stem(real, strlen(real) - strlen(joint));
}

static bool is_project_with_suffix(const char *path, const char *suffix)
{
    size_t length = strlen(path);
    return length < PATH_MAX && text_ends_with(path, suffix) &&
           is_project_stem(path, length - strlen(suffix));
}

/* Since LDtk 1.3 backups may go anywhere, in folders whose names begin with the project's iid. */
static bool holds_project_of_its_name(const char *folder)
{
    char iid[PROJECT_IID_LENGTH + sizeof "\"\""];
    snprintf(iid, sizeof iid, "\"%.*s\"", PROJECT_IID_LENGTH, path_base(folder));
    struct arena arena = {0};
    string_array names = {0};
    bool found = false;
    (void)folder_list(&arena, folder, NULL, &names);
    for (size_t i = 0; i < names.count && !found; i++) {
        const char *path = arena_printf(&arena, "%s/%s", folder, names.items[i]);
        found = path && head_holds(path, iid);
    }
    arena_free(&arena);
    return found;
}

bool ldtk_generates(const char *path)
{
    static const char *const exports[] = {"simplified", "tiled", "png", "gms2"};
    const char *name = path_base(path);
    if (text_find(name, exports, COUNT_OF(exports)) >= 0) {
        return lies_below_project(path, "/");
    }
    const char *time = find_time(name, BACKUP_TIME);
    if (time || (find_time(name, OLD_BACKUP_TIME) && strstr(name, ".backup"))) {
        return lies_below_project(path, "/backups/") ||
               (time && time - name == PROJECT_IID_LENGTH && holds_project_of_its_name(path));
    }
    /* These are from before LDtk 0.7. */
    return is_project_with_suffix(path, "_tiled") || is_project_with_suffix(path, ".crash.ldtk") ||
           is_project_with_suffix(path, ".crash.json");
}
