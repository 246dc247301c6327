#include "load/convert/conversions.h"

#include <errno.h>
#include <pthread.h>
#include <string.h>
#include <sys/stat.h>

#include "base/hash_table.h"
#include "base/parallel.h"
#include "base/text.h"
#include "format/json_scan.h"
#include "load/convert/jq.h"
#include "load/scene/stream.h"

enum {
    AHEAD_EACH_THREAD = 4 /* files that are converted in one go */
};

struct prepared_filter {
    struct jq_program program;
    bool is_ready;
    struct collide_error fault; /* why it is not */
};

/* What one filter has made of one file. */
struct conversion {
    pthread_mutex_t lock;    /* for all below; it is held while jq runs */
    struct jq_output output; /* zeroed until then, and once it has been handed over */
    struct collide_error *fault;
    bool is_kept;
};

struct conversions {
    const struct converters *converters;
    bool keeps_all;
    string_array expected;
    struct hash_table positions; /* from each of those paths to the size_t of its place */

    pthread_mutex_t lock; /* for all below */
    struct arena arena;
    struct hash_table by_filter, by_file;
    ARRAY(struct conversion *) all;
};

struct conversions *conversions_new(const struct converters *converters)
{
    struct conversions *conversions = malloc(sizeof *conversions);
    if (conversions) {
        *conversions = (struct conversions){converters, .lock = PTHREAD_MUTEX_INITIALIZER};
    }
    return conversions;
}

void conversions_free(struct conversions *conversions)
{
    if (!conversions) {
        return;
    }
    for (size_t i = 0; i < conversions->all.count; i++) {
        struct conversion *conversion = conversions->all.items[i];
        pthread_mutex_destroy(&conversion->lock);
        jq_output_free(&conversion->output);
        free(conversion->fault);
    }
    pthread_mutex_destroy(&conversions->lock);
    arena_free(&conversions->arena);
    free(conversions);
}

const struct converters *conversions_converters(const struct conversions *conversions)
{
    static const struct converters none = {0};
    return conversions ? conversions->converters : &none;
}

bool conversions_expect(struct conversions *conversions, const char *path)
{
    if (!converters_exist(conversions_converters(conversions))) {
        return true;
    }
    struct arena *arena = &conversions->arena;
    void **slot = hash_table_slot(&conversions->positions, arena, path, strlen(path));
    if (slot && !*slot) {
        size_t position = conversions->expected.count;
        const char *copy = arena_strdup(arena, path);
        if (copy && ARRAY_PUSH_IN(arena, &conversions->expected, copy)) {
            *slot = arena_copy(arena, &position, sizeof position);
        }
    }
    return !arena->failed;
}

void conversions_keep_all(struct conversions *conversions)
{
    if (conversions) {
        conversions->keeps_all = true;
    }
}

bool conversions_choose(const struct source *source, const struct load_options *options,
                        const struct jq_filter **out, struct collide_error *err)
{
    const struct conversions *conversions = options->conversions;
    *out = NULL;
    if (!converters_exist(conversions_converters(conversions))) {
        return true;
    }
    return converters_choose(conversions->converters, source, options->purpose, out, err);
}

/* The lock is held. A filter may come through a pipe, which can be read only once. */
static const struct prepared_filter *prepare_once(const struct load_options *options,
                                                  const struct jq_filter *filter)
{
    struct arena *arena = &options->conversions->arena;
    uintptr_t key = (uintptr_t)filter;
    void **slot = hash_table_slot(&options->conversions->by_filter, arena, &key, sizeof key);
    if (slot && !*slot) {
        struct prepared_filter *made = *slot = ARENA_NEW(arena, struct prepared_filter, 1);
        if (made) {
            made->is_ready =
                jq_prepare(filter, options->guard, arena, &made->program, &made->fault);
        }
    }
    return slot ? *slot : NULL;
}

/* The lock is held. */
static struct conversion *find_conversion(struct conversions *conversions, const struct stat *file,
                                          const struct jq_filter *filter)
{
    struct arena *arena = &conversions->arena;
    const uint64_t key[] = {(uint64_t)file->st_dev, file->st_ino, (uintptr_t)filter};
    void **slot = hash_table_slot(&conversions->by_file, arena, key, sizeof key);
    if (slot && !*slot) {
        const struct conversion blank = {.lock = PTHREAD_MUTEX_INITIALIZER};
        struct conversion *made = arena_copy(arena, &blank, sizeof blank);
        if (made && ARRAY_PUSH_IN(arena, &conversions->all, made)) {
            *slot = made;
        }
    }
    return slot ? *slot : NULL;
}

/* One source on its way through a filter. */
struct passage {
    struct text text;
    const struct jq_program *program;
    struct conversion *conversion;
};

static bool begin_passage(struct source *source, const struct jq_filter *filter,
                          const struct load_options *options, struct passage *out,
                          struct collide_error *err)
{
    struct stat file;
    if (fstat(source->descriptor, &file) != 0) {
        error_system(err, source->name, errno);
        return false;
    }
    if (!source_rest(source, &out->text, err)) {
        return false;
    }
    if (!*skip_spaces(out->text.bytes)) {
        return error_set(err, "%s: is empty; expected JSON for %s", source->name, filter->path);
    }
    pthread_mutex_lock(&options->conversions->lock);
    const struct prepared_filter *prepared = prepare_once(options, filter);
    out->conversion = find_conversion(options->conversions, &file, filter);
    pthread_mutex_unlock(&options->conversions->lock);
    if (!prepared || !out->conversion) {
        return error_memory(err);
    }
    out->program = &prepared->program;
    if (!prepared->is_ready) {
        *err = prepared->fault;
        return error_at(err, source->name, 0);
    }
    return true;
}

