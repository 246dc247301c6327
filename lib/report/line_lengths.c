#include "report/line_lengths.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "base/source.h"
#include "base/text.h"

struct measured_file {
    uint32_t *lengths;
    size_t line_count;
};

static void measure_text(struct measured_file *file, struct text text, struct arena *arena)
{
    size_t count = text_line_of(text.bytes, text.length);
    file->lengths = ARENA_NEW(arena, uint32_t, count);
    if (!file->lengths) {
        return;
    }
    file->line_count = count;
    uint32_t *length = file->lengths;
    for (const char *at = text.bytes; *at;) {
        uint32_t code;
        at += utf8_next(at, &code);
        if (code == '\n') {
            length++;
        } else if (code != '\r' || *at != '\n') {
            ++*length;
        }
    }
}

static struct measured_file *measure_file(const char *path, struct arena *arena)
{
    struct measured_file *file = ARENA_NEW(arena, struct measured_file, 1);
    if (!file) {
        return NULL;
    }
    struct text text;
    struct collide_error err;
    if (source_read(path, SOURCE_REFERRED, NULL, &text, &err)) {
        measure_text(file, text, arena);
        free(text.bytes);
    } else if (err.status == COLLIDE_NO_MEMORY) {
        arena->failed = true;
    }
    return file;
}

size_t line_length(struct line_lengths *lengths, const char *file, size_t line)
{
    assert(line > 0);
    void **slot = hash_table_slot(&lengths->files, &lengths->arena, file, strlen(file));
    if (slot && !*slot) {
        *slot = measure_file(file, &lengths->arena);
    }
    const struct measured_file *measured = slot ? *slot : NULL;
    return measured && line <= measured->line_count ? measured->lengths[line - 1] : 0;
}
