#!/usr/bin/env bats
# What is read from Tiled's files, and where it is placed.

load ../helpers
load ../maps

setup() {
    cp -R "$FIXTURES"/tiled/. .
}

GROUND='<tileset firstgid="1" source="parts/ground.tsx"/>'

# cells ATTRIBUTES GIDS: a 2 x 2 map of 32 x 16 cells, whose tile 2 has a 4 x 2 shape at 0,0.
cells() {
    tmx "width='2' height='2' tilewidth='32' tileheight='16' $1" <<EOF
<tileset firstgid="1" tilewidth="32" tileheight="16" tilecount="2">
 <tile id="1"><objectgroup><object width="4" height="2"/></objectgroup></tile>
</tileset>
<layer name="L" width="2" height="2"><data encoding="csv">$2</data></layer>
EOF
}

# on_map ID: @bounds holds that object.
on_map() {
    collide check --select "id=$1" --always inside --against @bounds map.tmx
}

@test "every kind of object, and cells with and without shapes" {
    same fields '.id, .kind, .layer, .bbox' yard.tmx <<'EOF'
Walls[0,0] cell Walls [0,0,16,16]
Walls[2,0] cell Walls [33,2,41,5]
Walls[1,1] cell Walls [16,24,30,32]
1 rect Things [1,2,4,6]
2 ellipse Things [10,0,18,4]
3 capsule Things [20,0,24,10]
4 polygon Things [31,2,35,6]
5 polyline Things [40,5,44,7]
6 point Things [7,20,7,20]
7 text Things [0,24,12,30]
8 tile Things [32,24,40,32]
9 tile Things [0,4,10,16]
10 rect Things [20,12,24,20]
11 rect Deep [9,2.5,10,3.5]
EOF
}

@test "TMX and JSON give the same items" {
    fields 'del(.file, .line)' yard.tmx | same fields 'del(.file, .line)' yard.tmj
}

@test "each item has its line, and a cell that of its row" {
    same fields .line -s 'id=Walls*|1|11' yard.tmx < <(printf '%s\n' 10 10 11 16 50)
    same fields .line -s 'id=Walls*|1|11' yard.tmj < <(printf '%s\n' 5 5 6 11 36)
}

@test "properties have their types" {
    same fields .properties -s id=1 yard.tmx <<'EOF'
{"body":{"fixed":false,"mass":2.5},"keys":[4,"gold"],"locked":true,"note":"two\nlines","pin":"007","speed":1.5,"target":5,"tint":"#ff102030"}
EOF
    same fields .id -s prop.locked=true,prop.speed=1.5,prop.pin=007 yard.tmx <<<1
}

@test "empty properties, repeated ones, and text that is not of its type" {
    objects '<object id="1"><properties><property name="z" value="1"/><property name="z" value="2"/>
        <property name="c" type="class"/><property name="l" type="list"/><property name="e" value=""/>
        <property name="n" type="int" value="many"/><property name="b" type="bool" value="1"/>
        </properties></object>'
    same fields .properties map.tmx <<<'{"b":true,"c":{},"e":"","l":[],"n":"many","z":"2"}'
}

@test "a cell has its tile's class and properties, and its layer's" {
    same fields '.id, .class, .properties' -s prop.solid=true,layerprop.collides=true yard.tmx \
        <<<'Walls[2,0] ledge {"grip":0.5,"solid":true}'
}

@test "a cell is its shapes, not their box" {
    collide query -q point:20,30 -s layer=Walls yard.tmx
    collide query -q point:28,28 -s layer=Walls yard.tmx
    run -1 collide query -q point:25,28 -s layer=Walls yard.tmx
}

@test "groups are known by name, and hide what they hold" {
    same fields .id -s group=Outer,group=Inner yard.tmx <<<11
    same fields .id -s visible=false yard.tmx < <(printf '%s\n' 10 11)
}

