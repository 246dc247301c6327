#!/usr/bin/env bats
# What each release promised, from its folder in tests/compat/. Those folders are never edited.
#
# A transcript (*.txt) has a command after "$ ", then its standard output, then its exit status
# after "? ". The commands of one transcript run in order, in a copy of the folder.

load ../helpers
load ../interface

# Prints the transcript with today's results in place of the stored ones.
replay() {
    local line status
    while IFS= read -r line; do
        if [[ $line == '$ '* ]]; then
            printf '%s\n' "$line"
            status=0
            LC_ALL=C bash -o pipefail -c "${line:2}" </dev/null 2>/dev/null || status=$?
            echo "? $status"
        elif [[ -z $line || $line == '#'* ]]; then
            printf '%s\n' "$line"
        fi
    done <"$1"
}

@test "the frozen command lines give their frozen results" {
    for transcript in "$ROOT"/tests/compat/*/*.txt; do
        cd "$(mktemp -d "$BATS_TEST_TMPDIR/release.XXXXXX")"
        cp -R "${transcript%/*}/." .
        grep -q '^\$ .*collide ' "$transcript"
        replay "$transcript" | diff -u "$transcript" -
    done
}

@test "the frozen C programs build and pass" {
    for source in "$ROOT"/tests/compat/*/header.c; do
        build_with_library "$source"
        run -0 ./program
        [ "$output" = '0 failures' ]
    done
}

@test "every command and option is in a transcript" {
    grep -h '^\$ ' "$ROOT"/tests/compat/*/*.txt >asked
    collide --help >help
    for command in $(commands); do
        grep -q "collide $command " asked || { echo "$command" && false; }
        collide "$command" --help >>help
    done
    grep -oE '^ +(-., )?--[a-z-]+' help >options
    tr -s ' ,' '\n' <options | sort -u | grep . | while read -r option; do
        grep -qE -- " $option( |=|;|$)" asked || { echo "$option" && false; }
    done
}

@test "every name of the public header is in a frozen C program" {
    names=$(grep -oE '\bcollide_[a-z_]+|\bCOLLIDE_[A-Z_]{2,}' "$ROOT/lib/collide.h")
    [ -n "$names" ]
    for name in $names; do
        grep -qw "$name" "$ROOT"/tests/compat/*/header.c || { echo "$name" && false; }
    done
}

@test "every format and selector key is in a transcript" {
    grep -h '^\$ ' "$ROOT"/tests/compat/*/*.txt >asked
    for command in $(commands); do
        collide "$command" --help | sed -n 's/ (default)//; s/^  -f, --format NAME//p'
    done | grep -o '[a-z]\+' | sort -u >formats
    [ -s formats ]
    while read -r format; do
        grep -qE -- "(-f|--format)[ =]?$format\b" asked || { echo "$format" && false; }
    done <formats

    run -2 collide list --select zzzzzzzzzz=1 "$ROOT/examples/scene.json"
    grep -oE '[a-z]+(\.NAME)?' <<<"${lines[0]#*expected}" | sed '/^or$/d; s/NAME//' >keys
    grep -qx tileset keys
    while read -r key; do
        grep -qE "[ ,#']$key([=<>!]|[a-z]*=)" asked || { echo "$key" && false; }
    done <keys
}

@test "every key and kind of rule is in a frozen rules file" {
    jq -r '.. | objects | (.properties | objects | keys[]), .properties.check?.enum[]?' \
        "$ROOT/docs/rules.schema.json" | sort -u >names
    grep -qx escapable names
    while read -r name; do
        grep -rqF "\"$name\"" "$ROOT"/tests/compat || { echo "$name" && false; }
    done <names
}
