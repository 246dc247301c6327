/* One poll(2) loop feeds the child and drains both its outputs, so that no full pipe can stall
 * either side. */
#define _GNU_SOURCE /* NOLINT: glibc and musl declare prlimit() only with it */
#include "base/process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    STREAMS = 3, /* numbered as the child's descriptors */
    READ_BYTES = 64 * 1024,
};

struct child {
    const struct process_request *request;
    struct process_result *result;
    pid_t id;                           /* 0 before it starts, and once it has been waited for */
    int ours[STREAMS], theirs[STREAMS]; /* the ends of the pipes; -1 when closed */
    size_t written;
    int64_t deadline;
};

/* macOS has no pipe2(), so no thread may start a child while another's pipes lack close-on-exec. */
static pthread_mutex_t start_lock = PTHREAD_MUTEX_INITIALIZER;

static int64_t now_milliseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

static void close_end(int *end)
{
    if (*end >= 0) {
        close(*end);
    }
    *end = -1;
}

/* The ends get numbers past the standard streams, even if one of ours is closed. Gives an errno. */
static int open_pipe(int *read_end, int *write_end)
{
    int ends[2];
    if (pipe(ends) != 0) {
        return errno;
    }
    *read_end = fcntl(ends[0], F_DUPFD_CLOEXEC, STREAMS);
    *write_end = fcntl(ends[1], F_DUPFD_CLOEXEC, STREAMS);
    int fault = *read_end < 0 || *write_end < 0 ? errno : 0;
    close(ends[0]);
    close(ends[1]);
    return fault;
}

static int open_pipes(struct child *child)
{
    int fault = open_pipe(&child->theirs[STDIN_FILENO], &child->ours[STDIN_FILENO]);
    for (int stream = STDOUT_FILENO; !fault && stream < STREAMS; stream++) {
        fault = open_pipe(&child->ours[stream], &child->theirs[stream]);
    }
    if (!fault && fcntl(child->ours[STDIN_FILENO], F_SETFL, O_NONBLOCK) != 0) {
        fault = errno;
    }
    return fault;
}

static int spawn(struct child *child)
{
    posix_spawn_file_actions_t actions;
    int fault = posix_spawn_file_actions_init(&actions);
    if (fault) {
        return fault;
    }
    for (int stream = 0; !fault && stream < STREAMS; stream++) {
        fault = posix_spawn_file_actions_adddup2(&actions, child->theirs[stream], stream);
    }
    char *const *arguments = (char *const *)child->request->arguments;
    char *const environment[] = {NULL};
    pid_t id = 0;
    if (!fault) {
        fault = posix_spawnp(&id, arguments[0], &actions, NULL, arguments, environment);
    }
    child->id = fault ? 0 : id;
    posix_spawn_file_actions_destroy(&actions);
    return fault;
}

/* The limit on processor time ends a child that loops after we ourselves have been killed. A limit
 * that cannot be set is one that is lower already. */
static void limit_resources(const struct child *child)
{
#ifdef __linux__
    rlim_t bytes = child->request->most_memory;
    rlim_t seconds = child->request->most_milliseconds / 1000 + 2;
    (void)prlimit(child->id, RLIMIT_DATA, &(struct rlimit){bytes, bytes}, NULL);
    (void)prlimit(child->id, RLIMIT_CPU, &(struct rlimit){seconds, seconds}, NULL);
    (void)prlimit(child->id, RLIMIT_CORE, &(struct rlimit){0, 0}, NULL);
#else
    (void)child;
#endif
}

/* The child's end of its input stays open here too, so that a write never raises SIGPIPE. */
static int start(struct child *child)
{
    pthread_mutex_lock(&start_lock);
    int fault = open_pipes(child);
    if (!fault) {
        fault = spawn(child);
    }
    pthread_mutex_unlock(&start_lock);
    close_end(&child->theirs[STDOUT_FILENO]);
    close_end(&child->theirs[STDERR_FILENO]);
    child->deadline = now_milliseconds() + (int64_t)child->request->most_milliseconds;
    return fault;
}

