#!/usr/bin/env bats
# Tiled's world files.

load ../helpers
load ../maps

setup() {
    cp -R "$FIXTURES"/tiled/. .
    objects '<object id="1" width="64" height="64"/>'
}

pattern() {
    jq -n --arg regexp "$1" \
        '{patterns: [{$regexp, multiplierX: 64, multiplierY: 100, offsetY: 5}]}' >some.world
}

@test "a world moves its maps, and each item keeps its own file and line" {
    same fields '.file, .line, .level, .bbox' -s id=1 two.world <<'EOF'
yard.tmx 16 null [1,2,4,6]
old.json 10 null [49,-7,51,-5]
EOF
    same boxes -s file=old.json,kind=cell two.world <<'EOF'
Walls[0,0] [48,-8,64,8]
Walls[1,0] [64,0,80,8]
EOF
}

@test "the maps of a world meet, and share their bounds" {
    cp map.tmx east.tmx
    objects '<object id="2" x="60" width="10" height="10"/>'
    echo '{"maps":[{"fileName":"map.tmx"},{"fileName":"east.tmx","x":64}]}' >some.world
    same collide pairs --count some.world <<<1
    collide check --always inside --against @bounds some.world
    run -1 collide check --always inside --against @bounds map.tmx
}

@test "a pattern places the maps beside the world" {
    cp map.tmx 'room_-1_2.tmx'
    cp map.tmx room_10_0.tmx
    cp map.tmx .room_3_3.tmx
    mkdir room_4_4.tmx
    while read -r regexp; do
        pattern "$regexp"
        same fields '.file, .bbox[:2]' some.world <<'EOF'
room_-1_2.tmx [-64,205]
room_10_0.tmx [640,5]
EOF
    done <<'EOF'
_(-?\d+)_(-?\d+)\.tmx
^(?:room|hall)_([-\d]{1,3})_([0-9]+)\.tm[xj]$
[^\d\]^]\_(?<x>[+\-0-9]*)\D(?P<y>\w)[.]\S+(?:{old})?
.*m_(.+)_0*(\d+)
.*?(-?\d+).*?(\d+)
(?i)ROOM_(-?\d+)_(\d+)\.TMX
\broom_(-?\d+)_(\d+)\b
(?<=m_)(-?[[:digit:]]+)(?:_)+(\d{1,9999})
EOF
}

@test "a pattern passes over files that are no maps, but not over a broken map" {
    cp map.tmx 1_1.tmx
    cp map.tmx 2_1.level
    echo 'fileFormatVersion: 2' >1_1.tmx.meta
    printf '\x89PNG\r\n\x1a\n\0\0' >1_1.png
    pattern '(\d)_(\d)'
    same fields .file some.world < <(printf '%s\n' 1_1.tmx 2_1.level)
    echo '<map' >2_1.level
    run -2 collide list some.world
    [[ $output == *2_1.level*'cut short?'* ]]
    : >1_1.tmx
    refused some.world '*1_1.tmx*is empty*'
}

@test "a map that is listed keeps that place, whatever the patterns say" {
    cp map.tmx 1_1.tmx
    printf '%s' '{"maps":[{"fileName":"1_1.tmx","x":7}],"patterns":[{"regexp":"(\\d)_(\\d)"}]}' >some.world
    same boxes some.world <<<'1 [7,0,71,64]'
}

@test "a pattern that matches nothing gets a warning" {
    pattern 'x(\d)y(\d)'
    run -1 collide list some.world
    [[ $output == *'some.world:4: warning: the pattern matches no map'*'the world has no maps'* ]]
    jq '.maps = [{fileName: "map.tmx"}]' some.world >more.world
    unread more.world 'the pattern matches no map'
}

@test "a pattern counts characters, and passes over bytes that are not UTF-8" {
    cp map.tmx é1_2.tmx
    touch $'\xff'3_4.tmx || true # some file systems refuse such a name
    pattern '^.(\d)_(\d)'
    same fields '.bbox[:2]' some.world <<<'[64,205]'
}

