/* JUnit XML: a suite a map, with a case for each finding and for each rule that found nothing. */
#include "report/findings.h"

#include <string.h>

#include "base/escape.h"
#include "base/hash_table.h"
#include "base/strbuf.h"
#include "report/common.h"
#include "report/related.h"

enum {
    IDS_IN_NAME = 4
};

struct junit_case {
    const char *suite; /* cases of one suite are neighbours, and share this pointer */
    const char *name;
    const struct finding *finding; /* or NULL */
    const char *error;             /* or NULL */
    bool fails;
    size_t uses; /* of this name, up to and with this case */
};

struct junit_report {
    struct arena arena;
    ARRAY(struct junit_case) cases;
    struct hash_table uses; /* from a name to its count */
};

/* A name leaves out the line, so that a case can be followed from run to run. */
static const char *name_of(struct arena *arena, const struct finding *finding)
{
    const char *level = finding->level;
    struct strbuf name = {.arena = arena};
    STRBUF_ADD(&name, finding->file, ": ", level ? level : "", level ? ": " : "",
               finding->rule->name);
    for (size_t i = 0; i < finding->item_count && i < IDS_IN_NAME; i++) {
        STRBUF_ADD(&name, i ? ", " : ": ", finding->items[i].id);
    }
    return strbuf_text(&name);
}

/* Repeats of a name are numbered, because GitLab drops a case whose name it has seen. */
static void add_case(struct junit_report *report, struct junit_case test)
{
    struct arena *arena = &report->arena;
    void **uses = hash_table_slot(&report->uses, arena, test.name, strlen(test.name));
    if (uses) {
        test.uses = *uses ? *(const size_t *)*uses + 1 : 1;
        *uses = arena_copy(arena, &test.uses, sizeof test.uses);
        (void)ARRAY_PUSH_IN(arena, &report->cases, test);
    }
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

static void add_map(struct junit_report *report, const struct outcome *outcome,
                    const struct checked_map *map)
{
    if (map->error) {
        add_case(report, (struct junit_case){map->file, map->file, .error = map->error});
    }
    for (size_t i = 0; i < map->findings.count; i++) {
        const struct finding *finding = &map->findings.items[i];
        const char *name = name_of(&report->arena, finding);
        bool fails = finding_fails(outcome, finding->severity);
        add_case(report, (struct junit_case){map->file, name, finding, .fails = fails});
    }
    for (size_t i = 0; !map->error && i < outcome->rule_count; i++) {
        if (!found_by(&map->findings, outcome->rules[i])) {
            struct strbuf name = {.arena = &report->arena};
            STRBUF_ADD(&name, map->file, ": ", outcome->rules[i]->name);
            add_case(report, (struct junit_case){.suite = map->file, .name = strbuf_text(&name)});
        }
    }
}

static void put_finding(FILE *out, const struct finding *finding, bool fails)
{
    const char *element = fails ? "failure" : "system-out";
    fprintf(out, "      <%s", element);
    if (fails) {
        /* Not the rule's name: GitLab's parser obeys a type such as "symbol" or "array". */
        xml_put(out, " type=\"", severity_names[finding->severity], "\"");
        xml_put(out, " message=\"", finding->message, "\"");
    }
    xml_put(out, ">", finding->file, ":");
    fprintf(out, "%zu: %s: ", finding->line, severity_names[finding->severity]);
    escape_xml(out, finding->message);
    if (finding->related) {
        xml_put(out, "\nrelated place: ", finding->related->file,
                related_suffix(finding->related).text);
    }
    if (finding->rule->help) {
        xml_put(out, "\nhelp: ", finding->rule->help, "");
    }
    fprintf(out, "</%s>\n", element);
}

static void put_case(FILE *out, const struct junit_case *test)
{
    xml_put(out, "    <testcase classname=\"", test->suite, "\"");
    xml_put(out, " name=\"", test->name, "");
    if (test->uses > 1) {
        fprintf(out, " (%zu)", test->uses);
    }
    putc('"', out);
    if (test->finding) {
        xml_put(out, " file=\"", test->finding->file, "\"");
        fprintf(out, " line=\"%zu\">\n", test->finding->line);
        put_finding(out, test->finding, test->fails);
    } else if (test->error) {
        xml_put(out, ">\n      <error message=\"", test->error, "\"");
        xml_put(out, ">", test->error, "</error>\n");
    }
    fputs(test->finding || test->error ? "    </testcase>\n" : "/>\n", out);
}

static void put_head(FILE *out, const char *before, const char *name,
                     const struct junit_case *tests, size_t count)
{
    size_t failures = 0;
    size_t errors = 0;
    for (size_t i = 0; i < count; i++) {
        failures += tests[i].fails;
        errors += tests[i].error != NULL;
    }
    xml_put(out, before, name, "\"");
    fprintf(out, " tests=\"%zu\" failures=\"%zu\" errors=\"%zu\">\n", count, failures, errors);
}

static void put_suites(FILE *out, const struct junit_case *tests, size_t count)
{
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n", out);
    put_head(out, "<testsuites name=\"", "collide", tests, count);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && tests[end].suite == tests[first].suite) {
            end++;
        }
        put_head(out, "  <testsuite name=\"", tests[first].suite, tests + first, end - first);
        for (size_t i = first; i < end; i++) {
            put_case(out, &tests[i]);
        }
        fputs("  </testsuite>\n", out);
    }
    fputs("</testsuites>\n", out);
}

bool report_junit(FILE *out, const struct outcome *outcome, struct collide_error *err)
{
    struct junit_report report = {0};
    const char *suite = "collide check";
    for (size_t i = 0; i < outcome->errors.count; i++) {
        add_case(&report, (struct junit_case){suite, suite, .error = outcome->errors.list[i]});
    }
    for (size_t m = 0; m < outcome->map_count; m++) {
        add_map(&report, outcome, &outcome->maps[m]);
    }
    if (!report.arena.failed) {
        put_suites(out, report.cases.items, report.cases.count);
    }
    return arena_finish(&report.arena, err);
}
