#!/usr/bin/env bats
# Maps in a format of the user's own: --jq, "convert", and streams of scenes with "$file".
# shellcheck disable=SC2016 # $line and $file are jq's

load ../helpers

setup() {
    mkdir levels
    level 4 >levels/a.json
    level 40 >levels/b.json
    cat >level.jq <<'END'
{bounds: [0, 0, .width, .height], shapes: [
  (.walls[] | {class: "wall", x, y, w, h, "$line"}),
  (.things[] | {class: .kind, x, y, w: 8, h: 8, to, "$line"})]}
END
    BURIED=(--select class=coin --never overlaps --against class=wall)
}

# A level whose coin, on line 5, is at this x. The wall ends at 16.
level() {
    cat <<END
{"width": 64, "height": 64,
 "walls": [{"x": 0, "y": 0, "w": 16, "h": 64}],
 "things": [
  {"kind": "door", "x": 24, "y": 24, "to": "${2:-b}"},
  {"kind": "coin",
   "x": $1, "y": 8}
 ]}
END
}

rules() {
    cat <<END
{"convert": [{"files": "levels/*.json", "jq": "level.jq"}],
 "rules": [{"name": "buried", "select": "class=coin", "never": "overlaps", "against": "class=wall"}
  ${1:+, $1}]}
END
}

LINK='{"check": "link", "select": "class=door", "map": "{prop.to}.json", "target": "class=coin"}'

# Puts a script in place of jq. In it, $real is the true one.
fake_jq() {
    mkdir -p bin
    printf '#!/bin/sh\nPATH=%q real=%q\n%s\n' "$PATH" "$(command -v jq)" "$1" >bin/jq
    chmod +x bin/jq
    PATH=$PWD/bin:$PATH
}

count_starts() {
    fake_jq "echo >>'$PWD/starts'; exec \"\$real\" \"\$@\""
}

assert_starts() {
    [ "$(wc -l <starts)" -eq "$1" ]
    rm starts
}

@test "a finding names the user's file and line" {
    run -1 collide check --jq level.jq "${BURIED[@]}" levels
    [[ ${lines[0]} == "levels/a.json:5: error: coin "* ]]
    [[ ${lines[-1]} == *"2 maps"* ]]
    run -1 collide check --jq level.jq "${BURIED[@]}" - <levels/a.json
    [[ ${lines[0]} == "stdin:5: error: coin "* ]]
}

@test "every command that takes maps converts them" {
    rules >rules.json
    for how in --jq=level.jq --rules=rules.json; do
        run -0 collide list "$how" --count levels
        [ "$output" = 6 ]
        run -0 collide query "$how" --json point:41,9 levels/a.json levels/b.json
        [ "$(jq -c '[.file, .line, .class]' <<<"$output")" = '["levels/b.json",5,"coin"]' ]
        run -0 collide query "$how" --count 'levels/a.json#class=coin' levels/b.json
        [ "$output" = 1 ]
        run -0 collide pairs "$how" --count levels
        [ "$output" = 1 ]
        run -0 collide pairs "$how" --count -s class=coin -a 'levels/b.json#class=wall' levels
        [ "$output" = 1 ]
        run -0 collide cast "$how" --json point:60,9 --by -60,0 levels/b.json
        [ "$(jq -c '.item | [.file, .line]' <<<"$output")" = '["levels/b.json",5]' ]
        run -0 collide join "$how" --count - levels/b.json <<<$'x,y\n41,9'
        [ "$output" = 1 ]
        run -0 collide test "$how" point:41,9 'levels/b.json#class=coin'
        run -0 collide draw "$how" levels/a.json
        [[ $output == *"<svg"*"levels/a.json"* ]]
    done
}

@test "only check takes the convert of a rules file that was not given" {
    rules >.collide.json
    run -1 collide check .
    [[ ${lines[0]} == "levels/a.json:5: "* ]]
    run -2 collide list levels/a.json
    cd levels
    run -1 collide check a.json
    [[ ${lines[0]} == "a.json:5: "* ]]
}

@test "under --jq a shape or --against in a format that we know is read as it is" {
    echo '{"shapes": [{"x": 40, "y": 8, "w": 1, "h": 1}]}' >scene.json
    echo '{"type": "point", "x": 41, "y": 9}' >shape.json
    echo 'POINT (41 9)' >shape.wkt
    for file in scene.json shape.json shape.wkt; do
        run -0 collide query --jq level.jq --count "$file" levels
        [ "$output" = 1 ]
        run -0 collide join --jq level.jq --count "$file" levels/b.json
        [ "$output" = 1 ]
        run -0 collide pairs --jq level.jq --count --against "$file" levels
        [ "$output" = 1 ]
    done
}

