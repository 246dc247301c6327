/* Writes users' text into the markup of SVG, HTML and JUnit. */
#pragma once

#include "base/escape.h"

/* Writes the text, escaped, between two pieces of markup. */
static inline void xml_put(FILE *out, const char *before, const char *text, const char *after)
{
    fputs(before, out);
    escape_xml(out, text);
    fputs(after, out);
}
