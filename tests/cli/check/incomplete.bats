#!/usr/bin/env bats
# A check never passes on what it did not read: the folder search, and the run as a whole.

load ../helpers
load ../table
load small_map

COIN='<object id="1" type="coin" x="8" y="8" width="4" height="4"/>'

setup() {
    tmx game/a.tmx "$COIN"
}

@test "a file that a search takes for its extension must hold that format" {
    for extension in tmx tmj world ldtk; do
        echo '{"x":0,"y":0,"w":1,"h":1}' >"game/b.$extension"
        run -2 collide check game
        [[ $output == *"game/b.$extension: expected the format that its name says"* ]]
        run -0 collide check "game/b.$extension"
        rm "game/b.$extension"
    done
}

@test "a .world that is no world cannot hide the maps that it names" {
    echo '{"maps":[{"fileName":"a.tmx","x":0,"y":0}],"shapes":[]}' >game/w.world
    run -2 collide check game
    run -2 collide check game/w.world game/a.tmx
}

@test "a link that cannot be followed is a warning, and fails a strict check" {
    ln -s ../elsewhere game/more
    ln -s ../elsewhere game/.hidden
    ln -s loop game/loop
    rows <<'END'
collide check -c game => 0 0 !! game/loop: warning: the link cannot be followed*game/more: warning: *No such file or directory
collide check -c --strict game => 2 0 !! *--strict: 2 warnings of geometry that may not have been read; the first is: game/loop: *
collide check --strict -f sarif game | jq .runs[0].invocations[0].executionSuccessful => * false !! *
END
}

@test "a .json that is not JSON is a warning, and other JSON is passed over in silence" {
    echo '{"name":"game","scripts":{}}' >game/package.json
    printf '{"event":1}\n{"event":2}\n' >game/log.json
    rows <<<'collide check --strict game => 0 no findings in 1 map'
    for text in '{"height":4,"infinite":fal' '' '<html>'; do
        printf %s "$text" >game/cut.json
        rows <<'END'
collide check -c game => 0 0 !! warning: a file is not read, and may have been a map: game/cut.json*
collide check -c --strict game => 2 0 !! *--strict: 1 warning of *
END
    done
}

@test "the run's own report is not taken for a map that was cut short" {
    collide check --strict --json game >game/findings.json
    collide check --strict --json -o game/findings.json game
    rows <<<'collide check --strict -q game => 2 !! *may have been a map: game/findings.json*'
}

@test "a Tiled map saved as .xml is a warning, and other XML is not" {
    echo '<map name="image"><area shape="rect"/></map>' >game/page.xml
    rows <<<'collide check --strict game => 0 no findings in 1 map'
    tmx game/b.xml
    rows <<<'collide check -c --strict game => 2 0 !! game/b.xml: warning: seems to be a Tiled map*'
}

@test "the summary counts the scenes and GeoJSON that a search passed over" {
    echo '{"shapes":["point:1,1"]}' >game/scene.json
    rows <<<'collide check --strict game => 0 no findings in 1 map; passed over 1 scene or GeoJSON file (--include takes it)'
    echo '{"type":"Point","coordinates":[1,2]}' | tee game/a.geojson >game/point.json
    echo '[{"x":0,"y":0,"w":1,"h":1}]' >game/list.json
    echo '{"shapes":["round","square"]}' >game/menu.json
    rows <<<'collide check --strict game => 0 no findings in 1 map; passed over 4 scene or GeoJSON files (--include takes them)'
    rm game/a.tmx
    rows <<<'collide check game => 0 no findings in 3 maps; passed over 1 scene or GeoJSON file *'
    rm game/{scene.json,a.geojson,point.json}
    rows <<<'collide check -q game => 2 !! game: no map found; *--include takes its other files of shapes'
}

@test "the summary counts each map of a world once, and each level of a project" {
    tmx game/b.tmx
    tmx game/c.tmx
    echo '{"maps":[{"fileName":"a.tmx","x":0,"y":0},{"fileName":"b.tmx","x":64,"y":0}]}' |
        tee game/one.world >game/two.world
    rows <<<'collide check game => 0 no findings in 3 maps'
    cp "$FIXTURES/ldtk/rooms.ldtk" game
    rows <<'END'
collide check game/rooms.ldtk | tail -1 => * * in 2 levels
collide check game | tail -1 => * * in 3 maps and 2 levels
END
}

@test "a rule whose except leaves nothing in the whole run gets a warning" {
    echo '{"rules":[{"check":"grid","step":4,"select":"class=coin","except":"layer=o"}]}' >r.json
    rows <<<"collide check -c --strict --rules r.json game => 0 0 !! r.json:1*: warning: rule 'grid' checks nothing, as its \"except\" leaves none*"
    echo '{"class":"coin","x":0,"y":0,"w":4,"h":4}' >other.json
    rows <<<'collide check -c --rules r.json game other.json => 0 0'
}

@test "a .collide.json that is no regular file is refused, not waited for" {
    mkfifo .collide.json
    rows <<<'timeout 10 collide check game => 2 !! .collide.json: is a FIFO, not a regular file'
    rm .collide.json
    ln -s /dev/zero .collide.json
    rows <<<'timeout 10 collide check game => 2 !! .collide.json: is a device or socket, not a regular file'
    rows <<<"collide check -c --rules <(echo '{\"defaults\":true}') game => 0 0"
}

@test "a search passes over LDtk's backups and exports, but not over a folder of that name" {
    cp "$FIXTURES/ldtk/rooms.ldtk" game
    tmx game/rooms/tiled/East.tmx
    tmx game/tiled/b.tmx
    mkdir -p game/rooms/backups/rooms_2024-01-02_03-04-05
    cp game/rooms.ldtk game/rooms/backups/rooms_2024-01-02_03-04-05
    rows <<<'collide check game | tail -1 => * * in 2 maps and 2 levels'
}

@test "rules that need @bounds skip a world that lacks a map, and say so" {
    tmx game/b.tmx '<object id="1" x="900" y="0"/><object id="1" x="8" y="8"/>'
    echo '{"maps":[{"fileName":"b.tmx","x":0,"y":0},{"fileName":"gone.tmx","x":64,"y":0}]}' >game/w.world
    rows <<'END'
collide check game => 2 *shares its id*check incomplete: 1 error in 2 maps; 1 map could not be checked !! *gone.tmx*rule 'off-map' is skipped here*
collide list -c game/w.world => 2 2 !! *gone.tmx*
collide test point:8,8 game/w.world => 2 !! *gone.tmx*
END
}

@test "the summary counts a level that cannot be read as a level" {
    jq 'del(.levels[0].layerInstances)' "$FIXTURES/ldtk/rooms.ldtk" >rooms.ldtk
    rows <<<'collide check rooms.ldtk => 2 *in 1 level; 1 level could not be checked !! *'
}
