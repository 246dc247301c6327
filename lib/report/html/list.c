/* The list of a page: its switches, and a section that folds for each map. */
#include "base/escape.h"
#include "check/fingerprint.h"
#include "report/common.h"
#include "report/html/page.h"

/* With no more entries than this, every section begins unfolded. */
enum {
    SHORT_LIST = 20
};

static void put_switch(FILE *out, const char *attribute, size_t number, const char *name,
                       size_t count)
{
    fprintf(out, "<input type=\"checkbox\" name=\"%s\" value=\"%zu\" checked autocomplete=\"off\">",
            attribute, number);
    xml_put(out, "<span>", name, "</span>");
    fprintf(out, " <b>%zu</b></label>\n", count);
}

static void put_filter(const struct page *page, FILE *out)
{
    fprintf(out,
            "<div id=\"filter\" role=\"search\">\n"
            "<input id=\"search\" type=\"search\" placeholder=\"Search\" aria-label=\"Search\" "
            "autocomplete=\"off\">\n<details><summary>Totals and switches "
            "<output id=\"shown\"></output></summary>\n<div class=\"switches\">\n");
    for (size_t place = 0; place < page->kind_count; place++) {
        size_t kind = page_kind_at(page, place);
        if (page->counts[kind] > 0) {
            fprintf(out, "<label class=\"%s\">", page->kind_names[kind]);
            put_switch(out, "kind", kind, page->kind_names[kind], page->counts[kind]);
        }
    }
    fputs("</div>\n<div class=\"switches\">\n", out);
    for (size_t i = 0; i < page->groups.count; i++) {
        const struct page_group *group = page->groups.items[i];
        fputs("<label>", out);
        put_switch(out, "group", group->number, group->name, group->count);
    }
    fputs("</div>\n</details>\n</div>\n", out);
}

/* Begins a link to a target on the picture, which may be NULL. */
static void begin_link(FILE *out, const char *prefix, uint64_t target,
                       const struct page_picture *picture)
{
    fprintf(out, "<a href=\"#%s-%s\"", prefix, fingerprint_text(target).text);
    if (picture) {
        fprintf(out, " data-picture=\"%zu\"", picture->number);
    }
    putc('>', out);
}

static void put_entry(const struct page *page, FILE *out, const struct page_section *section,
                      const struct page_entry *entry)
{
    const char *kind = page->kind_names[entry->kind];
    fprintf(out, "<li class=\"entry %s\" data-kind=\"%zu\" data-group=\"%zu\">", kind, entry->kind,
            entry->group->number);
    begin_link(out, page->noun, entry->fingerprint, section->picture);
    fprintf(out, "<b>%s</b> ", kind);
    escape_xml(out, entry->group->name);
    xml_put(out, " <span>", entry->message, "</span>");
    if (entry->help) {
        xml_put(out, " <i>", entry->help, "</i>");
    }
    xml_put(out, " <small>", entry->file, ":");
    fprintf(out, "%zu</small></a>", entry->line);
    if (entry->far_picture) {
        fputs(" <p>", out);
        begin_link(out, "related", entry->fingerprint, entry->far_picture);
        xml_put(out, "related place: ", entry->related, "</a></p>");
    } else if (entry->related) {
        xml_put(out, " <p>related place: ", entry->related, ", which this page does not draw</p>");
    }
    fputs("</li>\n", out);
}

static void put_fingerprints(FILE *out, const struct page_omitted *omitted)
{
    fputs(" data-omits=\"", out);
    for (size_t i = 0; i < omitted->fingerprints.count; i++) {
        fprintf(out, "%s ", fingerprint_text(omitted->fingerprints.items[i]).text);
    }
    putc('"', out);
}

static void put_unlisted(const struct page *page, FILE *out, const struct page_tally *tally)
{
    const char *kind = page->kind_names[tally->kind];
    fprintf(out, "<li class=\"more %s\" data-kind=\"%zu\" data-group=\"%zu\" data-count=\"%zu\"",
            kind, tally->kind, tally->group->number, tally->omitted.count);
    put_fingerprints(out, &tally->omitted);
    fprintf(out, "><b>%s</b> ", kind);
    escape_xml(out, tally->group->name);
    fprintf(out, " <span>%zu more, after the first %d in this map</span></li>\n",
            tally->omitted.count, PAGE_LISTED);
}

