#!/usr/bin/env bats
# collide check: where rules and maps come from, and what is never a silent pass.

load ../helpers

setup() {
    cp "$FIXTURES"/rules/{room.tmx,rules.json} .
}

# refused TEXT ARGUMENT...: check fails as incomplete, and says TEXT.
refused() {
    run -2 --separate-stderr collide check "${@:2}"
    # shellcheck disable=SC2154 # run sets it
    [[ $stderr == *"$1"* ]] || { echo "got: $stderr" && false; }
}

# bad_rules TEXT JSON
bad_rules() {
    echo "$2" >bad.json
    refused "$1" --rules bad.json room.tmx
    [[ -z $output && $stderr == 'collide: bad.json'* ]]
}

checked_files() {
    collide check --json -s class=coin --never overlaps -a layer=Walls "$@" | jq -r .file | xargs
}

@test "a finding names the item, its place, what it ran into and how far" {
    run -1 collide check --rules rules.json room.tmx
    [[ ${lines[0]} == 'room.tmx:15: error: coin 2 (layer Things) at 36,58 overlaps cell Walls[2,4] and cell Walls[3,4] by 2 [clear]' ]]
    [[ ${lines[1]} == '    help: Move it out of the wall.' ]]
    [[ ${lines[2]} == 'room.tmx:15: warning: coin 2 '*' [snapped]' ]]
    [[ ${lines[3]} == *' 1 error    clear, in 1 file' && ${lines[4]} == *' 1 warning  snapped, '* ]]
    [[ ${lines[5]} == '1 error, 1 warning in 1 map' ]]
}

@test "the command line beats --rules, which beats the nearest file, which beats the built-in checks" {
    mkdir -p deep/down
    run -0 collide check --count room.tmx
    [[ $output == 0 ]]
    cp rules.json .collide.json
    cd deep/down
    run -1 collide check --count ../../room.tmx
    [[ $output == 2 ]]
    echo '{"rules": [{"check": "count", "max": 0, "severity": "note"}]}' >../.collide.json
    run -0 collide check --count ../../room.tmx
    [[ $output == 1 ]]
    run -1 collide check --count --rules ../../rules.json ../../room.tmx
    [[ $output == 2 ]]
    run -0 --separate-stderr collide check --count --rules ../../rules.json \
        -s class=crate --never overlaps -a layer=Walls ../../room.tmx
    [[ $output == 0 && $stderr == *'takes the place of'* ]]
}

