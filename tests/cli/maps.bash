# What the tests of the Tiled and LDtk readers share. Load it after helpers.

# fields FILTER ARGUMENT...: lists items, and prints jq's FILTER of each, with spaces between.
fields() {
    local filter=$1 items
    shift
    items=$(collide list --json "$@") || return
    jq -r "[$filter] | map(tostring) | join(\" \")" <<<"$items"
}

boxes() {
    fields '.id, .bbox' "$@"
}

# same COMMAND...: the command succeeds, and prints just what is on standard input.
same() {
    "$@" >actual.txt </dev/null
    diff -u - actual.txt
}

# refused FILE PATTERN: reading the file ends at once, in little memory, with exit status 2, no
# items, and a message that matches the glob.
refused() {
    local status=0
    (
        [[ -n ${COLLIDE_SANITIZED:-} ]] || ulimit -v "${MEMORY_KB:-100000}"
        exec timeout 60 collide list --threads 1 "$1" >actual.txt 2>message.txt
    ) || status=$?
    cat message.txt
    # shellcheck disable=SC2053
    [[ $status == 2 && ! -s actual.txt && $(<message.txt) == "collide: "$2 ]]
}

# tmx [ATTRIBUTES] <BODY: writes map.tmx, whose body begins on line 2.
tmx() {
    {
        echo "<map ${1:-width='4' height='4' tilewidth='16' tileheight='16'}>"
        cat
        echo '</map>'
    } >map.tmx
}

# tmj LAYERS [TILESETS]: writes map.tmj, with the tilesets on line 2 and the layers on line 3.
tmj() {
    printf '%s\n"tilesets":[%s],\n"layers":[%s]}\n' \
        '{"type":"map","orientation":"orthogonal","width":4,"height":4,"tilewidth":16,"tileheight":16,' \
        "${2:-}" "$1" >map.tmj
}

# objects OBJECTS: writes map.tmx with the objects on line 3.
objects() {
    printf '<objectgroup name="Things">\n%s\n</objectgroup>\n' "$1" | tmx ''
}

# png FILE WIDTH HEIGHT: writes the header of a PNG, for sides below 65,536.
png() {
    local side
    {
        printf '\x89PNG\r\n\x1a\n\0\0\0\rIHDR'
        for side in "$2" "$3"; do
            printf '\0\0%b' "$(printf '\\x%02x\\x%02x' $((side / 256)) $((side % 256)))"
        done
    } >"$1"
}

# repeat COUNT TEXT: prints the text that many times, on one line.
repeat() {
    awk -v count="$1" -v text="$2" 'BEGIN { while (count-- > 0) printf "%s", text }'
}

# unread FILE PATTERN: the file is read with a warning that matches the glob, and that warning makes
# a strict check incomplete.
unread() {
    local status=0
    collide check "$1" 2>message.txt || return
    cat message.txt
    collide check --strict "$1" || status=$?
    # shellcheck disable=SC2053
    [[ $status == 2 && $(<message.txt) == *$2* ]]
}
