#!/usr/bin/env bats
# The walker that jumps, and the rule kind escapable.

load ../helpers

# Writes level.json: a floor at y = 200 up to x = 100, a start on it, and the given shapes.
scene() {
    local IFS=,
    echo "{\"bounds\": [0, 0, 400, 300], \"shapes\": [$(rect wall 0 200 100 100),
           $(rect start 20 180 10 20), $*]}" >level.json
}

# rect CLASS X Y W H [MORE]
rect() {
    echo "{\"class\": \"$1\", \"x\": $2, \"y\": $3, \"w\": $4, \"h\": $5${6:+, $6}}"
}

# Checks level.json with one rule, given its keys and any options.
check() {
    echo "{\"rules\": [{\"name\": \"r\", \"optional\": true, \"against\": \"class=wall\", $1},
          {\"name\": \"pads\", \"check\": \"link\", \"select\": \"class=pad\", \"optional\": true,
           \"at\": \"{prop.to}\"}]}" >rules.json
    shift
    run --separate-stderr collide check --rules rules.json "$@" level.json
}

WALKER='"body": [10, 20], "jump": [100, 50], "platforms": "class=shelf", "climb": "class=ladder",
        "avoid": "class=lava", "via": "pads"'
REACH="\"check\": \"reachable\", \"select\": \"class=coin\", \"from\": \"class=start\", $WALKER"
ESCAPE="\"check\": \"escapable\", \"select\": \"class=start\", \"exits\": \"class=exit\", $WALKER"

# reaches STATUS SHAPE...
reaches() {
    scene "${@:2}"
    check "$REACH"
    [ "$status" -eq "$1" ]
}

@test "a ledge of just the jump's height is reached, and a higher one is measured" {
    reaches 0 "$(rect wall 100 150 300 150)" "$(rect coin 300 140 10 10)"
    reaches 1 "$(rect wall 100 149.99 300 150)" "$(rect coin 300 139 10 10)"
    scene "$(rect wall 100 144 300 156)" "$(rect coin 130 134 10 10)"
    check "$REACH" --json
    [ "$(jq -c '[.amount, .related.file, .related.point[0]]' <<<"$output")" = '[30,"level.json",95]' ]
    [[ $output == *"with a jump of 100 x 50"*"30 short, and the ledge at "*",144 is 6 too high"* ]]
}

@test "a coin overhead is short by its height, less within" {
    scene "$(rect coin 50 110 10 10)"
    check "$REACH" --json
    [ "$(jq -c '[.amount, .related.point]' <<<"$output")" = '[10,[55,140]]' ]
    check "$REACH, \"within\": 4" --json
    [ "$(jq .amount <<<"$output")" = 6 ]
    check "$REACH, \"within\": 10"
    [ "$status" -eq 0 ]
}

@test "a gap is crossed up to the jump's width and the body's, and never 10% past it" {
    reaches 0 "$(rect wall 210 200 190 100)" "$(rect coin 380 190 10 10)"
    reaches 1 "$(rect wall 221 200 179 100)" "$(rect coin 380 190 10 10)"
}

@test "a low ceiling shortens the jump by the square root of its headroom" {
    local ceiling
    ceiling=$(rect wall 0 0 400 178) # 2 of 50, so a fifth of the width
    reaches 0 "$ceiling" "$(rect wall 130 200 270 100)" "$(rect coin 380 190 10 10)"
    reaches 1 "$ceiling" "$(rect wall 132 200 268 100)" "$(rect coin 380 190 10 10)"
}

@test "a shaft of the body's width is open, and a narrower one is shut" {
    reaches 0 "$(rect wall 110 200 290 100)" "$(rect coin 102 280 5 5)"
    reaches 1 "$(rect wall 109.999 200 290 100)" "$(rect coin 102 280 5 5)"
}

@test "shelves, ladders, slopes and links lead up" {
    local coin
    coin=$(rect coin 50 85 10 10)
    reaches 1 "$coin"
    reaches 0 "$coin" "$(rect shelf 40 160 30 4)"
    reaches 0 "$coin" "$(rect ladder 80 150 4 50)"
    reaches 0 "$coin" '{"class": "wall", "type": "line", "points": [[70, 200], [72, 100]]}'
    reaches 0 "$coin" '{"class": "wall", "type": "circle", "x": 80, "y": 180, "r": 20}'
    reaches 0 "$coin" "$(rect pad 80 190 10 10 '"to": "55,20"')"
}

@test "the top of a round wall or platform is as high as it is drawn" {
    local ball='{"class": "wall", "type": "circle", "x": 80, "y": 180, "r": 20}'
    for ball in "$ball" "${ball/wall/shelf}"; do
        reaches 0 "$ball" "$(rect coin 75 80.01 10 10)"
        reaches 1 "$ball" "$(rect coin 75 79.9 10 10)"
    done
}

@test "hundreds of round platforms are within the limits" {
    reaches 1 "$(rect coin 50 -900 5 5)" "$(awk 'BEGIN { for (i = 0; i < 200; i++)
        printf "%s{\"class\":\"shelf\",\"type\":\"circle\",\"x\":%d,\"y\":%d,\"r\":20}",
               i ? "," : "", i * 37 % 400, i * 53 % 300 }')"
}

