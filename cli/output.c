#include "output.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* The drafts to remove if a signal ends the run: one of the results, and one of a baseline. */
static char *_Atomic drafts[2];

static void remove_drafts(int signal_number)
{
    for (size_t i = 0; i < 2; i++) {
        const char *draft = drafts[i];
        if (draft) {
            unlink(draft);
        }
    }
    signal(signal_number, SIG_DFL);
    raise(signal_number);
}

static void watch_draft(char *draft)
{
    static const int endings[] = {SIGHUP, SIGINT, SIGTERM, SIGPIPE};
    drafts[drafts[0] != NULL] = draft;
    for (size_t i = 0; i < sizeof endings / sizeof *endings; i++) {
        if (signal(endings[i], remove_drafts) == SIG_IGN) {
            signal(endings[i], SIG_IGN);
        }
    }
}

static bool fail_write(const struct output *out, struct collide_error *err)
{
    return error_set(err, "%s: cannot write: %s", out->name, strerror(errno ? errno : EIO));
}

static void release(struct output *out)
{
    for (size_t i = 0; i < 2; i++) {
        drafts[i] = drafts[i] == out->draft ? NULL : drafts[i];
    }
    free(out->draft);
    free(out->target);
    out->draft = out->target = NULL;
}

static mode_t mode_of_new_file(void)
{
    mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

/* `existing` is what the path leads to now, or NULL. A symbolic link stays one. */
static bool open_draft(struct output *out, const char *path, const struct stat *existing,
                       struct collide_error *err)
{
    out->target = existing ? realpath(path, NULL) : strdup(path);
    size_t size = out->target ? strlen(out->target) + sizeof ".XXXXXX" : 0;
    out->draft = size ? malloc(size) : NULL;
    int descriptor = -1;
    if (out->draft && (!existing || access(path, W_OK) == 0)) {
        snprintf(out->draft, size, "%s.XXXXXX", out->target);
        descriptor = mkstemp(out->draft);
    }
    if (descriptor >= 0) {
        watch_draft(out->draft);
        (void)fchmod(descriptor, existing ? existing->st_mode & 0777 : mode_of_new_file());
        out->stream = fdopen(descriptor, "w");
    }
    if (out->stream) {
        return true;
    }
    fail_write(out, err);
    if (descriptor >= 0) {
        close(descriptor);
        unlink(out->draft);
    }
    release(out);
    return false;
}

static bool is_stdout(const struct stat *file)
{
    struct stat info;
    return fstat(STDOUT_FILENO, &info) == 0 && info.st_dev == file->st_dev &&
           info.st_ino == file->st_ino;
}

bool output_open(struct output *out, const char *path, struct collide_error *err)
{
    bool named = path && strcmp(path, "-") != 0;
    *out = (struct output){.name = named ? path : "stdout"};
    struct stat info;
    bool exists = named && stat(path, &info) == 0;
    if (!named || (exists && is_stdout(&info))) {
        out->stream = stdout;
        return true;
    }
    if (exists && !S_ISREG(info.st_mode)) {
        out->stream = fopen(path, "w"); /* a device or a pipe cannot be replaced */
        return out->stream || fail_write(out, err);
    }
    return open_draft(out, path, exists ? &info : NULL, err);
}

/* A stream remembers that a write failed, but not why, so then it is made to fail once more. */
static bool flush(FILE *stream)
{
    errno = 0;
    if (ferror(stream)) {
        putc('\n', stream);
    }
    return fflush(stream) == 0 && !ferror(stream);
}

bool output_close(struct output *out, bool keep, struct collide_error *err)
{
    bool ok = flush(out->stream) || fail_write(out, err);
    if (out->draft && keep && ok) {
        ok = fsync(fileno(out->stream)) == 0 || errno == EINVAL || fail_write(out, err);
    }
    if (out->stream != stdout && fclose(out->stream) != 0 && ok) {
        ok = fail_write(out, err);
    }
    if (out->draft && keep && ok) {
        ok = rename(out->draft, out->target) == 0 || fail_write(out, err);
    }
    if (out->draft && !(keep && ok)) {
        unlink(out->draft);
    }
    release(out);
    out->stream = NULL;
    return ok;
}
