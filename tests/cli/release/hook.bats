#!/usr/bin/env bats
# examples/pre-commit, run by git in a real repository.

load ../helpers

setup() {
    export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1 TMPDIR="$PWD/temporary files"
    unset GIT_DIR GIT_INDEX_FILE GIT_WORK_TREE
    mkdir -p "$TMPDIR" "my game/old levels"
    cd "my game" || return
    git init -q
    git config user.name test
    git config user.email test@example.invalid
    cp "$ROOT/examples/pre-commit" .git/hooks/
    cp "$ROOT/examples/levels/rock.tsx" "old levels"
    echo '{"rules": [{"name": "not-buried", "select": "class=coin", "never": "overlaps",
        "against": "layer=Walls"}]}' >.collide.json
    clean >"old levels/a cave.tmx"
    git add .
    git commit -qm start
}

buried() {
    cat "$ROOT/examples/levels/cave.tmx"
}

clean() {
    buried | sed '/id="6"/s/ x="[0-9]*" y="[0-9]*"/ x="100" y="100"/'
}

commit_unchecked_fault() {
    buried >"old levels/faulty.tmx"
    git add .
    git commit -q --no-verify -m fault
}

@test "a fault stops the commit, and is named by its path in the repository" {
    buried >"old levels/é new cave.tmx"
    git add .
    run -1 git commit -m new
    [[ $output == "old levels/é new cave.tmx:"*": error: coin 6 "*"[not-buried]"* ]]
    [ "$(git rev-list --count HEAD)" = 1 ]
    [ -z "$(ls "$TMPDIR")" ]
}

@test "what counts is the staged map, not the working tree" {
    buried >"old levels/a cave.tmx"
    git add .
    clean >"old levels/a cave.tmx"
    run -1 git commit -m "staged fault"
    [[ $output == *"[not-buried]"* ]]

    { clean && echo; } >"old levels/a cave.tmx"
    git add .
    buried >"old levels/a cave.tmx"
    run -0 git commit -m "unstaged fault"
    run -1 git commit -a -m "all"
}

@test "only the changed maps are checked, and they need not match every selector" {
    commit_unchecked_fault
    clean | sed 's/type="coin"/type="gem"/' >"old levels/no coins.tmx"
    git add .
    run -0 git commit -m "no coins"
    [[ $output == *"no findings in 1 map"* ]]
}

@test "a commit without a map, or that deletes one, checks nothing" {
    commit_unchecked_fault
    echo text >notes.txt
    git add .
    git rm -q "old levels/a cave.tmx"
    run -0 git commit -qm notes
    [ -z "$output" ]
}

@test "a changed tileset or rules file checks every map" {
    commit_unchecked_fault
    for shared in "old levels/rock.tsx" .collide.json; do
        echo >>"$shared"
        run -1 git commit -a -m shared
        [[ $output == *"faulty.tmx"*"in 2 maps"* ]]
        git checkout -q .
    done
}

@test "a tileset that is missing from the commit stops it" {
    git rm -q --cached "old levels/rock.tsx"
    run -1 git commit -m "no tileset"
    [[ $output == *"collide: "*"rock.tsx"* ]]
}

@test "the baseline forgives an old fault" {
    commit_unchecked_fault
    collide check -q --write-baseline .collide-baseline.json .
    git add .
    run -0 git commit -m baseline
    echo >>"old levels/faulty.tmx"
    run -0 git commit -a -m edit
    [[ $output == *"1 in the baseline"* ]]
}

@test "a map that the rules file excludes does not stop the commit" {
    jq '.exclude = "drafts"' .collide.json >rules && mv rules .collide.json
    mkdir drafts && echo '<map' >drafts/broken.tmx
    git add .
    git commit -qm draft
    buried >"old levels/new.tmx"
    git add .
    run -1 git commit -m new
    [[ $output == *"[not-buried]"* ]]
}

@test "a change to a Godot scene checks the scenes that instance it" {
    git rm -rq "old levels" .collide.json
    cp -R "$ROOT/examples/godot/." .
    echo '{"rules": [{"select": "name=High", "never": "overlaps", "against": "solid=true"}]}' >.collide.json
    git add .
    git commit -qm godot
    sed -i.old 's/radius = 4.0/radius = 40.0/' things/coin.tscn
    run -1 git commit -am "big coins"
    [[ $output == "levels/quarry.tscn:22: error: coin Coins/High "* ]]
}
