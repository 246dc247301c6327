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

const char *json_skip_value(const char *text)
{
    if (*text == '"') {
        return json_skip_string(text);
    }
    if (*text != '[' && *text != '{') {
        return *text ? text + 1 + strcspn(text + 1, " \t\r\n,\"[]{}") : text;
    }
    size_t depth = 0;
    do {
        depth += *text == '[' || *text == '{';
        depth -= *text == ']' || *text == '}';
        text = *text == '"' ? json_skip_string(text) : text + 1;
    } while (depth > 0 && *text);
    return text;
}

int64_t json_open_brackets(const char *text, const char *end)
{
    int64_t depth = 0;
    for (; text < end; text = *text == '"' ? json_skip_string(text) : text + 1) {
        depth += (*text == '[' || *text == '{') - (*text == ']' || *text == '}');
    }
    return depth;
}

bool json_line_is_whole(const char *text)
{
    text = skip_spaces(text);
    return json_open_brackets(text, text + strcspn(text, "\n")) <= 0;
}

const char *json_find_excess_value(const char *text, size_t most)
{
    /* Each value but the root follows a comma or an opening bracket. */
    size_t count = 1;
    while (*(text += strcspn(text, "\",[{"))) {
        if (*text == '"') {
            text = json_skip_string(text);
            continue;
        }
        text = skip_spaces(text + 1);
        count += *text != ']' && *text != '}';
        if (count > most) {
            return text;
        }
    }
    return NULL;
}
