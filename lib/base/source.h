/* Reads text files, whole or by lines, as UTF-8 without a byte-order mark. UTF-16 is converted. */
#pragma once

#include <sys/stat.h>

#include "base/encoding.h"

/* The existing files that a run writes to. To read one of them fails with ERROR_INPUT_IS_OUTPUT. */
struct file_guard {
    struct {
        dev_t device;
        ino_t inode;
    } files[2];
    size_t count;
};

/* The guard may be NULL. */
bool file_guard_holds(const struct file_guard *guard, const struct stat *file);

enum source_origin {
    SOURCE_NAMED,    /* by the user: a pipe or device will do, and "-" is standard input */
    SOURCE_REFERRED, /* by another file, or found in a folder: only a regular file will do */
};

/* NUL-terminated, with no NUL inside. */
struct text {
    char *bytes;
    size_t length;
};

struct source {
    const char *name; /* for messages: the path, or "stdin" */
    int descriptor;
    bool regular; /* reading never blocks */
    size_t size;  /* of a regular file */
    bool at_end, sniffed;
    enum text_encoding encoding;
    char_array raw;    /* UTF-16 not yet converted */
    char_array buffer; /* text read so far; what lies before `taken` has been handed out */
    size_t taken;

    /* Set by whoever takes the header of a CSV, for line_stream.h. */
    char separator; /* of fields; 0 for other text */
    size_t lines_taken;
};

/* All messages begin with the file's name. The path must outlive the source; guard may be NULL. */
bool source_open(struct source *source, const char *path, enum source_origin origin,
                 const struct file_guard *guard, struct collide_error *err);

/* Shows the unread text, having read until it holds `lines` whole lines that are not blank,
 * or a mebibyte, or all there is. It is valid until the next call. */
bool source_peek(struct source *source, size_t lines, struct text *out, struct collide_error *err);

/* As source_peek(), but shows only whole lines, and so is not NUL-terminated. A last line without
 * a newline is given one. */
bool source_peek_lines(struct source *source, size_t lines, struct text *out,
                       struct collide_error *err);

/* Takes the next run of whole lines, about `want` bytes of a regular file and otherwise what has
 * arrived. Its length is 0 at the end. It is not NUL-terminated, may hold NULs, always ends in a
 * newline, and may be changed until the next call. `line` is the number of the first, for messages.
 *
 * The caller may give lines back, by lowering `taken`, and then pass their length as `held`: the
 * run has those and at least one line more, if there is one. */
bool source_lines(struct source *source, size_t held, size_t want, size_t line, struct text *out,
                  struct collide_error *err);

/* Lets the lines just taken outlast the next call, by trading buffers with the keeper, whose old
 * text is lost. The caller frees keeper->items in the end. */
bool source_keep_lines(struct source *source, char_array *keeper, struct collide_error *err);

/* Shows all the unread text. It is valid until the next call. */
bool source_rest(struct source *source, struct text *out, struct collide_error *err);

void source_close(struct source *source);

/* Reads a whole file. The caller frees out->bytes. */
bool source_read(const char *path, enum source_origin origin, const struct file_guard *guard,
                 struct text *out, struct collide_error *err);
