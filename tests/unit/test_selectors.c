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
    .properties = {(const struct property[]){{"solid", "true", false}}, 1}};
static const struct layer things = {.level = &level, .name = "Things"};
static const struct attributes labels[] = {
    {&ground, "", "", .kind = KIND_CELL, .visible = true},
    {&things, "a,b|c*", "door", .kind = KIND_RECT, .visible = true,
     .tags = {(const char *const[]){"red", "big"}, 2},
     .properties = {(const struct property[]){{"hp", "2.5", false}, {"to", "x=1", true}}, 2}},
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
}

static void bad_selectors_say_what_was_meant(void **state)
{
    static const char *const cases[][2] = {
        {"", "expected KEY=VALUE"},         {"Walls", "expected KEY=VALUE"},
        {"layer=a,", "expected KEY=VALUE"}, {"layer=a,b", "found 'b'"},
        {"layr=a", "did you mean 'layer'"}, {"type=a", "'class' or 'kind'"},
        {"prop.=a", "unknown key"},         {"kind!=cel", "did you mean 'cell'"},
        {"visible=yes", "unknown value"},   {"@solid", "unknown set"},
        {"@a,layer=b", "stands alone"},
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
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(globs),
        cmocka_unit_test(selectors_match),
        cmocka_unit_test(alternatives_sets_and_quoting),
        cmocka_unit_test(bad_selectors_say_what_was_meant),
        cmocka_unit_test(operands_split_at_the_last_hash_before_a_selector),
    };
    return cmocka_run_group_tests(tests, arena_set_up, arena_tear_down);
}
