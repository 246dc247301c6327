/* Tables: whole, as a stream, and any text as a field that must read back. */
#include <stdlib.h>
#include <string.h>

#include "base/memory_stream.h"
#include "format/csv.h"
#include "harness.h"

/* Is it free of what escape_csv() spells out for good? */
static bool is_ordinary(const char *text)
{
    for (const char *at = text; *at; at++) {
        if ((*at < ' ' || *at > '~') && *at != '\n' && *at != '\t') {
            return false;
        }
    }
    return !strstr(text, "##") && !strstr(text, "::");
}

static void write_and_read(const char *text)
{
    struct memory_stream memory;
    harness_require(memory_stream_open(&memory), "there is memory");
    csv_write_fields(memory.stream, (const char *[]){text, "end"}, 2);
    char *row = memory_stream_close(&memory);
    harness_require(row != NULL, "there is memory");
    harness_require(!strchr("=@\t\r", row[row[0] == '"']), "no field begins as a formula");

    char *items[2];
    struct csv_fields fields = {.items = items, .capacity = 2};
    struct collide_error err;
    harness_require(csv_split(row, memory.length, ',', &fields, &err) && fields.count == 2,
                    "text is written as one field");
    harness_require(!is_ordinary(text) || strcmp(items[0], text) == 0, "a field reads back");
    free(row);
}

void fuzz_target(struct text text)
{
    static const char *const streams[] = {
        "query --format csv --margin 50 point:0,0 " INPUT,
        "query --format featurecollection --invert point:0,0 " INPUT,
        "query --json --nearest 2 point:0,0 " INPUT,
        "query --columns a,b rect:0,0,9,9 " INPUT,
        "list --format csv " INPUT,
    };
    write_and_read(text.bytes);
    harness_use_map(text.length);
    harness_run(streams[text.length % COUNT_OF(streams)]);
}
