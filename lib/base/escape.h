/* Writes users' text so that it stays text. Bad UTF-8 becomes U+FFFD in JSON and XML.
 *
 * Any output may end up in the log of a CI service, which obeys "##[", "##vso[" or "##teamcity[".
 * So each function spells the first `#` of these as an escape. It sees only the text that it is
 * given: join pieces first, or keep them apart by a space, a quote or other punctuation than `[`.
 */
#pragma once

#include <stdbool.h>
#include <stdio.h>

/* For a terminal or a log, on one line: control characters, marks that reorder text, and bad
 * bytes are written as \n, \x1b or \u202e. */
void escape_plain(FILE *out, const char *text);

/* As escape_plain(), but percent-encodes the ASCII characters in `special`. */
void escape_percent(FILE *out, const char *text, const char *special);

/* As escape_plain(), for a path that begins a line. GitHub Actions obeys a line that begins with
 * "::", so a path that could make it do so gets "./" before it. */
void escape_leading_path(FILE *out, const char *path);

/* A JSON string with its quotes, or null for NULL. Safe inside an HTML script element. */
void escape_json(FILE *out, const char *text);

/* Does escape_json() copy this byte, whatever stands round it? */
static inline bool escape_json_keeps(char c)
{
    return c > '<' ? c < 0x7F && c != '\\' : c >= ' ' && c != '"' && c != '#' && c != '<';
}

/* What stands between the quotes of a CSV field. Tabs, line ends and bad bytes stay as they are,
 * and other control characters are written as by escape_plain(). So is a colon that could begin a
 * command of GitHub Actions on a new line. */
void escape_csv(FILE *out, const char *text);

/* XML or HTML content or attribute value. What XML cannot hold is escaped as by escape_plain(). */
void escape_xml(FILE *out, const char *text);

/* Writes the text as escape_xml() does, between two pieces of markup. */
void xml_put(FILE *out, const char *before, const char *text, const char *after);
