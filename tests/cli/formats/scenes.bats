#!/usr/bin/env bats
# What converters print: several scenes, "$file", "$line" and grids.
# shellcheck disable=SC2016 # those keys are not variables

load ../helpers
load ../table

BOX='"x":0,"y":0,"w":8,"h":8'

# grid KEYS: lists the cells of a grid that has those keys.
grid() {
    printf '{"type":"grid","cell":[2,3],%s}\n' "$1" | collide list -j - | jq -r '"\(.id)=\(.class)"'
}

@test "each scene with a file is a map under that name, compact or pretty" {
    cat >compact <<'EOF'
{"$file":"a.svg","shapes":[{"x":0,"y":0,"w":8,"h":8,"$line":7},{"x":4,"y":4,"w":8,"h":8}]}
{"shapes":[{"x":1,"y":1,"w":8,"h":8,"$line":3,"k":[{"n":1,"$line":4}]}],"$file":"b.svg"}
{"$file":"a.svg","level":"back","shapes":[{"x":0,"y":0,"w":8,"h":8,"$line":null}]}
EOF
    jq . compact >pretty
    tr -d '\n' <compact >joined
    rows <<'EOF'
collide list -j compact | jq -c '[.file, .line, .level, .properties]' => 0 ["a.svg",7,null,{}] ["a.svg",1,null,{}] ["b.svg",3,null,{"k":[{"n":1}]}] ["a.svg",1,"back",{}]
cmp <(collide list -j compact) <(collide list -j - <pretty) => 0
cmp <(collide list -j compact) <(collide list -j joined) => 0
collide pairs -j - <compact | jq -r .file => 0 a.svg
collide query point:8.5,1 - <compact => 0 b.svg:3: rect *
head -2 compact | collide check --never overlaps -a '*' - => 1 a.svg:7: error: * in 2 maps
head -2 compact | collide check -f junit --never overlaps -a '*' - 2>/dev/null | grep -o 'testsuite name="[^"]*"' => 1 testsuite name="a.svg" testsuite name="b.svg"
collide draw compact | grep -o '>[ab].svg[^<]*<' | LC_ALL=C sort -u => 0 *>a.svg: back< >a.svg< >b.svg<
collide check -q --never overlaps -a '*' --write-baseline known - <compact; grep -o '[a-z]*\.svg\|stdin' known | sort -u => 0 a.svg
sed 's|a.svg|./no/such/&|' compact >far; collide check -q --never overlaps -a '*' --write-baseline known far; jq -r '.findings[0].file' known => 0 no/such/a.svg
collide check -c --never overlaps -a '*' --baseline known far => 0 0
EOF
}

@test "a scene that cannot be read names its own file and line, and the others are checked" {
    export good="{\"\$file\":\"a.svg\",\"shapes\":[{$BOX}]}"
    rows <<'EOF'
echo '{"$file":"b.svg","shapes":[{"x":1,"w":2,"$line":9}]}' "$good" | collide check - => 2 *1 map*1 map* !! b.svg:9: shapes[0]: a rect needs "y"
echo '{"$file":"b.svg","shapes":[{"x":1,"y":2,"$line":0}]}' "$good" | collide list -c - => 2 1 !! b.svg:1: shapes[0].$line: expected a whole number from 1 *
echo "$good" '{"$file":7,"shapes":[]}' | collide list - => 2 !! stdin:1: $file: expected the path of a file
printf '%s\n' "$good" '' '{"$file":"b.svg","shapes":[' | collide list - => 2 !! stdin:3: *
printf '%s\n' "$good" "{$BOX}" | collide list - => 2 !! stdin:2: has both scenes and other values; *
printf '%s\n' "{$BOX}" "$good" | collide list - => 2 !! stdin:2: $file: *the first*
printf '\xef\xbb\xbf%s\n' "$good" "$good" | collide list - => 2 !! stdin:2: *byte-order mark; were files joined?
echo "[$good]" | collide list - => 2 !! stdin:1: [0].$file: *not be in an array
EOF
}