@test "objects turn clockwise about their x and y" {
    objects '<object id="1" x="10" y="10" width="4" height="2" rotation="90"/>
        <object id="2" x="10" y="10" width="4" height="2" rotation="-180"/>
        <object id="3" width="2" height="2" rotation="30"/>
        <object id="4" width="8" height="2" rotation="270"><capsule/></object>'
    same boxes map.tmx <<'EOF'
1 [8,10,10,14]
2 [6,8,10,10]
3 [-1,0,1.732050808,2.732050808]
4 [0,-8,2,0]
EOF
}

@test "a size may be negative or 0" {
    objects '<object id="1" x="5" y="5" width="-4" height="-2"/>
        <object id="2" x="5" y="5" width="-4" height="2"><ellipse/></object>
        <object id="3" x="5" y="5" width="-6" height="-2"><capsule/></object>
        <object id="4" x="5" y="5" rotation="45"/>'
    same fields '.kind, .bbox' map.tmx <<'EOF'
rect [1,3,5,5]
ellipse [1,5,5,7]
capsule [-1,3,5,5]
rect [5,5,5,5]
EOF
}

@test "edges saved flush at thirds of a pixel stay flush" {
    tmj '{"type":"objectgroup","offsetx":0.333333333333333,"objects":[
        {"id":1,"x":10.3333333333333,"width":5.33333333333333,"height":1},
        {"id":2,"x":15.6666666666667,"width":1,"height":1}]}'
    [ "$(collide pairs --json map.tmj | jq -r .contact)" = touches ]
}

@test "all eight flips of a cell, and a stray fourth flag" {
    for flags in 0 8 4 12 2 10 6 14 1; do
        echo "<layer name='$flags' width='1' height='1'><data encoding='csv'>$((flags << 28 | 2))</data></layer>"
    done | cat <(echo "$GROUND") - | tmx
    same fields '.layer, .bbox' map.tmx <<'EOF'
0 [1,2,9,5]
8 [7,2,15,5]
4 [1,11,9,14]
12 [7,11,15,14]
2 [2,1,5,9]
10 [11,1,14,9]
6 [2,7,5,15]
14 [11,7,14,15]
1 [1,2,9,5]
EOF
}

@test "a big tile grows up and right, moves by its offset, and keeps its corner when swapped" {
    tmx <<'EOF'
<tileset firstgid="1" tilewidth="32" tileheight="48"><tileoffset x="1" y="2"/></tileset>
<layer name="L" x="1" width="2" height="1"><data encoding="csv">1,536870913</data></layer>
EOF
    same boxes map.tmx <<'EOF'
L[1,0] [17,-30,49,18]
L[2,0] [33,-14,81,18]
EOF
}

@test "tiles drawn at the grid's size, stretched or fitted" {
    tmx <<'EOF'
<tileset firstgid="1" tilewidth="64" tileheight="32" tilecount="1" tilerendersize="grid"/>
<tileset firstgid="2" tilewidth="64" tileheight="32" tilerendersize="grid" fillmode="preserve-aspect-fit"/>
<layer name="L" width="2" height="1"><data encoding="csv">1,2</data></layer>
EOF
    same boxes map.tmx <<'EOF'
L[0,0] [0,0,16,16]
L[1,0] [16,4,32,12]
EOF
}

@test "a tile object's shapes are scaled, flipped and turned with it" {
    tmx <<EOF
$GROUND
<objectgroup><object id="1" gid="2" x="0" y="16" width="32" height="16"/>
<object id="2" gid="2147483650" x="0" y="16" width="32" height="16"/>
<object id="3" gid="2" rotation="90"/></objectgroup>
EOF
    same fields '.class, .bbox' map.tmx <<'EOF'
ledge [2,2,18,5]
ledge [14,2,30,5]
ledge [11,1,14,9]
EOF
}

@test "each alignment of tile objects" {
    while read -r alignment box; do
        tmx <<<"<tileset firstgid='1' tilewidth='4' tileheight='2' objectalignment='$alignment'/>
            <objectgroup><object gid='1'/></objectgroup>"
        same fields .bbox map.tmx <<<"$box"
    done <<'EOF'
unspecified [0,-2,4,0]
topleft [0,0,4,2]
top [-2,0,2,2]
topright [-4,0,0,2]
left [0,-1,4,1]
center [-2,-1,2,1]
right [-4,-1,0,1]
bottomleft [0,-2,4,0]
bottom [-2,-2,2,0]
bottomright [-4,-2,0,0]
EOF
}

