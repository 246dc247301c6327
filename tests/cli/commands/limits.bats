#!/usr/bin/env bats
# The LIMITS of collide(5): input at a limit is read, and past it is refused, in bounded time and
# memory. tiled_errors.bats, world.bats and check.bats have those of maps, patterns and crowds.

load ../helpers
load ../table

# capped MIB ARGUMENT...: runs collide in that much address space.
capped() (
    [[ -n ${COLLIDE_SANITIZED:-} ]] || ulimit -v $(($1 * 1024))
    exec timeout 120 collide --threads 1 "${@:2}"
)

# repeat COUNT TEXT
repeat() {
    head -n "$1" < <(yes "$2" 2>/dev/null) | tr -d '\n'
}

# nest DEPTH OPEN MIDDLE CLOSE
nest() {
    repeat "$1" "$2" && printf %s "$3" && repeat "$1" "$4"
}

# rules FILTER: checks a point against the rules file that jq's FILTER makes.
rules() {
    jq -nc "$1" >rules.json && echo point:0,0 | capped 100 check --count --rules rules.json -
}

@test "coordinates, radii, margins, tolerances and threads" {
    rows <<'EOF'
collide test -m 1e9 circle:-1e9,0,1e9 point:1e9,0 => 0 true
collide test -r inside -t 1e9 point:0,-1e9 point:0,0 => 0 true
collide test circle:0,0,1000000001 point:0,0 => 2 !! operand 1 *out of range; the limit is 1e9 *
collide test point:0,0 'POINT (0 -1000000001)' => 2 !! operand 2 *out of range; the limit is 1e9 *
collide test -m 1000000001 point:0,0 point:0,0 => 2 !! --margin: *out of range; the limit is 1e9 *
collide test -r inside -t 1000000001 point:0,0 point:0,0 => 2 !! --tolerance: *out of range*
collide test --threads 256 point:0,0 point:0,0 => 0 true
collide test --threads 257 point:0,0 point:0,0 => 2 !! --threads: expected a whole number from 1 to 256*
EOF
}

@test "vertices" {
    repeat 9999999 '0 0,' >points
    rows <<'EOF'
{ printf polyline: && cat points && echo 1 1; } | capped 1400 list -c - => 0 1
{ printf polyline: && cat points && echo 1 1,2 2; } | capped 600 list - => 2 !! stdin:1: has more than the limit of 10000000 vertices
{ printf 'LINESTRING(' && cat points && echo '1 1,2 2)'; } | capped 600 list - => 2 !! stdin:1: has more than the limit of 10000000 vertices
EOF
}

@test "vertices in JSON and GeoJSON" {
    repeat 9999999 '[0,0],' >pairs
    repeat 9999999 '0,0,' >flat
    rows <<'EOF'
{ printf '{"type":"polyline","points":[' && cat pairs && echo '[1,1]]}'; } | capped 1400 list -c - => 0 1
{ printf '{"type":"polyline","points":[' && cat pairs && echo '[1,1],[2,2]]}'; } | capped 300 list - => 2 !! stdin:1: points: has more than the limit of 10000000 vertices
{ printf '{"type":"polyline","points":[' && cat flat && echo '1,1,2,2]}'; } | capped 300 list - => 2 !! stdin:1: points: has more than the limit of 10000000 vertices
{ printf '{"points":[0,0,1,0,0,1],"holes":[[' && cat flat && echo '1,1]]}'; } | capped 300 list - => 2 !! stdin:1: holes[0]: has more than the limit of 10000000 vertices
{ printf '{"a":"point:1,1","b":{"type":"LineString","coordinates":[' && cat pairs && echo '[1,1,7]]}}'; } | capped 1400 batch => 0 true
{ printf '{"type":"Polygon","coordinates":[[' && cat pairs && echo '[1,1],[0,0]]]}'; } | capped 300 list - => 2 !! stdin:1: coordinates[0]: has more than the limit of 10000000 vertices
EOF
}

