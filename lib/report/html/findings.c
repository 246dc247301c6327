/* The page of a check. */
#include "report/findings.h"

#include <assert.h>
#include <string.h>

#include "map/describe.h"
#include "report/common.h"
#include "report/html/page.h"
#include "report/html/related_marks.h"
#include "report/related.h"

enum {
    LABELS_A_ROLE = 4 /* the items past these share one label */
};

struct findings_page {
    struct page page;
    const struct outcome *outcome;
    struct related_marks related;
    size_t *first_pictures;     /* for each map, the number of the picture of its first space */
    struct hash_table sections; /* by map, space, file and level */
    struct arena scratch;
};

/* Where the rules name some cells, the other cells are scenery, and would be mistaken for walls.
 * Gives NULL for everything. */
static const struct selector *choose_shown(const struct selector *subjects,
                                           const struct space *space, struct arena *scratch)
{
    struct selection named;
    struct selection_cursor cursor = {0};
    item_ref ref;
    bool ok = selection_make(&named, scratch, space, subjects, NULL);
    while (ok && selection_next(&named, &cursor, scratch, &ref)) {
        if (space_item_unshaped(space, ref).attributes->kind == KIND_CELL) {
            return subjects;
        }
    }
    return NULL;
}

/* NULL for a map that was not kept. */
static struct page_picture *picture_of(const struct findings_page *maker, size_t map, size_t space)
{
    const struct map *kept = maker->outcome->maps[map].map;
    if (!kept) {
        return NULL;
    }
    assert(space < kept->spaces.count);
    return maker->page.pictures.items[maker->first_pictures[map] + space];
}

/* Finds or adds the section of a level, which is known by its file and name. */
static struct page_section *find_section(struct findings_page *maker, size_t map, size_t space,
                                         const struct level *level)
{
    struct arena_mark mark = arena_mark(&maker->scratch);
    const char *key =
        arena_printf(&maker->scratch, "%zu %zu %zu %s%s", map, space, strlen(level->file),
                     level->file, level->name ? level->name : "");
    void **slot =
        key ? hash_table_slot(&maker->sections, &maker->page.arena, key, strlen(key)) : NULL;
    arena_rewind(&maker->scratch, mark);
    if (slot && !*slot) {
        *slot = page_add_section(&maker->page, picture_of(maker, map, space), level);
    }
    return slot ? *slot : NULL;
}

static struct page_section *section_of(struct findings_page *maker, size_t map,
                                       const struct finding *finding)
{
    return find_section(maker, map, finding->space,
                        &(struct level){.file = finding->file, .name = finding->level});
}

static bool add_pictures(struct findings_page *maker, const struct map *map)
{
    if (!related_marks_add(&maker->related, map, maker->page.pictures.count)) {
        return false;
    }
    for (size_t s = 0; s < map->spaces.count; s++) {
        struct arena_mark mark = arena_mark(&maker->scratch);
        const struct selector *shown =
            choose_shown(&maker->outcome->subjects, map->spaces.items[s], &maker->scratch);
        arena_rewind(&maker->scratch, mark);
        if (!page_add_picture(&maker->page, map, s, shown)) {
            return false;
        }
    }
    return true;
}

static bool add_map(struct findings_page *maker, size_t position)
{
    const struct checked_map *checked = &maker->outcome->maps[position];
    maker->first_pictures[position] = maker->page.pictures.count;
    if (!checked->map) {
        return true;
    }
    if (!add_pictures(maker, checked->map)) {
        return false;
    }
    /* A map that was not checked must not be listed as one without findings. */
    for (size_t s = 0; !checked->error && s < checked->map->spaces.count; s++) {
        const struct space *space = checked->map->spaces.items[s];
        for (size_t i = 0; i < space->levels.count; i++) {
            if (!find_section(maker, position, s, space->levels.items[i])) {
                return false;
            }
        }
    }
    return true;
}

/* Gives each of the first few items a part of its own. Cells share one, as their labels would hide
 * them. */
static void add_parts(struct page_mark *mark, enum part_role role, const struct space *space,
                      const item_ref *refs, size_t count, struct arena *arena)
{
    struct mark_part rest = {role, .space = space};
    size_t labelled = 0;
    for (size_t i = 0; i < count; i++) {
        struct item item = space_item_unshaped(space, refs[i]);
        if (item.attributes->kind == KIND_CELL || labelled == LABELS_A_ROLE) {
            (void)ARRAY_PUSH_IN(arena, &rest.refs, refs[i]);
            continue;
        }
        struct mark_part own = {role, item_describe(&item, false, arena), .space = space};
        (void)ARRAY_PUSH_IN(arena, &own.refs, refs[i]);
        (void)ARRAY_PUSH_IN(arena, &mark->parts, own);
        labelled++;
    }
    if (rest.refs.count == 0) {
        return;
    }
    struct item first = space_item_unshaped(space, rest.refs.items[0]);
    rest.label = item_describe(&first, false, arena);
    if (rest.refs.count > 1) {
        rest.label = arena_printf(arena, "%s and others", rest.label);
    }
    (void)ARRAY_PUSH_IN(arena, &mark->parts, rest);
}

/* For a gap between two items the focus is the gap, however long they are. */
static void set_focus(struct page_mark *mark, const struct finding *finding)
{
    mark->focus = finding->has_point ? (box2){finding->point, finding->point} : BOX_EMPTY;
    if (finding->has_point && finding->has_amount && finding->item_count == 2) {
        mark->gap = finding->amount;
    } else {
        for (size_t i = 0; i < finding->item_count; i++) {
            if (finding->items[i].ref != NO_ITEM) {
                mark->focus = box_join(mark->focus, finding->items[i].box);
            }
        }
    }
    for (size_t i = 0; i < finding->route_count; i++) {
        mark->focus = box_join(mark->focus, (box2){finding->route[i], finding->route[i]});
    }
}

