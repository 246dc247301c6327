#!/usr/bin/env bats
# Link rules: doors, warps and teleports must lead somewhere, and not into a wall.

load ../helpers

# level FILE [OBJECT...]: a map of 4 x 4 cells of 16 px, with its objects on lines 3, 4, ...
level() {
    mkdir -p "$(dirname "$1")"
    printf '%s\n' "<map ${LAYOUT:-orientation='orthogonal' tilewidth='16' tileheight='16'} width='4' height='4'>" \
        '<objectgroup name="Things">' "${@:2}" '</objectgroup></map>' >"$1"
}

# thing ID CLASS NAME X,Y,W,H [PROPERTY=VALUE...]: prints an object on one line.
thing() {
    local x y w h property
    IFS=, read -r x y w h <<<"$4"
    printf '<object id="%s" type="%s" name="%s" x="%s" y="%s" width="%s" height="%s"><properties>' \
        "$1" "$2" "$3" "$x" "$y" "$w" "$h"
    for property in "${@:5}"; do
        printf '<property name="%s" value="%s"/>' "${property%%=*}" "${property#*=}"
    done
    printf '</properties></object>'
}

# warp ID [PROPERTY=VALUE...]
warp() {
    thing "$1" warp '' 0,0,8,8 "${@:2}"
}

# rule MEMBERS [MEMBERS OF THE FILE]: writes .collide.json, with one link rule for warps on line 2.
rule() {
    printf '{"defaults": false, %s "rules": [\n{"check": "link", "select": "class=warp", %s}]}\n' \
        "${2:+$2,}" "$1" >.collide.json
}

# finds OPERAND... <LINES: the findings are those, each as its line and what follows the link's place.
finds() {
    local status=0
    collide check --json "$@" >findings.json </dev/null || status=$?
    jq -r '"\(.line)\(.message | sub("^.*?\\) at [-0-9.]+,[-0-9.]+"; ""))"' findings.json >actual.txt
    diff -u - actual.txt
    if [[ -s actual.txt ]]; then [[ $status == 1 ]]; else [[ $status == 0 ]]; fi
}

related() {
    jq -c '.related | if . then [.file, .line, .point] else . end' findings.json | paste -sd ' '
}

TO_DOOR='"map": "{prop.map}.tmx", "target": "class=door,name={prop.to}"'
TO_POINT='"map": "{prop.map}.tmx", "at": "{prop.at}"'

setup() {
    level cave.tmx "$(thing 1 door north 16,0,16,16)" "$(thing 2 door south 32,32,16,16)" \
        "$(thing 3 wall '' 32,32,16,32)" "$(thing 4 wall '' 48,32,16,32)"
}

@test "a map must exist, and a near name is offered" {
    level a.tmx "$(warp 1 map=cave)" "$(warp 2 map=cvae)" "$(warp 3 map=far/away)" "$(warp 4)" \
        "$(warp 5 map=cave.tmx/x)"
    rule '"map": "{prop.map}.tmx"'
    finds a.tmx <<'END'
4 leads to cvae.tmx, but there is no such map (did you mean 'cave.tmx'?)
5 leads to far/away.tmx, but there is no such map
6 has no prop.map
7 leads to cave.tmx/x.tmx, but there is no such map
END
    [[ $(related) == 'null null null null' ]]
}

@test "a target must exist, and the names that do are listed" {
    level a.tmx "$(warp 1 map=cave to=north)" "$(warp 2 map=cave to=nroth)" "$(warp 3 map=cave)" \
        "$(warp 4 map=cave to=)" "$(warp 5 map=a to=north)"
    rule "$TO_DOOR"
    finds a.tmx <<'END'
4 leads to class=door,name=nroth in cave.tmx, but there is no such item; name is one of: north, south (did you mean 'north'?)
5 leads to cave.tmx, but has no prop.to
6 leads to cave.tmx, but has an empty prop.to
7 leads to class=door,name=north in a.tmx, but there is no such item; it has no class=door at all
END
}

