/* Running a child: no stall on full pipes, no signal, no leaked descriptor and no zombie. */
#include <errno.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cmocka.h>

#include "base/limits.h"
#include "base/process.h"

static int lowest_free_descriptor(void)
{
    int descriptor = dup(STDOUT_FILENO);
    close(descriptor);
    return descriptor;
}

static void every_ending_is_clean(void **state)
{
    static const struct {
        const char *why, *script;
        size_t milliseconds;
        int end, code;
        size_t output, errors; /* in MiB, if it exits */
    } cases[] = {
        {"writes while it reads", "cat", 60000, PROCESS_EXITED, 0, 1, 0},
        {"fills standard error", "cat >&2; exit 3", 60000, PROCESS_EXITED, 3, 0, 1},
        {"reads nothing", "exec <&-", 60000, PROCESS_EXITED, 0, 0, 0},
        {"is killed", "kill -9 $$", 60000, PROCESS_SIGNALLED, 9, 0, 0},
        {"waits", "exec sleep 60", 50, PROCESS_TOO_SLOW, 0, 0, 0},
        {"closes its outputs and waits", "exec sleep 60 >&- 2>&-", 50, PROCESS_TOO_SLOW, 0, 0, 0},
        {"floods", "exec yes", 60000, PROCESS_TOO_LOUD, 0, 0, 0},
        {"floods standard error", "exec yes >&2", 60000, PROCESS_TOO_LOUD, 0, 0, 0},
    };
    static char input[MIB];
    (void)state;
    memset(input, 'x', sizeof input);
    int descriptor = lowest_free_descriptor();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *const arguments[] = {"sh", "-c", cases[i].script, NULL};
        const struct process_request request = {
            arguments, {input, sizeof input}, cases[i].milliseconds, 2 * MIB, 1024 * MIB};
        struct process_result result;
        struct collide_error err;
        assert_true(process_run(&request, &result, &err));
        if ((int)result.end != cases[i].end || result.code != cases[i].code) {
            fail_msg("%s: ended as %d with %d", cases[i].why, (int)result.end, result.code);
        }
        if (result.end == PROCESS_EXITED) {
            assert_int_equal(result.output.count, cases[i].output * MIB);
            assert_int_equal(result.errors.count, cases[i].errors * MIB);
        }
        process_result_free(&result);
        assert_true(waitpid(-1, NULL, WNOHANG) < 0 && errno == ECHILD);
        assert_int_equal(lowest_free_descriptor(), descriptor);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_ending_is_clean)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