@test "a search under --jq takes .json, but not our own files" {
    cp "$ROOT/examples/levels/cave.tmx" levels
    cp levels/a.json levels/c.level
    run -0 collide check --jq level.jq "${BURIED[@]}" --write-baseline levels/known.json levels
    [ "$(jq -r '.. | .file? | strings' levels/known.json)" = a.json ]
    run -0 collide check --jq level.jq "${BURIED[@]}" --baseline levels/known.json levels
    run -0 collide list --jq level.jq --include '*.level' --count levels
    [ "$output" = 3 ]
    mkdir empty
    run -2 collide list --jq level.jq empty
    [[ $output == *"under --jq a search takes .json"* ]]
}

@test "neither a baseline nor a report takes the place of a converted map" {
    rules >.collide.json
    for how in --jq=level.jq --strict; do
        run -2 collide check "$how" --write-baseline levels/a.json levels/b.json
        run -2 collide check "$how" --write-baseline levels/a.json levels
        run -2 collide check "$how" --output levels/a.json levels
        level 4 | cmp - levels/a.json
        run -0 collide check "$how" --write-baseline known.json levels
    done
}

@test "a search takes converted files beside the usual maps, and the first entry wins" {
    cp "$ROOT"/examples/levels/{cave.tmx,rock.tsx} levels
    mv levels/b.json levels/b.level
    echo '{shapes: [{x: 0, y: 0, class: "first"}]}' >first.jq
    echo '{"convert": [{"files": "*/a.json", "jq": "first.jq"},
        {"files": ["*.level", "levels/*.json"], "jq": "level.jq"}]}' >rules.json
    collide list --rules rules.json --json -s 'class=first|coin' levels >items
    [ "$(jq -r '.file + " " + .class' items | uniq | xargs)" = \
        "levels/a.json first levels/b.level coin levels/cave.tmx coin" ]
}

@test "a glob that matches no file is a warning of a search, and fails --strict" {
    mkdir tiled other
    cp "$ROOT"/examples/levels/{cave.tmx,rock.tsx} tiled
    mv levels/a.json other/a.level
    globs() {
        echo '{"defaults": true,
            "convert": [{"files": ["*.level", "'"$1"'"], "jq": "level.jq"}]}' >.collide.json
    }
    for glob in 'level/*.json' 'levels/*.jsn' '*.jsn' levels "$PWD/levels/*.json"; do
        globs "$glob"
        run collide check tiled
        [[ $status -ne 2 && ${lines[1]} != *convert* ]]
        [[ ${lines[0]} == "collide: .collide.json:2: warning: '$glob' in \"convert\" matches no "* ]]
        run -2 collide check --strict .
    done
    run collide check tiled/cave.tmx
    [[ $output != *convert* ]]
    for glob in 'levels/*.json' ./levels/b.json 'l*/?.json'; do
        globs "$glob"
        run collide check tiled
        [[ $output != *convert* ]]
        run collide check --exclude levels .
        [[ $output != *convert* ]]
    done
}

@test "a glob may name a folder that is a link" {
    mkdir game
    ln -s ../levels game/levels
    mv level.jq game
    cd game
    rules >.collide.json
    for operand in . levels levels/a.json "$PWD/levels/a.json"; do
        run -1 collide check "$operand"
        [[ ${lines[0]} == *"levels/a.json:5: error: "* ]]
    done
}

@test "a grid that lacks its type is not taken for a point" {
    echo '{shapes: [{layer: "Walls", x: 0, y: 0, cell: [8, 8], cells: ["#"]}]}' >grid.jq
    run -2 collide list --jq grid.jq levels/a.json
    [[ $output == *'shapes[0]: has "cell" and "cells", but lacks "type": "grid"'* ]]
}

@test "the objects in arrays gain their lines, and nothing else changes" {
    fake_jq "cat >'$PWD/seen'; echo '{\"shapes\": []}'"
    printf '%s\n' '{"z": [{}, { "b": "}\"]{", "a": {"c": [' \
        '[{"n": 9007199254740993,' '"m": 1.10}]]}}], "y": {}}' >odd.json
    run -1 collide list --jq level.jq odd.json
    printf '%s\n' '{"z": [{"$line":1}, { "b": "}\"]{", "a": {"c": [' \
        '[{"n": 9007199254740993,' '"m": 1.10,"$line":2}]]},"$line":1}], "y": {}}' | cmp - seen
}

