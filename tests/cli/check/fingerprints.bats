#!/usr/bin/env bats
# A finding's fingerprint: what changes it, and what does not.

load ../helpers

setup() {
    cp -R "$FIXTURES/baseline_1.0" game
    mv game/rules.json game/.collide.json
    cd game || exit
}

# prints ARGUMENT...: the fingerprints of a check, in order.
prints() {
    collide check --json --allow-unmatched "$@" 2>/dev/null | jq -r .fingerprint
}

# Users store these. A change that fails this test breaks their links and reopens their alerts.
@test "fingerprints have frozen values" {
    run -1 collide check --json maps/land.world maps/keep.ldtk maps/yard.json
    jq -r '[.file, .level // "-", .rule, (.ids | tojson), .fingerprint] | join(" ")' <<<"$output" |
        LC_ALL=C sort | diff - fingerprints.txt
}

@test "the working folder, the spelling of a path and the place of the project do not matter" {
    want=$(prints maps/yard.json)
    [ "$(wc -l <<<"$want")" -eq 8 ]
    [ "$(prints "$PWD/ci/.././maps//yard.json")" = "$want" ]
    [ "$(cd maps && prints yard.json)" = "$want" ]
    cd ..
    ln -s game/maps shortcut
    [ "$(prints --rules game/.collide.json shortcut/yard.json)" = "$want" ]
    mkdir deep && mv game deep/clone && mv deep/clone/.collide.json rules.json
    mkdir deep/clone/.git
    [ "$(prints --rules rules.json deep/clone/maps/yard.json)" = "$want" ]
}

@test "a file counts by its path in the project, and outside any by its name" {
    cp maps/yard.json ci/
    [ "$(prints maps/yard.json)" != "$(prints ci/yard.json)" ]
    mv .collide.json rules.json
    [ "$(prints --rules rules.json maps/yard.json)" = "$(prints --rules rules.json ci/yard.json)" ]
    [ "$(prints --rules rules.json maps/yard.json ci/yard.json | sort -u | wc -l)" -eq 16 ]
}

@test "standard input has the same fingerprints in every folder" {
    want=$(prints - <maps/yard.json)
    [ -n "$want" ]
    [ "$(cd maps && prints - <yard.json)" = "$want" ]
}

@test "new items, a new order and a new severity change no fingerprint" {
    prints maps/yard.json | sort >before
    jq '.shapes |= [{shape: "point:8,8"}] + reverse' maps/yard.json >edited
    mv edited maps/yard.json
    sed -i.old 's/"note"/"error"/' .collide.json
    prints maps/yard.json | sort | diff before -
}

@test "an item that moves keeps its fingerprint only if it has an id" {
    east=$(prints --only snapped maps/east.tmx)
    west=$(prints --only snapped maps/west.tmx)
    sed -i.old 's/x="13"/x="14"/' maps/east.tmx maps/west.tmx
    [ "$(prints --only snapped maps/east.tmx)" = "$east" ]
    [ "$(prints --only snapped maps/west.tmx)" != "$west" ]
}

@test "a map has the same fingerprints alone and anywhere in a world" {
    sed -i.old 's/x="13"/rotation="31" &/' maps/west.tmx
    prints maps/west.tmx maps/east.tmx | sort >alone
    [ -s alone ]
    prints maps/land.world | sort | diff alone -
    sed -i.old 's/"y": 32/"y": 80000000/' maps/land.world
    prints maps/land.world | sort | diff alone -
}

@test "twins have distinct fingerprints, whatever the baseline forgives" {
    twins() { jq -n "[range($1) | \"point:1,1\"]" >twins.json; }
    twins 2
    collide check -q --only snapped --allow-unmatched --write-baseline known.json twins.json
    prints --only snapped twins.json >two
    twins 500
    prints --only snapped twins.json >many
    [ "$(sort -u many | wc -l)" -eq 500 ]
    head -n 2 many | diff two -
    prints --only snapped --baseline known.json twins.json | diff <(tail -n +3 many) -
}

@test "JSON, SARIF, GitLab's report and the page's links have the same fingerprints" {
    prints maps/land.world >want
    [ -s want ]
    for key in collide/v1 primaryLocationLineHash; do
        collide check --format sarif maps/land.world |
            jq -r --arg key "$key" '.runs[0].results[].partialFingerprints[$key]' | diff want -
    done
    collide check --format gitlab maps/land.world | jq -r '.[].fingerprint' | diff want -
    collide check --format html maps/land.world |
        sed -n 's/.*href="#finding-\([^"]*\)".*/\1/p' | sort | diff <(sort want) -
}

@test "each link of an item keeps its fingerprint and its baseline entry when another is fixed" {
    echo '{"rules": [{"check": "link", "match": ["prop.act*", "go (?<to>.+)"], "map": "{to}",
        "select": "*"}]}' >.collide.json
    event() { echo "{\"id\": 1, \"shape\": \"point:0,0\", \"act1\": \"$1\", \"act2\": \"$2\"}" >e.json; }
    event 'go a.tmx' 'go b.tmx'
    prints e.json >both
    [ "$(sort -u both | wc -l)" -eq 2 ]
    event wait 'go b.tmx'
    [ "$(prints e.json)" = "$(tail -n 1 both)" ]
    collide check -q --write-baseline known.json e.json
    grep -F '"part": "act2"' known.json
    collide check --baseline known.json e.json
    event 'go a.tmx' wait
    run -1 collide check --baseline known.json e.json
}
