#!/usr/bin/env bats
# The rule kinds sealed, reachable, unreachable, contacts and supported.

load ../helpers

# Writes level.json, with bounds from 0 to 100 and the given shapes.
scene() {
    local IFS=,
    echo "{\"bounds\": [0, 0, 100, 100], \"shapes\": [$*]}" >level.json
}

# rect CLASS ID X Y W H
rect() {
    echo "{\"class\": \"$1\", \"id\": $2, \"x\": $3, \"y\": $4, \"w\": $5, \"h\": $6}"
}

# A pen from 10 to 90, with a gap in its right side from y = $1 to $2.
pen() {
    echo "{\"class\": \"wall\", \"id\": 9, \"type\": \"polyline\",
           \"points\": [[90, $1], [90, 10], [10, 10], [10, 90], [90, 90], [90, $2]]}"
}

# Checks level.json with one rule, given its keys and any options.
check() {
    echo "{\"rules\": [{\"name\": \"r\", $1}]}" >rules.json
    shift
    run --separate-stderr collide check --rules rules.json "$@" level.json
}

# The findings as [severity, ids].
found() {
    jq -c '[.severity, .ids]' <<<"$output" | tr -d '\n'
}

SEALED='"check": "sealed", "select": "class=start", "against": "class=wall"'
REACHABLE='"check": "reachable", "select": "class=coin", "from": "class=start"'
WALLS='"against": "class=wall"'

@test "sealed passes a closed pen" {
    scene "$(pen 20 20)" "$(rect start 1 48 48 4 4)"
    check "$SEALED" --json
    [ "$status" -eq 0 ]
    [ -z "$output" ]
}

@test "sealed names the gap, and where the way leaves the bounds" {
    scene "$(pen 20 26)" "$(rect start 1 48 48 4 4)"
    check "$SEALED" --json
    [ "$status" -eq 1 ]
    [ "$(jq -c '[.ids, .point, .amount]' <<<"$output")" = '[[1],[90,23],6]' ]
    [[ $output == *'a walker passes a gap of 6 at 90,23 and leaves @bounds at 100,'* ]]
}

@test "sealed lets a body through a gap of its own height, and no less" {
    scene "$(pen 20 26)" "$(rect start 1 48 48 4 4)"
    check "$SEALED, \"body\": [20, 6]"
    [ "$status" -eq 1 ]
    [[ $output == *'a body of 20 x 6 passes a gap at '* ]]
    check "$SEALED, \"body\": [2, 6.000000001]"
    [ "$status" -eq 0 ]
}

@test "sealed notes a start in a wall, and faults one outside the bounds" {
    scene "$(pen 20 20)" "$(rect start 1 8 48 4 4)" "$(rect start 2 200 48 4 4)"
    check "$SEALED" --json
    [ "$status" -eq 1 ]
    [ "$(found)" = '["note",[1]]["error",[2]]' ]
}

@test "sealed leaves a start out of its own walls, but not out of another's" {
    scene "$(pen 20 26)" "$(rect start 1 48 48 4 4)" "$(rect start 2 88 19 4 8)"
    check '"check": "sealed", "select": "class=start", "against": "*"' --json
    [ "$(found)" = '["error",[2]]' ]
}

@test "sealed leads a slanted start out of its own walls, down a corridor of the body's width" {
    scene "$(rect wall 1 0 0 48 100)" "$(rect wall 2 52 0 48 100)" \
        '{"class": "start", "id": 3, "type": "polyline", "points": [[45, 30], [55, 70]]}'
    check '"check": "sealed", "select": "id=3", "against": "*", "body": [4, 4]' --json
    [ "$(found)" = '["error",[3]]' ]
}

@test "sealed keeps an excepted item as a wall" {
    scene "$(pen 20 26)" "$(rect start 1 48 48 4 4)" "$(rect start 2 88 19 4 8)"
    check '"check": "sealed", "select": "class=start", "except": "id=2", "against": "*"' --json
    [ "$status" -eq 0 ]
    [ -z "$output" ]
}

