/* JUnit XML: a suite a map, with a case for each finding and for each rule that found nothing. */
#include "report/findings.h"

#include <string.h>

#include "base/escape.h"
#include "report/common.h"

enum {
    IDS_IN_NAME = 4
};

struct test_case {
    const char *suite; /* cases of one suite are neighbours, and share this pointer */
    const char *name;
    const struct finding *finding; /* or NULL */
    const char *error;             /* or NULL */
    bool fails;
    size_t repeat; /* how many earlier cases have this name */
};

typedef ARRAY(struct test_case) case_array;

/* A name leaves out the line, so that a case can be followed from run to run. */
static const char *name_of(struct arena *arena, const struct finding *finding)
{
    const char *level = finding->level;
    const char *name = arena_printf(arena, "%s: %s%s%s", finding->file, level ? level : "",
                                    level ? ": " : "", finding->rule->name);
    for (size_t i = 0; name && i < finding->item_count && i < IDS_IN_NAME; i++) {
        name = arena_printf(arena, "%s%s %s", name, i ? "," : ":", finding->items[i].id);
    }
    return name;
}

static bool add_case(case_array *cases, struct test_case test)
{
    return test.name && ARRAY_PUSH(cases, test);
}

static bool found_by(const finding_array *findings, const struct rule_info *rule)
{
    for (size_t i = 0; i < findings->count; i++) {
        if (findings->items[i].rule == rule) {
            return true;
        }
    }
    return false;
}

static bool add_map(case_array *cases, struct arena *arena, const struct outcome *outcome,
                    const struct checked_map *map)
{
    bool ok = !map->error ||
              add_case(cases, (struct test_case){map->file, map->file, .error = map->error});
    for (size_t i = 0; ok && i < map->findings.count; i++) {
        const struct finding *finding = &map->findings.items[i];
        ok =
            add_case(cases, (struct test_case){map->file, name_of(arena, finding), finding,
                                               .fails = finding_fails(outcome, finding->severity)});
    }
    for (size_t i = 0; ok && !map->error && i < outcome->rule_count; i++) {
        if (!found_by(&map->findings, outcome->rules[i])) {
            const char *name = arena_printf(arena, "%s: %s", map->file, outcome->rules[i]->name);
            ok = add_case(cases, (struct test_case){.suite = map->file, .name = name});
        }
    }
    return ok;
}

static int compare_names(const void *a, const void *b)
{
    const struct test_case *first = *(const struct test_case *const *)a;
    const struct test_case *second = *(const struct test_case *const *)b;
    int order = strcmp(first->name, second->name);
    return order ? order : COMPARE(first, second);
}

/* GitLab drops a case whose name it has seen. */
static bool number_repeats(case_array *cases, struct arena *arena)
{
    ARRAY(struct test_case *) sorted = {0};
    for (size_t i = 0; i < cases->count; i++) {
        if (!ARRAY_PUSH_IN(arena, &sorted, &cases->items[i])) {
            return false;
        }
    }
    ARRAY_SORT(&sorted, compare_names);
    for (size_t i = 1; i < sorted.count; i++) {
        if (strcmp(sorted.items[i - 1]->name, sorted.items[i]->name) == 0) {
            sorted.items[i]->repeat = sorted.items[i - 1]->repeat + 1;
        }
    }
    return true;
}

static void put_attribute(FILE *out, const char *name, const char *value)
{
    fprintf(out, " %s=\"", name);
    escape_xml(out, value);
    putc('"', out);
}

static void put_finding(FILE *out, const struct finding *finding, bool fails)
{
    const char *element = fails ? "failure" : "system-out";
    fprintf(out, "      <%s", element);
    if (fails) {
        /* Not the rule's name: GitLab's parser obeys a type such as "symbol" or "array". */
        put_attribute(out, "type", severity_names[finding->severity]);
        put_attribute(out, "message", finding->message);
    }
    putc('>', out);
    escape_xml(out, finding->file);
    fprintf(out, ":%zu: %s: ", finding->line, severity_names[finding->severity]);
    escape_xml(out, finding->message);
    if (finding->rule->help) {
        fputs("\nhelp: ", out);
        escape_xml(out, finding->rule->help);
    }
    fprintf(out, "</%s>\n", element);
}

static void put_case(FILE *out, const struct test_case *test)
{
    fputs("    <testcase", out);
    put_attribute(out, "classname", test->suite);
    fputs(" name=\"", out);
    escape_xml(out, test->name);
    if (test->repeat > 0) {
        fprintf(out, " (%zu)", test->repeat + 1);
    }
    putc('"', out);
    if (test->finding) {
        put_attribute(out, "file", test->finding->file);
        fprintf(out, " line=\"%zu\">\n", test->finding->line);
        put_finding(out, test->finding, test->fails);
    } else if (test->error) {
        fputs(">\n      <error", out);
        put_attribute(out, "message", test->error);
        putc('>', out);
        escape_xml(out, test->error);
        fputs("</error>\n", out);
    }
    fputs(test->finding || test->error ? "    </testcase>\n" : "/>\n", out);
}

static void put_head(FILE *out, const char *tag, const char *name, const struct test_case *tests,
                     size_t count)
{
    size_t failures = 0;
    size_t errors = 0;
    for (size_t i = 0; i < count; i++) {
        failures += tests[i].fails;
        errors += tests[i].error != NULL;
    }
    fputs(tag, out);
    put_attribute(out, "name", name);
    fprintf(out, " tests=\"%zu\" failures=\"%zu\" errors=\"%zu\">\n", count, failures, errors);
}

static void put_suites(FILE *out, const struct test_case *tests, size_t count)
{
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n", out);
    put_head(out, "<testsuites", "collide", tests, count);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && tests[end].suite == tests[first].suite) {
            end++;
        }
        put_head(out, "  <testsuite", tests[first].suite, tests + first, end - first);
        for (size_t i = first; i < end; i++) {
            put_case(out, &tests[i]);
        }
        fputs("  </testsuite>\n", out);
    }
    fputs("</testsuites>\n", out);
}

bool report_junit(FILE *out, const struct outcome *outcome, struct collide_error *err)
{
    struct arena arena = {0};
    case_array cases = {0};
    const char *run = "collide check";
    bool ok = true;
    for (size_t i = 0; ok && i < outcome->errors.count; i++) {
        ok = add_case(&cases, (struct test_case){run, run, .error = outcome->errors.list[i]});
    }
    for (size_t m = 0; ok && m < outcome->map_count; m++) {
        ok = add_map(&cases, &arena, outcome, &outcome->maps[m]);
    }
    ok = ok && number_repeats(&cases, &arena);
    if (ok) {
        put_suites(out, cases.items, cases.count);
    }
    free(cases.items);
    arena_free(&arena);
    return ok || error_memory(err);
}
