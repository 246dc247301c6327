#!/usr/bin/env bats
# CSV and TSV as scenes, and the formats csv and featurecollection.

load ../helpers
load ../table

# shapes TEXT ARGUMENT...: the type and numbers of each shape in what printf makes of the text.
shapes() {
    printf '%b' "$1" | collide list --json "${@:2}" - | jq -r '[.shape | .. | scalars] | join(",")'
}

# labels TEXT: the id, name, class, layer and properties of each item.
labels() {
    printf '%b' "$1" | collide list --json - | jq -c '[.id, .name, .class, .layer, .properties]'
}

@test "a header names the geometry" {
    rows <<'EOF'
shapes 'x,y\n1,2\n-3.5,4e1' => 0 point,1,2 point,-3.5,40
shapes 'H,Y,W,X\n4,2,3,1\n' => 0 rect,1,2,3,4
shapes 'x,y,w,h,r\n1,2,3,4,\n1,2,,,5\n1,2,,,\n' => 0 rect,1,2,3,4 circle,1,2,5 point,1,2
shapes 'x,y,w,h\n0.7,0,0.1,1\n' => 0 rect,0.7,0,0.1,1
shapes 'x1,y1,x2,y2\n1,2,3,4\n' => 0 line,1,2,3,4
shapes 'WKT,\n"POINT (1 2)",\n' => 0 point,1,2
shapes 'geometry\nPOINT (1 2)\n"circle:1,2,3"\n' => 0 point,1,2 circle,1,2,3
shapes 'n,Shape\n1,"{""x"":1,""y"":2,""r"":3}"\n' => 0 circle,1,2,3
shapes 'x,y,width,height\n1,2,3,4\n' => 0 point,1,2 !! stdin:1: warning: *as points; give --columns x,y,width,height *
shapes 'x,y,Radius\n1,2,3\n' => 0 point,1,2 !! stdin:1: warning: *as points; give --columns x,y,radius *
shapes 'x,y,width,height\n1,2,3,4\n' --columns x,y => 0 point,1,2
shapes 'x,y,w,h,radius\n1,2,3,4,5\n' => 0 rect,1,2,3,4
shapes 'Latitude,Longitude\n52.5,13.4\n' => 0 point,13.4,52.5
shapes 'lat,lng,r\n52.5,13.4,1\n' => 0 point,13.4,52.5
shapes 'lat,lon,x,y\n52.5,13.4,1,2\n' => 0 point,1,2
shapes 'lat,lon,lng\n1,2,3\n' => 2 !! stdin:1: the geometry could be in lon,lat or in lng,lat; *
printf 'lat,lon\n1,2\n' | collide draw - | grep -c 'y up' => 0 1
printf 'y,x\n1,2\n' | collide draw - | grep -c 'y up' => 1 0
shapes 'x,y\n' => 1
shapes 'x,y,wkt\n1,2,POINT (3 4)\n' => 2 !! stdin:1: the geometry could be in x,y or in wkt; choose with --columns
shapes 'x,y,X\n1,2,3\n' => 2 !! stdin:1: columns 1 and 3 are both named 'x'; rename one
shapes 'a,x,y,a\n1,2,3,4\n' => 2 !! stdin:1: columns 1 and 4 are both named 'a'; rename one
shapes 'Log\neast,north\n1,2\n' => 2 !! stdin:2: the header has no x,y, *--columns X,Y; it has: east, north
EOF
}

@test "a number that is grouped in thousands is refused, and a decimal comma is not blamed" {
    rows <<'EOF'
shapes 'x;y\n0,5;1.234,5\n' => 2 !! stdin:2: column 2 (y): *'1.234,5'; write it without a thousands separator
shapes 'x;y\n0,5;-12 000\n' => 2 !! *'-12 000'; write it without a thousands separator
shapes 'x,y\n1,"1,234.5"\n' => 2 !! *'1,234.5'; write it without a thousands separator
shapes 'x;y\n0,5;1,5 m\n' => 2 !! stdin:2: column 2 (y): expected a number, found '1,5 m'
EOF
}

@test "a row of totals gets a warning, whether the table is loaded or streamed" {
    printf 'name,x,y\nTotalizer,1,2\nGrand Total,1,2\n' >sums.csv
    rows <<'EOF'
shapes 'n,x,y\nTOTAL,1,2\n' => 0 point,1,2 !! stdin:2: warning: * row of totals*
collide query -c point:1,2 sums.csv => 0 2 !! sums.csv:3: warning: * row of totals*
collide join -c sums.csv <(echo point:1,2) => 0 2 !! sums.csv:3: warning: * row of totals*
EOF
}

