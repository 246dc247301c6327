#include "format/batch.h"

#include <string.h>

#include "base/text.h"
#include "format/json_scan.h"
#include "format/number.h"
#include "format/syntax_error.h"
#include "relate/cast.h"

enum batch_key {
    KEY_A,
    KEY_B,
    KEY_ID,
    KEY_RELATION,
    KEY_MARGIN,
    KEY_TOLERANCE,
    KEY_OUTLINE,
    KEY_EXPECT,
    KEY_BY,
    KEY_COUNT
};

static const char *const key_names[KEY_COUNT] = {
    "a", "b", "id", "relation", "margin", "tolerance", "outline", "expect", "by"};

static bool is_pair(const cJSON *node)
{
    const cJSON *first = cJSON_IsArray(node) ? node->child : NULL;
    return first && first->next && !first->next->next;
}

static bool is_numeric(const cJSON *node)
{
    return cJSON_IsNumber(node) || (cJSON_IsString(node) && is_number_text(node->valuestring));
}

/* One number is enough, so that [null,0] is a faulty move and not a question without one. */
static bool is_meant_as_move(const cJSON *node)
{
    return is_pair(node) && (is_numeric(node->child) || is_numeric(node->child->next));
}

/* Gives -1 for an unknown key. A "by" that is no move is one: it may name an author. */
static int key_of(const cJSON *member)
{
    int key = text_find(member->string, key_names, KEY_COUNT);
    return key == KEY_BY && !is_meant_as_move(member) ? -1 : key;
}

bool batch_member_is_known(const cJSON *member, struct collide_error *warning)
{
    if (key_of(member) >= 0) {
        return true;
    }
    if (text_equal(member->string, key_names[KEY_BY])) {
        return error_set(warning, "unknown key 'by'; it makes a cast only if it is [dx,dy]");
    }
    return error_unknown(warning, "key", member->string, key_names, KEY_COUNT);
}

