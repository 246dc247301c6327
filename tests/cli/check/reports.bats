#!/usr/bin/env bats
# The formats of `collide check`.

load ../helpers

setup() {
    cp -R "$ROOT/examples/levels" .
    cp "$ROOT/examples/rules.json" .collide.json
    echo '<map' >broken.tmx
}

# scene FILE NAME: two equal squares with that name, which is JSON text.
scene() {
    for id in 1 2; do
        printf '{"id":%s,"name":"%s","x":0,"y":0,"w":4,"h":4}\n' "$id" "$2"
    done >"$1"
}

# only_rule MEMBERS
only_rule() {
    echo "{\"rules\": [{\"name\": \"twice\", \"select\": \"*\", \"check\": \"duplicates\"$1}]}" \
        >.collide.json
}

xpath() {
    xmllint --xpath "$1" "$2"
}

@test "text has a line a finding, the rule's help, and a summary" {
    run -1 collide check levels
    [[ ${lines[0]} == "levels/cave.tmx:"[0-9]*": error: spawn 1 "*" [no-leaks]" ]]
    [ "${lines[1]}" = "    help: Close the gap, or the player can leave the level." ]
    [[ ${lines[2]} == "levels/cave.tmx:"[0-9]*": error: coin 6 "*" [not-buried]" ]]
    [ "${lines[${#lines[@]} - 1]}" = "2 errors in 1 map" ]
}

@test "colour adds nothing but colour" {
    run -1 collide check --color always levels
    [[ $output == *$'\e[1;31merror:\e[0m'* ]]
    # shellcheck disable=SC2001
    [ "$(sed $'s/\e\\[[0-9;]*m//g' <<<"$output")" = "$(collide check levels)" ]
}

@test "the summary tells a clean run from a forgiven and an incomplete one" {
    run -0 collide check --select class=door --never overlaps --against layer=Walls levels
    [ "$output" = "no findings in 1 map" ]
    collide check -q --write-baseline base.json levels
    run -0 collide check --baseline base.json levels
    [ "$output" = "no new findings in 1 map; 2 in the baseline" ]
    run -2 --separate-stderr collide check levels broken.tmx
    [ "${lines[${#lines[@]} - 1]}" = "check incomplete: 2 errors in 1 map; 1 map could not be checked" ]
}

@test "JSON is a finding a line, always with the same keys" {
    run -1 collide check --json levels
    [ "${#lines[@]}" = 2 ]
    [ "$(jq -r 'keys_unsorted | join(" ")' <<<"$output" | uniq)" = \
        "file line rule severity message level ids point amount related fingerprint" ]
    [ "$(jq -c '[.rule, .ids, .level]' <<<"${lines[1]}")" = '["not-buried",[6],null]' ]
}

@test "SARIF describes each rule, and places each result" {
    run -1 collide check --format sarif ./levels/../levels//cave.tmx
    line=$(grep -n 'object id="6"' levels/cave.tmx | cut -d: -f1)
    jq -e --argjson line "$line" '.version == "2.1.0" and (.runs[0] |
        .invocations[0].executionSuccessful and
        all(.tool.driver.rules[]; .shortDescription.text > "" and .help.text > "") and
        [.results[].ruleId] - [.tool.driver.rules[].id] == [] and
        (.results[1] | .level == "error" and .properties.ids == [6] and
            (.locations[0].physicalLocation |
                .artifactLocation.uri == "levels/cave.tmx" and .region.startLine == $line)))' <<<"$output"
}

@test "SARIF names its kind of column, which the standard demands and its schema does not" {
    run -1 collide check --format sarif levels
    [ "$(jq -r '.runs[0].columnKind' <<<"$output")" = unicodeCodePoints ]
}

@test "SARIF encodes paths, and keeps placeholders and links out of messages" {
    only_rule ''
    scene 'a: é%.json' '{0} [x](1)'
    scene b.json box
    run -1 collide check --format sarif './a: é%.json' "$PWD/b.json"
    jq -e '.runs[0].results | (.[0].message.text | contains("{{0}} [x]\\(1)")) and
        (map(.locations[0].physicalLocation.artifactLocation.uri) |
            .[0] == "a%3A%20%C3%A9%25.json" and (.[-1] | startswith("file:///")))' <<<"$output"
}

