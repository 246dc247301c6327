#!/usr/bin/env bats
# What GIS tools write: SRID prefixes, GeoJSON text sequences and foreign members.

load ../helpers
load ../table

POINT='"type":"Point","coordinates":[1,2]'

# records TEXT...: writes each after a record separator.
records() {
    printf '\36%s\n' "$@"
}

@test "only two different SRIDs in one question are an error" {
    printf '%s\n' 'SRID=4326;POINT(1 2)' 'POINT(1 2)' 'SRID=0;POINT(1 2)' >degrees.wkt
    printf 'SRID=3857;POLYGON((0 0,\n4 0,0 4,0 0))\n' >metres.wkt
    jq -Rn '[inputs]' degrees.wkt >degrees.json
    rows <<'EOF'
collide test 'SRID=4326;POINT(1 2)' degrees.wkt => 0 true
collide test 'SRID=0;POINT(1 2)' metres.wkt => 0 true
collide test 'SRID=1;POINT(1 2)' 'SRID=2;POINT(1 2)' => 2 !! operand 2: SRID 2 meets SRID 1; *
collide pointinpoly '"SRID=4326;POINT(1 2)"' metres.wkt => 2 !! operand 2: SRID 3857 meets SRID 4326; *
collide test degrees.json metres.wkt => 2 !! operand 2: SRID 3857 meets SRID 4326; *
collide test '["SRID=1;POINT(1 2)","SRID=2;POINT(1 2)"]' point:0,0 => 2 !! operand 1 *[1]: SRID 2 meets SRID 1; *
printf 'SRID=%s;POINT(1 2)\tSRID=%s;POINT(1 2)\n' 1 1 2 2 1 2 | collide batch => 2 true true error !! stdin:3: second shape: SRID 2 meets SRID 1; *
jq -nc '[[1,1],[1,2],[2,0]] | map(map("SRID=\(.);POINT(1 2)") | {a: .[0], b: .[1]})' | collide batch => 2 true error true !! stdin:1: [1].b: SRID 2 meets SRID 1; *
collide query -c 'SRID=4326;POINT(1 2)' degrees.wkt degrees.json => 0 6
collide query metres.wkt degrees.wkt => 2 !! degrees.wkt:1: SRID 4326 meets SRID 3857; *
collide query metres.wkt degrees.json => 2 !! degrees.json:2: SRID 4326 meets SRID 3857; *
collide query -c point:1,2 degrees.wkt metres.wkt => 0 4
echo 'SRID=5;POINT(0 0)' | cat degrees.wkt - | collide list - => 2 !! stdin:4: SRID 5 meets SRID 4326; *
echo 'SRID=5;POINT(0 0)' | cat degrees.wkt - | collide query point:9,9 - => 2 !! stdin:4: SRID 5 meets SRID 4326; *
collide check -c --never hits --against 'SRID=4326;POINT(1 2)' degrees.wkt 2>/dev/null => 1 3
collide pairs -a metres.wkt degrees.wkt => 2 !! degrees.wkt:1: SRID 4326 meets SRID 3857; *
collide check -q --never hits -a 'SRID=5;POINT(0 0)' degrees.wkt => 2 !! degrees.wkt:1: SRID 4326 meets SRID 5; *
collide pairs -a degrees.wkt -a metres.wkt degrees.wkt => 2 !! --against: metres.wkt:1: SRID 3857 meets SRID 4326; *
EOF
}

