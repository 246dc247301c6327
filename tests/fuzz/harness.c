#include "harness.h"

#include <dirent.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "command.h"
#include "load/load.h"

/* In an input, this and a name on a line begin a further file, such as a tileset. */
#define NEXT_FILE "\n@@file "

enum {
    MOST_FILES = 16,
    MOST_WORDS = 16,
    SMALL_CELLS = 4096,
    SMALL_ITEMS = 100,
};

static char folder[PATH_MAX / 2];
static bool confining;
static FILE *sink;

struct path {
    char text[PATH_MAX];
};

static struct path confined(const char *path)
{
    struct path out;
    const char *name = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
    if (confining) {
        snprintf(out.text, sizeof out.text, "%s/%s", folder, strcmp(name, "..") ? name : ".");
    } else {
        snprintf(out.text, sizeof out.text, "%s", path);
    }
    return out;
}

/* The linker's --wrap sends the program's calls here. */
#define WRAP(type, name, parameters, arguments)              \
    type real_##name parameters __asm__("__real_" #name);    \
    type wrapped_##name parameters __asm__("__wrap_" #name); \
    type wrapped_##name parameters                           \
    {                                                        \
        return real_##name arguments; /* NOLINT: a call */   \
    }

WRAP(int, open, (const char *path, int flags, mode_t mode), (confined(path).text, flags, mode))
WRAP(int, stat, (const char *path, struct stat *info), (confined(path).text, info))
WRAP(int, access, (const char *path, int mode), (confined(path).text, mode))
WRAP(DIR *, opendir, (const char *path), (confining ? folder : path))
WRAP(char *, realpath, (const char *path, char *out), (confined(path).text, out))

_Noreturn void harness_fail(const char *what)
{
    printf("fuzz: failed: %s\n", what);
    fflush(stdout);
    abort();
}

void harness_store(const char *name, const void *bytes, size_t size)
{
    FILE *file = fopen(confined(name).text, "wb");
    if (file) {
        fwrite(bytes, 1, size, file);
        fclose(file);
    }
}

void harness_run(const char *command_line)
{
    char line[256];
    char *words[MOST_WORDS + 1] = {"collide"};
    int count = 1;
    snprintf(line, sizeof line, "%s --threads 1", command_line);
    for (char *word = strtok(line, " "); word && count < MOST_WORDS; word = strtok(NULL, " ")) {
        words[count++] = word;
    }
    struct options options = {0};
    struct collide_error err = {0};
    optind = 1;
    harness_require(options_parse(&options, count, words, &err), err.message);
    struct output out = {.stream = sink, .name = "sink"};
    options.command->run(&options, &out);
    arena_free(&options.arena);
}

void harness_use_map(size_t choice)
{
    static const char *const uses[] = {
        "list " INPUT,
        "list --json " INPUT,
        "list --format wkt " INPUT,
        "list --format geojson " INPUT,
        "list --summary " INPUT,
        "pairs --json --relation overlaps " INPUT,
        "query --json circle:20,20,30 " INPUT,
        "test --json polygon:0,0,90,10,40,70 " INPUT,
        "check " INPUT,
        "check --format sarif " INPUT,
        "check --format html " INPUT,
        "draw " INPUT,
    };
    struct map map = {0};
    struct collide_error err = {0};
    if (!map_load(&map, INPUT, &(struct load_options){0}, &err)) {
        harness_require(err.status != COLLIDE_OK && err.message[0], "a refusal has a message");
        return;
    }
    size_t items = 0;
    for (size_t i = 0; i < map.spaces.count; i++) {
        items += map.spaces.items[i]->entries.count;
    }
    bool is_small = map.cell_count <= SMALL_CELLS && items <= SMALL_ITEMS;
    map_free(&map);
    if (is_small) {
        harness_run(uses[choice % COUNT_OF(uses)]);
    }
}

static void empty_folder(void)
{
    DIR *listing = opendir(".");
    for (const struct dirent *entry; listing && (entry = readdir(listing));) {
        unlinkat(dirfd(listing), entry->d_name, 0);
    }
    if (listing) {
        closedir(listing);
    }
}

static size_t find_next_file(const char *text, size_t from, size_t size)
{
    while (from < size && strncmp(text + from, NEXT_FILE, strlen(NEXT_FILE)) != 0) {
        from++;
    }
    return from;
}

/* Stores each file of the input, and gives the size of the first. */
static size_t store_files(char *text, size_t size)
{
    size_t first = find_next_file(text, 0, size);
    size_t at = first;
    for (int count = 1; at < size && count < MOST_FILES; count++) {
        char *name = text + at + strlen(NEXT_FILE);
        size_t end = find_next_file(text, at + 1, size);
        size_t content = (size_t)(name - text) + strcspn(name, "\n") + 1;
        if (content <= end) {
            text[content - 1] = '\0';
            harness_store(name, text + content, end - content);
        }
        at = end;
    }
    harness_store(INPUT, text, first);
    return first;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (!sink) {
        const char *parent = getenv("TMPDIR");
        snprintf(folder, sizeof folder, "%s/collide-fuzz-XXXXXX", parent ? parent : "/tmp");
        sink = fopen("/dev/null", "w");
        harness_require(sink && mkdtemp(folder), "there is a folder to work in");
    }
    char *text = calloc(size + 1, 1);
    harness_require(text != NULL, "there is memory");
    memcpy(text, data, size);
    confining = true;
    size_t length = store_files(text, size);
    text[length] = '\0';
    fuzz_target((struct text){text, length});
    empty_folder();
    confining = false;
    free(text);
    return 0;
}
