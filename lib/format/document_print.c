/* Prints a node of a document as compact JSON. */
#include <stdio.h>

#include "base/escape.h"
#include "base/memory_stream.h"
#include "format/document_private.h"
#include "format/number.h"

struct number_text {
    char text[32];
};

/* cJSON's own printing does not always read back as the same number. */
static struct number_text format_number(double value)
{
    struct number_text out = {"null"};
    for (int digits = 15; digits <= 17 && isfinite(value); digits++) {
        bool whole = value == floor(value) && fabs(value) < 1e19;
        snprintf(out.text, sizeof out.text, whole ? "%.*f" : "%.*g", whole ? 0 : digits,
                 value + 0.0);
        if (strtod(out.text, NULL) == value) {
            break;
        }
    }
    return out;
}

char *json_print_number(struct arena *arena, double value)
{
    return arena_strdup(arena, format_number(value).text);
}

static void print_packed(FILE *out, const cJSON *array)
{
    const char *at = array->valuestring;
    for (const char *end = at + json_packed_length(array); at < end; at = skip_spaces(at)) {
        double number;
        char text[JSON_PACKED_STRING_BYTES];
        if (*at == '"') {
            at = json_read_plain_string(at, text);
            escape_json(out, text);
        } else if (number_scan(&at, &number)) {
            fputs(format_number(number).text, out);
        } else {
            putc(*at++, out);
        }
    }
}

static void print_value(FILE *out, const cJSON *node)
{
    if (cJSON_IsString(node)) {
        escape_json(out, node->valuestring);
    } else if (cJSON_IsNumber(node)) {
        fputs(node->valuestring ? node->valuestring : format_number(node->valuedouble).text, out);
    } else if (json_is_packed(node)) {
        print_packed(out, node);
    } else if (cJSON_IsArray(node) || cJSON_IsObject(node)) {
        bool object = cJSON_IsObject(node);
        putc(object ? '{' : '[', out);
        for (const cJSON *child = node->child; child; child = child->next) {
            if (object) {
                escape_json(out, child->string);
                putc(':', out);
            }
            print_value(out, child);
            fputs(child->next ? "," : "", out);
        }
        putc(object ? '}' : ']', out);
    } else {
        fputs(cJSON_IsTrue(node) ? "true" : cJSON_IsFalse(node) ? "false" : "null", out);
    }
}

char *json_print(struct arena *arena, const cJSON *node)
{
    if (cJSON_IsNumber(node)) {
        return node->valuestring ? arena_strdup(arena, node->valuestring)
                                 : json_print_number(arena, node->valuedouble);
    }
    if (cJSON_IsBool(node)) {
        return arena_strdup(arena, cJSON_IsTrue(node) ? "true" : "false");
    }
    struct memory_stream memory;
    if (memory_stream_open(&memory)) {
        print_value(memory.stream, node);
    }
    char *text = memory_stream_close(&memory);
    char *copy = text ? arena_strndup(arena, text, memory.length) : NULL;
    arena->failed |= !text;
    free(text);
    return copy;
}