@test "a rule on the command line may use the sets of a rules file, and another file's shapes" {
    cp rules.json .collide.json
    run -1 collide check --count -s @loot --never hits -a @solid room.tmx
    [[ $output == 2 ]]
    echo 'rect:60,40,8,10' >zone.txt
    run -1 collide check --never overlaps -a zone.txt room.tmx
    [[ ${lines[0]} == *'crate 3 '*' overlaps zone.txt by 2 [never-overlaps]' && ${#lines[@]} == 3 ]]
    run -1 collide check --count --never overlaps -a zone.txt -a layer=Walls room.tmx
    [[ $output == 2 ]]
}

@test "half a rule on the command line is refused" {
    refused 'needs --never or --always' -s class=coin room.tmx
    refused 'needs --against' --never hits room.tmx
    refused '--always' --never hits --always hits -a '*' room.tmx
    refused '@bounds is no item' -s @bounds --never hits -a '*' room.tmx
    refused 'solid' --never hits -a @solid room.tmx
}

@test "warnings fail only with --strict, and notes never" {
    echo '{"rules": [{"check": "count", "max": 0, "severity": "warning"}]}' >.collide.json
    run -0 collide check room.tmx
    run -1 collide check --strict room.tmx
    echo '{"rules": [{"check": "count", "max": 0, "severity": "note"}]}' >.collide.json
    run -0 collide check --strict room.tmx
}

@test "a slip in a rules file is named, with what was meant" {
    bad_rules "did you mean 'rules'" '{"rule": []}'
    bad_rules "did you mean 'tolerance'" '{"rules": [{"never": "overlaps", "against": "*", "tolerence": 1}]}'
    bad_rules "did you mean 'overlaps'" '{"rules": [{"never": "overlap", "against": "*"}]}'
    bad_rules "did you mean 'duplicates'" '{"rules": [{"check": "duplicate"}]}'
    bad_rules "did you mean 'warning'" '{"rules": [{"check": "valid", "severity": "warnign"}]}'
    bad_rules "solid" '{"sets": {"solid": "*"}, "rules": [{"check": "valid", "select": "@soild"}]}'
    bad_rules "layer" '{"rules": [{"check": "valid", "select": "lyer=Walls"}]}'
    bad_rules 'bad.json:2: rules[0].step: has no effect in a "valid" rule; it goes with "grid"' \
        $'{"rules": [{"check": "valid",\n"step": 1}]}'
}

@test "a rules file that cannot mean what it says is refused" {
    bad_rules 'holds no rules' '{}'
    bad_rules 'holds no rules' '{"sets": {"a": "*"}, "rules": []}'
    bad_rules 'expected a rules file' '[]'
    bad_rules 'only version 1' '{"version": 2, "novelty": 1}'
    bad_rules 'exactly one of' '{"rules": [{"check": "valid", "never": "hits"}]}'
    bad_rules 'needs "against"' '{"rules": [{"never": "hits"}]}'
    bad_rules '"min" is above "max"' '{"rules": [{"check": "count", "min": 2, "max": 1}]}'
    bad_rules 'selects nothing' '{"rules": [{"check": "valid", "select": []}]}'
    bad_rules 'taken by an earlier rule' '{"rules": [{"check": "valid"}, {"check": "grid", "step": 1, "name": "valid"}]}'
    bad_rules 'taken by a built-in check' '{"defaults": true, "rules": [{"check": "gaps", "max": 2}]}'
    bad_rules 'in terms of itself' '{"defaults": true, "sets": {"a": "@b", "b": ["*", "@a"]}}'
    bad_rules '@bounds is no item' '{"sets": {"a": "@bounds"}, "rules": [{"check": "valid", "select": "@a"}]}'
    bad_rules 'cannot be a wall' '{"rules": [{"check": "sealed", "against": ["layer=Walls", "@bounds"]}]}'
    bad_rules 'cannot be a wall' '{"rules": [{"check": "reachable", "from": "*", "against": "@bounds"}]}'
    bad_rules 'max' '{"rules": [{"check": "gaps", "max": 1, "max": 2}]}'
    bad_rules 'once the sets are filled in' \
        "$(jq -n '{sets: ([range(500) | {"s\(.)": ["@s\(. + 1)", "id=1"]}] | add + {s500: "*"})}')"
}

@test "a selector that matches nothing in the run is an error that lists what exists" {
    sed s/Walls/Stone/ room.tmx >renamed.tmx
    refused Stone --rules rules.json renamed.tmx
    [[ $stderr == *"rules.json:7: rule 'clear'"* && ${lines[-1]} == 'check incomplete'* ]]
    run -0 --separate-stderr collide check --rules rules.json --allow-unmatched renamed.tmx
    [[ $stderr == *warning*Stone* ]]
    run -1 collide check --rules rules.json renamed.tmx room.tmx
}

@test "except, count, optional rules and default selectors may match nothing" {
    echo '[]' >empty.json
    echo '{"rules": [{"check": "valid", "except": "id=9"}, {"check": "count", "select": "id=9", "max": 1},
        {"select": "id=9", "never": "hits", "against": "id=8", "optional": true}]}' >.collide.json
    run -0 --separate-stderr collide check empty.json
    [[ -z $stderr ]]
}

@test "a rule that needs @bounds where there are none is an error unless it is optional" {
    echo '["rect:0,0,1,1"]' >scene.json
    refused "scene.json: rule 'always-inside': needs @bounds" --always inside -a @bounds scene.json
    echo '{"rules": [{"check": "sealed", "against": "*"}]}' >sealed.json
    refused 'needs @bounds' --rules sealed.json scene.json
    echo '{"defaults": true, "rules": [{"always": "inside", "against": "@bounds", "optional": true}]}' >.collide.json
    run -0 collide check --strict scene.json
}

@test "a folder is searched in byte order, past dot-folders, links in circles and other JSON" {
    mkdir -p maps/{a,.git,Z}
    for name in a/x.tmx a.tmx Z/y.TMX .git/z.tmx ._a.tmx notes.xml; do
        cp room.tmx "maps/$name"
    done
    cp rules.json maps/
    ln -s .. maps/a/up
    ln -s a maps/Alias
    [[ $(checked_files maps) == 'maps/Z/y.TMX maps/a.tmx maps/a/x.tmx' ]]
    [[ $(checked_files maps/a.tmx maps/ ./maps/a.tmx) == 'maps/a.tmx maps/Z/y.TMX maps/a/x.tmx' ]]
    cd maps/Z
    [[ $(checked_files .) == y.TMX ]]
}

@test "a map of a world is checked once, there" {
    mkdir maps
    cp room.tmx maps/a.tmx
    cp room.tmx maps/b.tmx
    echo '{"type": "world", "maps": [{"fileName": "a.tmx", "x": 1000, "y": 0}]}' >maps/z.world
    [[ $(checked_files maps) == 'maps/b.tmx maps/a.tmx' ]]
    run -1 collide check --json -s class=coin --never overlaps -a layer=Walls maps
    [[ ${lines[1]} == *' at 36,58 '*'"point":[1052,66]'* ]]
}

@test "a world without a map is an error" {
    echo '{"type": "world", "patterns": [{"regexp": "gone_([0-9]+)_([0-9]+).tmx"}]}' >none.world
    refused 'none.world: holds no map to check' none.world
}

@test "a folder without a map is an error, even beside one with maps" {
    mkdir none
    cp rules.json none/
    refused 'none: no map found' none room.tmx
}

@test "an unreadable map is exit 2, the rest are checked, and the report is written" {
    head -c 300 room.tmx >cut.tmx
    ln -s gone dangling.tmx
    refused cut.tmx --rules rules.json -o report.txt .
    [[ $stderr == *dangling.tmx* ]]
    grep -q 'room.tmx:15: error' report.txt
    grep -q '2 maps could not be checked' report.txt
}

@test "the report never takes the place of an input" {
    echo '["rect:0,0,1,1"]' >scene.txt
    refused 'is an input' -o scene.txt scene.txt
    refused 'is an input' -o room.tmx .
    refused 'is an input' -o rules.json --rules rules.json room.tmx
    [[ $(<scene.txt) == '["rect:0,0,1,1"]' ]]
    cmp room.tmx "$FIXTURES/rules/room.tmx"
    cmp rules.json "$FIXTURES/rules/rules.json"
}

@test "any number of threads gives the same bytes" {
    mkdir maps
    for i in {1..30}; do
        sed "s/y=\"58\"/y=\"$((40 + i))\"/" room.tmx >"maps/$i.tmx"
    done
    echo '<map' | tee maps/15.tmx >maps/7.tmx
    run -2 collide check --rules rules.json --threads 1 maps
    one=$output
    run -2 collide check --rules rules.json --threads 7 maps
    [[ $output == "$one" && ${#lines[@]} -gt 30 ]]
}

@test "the schema and the reader agree on every key of every kind" {
    /usr/bin/python3 -c 'import jsonschema' || skip 'needs jsonschema'
    schema=("$ROOT/tests/cli/check/rules_schema.py" "$ROOT/docs/rules.schema.json")
    /usr/bin/python3 "${schema[@]}"
    collide check --init room.tmx
    /usr/bin/python3 "${schema[@]}" .collide.json rules.json "$ROOT/examples/rules.json"
}

@test "items in one vast heap are refused, and a small heap is checked" {
    yes rect:0,0,4,4 | head -n 9000 >heap.txt
    refused "heap.txt: rule 'gaps': too crowded" heap.txt
    head -n 300 heap.txt >small.txt
    run -0 collide check small.txt
    [[ ${lines[0]} == *'rect 1 at 0,0 has exact copies on top of it: rect 2, rect 3 and 297 more'* ]]
}

@test "a count is of each level, and an id may not repeat across the spaces of a file" {
    level() {
        jq -n --arg name "$1" --argjson count "$2" '{identifier: $name, worldX: -1, worldY: -1,
            pxWid: 64, pxHei: 64, layerInstances: [{__identifier: "E", __type: "Entities",
            __gridSize: 8, __cWid: 8, __cHei: 8, layerDefUid: 1, entityInstances: [range($count) |
            {__identifier: "Hero", iid: "h\(.)", px: [8 * ., 0], __pivot: [0, 0], width: 8, height: 8}]}]}'
    }
    { level A 1 && level B 0 && level C 2; } | jq -s '{jsonVersion: "1.5.3",
        worldLayout: "LinearHorizontal", defs: {layers: [{uid: 1}], tilesets: []}, levels: .}' >game.ldtk
    echo '{"defaults": true, "rules": [{"check": "count", "min": 1, "max": 1}]}' >.collide.json
    run -1 collide check --json game.ldtk
    [[ $(jq -sc 'map([.rule, .level, .ids])' <<<"$output") == \
        '[["valid","A",["h0","h0"]],["count","B",[]],["count","C",["h0","h1"]]]' ]]
}

@test "a world may place one map twice" {
    echo '{"type": "world", "maps": [{"fileName": "room.tmx", "x": 0, "y": 0},
        {"fileName": "room.tmx", "x": 96, "y": 0}]}' >two.world
    run -0 collide check --strict two.world
}