@test "in a collection of images each tile has its own size" {
    tmx <<'EOF'
<tileset firstgid="20" source="parts/props.tsj"/>
<tileset firstgid="1" tilecount="0"/>
<tileset firstgid="1" tilewidth="99" tileheight="99"><tile id="0"><image source="a.png"/></tile></tileset>
<objectgroup><object gid="20"/><object gid="27"/><object gid="1" width="3" height="5"/></objectgroup>
EOF
    same boxes map.tmx <<'EOF'
1 [0,-24,20,0]
2 [0,-8,32,0]
3 [0,-5,3,0]
EOF
}

@test "an instance takes from its template what it does not state" {
    tmx <<EOF
$GROUND
<objectgroup>
<object id="1" template="parts/crate.tx"/>
<object id="2" template="parts/crate.tx" name="big" class="barrel" width="20" height="20">
 <properties><property name="from" value="object"/></properties></object>
<object id="3" template="parts/crate.tx" gid="1" width="99"/>
<object id="4" template="parts/zone.tj" rotation="0" visible="1"><ellipse/></object>
</objectgroup>
EOF
    same fields '.name, .class, .kind, .bbox, .properties' -s visible=true map.tmx <<'EOF'
crate box tile [0,-12,10,0] {"from":"template","weight":3}
big barrel tile [0,-20,20,0] {"from":"object","weight":3}
crate  tile [0,-12,10,0] {"from":"template"}
zone trigger ellipse [0,0,8,4] {}
EOF
}

@test "a tileset is the same one by any path" {
    tmx <<'EOF'
<tileset firstgid="5" source="./parts/../parts/props.tsj"/>
<objectgroup><object id="1" template="parts/crate.tx"/>
<object id="2" template="parts/crate.tx" gid="5"/>
<object id="3" template="parts/crate.tx" gid="2147483653"/></objectgroup>
EOF
    echo '{"rules":[{"name":"twice","check":"duplicates"}]}' >rules.json
    [ "$(collide check --json --rules rules.json map.tmx | jq -c .ids)" = '[1,2]' ]
}

@test "class defaults come from the nearest project, and yield to all else" {
    mkdir -p game/levels
    cp -R parts game/levels
    echo '{"propertyTypes":[{"name":"box","members":[{"name":"far","value":1}]}]}' >far.tiled-project
    cat >game/game.tiled-project <<'EOF'
{"folders": ["."], "propertyTypes": [
 {"name": "Mood", "type": "enum", "values": ["calm"]},
 {"name": "box", "type": "class", "useAs": ["object", "tile"], "members": [
  {"name": "solid", "type": "bool", "value": true}, {"name": "weight", "type": "int", "value": 9}]},
 {"name": "floor", "type": "class", "useAs": ["layer"],
  "members": [{"name": "wet", "type": "bool", "value": true}]}]}
EOF
    tmx <<'EOF'
<tileset firstgid="1" source="parts/props.tsj"/>
<layer name="L" class="floor" width="1" height="1"><data encoding="csv">1</data></layer>
<objectgroup><object id="1" type="box"/><object id="2" type="floor"/></objectgroup>
EOF
    mv map.tmx game/levels
    cd game/levels
    same fields .properties map.tmx <<'EOF'
{"from":"tile","solid":true,"weight":3}
{"solid":true,"weight":9}
{}
EOF
    same fields .id -s layerprop.wet=true map.tmx <<<'L[0,0]'
}

@test "of several projects in a folder the first is read, with a warning" {
    echo '{"propertyTypes":[{"name":"box","members":[{"name":"from","value":"a"}]}]}' >a.tiled-project
    echo '{}' >b.tiled-project
    objects '<object type="box"/>'
    same fields .properties map.tmx <<<'{"from":"a"}' 2>message.txt
    grep 'a.tiled-project:1: warning: .* several projects' message.txt
}

