#!/usr/bin/env bats
# Folders, globs and sets in every command, and the ways to work through many findings.

load ../helpers
load ../table
load small_map

# box ID CLASS X [Y]
box() {
    echo "<object id=\"$1\" type=\"$2\" x=\"$3\" y=\"${4:-0}\" width=\"8\" height=\"8\"/>"
}

setup() {
    tmx game/a.tmx "$(box 1 wall 0; box 2 coin 4)"
    tmx game/b.tmx "$(box 1 wall 0; box 2 wall 0; box 3 coin 500)"
    tmx game/old/c.tmx "$(box 1 coin 0; box 1 coin 32)"
    echo '{"shapes":[{"class":"coin","x":0,"y":0,"w":1,"h":1}]}' >game/extra.scene
}

@test "list, query, pairs and draw take a folder" {
    rows <<'END'
collide list -c game => 0 7
collide list -c game/#class=coin => 0 4
collide query point:5,5 game | cut -d: -f1 | uniq => 0 game/a.tmx game/b.tmx game/old/c.tmx
collide pairs -c -s class=coin -a class=wall game => 0 1
collide draw game | grep -o 'game/[a-z/]*.tmx' | uniq => 0 game/a.tmx game/b.tmx game/old/c.tmx
collide test point:1,1 game => 2 !! game: is a folder*
END
    echo 'POINT (5 5)' >game/d.tmx
    rows <<'END'
collide list -c game => 2 7 !! game/d.tmx: expected the format that its name says*
collide query -c point:5,5 game => 2 5 !! game/d.tmx: expected the format that its name says*
END
}

@test "--include replaces the usual choice, --exclude wins, and a named file is always taken" {
    rows <<'END'
collide list -c --exclude 'old/*' game => 0 5
collide list -c --exclude game/old game => 0 5
collide list -c --exclude ./old/ game => 0 5
collide list -c --exclude '*c.tmx' --exclude a.tmx game => 0 3
collide list -c --exclude c.tmx game => 0 7
collide list -c --include '*.scene' game => 0 1
collide list -c --include '*.scene' --include '*.tmx' --exclude '*/c.tmx' game => 0 6
collide list -c --exclude '*' game/a.tmx => 0 2
collide list -c --exclude '*' game => 2 !! game: no map found but for what is excluded
echo '*.bak' >game/old/.gitignore && collide list -c --include 'old/*' game => 0 2
mkdir own && echo '{"rows": []}' >own/a.json && collide list own => 2 !! own: no map found; *give a filter with --jq
collide list -c --include '*.ldtk' game => 2 !! game: no map found; no file in it is included
END
}

@test "the globs of a rules file count from that file, wherever the run starts" {
    echo '{"defaults":true,"exclude":["old/*"],"include":["*.tmx","*.scene"]}' >game/.collide.json
    rows <<'END'
collide check --rules game/.collide.json game | tail -1 => 0 2 warnings in 3 maps
cd game && collide check . | tail -1 => 0 2 warnings in 3 maps
cd game/old && collide check .. | tail -1 => 0 2 warnings in 3 maps
cd game && collide check -c old/c.tmx => 1 1
cd game && collide check --include a.tmx . => 0 no findings in 1 map
cd game && collide list -c . 2>/dev/null => 0 7
cd game && collide list -c --rules .collide.json . => 0 6
END
}

@test "to exclude a world has its maps checked one by one" {
    echo '{"maps":[{"fileName":"a.tmx","x":0,"y":0},{"fileName":"b.tmx","x":0,"y":0}]}' >game/w.world
    rows <<'END'
collide pairs -c -s class=wall game => 0 3
collide pairs -c -s class=wall --exclude '*.world' game => 0 1
END
}

