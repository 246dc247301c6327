/* Linked into a test build of the program. It fails the allocation numbered $COLLIDE_FAIL_AT, and
 * at exit writes to the file $COLLIDE_TALLY how many were never freed. With $COLLIDE_STACKS it
 * writes to that file a hash of the call stack of each allocation, one a line.
 *
 * It stands in front of glibc's allocator, so that what Expat, zlib, zstd and libc itself allocate
 * fails too. Under AddressSanitizer it stands in front of that, which then finds the leaks. */
#include <errno.h>
#include <fcntl.h>
#include <iconv.h>
#include <inttypes.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#include <unwind.h>

#include "base/fnv.h"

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
extern const char program_start[] __asm__("__executable_start");
extern const char program_end[] __asm__("etext");

static bool started;
static long fail_at;
static atomic_long made, live;
static int stacks = -1;

static int create_named_by(const char *variable)
{
    const char *path = getenv(variable);
    return path ? open(path, O_WRONLY | O_CREAT | O_TRUNC | O_APPEND | O_CLOEXEC, 0600) : -1;
}

static void write_number(int file, uint64_t number)
{
    char text[32];
    int length = snprintf(text, sizeof text, "%" PRIu64 "\n", number);
    if (file >= 0 && write(file, text, (size_t)length) != length) {
        abort();
    }
}

/* Code is loaded at random, so of a library's address only its place in the page is the same in
 * every run. */
static _Unwind_Reason_Code hash_frame(struct _Unwind_Context *frame, void *context)
{
    uint64_t *hash = context;
    uintptr_t address = _Unwind_GetIP(frame);
    bool is_ours = address >= (uintptr_t)program_start && address < (uintptr_t)program_end;
    *hash = fnv_number(*hash, is_ours ? address - (uintptr_t)program_start : address % 4096);
    return _URC_NO_REASON;
}

static bool must_fail(void)
{
    if (started && stacks >= 0) {
        uint64_t hash = FNV_START;
        _Unwind_Backtrace(hash_frame, &hash);
        write_number(stacks, hash);
    }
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
    stacks = create_named_by("COLLIDE_STACKS");
    /* The loader never frees its record of a converter, so every run loads one alike. */
    iconv_close(iconv_open("UTF-8", "UTF-16LE"));
    started = true;
}

__attribute__((destructor)) static void finish(void)
{
    int tally = create_named_by("COLLIDE_TALLY");
    started = false;
#ifdef COLLIDE_OVER_ASAN
    live = 0;
#else
    free_caches_of_libc();
#endif
    write_number(tally, live > 0 ? (uint64_t)live : 0);
}
