#!/usr/bin/env bats
# The filters in examples/filters, on the levels beside them.
# shellcheck disable=SC2016 # jq's variables

load ../helpers
load ../table

setup() {
    cp -R "$ROOT"/examples/{filters,ogmo,own,bodies.json} .
}

# ogmo CHANGE ARGUMENT...: lists the Ogmo level, once jq has made that change to it.
ogmo() {
    jq "$1" "$ROOT/examples/ogmo/levels/shaft.json" >ogmo/levels/changed.json
    collide list --rules ogmo/.collide.json "${@:2}" ogmo/levels/changed.json
}

@test "Ogmo entities have their origins, sizes, flips, turns, nodes and lines" {
    collide list -j -s layer=things --rules ogmo/.collide.json ogmo/levels >things
    rows <<'EOF'
jq -c '[.line, .id, .class, .bbox]' things => 0 [12,"things:0","miner",[18,32,30,48]] [13,"things:1","ramp",[32,32,64,48]] [14,"things:2","beam",[66,0,70,24]] [15,"things:3","cart",[72,40,88,48]]
jq -c '[.name, .properties]' things => 0 ["Ada",{"flippedX":true,"name":"Ada"}] * ["",{"nodes":[{"x":88,"y":48}]}]
ogmo . -s class=ramp -f wkt => 0 *((64 48,32 48,32 32,64 48))*
ogmo '.layers[0].entities[1].flippedX = false' -s class=ramp -f wkt => 0 *((32 48,64 48,64 32,32 48))*
ogmo '.layers[0].entities[1].flippedY = true' -s class=ramp -f wkt => 0 *((64 32,32 32,32 48,64 32))*
ogmo '.layers[0].entities[0] |= del(.originX, .originY, .flippedX)' -s class=miner => 0 * bbox=[18,32,30,48]
ogmo '.layers[0].entities[0]._eid = "9"' => 2 !! *changed.json*miner is not in the project
collide check --rules ogmo/.collide.json ogmo/levels/shaft.json => 0 no findings in 1 map
EOF
}

@test "Ogmo grid layers and tile layers are cells, in each way of saving them" {
    rows <<'EOF'
ogmo . -c -s layer=rock => 0 13
ogmo . -j -s layer=water | jq -c '[.class, .bbox]' => 0 ["w",[64,32,80,48]] ["w",[80,32,96,48]]
ogmo '.layers[2].offsetY = -4' -s 'id=water[4,2]' => 0 * bbox=[64,28,80,44]
ogmo '.layers[2] |= del(.grid) + {data: [-1, -1, -1, -1, -1, -1, 0]}' -s layer=water => 0 * id=water[6,0] class=0 *
ogmo '.layers[2] |= del(.grid) + {data2D: [[-1], [5]]}' -s layer=water => 0 * id=water[0,1] class=5 *
ogmo '.layers[2] |= del(.grid) + {dataCoords: ([range(6) | [-1]] + [[3, 1]])}' -s layer=water => 0 * id=water[6,0] class=3:1 *
ogmo '.layers[2] |= del(.grid) + {dataCoords2D: [[[-1], [0, 0]]]}' -s layer=water => 0 * id=water[1,0] class=0:0 *
ogmo '.layers[2] |= del(.grid) + {decals: []}' -c => 0 17
ogmo '.layers[2] |= del(.grid)' => 2 !! *the layer water is of an unknown kind
EOF
}

@test "each body of PhysicsEditor is a space" {
    rows <<'EOF'
collide list -j --jq filters/physics-editor.jq bodies.json | jq -c '[.line, .level, .name, .class, .bbox]' => 0 [12,"anvil","iron","fixture",[0,0,40,10]] [13,"anvil","iron","fixture",[10,10,30,24]] [23,"bomb","shell","fixture",[8,8,24,24]] [24,"bomb","blast","sensor",[0,0,32,32]]
collide pairs -c -r overlaps --jq filters/physics-editor.jq bodies.json => 0 1
EOF
}

@test "the plain level has its walls, platforms and things" {
    rows <<'EOF'
collide list -c -s 'class=^' --jq filters/platforms.jq own/levels => 0 2
collide list -s class=platform --jq filters/platforms.jq own/levels => 0 own/levels/tower.json:12: * bbox=[48,48,88,52]
collide check --rules own/.collide.json own/levels => 1 own/levels/tower.json:17: error: coin * 1 error in 1 map
EOF
}
