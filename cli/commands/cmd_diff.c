#include "../command.h"
#include "../operand.h"
#include "report/changes.h"

static void print_messages(const struct diff_run *diff)
{
    progress_clear();
    print_errors(diff->found.warnings);
    for (size_t i = 0; i < diff->found.pairs.count; i++) {
        const struct compared_maps *result = &diff->results[i];
        print_errors(result->warnings);
        print_errors(result->errors);
        if (result->arena.failed) {
            print_error("%s: out of memory", result->name);
        }
    }
}

static bool report(const struct options *options, const struct diff_run *diff, struct output *out,
                   struct collide_error *err)
{
    if (option_given(options, OPTION_COUNT)) {
        if (diff->change_count > 0 || diff->error_count == 0) {
            fprintf(out->stream, "%zu\n", diff->change_count);
        }
        return true;
    }
    if (options->format == FORMAT_HTML) {
        return report_changes_html(out->stream, diff, err);
    }
    return options->format == FORMAT_JSON ? report_changes_json(out->stream, diff, err)
                                          : report_changes_text(out->stream, diff, out->color, err);
}

static enum status compare(struct options *options, struct diff_run *diff, struct output *out)
{
    struct collide_error err;
    if (!operand_selectors(options, &options->values[OPTION_SELECT], diff->unmatched, &diff->select,
                           &err) ||
        !diff_run(diff, options->operands.items, &err)) {
        return fail(&err);
    }
    print_messages(diff);
    /* What a selector wants may be in a map that could not be read. */
    if (diff->error_count == 0 && !print_unmatched(options, diff->unmatched)) {
        diff->error_count++;
    }
    if (!report(options, diff, out, &err)) {
        return fail(&err);
    }
    /* Only a page says within itself what could not be compared. */
    out->whole = options->format == FORMAT_HTML && !diff->met_output && !output_may_be_map(options);
    return diff->error_count > 0 ? STATUS_ERROR : diff->change_count > 0 ? STATUS_NO : STATUS_YES;
}

static enum status run(struct options *options, struct output *out)
{
    struct diff_run diff = {
        .context = options_context(options),
        .unmatched = unmatched_new(),
        .load = options_load(options),
        .tiles = option_given(options, OPTION_TILES),
        .progress = progress_show_maps,
    };
    if (!diff.unmatched) {
        print_error("out of memory");
        return STATUS_ERROR;
    }
    enum status status = compare(options, &diff, out);
    diff_run_free(&diff);
    unmatched_free(diff.unmatched);
    return status;
}

const struct command diff_command = {
    .name = "diff",
    .operands = "OLD NEW",
    .summary = "what changed between two versions of a map",
    .examples = "  collide diff old/cave.tmx cave.tmx\n"
                "  collide diff -s layer=Walls --tiles old/levels levels\n"
                "  collide diff -f html -o changes.html old/levels levels\n"
                "  collide diff --json old/levels levels | jq -r .change\n",
    .details = "Compares the MAP OLD with the MAP NEW. The maps of two folders are paired by\n"
               "their paths. An item is added, removed, moved, reshaped or relabelled. Cells\n"
               "that share an edge and change in the same way are one change.\n"
               "Exit status: 0 when nothing changed, 1 when something did, 2 for any error.\n",
    .least_operands = 2,
    .most_operands = 2,
    .options = OPTION_BIT(OPTION_SELECT) | OPTION_BIT(OPTION_ALLOW_UNMATCHED) |
               OPTION_BIT(OPTION_TILES) | OPTION_BIT(OPTION_COUNT) | OPTION_BIT(OPTION_JSON) |
               OPTIONS_OF_FOLDERS,
    .formats = FORMAT_BIT(FORMAT_TEXT) | FORMAT_BIT(FORMAT_JSON) | FORMAT_BIT(FORMAT_HTML),
    .run = run,
};
