#!/usr/bin/env bats
# The script of the HTML report, run in jsdom. The assertions are in tests/page/drive.js.

load helpers

# drive CASE [OPTION...]: on a report of two maps, which have two findings each unless the test has
# written rules of its own.
drive() {
    cp -R "$ROOT/examples/levels" .
    cp levels/cave.tmx levels/copy.tmx
    [ -f .collide.json ] || cp "$ROOT/examples/rules.json" .collide.json
    fingerprint=$(collide check --json levels | jq -rs '.[-1].fingerprint')
    run -1 collide check --format html -o report.html "${@:2}" levels
    # Only Debian's own build of Node looks in Debian's folder of modules unasked.
    NODE_PATH=${NODE_PATH:+$NODE_PATH:}/usr/share/nodejs \
        run -0 node "$ROOT/tests/page/drive.js" report.html "$1" "$fingerprint"
    [ "$output" = "done" ]
}

@test "a click on a finding, in the list or in the picture, selects it and zooms to it" {
    drive select
}

@test "a #link shows its finding or its map" {
    drive link
}

@test "a link to a finding that the report lacks says that it is gone" {
    drive gone --skip not-buried
}

@test "a click on a related place shows it in the other map" {
    echo '{"rules": [{"check": "link", "select": "class=door", "map": "cave.tmx", "at": "8,8",
        "against": "layer=Walls"}]}' >.collide.json
    drive related
}

@test "the wheel zooms about the pointer up to a limit, and the button shows the whole map" {
    drive zoom
}

@test "a drag pans the picture" {
    drive drag
}
