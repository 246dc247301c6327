/* Globs and selectors. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "base/glob.h"
#include "map/selector.h"
#include "support/parse.h"

static void globs(void **state)
{
    static const struct {
        const char *pattern, *text;
        bool want;
    } cases[] = {
        {"", "", true},
        {"", "a", false},
        {"*", "", true},
        {"?", "", false},
        {"wall", "Wall", false},
        {"wall", "walls", false},
        {"a*b*c", "abxbxc", true},
        {"*ab", "aab", true},
        {"*a", "ab", false},
        {"*", "a/.b", true},
        {"caf?", "café", true},
        {"caf??", "café", false},
        {"[à-ü]", "é", true},
        {"[a-c]", "d", false},
        {"[!a-c]", "d", true},
        {"[!a-c]", "b", false},
        {"[]]", "]", true},
        {"[a-]", "-", true},
        {"[a\\]]", "]", true},
        {"[a", "[a", true},
        {"\\*", "*", true},
        {"\\*", "a", false},
        {"\\?", "a", false},
        {"a\\", "a\\", true},
        {"?", "\xFF", true},
        {"\xE9", "é", false},
        {"*a*a*a*a*a*a*a*a*a*a*a*a*a*a*a*a*b",
         "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa", false},
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        if (glob_matches(cases[i].pattern, cases[i].text) != cases[i].want) {
            fail_msg("'%s' on '%s': expected %d", cases[i].pattern, cases[i].text, cases[i].want);
        }
    }
}

static const struct level level = {.file = "maps/a.tmx", .name = "Cave"};
static const struct layer ground = {
    .level = &level,
    .name = "Ground",
    .groups = {(const char *const[]){"World", "Near"}, 2},
    .properties = {(const struct property[]){{"solid", "true", .is_string = false}}, 1}};
static const struct layer things = {.level = &level, .name = "Things"};
static const struct attributes labels[] = {
    {&ground, "", "", .kind = KIND_CELL, .visible = true},
    {&things, "a,b|c*", "door", .kind = KIND_RECT, .visible = true,
     .tags = {(const char *const[]){"red", "big"}, 2},
     .properties = {(const struct property[]){{"hp", "2.5", .is_string = false},
                                              {"to", "x=1", .is_string = true}},
                    2}},
    {&things, "exit", "coin", .kind = KIND_POINT},
};
static const struct item items[] = {
    {.attributes = &labels[0], .column = 3, .row = -4},
    {.attributes = &labels[1], .number = 7},
    {.attributes = &labels[2], .id_text = "seven"},
};

/* The letters, from a, of the items that match. */
static const char *matching(struct arena *arena, const struct selector *selector)
{
    char *found = ARENA_NEW(arena, char, COUNT_OF(items) + 1);
    for (size_t i = 0, count = 0; i < COUNT_OF(items); i++) {
        if (selector_matches(selector, &items[i], arena)) {
            found[count++] = "abc"[i];
        }
    }
    return found;
}

static void selectors_match(void **state)
{
    static const struct {
        const char *text, *want;
    } cases[] = {
        {"*", "abc"},
        {"layer=Ground", "a"},
        {"layer=ground", ""},
        {"layer=Ground|Th*", "abc"},
        {"layer=Things,class=door", "b"},
        {"class!=door|coin", "a"},
        {"class=", "a"},
        {"name=*", "abc"},
        {"name!=", "bc"},
        {"name=a\\,b\\|c\\*", "b"},
        {"id=7", "b"},
        {"id=seven|7", "bc"},
        {"id=Ground[3,-4]", "a"},
        {"id=Ground\\[3\\,*", "a"},
        {"group=Near", "a"},
        {"group!=World", "bc"},
        {"level=Cave", "abc"},
        {"kind!=cell", "bc"},
        {"kind=rect|point", "bc"},
        {"tag=big", "b"},
        {"tag!=red", "ac"},
        {"visible=false", "c"},
        {"file=*/a.tmx", "abc"},
        {"prop.hp=2.5", "b"},
        {"prop.hp=2.50", ""},
        {"prop.hp=*", "b"},
        {"prop.hp!=1", "abc"},
        {"prop.hp!=*", "ac"},
        {"prop.to=x=1", "b"},
        {"layerprop.solid=true", "a"},
        {"prop.solid=true", ""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct selector selector = {0};
        struct collide_error err = {0};
        if (!selector_add(&selector, *state, cases[i].text, NULL, &err) ||
            strcmp(matching(*state, &selector), cases[i].want) != 0) {
            fail_msg("%s: got '%s' %s", cases[i].text, matching(*state, &selector), err.message);
        }
    }
}

static void decimals_compare_exactly(void **state)
{
    static const struct {
        const char *a, *b;
        int want;
    } cases[] = {
        {"2", "10", -1},
        {"-2", "-10", 1},
        {"0", "-0.0e9", 0},
        {"0.10", ".1", 0},
        {"1e2", "100.", 0},
        {"0.05", "5E-2", 0},
        {" +007 ", "7", 0},
        {"0", "1e-999", -1},
        {"9007199254740993", "9007199254740992", 1},
        {"0.3", "0.30000000000000000001", -1},
        {"1e99999999999999999999", "1e400", 1},
        {"-1", "0", -1},
        {"10.5", "1.05e1", 0},
    };
    static const char *const others[] = {"",   " ",     ".",    "-",   "1e",
                                         "e1", "1.2.3", "0x10", "1 2", "inf"};
    (void)state;
    struct decimal a;
    struct decimal b;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        if (!decimal_parse(cases[i].a, strchr(cases[i].a, '\0'), &a) ||
            !decimal_parse(cases[i].b, strchr(cases[i].b, '\0'), &b) ||
            decimal_compare(a, b) != cases[i].want || decimal_compare(b, a) != -cases[i].want) {
            fail_msg("%s and %s: expected %d", cases[i].a, cases[i].b, cases[i].want);
        }
    }
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        if (decimal_parse(others[i], strchr(others[i], '\0'), &a)) {
            fail_msg("'%s' is no number", others[i]);
        }
    }
}

