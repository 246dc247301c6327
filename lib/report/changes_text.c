/* Changes as text for a terminal or a log, a line each, in the manner of a compiler. */
#include <string.h>

#include "base/escape.h"
#include "report/changes.h"
#include "report/common.h"
#include "report/terminal.h"

/* More patches than this, of one layer and kind, share a line. */
enum {
    PATCHES_LISTED = 8
};

struct change_printer {
    FILE *out;
    bool color;
    struct arena scratch;
};

static void put_note(const struct change_printer *printer, const struct level *level,
                     const char *note)
{
    terminal_begin_line(printer->out, level->file, level->line, "note",
                        printer->color ? CYAN : NULL);
    fputs(level->name ? "level " : "the map", printer->out);
    escape_plain(printer->out, level->name ? level->name : "");
    putc(' ', printer->out);
    escape_plain(printer->out, note);
    putc('\n', printer->out);
}

/* How many changes from `first` on are patches that change in the same way. */
static size_t count_alike(const struct change *first, const struct change *end)
{
    const struct change *next = first + 1;
    while (first->subject == CHANGE_OF_CELLS && next < end && next->kind == first->kind &&
           vec_equal(next->move, first->move) && strcmp(next->layer, first->layer) == 0) {
        next++;
    }
    return (size_t)(next - first);
}

static void put_level(struct change_printer *printer, const struct level_diff *diff)
{
    static const char *const styles[CHANGE_KIND_COUNT] = {GREEN,  RED,     YELLOW,
                                                          YELLOW, MAGENTA, MAGENTA};
    for (size_t i = 0; i < diff->notes.count; i++) {
        put_note(printer, diff->levels[level_diff_side(diff)], diff->notes.items[i]);
    }
    struct arena *scratch = &printer->scratch;
    for (size_t i = 0; i < diff->changes.count && !scratch->failed;) {
        const struct change *change = &diff->changes.items[i];
        size_t count = count_alike(change, diff->changes.items + diff->changes.count);
        count = count > PATCHES_LISTED ? count : 1;
        struct arena_mark mark = arena_mark(scratch);
        const char *text = count > 1 ? patches_describe(diff, change, count, scratch)
                                     : change_describe(diff, change, scratch);
        terminal_begin_line(printer->out, change_level(diff, change)->file,
                            change_line(diff, change), change_kind_names[change->kind],
                            printer->color ? styles[change->kind] : NULL);
        escape_plain(printer->out, text);
        putc('\n', printer->out);
        arena_rewind(scratch, mark);
        i += count;
    }
}

void write_changes_summary(FILE *out, const struct diff_run *run)
{
    if (run->error_count > 0) {
        fprintf(out, "incomplete, with %zu error%s", run->error_count, plural(run->error_count));
        if (run->change_count == 0) {
            return;
        }
        fputs("; ", out);
    }
    if (run->change_count == 0) {
        fputs("no changes", out);
    } else {
        fprintf(out, "%zu change%s", run->change_count, plural(run->change_count));
    }
    fprintf(out, " in %zu %s%s", run->level_count, run->has_named_levels ? "level" : "map",
            plural(run->level_count));
    const char *joint = ": ";
    for (size_t kind = 0; kind < CHANGE_KIND_COUNT; kind++) {
        if (run->counts[kind] > 0) {
            fprintf(out, "%s%zu %s", joint, run->counts[kind], change_kind_names[kind]);
            joint = ", ";
        }
    }
}

bool report_changes_text(FILE *out, const struct diff_run *run, bool color,
                         struct collide_error *err)
{
    struct change_printer printer = {out, .color = color};
    for (size_t i = 0; i < run->found.pairs.count; i++) {
        const struct map_diff *diff = &run->results[i].diff;
        for (size_t k = 0; k < diff->levels.count; k++) {
            put_level(&printer, &diff->levels.items[k]);
        }
    }
    if (!arena_finish(&printer.scratch, err)) {
        return false;
    }
    write_changes_summary(out, run);
    putc('\n', out);
    return true;
}
