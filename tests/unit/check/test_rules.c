/* The rule kinds that look at items and pairs, on small scenes. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <string.h>
#include <unistd.h>

#include "check/message.h"
#include "check/run.h"
#include "check/words.h"
#include "load/load.h"

/* JSON is written with single quotes. `want` has "IDS" or "IDS=AMOUNT" for each finding, and `says`
 * (or NULL) is part of the first one's message. */
struct row {
    const char *why, *rule, *map, *want, *says;
};

static struct text with_quotes(struct arena *arena, const char *text)
{
    char *copy = arena_strdup(arena, text);
    for (char *at = copy; (at = strchr(at, '\'')); at++) {
        *at = '"';
    }
    return (struct text){copy, strlen(copy)};
}

static void load(struct map *map, struct text text, const char *why)
{
    char path[] = "/tmp/collide-rules-XXXXXX";
    struct collide_error err;
    int file = mkstemp(path);
    assert_int_equal(write(file, text.bytes, text.length), text.length);
    close(file);
    bool ok = map_load(map, path, &(struct load_options){0}, &err);
    unlink(path);
    if (!ok) {
        fail_msg("%s: %s", why, err.message);
    }
}

static const char *summarise(struct arena *arena, finding_array findings)
{
    struct strbuf phrase = {.arena = arena};
    for (size_t i = 0; i < findings.count; i++) {
        const struct finding *finding = &findings.items[i];
        STRBUF_ADD(&phrase, i ? " " : "", finding->item_count ? "" : "none");
        for (size_t k = 0; k < finding->item_count; k++) {
            STRBUF_ADD(&phrase, k ? "," : "", finding->items[k].id);
        }
        struct fixed_text amount = fixed_text(finding->amount);
        STRBUF_ADD(&phrase, finding->has_amount ? "=" : NULL, amount.text);
    }
    return strbuf_text(&phrase);
}

static void run_rows(const struct row *rows, size_t count)
{
    for (const struct row *row = rows; row < rows + count; row++) {
        struct arena arena = {0};
        struct ruleset rules = {0};
        struct map map;
        finding_array findings = {0};
        struct collide_error err;
        const char *text =
            row->rule ? arena_printf(&arena, "{'rules':[{%s}]}", row->rule) : "{'defaults':true}";
        load(&map, with_quotes(&arena, row->map), row->why);
        if (!ruleset_parse(&rules, "rules", with_quotes(&arena, text), &err) ||
            !check_map(&rules, &map, &arena, &findings, &err)) {
            fail_msg("%s: %s", row->why, err.message);
        }
        map_free(&map);
        const char *got = summarise(&arena, findings);
        const char *message = findings.count ? findings.items[0].message : "";
        if (strcmp(got, row->want) != 0 || (row->says && !strstr(message, row->says))) {
            fail_msg("%s: got \"%s\": %s", row->why, got, message);
        }
        free(findings.items);
        ruleset_free(&rules);
        arena_free(&arena);
    }
}

#define FIRST "'select':'id=1','against':'*',"
#define WALL "'rect:0,0,10,10','rect:10,0,10,10']"
#define BOUNDED(shapes) "{'bounds':[0,0,100,100],'shapes':[" shapes "]}"
#define TILED(layers)                                                                        \
    "<map orientation='orthogonal' width='3' height='1' tilewidth='8' tileheight='8'>"       \
    "<tileset firstgid='1' name='t' tilewidth='8' tileheight='8' tilecount='3' columns='3'>" \
    "<tile id='2'><objectgroup><object id='1'><polygon points='0,0 8,8 8,0 0,8'/></object>"  \
    "</objectgroup></tile></tileset>" layers "</map>"
#define CELLS(csv) \
    "<layer name='L' width='3' height='1'><data encoding='csv'>" csv "</data></layer>"
#define OBJECTS(objects) "<objectgroup name='O'>" objects "</objectgroup>"

