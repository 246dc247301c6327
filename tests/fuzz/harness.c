#include "harness.h"

#include <dirent.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/hash_table.h"
#include "base/limits.h"
#include "base/text.h"
#include "command.h"
#include "load/load.h"

/* In an input, this and a name on a line begin a further file, such as a tileset. */
#define NEXT_FILE "\n@@file "

enum {
    MOST_FILES = 16,
    MOST_WORDS = 16,
    SMALL_CELLS = 4096,
    SMALL_ITEMS = 100,
    MOST_CONSTRUCTS = 2048,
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
    options_free(&options);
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

/* The mutator. Changes of a few bytes never build deep nesting, as one level more covers no new
 * code. So now and then it takes a balanced construct, and repeats it or the text that encloses it.
 * The second is the random recursive mutation of grammar fuzzers, with brackets for a grammar. */

/* A JSON object or array, WKT parentheses with their keyword, or an XML element. */
struct construct {
    size_t start, end;             /* `end` is 0 until it is closed */
    size_t inner_start, inner_end; /* between the brackets or tags */
    uint64_t role; /* a hash of its tag or key; a member of a list takes it from the list */
    struct construct *parent;
};

struct mutation {
    const char *text;
    size_t size;
    struct construct constructs[MOST_CONSTRUCTS];
    size_t count;
    unsigned seed;
    char *out;
    size_t used, room;
};

static size_t roll(struct mutation *mutation, size_t choices)
{
    return (size_t)rand_r(&mutation->seed) % choices;
}

/* The end of the string, tag or single character that begins at `at`. */
static size_t token_end(const char *text, size_t at, size_t size)
{
    if (text[at] != '"' && text[at] != '<') {
        return at + 1;
    }
    char closer = text[at] == '<' ? '>' : '"';
    for (at++; at < size && text[at] != closer;) {
        at += text[at] == '\\' ? 2 : 1;
    }
    return min_size(at + 1, size);
}

static size_t keyword_start(const char *text, size_t at)
{
    while (at > 0 && (is_letter(text[at - 1]) || text[at - 1] == ' ')) {
        at--;
    }
    return at;
}

/* A hash of the letters at the start of the text, which goes on with something else. */
static uint64_t hash_word(const char *text)
{
    size_t length = 0;
    while (is_letter(text[length])) {
        length++;
    }
    return hash_bytes(0, text, length);
}

static void find_constructs(struct mutation *mutation)
{
    const char *text = mutation->text;
    struct construct *open = NULL;
    uint64_t key = 0;
    for (size_t at = 0, end; at < mutation->size && mutation->count < MOST_CONSTRUCTS; at = end) {
        end = token_end(text, at, mutation->size);
        char first = text[at];
        bool is_tag = first == '<' && end - at > 2 && text[end - 1] == '>';
        if (is_tag || (first == '"' && end < mutation->size && text[end] == ':')) {
            key = hash_word(text + at + 1);
        }
        if (first == '{' || first == '[' || first == '(' || (is_tag && is_letter(text[at + 1]))) {
            size_t start = first == '(' ? keyword_start(text, at) : at;
            bool in_list = open && !is_tag && text[open->start] != '{';
            uint64_t role = in_list ? open->role + 1 : key;
            mutation->constructs[mutation->count] = (struct construct){
                .start = start, .inner_start = end, .role = role, .parent = open};
            open = &mutation->constructs[mutation->count++];
        }
        bool ends_element = is_tag && (text[at + 1] == '/' || text[end - 2] == '/');
        if (open && (first == '}' || first == ']' || first == ')' || ends_element)) {
            open->inner_end = at;
            open->end = end;
            open = open->parent;
        }
    }
}

/* Appends a part of the text, without its indentation, as far as there is room. */
static void copy_part(struct mutation *mutation, size_t from, size_t to)
{
    for (size_t at = from; at < to && mutation->used < mutation->room; at++) {
        if (at == from || !is_space(mutation->text[at]) || !is_space(mutation->text[at - 1])) {
            mutation->out[mutation->used++] = mutation->text[at];
        }
    }
}

struct text_span {
    size_t start, end;
};

/* The construct with the other members of its list, if it stands in one. */
static struct text_span with_siblings(const struct mutation *mutation,
                                      const struct construct *construct)
{
    const struct construct *list = construct->parent;
    if (list && list->end > 0 && mutation->text[list->start] != '{') {
        return (struct text_span){list->inner_start, list->inner_end};
    }
    return (struct text_span){construct->start, construct->end};
}

/* Copies the text, with the parts of `outer` before and after `inner` `times` over. Siblings are
 * left out, so that many levels fit. */
static void copy_nested(struct mutation *mutation, const struct construct *inner,
                        const struct construct *outer, size_t times)
{
    struct text_span hole = with_siblings(mutation, inner);
    struct text_span replaced = with_siblings(mutation, outer);
    copy_part(mutation, 0, replaced.start);
    for (size_t i = 0; i < times; i++) {
        copy_part(mutation, outer->start, hole.start);
    }
    copy_part(mutation, inner->start, inner->end);
    for (size_t i = 0; i < times; i++) {
        copy_part(mutation, hole.end, outer->end);
    }
    copy_part(mutation, replaced.end, mutation->size);
}

static void copy_repeated(struct mutation *mutation, const struct construct *construct,
                          size_t times)
{
    copy_part(mutation, 0, construct->end);
    for (size_t i = 0; i < times && mutation->used < mutation->room; i++) {
        if (mutation->text[construct->start] != '<') {
            mutation->out[mutation->used++] = ',';
        }
        copy_part(mutation, construct->start, construct->end);
    }
    copy_part(mutation, construct->end, mutation->size);
}

/* Looks, from a random place on, for a construct inside another of its role, such as a layer in a
 * layer. That shows where the grammar is recursive. */
static bool find_recursion(struct mutation *mutation, const struct construct **inner,
                           const struct construct **outer)
{
    size_t first = roll(mutation, mutation->count);
    for (size_t i = 0; i < mutation->count; i++) {
        const struct construct *construct = &mutation->constructs[(first + i) % mutation->count];
        for (const struct construct *around = construct->parent; around; around = around->parent) {
            if (around->role == construct->role) {
                *inner = construct;
                *outer = around;
                return true;
            }
        }
    }
    return false;
}

/* Fills `out`, and tells whether it found a construct and the result fits. */
static bool multiply_construct(struct mutation *mutation)
{
    find_constructs(mutation);
    if (mutation->count == 0) {
        return false;
    }
    const struct construct *inner = &mutation->constructs[roll(mutation, mutation->count)];
    const struct construct *outer = inner;
    if (roll(mutation, 2) == 0 || !find_recursion(mutation, &inner, &outer)) {
        for (size_t levels = roll(mutation, 4); levels > 0 && outer->parent; levels--) {
            outer = outer->parent;
        }
    }
    if (outer->end == 0) {
        return false;
    }
    bool near_limit = roll(mutation, 2) == 0;
    size_t times = near_limit ? MAX_NESTING - 5 + roll(mutation, 20)
                              : 2 + roll(mutation, (size_t)2 << roll(mutation, 11));
    if (outer == inner) {
        copy_repeated(mutation, inner, times);
    } else {
        copy_nested(mutation, inner, outer, times);
    }
    return mutation->used < mutation->room;
}

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size);

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed)
{
    struct mutation mutation = {
        .text = (const char *)data, .size = size, .seed = seed, .room = max_size};
    mutation.out = roll(&mutation, 8) == 0 ? malloc(max_size) : NULL;
    if (mutation.out && multiply_construct(&mutation)) {
        size = mutation.used;
        memcpy(data, mutation.out, size);
    } else {
        size = LLVMFuzzerMutate(data, size, max_size);
    }
    free(mutation.out);
    return size;
}