@test "every encoding of layer data" {
    for name in csv xml plain zlib gzip zstd; do
        printf '%s\n' "${name}[0,0] [0,0,16,16]" "${name}[1,1] [23,18,31,21]"
    done >expected.txt
    same boxes encodings.tmx <expected.txt
    grep -v xml expected.txt | same boxes encodings.tmj
}

@test "a layer with more kinds of cell than are remembered at once" {
    tmx <<<"<tileset firstgid='1' tilewidth='16' tileheight='16'><tile id='2999' type='last'/></tileset>
        <layer name='L' width='3001' height='2'><data encoding='csv'>$(seq -s, 0 3000),$(seq -s, 0 3000)</data></layer>"
    same collide list --count map.tmx <<<6000
    same fields .id -s class=last map.tmx < <(printf '%s\n' 'L[3000,0]' 'L[3000,1]')
}

@test "chunks of an infinite map lie where they say" {
    for map in infinite.tmx infinite.tmj; do
        same boxes $map <<'EOF'
Walls[-1,-1] [-16,-16,0,0]
Walls[100,0] [1600,0,1616,16]
Walls[100,1] [1601,18,1609,21]
EOF
    done
}

@test "data that is not in chunks begins at startx and starty" {
    tmj '{"type":"tilelayer","name":"L","startx":-2,"starty":3,"width":1,"height":1,"data":[1]}' \
        '{"firstgid":1,"tilewidth":16,"tileheight":16}'
    same boxes map.tmj <<<'L[-2,3] [-32,48,-16,64]'
}

@test "JSON from before Tiled 1.2" {
    same fields '.id, .bbox, .properties' old.json <<'EOF'
Walls[0,0] [0,0,16,16] {"soft":true}
Walls[1,0] [16,8,32,16] {"solid":true}
1 [1,1,3,3] {"life":3,"who":"cat"}
2 [0,16,16,32] {"soft":true}
EOF
}

@test "isometric cells are diamonds, unless they have shapes" {
    cells "orientation='isometric'" 1,1,1,2
    same boxes map.tmx <<'EOF'
L[0,0] [16,0,48,16]
L[1,0] [32,8,64,24]
L[0,1] [0,8,32,24]
L[1,1] [16,16,20,18]
EOF
    [ "$(collide query --json point:20,15 map.tmx | jq -r .id)" = 'L[0,1]' ]
}

@test "isometric objects are projected, but tiles and text stay upright" {
    tmx "orientation='isometric' width='2' height='2' tilewidth='32' tileheight='16'" <<'EOF'
<tileset firstgid="1" tilewidth="8" tileheight="4"/>
<objectgroup><object id="1" width="32" height="32"/>
<object id="2" x="16" width="16" height="16" rotation="90"/>
<object id="3" x="16" y="16" gid="1"/>
<object id="4" x="16" y="16" width="8" height="4"><text/></object>
<object id="5" x="-8" y="8"/></objectgroup>
EOF
    same boxes map.tmx <<'EOF'
1 [0,0,64,32]
2 [32,-8,48,24]
3 [28,12,36,16]
4 [32,16,40,20]
5 [16,0,16,0]
EOF
    on_map 1
    run -1 on_map 5
}

@test "collision shapes on an isometric grid" {
    tmx <<'EOF'
<tileset firstgid="1" tilewidth="32" tileheight="40"><grid orientation="isometric" width="32" height="16"/>
 <tile id="0"><objectgroup><object width="16" height="16"/></objectgroup></tile></tileset>
<layer name="L" width="1" height="1"><data encoding="csv">1</data></layer>
EOF
    same boxes map.tmx <<<'L[0,0] [0,0,32,16]'
    run -1 collide query point:1,1 map.tmx
}

