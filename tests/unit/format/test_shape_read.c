/* Literals, WKT, JSON shapes and GeoJSON. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "base/limits.h"
#include "format/shape_read.h"
#include "relate/relate.h"
#include "support/parse.h"

struct row {
    const char *text, *want;
};

#define FRAME "rect:0,0,9,3 + rect:0,6,9,3 + rect:0,0,3,9 + rect:6,0,3,9"

/* Each text must cover the same points as its `want`. */
static void check_same(struct arena *arena, const struct row *rows, size_t count)
{
    for (const struct row *row = rows; row < rows + count; row++) {
        const struct collide_shape *got = parse_shape(arena, row->text);
        const struct collide_shape *want = parse_shape(arena, row->want);
        struct question covers = {.relation = COLLIDE_CONTAINS};
        if (shape_is_empty(want) ? !shape_is_empty(got)
                                 : !shape_relate(got, want, &covers, arena) ||
                                       !shape_relate(want, got, &covers, arena)) {
            fail_msg("%s is not %s", row->text, row->want);
        }
    }
}

static void check_refused(struct arena *arena, const struct row *rows, size_t count)
{
    size_t wrong = 0;
    for (const struct row *row = rows; row < rows + count; row++) {
        struct collide_error err = {0};
        if (try_parse_shape(arena, row->text, &err) || !strstr(err.message, row->want)) {
            print_error("%s: expected '%s', got '%s'\n", row->text, row->want, err.message);
            wrong++;
        }
    }
    assert_int_equal(wrong, 0);
}

static void spelling_tells_shapes_from_paths(void **state)
{
    static const struct {
        const char *text;
        enum shape_syntax want;
    } cases[] = {
        {"1,2", SYNTAX_NUMBERS},
        {"-.5 2", SYNTAX_NUMBERS},
        {"1e3,2.5E1", SYNTAX_NUMBERS},
        {"nan,1", SYNTAX_NUMBERS},
        {"point:1,2", SYNTAX_LITERAL},
        {"pont:1,2", SYNTAX_LITERAL},
        {"POINT (1 2)", SYNTAX_WKT},
        {"point z(1 2 3)", SYNTAX_WKT},
        {"POINT EMPTY", SYNTAX_WKT},
        {" {\"name\":\"a.json\"}", SYNTAX_JSON},
        {"[1,2]", SYNTAX_JSON},
        {"[\"point:1,2\"]", SYNTAX_JSON},
        {"[{\"name\":\"a.b#c\",\"f\":\"a.tmx#x\"}]", SYNTAX_JSON},
        {"-", SYNTAX_PATH},
        {"wall", SYNTAX_PATH},
        {"1.json", SYNTAX_PATH},
        {"1,2.json", SYNTAX_PATH},
        {"./1,2", SYNTAX_PATH},
        {"./point:1,2", SYNTAX_PATH},
        {"cave (1).tmx", SYNTAX_PATH},
        {"[old] cave.tmx", SYNTAX_PATH},
        {"2nd", SYNTAX_PATH},
        {"info", SYNTAX_PATH},
        {"a.tmx#layer=Walls", SYNTAX_PATH},
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        if (shape_syntax_of(cases[i].text) != cases[i].want) {
            fail_msg("%s: got spelling %d", cases[i].text, shape_syntax_of(cases[i].text));
        }
    }
}

