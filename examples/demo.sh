#!/bin/sh
# Usage: examples/demo.sh COLLIDE
# Shows collide at work on the files beside this script, and fails on an unexpected exit status.
set -eu

if [ $# -ne 1 ]; then
    echo "usage: $0 COLLIDE" >&2
    exit 2
fi
case $1 in
/*) collide=$1 ;;
*/*) collide=$PWD/$1 ;;
*) collide=$1 ;;
esac
cd "$(dirname "$0")/.."

# show STATUS REMARK ARGUMENT...
show() {
    expected=$1
    printf '\n# %s\n$ collide' "$2"
    shift 2
    for argument; do
        case $argument in
        *[!A-Za-z0-9_.,:/=-]*) printf " '%s'" "$argument" ;;
        *) printf ' %s' "$argument" ;;
        esac
    done
    echo
    status=0
    "$collide" "$@" || status=$?
    if [ "$status" -ne "$expected" ]; then
        echo "demo: the exit status is $status, but should be $expected" >&2
        exit 1
    fi
}

parallelogram='100,100 400,100 500,300 200,300'
cave=examples/levels/cave.tmx

show 0 'Does a 30 x 30 square hit the parallelogram? It covers a corner.' \
    polyrect "$parallelogram" 90,90,30,30
show 1 'This one is within its bounding box, but misses. The exit status is 1.' \
    polyrect "$parallelogram" 100,250,30,30
show 0 'The same from files, with a shared point and the shortest move that parts them.' \
    test --json examples/square.json examples/parallelogram.json
show 0 'Decimals are exact: 0.1 + 0.2 is 0.3.' \
    test -r touches rect:0.1,0,0.2,1 rect:0.3,0,1,1
show 0 'Many questions in one run.' \
    batch --json examples/questions.jsonl
show 0 'What is in a Tiled level?' \
    list --summary "$cave"
show 0 'What lies within 64 pixels of a point?' \
    query circle:180,100,64 "$cave#layer=Things"
show 0 'Which shapes of a scene meet?' \
    pairs examples/scene.json
show 1 'The level has two planted faults: a buried coin, and a crack in the floor.' \
    check --rules examples/rules.json examples/levels
