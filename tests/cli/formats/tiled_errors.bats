#!/usr/bin/env bats
# Tiled files that are broken or hostile: exit status 2, with file, line and cause.

load ../helpers
load ../maps

setup() {
    cp -R "$FIXTURES"/tiled/. .
}

# data ATTRIBUTES TEXT [SIDE]: a map with a square layer, whose data begins on line 3.
data() {
    tmx <<EOF
<tileset firstgid="1" source="parts/ground.tsx"/><layer name="L" width="${3:-2}" height="${3:-2}">
<data $1>$2</data></layer>
EOF
}

packed() {
    data "encoding='base64' compression='$1'" "$(base64)" "${2:-2}"
}

tileset() {
    tmx <<<"<tileset firstgid='1' source='$1'/>"
}

@test "a missing tileset or template names both files" {
    tileset gone.tsx
    refused map.tmx 'map.tmx:2: *gone.tsx: No such file*'
    objects '<object template="parts/gone.tx"/>'
    refused map.tmx 'map.tmx:3: *parts/gone.tx: No such file*'
    rm parts/props.tsj
    refused yard.tmx 'yard.tmx:44: *parts/crate.tx:3: *parts/props.tsj: No such file*'
}

@test "the other files of the run are still read" {
    tileset gone.tsx
    run -2 --separate-stderr collide list map.tmx old.json
    [ "${#lines[@]}" = 4 ]
}

@test "a reference to a FIFO, a device, a folder, a URL or a drive" {
    mkfifo pipe.tsx
    tileset pipe.tsx
    refused map.tmx 'map.tmx:2: *pipe.tsx: is a FIFO*'
    tileset /dev/null
    refused map.tmx 'map.tmx:2: */dev/null: is a device*'
    tileset parts
    refused map.tmx 'map.tmx:2: *parts: is a folder*'
    tileset file:///ground.tsx
    refused map.tmx 'map.tmx:2: *is a URL, which is never fetched'
    tileset 'C:\game\ground.tsx'
    refused map.tmx 'map.tmx:2: *is on a Windows drive*'
}

@test "a reference to the map itself, or to a file of another kind" {
    tileset map.tmx
    refused map.tmx 'map.tmx:2: *map.tmx:1: is a Tiled map, not a tileset'
    tileset parts/zone.tj
    refused map.tmx '*zone.tj:1: is a Tiled template, not a tileset'
    tmx <<<'<tileset firstgid="1" source="parts/ground.tsx"/>
        <objectgroup><object template="parts/ground.tsx"/></objectgroup>'
    refused map.tmx 'map.tmx:3: *is a Tiled tileset, not a template'
    echo 'private words' >notes.txt
    tileset notes.txt
    refused map.tmx '*notes.txt:1: is not a Tiled file'
    echo '{"a":1}' >notes.txt
    refused map.tmx '*notes.txt:1: is not a Tiled tileset'
    echo 'version https://git-lfs.github.com/spec/v1' >notes.txt
    refused map.tmx 'map.tmx:2: *notes.txt:1: is a Git LFS pointer*'
}

@test "a file that a map names is never overwritten by the output" {
    run -2 collide draw -o parts/ground.tsx yard.tmx
    cmp parts/ground.tsx "$FIXTURES/tiled/parts/ground.tsx"
}

@test "a file that is no map says what it is" {
    refused parts/ground.tsx 'parts/ground.tsx:2: is a Tiled tileset, not a map'
    refused parts/crate.tx 'parts/crate.tx:2: is a Tiled template, not a map'
    refused parts/props.tsj 'parts/props.tsj*tileset*'
    echo '<svg/>' >picture.tmx
    refused picture.tmx 'picture.tmx:1: is XML, but not from Tiled: its root is <svg>'
}

@test "templates in a cycle, or in too long a chain" {
    objects '<object template="a.tx"/>'
    echo '<template><object template="b.tj"/></template>' >a.tx
    echo '{"type":"template","object":{"template":"./a.tx"}}' >b.tj
    refused map.tmx 'map.tmx:3: *a.tx:1: *b.tj:1: *a cycle: this template depends on itself'
    for i in $(seq 9); do
        echo "<template><object template='$((i + 1)).tx'/></template>" >"$i.tx"
    done
    objects '<object template="1.tx"/>'
    refused map.tmx '*9.tx: templates and tilesets name one another more than 8 deep'
}

