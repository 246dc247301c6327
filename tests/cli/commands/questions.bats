#!/usr/bin/env bats
# One question: the typed commands and test, their operands and their options.

load ../helpers
load ../table

setup() {
    cp "$ROOT"/examples/{square,parallelogram,scene}.json "$FIXTURES"/ldtk/keep.ldtk .
    echo 'POLYGON ((0 0, 4 0, 4 4, 0 0))' >triangle
}

ask() {
    collide test point:0,0 point:0,0 "$@"
}

@test "the typed commands are right where the textbook chain is wrong" {
    rows <<'EOF'
collide polyrect '1,1 2,1 2,2' 0,0,9,9 => 0 true
collide polyrect '0,0 9,0 9,9' 6,1,1,1 => 0 true
collide polyrect '0,0 9,0 9,9 8,9 8,1 0,1' 2,2,5,5 => 1 false
collide linerect 4,4,4,4 0,0,9,9 => 0 true
collide linerect 0.3,-1,0.3,1 0.1,0,0.2,1 => 0 true
collide linerect 10,0,12,0 0,0,9,9 => 1 false
collide lineline 0,0,2,2 1,1,3,3 => 0 true
collide lineline 1,1,1,1 0,0,2,2 => 0 true
collide lineline 0,0,2,2 0,1,2,3 => 1 false
collide pointinpoly 0,2 '2,0 4,2 2,4 0,2' => 0 true
collide pointinpoly -1,2 '2,0 4,2 2,4 0,2' => 1 false
collide pointinpoly -r overlaps 1,1 '2,0 4,2 2,4 0,2' => 1 false
EOF
}

@test "the typed commands take squares, degenerate shapes, holes and empty shapes" {
    echo 'POLYGON ((0 0, 9 0, 9 9, 0 9, 0 0), (2 2, 7 2, 7 7, 2 7, 2 2))' >frame
    rows <<'EOF'
collide polyrect '0,0 4,0 4,4 0,4' 4,4,1,1 => 0 true
collide polyrect '0,0 2,2 4,4' 3,3,0,0 => 0 true
collide polyrect '0,0 2,2 4,4' 3,1,1,1 => 1 false
collide polyrect '0,0 9,0 0,9 0,0 9,0 0,9' 1,1,1,1 => 1 false
collide polyrect frame 3,3,1,1 => 1 false
collide polyrect frame 1,1,0,0 => 0 true
collide polyrect 'POLYGON EMPTY' 0,0,1,1 => 1 false
collide linerect 0,0,4,4 2,0,0,2 => 0 true
collide linerect 0,0,4,4 2,0,0,1 => 1 false
collide lineline 1,1,1,1 2,2,2,2 => 1 false
collide pointinpoly 1,1 '1,1 1,1 1,1' => 0 true
collide pointinpoly 4,4 frame => 1 false
collide pointinpoly 2,4 frame => 0 true
EOF
}

@test "every spelling of one triangle holds one point and misses another" {
    local spelling
    echo '[[0,0],[4,0],[4,4]]' >bare.json
    echo '0,0 4,0 4,4' >bare.txt
    echo '[{"name":"it","shape":"poly:0,0,4,0,4,4"},"point:1,3"]' >'a#b.json'
    cp triangle 1,2
    while IFS= read -r spelling; do
        run -0 collide pointinpoly 3,1 "$spelling" <triangle
        run -1 collide pointinpoly 1,3 "$spelling" <triangle
    done <<'EOF'
0,0,4,0,4,4
0 0 4 0 4 4
4,4 4,0 0,0 4,4
polygon:0,0 4,0 4,4
[0,0,4,0,4,4]
[{"x":0,"y":0},{"x":4,"y":0},{"x":4,"y":4}]
{"points":[[0,0],[4,0],[4,4]]}
{"type":"Polygon","coordinates":[[[0,0],[4,0],[4,4],[0,0]]]}
"poly:0,0,4,0,4,4"
polygon((0 0,4 0,4 4,0 0))
triangle
bare.json
bare.txt
a#b.json#name=it
./1,2
-
-#id=1
EOF
}