@test "a value is plain text, never a glob or more terms" {
    local odd='a,b|c*[d]\{name}'
    level b.tmx "$(thing 1 door north 0,0,8,8)" "$(thing 2 door "$odd" 0,0,8,8)"
    level a.tmx "$(warp 1 map=b 'to=*')" "$(warp 2 map=b 'to=x|north')" "$(warp 3 map=b 'to=north,id=1')" \
        "$(warp 4 map=b 'to=[n]ort?')" "$(warp 5 map=b "to=$odd")" "$(warp 6 'map=*' to=north)"
    for target in 'name={prop.to}' 'name={prop.to}*' 'name=?*,name=none|{prop.to}'; do
        rule '"map": "{prop.map}.tmx", "target": "'"$target"'"'
        run -1 collide check --json a.tmx
        [[ $(jq -sc 'map(.ids[0])' <<<"$output") == '[1,2,3,4,6]' ]]
    done
}

@test "a target may have alternatives, sets, globs, != and plain braces" {
    level a.tmx "$(warp 1 to=north)" "$(thing 2 pad '{north}' 0,0,8,8)"
    while read -r want target; do
        rule '"map": "cave.tmx", "target": '"$target" '"sets": {"doors": "class=door"}'
        run "-$want" collide check a.tmx
    done <<'END'
0 "@doors"
0 ["class=pad,name={prop.to}", "class=door,name={prop.to}"]
1 ["class=pad,name={prop.to}", "class=wall,name={prop.to}"]
0 "name=*{prop.to}, class=door"
1 "name=?{prop.to}"
0 "id=2,name!={prop.to}"
1 "id=1,name!={prop.to}"
0 "id={id},kind={kind}"
END
    rule '"target": "name={{{prop.to}}}"'
    collide check a.tmx
}

@test "a point must lie on the map and outside the walls, whose seams are solid" {
    local at=('8,8' '32,40' '48,40' '40,40' ' 64 , 0 ' '64.5,0' '-1,0' '1e99,0' '8' '8,8,8' 'x,1')
    local warps=() i
    for i in "${!at[@]}"; do
        warps+=("$(warp "$i" map=cave "at=${at[i]}")")
    done
    level a.tmx "${warps[@]}"
    rule "$TO_POINT"', "against": "class=wall"'
    finds a.tmx <<'END'
5 leads to 48,40 in cave.tmx, and lands in wall 3 (layer Things) and wall 4 (layer Things)
6 leads to 40,40 in cave.tmx, and lands in wall 3 (layer Things)
8 leads to 64.5,0 in cave.tmx, which is off the map of 64 x 64 px
9 leads to -1,0 in cave.tmx, which is off the map of 64 x 64 px
10 leads to 1e99,0 in cave.tmx, which is off the map of 64 x 64 px
11 leads to '8' in cave.tmx, which is no pair of numbers
12 leads to '8,8,8' in cave.tmx, which is no pair of numbers
13 leads to 'x,1' in cave.tmx, which is no pair of numbers
END
    [[ $(related) == '["cave.tmx",1,[48,40]] '*' ["cave.tmx",1,[-1,0]] ["cave.tmx",1,null] null null null' ]]
}

@test "a cell stands for its centre" {
    level a.tmx "$(warp 1 map=cave at=1,1)" "$(warp 2 map=cave at=2,3)" "$(warp 3 map=cave at=4,0)" \
        "$(warp 4 map=cave at=1.5,1)" "$(warp 5 map=cave at=0,1e300)"
    rule "$TO_POINT"', "unit": "cell", "against": "class=wall"'
    finds a.tmx <<'END'
4 leads to cell 2,3 in cave.tmx, and lands in wall 3 (layer Things)
5 leads to cell 4,0 in cave.tmx, which is off the map of 4 x 4 cells
6 leads to '1.5,1' in cave.tmx, which is no pair of whole numbers
7 leads to cell 0,1e300 in cave.tmx, which is off the map of 4 x 4 cells
END
    [[ $(related) == '["cave.tmx",1,[40,56]] ["cave.tmx",1,[72,8]] null '* ]]
}

