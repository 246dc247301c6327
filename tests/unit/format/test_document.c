/* JSON documents: what cJSON lets through, the lines of values, and lifted arrays. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "format/document.h"
#include "format/number.h"
#include "support/parse.h"

#define CELLS "1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26"

static struct json parsed(struct arena *arena, const char *quoted)
{
    const char *text = double_quoted(arena, quoted);
    struct collide_error err;
    struct json doc;
    if (!json_parse(&doc, arena, "f", 1, text, strlen(text), &err)) {
        fail_msg("%s: %s", text, err.message);
    }
    return doc;
}

static void syntax_errors_name_line_and_cause(void **state)
{
    static const struct {
        const char *text, *want;
    } cases[] = {
        {"", "f:1: expected JSON"},
        {"{} x", "f:1: expected the end"},
        {"{}\n{}", "f:2: "},
        {"90,90,30,30", "f:1: expected the end"},
        {"[1,\n2,\n]", "f:2: a trailing comma"},
        {"{\"a\":1,\n}", "f:1: a trailing comma"},
        {"{\"a\":1},", "f:1: a trailing comma"},
        {"[1,\n// two\n2]", "f:2: a comment"},
        {"/* a */ 1", "f:1: a comment"},
        {"[1]\n\n# end", "f:3: a comment"},
        {"{\"a\":1, // one\n\"b\":2}", "f:1: a comment"},
        {"[\"//,]\",\nx]", "f:2: not valid JSON at 'x]'"},
        {"{'a':1}", "f:1: a single quote"},
        {"{x1:1}", "f:1: a key without quotes"},
        {"{\"x\":1,\ny :2}", "f:2: a key without quotes"},
        {"[\"a\\m\"]", "f:1: not valid JSON at '\"a\\m\"]'; write a backslash as \\\\"},
        {"[1,\n\xEF\xBB\xBF 2]", "f:2: a byte-order mark"},
        {"{\n}\n{\n}", "f:3: expected the end of the JSON, found '{'; put the values in an array"},
        {"[NaN]", "f:1: NaN"},
        {"[\n-Infinity]", "f:2: -Infinity"},
        {"[.5]", "f:1: not valid JSON"},
        {"[+1]", "f:1: not valid JSON"},
        {"[0x10]", "f:1: not valid JSON"},
        {"{\"a\":1,", "f:1: the JSON ends"},
        {"[1,\n[2", "f:2: the JSON ends"},
        {"[\"a", "f:1: the JSON ends"},
        {"[\n<<<<<<< ours\n1\n=======\n2\n>>>>>>> theirs\n]", "f:2: a merge-conflict marker"},
        {"[\n\"a\\u0000b\"]", "f:2: the escape \\u0000"},
        {"\"a\\uZZZZ\"", "f:1: "},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *text = cases[i].text;
        struct collide_error err = {0};
        struct json doc;
        if (json_parse(&doc, *state, "f", 1, text, strlen(text), &err) ||
            strstr(err.message, cases[i].want) != err.message) {
            fail_msg("%s: expected '%s', got '%s'", text, cases[i].want, err.message);
        }
    }
}

static void nesting_past_1000_is_named(void **state)
{
    for (size_t depth = 1000; depth <= 1001; depth++) {
        char *text = ARENA_NEW(*state, char, 2 * depth + 1);
        memset(text, '[', depth);
        memset(text + depth, ']', depth);
        struct collide_error err = {0};
        struct json doc;
        assert_int_equal(json_parse(&doc, *state, "f", 1, text, 2 * depth, &err), depth == 1000);
        assert_true(depth == 1000 || strstr(err.message, "limit of 1000"));
    }
}

static void members_are_read_strictly(void **state)
{
    struct json doc = parsed(*state, "{'X':1,'quoted':'5','word':'five','huge':1e999,'tiny':1e-999,"
                                     "'none':null,'yes':'true','twice':1,'twice':2}");
    struct collide_error err;
    double number = 7;
    bool truth = false;
    assert_null(json_get(doc.root, "x"));
    assert_true(json_get_number(&doc, doc.root, "none", &number, &err) && number == 7);
    assert_true(json_get_number(&doc, doc.root, "quoted", &number, &err) && number == 5);
    assert_true(json_get_number(&doc, doc.root, "tiny", &number, &err) && number == 0);
    assert_true(json_get_bool(&doc, doc.root, "yes", &truth, &err) && truth);
    assert_false(json_get_number(&doc, doc.root, "word", &number, &err));
    assert_false(json_get_number(&doc, doc.root, "huge", &number, &err));
    assert_false(json_get_bool(&doc, doc.root, "X", &truth, &err));
    assert_false(json_get_string(&doc, doc.root, "X", &(const char *){NULL}, &err));
    assert_false(json_get_array(&doc, doc.root, "X", &(const cJSON *){NULL}, &err));
    assert_false(json_check_repeats(&doc, doc.root, &err));
    assert_string_equal(err.message, "f:1: twice: the key is repeated");
}