@test "sealed and reachable need bounds" {
    echo "[$(pen 20 20), $(rect start 1 48 48 4 4), $(rect coin 2 20 20 4 4)]" >level.json
    check "$SEALED"
    [ "$status" -eq 2 ]
    check "$REACHABLE, $WALLS"
    [ "$status" -eq 2 ]
}

@test "reachable finds what no start can get to" {
    scene "$(pen 20 20)" "$(rect start 1 48 48 4 4)" "$(rect coin 2 20 20 4 4)" \
        "$(rect coin 3 90 50 4 4)"
    check "$REACHABLE, $WALLS" --json
    [ "$status" -eq 1 ]
    [ "$(found)" = '["error",[3]]' ]
    [[ $output == *'cannot be reached by a walker from class=start'* ]]
}

@test "reachable takes any of the starts, and notes those that do not fit" {
    scene "$(pen 20 20)" "$(rect start 1 48 48 4 4)" "$(rect start 2 3 3 4 4)" \
        "$(rect start 3 -2 50 4 4)" "$(rect coin 4 20 20 4 4)" "$(rect coin 5 90 50 4 4)"
    check "$REACHABLE, $WALLS, \"body\": [10, 10]" --json
    [ "$status" -eq 0 ]
    [ "$(found)" = '["note",[3]]' ]
}

@test "reachable gives only notes without a usable start" {
    scene "$(pen 20 20)" "$(rect start 1 8 48 4 4)" "$(rect coin 2 20 20 4 4)"
    check "$REACHABLE, $WALLS" --json
    [ "$status" -eq 0 ]
    [ "$(found)" = '["note",[1]]["note",[2]]' ]
}

@test "reachable walks into a solid target, but not through it to another" {
    scene "$(pen 20 26)" "$(rect start 1 48 48 4 4)" "$(rect coin 2 88 19 4 8)" \
        "$(rect coin 3 95 50 4 4)"
    check "$REACHABLE, \"against\": \"*\"" --json
    [ "$(found)" = '["error",[3]]' ]
}

@test "settle moves a start off the floor, and without it the note names the key" {
    scene "$(pen 20 40)" "$(rect start 1 48 88 4 4)" "$(rect coin 2 20 20 4 4)"
    for rule in "$SEALED" "$REACHABLE, $WALLS"; do
        check "$rule, \"body\": [8, 8]"
        [ "$status" -eq 0 ]
        [[ ${lines[0]} == *'runs into class=wall; "settle": true would move it'* ]]
        check "$rule, \"body\": [8, 8], \"settle\": true"
        [[ $output != *'not used'* ]]
    done
    check "$SEALED, \"body\": [8, 8], \"settle\": true" --json
    [ "$(found)" = '["error",[1]]' ]
}

@test "settle makes a run with no usable start incomplete" {
    scene "$(rect wall 9 30 30 40 40)" "$(rect start 1 48 48 4 4)" "$(rect coin 2 20 20 4 4)"
    for rule in "$SEALED" "$REACHABLE, $WALLS"; do
        check "$rule, \"body\": [8, 8]"
        [ "$status" -eq 0 ]
        [[ $output != *settle* ]]
        check "$rule, \"body\": [8, 8], \"settle\": true"
        [ "$status" -eq 2 ]
        [[ ${lines[0]} == *'fits nowhere that covers that point'* ]]
        check "$rule, \"body\": [8, 8], \"settle\": true, \"optional\": true"
        [ "$status" -eq 0 ]
    done
}

@test "a tile layer with too many separate walls is refused by name" {
    python3 - >level.json <<'PYTHON'
import base64, json, zlib
cells = base64.b64encode(zlib.compress(b"\0\0\0\0\1\0\0\0" * 4500000, 1)).decode()
size = {"width": 3000, "height": 3000, "tilewidth": 16, "tileheight": 16}
print(json.dumps({"type": "map", "orientation": "orthogonal", **size,
    "tilesets": [{"firstgid": 1, "name": "t", "tilewidth": 16, "tileheight": 16, "tilecount": 1, "image": "t.png"}],
    "layers": [{"type": "tilelayer", "name": "Walls", **size, "encoding": "base64", "compression": "zlib", "data": cells},
               {"type": "objectgroup", "name": "o", "objects": [{"id": 1, "type": "start", "x": 8, "y": 8, "point": True}]}]}))
PYTHON
    check '"check": "sealed", "select": "class=start", "against": "layer=Walls"'
    [ "$status" -eq 2 ]
    # shellcheck disable=SC2154
    [[ $stderr == *'the cells of the walls have more than 2300000 separate shapes'* ]]
}

