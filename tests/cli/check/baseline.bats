#!/usr/bin/env bats
# shellcheck disable=SC2154 # run sets stderr

load ../helpers

setup() {
    mkdir maps ci
    cp "$FIXTURES/rules/room.tmx" maps/a.tmx
    cp "$FIXTURES/rules/room.tmx" maps/b.tmx
    cp "$FIXTURES/rules/rules.json" .collide.json
    collide check -q --write-baseline ci/known.json maps/b.tmx maps/a.tmx
    cp ci/known.json before.txt
}

@test "a baseline has a version, and a sorted entry a line with paths from its own folder" {
    diff - ci/known.json <<'END'
{"version": 2, "findings": [
  {"file": "../maps/a.tmx", "rule": "clear", "level": null, "items": [2]},
  {"file": "../maps/a.tmx", "rule": "snapped", "level": null, "items": [2]},
  {"file": "../maps/b.tmx", "rule": "clear", "level": null, "items": [2]},
  {"file": "../maps/b.tmx", "rule": "snapped", "level": null, "items": [2]}
]}
END
}

@test "it forgives its findings on any line and from any folder, and no new one" {
    sed 's/<objectgroup/\n\n&/; s/y="58"/y="60"/' "$FIXTURES/rules/room.tmx" >maps/a.tmx
    cd maps
    run -0 collide check --strict --baseline "$PWD/../ci/known.json" .
    [[ $output == 'no new findings in 2 maps; 4 in the baseline' ]]
    sed 's/x="24"/x="8"/' "$FIXTURES/rules/room.tmx" >b.tmx
    run -1 collide check --json --baseline ../ci/known.json .
    [[ $(jq -c '[.file, .ids]' <<<"$output") == '["b.tmx",[1]]' ]]
}

@test "it may be saved with ids in quotes, backslashes and CRLF" {
    sed 's/\[2\]/["2"]/; s|/|\\\\|g; s/$/\r/' before.txt >ci/known.json
    run -0 collide check --strict --baseline ci/known.json maps
    [[ $output == 'no new findings in 2 maps; 4 in the baseline' ]]
}