@test "a text sequence has an item for each record, or each feature of one" {
    records "{$POINT}" $'{"type":"Feature","id":"a",\n\n"properties":{"name":"]}"},\n"geometry":\n'"{$POINT}}" '' \
        $'{"type":"FeatureCollection","features":[\n{"geometry":null},\n'"{\"geometry\":{$POINT}}]}" >seq
    rows <<'EOF'
collide list -j seq | jq -c '[.id, .line]' => 0 [1,1] ["a",2] [3,9] [4,10]
collide query -j point:1,2 - <seq | jq -c '[.id, .line]' => 0 [1,1] ["a",2] [4,10]
collide query -c -s 'name=]}' point:1,2 seq => 0 1
collide test seq point:1,2 => 0 true
tr -d '\n' <seq | collide list -c - => 0 4
records "{$POINT}" "{$POINT" "{$POINT}" | collide list - => 2 !! stdin:2: the JSON ends before its brackets close*
records "{$POINT}" "{$POINT" | collide query point:1,2 - => 2 stdin:1: point * !! stdin:2: the JSON ends before its brackets close*
records $'{"type":"Point",\n"coordinates":[1]}' | collide list - => 2 !! stdin:2: coordinates: expected [x, y]
records '' | collide list - => 2 !! stdin: holds record separators, but no record
EOF
}

@test "a foreign member of any name leaves GeoJSON as it is" {
    for value in 5 '"text"' null '{"x":1}' '[{"x":50,"y":50}]'; do
        foreign=$(jq -nr --argjson value "$value" '"x y w width points shapes shape scale layer name class kind level
            bounds version layers tilesets tilewidth maps defs levels layerInstances rules a b"
            | [splits("\\s+") | {(.): $value}] | add | tojson[1:-1]')
        geometry="{$foreign,\"id\":$value,$POINT}"
        feature="{\"type\":\"Feature\",$foreign,\"properties\":null,\"geometry\":$geometry}"
        for object in "$geometry" "$feature" "{\"type\":\"FeatureCollection\",\"features\":[$feature],$foreign}"; do
            [ "$(collide list -f wkt - <<<"$object" 2>&1)" = 'POINT (1 2)' ]
            [ "$(printf '%s\n' "$object" "$object" | collide query -c point:1,2 - 2>&1)" = 2 ]
            collide test -r inside "$object" rect:0,0,3,3
        done
    done
}

@test "a missing altitude may be null" {
    [ "$(collide list -f wkt - <<<'{"type":"Point","coordinates":[1,2,null,null]}')" = 'POINT (1 2)' ]
}

@test "geometry in a member that is not read gets a warning" {
    echo "{\"type\":\"Feature\",\"geometry\":{$POINT},\"features\":[{$POINT},{$POINT}]}" >feature.json
    echo "{\"features\":[],\"geometry\":{$POINT}}" >collection.json
    echo '{"x":0,"y":0,"width":0,"height":0,"polygon":[{"x":0,"y":0},{"x":9,"y":0},{"x":0,"y":9}]}' >object.json
    rows <<'EOF'
collide list -c feature.json => 0 1 !! feature.json:1: warning: "features" may hold geometry, but is not read here
collide list -c collection.json => 1 0 !! collection.json:1: warning: "geometry" may hold geometry*
collide check -q object.json => 0 !! object.json:1: warning: "polygon" may hold geometry*
collide check -q --strict feature.json 2>/dev/null => 2
echo point:5,5 | collide check -q --never hits -a object.json - => 0 !! object.json:1: warning: "polygon" *
echo point:5,5 | collide check -q --strict --never hits -a object.json - => 2 !! *--strict: 1 warning of geometry*object.json:1: *
echo point:5,5 | collide check -q --strict --never hits -a "$(cat object.json)" - => 2 !! *--strict: 1 warning of geometry*operand 1: *
collide query -c point:1,2 - <object.json => 1 0 !! stdin:1: warning: "polygon" may hold geometry*
cat object.json object.json | collide query -c point:1,2 - => 1 0 !! stdin:1: warning: "polygon" *stdin:2: warning: *
records "$(jq -c '.type = "FeatureCollection"' collection.json)" "{$POINT}" | collide query -c point:1,2 - => 0 1 !! stdin:1: warning: "geometry" *
collide test "$(cat object.json)" point:1,1 => 1 false !! operand 1: warning: "polygon" *
jq -c '{a: ., b: "point:1,1"}' object.json | collide batch => 0 false !! stdin:1: warning: "polygon" *
EOF
}
