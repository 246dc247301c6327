/* Pathname resolution as in POSIX, a component at a time. Unlike realpath(3), it goes on past a
 * component that is absent, and it stops before it would look at anything outside the roots. So
 * its answer never depends on what lies out there. */
#include "check/link/path.h"

#include <errno.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/path.h"
#include "base/text.h"

enum {
    MOST_SYMBOLIC_LINKS = 40 /* as Linux has it */
};

struct path_walk {
    struct arena *arena;
    struct names roots;
    char path[PATH_MAX];  /* resolved so far, without a slash at its end, so "" is the top folder */
    const char *rest;     /* still to be resolved */
    mode_t type;          /* of what the path names; 0 once a component was absent */
    bool lacks_only_last; /* the one absent component is the last */
    size_t links;
};

static bool lies_in_root(const struct path_walk *walk)
{
    for (size_t i = 0; i < walk->roots.count; i++) {
        if (text_starts_with(walk->path, walk->roots.list[i])) {
            return true;
        }
    }
    return false;
}

/* Is it a root, or a folder above one? Those are known to be real folders. */
static bool leads_to_root(const struct path_walk *walk)
{
    size_t length = strlen(walk->path);
    for (size_t i = 0; i < walk->roots.count; i++) {
        const char *root = walk->roots.list[i];
        if (text_starts_with(root, walk->path) && root[length] == '/') {
            return true;
        }
    }
    return false;
}

static bool refuse_outside(struct collide_error *err)
{
    return error_set(err, "it lies outside the folder of the rules file and the working folder");
}

static void step_up(struct path_walk *walk)
{
    char *slash = strrchr(walk->path, '/');
    if (slash) {
        *slash = '\0';
    }
}

/* Puts the text of the symbolic link in place of the last component. */
static bool follow_symbolic_link(struct path_walk *walk, struct collide_error *err)
{
    char text[PATH_MAX];
    if (++walk->links > MOST_SYMBOLIC_LINKS) {
        return error_system(err, path_base(walk->path), ELOOP);
    }
    ssize_t length = readlink(walk->path, text, sizeof text - 1);
    if (length < 0) {
        return error_system(err, path_base(walk->path), errno);
    }
    text[length] = '\0';
    step_up(walk);
    if (text[0] == '/') {
        walk->path[0] = '\0';
    }
    walk->type = S_IFDIR;
    walk->rest = arena_printf(walk->arena, "%s%s", text, walk->rest);
    return walk->rest || error_memory(err);
}

static bool step_down(struct path_walk *walk, const char *name, size_t length,
                      struct collide_error *err)
{
    size_t used = strlen(walk->path);
    if (used + length + 2 > sizeof walk->path) {
        return error_set(err, "the path is too long");
    }
    walk->path[used] = '/';
    memcpy(walk->path + used + 1, name, length);
    walk->path[used + 1 + length] = '\0';
    if (leads_to_root(walk)) {
        return true;
    }
    if (!lies_in_root(walk)) {
        return refuse_outside(err);
    }
    struct stat info;
    if (!walk->type) {
        return true;
    }
    if (lstat(walk->path, &info) != 0) {
        walk->type = 0;
        walk->lacks_only_last = !walk->rest[0];
        return errno == ENOENT || errno == ENAMETOOLONG ||
               error_system(err, path_base(walk->path), errno);
    }
    walk->type = info.st_mode & S_IFMT;
    return walk->type != S_IFLNK || follow_symbolic_link(walk, err);
}

static bool take_component(struct path_walk *walk, struct collide_error *err)
{
    const char *name = walk->rest + strspn(walk->rest, "/");
    size_t length = strcspn(name, "/");
    walk->rest = name + length;
    if (walk->type != S_IFDIR) {
        walk->type = 0; /* nothing lies within a file */
    }
    if (length == 2 && text_starts_with(name, "..")) {
        step_up(walk);
        return true;
    }
    bool stays = length == 0 || (length == 1 && name[0] == '.');
    return stays || step_down(walk, name, length, err);
}

bool link_path_resolve(struct arena *arena, const char *folder, const char *reference,
                       struct names roots, struct link_path *out, struct collide_error *err)
{
    struct path_walk walk = {.arena = arena, .roots = roots, .type = S_IFDIR};
    walk.rest = path_beside(arena, "", reference);
    if (!walk.rest) {
        return error_memory(err);
    }
    if (walk.rest[0] != '/') {
        size_t length = strlen(folder) - 1;
        assert(length < sizeof walk.path);
        memcpy(walk.path, folder, length);
    }
    while (*walk.rest) {
        if (!take_component(&walk, err)) {
            return false;
        }
    }
    if (!lies_in_root(&walk)) {
        return refuse_outside(err);
    }
    if (walk.type && walk.type != S_IFREG) {
        return error_set(err, "it is %s", walk.type == S_IFDIR ? "a folder" : "not a regular file");
    }
    *out = (struct link_path){.exists = walk.type == S_IFREG};
    /* Past an absent folder nothing was resolved, so the path may still hold a way out. */
    if (!out->exists && !walk.lacks_only_last) {
        return true;
    }
    out->real = arena_strdup(arena, walk.path);
    return out->real || error_memory(err);
}
