/* Pairs the levels of two maps, and compares each pair in its own coordinates. */
#include <string.h>

#include "base/fnv.h"
#include "base/limits.h"
#include "base/path.h"
#include "base/text.h"
#include "map/diff/comparison.h"
#include "map/diff/same.h"
#include "map/identity.h"

/* A level of one map, with what is selected in it. */
struct level_version {
    const struct level *level;
    const struct selection *selection;
    const char *path;  /* of its file from the map's folder; "" for the map's own file */
    bool is_elsewhere; /* see struct diff_request */
    ref_array items;
    position_array cells;
};

typedef ARRAY(struct level_version) version_array;

static const char *path_in_map(const struct map *map, const struct level *level)
{
    if (strcmp(level->file, map->file) == 0) {
        return "";
    }
    size_t folder = (size_t)(path_base(map->file) - map->file);
    const char *path = level->file + (strncmp(level->file, map->file, folder) == 0 ? folder : 0);
    return text_starts_with(path, "./") ? path + 2 : path;
}

/* Deals the selected entries out to the versions, which are the levels of the selection's space. */
static void deal_entries(struct arena *arena, const struct selection *selection,
                         struct level_version *versions)
{
    struct hash_table by_level = {0};
    for (size_t i = 0; i < selection->space->levels.count; i++) {
        uintptr_t key = (uintptr_t)versions[i].level;
        void **slot = hash_table_slot(&by_level, arena, &key, sizeof key);
        if (!slot) {
            return;
        }
        *slot = &versions[i];
    }
    struct level_version *version = NULL;
    for (uint32_t i = 0; i < selection->entries.count; i++) {
        const struct item *entry = selection_entry(selection, i);
        const struct level *level = entry_layer(entry)->level;
        if (!version || version->level != level) {
            uintptr_t key = (uintptr_t)level;
            version = hash_table_get(&by_level, &key, sizeof key);
            assert(version);
        }
        if (!entry->shape || item_is_placed_cell(entry)) {
            (void)ARRAY_PUSH_IN(arena, &version->cells, i);
        } else {
            (void)ARRAY_PUSH_IN(arena, &version->items, ref_of(selection->entries.items[i], 0));
        }
    }
}

static version_array list_levels(struct comparison *comparison, const struct map *map)
{
    struct arena *arena = &comparison->lasting;
    version_array versions = {0};
    for (size_t i = 0; map && i < map->spaces.count; i++) {
        const struct space *space = map->spaces.items[i];
        struct selection *selection = ARENA_NEW(arena, struct selection, 1);
        if (!selection || !ARRAY_ROOM_IN(arena, &versions, space->levels.count + 1) ||
            !selection_make(selection, arena, space, comparison->request->select, NULL)) {
            break;
        }
        assert(versions.items);
        struct level_version *first = versions.items + versions.count;
        for (size_t k = 0; k < space->levels.count; k++) {
            const struct level *level = space->levels.items[k];
            first[k] = (struct level_version){level, selection, .path = path_in_map(map, level)};
            first[k].is_elsewhere =
                hash_table_has(&comparison->request->elsewhere, level->file, strlen(level->file));
        }
        versions.count += space->levels.count;
        deal_entries(arena, selection, first);
    }
    return versions;
}

static const struct level_version *version_at(const void *context, enum diff_side side, size_t i)
{
    return &((const version_array *)context)[side].items[i];
}

static const char *key_id(const void *context, enum diff_side side, size_t i, struct arena *arena)
{
    (void)arena;
    return version_at(context, side, i)->level->id;
}

static const char *key_name(const void *context, enum diff_side side, size_t i, struct arena *arena)
{
    (void)arena;
    const struct level_version *version = version_at(context, side, i);
    return version->selection->space->file ? NULL : version->level->name;
}

static const char *key_path(const void *context, enum diff_side side, size_t i, struct arena *arena)
{
    const struct level_version *version = version_at(context, side, i);
    const char *name = version->level->name;
    return arena_printf(arena, "%s\n%s", version->path, name ? name : "");
}

