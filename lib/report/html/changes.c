/* The page of a diff. A level is drawn in its new version, and the old version of whatever changed
 * is laid over it. */
#include "report/changes.h"

#include "map/describe.h"
#include "map/diff/patch_cells.h"
#include "report/html/page.h"

struct changes_page {
    struct page page;
    const struct diff_run *run;
    struct hash_table pictures; /* by the address of their space */
};

static struct page_picture *find_picture(struct changes_page *maker,
                                         const struct compared_maps *maps,
                                         const struct level_diff *diff)
{
    enum diff_side side = level_diff_side(diff);
    uintptr_t key = (uintptr_t)diff->spaces[side];
    void **slot = hash_table_slot(&maker->pictures, &maker->page.arena, &key, sizeof key);
    if (!slot || *slot) {
        return slot ? *slot : NULL;
    }
    const struct map *map = &maps->maps[side];
    size_t space = 0;
    while (map->spaces.items[space] != diff->spaces[side]) {
        space++;
        assert(space < map->spaces.count);
    }
    struct page_picture *picture = page_add_picture(&maker->page, map, space, maker->run->select);
    if (picture && side == DIFF_OLD) {
        picture->remark = "the old version";
    }
    *slot = picture;
    return picture;
}

/* One version of what changed. It has neither a shape nor items where there is no such version. */
static struct mark_part part_of(const struct level_diff *diff, const struct change *change,
                                enum diff_side side, struct level_cells *cells, struct arena *arena)
{
    static const char *const versions[DIFF_SIDES] = {"old", "new"};
    struct mark_part part = {.label = versions[side], .space = diff->spaces[side]};
    part.role = side == change_side(change) ? ROLE_SUBJECT : ROLE_OLD_VERSION;
    const struct level *level = diff->levels[side];
    if (change->subject == CHANGE_OF_LEVEL) {
        part.shape = level ? level->area : NULL;
        return part;
    }
    if (change->refs[side] == NO_ITEM) {
        return part;
    }
    part.shift = vec_sub(diff->levels[level_diff_side(diff)]->origin, level->origin);
    if (change->subject == CHANGE_OF_CELLS) {
        part.refs = patch_cells(diff, change, side, cells, arena);
        return part;
    }
    struct item item = space_item_unshaped(part.space, change->refs[side]);
    part.label = arena_printf(arena, "%s: %s", versions[side], item_describe(&item, false, arena));
    (void)ARRAY_PUSH_IN(arena, &part.refs, change->refs[side]);
    return part;
}

/* From the old centre to the new, of something whose two versions fill the box. */
static struct ring route_of_move(const struct change *change, struct arena *arena)
{
    vec2 half = {change->move.x / 2, change->move.y / 2};
    vec2 ends[] = {vec_sub(box_centre(change->box), half), vec_add(box_centre(change->box), half)};
    const vec2 *points = arena_copy(arena, ends, sizeof ends);
    return (struct ring){points, points ? COUNT_OF(ends) : 0};
}

static struct page_mark mark_of(const struct level_diff *diff, const struct change *change,
                                struct level_cells cells[DIFF_SIDES], struct arena *arena)
{
    static const enum diff_side order[] = {DIFF_NEW, DIFF_OLD};
    struct page_mark mark = {.focus = change->box};
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        struct mark_part part = part_of(diff, change, order[i], &cells[order[i]], arena);
        if (part.shape || part.refs.count > 0) {
            (void)ARRAY_PUSH_IN(arena, &mark.parts, part);
        }
    }
    if (change->kind == CHANGE_MOVED && !box_is_empty(change->box)) {
        mark.route = route_of_move(change, arena);
    }
    return mark;
}

static void add_level(struct changes_page *maker, const struct compared_maps *maps,
                      const struct level_diff *diff)
{
    struct page *page = &maker->page;
    struct page_picture *picture = find_picture(maker, maps, diff);
    struct page_section *section =
        picture ? page_add_section(page, picture, diff->levels[level_diff_side(diff)]) : NULL;
    if (!section) {
        return;
    }
    section->notes = diff->notes;
    struct level_cells cells[DIFF_SIDES] = {0};
    for (size_t i = 0; i < diff->changes.count && !page->arena.failed; i++) {
        const struct change *change = &diff->changes.items[i];
        const char *layer = !change->layer   ? "whole maps"
                            : *change->layer ? change->layer
                                             : "items";
        struct page_entry *entry =
            page_add_entry(page, section, change->kind, layer, change->fingerprint);
        if (!entry) {
            continue;
        }
        entry->message = change_describe(diff, change, &page->arena);
        entry->file = change_level(diff, change)->file;
        entry->line = change_line(diff, change);
        struct page_mark mark = mark_of(diff, change, cells, &page->arena);
        mark.entry = entry;
        (void)ARRAY_PUSH_IN(&page->arena, &picture->marks, mark);
    }
}

static void add_failure(struct page *page, const char *message)
{
    (void)ARRAY_PUSH_IN(&page->arena, &page->failures,
                        (struct page_failure){"not compared", message});
}

static void add_maps(struct changes_page *maker, const struct compared_maps *maps)
{
    struct page *page = &maker->page;
    for (size_t i = 0; i < maps->errors.count; i++) {
        add_failure(page, maps->errors.items[i]);
    }
    if (maps->arena.failed) {
        add_failure(page, arena_printf(&page->arena, "%s: out of memory", maps->name));
    }
    for (size_t i = 0; i < maps->diff.levels.count; i++) {
        add_level(maker, maps, &maps->diff.levels.items[i]);
    }
}

static void summarize(FILE *out, const void *run)
{
    write_changes_summary(out, run);
}

bool report_changes_html(FILE *out, const struct diff_run *run, struct collide_error *err)
{
    const char *whole = run->change_count > 0 ? "changed" : "clean";
    struct changes_page maker = {
        .run = run,
        .page = {.command = "diff",
                 .noun = "change",
                 .group_noun = "layer",
                 .verdict = run->error_count > 0 ? "error" : whole,
                 .gone = "It has been undone, or this run did not compare it.",
                 .kind_names = change_kind_names,
                 .kind_count = CHANGE_KIND_COUNT,
                 .write_summary = summarize,
                 .run = run},
    };
    for (size_t i = 0; i < run->found.pairs.count; i++) {
        add_maps(&maker, &run->results[i]);
    }
    if (run->error_count > maker.page.failures.count) {
        add_failure(&maker.page, "a selector matches nothing; standard error says which");
    }
    return page_finish(&maker.page, out, err);
}
