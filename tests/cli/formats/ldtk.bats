#!/usr/bin/env bats
# LDtk projects.

load ../helpers
load ../maps
load ../table

setup() {
    cp -R "$FIXTURES"/ldtk/. .
}

# edit FILTER: writes map.ldtk, which is keep.ldtk changed by jq.
edit() {
    jq "def layer(n): .levels[0].layerInstances[n]; $1" keep.ldtk >map.ldtk
}

@test "entities, IntGrid cells and tiles lie in the world" {
    same fields '.level, .id, .kind, .class, .bbox, .line' keep.ldtk <<'EOF'
Hall hero-1 entity Hero [5,104,15,116] 21
Hall Walls[2,0] cell ice [31,100,47,116] 31
Hall Walls[0,1] cell rock [-1,116,15,132] 31
Hall Walls[1,1] cell  [15,116,31,132] 31
Hall Decor[1,0] cell  [19,108,27,116] 35
Hall Decor[1,0] cell  [19,108,27,116] 36
Hall Moss[-1,1] cell  [-3,109,5,117] 38
Porch chest-2 entity Chest [11,106,17,110] 46
Cellar chest-1 entity Chest [3,106,9,110] 42
EOF
}

@test "fields, IntGrid values and a tile's data are properties" {
    same fields .properties -s 'class=Hero|ice' -s tag=Lit keep.ldtk <<'EOF'
{"armed":true,"life":3,"path":[{"cx":1,"cy":2}],"pet":null,"title":"Sir"}
{"value":5}
{"data":"hot"}
EOF
    same fields .id -s prop.value=2,visible=false keep.ldtk <<<'Walls[1,1]'
}

@test "the tags of entities and of tiles" {
    same fields .id -s tag=actor keep.ldtk <<<hero-1
    same collide list --count -s tag=loot keep.ldtk <<<2
    same fields .line -s tag=Solid keep.ldtk < <(printf '%s\n' 35 36)
}

@test "levels meet only at one depth" {
    [ "$(collide pairs --json keep.ldtk | jq -c '[.a.id, .b.id]')" = '["hero-1","chest-2"]' ]
}

@test "each level of a linear layout is alone, at 0,0" {
    for layout in LinearHorizontal LinearVertical; do
        edit ".worldLayout = \"$layout\""
        same boxes -s kind=entity map.ldtk <<'EOF'
hero-1 [6,4,16,16]
chest-1 [4,6,10,10]
chest-2 [4,6,10,10]
EOF
        run -1 collide pairs map.ldtk
    done
}

@test "each of several worlds has its own layout and space" {
    edit '.worlds = [{identifier: "A", worldLayout: "Free", levels: [.levels[0]]},
                     {identifier: "B", worldLayout: "GridVania", levels: [.levels[2]]},
                     {identifier: "C", worldLayout: "LinearVertical", levels: [.levels[1]]}]
          | .levels = [] | .worldLayout = null'
    same boxes -s kind=entity map.ldtk <<'EOF'
hero-1 [5,104,15,116]
chest-2 [11,106,17,110]
chest-1 [4,6,10,10]
EOF
    run -1 collide pairs map.ldtk
}

@test "the bounds are the levels' rectangles" {
    collide check --select kind=entity --always inside --against @bounds keep.ldtk
    run -1 collide check --select class=ice --always inside --against @bounds keep.ldtk
}

@test "an external level's items are in its own file" {
    sed -i 's|external/|external\\\\|' external.ldtk
    same fields '.file, .line, .level, .class, .bbox' external.ldtk \
        <<<'external/Far.ldtkl 5 Far rock [272,0,288,16]'
}

@test "a project from before LDtk 0.8" {
    edit '.jsonVersion = "0.5.1" | del(.worldLayout, (.. | objects | .iid, .__pxTotalOffsetX, .intGridCsv, .value))
          | layer(1).intGrid = [{coordId: 4, v: 1}]'
    same fields '.id, .class, .bbox' -s 'layer=Walls|Things' map.ldtk <<'EOF'
1 Hero [4,4,14,16]
Walls[1,1] rock [16,16,32,32]
2 Chest [4,6,10,10]
3 Chest [4,6,10,10]
EOF
}