static void never_tests_an_item_against_a_union(void **state)
{
    static const struct row rows[] = {
        {"not against itself", "'never':'hits','against':'*'", "['rect:0,0,1,1']", "", NULL},
        {"once an item", "'never':'hits','against':'*'", "[" WALL, "1 2", "hits rect 2"},
        {"except narrows select alone", "'never':'hits','against':'*','except':'id=1'", "[" WALL,
         "2", NULL},
        {"a seam is inside the wall", FIRST "'never':'overlaps'", "['point:10,4'," WALL, "1=4",
         "overlaps rect 2 and rect 3 by 4"},
        {"touching is no overlap", FIRST "'never':'overlaps'", "['rect:0,10,5,5'," WALL, "", NULL},
        {"what only touches is not blamed", FIRST "'never':'overlaps'", "['rect:5,8,5,5'," WALL,
         "1=2", "overlaps rect 2 by 2"},
        {"exactly the tolerance", FIRST "'never':'overlaps','tolerance':2", "['rect:5,8,9,9'," WALL,
         "", NULL},
        {"past the tolerance", FIRST "'never':'overlaps','tolerance':1.9", "['rect:5,8,9,9'," WALL,
         "1=2", NULL},
        {"far deeper than its size", FIRST "'never':'overlaps'",
         "['rect:500,500,1,1','rect:0,0,1001,1001']", "1=500.5", NULL},
        {"a margin gives the gap", FIRST "'never':'hits','margin':3", "['point:5,13'," WALL, "1=3",
         "is within 3 of rect 2: the gap is 3"},
        {"a diagonal's box is not the diagonal", FIRST "'never':'hits'",
         "['line:0,0,100,100','rect:80,0,9,9','point:50,50']", "1", "hits point 3"},
        {"touches", FIRST "'never':'touches'", "['point:10,10'," WALL, "1", NULL},
        {"inside two", FIRST "'never':'inside'", "['rect:5,5,10,2'," WALL, "1", "is inside"},
        {"contains means all of it", FIRST "'never':'contains'", "['rect:0,0,12,10'," WALL, "",
         NULL},
        {"and so here", FIRST "'never':'contains'", "['rect:0,0,20,10'," WALL, "1", NULL},
        {"cells", "'never':'overlaps','against':'layer=L'",
         TILED(CELLS("1,1,0") OBJECTS("<object id='7' x='4' y='7' width='8' height='4'/>")), "7=1",
         "cell L[0,0] and cell L[1,0]"},
    };
    (void)state;
    run_rows(rows, COUNT_OF(rows));
}

static void always_says_how_far_off_an_item_is(void **state)
{
    static const struct row rows[] = {
        {"inside two", FIRST "'always':'inside'", "['rect:5,5,10,2'," WALL, "", NULL},
        {"sticks out", FIRST "'always':'inside'", "['rect:5,5,10,8'," WALL, "1=3", "out by 3"},
        {"far away", FIRST "'always':'inside'", "['rect:5,500,1,1'," WALL, "1=491", NULL},
        {"nothing to be in", FIRST "'always':'inside'", "['rect:5,5,1,1']", "1", NULL},
        {"bounds", "'always':'inside','against':'@bounds','tolerance':1",
         BOUNDED("'rect:-1,0,5,5','rect:0,98,5,5'"), "2=3", "not inside @bounds"},
        {"bounds and more", "'select':'id=1','always':'inside','against':['@bounds','id=2']",
         BOUNDED("'rect:95,0,10,5','rect:100,0,9,9'"), "", NULL},
        {"the nearest is not the first found", FIRST "'always':'hits'",
         "['point:0,0','point:30,30','point:0,35']", "1=35", "35 away from point 3"},
        {"too deep to touch", FIRST "'always':'touches'", "['point:5,5'," WALL, "1", "only touch"},
        {"too shallow to overlap", FIRST "'always':'overlaps'", "['point:5,0'," WALL, "1=0",
         "not deeply enough"},
        {"contains", FIRST "'always':'contains'", "['rect:0,0,16,10'," WALL, "1=4", NULL},
        {"an empty shape is nowhere", FIRST "'always':'hits'", "['POLYGON EMPTY'," WALL, "1",
         "empty"},
    };
    (void)state;
    run_rows(rows, COUNT_OF(rows));
}

static void valid_finds_bad_polygons_and_repeated_ids(void **state)
{
    static const char rule[] = "'check':'valid'";
    static const struct row rows[] = {
        {"bow tie", rule, "['polygon:0,0,4,4,4,0,0,4']", "1", "crosses itself at 2,2"},
        {"a polyline may cross", rule, "['polyline:0,0,4,4,4,0,0,4']", "", NULL},
        {"flat", rule, "['polygon:0,0,1,1,2,2']", "1", "has no area"},
        {"a flat rect is a line, turned or not", rule,
         "['rect:0,0,0,4',{'x':0,'y':0,'w':4,'h':0,'rotation':30}]", "", NULL},
        {"in a group", rule, "[{'type':'group','shapes':['point:9,9','polygon:0,0,4,4,4,0,0,4']}]",
         "1", "holds a polygon that crosses"},
        {"once a tile", rule, TILED(CELLS("3,1,3")), "L[0,0]", NULL},
        {"ids", rule, "[{'id':5,'x':0,'y':0},{'id':6,'x':0,'y':0},\n{'id':5,'x':1,'y':0}]", "5,5",
         "on line 2"},
        {"a counted id is nobody's fault", rule, "['point:0,0',{'id':1,'x':0,'y':0}]", "", NULL},
        {"cells of layers with one name", rule, TILED(CELLS("1,1,1") CELLS("1,1,1")), "", NULL},
    };
    (void)state;
    run_rows(rows, COUNT_OF(rows));
}

