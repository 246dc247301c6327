#!/usr/bin/env bats
# --push-out: the push of a rect out of a union.

load ../helpers
load ../table

setup() {
    cp "$ROOT"/examples/levels/{cave.tmx,rock.tsx} .
    echo 'POLYGON ((0 0, 9 0, 9 4, 4 4, 4 9, 0 9, 0 0))' >corner
    echo '["rect:0,0,9,4", "circle:20,2,2"]' >mixed
}

push() {
    collide "$1" --json "${@:2}" | jq -c .push
}

@test "a rect is pushed out of tiles and concave polygons, when that is asked for" {
    rows <<'EOF'
push test rect:26,100,14,30 'cave.tmx#layer=Walls' => 0 null
push test --push-out rect:26,100,14,30 'cave.tmx#layer=Walls' => 0 [6,0]
push test --push-out rect:20,20,14,14 'cave.tmx#layer=Walls' => 0 [0,-34]
push test --push-out rect:3,3,2,2 corner => 0 [1,1]
push test --push-out -r overlaps -t 0.1 rect:3,3,2,2 corner => 0 [1,1]
push test --push-out -r inside rect:3,3,2,2 corner => 1 [1,1]
push test --push-out rect:4,4,2,2 corner => 0 null
push test --push-out rect:4,3,2,2 mixed => 0 [0,1]
push polyrect --push-out corner 3,3,2,2 => 0 [-1,-1]
push test --push-out -m 1 circle:0,0,4 rect:3,-2,10,4 => 0 [-2,0]
EOF
}

@test "an overlap that is left without a push gets a warning that says why" {
    rows <<'EOF'
push test --push-out circle:4,4,1 corner => 0 null !! warning: *unless one shape is an axis-aligned rect*
push test --push-out circle:8,8,1 corner => 1 null
push test --push-out -m 1 rect:3,3,2,2 corner => 0 null !! warning: *with a margin*
push test --push-out --outline rect:3,3,2,2 corner => 0 null !! warning: *for outlines
push test --push-out rect:19,1,2,2 mixed => 0 null !! warning: *overlaps a circle*
collide test --push-out rect:3,3,2,2 corner => 2 !! --push-out needs --json*
collide batch --push-out --json --count => 2 !! --push-out needs --json, without --count*
EOF
}

@test "batch pushes each question, and names the line of one that it cannot" {
    printf '%s\t%s\n' rect:3,3,2,2 "$(<corner)" circle:4,4,1 "$(<corner)" rect:6,-1,2,2 "$(<corner)" >asked
    rows <<'EOF'
push batch --push-out asked => 0 [1,1] null [0,-1] !! asked:2: warning: --push-out gives no push unless*
EOF
}

@test "a search among too many crossing edges gives up" {
    [[ -z ${COLLIDE_SANITIZED:-} ]] || skip "too slow under a sanitizer"
    python3 -B "$ROOT"/tests/bench/stalls.py scribble 10000 scribble
    rows <<'EOF'
push test --push-out rect:4000,4000,20,20 'scribble#class=land' => 0 null !! warning: *too many edges*
EOF
}