@test "what each old version wrote in its own way" {
    while IFS='#' read -r version filter select want; do
        edit ".jsonVersion = \"$version\" | .levels |= .[:1] | $filter"
        same fields '.bbox' -s "$select" map.ldtk <<<"$want"
    done <<'EOF'
0.3.2#layer(0).entityInstances[0] |= del(.px) + {x: 8, y: 16}#class=Hero#[5,104,15,116]
0.3.2#layer(2) += {__cWid: 3, gridTiles: [{coordId: 4, tileId: 3}]}#tag=Lit#[19,124,27,132]
0.4.0#layer(3).pxOffsetX = 5#layer=Moss#[-3,109,5,117]
0.4.0#layer(2).pxOffsetX = 5#tag=Lit#[19,108,27,116]
0.0.4#layer(2) += {__cWid: 3, gridTiles: [{coordId: 4, v: 3}]}#tag=Lit#[19,124,27,132]
0.6.0#layer(3).autoLayerTiles[0].t = null#layer=Moss#[-3,109,5,117]
0.6.0#.worldLayout = "WorldGrid"#class=Hero#[5,104,15,116]
0.5.0#layer(3).pxOffsetX = 5#layer=Moss#[2,109,10,117]
0.5.0#layer(2).gridTiles[] |= del(.t) + {d: [1, .t]}#tag=Lit#[19,108,27,116]
0.5.0#del(layer(2).__tilesetDefUid) | .defs.layers[2].tilesetDefUid = 8#tag=Lit#[19,108,27,116]
0.8.0#layer(1) += {intGridCsv: [-1, 0, -1, -1, -1, -1], intGrid: [{coordId: 1, v: 0}]}#layer=Walls#[15,100,31,116]
0.10.0-beta2#layer(1).intGrid = []#class=ice#[31,100,47,116]
EOF
}

@test "auto-layer tiles from before LDtk 0.4 get a warning" {
    edit 'layer(3) |= del(.autoLayerTiles) + {autoTiles: [{ruleId: 1, tiles: [{coordId: 0}]}]}'
    same collide list --count map.ldtk <<<8 2>message.txt
    grep 'warning: auto-layer tiles from before LDtk 0.4 are not read' message.txt
}

@test "numbers may stand in quotes" {
    edit 'walk(if type == "number" then tostring else . end)'
    boxes keep.ldtk | same boxes map.ldtk
}

@test "an IntGrid without its definition gets a warning" {
    edit 'layer(1).layerDefUid = 99'
    same collide list --count -s layer=Walls map.ldtk <<<3 2>message.txt
    grep 'warning: the project does not define this layer' message.txt
}

@test "an external level that is missing, no file, broken or no level" {
    mv external/Far.ldtkl Far.ldtkl
    refused Far.ldtkl 'Far.ldtkl*give the .ldtk file*'
    refused external.ldtk 'external.ldtk:6: *external/Far.ldtkl: No such file*'
    mkfifo external/Far.ldtkl
    refused external.ldtk 'external.ldtk:6: *is a FIFO*'
    rm external/Far.ldtkl
    sed '2a <<<<<<< HEAD' Far.ldtkl >external/Far.ldtkl
    refused external.ldtk 'external.ldtk:6: *Far.ldtkl:3: a merge-conflict marker*'
    cp external.ldtk external/Far.ldtkl
    refused external.ldtk 'external.ldtk:6: *Far.ldtkl:1: is not an LDtk level'
    : >external/Far.ldtkl
    refused external.ldtk '*Far.ldtkl:1: is empty, not an LDtk level'
}

@test "a project that cannot be read" {
    while IFS='#' read -r filter message; do
        edit ".levels |= .[:1] | $filter"
        refused map.ldtk "map.ldtk:[0-9]*: *$message*"
    done <<'EOF'
.levels = []#has no levels
.worldLayout = "Spiral"#unknown value 'Spiral'
.defs.layers[1].uid = 1#another definition has this uid
.levels[0].layerInstances = null#lacks 'layerInstances'
.levels[0].worldX = 2e9#range
del(layer(0).__type)#lacks '__type'
del(layer(0).entityInstances[0].px)#lacks 'px'
del(layer(0).entityInstances[0].width)#lacks 'width'
layer(0).entityInstances[0].__pivot = [1]#__pivot: expected
layer(0).entityInstances[0].height = -1#may not be negative
layer(1).__gridSize = 0#expected a whole number from 1
layer(1).intGridCsv = [1, 1]#layer 'Walls': the data has 2 cells, but 3 x 2 needs 6
layer(1) += {__cWid: 40000, __cHei: 40000}#limit
layer(1) += {__cWid: 11000, __cHei: 11000}#the data has 6 cells
layer(1) += {intGridCsv: null, intGrid: [{coordId: 6, v: 0}]}#from 0 to 5
layer(2).__tilesetDefUid = 99#no such tileset
layer(2).gridTiles[0].px = [1e300, 0]#out of range
del(.defs)#lacks 'defs'
.defs = []#defs: expected an object
del(.levels)#lacks 'levels'
.worlds = [{identifier: "A", levels: null}] | .levels = []#lacks 'levels'
del(.levels[0].layerInstances)#lacks 'layerInstances'
del(.levels[0].worldY)#lacks 'worldY'
del(layer(0).entityInstances)#lacks 'entityInstances'
del(layer(1).intGridCsv)#lacks 'intGridCsv'
layer(1) |= del(.__cWid) + {intGridCsv: []}#lacks '__cWid'
layer(2).gridTiles = null#lacks 'gridTiles'
del(layer(3).autoLayerTiles)#lacks 'autoLayerTiles'
layer(0).entityInstances[0] |= del(.height) + {defUid: 9} | del(.defs.entities[0].height)#lacks 'height'
.levels[0].worldX = null#worldX: is null
.levels[0].pxHei = null#pxHei: is null
layer(0).__pxTotalOffsetX = null#__pxTotalOffsetX: is null
layer(0).entityInstances[0] += {defUid: 9, width: null}#width: is null
layer(0).entityInstances[0].__pivot = null#__pivot: is null
layer(0).entityInstances[0].px[1] = null#expected a number
layer(2).gridTiles[0].f = null#f: is null
.defs.tilesets[0].tileGridSize = null#tileGridSize: is null
.defs.layers[2].tilePivotY = null#tilePivotY: is null
EOF
}