/* The conversion's lock is held. */
static bool run_once(const struct passage *passage, struct collide_error *err)
{
    struct conversion *conversion = passage->conversion;
    if (conversion->fault) {
        *err = *conversion->fault;
        return false;
    }
    if (conversion->output.text.bytes ||
        jq_run(passage->program, passage->text, &conversion->output, err)) {
        return true;
    }
    conversion->fault = malloc(sizeof *err);
    if (!conversion->fault) {
        return error_memory(err);
    }
    *conversion->fault = *err;
    return false;
}

struct look_ahead {
    const struct load_options *options;
    const char *const *paths;
};

/* Whatever goes wrong is met again when the file's turn comes. */
static void convert_ahead(void *context, size_t job, size_t worker)
{
    (void)worker;
    const struct look_ahead *ahead = context;
    const struct load_options *options = ahead->options;
    struct collide_error ignored;
    struct source source;
    const struct jq_filter *filter;
    struct passage passage;
    if (source_open(&source, ahead->paths[job], SOURCE_REFERRED, options->guard, &ignored) &&
        conversions_choose(&source, options, &filter, &ignored) && filter &&
        begin_passage(&source, filter, options, &passage, &ignored)) {
        pthread_mutex_lock(&passage.conversion->lock);
        (void)run_once(&passage, &ignored);
        pthread_mutex_unlock(&passage.conversion->lock);
    }
    source_close(&source);
}

static void convert_expected(const char *path, struct conversion *conversion,
                             const struct load_options *options)
{
    const struct conversions *conversions = options->conversions;
    const size_t *position = hash_table_get(&conversions->positions, path, strlen(path));
    pthread_mutex_lock(&conversion->lock);
    bool is_done = conversion->output.text.bytes || conversion->fault;
    pthread_mutex_unlock(&conversion->lock);
    size_t left = position ? conversions->expected.count - *position : 0;
    if (left > 1 && !is_done) {
        struct look_ahead ahead = {options, conversions->expected.items + *position};
        parallel_for(options->threads, min_size(left, options->threads * AHEAD_EACH_THREAD),
                     convert_ahead, &ahead);
    }
}

/* The conversion's lock is held. */
static bool hand_over(struct conversion *conversion, struct jq_output *out,
                      struct collide_error *err)
{
    const struct jq_output *made = &conversion->output;
    *out = *made;
    if (!conversion->is_kept) {
        conversion->output = (struct jq_output){0};
        return true;
    }
    out->text.bytes = strdup(made->text.bytes);
    out->remark = made->remark ? strdup(made->remark) : NULL;
    return (out->text.bytes && (out->remark || !made->remark)) || error_memory(err);
}

/* Once jq has failed: if the map is not JSON, our own parser says so in the map's own lines. */
static bool find_syntax_error(const char *file, struct text text, struct collide_error *err)
{
    const char *first = skip_spaces(text.bytes);
    if (strspn(first, "{[") && strspn(skip_spaces(json_skip_value(first)), "{[")) {
        return false; /* jq takes several values in a row */
    }
    struct arena tree = {0};
    struct json doc;
    struct collide_error fault;
    bool found = !json_parse_any(&doc, &tree, file, text.bytes, text.length, &fault);
    arena_free(&tree);
    if (found) {
        *err = fault;
    }
    return found;
}

static bool read_output(struct map *map, const struct jq_output *output,
                        const struct jq_filter *filter, const struct load_options *options,
                        struct collide_error *err)
{
    if (!scene_read_converted(map, output->text, options, err)) {
        return error_append(err, " (in the output of %s)", filter->path);
    }
    if (!output->remark) {
        return true;
    }
    const char *note =
        arena_printf(&map->arena, "%s: note: %s: %s", map->file, filter->path, output->remark);
    return (note && ARRAY_PUSH_IN(&map->arena, &map->warnings, note)) || error_memory(err);
}

bool conversions_read(struct map *map, struct source *source, const struct jq_filter *filter,
                      const struct load_options *options, struct collide_error *err)
{
    struct passage passage;
    if (!begin_passage(source, filter, options, &passage, err)) {
        return false;
    }
    struct conversion *conversion = passage.conversion;
    bool is_operand = options->purpose == LOAD_OPERAND;
    if (is_operand && options->threads > 1) {
        convert_expected(source->name, conversion, options);
    }
    struct jq_output output = {0};
    pthread_mutex_lock(&conversion->lock);
    conversion->is_kept |= !is_operand || options->conversions->keeps_all;
    bool ok = run_once(&passage, err) && hand_over(conversion, &output, err);
    pthread_mutex_unlock(&conversion->lock);
    if (ok) {
        source_close(source); /* so that the text and the map are never held together */
        ok = read_output(map, &output, filter, options, err);
    } else if (find_syntax_error(map->file, passage.text, err)) {
        error_append(err, " (in the input of %s)", filter->path);
    } else {
        error_within(err, "%s: %s", map->file, filter->path);
    }
    jq_output_free(&output);
    return ok;
}
