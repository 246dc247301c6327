#!/usr/bin/env bats
# What the readers keep for mapprop, tileset and tile.

load ../helpers
load ../maps

ids() {
    fields .id -s "$@"
}

project() {
    echo "{\"propertyTypes\":[{\"name\":\"cave\",\"type\":\"class\",\"useAs\":[\"$1\"],\"members\":[$2]}]}" \
        >game.tiled-project
}

cave() {
    tmx 'class="cave" width="1" height="1" tilewidth="8" tileheight="8"' <<'EOF'
<properties><property name="music" value="drip"/></properties><objectgroup><object id="1"/></objectgroup>
EOF
}

# level MEMBERS: an LDtk level with the entity "e", in a file of its own.
level() {
    echo '{"jsonVersion":"1.5.3","defs":{},"levels":[{"identifier":"A","pxWid":8,"pxHei":8,
        "externalRelPath":"a.ldtkl"}]}' >game.ldtk
    echo "{$1,\"layerInstances\":[{\"__type\":\"Entities\",\"entityInstances\":[
        {\"iid\":\"e\",\"px\":[0,0],\"width\":4,\"height\":4}]}]}" >a.ldtkl
}

@test "a map's properties take the defaults of its class" {
    cave
    project map '{"name":"dark","type":"bool","value":true},{"name":"music","value":"none"}'
    same ids mapprop.dark=true,mapprop.music=drip map.tmx <<<1
    project object '{"name":"dark","type":"bool","value":true}'
    same ids mapprop.dark!=true map.tmx <<<1
}

@test "each map of a world has its own properties" {
    cave
    echo '<map width="1" height="1" tilewidth="8" tileheight="8"><objectgroup><object id="2"/></objectgroup></map>' >b.tmx
    echo '{"maps":[{"fileName":"map.tmx","x":0,"y":0},{"fileName":"b.tmx","x":8,"y":0}]}' >w.world
    same ids mapprop.music=drip w.world <<<1
}

@test "a fault in a map's own properties is only a warning" {
    echo '{"type":"map","infinite":true,"properties":[{"name":"a","value":1},{"value":2}],
        "layers":[{"type":"objectgroup","objects":[{"id":1,"properties":[{"name":"b","value":1}]}]}]}' >map.tmj
    same fields .properties map.tmj <<<'{"b":1}'
    run -0 collide check --strict map.tmj
    [[ $output == *"map.tmj:1: warning: the map's own properties are not read: "*"lacks 'name'"* ]]
}

@test "a broken project is only a warning for a map whose items have no class" {
    cave
    echo '{' >game.tiled-project
    same ids mapprop.music=drip map.tmx <<<1
    run -0 collide check --strict map.tmx
    [[ $output == *"warning: the defaults of the map's class are not read: "*game.tiled-project* ]]
}

@test "a broken class of maps does not stop the classes of objects" {
    project map '{"value":1}'
    objects '<object id="1" class="door"/>'
    run -0 collide list map.tmx
    [[ $output == *'game.tiled-project:1: warning: the defaults of a class of maps are not read'* ]]
}

@test "an LDtk level in a file of its own has its fields, and a fault in them is only a warning" {
    level '"fieldInstances":[{"__identifier":"dark","__value":true}]'
    same ids mapprop.dark=true game.ldtk <<<e
    level '"fieldInstances":[{"__identifier":"dark","__value":true},{"__value":1}]'
    same fields '.id, (.properties | length)' game.ldtk <<<'e 0'
    run -0 collide check --strict game.ldtk
    [[ $output == *"a.ldtkl:1: warning: the level's own fields are not read: "* ]]
}

@test "cells, tile objects and templates have their tileset and their tile without flips" {
    echo '<tileset name="props" tilewidth="8" tileheight="8"/>' >props.tsx
    echo '<template><tileset firstgid="1" source="props.tsx"/><object gid="3"/></template>' >a.tx
    tmx <<'EOF'
<tileset firstgid="1" name="ground" tilewidth="16" tileheight="16"/><tileset firstgid="11" source="props.tsx"/>
<layer name="L" width="3" height="1"><data encoding="csv">3,2147483661,12</data></layer>
<objectgroup><object id="1" gid="1073741837"/><object id="2" template="a.tx"/><object id="3"/></objectgroup>
EOF
    same ids tileset=props,tile=2 map.tmx <<<$'L[1,0]\n1\n2'
    same ids tileset=ground map.tmx <<<'L[0,0]'
}

@test "the limit on a whole map is no fault of one level, and ends an LDtk project" {
    { echo '{"layerInstances":[]}' && head -c 8000000 /dev/zero | tr '\0' ' '; } >a.ldtkl
    jq -n '{jsonVersion: "1.5.3", defs: {}, levels: [range(250) | {pxWid: 8, pxHei: 8, externalRelPath: "a.ldtkl"}]}' >game.ldtk
    refused game.ldtk 'game.ldtk:*a.ldtkl: *pass the limit of 1536 MiB'
    [[ $(wc -l <message.txt) == 1 ]]
}
