/* SARIF 2.1.0, with a rule or a result a line. */
#include "report/findings.h"

#include <string.h>

#include "base/strbuf.h"
#include "base/text.h"
#include "check/fingerprint.h"
#include "report/common.h"
#include "report/line_lengths.h"
#include "report/repository_path.h"

enum {
    DESCRIPTION_LENGTH = 1024 /* the most that GitHub takes */
};

struct sarif_files {
    struct repository_paths paths;
    struct line_lengths lengths;
};

static void begin_entry(struct json_writer *json)
{
    json->break_due = true;
    json_begin_object(json, NULL);
}

/* In a message, {0} is a placeholder and [text](place) a link. Gives "" when memory runs out. */
static const char *inert_text(const char *text, struct arena *arena)
{
    char *inert = ARENA_NEW(arena, char, 2 * strlen(text) + 1);
    for (char *to = inert; to && *text; text++) {
        *to++ = *text;
        if (*text == '{' || *text == '}') {
            *to++ = *text;
        } else if (text_starts_with(text, "](")) {
            *to++ = '\\';
        }
    }
    return inert ? inert : "";
}

static void put_markup(struct json_writer *json, const char *key, const char *markup)
{
    json_begin_object(json, key);
    json_put_string(json, "text", markup);
    json_end(json, 1);
}

static void put_message(struct json_writer *json, const char *key, const char *text,
                        struct arena *scratch)
{
    struct arena_mark mark = arena_mark(scratch);
    put_markup(json, key, inert_text(text, scratch));
    arena_rewind(scratch, mark);
}

/* How many bytes of the markup fit in that many UTF-16 units, the strictest count of characters. */
static size_t bytes_within(const char *markup, size_t units)
{
    size_t size = 0;
    while (markup[size]) {
        uint32_t code;
        size_t step = utf8_next(markup + size, &code);
        size_t cost = step == 4 ? 2 : 1;
        if (cost > units) {
            break;
        }
        units -= cost;
        size += step;
    }
    return size;
}

static void put_description(struct json_writer *json, const char *key, const char *text,
                            struct arena *scratch)
{
    struct arena_mark mark = arena_mark(scratch);
    const char *markup = inert_text(text, scratch);
    if (markup[bytes_within(markup, DESCRIPTION_LENGTH)]) {
        size_t size = bytes_within(markup, DESCRIPTION_LENGTH - strlen("..."));
        while (size > 0 && strchr("{}\\", markup[size - 1])) {
            size--; /* or half an escape might be left */
        }
        markup = arena_printf(scratch, "%.*s...", (int)size, markup);
    }
    put_markup(json, key, markup);
    arena_rewind(scratch, mark);
}

static const char *uri_of(const char *file, struct arena *arena)
{
    struct strbuf uri = {.arena = arena};
    STRBUF_ADD(&uri, *file == '/' ? "file://" : "");
    for (const char *at = file; *at; at++) {
        if (is_letter(*at) || is_digit(*at) || strchr("/-._~", *at)) {
            STRBUF_ADD(&uri, (const char[]){*at, '\0'});
        } else {
            strbuf_printf(&uri, "%%%02X", (unsigned char)*at);
        }
    }
    return strbuf_text(&uri);
}

static void put_physical_location(struct json_writer *json, const char *file, size_t line,
                                  struct sarif_files *files, struct arena *scratch)
{
    struct arena_mark mark = arena_mark(scratch);
    size_t depth = json->depth;
    json_begin_object(json, "physicalLocation");
    json_begin_object(json, "artifactLocation");
    json_put_string(json, "uri", uri_of(repository_path(&files->paths, file), scratch));
    json_end(json, 1);
    if (line > 0) {
        /* GitHub demands all four. The end is the column after the last character. */
        json_begin_object(json, "region");
        json_put_count(json, "startLine", line);
        json_put_count(json, "startColumn", 1);
        json_put_count(json, "endLine", line);
        json_put_count(json, "endColumn", line_length(&files->lengths, file, line) + 1);
    }
    json_end(json, json->depth - depth);
    arena_rewind(scratch, mark);
}

static void put_location(struct json_writer *json, const char *file, size_t line,
                         struct sarif_files *files, struct arena *scratch)
{
    json_begin_array(json, "locations");
    json_begin_object(json, NULL);
    put_physical_location(json, file, line, files, scratch);
    json_end(json, 2);
}

/* Writes the message and the related location of a finding that has one. GitHub shows such a
 * location only where the message links to its id. */
