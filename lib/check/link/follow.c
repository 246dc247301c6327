#include "check/link/follow.h"

#include <string.h>

#include "base/path.h"
#include "base/strbuf.h"
#include "base/text.h"
#include "check/link/maps.h"
#include "check/link/settings.h"
#include "load/format.h"

/* What a path in a link comes to. */
struct link_place {
    const struct link_index *index; /* NULL if the map is absent or not wanted */
    const char *fault;              /* if it is absent; else NULL */
};

/* A NULL reference means the file itself, which is in the run and so may lie anywhere. */
static bool locate(struct check *check, const char *file, const char *reference,
                   struct link_path *out, struct collide_error *err)
{
    if (reference) {
        return link_maps_locate(check->run->link_maps, check->map->format, file, reference,
                                check->scratch, out, err);
    }
    const char *folder = path_real_folder(check->scratch, file, err);
    if (!folder) {
        return false;
    }
    *out = (struct link_path){arena_printf(check->scratch, "%s%s", folder, path_base(file)), true};
    return out->real || error_memory(err);
}

static bool names_level(const struct map *map, const char *text)
{
    for (size_t s = 0; s < map->spaces.count; s++) {
        const struct space *space = map->spaces.items[s];
        for (size_t i = 0; i < space->levels.count; i++) {
            const struct level *level = space->levels.items[i];
            if ((level->name && text_equal(level->name, text)) ||
                (level->id && text_equal(level->id, text))) {
                return true;
            }
        }
    }
    return false;
}

static bool find_place(struct link_follower *follower, const char *file, const char *reference,
                       struct link_place *out, struct collide_error *err)
{
    struct check *check = follower->check;
    struct link_path path;
    *out = (struct link_place){0};
    if (!locate(check, file, reference, &path, err)) {
        return false;
    }
    if (!path.exists) {
        const char *meant =
            path.real ? link_maps_suggest(check->run->link_maps, path.real, check->scratch) : NULL;
        struct strbuf fault = {.arena = &follower->arena};
        STRBUF_ADD(&fault, "leads to ", reference, ", but there is no such map");
        if (names_level(check->map, reference)) {
            STRBUF_ADD(&fault, "; for a level of this project, leave out \"map\" and put "
                               "level={...} in \"target\"");
        } else if (meant) {
            STRBUF_ADD(&fault, " (did you mean '", meant, "'?)");
        }
        out->fault = strbuf_text(&fault);
        return true;
    }
    if (follower->wants && !follower->wants(follower, path.real)) {
        return true;
    }
    out->index = link_maps_index(check, path.real, err);
    return out->index != NULL;
}

/* As find_place(), but once for each path of each file. */
static const struct link_place *recall_place(struct link_follower *follower, const char *file,
                                             const char *reference, struct collide_error *err)
{
    const char *key = arena_printf(follower->check->scratch, "%zu:%s%s", strlen(file), file,
                                   reference ? reference : "");
    void **slot =
        key ? hash_table_slot(&follower->places, &follower->arena, key, strlen(key)) : NULL;
    if (slot && !*slot) {
        struct link_place place;
        if (!find_place(follower, file, reference, &place, err)) {
            error_within(err, "%.200s", reference ? reference : file);
            return NULL;
        }
        *slot = arena_copy(&follower->arena, &place, sizeof place);
    }
    if (!slot || !*slot) {
        error_memory(err);
        return NULL;
    }
    return *slot;
}

/* Leaves `to` without an index, and perhaps sets *fault, if the link leads to no map. */
static bool find_destination(struct link_follower *follower, const struct link_values *values,
                             struct link_destination *to, const char **fault,
                             struct collide_error *err)
{
    struct check *check = follower->check;
    const struct link_settings *settings = check->rule->settings;
    const struct level *level = values->item->attributes->layer->level;
    const char *reference = NULL;
    const char *home = settings->at.parts.count ? "this level" : "this project";
    *to = (struct link_destination){.name = level->name ? home : "this map"};
    if (settings->map.parts.count) {
        reference = link_template_fill(&settings->map, values, false, check->scratch, fault);
        if (!reference) {
            return true;
        }
        to->name = reference;
    } else if (!check->map->format->list_members) {
        to->level = level;
        to->space = check->space_position;
        to->index = link_maps_index(check, NULL, err);
        return to->index != NULL;
    }
    /* A map of a world is read alone, so that the world's other maps are no part of it. */
    const struct link_place *place = recall_place(follower, level->file, reference, err);
    if (!place) {
        return false;
    }
    if (place->index && reference && text_starts_with(reference, "uid://")) {
        to->name = place->index->map->file; /* as a uid tells a reader nothing */
    }
    to->index = place->index;
    *fault = place->fault;
    return true;
}

/* As link_land_on(), but links that ask the same share one verdict, since it may take as long as
 * there are targets. */
