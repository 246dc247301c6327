#include "base/source.h"

#include <errno.h>
#include <fcntl.h>
#include <iconv.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/limits.h"
#include "base/text.h"

#define READ_BYTES ((size_t)64 * 1024)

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
        source->descriptor = dup(STDIN_FILENO);
        return source->descriptor >= 0 || fail_errno(source, err);
    }
    /* Look before opening: to open a device can itself have effects, and a FIFO would block. */
    struct stat info;
    if (origin == SOURCE_REFERRED && stat(path, &info) == 0 &&
        !check_kind(source, &info, origin, err)) {
        return false;
    }
    source->descriptor = open(path, O_RDONLY | (origin == SOURCE_REFERRED ? O_NONBLOCK : 0));
    return source->descriptor >= 0 || fail_errno(source, err);
}

static bool inspect(struct source *source, enum source_origin origin,
                    const struct file_guard *guard, struct collide_error *err)
{
    struct stat info;
    if (fstat(source->descriptor, &info) != 0) {
        return fail_errno(source, err);
    }
    for (size_t i = 0; guard && i < guard->count; i++) {
        if (guard->files[i].device == info.st_dev && guard->files[i].inode == info.st_ino) {
            error_set(err, "%s: is an input, and cannot also take the output", source->name);
            err->status = ERROR_INPUT_IS_OUTPUT;
            return false;
        }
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

static void drop_front(char_array *array, size_t count)
{
    if (count) {
        array->count -= count;
        memmove(array->items, array->items + count, array->count);
    }
}

static bool convert_utf16(struct source *source, struct collide_error *err)
{
    char *in = source->raw.items;
    size_t in_left = source->raw.count;
    size_t out_left = in_left * 2;
    if (!ARRAY_ROOM(&source->buffer, out_left + 2)) {
        return fail_memory(source, err);
    }
    iconv_t converter =
        iconv_open("UTF-8", source->encoding == SOURCE_UTF16_BIG ? "UTF-16BE" : "UTF-16LE");
    if ((intptr_t)converter == -1) {
        /* errno does not tell these apart. */
        return error_set(
            err,
            "%s: is UTF-16, and a converter or the memory for one is missing; save it as UTF-8",
            source->name);
    }
    char *out = source->buffer.items + source->buffer.count;
    bool broken = iconv(converter, &in, &in_left, &out, &out_left) == (size_t)-1 &&
                  (errno != EINVAL || source->at_end);
    iconv_close(converter);
    source->buffer.count = (size_t)(out - source->buffer.items);
    drop_front(&source->raw, source->raw.count - in_left);
    return !broken || error_set(err, "%s: is not valid UTF-16; save it as UTF-8", source->name);
}

static bool begins(const char_array *array, const char *start, size_t length)
{
    return array->count >= length && memcmp(array->items, start, length) == 0;
}

/* Settles the encoding from the first four bytes, or from all of a shorter file. */
static bool sniff(struct source *source, struct collide_error *err)
{
    char_array *buffer = &source->buffer;
    const char *bytes = buffer->items;
    source->sniffed = true;
    if (begins(buffer, "version https://git-lfs", 23)) {
        return error_set(err, "%s:1: is a Git LFS pointer, not the file itself; run `git lfs pull`",
                         source->name);
    }
    if (begins(buffer, "\xFF\xFE\0\0", 4) || begins(buffer, "\0\0\xFE\xFF", 4)) {
        return error_set(err, "%s: is UTF-32; save it as UTF-8", source->name);
    }
    if (begins(buffer, "\x1F\x8B", 2) || begins(buffer, "PK\3\4", 4) ||
        begins(buffer, "\x28\xB5\x2F\xFD", 4)) {
        return error_set(err, "%s: is compressed; unpack it first", source->name);
    }
    bool four = buffer->count >= 4;
    bool little = four && bytes[0] && !bytes[1] && bytes[2] && !bytes[3];
    bool big = four && !bytes[0] && bytes[1] && !bytes[2] && bytes[3];
    if (begins(buffer, "\xFF\xFE", 2) || begins(buffer, "\xFE\xFF", 2)) {
        little = bytes[0] == '\xFF';
        big = !little;
        drop_front(buffer, 2);
    }
    if (little || big) {
        source->encoding = big ? SOURCE_UTF16_BIG : SOURCE_UTF16_LITTLE;
        source->raw = *buffer;
        *buffer = (char_array){0};
        return convert_utf16(source, err);
    }
    while (begins(buffer, "\xEF\xBB\xBF", 3)) {
        drop_front(buffer, 3);
    }
    return true;
}

/* A return ends a line unless a newline follows it. One that is the last byte so far must wait. */
static void mend_lone_returns(struct source *source, size_t from)
{
    char *end = source->buffer.items + source->buffer.count;
    char *at = source->buffer.items + from;
    for (; (at = memchr(at, '\r', (size_t)(end - at))); at++) {
        if (at + 1 < end ? at[1] != '\n' : source->at_end) {
            *at = '\n';
        }
    }
}

/* Reads once more, and keeps the buffer NUL-terminated. */
static bool fill(struct source *source, size_t want, struct collide_error *err)
{
    drop_front(&source->buffer, source->taken);
    source->taken = 0;
    size_t last = source->buffer.count ? source->buffer.count - 1 : 0;
    bool ok = source->encoding == SOURCE_UTF8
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
        mend_lone_returns(source, last);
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

bool source_lines(struct source *source, size_t want, size_t line, struct text *out,
                  struct collide_error *err)
{
    size_t searched = 0;
    while (!source->sniffed ||
           !memchr(unread(source).bytes + searched, '\n', unread(source).length - searched)) {
        searched = source->buffer.count - source->taken;
        if (searched > MAX_LINE_BYTES) {
            break;
        }
        if (source->at_end) {
            if (searched) {
                source->buffer.items[source->buffer.count++] = '\n';
                source->buffer.items[source->buffer.count] = '\0';
            }
            break;
        }
        searched -= searched > 0; /* the last byte may yet become a newline */
        if (!fill(source, want, err)) {
            return false;
        }
    }
    *out = unread(source);
    if (out->length > MAX_LINE_BYTES && !memchr(out->bytes, '\n', MAX_LINE_BYTES + 1)) {
        return error_set(err, "%s:%zu: the line is longer than the limit of %zu MiB", source->name,
                         line, MAX_LINE_BYTES / MIB);
    }
    while (out->length && out->bytes[out->length - 1] != '\n') {
        out->length--;
    }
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

bool find_conflict_marker(const char *name, const char *text, size_t first_line,
                          struct collide_error *err)
{
    static const char *const markers[] = {"<<<<<<<", "=======", ">>>>>>>", "|||||||"};
    for (size_t line = first_line; text; line++) {
        for (size_t i = 0; i < COUNT_OF(markers); i++) {
            if (text_starts_with(text, markers[i])) {
                error_set(err, "a merge-conflict marker (%s); resolve the conflict", markers[i]);
                error_at(err, name, line);
                return true;
            }
        }
        text = strchr(text, '\n');
        text = text ? text + 1 : NULL;
    }
    return false;
}
