#include "base/escape.h"

#include <string.h>

#include "base/text.h"

static bool is_control(uint32_t code)
{
    return code < 0x20 || (code >= 0x7F && code <= 0x9F) || (code >= 0x2028 && code <= 0x202E) ||
           (code >= 0x2066 && code <= 0x2069) || code == 0xFFFE || code == 0xFFFF;
}

/* GitHub Actions, Azure Pipelines and TeamCity each act on one of these, anywhere in a line. The
 * markers of GitLab need control characters. */
static bool begins_ci_command(const char *text)
{
    return *text == '#' && (text_starts_with(text, "##[") || text_starts_with(text, "##vso[") ||
                            text_starts_with(text, "##teamcity["));
}

/* Copies text up to the next character that needs spelling out, and returns where that is. */
static const char *copy_ordinary(FILE *out, const char *text, const char *special, uint32_t *code,
                                 size_t *length)
{
    const char *at = text;
    for (;; at += *length) {
        while (is_letter(*at) || is_digit(*at)) {
            at++;
        }
        *length = utf8_next(at, code);
        if (*code == UTF8_INVALID || is_control(*code) || strchr(special, *at) ||
            begins_ci_command(at)) {
            break;
        }
    }
    fwrite(text, 1, (size_t)(at - text), out);
    return at;
}

static bool escape_white_space(FILE *out, uint32_t code)
{
    if (code != '\n' && code != '\r' && code != '\t') {
        return false;
    }
    fputs(code == '\n' ? "\\n" : code == '\r' ? "\\r" : "\\t", out);
    return true;
}

static void escape_control(FILE *out, uint32_t code)
{
    if (!escape_white_space(out, code)) {
        fprintf(out, code < 0x80 ? "\\x%02x" : "\\u%04x", (unsigned)code);
    }
}

void escape_percent(FILE *out, const char *text, const char *special)
{
    uint32_t code;
    size_t length;
    for (; *(text = copy_ordinary(out, text, special, &code, &length)); text += length) {
        if (strchr(special, *text)) {
            fprintf(out, "%%%02X", (unsigned)code);
        } else if (code == UTF8_INVALID) {
            fprintf(out, "\\x%02x", (unsigned char)*text);
        } else {
            escape_control(out, code);
        }
    }
}

void escape_plain(FILE *out, const char *text)
{
    escape_percent(out, text, "");
}

/* White space of any script may come before a command. */
static const char *skip_indent(const char *line)
{
    while (*line == ' ' || *line == '\t' || (unsigned char)*line >= 0x80) {
        line++;
    }
    return line;
}

void escape_leading_path(FILE *out, const char *path)
{
    /* The caller may add the second colon. */
    if (*skip_indent(path) == ':') {
        fputs("./", out);
    }
    escape_plain(out, path);
}

void escape_json(FILE *out, const char *text)
{
    if (!text) {
        fputs("null", out);
        return;
    }
    uint32_t code;
    size_t length;
    putc('"', out);
    for (; *(text = copy_ordinary(out, text, "\"\\<", &code, &length)); text += length) {
        if (code == '"' || code == '\\') {
            fprintf(out, "\\%c", *text);
        } else if (!escape_white_space(out, code)) {
            fprintf(out, "\\u%04x", code == UTF8_INVALID ? 0xFFFDU : (unsigned)code);
        }
    }
    putc('"', out);
}

void escape_csv(FILE *out, const char *text)
{
    const char *line = NULL; /* the first mark after the last line end */
    uint32_t code;
    size_t length;
    for (; *(text = copy_ordinary(out, text, "\":", &code, &length)); text += length) {
        bool is_plain_colon = code == ':' && (text != line || text[1] != ':');
        if (code == '"') {
            fputs("\"\"", out);
        } else if (code == '\n' || code == '\r') {
            putc(*text, out);
            line = skip_indent(text + 1);
        } else if (is_plain_colon || code == '\t' || code == UTF8_INVALID) {
            putc(*text, out);
        } else {
            escape_control(out, code);
        }
    }
}

void escape_xml(FILE *out, const char *text)
{
    static const char special[] = "&<>\"'";
    static const char *const entities[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&#39;"};
    uint32_t code;
    size_t length;
    for (; *(text = copy_ordinary(out, text, special, &code, &length)); text += length) {
        if (code == UTF8_INVALID) {
            fputs("\xEF\xBF\xBD", out);
        } else if (code == '\n' || code == '\r' || code == '\t' || code == '#') {
            fprintf(out, "&#%u;", (unsigned)code);
        } else if (is_control(code)) {
            escape_control(out, code);
        } else {
            fputs(entities[strchr(special, *text) - special], out);
        }
    }
}

void xml_put(FILE *out, const char *before, const char *text, const char *after)
{
    fputs(before, out);
    escape_xml(out, text);
    fputs(after, out);
}
