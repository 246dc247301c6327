#!/usr/bin/env bats
# What GitHub, GitLab and Jenkins demand of a report.

load ../helpers
load ../table

setup() {
    cp -R "$ROOT/examples/levels" .
    cp "$ROOT/examples/rules.json" .collide.json
}

TWIN='{"name":"é𝄞","x":0,"y":0,"w":4,"h":4}'

regions() {
    collide check -f sarif "$@" | jq -c '.runs[0].results[].locations[0].physicalLocation.region | [.[]]'
}

# fault FORMAT ARGUMENT...: the file, line and message of the first fault in the report file.
fault() {
    echo stale >report
    local status=0
    collide check -f "$1" -o report "${@:2}" 2>/dev/null || status=$?
    case $1 in
    sarif)
        jq -r '.runs[0].invocations[0] | select(.executionSuccessful == false) |
            .toolExecutionNotifications[0] | (.locations[0].physicalLocation |
                .artifactLocation.uri, .region.startLine), .message.text' report
        ;;
    gitlab) jq -r '.[0] | .location.path, .location.lines.begin, .description' report ;;
    junit)
        xmllint --xpath 'concat(//*[error]/@file, " ", //*[error]/@line, " ", //error/@message)' report
        ;;
    github) sed -n '1s/^::error file=\([^,]*\),line=\([0-9]*\),title=[^:]*::/\1 \2 /p' report ;;
    esac
    return "$status"
}

@test "a SARIF region is a whole line, in code points" {
    rm .collide.json
    printf '\n %s\n%s\n' "$TWIN" "$TWIN" >lf.json
    printf '\r\n %s\r\n%s\r\n' "$TWIN" "$TWIN" >crlf.json
    printf '\n[%s,%s]' "$TWIN" "$TWIN" >unended.json
    iconv -f UTF-8 -t UTF-16 lf.json >wide.json
    rows <<'END'
regions lf.json => 0 [2,1,2,39]
regions crlf.json => 0 [2,1,2,39]
regions unended.json => 0 [2,1,2,78]
regions wide.json => 0 [2,1,2,39]
cat lf.json | regions - => 0 [2,1,2,1]
END
}

@test "SARIF cuts a description to 1,024 characters, and never within an escape" {
    for unit in x é '{' 'x{'; do
        jq -n --arg unit "$unit" '{rules: [{select: ["class=coin", "name=" + $unit * 1100],
            never: "overlaps", against: "layer=Walls", optional: true, help: ("h" * 2000)}]}' \
            >.collide.json
        run -1 collide check -f sarif levels
        jq -e '.runs[0].tool.driver.rules[0] | (.help.text | length) == 2000 and
            all(.shortDescription.text, .fullDescription.text;
                length <= 1024 and endswith("...") and (gsub("{{"; "") | contains("{") | not))' \
            <<<"$output"
    done
}

@test "paths have their links resolved, unless those lead out of the working folder" {
    mkdir -p game/art/deep
    cp -R levels .collide.json game/art
    cd game
    mv art/.collide.json .
    ln -s art/levels linked
    ln -s art/deep down
    ln -s cave.tmx art/levels/alias.tmx
    ln -s ../levels outside
    for pair in linked:art/levels linked/alias.tmx:art/levels down/../levels/cave.tmx:art/levels \
        outside:outside; do
        want=${pair#*:}/cave.tmx
        run -1 collide check -f sarif "${pair%:*}"
        [[ $output == *"\"uri\":\"$want\""* ]]
        run -1 collide check -f gitlab "${pair%:*}"
        [[ $output == *"\"path\":\"$want\""* ]]
        run -1 collide check -f github "${pair%:*}"
        [[ $output == "::error file=$want,"* ]]
        run -1 collide check -f junit "${pair%:*}"
        [[ $output == *" file=\"$want\""* ]]
    done
    run -1 collide check -f gitlab "$PWD/linked/cave.tmx"
    [[ $output == *'"path":"art/levels/cave.tmx"'* ]]
}

@test "the only dot of a JUnit classname parts the folder from the file" {
    cp -R levels v1.2
    cp levels/* .
    cp cave.tmx levels/cave.old.tmx
    run -1 collide check -f junit ./levels v1.2 cave.tmx
    [ "$(grep -o 'classname="[^"]*"' <<<"$output" | cut -d'"' -f2 | uniq | xargs)" = \
        'levels.cave_old_tmx levels.cave_tmx v1_2.cave_tmx cave_tmx' ]
}

@test "a fault in the rules or the baseline is in the report, at its file and line" {
    printf '{"rules": [\n{"select": "*",\n"nevr": "hits"}]}' >typo.json
    printf '{"rules": [\n{"select" "*"}]}' >syntax.json
    printf '{"rules": [\n\n\n{"select": "class=gone", "check": "valid"}]}' >unmatched.json
    printf '{"version": 2,\n"findings": 7}' >known.json
    printf '\n\n<map' >broken.tmx
    for format in sarif gitlab junit github; do
        rows <<END
fault $format --rules typo.json levels => 2 typo.json 3 typo.json:3*nevr*
fault $format --rules ./syntax.json levels => 2 syntax.json 2 ./syntax.json:2*
fault $format --rules unmatched.json levels => 2 unmatched.json 4 unmatched.json:4*class=gone*
fault $format --baseline known.json levels => 2 known.json 2 known.json:2*
fault $format levels broken.tmx => 2 broken.tmx 3 broken.tmx:3*
END
    done
    cp typo.json .collide.json
    rows <<'END'
collide check -f github levels => 2 ::error file=.collide.json,line=3,* check incomplete: * !! .collide.json:3*
collide check -f html -o page levels; grep -c '.collide.json:3.*nevr' page => 0 1 !! *
collide check -o text levels; cat text => 0 .collide.json:3*nevr* check incomplete: * !! *
collide check levels => 2 !! .collide.json:3*
collide check --json levels => 2 !! .collide.json:3*
collide check --count levels => 2 !! .collide.json:3*
printf '{\0}' >.collide.json; fault github levels => 2 .collide.json 1 *NUL*
END
}

@test "the report of such a fault never takes the place of what may be an input" {
    echo '{"rules": 7}' >.collide.json
    for file in known.json levels/own.level scene.txt own.jq walls.txt; do
        echo precious >"$file"
    done
    for file in .collide.json known.json levels/cave.tmx levels/rock.tsx levels/own.level \
        scene.txt own.jq walls.txt; do
        cp "$file" before
        run -2 collide check -f gitlab -o "$file" --baseline known.json --never hits \
            --against walls.txt levels 'scene.txt#id=1'
        cmp before "$file"
    done
    echo '[]' >quality.json
    run -2 collide check -f gitlab -o quality.json .
    grep -q blocker quality.json
}
