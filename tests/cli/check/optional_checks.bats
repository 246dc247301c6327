#!/usr/bin/env bats
# The built-in checks that are off until they are asked for: dangling and degenerate.

load ../helpers
load ../maps

# found CHECK ARGUMENT...: the messages of that check alone.
found() {
    local check=$1 report
    shift
    report=$(collide check --json --enable "$check" --only "$check" "$@") || return
    jq -r '.. | .message? // empty' <<<"$report"
}

# finds CHECK FILE PATTERN...: there is one finding for each glob, in that order.
finds() {
    local check=$1 file=$2 messages pattern
    shift 2
    found "$check" "$file" >messages.txt
    cat messages.txt
    mapfile -t messages <messages.txt
    [[ ${#messages[@]} == "$#" ]] || return
    for pattern in "$@"; do
        # shellcheck disable=SC2053
        [[ ${messages[0]} == $pattern ]] || return
        messages=("${messages[@]:1}")
    done
}

# refers NAME ID: properties that hold one object reference.
refers() {
    echo "<properties><property name='$1' type='object' value='$2'/></properties>"
}

# reference ENTITY [LEVEL]: the value of an LDtk entity reference.
reference() {
    echo "{\"entityIid\":\"$1\",\"levelIid\":\"${2:-a}\"}"
}

# field TYPE VALUE
field() {
    echo "{\"__identifier\":\"to\",\"__type\":\"$1\",\"__value\":$2}"
}

# level IID ENTITY [FIELDS OF THE ENTITY] [FIELDS OF THE LEVEL]
level() {
    echo "{\"identifier\":\"L$1\",\"iid\":\"$1\",\"pxWid\":64,\"pxHei\":64,\"fieldInstances\":[${4:-}],
        \"layerInstances\":[{\"__type\":\"Entities\",\"entityInstances\":[{\"iid\":\"$2\",
        \"px\":[0,0],\"width\":8,\"height\":8,\"fieldInstances\":[${3:-}]}]}]}"
}

# ldtk LEVELS [LEVELS OF A SECOND WORLD]: writes game.ldtk.
ldtk() {
    echo "{\"jsonVersion\":\"1.5.3\",\"defs\":{},\"worlds\":[
        {\"identifier\":\"V\",\"worldLayout\":\"LinearVertical\",\"levels\":[$1]},
        {\"identifier\":\"W\",\"worldLayout\":\"LinearVertical\",\"levels\":[${2:-}]}]}" >game.ldtk
}

# tiles SHAPES: a map that uses tile 0, which has the shapes, as cells and as an object.
tiles() {
    tmx <<EOF
<tileset firstgid="1" name="t" tilewidth="16" tileheight="16"><tile id="0"><objectgroup>$1</objectgroup></tile>
<tile id="2"><objectgroup><object/></objectgroup></tile></tileset>
<layer name="A" width="4" height="1"><data encoding="csv">2,1,1,2147483649</data></layer>
<layer name="B" width="1" height="1"><data encoding="csv">1</data></layer>
<objectgroup><object id="1" gid="1" x="16" y="48"/></objectgroup>
EOF
}

@test "both are off unless asked for, and are warnings" {
    objects "<object id='1'>$(refers to 9)<polygon points='0,0 4,0 4,0 0,4'/></object>"
    same collide check --count --strict map.tmx <<<0
    same collide check --count --enable all map.tmx <<<2
    run -1 collide check --strict --enable dangling map.tmx
    echo '{"defaults": {"degenerate": true}, "rules": []}' >rules.json
    same collide check --count --rules rules.json map.tmx <<<1
}

@test "both can be rules, with a selector" {
    objects "<object id='1' class='a'>$(refers to 9)<polygon points='0,0 4,0 4,0 0,4'/></object>
        <object id='2' class='b'>$(refers to 1)</object><object id='3'>$(refers to 9)</object>"
    for check in dangling degenerate; do
        echo "{\"rules\": [{\"check\": \"$check\", \"select\": \"class=a\"}]}" >rules.json
        run -1 collide check --count --rules rules.json map.tmx
        [[ $output == 1 ]]
        echo "{\"rules\": [{\"check\": \"$check\", \"select\": \"class=b\"}]}" >rules.json
        collide check --rules rules.json map.tmx
    done
}

@test "dangling: only a property of type object is a reference, and 0 is none" {
    objects "<object id='1'>$(refers to 2)</object><object id='2'>$(refers to 0)</object>
        <object id='3'>$(refers to 9)</object><object id='4'>$(refers to '')</object>
        <object id='5'><properties><property name='to' type='int' value='9'/></properties></object>"
    finds dangling map.tmx "* 3 *has the property 'to', which refers to object 9, but the map has no such object"
}

@test "dangling: in classes and lists, with one finding for an item" {
    objects '<object id="1"><properties><property name="lock" type="class"><properties>
        <property name="keys" type="list"><item type="object" value="1"/><item type="int" value="7"/>
        <item type="object" value="8"/><item type="object" value="9"/></property>
        </properties></property></properties></object>'
    finds dangling map.tmx "*'lock.keys\[2\]', which refers to object 8, *; 1 more of its references leads nowhere"
}

@test "dangling: in JSON the project says which members of a class are references" {
    tmj '{"type":"objectgroup","objects":[{"id":1,"properties":[
        {"name":"p","type":"class","propertytype":"outer","value":{"in":{"count":7,"to":8}}}]},
        {"id":2,"properties":[{"name":"q","type":"list","value":[{"type":"object","value":9}]}]}]}'
    finds dangling map.tmj "*'q\[0\]', which refers to object 9*"
    echo '{"propertyTypes":[{"name":"outer","members":[{"name":"in","type":"class","propertyType":"inner","value":{}}]},
        {"name":"inner","members":[{"name":"count","type":"int","value":0},{"name":"to","type":"object","value":0}]}]}' \
        >game.tiled-project
    finds dangling map.tmj "*'p.in.to', which refers to object 8, but the map has no such object" "*'q\[0\]'*"
}