@test "a big document reads as a small one does" {
    while IFS= read -r shape; do
        printf '[\n%s,\n"point:7,7"]' "${shape//,/$',\n'}" >scene.json
        collide list --json scene.json >small.txt 2>&1 || echo refused >>small.txt
        repeat 1100000 ' ' >>scene.json
        collide list --json scene.json >big.txt 2>&1 || echo refused >>big.txt
        diff -u small.txt big.txt
    done <<'EOF'
{"points":[[0,0],[9.5,0],[-0,9e0],[1e-3,0.1234567890123]],"holes":[[1,1,2,1,1,2],[[3,3],[4,3],[3,4]]]}
{"type":"polyline","vertices":[0,0,1,1,2,"0"],"properties":{"points":[[1.50,2],[3,4e1],[5,-6]],"data":[1]}}
{"type":"polyline","points":[0,0,1,1,2,2,3]}
{"type":"polyline","points":[[0,0],[1,1],[2,2,2]]}
{"type":"line","points":[[0,0],[1,1],[2,2]]}
{"type":"polygon","points":[[0,0],[9,0],[0,9]],"holes":[[1,1],[2,1],[1,2]]}
{"type":"polygon","points":[[[0,0],[9,0],[0,9]]]}
{"x":0,"y":0,"properties":{"points":[1,2,3,4,5,12345678901234567891]}}
{"type":"LineString","coordinates":[[0,0,5],[1,1,5,6],[2,0]]}
{"type":"LineString","coordinates":[[0,0],[1,1],[2,3e9]]}
{"type":"MultiPoint","coordinates":[[0,0],[1,1],[2,0]]}
{"type":"MultiPolygon","coordinates":[[[[0,0],[1,0],[0,1],[0,0]]],[],[[[5,5],[6,5],[5,6],[5,5]]]]}
{"type":"Point","coordinates":[[0,0],[1,1],[2,0]]}
{"type":"Polygon","coordinates":[[0,0],[1,1],[2,0]]}
{"type":"MultiLineString","coordinates":[[0,0],[1,1],[2,0]]}
{"type":"LineString","coordinates":[[[0,0],[1,1],[2,0]]]}
{"type":"LineString","coordinates":[[0,0],[1,1],[2,0],]}
EOF
}

@test "values in one JSON document" {
    { printf '{"shapes":["point:0,0"],"notes":[' && repeat 15999995 0,; } >start
    rows <<'EOF'
{ cat start && echo '[]]}'; } | capped 1953 list -c - => 0 1
{ cat start && echo '[0]]}'; } | capped 200 list - => 2 !! stdin:1: the JSON has more than the limit of 16000000 values*
{ cat start && echo '[0]]}'; } | capped 200 batch => 2 error !! stdin:1: the JSON has more than the limit of 16000000 values*
EOF
}

