/* Every format of report shows a finding's related place. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <string.h>

#include "check/fingerprint.h"
#include "load/load.h"
#include "report/findings.h"
#include "report/html/related_marks.h"

#define MAPS "tests/fixtures/baseline_1.0/maps/"

static const struct rule_info rule = {"doors", "Doors must lead somewhere.", NULL, SEVERITY_ERROR};

typedef bool reporter(FILE *out, const struct outcome *outcome, struct collide_error *err);

static bool as_text(FILE *out, const struct outcome *outcome, struct collide_error *err)
{
    (void)err;
    report_text(out, outcome, false);
    return true;
}

static bool as_json(FILE *out, const struct outcome *outcome, struct collide_error *err)
{
    (void)err;
    report_json(out, outcome);
    return true;
}

static struct finding finding_with(const struct related_place *place)
{
    return (struct finding){
        .rule = &rule,
        .severity = SEVERITY_ERROR,
        .file = "a.tmx",
        .line = 3,
        .message = "door 1 lands in a wall",
        .related = place,
    };
}

static void every_format_shows_the_place(void **state)
{
    static const struct related_place point = {"./b&c.tmx", 12, true, {COLLIDE_UNIT / 2, 0}, NULL};
    static const struct related_place file = {"::b.tmx", 1, false, {0, 0}, NULL};
    static const struct {
        reporter *report;
        const struct related_place *place;
        const char *want;
    } cases[] = {
        {as_text, &point, "[doors]\n./b&c.tmx:12: related place: 0.5,0\n"},
        {as_text, &file, "[doors]\n./::b.tmx:1: related place\n"},
        {as_json, &point, "\"related\":{\"file\":\"./b&c.tmx\",\"line\":12,\"point\":[0.5,0]},"},
        {as_json, &file, "\"related\":{\"file\":\"::b.tmx\",\"line\":1,\"point\":null},"},
        {as_json, NULL, "\"related\":null,"},
        {report_sarif, &point,
         "wall. See the [related place](1).\"},\"relatedLocations\":[{\"id\":1,"
         "\"physicalLocation\":{\"artifactLocation\":{\"uri\":\"b%26c.tmx\"},"
         "\"region\":{\"startLine\":12,\"startColumn\":1,\"endLine\":12,\"endColumn\":1}},"
         "\"message\":{\"text\":\"related place: 0.5,0\"},"
         "\"properties\":{\"point\":[0.5,0]}}],\"locations\":"},
        {report_junit, &point, "wall\nrelated place: ./b&amp;c.tmx:12 at 0.5,0</failure>"},
        {report_github, &point, "wall%0Arelated place: b&c.tmx:12 at 0.5,0\n"},
        {report_github, &file, "wall%0Arelated place: ::b.tmx:1\n"},
        {report_gitlab, &point, "wall; related place: b&c.tmx:12 at 0.5,0\""},
        {report_html, &point, "<p>related place: ./b&amp;c.tmx:12 at 0.5,0, which this page does"},
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct finding finding = finding_with(cases[i].place);
        struct checked_map map = {.file = "a.tmx", .findings = {&finding, 1, 1}};
        struct outcome outcome = {.maps = &map, .map_count = 1};
        struct collide_error err;
        char *text;
        size_t size;
        FILE *out = open_memstream(&text, &size);
        assert_true(cases[i].report(out, &outcome, &err));
        assert_int_equal(fclose(out), 0);
        if (!strstr(text, cases[i].want)) {
            fail_msg("expected %s in %s", cases[i].want, text);
        }
        free(text);
    }
}

static void the_page_finds_the_place_in_its_level(void **state)
{
    static const struct {
        const char *why, *file;
        size_t line;
        bool drawn;
        size_t picture;
        int64_t x, y;
    } cases[] = {
        {"a map of a world, spelt otherwise", MAPS "../maps/east.tmx", 1, true, 0, 97, 34},
        {"the first level of a project", MAPS "keep.ldtk", 6, true, 1, 1, 2},
        {"the second level", MAPS "keep.ldtk", 7, true, 1, 33, 2},
        {"a map that is not in the run", MAPS "yard.json", 1, false, 0, 0, 0},
        {"no file", MAPS "gone.tmx", 1, false, 0, 0, 0},
    };
    (void)state;
    struct map maps[2] = {0};
    struct collide_error err;
    assert_true(map_load(&maps[0], MAPS "land.world", &(struct load_options){0}, &err));
    assert_true(map_load(&maps[1], MAPS "keep.ldtk", &(struct load_options){0}, &err));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct related_place place = {
            cases[i].file, cases[i].line, true, {COLLIDE_UNIT, 2 * COLLIDE_UNIT}, NULL};
        struct related_marks marks = {0};
        assert_true(related_marks_add(&marks, &maps[0], 0));
        assert_true(related_marks_add(&marks, &maps[1], 1));
        struct related_mark mark;
        bool right = related_mark_find(&marks, &place, &mark) == cases[i].drawn;
        if (right && cases[i].drawn) {
            right = mark.picture == cases[i].picture && mark.has_point &&
                    mark.point.x == cases[i].x * COLLIDE_UNIT &&
                    mark.point.y == cases[i].y * COLLIDE_UNIT;
        }
        if (!right) {
            fail_msg("%s: misplaced", cases[i].why);
        }
        arena_free(&marks.arena);
    }
    map_free(&maps[0]);
    map_free(&maps[1]);
}

static void a_part_keeps_its_fingerprint_when_another_is_fixed(void **state)
{
    (void)state;
    struct finding findings[] = {finding_with(NULL), finding_with(NULL)};
    findings[0].part = "act1";
    findings[1].part = "act2";
    struct finding alone = findings[1];
    struct collide_error err;
    assert_true(
        fingerprints_assign((finding_array *[]){&(finding_array){findings, 2, 2}}, 1, &err));
    assert_true(fingerprints_assign((finding_array *[]){&(finding_array){&alone, 1, 1}}, 1, &err));
    assert_true(findings[0].fingerprint != findings[1].fingerprint);
    assert_true(alone.fingerprint == findings[1].fingerprint);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_format_shows_the_place),
        cmocka_unit_test(the_page_finds_the_place_in_its_level),
        cmocka_unit_test(a_part_keeps_its_fingerprint_when_another_is_fixed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
