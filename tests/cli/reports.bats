#!/usr/bin/env bats
# The formats of `collide check`.

load helpers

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
    [ "${lines[4]}" = "2 errors in 1 map" ]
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
    [ "${lines[4]}" = "check incomplete: 2 errors in 1 map; 1 map could not be checked" ]
}

@test "JSON is a finding a line, always with the same keys" {
    run -1 collide check --json levels
    [ "${#lines[@]}" = 2 ]
    [ "$(jq -r 'keys_unsorted | join(" ")' <<<"$output" | uniq)" = \
        "file line rule severity message level ids point amount" ]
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
            .locations[0].physicalLocation ==
            {artifactLocation: {uri: "levels/cave.tmx"}, region: {startLine: $line}}))' <<<"$output"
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

@test "the HTML page links each finding to its drawing, and shows a leak's way out" {
    run -1 collide check --format html levels
    for id in f0-0 f0-1; do
        [[ $output == *"data-shows=\"$id\""*"<g id=\"$id\" class=\"finding error\" data-view="* ]]
    done
    [ "$(grep -c '<path class="route" d="M' <<<"$output")" = 1 ]
    [[ $output == *'<title>door 7 &quot;gate&quot; (layer Things)</title>'* ]]
    run -1 grep -E 'src=|href="[^#]|url\(|https?:' <<<"$output"
}

@test "the HTML page leaves out scenery where the rules name walls, and outlines a level at fault" {
    sed -n '/<layer /,/<\/layer>/{s/Walls/Grass/;p;}' levels/cave.tmx >grass.xml
    sed -i.old '/<\/layer>/r grass.xml' levels/cave.tmx
    run -1 collide check --format html levels
    [[ $output == *'</i>Walls ('* && $output != *Grass* ]]
    echo '{"rules": [{"select": "class=boss", "check": "count", "min": 1}]}' >.collide.json
    run -1 collide check --format html levels
    [[ $output == *'</i>Walls ('* && $output == *'</i>Grass ('* ]]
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
        run -2 --separate-stderr collide check --format html "$@"
        [[ $output == *'<header class="error">'*'<p class="failure error">'*"$cause"* ]]
    done
}

@test "names stay text in every format" {
    only_rule ', "help": "</script>\n::error::help"'
    scene a.json '</script><b>]]>\n::error::x ##[error]y\u001b[2J'$'\xff'
    for format in text json sarif junit github html; do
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
    done
}

@test "the page draws a finding whose items lie in two spaces" {
    echo '{"defaults": true, "rules": []}' >.collide.json
    run -1 collide check --format html "$FIXTURES/ldtk/rooms.ldtk"
    [[ $output == *'shares its id'*'</html>' ]]
}