static void add_mark(struct page_picture *picture, const struct page_entry *entry,
                     const struct finding *finding, struct arena *arena)
{
    const struct space *space = picture->map->spaces.items[picture->space];
    struct page_mark mark = {entry, .route = {finding->route, finding->route_count},
                             .footing = finding->footing, .has_point = finding->has_point,
                             .point = finding->point};
    ref_array refs = {0};
    for (size_t i = 0; i < finding->item_count; i++) {
        if (finding->items[i].ref != NO_ITEM) {
            (void)ARRAY_PUSH_IN(arena, &refs, finding->items[i].ref);
        }
    }
    if (refs.count > 0) {
        add_parts(&mark, ROLE_SUBJECT, space, refs.items, 1, arena);
        add_parts(&mark, ROLE_PARTNER, space, refs.items + 1, refs.count - 1, arena);
    }
    add_parts(&mark, ROLE_OBSTACLE, space, finding->others, finding->other_count, arena);
    set_focus(&mark, finding);
    if (finding->area) {
        struct mark_part area = {ROLE_SUBJECT, finding->area->label,
                                 shape_rect(arena, finding->area->box), .space = space};
        (void)ARRAY_PUSH_IN(arena, &mark.parts, area);
        int64_t margin = finding->footing ? finding->footing->jump_height : 0;
        mark.focus = box_join(mark.focus, box_grow(finding->area->box, margin));
    }
    (void)ARRAY_PUSH_IN(arena, &picture->marks, mark);
}

/* A map that was read only as the target of a link gets its pictures here. */
static void add_far_end(struct findings_page *maker, struct page_entry *entry,
                        const struct finding *finding)
{
    struct arena *arena = &maker->page.arena;
    entry->related =
        arena_printf(arena, "%s%s", finding->related->file, related_suffix(finding->related).text);
    struct related_mark place;
    bool is_drawn = related_mark_find(&maker->related, finding->related, &place);
    if (!is_drawn && finding->related->map) {
        arena->failed |= !add_pictures(maker, finding->related->map);
        is_drawn = !arena->failed && related_mark_find(&maker->related, finding->related, &place);
    }
    if (!is_drawn) {
        return;
    }
    struct page_picture *picture = maker->page.pictures.items[place.picture];
    struct page_mark mark = {entry, .is_far_end = true, .has_point = place.has_point,
                             .point = place.point, .focus = place.level_box};
    entry->far_picture = picture;
    (void)ARRAY_PUSH_IN(arena, &picture->marks, mark);
}

static bool add_finding(struct findings_page *maker, size_t map, const struct finding *finding)
{
    struct page *page = &maker->page;
    struct page_section *section = section_of(maker, map, finding);
    if (!section) {
        return false;
    }
    struct page_entry *entry =
        page_add_entry(page, section, finding->severity, finding->rule->name, finding->fingerprint);
    if (!entry) {
        return !page->arena.failed;
    }
    entry->message = finding->message;
    entry->help = finding->rule->help;
    entry->file = finding->file;
    entry->line = finding->line;
    if (section->picture) {
        add_mark(section->picture, entry, finding, &page->arena);
    }
    if (finding->related && !finding->area) {
        add_far_end(maker, entry, finding);
    }
    return true;
}

static bool add_findings(struct findings_page *maker, size_t map)
{
    const struct checked_map *checked = &maker->outcome->maps[map];
    for (size_t i = 0; i < checked->findings.count; i++) {
        if (!add_finding(maker, map, &checked->findings.items[i])) {
            return false;
        }
    }
    for (size_t i = 0; i < checked->baselined; i++) {
        const struct finding *finding = &checked->findings.items[checked->findings.count + i];
        struct page_section *section = section_of(maker, map, finding);
        if (!section) {
            return false;
        }
        page_omit(&maker->page, &section->baselined, finding->fingerprint);
    }
    return true;
}

static bool fill_page(struct findings_page *maker)
{
    const struct outcome *outcome = maker->outcome;
    struct page *page = &maker->page;
    for (struct run_failure failure = {0}; run_failure_next(outcome, &failure);) {
        (void)ARRAY_PUSH_IN(&page->arena, &page->failures,
                            (struct page_failure){failure.title, failure.message});
    }
    maker->first_pictures = ARENA_NEW(&page->arena, size_t, outcome->map_count + 1);
    bool ok = maker->first_pictures != NULL;
    for (size_t map = 0; ok && map < outcome->map_count; map++) {
        ok = add_map(maker, map);
    }
    for (size_t map = 0; ok && map < outcome->map_count; map++) {
        ok = add_findings(maker, map);
    }
    return ok && !maker->scratch.failed;
}

static void summarize(FILE *out, const void *outcome)
{
    write_summary(out, outcome);
}

bool report_html(FILE *out, const struct outcome *outcome, struct collide_error *err)
{
    const char *passing = outcome->counts[SEVERITY_WARNING] > 0 ? "warning" : "clean";
    struct findings_page maker = {
        .outcome = outcome,
        .page = {.command = "check",
                 .noun = "finding",
                 .group_noun = "rule",
                 .verdict = outcome_passes(outcome) ? passing : "error",
                 .gone = "It has been fixed, or this run did not check for it.",
                 .kind_names = severity_names,
                 .kind_count = SEVERITY_COUNT,
                 .last_kind_first = true,
                 .write_summary = summarize,
                 .run = outcome},
    };
    if (!fill_page(&maker)) {
        maker.page.arena.failed = true;
    }
    arena_free(&maker.related.arena);
    arena_free(&maker.scratch);
    return page_finish(&maker.page, out, err);
}