@test "a start that settles outside the bounds is not sealed in" {
    scene "$(rect wall 9 0 0 40 100)" "$(rect start 1 0 48 0 4)"
    check "$SEALED, \"body\": [8, 8], \"settle\": true"
    [ "$status" -eq 1 ]
    [[ ${lines[0]} == *'settles outside @bounds, at -4,50'* ]]
}

@test "contacts counts pieces, not walls" {
    scene "$(rect door 1 10 10 2 8)" "$(rect wall 2 9 8 2 2)" "$(rect wall 3 11 8 2 2)" \
        "$(rect door 4 12 0 2 8)" "$(rect wall 5 14 -2 2 2)"
    check "\"check\": \"contacts\", \"select\": \"class=door\", $WALLS, \"min\": 2"
    [ "$status" -eq 1 ]
    [[ ${lines[0]} == *'door 1 '*'has 1 contact with wall 2'*'should have at least 2'* ]]
    check "\"check\": \"contacts\", \"select\": \"class=door\", $WALLS, \"max\": 1" --json
    [ "$(found)" = '["error",[4]]' ]
}

@test "contacts leaves the item itself out" {
    scene "$(rect wall 1 0 0 2 2)" "$(rect wall 2 2 2 2 2)" "$(rect wall 3 9 9 2 2)"
    check "\"check\": \"contacts\", \"select\": \"*\", $WALLS, \"min\": 1" --json
    [ "$(found)" = '["error",[3]]' ]
}

@test "supported looks any way down, or as far as within" {
    scene "$(rect wall 1 0 90 50 5)" "$(rect crate 2 10 86 4 4)" "$(rect crate 3 20 10 4 4.5)" \
        "$(rect crate 4 50 86 4 4)"
    local rule="\"check\": \"supported\", \"select\": \"class=crate\", $WALLS"
    check "$rule" --json
    [ "$(found)" = '["error",[4]]' ]
    check "$rule, \"within\": 75.5" --json
    [ "$(found)" = '["error",[4]]' ]
    check "$rule, \"within\": 0" --json
    [ "$(jq -c '[.ids, .point, .amount]' <<<"${lines[0]}")" = '[[3],[22,14.5],75.5]' ]
    [ "${#lines[@]}" -eq 2 ]
}

@test "supported tells a corner on a slope from a hairline gap" {
    scene '{"class": "wall", "id": 1, "type": "line", "points": [[10, 50], [30, 70]]}' \
        "$(rect crate 2 10 46 4 4)" "$(rect wall 3 50 50.000000001 9 9)" "$(rect crate 4 50 46 4 4)"
    check "\"check\": \"supported\", \"select\": \"class=crate\", $WALLS, \"within\": 0"
    [[ ${lines[0]} == *'crate 2 '*'with only a corner'* && ${lines[1]} == *'floats 0.000000001'* ]]
}

@test "supported leaves the item itself out" {
    scene "$(rect crate 1 0 0 4 4)" "$(rect crate 2 0 4 4 4)"
    check '"check": "supported", "select": "*", "against": "*"' --json
    [ "$(found)" = '["error",[2]]' ]
}

UNREACHABLE='"check": "unreachable", "select": "class=coin", "from": "class=start"'

# pad ID X Y LANDING: a teleporter of 4 x 4.
pad() {
    echo "{\"class\": \"pad\", \"id\": $1, \"x\": $2, \"y\": $3, \"w\": 4, \"h\": 4,
           \"properties\": {\"to\": \"$4\"}}"
}

# As check, with the link rule "pads" after the rule, but left out of the run.
check_with_pads() {
    echo "{\"rules\": [{\"name\": \"r\", $1}, {\"name\": \"pads\", \"check\": \"link\",
           \"select\": \"class=pad\", \"at\": \"{prop.to}\", $WALLS}]}" >rules.json
    shift
    run --separate-stderr collide check --rules rules.json --only r "$@" level.json
}