@test "an unknown gid names its cell or object" {
    data 'encoding="csv"' $'1,1,\n1,5'
    png parts/ground.png 64 16
    refused map.tmx "map.tmx:4: cell L?1,1?: unknown gid 5: the tileset 'ground' has no tile 4"
    objects '<object gid="2147483649"/>'
    refused map.tmx 'map.tmx:3: *unknown gid 1: it is in no tileset'
    tmj '{"type":"objectgroup","objects":[{"gid":2}]}' '{"firstgid":1,"source":"parts/props.tsj"}'
    refused map.tmj "map.tmj:3: *the tileset 'props' has no tile 1"
    sed 's/\[1, 2\]/[1, 3]/' old.json >map.tmj
    png old.png 35 18
    refused map.tmj "map.tmj:8: *the tileset 'old' has no tile 2"
}

@test "layer data of the wrong length" {
    data 'encoding="csv"' 1,1,1
    refused map.tmx "map.tmx:3: layer 'L': the data has 3 cells, but 2 x 2 needs 4"
    data 'encoding="csv"' 1,1,1,1,1
    refused map.tmx '*has 5 cells*'
    data '' '<tile gid="1"/>'
    refused map.tmx '*has 1 cell*'
    data '' ''
    refused map.tmx '*has 0 cells*'
    head -c 12 /dev/zero | gzip | packed gzip
    refused map.tmx '*has 3 cells*'
    head -c 15 /dev/zero | packed ''
    refused map.tmx '*has 15 bytes*'
    tmj '{"type":"tilelayer","name":"L","width":2,"height":2,"data":[0,0]}'
    refused map.tmj "map.tmj:3: layer 'L': the data has 2 cells*"
}

@test "layer data that is not numbers, or not base64" {
    data 'encoding="csv"' $'1,1,\nx,1'
    refused map.tmx 'map.tmx:4: *expected a gid*'
    data 'encoding="csv"' '1,1,1,4294967296'
    refused map.tmx '*expected a gid*'
    data 'encoding="csv"' '1;1;1;1'
    refused map.tmx '*expected a comma*'
    data 'encoding="base64"' 'AAAA!AAA'
    refused map.tmx '*expected base64*'
    data 'encoding="hex"' 00
    refused map.tmx "map.tmx:3: *encoding: unknown value 'hex'*"
    packed lzma </dev/null
    refused map.tmx "map.tmx:3: *compression: unknown value 'lzma'*"
    tmj '{"type":"tilelayer","width":1,"height":1,"data":[-1]}'
    refused map.tmj 'map.tmj:3: *data*'
}

@test "a truncated, corrupt or overlong stream" {
    head -c 16 /dev/zero | gzip >zero.gz
    head -c -4 zero.gz | packed gzip
    refused map.tmx 'map.tmx:3: *is truncated'
    cat zero.gz zero.gz | packed gzip
    refused map.tmx '*goes on after its compressed stream'
    echo nonsense | packed zlib
    refused map.tmx '*is corrupt: *'
    echo this is no frame of any kind | packed zstd
    refused map.tmx '*is corrupt: *'
    printf '\x28\xb5\x2f\xfd\x00\x00\x81\x00\x00four' | packed zstd
    refused map.tmx '*is truncated*'
}

@test "data that inflates past its layer" {
    head -c 5000000 /dev/zero | gzip | packed gzip
    refused map.tmx "map.tmx:3: layer 'L': the data inflates past its 2 x 2 cells"
    # A frame of 8,192 blocks, each of which repeats one byte 128 Ki times.
    {
        printf '\x28\xb5\x2f\xfd\x00\x58'
        printf '\x02\x00\x10\x00%.0s' $(seq 8191)
        printf '\x03\x00\x10\x00'
    } | packed zstd
    refused map.tmx '*inflates past its 2 x 2 cells'
}