@test "dangling: from a template, unless the instance says otherwise" {
    echo "<template><object>$(refers to 9)</object></template>" >a.tx
    objects "<object id='1' template='a.tx'/><object id='2' template='a.tx'>$(refers to 1)</object>"
    finds dangling map.tmx '* 1 *object 9*'
}

@test "dangling: once for a map, a layer, and the cells of a tile" {
    tmx <<EOF
$(refers boss 7)<tileset firstgid="1" tilewidth="16" tileheight="16"><tile id="0">$(refers to 8)</tile></tileset>
<layer name="L" width="3" height="1">$(refers by 9)<data encoding="csv">1,1,2147483649</data></layer>
EOF
    finds dangling map.tmx "the map has the property 'boss'*" "cell L*has the property 'to'*" \
        "cell L*is in a layer with the property 'by'*"
}

@test "dangling: each map of a world has its own ids" {
    tmx <<<"<objectgroup><object id='5'/><object id='1'>$(refers to 5)</object></objectgroup>"
    mv map.tmx a.tmx
    tmx <<<"<objectgroup><object id='2'>$(refers to 5)</object></objectgroup>"
    echo '{"maps":[{"fileName":"a.tmx","x":0,"y":0},{"fileName":"map.tmx","x":64,"y":0}]}' >w.world
    finds dangling w.world '* 2 *object 5*'
}

@test "dangling: a target need not be selected" {
    objects "<object id='1'>$(refers to 2)</object><object id='2'/>"
    finds dangling 'map.tmx#id=1'
}

@test "dangling: LDtk references cross levels and worlds" {
    ldtk "$(level a one "$(field EntityRef "$(reference three c)")"),$(level b two "$(field EntityRef null)")" \
        "$(level c three "$(field 'Array<EntityRef>' "[$(reference two b),null,$(reference gone)]")" \
            "$(field EntityRef "$(reference lost)")")"
    finds dangling game.ldtk "level Lc has the field 'to', which refers to entity lost, but *" \
        "*three*has the field 'to\[2\]', which refers to entity gone, but the project has no such entity"
}

