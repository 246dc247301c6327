/* "link": a door, warp or teleport must lead somewhere, and not into a wall. This file reports what
 * link/follow.h finds. */
#include "check/rules/link.h"

#include <string.h>

#include "base/path.h"
#include "check/link/follow.h"
#include "check/link/settings.h"
#include "check/message.h"
#include "map/selector/unmatched.h"

/* What has been said in one space already, so that many links to one map say it once. */
struct link_remarks {
    struct hash_table errors, maps;
};

static const char *describe_link(struct check *check, const struct followed_link *link)
{
    const char *item = describe_item(check, link->from);
    return link->source ? check_printf(check, "%s, by its %s,", item, link->source) : item;
}

/* As in "cave.tmx:12". */
static const char *describe_line(struct check *check, item_ref ref)
{
    struct item item = space_item_unshaped(check->space, ref);
    return check_printf(check, "%s:%u", item.attributes->layer->level->file,
                        item.line ? item.line : 1);
}

static bool add_error(struct link_follower *follower, const struct followed_link *link,
                      struct collide_error *err)
{
    struct check *check = follower->check;
    struct link_remarks *said = follower->context;
    const char *cause = link->error->message;
    if (!hash_table_add(&said->errors, &follower->arena, cause, strlen(cause))) {
        return true;
    }
    const char *text = arena_printf(check->keep, "%s: rule '%.80s': %s cannot be followed: %s",
                                    describe_line(check, link->from), check->rule->info.name,
                                    describe_link(check, link), cause);
    return (text && ARRAY_PUSH_IN(check->keep, check->errors, text)) || error_memory(err);
}

/* Passes on the first warning of geometry that was not read in the map that the link lands in. */
static bool warn_of_unread(struct link_follower *follower, const struct followed_link *link,
                           struct collide_error *err)
{
    struct check *check = follower->check;
    const struct link_settings *settings = check->rule->settings;
    struct link_remarks *said = follower->context;
    uintptr_t address = (uintptr_t)link->map;
    bool lands = settings->target.clauses.count || settings->at.parts.count;
    if (!lands || !link->map || link->map == check->map || link->map->unread.count == 0 ||
        !hash_table_add(&said->maps, &follower->arena, &address, sizeof address)) {
        return true;
    }
    const char *text = arena_printf(check->keep, "%s (rule '%.80s' leads there from %s)",
                                    link->map->unread.items[0], check->rule->info.name,
                                    describe_line(check, link->from));
    if (!text || !ARRAY_PUSH_IN(check->keep, check->warnings, text) ||
        !ARRAY_PUSH_IN(check->keep, check->unread, text)) {
        return error_memory(err);
    }
    return true;
}

/* The landing's file has an absolute name if the map that is checked has one. */
static bool describe_landing(struct check *check, const struct link_landing *landing,
                             struct related_place *out, struct collide_error *err)
{
    const char *file = landing->level->file;
    if (check->map->file[0] == '/' && file[0] != '/') {
        const char *folder = path_real_folder(check->scratch, file, err);
        if (!folder) {
            return false;
        }
        file = arena_printf(check->scratch, "%s%s", folder, path_base(file));
    }
    *out = (struct related_place){
        .file = file,
        .line = landing->line ? landing->line : 1,
        .has_point = landing->has_point,
        .point = vec_sub(landing->point, landing->level->origin),
        .map = landing->map,
    };
    return file || error_memory(err);
}

static bool report_link(struct link_follower *follower, const struct followed_link *link,
                        struct collide_error *err)
{
    struct check *check = follower->check;
    if (link->error) {
        return add_error(follower, link, err);
    }
    if (!warn_of_unread(follower, link, err)) {
        return false;
    }
    if (!link->verdict.fault) {
        return true;
    }
    struct violation violation = violation_at_centre(check, &link->from, 1);
    violation.part = link->source;
    struct related_place related;
    if (link->verdict.landing_count > 0) {
        if (!describe_landing(check, &link->verdict.landings[0], &related, err)) {
            return false;
        }
        violation.related = &related;
    }
    return check_report(check, &violation, err, "%s %s", describe_link(check, link),
                        link->verdict.fault);
}

static bool run_space(struct check *check, struct collide_error *err)
{
    struct link_remarks said = {0};
    struct link_follower follower = {.check = check, .visit = report_link, .context = &said};
    bool ok = link_follow_all(&follower, err);
    return arena_finish(&follower.arena, err) && ok;
}

/* A map of the run shows that `against` is not misspelt, even if no link leads there. */
static bool count_walls(struct check *check, struct collide_error *err)
{
    const struct selector *against = check->rule->against_elsewhere;
    struct unmatched *unmatched = check->run->unmatched;
    return !against || !unmatched || unmatched_count_map(unmatched, check->map, against, err);
}

static const char *describe_demand(const struct rule *rule, struct arena *arena)
{
    const struct link_settings *settings = rule->settings;
    const char *place = "a map that exists";
    if (settings->target.clauses.count) {
        place = "an item that exists";
    } else if (settings->at.parts.count) {
        place = "a place on the map";
    }
    struct strbuf text = {.arena = arena};
    STRBUF_ADD(&text, "lead to ", place);
    if (rule->against_elsewhere) {
        STRBUF_ADD(&text, ", clear of ", describe_selector(rule->against_elsewhere, arena));
    }
    return strbuf_text(&text);
}

const struct rule_kind rule_kind_link = {
    .name = "link",
    .finds_nothing = "its \"match\" finds no link in any map",
    .takes = RULE_KEYS("map", "target", "at", "unit", "match", "against", "body"),
    .describe_demand = describe_demand,
    .reads_values = true,
    .settings_size = sizeof(struct link_settings),
    .parse = link_settings_parse,
    .run_space = run_space,
    .run_map = count_walls,
};