@test "a zstd frame that asks for a gibibyte of window gets none" {
    printf '\x28\xb5\x2f\xfd\x00\xa0\x63\x00\x00\x00' | packed zstd
    refused map.tmx '*the data has 3 cells*'
}

@test "a map that claims a billion cells, or many more than its data could hold" {
    data 'encoding="csv"' 1 40000
    refused map.tmx "map.tmx:2: layer 'L': *limit*"
    tmj '{"type":"tilelayer","chunks":[{"width":2000000000,"height":2000000000,"data":[]}]}'
    refused map.tmj 'map.tmj:3: *limit*'
    data 'encoding="csv"' 1,1 11000
    refused map.tmx '*has 2 cells, but 11000 x 11000 needs 121000000'
    head -c 16 /dev/zero | gzip | packed gzip 11000
    refused map.tmx '*has 4 cells*'
}

@test "a small map that names a big file over and over" {
    { echo '{"type":"map","infinite":true,"layers":[]}' && head -c 8000000 /dev/zero | tr '\0' ' '; } >big.tmj
    jq -n '{maps: [range(250) | {fileName: "big.tmj"}]}' >many.world
    refused many.world 'many.world:*big.tmj: *pass the limit of 1536 MiB'
}

@test "XML entities are refused" {
    printf '<!DOCTYPE map [\n<!ENTITY a "aaaa"><!ENTITY b "&a;&a;">]>\n<map class="&b;"/>' >map.tmx
    refused map.tmx 'map.tmx:1: *XML entity*refused'
    printf '<!DOCTYPE map SYSTEM "map.dtd">\n<map class="&amp;&#65;&a;"/>' >map.tmx
    refused map.tmx "map.tmx:2: the XML entity 'a' is refused*"
    printf '<!DOCTYPE map SYSTEM "map.dtd">\n<map>&a;</map>' >map.tmx
    refused map.tmx "map.tmx:2: the XML entity 'a' is refused*"
    echo '<map>&a;</map>' >map.tmx
    refused map.tmx 'map.tmx:1: bad XML: undefined entity'
}

@test "nesting past the limit" {
    printf '<group>%.0s' $(seq 1000) | tmx
    refused map.tmx 'map.tmx:2: *deeper than the limit of 100'
    {
        printf '<group>%.0s' $(seq 97)
        echo '<objectgroup><object/></objectgroup>'
        printf '</group>%.0s' $(seq 97)
    } | tmx
    same collide list --count map.tmx <<<1
}

@test "broken XML names its cause" {
    sed '15a <<<<<<< HEAD' yard.tmx >map.tmx
    refused map.tmx 'map.tmx:16: a merge-conflict marker*'
    head -n 20 yard.tmx >map.tmx
    refused map.tmx 'map.tmx:21: *cut short*'
    objects $'<object name="caf\xe9 noir"/>'
    refused map.tmx 'map.tmx:3: is not valid UTF-8*'
    objects '<object></layer>'
    refused map.tmx 'map.tmx:3: bad XML: mismatched tag'
    sed s/UTF-8/KOI8-R/ yard.tmx >map.tmx
    refused map.tmx 'map.tmx:1: declares an encoding that cannot be read*'
    sed -i '3a =======' parts/ground.tsx
    sed -i '2a <<<<<<< ours' parts/ground.tsx
    refused yard.tmx 'yard.tmx:4: *parts/ground.tsx:3: a merge-conflict marker*'
}

@test "an object that cannot be read" {
    while IFS='|' read -r object message; do
        objects "$object"
        refused map.tmx "map.tmx:3: *$message*"
    done <<'EOF'
<object x="1,5"/>|x: *
<object rotation="nan"/>|rotation: *
<object x="2e9"/>|range
<object id="1.5"/>|expected a whole number
<object visible="maybe"/>|expected true, false, 1 or 0
<object><polygon points="0,0 1,5,2,5"/></object>|expected a point as x,y
<object><polygon points="0,0 1e999,0"/></object>|expected a point as x,y
<object><point/><ellipse/></object>|an object has one shape
<object><point/><point/></object>|the key 'point' is repeated
<object><properties><property value="1"/></properties></object>|lacks 'name'
EOF
}