static const struct property odd_properties[] = {
    {"a", "5", .is_string = false},
    {"a<", "9", .is_string = false},
    {"a<b", "1", .is_string = false},
    {"act1", "go", .is_string = true},
    {"act2", "7", .is_string = true},
    {"bad", "{\"x\":", .is_string = true},
    {"q?", "1", .is_string = false},
    {"stats", "{\"hp\":3,\"mp\":4,\"no\":null,\"x.y\":{\"z\":\"a\\\"b\"}}", .is_string = false},
    {"stats.mp", "40", .is_string = false},
    {"text", " [{\"n\": 1}, {\"n\": 2}]", .is_string = true},
    {"w*", "star", .is_string = true},
    {"wx", "other", .is_string = true},
};
static const struct attributes odd_labels = {
    &things, "a<b", "", .properties = {odd_properties, COUNT_OF(odd_properties)}};

static void keys_give_plain_values(void **state)
{
    static const char *const cases[][2] = {
        {"name", "name:a<b "},
        {"class", "class: "},
        {"tile", ""},
        {"prop.act*", "act1:go act2:7 "},
        {"prop.q?", "q?:1 "},
        {"prop.ac?1", ""},
        {"prop.w*", "w*:star "},
        {"prop.act\\*", ""},
        {"prop.stats.hp", "stats.hp:3 "},
        {"prop.stats\\.hp", ""},
        {"prop.stats.mp", "stats.mp:40 "},
        {"prop.stats.no", ""},
        {"prop.stats.hp.x", ""},
        {"prop.stats.x.y.z", "stats.x.y.z:a\"b "},
        {"prop.text.1", "text.1:{\"n\":2} "},
        {"prop.text.2", ""},
        {"prop.t*.*.n", "text.0.n:1 text.1.n:2 "},
        {"prop.bad.x", ""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct selector_key key;
        struct collide_error err;
        assert_true(selector_key_parse(&key, *state, cases[i][0], strlen(cases[i][0]), &err));
        named_values values =
            selector_key_values(&key, &(struct item){.attributes = &odd_labels}, *state);
        const char *got = "";
        for (size_t k = 0; k < values.count; k++) {
            got = arena_printf(*state, "%s%s:%s ", got, values.items[k].name, values.items[k].text);
        }
        if (strcmp(got, cases[i][1]) != 0) {
            fail_msg("%s: got '%s'", cases[i][0], got);
        }
    }
}

static void comparisons_leave_other_spellings_alone(void **state)
{
    static const struct {
        const char *text;
        bool want;
    } cases[] = {
        {"prop.a>4.9", true},      {"prop.a>5", false},
        {"prop.a>=5.0", true},     {"prop.a<5", false},
        {"prop.act2<=7", true},    {"prop.act1<1", false},
        {"prop.act1>=1", false},   {"prop.none<1", false},
        {"prop.act*>6", true},     {"prop.act*!=go", false},
        {"prop.act*!=stop", true}, {"prop.a>1,name=a<b,prop.stats.hp<4", true},
        {"prop.a<b=1", true},      {"prop.a<=9", true},
        {"prop.a<=6", false},      {"prop.a\\<=9", true},
        {"prop.a<=8|9", true},     {"prop.a<!=9", false},
        {"prop.a<b>0", true},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct selector selector = {0};
        struct collide_error err = {0};
        if (!selector_add(&selector, *state, cases[i].text, NULL, &err) ||
            selector_matches(&selector, &(struct item){.attributes = &odd_labels}, *state) !=
                cases[i].want) {
            fail_msg("%s: expected %d %s", cases[i].text, cases[i].want, err.message);
        }
    }
}

static void alternatives_sets_and_quoting(void **state)
{
    struct collide_error err;
    struct named_selector set = {.name = "loot"};
    struct selector selector = {0};
    assert_string_equal(matching(*state, &selector), "");
    assert_true(selector_add(&set.selector, *state, "class=coin", NULL, &err));
    assert_true(selector_add(&selector, *state, "@loot", &(struct selector_sets){&set, 1}, &err));
    assert_string_equal(matching(*state, &selector), "c");
    const char *quoted = arena_printf(*state, "name=%s", selector_quote(*state, labels[1].name));
    assert_true(selector_add(&selector, *state, quoted, NULL, &err));
    assert_string_equal(matching(*state, &selector), "bc");
    assert_int_equal(selector.written.count, 2);
    assert_string_equal(selector.written.items[0], "@loot");
}

static void bad_selectors_say_what_was_meant(void **state)
{
    static const char *const cases[][2] = {
        {"", "expected KEY=VALUE"},          {"Walls", "expected KEY=VALUE"},
        {"layer=a,", "expected KEY=VALUE"},  {"layer=a,b", "found 'b'"},
        {"layr=a", "did you mean 'layer'"},  {"solid=a", "unknown value"},
        {"prop.=a", "unknown key"},          {"kind!=cel", "did you mean 'cell'"},
        {"visible=yes", "unknown value"},    {"@solid", "unknown set"},
        {"@a,layer=b", "stands alone"},      {"tile>x", "one number after '>'"},
        {"tile<=", "one number after '<='"}, {"tile>1|2", "one number"},
        {"tiel>1", "did you mean 'tile'"},   {"kind>1", "never a number"},
        {"convex=yes", "unknown value"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct collide_error err = {0};
        if (selector_add(&(struct selector){0}, *state, cases[i][0], NULL, &err) ||
            !strstr(err.message, cases[i][1])) {
            fail_msg("%s: got '%s'", cases[i][0], err.message);
        }
    }
}

static void operands_split_at_the_last_hash_before_a_selector(void **state)
{
    static const char *const cases[][2] = {
        {"a.tmx", ""},
        {"a#1.tmx", ""},
        {"a.tmx#layer=W", "#layer=W"},
        {"a#1.tmx#*", "#*"},
        {"a.tmx#name=#1", "#name=#1"},
        {"a#b=c.tmx#id=1", "#id=1"},
        {"c#/x=1.tmx", ""},
        {"a.tmx#@solid", "#@solid"},
        {"-#id=1", "#id=1"},
        {"a.tmx#file=maps/*", "#file=maps/*"},
        {"a#1.tmx#tile>3,width<=8", "#tile>3,width<=8"},
        {"a#tile>3.tmx", ""},
        {"a#b>3", ""},
        {"a.tmx#name=x#tile>3", "#name=x#tile>3"},
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *split = selector_split(cases[i][0]);
        if (strcmp(split ? split : "", cases[i][1]) != 0) {
            fail_msg("%s", cases[i][0]);
        }
    }
    assert_true(is_selector_text("name=a#b") && is_selector_text("*") && is_selector_text("@a"));
    assert_false(is_selector_text("a.tmx#id=1") || is_selector_text("./a=b.tmx"));
    assert_true(is_selector_text("tile>3") && is_selector_text("prop.hp<1,width>2"));
    assert_false(is_selector_text("tile") || is_selector_text("tile>3.json") ||
                 is_selector_text("a>3"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(globs),
        cmocka_unit_test(selectors_match),
        cmocka_unit_test(decimals_compare_exactly),
        cmocka_unit_test(keys_give_plain_values),
        cmocka_unit_test(comparisons_leave_other_spellings_alone),
        cmocka_unit_test(alternatives_sets_and_quoting),
        cmocka_unit_test(bad_selectors_say_what_was_meant),
        cmocka_unit_test(operands_split_at_the_last_hash_before_a_selector),
    };
    return cmocka_run_group_tests(tests, arena_set_up, arena_tear_down);
}