static bool sort_members(const struct json *doc, const cJSON *object, bool needs_b,
                         const cJSON *members[KEY_COUNT], struct batch_question *out,
                         struct collide_error *err)
{
    if (object->type != cJSON_Object) {
        return json_fail(doc, object, err, "expected a question: {\"a\":SHAPE,\"b\":SHAPE}");
    }
    const cJSON *repeat = NULL;
    for (const cJSON *member = object->child; member; member = member->next) {
        int key = key_of(member);
        if (key < 0) {
            out->unknown_key = out->unknown_key ? out->unknown_key : member;
        } else if (members[key]) {
            repeat = member;
        } else if (member->type != cJSON_NULL || key == KEY_A || (key == KEY_B && needs_b)) {
            members[key] = member;
        }
    }
    out->id = members[KEY_ID];
    if (repeat) {
        return json_fail(doc, repeat, err, "the key is repeated");
    }
    if (members[KEY_A] && (members[KEY_B] || !needs_b)) {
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

static bool read_fixed(const struct json *doc, const cJSON *node, int64_t *out,
                       struct collide_error *err)
{
    double value;
    if (!json_number(doc, node, &value, err)) {
        return false;
    }
    return fixed_round(value, out, err) || json_error_at(doc, node, err);
}

static bool read_vector(const struct json *doc, const cJSON *node, vec2 *out,
                        struct collide_error *err)
{
    if (!is_pair(node)) {
        return json_fail(doc, node, err, "expected [x,y]");
    }
    return read_fixed(doc, node->child, &out->x, err) &&
           read_fixed(doc, node->child->next, &out->y, err);
}

static bool check_question(const struct question *question, bool is_cast, struct collide_error *err)
{
    return is_cast ? cast_check_question(question, err) : question_check(question, err);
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
    return check_question(&question, out->is_cast, err) || json_error_at(doc, node, err);
}

enum cast_key {
    CAST_KEY_RESULT,
    CAST_KEY_T,
    CAST_KEY_NORMAL,
    CAST_KEY_COUNT
};

static const char *const cast_key_names[CAST_KEY_COUNT] = {"result", "t", "normal"};

static bool expect_of_cast(const struct json *doc, const cJSON *member, enum cast_key key,
                           struct batch_question *out, struct collide_error *err)
{
    struct expected_contact *contact = &out->contact;
    if (key == CAST_KEY_RESULT) {
        return add_expectation(doc, member, out->question.relation, out, err);
    }
    if (key == CAST_KEY_T ? contact->asserts_t : contact->asserts_normal) {
        return json_fail(doc, member, err, "the key is repeated");
    }
    if (key == CAST_KEY_T) {
        contact->asserts_t = true;
        contact->has_t = json_given(member);
        return !contact->has_t || read_fixed(doc, member, &contact->t, err);
    }
    contact->asserts_normal = true;
    contact->has_normal = json_given(member);
    return !contact->has_normal || read_vector(doc, member, &contact->normal, err);
}

static bool read_expect(const struct json *doc, const cJSON *expect, bool relation_given,
                        struct batch_question *out, struct collide_error *err)
{
    if (!cJSON_IsObject(expect)) {
        return add_expectation(doc, expect, out->question.relation, out, err);
    }
    for (const cJSON *member = expect->child; member; member = member->next) {
        int key = out->is_cast ? text_find(member->string, cast_key_names, CAST_KEY_COUNT) : -1;
        if (key >= 0) {
            if (!expect_of_cast(doc, member, (enum cast_key)key, out, err)) {
                return false;
            }
            continue;
        }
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
                     const struct batch_defaults *defaults, struct batch_question *out,
                     struct collide_error *err)
{
    const cJSON *members[KEY_COUNT] = {0};
    *out = (struct batch_question){.question = defaults->question};
    struct question *question = &out->question;
    if (!sort_members(doc, object, !defaults->has_b, members, out, err)) {
        return false;
    }
    const cJSON *relation = members[KEY_RELATION];
    const cJSON *expect = members[KEY_EXPECT];
    const cJSON *by = members[KEY_BY];
    out->is_cast = by != NULL;
    if ((relation &&
         !read_relation(doc, relation, cJSON_GetStringValue(relation), &question->relation, err)) ||
        !read_length(doc, members[KEY_MARGIN], &question->margin, err) ||
        !read_length(doc, members[KEY_TOLERANCE], &question->tolerance, err) ||
        !json_read_bool(doc, members[KEY_OUTLINE], &question->outline, err) ||
        (by && !read_vector(doc, by, &out->by, err)) ||
        (expect && !read_expect(doc, expect, defaults->relation_given || relation, out, err))) {
        return false;
    }
    if (!check_question(question, out->is_cast, err)) {
        return json_error_at(doc, object, err);
    }
    if (!(out->a = json_shape(reader, doc, members[KEY_A], err)) ||
        (members[KEY_B] && !(out->b = json_shape(reader, doc, members[KEY_B], err)))) {
        return false;
    }
    return !by || cast_check_move(out->a, out->by, err) || json_error_at(doc, by, err);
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

enum {
    MOST_COLUMNS = 3
};

/* Cuts the text at its tabs, of which several count as one. Gives the number of columns, or one
 * more than MOST_COLUMNS. */
static size_t split_columns(char *text, const char *columns[MOST_COLUMNS])
{
    size_t count = 0;
    do {
        char *tab = strchr(text, '\t');
        if (tab) {
            *tab = '\0';
        }
        columns[count++] = without_quotes(text);
        text = tab ? tab + 1 : NULL;
        while (text && is_space(*text)) {
            text++;
        }
    } while (text && count < MOST_COLUMNS);
    return text ? count + 1 : count;
}

/* A shape begins with its type, and a move with a number. */
static bool is_move(const char *column)
{
    return is_digit(*column) || *column == '-' || *column == '+' || *column == '.';
}

static bool read_move(const char *column, struct batch_question *out, struct collide_error *err)
{
    if (!number_parse_move(column, &out->by, err)) {
        return error_within(err, "move");
    }
    return cast_check_move(out->a, out->by, err);
}

bool batch_read_text(struct shape_reader *reader, char *text, const struct batch_defaults *defaults,
                     struct batch_question *out, struct collide_error *err)
{
    *out = (struct batch_question){.question = defaults->question};
    if (!defaults->has_b && !strchr(text, '\t')) {
        return syntax_expected("{\"a\":SHAPE,\"b\":SHAPE}, or two shapes with a tab between them",
                               text, err);
    }
    const char *columns[MOST_COLUMNS];
    size_t count = split_columns(text, columns);
    if (!(out->a = text_shape(reader, columns[0], err))) {
        return error_within(err, "first shape");
    }
    if (count > MOST_COLUMNS) {
        return error_set(err, "expected two shapes and a move DX,DY, found more columns");
    }
    out->is_cast = count > (defaults->has_b ? 1U : 2U) && is_move(columns[count - 1]);
    size_t shapes = out->is_cast ? count - 1 : count;
    if (shapes > 2) {
        return error_set(err, "expected two shapes, found more columns");
    }
    if (shapes == 2 && out->is_cast && is_move(columns[1]) && !strchr(columns[1], ',')) {
        return error_set(err, "move: DX and DY go in one column, as DX,DY");
    }
    if (shapes == 2 && !(out->b = text_shape(reader, columns[1], err))) {
        vec2 move;
        if (!out->is_cast && number_parse_move(columns[1], &move, &(struct collide_error){0})) {
            error_append(err, "; a move needs a second shape before it, or --against");
        }
        return error_within(err, "second shape");
    }
    if (out->is_cast && !read_move(columns[count - 1], out, err)) {
        return false;
    }
    return check_question(&out->question, out->is_cast, err);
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