@test "JUnit fails a case for each error, and passes the rules that found nothing" {
    run -1 collide check --format junit -o out.xml levels
    [ "$(xpath 'concat(/*/@failures, /*/@errors, count(//failure))' out.xml)" = 202 ]
    [ "$(xpath 'count(//failure[@type="error"])' out.xml)" = 2 ]
    [ "$(xpath '/*/@tests = count(//testcase)' out.xml)" = true ]
    [ "$(xpath 'count(//*[@name="levels/cave.tmx: not-buried: 6"]/failure)' out.xml)" = 1 ]
    [ "$(xpath 'count(//*[@name="levels/cave.tmx: one-spawn"][not(*)])' out.xml)" = 1 ]
}

@test "JUnit fails a warning only with --strict" {
    only_rule ', "severity": "warning"'
    scene a.json box
    run -0 collide check --format junit -o out.xml a.json
    [ "$(xpath 'concat(count(//failure), count(//system-out))' out.xml)" = 01 ]
    run -1 collide check --format junit -o out.xml --strict a.json
    [ "$(xpath 'concat(count(//failure), count(//system-out))' out.xml)" = 10 ]
}

@test "JUnit never repeats a name" {
    printf '{"id":5,"x":%s,"y":0,"w":4,"h":4}\n' 0.5 9.5 >a.json
    echo '{"rules": [{"name": "whole", "select": "*", "check": "grid", "step": 1}]}' >.collide.json
    run -1 collide check --format junit a.json
    [[ $output == *'name="a.json: whole: 5"'*'name="a.json: whole: 5 (2)"'* ]]
}

@test "GitHub gets an annotation a finding, and the totals" {
    only_rule ', "severity": "note", "help": "100%"'
    scene 'a,b:c.json' '%0A'
    run -0 collide check --format github './a,b:c.json'
    [[ ${lines[0]} == '::notice file=a%2Cb%3Ac.json,line=1,title=twice::'*'%250A'*'%0A100%25' ]]
    [ "${lines[1]}" = "1 note in 1 map" ]
}

@test "GitLab gets an array with an issue a finding" {
    scene a.json box
    for pair in note:info warning:minor error:major; do
        only_rule ", \"severity\": \"${pair%:*}\", \"help\": \"Delete one.\""
        run collide check --format gitlab ./a.json
        jq -e --arg severity "${pair#*:}" 'length == 1 and (.[0] | .check_name == "twice" and
            .severity == $severity and .location == {path: "a.json", lines: {begin: 1}} and
            (.description | endswith("; help: Delete one.")))' <<<"$output"
    done
    run -0 collide check --format gitlab 'a.json#id=1'
    [ "$output" = '[]' ]
}

@test "the HTML page links each finding to its drawing, and shows a leak's way out" {
    run -1 collide check --format html levels
    for id in $(collide check --json levels | jq -r .fingerprint); do
        [[ $output == *"href=\"#finding-$id\""*"<g id=\"finding-$id\" class=\"mark error\""* ]]
    done
    [ "$(grep -c '^<g id="finding.*<path class="route" d="M' <<<"$output")" = 1 ]
    [[ $output == *'<title>door 7 &quot;gate&quot; (layer Things)</title>'* ]]
    run -1 grep -E 'src=|href="[^#]|url\(|https?:' <<<"$output"
}

@test "the HTML page shows a related place that is off the map with the edge of that map" {
    echo '{"rules": [{"check": "link", "select": "class=door", "at": "-5000,8"}]}' >.collide.json
    run -1 collide check --format html levels
    view=$(sed -n 's/^<g id="r[^>]*data-view="\([^"]*\)".*/\1/p' <<<"$output")
    awk '{ exit !($1 < -1000 && $1 + $3 > 0) }' <<<"$view"
}