@test "staggered and hexagonal cells, on each axis and index" {
    while read -r orientation axis index expected; do
        cells "orientation='$orientation' hexsidelength='8' staggeraxis='$axis' staggerindex='$index'" 1,0,0,1
        [ "$(fields .bbox map.tmx | xargs)" = "$expected" ]
        collide check --select kind=cell --always inside --against @bounds map.tmx
    done <<'EOF'
staggered y odd [0,0,32,16] [48,8,80,24]
staggered y even [16,0,48,16] [32,8,64,24]
staggered x odd [0,0,32,16] [16,24,48,40]
staggered x even [0,8,32,24] [16,16,48,32]
hexagonal y odd [0,0,32,16] [48,12,80,28]
hexagonal y even [16,0,48,16] [32,12,64,28]
hexagonal x odd [0,0,32,16] [20,24,52,40]
hexagonal x even [0,8,32,24] [20,16,52,32]
EOF
}

@test "neighbouring hexagons touch and do not overlap" {
    cells "orientation='hexagonal' hexsidelength='8'" 1,1,1,1
    same collide pairs --count -s kind=cell -r touches map.tmx <<<5
    run -1 collide pairs -s kind=cell -r overlaps map.tmx
}

@test "on a hexagonal map the flags turn a tile by 60 and 120 degrees" {
    cells "orientation='hexagonal' hexsidelength='8'" $((3 << 28 | 2)),0,0,0
    same fields .bbox map.tmx <<<'[28,14,32,16]'
    cells "orientation='hexagonal' hexsidelength='8'" $((2 << 28 | 2)),0,0,0
    same fields '.bbox[1]' map.tmx <<<-9.856406461
}

@test "an oblique map shears its objects and its grid, but not its tiles" {
    tmx "orientation='oblique' width='2' height='2' tilewidth='16' tileheight='16' skewx='8'" <<EOF
$GROUND
<layer name="L" width="2" height="2"><data encoding="csv">0,0,0,1</data></layer>
<objectgroup><object id="1" width="32" height="32"/><object id="2" x="-4" y="16"/></objectgroup>
EOF
    same boxes map.tmx <<'EOF'
L[1,1] [32,16,48,32]
1 [0,0,48,32]
2 [4,16,4,16]
EOF
    on_map 1
    run -1 on_map 2
}

@test "the tileset of automapping rules needs no file" {
    tmx <<<'<tileset firstgid="1" source=":/automap-tiles.tsx"/>
        <layer name="L" width="1" height="1"><data encoding="csv">3</data></layer>'
    same boxes map.tmx <<<'L[0,0] [0,0,16,16]'
}

@test "what is passed over or lost gets a warning" {
    objects '<object id="1"><star/></object>
        <object id="2" width="1e-12" height="1"/>
        <object id="3"><polygon points=""/></object>'
    collide list map.tmx 2>message.txt
    grep 'map.tmx:3: warning: <star> has no meaning here' message.txt
    grep 'map.tmx:4: warning: .* collapses' message.txt
    grep 'map.tmx:5: warning: the shape has no points' message.txt
}

@test "a TMX gives the same items however it is saved" {
    boxes yard.tmx >expected.txt
    sed 's/$/\r/' yard.tmx >crlf.tmx
    printf '\xef\xbb\xbf' | cat - yard.tmx >bom.tmx
    printf '\n\n' | cat - yard.tmx >blank.tmx
    sed s/UTF-8/UTF-16/ yard.tmx | iconv -t UTF-16 >utf16.tmx
    iconv -t UTF-16BE yard.tmx >big-endian.tmx
    sed 's|parts/|parts\\|' yard.tmx >backslash.tmx
    sed '1a <!DOCTYPE map SYSTEM "map.dtd">' yard.tmx >doctype.tmx
    mkfifo map.dtd # to open it would hang
    cp -R parts 'pièces à part'
    sed 's|parts/|pièces à part/|' yard.tmx >accents.tmx
    sed s/UTF-8/ISO-8859-1/ accents.tmx | iconv -f UTF-8 -t ISO-8859-1 >latin1.tmx
    for name in crlf bom blank utf16 big-endian backslash doctype accents latin1; do
        same boxes $name.tmx <expected.txt
    done
    same fields .line -s id=1 blank.tmx <<<18
}

@test "numbers and booleans may stand in quotes" {
    jq 'walk(if type == "number" or type == "boolean" then tostring else . end)' yard.tmj >quoted.tmj
    boxes yard.tmj | same boxes quoted.tmj
    same fields '.properties.speed + 1' -s prop.locked=true quoted.tmj <<<2.5
}