static void a_flag_may_be_a_digit_but_a_bool_may_not(void **state)
{
    struct json doc = parsed(*state, "{'one':1,'zero':'0','capital':'True','two':2}");
    struct collide_error err;
    bool truth = false;
    assert_true(json_get_flag(&doc, doc.root, "one", &truth, &err) && truth);
    assert_true(json_get_flag(&doc, doc.root, "zero", &truth, &err) && !truth);
    assert_true(json_get_flag(&doc, doc.root, "capital", &truth, &err) && truth);
    assert_false(json_get_flag(&doc, doc.root, "two", &truth, &err));
    for (const cJSON *node = doc.root->child; node; node = node->next) {
        assert_false(json_read_bool(&doc, node, &truth, &err));
    }
}

static void built_nodes_keep_their_order_lines_and_digits(void **state)
{
    struct arena *arena = *state;
    cJSON *root = json_new(arena, cJSON_Object, 1);
    json_insert(root, JSON_LAST, "b", json_new_string(arena, "text", 2, 7));
    json_insert(root, JSON_FIRST, "a", json_new(arena, cJSON_True, 2));
    json_insert(root, JSON_LAST, "c", json_new_number(arena, 1.5, "1.50"));
    assert_null(json_insert(root, JSON_LAST, "d", NULL));
    assert_string_equal(json_print(arena, root), "{\"a\":true,\"b\":\"te\",\"c\":1.50}");
    assert_string_equal(json_print(arena, json_copy_childless(arena, root)), "{}");
    struct json doc = {.root = root, .has_lines = true};
    assert_int_equal(json_line(&doc, json_get(root, "b")), 7);
}

static void unsigned_numbers_stop_at_32_bits(void **state)
{
    static const char *const refused[] = {"", "-1", "4294967296", "18446744073709551617"};
    const char *text = "0000000000004294967295,";
    uint32_t value = 0;
    (void)state;
    assert_true(number_scan_uint32(&text, &value) && value == UINT32_MAX && *text == ',');
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        text = refused[i];
        assert_false(number_scan_uint32(&text, &value));
        assert_ptr_equal(text, refused[i]);
    }
}

static void values_print_so_that_they_read_back(void **state)
{
    static const char *const texts[] = {"0.1",
                                        "0.30000000000000004",
                                        "9007199254740992",
                                        "9007199254740993",
                                        "[1,{'a':-12345678901234567891}]",
                                        "-5",
                                        "1e+300",
                                        "null",
                                        "{'a':[true,false,{}],'b\\n':'\\\\u0000 \\u001b'}"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        assert_string_equal(json_print(*state, parsed(*state, texts[i]).root),
                            double_quoted(*state, texts[i]));
    }
    assert_string_equal(json_print(*state, parsed(*state, "-0.0").root), "0");
}

static void each_value_knows_its_line(void **state)
{
    /* Each number is the line on which it stands. */
    static const char *const texts[] = {
        "[1,\n2,\r\n\n4]",
        "\n\n[3]",
        "\xEF\xBB\xBF[1,\n2]",
        "\xEF\xBB\xBF\xEF\xBB\xBF[1,\n2]",
        "{'a':1,'b':\n2,\n'c'\n:4}",
        "['[{\\'\\\\',1,\n'\\n',2]",
        "{'a,:]':\n2,'':[],'b':{},'c':\n3}",
        "[true,null,\n2e0,[[\n3]],\n4]",
        "['a raw\nnewline',2]",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        struct json doc = parsed(*state, texts[i]);
        const cJSON *pending[16] = {doc.root};
        for (size_t count = 1; count;) {
            const cJSON *node = pending[--count];
            if (cJSON_IsNumber(node) && (double)json_line(&doc, node) != node->valuedouble) {
                fail_msg("text %zu: %g is on line %zu", i, node->valuedouble,
                         json_line(&doc, node));
            }
            for (const cJSON *child = node->child; child; child = child->next) {
                pending[count++] = child;
            }
        }
    }
}

