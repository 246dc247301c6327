#!/usr/bin/env bats
# collide batch: the forms of a question, expectations, bad lines, and use as a coprocess.

load ../helpers
load ../table

HIT='"a":"point:1,1","b":"rect:0,0,2,2"'
EDGE='"a":"point:2,1","b":"rect:0,0,2,2"'
MISS='"a":"point:3,1","b":"rect:0,0,2,2"'

# ask MEMBERS [OPTION...]: a batch of one question.
ask() {
    echo "{$1}" | collide batch "${@:2}"
}

# between LINE: a batch with that line between two good ones.
between() {
    printf '{%s}\n%b\n{%s}\n' "$HIT" "$1" "$MISS" | collide batch
}

@test "lines, tabs and documents give the same answers" {
    printf '{%s}\n\n{%s}\n' "$HIT" "$MISS" >lines
    printf 'point:1,1\trect:0,0,2,2\nPOINT (3 1) \t POLYGON ((0 0,2 0,2 2,0 2,0 0))\n' >columns
    rows <<'EOF'
collide batch lines => 0 true false
collide batch <columns => 0 true false
cat lines columns | collide batch => 0 true false true false
collide batch lines - lines <columns => 0 true false true false true false
jq -s . lines | collide batch => 0 true false
jq -sc . lines | collide batch => 0 true false
jq -s '.[1]' lines | collide batch => 0 false
collide batch --count lines columns => 0 2
collide batch -q lines => 0
collide batch --count => 0 0 !! stdin: warning: holds no questions
echo [] | collide batch => 0 !! stdin:1: warning: holds no questions
EOF
}

@test "a first line of over a mebibyte is a line, wherever that cuts it" {
    for padding in '' ' '; do
        {
            printf '{%s"a":"point:1,1","b":{"type":"polyline","points":[' "$padding"
            yes 1,1, | head -n 300000 | tr -d '\n'
            printf '2,2]}}\n{%s}\n' "$MISS"
        } >long.jsonl
        rows <<<'collide batch long.jsonl => 0 true false'
    done
}

@test "a question's own settings beat the command line's, for that question alone" {
    rows <<'EOF'
ask "$EDGE" -r overlaps => 0 false
ask "$EDGE"',"relation":"touches"' -r overlaps => 0 true
ask "$MISS" -m 1 => 0 true
ask "$MISS"',"margin":0' -m 1 => 0 false
ask "$MISS"',"margin":null' -m 1 => 0 true
ask "$MISS"',"relation":"inside"' -t 1 => 0 true
ask "$HIT"',"outline":false' --outline => 0 true
printf '{%s,"margin":1}\n{%s}\n' "$MISS" "$MISS" | collide batch => 0 true false
ask "$HIT" -t 1 => 2 error !! stdin:1: a tolerance goes with *
EOF
}

@test "a missed expectation is status 1, unless there is an error too" {
    rows <<'EOF'
ask "$MISS"',"expect":false' => 0 false
ask "$MISS"',"id":"far","expect":true' => 1 false !! stdin:1: id "far": expected hits to be true, but it is false
ask "$MISS"',"expect":true' --count => 1 0 !! stdin:1: expected hits *
ask "$EDGE"',"expect":{"overlaps":false,"hits":true}' => 0 false
ask "$EDGE"',"expect":{"overlaps":false}' -r hits => 0 true
ask "$EDGE"',"expect":{"hits":true,"inside":false}' => 1 true !! stdin:1: expected inside to be false, but it is true
ask "$EDGE"',"expect":{"hit":true}' => 2 error !! stdin:1: expect.hit: unknown relation 'hit'; did you mean 'hits'?
ask "$EDGE"',"expect":1' => 2 error !! stdin:1: expect: expected true or false
ask "$MISS"',"expect":true' - absent => 2 false !! stdin:1: expected hits * absent: No such file or directory
EOF
}

@test "an id comes back as it was written" {
    rows <<'EOF'
ask "$HIT" -j => 0 {"id":null,"result":true,"relation":"hits","contact":"overlaps","distance":0,"point":[1,1],*}
ask "$HIT"',"id":"7"' -j => 0 {"id":"7",*
ask "$HIT"',"id":[0.1,{"k":true}]' -j => 0 {"id":[0.1,{"k":true}],*
ask "$HIT"',"id":18446744073709551615' -j => 0 {"id":18446744073709551615,*
ask '"id":7,"a":"point:1,1"' -j => 2 {"id":7,"error":"stdin:1: a question needs the shape \"b\""} !! stdin:1: *
EOF
}

@test "a bad line gets an answer of its own, and the run goes on" {
    echo point:1,1 >shape.txt
    rows <<'EOF'
between '{"a":"point:1,1",' => 2 true error false !! stdin:2: the JSON ends before its brackets close*
between '{"a":"shape.txt","b":"point:1,1"}' => 2 true error false !! stdin:2: a: expected a shape, found 'shape.txt'
between "{$HIT,$HIT}" => 2 true error false !! stdin:2: b: the key is repeated
between "{$HIT,\"margin\":-1}" => 2 true error false !! stdin:2: margin: the length is negative*
between 'point:1,1 point:1,1' => 2 true error false !! stdin:2: *two shapes with a tab between them*
between 'point:1,1\tpoint:1' => 2 true error false !! stdin:2: second shape: expected x,y *
between 'point:1,1\tpoint:1,1\ttrue' => 2 true error false !! stdin:2: expected two shapes, found more columns
between 'point:1,1\tpoint:1,1\0 2' => 2 true error false !! stdin:2: holds a NUL byte*
printf '{"a":"point:1,1",\n{%s}\n' "$HIT" | collide batch => 2 error true !! stdin:1: the JSON ends *
printf '[{%s},\n7,\n{%s}]' "$HIT" "$MISS" | collide batch => 2 true error false !! stdin:2: [1]: expected a question*
collide batch --count absent => 2 !! absent: No such file or directory
collide batch point:1,1 => 2 !! point:1,1: No such file or directory; a shape will not do here, *
EOF
}

@test "an unknown key gets one warning in a run" {
    printf '{%s,"expected":false}\n' "$HIT" "$HIT" >lines
    rows <<'EOF'
collide batch -c lines lines => 0 4 !! lines:1: warning: unknown key 'expected'; did you mean 'expect'?
EOF
}

@test "a coprocess gets each answer before it asks again" {
    local answer
    coproc timeout 60 collide batch --threads 2 2>/dev/null 3>&-
    local to=${COPROC[1]} from=${COPROC[0]} process=$COPROC_PID status=0
    for row in "{$HIT}=true" '?=error' $'point:0,0\tpoint:1,1\r=false' "[{$EDGE}]=true"; do
        echo "${row%=*}" >&"$to"
        read -r answer <&"$from"
        [[ $answer == "${row#*=}" ]]
    done
    exec {to}>&-
    wait "$process" || status=$?
    ((status == 2))
}
