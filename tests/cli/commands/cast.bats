#!/usr/bin/env bats
# collide cast, and draw --by. The geometry is tested in tests/unit/relate/test_cast*.c.

load ../helpers
load ../table

setup() {
    cp "$ROOT"/examples/levels/* .
    cat >floor.json <<'EOF'
{"shapes": [
  {"id": "left", "class": "floor", "x": 0, "y": 8, "w": 8, "h": 8},
  {"id": "right", "class": "floor", "x": 8, "y": 8, "w": 8, "h": 8},
  {"id": "high", "class": "wall", "x": 16, "y": -8, "w": 8, "h": 12},
  {"id": "low", "class": "wall", "x": 16, "y": 4, "w": 8, "h": 12},
  {"id": "coin", "class": "coin", "x": 12, "y": 2, "r": 1}]}
EOF
}

brief() {
    collide cast --json "$@" | jq -c '[.item.id, .t, .normal]'
}

@test "a hit is one line and exit 0, and a clear way is false and exit 1" {
    rows <<'EOF'
collide cast point:0,0 --by 8,0 rect:2,-1,2,2 => 0 true at 2,0 after 2 (t=0.25)
collide cast point:0,0 --by -8,0 rect:2,-1,2,2 => 1 false
collide cast --json point:0,0 --by -8,0 rect:2,-1,2,2 => 1 {"result":false,"relation":"hits","t":null,"distance":null,"move":null,"point":null,"normal":null,"item":null}
collide cast --json -m 1 point:0,0 --by ' 3, 0' rect:2,-1,2,2 => 0 {"result":true,"relation":"hits","t":0.333333333,"distance":1,"move":[1,0],"point":[2,0],"normal":[-1,0],"item":null}
collide cast point:100,72 --by 300,0 'cave.tmx#layer=Walls' => 0 cave.tmx:*: cell id=Walls[13,4] layer=Walls at 208,72 after 108 (t=0.36)
collide cast 'cave.tmx#id=2' --by 0,-99 -s layer=Walls cave.tmx => 0 * at 136,32 after 36 (t=0.363636363)
collide cast -q point:0,0 --by 8,0 rect:2,-1,2,2 => 0
collide cast 'POINT EMPTY' --by 8,0 floor.json => 1 false
collide cast point:0,0 --by 8,0 'POINT EMPTY' => 1 false
EOF
}

@test "the item is the first in the file of those that stop the shape" {
    rows <<'EOF'
brief rect:0,4,4,4 --by 24,0 floor.json => 0 ["left",0,[0,-1]]
brief -r overlaps rect:0,4,4,4 --by 24,0 floor.json => 0 ["low",0.5,[-1,0]]
brief rect:0,3.5,4,4 --by 24,0 floor.json => 0 ["high",0.5,[-1,0]]
brief -r overlaps point:8,0 --by 0,16 floor.json => 0 ["left",0.5,[0,-1]]
brief -r overlaps point:8,9 --by 0,1 floor.json => 0 ["left",0,null]
brief point:0,0 --by 10,0 rect:5,0,1,1 circle:3,0,1 => 0 [3,0.2,[-1,0]]
brief point:0,2 --by 20,0 floor.json circle:19,2,1 => 0 ["coin",0.55,[-1,0]]
EOF
}

@test "the rounded move does not end inside the slope that was hit" {
    slope=polygon:0,-9,30,-9,30,11
    for by in 17,1 17,2 23,1 19,-1; do
        move=$(collide cast --json -r overlaps rect:0,0,1,1 --by "$by" "$slope" | jq -r '.move | join(",")')
        run -1 collide test -r overlaps "rect:$move,1,1" "$slope"
        collide test --margin 0.000000002 "rect:$move,1,1" "$slope"
    done
}

@test "--all lists each item by time, with those of a seam" {
    rows <<'EOF'
brief --all point:0,2 --by 20,0 floor.json circle:15,2,1 => 0 ["coin",0.55,[-1,0]] [3,0.7,[-1,0]] ["high",0.8,[-1,0]]
brief --all -r overlaps point:0,4 --by 20,0 floor.json => 0 ["high",0.8,[-1,0]] ["low",0.8,*]
brief --all -r overlaps point:0,8 --by 15,0 floor.json => 1
brief --all -r overlaps point:1,1 --by 1,0 point:1,1 circle:1,1,1 => 0 [3,0,null] [2,0,null]
collide cast --all --count rect:0,4,4,4 --by 24,0 floor.json => 0 4
EOF
}

@test "folders and sets are taken as by query" {
    echo '{"sets": {"solid": "layer=Walls"}}' >.collide.json
    rows <<'EOF'
collide cast point:100,72 --by 300,0 '.#@solid' => 0 *cave.tmx:* at 208,72 *
collide cast point:100,72 --by 300,0 -s @solid - <cave.tmx => 0 * at 208,72 *
EOF
}

@test "there is no answer to a bad question, or for a target that is not whole" {
    rows <<'EOF'
collide cast point:0,0 point:1,1 => 2 !! cast needs the move, as in --by 300,0
collide cast point:0,0 --by 1 point:1,1 => 2 !! --by: expected two numbers DX,DY, found '1'
collide cast point:0,0 --by 1,2,3 point:1,1 => 2 !! --by: expected two numbers*
collide cast point:0,0 --by 1e99,0 point:1,1 => 2 !! --by: *range*
collide cast point:1,0 --by 1e9,0 point:1,1 => 2 !! the move 1000000000,0 takes the shape out of the range*
collide cast circle:0,0,5 --by 1e9,0 point:1e9,5 => 0 true at 1000000000,5 after 1000000000 (t=1)
collide cast -r inside point:0,0 --by 1,0 point:1,1 => 2 !! a cast goes with hits or overlaps, not with inside
collide cast -r overlaps -t 1 point:0,0 --by 1,0 point:1,1 => 2 !! *tolerance*
collide cast point:0,0 --by 1,0 rect:1 => 2 !! operand 2 *
collide cast point:0,2 --by 20,0 floor.json absent.json => 2 !! absent.json*
collide cast point:0,2 --by 20,0 'floor.json#class=wal' => 2 !! *class=wal*
collide cast 'SRID=1;POINT (0 0)' --by 1,0 'SRID=2;POINT (1 0)' => 2 !! operand 2: *SRID*
EOF
}

@test "draw shows the start, the move, the stop and the normal" {
    rows <<'EOF'
collide draw point:0,2 --by 20,0 floor.json => 0 *the move*the start*where it stops*the normal*hits: true at 11,2 after 11 (t=0.55)*
collide draw point:0,2 --by 2,0 rect:5,0,4,4 => 0 *hits: false; the way is clear*
collide draw --all point:0,2 --by 20,0 floor.json | grep -c '<title>.* after ' => 0 2
collide draw --all floor.json => 2 !! --all goes with --by
collide draw --by 1,0 point:0,0 => 2 !! with --by, draw takes a shape and then *
collide draw --by 1,0 point:0,0 floor.json -a class=wall => 2 !! --by does not go with --against*
EOF
}
