#!/usr/bin/env bats
# The README, docs/, man/ and --help say what the program does.

load ../helpers
load ../interface

# Prints the blocks of literal text in a page, each followed by a line "%%".
literal_blocks() {
    if [[ $1 == *.md ]]; then
        awk '/^ *```/ { if (inside) print "%%"; inside = !inside; next } inside' "$1"
    else
        awk '/^\.Ed/ { inside = 0; print "%%" } inside; /^\.Bd -literal/ { inside = 1 }' "$1" |
            sed "s/\\\\&//g; s/\\\\-/-/g; s/\\\\(aq/'/g; s/\\\\e/\\\\/g"
    fi
}

# output_matches ACTUAL EXPECTED_LINE...: a line "..." stands for any lines.
output_matches() {
    local pattern='' line
    for line in "${@:2}"; do
        if [[ $line == ... ]]; then
            pattern+=$'(.*\n)?'
        else
            # shellcheck disable=SC2001,SC2016 # a set of characters, and the match itself
            pattern+=$(sed 's/[[\.*^$+?(){|]/\\&/g' <<<"$line")$'\n'
        fi
    done
    [[ ${1:+$1$'\n'} =~ ^$pattern$ ]]
}

# Runs every "$ " line of a page, says which ones differ, and ends with how many there were.
# A line that is only a cd holds for those after it.
run_examples() {
    local line command='' expected=() actual count=0 status=0
    while IFS= read -r line; do
        if [[ $command == *\\ ]]; then
            command+=$'\n'$line
        elif [[ $line != '$ '* && $line != %% ]]; then
            expected+=("$line")
        else
            if [[ -n $command ]]; then
                actual=$(bash -c "$command" 2>&1 </dev/null) || true
                if [[ $command =~ ^cd\ [^\ ]+$ ]]; then
                    cd "${command#cd }" || return
                fi
                count=$((count + 1))
                if ! output_matches "$actual" "${expected[@]}"; then
                    printf '%s\n' "$1: \$ $command" "${expected[@]}" '--- but it printed:' "$actual"
                    status=1
                fi
            fi
            command=${line:2} expected=()
        fi
    done < <(literal_blocks "$1")
    echo "$count"
    return "$status"
}

@test "the runner of examples tells a right one from a wrong one" {
    # shellcheck disable=SC2016 # Markdown
    printf '```\n$ seq 4\n1\n...\n4\n$ echo "a.*[" \\\n  >&2\na.*[\n$ true\n```\n' >right.md
    run -0 run_examples right.md
    [ "$output" = 3 ]
    for wrong in 1 '1\n2\n3' '.\n2' '...\n1' '1\n...\n1\n2' '...\n12'; do
        printf '.Bd -literal\n$ seq 2\n%b\n.Ed\n' "$wrong" >wrong.1
        run -1 run_examples wrong.1
    done
}

@test "every example prints what its page shows" {
    failed=0 total=0
    shopt -s nullglob
    for page in "$ROOT"/*.md "$ROOT"/docs/*.md "$ROOT"/man/*; do
        cd "$(mktemp -d "$BATS_TEST_TMPDIR/tree.XXXXXX")"
        cp -R "$ROOT"/{docs,examples,man,tests} .
        HOME=$BATS_TEST_TMPDIR run run_examples "$page"
        [ "$status" -eq 0 ] || { echo "$output" && failed=1; }

        # An example that stands outside a literal block would go untested.
        [ "${lines[-1]}" -eq "$(grep -c '^ *\$ \|^\.Dl \$ ' "$page")" ]
        total=$((total + lines[-1]))
    done
    [ "$failed" -eq 0 ]
    [ "$total" -gt 0 ]
}

@test "the recipes of the guide are the rules of the example game" {
    # shellcheck disable=SC2016 # Markdown
    sed -n '/^```json/,/^```/{/^```/d; s/^ *//; s/,$//; p}' "$ROOT/docs/games.md" | sort -u >shown
    sed 's/^ *//; s/,$//' "$ROOT/examples/game/.collide.json" | sort -u >stored
    [ -s shown ]
    [ -z "$(comm -23 shown stored)" ]
    run -1 grep '"select"' <(comm -13 shown stored)
}