/* Is the level's node what cJSON alone makes of the text, on the line of an unlifted parse? */
static bool agrees(const struct json *level, const cJSON *node, const cJSON *alone,
                   const struct json *plain, const cJSON *unlifted)
{
    if (json_line(level, node) != json_line(plain, unlifted) || node->type != alone->type) {
        return false;
    }
    struct collide_error err;
    struct json_integers cells;
    if (cJSON_IsArray(node) && json_integers(level, node, &cells, &err)) {
        size_t i = 0;
        const cJSON *item = alone->child;
        for (; item && i < cells.count && item->valuedouble == cells.values[i]; item = item->next) {
            i++;
        }
        return !item && i == cells.count;
    }
    if (!alone->child) {
        return cJSON_Compare(node, alone, true);
    }
    for (node = node->child, alone = alone->child, unlifted = unlifted->child; node && alone;
         node = node->next, alone = alone->next, unlifted = unlifted->next) {
        if (!agrees(level, node, alone, plain, unlifted)) {
            return false;
        }
    }
    return !node && !alone;
}

static void a_level_parses_as_with_cjson_alone(void **state)
{
    static const char *const texts[] = {
        "{'data':[" CELLS "],'after':1}",
        "{'data' :\n[\n" CELLS ",\r\n" CELLS "\n],\n'intGridCsv':[" CELLS "],\n'after':[1]}",
        "[{'data':[1]},{'data':[" CELLS "]},{'data':[]},\n{'data':[0," CELLS "]}]",
        "\xEF\xBB\xBF{'data':[" CELLS "]}",
        "{'data':[" CELLS ",2147483649,4294967295]}",
        "{'data':[" CELLS ",4294967296]}",
        "{'data':[" CELLS ",18446744073709551617]}",
        "{'data':[" CELLS ",007,-1]}",
        "{'data':[" CELLS ",1.5,1e2]}",
        "{'data':[" CELLS ",[1]]}",
        "{'s':'\\'data\\':[" CELLS "]'}",
        "{'a\\'data':[" CELLS "]}",
        "['data',[" CELLS "]]",
        "{'data':[" CELLS ",]}",
        "{'data':[," CELLS "]}",
        "{'data':[" CELLS ",,1]}",
        "{'data':[" CELLS " 1]}",
        "{'data':[" CELLS,
        "{'data':[" CELLS "]",
        "['data':[" CELLS "]]",
        "{'data':[\n" CELLS "\n],\n}",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        const char *text = double_quoted(*state, texts[i]);
        struct collide_error errors[2] = {0};
        struct json level;
        struct json plain;
        bool ok = json_parse_level(&level, *state, "f", text, strlen(text), &errors[0]);
        bool plain_ok = json_parse(&plain, *state, "f", 1, text, strlen(text), &errors[1]);
        cJSON *alone = cJSON_ParseWithOpts(text, NULL, true);
        bool same = ok == (alone != NULL) && ok == plain_ok &&
                    (ok ? agrees(&level, level.root, alone, &plain, plain.root)
                        : strncmp(errors[0].message, errors[1].message, strlen("f:1: ")) == 0);
        cJSON_Delete(alone);
        if (!same || (i < 5 && !level.integer_arrays.count)) {
            fail_msg("%s: '%s', '%s'", text, errors[0].message, errors[1].message);
        }
    }
}

static void integers_are_whole_and_unsigned(void **state)
{
    static const char *const bad[] = {"[-1]", "[1.5]", "[4294967296]", "[null]", "[[1]]", "7"};
    struct collide_error err;
    struct json_integers cells;
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        struct json doc = parsed(*state, bad[i]);
        if (json_integers(&doc, doc.root, &cells, &err)) {
            fail_msg("%s was read", bad[i]);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(syntax_errors_name_line_and_cause),
        cmocka_unit_test(nesting_past_1000_is_named),
        cmocka_unit_test(members_are_read_strictly),
        cmocka_unit_test(a_flag_may_be_a_digit_but_a_bool_may_not),
        cmocka_unit_test(built_nodes_keep_their_order_lines_and_digits),
        cmocka_unit_test(unsigned_numbers_stop_at_32_bits),
        cmocka_unit_test(values_print_so_that_they_read_back),
        cmocka_unit_test(each_value_knows_its_line),
        cmocka_unit_test(a_level_parses_as_with_cjson_alone),
        cmocka_unit_test(integers_are_whole_and_unsigned),
    };
    return cmocka_run_group_tests(tests, arena_set_up, arena_tear_down);
}