@test "the files of with are variables, and modules lie beside the filter" {
    mkdir tools
    echo '{"size": 3}' | iconv -t UTF-16 >'levels/-my $project.json'
    echo '7' >tools/seven.json
    echo 'def twice: 2 * .;' >tools/util.jq
    printf '%s\n' '# import; "' 'include "util"; # ;' 'def width: $project.size | twice;' \
        '{shapes: [{x: 0, y: 0, w: width, h: $n}]}' >tools/f.jq
    echo '{"convert": [{"files": "../levels/*.json", "jq": "f.jq",
        "with": {"project": "../levels/-my $project.json", "n": "seven.json"}}]}' >tools/rules.json
    collide list --rules tools/rules.json --json levels >items
    [ "$(jq -c .bbox items | xargs)" = "[0,0,6,7] [0,0,6,7]" ]
    echo '{' >tools/seven.json
    run -2 collide list --rules tools/rules.json levels/a.json
    [[ $output == 'collide: levels/a.json: tools/f.jq: $n: tools/seven.json:'* ]]
}

@test "names are never options or code, and the environment is empty" {
    echo '-1 | {shapes: [{x: ., y: 0, name: ($ENV | length | tostring)}]}' >./-n
    mv levels/a.json './--version $(touch hit) ".json'
    collide list --jq=-n --json -- --version* >items
    [ "$(jq -c '[.name, .bbox[0]]' items)" = '["0",-1]' ]
    [ ! -e hit ]
    echo '{"convert": [{"files": "*", "jq": "-n", "with": {"a] | 1 #": "x"}}]}' >rules.json
    run -2 collide list --rules rules.json levels
    [[ $output == *"rules.json:1: "*"expected the name of a jq variable"* ]]
}

@test "a filter and a map may be saved as on Windows" {
    for file in level.jq levels/a.json; do
        sed 's/$/\r/' "$file" | iconv -t UTF-16 >saved
        mv saved "$file"
    done
    run -1 collide check --jq level.jq "${BURIED[@]}" levels
    [[ ${lines[0]} == "levels/a.json:5: error: coin "* ]]
}

@test "a filter may come through a pipe, for many maps" {
    run -0 collide list --jq <(cat level.jq) --count levels
    [ "$output" = 6 ]
    run -0 collide list --jq - --count levels <level.jq
    [ "$output" = 6 ]
    run -2 collide list --jq - - <level.jq
    [[ $output == *"can be read only once"* ]]
}

@test "a filter that goes wrong is an error of that map, and the others are checked" {
    while IFS='~' read -r action message; do
        { echo "if .things[1].x == 40 then $action else" && cat level.jq && echo end; } >bad.jq
        run -2 collide check --jq bad.jq "${BURIED[@]}" levels
        [[ $output == *"collide: levels/b.json"*$message* ]]
        [[ $output == *"collide: levels/b.json"*bad.jq* ]]
        [[ $output == *"levels/a.json:5: error: coin"* ]]
    done <<'END'
.nothing[]~: bad.jq: jq: error: Cannot iterate over null
error("no \u001b")~: bad.jq: jq: error: no \\x1b
empty~: bad.jq: the filter printed nothing
{shapes: []}, error("late")~: bad.jq: jq: error: late
null~(in the output of bad.jq)
42~(in the output of bad.jq)
.~(in the output of bad.jq)
{shapes: [.things[] | {x, y, w: -1, h: 1, "$line"}]}~:4: *(in the output of bad.jq)
END
}

@test "a bad filter or map is named, with its line" {
    printf '.\n| nonsense\n' >bad.jq
    run -2 collide list --jq bad.jq levels/a.json
    [[ $output == "collide: levels/a.json: bad.jq: jq: error: nonsense/0 "*"line 2"* ]]
    run -2 collide list --jq '{shapes: .walls}' levels/a.json
    [[ $output == *"--jq takes the name of a file"* ]]
    echo '# nothing' >bad.jq
    run -2 collide list --jq bad.jq levels/a.json
    [[ $output == *"bad.jq: is empty"* ]]
    printf '.%70000s' '' >bad.jq
    run -2 collide list --jq bad.jq levels/a.json
    [[ $output == *"bad.jq: is larger than the limit of 64 KiB"* ]]
    level 4, >broken.json
    run -2 collide list --jq level.jq broken.json
    [[ $output == "collide: broken.json:6: "*"(in the input of level.jq)" ]]
    { echo '{}' && level 4; } >two.json
    run -2 collide list --jq level.jq two.json
    [[ $output == "collide: two.json: level.jq: jq: error: Cannot iterate over null"* ]]
    run -2 collide list --jq level.jq -o level.jq levels
    [[ $output == *"level.jq: is an input, and cannot also take the output"* ]]
}

