#!/usr/bin/env bats
# Threads and shards change nothing. make sanitize-threads runs this file under ThreadSanitizer.

load ../helpers

# A stream is cut into pieces of 128 KiB, and threads join after the second, so each stream here is
# over 1.5 MiB. The search for pairs shares out 2,048 items at a time.
setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    # Squares of side 10 in rows of 200. Neighbours in a row overlap, touch and miss by turns.
    awk 'BEGIN {
        for (i = 0; i < 24000; i++) {
            x = i % 200 * 10 + (i % 200 % 3 == 1 ? -1 : 0)
            y = int(i / 200) * 20
            wkt = sprintf("POLYGON ((%d %d, %d %d, %d %d, %d %d, %d %d))", \
                x, y, x + 10, y, x + 10, y + 10, x, y + 10, x, y)
            printf "%-70s\n", wkt >"scene.wkt"
            printf "{\"name\":\"item-%d\",\"class\":\"c%d\",\"x\":%d,\"y\":%d,\"w\":10,\"h\":10,\"odd\":%d}\n", \
                i * 7919 % 24000, i % 5, x, y, i % 2 >"scene.jsonl"
            printf "%s\tpoint:%d,%d\n", wkt, x + i % 4 * 5, y >"questions.tsv"
            printf "{\"id\":%d,\"a\":\"rect:%d,%d,10,10\",\"b\":{\"x\":%d,\"y\":%d,\"r\":1},\"expect\":%s}\n", \
                i, x, y, x + i % 4 * 5, y, (i % 4 < 3 ? "true" : "false") >"questions.jsonl"
        }
    }'
    awk 'BEGIN {
        print "<map width=\"100\" height=\"100\" tilewidth=\"16\" tileheight=\"16\">"
        print "<tileset firstgid=\"1\" tilewidth=\"16\" tileheight=\"16\" tilecount=\"1\"/>"
        print "<layer name=\"Walls\" width=\"100\" height=\"100\"><data encoding=\"csv\">"
        for (i = 0; i < 10000; i++) printf "%d%s", i % 2 == 0, i < 9999 ? "," : "\n"
        print "</data></layer></map>"
    }' >stripes.tmx
    mkdir maps
    for i in {1..40}; do
        sed "s/y=\"58\"/y=\"$((40 + i))\"/" "$FIXTURES/rules/room.tmx" >"maps/$i.tmx"
    done
    cp "$FIXTURES/rules/rules.json" .
}

