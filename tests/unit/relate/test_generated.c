/* Which files and folders beside an LDtk project are the editor's own. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cmocka.h>

#include "load/load.h"

#define IID "0a1b2c3d-1111-2222-3333-444455556666"
#define PROJECT "{\"iid\": \"" IID "\", \"jsonVersion\": \"1.5.3\"}"

/* In the order of making. A path without a text is a folder. */
static const struct {
    const char *path, *text;
    bool generated;
} tree[] = {
    {"game.ldtk", PROJECT, false},
    {"game.crash.ldtk", PROJECT, true},
    {"game_tiled", NULL, true},
    {"game", NULL, false},
    {"game/tiled", NULL, true},
    {"game/simplified", NULL, true},
    {"game/png", NULL, true},
    {"game/extra", NULL, false},
    {"game/extra/tiled", NULL, false},
    {"game/backups", NULL, false},
    {"game/backups/mine.ldtk", PROJECT, false},
    {"game/backups/game___2021-03-04__05-06-07.backup.ldtk", PROJECT, true},
    {"game/backups/backup_2022-03-04_05-06-07", NULL, true},
    {"game/backups/" IID "_2024-03-04_05-06-07_crash", NULL, true},
    {"early.json", PROJECT, false},
    {"early", NULL, false},
    {"early/tiled", NULL, true},
    {"other.json", "{\"layers\": []}", false},
    {"other", NULL, false},
    {"other/tiled", NULL, false},
    {"other_tiled", NULL, false},
    {"tiled", NULL, false},
    {"backups", NULL, false},
    {"backups/backup_2022-03-04_05-06-07", NULL, false},
    {"backups/" IID "_2024-01-01_00-00-00", NULL, false},
    {"backups/" IID "_2024-03-04_05-06-07", NULL, true},
    {"backups/" IID "_2024-03-04_05-06-07/game.ldtk", PROJECT, false},
};

static void backups_and_exports_need_their_project(void **state)
{
    (void)state;
    char folder[] = "/tmp/collide-generated-XXXXXX";
    assert_non_null(mkdtemp(folder));
    assert_int_equal(chdir(folder), 0);
    for (size_t i = 0; i < COUNT_OF(tree); i++) {
        if (!tree[i].text) {
            assert_int_equal(mkdir(tree[i].path, 0700), 0);
            continue;
        }
        FILE *file = fopen(tree[i].path, "w");
        assert_non_null(file);
        fputs(tree[i].text, file);
        assert_int_equal(fclose(file), 0);
    }
    size_t wrong = 0;
    for (size_t i = 0; i < COUNT_OF(tree); i++) {
        if (map_is_generated(tree[i].path) != tree[i].generated) {
            print_error("%s: expected %s\n", tree[i].path, tree[i].generated ? "true" : "false");
            wrong++;
        }
    }
    assert_int_equal(chdir("game"), 0);
    bool known_from_within = map_is_generated("tiled");
    assert_int_equal(chdir(".."), 0);
    for (size_t i = COUNT_OF(tree); i > 0; i--) {
        assert_int_equal(remove(tree[i - 1].path), 0);
    }
    assert_int_equal(rmdir(folder), 0);
    assert_true(known_from_within);
    assert_int_equal(wrong, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(backups_and_exports_need_their_project),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
