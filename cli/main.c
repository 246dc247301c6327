#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "base/path.h"
#include "help.h"
#include "rules_option.h"

static bool wants_color(const struct options *options, FILE *stream)
{
    const char *when = options->value[OPTION_COLOR];
    if (when && strcmp(when, "auto") != 0) {
        return strcmp(when, "always") == 0;
    }
    const char *refusal = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    return !(refusal && *refusal) && !(terminal && strcmp(terminal, "dumb") == 0) &&
           isatty(fileno(stream));
}

static enum status run(struct options *options, struct output *out)
{
    if (option_given(options, OPTION_HELP)) {
        help_write(out->stream, options->command);
        return STATUS_YES;
    }
    if (option_given(options, OPTION_VERSION)) {
        fputs("collide " COLLIDE_VERSION "\n", out->stream);
        return STATUS_YES;
    }
    out->color = wants_color(options, out->stream);
    const struct command *command = options->command;
    bool wants_sets = (command->options & OPTION_BIT(OPTION_RULES)) && !command->reads_rules;
    struct collide_error err;
    if (wants_sets && !options_read_sets(options, &err)) {
        return fail(&err);
    }
    return command->run(options, out);
}

/* The name of the file does not choose the format, though one might think so. */
static void warn_of_misleading_name(const struct options *options, const char *path)
{
    static const char *const pictures[] = {"png", "jpg", "jpeg", "pdf"};
    const char *written = format_names[options->format];
    for (size_t i = 0; options->format == FORMAT_SVG && i < COUNT_OF(pictures); i++) {
        if (path_has_extension(path, pictures[i])) {
            print_error("%s: warning: holds SVG, which is all that draw writes", path);
        }
    }
    if (option_given(options, OPTION_FORMAT) || option_given(options, OPTION_JSON)) {
        return;
    }
    for (enum format format = 0; format < FORMAT_TOTAL; format++) {
        if (format != options->format && (options->command->formats & FORMAT_BIT(format)) &&
            path_has_extension(path, format_names[format])) {
            print_error("%s: warning: holds %s; for %s, give --format %s", path, written,
                        format_names[format], format_names[format]);
        }
    }
}

static enum status run_with_output(struct options *options)
{
    const char *path = options->value[OPTION_OUTPUT];
    if (option_given(options, OPTION_HELP) || option_given(options, OPTION_VERSION)) {
        path = NULL;
    } else if (option_given(options, OPTION_QUIET) && !path) {
        path = "/dev/null";
    }
    struct collide_error err;
    struct output out;
    if (!output_open(&out, path, &err)) {
        return fail(&err);
    }
    if (!isatty(fileno(out.stream))) {
        /* With the usual 4 KiB, system calls would be much of the cost of a long listing. */
        static char buffer[64 * 1024];
        setvbuf(out.stream, buffer, _IOFBF, sizeof buffer);
    }
    enum status status = run(options, &out);
    progress_clear();
    if (out.draft && status != STATUS_ERROR) {
        warn_of_misleading_name(options, path);
    }
    return output_close(&out, status != STATUS_ERROR || out.whole, &err) ? status : fail(&err);
}

int main(int argc, char **argv)
{
    /* A closed pipe ends the run quietly, whatever the parent chose. A file that may grow no more
     * is a failed write like any other. */
    signal(SIGPIPE, SIG_DFL);
    signal(SIGXFSZ, SIG_IGN);
    signal(SIGCHLD, SIG_DFL); /* or jq's exit status would be lost */

    struct options options = {0};
    struct collide_error err;
    enum status status;
    if (options_parse(&options, argc, argv, &err)) {
        status = run_with_output(&options);
    } else {
        status = fail(&err);
        print_error("see 'collide %s%s--help'", options.command ? options.command->name : "",
                    options.command ? " " : "");
    }
    options_free(&options);
    return (int)status;
}
