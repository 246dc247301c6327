/* Linked into a test build of the program. It fails the allocation numbered $COLLIDE_FAIL_AT, and
 * at exit writes to the file $COLLIDE_TALLY how many there were and how many were never freed.
 *
 * It stands in front of glibc's allocator, so that what Expat, zlib, zstd and libc itself allocate
 * fails too. Under AddressSanitizer it stands in front of that, which then finds the leaks. */
#include <errno.h>
#include <fcntl.h>
#include <iconv.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#ifdef COLLIDE_OVER_ASAN
#define UNDERLYING(name) __asm__("__interceptor_" #name)
#else
#define UNDERLYING(name) __asm__("__libc_" #name)
#endif

void *real_malloc(size_t size) UNDERLYING(malloc);
void *real_calloc(size_t count, size_t size) UNDERLYING(calloc);
void *real_realloc(void *memory, size_t size) UNDERLYING(realloc);
void real_free(void *memory) UNDERLYING(free);
void free_caches_of_libc(void) __asm__("__libc_freeres");

static bool started;
static long fail_at;
static atomic_long made, live;

static bool must_fail(void)
{
    if (started && ++made == fail_at) {
        errno = ENOMEM;
        return true;
    }
    return false;
}

static void *counted(void *memory)
{
    live += memory != NULL;
    return memory;
}

void *malloc(size_t size)
{
    return must_fail() ? NULL : counted(real_malloc(size));
}

void *calloc(size_t nmemb, size_t size)
{
    return must_fail() ? NULL : counted(real_calloc(nmemb, size));
}

void *realloc(void *ptr, size_t size)
{
    if (!ptr) {
        return malloc(size);
    }
    return must_fail() ? NULL : real_realloc(ptr, size ? size : 1);
}

void free(void *ptr)
{
    live -= ptr != NULL;
    real_free(ptr);
}

__attribute__((constructor)) static void start(void)
{
    const char *number = getenv("COLLIDE_FAIL_AT");
    fail_at = number ? strtol(number, NULL, 10) : 0;
    /* The loader never frees its record of a converter, so every run loads one alike. */
    iconv_close(iconv_open("UTF-8", "UTF-16LE"));
    started = true;
}

__attribute__((destructor)) static void finish(void)
{
    const char *path = getenv("COLLIDE_TALLY");
    int file = path ? open(path, O_WRONLY | O_CREAT | O_TRUNC, 0600) : -1;
    started = false;
#ifdef COLLIDE_OVER_ASAN
    live = 0;
#else
    free_caches_of_libc();
#endif
    char text[64];
    int length = snprintf(text, sizeof text, "%ld %ld\n", (long)made, (long)live);
    if (file >= 0 && write(file, text, (size_t)length) != length) {
        abort();
    }
}