@test "the examples of --help run without an error" {
    cp -R "$ROOT"/examples/{deaths.csv,game,levels,levels/*,questions.jsonl,rules.json} .
    cp cave.tmx walls.tmx
    mkdir old
    cp -R levels levels/* old
    for name in room island spawns; do
        cp "$ROOT/examples/parallelogram.json" "$name.json"
    done
    echo 'POINT (200 200)' | tee a.wkt b.wkt >points.wkt
    for command in '' $(commands); do
        ran=0
        while IFS= read -r example; do
            run --separate-stderr bash -o pipefail -c "$example" </dev/null
            if [[ $stderr != *'.ldtk: No such file'* ]]; then
                [ "$status" -le 1 ] || { echo "$example: $stderr" && false; }
                ran=$((ran + 1))
            fi
        done < <(collide ${command:+"$command"} --help | sed -n '/^Examples:/,/^$/s/^  //p')
        [ "$ran" -gt 0 ]
    done
}

@test "collide(1) describes every command, option and format of --help" {
    page=$ROOT/man/collide.1
    [ "$(commands | wc -l)" -ge 11 ]
    collide --help >help
    for command in $(commands); do
        echo "$command"
        grep -qx ".Cm $command" "$page"
        grep '^\.Ss' "$page" | grep -qw "$command"
        collide "$command" --help >>help
    done

    sed -nE 's/^  -(.), -(-[a-z-]+).*/Fl \1 , \2/p; s/^      -(-[a-z-]+).*/Fl \1/p' help |
        sort -u >offered
    grep '^\.It Fl' "$page" | grep -oE 'Fl (. , )?-[a-z-]+' | sort -u | diff offered -

    sed -n 's/^  -f, --format NAME *//p' help | sed 's/ (default)//' | sort -u >formats
    sed -n '/^\.It Fl f ,/,/^\.El/s/.* Ta //p' "$page" | sort -u | diff formats -
}

@test "collide-rules(5) lists the words that name an item as solid or not solid" {
    for list in 'not_solid_words:Not solid' 'solid_words:Solid' \
        'weak_not_solid_words:Otherwise not solid'; do
        sed -n "/const ${list%:*}\[\]/,/NULL}/p" "$ROOT/lib/check/words.c" |
            grep -o '"[^"]*"' | tr -d '"' | sort >known
        [ -s known ]
        sed -n "/^\.It ${list#*:}\$/,/\.\$/p" "$ROOT/man/collide-rules.5" |
            sed 1d | grep -o '[^ ,.]\+' | sort | diff known -
    done
    [ "$(grep -c '_words\[\] = ' "$ROOT/lib/check/words.c")" -eq 3 ]
}

@test "every page that the README links to exists, and every page has a link" {
    cd "$ROOT"
    grep -o ']([^)]*)' README.md | tr -d ']()' >"$BATS_TEST_TMPDIR/links"
    xargs ls <"$BATS_TEST_TMPDIR/links"
    for page in docs/*.md man/*; do
        grep -qx "$page" "$BATS_TEST_TMPDIR/links"
    done
}

@test "examples/relate.c builds on the public header alone" {
    build_with_library "$ROOT/examples/relate.c"
    run -0 ./program
    [ "$output" = "the ball overlaps the floor: yes
by more than 2: no
to free it, move it by 0,-1.5" ]
}

@test "the program in libcollide(3) builds, and prints what the page says" {
    literal_blocks "$ROOT/man/libcollide.3" | sed '/^%%$/,$d' >example.c
    build_with_library example.c
    run -0 ./program
    [ "$output" = hit ]
}

@test "libcollide(3) has every function and constant of the header" {
    names=$(grep -oE '\bcollide_[a-z_]+\(|\bCOLLIDE_[A-Z_]{2,}' "$ROOT/lib/collide.h" | tr -d '(')
    [ -n "$names" ]
    for name in $names; do
        grep -qE "(Fn|Dv) $name\b" "$ROOT/man/libcollide.3" || { echo "$name" && false; }
    done
}
