# Loaded by every bats file. It puts collide on PATH, and runs each test in an empty folder.
#
#   ROOT               the repository
#   FIXTURES           tests/fixtures
#   COLLIDE_BUILD      the folder that holds collide and libcollide.a; build/ unless it is set
#   COLLIDE_SANITIZED  set when they were built with a sanitizer

bats_require_minimum_version 1.5.0

ROOT=$(cd "${BASH_SOURCE[0]%/*}/../.." && pwd)
FIXTURES=$ROOT/tests/fixtures
COLLIDE_BUILD=$(cd "$ROOT" && cd "${COLLIDE_BUILD:-build}" && pwd)
PATH=$COLLIDE_BUILD:$PATH
export ROOT FIXTURES COLLIDE_BUILD PATH
unset NO_COLOR MAKEFLAGS MAKELEVEL MFLAGS

# Bats reads this file again for each test, so the move also holds for a file with its own setup().
if [[ -d ${BATS_TEST_TMPDIR:-} ]]; then
    cd "$BATS_TEST_TMPDIR" || exit
fi
