#!/usr/bin/env bats
# collide diff.

load ../helpers
load ../maps
load ../table

# changes ARGUMENT...: prints the kind, layer, count and move of each change, sorted.
changes() {
    collide diff --json "$@" | jq -r '[.change, .layer, .count, (.move // [])[]] | join(":")' |
        LC_ALL=C sort
}

# scenes OLD_ITEMS NEW_ITEMS ARGUMENT...: prints the changes between two scenes.
scenes() {
    echo "{\"shapes\":[$1]}" >old.json
    echo "{\"shapes\":[$2]}" >new.json
    changes old.json new.json "${@:3}"
}

# layer NAME GIDS [ATTRIBUTES]: a layer of 3 by 3 cells, which ends in as many zeros as it needs.
layer() {
    echo "<layer name='$1' width='3' height='3' ${3:-}><data encoding='csv'>"
    echo "$2,0,0,0,0,0,0,0,0" | cut -d, -f1-9
    echo '</data></layer>'
}

# level FILE BODY [ATTRIBUTES]: a map in which gid 3 has a class.
level() {
    mkdir -p "$(dirname "$1")"
    cat >"$1" <<EOF
<map width='3' height='3' tilewidth='16' tileheight='16' ${3:-}>
<tileset firstgid='1' name='set' tilewidth='16' tileheight='16' tilecount='4' columns='4'>
<tile id='2' type='ice'/></tileset>
$2
</map>
EOF
}

# layers OLD_BODY NEW_BODY ARGUMENT...: prints the changes between two maps.
layers() {
    level old.tmx "$1"
    level new.tmx "$2"
    changes old.tmx new.tmx "${@:3}"
}

# box FILE X: a map with one object.
box() {
    level "$1" "<objectgroup name='T'><object id='1' x='$2' y='0' width='4' height='4'/></objectgroup>"
}

# world FILE MAP:X...
world() {
    printf '%s\n' "${@:2}" |
        jq -Rn '{type: "world", maps: [inputs | split(":") | {fileName: .[0], x: (.[1] | tonumber), y: 0}]}' >"$1"
}

# edited FILTER ARGUMENT...: prints the changes that jq's filter makes to old.ldtk.
edited() {
    jq "$1" old.ldtk >new.ldtk
    changes old.ldtk new.ldtk "${@:2}"
}