/* A world may place one map several times. */
static const char *key_place(const void *context, enum diff_side side, size_t i,
                             struct arena *arena)
{
    const char *path = key_path(context, side, i, arena);
    vec2 origin = version_at(context, side, i)->level->origin;
    return path ? arena_printf(arena, "%s\n%s,%s", path, fixed_text(origin.x).text,
                               fixed_text(origin.y).text)
                : NULL;
}

/* A level whose items are compared elsewhere must not pair with one whose items are not. */
static const char *marked(const struct level_version *version, const char *key, struct arena *arena)
{
    return key ? arena_printf(arena, "%c%s", version->is_elsewhere ? 'E' : 'H', key) : NULL;
}

/* A map of a world may go to another folder, and two streams of scenes may name two folders. */
static const char *key_base(const void *context, enum diff_side side, size_t i, struct arena *arena)
{
    const char *path = key_path(context, side, i, arena);
    const struct level_version *version = version_at(context, side, i);
    return path ? marked(version, path + (path_base(version->path) - version->path), arena) : NULL;
}

static const char *key_stem(const void *context, enum diff_side side, size_t i, struct arena *arena)
{
    const struct level_version *version = version_at(context, side, i);
    return version->level->name ? NULL
                                : marked(version, map_path_stem(version->path, arena), arena);
}

static bool visit_item(void *context, const item_ref refs[DIFF_SIDES])
{
    struct comparison *comparison = context;
    struct difference difference = difference_of_items(comparison, refs);
    bool ok = true;
    for (enum change_kind kind = 0; ok && difference.kinds >> kind; kind++) {
        if (difference.kinds & CHANGE_BIT(kind)) {
            struct change change = {kind, CHANGE_OF_ITEM, .count = 1,
                                    .refs = {refs[DIFF_OLD], refs[DIFF_NEW]},
                                    .box = comparison_box(comparison, refs)};
            enum diff_side side = change_side(&change);
            change.layer =
                entry_layer(space_entry(comparison->level->spaces[side], refs[side]))->name;
            change.move = kind == CHANGE_MOVED ? difference.move : change.move;
            ok = comparison_count(comparison) && comparison_add(comparison, change);
        }
    }
    return ok;
}

/* Counts the selected items of a level, and joins their boxes. */
static size_t measure_level(struct comparison *comparison, const struct level_version *version,
                            box2 *box)
{
    const struct selection *selection = version->selection;
    size_t count = version->items.count;
    for (size_t i = 0; i < version->items.count; i++) {
        *box = box_join(*box, space_item_box(selection->space, version->items.items[i]));
    }
    for (size_t i = 0; i < version->cells.count; i++) {
        struct selection one = *selection;
        struct selection_cursor at = {.entry = version->cells.items[i]};
        one.entries.count = at.entry + 1;
        for (item_ref ref; selection_next(&one, &at, &comparison->scratch, &ref); count++) {
            *box = box_join(*box, space_item_box(selection->space, ref));
        }
    }
    return count;
}

/* One change stands for all the items of a level that moves in its world, joins it or leaves it. */
static bool add_level_change(struct comparison *comparison, enum change_kind kind,
                             const struct level_version *const versions[DIFF_SIDES])
{
    struct change change = {kind, CHANGE_OF_LEVEL, .refs = {NO_ITEM, NO_ITEM}, .box = BOX_EMPTY,
                            .move = comparison->shift};
    for (size_t side = 0; side < DIFF_SIDES; side++) {
        if (versions[side]) {
            change.count = measure_level(comparison, versions[side], &change.box);
        }
    }
    return change.count == 0 ||
           (comparison_count(comparison) && comparison_add(comparison, change));
}

static const char *size_of(const struct level *level, struct arena *arena)
{
    if (!level->area || shape_is_empty(level->area)) {
        return "none";
    }
    vec2 size = vec_sub(level->area->box.max, level->area->box.min);
    const char *text =
        arena_printf(arena, "%s x %s", fixed_text(size.x).text, fixed_text(size.y).text);
    return text ? text : "";
}

static bool same_area(struct comparison *comparison, const struct level *a, const struct level *b)
{
    vec2 move;
    if (!a->area || !b->area) {
        return a->area == b->area;
    }
    return same_shape_moved(a->area, b->area, comparison->shift, &move, &comparison->scratch) &&
           vec_equal(move, (vec2){0, 0});
}

