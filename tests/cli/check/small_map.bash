# Maps for the tests of folder searches.

# tmx FILE [OBJECT...]: a map of 64 x 64 pixels.
tmx() {
    mkdir -p "$(dirname "$1")"
    echo '<map orientation="orthogonal" width="4" height="4" tilewidth="16" tileheight="16">' \
        "<objectgroup name=\"o\">${*:2}</objectgroup></map>" >"$1"
}
