#!/usr/bin/env bats
# Files as people save them give the clean file's result, or a message that names the cause.

load ../helpers

# A file of each kind that collide reads, and then the command that reads it.
READERS=(
    'shape.json test --json shape.json point:1200,3'
    'shape.wkt test --json shape.wkt point:1200,3'
    'scene.json list --json scene.json'
    'scene.jsonl query --json rect:0,0,300,300 scene.jsonl'
    'scene.wkt list --json scene.wkt'
    'features.geojson list --json features.geojson'
    'questions.jsonl batch --json questions.jsonl'
    'questions.json batch --json questions.json'
    'questions.tsv batch --json questions.tsv'
    'rules.json check --json --rules rules.json room.tmx'
    'baseline.json check --count --baseline baseline.json flawed.json'
    'yard.tmx list --json yard.tmx'
    'parts/ground.tsx list --json yard.tmx'
    'parts/crate.tx list --json yard.tmx'
    'yard.tmj list --json yard.tmj'
    'two.world list --json two.world'
    'keep.ldtk list --json keep.ldtk'
    'external/Far.ldtkl list --json external.ldtk'
    'stream.jsonl list --json stream.jsonl'
    'places.json check --count --baseline places.json flawed.json'
    'mine.ogmo list --json --rules convert.json levels'
    'levels/shaft.json list --json --rules convert.json levels'
    'ogmo.jq list --json --rules convert.json levels'
)

setup() {
    mkdir 'mes pièces #2'
    cd 'mes pièces #2' || return
    cp -R "$FIXTURES"/{tiled,ldtk,rules}/* "$ROOT"/examples/{scene.json,questions.jsonl} \
        "$FIXTURES"/allocation/{features.geojson,baseline.json,flawed.json,stream.jsonl} \
        "$ROOT"/examples/{ogmo/*,filters/ogmo.jq} .
    sed 's|../filters/||' "$ROOT/examples/ogmo/.collide.json" >convert.json
    collide check --quiet --write-baseline places.json flawed.json 2>/dev/null
    printf '{"name": "Café",\n "x": 1000.5, "y": -2.25, "w": 30, "h": 40}\n' >shape.json
    printf 'POLYGON ((0 0, 1000.5 0, 0 40, 0 0),\n  (1 1, 2 1, 2 2, 1 1))\n' >shape.wkt
    printf 'POINT (1200.5 -2)\nrect:1,2,3.5,4\n' >scene.wkt
    printf 'point:1,1\trect:0,0,2,2\nPOINT (2.5 3)\tLINESTRING (0 0, 4 4)\n' >questions.tsv
    jq -c '.shapes[]' scene.json >scene.jsonl
    jq -s . questions.jsonl >questions.json
}

# outcome ARGUMENT...: what collide prints and its status, less the line of each item.
outcome() {
    { collide "$@" 2>&1 && echo 'status 0' || echo "status $?"; } | sed 's/"line":[0-9]*,//'
}

# each_file PATTERN FILTER [MESSAGE]: saves each file whose name matches the regular expression
# through the shell command FILTER. The outcome must stay as it was or, with MESSAGE, become status 2
# and a message that holds the file's name and then that text.
each_file() {
    local reader file words original clean saved ran=0
    for reader in "${READERS[@]}"; do
        read -ra words <<<"$reader"
        file=${words[0]}
        [[ $file =~ $1 ]] || continue
        original=$BATS_FILE_TMPDIR/${file##*/}
        if [[ ! -e $original ]]; then
            cp "$file" "$original"
            outcome "${words[@]:1}" >"$original.outcome"
        fi
        clean=$(<"$original.outcome")
        eval "$2" <"$original" >"$file"
        saved=$(outcome "${words[@]:1}")
        if [[ $clean == *'status 2' ]] || cmp -s "$original" "$file" ||
            [[ -z ${3:-} && $saved != "$clean" ]] ||
            [[ ${3:-} && $saved != *"$file"*"$3"*'status 2' ]]; then
            printf '%s, after %s:\n%s\n' "$file" "$2" "$saved"
            return 1
        fi
        cp "$original" "$file"
        ran=$((ran + 1))
    done
    ((ran > 0))
}

JSON='json|tmj|world|ldtk|ogmo$'

@test "a byte-order mark, and UTF-16 with or without one" {
    each_file . "{ printf '\xef\xbb\xbf' && cat; }"
    each_file . "{ printf '\xff\xfe' && sed 's/$/\r/' | iconv -f UTF-8 -t UTF-16LE; }"
    each_file . 'iconv -f UTF-8 -t UTF-16BE'
}

