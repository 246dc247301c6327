/* What an HTML report shows, be it findings or changes: a list of entries in a section for each
 * map, and pictures on which the entries are marked. All of it lives in the page's arena. When
 * memory runs out, these functions give NULL or false, and set `failed` there. */
#pragma once

#include <stdio.h>

#include "base/hash_table.h"
#include "map/selection.h"

enum {
    PAGE_LISTED = 100,       /* entries of one group and kind in a section */
    PAGE_REMEMBERED = 10000, /* fingerprints of what is not listed, so that links can say why */
    PAGE_KINDS = 6,          /* the most severities, or kinds of change */
};

enum part_role {
    ROLE_SUBJECT, /* drawn in the colour of the entry's kind; the others only when it is chosen */
    ROLE_PARTNER, /* a further item at fault */
    ROLE_OBSTACLE,
    ROLE_OLD_VERSION,
    ROLE_COUNT
};

/* Some items, or one shape, under one label. */
struct mark_part {
    enum part_role role;
    const char *label;                 /* may be NULL */
    const struct collide_shape *shape; /* NULL when it is the items */
    const struct space *space;
    ref_array refs;
    vec2 shift; /* from that space into the picture's */
};

/* An entry as it is drawn on a picture. */
struct page_mark {
    const struct page_entry *entry;
    bool is_far_end; /* it is the entry's related place */
    ARRAY(struct mark_part) parts;
    struct ring route;             /* a dashed line; may have no points */
    const struct footing *footing; /* shaded; may be NULL */
    bool has_point;
    vec2 point;
    box2 focus;  /* what choosing it shows; when empty, the whole picture */
    int64_t gap; /* if not 0, the view is close enough to show this length */
};

/* One space of a map. */
struct page_picture {
    size_t number;
    const struct map *map;
    size_t space;
    const struct selector *shown; /* NULL for everything */
    const char *remark;           /* follows the title; may be NULL */
    ARRAY(struct page_mark) marks;
    ARRAY(const struct page_section *) sections;
};

/* A finding or a change. */
struct page_entry {
    uint64_t fingerprint;
    size_t kind; /* a position in the page's kind_names */
    const struct page_group *group;
    const char *message, *file;
    size_t line;
    const char *help, *related;             /* either may be NULL */
    const struct page_picture *far_picture; /* that shows the related place; may be NULL */
};

/* A rule, or a layer. */
struct page_group {
    size_t number;
    const char *name;
    size_t count;
};

/* Entries that are counted but not listed. */
struct page_omitted {
    size_t count;
    ARRAY(uint64_t) fingerprints; /* of the first, while PAGE_REMEMBERED lasts */
};

/* The entries of one group and kind in a section. */
struct page_tally {
    const struct page_group *group;
    size_t kind, listed;
    struct page_omitted omitted;
};

/* A Tiled map, an LDtk level or a scene. */
struct page_section {
    const char *name;
    uint64_t anchor;              /* from the name, and unique on the page */
    struct page_picture *picture; /* NULL when the map is not drawn */
    box2 box;                     /* its share of the picture; empty for all of it */
    size_t counts[PAGE_KINDS];
    ARRAY(const struct page_entry *) entries;
    ARRAY(struct page_tally *) tallies;
    struct page_omitted baselined;
    string_array notes;
};

struct page_failure {
    const char *title, *message;
};

/* Set the first group of fields and zero the rest. The texts of that group are not escaped. */
struct page {
    const char *command, *noun, *group_noun; /* as "check", "finding" and "rule" */
    const char *verdict;                     /* the class that colours the heading */
    const char *gone;                        /* a sentence on why a link may lead nowhere */
    const char *const *kind_names;           /* they are classes of the style sheet too */
    size_t kind_count;
    bool last_kind_first;
    void (*write_summary)(FILE *out, const void *run);
    const void *run;

    struct arena arena;
    ARRAY(struct page_failure) failures;
    ARRAY(struct page_picture *) pictures;
    ARRAY(struct page_section *) sections;
    ARRAY(const struct page_group *) groups;
    size_t counts[PAGE_KINDS];
    size_t listed, omitted, remembered; /* `omitted` includes those in the baseline */
    struct hash_table group_names, tallies, anchors;
};

/* The kind that comes at this place in the reader's order. */
static inline size_t page_kind_at(const struct page *page, size_t place)
{
    return page->last_kind_first ? page->kind_count - 1 - place : place;
}

struct page_picture *page_add_picture(struct page *page, const struct map *map, size_t space,
                                      const struct selector *shown);

/* Adds a section for a level of the picture's space, or with a NULL picture for any level. */
struct page_section *page_add_section(struct page *page, struct page_picture *picture,
                                      const struct level *level);

/* Counts an entry. Gives it, to be filled in, unless the section lists enough of its sort. */
struct page_entry *page_add_entry(struct page *page, struct page_section *section, size_t kind,
                                  const char *group_name, uint64_t fingerprint);

void page_omit(struct page *page, struct page_omitted *omitted, uint64_t fingerprint);

/* Writes the document and frees the page. Fails if memory has run out, now or before. */
bool page_finish(struct page *page, FILE *out, struct collide_error *err);

/* The two halves of the document. */
void page_write_list(const struct page *page, FILE *out);
void page_write_figures(const struct page *page, FILE *out, struct arena *scratch);
