/* Writes users' text so that it stays text. Bad UTF-8 becomes U+FFFD in JSON and XML. */
#pragma once

#include <stdio.h>

/* For a terminal or a log, on one line: control characters, marks that reorder text, and bad
 * bytes are written as \n, \x1b or \u202e. */
void escape_plain(FILE *out, const char *text);

/* A JSON string with its quotes, or null for NULL. Safe inside an HTML script element. */
void escape_json(FILE *out, const char *text);

/* XML or HTML content or attribute value. What XML cannot hold is escaped as by escape_plain(). */
void escape_xml(FILE *out, const char *text);

/* Writes the text as escape_xml() does, between two pieces of markup. */
void xml_put(FILE *out, const char *before, const char *text, const char *after);