@test "big layers, one after another and from one map of a world to the next" {
    # shellcheck disable=SC2016 # a variable of jq
    local layer='{type: "tilelayer", $name, width: 1024, height: 512, data: ([range(524287) | 0] + [2])}'
    tmj "$(jq -nc "(\"A\", \"B\") as \$name | $layer" | paste -sd,)" '{"firstgid":1,"source":"parts/ground.tsx"}'
    echo '{"maps":[{"fileName":"map.tmj"},{"fileName":"map.tmj","y":1}]}' >big.world
    same boxes big.world <<'EOF'
A[1023,511] [16369,8178,16377,8181]
B[1023,511] [16369,8178,16377,8181]
A[1023,511] [16369,8179,16377,8182]
B[1023,511] [16369,8179,16377,8182]
EOF
}

@test "a number that is given as text prints as JSON allows" {
    local text properties='' i=0
    for text in +5 .5 -.5 5. 007 ' 5' '5 ' 1.e2 1e+2 -0.50; do
        properties+="<property name='p$((i++))' type='float' value='$text'/>"
    done
    objects "<object><properties>$properties</properties></object>"
    collide list --json map.tmx |
        grep -F '{"p0":5,"p1":0.5,"p2":-0.5,"p3":5,"p4":7,"p5":5,"p6":5,"p7":100,"p8":1e+2,"p9":-0.50}'
}

# grown GID...: a map with those tiles of a tileset that is stated to have two.
grown() {
    echo '<tileset name="rock" tilewidth="16" tileheight="16" margin="2" spacing="1" tilecount="2">
        <image source="rock.png" width="35" height="18"/></tileset>' >parts/rock.tsx
    tmx <<EOF
<tileset firstgid="1" source="parts/rock.tsx"/>
<layer name="L" width="$#" height="1"><data encoding="csv">$(tr " " , <<<"$*")</data></layer>
<objectgroup><object gid="$1"/></objectgroup>
EOF
}

@test "a tile past the stated size of a picture is plain, with one warning for the tileset and map" {
    grown 3 9 1
    cp map.tmx other.tmx
    echo '{"maps":[{"fileName":"map.tmx"},{"fileName":"other.tmx","y":64}]}' >both.world
    same boxes map.tmx <<<$'L[0,0] [0,0,16,16]\nL[1,0] [16,0,32,16]\nL[2,0] [32,0,48,16]\n1 [0,-16,16,0]'
    for picture in absent text fifo; do
        rm -f parts/rock.png
        [[ $picture != text ]] || echo 'this is long enough, but no picture' >parts/rock.png
        [[ $picture != fifo ]] || mkfifo parts/rock.png
        timeout 60 collide list both.world 2>message.txt
        same grep -o "[a-z]*.tmx:3: warning: the tileset 'rock'" message.txt <<'EOF'
map.tmx:3: warning: the tileset 'rock'
other.tmx:3: warning: the tileset 'rock'
EOF
        [ "$(wc -l <message.txt)" = 2 ]
    done
}

@test "the header of a PNG decides, with margin and spacing, which tiles there are" {
    grown 6
    png parts/rock.png 52 35
    same collide list --count map.tmx 2>message.txt <<<2
    [ ! -s message.txt ]
    cp parts/rock.png before.png
    run -2 collide draw -o parts/rock.png map.tmx
    cmp before.png parts/rock.png
    png parts/rock.png 51 35
    refused map.tmx "map.tmx:3: *unknown gid 6: the tileset 'rock' has no tile 5"
    grown 2
    png parts/rock.png 1 1
    same collide list --count map.tmx <<<2
}