@test "a link to a cell lands in that very cell, however the cells lie" {
    local warps=() column row layout
    for row in 0 1 2 3; do
        for column in 0 1 2 3; do
            warps+=("$(warp "$row$column" map=b "at=$column,$row")")
        done
    done
    level a.tmx "${warps[@]}"
    warps=()
    for cell in {-1,4},{0..3} {0..3},{-1,4}; do
        warps+=("$(warp $((${#warps[@]} + 1)) map=b "at=$cell")")
    done
    level beyond.tmx "${warps[@]}"
    rule "$TO_POINT"', "unit": "cell", "against": "kind=cell"'
    for layout in orthogonal isometric {staggered,hexagonal}'" hexsidelength="8" staggeraxis="'{x,y}'" staggerindex="'{odd,even}; do
        cat >b.tmx <<END
<map orientation="$layout" width="4" height="4" tilewidth="32" tileheight="16">
<tileset firstgid="1" name="t" tilewidth="32" tileheight="16" tilecount="1" columns="1"/>
<layer name="W" width="4" height="4"><data encoding="csv">1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1</data></layer></map>
END
        run -1 collide check a.tmx
        [[ $(grep -c 'leads to cell \([0-3],[0-3]\) in b.tmx, and lands in cell W\[\1\] ' <<<"$output") == 16 ]]
        run -1 collide check beyond.tmx
        [[ $(grep -c 'which is off the map' <<<"$output") == 16 ]]
    done
}

@test "an infinite map has no edge" {
    LAYOUT="orientation='orthogonal' tilewidth='16' tileheight='16' infinite='1'" level b.tmx
    level a.tmx "$(warp 1 map=b at=-900,900)"
    rule "$TO_POINT"
    finds a.tmx </dev/null
}

@test "the body is centred on each target, and targets are no walls" {
    level a.tmx "$(warp 1 map=cave to=north)" "$(warp 2 map=cave to=south)"
    rule "$TO_DOOR"', "against": "class=wall|door", "body": [16, 48]'
    finds a.tmx <<'END'
4 leads to door 2 "south" (layer Things) at 32,32 in cave.tmx, where a body of 16 x 48 overlaps wall 3 (layer Things)
END
    [[ $(related) == '["cave.tmx",4,[40,40]]' ]]
    rule "$TO_DOOR"', "against": "class=wall|door", "body": [16.5, 48.5]'
    run -1 collide check -c a.tmx
    [[ $output == 2 ]]
    rule '"map": "cave.tmx", "target": "class=door", "against": "class=wall"'
    run -1 collide check -c a.tmx
    [[ $output == 2 ]]
}

@test "the shapes of the rules file hold in the map that a link leads to" {
    level a.tmx "$(warp 1 map=cave at=40,60)" "$(warp 2 map=cave at=40,33)"
    rule "$TO_POINT"', "against": "class=wall"' '"shapes": [{"select": "class=wall", "shape": "rect:0,0,16,2"}]'
    finds a.tmx <<<'4 leads to 40,33 in cave.tmx, and lands in wall 3 (layer Things)'
}

@test "each value that matches is a link, and its groups are names" {
    level a.tmx "$(warp 1 'act1=go cave 1 1' 'act2=say hello' 'act3=go cave 2 2' 'act4=go hut 1 1')" "$(warp 2)"
    rule '"match": ["prop.act*", "^(go) (?<name>\\w+) (?<x>\\d+) (?<y>\\d+)"], "map": "{name}.tmx",
          "at": "{x},{y}", "unit": "cell", "against": "class=wall"'
    finds a.tmx <<'END'
3, by its act3, leads to cell 2,2 in cave.tmx, and lands in wall 3 (layer Things)
3, by its act4, leads to hut.tmx, but there is no such map
END
    rule '"match": ["prop.act*", "(?J)^say (?<to>\\w+)|^go (?<to>h\\w+)"], "map": "{to}"'
    finds a.tmx <<'END'
3, by its act2, leads to hello, but there is no such map
3, by its act4, leads to hut, but there is no such map
END
    rule '"map": "{prop.act*}"'
    finds a.tmx <<'END'
3 has 4 values for prop.act* ("match" would follow each)
4 has no prop.act*
END
}

@test "a pattern that passes its limit is an error at the link" {
    level a.tmx "$(warp 1 "act=$(printf 'a%.0s' {1..60})!")" "$(warp 2 act=aa)"
    rule '"match": ["prop.act", "^(?<to>(a+)+)$"], "map": "{to}"'
    run -2 collide check a.tmx
    [[ $output == *"a.tmx:3: rule 'link': warp 1 "*'the pattern of "match": '*'limit'* ]]
    [[ $output == *'a.tmx:4'*'no such map'* ]]
}