@test "a typed command takes the options for files, but its help stays short" {
    rows <<'EOF'
printf 'a,b\n1,1\n' | collide pointinpoly --columns a,b - 0,0,4,0,0,4 => 0 true
collide polyrect --help | grep -cE -e '--(columns|jq|rules|push-out)' => 1 0
collide test --help | grep -cE -e '^ +--(columns|jq|rules|push-out)' => 0 4
EOF
}

@test "lines of two numbers are points" {
    rows <<'EOF'
shapes '1,2\n3,4' => 0 point,1,2 point,3,4
shapes '\n1  2\n3 4\n' => 0 point,1,2 point,3,4
shapes '1,5;2,5\n' => 0 point,1.5,2.5
shapes 'sep=;\n1;2\n' => 0 point,1,2
printf '\n1\t2\n' | collide list - => 0 stdin:2: point id=1 *
shapes '1,2\n3,4,5\n' => 2 !! stdin:2: expected 2 fields, found 3; *
shapes '1,2,3\n' => 2 !! stdin:1: bare numbers do not say which shape is meant; *
echo 1,1 | collide pointinpoly - 0,0,4,0,0,4 => 0 true
EOF
}

@test "--columns names exactly the geometry" {
    rows <<'EOF'
shapes 'Lon,Lat\n1,2\n' --columns lon,lat => 0 point,1,2
shapes 'x,y,r,g,b\n1,2,255,0,0\n' --columns x,y => 0 point,1,2
shapes 'x,y,wkt\n1,2,POINT (3 4)\n' --columns wkt => 0 point,3,4
shapes 'a,b,c,d\n1,2,3,4\n' --columns a,b,d => 0 circle,1,2,4
shapes 'a,b,c,d\n1,2,3,4\n' --columns 'a, b, c, d' => 0 rect,1,2,3,4
shapes 'a,b,c,d\n1,2,3,4\n' --columns line:a,b,c,d => 0 line,1,2,3,4
shapes 'x,y\n1,2\n' --columns a,b => 0 point,1,2 !! stdin:1: warning: lacks the columns 'a,b', *
shapes 'east,north\n1,2\n' --columns east,nroth => 2 !! stdin:1: the header lacks the columns 'east,nroth'; it has: east, north
shapes 'x,y\n1,2\n' --columns a,b,c,d,e => 2 !! --columns: expected *
EOF
}

@test "other columns are labels and properties" {
    rows <<'EOF'
labels 'ID,Name,class,layer,x,y\n7,12,c,L,0,0\nb1,,,,0,0\n,,,,0,0\n' => 0 [7,"12","c","L",{}] ["b1","","","",{}] [3,"","","",{}]
labels 'x,y,type,points,properties,file,kind,distance\n0,0,a,b,c,d,e,1\n' => 0 [1,"","","",{"distance":1,"file":"d","kind":"e","points":"b","properties":"c","type":"a"}]
labels 'x,y,a,b,c,d,e,f\n0,0,-1.5,007,TRUE,,1.,"1,250"\n' => 0 [1,"","","",{"a":-1.5,"b":"007","c":true,"e":"1.","f":"1,250"}]
labels ',x,y\n5,0,0\n' => 0 [1,"","","",{"field_1":5}]
labels 'x,y,name,a\n0,0\n' => 0 [1,"","","",{}]
EOF
}