static void duplicates_differ_in_nothing_but_their_ids(void **state)
{
    static const char rule[] = "'check':'duplicates'";
    static const struct row rows[] = {
        {"any start, direction or spelling", rule,
         "['rect:0,0,2,2','point:0,0','polygon:2,2,2,0,0,0,0,2','polygon:0,2,0,0,2,0,2,2']",
         "1,3,4", "exact copies"},
        {"the same vertices joined otherwise", rule,
         "['polygon:0,0,9,0,0,9,2,2','polygon:0,0,2,2,9,0,0,9']", "", NULL},
        {"a fence is no area", rule, "['polygon:0,0,2,0,0,2','polyline:0,0,2,0,0,2,0,0']", "",
         NULL},
        {"radius", rule, "['circle:0,0,1','circle:0,0,2','circle:0,0,1']", "1,3", NULL},
        {"labels", rule,
         "[{'x':0,'y':0},{'x':0,'y':0,'name':'a'},{'x':0,'y':0,'class':'a'},"
         "{'x':0,'y':0,'layer':'a'},{'x':0,'y':0,'p':1},{'x':0,'y':0,'p':2}]",
         "", NULL},
        {"properties in any order", rule, "[{'x':0,'y':0,'p':1,'q':2},{'x':0,'y':0,'q':2,'p':1}]",
         "1,2", NULL},
        {"tiles and flips", rule,
         TILED(OBJECTS("<object id='1' gid='1'/><object id='2' gid='2'/>"
                       "<object id='3' gid='2147483649'/><object id='4' gid='1'/>")),
         "1,4", NULL},
    };
    (void)state;
    run_rows(rows, COUNT_OF(rows));
}

static void gaps_counts_and_grids(void **state)
{
    static const struct row rows[] = {
        {"more than 0 and at most max", "'check':'gaps','max':0.5",
         "['rect:0,0,1,1','rect:1,0,1,1','rect:2.5,0,1,1','rect:4.000000001,0,1,1']", "2,3=0.5",
         "near 2.25,"},
        {"across a corner", "'check':'gaps','max':4.9", "['rect:0,0,1,1','rect:4,5,1,1']", "",
         NULL},
        {"too few", "'check':'count','select':'class=a','min':1", "['point:0,0']", "none",
         "has 0 of class=a, and should have at least 1"},
        {"too many", "'check':'count','min':1,'max':1", "[" WALL, "1,2", "exactly 1"},
        {"in range", "'check':'count','min':2,'max':3", "[" WALL, "", NULL},
        {"on the grid, below zero too", "'check':'grid','step':0.1", "['rect:-0.7,0.1,0.2,0.3']",
         "", NULL},
        {"the far corner", "'check':'grid','step':8", "['rect:-16,0,5,8']", "1=3",
         "corner -11,0 belongs at -8,0"},
        {"the box of a round shape", "'check':'grid','step':8",
         "['circle:4,4,4','ellipse:8,4,8,4','circle:8,8,7']", "3=1.414213562", NULL},
        {"its worst corner", "'check':'grid','step':8", "['ellipse:9.5,6,6.5,6']", "1=5",
         "corner 3,12 "},
    };
    (void)state;
    run_rows(rows, COUNT_OF(rows));
}

static void built_in_checks_raise_no_false_alarm(void **state)
{
    static const struct row rows[] = {
        {"a gap of a pixel", NULL, "['rect:0,0,1,1','rect:2,0,1,1','rect:4.1,0,1,1']", "1,2=1",
         NULL},
        {"two layers", NULL, "['rect:0,0,1,1',{'layer':'a','shape':'rect:2,0,1,1'}]", "", NULL},
        {"markers", NULL, "['point:-0.5,0','rect:0,0,1,1','rect:1.5,0,0,0']", "", NULL},
        {"off the map", NULL, BOUNDED("'rect:100,0,5,5','point:50,103'"), "2=3", "3 outside"},
        {"scenery may be off the map", NULL, TILED(OBJECTS("<object id='1' gid='1' x='99'/>")), "",
         NULL},
        {"stacked cells", NULL, TILED(CELLS("1,1,1") CELLS("1,1,1")), "", NULL},
    };
    (void)state;
    run_rows(rows, COUNT_OF(rows));
}

