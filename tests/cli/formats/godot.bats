#!/usr/bin/env bats
# Godot scenes: how they are read, selected, checked, searched for and compared.

load ../helpers
load ../table

setup() {
    cp -R "$FIXTURES"/godot/* "$ROOT/examples/godot" .
}

# boxes FILE SELECTOR: the id and box of each item.
boxes() {
    collide list --json -s "$2" "$1" | jq -r '"\(.id) \(.bbox | join(","))"'
}

ids() {
    collide list --json -s "$2" "$1" | jq -r .id
}

# edited SCRIPT [FILE]: writes a changed copy of the file, as e.tscn beside it, and prints its path.
edited() {
    local file=${2:-four/yard.tscn}
    sed "$1" "$file" >"${file%/*}/e.tscn"
    echo "${file%/*}/e.tscn"
}

# holder NAME CHILD...: a scene in four/ with an instance of each child.
holder() {
    local name=$1 i
    shift
    {
        echo '[gd_scene format=3]'
        for ((i = 1; i <= $#; i++)); do echo "[ext_resource path=\"${!i}\" id=\"$i\"]"; done
        echo '[node name="R" type="Node2D"]'
        for ((i = 1; i <= $#; i++)); do echo "[node name=\"N$i\" parent=\".\" instance=ExtResource(\"$i\")]"; done
    } >"four/$name.tscn"
}

@test "bodies, instances and markers lie where the engine puts them" {
    rows <<'END'
boxes four/yard.tscn id=Big => 0 Big 96,-8,104,8
boxes four/yard.tscn 'name=Ball|Spawn' => 0 Ball 98,4,102,14 Ball/Spawn 103,9,103,9
boxes four/yard.tscn id=Sea => 0 Sea -10000,50,10104,10016
boxes "$(edited 's/^scale = Vector2(3, 3)/&\nfreeze = true/')" id=Ball => 0 Ball 94,-6,106,24
boxes "$(edited 's/^position = Vector2(1, 0)/&\ntop_level = true/')" name=Spawn => 0 Ball/Spawn 1,0,1,0
collide list -s id=Big "$(edited 's/^scale = Vector2(2, 2)/disabled = true/')" => 0 four/e.tscn:26: point id=Big *
collide list -s id=Big "$(edited 's/^weight = 9/process_mode = 4/')" => 0 *: point id=Big *
collide list -s id=Big "$(edited '$a[node name="E" type="VisibleOnScreenEnabler2D" parent="Big"]')" => 0 *: point id=Big *
echo '{"shapes": [{"select": "id=Big", "shape": "rect:0,0,2,2"}], "defaults": true, "rules": []}' >r.json && collide list --rules r.json -s id=Big,width=2 -c four/e.tscn => 0 1
boxes three/yard.tscn '*' => 0 Map[0,0] 0,0,4,2 Map[1,0] 28,0,32,2 Hero 48,-7,52,7
boxes "$(edited '/^tile_data/d; s/load_steps=4//' three/yard.tscn)" '*' => 0 Hero 48,-7,52,7
cp three/e.tscn four && boxes four/e.tscn '*' => 0 Hero 48,-5,52,5
END
}

@test "a cell is an item for each physics layer, with its flips, in every grid" {
    rows <<'END'
boxes four/yard.tscn 'kind=cell,solid=true' => 0 Map/layer_0[0,0] 0,0,8,4 Map/layer_0[1,0] 28,0,32,8
boxes four/yard.tscn oneway=true => 0 Map/layer_0[0,0] 8,8,16,16 Map/layer_0[1,0] 16,8,24,16
boxes four/yard.tscn 'prop.look=moss,solid=false,tileset=rock,tile=2001' => 0 Map/layer_0[2,0] 32,0,48,16
boxes four/yard.tscn 'class=crate,layer=Map/*' => 0 Map/layer_0[3,0] 53,7,61,11
boxes "$(edited 's/^sources.0.*/&\ntile_shape = 1\ntile_layout = 5/')" prop.look=moss => 0 Map/layer_0[2,0] 16,16,32,32
boxes "$(edited 's/^sources.0.*/&\ntile_shape = 3\ntile_layout = 1\ntile_offset_axis = 1/')" prop.look=moss => 0 Map/layer_0[2,0] 24,8,40,24
boxes "$(edited 's/Array(0, 0, 0, 1,/Array(2147450879, 65536, 2, -2147450880, 65536, 2, 0, 0, 0, 1,/')" prop.look=moss => 0 *[-32768,-32768] -524288,-524288,* *[2,0] * *[32767,32767] *
collide list -c -s kind=cell "$(edited 's/^layer_0.name.*/layer_0\/enabled = false/')" => 2 !! *matches nothing*
END
}

