#include "base/source.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "base/git_hints.h"
#include "base/limits.h"
#include "base/text.h"

#define READ_BYTES ((size_t)64 * 1024)

bool file_guard_holds(const struct file_guard *guard, const struct stat *file)
{
    for (size_t i = 0; guard && i < guard->count; i++) {
        if (guard->files[i].device == file->st_dev && guard->files[i].inode == file->st_ino) {
            return true;
        }
    }
    return false;
}

static bool fail_errno(const struct source *source, struct collide_error *err)
{
    return error_set(err, "%s: %s", source->name, strerror(errno));
}

static bool fail_memory(const struct source *source, struct collide_error *err)
{
    error_memory(err);
    return error_at(err, source->name, 0);
}

static bool check_kind(const struct source *source, const struct stat *info,
                       enum source_origin origin, struct collide_error *err)
{
    if (S_ISDIR(info->st_mode)) {
        return error_set(err, "%s: is a folder, not a file", source->name);
    }
    if (origin == SOURCE_REFERRED && !S_ISREG(info->st_mode)) {
        return error_set(err, "%s: is a %s, not a regular file", source->name,
                         S_ISFIFO(info->st_mode) ? "FIFO" : "device or socket");
    }
    return true;
}

static bool open_descriptor(struct source *source, const char *path, enum source_origin origin,
                            struct collide_error *err)
{
    if (origin == SOURCE_NAMED && strcmp(path, "-") == 0) {
        source->name = "stdin";
        source->descriptor = fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0);
        return source->descriptor >= 0 || fail_errno(source, err);
    }
    /* Look before opening: to open a device can itself have effects, and a FIFO would block. */
    struct stat info;
    if (origin == SOURCE_REFERRED && stat(path, &info) == 0 &&
        !check_kind(source, &info, origin, err)) {
        return false;
    }
    source->descriptor =
        open(path, O_RDONLY | O_CLOEXEC | (origin == SOURCE_REFERRED ? O_NONBLOCK : 0));
    return source->descriptor >= 0 || fail_errno(source, err);
}

static bool inspect(struct source *source, enum source_origin origin,
                    const struct file_guard *guard, struct collide_error *err)
{
    struct stat info;
    if (fstat(source->descriptor, &info) != 0) {
        return fail_errno(source, err);
    }
    if (file_guard_holds(guard, &info)) {
        error_set(err, "%s: is an input, and cannot also take the output", source->name);
        err->status = ERROR_INPUT_IS_OUTPUT;
        return false;
    }
    source->regular = S_ISREG(info.st_mode);
    source->size = source->regular ? (size_t)info.st_size : 0;
    return check_kind(source, &info, origin, err);
}

bool source_open(struct source *source, const char *path, enum source_origin origin,
                 const struct file_guard *guard, struct collide_error *err)
{
    *source = (struct source){.name = path, .descriptor = -1};
    if (open_descriptor(source, path, origin, err) && inspect(source, origin, guard, err)) {
        return true;
    }
    source_close(source);
    return false;
}

void source_close(struct source *source)
{
    if (source->descriptor >= 0) {
        close(source->descriptor);
    }
    free(source->raw.items);
    free(source->buffer.items);
    *source = (struct source){.name = source->name, .descriptor = -1};
}

static bool read_into(struct source *source, char_array *into, size_t want,
                      struct collide_error *err)
{
    if (!ARRAY_ROOM(into, want + 2)) { /* and a last newline and a NUL */
        return fail_memory(source, err);
    }
    ssize_t got;
    do {
        got = read(source->descriptor, into->items + into->count, want);
    } while (got < 0 && errno == EINTR);
    if (got < 0) {
        return fail_errno(source, err);
    }
    into->count += (size_t)got;
    source->at_end = got == 0;
    return true;
}

static bool convert_utf16(struct source *source, struct collide_error *err)
{
    return encoding_convert_utf16(source->name, source->encoding, &source->raw, source->at_end,
                                  &source->buffer, err);
}

/* Looks at the first bytes of the file, and settles its encoding. */
static bool sniff(struct source *source, struct collide_error *err)
{
    char_array *buffer = &source->buffer;
    source->sniffed = true;
    if (git_find_lfs_pointer(source->name, buffer->items, buffer->count, err) ||
        !encoding_detect(source->name, buffer, &source->encoding, err)) {
        return false;
    }
    if (source->encoding == ENCODING_UTF8) {
        return true;
    }
    source->raw = *buffer;
    *buffer = (char_array){0};
    return convert_utf16(source, err);
}

/* Reads once more, and keeps the buffer NUL-terminated. */
static bool fill(struct source *source, size_t want, struct collide_error *err)
{
    char_array_drop_front(&source->buffer, source->taken);
    source->taken = 0;
    size_t last = source->buffer.count ? source->buffer.count - 1 : 0;
    bool ok = source->encoding == ENCODING_UTF8
                  ? read_into(source, &source->buffer, want, err)
                  : read_into(source, &source->raw, want, err) && convert_utf16(source, err);
    while (ok && !source->sniffed) {
        const char_array *buffer = &source->buffer;
        bool enough = source->at_end || buffer->count >= 4 ||
                      (buffer->count && buffer->items[buffer->count - 1] == '\n');
        ok = enough ? sniff(source, err) : read_into(source, &source->buffer, want, err);
    }
    if (ok) {
        source->buffer.items[source->buffer.count] = '\0';
        encoding_normalize_line_ends(&source->buffer, last, source->at_end);
    }
    return ok;
}