@test "spelling alone tells a shape from a file, and a file is the union of its items" {
    cp triangle point:9,9
    rows <<'EOF'
collide test point:9,9 point:3,1 => 1 false
collide test ./point:9,9 point:3,1 => 0 true
collide test -r inside rect:110,150,10,20 scene.json => 0 true
collide test -r inside rect:110,150,10,20 scene.json#name=crate => 1 false
collide test <(cat triangle) <(echo point:3,1) => 0 true
collide test keep.ldtk point:0,0 => 2 !! keep.ldtk: has items in separate spaces *
echo [] | collide test - point:0,0 => 1 false !! stdin: warning: holds no shapes
collide test rect:0,0,1e-12,1 point:0,0 => 0 true !! operand 1: warning: *
EOF
}

@test "a typed command takes one shape of its type, and names swapped operands" {
    rows <<'EOF'
collide polyrect square.json 'POLYGON ((0 0, 90 0, 90 90, 0 90, 0 0))' => 0 true
collide lineline 'LINESTRING (0 0, 2 2)' '{"x1":0,"y1":2,"x2":2,"y2":0}' => 0 true
collide polyrect triangle triangle => 2 !! operand 2 'triangle': expected a rect, found a polygon; 'collide test' takes *
collide polyrect scene.json 0,0,1,1 => 2 !! operand 1 'scene.json': expected a polygon, found a group of 6 shapes; *
collide lineline 0,0,1,1 polyline:0,0,1,1,2,0 => 2 !! operand 2 *: expected a line, found a polyline; *
collide polyrect 0,0,1,1 '0,0 4,0 4,4' => 2 !! the operands are swapped: polyrect takes POLYGON RECT
collide polyrect square.json parallelogram.json => 2 !! the operands are swapped: *
collide linerect rect:0,0,1,1 line:0,0,1,1 => 2 !! the operands are swapped: linerect takes LINE RECT
collide pointinpoly - 1,1 <triangle => 2 !! the operands are swapped: pointinpoly takes POINT POLYGON
EOF
}

@test "options go anywhere, and a negative number is none" {
    rows <<'EOF'
collide lineline -1,-1,1,1 -.5,.5,.5,-.5 => 0 true
collide -r touches pointinpoly -4,-4 '-4,-4 0,-4 0,0' => 0 true
collide pointinpoly -5,-4 -m1 '-4,-4 0,-4 0,0' --relation=touches => 0 true
collide test -qm 1 point:0,0 point:0,2 => 1
cp triangle ./-q && collide test -- -q point:3,1 => 0 true
ask -o - => 0 true
EOF
}

@test "an answer in JSON has every key, and the same status" {
    rows <<'EOF'
collide polyrect -j parallelogram.json square.json => 0 {"result":true,"relation":"hits","contact":"overlaps","distance":0,"point":[*],"push":[20,0]}
collide test -j -r inside point:-0,0 line:0,0,0,1 => 0 {"result":true,"relation":"inside","contact":"touches","distance":0,"point":[0,0],"push":null}
collide test -j point:0,0 point:0,1e-9 => 1 {"result":false,"relation":"hits","contact":"none","distance":0.000000001,"point":null,"push":null}
EOF
}