static void names_match_by_whole_words(void **state)
{
    static const char *const words[] = {"wall", "box", "enemy", "npc", "checkpoint", NULL};
    static const char *const with[] = {
        "wall",     "WALLS",   "Wall2",    "2walls",      "stoneWall",     "StoneWALL",
        "wall-top", "my.wall", "a wall b", "boxes",       "Enemies",       "NPCs",
        "NPCSpawn", "bigNPC",  "TMXWall",  "CheckPoints", "check_point_1",
    };
    static const char *const without[] = {
        "",         "123",     "wal",           "wallpaper",
        "firewall", "Swallow", "walles",        "boxs",
        "enem",     "wallé",   "check a point", "wallwallwallwallwallwallwallwallwallwall",
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(with); i++) {
        if (!name_has_word(with[i], words)) {
            fail_msg("'%s' holds a word", with[i]);
        }
    }
    for (size_t i = 0; i < COUNT_OF(without); i++) {
        if (name_has_word(without[i], words)) {
            fail_msg("'%s' holds no word", without[i]);
        }
    }
}

static void a_name_says_whether_it_is_solid(void **state)
{
    static const struct {
        const char *name;
        enum solidity want;
    } rows[] = {
        {"Object Layer 1", SOLIDITY_UNKNOWN}, {"playground", SOLIDITY_UNKNOWN},
        {"flight", SOLIDITY_UNKNOWN},         {"MAP_COLLISION_LAYER", SOLIDITY_SOLID},
        {"boundaries", SOLIDITY_SOLID},       {"Collision Zones", SOLIDITY_SOLID},
        {"enemyWalls", SOLIDITY_SOLID},       {"Zones", SOLIDITY_NOT_SOLID},
        {"wall lights", SOLIDITY_NOT_SOLID},  {"BackGround", SOLIDITY_NOT_SOLID},
        {"non-solid", SOLIDITY_NOT_SOLID},    {"NoCollisions", SOLIDITY_NOT_SOLID},
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        if (name_solidity(rows[i].name) != rows[i].want) {
            fail_msg("'%s': expected %d", rows[i].name, (int)rows[i].want);
        }
    }
}

/* Two shapes with a crack between them, from x = 10 to 11 and y = 0 to 10. */
#define CRACK(first, second, more) \
    "[{" first "'shape':'rect:0,0,10,10'},{" second "'shape':'rect:11,0,10,10'}" more "]"
#define CLASS(name) "'class':'" name "',"
#define LAYER(name) "'layer':'" name "',"

static void built_in_gaps_goes_by_names(void **state)
{
    static const struct row rows[] = {
        {"one class", NULL, CRACK(CLASS("crate"), CLASS("crate"), ""), "1,2=1", NULL},
        {"two classes", NULL, CRACK(CLASS("crate"), CLASS("vase"), ""), "", NULL},
        {"one without a class", NULL, CRACK(CLASS("wall"), "", ""), "", NULL},
        {"two solid classes", NULL, CRACK(CLASS("wall"), CLASS("Platform"), ""), "1,2=1", NULL},
        {"two classes in a solid layer", NULL,
         CRACK(LAYER("Walls") CLASS("ice"), LAYER("Walls"), ""), "1,2=1", NULL},
        {"a class that is not solid", NULL, CRACK(CLASS("light"), CLASS("light"), ""), "", NULL},
        {"the first class beats the layer", NULL,
         CRACK(LAYER("Walls") CLASS("trigger"), LAYER("Walls"), ""), "", NULL},
        {"the second class beats the layer", NULL,
         CRACK(LAYER("Walls"), LAYER("Walls") CLASS("trigger"), ""), "", NULL},
        {"the layer beats the class", NULL,
         CRACK(LAYER("Decor") CLASS("wall"), LAYER("Decor") CLASS("wall"), ""), "", NULL},
        {"a user's rule ignores names", "'check':'gaps','max':1",
         CRACK(CLASS("light"), CLASS("vase"), ""), "1,2=1", NULL},
    };
    (void)state;
    run_rows(rows, COUNT_OF(rows));
}

