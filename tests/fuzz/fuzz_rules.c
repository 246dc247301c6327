/* Rules files and baselines. One that is accepted is applied to a small scene. */
#include <string.h>

#include "check/baseline.h"
#include "harness.h"

static const char scene[] =
    "{\"bounds\":[0,0,64,64],\"shapes\":["
    "{\"layer\":\"Walls\",\"type\":\"polygon\",\"points\":[[0,0],[64,0],[64,64],[0,64]],"
    "\"holes\":[[[8,8],[56,8],[56,56],[8,56]]]},"
    "{\"layer\":\"Walls\",\"type\":\"polygon\",\"points\":[[30,30],[40,40],[40,30],[30,40]]},"
    "{\"layer\":\"Things\",\"class\":\"spawn\",\"type\":\"point\",\"x\":16,\"y\":16},"
    "{\"layer\":\"Things\",\"class\":\"door\",\"x\":50,\"y\":20,\"w\":8,\"h\":16,\"solid\":true},"
    "{\"layer\":\"Things\",\"class\":\"coin\",\"x\":20,\"y\":48.5,\"r\":7}]}";

/* What is written from a baseline of either version must be readable. */
static void require_readable(struct baseline *baseline)
{
    struct collide_error err;
    struct baseline again;
    for (size_t i = 0; i < baseline->entries.count; i++) {
        if (baseline->entries.items[i].count > MAX_BASELINE_COUNT) { /* a sum of repeated entries */
            return;
        }
    }
    const char *text = baseline_text(baseline);
    if (!text) {
        return;
    }
    harness_store("again.json", text, strlen(text));
    harness_require(baseline_read(&again, "again.json", NULL, &err),
                    "a written baseline is refused");
    harness_require(again.entries.count <= baseline->entries.count, "a written baseline grows");
    baseline_free(&again);
}

void fuzz_target(struct text text)
{
    struct collide_error err;
    struct ruleset rules = {0};
    struct baseline baseline = {0};
    harness_store("scene.json", scene, strlen(scene));
    if (ruleset_read(&rules, INPUT, NULL, &err)) {
        harness_run(text.length % 2 ? "check --rules " INPUT " scene.json"
                                    : "check --format junit --rules " INPUT " scene.json");
    }
    if (baseline_read(&baseline, INPUT, NULL, &err)) {
        harness_run("check --baseline " INPUT " scene.json");
        require_readable(&baseline);
    }
    baseline_free(&baseline);
    ruleset_free(&rules);
}
