#!/usr/bin/env bats
# query --nearest and --invert, and the distance in query's records.

load ../helpers
load ../table

# From 0,0 the items a to e are 5, 1, 0 and 5 away, and e is empty. The same scene comes in each of
# the three ways that query reads one: whole, by lines, and as a table.
setup() {
    printf '%s\n' 'name,wkt' 'a,POINT (3 4)' 'b,POINT (1 0)' 'c,"rect:-1,-1,2,2"' 'd,POINT (0 5)' \
        'e,POINT EMPTY' >s.csv
    collide list --json s.csv >s.jsonl
    jq -s . s.jsonl >s.json
}

found() {
    collide query --json "$@" | jq -r '"\(.name):\(.distance)"'
}

@test "the nearest come by distance and then in file order" {
    for scene in s.csv s.jsonl s.json; do
        rows <<EOF
found --nearest 3 point:0,0 $scene => 0 c:0 b:1 a:5
found --nearest 99 point:0,0 $scene => 0 c:0 b:1 a:5 d:5
found --nearest 1 -s name=d point:0,0 $scene => 0 d:5
found --nearest 9 --margin 1 point:0,0 $scene => 0 c:0 b:1
found --nearest 9 --margin 0 point:9,9 $scene => 1
found --nearest 1 'POINT EMPTY' $scene => 1
collide query -c --nearest 2 point:0,0 $scene => 0 2
EOF
    done
}

@test "the nearest are those of all maps together" {
    rows <<'EOF'
collide query --nearest 3 point:0,0 s.json s.csv | cut -d' ' -f2,4,6 => 0 rect name=c distance=0 rect name=c distance=0 point name=b distance=1
collide query --nearest 3 point:0,0 s.json s.csv | cut -d: -f1 => 0 s.json s.csv s.json
EOF
}

@test "a stream and a whole scene agree on the nearest, on any number of threads" {
    awk 'BEGIN { print "x,y"; for (i = 0; i < 60000; i++) print i * 7919 % 251 "," i * 31 % 241 }' >p.csv
    collide list -f featurecollection p.csv >p.json
    collide query -j --nearest 40 point:99,99 p.json | jq -c '[.id, .distance]' >whole
    [ "$(wc -l <whole)" = 40 ]
    for threads in 1 3; do
        collide query -j --threads $threads --nearest 40 point:99,99 p.csv |
            jq -c '[.id, .distance]' | diff whole -
    done
}

@test "--invert gives the other items, and a margin gives distances" {
    for scene in s.csv s.jsonl s.json; do
        rows <<EOF
found point:0,0 $scene => 0 c:null
found --margin 1 point:0,0 $scene => 0 b:1 c:0
found --margin 1 --outline point:0,0 $scene => 0 b:1 c:1
found -v point:0,0 $scene => 0 a:null b:null d:null e:null
found --invert --margin 1 -s name!=a point:0,0 $scene => 0 d:5 e:null
found -v -s name=c point:0,0 $scene => 1
EOF
    done
    local cave=$ROOT/examples/levels/cave.tmx
    hit=$(collide query -c circle:99,99,90 "$cave")
    [ "$((hit + $(collide query -cv circle:99,99,90 "$cave")))" = "$(collide list -c "$cave")" ]
}

@test "a distance is no property when a record is read back" {
    rows <<'EOF'
collide query -j --nearest 1 point:9,9 s.csv | collide list -j - | jq -c .properties => 0 {}
collide query -j point:0,0 s.csv | collide list -j - | jq -c .properties => 0 {}
echo '{"shape":"point:0,0","distance":3}' | collide list -j - | jq -c .properties => 0 {"distance":3}
EOF
}

@test "--nearest refuses what makes no sense" {
    rows <<'EOF'
found --nearest 0 point:0,0 s.csv => 2 !! --nearest: expected a whole number from 1*
found --nearest 1.5 point:0,0 s.csv => 2 !! --nearest: expected a whole number from 1*
found --nearest 1 -v point:0,0 s.csv => 2 !! --nearest does not go with --invert*
found --nearest 1 -r inside point:0,0 s.csv => 2 !! --nearest *--relation*
EOF
}
