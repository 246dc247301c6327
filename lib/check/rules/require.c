/* "require": SELECTOR: a selected item that does not match the selector. */
#include <string.h>

#include "base/hash_table.h"
#include "base/text.h"
#include "check/message.h"
#include "check/rule_reader.h"
#include "check/rules/key_value.h"

enum {
    ALTERNATIVES_SHOWN = 3,
    VALUES_SHOWN = 3,
    TERM_BYTES_SHOWN = 60
};

struct require_settings {
    const struct selector *required;
};

static const struct selector *required_by(const struct rule *rule)
{
    const struct require_settings *settings = rule->settings;
    return settings->required;
}

/* The selector may match nothing, so prop.hp>=ten would otherwise fail every item unexplained. */
static bool parse(struct rule_reader *reader, void *out)
{
    struct require_settings *settings = out;
    if (!rule_get_selector(reader, "require", &settings->required)) {
        return false;
    }
    for (size_t i = 0; i < settings->required->clauses.count; i++) {
        const struct clause *clause = &settings->required->clauses.items[i];
        for (size_t k = 0; k < clause->count; k++) {
            if (clause->terms[k].lacks_number) {
                return rule_fail(reader, rule_member(reader, "require"),
                                 "'%.80s': a comparison needs one number", clause->terms[k].text);
            }
        }
    }
    settings->required = selector_without_nulls(settings->required, &reader->set->arena);
    return settings->required || error_memory(reader->err);
}

static const char *describe_demand(const struct rule *rule, struct arena *arena)
{
    return arena_printf(arena, "match %s", describe_selector(required_by(rule), arena));
}

static void suggest_value(struct strbuf *out, const struct term *term, const char *value)
{
    struct decimal number;
    if (term->test != TERM_EQUALS || !*value ||
        decimal_parse(value, strchr(value, '\0'), &number)) {
        return;
    }
    const char *meant = text_suggest(value, term->globs.list, term->globs.count);
    if (meant && !strpbrk(meant, "*?[\\") && !selector_key_has_fixed_values(&term->key)) {
        STRBUF_ADD(out, "; did you mean ", quote_json(out->arena, meant), "?");
    }
}

/* As in `prop.hp is 0`. Under `!=` only the values that match are at fault. */
static void add_values(struct strbuf *out, const struct term *term, const struct item *item)
{
    named_values values = selector_key_values(&term->key, item, out->arena);
    size_t count = 0;
    for (size_t i = 0; i < values.count; i++) {
        struct named_value value = values.items[i];
        if (term->test == TERM_DIFFERS && !term_finds(term, value.text)) {
            continue;
        }
        if (count < VALUES_SHOWN) {
            STRBUF_ADD(out, count ? ", " : "", describe_value_key(&term->key, value, out->arena),
                       " is ", describe_value(value.text, out->arena));
        }
        count++;
    }
    if (count == 0) {
        STRBUF_ADD(out, "it has no ", term->key.text);
    } else if (count > VALUES_SHOWN) {
        strbuf_printf(out, " and %zu more", count - VALUES_SHOWN);
    } else if (values.count == 1) {
        suggest_value(out, term, values.items[0].text);
    }
}

/* As in `prop.hp>0 (prop.hp is 0)`. */
static void add_term(struct strbuf *out, const struct term *term, const struct item *item)
{
    int shown = text_excerpt(term->text, TERM_BYTES_SHOWN);
    strbuf_printf(out, "%.*s%s (", shown, term->text, term->text[shown] ? "..." : "");
    add_values(out, term, item);
    STRBUF_ADD(out, ")");
}

/* The alternatives in which the fewest terms fail, each by the first of those terms. */
struct closest_terms {
    const struct term *terms[ALTERNATIVES_SHOWN];
    size_t count, failures;
    bool has_more;
};

static void add_closest(struct closest_terms *closest, const struct term *term, size_t failures)
{
    if (failures < closest->failures) {
        *closest = (struct closest_terms){.failures = failures};
    }
    if (failures > closest->failures) {
        return;
    }
    for (size_t i = 0; i < closest->count; i++) {
        if (strcmp(closest->terms[i]->text, term->text) == 0) {
            return;
        }
    }
    if (closest->count == ALTERNATIVES_SHOWN) {
        closest->has_more = true;
    } else {
        closest->terms[closest->count++] = term;
    }
}

static struct closest_terms find_closest(const struct selector *required, const struct item *item,
                                         struct arena *scratch)
{
    struct closest_terms closest = {.failures = SIZE_MAX};
    for (size_t i = 0; i < required->clauses.count; i++) {
        const struct clause *clause = &required->clauses.items[i];
        const struct term *first = NULL;
        size_t failures = 0;
        for (size_t k = 0; k < clause->count; k++) {
            if (!term_matches(&clause->terms[k], item, scratch)) {
                first = first ? first : &clause->terms[k];
                failures++;
            }
        }
        if (first) {
            add_closest(&closest, first, failures);
        }
    }
    return closest;
}

/* What a message says after the item, which does not match. */
static const char *explain(const struct selector *required, const struct item *item,
                           struct arena *scratch)
{
    struct closest_terms closest = find_closest(required, item, scratch);
    struct strbuf out = {.arena = scratch};
    if (required->written.count == 1 && required->written.items[0][0] == '@') {
        STRBUF_ADD(&out, "is not in ", required->written.items[0], ": it ");
    }
    for (size_t i = 0; i < closest.count; i++) {
        STRBUF_ADD(&out, i ? " or " : "does not match ");
        add_term(&out, closest.terms[i], item);
    }
    STRBUF_ADD(&out, closest.has_more ? " or the others" : "");
    return strbuf_text(&out);
}

/* The cells of one kind fail for one reason, which `reasons` keeps by their attributes. */
static const char *explain_cell(struct hash_table *reasons, const struct selector *required,
                                const struct item *cell, struct arena *scratch)
{
    uintptr_t kind = (uintptr_t)cell->attributes;
    void **reason = hash_table_slot(reasons, scratch, &kind, sizeof kind);
    if (reason && !*reason) {
        *reason = (void *)explain(required, cell, scratch);
    }
    return reason ? *reason : "";
}

static bool run(struct check *check, struct collide_error *err)
{
    const struct selector *required = required_by(check->rule);
    struct arena *scratch = check->scratch;
    struct selection passing;
    if (!selection_make(&passing, scratch, check->space, required, NULL)) {
        return error_memory(err);
    }
    struct hash_table reasons = {0};
    struct selection_cursor cursor = {0};
    for (item_ref ref; selection_next(&check->select, &cursor, scratch, &ref);) {
        if (selection_has(&passing, ref, scratch)) {
            continue;
        }
        struct item item = space_item_unshaped(check->space, ref);
        bool by_kind = item_is_placed_cell(&item) && !passing.reads_ids;
        const char *kept = by_kind ? explain_cell(&reasons, required, &item, scratch) : NULL;
        struct arena_mark mark = arena_mark(scratch);
        const char *reason = by_kind ? kept : explain(required, &item, scratch);
        struct violation violation = violation_at_centre(check, &ref, 1);
        if (!check_report(check, &violation, err, "%s %s", describe_item(check, ref), reason)) {
            return false;
        }
        arena_rewind(scratch, mark);
    }
    return true;
}

const struct rule_kind rule_kind_require = {
    .name = "require",
    .syntax = RULE_AS_KEY,
    .needs = RULE_KEYS("require"),
    .describe_demand = describe_demand,
    .reads_values = true,
    .settings_size = sizeof(struct require_settings),
    .parse = parse,
    .run_space = run,
};
