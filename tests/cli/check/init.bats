#!/usr/bin/env bats
# collide check --init: what it guesses, and the rules file that it writes.

load ../helpers

setup() {
    cp "$FIXTURES"/rules/room.tmx .
}

# refused TEXT ARGUMENT...: check fails as incomplete, and says TEXT.
refused() {
    run -2 --separate-stderr collide check "${@:2}"
    # shellcheck disable=SC2154 # run sets it
    [[ $stderr == *"$1"* ]] || { echo "got: $stderr" && false; }
}

# drafted FILTER OPERAND...: what jq finds in the file that --init writes, which must give a
# complete check.
drafted() {
    rm -f .collide.json
    collide check --init "${@:2}" >/dev/null || return
    collide check --quiet "${@:2}" || (($? == 1)) || return
    jq -c "$1" .collide.json
}

# guessed ITEM...: `solid` and `start` for a scene of these jq objects, each a box of its own.
guessed() {
    local IFS=,
    jq -n "[$*]"' | to_entries | map({shape: "rect:\(.key * 20),0,9,9"} + .value)' >scene.json
    drafted '.sets | [.solid, .start]' scene.json
}

# paint LAYER ROW...: writes painted.tmx, which is room.tmx with another tile layer.
paint() {
    local IFS=,
    sed "s/\"Walls\"/\"$1\"/; 6,10c ${*:2}" room.tmx >painted.tmx
}

@test "--init writes rules from the real names that pass, and then catch a fault" {
    [[ $(drafted .sets room.tmx) == \
        '{"solid":"layer=Walls","start":"class=spawn","actors":"class=crate"}' ]]
    [[ $(jq -c '[.rules[] | select(.settle) | .check]' .collide.json) == '["sealed","reachable"]' ]]
    run -0 collide check --strict room.tmx
    sed '7s/^1/0/; s/x="64"/x="66"/' room.tmx >broken.tmx
    [[ $(collide check --json broken.tmx | jq -r .rule | xargs) == 'sealed actors-clear' ]]
}

@test "--init says what it guessed, on the screen and in the file" {
    run -0 collide check --init room.tmx
    [[ ${lines[1]} == 'The set solid is a guess, with 18 items in 1 of 1 map.' ]]
    [[ $(jq -r .comment .collide.json) == "${lines[1]} ${lines[2]}"* ]]
    [[ $(guessed '{class: "tree"}') == '[null,null]' ]]
    [[ $(jq -r .comment .collide.json) == *'no set solid.'*'no set start.'*'list --summary'* ]]
}

@test "--init turns on every optional check" {
    collide check --init room.tmx
    [[ $(collide check -f sarif room.tmx) == "$(collide check -f sarif --enable all room.tmx)" ]]
    jq -e '.defaults | .dangling and .degenerate' .collide.json
}

@test "--init goes by whole names, in any case and spelling" {
    [[ $(guessed '{layer: "MAP_COLLISION_LAYER"}' '{name: "PlayerStart"}') == \
        '["layer=MAP_COLLISION_LAYER","name=PlayerStart"]' ]]
    [[ $(guessed '{class: "Walls 2"}' '{layer: "hero"}') == '["class=Walls 2","layer=hero"]' ]]
    [[ $(guessed '{layer: "Wall shadows"}' '{layer: "noncollidable"}' '{class: "wallet"}' \
        '{layer: "enemy_collision"}' '{name: "Player House Sign"}' '{class: "enemy-spawner"}') == \
        '[null,null]' ]]
}

@test "--init reads properties, and leaves out what they call passable" {
    [[ $(guessed '{properties: {collides: true}}' '{properties: {collides: false}}' \
        '{properties: {blocked: ""}}' '{properties: {type: "player"}}') == \
        '[["prop.collides=true","prop.blocked="],"prop.type=player"]' ]]
    [[ $(guessed '{layer: "Solids"}' '{layer: "Solids", properties: {one_way: true}}' \
        '{layer: "Solids", class: "OneWayPlatform"}' '{layer: "Solids", shape: "point:1,1"}') == \
        '["layer=Solids,prop.one_way!=true,class!=OneWayPlatform,kind!=point",null]' ]]
}

@test "--init prefers a collision layer to what looks like walls" {
    [[ $(guessed '{layer: ("Walls", "Obstacles", "Collisions")}') == '["layer=Collisions",null]' ]]
    [[ $(guessed '{layer: "Walls"}' '{layer: "Ground"}') == '["layer=Walls|Ground",null]' ]]
    [[ $(guessed '{class: "wall"}' '{class: "wall", layer: "Decor"}') == \
        '["class=wall,layer!=Decor",null]' ]]
    [[ $(guessed '{name: "wall"}' '{name: "wall", class: "painting"}') == \
        '["name=wall,class!=painting",null]' ]]
}