@test "a level that cannot be read is an error of its own" {
    edit 'del(layer(3).autoLayerTiles) | .levels[1] += {layerInstances: null, externalRelPath: "gone.ldtkl"}'
    rows <<'EOF'
collide list map.ldtk => 2 map.ldtk:*: entity id=chest-2 * !! map.ldtk:*lacks 'autoLayerTiles' collide: map.ldtk:*gone.ldtkl: No such file*
collide list --count map.ldtk 2>/dev/null => 2 1
collide check -q map.ldtk 2>/dev/null => 2
collide test map.ldtk point:0,0 2>/dev/null => 2
EOF
}

@test "a layer of an unknown type is an error" {
    edit 'layer(2).__type = "Polygons"'
    rows <<<"collide check -q map.ldtk => 2 !! map.ldtk:*__type: unknown value 'Polygons'; expected Entities, *"
}

@test "an empty list of layers does not hide an external level" {
    sed -i 's/"layerInstances": null/"layerInstances": []/' external.ldtk
    same boxes external.ldtk <<<'Walls[1,0] [272,0,288,16]'
}

@test "what may hold geometry and is not read makes a strict check incomplete" {
    echo '{"rules": [{"check": "valid"}]}' >rules.json
    collide check --strict --rules rules.json keep.ldtk
    while IFS='#' read -r filter message; do
        edit "$filter"
        run -0 collide check --rules rules.json map.ldtk
        [[ $output == *"map.ldtk:"*"warning: $message"* ]]
        run -2 collide check --strict --rules rules.json map.ldtk
    done <<'EOF'
layer(3) |= del(.autoLayerTiles) + {autoTiles: [{ruleId: 1}]}#auto-layer tiles from before LDtk 0.4
layer(1).entityInstances = layer(0).entityInstances#'entityInstances' is not read in a layer of type IntGrid
layer(2).intGridCsv = [0, 1]#'intGridCsv' is not read in a layer of type Tiles
del(.levels[0].pxWid)#the level has no size
del(.worldLayout)#there is no 'worldLayout'
EOF
}

@test "a flipped tile is mirrored about its cell" {
    edit '.levels |= .[:1] | .levels[0] += {worldX: 0, worldY: 0} | .defs.tilesets[0].tileGridSize = 48
          | .defs.layers[2] += {tilePivotX: 0, tilePivotY: 1}
          | layer(2).gridTiles = [range(4) | {px: [32, 64], t: 0, f: .}]'
    same boxes -s layer=Decor map.ldtk <<'EOF'
Decor[2,4] [32,32,80,80]
Decor[2,4] [0,32,48,80]
Decor[2,4] [32,64,80,112]
Decor[2,4] [0,64,48,112]
EOF
}

@test "the simplified export is named and refused" {
    jq -n '{uniqueIdentifer: "u", x: 0, y: 0, width: 9, height: 9, layers: [], entities: {}}' >data.json
    jq -c 'del(.uniqueIdentifer) + {iid: "u"}' data.json >early.json
    rows <<'EOF'
collide list data.json => 2 !! data.json:1: *the data.json of LDtk's simplified export; give the .ldtk file
collide check -q early.json => 2 !! early.json:1: *simplified export*
collide polyrect '0,0 1,0 0,1' data.json => 2 !! data.json:1: *simplified export*
collide test point:0,0 "$(cat data.json)" => 2 !! operand 2 *simplified export*
cat early.json early.json | collide query point:0,0 - => 2 !! stdin:1: *simplified export*
collide batch data.json => 2 error !! data.json:1: *simplified export*
EOF
}