@test "the HTML page holds a large item once, however many findings show it" {
    seq 0 999 | awk '{ printf "%s%d,%d", NR == 1 ? "polygon:0,-9," : ",", $1, 5 + $1 % 2 }' >a.txt
    seq -f $'\n{"class":"coin","x":%g,"y":4}' 10 59 >>a.txt
    run -1 collide check --format html --never hits -s class=coin -a kind=polygon a.txt
    [ "$(grep -c '<use href="#t1"/>' <<<"$output")" = 50 ]
    [ "$(grep -c '.\{3000\}' <<<"$output")" = 2 ]
}

@test "the HTML page of a diff lists the changes, and never looks green when a side is unreadable" {
    mkdir edited
    cp levels/* edited
    run -0 collide diff --format html levels edited
    [[ $output == *'<header class="clean">'*'no changes in 1 map'* ]]
    run -2 --separate-stderr collide diff --format html --select name=missing levels edited
    [[ $output == *'<header class="error">'*'a selector matches nothing'* ]]
    sed 's/x="228"/x="244"/' levels/cave.tmx >edited/cave.tmx
    id=$(collide diff --json levels edited | jq -r .fingerprint)
    cp broken.tmx edited
    for input in edited/cave.tmx edited/rock.tsx; do
        run -2 collide diff --format html -o "$input" levels edited
        run -1 grep -q DOCTYPE "$input"
    done
    run -2 collide diff --format html -o page.html levels edited
    output=$(<page.html)
    [[ $output == *'<header class="error">'*'<p class="failure error">'*broken.tmx* ]]
    [[ $output == *"href=\"#change-$id\""*"<g id=\"change-$id\" class=\"mark moved\""* ]]
}

@test "the HTML page leaves out scenery where the rules name walls, and outlines a level at fault" {
    sed -n '/<layer /,/<\/layer>/{s/Walls/Grass/;p;}' levels/cave.tmx >grass.xml
    sed -i.old '/<\/layer>/r grass.xml' levels/cave.tmx
    run -1 collide check --format html levels
    [[ $output == *'</svg>Walls ('* && $output != *Grass* ]]
    echo '{"rules": [{"select": "class=boss", "check": "count", "min": 1}]}' >.collide.json
    run -1 collide check --format html levels
    [[ $output == *'</svg>Walls ('* && $output == *'</svg>Grass ('* ]]
    [[ $output == *'<path class="route" d="M'* ]]
}

@test "no format looks green when a map is unreadable or a selector matches nothing" {
    scene a.json box
    for fault in 'broken.tmx' '--select=name=missing'; do
        cause=${fault##*=}
        set -- a.json "$fault" --select name=box --never touches --against '*'
        run -2 --separate-stderr collide check --format sarif "$@"
        jq -e --arg cause "$cause" '.runs[0] | .results == [] and (.invocations[0] |
            .executionSuccessful == false and
            (.toolExecutionNotifications[0].message.text | contains($cause)))' <<<"$output"
        run -2 collide check --format junit -o out.xml "$@"
        [[ $(xpath 'concat(/*/@errors, //error/@message)' out.xml) == 1*"$cause"* ]]
        run -2 --separate-stderr collide check --format github "$@"
        [[ ${lines[0]} == "::error "*"$cause"* ]]
        run -2 --separate-stderr collide check --format gitlab "$@"
        jq -e --arg cause "$cause" '.[0] | .severity == "blocker" and .location.path > "" and
            (.description | contains($cause))' <<<"$output"
        run -2 --separate-stderr collide check --format html "$@"
        [[ $output == *'<header class="error">'*'<p class="failure error">'*"$cause"* ]]
    done
}

@test "names stay text in every format" {
    only_rule ', "help": "</script>\n::error::help"'
    scene a.json '</script><b>]]>\n::error::x ##[error]y\u001b[2J'$'\xff'
    for format in text json sarif junit github gitlab html; do
        run -1 collide check --format "$format" -o "out.$format" a.json
        run -1 env LC_ALL=C grep -E $'\e|\xff|^[[:space:]]*::error::' "out.$format"
    done
    run -1 grep -F '##[' out.text
    [ "$(wc -l <out.github)" -eq 2 ]
    jq -e '.message | contains("</script><b>]]>")' out.json
    jq -e '.runs[0].results[0].message.text | contains("</script><b>]]>")' out.sarif
    [[ $(xpath 'string(//failure)' out.junit) == *'</script><b>]]>'* ]]
    [ "$(grep -o '</script>' out.html | wc -l)" -eq 1 ]
}

@test "a file's name cannot begin a workflow command in text" {
    only_rule ''
    for name in '::error::a.json' ' ::error::a.json' $'\xc2\xa0::error::a.json'; do
        scene "$name" box
        run -1 collide check "$name"
        [[ ${lines[0]} == "./$name:1: error: "* ]]
        for command in list 'list --summary' pairs 'query point:1,1'; do
            read -ra words <<<"$command"
            run -0 collide "${words[@]}" "$name"
            [[ ${lines[0]} == "./$name:"* ]]
        done
    done
}

HOSTILE_MAP='##[error]m.tmj'

# Writes a map and rules with commands for CI runners in every text. The layer named ## gives its
# cell the id ##[0,0].
write_hostile_files() {
    cat >"$HOSTILE_MAP" <<'END'
{"type": "map", "orientation": "orthogonal", "width": 1, "height": 1, "tilewidth": 8, "tileheight": 8,
 "tilesets": [{"firstgid": 1, "name": "##[t]", "tilewidth": 8, "tileheight": 8, "tilecount": 1}],
 "layers": [
  {"type": "tilelayer", "name": "##", "width": 1, "height": 1, "data": [1]},
  {"type": "group", "name": "##teamcity[g]", "layers": [
   {"type": "objectgroup", "name": "##vso", "objects": [
    {"id": 1, "name": "###[a]##", "type": "#[b] ##vso[c]", "x": 1, "y": 1, "width": 4, "height": 4,
     "properties": [
      {"name": "##[p]", "type": "string", "value": "\n::error::v ##teamcity[v]"},
      {"name": "q", "type": "class", "value": {"##vso[k]": {"m": "##[w]"}}}]},
    {"id": 2, "name": "section_start:1:s\r\u001b[0K", "type": "C## #1", "x": 2, "y": 2}]}]}]}
END
    cat >.collide.json <<'END'
{"rules": [{"name": "##[r]##", "help": "##vso[h]\n::error::h", "select": "*", "never": "hits", "against": "*"}]}
END
}

# inert STATUS ARGUMENT...: collide says something of the commands, and no runner would obey it.
inert() {
    run "-$1" collide "${@:2}"
    [[ $output == *'\x23#'* || $output == *'\u0023#'* || $output == *'&#35;#'* ]]
    printf '%s\n' "$output" >log
    run -1 grep -E $'##(vso|teamcity)?\\[|\r|\e' log
    [[ $* == *github* ]] || run -1 grep -E '^[[:space:]]*::' log
}

@test "no command or format lets a map give orders to a CI runner" {
    write_hostile_files
    for format in text json geojson; do
        inert 0 list --format "$format" "$HOSTILE_MAP"
    done
    for format in text json; do
        inert 0 list --summary --format "$format" "$HOSTILE_MAP"
        inert 0 query --format "$format" rect:0,0,8,8 "$HOSTILE_MAP"
        inert 0 pairs --format "$format" "$HOSTILE_MAP"
    done
    for format in text json sarif junit github gitlab html; do
        inert 1 check --format "$format" "$HOSTILE_MAP"
        inert 2 check --format "$format" "$HOSTILE_MAP" '##vso[gone].tmx'
    done
    inert 0 draw -r hits "$HOSTILE_MAP"
    inert 2 list --select 'class=##[none]' "$HOSTILE_MAP"
    inert 2 test '##[a]' point:0,0
    echo '{"id": ["##[i]"], "a": "point:0,0", "b": "point:0,0", "expect": false}' >asked.jsonl
    echo '{"id": "##vso[j]", "a": "##teamcity[a]", "b": "point:0,0"}' >>asked.jsonl
    inert 2 batch asked.jsonl
    inert 2 batch --json asked.jsonl
}

@test "text that looks like a CI command reads back from JSON, XML and a baseline" {
    write_hostile_files
    collide list --json "$HOSTILE_MAP" | jq -se '.[0].id == "##[0,0]" and .[1].name == "###[a]##"
        and .[1].properties.q == {"##vso[k]": {"m": "##[w]"}}'
    run -0 collide list "$HOSTILE_MAP"
    [[ $output == *' id=\x23#[0,0] layer=## '*' class="C## #1" '* ]]
    run -1 collide check --format junit -o out.xml "$HOSTILE_MAP"
    [ "$(xpath 'string(//testsuite/@name)' out.xml)" = "$HOSTILE_MAP" ]

    run -0 collide check --write-baseline new.json "$HOSTILE_MAP"
    jq . new.json >unescaped.json
    grep -F '##[0,0]' unescaped.json
    for baseline in new.json unescaped.json; do
        run -0 collide check --baseline "$baseline" "$HOSTILE_MAP"
        [[ $output == 'no new findings in 1 map; '*' in the baseline' ]]
    done
}

@test "the page draws a finding whose items lie in two spaces" {
    echo '{"defaults": true, "rules": []}' >.collide.json
    run -1 collide check --format html "$FIXTURES/ldtk/rooms.ldtk"
    [[ $output == *'shares its id'*'</html>' ]]
}
