/* "check": "unique": selected items of one Tiled map, LDtk level or scene that have the same value
 * for a selector key. It sorts the values, in O(n log n). */
#include <string.h>

#include "base/hash_table.h"
#include "check/message.h"
#include "check/rule_reader.h"
#include "check/rules/key_value.h"

struct value_use {
    uintptr_t level;
    struct named_value value;
    item_ref ref;
};

typedef ARRAY(struct value_use) value_use_array;

static bool parse(struct rule_reader *reader, void *settings)
{
    const cJSON *node = rule_member(reader, "by");
    const char *text = cJSON_GetStringValue(node);
    bool is_selector = false;
    for (const char *at = text; at && *at; at += *at == '\\' && at[1] ? 2 : 1) {
        is_selector |= *at == '=' || *at == ',';
    }
    if (!text || !*text || is_selector) {
        return rule_fail(reader, node,
                         "expected one selector key, such as \"name\" or \"prop.id\"");
    }
    return selector_key_parse(settings, &reader->set->arena, text, strlen(text), reader->err) ||
           rule_error_at(reader, node);
}

static const char *describe_demand(const struct rule *rule, struct arena *arena)
{
    const struct selector_key *key = rule->settings;
    return arena_printf(arena, "each have their own %s", key->text);
}

static int compare_values(const struct value_use *a, const struct value_use *b)
{
    if (a->level != b->level) {
        return COMPARE(a->level, b->level);
    }
    return a->value.text == b->value.text ? 0 : strcmp(a->value.text, b->value.text);
}

static int compare_uses(const void *left, const void *right)
{
    const struct value_use *a = left;
    const struct value_use *b = right;
    int order = compare_values(a, b);
    order = order ? order : COMPARE(a->ref, b->ref);
    return order ? order : strcmp(a->value.name, b->value.name);
}

/* The cells of one kind have the same values, which `by_kind` keeps by their attributes. */
static named_values values_of(struct check *check, const struct item *item,
                              struct hash_table *by_kind)
{
    const struct selector_key *key = check->rule->settings;
    if (!item_is_placed_cell(item) || key->type == SELECTOR_ID) {
        return selector_key_values(key, item, check->scratch);
    }
    uintptr_t kind = (uintptr_t)item->attributes;
    void **kept = hash_table_slot(by_kind, check->scratch, &kind, sizeof kind);
    if (kept && !*kept) {
        named_values values = selector_key_values(key, item, check->scratch);
        *kept = arena_copy(check->scratch, &values, sizeof values);
    }
    return kept && *kept ? *(const named_values *)*kept : (named_values){0};
}

static bool gather_uses(struct check *check, value_use_array *uses)
{
    struct hash_table by_kind = {0};
    struct selection_cursor cursor = {0};
    for (item_ref ref; selection_next(&check->select, &cursor, check->scratch, &ref);) {
        struct item item = space_item_unshaped(check->space, ref);
        named_values values = values_of(check, &item, &by_kind);
        for (size_t i = 0; i < values.count; i++) {
            struct value_use use = {(uintptr_t)item.attributes->layer->level, values.items[i], ref};
            if (*use.value.text && !ARRAY_PUSH(uses, use)) {
                return false;
            }
        }
    }
    return !check->scratch->failed;
}

/* The uses are of one value, and one item may have it more than once. */
static bool report_shared(struct check *check, const struct value_use *uses, size_t count,
                          struct collide_error *err)
{
    struct arena *scratch = check->scratch;
    ref_array refs = {0};
    for (size_t i = 0; i < count; i++) {
        bool is_new = i == 0 || uses[i].ref != uses[i - 1].ref;
        if (is_new && !ARRAY_PUSH_IN(scratch, &refs, uses[i].ref)) {
            return error_memory(err);
        }
    }
    if (refs.count < 2) {
        return true;
    }
    const char *others = describe_sharers(check, refs.items[1], refs.count - 1);
    struct violation violation = violation_at_centre(check, refs.items, refs.count);
    violation.part = uses->value.text;
    return check_report(check, &violation, err, "%s shares its %s, %s, with %s",
                        describe_item(check, refs.items[0]),
                        describe_value_key(check->rule->settings, uses->value, scratch),
                        describe_value(uses->value.text, scratch), others);
}

static bool run(struct check *check, struct collide_error *err)
{
    value_use_array uses = {0};
    bool ok = gather_uses(check, &uses) || error_memory(err);
    if (uses.count > 0) {
        atomic_store(&check->tally->found, true);
    } else if (!selection_is_empty(&check->select, check->scratch)) {
        atomic_store(&check->tally->sought, true);
    }
    ARRAY_SORT(&uses, compare_uses);
    for (size_t first = 0, end = 1; ok && first < uses.count; first = end++) {
        while (end < uses.count && compare_values(&uses.items[first], &uses.items[end]) == 0) {
            end++;
        }
        struct arena_mark mark = arena_mark(check->scratch);
        ok = report_shared(check, &uses.items[first], end - first, err);
        arena_rewind(check->scratch, mark);
    }
    free(uses.items);
    return ok;
}

const struct rule_kind rule_kind_unique = {
    .name = "unique",
    .finds_nothing = "no item that it selects has a value for its \"by\"",
    .needs = RULE_KEYS("by"),
    .describe_demand = describe_demand,
    .reads_values = true,
    .settings_size = sizeof(struct selector_key),
    .parse = parse,
    .run_space = run,
};