static struct text unread(const struct source *source)
{
    return (struct text){source->buffer.items + source->taken,
                         source->buffer.count - source->taken};
}

static bool holds_lines(struct text text, size_t lines)
{
    const char *end = text.bytes + text.length;
    const char *at = text.bytes;
    for (; at && lines; lines--) {
        at = skip_spaces(at); /* which stops at the NUL after the text */
        at = memchr(at, '\n', (size_t)(end - at));
    }
    return at != NULL;
}

bool source_peek(struct source *source, size_t lines, struct text *out, struct collide_error *err)
{
    while (!source->sniffed || (!source->at_end && unread(source).length < MIB &&
                                !holds_lines(unread(source), lines))) {
        if (!fill(source, READ_BYTES, err)) {
            return false;
        }
    }
    *out = unread(source);
    return true;
}

/* At the end of the file, gives a last line the newline that it lacks. */
static void end_last_line(struct source *source)
{
    char_array *buffer = &source->buffer;
    if (source->at_end && buffer->count > source->taken &&
        buffer->items[buffer->count - 1] != '\n') {
        buffer->items[buffer->count++] = '\n';
        buffer->items[buffer->count] = '\0';
    }
}

static struct text whole_lines(struct text text)
{
    while (text.length && text.bytes[text.length - 1] != '\n') {
        text.length--;
    }
    return text;
}

bool source_peek_lines(struct source *source, size_t lines, struct text *out,
                       struct collide_error *err)
{
    if (!source_peek(source, lines, out, err)) {
        return false;
    }
    end_last_line(source);
    *out = whole_lines(unread(source));
    return true;
}

bool source_lines(struct source *source, size_t held, size_t want, size_t line, struct text *out,
                  struct collide_error *err)
{
    size_t searched = held;
    while (!source->sniffed ||
           !memchr(unread(source).bytes + searched, '\n', unread(source).length - searched)) {
        searched = source->buffer.count - source->taken;
        if (searched - held > MAX_LINE_BYTES) {
            break;
        }
        if (source->at_end) {
            end_last_line(source);
            break;
        }
        searched -= searched > held; /* the last byte may yet become a newline */
        if (!fill(source, want, err)) {
            return false;
        }
    }
    *out = unread(source);
    if (out->length - held > MAX_LINE_BYTES &&
        !memchr(out->bytes + held, '\n', MAX_LINE_BYTES + 1)) {
        return error_set(err, "%s:%zu: the line is longer than the limit of %zu MiB", source->name,
                         line, MAX_LINE_BYTES / MIB);
    }
    *out = whole_lines(*out);
    source->taken += out->length;
    return true;
}

bool source_keep_lines(struct source *source, char_array *keeper, struct collide_error *err)
{
    char_array spare = *keeper;
    size_t rest = source->buffer.count - source->taken;
    spare.count = 0;
    if (!ARRAY_ROOM(&spare, rest + 2)) {
        return fail_memory(source, err);
    }
    memcpy(spare.items, source->buffer.items + source->taken, rest + 1);
    spare.count = rest;
    *keeper = source->buffer;
    source->buffer = spare;
    source->taken = 0;
    return true;
}

bool source_rest(struct source *source, struct text *out, struct collide_error *err)
{
    size_t searched = 0;
    for (;;) {
        size_t have = source->buffer.count - source->taken;
        if (source->size > MAX_FILE_BYTES || have > MAX_FILE_BYTES) {
            return error_set(err, "%s: is larger than the limit of %zu MiB", source->name,
                             MAX_FILE_BYTES / MIB);
        }
        if (source->sniffed) {
            *out = unread(source);
            searched += strlen(out->bytes + searched);
            if (searched < have) {
                return error_set(err, "%s:%zu: holds a NUL byte, so it is not a text file",
                                 source->name, text_line_of(out->bytes, searched));
            }
            if (source->at_end) {
                return true;
            }
        }
        /* One byte past a regular file, so that its buffer need not grow to find the end. */
        size_t want = source->size >= have ? source->size - have + 1 : READ_BYTES;
        if (!fill(source, source->size ? want : READ_BYTES, err)) {
            return false;
        }
    }
}

bool source_read(const char *path, enum source_origin origin, const struct file_guard *guard,
                 struct text *out, struct collide_error *err)
{
    struct source source;
    if (!source_open(&source, path, origin, guard, err)) {
        return false;
    }
    bool ok = source_rest(&source, out, err);
    if (ok) {
        source.buffer.items = NULL; /* now the caller's */
    }
    source_close(&source);
    return ok;
}
