# Every way to install gives a whole, working product outside the checkout.

load ../helpers

setup() {
    [ -z "${COLLIDE_SANITIZED:-}" ] || skip "installs are tried on the ordinary build"
}

needs_git() {
    [ -e "$ROOT/.git" ] || skip "this is not a git checkout"
}

# Uses the build under test as it is, whatever flags it was made with.
make_here() {
    make -s -C "$ROOT" BUILD="$COLLIDE_BUILD" -o all "$@"
}

# Unoptimised, as the point is that the sources are whole.
install_from() {
    make -s -j 2 -C "$1" CFLAGS=-O0 LDFLAGS= BUILD=build PREFIX="$PWD/prefix" install
    rm -rf "$1"
}

is_whole_and_works() {
    local prefix=$1 page
    for page in "$ROOT"/man/*; do
        ls "$prefix/share/man/man${page##*.}/${page##*/}"*
    done
    cmp "$ROOT/lib/collide.h" "$prefix/include/collide.h"
    diff -r "$ROOT/examples/filters" "$prefix/share/collide/filters"
    ls "$prefix"/lib/{libcollide.a,pkgconfig/collide.pc} "$prefix"/share/zsh/*/_collide \
        "$prefix"/share/{collide/rules.schema.json,bash-completion/completions/collide} \
        "$prefix/share/fish/vendor_completions.d/collide.fish"

    run -0 "$prefix/bin/collide" polyrect '100,100 400,100 500,300 200,300' 90,90,30,30
    [ "$output" = true ]
    echo '[{"type":"polygon","points":[[0,0],[4,4],[4,0],[0,4]]}]' >bowtie.json
    run -1 "$prefix/bin/collide" check bowtie.json
    [[ $output == *"[valid]"* ]]
}

@test "install honours DESTDIR and PREFIX, and uninstall leaves no file" {
    make_here DESTDIR="$PWD/a stage" PREFIX=/opt/games install
    is_whole_and_works "$PWD/a stage/opt/games"
    grep -x libdir=/opt/games/lib "a stage/opt/games/lib/pkgconfig/collide.pc"
    make_here DESTDIR="$PWD/a stage" PREFIX=/opt/games uninstall
    [ -z "$(find "a stage" -type f)" ]
}

@test "a program builds against the installed library with pkg-config's flags" {
    make_here PREFIX="$PWD/prefix" install
    cat >use.c <<'END'
#include <collide.h>
int main(void)
{
    struct collide_shape *a = collide_circle(0, 0, 5, NULL), *b = collide_point(3, 4, NULL);
    bool touches = false;
    return collide_relate(a, b, COLLIDE_TOUCHES, NULL, &touches, NULL) != COLLIDE_OK || !touches;
}
END
    export PKG_CONFIG_PATH=$PWD/prefix/lib/pkgconfig
    # shellcheck disable=SC2046,SC2086 # a word a flag
    ${CC:-cc} ${LDFLAGS:-} -o use use.c $(pkg-config --cflags --libs collide)
    ./use
    [[ $(collide --version) == *" $(pkg-config --modversion collide)"* ]]
}

@test "the library exports only the public names" {
    command -v objcopy || skip "needs objcopy"
    nm -g --defined-only "$COLLIDE_BUILD/libcollide.a" | awk 'NF == 3 { print $3 }' | sort >exported
    grep -oE '\bcollide_[a-z_]+\(' "$ROOT/lib/collide.h" | tr -d '(' | sort -u | diff - exported
}

@test "a program that calls only collide_lineline links under 20 KB" {
    cat >use.c <<'END'
#include <collide.h>
int main(void)
{
    struct collide_vec a = {0, 0}, b = {4, 4}, c = {0, 4}, d = {4, 0};
    return !collide_lineline(a, b, c, d);
}
END
    ${CC:-cc} -I"$ROOT/lib" -c use.c
    # shellcheck disable=SC2086 # a word a flag
    ${CC:-cc} ${LDFLAGS:-} -o use use.o "$COLLIDE_BUILD/libcollide.a"
    ./use
    [ "$(nm use | grep -c collide_)" = 1 ]
    [[ ${LDFLAGS:-} == *--coverage* ]] || (($(wc -c <use) < 20000))
}

@test "make prints a short line for each step, and V=1 the command" {
    run -0 make --no-print-directory -C "$ROOT" BUILD="$PWD/a" "$PWD/a/lib/lineline.o"
    [ "$output" = 'CC  lib/lineline.c' ]
    run -0 make -C "$ROOT" BUILD="$PWD/b" V=1 "$PWD/b/lib/lineline.o"
    [[ $output == *" -std=c11 "*" lib/lineline.c"* ]]
}

@test "the tarball builds and installs" {
    needs_git
    make_here OUTDIR="$PWD" dist
    tar -xzf collide-*.tar.gz
    install_from collide-*/
    is_whole_and_works "$PWD/prefix"
}

@test "a clone from a git URL builds and installs" {
    needs_git
    git clone -q "file://$ROOT" clone
    install_from clone
    is_whole_and_works "$PWD/prefix"
}

@test "the Debian package names its libraries, and unpacks to a working program" {
    command -v dpkg-deb || skip "needs dpkg"
    make_here MAKE='make -o all' OUTDIR="$PWD" MAINTAINER='A test <test@example.invalid>' deb
    [ "$(dpkg-deb --field collide_*.deb Maintainer)" = 'A test <test@example.invalid>' ]
    for library in libc6 libcjson1 libcsv3 libexpat1 libpcre2-8-0 libzstd1 zlib1g; do
        dpkg-deb --field collide_*.deb Depends | grep -w "$library"
    done
    dpkg-deb --extract collide_*.deb root
    is_whole_and_works "$PWD/root/usr"
}

@test "a build that lacks a library says which, and installs nothing" {
    PKG_CONFIG_LIBDIR=$PWD PKG_CONFIG_PATH='' run -2 make -C "$ROOT" BUILD="$PWD/build"
    [[ $output == *"apt-get install libcjson-dev"*"dnf install cjson-devel"*"make deps"* ]]
    [ ! -e build ]
}
