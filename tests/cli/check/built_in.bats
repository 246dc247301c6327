#!/usr/bin/env bats
# The built-in checks, where they depend on the kind of file. test_rules.c has their geometry.

load ../helpers

# map_of ATTRIBUTES BODY: prints a map whose stated size is 64 by 64.
map_of() {
    echo "<map orientation='orthogonal' width='4' height='4' tilewidth='16' tileheight='16' $1>"
    echo "<tileset firstgid='1' name='t' tilewidth='16' tileheight='16' tilecount='1' columns='1'/>"
    echo "$2</map>"
}

# points X,Y...: prints a layer of points, with ids from 1.
points() {
    local id=0 point
    echo "<objectgroup name='Things'>"
    for point; do
        echo "<object id='$((++id))' x='${point%,*}' y='${point#*,}'><point/></object>"
    done
    echo '</objectgroup>'
}

# world FILE:X...: writes all.world.
world() {
    jq -n '{type: "world", maps: [$ARGS.positional[] | split(":") |
        {fileName: .[0], x: (.[1] | tonumber), y: 0}]}' --args "$@" >all.world
}

found() {
    collide check --json "$@" | jq -r '"\(.file):\(.rule):\(.ids[0]):\(.amount)"' | xargs
}

@test "the built-in gaps leaves out GeoJSON, and a rule of the user's does not" {
    jq -n '{type: "FeatureCollection", features: [0, 2 | {type: "Feature", properties: {},
        geometry: {type: "LineString", coordinates: [[. / 4, 0], [. / 4, 1]]}}]}' >roads.geojson
    run -0 collide check --strict --count roads.geojson
    [[ $output == 0 ]]
    echo '{"rules": [{"check": "gaps", "max": 1}]}' >rules.json
    run -1 collide check --count --rules rules.json roads.geojson
    [[ $output == 1 ]]
}

@test "a heap of things that are not solid is not too crowded for the built-in gaps" {
    jq -n '[range(9000) | {class: "light", shape: "rect:0,0,4,\(. + 1)"}]' >lights.json
    run -0 collide check --strict lights.json
}

@test "off-map judges the finite maps of a world, and not the infinite one" {
    map_of '' "$(points 10,10 100,10 10,500)" >a.tmx
    map_of '' '' >b.tmx
    map_of "infinite='1'" "$(points 9000,9000)" >open.tmx
    world a.tmx:0 b.tmx:64 open.tmx:640
    [[ $(found all.world) == 'a.tmx:off-map:3:436' ]]
    world open.tmx:0 open.tmx:640
    run -0 collide check --strict --count all.world
    [[ $output == 0 ]]
}

@test "off-map spares what lies over the contents of an infinite neighbour" {
    local chunk="width='1' height='1'>1</chunk>"
    map_of "infinite='1'" "<layer name='Ground'><data encoding='csv'>
        <chunk x='0' y='0' $chunk<chunk x='9' y='9' $chunk</data></layer>" >open.tmx
    map_of '' "$(points 200,80 262,80 270,80 600,80)" >a.tmx
    world open.tmx:100 a.tmx:0 open.tmx:1000
    [[ $(found all.world) == 'a.tmx:off-map:3:10 a.tmx:off-map:4:340' ]]
}

@test "a gap to a long outline lies at the first of its nearest edges, and may be covered" {
    jq -nc '{type: "polyline", points: [range(5000) | [3 * ., 0]]}' >scene
    printf '%s\n' rect:9001,0.5,7,2 rect:12001,0.5,7,2 rect:12000,-1,9,3 >>scene
    [ "$(collide check -j scene | jq -c '[.ids, .point, .amount]')" = '[[1,2],[9003,0.25],0.5]' ]
}
