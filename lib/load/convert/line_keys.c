#include "load/convert/line_keys.h"

#include <cJSON.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "format/json_scan.h"

struct open_bracket {
    char kind;
    size_t line;
};

static bool is_empty_object(const char *close)
{
    do {
        close--;
    } while (is_space(*close));
    return *close == '{';
}

bool line_keys_add(struct text json, char_array *out, struct collide_error *err)
{
    struct open_bracket open[CJSON_NESTING_LIMIT];
    size_t depth = 0;
    size_t line = 1;
    const char *copied = json.bytes;
    for (const char *at = json.bytes; *(at += strcspn(at, "\"\n[]{}"));) {
        if (*at == '"') {
            for (const char *end = json_skip_string(at); at < end; at++) {
                line += *at == '\n';
            }
            continue;
        }
        if (*at == '\n') {
            line++;
        } else if (*at == '[' || *at == '{') {
            if (depth == COUNT_OF(open)) {
                return error_set(err, "the JSON is nested more than %zu deep", depth);
            }
            open[depth++] = (struct open_bracket){*at, line};
        } else if (depth > 0) {
            depth--;
            if (open[depth].kind == '{' && depth > 0 && open[depth - 1].kind == '[') {
                char member[40];
                int length = snprintf(member, sizeof member, "%s\"$line\":%zu",
                                      is_empty_object(at) ? "" : ",", open[depth].line);
                if (!char_array_append(out, copied, (size_t)(at - copied)) ||
                    !char_array_append(out, member, (size_t)length)) {
                    return error_memory(err);
                }
                copied = at;
            }
        }
        at++;
    }
    size_t rest = json.length - (size_t)(copied - json.bytes);
    return char_array_append(out, copied, rest) || error_memory(err);
}