static bool feed(struct child *child, struct collide_error *err)
{
    struct text input = child->request->input;
    ssize_t count = write(child->ours[STDIN_FILENO], input.bytes + child->written,
                          input.length - child->written);
    if (count < 0) {
        return errno == EAGAIN || errno == EINTR || error_system(err, "write", errno);
    }
    child->written += (size_t)count;
    if (child->written == input.length) {
        close_end(&child->ours[STDIN_FILENO]);
    }
    return true;
}

static bool drain(int *end, char_array *into, struct collide_error *err)
{
    if (!ARRAY_ROOM(into, (size_t)READ_BYTES + 1)) {
        return error_memory(err);
    }
    ssize_t count = read(*end, into->items + into->count, READ_BYTES);
    if (count < 0) {
        return errno == EINTR || error_system(err, "read", errno);
    }
    into->count += (size_t)count;
    into->items[into->count] = '\0';
    if (count == 0) {
        close_end(end);
    }
    return true;
}

static bool exchange(struct child *child, int milliseconds, struct collide_error *err)
{
    int *ours = child->ours;
    struct pollfd ends[STREAMS] = {
        {.fd = ours[STDIN_FILENO], .events = POLLOUT},
        {.fd = ours[STDOUT_FILENO], .events = POLLIN},
        {.fd = ours[STDERR_FILENO], .events = POLLIN},
    };
    if (poll(ends, STREAMS, milliseconds) < 0) {
        return errno == EINTR || error_system(err, "poll", errno);
    }
    if (ends[STDIN_FILENO].revents && !feed(child, err)) {
        return false;
    }
    if (ends[STDOUT_FILENO].revents && !drain(&ours[STDOUT_FILENO], &child->result->output, err)) {
        return false;
    }
    return !ends[STDERR_FILENO].revents || drain(&ours[STDERR_FILENO], &child->result->errors, err);
}

/* A child may close its outputs and go on, so this never blocks for long. */
static bool look_for_exit(struct child *child, struct collide_error *err)
{
    int status;
    pid_t ended = waitpid(child->id, &status, WNOHANG);
    if (ended == 0) {
        nanosleep(&(struct timespec){.tv_nsec = 200000}, NULL);
        return true;
    }
    child->id = 0;
    if (ended < 0) {
        return error_system(err, "waitpid", errno);
    }
    child->result->end = WIFEXITED(status) ? PROCESS_EXITED : PROCESS_SIGNALLED;
    child->result->code = WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status);
    return true;
}

/* Goes on until the child has ended, or has passed a limit. */
static bool attend(struct child *child, struct collide_error *err)
{
    struct process_result *result = child->result;
    bool ok = true;
    while (ok && child->id) {
        int64_t left = child->deadline - now_milliseconds();
        if (result->output.count + result->errors.count > child->request->most_output) {
            result->end = PROCESS_TOO_LOUD;
            break;
        }
        if (left <= 0) {
            result->end = PROCESS_TOO_SLOW;
            break;
        }
        bool is_open = child->ours[STDOUT_FILENO] >= 0 || child->ours[STDERR_FILENO] >= 0;
        ok = is_open ? exchange(child, (int)left, err) : look_for_exit(child, err);
    }
    return ok;
}

bool process_run(const struct process_request *request, struct process_result *out,
                 struct collide_error *err)
{
    *out = (struct process_result){.end = PROCESS_NOT_STARTED};
    if (!ARRAY_ROOM(&out->output, 1) || !ARRAY_ROOM(&out->errors, 1)) {
        return error_memory(err);
    }
    out->output.items[0] = out->errors.items[0] = '\0';
    struct child child = {request, out, .ours = {-1, -1, -1}, .theirs = {-1, -1, -1}};
    out->code = start(&child);
    bool ok = out->code != ENOMEM || error_memory(err);
    if (child.id) {
        limit_resources(&child);
        ok = attend(&child, err);
    }
    if (child.id) {
        kill(child.id, SIGKILL);
        while (waitpid(child.id, NULL, 0) < 0 && errno == EINTR) {
        }
    }
    for (int stream = 0; stream < STREAMS; stream++) {
        close_end(&child.ours[stream]);
        close_end(&child.theirs[stream]);
    }
    return ok;
}

void process_result_free(struct process_result *result)
{
    free(result->output.items);
    free(result->errors.items);
    *result = (struct process_result){0};
}
