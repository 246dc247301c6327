/* Text on its way in, through sources and lines, and on its way out, through escapes. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include <cmocka.h>

#include "base/escape.h"
#include "base/line_stream.h"
#include "support/parse.h"

#define BYTES(text) text, sizeof(text) - 1

static void escapes(void **state)
{
    static void (*const writers[])(FILE *, const char *) = {escape_plain, escape_json, escape_xml};
    static const char *const cases[][4] = {
        {"", "", "\"\"", ""},
        {"café 😀", "café 😀", "\"café 😀\"", "café 😀"},
        {"\"\\'", "\"\\'", "\"\\\"\\\\'\"", "&quot;\\&#39;"},
        {"</b>&", "</b>&", "\"\\u003c/b>&\"", "&lt;/b&gt;&amp;"},
        {"\t\r\n", "\\t\\r\\n", "\"\\t\\r\\n\"", "&#9;&#13;&#10;"},
        {"\033[2J\177", "\\x1b[2J\\x7f", "\"\\u001b[2J\\u007f\"", "\\x1b[2J\\x7f"},
        {"\xC2\x9B", "\\u009b", "\"\\u009b\"", "\\u009b"},
        {"\xE2\x80\xAE\xE2\x80\xAC", "\\u202e\\u202c", "\"\\u202e\\u202c\"", "\\u202e\\u202c"},
        {"\x9B!", "\\x9b!", "\"\\ufffd!\"", "\xEF\xBF\xBD!"},
        {"\xC0\x80", "\\xc0\\x80", "\"\\ufffd\\ufffd\"", "\xEF\xBF\xBD\xEF\xBF\xBD"},
        {"\xED\xA0\x80", "\\xed\\xa0\\x80", "\"\\ufffd\\ufffd\\ufffd\"",
         "\xEF\xBF\xBD\xEF\xBF\xBD\xEF\xBF\xBD"},
        {"##[a]", "\\x23#[a]", "\"\\u0023#[a]\"", "&#35;#[a]"},
        {"a###vso[", "a#\\x23#vso[", "\"a#\\u0023#vso[\"", "a#&#35;#vso["},
        {"##teamcity[", "\\x23#teamcity[", "\"\\u0023#teamcity[\"", "&#35;#teamcity["},
        {"#1 C## #[ ##a[", "#1 C## #[ ##a[", "\"#1 C## #[ ##a[\"", "#1 C## #[ ##a["},
        {"\xC3", "\\xc3", "\"\\ufffd\"", "\xEF\xBF\xBD"},
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        for (size_t k = 0; k < COUNT_OF(writers); k++) {
            char got[64] = "";
            FILE *out = fmemopen(got, sizeof got, "w");
            writers[k](out, cases[i][0]);
            fclose(out);
            assert_string_equal(got, cases[i][k + 1]);
        }
    }
}

static void open_bytes(struct source *source, const char *bytes, size_t length)
{
    static char path[4096];
    const char *folder = getenv("TMPDIR");
    snprintf(path, sizeof path, "%s/collide-XXXXXX", folder ? folder : "/tmp");
    int descriptor = mkstemp(path);
    assert_int_equal(write(descriptor, bytes, length), length);
    close(descriptor);
    bool opened = source_open(source, path, SOURCE_REFERRED, NULL, &(struct collide_error){0});
    unlink(path);
    assert_true(opened);
}

static void a_source_gives_utf8_or_a_cause(void **state)
{
    static const struct {
        const char *why, *bytes;
        size_t length;
        const char *text, *cause;
    } cases[] = {
        {"empty", BYTES(""), "", NULL},
        {"short", BYTES("1"), "1", NULL},
        {"a mark alone", BYTES("\xEF\xBB\xBF"), "", NULL},
        {"a mark", BYTES("\xEF\xBB\xBF[]"), "[]", NULL},
        {"UTF-16LE", BYTES("\xFF\xFE[\0\xE9\0\x3D\xD8\0\xDE"), "[é😀", NULL},
        {"UTF-16BE", BYTES("\xFE\xFF\0[\0\xE9"), "[é", NULL},
        {"UTF-16 without a mark", BYTES("[\0]\0"), "[]", NULL},
        {"lone returns", BYTES("a\rb\r\nc\r"), "a\nb\r\nc\n", NULL},
        {"half a character", BYTES("\xFF\xFE[\0]"), NULL, "not valid UTF-16"},
        {"half a pair", BYTES("\xFF\xFE\x3D\xD8]\0"), NULL, "not valid UTF-16"},
        {"UTF-32", BYTES("\xFF\xFE\0\0[\0\0\0"), NULL, "UTF-32"},
        {"a NUL", BYTES("[1,\n2\0]"), NULL, ":2: holds a NUL"},
        {"a pointer", BYTES("version https://git-lfs.github.com/spec/v1\n"), NULL, "Git LFS"},
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct collide_error err = {0};
        struct source source;
        struct text text;
        open_bytes(&source, cases[i].bytes, cases[i].length);
        bool right = source_rest(&source, &text, &err)
                         ? cases[i].text && strcmp(text.bytes, cases[i].text) == 0
                         : cases[i].cause && strstr(err.message, cases[i].cause);
        source_close(&source);
        if (!right) {
            fail_msg("%s: %s", cases[i].why, err.message);
        }
    }
}

/* Each line spells its own line and number. */
struct tally {
    struct {
        size_t first, count, wrong;
    } slots[LINE_SLOTS];
    size_t count, wrong;
};