@test "what debug prints is a note" {
    echo '(.width | debug) as $w | {shapes: [{x: $w, y: 0}]}' >debug.jq
    run -0 --separate-stderr collide list --jq debug.jq levels/a.json
    # shellcheck disable=SC2154
    [ "$stderr" = 'collide: levels/a.json: note: debug.jq: ["DEBUG:",64]' ]
}

@test "without jq only the converted maps fail" {
    cp "$ROOT"/examples/levels/{cave.tmx,rock.tsx} levels
    rules >rules.json
    run -2 env PATH="$PWD/nowhere" "$COLLIDE_BUILD/collide" list --rules rules.json levels
    [[ $output == *"levels/a.json: level.jq: jq is not in PATH"*"levels/cave.tmx"* ]]
}

@test "a jq that floods, crashes or fails in silence is an error" {
    while IFS='~' read -r script message; do
        fake_jq "$script"
        run -2 timeout 60 collide list --jq level.jq levels/a.json
        [ "$output" = "collide: levels/a.json: level.jq: $message" ]
    done <<'END'
exec yes~jq was stopped for printing more than the limit of 256 MiB
echo '{"shapes": []}'; kill -9 $$~jq was ended by signal 9
echo '{"shapes": []}'; exit 7~jq failed with exit status 7
printf '{"shapes": []}\0'~jq printed a NUL byte; expected a scene
END
}

@test "a filter that loops is stopped" {
    echo 'def again: again; again' >loop.jq
    run -2 timeout 60 collide list --jq loop.jq levels/a.json
    [[ $output == "collide: levels/a.json: loop.jq: jq was stopped at the limit of 10 seconds"* ]]
}

@test "jq starts once for a map, also for one that links or --against lead to" {
    level 40 a >levels/b.json
    level 40 absent >levels/c.json
    rules "$LINK" >.collide.json
    count_starts
    run -1 collide check levels
    [[ $output == *"levels/c.json:4: error: "*"absent.json"* ]]
    assert_starts 3
    run -1 collide check --jq level.jq --rules <(echo "{\"rules\": [$LINK]}") levels/[ac].json
    [[ ${lines[-1]} == *"1 error"* ]]
    assert_starts 3
    run -0 collide pairs --jq level.jq --threads 2 --against 'levels/b.json#class=wall' levels
    assert_starts 3
}