@test "without a map a link stays in its own map, even in a world" {
    level a.tmx "$(warp 1 to=north at=8,8)" "$(warp 2 to=home at=72,8)" "$(thing 3 door home 0,0,8,8)"
    echo '{"type": "world", "maps": [{"fileName": "cave.tmx", "x": 164, "y": 0}, {"fileName": "a.tmx", "x": 100, "y": 0}]}' >w.world
    for operand in a.tmx w.world 'a.tmx#class=warp'; do
        rule '"target": "name={prop.to}"'
        finds "$operand" <<<'3 leads to name=north in this map, but there is no such item; name is one of: home'
        rule '"at": "{prop.at}"'
        finds "$operand" <<<'4 leads to 72,8 in this map, which is off the map of 64 x 64 px'
        [[ $(related) == '["a.tmx",1,[72,8]]' ]]
    done
    run -1 collide check -c - <a.tmx
    [[ $output == 1 ]]
}

# project LAYOUT: writes game.ldtk, whose levels East and West each hold a door and warps.
project() {
    jq -n --arg layout "$1" '
        def entity($class; $iid; $x; $fields): {__identifier: $class, iid: $iid, __pivot: [0, 0], px: [$x, 0],
            width: 8, height: 8, fieldInstances: [$fields | to_entries[] | {__identifier: .key, __type: "String", __value: .value}]};
        def level($name; $x; $things): {identifier: $name, iid: "id-\($name)", worldX: $x, worldY: 0, pxWid: 32, pxHei: 32, layerInstances: [
            {__identifier: "Things", __type: "Entities", __gridSize: 8, layerDefUid: 1, entityInstances: $things}]};
        {__header__: {app: "LDtk"}, jsonVersion: "1.5.3", worldLayout: $layout,
         defs: {layers: [{uid: 1, identifier: "Things"}], tilesets: [], entities: []},
         levels: [level("West"; 0; [entity("door"; "w"; 0; {key: "gate"}),
                                    entity("warp"; "good"; 8; {level: "East", to: "hatch", at: "40,4"}),
                                    entity("warp"; "wrong-door"; 8; {level: "East", to: "gate", at: "4,4"}),
                                    entity("warp"; "wrong-level"; 8; {level: "Eats", to: "attic", at: "4,4"})]),
                  level("East"; 32; [entity("door"; "e"; 0; {key: "hatch"}), entity("wall"; "x"; 16; {}),
                                     entity("warp"; "in-wall"; 8; {level: "West", to: "gate", at: "20,4"})])]}' >game.ldtk
}

@test "in a project a target may be in any level, and a point is in the link's own" {
    for layout in Free LinearHorizontal; do
        project "$layout"
        rule '"target": "class=door,level={prop.level},prop.key={prop.to}"'
        run -1 collide check --json game.ldtk
        [[ $(jq -sc 'map([.ids[0], (.message | sub(".*; "; ""))])' <<<"$output") == \
            '[["wrong-door","prop.key is one of: hatch"],["wrong-level","level is one of: West, East (did you mean '"'East'"'?)"]]' ]]
        rule '"at": "{prop.at}", "against": "class=wall"'
        run -1 collide check --json game.ldtk
        [[ $(jq -sc 'map([.ids[0], .related.point])' <<<"$output") == '[["good",[40,4]],["in-wall",[20,4]]]' ]]
        [[ $output == *'leads to 20,4 in this level'* ]]
    done
}

@test "a target's level may be named by its iid, and a level given as a map gets a hint" {
    project Free
    sed -i 's/"__value": "East"/"__value": "id-East"/' game.ldtk
    rule '"target": "class=door,level={prop.level},prop.key={prop.to}"'
    [[ $(collide check --json game.ldtk | jq -r '.ids[0]' | xargs) == 'wrong-door wrong-level' ]]
    rule '"map": "{prop.level}"'
    [[ $(collide check game.ldtk | grep -o 'leads to .* for a level of this project' | cut -d' ' -f3 | xargs) == \
        'id-East, id-East, West,' ]]
}

