#!/usr/bin/env bats
# Failed writes, closed pipes, output files and control characters, for every command.

load ../helpers
load ../table

# Each has results to write, and all but check exit with 0. Each reads the file that it names last.
COMMANDS=(
    'polyrect 0,0,9,0,9,9 rect.txt'
    'linerect 0,0,9,9 rect.txt'
    'lineline 0,0,9,9 line.txt'
    'pointinpoly 1,1 rect.txt'
    'test --json point:1,1 rect.txt'
    'batch questions.tsv'
    'batch --count questions.tsv'
    'list scene.txt'
    'list --summary scene.txt'
    'query point:1,1 scene.txt'
    'query scene.txt rect.txt'
    'join scene.txt rect.txt'
    'join -f csv rect.txt scene.txt'
    'pairs scene.txt'
    'pairs scene.txt --against rect.txt'
    'check scene.txt'
    'check -f html scene.txt'
    'draw scene.txt'
    'draw scene.txt --against rect.txt'
)

setup() {
    echo rect:0,0,4,4 >rect.txt
    echo line:0,4,4,0 >line.txt
    printf 'rect:0,0,4,4\n%.0s' {1..100} >scene.txt
    printf 'point:1,1\trect:0,0,4,4\n%.0s' {1..3000} >questions.tsv
    mkdir out
}

# each_command <TABLE: runs the rows for each command, with its words in $C and its file in $FILE.
each_command() {
    local table
    table=$(cat)
    for C in "${COMMANDS[@]}"; do
        # shellcheck disable=SC2034 # the rows use it
        FILE=${C##* }
        rows <<<"$table" || { echo "with $C" && return 1; }
    done
}

# no_room ARGUMENT...: runs collide where no file may grow. Its messages go through a pipe, less
# those of a coverage build about its own files.
no_room() {
    (ulimit -f 0 && exec collide "$@") 2>&1 | sed '/profiling/d' >&2
}

# unheard ARGUMENT...: runs collide into a pipe that nobody reads, under a parent that ignores SIGPIPE.
unheard() (
    trap '' PIPE
    mkfifo pipe
    # shellcheck disable=SC2094 # the reader is there only so that opening does not block
    exec 5<>pipe 6>pipe 5<&-
    rm pipe
    collide "$@" >&6
)

@test "a full disk, or a closed standard output, is status 2" {
    [[ -c /dev/full ]] || skip 'there is no /dev/full'
    each_command <<'EOF'
collide $C >/dev/full => 2 !! stdout: cannot write: No space left on device
collide $C -o /dev/full => 2 !! /dev/full: cannot write: No space left on device
collide $C >&- => 2 !! stdout: cannot write: Bad file descriptor
EOF
    rows <<'EOF'
collide --help >/dev/full => 2 !! stdout: cannot write: No space left on device
collide test point:0,0 point:1,1 >/dev/full => 2 !! stdout: cannot write: *
timeout 60 collide batch >/dev/full < <(yes $'point:0,0\tpoint:0,0' 2>/dev/null) => 2 !! stdout: cannot write: No space left on device
collide list rect.txt absent absent >/dev/full => 2 !! absent: * stdout: cannot write: No space left on device
collide check -q --write-baseline /dev/full scene.txt => 2 !! /dev/full: cannot write: No space left on device
EOF
}

@test "a closed pipe ends the run by SIGPIPE, without a word" {
    each_command <<'EOF'
unheard $C => 141
EOF
}

@test "-o gets what standard output would, or stays as it was" {
    each_command <<'EOF'
collide $C -o out/file; collide $C | cmp - out/file; ls out => 0 file
echo old >out/file; no_room $C -o out/file => 2 !! out/file: cannot write: File too large
cat out/* => 0 old
collide $C -o absent/file => 2 !! absent/file: cannot write: No such file or directory
EOF
}

@test "an error in the input leaves -o as it was" {
    echo old >out/file
    echo point:1 >>scene.txt
    rows <<'EOF'
collide test -o out/file scene.txt rect.txt => 2 !! scene.txt:101: *
collide query -o out/file point:1,1 scene.txt => 2 !! scene.txt:101: *
collide list -o out/file rect.txt scene.txt => 2 !! scene.txt:101: *
collide pairs -o out/new scene.txt => 2 !! scene.txt:101: *
collide batch -o out/file questions.tsv absent => 2 !! absent: *
no_room check -q --write-baseline out/file rect.txt => 2 !! out/file: cannot write: File too large
ls out; cat out/file => 0 file old
EOF
}

@test "a run that is killed leaves no draft behind" {
    mkfifo questions
    collide batch -o out/file questions 3>&- &
    local process=$! status=0
    exec 5>questions # returns once collide reads, which is after it has opened its output
    [[ $(ls out) == file.* ]]
    kill "$process"
    wait "$process" || status=$?
    [[ $status == 143 && -z $(ls out) ]]
}

@test "-o keeps a file's mode, and a link to it" {
    echo old >out/file
    chmod 640 out/file
    ln -s out/file link
    run -0 collide list --count -o link rect.txt
    [[ -L link && $(<out/file) == 1 && $(stat -c %a out/file) == 640 ]]
}

@test "no output takes the place of an input, or feeds it" {
    cksum ./*.* >sums
    each_command <<'EOF'
collide $C -o $FILE => 2 !! *: is an input, *
ln -f $FILE link; collide $C -o link => 2 !! *: is an input, *
collide ${C% *} - -o $FILE <$FILE => 2 !! *stdin: is an input, *
cp $FILE copy; collide ${C% *} copy >>copy => 2 !! *copy: is an input, *
EOF
    cksum ./*.* | diff - sums
}

@test "control characters are never written raw" {
    local bad=$'\e[2J\a\b\x7f\xc2\x9b\xe2\x80\xae' json='\u001b[2J\u0007\b\u007f\u009b\u202e' format
    printf '{"id":"%s","name":"%s","class":"%s","layer":"%s","%s":["%s"],"x":0,"y":0,"w":1,"h":1}\n' \
        "$json"{,,,,,}{,} >"$bad.json"
    printf '{"id":"%s","%s":0,"a":"point:0,0","b":"point:0,0","expect":false}\n%s\n' \
        "$json" "$json" "$bad" >"$bad.jsonl"
    # clean ARGUMENT...: the bad text comes out, and is spelt in plain ASCII.
    clean() {
        collide "$@" >all.txt 2>&1 || true
        if ! grep -q 2J all.txt || LC_ALL=C grep -q $'[\x01-\x08\x0b-\x1f\x7f]\\|\xc2\x9b\\|\xe2\x80\xae' all.txt; then
            cat -v - all.txt <<<"$*" && false
        fi
    }
    for format in text json; do
        clean batch -f $format "$bad.jsonl"
        clean list --summary -f $format "$bad.json"
        clean pairs -f $format "$bad.json"
    done
    for format in text json geojson; do
        clean list -f $format "$bad.json"
        clean query -f $format point:0,0 "$bad.json"
    done
    for format in text json sarif junit github gitlab html; do
        clean check -f $format "$bad.json" "$bad.jsonl"
    done
    for command in polyrect linerect lineline pointinpoly test draw; do
        clean $command "$bad.jsonl" "point:$bad"
    done
    clean draw "$bad.json"
    clean list -s name=x "$bad.json"
    clean list "--$bad"
    clean "$bad"
}

@test "an unknown option that is not ASCII is named whole" {
    run -2 collide list -é map.tmx
    [ "${lines[0]}" = "collide: unknown option '-é'" ]
}
