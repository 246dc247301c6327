#!/usr/bin/env bats
# The "shapes" of a rules file, for games that keep their collision shapes in code.

load ../helpers
load ../maps

# shapes ENTRIES [RULES]: writes rules.json.
shapes() {
    echo "{\"defaults\": true, \"shapes\": [$1], \"rules\": [${2:-}]}" >rules.json
}

# cells CSV [ATTRIBUTES]: a map with a layer of 3 x 1 cells, whose data is on line 3.
cells() {
    tmx "${2:-}" <<EOF
<tileset firstgid="1" name="t" tilewidth="16" tileheight="16"><tile id="1" class="slope"/></tileset>
<layer name="L" width="3" height="1"><data encoding="csv">$1</data></layer>
EOF
}

@test "a shape is measured from the least corner of the item's box" {
    objects '<object id="1" class="a" x="10" y="20"><point/></object>
        <object id="2" class="a" x="50" y="50"><polygon points="0,0 -8,4 3,-6"/></object>
        <object id="3" x="1" y="1" width="2" height="2"/>'
    shapes '{"select": "class=a", "shape": "rect:-1,2,4,6"}'
    same fields '.id, .kind, .bbox' --rules rules.json map.tmx <<'EOF'
1 point [9,22,13,28]
2 polygon [41,46,45,52]
3 rect [1,1,3,3]
EOF
}

@test "the first entry that matches wins, and one may match nothing" {
    objects '<object id="1" class="a"/><object id="2" class="b"/>'
    shapes '{"select": "class=z", "shape": "rect:0,0,9,9"}, {"select": "class=a", "shape": "rect:0,0,1,1"},
        {"select": "*", "shape": "rect:0,0,2,2"}'
    same boxes --rules rules.json map.tmx <<<$'1 [0,0,1,1]\n2 [0,0,2,2]'
    collide check --strict --rules rules.json map.tmx
}

@test "cells take the shape, and their flips are not applied" {
    cells 1,2,2147483650
    shapes '{"select": "class=slope", "shape": "rect:0,8,4,8"}'
    same boxes --rules rules.json map.tmx <<'EOF'
L[0,0] [0,0,16,16]
L[1,0] [16,8,20,16]
L[2,0] [32,8,36,16]
EOF
}

@test "a cell that is named by its id parts from the others of its tile" {
    cells 2,2,2
    shapes '{"select": "id=L\\[0\\,0\\]", "shape": "rect:0,0,1,1"}, {"select": "class=slope", "shape": "rect:0,0,2,2"},
        {"select": "id=L\\[2\\,0\\]", "shape": "rect:0,0,3,3"}'
    same boxes --rules rules.json map.tmx <<'EOF'
L[0,0] [0,0,1,1]
L[1,0] [16,0,18,2]
L[2,0] [32,0,34,2]
EOF
}

@test "the chunks of an infinite map are split alike" {
    tmx 'infinite="1" tilewidth="16" tileheight="16"' <<'EOF'
<tileset firstgid="1" tilewidth="16" tileheight="16"/><layer name="L"><data encoding="csv">
<chunk x="-2" y="0" width="2" height="1">1,1</chunk><chunk x="4" y="0" width="2" height="1">1,1</chunk>
</data></layer>
EOF
    shapes '{"select": "id=L[-1*|L[5*", "shape": "rect:0,0,1,1"}'
    same boxes --rules rules.json map.tmx <<'EOF'
L[-2,0] [-32,0,-16,16]
L[-1,0] [-16,0,-15,1]
L[4,0] [64,0,80,16]
L[5,0] [80,0,81,1]
EOF
}

@test "a search finds a shape that reaches far outside its grid" {
    cells 1,2,1
    shapes '{"select": "class=slope", "shape": "rect:0,-500,16,4"}' \
        '{"select": "class=slope", "never": "hits", "against": "kind=cell"}'
    run -0 collide query --rules rules.json point:20,-498 map.tmx
    [[ ${#lines[@]} == 1 && $output == *'L[1,0]'* ]]
    run -1 collide query --rules rules.json point:20,8 map.tmx
    collide check --rules rules.json map.tmx
}

@test "the items of a scene take shapes too" {
    printf '{"id":"a","x":5,"y":5}\n{"id":"b","x":8,"y":5}\n' >scene.jsonl
    shapes '{"select": "*", "shape": "circle:0,0,2"}'
    same collide pairs --count --rules rules.json scene.jsonl <<<1
}

@test "a shape that would lie out of range is an error with its place" {
    objects '<object x="999999999" y="0"/>'
    shapes '{"select": "*", "shape": "rect:0,0,2,2"}'
    run -2 collide list --rules rules.json map.tmx
    [[ $output == 'collide: map.tmx:3: the shape that the rules file gives lies out of range'* ]]
    cells 1,1,1
    shapes '{"select": "*", "shape": "rect:0,0,999999990,2"}'
    run -2 collide list --rules rules.json map.tmx
    [[ $output == 'collide: map.tmx:3: the shape that the rules file gives lies out of range'* ]]
}

@test "a big shape costs cells nothing, but many objects pass a limit" {
    shapes "{\"select\": \"*\", \"shape\": \"polyline:$(seq 20000 | awk '{ printf "%d,%d ", $1, $1 % 2 }')\"}"
    tmx <<<"<tileset firstgid='1' tilewidth='16' tileheight='16'/>
        <layer width='1000' height='1'><data encoding='csv'>$(repeat 999 1,)1</data></layer>"
    same collide list --count --rules rules.json map.tmx <<<1000
    objects "$(repeat 1000 '<object/>')"
    run -2 collide list --count --rules rules.json map.tmx
    [[ $output == *'map.tmx:3: the rules file'\''s "shapes" take more than the limit of 256 MiB'* ]]
}

@test "a polygon that crosses itself or has no area is refused in the rules file" {
    cells 1,1,1
    shapes '{"select": "*", "shape": ["rect:0,0,1,1", "polygon:0,0 4,4 4,0 0,4"]}'
    run -2 collide check --rules rules.json map.tmx
    [[ $output == 'collide: rules.json:1: shapes[0].shape: the polygon crosses itself at 2,2' ]]
    shapes '{"select": "*", "shape": "polygon:0,0 1,1 2,2"}'
    run -2 collide check --rules rules.json map.tmx
    [[ $output == *'shapes[0].shape: the polygon has no area'* ]]
}
