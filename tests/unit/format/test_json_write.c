/* The JSON writer's short cuts give the bytes that printf() and escape_json() give. */
#include <inttypes.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdio.h>
#include <string.h>

#include <cmocka.h>

#include "base/decimal.h"
#include "base/escape.h"
#include "format/json_write.h"

static void check_integer(uint64_t value)
{
    char want[DECIMAL_MAX_LENGTH + 1];
    char got[DECIMAL_MAX_LENGTH + 1];
    snprintf(want, sizeof want, "%" PRIu64, value);
    *decimal_write(got, value) = '\0';
    assert_string_equal(got, want);
    snprintf(want, sizeof want, "%" PRId64, (int64_t)value);
    *decimal_write_signed(got, (int64_t)value) = '\0';
    assert_string_equal(got, want);
}

static void integers_of_every_length(void **state)
{
    (void)state;
    uint64_t power = 1;
    for (int digits = 1; digits <= DECIMAL_MAX_LENGTH; digits++, power *= 10) {
        check_integer(power);
        check_integer(power - 1);
        check_integer(-power);
    }
    check_integer((uint64_t)INT64_MIN);
}

/* The text stands twice as a string, after a raw number of `padding` digits. */
static void check_record(size_t padding, const char *text)
{
    char digits[2000] = "";
    memset(digits, '7', padding);
    char want[6000] = "";
    FILE *out = fmemopen(want, sizeof want, "w");
    fprintf(out, "{\"raw\":%s,", digits);
    escape_json(out, text);
    fputs(":", out);
    escape_json(out, text);
    fputs(",\"n\":4000000000,\"p\":[-1000000000.000000001,0.5]}\n", out);
    fclose(out);

    char got[sizeof want] = "";
    out = fmemopen(got, sizeof got, "w");
    struct json_writer json = json_begin_line(out);
    json_put_raw(&json, "raw", digits);
    json_put_key(&json, text);
    json_put_string(&json, NULL, text);
    json_put_count(&json, "n", 4000000000);
    json_put_point(&json, "p", &(vec2){-FIXED_MAX - 1, COLLIDE_UNIT / 2});
    json_end_line(&json);
    fclose(out);
    assert_string_equal(got, want);
}

static void every_byte_in_a_string(void **state)
{
    (void)state;
    for (int byte = 1; byte < 256; byte++) {
        check_record(1, (const char[]){'a', (char)byte, '#', '[', '\0'});
        check_record(1, (const char[]){'a', (char)byte, '\0'});
    }
}

static void values_across_the_end_of_the_buffer(void **state)
{
    (void)state;
    char text[1000] = "";
    for (size_t length = 1; length < sizeof text; length++) {
        text[length - 1] = 'x';
        check_record(length, "plain");
        check_record(1, text);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(integers_of_every_length),
        cmocka_unit_test(every_byte_in_a_string),
        cmocka_unit_test(values_across_the_end_of_the_buffer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