@test "--init takes neither the start nor its company for walls" {
    [[ $(guessed '{layer: "Obstacles"}' '{layer: "Obstacles", name: "player"}') == \
        '["layer=Obstacles,name!=player","name=player"]' ]]
    [[ $(guessed '{layer: "Obstacles", name: ("wall", "bat", "player")}') == \
        '["name=wall","name=player"]' ]]
}

@test "--init takes a spawn for the start only where levels have just one" {
    [[ $(guessed '{class: "spawn"}') == '[null,"class=spawn"]' ]]
    [[ $(guessed '{class: "spawn"}' '{class: "spawn"}') == '[null,null]' ]]
    [[ $(guessed '{class: "spawn", layer: "Enemies"}') == '[null,null]' ]]
    [[ $(guessed '{class: "sign", name: "Player"}') == '[null,null]' ]]
    [[ $(guessed '{class: "entrance", name: ("default", "default2")}' '{name: "default"}') == \
        '[null,"name=default,class=entrance"]' ]]
}

@test "--init takes the start that the levels have over a rare one of a like name" {
    for level in a b c; do
        echo '[{"class": "Start", "x": 1, "y": 1}]' >$level.json
    done
    echo '[{"class": "StartMarker", "x": 5, "y": 1}, {"class": "Start", "x": 1, "y": 1}]' >a.json
    [[ $(drafted .sets.start {a,b,c}.json) == '"class=Start"' ]]
    [[ $(drafted .sets.start {a,b}.json) == null ]]
}

@test "--init takes for the start of a Godot game what most levels have once" {
    # scene NAME NODE...: a scene with those nodes.
    scene() {
        printf '%s\n' '[gd_scene format=3]' '[ext_resource path="player.tscn" id="p"]' \
            '[sub_resource type="CircleShape2D" id="c"]' "${@:2}" >"$1.tscn"
    }
    local root='[node name="Level" type="Node2D"]' shape='shape = SubResource("c")'
    local player='[node name="Player" parent="." instance=ExtResource("p")]'
    local spawn='[node name="SpawnPoint" type="Marker2D" parent="."]'
    scene player '[node name="Player" type="CharacterBody2D"]' \
        '[node name="S" type="CollisionShape2D" parent="."]' "$shape" \
        '[node name="Shield" type="CharacterBody2D" parent="."]' \
        '[node name="S" type="CollisionShape2D" parent="Shield"]' "$shape"
    scene test "$root" "$player"
    for level in a b c; do scene $level "$root" "$spawn"; done
    scene lair "$root" "$spawn" "${spawn/Point/Point2}"
    [[ $(drafted .sets.start test.tscn a.tscn) == '"name=Player,kind=body,solid=false,id!=."' ]]
    [[ $(drafted .sets.start {test,a,b,c}.tscn) == '"name=SpawnPoint,kind=point,id!=."' ]]
    [[ $(drafted .sets.start lair.tscn) == null ]]
}

@test "--init does not take a ladder for a wall" {
    sed 's|columns="2"/>|columns="2"><tile id="1" type="ladder"/></tileset>|; 8s/^1,0/1,2/' room.tmx >up.tmx
    [[ $(drafted .sets.solid up.tmx) == '"layer=Walls,class!=ladder"' ]]
}

@test "--init takes the first tile for open ground where it fills a collision layer" {
    paint Collision 2,2,2,2,2,2 2,1,1,1,1,2 2,1,1,1,1,2 2,1,1,1,1,2 2,2,2,2,2,2
    [[ $(drafted .sets.solid painted.tmx) == '"layer=Collision,tile!=0"' ]]
    paint Collision 1,1,1,1,1,2 1,1,1,1,1,1 1,1,1,1,1,1 1,0,0,0,0,1 1,1,1,1,1,1
    [[ $(drafted .sets.solid painted.tmx) == '"layer=Collision"' ]]
}