static void read_piece(void *context, struct line_chunk *piece, size_t slot)
{
    struct tally *tally = context;
    tally->slots[slot].first = piece->count;
    tally->slots[slot].count = 0;
    for (struct line line; line_chunk_next(piece, &line); tally->slots[slot].count++) {
        char want[48];
        size_t length = (size_t)snprintf(want, sizeof want, "%zu %zu", line.line, line.number);
        tally->slots[slot].wrong += line.length != length || strcmp(line.text, want) != 0;
    }
}

static bool collect_piece(void *context, size_t slot)
{
    struct tally *tally = context;
    tally->wrong += tally->slots[slot].wrong + (tally->slots[slot].first != tally->count);
    tally->count += tally->slots[slot].count;
    return true;
}

static void lines_keep_their_numbers_across_pieces_and_threads(void **state)
{
    enum {
        LINES = 130000
    };
    static const char *const endings[] = {"\n", "\r\n", "\r"};
    char *text = ARENA_NEW(*state, char, LINES * 24);
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        size_t length = 0;
        for (size_t number = 1, line = 1; number <= LINES; number++, line++) {
            if (number % 7 == 0) {
                length += (size_t)sprintf(text + length, " \t%s ", endings[i]);
                line++;
            }
            length += (size_t)sprintf(text + length, "%zu %zu%s", line, number,
                                      number < LINES ? endings[i] : "");
        }
        for (size_t threads = 1; threads <= 2; threads++) {
            struct tally tally = {0};
            struct source source;
            open_bytes(&source, text, length);
            bool ok =
                lines_run(&source, &(struct line_job){threads, &tally, read_piece, collect_piece},
                          &(struct collide_error){0});
            source_close(&source);
            if (!ok || tally.wrong || tally.count != LINES) {
                fail_msg("ending %zu, %zu threads: %zu lines, %zu wrong", i, threads, tally.count,
                         tally.wrong);
            }
        }
    }
}

static void a_return_at_the_end_of_a_read_waits_for_its_newline(void **state)
{
    enum {
        LINES = 100000
    };
    char *text = ARENA_NEW(*state, char, 2 * LINES + 1);
    text[0] = ' '; /* so that every read of an even size ends between the two */
    for (size_t i = 1; i <= 2 * LINES; i++) {
        text[i] = i % 2 ? '\r' : '\n';
    }
    struct source source;
    struct text got;
    size_t newlines = 0;
    open_bytes(&source, text, 2 * LINES + 1);
    while (source_lines(&source, 0, 4096, 1, &got, &(struct collide_error){0}) && got.length) {
        for (size_t i = 0; i < got.length; i++) {
            newlines += got.bytes[i] == '\n';
        }
    }
    source_close(&source);
    assert_int_equal(newlines, LINES);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(escapes),
        cmocka_unit_test(a_source_gives_utf8_or_a_cause),
        cmocka_unit_test(lines_keep_their_numbers_across_pieces_and_threads),
        cmocka_unit_test(a_return_at_the_end_of_a_read_waits_for_its_newline),
    };
    return cmocka_run_group_tests(tests, arena_set_up, arena_tear_down);
}
