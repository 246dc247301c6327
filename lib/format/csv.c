#include "format/csv.h"

#include <csv.h>
#include <string.h>

#include "base/escape.h"
#include "base/text.h"
#include "format/number.h"

/* Apostrophes before it count too, so that text which begins with one reads back as it was. */
static bool begins_formula(const char *text)
{
    while (*text == '\'' || *text == ' ' || *text == '\n') {
        text++;
    }
    char first = *text;
    return first == '=' || first == '+' || first == '-' || first == '@' || first == '\t' ||
           first == '\r';
}

struct splitter {
    struct csv_fields *fields;
    char *to; /* where the next field goes: in the row, behind the parser */
    bool skips_empty;
};

static void keep_field(void *bytes, size_t length, void *context)
{
    struct splitter *splitter = context;
    struct csv_fields *fields = splitter->fields;
    if (!length && splitter->skips_empty) {
        return;
    }
    const char *text = bytes;
    char *field = splitter->to;
    char *to = field;
    for (size_t i = *text == '\'' && begins_formula(text); i < length; i++) {
        if (text[i] != '\r') { /* of a CRLF within quotes */
            *to++ = text[i];
        }
    }
    *to = '\0';
    splitter->to = to + 1;
    if (fields->count < fields->capacity) {
        fields->items[fields->count] = field;
    }
    fields->count++;
    fields->filled = length ? fields->count : fields->filled;
}

static bool has_quoted_field(const char *row, char separator)
{
    for (const char *quote = row; (quote = strchr(quote, '"')); quote++) {
        const char *start = quote;
        while (start > row && start[-1] != separator && is_space(start[-1])) {
            start--;
        }
        if (start == row || start[-1] == separator) {
            return true;
        }
    }
    return false;
}

bool csv_split(char *row, size_t length, char separator, struct csv_fields *fields,
               struct collide_error *err)
{
    /* A writer that never quotes leaves a quote in a field as it is. */
    int strictness = has_quoted_field(row, separator) ? CSV_STRICT | CSV_STRICT_FINI : 0;
    struct csv_parser parser;
    csv_init(&parser, (unsigned char)(CSV_APPEND_NULL | strictness));
    csv_set_delim(&parser, (unsigned char)separator);
    csv_set_blk_size(&parser, length + 2); /* so that its buffer never grows */
    struct splitter splitter = {fields, row, .skips_empty = separator == ' '};
    bool ok = true;
    if (csv_parse(&parser, row, length, keep_field, NULL, &splitter) < length) {
        ok = csv_error(&parser) == CSV_EPARSE
                 ? error_set(err, "a quote stands within the field; put the whole field in quotes, "
                                  "and write that quote twice")
                 : error_memory(err);
    } else if (csv_fini(&parser, keep_field, NULL, &splitter) != 0) {
        ok = error_set(err, "a quote opens and is never closed");
    }
    csv_free(&parser);
    return ok;
}

/* A spreadsheet may be set to part the fields at semicolons or tabs, and a line that begins with
 * two colons is a command to GitHub Actions. */
static bool needs_quotes(const char *text)
{
    size_t length = strlen(text);
    bool is_padded = length && (text[0] == ' ' || text[length - 1] == ' ');
    return is_padded || strpbrk(text, ",\";\t\r\n") || strstr(text, "::");
}

/* Most fields are a number or a word, which need no closer look. */
static bool is_plain(const char *text)
{
    bool is_negative = *text == '-';
    const char *at = text + is_negative;
    while (is_digit(*at) || *at == '.' || (is_letter(*at) && !is_negative)) {
        at++;
    }
    return !*at && (!is_negative || is_number_text(text));
}

void csv_write_field(FILE *out, const char *text)
{
    if (!text) {
        return;
    }
    if (is_plain(text)) {
        for (; *text; text++) {
            putc_unlocked(*text, out);
        }
        return;
    }
    const char *quote = needs_quotes(text) ? "\"" : "";
    fputs(quote, out);
    if (begins_formula(text) && !is_number_text(text)) {
        putc('\'', out);
    }
    escape_csv(out, text);
    fputs(quote, out);
}

void csv_write_fields(FILE *out, const char *const *fields, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (i) {
            putc_unlocked(',', out);
        }
        csv_write_field(out, fields[i]);
    }
}
