/* A level's origin, lattice and first centre agree with where the readers put its cells. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "load/load.h"
#include "map/selection.h"

static char folder[] = "/tmp/collide-level-cells-XXXXXX";
static const char *const file_names[] = {"map.tmx", "all.world", "game.ldtk", "a.ldtkl"};

struct file_path {
    char text[80];
};

static struct file_path path_of(const char *name)
{
    struct file_path path;
    snprintf(path.text, sizeof path.text, "%s/%s", folder, name);
    return path;
}

static int make_folder(void **state)
{
    (void)state;
    return mkdtemp(folder) ? 0 : -1;
}

static int remove_folder(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(file_names); i++) {
        unlink(path_of(file_names[i]).text);
    }
    return rmdir(folder);
}

/* Writes the text with each ' as ". */
static void write_file(const char *name, const char *text)
{
    FILE *file = fopen(path_of(name).text, "w");
    assert_non_null(file);
    for (; *text; text++) {
        fputc(*text == '\'' ? '"' : *text, file);
    }
    assert_int_equal(fclose(file), 0);
}

static vec2 centre_of_cell(const struct level *level, int64_t column, int64_t row)
{
    const struct lattice *cells = level->cells;
    int64_t odd = (cells->shift_by_column ? column : row) & 1;
    vec2 offset = {column * cells->column_step.x + row * cells->row_step.x + odd * cells->shift.x,
                   column * cells->column_step.y + row * cells->row_step.y + odd * cells->shift.y};
    return vec_add(level->first_centre, offset);
}

/* The file has four cells in one level, whose origin is (x, y). */
static void expect_cells(const char *name, int64_t x, int64_t y, const char *why)
{
    struct map map;
    struct collide_error err;
    if (!map_load(&map, path_of(name).text, &(struct load_options){0}, &err)) {
        fail_msg("%s: %s", why, err.message);
    }
    const struct space *space = map.spaces.items[0];
    assert_int_equal(space->levels.count, 1);
    const struct level *level = space->levels.items[0];
    assert_true(vec_equal(level->origin, (vec2){x * COLLIDE_UNIT, y * COLLIDE_UNIT}));
    assert_non_null(level->cells);

    struct arena scratch = {0};
    struct selection all;
    assert_true(selection_make(&all, &scratch, space, NULL, NULL));
    struct selection_cursor cursor = {0};
    size_t count = 0;
    for (item_ref ref; selection_next(&all, &cursor, &scratch, &ref); count++) {
        struct item cell = space_item_unshaped(space, ref);
        vec2 centre = box_centre(space_item_box(space, ref));
        if (!vec_equal(centre, centre_of_cell(level, cell.column, cell.row))) {
            fail_msg("%s: cell %d,%d of %s", why, cell.column, cell.row, name);
        }
    }
    assert_int_equal(count, 4);
    arena_free(&scratch);
    map_free(&map);
}

static void tiled_maps_of_every_orientation(void **state)
{
    static const char *const layouts[] = {
        "orientation='orthogonal'",
        "orientation='isometric'",
        "orientation='staggered'",
        "orientation='staggered' staggeraxis='x' staggerindex='even'",
        "orientation='hexagonal' hexsidelength='4' staggerindex='even'",
        "orientation='hexagonal' hexsidelength='5' staggeraxis='x'",
        "orientation='oblique' skewx='3' skewy='-2'",
    };
    static const char *const sizes[] = {"tilewidth='16' tileheight='12'",
                                        "tilewidth='15' tileheight='11'"};
    static const char *const contents[] = {
        "><layer width='2' height='2'><data encoding='csv'>1,1,1,1</data></layer>",
        "infinite='1'><layer><data encoding='csv'>"
        "<chunk x='-3' y='-5' width='2' height='2'>1,1,1,1</chunk></data></layer>",
    };
    (void)state;
    write_file("all.world", "{'maps':[{'fileName':'map.tmx','x':-70,'y':33}]}");
    for (size_t i = 0; i < COUNT_OF(layouts); i++) {
        for (size_t k = 0; k < COUNT_OF(sizes) * COUNT_OF(contents); k++) {
            const char *size = sizes[k % COUNT_OF(sizes)];
            char text[500];
            snprintf(text, sizeof text,
                     "<map %s %s width='2' height='2' %s<tileset firstgid='1' %s/></map>",
                     layouts[i], size, contents[k / COUNT_OF(sizes)], size);
            write_file("map.tmx", text);
            expect_cells("map.tmx", 0, 0, text);
            expect_cells("all.world", -70, 33, text);
        }
    }
}

static void an_external_ldtk_level_has_the_cells_of_its_int_grid(void **state)
{
    (void)state;
    write_file("game.ldtk", "{'jsonVersion':'1.5.3','defs':{},'worldLayout':'Free','levels':[{"
                            "'identifier':'A','worldX':-64,'worldY':7,'pxWid':10,'pxHei':10,"
                            "'externalRelPath':'a.ldtkl'}]}");
    write_file("a.ldtkl", "{'layerInstances':[{'__type':'Entities','__gridSize':16,"
                          "'entityInstances':[]},{'__type':'IntGrid','__gridSize':5,"
                          "'__cWid':2,'__cHei':2,'intGridCsv':[1,1,1,1]}]}");
    expect_cells("game.ldtk", -64, 7, "external level");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tiled_maps_of_every_orientation),
        cmocka_unit_test(an_external_ldtk_level_has_the_cells_of_its_int_grid),
    };
    return cmocka_run_group_tests(tests, make_folder, remove_folder);
}