@test "bytes of a scene that is one JSON document" {
    [[ -z ${COLLIDE_SANITIZED:-} ]] || skip "a block for each allocation takes too much memory"
    rows <<'EOF'
{ echo [ && repeat 3499999 '{"x":1,"y":2},' && echo '"point:0,0"]'; } | capped 1953 list -c - => 0 3500000
{ echo [ && repeat 5300000 '{"x":1,"y":2},' && echo '"point:0,0"]'; } | capped 1953 list -c - => 2 !! stdin:1: *the JSON and its shapes take more than the limit of 1536 MiB*
{ echo '{"type":"MultiPoint","coordinates":[' && repeat 5300000 '[1,2],' && echo '[0,0]]}'; } | capped 1953 list -c - => 2 !! stdin:1: *the JSON and its shapes take more than the limit of 1536 MiB*
EOF
}

@test "vertices of ellipses" {
    repeat 6749 ellipse:0,0,20000,10000/ | tr / '\n' >scene
    rows <<'EOF'
capped 1953 list -c scene => 0 6749
echo '{"x":0,"y":0,"rx":20000,"ry":1}' | cat scene - | capped 300 list - => 2 !! stdin: the ellipses have more than the limit of 50000000 vertices in all
cat scene scene | jq -Rn '[inputs]' | capped 300 list - => 2 !! stdin: the ellipses have more than the limit of 50000000 vertices in all
EOF
}

@test "an ellipse is the same after many others" {
    printf '%s\n' ellipse:1,2,3,4 '{"x":1,"y":2,"rx":3,"ry":4,"rotation":30}' \
        '["ellipse:1,2,3,4","point:9,9"]' '{"shape":"ellipse:1,2,3,4","name":"n"}' >few
    repeat 400 ellipse:0,0,20000,10000/ | tr / '\n' | cat - few >many
    diff <(collide list -j few | jq -c '[.kind, .shape]') \
        <(collide list -j many | tail -n 4 | jq -c '[.kind, .shape]')
}

@test "a record of a text sequence" {
    rows <<'EOF'
capped 300 query point:0,0 - < <(printf '\36[\n' && yes "$(repeat 999 0)" 2>/dev/null) => 2 !! stdin:1: the record is longer than the limit of 64 MiB
awk 'BEGIN { for (i = 0; i < 200000; i++) printf "\036{\"name\":\"%0200d\",\n\"x\":0,\"y\":0}\n", i }' | capped 30 query -c point:0,0 - => 0 200000
EOF
}

@test "nesting, at the limits and just past them" {
    rows <<'EOF'
nest 100 'GEOMETRYCOLLECTION(' 'POINT(0 0)' ')' | capped 50 list -c - => 0 1
nest 101 'GEOMETRYCOLLECTION(' 'POINT(0 0)' ')' | capped 50 list - => 2 !! stdin:1: *deeper than the limit of 100
nest 100 '{"type":"GeometryCollection","geometries":[' '{"type":"Point","coordinates":[0,0]}' ']}' | capped 50 list -c - => 0 1
nest 101 '{"type":"GeometryCollection","geometries":[' '{"type":"Point","coordinates":[0,0]}' ']}' | capped 50 list - => 2 !! stdin:1: *deeper than the limit of 100
nest 100 '{"type":"group","shapes":[' '"point:0,0"' ']}' | capped 50 list -c - => 0 1
nest 101 '{"type":"group","shapes":[' '"point:0,0"' ']}' | capped 50 list - => 2 !! stdin:1: *deeper than the limit of 100
nest 99 [ '"MULTIPOINT(0 0)"' ] | capped 50 list -j - => 0 {*}
nest 100 [ '"MULTIPOINT(0 0)"' ] | capped 50 list - => 2 !! stdin:1: *deeper than the limit of 100
nest 1000 '{"shape":' '"point:0,0"' } | capped 50 list -c - => 0 1
nest 1000 '{"shape":' '"point:0"' } | capped 50 list - => 2 !! stdin:1: *shape.shape: expected x,y for a point*
nest 1001 '{"shape":' '"point:0,0"' } | capped 50 list - => 2 !! stdin:1: JSON is nested deeper than the limit of 1000
nest 1000 '{"geometry":' null } | capped 50 list -c - => 0 1
echo "{\"a\":\"point:0,0\",\"b\":\"point:0,0\",\"id\":$(nest 999 [ 1e300 ])}" | capped 50 batch -j => 0 {*[[[1e+300]]]*}
echo "{\"x\":0,\"y\":0,\"p\":$(nest 1000 [ 1 ])}" | capped 50 list - => 2 !! stdin:1: JSON is nested deeper than the limit of 1000
collide test "$(repeat 5000 a):1" point:0,0 => 2 !! operand 1 *unknown shape type 'aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa'*
collide test "$(repeat 5000 A)(1)" point:0,0 => 2 !! operand 1 *expected a shape, found 'AAAAAAAAAAAAAAAAAAAA...'
EOF
}

@test "a file that is read whole is refused unread" {
    printf '[\n"point:0,0",\n' >big.json
    printf '<map>\n<layer>\n' >big.tmx
    truncate -s $((512 * 1024 * 1024 + 1)) big.json big.tmx
    echo '<map><tileset firstgid="1" source="big.tmx"/></map>' >small.tmx
    rows <<'EOF'
capped 50 list big.json => 2 !! big.json: is larger than the limit of 512 MiB
capped 50 batch big.json => 2 !! big.json: is larger than the limit of 512 MiB
capped 50 list big.tmx => 2 !! big.tmx: is larger than the limit of 512 MiB
capped 50 list small.tmx => 2 !! small.tmx:1: *big.tmx: is larger than the limit of 512 MiB
capped 50 check --rules big.json small.tmx => 2 !! big.json: is larger than the limit of 512 MiB
EOF
}