@test "a bad operand gives no answer, and is named with its place and cause" {
    printf '{"type": "polygon",\n "points": [[0, 0], [1, 0],\n [1]]}\n' >wall.json
    rows <<'EOF'
collide test -j wall.json point:0,0 => 2 !! wall.json:3: points[2]: expected [x, y]
collide test point:0,0 rect:0,0,2 => 2 !! operand 2 'rect:0,0,2': expected x,y,w,h for a rect, found 3 numbers
collide test 1,1 point:0,0 => 2 !! operand 1 '1,1': bare numbers do not say which shape is meant; *
collide test '' point:0,0 => 2 !! operand 1 '': expected a shape, found the end
collide test '{x:1,y:1}' point:0,0 => 2 !! operand 1 '{x:1,y:1}': a key without quotes; *
collide test '{"x":1,"y":1,"W":5,"H":5}' point:3,3 => 2 !! operand 1 *: W: looks like geometry, *
collide test absent.json point:0,0 => 2 !! absent.json: No such file or directory
collide polyrect '(0,0) (4,0) (4,4)' 0,0,1,1 => 2 !! (0,0) (4,0) (4,4): No such file or directory; nor is it a shape, *
collide test scene.json#crate point:0,0 => 2 !! scene.json#crate: No such file or directory; after a #, a selector is KEY=VALUE
collide test scene.json#name=crat point:0,0 => 2 !! scene.json: selector 'name=crat' matches nothing; *(did you mean 'crate'?)
collide test . point:0,0 => 2 !! .: is a folder, not a file; *
collide test - point:0,0 => 2 !! stdin: is empty; *
collide test - - => 2 !! standard input (-) can be read only once *
EOF
}

@test "a typo on the command line gives no answer, and says what was meant" {
    rows <<'EOF'
collide => 2 !! expected a command, * collide: see 'collide --help'
collide polyrec => 2 !! unknown command 'polyrec'; did you mean 'polyrect'? *
collide polyrect 0,0 4,0 4,4 1,1,2,2 => 2 !! polyrect takes POLYGON RECT, but got 4 operands; put quotes *
collide test point:0,0 => 2 !! test takes SHAPE SHAPE, but got 1 operand collide: see 'collide test --help'
ask --rel inside => 2 !! unknown option '--rel'; did you mean '--relation'? *
ask -outline => 2 !! unknown option '-outline'; did you mean '--outline'? *
ask -margin=1 => 2 !! unknown option '-margin'; did you mean '--margin'? *
ask -x => 2 !! unknown option '-x' *
ask -r intersects => 2 !! unknown relation 'intersects'; did you mean 'hits'? *
ask -r overlap => 2 !! unknown relation 'overlap'; did you mean 'overlaps'? *
ask -r => 2 !! --relation needs a value *
ask -o '' => 2 !! --output needs a value, but got an empty one *
ask --json=yes => 2 !! --json takes no value *
ask -m -1 => 2 !! --margin: the length is negative *
ask -m 1,5 => 2 !! --margin: *write decimals with a point*
ask -r inside -m 1 -t 1 => 2 !! a tolerance does not go with a margin *
ask -f wkt => 2 !! unknown format 'wkt'; expected text or json *
ask -j -f text => 2 !! --json does not go with --format text *
ask --count => 2 !! test does not take --count *
ask --color yes => 2 !! unknown --color 'yes'; *
collide help polyrect => 0 Examples: *collide polyrect *
EOF
}

@test "the help of a command is about that command" {
    rows <<'END'
collide cast --help | grep -e --relation => 0 *hits (default) or overlaps
collide cast --help | grep -c -e contains -e --threads -e mapprop => 1 0
collide list --help | grep -c -e ^A.MAP -e mapprop => 0 2
collide --help | grep -c -e --threads -e --version => 0 2
END
}

@test "a file of results whose name says another format gets a warning" {
    printf 'x,y\n1,1\n' >rows.csv
    rows <<'END'
collide list -o out.json rows.csv => 0 !! out.json: warning: holds text; for json, give --format json
collide join -o out.json rows.csv rows.csv => 0 !! out.json: warning: holds csv; for json, *
collide draw -o out.png rows.csv => 0 !! out.png: warning: holds SVG, *
collide join -o out.csv rows.csv rows.csv => 0
collide list -f geojson -o out.json rows.csv => 0
END
}

@test "a missing comma or number in JSON is called that" {
    rows <<'END'
collide test point:1,1 '[{"x":1,"y":1} {"x":2,"y":2}]' => 2 !! *not valid JSON at '{"x":2*; is a comma missing before it?
collide test point:1,1 '{"x":1 "y":1}' => 2 !! *; is a comma missing before it?
collide test point:1,1 '{"x" "y"}' => 2 !! *not valid JSON at '"y"}'
collide test point:1,1 '{"x":1,"y":null}' => 2 !! *y: expected a number, found null
END
}