@test "selectors need no set-up, and find nothing in other formats" {
    rows <<'END'
ids four/yard.tscn 'collision=Deep Water,kind=body' => 0 Big
ids four/yard.tscn 'collision=2,collision=1' => 0 Big
ids four/yard.tscn 'tag=heavy,tag=wood,class=crate,type=StaticBody2D' => 0 Big
ids four/yard.tscn 'kind=body,solid=false,mask=1' => 0 Ball
collide list -c -s layerprop.name=Walls four/yard.tscn => 0 5
collide list --json -s id=Big four/yard.tscn | jq -c .properties => 0 {"loot":{"gold":[1,[2,3.5]],"4":"café"},"weight":9}
collide list --json -s id=Hero three/yard.tscn | jq -c .properties => 0 {"lives":3}
collide list --summary --json four/yard.tscn | jq -c '[.collision, .solid.true]' => 0 [{"1":6,"Deep Water":3},4]
collide list --summary --json "$ROOT/examples/levels/cave.tmx" | jq 'has("solid")' => 0 false
collide list -s solid=yes four/yard.tscn => 2 !! *unknown value 'yes'*
collide list -s type=door "$ROOT/examples/levels/cave.tmx" => 2 !! *a key of Godot scenes; did you mean 'class' or 'kind'?
END
}

# ruled RULE MAP...: checks the maps by that one rule.
ruled() {
    echo "{\"rules\": [{$1}]}" >one.json
    collide check --rules one.json "${@:2}"
}

@test "an instance whose root is no item is selected by its class, groups and properties" {
    cat >four/gate.tscn <<'END'
[gd_scene format=3]
[sub_resource type="CircleShape2D" id="c"]
[node name="Gate" type="Node2D" groups=["exits"]]
metadata/to = "cave"
metadata/size = 1
[node name="Sensor" type="Area2D" parent="." groups=["sensors"]]
metadata/size = 2
[node name="Shape" type="CollisionShape2D" parent="Sensor"]
shape = SubResource("c")
END
    holder pile crate.tscn
    holder level gate.tscn pile.tscn crate.tscn
    printf '%s\n' '[node name="Lid" type="Marker2D" parent="N3"]' >>four/level.tscn
    rows <<'END'
ids four/level.tscn class=gate,tag=exits,tag=sensors,prop.to=cave,prop.size=2 => 0 N1/Sensor
boxes four/level.tscn class=pile => 0 N2 0,0,0,0
ids four/level.tscn tag=wood => 0 N2/N1 N3
collide diff four/level.tscn "$(edited '/name="N1"/ametadata/to = "tower"' four/level.tscn)" => 1 *gate N1/Sensor *prop.to "cave" -> "tower"*
END
}