@test "a layer that cannot be read" {
    while IFS='|' read -r layer message; do
        tmj "$layer"
        refused map.tmj "map.tmj:3: *$message*"
    done <<'EOF'
7|expected an object
{"name":"L"}|lacks 'type'
{"type":"group","name":[]}|expected a string
{"type":"objectgroup","objects":[],"objects":[]}|objects
{"type":"objectgroup","objects":[1]}|expected an object
{"type":"objectgroup","properties":1}|expected a list of properties
{"type":"objectgroup","objects":[{"polygon":true}]}|expected a list of points
{"type":"objectgroup","objects":[{"polygon":[{"x":1}]}]}|lacks 'y'
{"type":"tilelayer","width":-1,"data":[]}|expected a whole number from 0
{"type":"objectgroup"}|lacks 'objects'
{"type":"objectgroup","objects":null}|lacks 'objects'
{"type":"group"}|lacks 'layers'
{"type":"tilelayer"}|has neither 'data' nor 'chunks'
{"type":"tilelayer","width":2,"height":2,"chunks":[]}|has 0 cells
{"type":"tilelayer","chunks":[{"x":0,"y":0}]}|lacks 'width'
{"type":"tilelayer","chunks":[{"y":0,"width":1,"height":1,"data":[0]}]}|lacks 'x'
{"type":"objectgroup","objects":[{"polygon":null}]}|polygon: is null
{"type":"objectgroup","objects":[{"template":null}]}|template: is null
{"type":"objectgroup","objects":[{"polygon":[{"x":1,"y":1,"x":2}]}]}|the key is repeated
EOF
}

@test "a tileset that cannot be read or placed" {
    while IFS='|' read -r members message; do
        tmj '{"type":"objectgroup","objects":[{"gid":1}]}' "{$members}"
        refused map.tmj "map.tmj:[23]: *$message*"
    done <<'EOF'
"name":"t"|lacks 'firstgid'
"firstgid":1,"tilewidth":-1|may not be negative
"firstgid":1,"objectalignment":"middle"|unknown value 'middle'
"firstgid":1,"grid":{"orientation":"isometric"}|needs a width and a height
"firstgid":1,"source":null|lacks 'tilewidth'
"firstgid":1,"tiles":[{"id":0,"objectgroup":{}}]|lacks 'objects'
"firstgid":1,"tiles":1|expected a list of tiles
"firstgid":1,"tiles":[{"id":0},{"id":0}]|tile 0 is described twice
"firstgid":1,"tiles":{"first":{}}|the key is not a tile's id
"firstgid":1,"tiles":[{"id":0,"image":"a.png"}]|gives no size for tile 0
"firstgid":1,"tiles":[{"id":0,"objectgroup":{"objects":[{"template":"parts/crate.tx"}]}}]|cannot be a tile
EOF
}

@test "a grid that cannot be laid out" {
    local layer='<tileset firstgid="1" tilewidth="1" tileheight="1"/>
        <layer x="100000000" width="1" height="1"><data encoding="csv">1</data></layer>'
    while IFS='|' read -r attributes message; do
        tmx "$attributes" <<<"$layer"
        refused map.tmx "map.tmx:[13]: *$message*"
    done <<'EOF'
orientation="spherical"|unknown value 'spherical'
orientation="isometric"|needs a tilewidth and a tileheight
orientation="orthogonal"|needs a tilewidth and a tileheight
orientation="oblique" tilewidth="4" tileheight="4" skewx="4" skewy="4"|on one line
width="2000000000" height="1" tilewidth="16" tileheight="16"|the map's size: *range
tilewidth="16" tileheight="16"|range
EOF
}

@test "a broken project is an error for a map with classes" {
    printf '{\n"propertyTypes": [,]}' >game.tiled-project
    objects '<object/>'
    collide list map.tmx
    objects '<object type="door"/>'
    refused map.tmx "map.tmx:3: *class 'door': *game.tiled-project:2*"
}