@test "a point needs a map with one set of coordinates, and a cell needs a grid" {
    project LinearHorizontal
    echo '{"shapes": [{"x": 0, "y": 0, "w": 8, "h": 8}]}' >scene.json
    level a.tmx "$(warp 1)"
    rule '"map": "game.ldtk", "at": "1,1"'
    run -2 collide check a.tmx
    [[ $output == *'a.tmx:3: '*'the levels of game.ldtk share no coordinates'* ]]
    rule '"map": "scene.json", "at": "1,1", "unit": "cell"'
    run -2 collide check a.tmx
    [[ $output == *'a.tmx:3: '*'needs one grid of cells, which scene.json does not have'* ]]
}

@test "walls must match in a map of the run or in one that a link leads to" {
    level a.tmx "$(warp 1 map=cave at=8,8)"
    rule "$TO_POINT"', "against": "class=wall"'
    collide check a.tmx
    rule "$TO_POINT"', "against": "class=wlal"'
    run -2 collide check a.tmx
    [[ $output == *".collide.json:2: selector 'class=wlal' matches nothing"*"did you mean 'wall'"* ]]
    rule "$TO_POINT"', "against": "class=wlal", "optional": true'
    collide check a.tmx
    rule '"map": "a.tmx", "at": "1,1", "against": "class=wall"'
    run -2 collide check a.tmx
    collide check a.tmx cave.tmx
}

@test "a map that a link leads to does not satisfy another rule's selector" {
    level a.tmx "$(warp 1 map=cave at=8,8)"
    rule "$TO_POINT"', "against": "class=wall"}, {"select": "class=door", "never": "overlaps", "against": "*"'
    run -2 collide check a.tmx
    [[ $output == *"selector 'class=door' matches nothing"* ]]
}