@test "a key of Godot scenes is an error in a run without any" {
    cp "$ROOT"/examples/levels/{cave.tmx,rock.tsx} .
    printf '[gd_scene format=3]\n[node name="Menu" type="Control"]\n' >menu.tscn
    rows <<'END'
collide list -c -s 'type!=x' cave.tmx => 2 * !! *'type!=x': no item has type, *did you mean 'class' or 'kind'?
collide list -c 'cave.tmx#solid!=true' four/yard.tscn => 2 * !! *cave.tmx: *did you mean 'prop.solid'?
collide list -c -s 'solid!=true' cave.tmx four/yard.tscn => 0 *
ruled '"check": "count", "select": "type=door", "max": 0' cave.tmx => 2 * !! *no item has type, *
ruled '"check": "count", "select": "type=door", "max": 0' menu.tscn => 0 no findings in 1 map
ruled '"select": "class=coin", "except": "type=door", "require": "id=*"' cave.tmx => 2 * !! *no item has type, *
ruled '"select": "class=coin", "require": "mask!=1"' cave.tmx => 2 * !! *no item has mask, *
ruled '"select": "type=door", "require": "id=*", "optional": true' cave.tmx => 2 * !! *no item has type, *
ruled '"select": "type=door", "require": "id=*"' cave.tmx 2>&1 | grep -c 'no item has type' => 2 1
echo '{"defaults": {"stuck": {"except": "mask=2"}}, "rules": []}' >r.json && collide check --rules r.json cave.tmx => 0 * in 1 map
END
}

@test "the built-in checks find lost tiles, stuck bodies and bad polygons" {
    echo '{"defaults": true, "rules": [{"name": "stuck", "check": "count", "select": "kind=body", "max": 9}]}' >own.json
    echo '{"defaults": {"missing-tile": {"except": "layer=Map/*"}}, "rules": []}' >spare.json
    rows <<'END'
collide check four/yard.tscn => 0 four/yard.tscn:22: warning: layer Map/layer_0 has 1 cell * [4,0] at 64,0, with source 9, *1 warning in 1 map
collide check --rules spare.json four/yard.tscn => 0 no findings in 1 map
collide check --only stuck "$(edited '/^node_a/d')" => 0 four/e.tscn:38: warning: body Ball at 98,4 starts * px within crate Big [stuck]*
collide check --skip missing-tile --rules own.json four/e.tscn => 0 no findings in 1 map
collide check --only stuck "$(edited '/^node_a/d; s/(100, 9)/(100, 12)/')" => 0 no findings in 1 map
collide check --only stuck "$(edited '/^node_a/d; s/^scale = Vector2(3, 3)/collision_mask = 4/')" => 0 no findings in 1 map
collide check "$(edited 's/RectangleShape2D/ConvexPolygonShape2D/; s/^size.*/points = PackedVector2Array(0,0, 9,0, 2,2, 0,9)/' four/crate.tscn)" => 1 *that is concave at 3,3 [valid]*
collide check "$(edited 's/RectangleShape2D/ConvexPolygonShape2D/; s/^size.*/points = PackedVector2Array(0,0, 8,0, 4,4, 0,8)/' four/crate.tscn)" => 0 no findings in 1 map
collide check "$(edited 's/"CollisionShape2D"/"CollisionPolygon2D"/; s/^shape.*/polygon = PackedVector2Array(0,0, 4,4, 4,0, 0,4)/' four/crate.tscn)" => 1 *crosses itself at 3,3 [valid]*
collide check "$(edited 's/Vector2( 50, 0 )/Vector2( 2, 1 )/; s/Vector2( 2, 1 )$/Vector2( 9, 9 )/' three/yard.tscn)" => 0 *body Hero * [stuck]*
collide check "$(edited 's|^__meta__.*|motion/sync_to_physics = true|; s/Vector2( 50, 0 )/Vector2( 2, 1 )/; s/Vector2( 2, 1 )$/Vector2( 9, 9 )/' three/yard.tscn)" => 0 no findings in 1 map
collide check -f sarif "$ROOT/examples/levels/cave.tmx" | grep -c stuck => 1 0
END
}

