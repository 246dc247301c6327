#include "report/html/page.h"

#include <assert.h>
#include <string.h>

#include "base/fnv.h"

struct page_picture *page_add_picture(struct page *page, const struct map *map, size_t space,
                                      const struct selector *shown)
{
    assert(space < map->spaces.count);
    struct page_picture made = {page->pictures.count, map, space, .shown = shown};
    struct page_picture *picture = arena_copy(&page->arena, &made, sizeof made);
    return picture && ARRAY_PUSH_IN(&page->arena, &page->pictures, picture) ? picture : NULL;
}

static const struct space *space_of(const struct page_picture *picture)
{
    return picture->map->spaces.items[picture->space];
}

static const char *name_section(const struct page_picture *picture, const struct level *level,
                                struct arena *arena)
{
    const char *file = level->file;
    const char *part = level->name;
    if (picture && space_of(picture)->file) {
        file = space_of(picture)->file;
    }
    if (picture && !part && picture->map->spaces.count > 1) {
        part = space_of(picture)->name;
    }
    return part ? arena_printf(arena, "%s: %s", file, part) : file;
}

struct page_section *page_add_section(struct page *page, struct page_picture *picture,
                                      const struct level *level)
{
    struct arena *arena = &page->arena;
    struct page_section *section = ARENA_NEW(arena, struct page_section, 1);
    const char *name = name_section(picture, level, arena);
    void **twins = name ? hash_table_slot(&page->anchors, arena, name, strlen(name)) : NULL;
    if (!section || !twins) {
        return NULL;
    }
    const struct page_section *twin = *twins;
    *twins = section;
    bool is_share = picture && space_of(picture)->levels.count > 1 && level->area;
    *section = (struct page_section){
        .name = name,
        .anchor = fnv_text(twin ? twin->anchor : FNV_START, name),
        .picture = picture,
        .box = is_share ? level->area->box : BOX_EMPTY,
    };
    if (picture && !ARRAY_PUSH_IN(arena, &picture->sections, section)) {
        return NULL;
    }
    return ARRAY_PUSH_IN(arena, &page->sections, section) ? section : NULL;
}

static struct page_group *find_group(struct page *page, const char *name)
{
    void **slot = hash_table_slot(&page->group_names, &page->arena, name, strlen(name));
    if (slot && !*slot) {
        struct page_group group = {page->groups.count, name, 0};
        *slot = arena_copy(&page->arena, &group, sizeof group);
        (void)ARRAY_PUSH_IN(&page->arena, &page->groups, *slot);
    }
    return slot ? *slot : NULL;
}

static struct page_tally *find_tally(struct page *page, struct page_section *section,
                                     const struct page_group *group, size_t kind)
{
    uintptr_t key[] = {(uintptr_t)section, group->number, kind};
    void **slot = hash_table_slot(&page->tallies, &page->arena, key, sizeof key);
    if (slot && !*slot) {
        struct page_tally tally = {group, .kind = kind};
        *slot = arena_copy(&page->arena, &tally, sizeof tally);
        (void)ARRAY_PUSH_IN(&page->arena, &section->tallies, *slot);
    }
    return slot ? *slot : NULL;
}

void page_omit(struct page *page, struct page_omitted *omitted, uint64_t fingerprint)
{
    omitted->count++;
    page->omitted++;
    if (page->remembered < PAGE_REMEMBERED) {
        page->remembered++;
        (void)ARRAY_PUSH_IN(&page->arena, &omitted->fingerprints, fingerprint);
    }
}

struct page_entry *page_add_entry(struct page *page, struct page_section *section, size_t kind,
                                  const char *group_name, uint64_t fingerprint)
{
    assert(kind < page->kind_count && page->kind_count <= PAGE_KINDS);
    struct page_group *group = find_group(page, group_name);
    struct page_tally *tally = group ? find_tally(page, section, group, kind) : NULL;
    if (!tally) {
        return NULL;
    }
    group->count++;
    section->counts[kind]++;
    page->counts[kind]++;
    if (tally->listed == PAGE_LISTED) {
        page_omit(page, &tally->omitted, fingerprint);
        return NULL;
    }
    tally->listed++;
    page->listed++;
    struct page_entry made = {fingerprint, kind, .group = group};
    struct page_entry *entry = arena_copy(&page->arena, &made, sizeof made);
    return entry && ARRAY_PUSH_IN(&page->arena, &section->entries, entry) ? entry : NULL;
}
