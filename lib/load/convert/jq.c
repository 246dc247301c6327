#include "load/convert/jq.h"

#include <errno.h>
#include <string.h>

#include "base/limits.h"
#include "base/process.h"
#include "base/text.h"
#include "load/convert/line_keys.h"

enum {
    QUOTED_BYTES = 400 /* of a message of jq's */
};

static int quoted_length(const char *message)
{
    return text_excerpt(message, min_size(strcspn(message, "\n"), QUOTED_BYTES));
}

/* jq gives the place in its input as the line at which the whole value ends, which says nothing. */
static bool quote_error(const char *message, struct collide_error *err)
{
    static const char place[] = "jq: error (at <stdin>:";
    const char *opening = text_starts_with(message, "jq: ") ? "" : "jq: ";
    if (text_starts_with(message, place)) {
        opening = "jq: error";
        message += strcspn(message, ")");
        message += *message == ')';
    }
    int length = quoted_length(message);
    length -= length > 0 && message[length - 1] == ':'; /* which led to a copy of the code */
    return error_set(err, "%s%.*s", opening, length, message);
}

static bool judge(const struct process_request *request, const struct process_result *result,
                  struct collide_error *err)
{
    const char *said = skip_spaces(result->errors.items);
    const char *error = strstr(said, "jq: error");
    switch (result->end) {
    case PROCESS_NOT_STARTED:
        if (result->code == ENOENT) {
            return error_set(err, "jq is not in PATH; install jq 1.6 or later to run a filter");
        }
        return error_system(err, "cannot start jq", result->code);
    case PROCESS_TOO_SLOW:
        return error_set(err, "jq was stopped at the limit of %zu seconds; does the filter loop?",
                         request->most_milliseconds / 1000);
    case PROCESS_TOO_LOUD:
        return error_set(err, "jq was stopped for printing more than the limit of %zu MiB",
                         MAX_JQ_OUTPUT_BYTES / MIB);
    case PROCESS_SIGNALLED:
        return error_set(err, "jq was ended by signal %d%s%.*s", result->code, *said ? ": " : "",
                         quoted_length(said), said);
    case PROCESS_EXITED:
        break;
    }
    /* Of several inputs, only the last decides jq's exit status. */
    if (error || (result->code != 0 && *said)) {
        return quote_error(error ? error : said, err);
    }
    if (result->code != 0) {
        return error_set(err, "jq failed with exit status %d", result->code);
    }
    if (strlen(result->output.items) < result->output.count) {
        return error_set(err, "jq printed a NUL byte; expected a scene");
    }
    return *skip_spaces(result->output.items) ||
           error_set(err, "the filter printed nothing; expected a scene");
}

static bool take_output(struct process_result *result, struct jq_output *out,
                        struct collide_error *err)
{
    const char *said = skip_spaces(result->errors.items);
    out->remark = *said ? strndup(said, (size_t)quoted_length(said)) : NULL;
    if (*said && !out->remark) {
        return error_memory(err);
    }
    out->text = (struct text){result->output.items, result->output.count};
    result->output = (char_array){0};
    return true;
}

bool jq_run(const struct jq_program *program, struct text map, struct jq_output *out,
            struct collide_error *err)
{
    *out = (struct jq_output){0};
    char_array input = {0};
    struct process_result result = {0};
    bool ok = char_array_append(&input, program->variables.bytes, program->variables.length) ||
              error_memory(err);
    ok = ok && line_keys_add(map, &input, err);
    size_t seconds =
        JQ_SECONDS + JQ_SECONDS_EACH_MIB * (program->variables.length + map.length) / MIB;
    const char *const arguments[] = {"jq", "-c", "-L", program->folder, program->code, NULL};
    const struct process_request request = {
        .arguments = arguments,
        .input = {input.items, input.count},
        .most_milliseconds = seconds * 1000,
        .most_output = MAX_JQ_OUTPUT_BYTES,
        .most_memory = MAX_JQ_MEMORY_BYTES,
    };
    ok = ok && process_run(&request, &result, err) && judge(&request, &result, err) &&
         take_output(&result, out, err);
    process_result_free(&result);
    free(input.items);
    return ok;
}

void jq_output_free(struct jq_output *output)
{
    free(output->text.bytes);
    free(output->remark);
    *output = (struct jq_output){0};
}
