#include "format/csv.h"

#include <string.h>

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

static char *skip_padding(char *text, char separator)
{
    while (*text == ' ' || (*text == '\t' && separator != '\t')) {
        text++;
    }
    return text;
}

/* Moves what the quotes hold to the place of the first, and gives what follows the last. */
static char *unquote(char *field)
{
    char *to = field;
    for (char *at = field + 1; *at; at++) {
        if (*at == '"' && *++at != '"') {
            *to = '\0';
            return at;
        }
        if (at[0] != '\r' || at[1] != '\n') {
            *to++ = *at;
        }
    }
    return NULL;
}

char *csv_take_field(char **rest, char separator, struct collide_error *err)
{
    char *field = skip_padding(*rest, separator);
    char *end = field;
    if (*field == '"') {
        end = unquote(field);
        if (!end) {
            error_set(err, "a quote opens and is never closed");
            return NULL;
        }
        end = separator == ' ' ? end : skip_padding(end, separator);
        if (*end && *end != separator) {
            error_set(err, "text follows the closing quote; write a quote within quotes twice");
            return NULL;
        }
    }
    while (*end && *end != separator) {
        end++;
    }
    *rest = *end ? end + 1 : NULL;
    while (end > field && is_space(end[-1])) {
        end--;
    }
    *end = '\0';
    return field + (*field == '\'' && begins_formula(field));
}

static bool is_number(const char *text)
{
    double ignored;
    return number_scan(&text, &ignored) && !*text;
}

/* A spreadsheet may be set to part the fields at semicolons or tabs. */
static bool needs_quotes(const char *text)
{
    const char *at = text;
    for (; *at; at++) {
        if (*at == ',' || *at == '"' || *at == ';' || (unsigned char)*at < ' ') {
            return true;
        }
    }
    return at > text && (*text == ' ' || at[-1] == ' ');
}

void csv_write_field(FILE *out, const char *text)
{
    if (!text) {
        return;
    }
    bool quoted = needs_quotes(text);
    if (quoted) {
        putc_unlocked('"', out);
    }
    if (begins_formula(text) && !is_number(text)) {
        putc_unlocked('\'', out);
    }
    for (; *text; text++) {
        if (*text == '"') {
            putc_unlocked('"', out);
        }
        if ((unsigned char)*text < ' ' && *text != '\t' && *text != '\n' && *text != '\r') {
            fprintf(out, "\\x%02x", (unsigned)*text);
        } else {
            putc_unlocked(*text, out);
        }
    }
    if (quoted) {
        putc_unlocked('"', out);
    }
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