@test "stale entries are named, but only for the files and rules of the run" {
    sed 's/y="58"/y="50"/' "$FIXTURES/rules/room.tmx" >maps/a.tmx
    run -0 --separate-stderr collide check --baseline ci/known.json maps/a.tmx
    [[ $stderr == 'collide: ci/known.json:2: stale entry'*'"clear"'* && ${#stderr_lines[@]} == 1 ]]
    [[ $output == *'1 stale baseline entry' ]]
    run -0 --separate-stderr collide check --baseline ci/known.json --always hits -a @bounds maps
    [[ -z $stderr ]]
    run -0 --separate-stderr collide check --baseline ci/known.json --allow-unmatched 'maps/b.tmx#id!=2'
    [[ $stderr != *stale* ]]
}

@test "the entries of a deleted map are stale" {
    rm maps/a.tmx
    run -0 --separate-stderr collide check --baseline ci/known.json maps
    [[ $stderr == *'stale entry'*'maps/a.tmx'* && $output == *'2 stale baseline entries' ]]
}

@test "a second finding with the same key is new" {
    echo '{"rules": [{"check": "grid", "step": 2}]}' >.collide.json
    scene() { jq -n "[range($1) | {id: 5, shape: \"point:1,\(.)\"}]" >scene.json; }
    scene 2
    collide check --write-baseline two.json scene.json
    grep -q '"items": \[5\], "count": 2}' two.json
    scene 3
    run -1 collide check --count --baseline two.json scene.json
    [[ $output == 1 ]]
    scene 1
    run -0 collide check --baseline two.json scene.json
    [[ $output == *'found less often'* ]]
}

@test "a stored note does not forgive an error" {
    echo '{"rules": [{"check": "count", "max": 0, "severity": "note"}]}' >.collide.json
    collide check --write-baseline notes.json maps
    run -0 collide check --count --baseline notes.json maps
    [[ $output == 0 ]]
    echo '{"rules": [{"check": "count", "max": 0}]}' >.collide.json
    run -1 collide check --baseline notes.json maps
}

@test "odd ids and file names, and a change of order, keep their keys" {
    echo '{"rules": [{"check": "count", "max": 0}]}' >.collide.json
    name=$'caf\xe9 "x".json'
    items=('{"id": "a\"\n</é", "shape": "point:0,0"}' '{"id": 1e15, "shape": "point:0,0"}')
    echo "[${items[0]}, ${items[1]}]" >"$name" || skip 'the file system wants UTF-8'
    collide check --write-baseline odd.json "$name"
    echo "[${items[1]}, ${items[0]}]" >"$name"
    run -0 collide check --baseline odd.json "$name"
    [[ $output == *'1 in the baseline' ]]
}

@test "to read and write one baseline updates it, and keeps what the run says nothing about" {
    sed 's/y="58"/y="50"/; s/x="24"/x="8"/' "$FIXTURES/rules/room.tmx" >maps/a.tmx
    run -1 collide check --baseline ci/known.json --write-baseline ci/known.json maps/a.tmx
    diff <(sed '2s/\[2\]/[1]/' before.txt) ci/known.json
    rm maps/b.tmx
    run -0 collide check --baseline ci/known.json --write-baseline moved.json maps
    [[ $(jq -r '.findings[].file' moved.json | xargs) == 'maps/a.tmx maps/a.tmx' ]]
}

@test "an incomplete check leaves the baseline alone" {
    run -2 collide check --write-baseline ci/known.json maps/a.tmx maps/gone.tmx
    [[ $output == *'ci/known.json: not written'* ]]
    run -2 collide check --write-baseline ci/known.json --never hits -a layer=None maps
    cmp before.txt ci/known.json
    [[ $(ls -A ci) == known.json ]]
}

@test "a baseline overwrites no map, rules file or report, and no report overwrites it" {
    run -2 collide check --write-baseline maps/a.tmx maps/b.tmx
    run -2 collide check --write-baseline .collide.json maps
    run -2 collide check --write-baseline new.json -o ./new.json maps
    run -2 collide check --baseline ci/known.json -o ci/known.json maps
    cmp maps/a.tmx maps/b.tmx
    cmp .collide.json "$FIXTURES/rules/rules.json"
    cmp before.txt ci/known.json
}

@test "a bad baseline is an error that says why" {
    while IFS='|' read -r want text; do
        echo "$text" >bad.json
        run -2 collide check --baseline bad.json maps
        [[ $output == 'collide: bad.json'*"$want"* ]]
    done <<'END'
expected a baseline|{"version": 1, "rules": []}
expected a baseline|[]
only versions 1 and 2|{"version": 3, "findings": []}
needs "file", "rule" and "items"|{"version": 2, "findings": [{"file": "a", "rule": "a", "level": null}]}
unknown key|{"version": 1, "findings": [{"file": "a", "rule": "a", "items": []}]}
does not go with "items"|{"version": 2, "findings": [{"file": "a", "rule": "a", "ids": [], "items": []}]}
does not go with "part"|{"version": 2, "findings": [{"file": "a", "rule": "a", "ids": [], "part": "a"}]}
expected an id: a|{"version": 2, "findings": [{"file": "a", "rule": "a", "ids": [{"kind": "rect"}]}]}
or an object|{"version": 2, "findings": [{"file": "a", "rule": "a", "items": [[]]}]}
needs "kind"|{"version": 2, "findings": [{"file": "a", "rule": "a", "items": [{}]}]}
blob|{"version": 2, "findings": [{"file": "a", "rule": "a", "items": [{"kind": "blob"}]}]}
unknown key|{"version": 2, "findings": [{"file": "a", "rule": "a", "items": [{"kind": "rect", "x": 1}]}]}
expected [x, y]|{"version": 2, "findings": [{"file": "a", "rule": "a", "items": [{"kind": "rect", "at": [1]}]}]}
out of range|{"version": 2, "findings": [{"file": "a", "rule": "a", "items": [{"kind": "rect", "at": [1, 1e30]}]}]}
needs "file"|{"version": 1, "findings": [{"rule": "a", "ids": []}]}
expected an id|{"version": 1, "findings": [{"file": "a", "rule": "a", "ids": [null]}]}
whole number|{"version": 1, "findings": [{"file": "a", "rule": "a", "ids": [], "count": 0}]}
END
    run -2 collide check --baseline gone.json maps
}

@test "ids that differ only past a double's digits have keys of their own" {
    flat() { echo "{\"id\":$1,\"shape\":\"polygon:0,0,1,1,2,2\"}" >flat.json; }
    echo '{"defaults": true, "rules": []}' >.collide.json
    flat 9007199254740993
    collide check --write-baseline known.json flat.json
    collide check --baseline known.json flat.json
    flat 9007199254740992
    run -1 collide check --baseline known.json flat.json
}

@test "a backslash in a map's name does not make its baseline stale" {
    rm .collide.json && mkdir odd
    echo '["polygon:0,0,4,4,4,0,0,4"]' >'odd/a\b.json'
    run -0 collide check --write-baseline odd/known.json 'odd/a\b.json'
    run -0 collide check --baseline odd/known.json 'odd/a\b.json'
    [ "$output" = 'no new findings in 1 map; 1 in the baseline' ]

    # Where no file has such a name, it is a path from Windows.
    mkdir odd/a && mv 'odd/a\b.json' odd/a/b.json
    run -0 collide check --baseline odd/known.json odd/a/b.json
    [ "$output" = 'no new findings in 1 map; 1 in the baseline' ]
}

# A game whose ci/known.json was written by collide 1.0.
enter_old_game() {
    cp -R "$FIXTURES/baseline_1.0" game
    cd game || return
    mv rules.json .collide.json
    GAME=(maps/land.world maps/keep.ldtk maps/yard.json)
}

# edit_yard FILTER
edit_yard() {
    jq ".shapes |= ($1)" maps/yard.json >edited
    mv edited maps/yard.json
}

@test "version 1 forgives what it did, and knows an item without an id by its position" {
    enter_old_game
    run -0 collide check --strict --baseline ci/known.json "${GAME[@]}"
    [[ $output == 'no new findings in '*'; 18 in the baseline' ]]
    edit_yard '.[2].shape = "circle:41,41,4"'
    run -0 collide check --strict --baseline ci/known.json "${GAME[@]}"
    edit_yard '[{shape: "point:8,8"}] + .'
    run -1 --separate-stderr collide check --json --baseline ci/known.json "${GAME[@]}"
    [ "$(jq -c '[.rule, .ids]' <<<"$output" | tr -d '\n')" = '["few",[2,3]]["snapped",[4]]' ]
}

@test "version 1 is updated, also onto itself, to what a fresh baseline holds" {
    enter_old_game
    collide check -q --write-baseline ci/fresh.json "${GAME[@]}"
    diff ci/updated.json ci/fresh.json
    for target in ci/other.json ci/known.json; do
        run -0 collide check --strict --baseline ci/known.json --write-baseline "$target" "${GAME[@]}"
        diff ci/fresh.json "$target"
    done
}

@test "entries of version 1 on which a run has no word are carried over, and still forgive" {
    enter_old_game
    update() {
        collide check -q --allow-unmatched --baseline ci/known.json --write-baseline ci/known.json "$@"
        run -0 collide check --strict --baseline ci/known.json "${GAME[@]}"
        [[ $output == 'no new findings in '*'; 18 in the baseline' ]]
    }
    update maps/keep.ldtk
    [ "$(jq -c '[.version, (.findings | map(select(.ids)) | length)]' ci/known.json)" = '[2,13]' ]
    update 'maps/yard.json#id=1'
    update --only snapped "${GAME[@]}"
    grep -F '"ids": [1, 2], "note": true' ci/known.json
    update "${GAME[@]}"
    diff ci/updated.json ci/known.json
}

@test "version 2 forgives an item without an id whatever happens to others, but not its new twin" {
    enter_old_game
    edit_yard '[{shape: "point:8,8"}] + reverse'
    sed -i.old 's/"y": 32/"y": 640/' maps/land.world
    sed -i.old 's/"worldX": 32/"worldX": 320/' maps/keep.ldtk
    run -0 collide check --strict --baseline ci/updated.json "${GAME[@]}"
    [[ $output == 'no new findings in '*'; 18 in the baseline' ]]
    edit_yard '. + map(select(.name == "well"))'
    run -1 collide check --count --baseline ci/updated.json "${GAME[@]}"
    [ "$output" = 1 ]
}

@test "an identity reads back with keys in any order, odd names, and the greatest coordinates" {
    echo '{"rules": [{"check": "count", "max": 0}]}' >.collide.json
    printf '[{"name": "\xff\\"\\n", "shape": "point:-999999999.9994,0.0005"}, "point:1e9,-0.0004"]' >far.json
    collide check -q --write-baseline far-known.json far.json
    grep -F '"at": [-999999999.999, 0.001]' far-known.json
    grep -F '"at": [1000000000, 0]' far-known.json
    jq -S '.findings[].items |= (reverse | map(.layer = ""))' far-known.json >sorted.json
    run -0 collide check --baseline sorted.json far.json
    [ "$output" = 'no new findings in 1 map; 1 in the baseline' ]
}
