#!/usr/bin/env bats
# collide batch: casts, and --against.

load ../helpers
load ../table

PAIR='"a":"point:0,1","b":"rect:3,0,2,2"'
CAVE="$ROOT/examples/levels/cave.tmx"

setup() {
    printf '{"id":"near","class":"wall","x":3,"y":0,"w":2,"h":2}\n' >walls.jsonl
    printf '{"id":"far","class":"glass","x":8,"y":0,"w":2,"h":2}\n' >>walls.jsonl
}

# ask LINES [OPTION...]
ask() {
    printf '%b\n' "$1" | collide batch "${@:2}"
}

# movers SEED COUNT: lines of a shape, a tab and a move, in the cave. Many run along a cell's edge.
movers() {
    awk -v seed="$1" -v count="$2" '
        function roll(n) { seed = seed * 16807 % 2147483647; return seed % n }
        BEGIN {
            for (i = 0; i < count; i++) {
                x = roll(80) * 8; y = roll(44) * 8
                if (i % 4 == 0) printf "point:%d,%d", x, y
                if (i % 4 == 1) printf "rect:%d,%d,%d,8", x, y, 4 + roll(4) * 4
                if (i % 4 == 2) printf "circle:%d,%d,%d", x, y, 1 + roll(8)
                if (i % 4 == 3) printf "polygon:%d,%d,%d.5,%d,%d,%d", x, y, x + 9, y + 2, x, y + 8
                printf "\t%d,%d\n", roll(3) ? roll(41) * 8 - 160 : 0, roll(3) ? roll(41) * 8 - 160 : 0
            }
        }'
}

@test "a move makes a question a cast" {
    rows <<'END'
ask 'point:0,1\trect:3,0,2,2\t3,0\npoint:0,1\trect:3,0,2,2\t2.999999999,0' => 0 true false
ask 'point:0,1\trect:3,0,2,2\t3,0' -r overlaps => 0 false
ask 'point:0,1\trect:3,0,2,2\t2,0' -m 1 => 0 true
ask '"point:9,1"\t"rect:3,0,2,2"\t"-1e1, +0"\r' => 0 true
ask 'point:0,1\trect:3,0,2,2\t3,0\npoint:0,1\trect:3,0,2,2\npoint:4,1\trect:3,0,2,2\t0,0' -c => 0 2
ask "{$PAIR"',"by":[12,0],"id":7}' -j => 0 {"id":7,"result":true,"relation":"hits","t":0.25,"distance":3,"move":[3,0],"point":[3,1],"normal":[-1,0],"item":null}
ask "{$PAIR"',"by":[1,0],"relation":"overlaps"}' -j => 0 {"id":null,"result":false,"relation":"overlaps","t":null,"distance":null,"move":null,"point":null,"normal":null,"item":null}
ask "{$PAIR"',"by":[12,0],"outline":false}' --outline => 0 true
END
}

@test "a by with a number in quotes is a move, and one that lacks a number is an error" {
    rows <<'END'
ask "{$PAIR"',"by":["12","0"]}' => 0 true
ask "{$PAIR"',"by":[12,null]}' => 2 error !! stdin:1: by[1]: expected a number, found null
ask "{$PAIR"',"by":["n/a",0]}' => 2 error !! stdin:1: by[0]: expected a number, found 'n/a'
END
}

@test "any other by is an unknown key, and the question is no cast" {
    for by in '"Ann"' null '[12]' '[12,0,0]' '["Ann","Bo"]' '{"x":12,"y":0}'; do
        echo "{$PAIR,\"by\":$by}" >question
        rows <<<"collide batch question => 0 false !! question:1: warning: unknown key 'by'; *[dx,dy]"
    done
}

@test "a bad cast is named with its line, and the run goes on" {
    rows <<'END'
ask 'point:0,1\tpoint:1,1\t3\npoint:0,1\tpoint:1,1\t3,0' => 2 error true !! stdin:1: move: expected two numbers DX,DY, found '3'
ask 'point:0,1\tpoint:1,1\t1,5,2,5' => 2 error !! stdin:1: move: expected two numbers DX,DY, found '1,5,2,5'
ask 'point:0,1\tpoint:1,1\t3\t0' => 2 error !! stdin:1: expected two shapes and a move DX,DY, found more columns
ask 'point:0,1\t3,0' => 2 error !! stdin:1: second shape: *; a move needs a second shape before it, or --against
ask 'point:0,1\t3\t0' -a walls.jsonl => 2 error !! stdin:1: move: DX and DY go in one column, as DX,DY
ask 'point:0,1\tpoint:1,1\t3e9,0' => 2 error !! stdin:1: move: 3000000000 is out of range*
ask 'point:1,1\tpoint:1,1\t1e9,0' => 2 error !! stdin:1: the move 1000000000,0 takes the shape out of the range*
ask "{$PAIR"',"by":[0,1e9],"id":7}' -j => 2 {"id":7,"error":"stdin:1: by: the move *"} !! stdin:1: by: the move *
ask "{$PAIR"',"by":[1,0],"by":[2,0]}' => 2 error !! stdin:1: by: the key is repeated
ask "{$PAIR"',"by":[1,0],"relation":"inside"}' => 2 error !! stdin:1: a cast goes with hits or overlaps, not with inside
ask 'point:0,1\tpoint:1,1\t3,0' -r overlaps -t 1 => 2 error !! stdin:1: a cast does not go with a tolerance
ask 'point:0,1\tpoint:1,1\t3,0' --outline => 2 error !! stdin:1: a cast does not go with outlines
END
}

