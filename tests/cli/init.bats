#!/usr/bin/env bats
# collide check --init: what it guesses, and the rules file that it writes.

load helpers

setup() {
    cp "$FIXTURES"/rules/room.tmx .
}

# refused TEXT ARGUMENT...: check fails as incomplete, and says TEXT.
refused() {
    run -2 --separate-stderr collide check "${@:2}"
    # shellcheck disable=SC2154 # run sets it
    [[ $stderr == *"$1"* ]] || { echo "got: $stderr" && false; }
}

@test "--init writes rules from the real names that pass, and then catch a fault" {
    run -0 collide check --init room.tmx
    [[ $(jq -c '.sets | [.solid, .start, .actors, ."class-coin"]' .collide.json) == \
        '["layer=Walls","class=spawn",["class=spawn","class=crate"],"class=coin"]' ]]
    [[ $(jq -c '[.rules[] | select(.settle) | .check]' .collide.json) == '["sealed"]' ]]
    run -0 collide check --strict room.tmx
    sed '7s/^1/0/; s/x="64"/x="66"/' room.tmx >broken.tmx
    [[ $(collide check --json broken.tmx | jq -r .rule | xargs) == 'sealed actors-clear' ]]
}

@test "--init does not take a ladder for a wall" {
    sed 's|columns="2"/>|columns="2"><tile id="1" type="ladder"/></tileset>|; 8s/^1,0/1,2/' room.tmx >up.tmx
    collide check --init up.tmx
    [[ $(jq -r .sets.solid .collide.json) == 'layer=Walls,class!=ladder' ]]
}

@test "--init copes with odd names, and with maps that break its guesses" {
    jq -n '[{layer: "wall|s, \"*\\", shape: "rect:0,0,9,9"}, {class: "player é", shape: "point:1,1"},
        {class: "player è", shape: "point:20,1"}]' >scene.json
    run -0 collide check --init scene.json
    run -0 collide check scene.json
    [[ ${lines[0]} == *'warning: player é 2'*'[start-clear]' ]]
}

@test "--init never overwrites, and writes nothing from unreadable maps" {
    refused gone.tmx --init room.tmx gone.tmx
    refused 'does not go with --output' --init -o rules.json room.tmx
    [[ ! -e .collide.json ]]
    echo mine >.collide.json
    refused 'will not be overwritten' --init room.tmx
    [[ $(<.collide.json) == mine ]]
}