static void built_in_gaps_spares_a_covered_gap(void **state)
{
    static const struct row rows[] = {
        {"a patch", NULL, CRACK("", "", ",'rect:5,-5,10,20'"), "", NULL},
        {"an exact fit", NULL, CRACK("", "", ",'rect:10,0,1,10'"), "", NULL},
        {"a round patch", NULL, CRACK("", "", ",'circle:10,5,6'"), "", NULL},
        {"two patches", NULL, CRACK("", "", ",'rect:5,0,10,5','rect:5,5,10,5'"), "", NULL},
        {"the patch is first", NULL, "['rect:5,0,10,10','rect:0,0,10,10','rect:11,0,10,10']", "",
         NULL},
        {"the upper half", NULL, CRACK("", "", ",'rect:5,0,10,5'"), "1,2=1", NULL},
        {"the lower half", NULL, CRACK("", "", ",'rect:5,5,10,5'"), "1,2=1", NULL},
        {"a floor and a ceiling", NULL, CRACK("", "", ",'rect:0,10,21,5','rect:0,-5,21,5'"),
         "1,2=1", NULL},
        {"a patch of another layer", NULL,
         CRACK("", "", ",{" LAYER("a") "'shape':'rect:5,0,10,10'}"), "1,2=1", NULL},
        {"a patch that is not solid", NULL,
         CRACK("", "", ",{" CLASS("trigger") "'shape':'rect:5,0,10,10'}"), "1,2=1", NULL},
        {"corners that a step joins", NULL, "['rect:0,0,5,5','rect:5.5,5.5,5,5','rect:4,4,3,3']",
         "", NULL},
        {"slopes", NULL,
         "['polygon:0,0,7,9,0,9','polygon:0.5,0,9,0,7.5,9','polygon:-1,-1,2,-1,9,10,6,10']", "",
         NULL},
        {"circles", NULL, "['circle:0,0,5','circle:10.5,0,5','rect:4,-1,3,2']", "", NULL},
        {"a user's rule", "'check':'gaps','max':1", CRACK("", "", ",'rect:5,-5,10,20'"), "1,2=1",
         NULL},
    };
    (void)state;
    run_rows(rows, COUNT_OF(rows));
}

static void built_in_off_map_spares_two_pixels(void **state)
{
    static const struct row rows[] = {
        {"just 2", NULL, BOUNDED("'rect:102,0,5,5','point:50,-2'"), "", NULL},
        {"past 2", NULL, BOUNDED("'rect:102.001,0,5,5'"), "1=2.001", NULL},
        {"off a corner", NULL, BOUNDED("'point:101.2,101.6','point:-1.8,-2.4'"), "2=3", NULL},
    };
    (void)state;
    run_rows(rows, COUNT_OF(rows));
}

static void a_rule_is_named_and_described_by_its_kind(void **state)
{
    static const struct {
        const char *rule, *name, *description;
    } rows[] = {
        {"'check':'valid'", "valid", "Items of * must have sound polygons and ids of their own."},
        {"'check':'supported','against':['id=1','@bounds']", "supported",
         "Items of kind!=cell must stand on or above id=1 or @bounds."},
        {"'check':'reachable','select':'id=1','against':'id=2','from':'id=3'", "reachable",
         "Items of id=1 must be within reach past id=2 from id=3."},
        {FIRST "'never':'inside'", "never-inside", "Items of id=1 must never be inside *."},
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct ruleset set = {0};
        struct collide_error err;
        const char *text = arena_printf(&set.arena, "{'rules':[{%s}]}", rows[i].rule);
        assert_true(ruleset_parse(&set, "rules", with_quotes(&set.arena, text), &err));
        assert_string_equal(set.rules.items[0].info.name, rows[i].name);
        assert_string_equal(set.rules.items[0].info.description, rows[i].description);
        ruleset_free(&set);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(never_tests_an_item_against_a_union),
        cmocka_unit_test(always_says_how_far_off_an_item_is),
        cmocka_unit_test(valid_finds_bad_polygons_and_repeated_ids),
        cmocka_unit_test(duplicates_differ_in_nothing_but_their_ids),
        cmocka_unit_test(gaps_counts_and_grids),
        cmocka_unit_test(built_in_checks_raise_no_false_alarm),
        cmocka_unit_test(names_match_by_whole_words),
        cmocka_unit_test(a_name_says_whether_it_is_solid),
        cmocka_unit_test(built_in_gaps_goes_by_names),
        cmocka_unit_test(built_in_gaps_spares_a_covered_gap),
        cmocka_unit_test(built_in_off_map_spares_two_pixels),
        cmocka_unit_test(a_rule_is_named_and_described_by_its_kind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