@test "a map, layer or polygon that lacks the place for its geometry" {
    jq 'del(.layers)' yard.tmj >map.tmj
    refused map.tmj "map.tmj:1: lacks 'layers'"
    jq 'del(.layers[0].chunks)' infinite.tmj >map.tmj
    refused map.tmj "map.tmj:*: layers?0?: *neither 'data' nor 'chunks'"
    tmx 'infinite="1" tilewidth="1" tileheight="1"' <<<'<layer width="1" height="1">1</layer>'
    refused map.tmx "map.tmx:2: *neither 'data' nor 'chunks'"
    objects '<object><polygon/></object>'
    refused map.tmx "map.tmx:3: <polygon> lacks 'points'"
}

@test "what Tiled leaves out of XML, and null for a shape that an object lacks, are no faults" {
    tmx 'tiledversion="1.11.0" orientation="orthogonal" infinite="1" tilewidth="8" tileheight="8"' <<'EOF'
<tileset firstgid="1" tilewidth="8" tileheight="8"><transformations/><properties/><wangsets/>
 <tile id="0"><objectgroup/><animation><frame/></animation></tile></tileset>
<group/><objectgroup/><imagelayer><image/><properties/></imagelayer>
<layer width="2" height="2"><data encoding="base64" compression="zlib"/></layer>
<objectgroup><object id="1" gid="1"/></objectgroup>
EOF
    tmj '{"type":"objectgroup","data":[],"objects":[{"id":2,"width":1,"height":1,"polygon":null}]}'
    same boxes map.tmx map.tmj 2>message.txt <<<$'1 [0,-8,8,0]\n2 [0,0,1,1]'
    [ ! -s message.txt ]
}

@test "JSON that Tiled saved has lost a number that Tiled always writes" {
    tmj '{"type":"objectgroup","objects":[{"x":0,"y":0,"width":1,"height":1},
        {"x":0,"y":0,"template":"parts/zone.tj"}]}'
    jq '.tiledversion = "1.11.0"' map.tmj >saved.tmj
    same collide list --count saved.tmj <<<2
    for key in x y width height; do
        jq "del(.layers[0].objects[0].$key)" saved.tmj >map.tmj
        refused map.tmj "map.tmj:*objects?0?: lacks '$key'"
    done
    jq 'del(.orientation)' saved.tmj >map.tmj
    refused map.tmj "map.tmj:1: lacks 'orientation'"
}

@test "null for a number of geometry" {
    tmj '{"type":"group","offsetx":1,"offsety":1,"layers":[
        {"type":"tilelayer","x":0,"y":0,"startx":0,"starty":0,"width":1,"height":1,"data":[1]},
        {"type":"tilelayer","chunks":[{"x":0,"y":0,"width":1,"height":1,"data":[1]}]},
        {"type":"objectgroup","objects":[{"x":1,"y":1,"width":1,"height":1,"rotation":0,"gid":1},
            {"polygon":[{"x":0,"y":0}]}]}]}' \
        '{"firstgid":1,"tilewidth":8,"tileheight":8,"margin":0,"spacing":0,"tileoffset":{"x":1,"y":1},
        "grid":{"width":8,"height":8},"tiles":[{"id":0,"imagewidth":8,"imageheight":8,
        "objectgroup":{"objects":[{"x":1,"width":2}]}}]}'
    collide list map.tmj
    jq -c 'paths(numbers)' map.tmj >paths.txt
    (($(wc -l <paths.txt) > 30))
    while read -r path; do
        jq "setpath($path; null)" map.tmj >null.tmj
        refused null.tmj 'null.tmj:[1-9]*'
    done <paths.txt
}

@test "an unknown or misplaced element is not passed over in silence" {
    while IFS='|' read -r body element; do
        tmx <<<"$body"
        unread map.tmx "map.tmx:2: warning: <$element> has no meaning here"
        [ "$(grep -c warning: message.txt)" = 1 ]
    done <<'EOF'
<objectgrup><object/></objectgrup>|objectgrup
<imagelayer><object/></imagelayer>|object
<properties><objectgroup/></properties>|objectgroup
<objectgroup><object><ellipse><object/></ellipse></object></objectgroup>|object
<tileset firstgid="1" tilewidth="1" tileheight="1"><tiles/></tileset>|tiles
<tileset firstgid="1" tilewidth="1" tileheight="1"><tile id="0"><shape/></tile></tileset>|shape
EOF
}

