#include "format/batch.h"

#include <string.h>

#include "base/text.h"
#include "format/json_scan.h"
#include "format/syntax_error.h"

enum batch_key {
    KEY_A,
    KEY_B,
    KEY_ID,
    KEY_RELATION,
    KEY_MARGIN,
    KEY_TOLERANCE,
    KEY_OUTLINE,
    KEY_EXPECT,
    KEY_COUNT
};

static const char *const key_names[KEY_COUNT] = {"a",      "b",         "id",      "relation",
                                                 "margin", "tolerance", "outline", "expect"};

bool batch_key_is_known(const char *key, struct collide_error *warning)
{
    return text_find(key, key_names, KEY_COUNT) >= 0 ||
           error_unknown(warning, "key", key, key_names, KEY_COUNT);
}

static bool sort_members(const struct json *doc, const cJSON *object,
                         const cJSON *members[KEY_COUNT], struct batch_question *out,
                         struct collide_error *err)
{
    if (object->type != cJSON_Object) {
        return json_fail(doc, object, err, "expected a question: {\"a\":SHAPE,\"b\":SHAPE}");
    }
    const cJSON *repeat = NULL;
    for (const cJSON *member = object->child; member; member = member->next) {
        int key = text_find(member->string, key_names, KEY_COUNT);
        if (key < 0) {
            out->unknown_key = out->unknown_key ? out->unknown_key : member;
        } else if (members[key]) {
            repeat = member;
        } else if (member->type != cJSON_NULL || key <= KEY_B) {
            members[key] = member;
        }
    }
    out->id = members[KEY_ID];
    if (repeat) {
        return json_fail(doc, repeat, err, "the key is repeated");
    }
    if (members[KEY_A] && members[KEY_B]) {
        return true;
    }
    return json_refuse_ldtk_export(doc, object, err) &&
           json_fail(doc, object, err, "a question needs the shape \"%s\"",
                     members[KEY_A] ? "b" : "a");
}

static bool read_length(const struct json *doc, const cJSON *node, int64_t *out,
                        struct collide_error *err)
{
    double value = 0;
    if (node && !json_number(doc, node, &value, err)) {
        return false;
    }
    return !node || fixed_length(value, "the length", out, err) || json_error_at(doc, node, err);
}

static bool read_relation(const struct json *doc, const cJSON *node, const char *name,
                          enum collide_relation *out, struct collide_error *err)
{
    if (!name) {
        return json_fail(doc, node, err, "expected the name of a relation");
    }
    return relation_parse(name, out, err) || json_error_at(doc, node, err);
}

static bool add_expectation(const struct json *doc, const cJSON *node,
                            enum collide_relation relation, struct batch_question *out,
                            struct collide_error *err)
{
    struct question question = out->question;
    question.relation = relation;
    bool holds = false;
    if (out->asserted & (1U << relation)) {
        return json_fail(doc, node, err, "the key is repeated");
    }
    if (cJSON_IsNull(node)) {
        return json_fail(doc, node, err, "expected true or false");
    }
    if (!json_read_bool(doc, node, &holds, err)) {
        return false;
    }
    out->asserted |= 1U << relation;
    out->expected |= (unsigned)holds << relation;
    return question_check(&question, err) || json_error_at(doc, node, err);
}

static bool read_expect(const struct json *doc, const cJSON *expect, bool relation_given,
                        struct batch_question *out, struct collide_error *err)
{
    if (!cJSON_IsObject(expect)) {
        return add_expectation(doc, expect, out->question.relation, out, err);
    }
    for (const cJSON *member = expect->child; member; member = member->next) {
        enum collide_relation relation;
        if (!read_relation(doc, member, member->string, &relation, err) ||
            !add_expectation(doc, member, relation, out, err)) {
            return false;
        }
        if (member == expect->child && !relation_given) {
            out->question.relation = relation;
        }
    }
    return true;
}

bool batch_read_json(struct shape_reader *reader, const struct json *doc, const cJSON *object,
                     bool relation_given, struct batch_question *out, struct collide_error *err)
{
    const cJSON *members[KEY_COUNT] = {0};
    struct question *question = &out->question;
    if (!sort_members(doc, object, members, out, err)) {
        return false;
    }
    const cJSON *relation = members[KEY_RELATION];
    const cJSON *expect = members[KEY_EXPECT];
    if ((relation &&
         !read_relation(doc, relation, cJSON_GetStringValue(relation), &question->relation, err)) ||
        !read_length(doc, members[KEY_MARGIN], &question->margin, err) ||
        !read_length(doc, members[KEY_TOLERANCE], &question->tolerance, err) ||
        !json_read_bool(doc, members[KEY_OUTLINE], &question->outline, err) ||
        (expect && !read_expect(doc, expect, relation_given || relation, out, err))) {
        return false;
    }
    if (!question_check(question, err)) {
        return json_error_at(doc, object, err);
    }
    out->a = json_shape(reader, doc, members[KEY_A], err);
    out->b = out->a ? json_shape(reader, doc, members[KEY_B], err) : NULL;
    return out->b != NULL;
}

/* A spreadsheet puts quotes round a cell that holds a comma. */
static const char *without_quotes(char *cell)
{
    const char *start = skip_spaces(cell);
    char *end = *start == '"' ? strrchr(cell, '"') : NULL;
    if (!end || end == start || *skip_spaces(end + 1)) {
        return start;
    }
    *end = '\0';
    return start + 1;
}

bool batch_read_text(struct shape_reader *reader, char *text, struct batch_question *out,
                     struct collide_error *err)
{
    char *tab = strchr(text, '\t');
    if (!tab) {
        return syntax_expected("{\"a\":SHAPE,\"b\":SHAPE}, or two shapes with a tab between them",
                               text, err);
    }
    *tab = '\0';
    if (!(out->a = text_shape(reader, without_quotes(text), err))) {
        return error_within(err, "first shape");
    }
    if (strchr(skip_spaces(tab + 1), '\t')) {
        return error_set(err, "expected two shapes, found more columns");
    }
    if (!(out->b = text_shape(reader, without_quotes(tab + 1), err))) {
        return error_within(err, "second shape");
    }
    return question_check(&out->question, err);
}

/* Is the first line the start of an object, broken where a pretty-printer would break it? Of a very
 * long line we have only the start, and its last character tells nothing. */
static bool object_goes_on(const char *text)
{
    const char *end = *text == '{' ? strchr(text, '\n') : NULL;
    while (end && is_space(*end)) {
        end--;
    }
    return end && strchr("{[,:", *end);
}

bool batch_document(struct source *source, struct text *out, struct collide_error *err)
{
    *out = (struct text){0};
    struct text head;
    if (!source_peek(source, 1, &head, err)) {
        return false;
    }
    const char *first = skip_spaces(head.bytes);
    if (!(*first == '[' || object_goes_on(first)) || json_line_is_whole(first)) {
        return true;
    }
    if (!source_peek(source, 2, &head, err)) {
        return false;
    }
    /* A question that was cut short is a bad line, if the next one is a question of its own. */
    first = skip_spaces(head.bytes);
    const char *second = skip_spaces(first + strcspn(first, "\n"));
    const char *key = strstr(second, "\"a\"");
    bool lines = *first == '{' && *second == '{' && key && key < second + strcspn(second, "\n");
    return lines || source_rest(source, out, err);
}