@test "a pattern that is wrong, or runs away" {
    cp map.tmx a_b.tmx
    touch "$(printf 'z%.0s' $(seq 60))"
    while IFS=' ' read -r regexp message; do
        pattern "$regexp"
        refused some.world "some.world:4: *$message*"
    done <<'EOF'
(\d+) needs 2 captures*has 1
(\d)(\d)(\d) needs 2 captures*has 3
([9-0])(\d) is no regular expression: range out of order
(\d)([0-9 is no regular expression: missing terminating
(\d)(\d is no regular expression: missing closing parenthesis, at offset 7
(a)_(b) it captures 'a' from 'a_b.tmx'
(\d)?_(\d)? it captures '' from 'a_b.tmx'
(z+)+(\d) against 'zzz*': match limit exceeded
^(?:(?:|y){200}z)*(\d)(\d) against 'zzz*': matching depth limit exceeded
EOF
    jq -n '{patterns: [range(101) | {regexp: "(1)(2)"}]}' >some.world
    refused some.world '*limit of 100 patterns'
}

@test "a world that names a missing map, a broken one, or itself" {
    rm old.json yard.tmx
    refused two.world 'two.world:3: *yard.tmx: No such file*two.world:4: *old.json: No such file*'
    objects '<object gid="1"/>'
    echo '{"maps":[{"fileName":"map.tmx"}]}' >some.world
    refused some.world 'some.world:1: *map.tmx:3: *unknown gid 1*'
    echo '{"maps":[{"fileName":"some.world"}]}' >some.world
    refused some.world 'some.world:1: *is a Tiled world, not a map'
    echo '{"maps":[{"fileName":""}]}' >some.world
    refused some.world 'some.world:1: *names no file'
}

@test "a map that cannot be read is an error of its own, and leaves nothing behind" {
    cp map.tmx good.tmx
    objects '<object id="2"/><object><properties><property name="left" value="1"/><property/></properties></object>'
    mv map.tmx half.tmx
    objects '<object id="3"><properties><property name="own" value="1"/></properties></object>'
    echo '{"shapes":[]}' >scene.json
    jq -n '{maps: [{fileName: ("gone.tmx", "good.tmx", "half.tmx", "scene.json", "map.tmx")}]}' >some.world
    run -2 --separate-stderr collide list --json some.world
    [ "$(jq -c '[.id, .properties]' <<<"$output" | xargs)" = '[1,{}] [3,{own:1}]' ]
    # shellcheck disable=SC2154 # set by run
    [[ $stderr == *'some.world:4: gone.tmx: No such'*"half.tmx:3: "*'scene.json:1: is not a Tiled map' ]]
}

@test "each map that names a broken tileset gets the true cause" {
    echo '<tileset' >broken.tsx
    echo '<tileset tilewidth="1" tileheight="1"><odd/></tileset>' >odd.tsx
    tmx <<<'<tileset firstgid="1" source="odd.tsx"/><tileset firstgid="9" source="broken.tsx"/>'
    cp map.tmx a.tmx
    cp map.tmx b.tmx
    tmx <<<'<tileset firstgid="1" source="odd.tsx"/>'
    jq -n '{maps: [{fileName: ("a.tmx", "b.tmx", "map.tmx")}]}' >some.world
    run -2 collide list some.world
    [ "$(grep -c '[ab].tmx:2: .*broken.tsx:.*cut short' <<<"$output")" = 2 ]
    [ "$(grep -c 'odd.tsx:1: warning: <odd>' <<<"$output")" = 1 ]
}

@test "a world that is damaged" {
    while IFS='|' read -r world message; do
        echo "$world" >some.world
        refused some.world "some.world:1: *$message*"
    done <<'EOF'
{"type":"world"}|neither 'maps' nor 'patterns'
{"type":"world","onlyShowAdjacentMaps":false,"maps":null}|neither 'maps' nor 'patterns'
{"type":"world","onlyShowAdjacentMaps":false,"Maps":[{"fileName":"map.tmx"}]}|neither 'maps' nor
{"type":"wrold","maps":[{"fileName":"map.tmx"}]}|type: unknown value 'wrold'
{"maps":[{"fileName":"map.tmx","x":null}]}|x: expected a number, found null
{"patterns":[{"regexp":"(1)(2)","offsetY":null}]}|offsetY: expected a number, found null
EOF
    echo '{"maps":[{"fileName":"map.tmx"}],"paterns":[{"regexp":"(1)(2)"}]}' >some.world
    unread some.world "the key 'paterns' has no meaning here"
}

@test "a new world, as Tiled saves it, is empty" {
    echo '{"onlyShowAdjacentMaps":false,"type":"world"}' >some.world
    run -1 collide list some.world
    [[ $output == *'warning: the world has no maps' ]]
}