@test "a cast may expect its result, its time and its normal" {
    rows <<'END'
ask "{$PAIR"',"by":[3,0],"expect":true}' => 0 true
ask "{$PAIR"',"by":[3,0],"expect":{"hits":true,"overlaps":false}}' => 0 true
ask "{$PAIR"',"by":[4,0],"expect":{"hits":true,"overlaps":false}}' => 1 true !! stdin:1: expected overlaps to be false, but it is true
ask "{$PAIR"',"by":[9,0],"expect":{"result":true,"t":0.333333333,"normal":[-0.999999,0]}}' -c => 0 1
ask "{$PAIR"',"by":[1,0],"expect":{"result":false,"t":null,"normal":null}}' => 0 false
ask "{$PAIR"',"by":[1,0],"expect":{"result":true}}' => 1 false !! stdin:1: expected hits to be true, but it is false
ask "{$PAIR"',"by":[1,0],"expect":{"t":0}}' => 1 false !! stdin:1: expected t to be 0, but it is null
ask "{$PAIR"',"by":[9,0],"id":3,"expect":{"t":0.333333334}}' => 1 true !! stdin:1: id 3: expected t to be 0.333333334, but it is 0.333333333
ask "{$PAIR"',"by":[9,0],"expect":{"normal":[-0.99999,0]}}' => 1 true !! stdin:1: expected normal to be [-0.99999,0], but it is [-1,0]
ask "{$PAIR"',"by":[9,0],"expect":{"normal":null}}' => 1 true !! stdin:1: expected normal to be null, but it is [-1,0]
ask "{$PAIR"',"by":[9,0],"expect":{"normal":1}}' => 2 error !! stdin:1: expect.normal: expected [x,y]
ask "{$PAIR"',"by":[9,0],"expect":{"touches":true}}' => 2 error !! stdin:1: expect.touches: a cast goes with *
ask "{$PAIR"',"expect":{"t":0}}' => 2 error !! stdin:1: expect.t: unknown relation 't'*
END
}

@test "--against is the second shape of each question that has none" {
    echo '{"sets":{"solid":"class=glass"},"rules":[]}' >.collide.json
    echo '{"walls":[3,8]}' >own.json
    echo '{shapes: [.walls[] | {x: ., y: 0, w: 2, h: 2}]}' >walls.jq
    rows <<'END'
ask 'point:4,1\npoint:6,1\npoint:6,1\t2,0\npoint:4,1\tpoint:0,0\npoint:6,1\tpoint:0,0\t2,0' -a walls.jsonl => 0 true false true false false
ask '{"a":"point:4,1"}\n{"a":"point:4,1","b":null}\n{"a":"point:4,1","b":"point:0,0"}' -a walls.jsonl => 0 true true false
ask 'point:4,1\npoint:9,1' -a 'walls.jsonl#class=glass' => 0 false true
ask 'point:4,1\npoint:9,1' -a 'walls.jsonl#@solid' => 0 false true
ask 'point:0,1\t12,0' -j -a walls.jsonl => 0 {*"t":0.25,*"item":{"file":"walls.jsonl","line":1,"id":"near",*}}
ask 'point:0,1\t12,0' -j -a circle:7,1,1 => 0 {*"t":0.5,*"item":null}
ask 'point:0,1\t12,0\npoint:12,1\t-12,0' -j -a circle:7,1,1 -a 'walls.jsonl#id=near' => 0 {*"id":"near"*} {*"t":0.333333333,*"item":null}
ask 'point:0,1\t12,0' -j -r overlaps -a rect:2,0,1,1 -a rect:2,1,1,1 => 0 {*"t":0.166666666,*}
ask 'point:0,-2\t4,4' -j -a rect:2,0,1,1 -a rect:1,0,1,1 => 0 {*"normal":[0,-1],*}
ask 'point:0,1\t12,0' -j -a 'walls.jsonl#class=glass' -a 'walls.jsonl#id=near' => 0 {*"t":0.25,*"id":"near"*}
ask 'point:4,1\npoint:6,1' --jq walls.jq -a own.json => 0 true false
ask 'rect:4,0,2,1' -r inside -a rect:5,0,2,2 -a walls.jsonl => 0 true
ask '{"a":"point:6,1","by":[2,0],"expect":{"hits":true,"overlaps":false}}' -a walls.jsonl => 0 true
ask '{"a":"point:3,1","expect":{"hits":true,"overlaps":false}}' -a walls.jsonl => 0 true
END
}