@test "a map that cannot be read is an error at the link, and the rest is checked" {
    echo '<map width="4"' >broken.tmx
    mkdir folder.tmx
    mkfifo pipe.tmx
    ln -s loop.tmx loop.tmx
    level a.tmx "$(warp 1 map=broken)" "$(warp 2 map=broken)" "$(warp 3 map=folder)" "$(warp 4 map=pipe)" \
        "$(warp 5 map=loop)" "$(warp 6 map=absent)"
    rule '"map": "{prop.map}.tmx"'
    run -2 --separate-stderr timeout 60 collide check a.tmx
    [[ $output == 'a.tmx:8'*'no such map'* ]]
    # shellcheck disable=SC2154
    [[ ${#stderr_lines[@]} == 4 && ${stderr_lines[0]} == "collide: a.tmx:3: rule 'link': warp 1 "*'cannot be followed: broken.tmx:'* ]]
    [[ ${stderr_lines[1]} == *'a.tmx:5: '*'folder.tmx: it is a folder' ]]
    [[ ${stderr_lines[2]} == *'a.tmx:6: '*'pipe.tmx: it is not a regular file' ]]
    [[ ${stderr_lines[3]} == *'a.tmx:7: '*'symbolic links' ]]
}

@test "what was not read in a map that a link lands in fails a strict check" {
    level b.tmx '<object id="1" x="0" y="0"><spline/></object>'
    level a.tmx "$(warp 1 map=b at=8,8)"
    rule "$TO_POINT"
    run -0 collide check a.tmx
    [[ $output == *"b.tmx:3: warning: "*"(rule 'link' leads there from a.tmx:3)"* ]]
    run -2 collide check --strict a.tmx
}

@test "a link out of the tree is an error that is the same whatever lies there" {
    local outside=$PWD/outside ways=() i
    mkdir game
    cd game
    ln -s ../outside door
    ln -s ../outside/b.tmx out.tmx
    ln -s "$outside/b.tmx" absolute.tmx
    for way in ../outside/b "$outside/b" door/b out absolute absent/../../outside/b '..\outside\b' \
        ../outside/../game/a ../game2/b; do
        ways+=("$(warp "$((++i))" "map=$way")")
    done
    level a.tmx "${ways[@]}"
    rule '"map": "{prop.map}.tmx"'
    run -2 collide check a.tmx
    local without=$output
    [[ $(grep -c 'a.tmx:[0-9]*: .*it lies outside the folder' <<<"$output") == 9 ]]
    level ../outside/b.tmx
    level ../game2/b.tmx
    run -2 collide check a.tmx
    [[ $output == "$without" ]]
}

@test "a near name never comes from outside the tree" {
    level outside/secret.tmx
    level game/a.tmx "$(warp 1 map=absent/../door/secrte)"
    cd game
    ln -s ../outside door
    rule '"map": "{prop.map}.tmx"'
    finds a.tmx <<<'3 leads to absent/../door/secrte.tmx, but there is no such map'
}

@test "the tree is that of the rules file or of the working folder, by any path" {
    level game/maps/b.tmx "$(thing 1 wall '' 0,0,16,16)"
    ln -s maps/b.tmx game/alias.tmx
    ln -s gone.tmx game/dangling.tmx
    level game/maps/a.tmx "$(warp 1 map=b)" "$(warp 2 map=../alias)" "$(warp 3 'map=..\..\game\maps\.\b')" \
        "$(warp 4 "map=$(pwd -P)/game/maps/b")" "$(warp 5 map=../dangling)"
    rule '"map": "{prop.map}.tmx", "at": "8,8", "against": "class=wall"'
    mkdir rules elsewhere
    cp .collide.json rules/rules.json
    cp .collide.json game/rules.json
    run -1 collide check --json --rules rules/rules.json game/maps/a.tmx
    [[ $(jq -sc 'map(.related.file) | unique' <<<"$output") == '[null,"game/maps/b.tmx"]' ]]
    cd elsewhere
    run -1 collide check --json --rules ../game/rules.json ../game/maps/a.tmx
    [[ $(jq -sc 'map(.related.file) | unique' <<<"$output") == '[null,"../game/maps/b.tmx"]' ]]
    run -1 collide check --json --rules ../game/rules.json "$(pwd -P)/../game/maps/a.tmx"
    [[ $(jq -sr '.[0].related.file' <<<"$output") == /*/game/maps/b.tmx ]]
    run -2 collide check --rules ../rules/rules.json ../game/maps/a.tmx
}

@test "a report never takes the place of a map that a link leads to" {
    cp cave.tmx cave.dat
    level a.tmx "$(warp 1)"
    rule '"map": "cave.dat"'
    run -2 collide check -o cave.dat a.tmx
    cmp cave.tmx cave.dat
}

@test "findings and errors do not depend on the threads" {
    local i
    echo '<map' >broken.dat
    for i in {1..24}; do
        level "maps/$i.tmx" "$(warp 1 map=../cave.tmx to=south)" "$(warp 2 "map=./$((i + 1)).tmx" to=x)" \
            "$(warp 3 map=../maps/../broken.dat)"
    done
    rule '"map": "{prop.map}", "target": "name={prop.to}", "against": "class=wall"'
    run -2 collide check --json --threads 1 maps
    local alone=$output
    [[ ${#lines[@]} == 72 ]]
    run -2 collide check --json --threads 8 maps
    [[ $output == "$alone" ]]
}

# walk MEMBERS: writes .collide.json with that link rule, and a walker that may take its links.
walk() {
    rule "$1"', "against": "class=wall"}, {"check": "reachable", "select": "class=coin",
        "from": "class=start", "against": "class=wall", "via": "link"'
}

@test "a walker takes sound links to its own file and to other maps of its world" {
    local wall start coin
    wall=$(thing 1 wall '' 24,0,16,64)
    start=$(thing 2 start '' 0,32,8,8)
    coin=$(thing 3 coin '' 56,56,8,8)
    walk "$TO_POINT"
    level a.tmx "$wall" "$start" "$coin" "$(warp 4 map=a at=56,8)"
    collide check --only reachable a.tmx
    for link in 'map=cave at=56,8' 'map=a at=32,8' 'map=a at=72,8'; do
        # shellcheck disable=SC2086
        level a.tmx "$wall" "$start" "$coin" "$(warp 4 $link)"
        run -1 collide check -c --only reachable a.tmx
        [[ $output == 1 ]]
    done
    echo '{"type": "world", "maps": [{"fileName": "a.tmx", "x": 100, "y": 0}, {"fileName": "b.tmx", "x": 500, "y": 300}]}' >w.world
    level b.tmx "$wall" "$coin"
    level a.tmx "$start" "$(warp 4 map=b at=56,8)"
    collide check w.world
    level a.tmx "$start" "$(warp 4 map=b at=8,8)"
    run -1 collide check w.world
}

@test "a walker stays in its own copy of a map that a world places twice" {
    level a.tmx "$(thing 1 wall '' 24,0,16,64)" "$(thing 2 start '' 0,32,8,8)" "$(thing 3 coin '' 56,56,8,8)" \
        "$(warp 4 map=a at=56,8)"
    echo '{"type": "world", "maps": [{"fileName": "a.tmx", "x": 100, "y": 0}, {"fileName": "a.tmx", "x": 500, "y": 0}]}' >w.world
    for members in "$TO_POINT" '"at": "{prop.at}"'; do
        walk "$members"
        collide check w.world
    done
}

@test "a bad link rule is refused with its line and cause" {
    level a.tmx "$(warp 1)"
    while IFS='#' read -r members cause; do
        rule "$members"
        run -2 collide check a.tmx
        echo "$members: $output"
        [[ $output == 'collide: '*'.collide.json:2: '*"$cause"* ]]
    done <<'END'
"name": "x"#needs "map", "target" or "at"
"target": "*", "at": "1,1"#not both
"map": "a", "unit": "cell"#has no effect without "at"
"map": "a", "against": "*"#has no effect without "target" or "at"
"at": "1,1", "body": [1, 1]#has no effect without "against"
"at": "1,1", "against": "*", "body": [1]#expected [width, height]
"at": "1,1", "against": "*", "body": [1, 0]#above 0
"at": "1,1", "against": "@bounds"#cannot be a wall
"at": "1,1", "unit": "cells"#did you mean 'cell'
"at": [1, 1]#expected a string
"map": ""#expected a string
"map": "{nmae}.tmx"#did you mean 'name'
"map": "{prop.to.tmx"#is not closed
"map": "prop.to}"#closes nothing
"map": "{}"#names nothing
"map": "{too}", "match": ["name", "(?<to>.)"]#the groups of "match" are to
"map": "a", "match": "name"#expected a key and a pattern
"map": "a", "match": ["nmae", "."]#unknown key
"map": "a", "match": ["name", "("]#no regular expression
"target": []#selects nothing
"target": 3#expected a selector
"target": "@bounds"#cannot land on it
"target": "@{name}"#only in the value
"target": "prop.{name}=1"#only in the value
"target": "width>={prop.w}"#only in the value
"target": "name=[{name}]"#within [ ]
"target": "name={name},"#each comma
"target": "name={name"#is not closed
"target": "clas=door,name={name}"#did you mean 'class'
END
}

@test "a match that finds no link in the whole run gets a warning" {
    level a.tmx "$(warp 1 'act=goto cave')"
    rule '"match": ["prop.act", "^go (?<to>.*)"], "map": "{to}.tmx"'
    run -0 collide check a.tmx
    [[ ${lines[0]} == *"warning: rule 'link' checks nothing, as its \"match\" finds no link in any map" ]]
    level b.tmx "$(warp 1 'act=go cave')"
    run -0 collide check a.tmx b.tmx
    [ "$output" = 'no findings in 2 maps' ]
}

@test "links that share their targets each lead a walker to all of them" {
    level a.tmx "$(thing 1 wall '' 16,0,4,64)" "$(thing 2 wall '' 40,0,4,64)" "$(thing 3 wall '' 0,30,64,4)" \
        "$(thing 4 warp '' 4,50,4,4)" "$(warp 5)" "$(thing 6 player '' 4,20,4,4)" \
        "$(thing 7 pad '' 28,8,4,4)" "$(thing 8 pad '' 52,8,4,4)" "$(thing 9 pad2 '' 52,50,4,4)"
    echo '{"rules": [{"check": "link", "select": "class=warp", "target": "class=pad"},
        {"check": "reachable", "select": "class=pad*", "from": "class=player", "against": "class=wall",
         "via": "link"}]}' >.collide.json
    run -1 collide check --json a.tmx
    [[ $(jq -c .ids <<<"$output") == '[9]' ]]
}
