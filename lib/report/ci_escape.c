#include "report/ci_escape.h"

#include <string.h>

#include "base/escape.h"
#include "base/text.h"

/* Writes one character as escape_plain() does, and gives the next. */
static const char *put_character(FILE *out, const char *text)
{
    char one[5] = "";
    uint32_t code;
    size_t length = utf8_next(text, &code);
    escape_plain(out, memcpy(one, text, length));
    return text + length;
}

void escape_log(FILE *out, const char *text)
{
    if (!strstr(text, "##")) {
        escape_plain(out, text);
        return;
    }
    while (*text) {
        if (text_starts_with(text, "##[") || text_starts_with(text, "##vso[")) {
            fputs("\\x23", out);
            text++;
        }
        text = put_character(out, text);
    }
}

void escape_percent(FILE *out, const char *text, const char *special)
{
    while (*text) {
        if (strchr(special, *text)) {
            fprintf(out, "%%%02X", (unsigned)*text++);
        } else {
            text = put_character(out, text);
        }
    }
}

char *repository_path(struct arena *arena, const char *path)
{
    char *tidy = arena_strdup(arena, path);
    if (!tidy) {
        return NULL;
    }
    char *start = tidy + (*path == '/');
    char *end = start;
    size_t names = 0; /* the steps kept so far that a ".." can take back */
    for (size_t length; *path; path += length + (path[length] == '/')) {
        length = strcspn(path, "/");
        bool up = length == 2 && strncmp(path, "..", 2) == 0;
        if (up && names > 0) {
            do {
                end--;
            } while (end > start && *end != '/');
            names--;
        } else if (length > 1 || (length == 1 && *path != '.')) {
            if (end > start) {
                *end++ = '/';
            }
            memcpy(end, path, length);
            end += length;
            names += !up;
        }
    }
    *end = '\0';
    return tidy;
}