@test "closed sides are walls, and the others stay open" {
    scene "$(rect wall 9 0 60 100 5)" "$(rect start 1 48 20 4 4)"
    local body
    for body in '' ', "body": [10, 10]'; do
        check "$SEALED$body"', "closed": ["left", "right", "top"]' --json
        [ "$status" -eq 0 ]
        [ -z "$output" ]
        check "$SEALED$body"', "closed": ["left", "top", "bottom"]' --json
        [ "$(jq -c '.point[0]' <<<"$output")" = 100 ]
        check "$SEALED$body"', "closed": ["left", "right", "bottom"]' --json
        [ "$(jq -c '.point[1]' <<<"$output")" = 0 ]
    done
}

@test "a start on a closed side settles inward" {
    scene "$(rect wall 9 40 40 5 5)" "$(rect start 1 -2 20 4 4)"
    local rule="$SEALED"', "body": [10, 10], "closed": ["left", "right", "top", "bottom"]'
    check "$rule"
    [[ $output == *"runs into class=wall or a closed side"* ]]
    check "$rule"', "settle": true' --json
    [ "$status" -eq 0 ]
    [ -z "$output" ]
}

@test "within is a straight distance through walls, and includes its limit" {
    # The body gets to the corner 40,40 of its room, which is 3 and 4 from the coin.
    scene "$(rect wall 8 40 0 2 42)" "$(rect wall 9 0 40 42 2)" "$(rect start 1 10 10 4 4)" \
        "$(rect coin 2 43 44 4 4)"
    check "$REACHABLE, $WALLS"', "body": [7, 9], "within": 5'
    [ "$status" -eq 0 ]
    check "$REACHABLE, $WALLS"', "body": [7, 9], "within": 4.999999999'
    [ "$status" -eq 1 ]
    [[ $output == *"cannot be reached to within 4.999999999 by a body of 7 x 9"* ]]
}

@test "within 0 takes a touch, and measures to a circle exactly" {
    scene "$(rect wall 9 50 0 50 100)" "$(rect start 1 10 10 4 4)" "$(rect coin 2 50 20 4 4)" \
        '{"class": "coin", "id": 3, "type": "circle", "x": 60, "y": 70, "r": 7}'
    check "$REACHABLE, $WALLS"', "body": [8, 8]' --json
    [ "$(found)" = '["error",[2]]["error",[3]]' ]
    check "$REACHABLE, $WALLS"', "body": [8, 8], "within": 0' --json
    [ "$(found)" = '["error",[3]]' ]
    check "$REACHABLE, $WALLS"', "body": [8, 8], "within": 3' --json
    [ "$status" -eq 0 ]
}

@test "every names a start that fails, and passes over one that does not fit" {
    scene "$(rect wall 9 48 0 4 100)" "$(rect start 1 48 10 4 4)" "$(rect start 2 10 10 4 4)" \
        "$(rect start 3 80 10 4 4)" "$(rect coin 4 10 80 4 4)" "$(rect coin 5 40 50 20 4)"
    check "$REACHABLE, $WALLS"
    [ "$status" -eq 0 ]
    check "$REACHABLE, $WALLS"', "every": true' --json
    [ "$(found)" = '["note",[1]]["error",[4]]' ]
    [[ $output == *"cannot be reached by a walker from start 3 "* ]]
    check "$UNREACHABLE, $WALLS"', "every": true' --json
    [ "$(found)" = '["note",[1]]["error",[5]]' ]
}

@test "via leads one way, from link to link" {
    scene "$(rect wall 8 30 0 4 100)" "$(rect wall 9 60 0 4 100)" "$(rect start 1 10 10 4 4)" \
        "$(rect start 2 80 10 4 4)" "$(rect coin 3 10 80 4 4)" "$(rect coin 4 80 80 4 4)" \
        "$(pad 5 10 50 45,20)" "$(pad 6 45 50 80,30)"
    check_with_pads "$REACHABLE, $WALLS"', "every": true' --json
    [ "$(found)" = '["error",[3]]["error",[4]]' ]
    check_with_pads "$REACHABLE, $WALLS"', "every": true, "via": "pads"' --json
    [ "$(found)" = '["error",[3]]' ]
}

