#!/usr/bin/env bats
# The distance of a failed `always hits`, and the drop of `supported`.

load ../helpers

# column ROWS: a map one cell wide and ROWS high, with a wall at the bottom and a coin at the top.
column() {
    jq -n --argjson rows "$1" '{
        type: "map", orientation: "orthogonal", width: 1, height: $rows, tilewidth: 8, tileheight: 8,
        tilesets: [{firstgid: 1, name: "t", tilewidth: 8, tileheight: 8, tilecount: 1, columns: 1}],
        layers: [
            {type: "tilelayer", name: "Walls", width: 1, height: $rows, data: ([range($rows - 1) | 0] + [1])},
            {type: "objectgroup", name: "o", objects: [{id: 1, type: "coin", x: 2, y: 0, width: 4, height: 8}]}]}' >column.tmj
}

@test "a distance across many empty cells has an amount, and names the cell" {
    column 5000
    run -1 collide check --always hits -s class=coin -a layer=Walls column.tmj
    [[ ${lines[0]} == *'it is 39984 away from cell Walls[0,4999]'* ]]
}

@test "a drop is found through thousands of empty cells" {
    column 5000
    echo '{"rules": [{"select": "class=coin", "check": "supported", "within": 1, "against": "layer=Walls"}]}' >rules.json
    run -1 collide check --rules rules.json column.tmj
    [[ ${lines[0]} == *'floats 39984 above layer=Walls'* ]]
}

@test "items that are equally near are all named, in file order" {
    echo '["rect:0,0,4,4", "rect:14,0,4,4", "rect:0,14.000000002,4,4", "rect:-14,0,4,4"]' >scene.json
    run -1 collide check --always hits -s id=1 -a '*' scene.json
    [[ ${lines[0]} == *'it is 10 away from rect 2 and rect 4 '* ]]
}

@test "the point where an item meets several others is chosen among all that are near" {
    echo '["rect:0,0,4,4", "rect:-9,1,10,1", "rect:3,3,9,9"]' >scene.json
    run -1 collide check --json --never hits -m 5 -s id=1 -a '*' scene.json
    [[ $(jq -c '[.point, .amount]' <<<"${lines[0]}") == '[[4,4],0]' ]]
}