setup() {
    cp -R "$BATS_FILE_TMPDIR"/* .
}

# steady STATUS LINES ARGUMENT...: with 1, 2 and 5 threads collide gives that status, that many lines
# of results, and the same bytes. They are left in out.1 and err.1.
steady() {
    local threads status
    for threads in 1 2 5; do
        status=0
        collide "${@:3}" --threads "$threads" >"out.$threads" 2>"err.$threads" || status=$?
        echo "$threads threads: status $status, $(wc -l <"out.$threads") lines: ${*:3}"
        [[ $status == "$1" ]] && (($(wc -l <"out.$threads") == $2)) || return
        cmp out.1 "out.$threads" && diff err.1 "err.$threads" || return
    done
}

@test "batch" {
    steady 0 24000 batch questions.tsv
    [[ $(head -4 out.1 | xargs) == 'true true true false' && ! -s err.1 ]]
    steady 0 24000 batch --json questions.jsonl
    steady 0 1 batch --count questions.tsv questions.jsonl
    [[ $(<out.1) == 36000 ]]
}

@test "batch, with bad lines, missed expectations and warnings in the middle" {
    sed -e '5000s/"b":/"b"/' -e '9000s/false/true/' -e '12000s/.*//' -e '23000s/"r":1/"r":-1/' \
        -e '/"id":[0-9]*777,/s/^{/{"note":0,/' questions.jsonl >bad.jsonl
    steady 2 23999 batch bad.jsonl
    [[ $(cut -d: -f3 err.1 | xargs) == '778 5000 9000 23000' ]]
    sed 's/^{"id":\([0-9]*\)/{"key\1":0/' questions.jsonl >keys.jsonl
    steady 0 1 batch --count keys.jsonl
}

@test "batch --against, whose union is first needed when threads are at work" {
    awk 'BEGIN {
        for (i = 0; i < 24000; i++) {
            move = i < 12000 || i % 2 ? sprintf("\t%d,%d", i % 23, i % 7 * 500 - 1500) : ""
            printf "%-70s%s\n", sprintf("rect:%d,%d,4,4", i * 7 % 1600, i * 13 % 1700), move
        }
    }' >moves.tsv
    steady 0 24000 batch --json --against stripes.tmx moves.tsv
    [[ $(jq -c '[.result, has("t")]' out.1 | sort -u | wc -l) -eq 4 ]]
}

@test "batch from a pipe equals batch from a file" {
    collide batch --json --threads 1 questions.tsv >file.txt
    collide batch --json --threads 5 < <(cat questions.tsv) | cmp - file.txt
}

@test "query" {
    steady 0 12000 query rect:0,0,2000,1190 scene.wkt
    steady 0 2400 query --json -s prop.odd=1,class=c0 rect:0,0,2000,2400 scene.jsonl
    steady 0 1 query --count -r contains 'stripes.tmx#layer=Walls' scene.wkt scene.jsonl
    steady 1 0 query point:-5,-5 scene.wkt
}

@test "query stops at the first bad line, and lists the same values for a selector" {
    sed -e '13001s/.*/POINT (1)/' -e '20000s/.*/POINT (2)/' scene.wkt >bad.wkt
    steady 2 13000 query rect:0,0,2000,2400 bad.wkt
    [[ $(<err.1) == 'collide: bad.wkt:13001: '* && $(wc -l <err.1) -eq 1 ]]
    steady 2 0 query -s name=item-x point:5,5 scene.jsonl
    [[ $(<err.1) == *'matches nothing'* ]]
}

@test "join, also where a thread has too many results to hold" {
    awk 'BEGIN { print "x,y"; for (i = 0; i < 7000; i++) printf "%d,%080d\n", i, i % 7 }' >wide.csv
    steady 0 7001 join --nearest 1 wide.csv stripes.tmx
    steady 0 1 join --count wide.csv scene.wkt
    seq -f 'point:%g,0' 100 >targets.txt
    steady 0 560001 join --nearest 80 wide.csv targets.txt
}

@test "pairs and list" {
    steady 0 8040 pairs -r overlaps scene.wkt
    steady 0 7920 pairs --json -r touches scene.jsonl
    steady 0 4950 pairs -s kind=cell stripes.tmx
    steady 0 1 pairs --count -s class=c1 --against stripes.tmx scene.jsonl
    steady 0 24000 list --json scene.jsonl
}

@test "pairs, with warnings and bad lines in the middle" {
    sed '/(0 [0-9]*00,/s/.*/rect:0,-9,1e-12,1/' scene.wkt >thin.wkt
    steady 0 1 pairs --count thin.wkt
    [[ $(<err.1) == *'thin.wkt:1001: warning: '* ]]
    sed -e '13001s/}$//' -e '20000s/}$//' scene.jsonl >bad.jsonl
    steady 2 8040 pairs -r overlaps bad.jsonl scene.wkt
    [[ $(<err.1) == 'collide: bad.jsonl:13001: '* && $(wc -l <err.1) -eq 1 ]]
}

@test "check of many maps, with unreadable ones among them, and of one big scene" {
    cp "$FIXTURES"/ldtk/keep.ldtk maps/20.ldtk
    cp -R "$FIXTURES"/tiled maps/25
    steady 1 "$(collide check --count --rules rules.json maps)" check --json --rules rules.json maps
    [[ $(wc -l <out.1) -gt 40 ]]
    steady 2 0 check --json -s class=coins --never hits -a '*' maps
    echo '<map' | tee maps/15.tmx >maps/7.tmx
    for format in text sarif junit gitlab html; do
        steady 2 "$(collide check -f "$format" --rules rules.json maps | wc -l)" \
            check -f "$format" --rules rules.json maps
        [[ $(cut -d: -f2 err.1 | xargs) == *'maps/15.tmx maps/7.tmx'* ]]
    done
    steady 1 16080 check --json --never overlaps -a '*' scene.jsonl
}

@test "batch in shards under GNU parallel equals a single run" {
    collide batch --json questions.jsonl >single.txt
    HOME=$PWD parallel --pipe -k --block 300k collide batch --json <questions.jsonl >shards.txt
    cmp single.txt shards.txt
    [[ $(wc -l <shards.txt) -eq 24000 ]]
}

@test "check in shards under xargs -P equals a single run" {
    run -1 collide check --rules rules.json --json -o single.txt maps
    printf '%s\0' maps/* >names
    # shellcheck disable=SC2016 # the inner shell expands them
    run -123 xargs -0 -P 3 -n 7 sh -c \
        'collide check --rules rules.json --allow-unmatched --json -o part.$$ "$@"' sh <names
    diff <(sort single.txt) <(sort part.*)
    [[ $(wc -l <single.txt) -gt 40 ]]
}