@test "a link is reached by within, even if it is a wall, and a faulty one leads nowhere" {
    scene "$(rect wall 9 40 0 20 100)" "$(rect start 1 10 10 4 4)" "$(rect coin 2 80 80 4 4)" \
        "$(pad 5 42 50 80,20)" "$(pad 6 10 50 59,20)"
    local rule="$REACHABLE"', "via": ["pads"], "body": [4, 4], "settle": true'
    check_with_pads "$rule, $WALLS" --json
    [ "$(found)" = '["error",[2]]' ]
    check_with_pads "$rule, $WALLS"', "within": 2'
    [ "$status" -eq 0 ]
    scene "$(rect wall 9 40 0 20 100)" "$(rect start 1 10 10 4 4)" "$(rect coin 2 80 80 4 4)" \
        "$(pad 5 20 50 80,20)"
    check_with_pads "$rule"', "against": "class=wall|pad"'
    [ "$status" -eq 0 ]
}

@test "a landing where the body does not fit settles, or gives a note" {
    scene "$(rect wall 9 40 0 20 100)" "$(rect start 1 10 10 4 4)" "$(rect coin 2 80 80 4 4)" \
        "$(pad 5 20 50 61,20)"
    local rule="$REACHABLE, $WALLS"', "via": "pads", "body": [8, 8]'
    check_with_pads "$rule" --json
    [ "$(found)" = '["error",[2]]["note",[5]]' ]
    [[ $output == *"is not followed: a body of 8 x 8 at its landing, 61,20, runs into class=wall"* ]]
    check_with_pads "$rule"', "settle": true' --json
    [ "$status" -eq 0 ]
    [ -z "$output" ]
}

@test "a link to outside the walls is a leak" {
    scene "$(pen 20 20)" "$(rect wall 8 48 10 4 80)" "$(rect start 1 20 20 4 4)" \
        "$(pad 5 20 50 70,20)" "$(pad 6 70 50 95,50)"
    check_with_pads "$SEALED"
    [ "$status" -eq 0 ]
    check_with_pads "$SEALED"', "via": "pads"'
    [ "$status" -eq 1 ]
    [[ $output == *"gets to pad 6 at 70,50, which leads to 95,50, and from there leaves @bounds"* ]]
    scene "$(pen 20 20)" "$(rect wall 8 48 10 4 80)" "$(rect start 1 20 20 4 4)" "$(pad 6 53 50 95,50)"
    check_with_pads "$SEALED"', "via": "pads", "body": [2, 2], "within": 4.9'
    [ "$status" -eq 0 ]
    check_with_pads "$SEALED"', "via": "pads", "body": [2, 2], "within": 5'
    [ "$status" -eq 1 ]
}

@test "avoid keeps the walker out of hazards, but for one that is the target" {
    scene "$(rect wall 9 0 0 1 1)" "$(rect lava 8 40 0 20 100)" "$(rect start 1 10 10 4 4)" \
        "$(rect coin 2 80 80 4 4)" "$(rect coin 3 45 50 4 4)"
    check "$REACHABLE, $WALLS"', "avoid": "class=lava"' --json
    [ "$(found)" = '["error",[2]]["error",[3]]' ]
    [[ $output == *"by a walker that avoids class=lava from"* ]]
    check '"check": "reachable", "select": "class=lava", "from": "class=start", "avoid": "class=lava", '"$WALLS"
    [ "$status" -eq 0 ]
    scene "$(pen 20 26)" "$(rect lava 8 85 15 10 20)" "$(rect start 1 48 48 4 4)"
    check "$SEALED"', "avoid": "class=lava"'
    [ "$status" -eq 0 ]
    check "$SEALED"', "avoid": "class=spikes"'
    [ "$status" -eq 2 ]
}

