#include "base/csv_rows.h"

#include <string.h>

#include "base/limits.h"
#include "base/text.h"

/* Gives the newline that ends the line, and updates whether that lies within quotes. */
static char *scan_line(char *at, char separator, bool *quoted)
{
    bool may_open = !*quoted;
    for (; *at != '\n'; at++) {
        if (*at == '"' && (*quoted || may_open)) {
            *quoted = !*quoted;
            may_open = true; /* a doubled quote closes, and opens again */
        } else if (*at == separator) {
            may_open = true;
        } else if (*at != ' ' && *at != '\t') {
            may_open = false;
        }
    }
    return at;
}

/* Scans text from `from` on, and gives how many of its bytes are whole rows. */
static size_t whole_rows(struct text text, size_t from, char separator, bool *quoted)
{
    if (!memchr(text.bytes + from, '"', text.length - from)) {
        return *quoted ? 0 : text.length;
    }
    size_t whole = 0;
    while (from < text.length) {
        from = (size_t)(scan_line(text.bytes + from, separator, quoted) + 1 - text.bytes);
        whole = *quoted ? whole : from;
    }
    return whole;
}

bool csv_rows_take(struct source *source, size_t want, size_t line, struct text *out,
                   struct collide_error *err)
{
    bool quoted = false;
    for (size_t held = 0; held <= MAX_LINE_BYTES; held = out->length) {
        if (!source_lines(source, held, want, line, out, err)) {
            return false;
        }
        if (out->length == held) {
            return true;
        }
        size_t whole = whole_rows(*out, held, source->separator, &quoted);
        source->taken -= out->length - whole;
        if (whole) {
            out->length = whole;
            return true;
        }
    }
    return error_set(err, "%s:%zu: a quote opens, and is not closed within the limit of %zu MiB",
                     source->name, line, MAX_LINE_BYTES / MIB);
}

/* Steps over lines that hold only empty fields. Gives whether another follows. */
static bool find_row(struct line_chunk *chunk)
{
    char separator = chunk->separator;
    for (char *at = chunk->at; at < chunk->end; at++) {
        if (*at == '\n') {
            chunk->at = at + 1;
            chunk->line++;
        } else if (at[0] == '"' && at[1] == '"' && at[2] != '"') {
            at++;
        } else if (*at != separator && !is_space(*at)) {
            return true;
        }
    }
    return false;
}

bool csv_rows_next(struct line_chunk *chunk, struct line *out)
{
    if (!find_row(chunk)) {
        return false;
    }
    *out = (struct line){.text = chunk->at, .line = chunk->line++, .number = ++chunk->count};
    char *end = chunk->at + strcspn(chunk->at, "\n\"");
    if (*end != '\n') {
        bool quoted = false;
        end = scan_line(chunk->at, chunk->separator, &quoted);
        for (; quoted && end + 1 < chunk->end; chunk->line++) {
            end = scan_line(end + 1, chunk->separator, &quoted);
        }
        out->has_nul = memchr(chunk->at, '\0', (size_t)(end - chunk->at)) != NULL;
    }
    chunk->at = end + 1;
    out->length = (size_t)(end - out->text) - (end[-1] == '\r');
    return true;
}
