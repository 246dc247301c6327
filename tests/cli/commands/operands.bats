#!/usr/bin/env bats
# Every way to name items means the same to every command, or is refused with what to do instead.

load ../helpers
load ../table

# write_maps FOLDER Y
write_maps() {
    local door='{"name":"gate","class":"door","x":20,"y":'$2',"w":4,"h":4}'
    local wall='{"name":"rock","class":"wall","x":10,"y":'$2',"w":4,"h":4}'
    mkdir -p "$1"/{one,two,own}
    echo "{\"shapes\":[$door]}" | tee "$1/one/door.json" "$1/door#mask>3" >"$1/two/door.json"
    echo "{\"shapes\":[$wall]}" >"$1/two/wall.json"
    echo "{\"shapes\":[$wall,$door]}" >"$1/both.json"
    echo "{\"doors\":[[20,$2]]}" >"$1/own/level.json"
}

# Each way below leads to the door at 20,0, and to no other item. A probe lies on each item.
setup() {
    write_maps old 9
    write_maps . 0
    echo '{shapes: [.doors[] | {name: "gate", x: .[0], y: .[1], w: 4, h: 4}]}' >own.jq
    echo '{"sets":{"near":"class=door"},"rules":[]}' >.collide.json
    echo '{"sets":{"given":"class=door"},"convert":[{"files":"own/*","jq":"own.jq"}],"rules":[]}' >rules.json
    printf '%s\n' point:11,1 point:21,1 >probes.txt
}

# named COMMAND...: the items that the command names. It fails only on an error.
named() {
    local results
    results=$(collide "$@") || (($? == 1)) || return 2
    [[ $results != *rock* ]] || echo rock
    [[ $results != *gate* ]] || echo gate
}

# says PATTERN COMMAND...: the same for a command that names no items; the pattern is the door's.
says() {
    local results
    results=$(collide "${@:2}") || (($? == 1)) || return 2
    # shellcheck disable=SC2053 # it is a pattern
    [[ $results == $1 ]] && echo gate
}

# Each use runs a command on the operand $1, with the options that follow.
use_list() { named list "$@"; }
use_query() { named query line:0,1,30,1 "$@"; }
use_cast() { named cast --all point:0,1 --by 30,0 "$@"; }
use_pairs() { named pairs -a probes.txt "$@"; }
use_join() { named join probes.txt "$@"; }
use_draw() { named draw "$@"; }
use_check() { named check --never hits -a probes.txt "$@"; }
use_diff() { named diff "old/${1/#-/both.json}" "$@"; }
use_test() { says '*"distance":20,*' test -j point:0,1 "$@"; }
use_named() { says '*"distance":19,*' polyrect -j 0,0,1,1,0,2 "$@"; }
use_batch() { says 'false?true' batch probes.txt -a "$@"; }
use_against() { named pairs probes.txt -a "$@"; }
use_rows() { named join "$1" probes.txt "${@:2}"; }

# matrix USE... <TABLE: runs the rows of the table with each use in place of the word "use".
matrix() {
    local table name
    table=$(cat)
    for name in "$@"; do
        rows <<<"${table//use /use_$name }" || return
    done
}

SEARCHES=(list query cast pairs join draw check diff)
ONE_FILE=(test named batch against rows)

@test "every command takes a file, a selector, a set and the filter of a rules file" {
    matrix "${SEARCHES[@]}" "${ONE_FILE[@]}" <<'END'
use one/door.json => 0 gate
use both.json#class=door => 0 gate
use 'both.json#@near' => 0 gate
use 'both.json#@given' --rules rules.json => 0 gate
use own/level.json --rules rules.json => 0 gate
use '-#class=door' <both.json => 0 gate
use both.json#class=dor => 2 !! *matches nothing*did you mean 'door'*
END
}

@test "a MAP may be a folder, with a selector, globs or a filter" {
    matrix "${SEARCHES[@]}" <<'END'
use one => 0 gate
use two#class=door => 0 gate
use 'two#@near' => 0 gate
use two --include 'd*' => 0 gate
use two --exclude 'w*' => 0 gate
use own --rules rules.json => 0 gate
use own --jq own.jq => 0 gate
use own/level.json --jq own.jq => 0 gate
use two -s class=door => 0 gate
use both.json -s @near => 0 gate
END
}

@test "a search warns of files that the nearest rules would have it take" {
    cp rules.json .collide.json
    matrix list query cast pairs join draw diff <<'END'
use one => 0 gate !! .collide.json: warning: *are passed over; give it to --rules
use one/door.json => 0 gate
END
}

@test "what must be one file says so, and how to take a part of it" {
    matrix "${ONE_FILE[@]}" <<'END'
use one => 2 !! *one: is a folder, not a file; only a MAP may be a folder, so name one file in it
use two#class=door => 2 !! *two: is a folder, not a file; *
END
    matrix test named batch <<'END'
use own/level.json --jq own.jq => 0 gate
use both.json -s class=door => 2 !! * does not take --select; *FILE#SELECTOR*
use both.json --include 'b*' => 2 !! * does not take --include, as it searches no folder*
END
    rows <<'END'
collide check -s class=door both.json => 2 !! --select is part of a rule, *; MAP#SELECTOR checks a part of a map
collide list -s colour=red both.json => 2 !! *unknown key 'colour' (a property is written prop.colour); expected id, *
END
}

@test "a file whose name ends in a comparison is that file, as in 1.0" {
    matrix "${SEARCHES[@]}" "${ONE_FILE[@]}" <<<"use 'door#mask>3' => 0 gate"
    cp one/door.json 'width>3'
    rows <<'END'
use_against 'width>3' => 0 gate
use_list 'both.json#width>3' => 0 rock gate
END
}

@test "no count is printed when no map was found" {
    mkdir bare
    rows <<'END'
collide list -c bare => 2 !! bare: no map found*
collide check -c --enable all bare => 2 !! bare: no map found*
END
}
