/* Reads the settings of nodes and resources by their types, and words the reader's errors. */
#include <stdio.h>
#include <string.h>

#include "load/godot/reader.h"

bool godot_fail_at(struct godot_reader *reader, const struct godot_file *file, size_t line)
{
    if (!reader->failed) {
        error_at(reader->err, file->place.path, line);
    }
    reader->failed = true;
    return false;
}

bool godot_fail(struct godot_reader *reader, const struct godot_file *file, size_t line,
                const char *format, ...)
{
    if (reader->failed) {
        return false;
    }
    char what[sizeof reader->err->message];
    va_list args;
    va_start(args, format);
    vsnprintf(what, sizeof what, format, args);
    va_end(args);
    error_set(reader->err, "%s", what);
    return godot_fail_at(reader, file, line);
}

bool godot_fail_memory(struct godot_reader *reader)
{
    reader->failed = true;
    return error_memory(reader->err);
}

bool godot_warn_unread(struct godot_reader *reader, size_t line, const char *format, ...)
{
    if (reader->failed) {
        return false;
    }
    char what[sizeof reader->err->message];
    va_list args;
    va_start(args, format);
    vsnprintf(what, sizeof what, format, args);
    va_end(args);
    return import_warn_unread(&reader->import, reader->level->file, line, what, reader->err) ||
           godot_fail_memory(reader);
}

bool godot_count_settings(struct godot_reader *reader, size_t count, struct origin where)
{
    reader->setting_count += count;
    return reader->setting_count <= MAX_SCENE_SETTINGS ||
           godot_fail(reader, where.file, where.section->line,
                      "with all that it instances, %s passes the limit of %zu settings",
                      reader->level->file, MAX_SCENE_SETTINGS);
}

struct setting node_setting(const struct node *node, const char *key)
{
    for (size_t i = node->origins.count; i > 0; i--) {
        struct origin origin = node->origins.items[i - 1];
        const struct key_value *pair = section_find(origin.section->body, key);
        if (pair) {
            return (struct setting){origin.file, pair, (uint64_t)i << 32 | pair->position};
        }
    }
    return (struct setting){0};
}

struct setting resource_setting(struct resource resource, const char *key, ...)
{
    char text[120];
    va_list args;
    va_start(args, key);
    vsnprintf(text, sizeof text, key, args);
    va_end(args);
    const struct section *section = resource.origin.section;
    const struct key_value *pair = section ? section_find(section->body, text) : NULL;
    return (struct setting){resource.origin.file, pair, pair ? (uint64_t)pair->position + 1 : 0};
}

bool setting_fail(struct godot_reader *reader, struct setting setting, const char *what)
{
    return godot_fail(reader, setting.file, setting.pair->line, "%.100s: expected %s",
                      setting.pair->key, what);
}

double setting_number(struct godot_reader *reader, struct setting setting, double fallback)
{
    if (!setting_is_given(setting)) {
        return fallback;
    }
    const struct variant *value = &setting.pair->value;
    if (value->type != VARIANT_NUMBER && value->type != VARIANT_BOOL) {
        setting_fail(reader, setting, "a number, true or false");
        return fallback;
    }
    return value->number;
}

bool setting_flag(struct godot_reader *reader, struct setting setting, bool fallback)
{
    return setting_number(reader, setting, fallback) != 0;
}

uint32_t setting_bits(struct godot_reader *reader, struct setting setting, uint32_t fallback)
{
    double number = setting_number(reader, setting, fallback);
    if (!(number >= INT32_MIN && number <= UINT32_MAX)) {
        setting_fail(reader, setting, "a number of 32 bits");
        return fallback;
    }
    return (uint32_t)(int64_t)number;
}

int setting_choice(struct godot_reader *reader, struct setting setting, int count, int fallback)
{
    double number = setting_number(reader, setting, fallback);
    if (!(number >= 0 && number < count)) {
        godot_fail(reader, setting.file, setting.pair->line, "%.100s: expected 0 to %d, found %g",
                   setting.pair->key, count - 1, number);
        return fallback;
    }
    return (int)number;
}

const double *setting_numbers(struct godot_reader *reader, struct setting setting, size_t count,
                              const char *what)
{
    if (!setting_is_given(setting)) {
        return NULL;
    }
    const struct variant *value = &setting.pair->value;
    if (value->type != VARIANT_NUMBERS || value->count != count) {
        setting_fail(reader, setting, what);
        return NULL;
    }
    return value->numbers;
}

struct point setting_point(struct godot_reader *reader, struct setting setting,
                           struct point fallback)
{
    const double *xy = setting_numbers(reader, setting, 2, "a Vector2");
    return xy ? (struct point){xy[0], xy[1]} : fallback;
}

struct affine setting_transform(struct godot_reader *reader, struct setting setting,
                                struct affine fallback)
{
    const double *m = setting_numbers(reader, setting, 6, "a Transform2D");
    return m ? (struct affine){m[0], m[2], m[1], m[3], m[4], m[5]} : fallback;
}

const char *setting_node_path(struct setting setting)
{
    const struct variant *call = setting.pair ? &setting.pair->value : NULL;
    bool is_path = call && call->type == VARIANT_CALL && call->count == 1 &&
                   call->items->type == VARIANT_STRING;
    return is_path ? call->items->text : NULL;
}

struct figure setting_points(struct godot_reader *reader, struct setting setting,
                             enum shape_type type)
{
    struct figure figure = {.type = type};
    if (!setting_is_given(setting)) {
        return figure;
    }
    const struct variant *value = &setting.pair->value;
    if (value->type == VARIANT_NUMBERS && value->count % 2 == 0) {
        figure.xy = value->numbers;
        figure.count = value->count / 2;
    } else if (value->type != VARIANT_ARRAY || value->count > 0) {
        setting_fail(reader, setting, "a packed array of Vector2");
    }
    return figure;
}
