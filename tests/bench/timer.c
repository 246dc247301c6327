/* timer RUNS COMMAND...: runs the command that many times, and prints on standard error the mean
 * CPU and wall seconds, the peak kilobytes and the last exit status. A child's peak starts from its
 * parent's, so a Python parent could not measure a small program. */
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include "clock.h"

extern char **environ;

static double seconds_of(struct timeval time)
{
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

int main(int argc, char **argv)
{
    long runs = argc > 2 ? strtol(argv[1], NULL, 10) : 0;
    if (runs < 1) {
        fputs("usage: timer RUNS COMMAND...\n", stderr);
        return 2;
    }
    int status = 0;
    double start = seconds_on(CLOCK_MONOTONIC);
    for (long i = 0; i < runs; i++) {
        pid_t child;
        if (posix_spawn(&child, argv[2], NULL, NULL, argv + 2, environ) != 0 ||
            waitpid(child, &status, 0) != child) {
            fprintf(stderr, "timer: cannot run %s\n", argv[2]);
            return 2;
        }
    }
    double wall = seconds_on(CLOCK_MONOTONIC) - start;
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    double cpu = seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime);
    fprintf(stderr, "%.9f %.9f %ld %d\n", cpu / (double)runs, wall / (double)runs, usage.ru_maxrss,
            WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status));
    return 0;
}
