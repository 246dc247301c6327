/* The scanner of decimals that has no loop agrees with the plain one. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

#include "format/digits.h"

static void agrees_wherever_the_number_lies(void **state)
{
    static const char alphabet[] = "00112345678999999...--/+eE ,)\xB1";
    uint64_t random = 1;
    size_t read = 0;
    (void)state;
    for (size_t round = 0; round < 40000; round++) {
        size_t length = 1 + round % 40;
        char *text = malloc(length + 1); /* just big enough, so that a sanitizer sees overruns */
        assert_non_null(text);
        for (size_t i = 0; i < length; i++) {
            random = random * 6364136223846793005U + 1442695040888963407U;
            text[i] = alphabet[(random >> 33) % (round % 3 ? sizeof alphabet - 1 : 18)];
        }
        text[length] = '\0';
        for (const char *at = text; *at; at++) {
            const char *fast_end = at;
            const char *plain_end = at;
            int64_t fast = 0;
            int64_t plain = 0;
            bool found = number_scan_exact(&plain_end, &plain);
            if (digits_scan(&fast_end, text, text + length, &fast) != found ||
                fast_end != plain_end || fast != plain) {
                fail_msg("'%s' in '%s'", at, text);
            }
            read += found;
        }
        free(text);
    }
    assert_true(read > 100000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(agrees_wherever_the_number_lies)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