static void add_notes(struct comparison *comparison)
{
    struct arena *keep = comparison->keep;
    struct level_diff *diff = comparison->level;
    const struct level *a = diff->levels[DIFF_OLD];
    const struct level *b = diff->levels[DIFF_NEW];
    const char *was_in = diff->spaces[DIFF_OLD]->name;
    const char *is_in = diff->spaces[DIFF_NEW]->name;
    if (a->name && b->name && strcmp(a->name, b->name) != 0) {
        (void)ARRAY_PUSH_IN(keep, &diff->notes, arena_printf(keep, "was named %s", a->name));
    } else if (was_in && is_in && strcmp(was_in, is_in) != 0) {
        (void)ARRAY_PUSH_IN(keep, &diff->notes,
                            arena_printf(keep, "is in %s, and was in %s", is_in, was_in));
    }
    if (!same_area(comparison, a, b)) {
        (void)ARRAY_PUSH_IN(
            keep, &diff->notes,
            arena_printf(keep, "has other bounds: %s -> %s", size_of(a, keep), size_of(b, keep)));
    }
}

static int compare_changes(const void *left, const void *right)
{
    const struct change *a = left;
    const struct change *b = right;
    int order = COMPARE(a->subject, b->subject);
    order = order || !a->layer ? order : strcmp(a->layer, b->layer);
    order = order ? order : COMPARE(a->kind, b->kind);
    return order ? order : COMPARE(a->refs[change_side(a)], b->refs[change_side(b)]);
}

/* `seen` counts the twins that have had each hash. */
static void assign_fingerprints(struct comparison *comparison, const struct level_version *version,
                                struct hash_table *seen)
{
    struct level_diff *diff = comparison->level;
    uint64_t start = fnv_text(FNV_START, comparison->request->name);
    start = fnv_text(start, version->level->name ? version->level->name : version->path);
    for (size_t i = 0; i < diff->changes.count; i++) {
        struct change *change = &diff->changes.items[i];
        uint64_t hash = fnv_text(start, change_kind_names[change->kind]);
        if (change->subject != CHANGE_OF_LEVEL) {
            struct arena_mark mark = arena_mark(&comparison->scratch);
            enum diff_side side = change_side(change);
            struct item_identity identity =
                item_identity_of(diff->spaces[side], change->refs[side], &comparison->scratch);
            hash = fnv_number(hash, identity_hash(&identity));
            arena_rewind(&comparison->scratch, mark);
        }
        void **slot = hash_table_slot(seen, &comparison->lasting, &hash, sizeof hash);
        if (slot && !*slot) {
            *slot = ARENA_NEW(&comparison->lasting, uint64_t, 1);
        }
        uint64_t *twins = slot ? *slot : NULL;
        change->fingerprint = twins ? fnv_number(hash, (*twins)++) : 0;
    }
}

static bool compare_contents(struct comparison *comparison,
                             const struct level_version *const versions[DIFF_SIDES])
{
    ref_array items[DIFF_SIDES] = {{0}};
    position_array cells[DIFF_SIDES] = {{0}};
    for (size_t side = 0; side < DIFF_SIDES; side++) {
        if (versions[side]) {
            items[side] = versions[side]->items;
            cells[side] = versions[side]->cells;
        }
    }
    return pair_items(comparison, items, visit_item, comparison) &&
           compare_cells(comparison, cells);
}

