/* "check": "dangling": a property that refers to a Tiled object or an LDtk entity that is not
 * there. It runs on a whole map, as an LDtk reference can cross spaces, and hashes the map's ids
 * once it meets a reference. */
#include <string.h>

#include "base/hash_table.h"
#include "check/message.h"

/* What can be referred to, and what has been looked at. Its memory is apart from the check's
 * scratch, which is rewound after each finding. */
struct reference_index {
    const struct map *map;
    struct arena arena;
    bool is_built;
    struct hash_table objects;  /* by level and number */
    struct hash_table entities; /* by id */
    struct hash_table levels;   /* the ids of those that were read */
    struct hash_table seen;     /* see is_first() */
};

static void add_text(struct reference_index *index, struct hash_table *set, const char *text)
{
    if (text) {
        hash_table_add(set, &index->arena, text, strlen(text));
    }
}

static void index_space(struct reference_index *index, const struct space *space)
{
    for (size_t i = 0; i < space->levels.count; i++) {
        add_text(index, &index->levels, space->levels.items[i]->id);
    }
    for (size_t i = 0; i < space->entries.count; i++) {
        const struct item *item = &space->entries.items[i];
        if (!item->shape || item->attributes->kind == KIND_CELL) {
            continue;
        }
        if (item->attributes->kind == KIND_ENTITY) {
            add_text(index, &index->entities, item->id_text);
        } else {
            const uint64_t key[] = {(uintptr_t)item->attributes->layer->level,
                                    (uint64_t)item->number};
            hash_table_add(&index->objects, &index->arena, key, sizeof key);
        }
    }
}

static bool dangles(struct reference_index *index, const struct reference *reference,
                    const struct level *level)
{
    for (size_t i = 0; !index->is_built && i < index->map->spaces.count; i++) {
        index_space(index, index->map->spaces.items[i]);
    }
    index->is_built = true;
    if (!reference->entity) {
        const uint64_t key[] = {(uintptr_t)level, (uint64_t)reference->object};
        return !hash_table_has(&index->objects, key, sizeof key);
    }
    bool is_known = index->map->errors.count == 0 ||
                    hash_table_has(&index->levels, reference->level, strlen(reference->level));
    return is_known &&
           !hash_table_has(&index->entities, reference->entity, strlen(reference->entity));
}

/* The references among some properties that lead nowhere. */
struct dangling {
    const struct reference *first;
    size_t count;
};

static struct dangling find_dangling(struct reference_index *index, struct properties properties,
                                     const struct level *level)
{
    struct dangling found = {0};
    for (size_t i = 0; i < properties.count; i++) {
        for (const struct reference *reference = properties.list[i].references; reference;
             reference = reference->next) {
            if (dangles(index, reference, level)) {
                found.first = found.first ? found.first : reference;
                found.count++;
            }
        }
    }
    return found;
}

/* Is this the first time that the thing is met in the level? */
static bool is_first(struct reference_index *index, const struct level *level, const void *thing)
{
    const uintptr_t key[] = {(uintptr_t)level, (uintptr_t)thing};
    return hash_table_add(&index->seen, &index->arena, key, sizeof key);
}

/* `ref` is NULL for a finding about the level itself. `link` joins the subject to the property. */
static bool report(struct check *check, const item_ref *ref, const struct level *level,
                   const char *link, struct dangling found, struct collide_error *err)
{
    struct arena_mark mark = arena_mark(check->scratch);
    const struct reference *first = found.first;
    struct violation violation = violation_at_centre(check, ref, ref ? 1 : 0);
    const char *subject = "the map";
    if (ref) {
        subject = describe_item(check, *ref);
    } else {
        violation.level = level;
        subject = level->name ? check_printf(check, "level %s", level->name) : subject;
    }
    const char *fault =
        first->entity
            ? check_printf(
                  check,
                  "field '%s', which refers to entity %s, but the project has no such entity",
                  first->path, first->entity)
            : check_printf(
                  check,
                  "property '%s', which refers to object %lld, but the map has no such object",
                  first->path, (long long)first->object);
    const char *more = "";
    if (found.count > 1) {
        more = check_printf(check, "; %zu more of its references %s nowhere", found.count - 1,
                            found.count == 2 ? "leads" : "lead");
    }
    bool ok = check_report(check, &violation, err, "%s %s the %s%s", subject, link, fault, more);
    arena_rewind(check->scratch, mark);
    return ok;
}

static bool test_item(struct check *check, struct reference_index *index, item_ref ref,
                      const struct attributes *attributes, struct collide_error *err)
{
    const struct level *level = attributes->layer->level;
    struct dangling found = find_dangling(index, attributes->properties, level);
    /* The cells of a tile share its references, and the first speaks for all. */
    if (!found.count || (attributes->kind == KIND_CELL && !is_first(index, level, found.first))) {
        return true;
    }
    return report(check, &ref, level, "has", found, err);
}

/* The item is the first of the layer that is selected. */
static bool test_layer(struct check *check, struct reference_index *index, item_ref ref,
                       const struct layer *layer, struct collide_error *err)
{
    struct dangling found = find_dangling(index, layer->properties, layer->level);
    return !found.count || report(check, &ref, layer->level, "is in a layer with", found, err);
}

static bool test_level(struct check *check, struct reference_index *index,
                       const struct level *level, struct collide_error *err)
{
    if (!level->properties.count || !is_first(index, level, level)) {
        return true;
    }
    struct dangling found = find_dangling(index, level->properties, level);
    return !found.count || report(check, NULL, level, "has", found, err);
}

static bool test_space(struct check *check, struct reference_index *index,
                       struct collide_error *err)
{
    const struct rule *rule = check->rule;
    const struct space *space = check->space;
    struct selection selection;
    bool ok = selection_make(&selection, check->scratch, space, rule->select, rule->except) ||
              error_memory(err);
    const struct layer *last = NULL; /* the items of a layer follow one another */
    struct selection_cursor cursor = {0};
    item_ref ref;
    while (ok && selection_next(&selection, &cursor, check->scratch, &ref)) {
        const struct attributes *attributes = space_item_unshaped(space, ref).attributes;
        if (!last || attributes->layer != last) {
            last = attributes->layer;
            ok = test_level(check, index, last->level, err) &&
                 test_layer(check, index, ref, last, err);
        }
        ok = ok && test_item(check, index, ref, attributes, err);
    }
    bool takes_all = rule->selects_by_default && !space->scope;
    for (size_t i = 0; ok && takes_all && i < space->levels.count; i++) {
        ok = test_level(check, index, space->levels.items[i], err);
    }
    return ok;
}

static bool run(struct check *check, struct collide_error *err)
{
    struct reference_index index = {.map = check->map};
    bool ok = true;
    for (size_t i = 0; ok && i < check->map->spaces.count; i++) {
        struct check in_space = *check;
        in_space.space = check->map->spaces.items[i];
        in_space.space_position = i;
        struct arena_mark mark = arena_mark(check->scratch);
        ok = test_space(&in_space, &index, err);
        arena_rewind(check->scratch, mark);
    }
    return arena_finish(&index.arena, err) && ok;
}

const struct rule_kind rule_kind_dangling = {
    .name = "dangling",
    .default_select = "*",
    .demand = "refer only to objects and entities that are there",
    .run_map = run,
    .built_in.select = "*",
    .built_in.description = "No property refers to an object or an entity that is not there.",
    .built_in.severity = SEVERITY_WARNING,
    .built_in.opt_in = true,
};
