#!/usr/bin/env bats
# Findings keep their least tolerance however many there are, and however deep in a map they lie.

load ../helpers

@test "every one of thousands of round findings has its amount" {
    awk 'BEGIN { for (i = 0; i < 2100; i++) {
        printf "{\"class\":\"coin\",\"shape\":\"point:%d,0\"}\n", 10 * i
        printf "{\"class\":\"land\",\"shape\":\"circle:%d,0,2\"}\n", 10 * i } }' >scene.jsonl
    run collide check --never overlaps -s class=coin -a class=land scene.jsonl
    [ "$status" -eq 1 ]
    [ "$(grep -c ' by 1.415 ' <<<"$output")" -eq 2100 ]
}

@test "an item among thousands of shapes has its amount" {
    awk 'BEGIN { print "{\"class\":\"coin\",\"shape\":\"point:40,35.5\"}"
        for (i = 0; i < 6400; i++)
            printf "{\"class\":\"land\",\"shape\":\"rect:%d,%d,1,1\"}\n", i % 80, i / 80 }' >scene.jsonl
    run collide check --never overlaps -s class=coin -a '*' scene.jsonl
    [ "$status" -eq 1 ]
    [[ $output == *" by 35.5 "* ]]
}

@test "an item far into a wall of cells, or far from it, has its amount" {
    awk 'BEGIN { print "<map orientation=\"orthogonal\" width=\"100\" height=\"100\" tilewidth=\"8\" tileheight=\"8\">"
        print "<tileset firstgid=\"1\" name=\"t\" tilewidth=\"8\" tileheight=\"8\" tilecount=\"1\" columns=\"1\"/>"
        printf "<layer name=\"Walls\" width=\"100\" height=\"100\"><data encoding=\"csv\">1"
        for (i = 1; i < 10000; i++) printf ",1"
        print "</data></layer><objectgroup name=\"o\">"
        print "<object id=\"1\" type=\"coin\" x=\"400\" y=\"390.00025\"><point/></object>"
        print "<object id=\"2\" type=\"coin\" x=\"1500\" y=\"8\"><point/></object></objectgroup></map>" }' >wall.tmx
    run collide check --json --never overlaps -s class=coin -a layer=Walls wall.tmx
    [[ $output == *' by 390"'*'"amount":390.00025,'* ]]
    run collide check --always inside -s class=coin -a layer=Walls wall.tmx
    [[ $output == *"sticks out by 700 "* ]]
}
