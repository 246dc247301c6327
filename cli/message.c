/* Messages and progress, on standard error. */
#include "output.h"

#include <pthread.h>
#include <stdarg.h>
#include <time.h>
#include <unistd.h>

#include "base/escape.h"

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static double next_progress; /* when to show it next; 0 before the first call */
static bool progress_shown;

static void erase_progress(void)
{
    if (progress_shown) {
        fputs("\r\033[K", stderr);
        fflush(stderr);
        progress_shown = false;
    }
}

void print_error(const char *format, ...)
{
    static char buffer[4096];
    static bool buffered;
    char message[2048];
    va_list args;
    va_start(args, format);
    vsnprintf(message, sizeof message, format, args);
    va_end(args);

    pthread_mutex_lock(&lock);
    fflush(stdout); /* so that results and messages appear in the order they came about */
    erase_progress();
    if (!buffered) { /* one write a message keeps those of parallel runs apart */
        buffered = setvbuf(stderr, buffer, _IOFBF, sizeof buffer) == 0;
    }
    fputs("collide: ", stderr);
    escape_plain(stderr, message);
    putc('\n', stderr);
    fflush(stderr);
    pthread_mutex_unlock(&lock);
}

void print_errors(string_array warnings)
{
    for (size_t i = 0; i < warnings.count; i++) {
        print_error("%s", warnings.items[i]);
    }
}

void progress_show(size_t done, size_t total, const char *what)
{
    struct timespec clock;
    clock_gettime(CLOCK_MONOTONIC, &clock);
    double now = (double)clock.tv_sec + (double)clock.tv_nsec / 1e9;
    pthread_mutex_lock(&lock);
    if (next_progress == 0) {
        next_progress = now + 1;
    } else if (now >= next_progress) {
        next_progress = now + 0.2;
        progress_shown = isatty(STDERR_FILENO);
        if (progress_shown && total) {
            fprintf(stderr, "\rcollide: %zu of %zu %s\033[K", done, total, what);
        } else if (progress_shown) {
            fprintf(stderr, "\rcollide: %zu %s\033[K", done, what);
        }
        fflush(stderr);
    }
    pthread_mutex_unlock(&lock);
}

void progress_show_maps(size_t done, size_t total)
{
    progress_show(done, total, "maps");
}

void progress_clear(void)
{
    pthread_mutex_lock(&lock);
    erase_progress();
    pthread_mutex_unlock(&lock);
}
