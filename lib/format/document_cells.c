/* Rows of a grid's cells. As a cJSON node a cell takes 64 bytes, so in a big document a row of
 * plain values stays in the text, and is read from there. */
#include <string.h>

#include "format/document_private.h"
#include "format/number.h"

static const struct {
    const char *word;
    int type;
} words[] = {{"null", cJSON_NULL}, {"true", cJSON_True}, {"false", cJSON_False}};

/* Gives NULL for a string that is long, or has an escape or a control character. */
static const char *skip_plain_string(const char *quote)
{
    const char *at = quote + 1;
    while ((unsigned char)*at >= ' ' && *at != '"' && *at != '\\') {
        at++;
    }
    return *at == '"' && at - quote <= JSON_PACKED_STRING_BYTES ? at + 1 : NULL;
}

/* Gives NULL for any value that is left to cJSON. */
static const char *skip_plain_value(const char *at)
{
    if (*at == '"') {
        return skip_plain_string(at);
    }
    for (size_t i = 0; is_letter(*at) && i < COUNT_OF(words); i++) {
        if (text_starts_with(at, words[i].word)) {
            return at + strlen(words[i].word);
        }
    }
    return json_skip_plain_number(at);
}

bool json_scan_cells(const char *open, struct json_cut *out)
{
    *out = (struct json_cut){.open = open};
    const char *at = open;
    do {
        at = skip_plain_value(skip_spaces_counting(at + 1, &out->newlines));
        at = at ? skip_spaces_counting(at, &out->newlines) : NULL;
        out->numbers++;
    } while (at && *at == ',');
    out->close = at;
    return at && *at == ']';
}

const char *json_read_plain_string(const char *quote, char out[JSON_PACKED_STRING_BYTES])
{
    const char *at = quote + 1;
    while (*at != '"') {
        *out++ = *at++;
    }
    *out = '\0';
    return at + 1;
}

void json_cursor_begin(struct json_cursor *cursor, const cJSON *array)
{
    *cursor = (struct json_cursor){.next = array->child};
    cursor->at = json_is_packed(array) ? array->valuestring : NULL;
}

const cJSON *json_cursor_next(struct json_cursor *cursor)
{
    if (!cursor->at || *cursor->at == ']') {
        const cJSON *node = cursor->next;
        cursor->next = node ? node->next : NULL;
        return node;
    }
    const char *at = skip_spaces(cursor->at + 1);
    cJSON *value = &cursor->value;
    value->valuestring = NULL;
    if (*at == '"') {
        value->type = cJSON_String;
        value->valuestring = cursor->text;
        at = json_read_plain_string(at, cursor->text);
    } else if (is_letter(*at)) {
        size_t i = 0;
        while (words[i].word[0] != *at) {
            i++;
        }
        value->type = words[i].type;
        at += strlen(words[i].word);
    } else {
        value->type = cJSON_Number;
        number_scan(&at, &value->valuedouble);
    }
    cursor->at = skip_spaces(at);
    return value;
}
