/* The cache of what is made from files: each value once, within a bound, and never of the output.
 */
#include <setjmp.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/stat.h>

#include <cmocka.h>

#include "base/parallel.h"
#include "load/file_cache.h"

enum variant {
    SMALL,
    OTHER_SMALL,
    BIG,
    OTHER_BIG,
    BROKEN,
    NO_MEMORY,
};

static atomic_int times_made;

static const void *make(const struct cache_request *request, struct arena *arena, size_t *bytes,
                        struct collide_error *err)
{
    times_made++;
    if (request->variant == BROKEN) {
        error_set(err, "it is broken");
        return NULL;
    }
    if (request->variant == NO_MEMORY) {
        error_memory(err);
        return NULL;
    }
    *bytes = request->variant >= BIG ? FILE_CACHE_BYTES / 2 : sizeof(int);
    return arena_copy(arena, &request->variant, sizeof(int));
}

static const int *get(struct file_cache *cache, const char *path, enum variant variant)
{
    struct cache_request request = {.path = path, .make = make, .variant = (int)variant};
    struct collide_error err;
    const void *value = NULL;
    return file_cache_get(cache, &request, &value, &err) ? value : NULL;
}

static int set_up(void **state)
{
    times_made = 0;
    *state = file_cache_new();
    return *state ? 0 : -1;
}

static int tear_down(void **state)
{
    file_cache_free(*state);
    return 0;
}

struct race {
    struct file_cache *cache;
    const int *values[200];
};

static void get_one(void *context, size_t job, size_t worker)
{
    struct race *race = context;
    (void)worker;
    race->values[job] = get(race->cache, job % 2 ? "." : "./.", SMALL);
}

static void a_value_is_made_once_for_all_threads_and_paths(void **state)
{
    struct race race = {.cache = *state};
    parallel_for(4, 200, get_one, &race);
    assert_int_equal(times_made, 1);
    for (size_t i = 0; i < 200; i++) {
        assert_ptr_equal(race.values[i], race.values[0]);
    }
    assert_int_equal(*race.values[0], SMALL);
    assert_int_equal(*get(*state, ".", OTHER_SMALL), OTHER_SMALL);
}

static void what_does_not_fit_is_declined(void **state)
{
    assert_non_null(get(*state, ".", BIG));
    assert_null(get(*state, ".", OTHER_BIG));
    assert_null(get(*state, ".", OTHER_BIG));
    assert_int_equal(times_made, 2);
    assert_non_null(get(*state, ".", SMALL));
}

static void only_a_lack_of_memory_is_a_failure(void **state)
{
    struct cache_request request = {.path = ".", .make = make, .variant = BROKEN};
    struct collide_error err;
    const void *value = &err;
    assert_true(file_cache_get(*state, &request, &value, &err));
    assert_null(value);
    request.variant = NO_MEMORY;
    assert_false(file_cache_get(*state, &request, &value, &err));
    assert_int_equal(err.status, COLLIDE_NO_MEMORY);
}

static void the_output_an_absent_file_and_no_cache_give_nothing(void **state)
{
    struct stat info;
    assert_int_equal(stat(".", &info), 0);
    struct file_guard guard = {{{info.st_dev, info.st_ino}}, 1};
    struct cache_request request = {".", &guard, make, SMALL};
    struct collide_error err;
    const void *value = get(*state, ".", SMALL);
    assert_non_null(value);
    assert_true(file_cache_get(*state, &request, &value, &err));
    assert_null(value);
    assert_null(get(*state, "no such file", SMALL));
    assert_null(get(NULL, ".", SMALL));
    assert_int_equal(times_made, 1);
}

#define WITH_CACHE(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_CACHE(a_value_is_made_once_for_all_threads_and_paths),
        WITH_CACHE(what_does_not_fit_is_declined),
        WITH_CACHE(only_a_lack_of_memory_is_a_failure),
        WITH_CACHE(the_output_an_absent_file_and_no_cache_give_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