static void literals_give_their_type_and_box(void **state)
{
    static const struct {
        const char *text;
        enum shape_type type;
        int64_t box[4];
    } cases[] = {
        {"point:1,-2", SHAPE_POINT, {1, -2, 1, -2}},
        {"line:4,0,0,3", SHAPE_LINE, {0, 0, 4, 3}},
        {"polyline:0,0 1,5 2,0", SHAPE_POLYLINE, {0, 0, 2, 5}},
        {"polygon:0 0 4 0 0 3", SHAPE_POLYGON, {0, 0, 4, 3}},
        {"poly: 0,0, 4,0, 0,3 ", SHAPE_POLYGON, {0, 0, 4, 3}},
        {"RECT:1,2,+3,4e0", SHAPE_RECT, {1, 2, 4, 6}},
        {"circle:1,2,3", SHAPE_CIRCLE, {-2, -1, 4, 5}},
        {"capsule:0,0,4,1,2", SHAPE_CAPSULE, {-2, -2, 6, 3}},
        {"ellipse:1,2,3,4", SHAPE_ELLIPSE, {-2, -2, 4, 6}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct collide_shape *got = parse_shape(*state, cases[i].text);
        const int64_t box[] = {got->box.min.x, got->box.min.y, got->box.max.x, got->box.max.y};
        for (size_t k = 0; k < 4; k++) {
            if (got->type != cases[i].type || box[k] != cases[i].box[k] * COLLIDE_UNIT) {
                fail_msg("%s", cases[i].text);
            }
        }
    }
}

static void bad_literals(void **state)
{
    static const struct row rows[] = {
        {"", "expected a shape"},
        {"1,2", "begin with a type"},
        {"circel:0,0,1", "did you mean 'circle'"},
        {"point:", "found 0 numbers"},
        {"point:1,2,3", "expected x,y"},
        {"rect:1,2,3", "expected x,y,w,h"},
        {"polygon:0,0 1,1", "at least 3 points"},
        {"polyline:0,0 1", "found 3 numbers"},
        {"point:1,,2", "expected a number"},
        {"point:1,2,", "after the last comma"},
        {"point:1-2", "expected a number"},
        {"point:1;2", "expected a number"},
        {"point:1\u00a02", "no-break space"},
        {"point:\u22121,2", "typographic minus"},
        {"point:1,x\u4e00\u4e00\u4e00\u4e00\u4e00\u4e00\u4e00", "\u4e00...'"},
        {"point:0x10,0", "expected a number"},
        {"point:nan,0", "expected a number"},
        {"point:0,inf", "expected a number"},
        {"point:1e999,0", "not finite"},
        {"point:1000000001,0", "out of range"},
        {"rect:1e9,0,1,1", "out of range"},
        {"rect:0,0,-1,1", "width is negative"},
        {"circle:0,0,-1", "negative"},
        {"capsule:0,0,1,1,-1", "negative"},
        {"ellipse:0,0,1,-1", "negative"},
        {"group:1,2", "JSON or WKT"},
    };
    check_refused(*state, rows, COUNT_OF(rows));
}

static void wkt(void **state)
{
    static const struct row rows[] = {
        {"point(1 2)", "point:1,2"},
        {" Point ( +1\t2e0 ) ", "point:1,2"},
        {"POINT(1 2 3)", "point:1,2"},
        {"POINT Z (1 2 3)", "point:1,2"},
        {"POINTM(1 2 3)", "point:1,2"},
        {"POINTZM(1 2 3 4)", "point:1,2"},
        {"POINT(0.30000000000000004 -.5)", "point:0.3,-0.5"},
        {"POINT(1234567.123456789 1e9)", "point:1234567.12345679,1e9"},
        {"LINESTRING(0 0,1 1,\n2 0)", "polyline:0,0 1,1 2,0"},
        {"LINEARRING(0 0,4 0,0 4,0 0)", "polyline:0,0 4,0 0,4 0,0"},
        {"POLYGON((0 0,9 0,9 9,0 9,0 0),(3 3,6 3,6 6,3 6,3 3))", FRAME},
        {"MULTIPOINT(1 2,3 4)", "point:1,2 + point:3,4"},
        {"MULTIPOINT((1 2),EMPTY,(3 4))", "point:1,2 + point:3,4"},
        {"MULTILINESTRING((0 0,1 1),(5 5,6 6))", "line:0,0,1,1 + line:5,5,6,6"},
        {"MULTIPOLYGON(EMPTY,((0 0,1 0,0 1,0 0)))", "polygon:0,0 1,0 0,1"},
        {"GEOMETRYCOLLECTION(POINT(1 2),GEOMETRYCOLLECTION(LINESTRING(0 0,1 1)))",
         "point:1,2 + line:0,0,1,1"},
        {"POINT Z EMPTY", "[]"},
        {"SRID=4326;POINT(1 2)", "point:1,2"},
        {"srid=-1; POINTM(1 2 3)", "point:1,2"},
        {"POINT ZM (1 2 NaN -nan)", "point:1,2"},
        {"LINESTRING(0 0 NAN,1 1 5)", "line:0,0,1,1"},
        {"GEOMETRYCOLLECTION(POLYGON EMPTY)", "[]"},
    };
    static const struct row bad[] = {
        {"POINT(1)", "then y"},
        {"POINT(1,2)", "then y"},
        {"POINT(1 2", "expected ')'"},
        {"POINT(1 2 3 4 5)", "expected ')'"},
        {"POINT(1 2) x", "the end of the shape"},
        {"POINT(nan 2)", "expected a number"},
        {"POINT(1 inf)", "expected a number"},
        {"POINT(0x10 2)", "expected"},
        {"POINT(1 0x10)", "expected"},
        {"POINT(1 2e9)", "out of range"},
        {"LINESTRING(0 0)", "at least 2 points"},
        {"POLYGON((0 0,1 0,0 1))", "end on its first point"},
        {"POLYGON(0 0,1 0,0 1,0 0)", "expected '('"},
        {"POLYGON(EMPTY,(0 0,1 0,0 1,0 0))", "hole"},
        {"POLIGON((0 0,1 0,0 1,0 0))", "did you mean 'POLYGON'"},
        {"SRID=;POINT(1 2)", "the number of an SRID"},
        {"SRID=2147483648;POINT(1 2)", "the number of an SRID"},
        {"SRID=4326 POINT(1 2)", "';' after the SRID"},
        {"SRID=4326;point:1,2", "expected"},
        {"GEOMETRYCOLLECTION(SRID=4326;POINT(1 2))", "only once"},
        {"POINT Z (1 NaN 2)", "expected a number"},
        {"POINT Z (1 2 nano)", "expected ')'"},
    };
    check_same(*state, rows, COUNT_OF(rows));
    check_refused(*state, bad, COUNT_OF(bad));
}

static void json_shapes(void **state)
{
    static const struct row rows[] = {
        {"{'type':'POINT','x':1,'y':2}", "point:1,2"},
        {"{'x':'1','y':' 2.5'}", "point:1,2.5"},
        {"{'x':1,'y':2,'width':3,'height':4,'solid':true}", "rect:1,2,3,4"},
        {"{'x':1,'y':2,'w':3,'h':4,'R':255,'Type':'door'}", "rect:1,2,3,4"},
        {"{'type':'point','x':1,'y':2,'Height':9}", "point:1,2"},
        {"{'x':1,'y':2,'radius':3}", "circle:1,2,3"},
        {"{'x':1,'y':2,'rx':3,'ry':4}", "ellipse:1,2,3,4"},
        {"{'x1':1,'y1':2,'x2':3,'y2':4}", "line:1,2,3,4"},
        {"{'x1':1,'y1':2,'x2':3,'y2':4,'r':1}", "capsule:1,2,3,4,1"},
        {"{'type':'capsule','points':[[1,2],[3,4]],'r':1}", "capsule:1,2,3,4,1"},
        {"{'type':'polyline','points':[0,0,1,1,2,0]}", "polyline:0,0 1,1 2,0"},
        {"{'type':'Polygon','vertices':[{'x':0,'y':0},{'y':0,'x':4},[0,3]]}",
         "polygon:0,0 4,0 0,3"},
        {"{'x':3,'y':3,'points':[-3,-3,6,-3,6,6,-3,6],'holes':[[0,0,3,0,3,3,0,3]]}", FRAME},
        {"{'x':1,'y':1,'w':4,'h':2,'rotation':90}", "rect:-1,1,2,4"},
        {"{'x':1,'y':1,'w':4,'h':2,'rotation':-90}", "rect:1,-3,2,4"},
        {"{'x':1e8,'y':0,'w':4e8,'h':0.1,'rotation':540}", "rect:-3e8,-0.1,4e8,0.1"},
        {"{'type':'line','points':[0,0,2,0],'rotation':30}", "line:0,0,1.732050808,1"},
        {"{'x':5,'y':5,'rx':3,'ry':1,'rotation':270}", "ellipse:5,5,1,3"},
        {"{'x':5,'y':5,'r':3,'rotation':17}", "circle:5,5,3"},
        {"{'type':'group','shapes':['point:1,2',{'shapes':['POINT(3 4)']}]}",
         "point:1,2 + point:3,4"},
        {"'rect:1,2,3,4'", "rect:1,2,3,4"},
        {"{'shape':'point:1,2','bbox':[0,0,9,9]}", "point:1,2"},
        {"{'x':1,'y':2,'properties':{'angle':3}}", "point:1,2"},
    };
    static const struct row bad[] = {
        {"{}", "expected a shape"},
        {"[7]", "[0]: expected a shape"},
        {"'wall.json'", "expected a shape"},
        {"{'X':1,'Y':2}", "expected a shape"},
        {"{'x':1}", "needs \"y\""},
        {"{'x':1,'y':null}", "y: expected a number"},
        {"{'x':true,'y':1}", "x: expected a number"},
        {"{'x':'1,5','y':1}", "with a point"},
        {"{'x':1e999,'y':1}", "x: "},
        {"{'x':1,'y':2,'x':3}", "repeated"},
        {"{'x':1,'y':2,'k':3,'k':4}", "repeated"},
        {"{'x':1,'y':2,'w':3,'width':3,'h':1}", "repeats \"w\""},
        {"{'x':1,'y':2,'w':-3,'h':1}", "w: a size must not be negative"},
        {"{'x':1,'y':2,'angle':0}", "angle: looks like geometry"},
        {"{'x':1,'y':2,'scale':2}", "scale: looks like"},
        {"{'x':1,'y':2,'hole':[]}", "hole: looks like"},
        {"{'x':1,'y':2,'transform':[]}", "transform: looks like"},
        {"{'x':1,'y':2,'anchor':0}", "anchor: looks like"},
        {"{'x':1,'y':2,'Width':3,'Height':4}", "Width: looks like geometry"},
        {"{'x':1,'y':2,'R':3}", "write \"r\""},
        {"{'x':1,'y':2,'w':3,'h':4,'ROTATION':45}", "write \"rotation\""},
        {"{'type':'poly','points':[0,0,9,0,0,9],'Holes':[]}", "write \"holes\""},
        {"{'type':'point','x':1,'y':2,'r':3}", "r: does not apply"},
        {"{'type':'group','shapes':[],'x':1}", "x: does not apply"},
        {"{'shapes':[],'rotation':90}", "rotation: does not apply"},
        {"{'type':'poligon'}", "did you mean 'polygon'"},
        {"{'type':3}", "type: expected a string"},
        {"{'points':[0,0,1,1,2,0]}", "polygon or a polyline"},
        {"{'type':'line','points':[0,0,1,1,2,0]}", "expected 2 points"},
        {"{'type':'polygon','points':[[0,0],[1,1],[2]]}", "points[2]: expected [x, y]"},
        {"{'type':'polygon','points':[[0,0],[1,1],[2,0,1]]}", "points[2]: expected [x, y]"},
        {"{'shapes':['point:0,0',{'points':[0,0,9,0,0,9],'holes':[[1,1]]}]}",
         "shapes[1].holes[0]: "},
    };
    check_same(*state, rows, COUNT_OF(rows));
    check_refused(*state, bad, COUNT_OF(bad));
}

static void geojson(void **state)
{
    static const struct row rows[] = {
        {"{'type':'Point','coordinates':[1,2,99],'bbox':[0,0,9,9]}", "point:1,2"},
        {"{'type':'LineString','coordinates':[[0,0],[1,1],[2,0]]}", "polyline:0,0 1,1 2,0"},
        {"{'type':'Polygon','coordinates':[[[0,0],[0,9],[9,9],[9,0],[0,0]],[[3,3],[3,6],[6,6],[6,3]"
         ",[3,3]]]}",
         FRAME},
        {"{'type':'MultiPoint','coordinates':[[1,2],[3,4]]}", "point:1,2 + point:3,4"},
        {"{'type':'MultiLineString','coordinates':[[[0,0],[1,1]],[[5,5],[6,6]]]}",
         "line:0,0,1,1 + line:5,5,6,6"},
        {"{'type':'MultiPolygon','coordinates':[[[[0,0],[1,0],[0,1],[0,0]]]]}",
         "polygon:0,0 1,0 0,1"},
        {"{'type':'GeometryCollection','geometries':[{'type':'Point','coordinates':[1,2]}]}",
         "point:1,2"},
        {"{'type':'FeatureCollection','features':[{'type':'Feature','properties':null,'geometry':{'"
         "type':'Point','coordinates':[1,2]}}]}",
         "point:1,2"},
        {"{'type':'Feature','geometry':null}", "[]"},
        {"{'type':'Polygon','coordinates':[]}", "[]"},
    };
    static const struct row bad[] = {
        {"{'coordinates':[1,2]}", "\"type\""},
        {"{'type':'Pont','coordinates':[1,2]}", "did you mean 'Point'"},
        {"{'type':'Point','coordinates':[1]}", "coordinates: expected [x, y]"},
        {"{'type':'Point','coordinates':[1,2],'coordinates':[3,4]}", "repeated"},
        {"{'type':'point','coordinates':[1,2],'radius':3}", "radius: does not apply"},
        {"{'type':'Point','coordinates':[1,null,3]}", "coordinates[1]: expected a number"},
        {"{'type':'Polygon','coordinates':[[0,0],[1,0],[0,1]]}",
         "coordinates[0][0]: expected [x, y]"},
        {"{'type':'Feature','geometry':{'type':'LineString','coordinates':[[0,0]]}}",
         "geometry.coordinates: expected at least 2"},
        {"{'type':'Feature','coordinates':[1,2]}", "geometry"},
    };
    check_same(*state, rows, COUNT_OF(rows));
    check_refused(*state, bad, COUNT_OF(bad));
}

static void groups_nest_up_to_the_limit(void **state)
{
    static const char *const forms[][2] = {
        {"[%s]", "'point:1,2'"},
        {"{'shapes':[%s]}", "'point:1,2'"},
        {"GEOMETRYCOLLECTION(%s)", "POINT(1 2)"},
        {"{'type':'GeometryCollection','geometries':[%s]}", "{'type':'Point','coordinates':[1,2]}"},
    };
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        struct row row = {forms[i][1], "point:1,2"};
        for (int depth = 0; depth < MAX_NESTING; depth++) {
            row.text = arena_printf(*state, forms[i][0], row.text);
        }
        check_same(*state, &row, 1);
        check_refused(
            *state, &(struct row){arena_printf(*state, forms[i][0], row.text), "limit of 100"}, 1);
    }
}