# recipe N: prints the Nth block of shell in that section of docs/ci.md.
recipe() {
    awk -v want="$1" '/^## / { here = /Comparing a branch/ }
        here && /^```/ { block += !inside; inside = !inside; next }
        here && inside && block == want' "$ROOT/docs/ci.md"
}

commit() {
    git add -A
    git -c user.name=A -c user.email=a@example.org commit -qm "$1"
}

@test "items are paired by identity, and then by labels, nearest first" {
    rows <<'EOF'
scenes '{"id":1,"x":0,"y":0}' '{"id":1,"x":3,"y":-4}' => 1 moved::1:3:-4
scenes '{"id":1,"x":0,"y":0}' '{"id":2,"x":0,"y":0}' => 0
scenes '{"id":1,"x":0,"y":0},{"id":2,"x":9,"y":0}' '{"id":2,"x":0,"y":0},{"id":1,"x":9,"y":0}' => 1 moved::1:-9:0 moved::1:9:0
scenes '{"id":1,"x":0,"y":0}' '{"id":1,"x":1,"y":0,"layer":"B"}' => 1 moved:B:1:1:0 relabelled:B:1
scenes '{"x":0,"y":0,"hp":1}' '{"x":0,"y":0,"hp":2}' => 1 relabelled::1
scenes '{"x":0,"y":0,"hp":1}' '{"x":1,"y":0,"hp":2}' => 1 added::1 removed::1
scenes '{"x":0,"y":0},{"x":10,"y":0}' '{"x":9,"y":0},{"x":30,"y":0}' => 1 moved::1:-1:0 moved::1:30:0
scenes '{"x":0,"y":0},{"x":0,"y":0}' '{"x":0,"y":0}' => 1 removed::1
scenes '{"x":0,"y":0,"hp":1},{"x":0,"y":0,"hp":2}' '{"x":0,"y":0,"hp":2},{"x":0,"y":0,"hp":1}' => 0
scenes '{"id":1,"x":0,"y":0},{"id":1,"x":50,"y":0}' '{"id":1,"x":51,"y":0},{"id":1,"x":1,"y":0}' => 1 moved::1:1:0 moved::1:1:0
scenes '"polygon:0,0,4,0,4,4","polygon:0,0,4,4,0,4"' '"polygon:0,0,4,4,0,4","polygon:0,0,4,0,4,4"' => 0
scenes '{"x":0,"y":0,"class":"a"}' '{"x":0,"y":0,"class":"b"}' -s class=a => 1 removed::1
EOF
}

@test "a shape is the points that it covers, and a value is not its spelling" {
    rows <<'EOF'
scenes '"rect:0,0,4,4"' '"polygon:4,4,4,0,2,0,0,0,0,4"' => 0
scenes '"polygon:0,0,4,0,0,4"' '"polygon:1,4,5,0,1,0"' => 1 moved::1:1:0
scenes '"polygon:0,0,4,0,0,4"' '"polygon:0,0,4,0,4,4"' => 1 reshaped::1
scenes '"polygon:0,0,4,0,1,4"' '"polygon:0,0,4,0,1.000000001,4"' => 1 reshaped::1
scenes '"polygon:0,0,4,0,4,4"' '"polyline:0,0,4,0,4,4,0,0"' => 1 reshaped::1
scenes '"circle:2,2,2"' '"rect:0,0,4,4"' => 1 reshaped::1
scenes '"point:0,0"' '"point:0.000000001,0"' => 1 moved::1:1*9:0
scenes '"POLYGON EMPTY"' '"POLYGON EMPTY"' => 0
scenes '"POLYGON EMPTY"' '"point:0,0"' => 1 reshaped::1
scenes '{"x":0,"y":0,"a":{"p":1.50,"q":[2]}}' '{"x":0,"y":0,"a":{"q":[2e0],"p":1.5}}' => 0
scenes '{"x":0,"y":0,"a":[1,2]}' '{"x":0,"y":0,"a":[2,1]}' => 1 relabelled::1
scenes '{"x":0,"y":0,"a":[9007199254740993]}' '{"x":0,"y":0,"a":[9007199254740992]}' => 1 relabelled::1
scenes '{"x":0,"y":0,"a":1}' '{"x":0,"y":0,"a":"1"}' => 1 relabelled::1
EOF
}

@test "cells that share an edge and change in the same way are one change" {
    rows <<'EOF'
layers "$(layer W 0)" "$(layer W 1,0,1,1,0,1,1,1,1)" => 1 added:W:7
layers "$(layer W 0)" "$(layer W 1,0,0,0,1)" => 1 added:W:1 added:W:1
layers "$(layer W 1,0,1)" "$(layer W 0,1,3)" => 1 added:W:1 relabelled:W:1 removed:W:1
layers "$(layer W 1,1)" "$(layer W 2,2)" => 0
layers "$(layer W 1,1)" "$(layer W 2,2147483649)" --tiles => 1 repainted:W:2
layers "$(layer W 1,1)" "$(layer W 1,2)" -s tile=0 => 1 removed:W:1
layers "$(layer W 1,1)" "$(layer W 3,3)" -s 'id=W?1*' => 1 relabelled:W:1
layers "$(layer W 1,1)" "$(layer W 1,1 'offsetx="3"')" => 1 moved:W:2:3:0
layers "$(layer W 1,1)" "$(layer V 1,1)" => 1 added:V:2 removed:W:2
layers "$(layer W 1,3; layer W 3,1,1)" "$(layer W 3,1,1; layer W 1,3)" => 0
layers "$(layer W 1,1; layer W 1)" "$(layer W 0)" => 1 removed:W:3
layers "$(layer W 1,1)" "$(layer W 1,1; layer W 0,1)" => 1 added:W:1
sed "1s/tilewidth='16'/tilewidth='20'/" old.tmx >new.tmx; changes old.tmx new.tmx => 1 moved:W:1:4:0
EOF
}

@test "staggered and hexagonal cells are one patch if they share two corners" {
    local layout cells patches corners
    for layout in {staggered,hexagonal}"' staggeraxis='"{x,y}"' staggerindex='"{odd,even}; do
        for cells in 1,1 1,0,0,1 1,0,0,0,1 0,1,0,1 0,0,0,0,1,0,0,0,1; do
            level new.tmx "$(layer W $cells)" "orientation='$layout' hexsidelength='8'"
            patches=$(collide diff --count /dev/null new.tmx) || true
            corners=$(collide list --json new.tmx | jq -s '[.[].shape.points[]] | length - (unique | length)')
            echo "$layout $cells: $patches patches, $corners shared corners"
            ((patches == (corners == 2 ? 1 : 2)))
        done
    done
}

@test "a map has no change against its export" {
    python3 "$ROOT/tests/cli/commands/diff_edits.py" export
    collide diff --tiles "$FIXTURES"/tiled/infinite.tm{x,j}
    collide diff --tiles "$FIXTURES"/tiled/yard.tm{x,j}
}

@test "random edits are found, on any number of threads" {
    python3 "$ROOT/tests/cli/commands/diff_edits.py" edit
    run -1 collide diff --tiles --threads 1 -o one.txt old new
    run -1 collide diff --tiles --threads 3 -o three.txt old new
    cmp one.txt three.txt
}

@test "the maps of two folders are paired by their paths" {
    box old/a.tmx 0
    box new/a.tmx 5
    box old/deep/gone.tmx 0
    box new/deep/fresh.tmx 0
    mkdir empty void
    rows <<'EOF'
changes old new => 1 added:T:1 moved:T:1:5:0 removed:T:1
changes old/ ./new --exclude 'deep/*' => 1 moved:T:1:5:0
cd new && collide diff -c ../old . => 1 3
collide diff old old => 0 no changes in 2 maps
collide diff -q old new => 1
collide diff /dev/null new/a.tmx => 1 new/a.tmx:1: note: the map is only in the new version new/a.tmx:4: added: rect 1 (layer T), 4 x 4 at 5,0 1 change in 1 map: 1 added
changes old/a.tmx /dev/null => 1 removed:T:1
changes old/a.tmx - <new/a.tmx => 1 moved:T:1:5:0
changes empty new => 1 added:T:1 added:T:1 !! empty: warning: no map found
collide diff -c empty void => 2 !! empty: no map found*void: no map found*
collide diff old new/a.tmx => 2 !! old is a folder, and new/a.tmx is not; give two maps or two folders
collide diff olde new => 2 !! olde: No such file or directory
collide diff old new -s layer=X => 2 *incomplete, with 1 error !! *layer=X*
collide diff old old -s layer=X --allow-unmatched => 0 no changes in 2 maps !! warning: *
EOF
}

@test "the globs of a rules file hold for a copy of its project" {
    mkdir -p game/levels
    echo '{"things":[{"x":0}]}' >game/levels/a.json
    echo '{shapes: [.things[] | {x, y: 0}]}' >game/level.jq
    box game/levels/draft.tmx 0
    echo '{"exclude":["levels/draft.tmx"],"convert":[{"files":"levels/*.json","jq":"level.jq"}]}' >game/rules.json
    cp -R game base
    cd game
    echo '{"things":[{"x":3}]}' >levels/a.json
    box levels/draft.tmx 9
    rows <<'EOF'
changes --rules rules.json ../base/levels levels => 1 moved::1:3:0
changes --rules rules.json levels ../base/levels => 1 moved::1:-3:0
changes --rules rules.json ../base . => 1 moved::1:3:0
changes --rules rules.json ../base/levels/a.json levels/a.json => 1 moved::1:3:0
changes --jq level.jq ../base/levels/a.json levels/a.json => 1 moved::1:3:0
EOF
}

@test "a side that cannot be read is an error, and never a change or the lack of one" {
    box old/a.tmx 0
    box new/a.tmx 5
    box old/b.tmx 0
    echo '<map' >new/b.tmx
    echo '{"type":"map","orientation":"orthogonal","width":1,"height":1,"tilewidth":1,"tileheight":1,"layers":[]}' >old/c.json
    echo '<<<<<<< HEAD' >new/c.json
    rows <<'EOF'
changes old new => 2 moved:T:1:5:0 !! *new/b.tmx:*new/c.json:*
collide diff old new 2>/dev/null | tail -1 => 2 incomplete, with 2 errors; 1 change in 1 map: 1 moved
collide diff -c old/b.tmx new/b.tmx => 2 !! new/b.tmx:*
collide diff new/b.tmx new/b.tmx => 2 incomplete, with 2 errors !! new/b.tmx:*
collide diff -c /dev/null /dev/null => 2 !! /dev/null: is empty*
EOF
    rm old/c.json new/c.json
    world old/w.world a.tmx:0 b.tmx:48
    cp old/w.world new
    rows <<<'changes old new => 2 moved:T:1:5:0 !! new/w.world:*new/b.tmx:*'
}

@test "a map is compared once, in its own coordinates, whatever worlds hold it" {
    box old/a.tmx 0
    box old/b.tmx 0
    box new/a.tmx 0
    box new/b.tmx 1
    world old/w.world a.tmx:0 b.tmx:48
    rows <<'EOF'
world new/w.world b.tmx:48 a.tmx:0; changes old new => 1 moved:T:1:1:0
world new/w.world a.tmx:0 b.tmx:96; changes old new => 1 moved::1:48:0 moved:T:1:1:0
collide diff old/w.world new/w.world => 1 new/b.tmx:1: moved: the map, with 1 item, by 48,0 to 96,0 in its world new/b.tmx:4: moved: rect 1 (layer T) by 1,0 to 1,0 2 changes in 2 maps: 2 moved
world new/w.world a.tmx:0; changes old new => 1 moved:T:1:1:0 removed::1
changes old/w.world new/w.world => 1 removed:T:1
world new/w.world a.tmx:0 b.tmx:48; cp new/w.world new/x.world; cp old/w.world old/x.world; changes old new => 1 moved:T:1:1:0
rm new/*.world old/x.world; changes old new => 1 moved:T:1:1:0 removed::1 removed::1
box new/d/a.tmx 0; world new/w.world d/a.tmx:0 b.tmx:48; changes old new; rm -r new/d => 0 added:T:1 moved:T:1:1:0 removed::1
box new/c.tmx 0; world new/w.world a.tmx:0 b.tmx:48 c.tmx:96; changes old new => 1 added:T:1 moved:T:1:1:0
EOF
}

@test "LDtk levels are paired by id or name, and items never across levels" {
    cp "$FIXTURES/diff/old.ldtk" .
    rows <<'EOF'
edited '.levels |= reverse' => 0
edited '.levels[0].iid = "other"' => 0
edited '.levels[0].identifier = "Z"'; collide diff old.ldtk new.ldtk => 0 new.ldtk:*: note: level Z was named A no changes in 2 levels
edited '.levels[0].pxWid = 16'; collide diff old.ldtk new.ldtk => 0 new.ldtk:*: note: level A has other bounds: 32 x 32 -> 16 x 32 no changes in 2 levels
edited '.levels[0].worldY = 64' => 1 moved::4:0:64
edited '.levels[1].layerInstances[0] = .levels[0].layerInstances[0] | .levels[0].layerInstances[0].entityInstances = []' => 1 added:E:1 removed:E:1
edited '.levels[0].layerInstances[1].gridTiles |= reverse' --tiles => 0
edited '.levels[0].layerInstances[1].gridTiles |= .[1:2]' => 1 removed:T:2
edited '.levels[0].layerInstances[1].gridTiles[2].f = 1' --tiles => 1 repainted:T:1
edited 'del(.levels[0].layerInstances[1].gridTiles)' => 2 !! new.ldtk:*
EOF
}

@test "GeoJSON, WKT, CSV and streams of scenes are compared too" {
    echo '{"type":"Feature","id":"f","properties":{"n":1},"geometry":{"type":"Point","coordinates":[1,2]}}' >old.geojson
    sed 's/\[1,2/[1.5,2/' old.geojson >new.geojson
    rows <<'EOF'
changes old.geojson new.geojson => 1 moved::1:0.5:0
changes <(echo 'POINT (0 0)') <(printf 'POINT (7 7)\nPOINT (0 0)\n') => 1 added::1
changes --columns a,b <(printf 'a,b,p,q\n1,2,3,4\n') <(printf 'q,p,b,a\n4,3,2,5\n') => 1 moved::1:4:0
changes <(printf '{"$file":"old/%s","shapes":["point:%s"]}\n' a 0,0 b 5,0) <(printf '{"$file":"new/%s","shapes":["point:%s"]}\n' b 5,1 a 0,0) => 1 moved::1:0:1
EOF
}

@test "the text says what differs, and keeps users' text as text" {
    echo '{"shapes":[{"id":1,"x":0,"y":0,"w":2,"h":2,"gone":1,"say":"'"$(repeat 70 a)"'x"}]}' >old.json
    printf '%s\n' '{"shapes":[{"id":1,"x":0,"y":0,"r":1,"name":"a\nb","say":"'"$(repeat 70 a)"'y","z":[1]}]}' >new.json
    run -1 collide diff -o actual.txt old.json new.json
    diff - actual.txt <<'EOF'
new.json:1: reshaped: circle 1 "a\nb": rect, 2 x 2 at 0,0 -> circle, 2 x 2 at -1,-1
new.json:1: relabelled: circle 1 "a\nb" at -1,-1: name "" -> "a\nb"; prop.gone 1 -> none; prop.say "...aaaaaaaaaaaaaaax" -> "...aaaaaaaaaaaaaaay"; prop.z none -> [1]
2 changes in 1 map: 1 reshaped, 1 relabelled
EOF
    echo '{"shapes":[{"type":"grid","layer":"W","cell":[1,1],"cells":["'"$(repeat 9 '#.')"'"]}]}' >new.json
    rows <<'EOF'
collide diff /dev/null new.json => 1 * added: 9 cells in 9 patches (layer W), within 17 x 1 at 0,0; the first is # [0,0] 9 changes in 1 map: 9 added
collide diff --color always /dev/null new.json | grep -c '\[1;32madded:' => 1 1
EOF
}

@test "more changes than the limit are an error" {
    python3 -c '
import base64, zlib
data = base64.b64encode(zlib.compress(bytes([1, 0, 0, 0, 0, 0, 0, 0]) * 4000001)).decode()
print(f"<layer width=\"8000002\" height=\"1\"><data encoding=\"base64\" compression=\"zlib\">{data}</data></layer>")' >layer.xml
    level new.tmx "$(<layer.xml)"
    rows <<<'collide diff -c /dev/null new.tmx => 2 !! new.tmx: more than the limit of 4000000 *'
}

@test "a fingerprint outlasts other edits and another folder" {
    local moved='select(.change == "moved") | .fingerprint' first second
    box old/a.tmx 0
    box new/a.tmx 5
    cp -R old base
    level head/a.tmx "$(layer W 1)
<objectgroup name='T'><object id='2' x='9' y='9'/><object id='1' x='7' y='0' width='4' height='4'/></objectgroup>"
    first=$(collide diff --json old new | jq -r "$moved")
    second=$(collide diff --json base head | jq -r "$moved")
    [[ $first =~ ^[0-9a-f]{16}$ && $first == "$second" ]]
}

@test "the recipes of docs/ci.md compare a branch with its base" {
    export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1 TMPDIR=$BATS_TEST_TMPDIR
    git init -q game
    cd game
    cp -R "$ROOT/examples/levels" levels
    box levels/alone.tmx 0
    commit base
    git update-ref refs/remotes/origin/main HEAD
    run -0 sh -ec "$(recipe 1)"
    [ "$output" = 'no changes in 2 maps' ]

    sed 's/<tile id="1"/& type="ramp"/' "$ROOT/examples/levels/rock.tsx" >levels/rock.tsx
    commit tileset
    run -0 sh -ec "$(recipe 1)"
    [[ $output == 'levels/cave.tmx:'*'relabelled: '*'class "" -> "ramp"'* ]]
    [ "$(git worktree list | wc -l)" -eq 1 ]

    git reset -q --hard origin/main
    box levels/alone.tmx 5
    box levels/fresh.tmx 0
    sed 's/x="228"/x="244"/' "$ROOT/examples/levels/cave.tmx" >levels/cave.tmx
    commit maps
    run sh -ec "$(recipe 2)"
    [[ $output == *'moved: rect 1'*'rock.tsx: No such file'*'added: rect 1'* ]]

    echo '<map' >levels/cave.tmx
    run -1 sh -ec "$(recipe 1)"
}
