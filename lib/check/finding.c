/* Turns a violation into a finding, which outlives the map. */
#include <assert.h>
#include <string.h>

#include "check/rule.h"

enum {
    OTHERS_KEPT = 8
};

const char *const severity_names[SEVERITY_COUNT] = {"note", "warning", "error"};

/* Neighbouring findings mostly have the same file and level, and then share one copy. */
static const char *keep_text(struct arena *keep, const char *text, const char *kept)
{
    if (!text) {
        return NULL;
    }
    return kept && strcmp(text, kept) == 0 ? kept : arena_strdup(keep, text);
}

/* Shares what texts it can with `last`, which may be NULL. */
static const struct item_identity *keep_identity(const struct check *check,
                                                 const struct space *space, item_ref ref,
                                                 const struct item_identity *last)
{
    static const struct item_identity none = {0};
    last = last ? last : &none;
    struct item_identity identity = item_identity_of(space, ref, check->scratch);
    identity.layer = keep_text(check->keep, identity.layer, last->layer);
    identity.class_name = keep_text(check->keep, identity.class_name, last->class_name);
    identity.name = keep_text(check->keep, identity.name, last->name);
    return arena_copy(check->keep, &identity, sizeof identity);
}

/* An item often has many findings in a row, which then share its id and its identity. */
static const struct finding_item *
keep_items(const struct check *check, const struct violation *violation, const struct finding *last)
{
    size_t count = violation->item_count;
    const struct finding_item *known = last->item_count > 0 ? last->items : NULL;
    struct finding_item *list = count ? ARENA_NEW(check->keep, struct finding_item, count) : NULL;
    for (size_t i = 0; list && i < count; i++) {
        const struct space *space = violation->spaces ? violation->spaces[i] : check->space;
        item_ref ref = violation->items[i];
        if (known && known->ref == ref && space == check->space &&
            last->space == check->space_position) {
            list[i] = *known;
            continue;
        }
        struct item item = space_item_unshaped(space, ref);
        list[i] = (struct finding_item){
            .id = keep_text(check->keep, item_id(&item, check->scratch), NULL),
            .id_is_number = item_id_is_number(&item),
            .ref = space == check->space ? ref : NO_ITEM,
            .box = space_item_box(space, ref),
        };
        if (!item_is_known_by_id(&item)) {
            list[i].identity = keep_identity(check, space, ref, known ? known->identity : NULL);
        }
    }
    return list;
}

static const struct related_place *keep_related(struct arena *keep,
                                                const struct related_place *place)
{
    if (!place) {
        return NULL;
    }
    struct related_place copy = *place;
    copy.file = arena_strdup(keep, place->file);
    copy.line = place->line ? place->line : 1;
    return arena_copy(keep, &copy, sizeof copy);
}

static struct finding keep_violation(const struct check *check, const struct violation *violation)
{
    static const struct finding none = {0};
    const finding_array *findings = check->findings;
    const struct finding *last = findings->count ? &findings->items[findings->count - 1] : &none;

    const struct level *level = violation->level;
    size_t line = level ? level->line : 0;
    if (!level) {
        struct item first = space_item_unshaped(check->space, violation->items[0]);
        level = first.attributes->layer->level;
        line = first.line;
    }
    size_t other_count = min_size(violation->other_count, OTHERS_KEPT);
    size_t route_size = violation->route_count * sizeof *violation->route;
    return (struct finding){
        .rule = &check->rule->info,
        .severity = violation->is_note ? SEVERITY_NOTE : check->rule->info.severity,
        .file = keep_text(check->keep, level->file, last->file),
        .line = line ? line : 1,
        .level = keep_text(check->keep, level->name, last->level),
        .space = check->space_position,
        .items = keep_items(check, violation, last),
        .item_count = violation->item_count,
        .others = other_count
                      ? arena_copy(check->keep, violation->others, other_count * sizeof(item_ref))
                      : NULL,
        .other_count = other_count,
        .has_point = violation->has_point,
        .has_amount = violation->has_amount,
        .serial = (uint32_t)findings->count,
        .point = violation->point,
        .amount = violation->amount,
        .route = route_size ? arena_copy(check->keep, violation->route, route_size) : NULL,
        .route_count = violation->route_count,
        .related = keep_related(check->keep, violation->related),
        .area = violation->area.label
                    ? arena_copy(check->keep, &violation->area, sizeof violation->area)
                    : NULL,
        .footing = violation->footing,
        .part = keep_text(check->keep, violation->part, last->part),
    };
}

struct violation violation_at_centre(const struct check *check, const item_ref *items, size_t count)
{
    box2 box = count ? space_item_box(check->space, items[0]) : BOX_EMPTY;
    return (struct violation){
        .items = items,
        .item_count = count,
        .has_point = !box_is_empty(box),
        .point = box_is_empty(box) ? (vec2){0, 0} : box_centre(box),
    };
}

struct violation violation_measured(const item_ref *items, size_t count, vec2 point, int64_t amount)
{
    return (struct violation){
        items, count, .has_point = true, .point = point, .has_amount = true, .amount = amount};
}

bool check_report(struct check *check, const struct violation *violation, struct collide_error *err,
                  const char *format, ...)
{
    if (check->scratch->failed) {
        return error_memory(err);
    }
    assert(violation->item_count > 0 || violation->level);
    if (check->findings->count >= MAX_FINDINGS) {
        return error_set(err, "more than %zu findings in one map; narrow the rule", MAX_FINDINGS);
    }
    struct finding finding = keep_violation(check, violation);
    va_list args;
    va_start(args, format);
    finding.message = arena_vprintf(check->keep, format, args);
    va_end(args);
    if (!finding.message || check->keep->failed || check->scratch->failed ||
        !ARRAY_PUSH(check->findings, finding)) {
        return error_memory(err);
    }
    return true;
}
