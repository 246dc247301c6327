/* Reads the "convert" of a rules file. The files that it names are opened only when a map needs
 * them. */
#include "base/path.h"
#include "check/rule_reader.h"

static bool read_path(struct rule_reader *reader, const cJSON *node, const char **out)
{
    if (!cJSON_IsString(node) || !node->valuestring[0]) {
        return rule_fail(reader, node, "expected the path of a file");
    }
    const char *rules_file = reader->set->path ? reader->set->path : "";
    *out = path_beside(&reader->set->arena, rules_file, node->valuestring);
    return *out || error_memory(reader->err);
}

static bool read_variables(struct rule_reader *reader, const cJSON *with, struct jq_filter *filter)
{
    struct arena *arena = &reader->set->arena;
    if (!cJSON_IsObject(with)) {
        return rule_fail(reader, with, "expected an object, such as {\"project\": \"game.ogmo\"}");
    }
    if (!rule_check_count(reader, with, "variables") ||
        !json_check_repeats(&reader->doc, with, reader->err)) {
        return false;
    }
    for (const cJSON *node = with->child; node; node = node->next) {
        if (!jq_is_variable_name(node->string)) {
            return rule_fail(reader, node,
                             "expected the name of a jq variable: letters, digits and _, not "
                             "beginning with a digit or $");
        }
        struct jq_variable variable = {.name = arena_strdup(arena, node->string)};
        if (!read_path(reader, node, &variable.path)) {
            return false;
        }
        (void)ARRAY_PUSH_IN(arena, &filter->variables, variable);
    }
    return !arena->failed || error_memory(reader->err);
}

static bool read_converter(struct rule_reader *reader)
{
    static const char *const keys[] = {"files", "jq", "with"};
    struct converter converter = {.filter.origin = SOURCE_REFERRED};
    if (!rule_check_keys(reader, reader->object, keys, COUNT_OF(keys)) ||
        !rule_read_globs(reader, rule_member(reader, "files"), &converter.files)) {
        return false;
    }
    const cJSON *jq = rule_member(reader, "jq");
    const cJSON *with = rule_member(reader, "with");
    if (!converter.files.count || !jq) {
        return rule_fail(reader, reader->object,
                         "an entry of \"convert\" needs \"files\" and \"jq\"");
    }
    if (!read_path(reader, jq, &converter.filter.path) ||
        (with && !read_variables(reader, with, &converter.filter))) {
        return false;
    }
    struct arena *arena = &reader->set->arena;
    converter.location =
        arena_printf(arena, "%s:%zu", reader->doc.name, json_line(&reader->doc, reader->object));
    (void)ARRAY_PUSH_IN(arena, &reader->set->converters.stored, converter);
    return !arena->failed || error_memory(reader->err);
}

bool rule_read_converters(struct rule_reader *reader, const cJSON *array)
{
    if (!rule_check_count(reader, array, "entries")) {
        return false;
    }
    reader->set->converters.folder = reader->set->folder;
    cJSON_ArrayForEach(reader->object, array) {
        if (!read_converter(reader)) {
            return false;
        }
    }
    return true;
}