@test "an unknown layer type is an error" {
    tmj '{"type":"objectgroop"}'
    refused map.tmj "map.tmj:3: *did you mean 'objectgroup'*"
}

@test "an unknown shape or a misplaced key is not passed over in silence" {
    while IFS='|' read -r layer message; do
        tmj "$layer"
        unread map.tmj "map.tmj:3: warning: *$message"
    done <<'EOF'
{"type":"imagelayer","objects":[{}]}|'objects' has no meaning here
{"type":"objectgroup","objects":[],"data":[1]}|'data' has no meaning here
{"type":"objectgroup","objects":[{"star":true}]}|'star' has no meaning here
{"type":"objectgroup","objects":[{"curve":[{"x":0,"y":0}]}]}|'curve' has no meaning here
EOF
    tmj '' '{"firstgid":1,"source":"parts/props.tsj","tiles":[{"id":0}]}'
    unread map.tmj "map.tmj:2: warning: the key 'tiles'"
}

@test "a finite map without a size" {
    tmx 'tilewidth="16" tileheight="16"' </dev/null
    unread map.tmx 'map.tmx:1: warning: *has no size'
}

@test "groups in JSON, at the limit and past it" {
    groups() {
        tmj "$(repeat "$1" '{"type":"group","name":"g","layers":[')
            {\"type\":\"objectgroup\",\"objects\":[{}]}$(repeat "$1" ']}')"
    }
    groups 100
    same collide list --count -s group=g map.tmj <<<1
    for depth in 101 108 490; do
        groups $depth
        refused map.tmj 'map.tmj:3: groups are nested deeper than the limit of 100'
    done
}

@test "groups and properties in XML, at the limit and past it" {
    tmx <<<"$(repeat 99 '<group>')$(repeat 99 '</group>')"
    collide check --strict map.tmx
    tmx <<<"$(repeat 100 '<group>')$(repeat 100 '</group>')"
    refused map.tmx 'map.tmx:2: *deeper than the limit of 100'
    items() {
        objects "<object><properties><property name='p' type='list'>$(repeat "$1" '<item type="list">')
            $(repeat "$1" '</item>')</property></properties></object>"
    }
    items 95
    same fields .properties.p map.tmx <<<"$(repeat 96 '[')$(repeat 96 ']')"
    items 96
    refused map.tmx 'map.tmx:3: *deeper than the limit of 100'
}

@test "a property in JSON, at the limit of nesting and past it" {
    nested() {
        tmj "{\"type\":\"objectgroup\",\"objects\":[{\"properties\":[{\"name\":\"p\",\"value\":$(
            repeat "$1" '['
        )$(repeat "$1" ']')}]}]}"
    }
    nested 993
    same collide list --count -s 'prop.p=*' map.tmj <<<1
    nested 994
    refused map.tmj 'map.tmj:3: *deeper than the limit of 1000*'
}

@test "a chain through templates, tilesets and their collision shapes, at the limit and past it" {
    echo '<template><tileset firstgid="1" source="2.tsx"/><object gid="1"/></template>' >1.tx
    echo '{"type":"tileset","tilewidth":4,"tileheight":4,
        "tiles":[{"id":0,"objectgroup":{"objects":[{"template":"3.tx"}]}}]}' >2.tsx
    for i in 3 4 5 6 7; do
        echo "<template><object template='$((i + 1)).tx'/></template>" >"$i.tx"
    done
    echo '<template><object width="2" height="1"/></template>' | tee 9.tx >8.tx
    objects '<object template="1.tx"/>'
    same boxes map.tmx <<<'1 [0,-4,2,-3]'
    echo '<template><object template="9.tx"/></template>' >8.tx
    refused map.tmx '*9.tx: *more than 8 deep'
    echo '<template><object template="1.tx"/></template>' >3.tx
    refused map.tmx '*1.tx: a cycle: *'
}