@test "a table reads as the clean one, however it is saved" {
    local clean='x,y,name,hp\n1.5,2,"a, ""b""\nc",0.25\n1250.125,-4,d,3\n'
    local saved=(
        'x,y,name,hp\r\n1.5,2,"a, ""b""\r\nc",0.25\r\n1250.125,-4,d,3'
        'x;y;name;hp\n1,5;2;"a, ""b""\nc";0,25\n1250,125;-4;d;3\n'
        'x;y;name;hp\n1.5;2;"a, ""b""\nc";0.25\n1250.125;-4;d;3\n'
        'x\ty\tname\thp\n1,5\t2\t"a, ""b""\nc"\t0,25\n1250,125\t-4\td\t3\n'
        '"x","y","name","hp"\n"1,5","2","a, ""b""\nc","0,25"\n"","","",""\n"1250,125","-4","d","3"\n'
        'sep=:\nx:y:name:hp\n1.5:2:"a, ""b""\nc":0.25\n1250.125:-4:d:3\n'
        'Deaths (May),,,\nSource: "logs\n\n,,,\nx,y,name,hp,\n,,,\n1.5,2,"a, ""b""\nc",0.25,\n\n1250.125,-4,d,3,\n,,,\n'
        '\xef\xbb\xbf x , y , name , hp\n 1.5 , 2 , "a, ""b""\nc" , 0.25\n+1250.125, -4, d, 3\n'
    )
    [ "$(labels "$clean" | head -1)" = '[1,"a, \"b\"\nc","","",{"hp":0.25}]' ]
    for text in "${saved[@]}"; do
        diff <(shapes "$clean" && labels "$clean") <(shapes "$text" && labels "$text")
    done
    [ "$(labels 'x\ty\tname\n0\t0\t5" nail\n')" = '[1,"5\" nail","","",{}]' ]
}

@test "a mark that may part thousands is never guessed" {
    rows <<'EOF'
shapes 'x,y\n1.250,2\n' => 0 point,1.25,2
shapes 'x;y\n1,250;2\n0,5;2\n' => 0 point,1.25,2 point,0.5,2
shapes 'x;y;hp\n1.250;2;0.5\n' => 0 point,1.25,2
shapes 'x;y\n1,250;2\n' => 2 !! stdin:2: column 1 (x): '1,250' could be 1250 or a fraction; write 1250 or 1,2500
shapes 'x;y\n1.250;2\n' => 2 !! stdin:2: column 1 (x): '1.250' could be 1250 *
shapes 'x,y\n0.5,"1,250"\n' => 2 !! stdin:2: column 2 (y): '1,250' could be 1250 *
shapes 'x;y;hp\n0,5;2;1.250\n' => 2 !! stdin:2: column 3 (hp): '1.250' could be 1250 *
shapes 'x;y\n1.204,75;2\n' => 2 !! stdin:2: column 1 (x): *without a thousands separator
EOF
}

@test "a bad row is named by line, column and cause" {
    rows <<'EOF'
shapes 'name,x,y\n"a\nb",1,2\nc,1,n/a\n' => 2 !! stdin:4: column 3 (y): expected a number, found 'n/a'
shapes 'x,y\n,2\n' => 2 !! stdin:2: column 1 (x): is empty; expected a number
shapes 'x,y,w,h\n1,2,3,\n' => 2 !! stdin:2: column 4 (h): is empty; *
shapes 'x,y,w,h\n1,2\n' => 2 !! stdin:2: expected 4 fields, found 2
shapes 'x,y,w,h\n1,2,-3,4\n' => 2 !! stdin:2: the width is negative
shapes 'x,y,w,h,r\n1,2,3,4,5\n' => 2 !! stdin:2: has both a size and a radius; *
shapes 'x,y\n1,2e12\n' => 2 !! stdin:2: column 2 (y): *range*
shapes 'x,y\n1,5,2,5\n' => 2 !! stdin:2: expected 2 fields, found 4; a value with a comma needs quotes
shapes 'wkt,a\nPOINT (1),b\n' => 2 !! stdin:2: column 1 (wkt): *
shapes 'wkt,a\n,b\n' => 2 !! stdin:2: column 1 (wkt): is empty; expected a shape, *
shapes 'x,y,a\n1,2,"b\n3,4,c\n' => 2 !! stdin:2: column 3 (a): a quote opens and is never closed
shapes 'x,y,a\n1,2,"b"c\n' => 2 !! stdin:2: column 3 (a): a quote stands within the field; *
shapes 'x,y,a\n1,2,b\0c\n' => 2 !! stdin:2: holds a NUL byte*
shapes 'x,y\n<<<<<<< HEAD\n' => 2 !! stdin:2: *conflict*
shapes 'wkt\nSRID=1;POINT (0 0)\nSRID=2;POINT (0 0)\n' => 2 !! stdin:*
printf 'x,y\n0,0\n1,a\n1,1\nb,1\n' | collide query -c rect:0,0,1,1 - => 2 2 !! stdin:3: column 2 (y): * collide: stdin:5: column 1 (x): *
EOF
}

@test "mistyped shapes are no table" {
    rows <<'EOF'
shapes 'rcet:0,0,1,1\nrect:0,0,1,1\n' => 2 !! stdin:1: unknown shape type 'rcet'; did you mean 'rect'?
shapes 'rect:0,0,1\nrect:0,0,1\n' => 2 !! stdin:1: expected x,y,w,h for a rect, found 3 numbers
shapes 'rect,0,0,1,1\nrect,0,0,1,1\n' => 2 !! stdin:1: expected a shape, *
shapes 'POLYGN ((0 0,1 0,0 1,0 0))\nPOINT (1 2)\n' => 2 !! stdin:1: *POLYGON*
shapes 'point:1,2\nx,y\n1,2\n' => 2 !! stdin:2: expected a shape, *
shapes '"point:1,2"\n"point:3,4"\n' => 0 point,1,2 point,3,4
EOF
}

@test "every command takes a table" {
    printf '%s\n' 'class,px,py,pw,ph' 'wall,0,0,4,4' 'wall,2,2,4,4' >t.csv
    rows <<'EOF'
collide test --columns px,py,pw,ph point:5,5 t.csv#class=wall => 0 true
collide pairs -c --columns px,py,pw,ph t.csv => 0 1
collide check -c --columns px,py,pw,ph --never overlaps -s id=1 -a '*' t.csv => 1 1
collide draw --columns px,py,pw,ph t.csv | xmllint --noout - => 0
EOF
}

@test "rows that span lines keep their ids and lines on any number of threads" {
    awk 'BEGIN { print "x,y,note"
        for (i = 1; i <= 30000; i++) printf "%d,0,\"a\n\"\"%d\"\"\n9,9,b\"\n,,\n", i, i }' >t.csv
    for threads in 1 3; do
        collide list --threads $threads t.csv >"list$threads"
        collide query --threads $threads line:0,0,30000,0 - <t.csv >"query$threads"
        collide query --threads $threads -f featurecollection line:29000,0,30000,0 t.csv >features
        [ "$(jq '.features | length' features)" = 1001 ]
    done
    cmp list1 list3
    cmp query1 query3
    [ "$(tail -n 1 list3)" = 't.csv:119998: point id=30000 bbox=[30000,0,30000,0]' ]
    [ "$(wc -l <query3)" = 30000 ]
}

