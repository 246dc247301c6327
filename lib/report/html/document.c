/* The frame of the page: one document that needs no other file. Users' text stands only in the
 * markup, never in a script or a style sheet. */
#include "report/html/page.h"

/* The build makes these from the files of those names. */
extern const char theme_css[], list_css[], figure_css[];
extern const char view_js[], gestures_js[], labels_js[], pane_js[], filter_js[], choice_js[],
    controls_js[];

static void put_head(const struct page *page, FILE *out)
{
    fputs("<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
          "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
          "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
          "style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n"
          "<title>collide: ",
          out);
    page->write_summary(out, page->run);
    fprintf(out, "</title>\n<style>\n%s%s%s</style>\n</head>\n", theme_css, list_css, figure_css);
}

static void put_heading(const struct page *page, FILE *out)
{
    fprintf(out, "<header class=\"%s\"><div><h1>collide %s</h1><p>", page->verdict, page->command);
    page->write_summary(out, page->run);
    fprintf(out,
            "</p></div>\n"
            "<button id=\"previous\" aria-label=\"Previous %s\" title=\"Previous (k)\">&uarr;"
            "</button>\n"
            "<button id=\"next\" aria-label=\"Next %s\" title=\"Next (j)\">&darr;</button>\n"
            "<button id=\"theme\" aria-label=\"Dark theme\" title=\"Dark theme\">&#9680;</button>\n"
            "</header>\n",
            page->noun, page->noun);
}

/* One of these is shown when the address names an entry that is not in the list. */
static void put_alerts(const struct page *page, FILE *out)
{
    const char *noun = page->noun;
    fputs("<div id=\"alerts\" role=\"alert\">\n", out);
    if (page->remembered == page->omitted) {
        fprintf(out, "<p id=\"gone\" hidden><b>The %s that this link names is gone.</b> %s</p>\n",
                noun, page->gone);
    } else {
        fprintf(out,
                "<p id=\"gone\" hidden><b>The %s that this link names is not on this page.</b> "
                "It is gone, or is among the %zu that are not listed.</p>\n",
                noun, page->omitted);
    }
    fprintf(out,
            "<p id=\"unlisted\" hidden><b>The %s that this link names is still there.</b> "
            "It is past the %d that are listed for each %s and map.</p>\n"
            "<p id=\"baselined\" hidden><b>The %s that this link names is in the baseline.</b>"
            "</p>\n</div>\n",
            noun, PAGE_LISTED, page->group_noun, noun);
}

bool page_finish(struct page *page, FILE *out, struct collide_error *err)
{
    struct arena scratch = {0};
    if (!page->arena.failed) {
        put_head(page, out);
        fputs("<body>\n", out);
        put_heading(page, out);
        fputs("<nav>\n", out);
        put_alerts(page, out);
        page_write_list(page, out);
        fputs("</nav>\n<main>\n", out);
        page_write_figures(page, out, &scratch);
        fprintf(out, "</main>\n<script>\n%s%s%s%s%s%s%s</script>\n</body>\n</html>\n", view_js,
                gestures_js, labels_js, pane_js, filter_js, choice_js, controls_js);
    }
    page->arena.failed |= scratch.failed;
    arena_free(&scratch);
    return arena_finish(&page->arena, err);
}
