/* A folder search leaves the maps of a world to that world, but a map may join or leave one between
 * two versions. So the members of worlds are paired as files too. Where both versions of a member
 * belong to the same world they are compared as part of it, and otherwise by themselves. */
#include "load/diff_pairs.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "base/path.h"
#include "base/text.h"
#include "load/discover.h"
#include "load/format.h"
#include "map/diff/pairing.h"

struct map_file {
    const char *name; /* from its folder */
    struct map_operand operand;
    const struct map_file *world; /* the first that holds it, or NULL */
    const char *compared_in;      /* the name of the world whose pair has its items, or NULL */
    ARRAY(struct membership) members;
};

struct membership {
    const char *path; /* as the world spells it */
    const struct map_file *file;
};

struct folder {
    struct map_operand root;
    ARRAY(struct map_file *) files;
    struct hash_table by_name;
};

static struct map_file *add_file(struct folder *folder, struct arena *arena, struct map_file file)
{
    void **slot = hash_table_slot(&folder->by_name, arena, file.name, strlen(file.name));
    if (slot && !*slot) {
        *slot = arena_copy(arena, &file, sizeof file);
        (void)ARRAY_PUSH_IN(arena, &folder->files, *slot);
    }
    return slot ? *slot : NULL;
}

/* A world or a member that cannot be found is no error here: loading the world will say why. */
static void add_members(struct folder *folder, struct arena *arena, struct map_file *world)
{
    const struct map_format *format = world->operand.format;
    if (world->operand.error || !format || !format->list_members) {
        return;
    }
    string_array paths = {0};
    struct collide_error cause = {0};
    const char *inside = arena_printf(arena, "%s/.", folder->root.path);
    const char *top = inside ? path_real_folder(arena, inside, &cause) : NULL;
    if (!top || !format->list_members(world->operand.path, arena, &paths, &cause)) {
        arena->failed |= cause.status == COLLIDE_NO_MEMORY;
        return;
    }
    for (size_t i = 0; i < paths.count; i++) {
        struct map_file member = {path_from(arena, top, paths.items[i], &cause), .world = world};
        arena->failed |= !member.name && cause.status == COLLIDE_NO_MEMORY;
        member.operand = (struct map_operand){paths.items[i], folder->root.selector,
                                              SOURCE_REFERRED, NULL, NULL};
        const struct map_file *file = member.name ? add_file(folder, arena, member) : NULL;
        if (file) {
            (void)ARRAY_PUSH_IN(arena, &world->members, (struct membership){paths.items[i], file});
        }
    }
}

static void add_files(struct folder *folder, struct arena *arena, map_operand_array maps)
{
    const char *root = folder->root.path;
    size_t length = strcmp(root, ".") == 0 ? 0 : strlen(root) + !text_ends_with(root, "/");
    for (size_t i = 0; i < maps.count; i++) {
        const char *path = maps.items[i].path;
        const char *name = strcmp(path, root) == 0 ? "" : path + length;
        add_file(folder, arena, (struct map_file){name, .operand = maps.items[i]});
    }
    for (size_t i = 0, found = folder->files.count; i < found && !arena->failed; i++) {
        add_members(folder, arena, folder->files.items[i]);
    }
}

/* The map of that name which the search passed over, as it does a .json that is broken, or NULL if
 * there is surely no such file. Without this it would seem to have been added or removed. */
static const struct map_operand *look_for(const struct folder *folder, const char *name,
                                          struct arena *arena)
{
    const char *root = folder->root.path;
    struct map_operand operand = {.selector = folder->root.selector, .origin = SOURCE_REFERRED};
    operand.path = arena_printf(arena, "%s%s%s", root, text_ends_with(root, "/") ? "" : "/", name);
    struct stat info;
    if (!operand.path ||
        (lstat(operand.path, &info) != 0 && (errno == ENOENT || errno == ENOTDIR))) {
        return NULL;
    }
    return arena_copy(arena, &operand, sizeof operand);
}

static const char *key_name(const void *context, enum diff_side side, size_t i, struct arena *arena)
{
    (void)arena;
    return ((const struct folder *)context)[side].files.items[i]->name;
}

static const char *key_stem(const void *context, enum diff_side side, size_t i, struct arena *arena)
{
    return map_path_stem(key_name(context, side, i, arena), arena);
}

/* Two versions of a file, as the searches found them. One may be NULL. */
struct file_pair {
    struct map_file *files[DIFF_SIDES];
    struct diff_pair pair;
};

/* Gives false if the pair is left to a world. */
static bool settle_pair(const struct folder *folders, struct file_pair *self, struct arena *arena)
{
    struct map_file *const *files = self->files;
    const struct map_file *any = files[DIFF_NEW] ? files[DIFF_NEW] : files[DIFF_OLD];
    assert(any);
    const char *world = any->world ? any->world->name : NULL;
    self->pair.name = any->name;
    for (size_t side = 0; side < DIFF_SIDES; side++) {
        const struct map_file *file = files[side];
        if (file) {
            self->pair.operands[side] = &file->operand;
        } else if (!any->operand.error) {
            self->pair.operands[side] = look_for(&folders[side], any->name, arena);
        }
        bool is_in_world = file && file->world && world && strcmp(file->world->name, world) == 0;
        world = self->pair.operands[side] && !is_in_world ? NULL : world;
    }
    for (size_t side = 0; side < DIFF_SIDES; side++) {
        if (files[side]) {
            files[side]->compared_in = world;
        }
    }
    return world == NULL;
}