@test "a marker that lies on the floor is only touched, and the message says what to do" {
    reaches 1 '{"class": "coin", "type": "point", "x": 60, "y": 200}'
    [[ $output == *'at best it is touched, which counts only with "within": 0'* ]]
    check "$REACH, \"within\": 0"
    [ "$status" -eq 0 ]
}

@test "no foothold sticks out of a wall, or from under a hazard" {
    local coin
    coin=$(rect coin 300 100 10 10)
    reaches 1 "$coin" "$(rect wall 100 160 300 40)" "$(rect wall 100 120 300 40)"
    reaches 1 "$coin" "$(rect wall 100 120 300 80)" "$(rect shelf 100 160 50 4)"
    reaches 1 "$coin" "$(rect wall 100 160 300 40)" "$(rect lava 100 155 300 5)"
    reaches 1 "$coin" "$(rect ladder 100 160 300 40)" "$(rect lava 100 160 300 40)"
}

@test "a target that is a wall or a hazard is reached by touch, unless a wall covers it" {
    scene "$(rect wall 60 190 10 10 '"name": "a"')" "$(rect lava 0 190 5 10 '"name": "a"')" \
        "$(rect wall 70 200 10 10 '"name": "a", "id": 7')"
    check "${REACH/class=coin/name=a}" --json
    [ "$(jq -c .ids <<<"$output")" = '[7]' ]
}

@test "every names the start that fails" {
    scene "$(rect wall 0 100 50 10)" "$(rect start 20 80 10 20)" "$(rect coin 5 90 5 5)"
    check "$REACH"
    [ "$status" -eq 0 ]
    check "$REACH, \"every\": true"
    [[ $output == *"from start "*" at 20,180: at best"* ]]
}

@test "unreachable reports what a jump gets to, and the page draws the way" {
    scene "$(rect wall 180 200 220 100)" "$(rect coin 380 190 10 10 '"id": 7')" \
        "$(rect coin 380 20 10 10)"
    check "${REACH/reachable/unreachable}" --json
    [ "$(jq -c .ids <<<"$output")" = '[7]' ]
    check "${REACH/reachable/unreachable}" -f html
    [[ $output == *'<path class="route"'* ]]
}

# traps COUNT SHAPE...: there is a pit from x = 100 to 300, and an exit beside the start.
traps() {
    scene "$(rect exit 40 180 10 20)" "$(rect wall 300 100 100 200)" "${@:2}"
    check "$ESCAPE" --count
    [ "$output" = "$1" ]
}

@test "a pit is a trap unless the walker can get out, die or be lost" {
    local floor
    floor=$(rect wall 100 290 200 10)
    traps 1 "$floor"
    traps 0 "$(rect wall 100 250 200 50)"
    traps 0 "$(rect wall 100 290 100 10)"
    traps 0 "$floor" "$(rect lava 290 285 10 5)"
    traps 1 "$floor" "$(rect lava 200 290 20 5)"
    traps 0 "$floor" "$(rect ladder 100 230 4 60)"
    traps 0 "$floor" "$(rect pad 280 280 10 10 '"to": "25,150"')"
    traps 1 "$floor" "$(rect pad 280 280 10 10 '"to": "150,270"')"
}

@test "a trap has its point and first start, and the page outlines it and shades the ground" {
    scene "$(rect exit 40 180 10 20)" "$(rect wall 300 100 100 200)"
    check "$ESCAPE, \"closed\": [\"bottom\"]" --json
    [ "$(jq -c '[.ids, .point]' <<<"$output")" = '[[2],[200,290]]' ]
    [[ $output == *"a trap at 200,290, 200 wide and 20 high"* ]]
    check "$ESCAPE, \"closed\": [\"bottom\"]" -f html
    [[ $output == *'<use class="footing"'*'data-label="trap"'*'where the player can stand'* ]]
}

@test "pits that do not lead to each other are two traps, until a ledge leads to both" {
    local pits=("$(rect exit 40 180 10 20)" "$(rect wall 150 200 50 100)" "$(rect wall 250 0 9 400)")
    scene "${pits[@]}"
    check "$ESCAPE, \"closed\": [\"bottom\"]" --count
    [ "$output" = 2 ]
    scene "${pits[0]}" "$(rect wall 150 260 50 140)" "${pits[2]}" "$(rect wall 0 300 100 100)"
    sed -i.old 's/400, 300]/400, 400]/' level.json
    check "$ESCAPE, \"closed\": [\"bottom\"]" --count
    [ "$output" = 1 ]
}