@test "casts that are read ahead keep their places among other lines" {
    rows <<'END'
ask 'point:0,1\t3,0\npoint:0\t3,0\npoint:0,1\t2,0\n{"a":"point:4,1"}\npoint:0,1\t2,0\npoint:4,1\npoint:0,1\t2,0' -a walls.jsonl => 2 true error false true false true false !! stdin:2: first shape: *
ask 'point:0,1\t2,0\nrect:0,1,1e-12,1\t3,0\npoint:0,1\t2,0' -a walls.jsonl => 0 false true false !! stdin:2: warning: *
END
}

@test "a bad --against answers nothing" {
    echo 'SRID=4326;POINT (1 1)' >place.wkt
    rows <<'END'
ask point:4,1 -a absent.tmx => 2 !! --against: absent.tmx: No such file or directory
ask point:4,1 -a class=wall => 2 !! --against: 'class=wall' needs a map to select from, as in 'level.tmx#class=wall'
ask point:4,1 -a 'walls.jsonl#class=wal' => 2 !! --against: *class=wal*
ask point:4,1 -a "$CAVE#@bounds" => 2 !! --against: *@bounds*
ask point:4,1 -a rect:1,1 => 2 !! --against: *expected x,y,w,h*
ask point:4,1 -a walls.jsonl -o walls.jsonl => 2 !! --against: walls.jsonl: *
ask 'SRID=3857;POINT (1 1)\nPOINT (1 1)' -a place.wkt => 2 error true !! stdin:1: SRID 3857 meets SRID 4326*
ask '{"b":"point:1,1"}' -a walls.jsonl => 2 error !! stdin:1: a question needs the shape "a"
END
}

@test "casts in a batch are those of the cast command" {
    local shape move
    movers 1 60 >moves.tsv
    for options in '-r hits' '-r overlaps' '-r overlaps -m 4'; do
        read -ra words <<<"$options"
        while IFS=$'\t' read -r shape move; do
            collide cast --json "${words[@]}" "$shape" --by "$move" "$CAVE" || (($? == 1))
        done <moves.tsv >one_by_one
        collide batch --json "${words[@]}" -a "$CAVE" moves.tsv | sed 's/"id":null,//' | diff one_by_one -
        collide batch "${words[@]}" -a "$CAVE" moves.tsv | diff <(jq .result one_by_one) -
        grep -q '"result":false' one_by_one
        grep -q '"t":0\.' one_by_one
    done
}

@test "relations with --against are those of the test command" {
    local shape
    movers 2 24 | cut -f1 >shapes.txt
    for relation in overlaps inside; do
        while read -r shape; do
            collide test --json -r "$relation" "$shape" "$CAVE#layer=Walls" || (($? == 1))
        done <shapes.txt >one_by_one
        collide batch --json -r "$relation" -a "$CAVE#layer=Walls" shapes.txt | sed 's/"id":null,//' | diff one_by_one -
        [[ $(jq .result one_by_one | sort -u | xargs) == 'false true' ]]
    done
}

@test "outlines with --against are those of the whole map" {
    local shape
    { movers 3 16 | cut -f1 && echo point:5000,-3000 && echo rect:-9,-9,999,999; } >shapes.txt
    for relation in hits contains inside; do
        while read -r shape; do
            collide test --json --outline -m 12 -r "$relation" "$shape" "$CAVE" || (($? == 1))
        done <shapes.txt | jq -c 'del(.point)' >one_by_one
        collide batch --json --outline -m 12 -r "$relation" -a "$CAVE" shapes.txt | jq -c 'del(.id, .point)' | diff one_by_one -
    done
    rows <<'END'
ask 'rect:3,0,2,2' --outline -r contains -a walls.jsonl => 0 false
ask 'rect:3,0,2,2' --outline -r contains -a 'walls.jsonl#id=near' => 0 true
ask 'point:3,1\npoint:4,1' --outline -r inside -a walls.jsonl => 0 true false
END
}

@test "a coprocess gets each cast's answer before it asks again" {
    local answer
    coproc timeout 60 collide batch --threads 2 --against walls.jsonl 3>&-
    local to=${COPROC[1]} from=${COPROC[0]} process=$COPROC_PID
    for row in $'point:0,1\t3,0=true' $'point:0,1\t2,0=false' 'point:9,1=true'; do
        echo "${row%=*}" >&"$to"
        read -r answer <&"$from"
        [[ $answer == "${row#*=}" ]]
    done
    exec {to}>&-
    wait "$process"
}