@test "unreachable names the start, and its report draws the way" {
    scene "$(rect wall 9 48 0 4 90)" "$(rect start 1 10 10 4 4)" "$(rect coin 2 80 10 4 4)"
    check "$UNREACHABLE, $WALLS"', "body": [10, 10]'
    [ "$status" -eq 1 ]
    [[ $output == *"coin 2 at 80,10 can be reached by a body of 10 x 10 from start 1 at 10,10"* ]]
    check "$UNREACHABLE, $WALLS"', "body": [10, 10]' -f html
    [[ $output == *'<path class="route"'* ]]
    check "$UNREACHABLE, $WALLS"', "body": [10, 10.000000001]'
    [ "$status" -eq 0 ]
}

@test "unreachable names the link that leads past the walls" {
    scene "$(rect wall 9 48 0 4 100)" "$(rect start 1 10 10 4 4)" "$(rect coin 2 80 10 4 4)" \
        "$(pad 5 20 50 70,70)"
    check_with_pads "$UNREACHABLE, $WALLS"', "via": "pads"'
    [[ $output == *"from start 1 at 10,10, by way of pad 5 at 20,50, which leads to 70,70"* ]]
}

@test "unreachable with no usable start is an incomplete check" {
    scene "$(rect wall 9 48 0 4 90)" "$(rect start 1 48 10 4 4)" "$(rect coin 2 80 10 4 4)"
    check "$UNREACHABLE, $WALLS" --json
    [ "$status" -eq 2 ]
    [ "$(found)" = '["note",[1]]["note",[2]]' ]
    [[ $stderr == *"no usable start in any map"* ]]
}

@test "a bad walking key is refused with its place and cause" {
    scene "$(pen 20 20)" "$(rect start 1 48 48 4 4)"
    local keys cause
    while IFS='|' read -r keys cause; do
        check "$SEALED, $keys"
        [ "$status" -eq 2 ]
        [[ $stderr == *"rules.json:1"*"$cause"* ]]
    done <<'END'
"closed": "left"|expected an array of sides
"closed": ["up"]|'up'
"via": []|expected the name of a link rule
"via": [3]|expected the name of a link rule
"via": "doors"|no rule has that name
"via": "r"|not a link rule
"within": 3|needs "via"
"avoid": "@bounds"|@bounds
"every": true|every
END
}

@test "every has a limit on the pairs of items and rooms that reach them" {
    jq -n '[range(2300) | {class: "wall", x: (10 * .), y: 0, w: 1, h: 10},
                          {class: "start", x: (10 * . + 3), y: 3, w: 1, h: 1},
                          {class: "coin", x: (10 * . + 6), y: 3, w: 1, h: 1}]
           | {bounds: [0, 0, 23000, 10], shapes: .}' >level.json
    check "$REACHABLE, $WALLS"', "within": 23000'
    [ "$status" -eq 0 ]
    check "$REACHABLE, $WALLS"', "within": 23000, "every": true'
    [ "$status" -eq 2 ]
    [[ $stderr == *"within reach of too many separate areas"* ]]
}

@test "within measures from the true shapes of round walls, however many there are" {
    # The notch between the circles at 400,400 and 400,420 is 54.58 from the coin.
    jq -n '[range(1500) | {class: "wall", type: "circle", x: 400, y: (20 * .), r: 11}]
           + [{class: "start", x: 10, y: 10, w: 2, h: 2}, {class: "coin", id: 2, x: 450, y: 410, w: 0, h: 0}]
           | {bounds: [0, 0, 500, 29980], shapes: .}' >level.json
    check "$REACHABLE, $WALLS"', "within": 54.6'
    [ "$status" -eq 0 ]
    check "$REACHABLE, $WALLS"', "within": 54.5'
    [ "$status" -eq 1 ]
}

@test "the text of a leak leaves out the step by which a route keeps off a wall" {
    local points='[[80, 20], [10, 10], [10, 90], [90, 90], [90, 10]]'
    scene "{\"class\": \"wall\", \"type\": \"polyline\", \"points\": $points}" "$(rect start 1 48 48 4 4)"
    check "$SEALED, \"body\": [4, 4]"
    [[ $output == *'passes a gap at 85,22 and leaves'* ]]
}
