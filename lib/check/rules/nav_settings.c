#include "check/rules/nav_settings.h"

#include "check/rules/link.h"

static bool read_own_selector(struct rule_reader *reader, const char *key,
                              const struct selector **out)
{
    if (!rule_get_selector(reader, key, out)) {
        return false;
    }
    return !*out || ARRAY_PUSH_IN(&reader->set->arena, &reader->rule->own_selectors, *out) ||
           error_memory(reader->err);
}

static bool read_obstacles(struct rule_reader *reader, struct nav_settings *settings)
{
    const struct rule *rule = reader->rule;

    /* As a wall @bounds would hold every start, and the rule would give only notes. */
    if (rule->against.selector->bounds) {
        return rule_fail(reader, rule_member(reader, "against"),
                         "@bounds is the whole area of the map, so it cannot be a wall; "
                         "a \"%s\" rule knows the edge of the map by itself",
                         rule->kind->name);
    }
    if (!read_own_selector(reader, "avoid", &settings->avoid)) {
        return false;
    }
    settings->obstacles = rule->against.selector;
    if (!settings->avoid) {
        return true;
    }
    struct arena *arena = &reader->set->arena;
    struct selector *both = ARENA_NEW(arena, struct selector, 1);
    if (!both || !selector_join(both, rule->against.selector, arena) ||
        !selector_join(both, settings->avoid, arena)) {
        return error_memory(reader->err);
    }
    settings->obstacles = both;
    return true;
}

static bool read_flag(struct rule_reader *reader, const char *key, bool *out)
{
    const cJSON *node = rule_member(reader, key);
    *out = cJSON_IsTrue(node);
    return !node || cJSON_IsBool(node) || rule_fail(reader, node, "expected true or false");
}

static bool read_closed(struct rule_reader *reader, struct nav_settings *settings)
{
    static const char *const names[NAV_SIDE_COUNT] = {
        [NAV_LEFT] = "left", [NAV_RIGHT] = "right", [NAV_TOP] = "top", [NAV_BOTTOM] = "bottom"};
    const cJSON *closed = rule_member(reader, "closed");
    if (closed && !cJSON_IsArray(closed)) {
        return rule_fail(reader, closed,
                         "expected an array of sides, such as [\"left\", \"right\", \"top\"]");
    }
    for (const cJSON *node = closed ? closed->child : NULL; node; node = node->next) {
        int side;
        if (!rule_read_choice(reader, node, "side", names, NAV_SIDE_COUNT, &side)) {
            return false;
        }
        settings->is_closed[side] = true;
    }
    return true;
}

static bool read_via(struct rule_reader *reader, struct nav_settings *settings)
{
    static const char expected[] = "expected the name of a link rule, or an array of such names";
    const cJSON *via = rule_member(reader, "via");
    if (!via) {
        return true;
    }
    if (!selector_first_text(via)) {
        return rule_fail(reader, via, "%s", expected);
    }
    struct arena *arena = &reader->set->arena;
    for (const cJSON *node = selector_first_text(via); node; node = selector_next_text(via, node)) {
        if (!cJSON_IsString(node)) {
            return rule_fail(reader, node, "%s", expected);
        }
        struct nav_via named = {.name = arena_printf(arena, "%s", node->valuestring)};
        if (!named.name || !ARRAY_PUSH_IN(arena, &settings->via, named)) {
            return error_memory(reader->err);
        }
    }
    return true;
}

static bool has_targets(const struct nav_settings *settings)
{
    return settings->from || settings->exits;
}

static bool read_within(struct rule_reader *reader, struct nav_settings *settings)
{
    const cJSON *within = rule_member(reader, "within");
    if (within && !has_targets(settings) && settings->via.count == 0) {
        return rule_fail(
            reader, within,
            "a \"%s\" rule has nothing to reach but links, so \"within\" needs \"via\"",
            reader->rule->kind->name);
    }
    settings->has_within = within != NULL;
    return rule_read_length(reader, within, false, &settings->within);
}

static bool read_jump(struct rule_reader *reader, struct nav_settings *settings)
{
    const cJSON *jump = rule_member(reader, "jump");
    if (!jump) {
        /* Only `sealed` has closed sides without gravity. */
        const char *const keys[] = {"platforms", "climb", has_targets(settings) ? "closed" : NULL};
        for (size_t i = 0; i < COUNT_OF(keys) && keys[i]; i++) {
            if (rule_member(reader, keys[i])) {
                return rule_fail(reader, rule_member(reader, keys[i]),
                                 "\"%s\" needs \"jump\": without it the walker flies, and stays "
                                 "within @bounds",
                                 keys[i]);
            }
        }
        return true;
    }
    if (settings->body.x == 0) {
        return rule_fail(reader, jump,
                         "\"jump\" needs \"body\", the width and height of the player");
    }
    if (!cJSON_IsArray(jump) || cJSON_GetArraySize(jump) != 2) {
        return rule_fail(reader, jump,
                         "expected [width, height] of the longest jump on level ground");
    }
    settings->settles = true;
    return rule_read_length(reader, jump->child, true, &settings->jump.x) &&
           rule_read_length(reader, jump->child->next, true, &settings->jump.y) &&
           read_own_selector(reader, "platforms", &settings->platforms) &&
           read_own_selector(reader, "climb", &settings->climb);
}

bool nav_rule_parse(struct rule_reader *reader, void *out)
{
    struct nav_settings *settings = out;
    return read_own_selector(reader, "from", &settings->from) &&
           read_own_selector(reader, "exits", &settings->exits) &&
           read_obstacles(reader, settings) && read_flag(reader, "settle", &settings->settles) &&
           rule_read_body(reader, &settings->body) &&
           read_flag(reader, "every", &settings->every) && read_closed(reader, settings) &&
           read_via(reader, settings) && read_within(reader, settings) &&
           read_jump(reader, settings);
}

bool nav_rule_resolve(const struct ruleset *set, void *out, struct collide_error *err)
{
    struct nav_settings *settings = out;
    for (size_t i = 0; i < settings->via.count; i++) {
        struct nav_via *via = &settings->via.items[i];
        via->rule = ruleset_find(set, via->name);
        if (!via->rule) {
            return error_set(err, "\"via\" names '%.80s', but no rule has that name", via->name);
        }
        if (!rule_is_link(via->rule)) {
            return error_set(err,
                             "\"via\" names '%.80s', which is a \"%s\" rule and not a link rule",
                             via->name, via->rule->kind->name);
        }
    }
    return true;
}
