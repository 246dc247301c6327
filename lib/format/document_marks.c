/* Gives each node its line, which cJSON does not record, by one more pass over the text. */
#include <string.h>

#include "format/document_private.h"
#include "format/json_scan.h"

struct marker {
    struct arena *arena;
    const char *text, *at;
    size_t line;
    json_cut_array cuts;
    size_t cuts_passed, cells_passed;
};

/* cJSON takes every control character for white space. */
static bool is_filler(char c)
{
    return (c && (unsigned char)c <= ' ') || c == ',' || c == ':';
}

static void pass_filler(struct marker *marker)
{
    for (; is_filler(*marker->at); marker->at++) {
        marker->line += *marker->at == '\n';
    }
}

static void pass_string(struct marker *marker)
{
    for (const char *end = json_skip_string(marker->at); marker->at < end; marker->at++) {
        marker->line += *marker->at == '\n';
    }
}

static bool is_long_number(const cJSON *node)
{
    return node->type == cJSON_Number && fabs(node->valuedouble) >= 0x1p53;
}

bool json_holds_long_number(const cJSON *node)
{
    for (; node; node = node->next) {
        if (node->child ? json_holds_long_number(node->child) : is_long_number(node)) {
            return true;
        }
    }
    return false;
}

static void pass_word(struct marker *marker, cJSON *node)
{
    const char *start = marker->at;
    while (*marker->at && !is_filler(*marker->at) && *marker->at != ']' && *marker->at != '}') {
        marker->at++;
    }
    const char *digits = start + (*start == '-');
    if (is_long_number(node) && *digits != '0' &&
        digits + strspn(digits, "0123456789") == marker->at) {
        node->valuestring = arena_strndup(marker->arena, start, (size_t)(marker->at - start));
    }
}

static void mark_cut(struct marker *marker, cJSON *node)
{
    if (marker->cuts_passed == marker->cuts.count) {
        return;
    }
    const struct json_cut *cut = &marker->cuts.items[marker->cuts_passed];
    if (marker->text + cut->offset != marker->at) {
        return;
    }
    marker->cuts_passed++;
    if (cut->numbers) {
        node->valuestring = (char *)cut->open;
        node->valuedouble = (double)cut->numbers;
    } else {
        node->valuedouble = (double)++marker->cells_passed;
    }
}

static void mark(struct marker *marker, cJSON *node)
{
    pass_filler(marker);
    node->valueint = marker->line < INT32_MAX ? (int)marker->line : INT32_MAX;
    char first = *marker->at;
    if (first == '"') {
        pass_string(marker);
        return;
    }
    if (first != '[' && first != '{') {
        pass_word(marker, node);
        return;
    }
    mark_cut(marker, node);
    marker->at++;
    for (cJSON *child = node->child; child; child = child->next) {
        if (first == '{') {
            pass_filler(marker);
            pass_string(marker);
        }
        mark(marker, child);
    }
    pass_filler(marker);
    marker->at += *marker->at != '\0';
}

void json_mark(const struct json *doc, cJSON *root, const char *text, json_cut_array cuts)
{
    mark(&(struct marker){doc->arena, text, text, doc->first_line, cuts, 0, 0}, root);
}
