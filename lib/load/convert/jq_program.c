/* jq is given no file. The filter's code is an argument, and the variables and the map come on its
 * standard input, so all of them are read as any other file is, whatever their names and encoding.
 */
#include "load/convert/jq_program.h"

#include <string.h>

#include "base/git_hints.h"
#include "base/limits.h"
#include "base/path.h"
#include "base/strbuf.h"
#include "base/text.h"
#include "format/document.h"
#include "format/json_scan.h"

bool jq_is_variable_name(const char *name)
{
    return *name && !name[identifier_length(name)];
}

static const char *skip_blanks_and_comments(const char *code)
{
    while (*(code = skip_spaces(code)) == '#') {
        code += strcspn(code, "\n");
    }
    return code;
}

static bool begins_directive(const char *code)
{
    static const char *const words[] = {"module", "import", "include"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (text_starts_with(code, words[i]) && identifier_length(code) == strlen(words[i])) {
            return true;
        }
    }
    return false;
}

/* jq wants these before all else. They hold only constants, and each ends in a semicolon. */
static const char *skip_directives(const char *code)
{
    const char *end = code;
    for (const char *at; begins_directive(at = skip_blanks_and_comments(end)); end = at + 1) {
        while (*at && *at != ';') {
            at = skip_blanks_and_comments(*at == '"' ? json_skip_string(at) : at + 1);
        }
        if (!*at) {
            break;
        }
    }
    return end;
}

/* The variables are the first input. --slurpfile would wrap each in an array, and --argjson takes
 * no more than fits an argument. No line is added, so jq's messages count the user's own. */
static const char *write_code(const struct jq_filter *filter, const char *code, struct arena *arena)
{
    struct strbuf out = {.arena = arena};
    const char *body = filter->variables.count ? skip_directives(code) : code;
    strbuf_printf(&out, "%s%.*s", *code == '-' ? " " : "", (int)(body - code), code);
    for (size_t i = 0; i < filter->variables.count; i++) {
        STRBUF_ADD(&out, i ? ", $" : ". as [$", filter->variables.items[i].name);
    }
    STRBUF_ADD(&out, filter->variables.count ? "] | inputs | " : "", body);
    return strbuf_text(&out);
}

static bool add_variable(const char *path, const struct file_guard *guard, struct strbuf *out,
                         struct collide_error *err)
{
    struct text text;
    if (!source_read(path, SOURCE_REFERRED, guard, &text, err)) {
        return false;
    }
    struct arena tree = {0};
    struct json doc;
    bool ok = json_parse_any(&doc, &tree, path, text.bytes, text.length, err);
    STRBUF_ADD(out, out->text.count ? "," : "[", text.bytes);
    arena_free(&tree);
    free(text.bytes);
    return ok;
}

static bool read_variables(const struct jq_filter *filter, const struct file_guard *guard,
                           struct arena *arena, struct text *out, struct collide_error *err)
{
    struct strbuf values = {.arena = arena};
    for (size_t i = 0; i < filter->variables.count; i++) {
        const struct jq_variable *variable = &filter->variables.items[i];
        if (!add_variable(variable->path, guard, &values, err)) {
            return error_within(err, "%s: $%s", filter->path, variable->name);
        }
    }
    STRBUF_ADD(&values, filter->variables.count ? "]\n" : "");
    *out = (struct text){(char *)strbuf_text(&values), strlen(strbuf_text(&values))};
    return !arena->failed || error_memory(err);
}

/* To jq 1.6 the carriage return of a Windows line end is a syntax error. */
static void drop_carriage_returns(char *code)
{
    char *to = code;
    for (const char *from = code; *from; from++) {
        if (from[0] != '\r' || from[1] != '\n') {
            *to++ = *from;
        }
    }
    *to = '\0';
}

static bool check_code(const char *path, struct text code, struct collide_error *err)
{
    if (code.length > MAX_FILTER_BYTES) {
        return error_set(err, "%s: is larger than the limit of %zu KiB for a filter", path,
                         MAX_FILTER_BYTES / 1024);
    }
    if (!*skip_blanks_and_comments(code.bytes)) {
        return error_set(err, "%s: is empty; expected a jq filter", path);
    }
    return !git_find_conflict_marker(path, code.bytes, 1, err);
}

bool jq_prepare(const struct jq_filter *filter, const struct file_guard *guard, struct arena *arena,
                struct jq_program *out, struct collide_error *err)
{
    struct text code;
    if (!source_read(filter->path, filter->origin, guard, &code, err)) {
        if (filter->origin == SOURCE_NAMED && strpbrk(filter->path, "{[|")) {
            error_append(err, "; --jq takes the name of a file that holds the filter");
        }
        return false;
    }
    bool ok = check_code(filter->path, code, err);
    if (ok) {
        drop_carriage_returns(code.bytes);
        out->code = write_code(filter, code.bytes, arena);
    }
    free(code.bytes);
    if (!ok) {
        return false;
    }
    out->folder = path_real_folder(arena, filter->path, err);
    return out->folder && read_variables(filter, guard, arena, &out->variables, err);
}