@test "--init takes painted ground for solid only when it is seen from the side" {
    paint Ground 0,0,0,0,0,0 0,0,0,0,0,0 0,0,0,0,0,0 0,0,0,0,0,0 1,1,1,1,1,1
    [[ $(drafted .sets.solid painted.tmx) == '"layer=Ground"' ]]
    paint Ground 0,0,0,0,0,0 0,0,0,0,0,0 0,1,1,1,0,0 0,1,1,1,0,0 0,0,0,0,0,0
    [[ $(drafted '.sets | keys' painted.tmx) == '["start"]' ]]
    paint Ground 1,1,1,1,1,1 1,1,1,1,1,1 1,1,1,1,1,1 1,0,1,1,1,1 1,1,1,1,1,1
    [[ $(drafted .sets.solid painted.tmx) == null ]]
}

@test "--init judges painted ground by most levels, not by the largest" {
    paint Ground 1,1,1,1,1,1 1,1,1,1,1,1 1,1,1,1,1,1 1,0,1,1,1,1 1,1,1,1,1,1
    cp painted.tmx again.tmx
    jq -n '[{type: "grid", layer: "Ground", cell: [1, 1], cells: ["#" + "." * 500]}]' >vast.json
    [[ $(drafted .sets.solid vast.json) == '"layer=Ground"' ]]
    [[ $(drafted .sets.solid vast.json painted.tmx again.tmx) == null ]]
}

@test "--init takes a layer whose tiles have collision shapes for solid" {
    sed -i 's/"Walls"/"Tile Layer 1"/' room.tmx
    [[ $(drafted .sets.solid room.tmx) == null ]]
    sed '/<tileset/s/="16"/="8"/g' room.tmx >small.tmx
    [[ $(drafted .sets.solid small.tmx) == null ]]
    shape='<objectgroup><object id="1" x="0" y="2.5" width="16" height="13.5"/></objectgroup>'
    sed -i "s|columns=\"2\"/>|columns=\"2\"><tile id=\"0\">$shape</tile></tileset>|" room.tmx
    [[ $(drafted .sets.solid room.tmx) == '"layer=Tile Layer 1"' ]]
}

@test "--init keeps odd names as text" {
    [[ $(guessed '{layer: "wall|s, \"*\\"}' '{layer: "wallpaper"}' '{class: "[player]"}') == \
        '["layer=wall\\|s\\, \"\\*\\\\","class=\\[player]"]' ]]
    [[ $(collide list --count --select @solid --select @start scene.json) == 2 ]]
}

@test "--init keeps a rule that few items break as a warning, and drops one that many break" {
    jq -n '[{layer: "wall", shape: "rect:0,0,9,9"}, {class: "player", shape: "point:1,1"},
        {class: "player", shape: "point:20,1"}]' >scene.json
    [[ $(drafted '[.rules[] | .name, .severity]' scene.json) == '["start-clear","warning"]' ]]
    run -0 collide check scene.json
    [[ ${lines[0]} == *'warning: player 2'*'[start-clear]' ]]
    sed -i 's/20,1/2,2/' scene.json
    [[ $(drafted .rules scene.json) == '[]' ]]
}

@test "--init stays short however many names a game has" {
    [[ $(guessed '(range(500) | {layer: "wall\(.)"}, {class: "thing\(.)"})') == \
        '["layer=wall[0-9]|wall[0-9][0-9]|wall[0-9][0-9][0-9]",null]' ]]
    (($(wc -c <.collide.json) < 1500))
}

@test "--init records --include and --exclude, as paths from its own file" {
    mkdir -p 'game[1]/old' elsewhere
    cp room.tmx 'game[1]/room.map'
    echo broken >'game[1]/old/room.map'
    for old in 'old/*' '*/old/*' 'o*' old; do
        [[ $(drafted .include --include '*.map' --exclude "$old" './game[1]/') == '"*.map"' ]]
        run -0 collide check --strict .
        [[ $output == *'1 map'* ]]
    done
    cd elsewhere
    [[ $(drafted .exclude --include '*.map' --exclude old "$PWD/../game[1]") == '"../game\\[1]/old"' ]]
    run -0 collide check '../game[1]'
}

@test "--init writes its file from the maps that it can read, and names the others" {
    refused gone.tmx --init room.tmx gone.tmx
    [[ $stderr == *'.collide.json: written without the maps named above'* ]]
    [[ $(jq -r .sets.solid .collide.json) == layer=Walls ]]
    run -0 collide check room.tmx
}

@test "--init never overwrites, and writes nothing without a map" {
    refused 'not written' --init gone.tmx
    refused 'does not go with --output' --init -o rules.json room.tmx
    [[ ! -e .collide.json ]]
    echo mine >.collide.json
    refused 'will not be overwritten' --init room.tmx
    [[ $(<.collide.json) == mine ]]
}
