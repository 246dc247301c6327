#!/usr/bin/env bats
# The composite action and the hooks for pre-commit.

load ../helpers

# A copy of the sources with their objects, so that a build there has little to do.
setup_file() {
    export SOURCES=$BATS_FILE_TMPDIR/collide RUNNER_TEMP=$BATS_FILE_TMPDIR/temp
    mkdir -p "$SOURCES/build" "$RUNNER_TEMP"
    cp -pR "$ROOT"/{.github,Makefile,cli,lib,tools} "$SOURCES"
    cp -pR "$COLLIDE_BUILD"/{flags,cli,lib} "$SOURCES/build"
    ln -s "$SOURCES/build" "$RUNNER_TEMP/collide-build"
}

setup() {
    export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1 PRE_COMMIT_HOME=$PWD/cache
    export GIT_AUTHOR_NAME=test GIT_AUTHOR_EMAIL=test@example.invalid
    export GIT_COMMITTER_NAME=test GIT_COMMITTER_EMAIL=test@example.invalid
    unset GIT_DIR GIT_INDEX_FILE GIT_WORK_TREE
    mkdir game
    cd game || return
    cp -R "$ROOT/examples/levels" .
    cp "$ROOT/examples/rules.json" .collide.json
}

# action [INPUT=VALUE...], on a PATH that lacks collide.
action() {
    PATH=${PATH//"$COLLIDE_BUILD:"/} /usr/bin/python3 "$ROOT/tests/cli/release/run_action.py" \
        "$SOURCES/.github/actions/check" "$@"
}

needs_yaml() {
    /usr/bin/python3 -c 'import yaml' || skip "needs PyYAML"
}

@test "the action annotates, writes its reports, and has the status of the check" {
    needs_yaml
    run -1 action html=out.html sarif=out.sarif
    [[ $output == *'::error file=levels/cave.tmx,line='* ]]
    grep -q not-buried out.html
    jq -e '.runs[0].results | length == 2' out.sarif
    run -0 action paths=levels options=$'--skip not-buried\n--skip no-leaks'
    run -2 action options='--only one-spawn' html=absent/out.html
    echo '{"rules": 7}' >.collide.json
    run -2 action
    [[ $output == *'::error file=.collide.json,line=1,'* ]]
}

@test "the action takes a path a line, whatever it holds" {
    needs_yaml
    # shellcheck disable=SC2016 # it is a folder's name
    odd='-my "old" $(levels) *'
    cp -R -- levels "$odd"
    run -1 action paths=$'levels\n\n'"$odd"$'\n'
    [[ $output == *"file=$odd/cave.tmx,"*'4 errors in 2 maps' ]]
}

@test "a goal asks only for the packages that it needs" {
    mkdir bin
    for tool in sh cat tr awk grep id uname; do
        ln -s "$(command -v "$tool")" bin
    done
    # Nothing is found on this PATH, not even apt-get, so all that is wanted gets named.
    for goal in install "$RUNNER_TEMP/collide-build/collide"; do
        run -1 env -i PATH="$PWD/bin" "$ROOT/tools/deps" install "$goal"
        [[ $output == *libcjson-dev* && $output != *bats* ]]
    done
    run -1 env -i PATH="$PWD/bin" "$ROOT/tools/deps" install test
    [[ $output == *bats* && $output != *pre-commit* && $output != *chromium* ]]
}

# commit MESSAGE
commit() {
    git add -A
    git commit -qm "$1"
}

# Makes a repository that offers the hooks, and installs one of them in the game's.
use_hook() {
    command -v pre-commit || skip "needs pre-commit"
    git init -q ../hooks
    cp "$ROOT/.pre-commit-hooks.yaml" ../hooks
    ln -s "$SOURCES/tools" ../hooks
    (cd ../hooks && commit hooks)
    git init -q
    printf 'repos: [{repo: "%s", rev: "%s", hooks: [{id: %s}]}]\n' \
        "$(cd ../hooks && pwd)" "$(git -C ../hooks rev-parse HEAD)" "$1" >.pre-commit-config.yaml
    pre-commit install
}

@test "the hook stops a commit that changes only the rules, or changes or deletes a tileset" {
    use_hook collide
    echo '{"defaults": true}' >.collide.json
    commit clean
    cp "$ROOT/examples/rules.json" .collide.json
    run -1 commit rules
    [[ $output == *'[not-buried]'* ]]
    git reset -q --hard
    echo '<tileset' >levels/rock.tsx
    run -1 commit changed
    [[ $output == *rock.tsx:* ]]
    rm levels/rock.tsx
    run -1 commit deleted
    [[ $output == *'rock.tsx: No such file'* ]]
}

@test "the hook checks a format of the team's own" {
    use_hook collide-system
    rm -r levels
    cp -R "$ROOT/examples/own/levels" "$ROOT/examples/filters/platforms.jq" .
    sed 's|\.\./filters/||' "$ROOT/examples/own/.collide.json" >.collide.json
    run -1 commit own
    [[ $output == *'levels/tower.json:'*'[in-wall]'* ]]
}