@test "maps are converted side by side" {
    # Each waits until both have started.
    fake_jq "echo >>'$PWD/starts'
        until [ \"\$(wc -l <'$PWD/starts')\" -ge 2 ]; do sleep 0.02; done
        exec \"\$real\" \"\$@\""
    for command in check list; do
        run -0 collide "$command" --jq level.jq --threads 2 levels
        assert_starts 2
        run -0 collide "$command" --jq level.jq --threads 2 levels/a.json levels/b.json
        assert_starts 2
    done
}

@test "diff converts the old version as it does the new, wherever it lies" {
    rules >rules.json
    mkdir -p base/gone
    cp levels/* base
    level 6 >base/a.json
    level 6 >base/gone/c.json
    run -1 collide diff --rules rules.json --json base levels
    [ "$(jq -r .change <<<"$output" | xargs)" = "moved removed removed removed" ]
    run -1 collide diff --rules rules.json --json - levels/a.json <base/a.json
    [ "$(jq -c '[.file, .line, .move]' <<<"$output")" = '["levels/a.json",5,[-2,0]]' ]
    run -0 collide diff --jq level.jq base/b.json levels/b.json
}

@test "a diff of folders warns of the maps that only the unused rules would take" {
    cp "$ROOT"/examples/levels/{cave.tmx,rock.tsx} levels
    cp -R levels base
    level 6 >base/a.json
    run -0 collide diff base levels
    [[ $output != *"give it to --rules"* ]]
    rules >.collide.json
    run -0 collide diff base levels
    [[ $output == *".collide.json: warning: the files that it includes or converts are passed over"* ]]
    run -1 collide diff --rules .collide.json base levels
    [[ $output != *"give it to --rules"* ]]
}

@test "--init writes the filter into the rules" {
    run -0 collide check --init --jq level.jq levels
    [ "$(jq -c .convert .collide.json)" = '[{"files":"levels/*.json","jq":"level.jq"}]' ]
    run -0 collide check .
    [[ ${lines[-1]} == *"2 maps"* ]]
}

@test "--init takes a grid named Walls for solid, beside the platforms" {
    cp -R "$ROOT"/examples/own/levels tower
    run -0 collide check --init --jq "$ROOT/examples/filters/platforms.jq" tower
    [ "$(jq -c .sets.solid .collide.json)" = '["class=platform","layer=Walls"]' ]
    [ "$(jq -r '.convert[0].jq' .collide.json)" = "$ROOT/examples/filters/platforms.jq" ]
}

@test "the pre-commit hook checks converted maps of any extension, as they are staged" {
    export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1
    unset GIT_DIR GIT_INDEX_FILE GIT_WORK_TREE
    git init -q
    git config user.name test
    git config user.email test@example.invalid
    cp "$ROOT/examples/pre-commit" .git/hooks/
    rules | sed 's/levels.\*.json/my levels\/*.level/' >.collide.json
    mkdir 'my levels'
    level 40 >'my levels/a.level'
    git add .
    git commit -qm start
    level 4 >'my levels/a.level'
    git add .
    level 40 >'my levels/a.level'
    run -1 git commit -m buried
    [[ $output == "my levels/a.level:5: error: "* ]]
    git add .
    echo 'nonsense' >level.jq
    run -1 git commit -am filter
    [[ $output == *"level.jq: jq: error: nonsense"* ]]
    jq '.convert[0].jq = $path' --arg path "$ROOT/examples/filters/platforms.jq" \
        <(git show :.collide.json) >.collide.json
    cp "$ROOT/examples/own/levels/tower.json" 'my levels/a.level'
    sed 's/class=wall/layer=Walls/' .collide.json >rules && mv rules .collide.json
    run -1 git commit -am installed
    [[ $output == "my levels/a.level:17: error: "* ]]
}

# Prints a scene for each file, as a converter in another language would.
to_scenes() {
    for file; do
        jq -c --arg file "$file" "$(cat level.jq)"' | .shapes[]."$line" = 7 | ."$file" = $file' "$file"
    done
}

@test "each scene of a stream is a map under its own name" {
    level 5 >levels/c.json
    to_scenes levels/*.json >stream
    run -1 collide check "${BURIED[@]}" - <stream
    [[ ${lines[0]} == "levels/a.json:7: error: "* && ${lines[1]} == "levels/c.json:7: error: "* ]]
    [[ ${lines[-1]} == *"3 maps"* ]]
    run -1 collide check "${BURIED[@]}" --format junit stream
    [[ $output == *'<testsuite name="levels/b.json"'* && $output != *stream* ]]
    run -1 collide check "${BURIED[@]}" --format html - <stream
    [[ $output == *levels/c.json* && $output != *stdin* ]]
    run -0 collide check "${BURIED[@]}" --write-baseline known.json - <stream
    run -0 collide check "${BURIED[@]}" --jq level.jq --baseline known.json levels
    level 40 >levels/c.json
    run -0 collide check "${BURIED[@]}" --baseline known.json <(to_scenes levels/*.json)
    [[ $output == *'stale entry, found no more: {"file": "levels/c.json"'* ]]
}

@test "the summary of a stream counts its maps" {
    to_scenes levels/a.json levels/b.json levels/a.json >stream
    run -0 collide list --summary stream
    [[ ${lines[0]} == "stream: scene, 9 items in 2 maps, "* ]]
    [ "$(collide list --summary --json stream | jq -c '[.maps, .spaces]')" = '[2,3]' ]
}

@test "a bad scene of a stream leaves the others to be checked" {
    { echo '{"$file": "levels/b.json", "shapes": [{"x": "far", "y": 0, "$line": 3}]}' &&
        to_scenes levels/a.json; } >stream
    run -2 collide check "${BURIED[@]}" - <stream
    [[ $output == *"collide: levels/b.json:3: "*"levels/a.json:7: error: "* ]]
    [[ ${lines[-1]} == *"in 1 map; 1 map could not be checked" ]]
}

@test "a link leads to a map of the same stream" {
    echo "{\"rules\": [$LINK]}" >.collide.json
    to_scenes levels/*.json >stream
    run -0 collide check stream
    sed -i.old '2s/coin/gem/' stream
    run -1 collide check stream
    [[ ${lines[0]} == "levels/a.json:7: error: "*b.json* ]]
}
