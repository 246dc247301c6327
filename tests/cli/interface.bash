# For tests of what users are offered: the commands, and the library.

commands() {
    collide --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p'
}

# build_with_library SOURCE: makes ./program, with the compiler and flags that made libcollide.a,
# since a sanitized library links no other way.
build_with_library() {
    mkdir -p include && cp "$ROOT/lib/collide.h" include
    sh -c "$(head -n 1 "$COLLIDE_BUILD/flags")"' "$@"' cc -std=c11 -Wall -Wextra -Werror -pedantic \
        -Iinclude -o program "$1" "$COLLIDE_BUILD/libcollide.a" -lm -pthread
}