# classes COUNT MEMBERS: a project in which each class has those members, of the next class.
classes() {
    jq -n --argjson count "$1" --argjson names "$2" '{propertyTypes: [range($count) as $i |
        {name: "c\($i)", type: "class", useAs: ["property"], members: [$names[] |
        {name: ., type: "class", propertyType: "c\($i + 1)", value: {}}]}]}' >game.tiled-project
    objects '<object><properties><property name="p" type="class" propertytype="c0"/></properties></object>'
}

@test "classes within classes, at the limit and past it" {
    classes 100 '["m"]'
    same fields .properties.p map.tmx <<<"$(repeat 100 '{"m":'){}$(repeat 100 '}')"
    classes 101 '["m"]'
    refused map.tmx 'map.tmx:3: *classes are nested deeper than the limit of 100'
    classes 60 '["a", "b"]'
    refused map.tmx 'map.tmx:3: *the defaults of its class pass the limit of 16 MiB'
}

@test "thousands of huge ellipses, as objects or as the shapes of a tile" {
    local ellipses
    ellipses=$(repeat 7000 '<object width="40000" height="39000"><ellipse/></object>')
    objects "$ellipses"
    MEMORY_KB=2000000 refused map.tmx 'map.tmx:3: *pass the limit of 10000000 vertices'
    tmx <<<"<tileset firstgid='1' tilewidth='8' tileheight='8'><tile id='0'><objectgroup>$ellipses
        </objectgroup></tile></tileset><objectgroup><object gid='1'/></objectgroup>"
    MEMORY_KB=2000000 refused map.tmx 'map.tmx:3: *pass the limit of 10000000 vertices'
}

@test "a polygon past the limit is refused before there is room for its points" {
    objects "<object><polygon points='$(head -c 10000001 /dev/zero | tr '\0' ,)'/></object>"
    MEMORY_KB=150000 refused map.tmx 'map.tmx:3: *more than the limit of 10000000 vertices'
}

@test "a tile with many shapes, placed over and over" {
    tmx <<<"<tileset firstgid='1' tilewidth='8' tileheight='8'><tile id='0'><objectgroup>$(
        repeat 10000 '<object width="4" height="2"/>'
    )</objectgroup></tile></tileset><objectgroup>$(repeat 2000 '<object gid="1"/>')</objectgroup>"
    MEMORY_KB=2000000 refused map.tmx 'map.tmx:2: *pass the limit of 1536 MiB'
}

@test "a template with many points, placed over and over" {
    echo "<template><object><polyline points='$(
        seq 70000 | awk '{ printf "%d,%d ", $1, $1 % 2 }'
    )'/></object></template>" >big.tx
    objects "$(repeat 3000 '<object template="big.tx"/>')"
    MEMORY_KB=2000000 refused map.tmx 'map.tmx:3: *pass the limit of 1536 MiB'
}

@test "the parsed form of a world's map counts only while that map is read" {
    tmx <<<"$(repeat 1000 "<imagelayer $(printf 'a%d="" ' {1..100})/>")
        <objectgroup><object/></objectgroup>"
    jq -n '{maps: [range(200) | {fileName: "map.tmx", x: (64 * .), y: 0}]}' >many.world
    same collide list --count many.world <<<200
}

@test "different tiles in a layer, at the limit and past it" {
    different() {
        tmx <<<"<tileset firstgid='1' tilewidth='16' tileheight='16'/>
            <layer width='$1' height='1'><data encoding='csv'>$(seq -s, "$1")</data></layer>"
    }
    different 500000
    same collide list --count map.tmx <<<500000
    different 500001
    MEMORY_KB=2000000 refused map.tmx 'map.tmx:3: *more than the limit of 500000 different tiles'
}

@test "past ten thousand unknown elements, one warning stands for the rest" {
    repeat 20000 '<odd/>' | tmx
    run -1 collide list map.tmx
    [[ ${#lines[@]} == 10001 && ${lines[10000]} == *'is not listed' ]]
}