static void put_message_and_related(struct json_writer *json, const struct finding *finding,
                                    struct sarif_files *files, struct arena *scratch)
{
    const struct related_place *place = finding->related;
    struct arena_mark mark = arena_mark(scratch);
    const char *message = inert_text(finding->message, scratch);
    put_markup(json, "message", arena_printf(scratch, "%s. See the [related place](1).", message));
    json_begin_array(json, "relatedLocations");
    json_begin_object(json, NULL);
    json_put_count(json, "id", 1);
    put_physical_location(json, place->file, place->line, files, scratch);
    const char *label = "related place";
    if (place->has_point) {
        label = arena_printf(scratch, "related place: %s,%s", fixed_text(place->point.x).text,
                             fixed_text(place->point.y).text);
    }
    put_markup(json, "message", label);
    json_begin_object(json, "properties");
    json_put_point(json, "point", place->has_point ? &place->point : NULL);
    json_end(json, 3);
    arena_rewind(scratch, mark);
}

/* GitHub reads no key but the second. Left to itself it hashes the text of the line, which in a map
 * may be a row of cells, or the whole file. */
static void put_fingerprints(struct json_writer *json, const struct finding *finding)
{
    struct fingerprint_text fingerprint = fingerprint_text(finding->fingerprint);
    json_begin_object(json, "partialFingerprints");
    json_put_string(json, "collide/v1", fingerprint.text);
    json_put_string(json, "primaryLocationLineHash", fingerprint.text);
    json_end(json, 1);
}

static void put_tool(struct json_writer *json, const struct outcome *outcome, struct arena *scratch)
{
    json->break_due = true;
    json_begin_object(json, "tool");
    json_begin_object(json, "driver");
    json_put_string(json, "name", "collide");
    json_put_string(json, "version", COLLIDE_VERSION);
    json_begin_array(json, "rules");
    for (size_t i = 0; i < outcome->rule_count; i++) {
        const struct rule_info *rule = outcome->rules[i];
        begin_entry(json);
        json_put_string(json, "id", rule->name);
        put_description(json, "shortDescription", rule->description, scratch);
        put_description(json, "fullDescription", rule->description, scratch);
        put_message(json, "help", rule->help && *rule->help ? rule->help : rule->description,
                    scratch);
        json_begin_object(json, "defaultConfiguration");
        json_put_string(json, "level", severity_names[rule->severity]);
        json_end(json, 2);
    }
    json_end(json, 3);
}

static void put_invocation(struct json_writer *json, const struct outcome *outcome,
                           struct sarif_files *files, struct arena *scratch)
{
    json->break_due = true;
    json_begin_array(json, "invocations");
    json_begin_object(json, NULL);
    json_put_raw(json, "executionSuccessful", outcome_is_whole(outcome) ? "true" : "false");
    json_begin_array(json, "toolExecutionNotifications");
    for (struct run_failure failure = {0}; run_failure_next(outcome, &failure);) {
        begin_entry(json);
        json_put_string(json, "level", "error");
        put_message(json, "message", failure.message, scratch);
        if (failure.file) {
            put_location(json, failure.file, failure.line, files, scratch);
        }
        json_end(json, 1);
    }
    json_end(json, 3);
}

static void put_result(struct json_writer *json, const struct finding *finding,
                       struct sarif_files *files, struct arena *scratch)
{
    begin_entry(json);
    json_put_string(json, "ruleId", finding->rule->name);
    json_put_string(json, "level", severity_names[finding->severity]);
    if (finding->related) {
        put_message_and_related(json, finding, files, scratch);
    } else {
        put_message(json, "message", finding->message, scratch);
    }
    put_location(json, finding->file, finding->line, files, scratch);
    put_fingerprints(json, finding);
    json_begin_object(json, "properties");
    report_finding_members(json, finding);
    json_end(json, 2);
}

bool report_sarif(FILE *out, const struct outcome *outcome, struct collide_error *err)
{
    struct arena scratch = {0};
    struct sarif_files files = {0};
    struct json_writer json = json_begin_line(out);
    json_put_string(&json, "$schema", "https://json.schemastore.org/sarif-2.1.0.json");
    json_put_string(&json, "version", "2.1.0");
    json_begin_array(&json, "runs");
    json_begin_object(&json, NULL);
    put_tool(&json, outcome, &scratch);
    put_invocation(&json, outcome, &files, &scratch);
    json.break_due = true;
    json_put_string(&json, "columnKind", "unicodeCodePoints");
    json_begin_array(&json, "results");
    for (size_t m = 0; m < outcome->map_count; m++) {
        for (size_t i = 0; i < outcome->maps[m].findings.count; i++) {
            put_result(&json, &outcome->maps[m].findings.items[i], &files, &scratch);
        }
    }
    json_end_line(&json);
    bool has_paths = arena_finish(&files.paths.arena, err);
    bool has_lengths = arena_finish(&files.lengths.arena, err);
    return arena_finish(&scratch, err) && has_paths && has_lengths;
}
