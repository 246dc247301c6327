#!/usr/bin/env bats
# The rule kinds sealed, reachable, contacts and supported.

load helpers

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