@test "dangling: nothing is known of a level that could not be read" {
    ldtk "$(level a one "$(field 'Array<EntityRef>' "[$(reference two b),$(reference gone a)]")"),
        {\"identifier\":\"Lb\",\"iid\":\"b\",\"externalRelPath\":\"missing.ldtkl\"}"
    run -2 collide check --enable dangling game.ldtk
    [[ $output == *"'to[1]', which refers to entity gone, but the project has no such entity"* ]]
    [[ $output != *'more of its references'* ]]
}

@test "degenerate: a vertex twice in a row, or first and last" {
    objects '<object id="1" x="10" y="10" rotation="90"><polygon points="0,0 4,0 4,0 4,4 4,4"/></object>
        <object id="2" x="20"><polygon points="0,0 4,0 4,4 0,0"/></object>
        <object id="3"><polygon points="0,0 4,0 4,4 0,0 -4,0 -4,-4"/></object>
        <object id="4"><polyline points="0,0 4,0 4,0 0,0"/></object><object id="5"/>'
    finds degenerate map.tmx '* 1 *has the same vertex twice in a row at 10,14' '* 2 * at 20,0'
}

@test "degenerate: each instance of a template" {
    echo '<template><object><polygon points="0,0 4,0 4,0 0,4"/></object></template>' >a.tx
    objects '<object id="1" template="a.tx"/><object id="2" x="8" template="a.tx"/>'
    finds degenerate map.tmx '* at 4,0' '* at 12,0'
}

@test "degenerate: once for a tile that is used, whatever its flips and layers" {
    tiles '<object width="8" height="8"/><object x="3" y="5"/>'
    finds degenerate map.tmx "cell A\[1,0\] *is tile 0 of the tileset 't', with a collision shape that has no size at 19,5"
    tiles '<object x="1"><polygon points="0,0 4,0 4,0 0,4"/></object>'
    finds degenerate map.tmx '*a collision shape that has the same vertex twice in a row at 21,0'
    tiles '<object width="8" height="8"/><object x="2"><polygon points=""/></object>'
    finds degenerate map.tmx '*has no size at 16,0'
    tiles '<object width="8"/><object x="3" y="5"><point/></object>'
    finds degenerate map.tmx
}

@test "degenerate: the plain cells of an isometric map are sound" {
    tmx 'orientation="isometric" width="1" height="1" tilewidth="16" tileheight="8"' <<'EOF'
<tileset firstgid="1" tilewidth="16" tileheight="8"/><layer width="1" height="1"><data encoding="csv">1</data></layer>
EOF
    finds degenerate map.tmx
}

@test "degenerate: a shape that a rules file replaces is not looked at" {
    tiles '<object x="3" y="5"/>'
    echo '{"shapes": [{"select": "*", "shape": "rect:0,0,4,4"}], "rules": [{"check": "degenerate"}]}' >rules.json
    same collide check --count --rules rules.json map.tmx <<<0
}

@test "degenerate: a ring of WKT or GeoJSON closes by rule, and one of ours does not" {
    cat >scene.txt <<'EOF'
POLYGON ((0 0, 4 0, 0 4, 0 0))
POLYGON ((10 0, 19 0, 10 9, 10 0), (11 1, 13 1, 13 1, 11 3, 11 1))
{"type":"Polygon","coordinates":[[[20,0],[24,0],[20,4],[20,0]]]}
{"type":"Polygon","coordinates":[[[30,0],[34,0],[30,4],[30,0],[30,0]]]}
polygon:40,0 44,0 40,4 40,0
{"name":"a","type":"polygon","x":50,"y":0,"points":[[0,0],[4,0],[4,0],[0,4]]}
LINESTRING (60 0, 64 0, 64 0, 60 4)
EOF
    finds degenerate scene.txt '* 2 *row at 13,1' '* 4 *row at 30,0' '* 5 *row at 40,0' '* 6 *row at 54,0'
}
