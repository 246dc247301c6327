#!/usr/bin/env bats
# collide join: rows against a map.

load ../helpers
load ../table

setup() {
    cat >zones.jsonl <<'END'
{"id":7,"name":"lake","class":"zone","layer":"L","x":0,"y":0,"w":10,"h":10,"depth":3}
{"id":8,"name":"=bog","class":"zone","layer":"L","x":10,"y":0,"w":10,"h":10,"act1":"a","act2":"b"}
{"id":9,"name":"well, old","class":"prop","x":40,"y":5,"r":2}
END
    printf '%s\n' who,x,y ann,5,5 bo,10,5 cy,30,5 >rows.csv
    printf '%s\n' point:5,5 'POINT (10 5)' '{"id":"c","x":30,"y":5,"hp":2}' >rows.txt
}

# Prints the first field, the item's id and the distance of each row of CSV.
brief() {
    sed 's/"[^"]*"/Q/g' | awk -F, 'NR > 1 { print $1 ":" $4 ":" $8 }'
}

@test "rows of CSV come out as CSV, once for each item or once with none" {
    run -0 collide join rows.csv zones.jsonl
    diff - <(echo "$output") <<END
who,x,y,item_id,item_name,item_class,item_layer,distance
ann,5,5,7,lake,zone,L,0
bo,10,5,7,lake,zone,L,0
bo,10,5,8,'=bog,zone,L,0
cy,30,5,,,,,
END
}

@test "other rows come out as JSON, with the properties of both" {
    collide join rows.txt zones.jsonl >out
    rows <<'END'
jq -c '[.row.id, .item.id, .distance]' out => 0 [1,7,0] [2,7,0] [2,8,0] ["c",null,null]
jq -c keys_unsorted out | uniq => 0 ["row","item","distance"]
jq -c '[.row.properties.hp, .item.properties.depth]' out => 0 [null,3] [null,3] [null,null] [2,null]
jq -c .row out | collide list -f wkt - => 0 POINT (5 5) POINT (10 5) POINT (10 5) POINT (30 5)
collide join --json rows.csv zones.jsonl | jq -r .row.properties.who => 0 ann bo bo cy
collide join -f csv rows.txt zones.jsonl | cut -d, -f3,12,13 => 0 id,shape,item_id 1,"POINT (5 5)",7 2,"POINT (10 5)",7 2,"POINT (10 5)",8 c,"POINT (30 5)",
collide join -f csv rows.txt zones.jsonl | collide list -c -s prop.item_id=7 - => 0 2
END
}

@test "relations, margins and counts" {
    rows <<'END'
collide join -r touches rows.csv zones.jsonl | brief => 0 ann:: bo:7:0 bo:8:0 cy::
collide join -r overlaps rows.csv zones.jsonl | brief => 0 ann:7:0 bo:: cy::
collide join -m 8 rows.csv zones.jsonl | brief => 0 ann:7:0 ann:8:5 bo:7:0 bo:8:0 cy:9:8
collide join -m 7.999999999 rows.csv zones.jsonl#class=prop | brief => 1 ann:: bo:: cy::
collide join -r inside -m 5 rows.csv zones.jsonl | brief => 0 ann:7:0 bo:: cy::
collide join --outline -m 5 rows.csv zones.jsonl#id=7 | brief => 0 ann:7:5 bo:7:0 cy::
collide join -r inside -t 1 <(echo 20.5,5) zones.jsonl | tail -1 => 0 20.5,5,8,*,0.5
collide join -r contains zones.jsonl rows.csv | jq .item.id => 0 1 2 2 null
collide join --count rows.csv zones.jsonl => 0 3
collide join --count -r contains rows.csv zones.jsonl => 1 0
collide join --quiet rows.csv zones.jsonl => 0
collide join <(echo x,y) zones.jsonl => 1 x,y,item_id,*,distance
END
}

@test "--nearest goes by distance and then file order, within any margin" {
    rows <<'END'
collide join --nearest 1 rows.csv zones.jsonl | brief => 0 ann:7:0 bo:7:0 cy:9:8
collide join --nearest 2 rows.csv zones.jsonl | brief => 0 ann:7:0 ann:8:5 bo:7:0 bo:8:0 cy:9:8 cy:8:10
collide join --nearest 2 -m 4 rows.csv zones.jsonl | brief => 0 ann:7:0 bo:7:0 bo:8:0 cy::
collide join --nearest 1 -m 0 rows.csv zones.jsonl | brief => 0 ann:7:0 bo:7:0 cy::
collide join --nearest 4000000000 --count rows.csv zones.jsonl => 0 9
collide join --nearest 1 <(echo POINT EMPTY) zones.jsonl | jq .item => 1 null
collide join --nearest 2 <(echo -5,40) "$ROOT/examples/levels/cave.tmx" | tail -2 => 0 -5,40,"Walls[0,2]",,,Walls,5 -5,40,"Walls[0,1]",,,Walls,9.433981132
collide join --nearest 0 rows.csv zones.jsonl => 2 !! --nearest: expected a whole number *
collide join --nearest 1 -r inside rows.csv zones.jsonl => 2 !! --nearest *--relation*
END
}