@test "the page's view of a finding takes in the ground under the nearest place" {
    scene "$(rect coin 50 0 10 10)"
    check "${REACH/100, 50/100, 150}" -f html
    local place view
    read -ra place < <(grep -o 'data-place="[^"]*' <<<"$output" | cut -d'"' -f2)
    read -ra view < <(grep -o 'class="mark [^>]*data-view="[^"]*' <<<"$output" | cut -d'"' -f4)
    awk "BEGIN { exit !(${view[1]} + ${view[3]} > 200 * ${place[3]}) }"
}

@test "a trap in another map of a world is placed in that map" {
    local head='<map orientation="orthogonal" width="10" height="10" tilewidth="20" tileheight="20">'
    echo "$head"'<objectgroup><object id="1" type="start" x="20" y="20" width="10" height="20"/>
          <object id="2" type="exit" x="190" y="0" width="5" height="5"/></objectgroup></map>' >top.tmx
    echo "$head"'<objectgroup><object id="1" type="wall" x="0" y="180" width="200" height="20"/>
          </objectgroup></map>' >cave.tmx
    echo '{"maps": [{"fileName": "top.tmx", "x": -50, "y": -70},
                    {"fileName": "cave.tmx", "x": -50, "y": 130}]}' >all.world
    echo '{"rules": [{"check": "escapable", "select": "class=start", "exits": "class=exit",
          "against": "class=wall", "body": [10, 20], "jump": [100, 50],
          "closed": ["left", "right"]}]}' >rules.json
    run -1 collide check --rules rules.json all.world
    [[ $output == "top.tmx:"*"a trap at 100,170 of cave.tmx, 200 wide"* ]]
}

@test "a rule with no usable start is incomplete" {
    scene "$(rect wall 0 100 100 100)" "$(rect coin 300 10 5 5)" "$(rect exit 300 10 5 5)"
    for rule in "$REACH" "$ESCAPE"; do
        echo "{\"rules\": [{\"against\": \"class=wall\", ${rule%%, \"platforms\"*}}]}" >rules.json
        run -2 collide check --rules rules.json level.json
        [[ $output == *"is not used as a start"* ]]
    done
}

@test "bad keys are refused, with their cause" {
    scene "$(rect coin 50 190 5 5)"
    local keys cause
    while IFS='|' read -r keys cause; do
        check "\"select\": \"class=coin\", $keys"
        [ "$status" -eq 2 ]
        # shellcheck disable=SC2154 # set by run
        [[ $stderr == *"rules.json:1: "*"$cause"* ]]
    done <<'EOF'
"check": "reachable", "from": "*", "jump": [9, 9]|"jump" needs "body"
"check": "reachable", "from": "*", "body": [1, 1], "jump": [0, 9]|jump
"check": "reachable", "from": "*", "body": [1, 1], "jump": [9, -1]|jump
"check": "reachable", "from": "*", "body": [1, 1], "jump": 9|expected [width, height]
"check": "reachable", "from": "*", "climb": "*"|"climb" needs "jump"
"check": "reachable", "from": "*", "platforms": "*"|"platforms" needs "jump"
"check": "reachable", "from": "*", "closed": ["top"]|"closed" needs "jump"
"check": "sealed", "body": [1, 1], "jump": [9, 9]|jump
"check": "escapable", "body": [1, 1], "jump": [9, 9]|exits
"check": "escapable", "exits": "*", "body": [1, 1]|jump
EOF
}

@test "a map past a limit is refused, and does not pass" {
    scene "$(rect coin 50 190 5 5)"
    check "${REACH/100, 50/100, 1e9}"
    [ "$status" -eq 2 ]
    [[ $stderr == *"beyond +-1e9"* ]]
    scene "$(rect coin 50 190 5 5)" "$(awk 'BEGIN { for (i = 0; i < 14000; i++)
        printf "%s{\"class\":\"wall\",\"x\":%d,\"y\":%d,\"w\":1,\"h\":90000}", i ? "," : "", 500 + i * 20, i }')"
    check "$REACH"
    [ "$status" -eq 2 ]
    [[ $stderr == *'too large for "jump"'* ]]
}

@test "a level may have no walls, and items may be empty" {
    empty() { echo "{\"class\": \"$1\", \"type\": \"group\", \"shapes\": []}"; }
    echo "{\"bounds\": [0, 0, 400, 300], \"shapes\": [$(rect start 20 180 10 20), $(empty lava),
          $(rect coin 20 250 10 10), $(rect coin 390 0 10 10), $(empty coin), $(empty shelf),
          $(empty ladder), $(empty exit)]}" >level.json
    check "$REACH" --json
    [ "$status" -eq 1 ]
    [ "$(jq -c .ids <<<"$output" | xargs)" = '[4] [5]' ]
    check "$ESCAPE"
    [ "$status" -eq 0 ]
}
