/* Finds the links that stay in one space, for walkers. A map that a link names is read alone, so
 * its landings are carried over to the level of the space that comes from the same file. */
#include <string.h>
#include <sys/stat.h>

#include "check/link/follow.h"
#include "check/rules/link.h"

struct hop_search {
    struct hash_table files; /* the keys of the space's files, without a level's name */
    struct hash_table
        levels;              /* from the key of a file and a level's name to the first such level */
    struct hash_table twins; /* from the address of a level to the result of find_twin() */
    link_hop_array hops;     /* on the heap */
};

/* A text that is equal for one file by any path, in the check's scratch. NULL if it is absent. */
static const char *file_key(struct check *check, const char *file, const char *level_name)
{
    struct stat info;
    if (stat(file, &info) != 0) {
        return NULL;
    }
    return arena_printf(check->scratch, "%llu %llu %s", (unsigned long long)info.st_dev,
                        (unsigned long long)info.st_ino, level_name ? level_name : "");
}

static void add_file(struct link_follower *follower, const char *file)
{
    struct hop_search *search = follower->context;
    const char *key = file_key(follower->check, file, NULL);
    if (key) {
        (void)hash_table_add(&search->files, &follower->arena, key, strlen(key));
    }
}

static void add_level(struct link_follower *follower, const struct level *level)
{
    struct hop_search *search = follower->context;
    const char *key = file_key(follower->check, level->file, level->name);
    void **slot = key ? hash_table_slot(&search->levels, &follower->arena, key, strlen(key)) : NULL;
    if (slot && !*slot) {
        *slot = (void *)level;
    }
    add_file(follower, level->file);
}

static bool is_of_space(struct link_follower *follower, const char *real)
{
    const struct hop_search *search = follower->context;
    const char *key = file_key(follower->check, real, NULL);
    return key && hash_table_has(&search->files, key, strlen(key));
}

/* The first level of the space that has the same file and name, or NULL. */
static const struct level *find_twin(struct link_follower *follower, const struct level *level)
{
    struct hop_search *search = follower->context;
    uintptr_t address = (uintptr_t)level;
    void **slot = hash_table_slot(&search->twins, &follower->arena, &address, sizeof address);
    if (slot && !*slot) {
        const char *key = file_key(follower->check, level->file, level->name);
        *slot = key ? hash_table_get(&search->levels, key, strlen(key)) : NULL;
    }
    return slot ? *slot : NULL;
}

/* Gives the landing's point in the check's space, or false if it lies elsewhere. */
static bool carry_over(struct link_follower *follower, const struct followed_link *link,
                       const struct link_landing *landing, vec2 *out)
{
    const struct check *check = follower->check;
    if (link->map == check->map) {
        *out = landing->point;
        return landing->space == check->space_position;
    }
    const struct level *twin = find_twin(follower, landing->level);
    if (!twin) {
        return false;
    }
    /* A world may place one map twice, and a link within it stays in its own copy. */
    const struct level *own =
        space_item_unshaped(check->space, link->from).attributes->layer->level;
    if (find_twin(follower, own) == twin) {
        twin = own;
    }
    *out = vec_add(vec_sub(landing->point, landing->level->origin), twin->origin);
    return chebyshev_distance(*out, (vec2){0, 0}) <= FIXED_MAX;
}

static bool add_hops(struct link_follower *follower, const struct followed_link *link,
                     struct collide_error *err)
{
    struct hop_search *search = follower->context;
    if (link->error || link->verdict.fault) {
        return true;
    }
    for (size_t i = 0; i < link->verdict.landing_count; i++) {
        const struct link_landing *landing = &link->verdict.landings[i];
        struct link_hop hop = {.from = link->from};
        if (landing->has_point && carry_over(follower, link, landing, &hop.landing) &&
            !ARRAY_PUSH(&search->hops, hop)) {
            return error_memory(err);
        }
    }
    return true;
}

bool link_add_hops(struct check *check, const struct rule *link_rule, link_hop_array *hops,
                   struct collide_error *err)
{
    assert(rule_is_link(link_rule));
    struct arena_mark mark = arena_mark(check->scratch);
    struct check as_link = *check;
    as_link.rule = link_rule;
    as_link.tally = &(struct rule_tally){0}; /* what it meets is not the walking rule's to judge */
    if (!selection_make(&as_link.select, check->scratch, check->space, link_rule->select,
                        link_rule->except)) {
        return error_memory(err);
    }
    struct hop_search search = {0};
    struct link_follower follower = {&as_link, is_of_space, add_hops, .context = &search,
                                     .needs_every_landing = true};
    add_file(&follower, check->map->file);
    for (size_t i = 0; i < check->space->levels.count; i++) {
        add_level(&follower, check->space->levels.items[i]);
    }
    bool ok = link_follow_all(&follower, err);
    ok = arena_finish(&follower.arena, err) && ok;
    arena_rewind(check->scratch, mark);
    for (size_t i = 0; ok && i < search.hops.count; i++) {
        ok = ARRAY_PUSH_IN(check->scratch, hops, search.hops.items[i]) || error_memory(err);
    }
    free(search.hops.items);
    return ok;
}