static void put_baselined(FILE *out, const struct page_section *section)
{
    if (section->baselined.count > 0) {
        fputs(" <small class=\"baselined\"", out);
        put_fingerprints(out, &section->baselined);
        fprintf(out, ">%zu in the baseline</small>", section->baselined.count);
    }
}

static void put_name(FILE *out, const struct page_section *section)
{
    begin_link(out, "map", section->anchor, section->picture);
    xml_put(out, "", section->name, "</a>");
}

static void put_section(const struct page *page, FILE *out, const struct page_section *section,
                        bool is_open)
{
    fprintf(out, "<details class=\"map\"%s><summary>", is_open ? " open" : "");
    put_name(out, section);
    put_baselined(out, section);
    for (size_t place = 0; place < page->kind_count; place++) {
        size_t kind = page_kind_at(page, place);
        if (section->counts[kind] > 0) {
            const char *name = page->kind_names[kind];
            fprintf(out, " <b class=\"count %s\" data-kind=\"%zu\" title=\"%s\">%zu</b>", name,
                    kind, name, section->counts[kind]);
        }
    }
    fputs("</summary>\n<ul>\n", out);
    for (size_t i = 0; i < section->notes.count; i++) {
        xml_put(out, "<li class=\"remark\">note: it ", section->notes.items[i], "</li>\n");
    }
    for (size_t i = 0; i < section->entries.count; i++) {
        put_entry(page, out, section, section->entries.items[i]);
    }
    for (size_t i = 0; i < section->tallies.count; i++) {
        if (section->tallies.items[i]->omitted.count > 0) {
            put_unlisted(page, out, section->tallies.items[i]);
        }
    }
    fputs("</ul>\n</details>\n", out);
}

/* Where a section is listed. */
enum shelf {
    SHELF_OWN,
    SHELF_BASELINED,
    SHELF_CLEAN,
};

static enum shelf shelf_of(const struct page_section *section)
{
    if (section->entries.count > 0 || section->notes.count > 0) {
        return SHELF_OWN;
    }
    return section->baselined.count > 0 ? SHELF_BASELINED : SHELF_CLEAN;
}

static size_t count_sections(const struct page *page, enum shelf shelf)
{
    size_t count = 0;
    for (size_t i = 0; i < page->sections.count; i++) {
        count += shelf_of(page->sections.items[i]) == shelf;
    }
    return count;
}

/* The maps that have nothing to list share a section. */
static void put_quiet_maps(const struct page *page, FILE *out, enum shelf shelf)
{
    size_t count = count_sections(page, shelf);
    if (count == 0) {
        return;
    }
    fprintf(out, "<details class=\"quiet\"%s><summary>%zu map%s ",
            page->listed == 0 || count <= SHORT_LIST ? " open" : "", count, plural(count));
    fprintf(out, shelf == SHELF_CLEAN ? "without %ss" : "whose %ss are all in the baseline",
            page->noun);
    fputs("</summary>\n<ul>\n", out);
    for (size_t i = 0; i < page->sections.count; i++) {
        const struct page_section *section = page->sections.items[i];
        if (shelf_of(section) == shelf) {
            fputs("<li>", out);
            put_name(out, section);
            put_baselined(out, section);
            fputs("</li>\n", out);
        }
    }
    fputs("</ul>\n</details>\n", out);
}

void page_write_list(const struct page *page, FILE *out)
{
    for (size_t i = 0; i < page->failures.count; i++) {
        xml_put(out, "<p class=\"failure error\"><b>", page->failures.items[i].title, "</b>");
        xml_put(out, " <span>", page->failures.items[i].message, "</span></p>\n");
    }
    put_filter(page, out);
    bool is_open = page->listed <= SHORT_LIST || count_sections(page, SHELF_OWN) == 1;
    for (size_t i = 0; i < page->sections.count; i++) {
        if (shelf_of(page->sections.items[i]) == SHELF_OWN) {
            put_section(page, out, page->sections.items[i], is_open);
        }
    }
    put_quiet_maps(page, out, SHELF_BASELINED);
    put_quiet_maps(page, out, SHELF_CLEAN);
    fputs("<details id=\"keys\"><summary>Keys</summary><dl>\n"
          "<dt>j, k<dd>next and previous; also &darr; and &uarr; in the list\n"
          "<dt>arrows<dd>pan; from the list, with Shift\n"
          "<dt>+, &minus;, 0<dd>zoom in, zoom out, the whole map\n"
          "<dt>/<dd>search\n</dl></details>\n",
          out);
}