@test "bad input is refused with file, line and cause" {
    holder a b.tscn
    holder b res://a.tscn
    holder binary x.scn
    holder imported x.tmx
    holder missing x.tscn
    holder out res://sub/../../three/yard.tscn
    holder up ../three/yard.tscn
    holder model tree.glb crate.tscn
    holder n0
    for i in {1..8}; do holder "n$i" "n$((i - 1)).tscn"{,,,,,,,}; done
    rows <<'END'
collide list four/a.tscn => 2 !! four/a.tscn: four/b.tscn:4: a cycle: this instances four/a.tscn, *
collide list four/binary.tscn => 2 !! four/binary.tscn:2: 'x.scn' is binary, *
collide list four/imported.tscn => 2 !! four/imported.tscn:2: 'x.tmx' is no .tscn or .tres, *
collide list four/missing.tscn => 2 !! four/missing.tscn:2: four/x.tscn: No such file*
collide list four/out.tscn => 2 !! four/out.tscn:2: * leaves the project
collide list four/up.tscn => 2 !! four/up.tscn:2: * leaves the project
ids four/model.tscn '*' => 0 N2
collide list four/n8.tscn => 2 !! four/n8.tscn:11: * passes the limit of 2000000 nodes
printf 'RSRC\0\0\0\0x' >x.scn && collide list x.scn => 2 !! x.scn:1: *a binary Godot scene, save it as .tscn
collide list godot/project.godot => 2 !! *for a Godot project, give its folder or a scene
collide list godot/tiles.tres => 2 !! godot/tiles.tres:1: is a Godot resource, not a scene*
collide list "$(edited 's/format=3/format=5/')" => 2 !! four/e.tscn:1: has format 5; *
collide list "$(edited 's/Vector2(0, 50)/Vector2(0, 50/')" => 2 !! four/e.tscn:36: expected ',' or ')'*
collide list "$(edited 's/Vector2(0, 50)/"x"/')" => 2 !! four/e.tscn:35: position: expected a Vector2
collide list "$(edited 's/Vector2(1, 0)/Vector2(nan, 0)/')" => 2 !! four/e.tscn:46: node 'Ball/Spawn': *
collide list "$(edited 's/SubResource("plane")/SubResource("x")/')" => 2 !! four/e.tscn:37: shape: no sub_resource has the id 'x'
collide list "$(edited 's/65535, 0)/65535)/')" => 2 !! four/e.tscn:25: layer_0/tile_data: 80 bytes are no whole number of cells
collide list "$(edited '3i<<<<<<< HEAD')" => 2 !! four/e.tscn:3: a merge-conflict marker*
collide list "$(edited "s/^weight = 9/a = $(printf '[%.0s' {1..200})/")" => 2 !! four/e.tscn:29: values are nested more than 100 deep
collide list "$(edited 's|uid=.*" id|path="e.tscn" id|; /name="Big"/,$d')" => 2 !! four/e.tscn:14: a cycle: the scene tile four/e.tscn holds itself
collide list "$(edited '1i# to do')" => 2 !! four/e.tscn:1: a comment begins with ';', not with '#'
collide list "$(edited '29i# to do')" => 2 !! four/e.tscn:29: a comment begins with ';', not with '#'
ids "$(edited 's/^weight/#&/')" id=Big => 0 Big
collide list "$(edited 's/Vector2(1, 0)$//; $a[node name="N" parent="."]')" => 2 !! four/e.tscn:47: position: expected a value after '='
collide list "$(edited 's/ "rock"$//')" => 2 !! four/e.tscn:8: resource_name: expected a value after '='
boxes "$(edited 's/ Vector2(100, 0)$/\n&/')" id=Big => 0 Big 96,-8,104,8
echo 'oops' >four/project.godot && collide list four/yard.tscn => 2 !! four/yard.tscn: four/project.godot:1: expected KEY = VALUE*
rm four/project.godot && collide list four/yard.tscn => 2 !! *no folder above the scene has a project.godot
END
}

