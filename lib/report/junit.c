/* JUnit XML: a suite a map, with a case for each finding and for each rule that found nothing. */
#include "report/findings.h"

#include <string.h>

#include "base/escape.h"
#include "base/hash_table.h"
#include "base/strbuf.h"
#include "report/common.h"
#include "report/related.h"
#include "report/repository_path.h"

enum {
    IDS_IN_NAME = 4
};

struct junit_case {
    const char *suite; /* cases of one suite are neighbours, and share this pointer */
    const char *name;
    const struct finding *finding; /* or NULL */
    const char *error;             /* or NULL */
    const char *file;              /* of the finding or error, or NULL */
    size_t line;
    const char *classname; /* that of its suite */
    bool fails;
    size_t uses; /* of this name, up to and with this case */
};

struct junit_report {
    struct arena arena;
    ARRAY(struct junit_case) cases;
    struct hash_table uses; /* from a name to its count */
    struct repository_paths paths;
    struct run_failure failure; /* the last that was added */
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

/* Jenkins takes what follows the last dot for the class, and the rest for the package. So the only
 * dot stands between the folder and the file: levels/cave.tmx becomes levels.cave_tmx. */
static const char *classname_of(struct junit_report *report, const char *suite)
{
    char *name = arena_strdup(&report->arena, repository_relative_path(&report->paths, suite));
    if (!name) {
        return "";
    }
    for (char *dot = name; (dot = strchr(dot, '.'));) {
        *dot = '_';
    }
    char *slash = strrchr(name, '/');
    if (slash && slash > name) {
        *slash = '.';
    }
    return name;
}

/* Repeats of a name are numbered, because GitLab drops a case whose name it has seen. */
static void add_case(struct junit_report *report, struct junit_case test)
{
    struct arena *arena = &report->arena;
    size_t count = report->cases.count;
    const struct junit_case *last = count ? &report->cases.items[count - 1] : NULL;
    bool same_suite = last && last->suite == test.suite;
    test.classname = same_suite ? last->classname : classname_of(report, test.suite);
    test.file = test.file ? repository_path(&report->paths, test.file) : NULL;
    void **uses = hash_table_slot(&report->uses, arena, test.name, strlen(test.name));
    if (uses) {
        test.uses = *uses ? *(const size_t *)*uses + 1 : 1;
        *uses = arena_copy(arena, &test.uses, sizeof test.uses);
        (void)ARRAY_PUSH_IN(arena, &report->cases, test);
    }
}

/* Adds a case for the next of the run's failures. */
static void add_failure(struct junit_report *report, const struct outcome *outcome,
                        const char *suite)
{
    struct run_failure *failure = &report->failure;
    if (run_failure_next(outcome, failure)) {
        add_case(report, (struct junit_case){suite, suite, .error = failure->message,
                                             .file = failure->file, .line = failure->line});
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
        add_failure(report, outcome, map->file);
    }
    for (size_t i = 0; i < map->findings.count; i++) {
        const struct finding *finding = &map->findings.items[i];
        const char *name = name_of(&report->arena, finding);
        bool fails = finding_fails(outcome, finding->severity);
        add_case(report, (struct junit_case){map->file, name, finding, .file = finding->file,
                                             .line = finding->line, .fails = fails});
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
    xml_put(out, "    <testcase classname=\"", test->classname, "\"");
    xml_put(out, " name=\"", test->name, "");
    if (test->uses > 1) {
        fprintf(out, " (%zu)", test->uses);
    }
    putc('"', out);
    if (test->file) {
        xml_put(out, " file=\"", test->file, "\"");
    }
    if (test->line > 0) {
        fprintf(out, " line=\"%zu\"", test->line);
    }
    if (test->finding) {
        fputs(">\n", out);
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
        add_failure(&report, outcome, suite);
    }
    for (size_t m = 0; m < outcome->map_count; m++) {
        add_map(&report, outcome, &outcome->maps[m]);
    }
    if (!report.arena.failed && !report.paths.arena.failed) {
        put_suites(out, report.cases.items, report.cases.count);
    }
    bool has_paths = arena_finish(&report.paths.arena, err);
    return arena_finish(&report.arena, err) && has_paths;
}
