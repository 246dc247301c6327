#include "load/scene/sequence.h"

#include <string.h>

#include "base/limits.h"
#include "base/text.h"
#include "format/json_scan.h"

struct sequence {
    struct record_reader *reader;
    sequence_taker *take;
    void *context;
    struct collide_error *err;
    bool failed;
    size_t items; /* handed on so far */

    char_array record; /* as much as has come, with its newlines */
    size_t first_line, last_line;
    int64_t open_brackets;
};

bool sequence_begins(const char *head)
{
    return *skip_spaces(head) == RECORD_SEPARATOR[0];
}

static bool take_node(struct sequence *sequence, const struct json *doc, const cJSON *node,
                      const char *unread)
{
    struct record_reader *reader = sequence->reader;
    struct item item;
    if (!record_read(reader, doc, node, ++sequence->items, &item, sequence->err)) {
        return false;
    }
    reader->shapes.unread = unread ? unread : reader->shapes.unread;
    return sequence->take(sequence->context, &item, sequence->err);
}

static bool end_record(struct sequence *sequence)
{
    struct record_reader *reader = sequence->reader;
    size_t length = sequence->record.count;
    sequence->record.count = 0;
    sequence->open_brackets = 0;
    if (length == 0) {
        return true;
    }
    struct json doc;
    arena_reset(&reader->json);
    if (!json_parse_shapes(&doc, &reader->json, reader->scene->level.file, sequence->first_line,
                           sequence->record.items, length, sequence->err)) {
        return false;
    }
    const cJSON *features = geojson_features(doc.root);
    const char *unread = features ? geojson_stray_member(doc.root, features) : NULL;
    /* An empty collection has no item, unless one is needed to bear the warning. */
    if (!features || !cJSON_IsArray(features) || (unread && !features->child)) {
        return take_node(sequence, &doc, doc.root, NULL);
    }
    bool ok = json_check_repeats(&doc, doc.root, sequence->err);
    for (const cJSON *node = features->child; ok && node; node = node->next) {
        ok = take_node(sequence, &doc, node, node == features->child ? unread : NULL);
    }
    return ok;
}

static bool add_text(struct sequence *sequence, const char *text, size_t length, size_t line)
{
    char_array *record = &sequence->record;
    const char *file = sequence->reader->scene->level.file;
    if (record->count == 0) {
        sequence->first_line = sequence->last_line = line;
    }
    size_t newlines = line - sequence->last_line;
    if (record->count + newlines + length > MAX_LINE_BYTES) {
        error_set(sequence->err, "the record is longer than the limit of %zu MiB",
                  MAX_LINE_BYTES / MIB);
        return error_at(sequence->err, file, sequence->first_line);
    }
    if (!ARRAY_ROOM(record, newlines + length + 1)) {
        error_memory(sequence->err);
        return error_at(sequence->err, file, line);
    }
    char *added = record->items + record->count + newlines;
    memset(added - newlines, '\n', newlines);
    memcpy(added, text, length);
    added[length] = '\0';
    record->count += newlines + length;
    sequence->last_line = line;
    sequence->open_brackets += json_open_brackets(added, added + length);
    return true;
}

static bool add_line(struct sequence *sequence, const struct line *line)
{
    if (line->has_nul) {
        error_set(sequence->err, NUL_IN_LINE);
        return error_at(sequence->err, sequence->reader->scene->level.file, line->line);
    }
    bool ok = true;
    for (const char *at = line->text; ok && *at; at = skip_spaces(at)) {
        size_t length = strcspn(at, RECORD_SEPARATOR);
        if (length == 0) {
            ok = end_record(sequence);
            at++;
        } else {
            ok = add_text(sequence, at, length, line->line) &&
                 (sequence->open_brackets > 0 || end_record(sequence));
            at += length;
        }
    }
    return ok;
}

static void add_chunk(void *context, struct line_chunk *chunk, size_t slot)
{
    struct sequence *sequence = context;
    (void)slot;
    for (struct line line; !sequence->failed && line_chunk_next(chunk, &line);) {
        sequence->failed = !add_line(sequence, &line);
    }
}

static bool goes_on(void *context, size_t slot)
{
    (void)slot;
    return !((const struct sequence *)context)->failed;
}

bool sequence_read(struct source *source, struct record_reader *reader, sequence_taker *take,
                   void *context, struct collide_error *err)
{
    struct sequence sequence = {.reader = reader, .take = take, .context = context, .err = err};
    struct line_job job = {1, &sequence, add_chunk, goes_on}; /* a record may span chunks */
    bool ok = lines_run(source, &job, err) && !sequence.failed && end_record(&sequence);
    free(sequence.record.items);
    if (ok && sequence.first_line == 0) {
        return error_set(err, "%s: holds record separators, but no record", source->name);
    }
    return ok;
}