@test "a filter prints scenes or single items, whose line is 1 unless they have one" {
    printf '{"things": [\n{"x": 1, "y": 2},\n{"x": 1, "y": 2}]}\n' >map.json
    rows <<'EOF'
collide list -j --jq <(echo '.things[], "point:0,0"') map.json | jq -c '[.id, .line]' => 0 [1,2] [2,3] [3,1]
collide pairs -c --jq <(echo '.things[]') map.json => 0 1
collide pairs -c --jq <(echo '.things[] | [.]') map.json => 1 0
collide list --jq <(echo '{level: 7, shapes: [.things[0] | {x, y}]}') map.json => 0 map.json:1: point id=1 level=7 *
collide list --jq <(echo '[.things[1] | .y = null]') map.json => 2 !! map.json:3: *y: expected a number*
collide list --jq <(echo '.things | map({level: .x, shapes: [.]})') map.json => 2 !! map.json*has an array of scenes; *
collide list --jq <(echo '{shapes: []}, .things[]') map.json => 2 !! map.json*has both scenes and other values; *
EOF
}

@test "a link leads to another map of the stream, and without a map stays in its own" {
    touch a.svg b.svg
    cat >stream <<'EOF'
{"$file":"a.svg","shapes":[{"class":"door","to":"east","map":"b.svg","x":0,"y":0,"$line":4}]}
{"$file":"b.svg","shapes":[{"class":"spawn","name":"east","x":0,"y":0}]}
EOF
    echo '{"rules":[{"check":"link","select":"class=door","target":"name={prop.to}"}]}' >own.json
    jq '.rules[0].map = "{prop.map}"' own.json >other.json
    rows <<'EOF'
collide check -q --rules other.json - <stream => 0
sed 's/"name":"east"/"name":"west"/' stream | collide check --rules other.json - => 1 a.svg:4: error: *
collide check --rules own.json - <stream => 1 a.svg:4: error: *
EOF
}

@test "without a file, scenes over many lines are spaces, and the older forms mean what they did" {
    printf '{"level":"%s","shapes":[{"x":0,"y":0,"w":8,"h":8,"$line":9}]}\n' a b >lines
    rows <<'EOF'
jq . lines | collide list -j - | jq -c '[.level, .line]' => 0 ["a",4] ["b",16]
jq . lines | collide pairs -c - => 1 0
collide pairs -c lines => 0 1
head -1 lines | collide list -j - | jq -c '[.level, .line, .properties]' => 0 [null,1,{"$line":9}]
EOF
}

@test "a grid's cells may be rows of values, rows of characters or one flat array" {
    rows <<'EOF'
grid '"cells":[[1,0],["0","ice"],[null,-2.5],[true,"."]]' => 0 [0,0]=1 [1,1]=ice [1,2]=-2.5 [0,3]=true
grid '"cells":["█. é","0😀"],"layer":"W"' => 0 W[0,0]=█ W[3,0]=é W[1,1]=😀
grid '"cells":[0,1,0,0,"a"," "],"columns":3' => 0 [1,0]=1 [1,1]=a
grid '"cells":["#",[0,0,7],"",[],".#"]' => 0 [0,0]=# [2,1]=7 [1,4]=#
grid '"cells":[[0,-1,"-1",null]],"empty":[-1]' => 0 [0,0]=0 [3,0]=null
grid '"cells":["122",[1,2]],"empty":[2]' => 0 [0,0]=1 [0,1]=1
grid '"cells":[[200,2.0,false]],"empty":["2","false"]' => 0 [0,0]=200
grid '"cells":[]' => 1
grid '"cells":["..."]' => 1
echo '{"type":"grid","cell":[0.1,3],"x":-1,"y":0.5,"cells":["","..##"]}' | collide list - => 0 * bbox=[-0.8,3.5,-0.7,6.5] * bbox=[-0.7,3.5,-0.6,6.5]
printf '[{"type":"grid","cell":[1,1],"cells":[\n"#",\n"#"]},\n"point:0,0"]' | collide list -j - | jq -c '[.id, .line]' => 0 ["[0,0]",2] ["[0,1]",3] [2,4]
echo '{"type":"grid","cell":[1,1],"cells":["##"],"solid":true}' | collide list -c -s layerprop.solid=true - => 0 2
printf '%s\n' point:0,0 '{"type":"grid","cell":[1,1],"cells":["##"]}' | collide list -c - => 0 3
printf '%s\n' point:0,0 '{"type":"grid","cell":[1,1],"cells":["#.#"]}' | collide query -c line:0,0,1.5,0 - => 0 2
printf '%s\n' point:9,9 '{"type":"grid","cell":[1,1],"cells":["###"]}' | collide query --nearest 2 point:1,0 - => 0 * id=[0,0] * id=[1,0] *
EOF
}