@test "every command knows the sets of the rules file, and opens it only for a set" {
    echo '{"sets":{"solid":"class=wall","loot":["class=coin"]}}' >.collide.json
    rows <<'END'
collide list -c -s @solid game => 0 3
collide list -c game#@loot => 0 4
collide query -c game/a.tmx#@loot game/a.tmx#@solid => 0 1
collide pairs -c -s @loot -a @solid game => 0 1
collide test point:10,1 game/a.tmx#@solid => 1 false
collide pointinpoly 1,1 game/a.tmx#@solid => 0 true
collide draw -s @solid game/a.tmx | grep -c '<title>coin' => 1 0
collide check -c --never hits -a game/a.tmx#@solid game/a.tmx#@loot => 1 1
collide list -s @soild game => 2 !! *unknown set 'soild'; did you mean 'solid'?
END
    mv .collide.json sets.json && echo 'not JSON' >.collide.json
    rows <<'END'
collide list -c -s class=wall game => 0 3
collide list -c -s @solid --rules sets.json game => 0 3
collide list -c -s @solid game => 2 !! .collide.json:1: *
END
}

@test "list --summary gives one summary for a folder, the commonest values first" {
    run -0 collide list --summary game
    [ "${lines[0]}" = 'game: folder, 7 items in 3 maps, bbox=[0,0,508,8]' ]
    [[ $output =~ classes\ +4\ \ coin.\ +3\ \ wall ]]
    rows <<'END'
collide list --summary -j game game/a.tmx | jq -c '[.format,.maps,.classes]' => 0 ["folder",3,{"coin":4,"wall":3}] ["Tiled map",null,{"wall":1,"coin":1}]
END
}

@test "the summary counts by rule, and --only and --skip choose the rules" {
    run -1 collide check --summary game
    diff - <(echo "$output") <<'END'
      1 error    valid, in 1 file
      1 warning  duplicates, in 1 file
      1 warning  off-map, in 1 file
1 error, 2 warnings in 3 maps
END
    rows <<'END'
collide check --summary -j --only valid game => 1 {"rule":"valid","severity":"error","count":1,"files":1}
collide check -j --only off-map --only duplicates game | jq -r .rule => 0 duplicates off-map
collide check -j --skip valid --skip duplicates game | jq -r .rule => 0 off-map
collide check --only vaild game => 2 !! --only: unknown rule 'vaild'; did you mean 'valid'?
collide check --only valid --skip valid game => 2 !! --skip leaves no rule to check
collide check --summary -f sarif game => 2 !! --summary does not go with that --format*
END
}

@test "a rule that is skipped leaves its entries in the baseline fresh" {
    collide check -q --write-baseline known.json game
    rows <<<'collide check --baseline known.json --only valid game => 0 no new findings in 3 maps; 1 in the baseline'
}

# with RULES_FILE_TEXT: the rule and severity of each finding.
with() {
    echo "$1" >r.json
    collide check -j --rules r.json "${@:2}" game | jq -r '.rule + ":" + .severity'
}

@test "defaults drops, tunes and keeps the built-in checks by name" {
    tmx game/gap.tmx "$(box 1 wall 0; box 2 wall 10)"
    rows <<'END'
with '{"defaults":{}}' => 1 duplicates:warning off-map:warning valid:error
with '{"defaults":{"valid":false,"off-map":true}}' => 0 duplicates:warning off-map:warning
with '{"defaults":{"valid":{"severity":"note"},"duplicates":{"except":"class=wall"}}}' => 0 off-map:warning valid:note
with '{"defaults":{"gaps":{"max":2}}}' --only gaps => 0 gaps:warning
with '{"defaults":{"gaps":{"select":"class=wal"}}}' --only gaps => 2 !! r.json:1: selector 'class=wal' matches nothing*
with '{"defaults":{"gap":false}}' => 2 !! r.json:1: *unknown key 'gap'; did you mean 'gaps'?
with '{"defaults":{"gaps":{"against":"*"}}}' => 2 !! r.json:1: defaults.gaps.against: unknown key *
with '{"defaults":{"gaps":1}}' => 2 !! r.json:1: defaults.gaps: expected true, false, or an object*
with '{"defaults":{"gaps":false}}' --only gaps => 2 !! *'gaps' is not on; --enable gaps turns it on
with '{"defaults":{"off-map":false}}' --enable off-map --only off-map => 0 off-map:warning
with '{"defaults":true}' --enable everything => 2 !! --enable: unknown built-in check 'everything'*
END
}