@test "input without an end" {
    rows <<'EOF'
capped 1700 list - < <(echo [ && yes '"point:0,0",' 2>/dev/null) => 2 !! stdin: is larger than the limit of 512 MiB
capped 300 batch </dev/zero => 2 !! stdin:1: the line is longer than the limit of 64 MiB
capped 300 query point:0,0 - < <(echo point:1,1 && echo point:1,1 && cat /dev/zero 2>/dev/null) => 2 !! stdin:3: the line is longer *
capped 300 list /dev/zero => 2 !! /dev/zero:*
EOF
}

@test "a line of 64 MiB is read, and no longer one" {
    { printf 'point:0,0\t' && head -c $((64 * 1024 * 1024 - 19)) /dev/zero | tr '\0' ' '; } >start
    rows <<'EOF'
{ cat start && echo point:0,0; } >line && capped 300 batch line => 0 true
{ cat start && echo point:0,00; } >line && capped 300 batch line => 2 !! line:1: the line is longer than the limit of 64 MiB
EOF
}

@test "a stream takes less memory than it has bytes" {
    awk 'BEGIN { for (i = 0; i < 200000; i++) printf "{\"name\":\"%0200d\",\"x\":0,\"y\":0}\n", i }' >scene
    rows <<'EOF'
capped 30 query -c point:0,0 scene => 0 200000
sed 's/.*/{"a":&,"b":"point:0,0"}/' scene | capped 30 batch -c => 0 200000
EOF
}

@test "nesting, far past the limits" {
    rows <<'EOF'
nest 100 [ '"point:0,0"' ] | capped 50 list -c - => 0 1
nest 101 [ '"point:0,0"' ] | capped 50 list -c - => 2 !! stdin:1: *nested deeper than the limit of 100
nest 100000 'GEOMETRYCOLLECTION(' 'POINT(0 0)' ')' | capped 50 list - => 2 !! stdin:1: *nested deeper than the limit of 100
nest 100000 [ 1 ] | capped 50 list - => 2 !! stdin:1: JSON is nested deeper than the limit of 1000
nest 100000 '{"a":' 1 } | capped 50 batch => 2 error !! stdin:1: JSON is nested deeper than the limit of 1000
echo "{\"x\":0,\"y\":0,\"p\":$(nest 999 [ 1 ])}" | capped 50 list -j - => 0 {*[[[1]]]*}
EOF
}

@test "rules, sets and selectors" {
    rows <<'EOF'
rules '{rules: [range(1000) | {name: "r\(.)", check: "valid"}]}' => 0 0
rules '{rules: [range(1001) | {name: "r\(.)", check: "valid"}]}' => 2 !! rules.json:1: rules: more than 1000 rules
rules '{defaults: true, sets: [range(1000) | {"s\(.)": "*"}] | add}' => 0 0
rules '{defaults: true, sets: [range(1001) | {"s\(.)": "*"}] | add}' => 2 !! rules.json:1: sets: more than 1000 sets
rules '{defaults: true, sets: ([{s0: "*"}, (range(60) | {"s\(. + 1)": ["@s\(.)", "@s\(.)"]})] | add)}' => 0 0
rules '{defaults: true, sets: ([{all: [range(1000) | "id=\(.)"]}, (range(100) | {"s\(.)": "@all"})] | add)}' => 2 !! rules.json:1: *more than 100000 selectors*
EOF
}

@test "findings" {
    jq -n '{rules: [range(1000) | {name: "r\(.)", check: "grid", step: 2}]}' >rules.json
    rows <<'EOF'
repeat 1001 point:1,1/ | tr / '\n' | capped 1000 check -q --rules rules.json - => 2 !! stdin: *more than 1000000 findings in one map*
EOF
}

@test "crossings of walls" {
    jq -n '{bounds: [-9, -9, 30000, 30000], shapes: ["point:-5,-5", (range(10100) |
        "line:0,\(. + 1),20000,\(. + 2)", "line:\(. + 1),0,\(. + 2),20000")]}' >net.json
    echo '{"rules": [{"check": "sealed", "select": "kind=point", "against": "kind=line"}]}' >rules.json
    rows <<'EOF'
capped 200 check -q --rules rules.json net.json => 2 !! net.json: *cross more than 100000000 times
EOF
}