@test "a quote that stays open is refused at the limit of a row" {
    run -2 collide list - < <(printf 'x,y,a\n1,2,"' && yes "$(printf '%999s' a)" | head -n 70000)
    [[ $output == *'stdin:2: a quote opens, and is not closed within the limit of 64 MiB' ]]
}

@test "-f csv reads back as the same items" {
    local same='del(.file, .line, .shape, .distance)'
    for map in "$FIXTURES/tiled/yard.tmx" "$FIXTURES/ldtk/keep.ldtk" "$ROOT/examples/scene.json"; do
        collide query -f csv --margin 1e6 point:0,0 "$map" >listed.csv
        diff <(collide list -j "$map" | jq -cS "$same") <(collide list -j listed.csv | jq -cS "$same")
        diff <(collide list -f wkt "$map") <(collide list -f wkt listed.csv)
    done
}

@test "-f csv has one header, and its text stays text" {
    echo '{"x":0,"y":0,"name":"=1+1","class":"-2","layer":"@a;b","id":"+x"}' >formula.json
    printf '%s\n' '{"x":0,"y":0,"name":"a\n::error::b\u001b","class":"##[c]"}' >command.json
    rows <<'EOF'
collide list -f csv formula.json formula.json | cut -d, -f1 => 0 file formula.json formula.json
collide list -f csv formula.json | tail -n 1 => 0 formula.json,1,'+x,'=1+1,-2,"'@a;b",,point,,,,"POINT (0 0)"
collide list -f csv formula.json | collide list - => 0 stdin:2: point id=+x name="=1+1" class=-2 layer=@a;b *
collide list -f csv command.json | tail -n 2 => 0 command.json,1,1,"a \x3a:error::b\x1b",\x23#[c],*
collide query -f csv point:5,5 formula.json => 1 file,line,*,shape,distance
collide list -f csv formula.json | sed '1s/$/,note/; 2s/$/,hi/' | collide list -j - | jq -c .properties => 0 {"note":"hi"}
collide list -c -f csv formula.json => 0 1
collide list -f csv absent.json => 2 !! absent.json: *
EOF
}

@test "-f featurecollection is one document" {
    printf '%s\n' point:0,0 rect:0,0,2,2 >two.txt
    rows <<'EOF'
collide list -f featurecollection two.txt two.txt | jq -c '[.type, .features[].id]' => 0 ["FeatureCollection",1,2,1,2]
collide query -f featurecollection point:9,9 two.txt | jq -c . => 1 {"type":"FeatureCollection","features":[]}
collide query -f featurecollection --nearest 2 point:5,6 two.txt | jq -c '[.features[].distance]' => 0 [5,7.810249676]
collide list -f featurecollection two.txt | collide list -c - => 0 2
EOF
}