@test "what is not read gets a warning, and fails a strict check" {
    rows <<'END'
collide check --strict "$(edited 's/^format = 1/compatibility_mode = true/' three/yard.tscn)" => 2 * !! three/e.tscn:14: warning: *compatibility_mode*
collide list -c "$(edited 's/parent="Sea"/parent="Gone"/')" => 0 * !! four/e.tscn:36: warning: *its parent 'Gone' is gone
collide list -c "$(edited 's/"Sea" type="Area2D" parent="."]/"V" type="SubViewport" parent="."]\n[node name="Sea" type="Area2D" parent="V"]/; s|parent="Sea"|parent="V/Sea"|')" => 0 9 !! four/e.tscn:34: warning: what lies in the viewport 'V' is not read*
cp three/yard.tscn four/e.tscn && collide list -c four/e.tscn => 0 1 !! *as they mix Godot 3 and 4*
touch godot/x.scn && collide check --strict godot => 2 * !! godot/x.scn: warning: a binary Godot scene is not read*
END
}

@test "a search takes scenes with items, outside addons, where there is no other map" {
    mkdir godot/addons
    cp four/crate.tscn godot/addons
    printf '[gd_scene format=3]\n[node name="Menu" type="Control"]\n' >godot/menu.tscn
    rows <<'END'
collide check --summary godot => 0 *2 warnings in 4 maps
collide check godot/addons godot/menu.tscn => 0 no findings in 2 maps
cd godot/levels && collide list -c . => 0 68
echo '[gd_scene' >godot/bad.tscn && collide check --summary godot => 2 * !! godot/bad.tscn:2: expected ']'*
cp "$ROOT"/examples/levels/{cave.tmx,rock.tsx} godot && collide check godot => 0 * in 1 map; passed over 6 scene or *
END
}

@test "links follow res:// and uid://, and --init knows the solids and the player" {
    cd godot
    sed -i.old '1s/]/ uid="uid:\/\/coin"]/' things/coin.tscn
    rows <<'END'
collide check --rules rules.json --only doors levels => 1 *leads to res://levels/summit.tscn, but there is no such map*
collide check --rules rules.json --only doors "$(edited s/summit/quarry/ levels/quarry.tscn)" => 0 no findings in 1 map
collide check --rules rules.json --only doors "$(edited 's|res://levels/summit.tscn|uid://coin|' levels/quarry.tscn)" => 0 no findings in 1 map
echo '{"rules": [{"check": "link", "select": "class=door", "map": "{prop.to}", "target": "id={prop.at}"}]}' >r.json => 0
collide check --rules r.json "$(edited 's|res://levels/summit.tscn"|uid://coin"\nmetadata/at = "X"|' levels/quarry.tscn)" => 1 *leads to id=X in things/coin.tscn, but*
collide check --rules r.json "$(edited 's|summit.tscn"|quarry.tscn"\nmetadata/at = "Low"|' levels/quarry.tscn)" => 1 *id is one of: Player, Coins/* (did you mean 'Coins/Low'?)*
rm r.json => 0
collide check --init . >/dev/null && jq -r '.sets | .solid, .start' .collide.json => 0 solid=true class=player,kind=body,solid=false
collide check --summary . => 0 *warnings in 5 maps
END
}

@test "diff knows a node by its path, and a half plane by its edge" {
    rows <<'END'
collide diff four/yard.tscn "$(edited '1a; a comment')" => 0 no changes*
collide diff --json four/yard.tscn "$(edited 's/(100, 9)/(900, 9)/')" | jq -c '[.change, .move]' => 1 ["moved",[800,0]] ["moved",[800,0]]
collide diff four/yard.tscn "$(edited 's/^collision_layer = 3/collision_layer = 1/')" => 1 *crate Big at 96,-8: collision "1|2" -> "1"*
echo '{"shapes": [{"select": "id=Sea", "shape": "rect:0,0,1,1"}], "defaults": true, "rules": []}' >r.json && collide draw --rules r.json four/yard.tscn | grep -c 'x -10000 to' => 0 1
collide diff -c four/yard.tscn "$(edited 's/2, 65536, 2, 3/3/')" => 1 1
collide draw four/yard.tscn | grep -c 'x 0 to 104, y -8 to 51' => 0 1
END
}
