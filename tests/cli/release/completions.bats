# Each shell is asked what it offers at the end of a line.

load ../helpers

setup() {
    export SCRIPTS=$COLLIDE_BUILD/completions HOME=$PWD
    unset XDG_CONFIG_HOME XDG_DATA_HOME ZDOTDIR
}

bash_offers() {
    # shellcheck disable=SC2016 # for the inner shell
    bash -c 'source "$SCRIPTS/collide.bash"
        read -ra COMP_WORDS <<<"${1//=/ = }"
        [[ $1 != *" " ]] || COMP_WORDS+=("")
        COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
        _collide
        printf "%s\n" "${COMPREPLY[@]}"' bash "$1"
}

fish_offers() {
    # shellcheck disable=SC2016 # for the inner shell
    fish --no-config -c 'source $SCRIPTS/collide.fish; complete -C $argv[1]' "$1" |
        cut -f 1 | sed 's/.*=//'
}

zsh_offers() {
    mkdir -p functions
    cp "$SCRIPTS/collide.zsh" functions/_collide
    timeout 60 zsh -f "$FIXTURES/completions/offers.zsh" "$PWD/functions" "$1"
}

# Usage: offers SHELL LINE WORD...
offers() {
    local got
    got=$("$1_offers" "$2" | sort -u | xargs)
    echo "$1 offers for '$2': $got"
    [ "$got" = "$(printf '%s\n' "${@:3}" | sort -u | xargs)" ]
}

follows_the_tables() {
    offers "$1" 'collide po' pointinpoly polyrect
    offers "$1" 'collide test --relation ' hits overlaps touches contains inside
    offers "$1" 'collide test --relation=ov' overlaps
    offers "$1" 'collide pairs a.tmx -r to' touches
    offers "$1" 'collide check --format sa' sarif
    offers "$1" 'collide list --format g' geojson
    offers "$1" 'collide check --stri' --strict
    offers "$1" 'collide list --s' --select --summary
}

needs_a_terminal() {
    true <>/dev/ptmx || skip "zsh completes only on a terminal, and none can be opened"
}

@test "bash completes commands, options and their values" {
    follows_the_tables bash
}

@test "zsh completes commands, options and their values" {
    needs_a_terminal
    follows_the_tables zsh
}

@test "fish completes commands, options and their values" {
    follows_the_tables fish
}

@test "zsh and fish complete the names of files" {
    touch cave.tmx
    offers fish 'collide list cav' cave.tmx
    needs_a_terminal
    offers zsh 'collide check --rules cav' cave.tmx
}