/* Fills the level at hand, and counts it. */
static bool compare_level(struct comparison *comparison,
                          const struct level_version *const versions[DIFF_SIDES],
                          struct map_diff *out)
{
    const struct diff_request *request = comparison->request;
    struct level_diff *diff = comparison->level;
    assert(versions[DIFF_OLD] || versions[DIFF_NEW]);
    bool is_elsewhere = false;
    for (size_t side = 0; side < DIFF_SIDES; side++) {
        const struct level_version *version = versions[side];
        if (!version && request->maps[side] && request->maps[side]->errors.count > 0) {
            return true;
        }
        comparison->selections[side] = version ? version->selection : NULL;
        if (version) {
            diff->levels[side] = version->level;
            diff->spaces[side] = version->selection->space;
            is_elsewhere |= version->is_elsewhere;
            out->has_named_levels |= version->level->name != NULL;
        }
    }
    out->level_count += !is_elsewhere;
    comparison->shift = (vec2){0, 0};
    if (!versions[DIFF_OLD] || !versions[DIFF_NEW]) {
        enum change_kind kind = versions[DIFF_NEW] ? CHANGE_ADDED : CHANGE_REMOVED;
        if (is_elsewhere) {
            return add_level_change(comparison, kind, versions);
        }
        (void)ARRAY_PUSH_IN(comparison->keep, &diff->notes,
                            versions[DIFF_NEW] ? "is only in the new version"
                                               : "is only in the old version");
        return compare_contents(comparison, versions);
    }
    comparison->shift = vec_sub(diff->levels[DIFF_NEW]->origin, diff->levels[DIFF_OLD]->origin);
    if (!vec_equal(comparison->shift, (vec2){0, 0}) &&
        !add_level_change(comparison, CHANGE_MOVED, versions)) {
        return false;
    }
    if (is_elsewhere) {
        return true;
    }
    add_notes(comparison);
    return compare_contents(comparison, versions);
}

static bool add_level(struct comparison *comparison, const struct level_version *before,
                      const struct level_version *after, struct hash_table *seen,
                      struct map_diff *out)
{
    struct level_diff diff = {0};
    comparison->level = &diff;
    bool ok = compare_level(comparison, (const struct level_version *const[]){before, after}, out);
    if (ok && diff.changes.count + diff.notes.count > 0) {
        ARRAY_SORT(&diff.changes, compare_changes);
        assign_fingerprints(comparison, after ? after : before, seen);
        (void)ARRAY_PUSH_IN(comparison->keep, &out->levels, diff);
    }
    comparison->level = NULL;
    if (comparison->work.failed || comparison->keep->failed) {
        return error_memory(comparison->err);
    }
    arena_reset(&comparison->work);
    return ok;
}

static bool compare_levels(struct comparison *comparison, const version_array versions[DIFF_SIDES],
                           struct map_diff *out)
{
    static pairing_key *const keys[] = {key_id, key_place, key_path, key_name, key_stem, key_base};
    struct pairing pairing;
    if (!pairing_make(&pairing, &comparison->lasting, versions[DIFF_OLD].count,
                      versions[DIFF_NEW].count)) {
        return error_memory(comparison->err);
    }
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        pair_by_key(&pairing, keys[i], versions, &comparison->lasting);
    }
    struct hash_table seen = {0};
    bool ok = !comparison->lasting.failed || error_memory(comparison->err);
    for (size_t i = 0; ok && i < versions[DIFF_NEW].count; i++) {
        size_t partner = pairing.partners[DIFF_NEW][i];
        ok = add_level(comparison, partner == UNPAIRED ? NULL : &versions[DIFF_OLD].items[partner],
                       &versions[DIFF_NEW].items[i], &seen, out);
    }
    for (size_t i = 0; ok && i < versions[DIFF_OLD].count; i++) {
        if (pairing.partners[DIFF_OLD][i] == UNPAIRED) {
            ok = add_level(comparison, &versions[DIFF_OLD].items[i], NULL, &seen, out);
        }
    }
    return ok;
}

bool map_diff(const struct diff_request *request, struct arena *arena, struct map_diff *out,
              struct collide_error *err)
{
    assert(request->maps[DIFF_OLD] || request->maps[DIFF_NEW]);
    struct comparison comparison = {request, arena, .err = err,
                                    .pairing_budget = FREE_PAIRING_STEPS};
    *out = (struct map_diff){0};
    version_array versions[DIFF_SIDES];
    for (size_t side = 0; side < DIFF_SIDES; side++) {
        versions[side] = list_levels(&comparison, request->maps[side]);
    }
    bool ok = compare_levels(&comparison, versions, out);
    ok = arena_finish(&comparison.lasting, err) && ok;
    ok = arena_finish(&comparison.scratch, err) && ok;
    arena_free(&comparison.work);
    if (!ok) {
        *out = (struct map_diff){0};
    }
    return ok;
}