@test "a grid that is not well formed says where and why" {
    rows <<'EOF'
grid '"cells":[1,2,3],"columns":2' => 2 !! stdin:1: cells: has 3 values, which do not fill rows of 2 columns
grid '"cells":[1,2]' => 2 !! stdin:1: cells[0]: expected a row, *needs "columns"
grid '"cells":[[1],[2]],"columns":1' => 2 !! stdin:1: cells: holds rows, but "columns" is for one flat array
grid '"cells":[1],"columns":0' => 2 !! stdin:1: columns: expected a whole number from 1 *
grid '"cells":[[1,{}]]' => 2 !! stdin:1: cells[0][1]: expected a number, a string, *found an object
grid '"cells":[[1e999]]' => 2 !! stdin:1: cells[0][0]: the number is too great to be finite
grid '"cells":["#\n#"]' => 2 !! stdin:1: cells[0]: the row holds a line break; *
grid $'"cells":["#\xe9#"]' => 2 !! stdin:1: cells[0]: the row is not UTF-8; *
printf '["#\xe9#"]' | collide list --jq <(echo '{type:"grid",cell:[1,1],cells:.}') - => 2 !! stdin:1: cells[0]: the row is not UTF-8; *
grid '"cells":["e\u0301#"]' => 2 !! stdin:1: cells[0]: U+0301 is part of the character before it, *
grid '"cells":null' => 2 !! stdin:1: cells: a grid needs "cells", as an array of rows
grid '"cells":[],"empty":0' => 2 !! stdin:1: empty: expected an array
grid '"cells":[],"x":null' => 2 !! stdin:1: x: expected a number*
grid '"cells":[],"rotation":90' => 2 !! stdin:1: rotation: does not apply to a grid; *
grid '"cells":[],"class":"wall"' => 2 !! stdin:1: class: does not apply to a grid, as a cell's class is its value; *
grid '"cells":[],"cells":[]' => 2 !! stdin:1: cells: the key is repeated
grid '"cells":["##"],"x":999999997' => 2 !! stdin:1: cells lie out of range; *
echo '{"type":"grid","cell":16,"cells":[]}' | collide list - => 2 !! stdin:1: cell: a grid needs "cell": [width, height]
echo '{"type":"grid","cell":[1,0],"cells":[]}' | collide list - => 2 !! stdin:1: cell[1]: must be greater than 0
echo '[[{"type":"grid","cell":[1,1],"cells":[]}]]' | collide list - => 2 !! stdin:1: [0][0].type: a grid is not one shape, *
jq -nc '{type:"grid",cell:[1,1],cells:(["#"*20000]+[range(20000)|""])}' | collide list - => 2 !! stdin:1: cells: 20000 x 20001 cells take the map past the limit *
EOF
}

@test "rows that stay in the text of a big file read like any others" {
    jq -nc '[range(9000) | [0, 3, "ice", null, true, false, -1.5e3, "é", "a<]"][. % 9]]' >values
    jq -c '{type: "grid", cell: [1, 1], columns: 90, cells: .}' values >flat
    jq -c '.cells |= [range(0; 9000; 90) as $i | .[$i:$i + 90]] | del(.columns)' flat >nested
    jq -c '{x: 0, y: 0, cells: .}' values >property
    for file in flat nested property; do
        [ "$(wc -c <"$file")" -lt 65536 ]
        { cat "$file" && printf '%65536s' ''; } | collide list -j - >big
        collide list -j - <"$file" | cmp - big
    done
    [ "$(collide list -c flat)" = 7000 ]
}

