#include "format/json_scan.h"

#include <string.h>

#include "base/text.h"

const char *json_skip_string(const char *text)
{
    for (text++; *text && *text != '"'; text++) {
        text += *text == '\\' && text[1];
    }
    return text + (*text == '"');
}

bool json_line_is_whole(const char *text)
{
    text = skip_spaces(text);
    const char *end = text + strcspn(text, "\n");
    int64_t depth = 0;
    for (; text < end; text = *text == '"' ? json_skip_string(text) : text + 1) {
        depth += (*text == '[' || *text == '{') - (*text == ']' || *text == '}');
    }
    return depth <= 0;
}