body_project() {
    cat >"$1" <<EOF
{"propertyTypes": [
 {"name": "crate", "type": "class", "useAs": ["object"], "members": [
  {"name": "body", "type": "class", "propertyType": "Body", "value": {"mass": 9}}]},
 {"name": "Body", "type": "class", "useAs": ["property"], "members": [
  {"name": "mass", "type": "int", "value": $2},
  {"name": "self", "type": "class", "propertyType": "Body", "value": {}},
  {"name": "skin", "type": "class", "propertyType": "Skin", "value": {"grip": 2}}]},
 {"name": "Skin", "type": "class", "members": [
  {"name": "grip", "type": "int", "value": 0}, {"name": "wet", "type": "bool", "value": false}]}]}
EOF
}

@test "a class property has the members that its project gives by default" {
    body_project game.tiled-project 1
    objects '<object><properties><property name="a" value="first"/>
        <property name="body" type="class" propertytype="Body"/></properties></object>
        <object><properties><property name="body" type="class" propertytype="Body"><properties>
            <property name="old" value="x"/><property name="skin" type="class" propertytype="Skin">
            <properties><property name="wet" type="bool" value="true"/></properties>
        </property></properties></property></properties></object>
        <object><properties><property name="l" type="list"><item type="class" propertytype="Skin"/>
        </property><property name="u" type="class" propertytype="Unknown"/></properties></object>
        <object type="crate"/>'
    tmj '{"type":"objectgroup","objects":[
        {"properties":[{"name":"a","value":"first"},
            {"name":"body","type":"class","propertytype":"Body","value":{}}]},
        {"properties":[{"name":"body","type":"class","propertytype":"Body",
            "value":{"old":"x","skin":{"wet":true}}}]},
        {"properties":[{"name":"l","type":"list","value":[{"type":"class","propertytype":"Skin","value":{}}]},
            {"name":"u","type":"class","propertytype":"Unknown","value":{}}]},
        {"type":"crate"}]}'
    for map in map.tmx map.tmj; do
        same fields .properties $map <<'EOF'
{"a":"first","body":{"mass":1,"skin":{"grip":2,"wet":false}}}
{"body":{"mass":1,"skin":{"grip":0,"wet":true},"old":"x"}}
{"l":[{"grip":0,"wet":false}],"u":{}}
{"body":{"mass":9,"skin":{"grip":2,"wet":false}}}
EOF
    done
}

@test "a shared tileset takes its defaults from the project of each map" {
    echo '<tileset tilewidth="1" tileheight="1"><tile id="0"><properties>
        <property name="body" type="class" propertytype="Body"/></properties></tile></tileset>' >shared.tsx
    echo '<template><tileset firstgid="1" source="shared.tsx"/><object gid="1"/></template>' >shared.tx
    objects '<object template="../shared.tx"/>'
    for mass in 1 2; do
        mkdir $mass
        body_project $mass/game.tiled-project $mass
        cp map.tmx $mass
    done
    echo '{"maps":[{"fileName":"1/map.tmx"},{"fileName":"2/map.tmx"},{"fileName":"1/map.tmx"}]}' >all.world
    same fields .properties.body.mass 1/map.tmx 2/map.tmx all.world < <(printf '%s\n' 1 2 1 2 1)
}

@test "maps that share files give together what they give alone, with any number of threads" {
    local maps=() name i
    sed 's|<tile id="1"|<odd/>&|' parts/ground.tsx >parts/odd.tsx
    sed 's|width="8"|width="x"|' parts/ground.tsx >parts/bad.tsx
    for i in 1 2 3 4; do
        for name in ground odd bad; do
            sed "s|parts/ground|$(repeat "$i" ./)parts/$name|" yard.tmx >"$name$i.tmx"
            maps+=("$name$i.tmx")
        done
    done
    for name in "${maps[@]}"; do
        collide list --json "$name" || true
    done >alone.txt 2>alone-messages.txt
    [ "$(grep -c 'odd.tsx:4: warning' alone-messages.txt)" = 4 ]
    [ "$(grep -c 'bad.tsx:10: ' alone-messages.txt)" = 4 ]
    for i in 1 5; do
        run -2 --separate-stderr collide list --json --threads "$i" "${maps[@]}"
        diff alone.txt - <<<"$output"
        # shellcheck disable=SC2154 # set by run
        diff alone-messages.txt - <<<"$stderr"
    done
}