@test "--nearest tells apart shapes that have the same points, among many copies" {
    for shape in polyline:0,0,9,0,9,9,0,0 polygon:0,0,9,0,9,9 line:0,0,9,9 capsule:0,0,9,9,3; do
        yes $shape | head -40
    done >copies.txt
    rows <<'END'
collide join --nearest 30 <(echo point:7,2) copies.txt | jq .item.id | diff - <(seq 41 70) => 0
collide join --nearest 2 <(echo point:2,7) copies.txt | jq .item.id => 0 121 122
END
}

@test "--keep adds columns, and no column is named twice" {
    rows <<'END'
collide join --keep prop.depth --keep 'prop.act*' rows.csv zones.jsonl | cut -d, -f9- => 0 prop.depth,prop.act* 3, 3, ,"a,b" ,
collide join --keep width --keep width rows.txt zones.jsonl | jq -c .keep | uniq => 0 {"width":"10"} {"width":null}
collide join -c --keep prop.depht rows.csv zones.jsonl => 0 3 !! warning: --keep: *no item has prop.depht*did you mean 'depth'*
collide join --keep depth rows.csv zones.jsonl => 2 !! --keep: unknown key 'depth'*
collide join --keep name <(echo Name,x,y,distance) zones.jsonl => 1 Name,x,y,distance,*,distance_2,name_2
collide join rows.csv zones.jsonl#id=7 | collide join --nearest 1 - zones.jsonl#id=9 | cut -d, -f4,8,9 => 0 item_id,distance,item_id_2 7,0,9 7,0,9 ,,9
END
}

@test "selectors and sets choose items and rows" {
    echo '{"sets":{"wet":"class=zone"},"rules":[]}' >.collide.json
    rows <<'END'
collide join -c -s name=lake rows.csv zones.jsonl => 0 2
collide join -c --nearest 9 rows.csv 'zones.jsonl#@wet' => 0 6
collide join 'rows.csv#prop.who=bo|cy' zones.jsonl | brief => 0 bo:7:0 bo:8:0 cy::
collide join -c 'zones.jsonl#@wet' zones.jsonl => 0 4
collide join rows.csv zones.jsonl#class=zoen => 2 !! *class=zoen*zone*
collide join -c 'rows.csv#prop.who=di' zones.jsonl => 2 !! *prop.who=di*
collide join -c --allow-unmatched rows.csv zones.jsonl#class=zoen => 1 0 !! warning: *
END
}