static void mark_elsewhere(struct diff_pair *pair, const struct map_file *world,
                           struct arena *arena)
{
    for (size_t i = 0; world && i < world->members.count; i++) {
        const struct membership *member = &world->members.items[i];
        const char *compared_in = member->file->compared_in;
        if (!compared_in || strcmp(compared_in, world->name) != 0) {
            hash_table_add(&pair->elsewhere, arena, member->path, strlen(member->path));
        }
    }
}

static int compare_pairs(const void *a, const void *b)
{
    return strcmp(((const struct diff_pair *)a)->name, ((const struct diff_pair *)b)->name);
}

static void pair_folders(const struct folder *folders, struct arena *arena, struct diff_pairs *out)
{
    struct pairing pairing;
    if (arena->failed || !pairing_make(&pairing, arena, folders[DIFF_OLD].files.count,
                                       folders[DIFF_NEW].files.count)) {
        return;
    }
    pair_by_key(&pairing, key_name, folders, arena);
    pair_by_key(&pairing, key_stem, folders, arena);
    ARRAY(struct file_pair) all = {0};
    for (size_t side = 0; side < DIFF_SIDES; side++) {
        for (size_t i = 0; i < folders[side].files.count; i++) {
            size_t partner = pairing.partners[side][i];
            if (partner != UNPAIRED && side == DIFF_NEW) {
                continue;
            }
            struct file_pair found = {0};
            found.files[side] = folders[side].files.items[i];
            if (partner != UNPAIRED) {
                found.files[DIFF_NEW] = folders[DIFF_NEW].files.items[partner];
            }
            if (settle_pair(folders, &found, arena)) {
                (void)ARRAY_PUSH_IN(arena, &all, found);
            }
        }
    }
    for (size_t i = 0; i < all.count; i++) {
        struct file_pair *found = &all.items[i];
        mark_elsewhere(&found->pair, found->files[DIFF_OLD], arena);
        mark_elsewhere(&found->pair, found->files[DIFF_NEW], arena);
        (void)ARRAY_PUSH_IN(arena, &out->pairs, found->pair);
    }
    ARRAY_SORT(&out->pairs, compare_pairs);
}

static void pair_searches(const struct discovery *found, struct arena *arena,
                          struct diff_pairs *out, const char *const roots[DIFF_SIDES])
{
    struct folder folders[DIFF_SIDES];
    bool bare[DIFF_SIDES];
    for (size_t side = 0; side < DIFF_SIDES; side++) {
        struct map_operand root = {roots[side], .selector = found[side].maps.items[0].selector};
        folders[side] = (struct folder){.root = root};
        bare[side] = found[side].bare_folders > 0;
    }
    for (size_t side = 0; side < DIFF_SIDES; side++) {
        for (size_t i = 0; i < found[side].unread.count; i++) {
            (void)ARRAY_PUSH_IN(arena, &out->warnings, found[side].unread.items[i]);
        }
        if (bare[side] && bare[DIFF_OLD] != bare[DIFF_NEW]) {
            (void)ARRAY_PUSH_IN(arena, &out->warnings,
                                arena_printf(arena, "%s: warning: no map found", roots[side]));
        } else {
            add_files(&folders[side], arena, found[side].maps);
        }
    }
    pair_folders(folders, arena, out);
}

static void pair_files(const struct discovery *found, struct arena *arena, struct diff_pairs *out)
{
    struct diff_pair pair = {.operands = {found[DIFF_OLD].maps.items, found[DIFF_NEW].maps.items}};
    assert(pair.operands[DIFF_OLD] && pair.operands[DIFF_NEW]);
    if (strcmp(pair.operands[DIFF_OLD]->path, "/dev/null") == 0) {
        pair.operands[DIFF_OLD] = NULL;
    } else if (strcmp(pair.operands[DIFF_NEW]->path, "/dev/null") == 0) {
        pair.operands[DIFF_NEW] = NULL;
    }
    pair.name = path_base(pair.operands[pair.operands[DIFF_NEW] ? DIFF_NEW : DIFF_OLD]->path);
    (void)ARRAY_PUSH_IN(arena, &out->pairs, pair);
}

bool diff_pairs_find(const char *const texts[DIFF_SIDES],
                     const struct operand_context contexts[DIFF_SIDES], struct unmatched *unmatched,
                     struct arena *arena, struct diff_pairs *out, struct collide_error *err)
{
    struct discovery found[DIFF_SIDES] = {0};
    const char *paths[DIFF_SIDES];
    bool is_folder[DIFF_SIDES];
    *out = (struct diff_pairs){0};
    for (size_t side = 0; side < DIFF_SIDES; side++) {
        const char *text = texts[side];
        paths[side] = operand_path(arena, text);
        is_folder[side] = operand_is_folder(text);
        if (!discover_maps((string_array){&text, 1, 1}, &contexts[side], arena, unmatched,
                           &found[side], err)) {
            return false;
        }
        assert(found[side].maps.count > 0);
    }
    if (is_folder[DIFF_OLD] != is_folder[DIFF_NEW]) {
        const char *folder = paths[is_folder[DIFF_OLD] ? DIFF_OLD : DIFF_NEW];
        const char *other = paths[is_folder[DIFF_OLD] ? DIFF_NEW : DIFF_OLD];
        return operand_is_missing(other)
                   ? error_system(err, other, ENOENT)
                   : error_set(err, "%s is a folder, and %s is not; give two maps or two folders",
                               folder, other);
    }
    if (is_folder[DIFF_OLD]) {
        pair_searches(found, arena, out, paths);
    } else {
        pair_files(found, arena, out);
    }
    return !arena->failed || error_memory(err);
}