@test "a grid gives the findings and the picture of the same layer in Tiled" {
    jq -n '{type: "map", orientation: "orthogonal", width: 5, height: 4, tilewidth: 8, tileheight: 8,
        tilesets: [{firstgid: 1, name: "t", tilewidth: 8, tileheight: 8, tilecount: 1, tiles: [{id: 0, type: "1"}]}],
        layers: [{type: "tilelayer", name: "Walls", width: 5, height: 4,
                  data: [1,1,0,1,1, 1,0,0,0,1, 1,0,1,0,1, 1,1,1,1,1]},
                 {type: "objectgroup", name: "Things", objects: [
                  {id: 1, type: "spawn", x: 9, y: 9, width: 4, height: 4},
                  {id: 2, type: "coin", x: 14, y: 18, width: 4, height: 4}]}]}' >map.tmj
    jq '{bounds: [0, 0, 40, 32], shapes: [
        {type: "grid", layer: "Walls", cell: [8, 8], columns: 5, cells: .layers[0].data},
        (.layers[1].objects[] | {id, class: .type, layer: "Things", x, y, width, height})]}' map.tmj >map.json
    cat >.collide.json <<'EOF'
{"defaults": true, "rules": [
  {"select": "class=coin", "never": "overlaps", "against": "layer=Walls"},
  {"check": "sealed", "select": "class=spawn", "against": "kind=cell,class=1", "body": [4, 4]},
  {"check": "reachable", "from": "class=spawn", "select": "class=coin", "against": "layer=Walls"},
  {"check": "supported", "select": "class=spawn", "against": "layer=Walls", "within": 1},
  {"check": "link", "select": "class=coin", "at": "2,2", "unit": "cell", "against": "layer=Walls"}]}
EOF
    for map in map.tmj map.json; do
        run -1 --separate-stderr collide check -j "$map"
        jq -c '[.rule, .ids, .point, .amount, .related.point]' <<<"$output" >"$map.found"
        collide draw "$map" | grep -E '<(path|rect|use|pattern)' | sed 's/map\.[a-z]*:*[0-9]*//' >"$map.drawn"
    done
    [ "$(wc -l <map.json.found)" -eq 4 ]
    diff map.tmj.found map.json.found
    diff map.tmj.drawn map.json.drawn
}

@test "JSON of another format points to --jq, and a mistake in a shape does not" {
    rows <<'EOF'
echo '{"width":9,"height":9,"layers":[{"name":"a"}]}' | collide list - => 2 !! stdin:1: is JSON, but not a shape, a scene or *--jq*
echo '{"platforms":[{"x":1,"y":2}]}' | collide list - => 2 !! stdin:1: is JSON, but not *
echo '{"type":"level","rooms":[]}' | collide list - => 2 !! stdin:1: is JSON, but not *
echo '[{"kind":"door","at":[1,2]}]' | collide list - => 2 !! stdin:1: is JSON, but not *
echo '[[0,1],[1,0]]' | collide list - => 2 !! stdin:1: is JSON, but not *
collide test point:0,0 "$ROOT/examples/bodies.json" => 2 !! *bodies.json:1: is JSON, but not *
echo '{"y":1,"w":2,"h":3}' | collide list - => 2 !! stdin:1: a rect needs "x"
echo '{"type":"rect","tags":[],"y":1,"w":2,"h":3}' | collide list - => 2 !! stdin:1: a rect needs "x"
echo '{"type":"cirlce","tags":[]}' | collide list - => 2 !! *did you mean 'circle'*
echo '["point:0,0",{"at":[1,2]}]' | collide list - => 2 !! stdin:1: [1]: expected a shape*
EOF
}