@test "CRLF, lone CRs, blank lines, trailing spaces and no final newline" {
    each_file . "sed 's/$/\r/'"
    each_file . "tr '\n' '\r'"
    each_file . "{ echo && sed '/>two$/!s/$/ \t\n/'; }" # but not inside the text of a property
    each_file . 'head -c -1'
}

@test "JSON on one line, or with its keys sorted" {
    each_file '(json|tmj|world|ldtkl?)$' 'jq -c .'
    each_file 'shape.json|scene.json$|rules|baseline|world' 'jq -S --tab .'
}

@test "numbers in quotes, and cells that a spreadsheet has quoted" {
    local quote='walk(if type == "number" then tostring else . end)'
    each_file 'shape.json|scene.json|questions.json|rules|baseline|world|ldtkl' "jq -c '$quote'"
    each_file geojson "jq '.features[].geometry |= $quote'"
    each_file 'tsv|scene.wkt' "sed 's/[^\t]*/\"&\"/g'"
}

@test "backslashes in the path of a tileset or a level" {
    each_file yard.tmj "sed 's|parts/|parts\\\\\\\\|'"
    each_file yard.tmj "sed 's|parts/|parts\\\\|'" 'write a backslash as'
    sed -i 's|external/|external\\\\|' external.ldtk
    run -0 collide list --count external.ldtk
}

@test "spaces, accents and # in a path" {
    cd ..
    run -0 collide list --json 'mes pièces #2/two.world#layer=Walls'
    [[ ${lines[0]} == '{"file":"mes pièces #2/yard.tmx",'* ]]
    run -1 collide check --count --rules 'mes pièces #2/rules.json' 'mes pièces #2/room.tmx'
    [[ $output == 2 ]]
}

@test "a locale with a decimal comma changes nothing" {
    printf '%s\n' LC_NUMERIC 'decimal_point "<U002C>"' 'thousands_sep ""' 'grouping -1' \
        'END LC_NUMERIC' >comma.def
    localedef -c -i comma.def "$PWD/comma" 2>/dev/null || true # it warns of the other categories
    local comma=(env -u LC_ALL LANG=C LOCPATH="$PWD" LC_NUMERIC=comma)
    [[ $("${comma[@]}" printf %.1f 1) == 1,0 ]] || skip 'cannot make such a locale'
    for reader in "${READERS[@]}"; do
        read -ra words <<<"$reader"
        diff <(collide "${words[@]:1}" 2>&1) <("${comma[@]}" collide "${words[@]:1}" 2>&1)
    done
}

@test "a decimal comma in a file is named" {
    each_file shape.json "sed 's/1000.5/\"1000,5\"/'" 'write decimals with a point'
    each_file 'yard.tmx|tsx' "sed 's/ x=\"[0-9]*/&,5/'" 'write decimals with a point'
}

@test "a trailing comma and a comment are named" {
    each_file "$JSON" "sed '\$s/[]}]\$/,&/'" 'a trailing comma'
    each_file "$JSON" "sed '1i // note'" ':1: a comment'
    each_file "$JSON" "sed '2i /* note */'" comment
    each_file 'scene.wkt|tsv' "sed '2i # note'" 'comments are not allowed'
}

@test "a merge conflict is named, with its line" {
    each_file . "sed '2i <<<<<<< ours'" ':2: a merge-conflict marker'
    each_file . "sed '1i <<<<<<< ours'" ':1: a merge-conflict marker'
}

@test "a Git LFS pointer, a compressed file and UTF-32 are named" {
    each_file . "printf 'version https://git-lfs.github.com/spec/v1\noid sha256:%064d\nsize 9\n'" \
        'is a Git LFS pointer'
    each_file . gzip 'is compressed'
    each_file . 'iconv -f UTF-8 -t UTF-32' 'is UTF-32'
}

@test "joined files, and text from a web page, are named" {
    each_file 'jsonl|tsv|scene.wkt' "sed '2s/^/\xef\xbb\xbf/'" 'byte-order mark'
    each_file '(scene|questions).jsonl' 'jq .' 'each on one line'
    each_file 'shape.json|scene.wkt|tsv' "sed 's/ /\xc2\xa0/'" 'no-break space'
}

@test "a search passes over JSON as an engine takes it, unless that may hold geometry" {
    mkdir game
    cp room.tmx game
    printf '// colours\n{"grass": [1, 2,],\n}\n' >game/palette.json
    run -0 collide list --count game
    [[ $output != *palette* ]]
    for text in '{"shapes": [],}' '{"a": [1,]' $'{\n<<<<<<< ours\n}'; do
        echo "$text" >game/palette.json
        run -2 collide check --strict game
        [[ $output == *'may have been a map: game/palette.json'* ]]
    done
}