static bool recall_landings(struct link_follower *follower, const struct link_destination *to,
                            const struct target_query *query, struct link_verdict *out,
                            struct collide_error *err)
{
    struct arena *arena = &follower->arena;
    const char *key = arena_printf(follower->check->scratch, "%p %zu:%s%s", (const void *)to->index,
                                   strlen(to->name), to->name, query->key);
    if (!key) {
        return error_memory(err);
    }
    const struct link_verdict *known = hash_table_get(&follower->verdicts, key, strlen(key));
    if (known) {
        *out = *known;
        return true;
    }
    if (!link_land_on(follower->check, to, query, out, err)) {
        return false;
    }
    struct link_verdict kept = *out;
    if (!follower->needs_every_landing) {
        kept.landing_count = min_size(kept.landing_count, 1);
    }
    kept.fault = kept.fault ? arena_strdup(arena, kept.fault) : NULL;
    if (kept.landing_count > 0) {
        kept.landings =
            arena_copy(arena, kept.landings, kept.landing_count * sizeof *kept.landings);
    }
    void **slot = hash_table_slot(&follower->verdicts, arena, key, strlen(key));
    if (slot) {
        *slot = arena_copy(arena, &kept, sizeof kept);
    }
    return !arena->failed || error_memory(err);
}

static bool judge(struct link_follower *follower, const struct link_values *values,
                  struct followed_link *link, struct collide_error *err)
{
    struct check *check = follower->check;
    const struct link_settings *settings = check->rule->settings;
    struct link_verdict *verdict = &link->verdict;
    struct link_destination to;
    if (!find_destination(follower, values, &to, &verdict->fault, err)) {
        return false;
    }
    if (!to.index) {
        return true;
    }
    link->map = to.index->map;
    const char *missing = NULL;
    if (settings->target.clauses.count) {
        struct target_query query;
        if (link_target_fill(&settings->target, values, check->scratch, &query, &missing)) {
            return recall_landings(follower, &to, &query, verdict, err);
        }
    } else if (settings->at.parts.count) {
        const char *at = link_template_fill(&settings->at, values, false, check->scratch, &missing);
        if (at) {
            return link_land_at(check, &to, at, verdict, err);
        }
    }
    if (missing) {
        verdict->fault = arena_printf(check->scratch, "leads to %s, but %s", to.name, missing);
    }
    return true;
}

/* Hands the link over, unless the whole check must fail. */
static bool deliver(struct link_follower *follower, const struct followed_link *link,
                    struct collide_error *err)
{
    if (follower->check->scratch->failed || follower->arena.failed) {
        return error_memory(err);
    }
    const struct collide_error *error = link->error;
    if (error && (error->status == COLLIDE_NO_MEMORY || error->status == ERROR_INPUT_IS_OUTPUT)) {
        *err = *error;
        return false;
    }
    bool is_left_out = !error && !link->map && !link->verdict.fault;
    return is_left_out || follower->visit(follower, link, err);
}

static bool follow(struct link_follower *follower, const struct link_values *values,
                   struct followed_link link, struct collide_error *err)
{
    struct collide_error error;
    if (!judge(follower, values, &link, &error)) {
        link.error = &error;
    }
    return deliver(follower, &link, err);
}

static bool follow_matches(struct link_follower *follower, item_ref ref, const struct item *item,
                           struct collide_error *err)
{
    const struct link_settings *settings = follower->check->rule->settings;
    struct arena *scratch = follower->check->scratch;
    named_values texts = selector_key_values(&settings->match_key, item, scratch);
    struct regex_group *groups =
        ARENA_NEW(scratch, struct regex_group, settings->group_names.count + 1);
    const struct link_values values = {item, settings->group_names, groups};
    atomic_store(&follower->check->tally->sought, true);
    bool ok = !scratch->failed || error_memory(err);
    for (size_t i = 0; ok && i < texts.count; i++) {
        struct arena_mark mark = arena_mark(scratch);
        struct followed_link link = {.from = ref, .source = texts.items[i].name};
        struct collide_error error;
        bool matched = false;
        if (!regex_search(settings->pattern, texts.items[i].text, &matched, groups, &error)) {
            error_within(&error, "the pattern of \"match\"");
            link.error = &error;
            ok = deliver(follower, &link, err);
        } else if (matched) {
            atomic_store(&follower->check->tally->found, true);
            ok = follow(follower, &values, link, err);
        }
        arena_rewind(scratch, mark);
    }
    return ok;
}

static bool follow_item(struct check *check, item_ref ref, const struct item *item,
                        struct collide_error *err)
{
    const struct link_settings *settings = check->rule->settings;
    if (settings->pattern) {
        return follow_matches(check->state, ref, item, err);
    }
    const struct link_values values = {.item = item};
    return follow(check->state, &values, (struct followed_link){.from = ref}, err);
}

bool link_follow_all(struct link_follower *follower, struct collide_error *err)
{
    follower->check->state = follower;
    return check_each(follower->check, follow_item, err);
}