@test "rows may be a document or a map, and the map a folder or a table" {
    mkdir maps
    cp "$ROOT"/examples/levels/* maps
    cp maps/cave.tmx maps/copy.tmx
    printf '%s\n' name,lon,lat a,5,5 >places.csv
    rows <<'END'
collide join -c <(jq -s . zones.jsonl) zones.jsonl => 0 5
collide join -c <(collide list -f geojson rows.csv | sed 's/^/\x1e/') zones.jsonl => 0 3
collide join -r overlaps maps/cave.tmx#class=coin maps/cave.tmx#layer=Walls | jq -r 'select(.item).row.id' | uniq => 0 6
collide join --keep file <(echo 232,120) maps | cut -d, -f3,8 => 0 item_id,file 7,maps/cave.tmx 7,maps/copy.tmx
collide join --nearest 3 --keep file <(echo 232,120) 'maps#class=door|spawn' | cut -d, -f7- => 0 distance,file 0,maps/cave.tmx 0,maps/copy.tmx 144,maps/cave.tmx
collide join -c --columns lon,lat places.csv zones.jsonl => 0 1
collide join -c --columns lon,lat places.csv places.csv => 0 1
collide join -c rows.csv - <zones.jsonl => 0 3
collide join --keep file <(echo 232,120) maps/*.tmx | cut -d, -f8 => 0 file maps/cave.tmx maps/copy.tmx
collide join rows.csv zones.jsonl absent.tmx => 2 !! absent.tmx: *
END
}

@test "rows that a filter converts, and the cells of a grid, are what list gives" {
    printf '%s\n' '{"at":[5,5]}' '{"at":[15,5]}' >own.json
    echo '{shapes: [{x: .at[0], y: .at[1]}]}' >own.jq
    echo '{"convert":[{"files":"own.json","jq":"own.jq"}],"rules":[]}' >rules.json
    printf '%s\n' point:5,5 '{"type":"grid","cell":[30,5],"cells":["11"]}' point:15,5 >grid.txt
    rows <<'END'
collide join --rules rules.json own.json zones.jsonl#id=8 | jq .item.id => 0 null 8
collide join grid.txt zones.jsonl | jq -r '"\(.row.id):\(.item.id)"' => 0 1:7 [0,0]:7 [0,0]:8 [1,0]:9 3:8
END
}

@test "a GeoJSON text sequence is streamed, up to its first bad record" {
    local answer
    collide list -f geojson rows.csv | sed 's/^/\x1e/' >rows.seq
    sed '2s/Point/Pint/' rows.seq >bad.seq
    rows <<'END'
collide join 'rows.seq#prop.who=bo' zones.jsonl | jq .item.id => 0 7 8
collide join bad.seq zones.jsonl | jq .item.id => 2 7 !! bad.seq:2: *'Pint'*
collide join -o out bad.seq zones.jsonl || test ! -e out => 0 !! bad.seq:2: *
END
    mkfifo questions answers
    collide join - zones.jsonl <questions >answers 3>&- &
    exec 7>questions 8<answers
    head -2 rows.seq >&7
    read -r -t 20 answer <&8
    [[ $(jq .item.id <<<"$answer") == 7 ]]
    exec 7>&-
    cat <&8 >/dev/null
    wait $!
}

@test "a table as a spreadsheet saves it gives what a clean one does" {
    printf 'who,x,y\n"a\nb",5.5,5\n=1+1,-3,5\n' >clean.csv
    printf '\xef\xbb\xbfDeaths;;\r\nwho;x;y\r\n"a\r\nb";5,5;5\r\n;;\r\n=1+1;-3;5\r\n' >saved.csv
    collide join clean.csv zones.jsonl >want
    grep -qx "'=1+1,-3,5,,,,," want
    collide join saved.csv zones.jsonl | cmp - want
}

@test "a bad row is named, and the run goes on" {
    printf '%s\n' who,x,y ann,5,5 bo,ten,5 cy,1 di,5,2e9 ed,15,5 >bad.csv
    printf '%s\n' point:5,5 pint:1,1 '{"x":1' point:15,5 >bad.txt
    printf 'SRID=%s;POINT (5 5)\n' 4326 3857 4326 >srid.txt
    rows <<'END'
collide join bad.csv zones.jsonl | brief => 2 ann:7:0 ed:8:0 !! bad.csv:3: column 2 (x): *bad.csv:4: *bad.csv:5: *out of range*
collide join bad.txt zones.jsonl | jq .item.id => 2 7 8 !! bad.txt:2: *bad.txt:3*
collide join -c bad.txt zones.jsonl => 2 2 !! *
collide join -o out.csv bad.csv zones.jsonl || brief <out.csv => 0 ann:7:0 ed:8:0 !! *
collide join -c srid.txt <(echo 'SRID=3857;POINT (5 5)') => 2 1 !! srid.txt:1: SRID 4326 meets SRID 3857*srid.txt:3: *
END
}

@test "no row is answered without the whole map" {
    printf '%s\n' rect:0,0,9,9 rect:1 >broken.txt
    rows <<'END'
collide join rows.csv broken.txt => 2 !! broken.txt:2: *
collide join rows.csv absent.tmx => 2 !! absent.tmx: *
collide join absent.csv zones.jsonl => 2 !! absent.csv: *
collide join point:1,1 zones.jsonl => 2 !! *a shape will not do here, *
collide join - - => 2 !! standard input (-) can be read only once*
END
}

@test "a row from a pipe is answered before the next is written" {
    local answer
    mkfifo questions answers
    collide join - zones.jsonl <questions >answers 3>&- &
    exec 7>questions 8<answers
    printf 'x,y\n5,5\n' >&7
    read -r -t 20 answer <&8
    read -r -t 20 answer <&8
    [[ $answer == 5,5,7,* ]]
    echo 15,5 >&7
    read -r -t 20 answer <&8
    [[ $answer == 15,5,8,* ]]
    exec 7>&- 8<&-
    wait $!
}

@test "any number of threads gives the same bytes" {
    local options threads
    awk 'BEGIN {
        print "note,x,y"
        for (i = 0; i < 20000; i++) {
            printf "\"%d\n%40s\",%s,%d\n", i, "-", (i % 9000 == 8999 ? "no" : i * 7 % 700), i % 400
        }
    }' >many.csv
    for options in '' '--nearest 2' '--json --margin 3 --select class=coin'; do
        for threads in 1 4; do
            # shellcheck disable=SC2086 # the options are words
            collide join --threads $threads $options many.csv "$ROOT/examples/levels/cave.tmx" \
                >"out.$threads" 2>"err.$threads" || [[ $? == 2 ]]
        done
        (($(wc -l <out.1) >= 19998))
        [[ $(cut -d: -f3 err.1 | xargs) == '18000 36000' ]]
        cmp out.1 out.4
        cmp err.1 err.4
    done
}