@test "any object of a rules file but its sets may have a comment" {
    rows <<'END'
with '{"comment":"a","defaults":{"comment":"b","valid":{"comment":"c"}},"shapes":[{"comment":"d","select":"class=x","shape":"point:0,0"}],"rules":[{"comment":"e","check":"grid","step":4}]}' --only valid => 1 valid:error
with '{"comment":7,"defaults":true}' => 2 !! r.json:1: comment: expected a string*
with '{"sets":{"comment":"walls"},"defaults":true}' => 2 !! r.json:1: sets.comment: *
END
}

@test "a grid may start at each map's own corner, and messages give places as the map has them" {
    tmx world/m.tmx "$(box 1 wall 8; box 2 wall 16.00004; box 3 wall 33.23456)"
    echo '{"maps":[{"fileName":"m.tmx","x":1003,"y":0}]}' >world/w.world
    echo '{"rules":[{"check":"grid","step":8,"origin":"map"}]}' >r.json
    run -1 collide check --rules r.json world
    [[ ${lines[0]} == *'at 16.00004,0 is 0.00004 off the grid of 8: its corner 16.00004,0 belongs at 16,0 '* ]]
    [[ ${lines[1]} == *'is 1.235 off the grid'* ]]
    rows <<'END'
collide check -j --rules r.json world | jq -c '[.point,.amount]' => 1 [[1019.00004,0],4e-05] [[1036.23456,0],1.23456]
sed -i s/map/world/ r.json && collide check -c --rules r.json world => 1 3
END
}

@test "the summary counts the spaces in which a walker could not set out" {
    echo '{"rules":[{"check":"reachable","select":"class=coin","from":"class=wall","against":"id=9","optional":true}]}' >r.json
    rows <<<'collide check --rules r.json game/{a,old/c}.tmx | tail -1 => 0 *in 2 maps; walking rules skipped 1 space'
}

@test "a message names a set as it was written" {
    echo '{"sets":{"solid":["class=wall","layer=Rock"]},"rules":[{"select":"class=coin","always":"inside","against":"@solid","optional":true}]}' >r.json
    run -1 collide check --rules r.json game/a.tmx
    [[ ${lines[0]} == *' is not inside @solid'* ]]
}

@test "a rules file is never taken for a scene, and one that is out of sight is mentioned" {
    mkdir scenes && cp game/extra.scene scenes/a.json
    echo '{"defaults":true,"shapes":[{"select":"class=coin","shape":"circle:0,0,4"}]}' |
        tee scenes/rules.json >scenes/.collide.json
    rows <<'END'
cd scenes && collide check . => 0 no findings in 1 map
collide list -c --include '*.json' --exclude rules.json scenes => 0 1
collide check scenes => 0 no findings in 1 map !! note: scenes/.collide.json is not used, *give it to --rules
END
}

@test "unique gets a warning when no item has its key" {
    rows <<'END'
with '{"rules":[{"check":"unique","by":"prop.saveid"}]}' => 0 !! r.json:1: warning: rule 'unique' checks nothing, as no item *
with '{"rules":[{"name":"ids","check":"unique","by":"prop.saveid"}]}' => 0 !! r.json:1: warning: rule 'ids' checks nothing*
with '{"rules":[{"check":"unique","by":"id","select":"class=wall"}]}' => 0
END
}

@test "a Windows path among the globs of a rules file is refused, and drops no map in silence" {
    printf '%s\n' '{"defaults":true,"include":["old\\*.tmx","a.tmx"]}' >game/.collide.json
    run -2 collide check --rules game/.collide.json game
    [[ $output == *'.collide.json:1: '*'write / between folders'* ]]
}