/* A space after the colon takes a literal the long way, through doubles. */
static void plain_literals_read_as_any_other(void **state)
{
    static const char *const numbers[] = {"0",
                                          "-0",
                                          "0.1",
                                          "0.7",
                                          "-0.000000001",
                                          "99999.999999999",
                                          "100000.000000001",
                                          "-999999999.999999",
                                          "999999999"};
    struct arena *arena = *state;
    const size_t count = COUNT_OF(numbers);
    for (size_t i = 0; i < count * count; i++) {
        const char *a = numbers[i / count];
        const char *b = numbers[i % count];
        const char *const texts[][2] = {
            {arena_printf(arena, "point:%s,%s", a, b), arena_printf(arena, "point: %s,%s", a, b)},
            {arena_printf(arena, "rect:%s,1,%s,2", a, b),
             arena_printf(arena, "rect: %s,1,%s,2", a, b)},
        };
        for (size_t k = 0; k < COUNT_OF(texts); k++) {
            struct collide_error err;
            const struct collide_shape *got = try_parse_shape(arena, texts[k][0], &err);
            const struct collide_shape *want = try_parse_shape(arena, texts[k][1], &err);
            bool same =
                got && want ? memcmp(&got->box, &want->box, sizeof(box2)) == 0 : got == want;
            if (!same) {
                fail_msg("%s", texts[k][0]);
            }
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spelling_tells_shapes_from_paths),
        cmocka_unit_test(literals_give_their_type_and_box),
        cmocka_unit_test(bad_literals),
        cmocka_unit_test(plain_literals_read_as_any_other),
        cmocka_unit_test(wkt),
        cmocka_unit_test(json_shapes),
        cmocka_unit_test(geojson),
        cmocka_unit_test(groups_nest_up_to_the_limit),
    };
    return cmocka_run_group_tests(tests, arena_set_up, arena_tear_down);
}
