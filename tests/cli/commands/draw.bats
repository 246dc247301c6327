#!/usr/bin/env bats
# collide draw, and the demo.

load ../helpers

ORANGE='rgb(255,150,0)'
BLUE='rgb(0,150,255)'

setup() {
    cp "$ROOT"/examples/*.json "$ROOT"/examples/levels/* .
}

# Leaves the picture in out.svg, without its namespace, which XPath would need on every step.
draw() {
    collide draw "$@" >picture.svg
    sed 's/ xmlns="[^"]*"//' picture.svg >out.svg
    xmllint --noout out.svg
}

xpath() {
    xmllint --xpath "$1" out.svg
}

# How many shapes are laid over the panels in that colour?
overlays() {
    xpath "count(//g[@fill='$1'][title])"
}

has_text() {
    [ "$(xpath "count(//text[. = '$1'])")" -ge 1 ]
}

# tile_map COLUMNS ROWS ATTRIBUTES: a map that is full of one tile.
tile_map() {
    echo "<map width='$1' height='$2' tilewidth='16' tileheight='8' $3>"
    echo "<tileset firstgid='1' name='t' tilewidth='16' tileheight='8' tilecount='1'/>"
    echo "<layer name='Floor' width='$1' height='$2'><data encoding='csv'>"
    seq "$(($1 * $2))" | sed 's/.*/1/' | paste -s -d, -
    echo "</data></layer></map>"
}

@test "two shapes are orange when the relation holds, and blue when not" {
    draw parallelogram.json square.json
    [ "$(overlays "$ORANGE") $(overlays "$BLUE")" = "2 0" ]
    has_text 'A hits B: true'
    has_text 'where they meet'
    draw -r contains parallelogram.json rect:90,90,30,30
    [ "$(overlays "$ORANGE") $(overlays "$BLUE")" = "0 2" ]
    has_text 'A contains B: false'
    draw -m 2 circle:0,0,3 'POINT (3 4)'
    has_text 'A hits B (margin 2): true; they are 2 apart'
    draw 'cave.tmx#id=6' 'cave.tmx#id=Walls\[23\,9\]'
    [ "$(overlays "$ORANGE")" = 2 ]
}

@test "two shapes are told apart by letters, and the first has its margin round it" {
    draw -m 2 rect:0,0,4,4 rect:1,1,3,3
    has_text A
    has_text B
    has_text 'x -2 to 6, y -2 to 6'
    # The first is 4 wide, as is a band that reaches 2 to each side of its outline.
    width=$(xpath "string(//g[@class='margin']/path/@stroke-width)")
    [[ $(xpath "string(//g[@class='margin']/path/@d)") == *"h${width}v$width"* ]]
    draw -m 2 'POINT EMPTY' point:0,0
    has_text 'A hits B (margin 2): false'
}

@test "shapes that count only by their outline are not filled" {
    draw --outline rect:0,0,4,4 rect:1,1,2,2
    [ "$(xpath "count(//g[@stroke='$BLUE'][@fill='none'][title])")" = 2 ]
}

@test "a map has a legend, and each item's id and name on hover" {
    draw cave.tmx
    has_text 'Walls (554)'
    has_text 'Things: coin (5)'
    [ "$(xpath "count(//title[. = 'door 7 \"gate\" (layer Things)'])")" = 1 ]
    [ "$(xpath "count(//g[@class='legend']/rect[not(@fill = preceding-sibling::rect/@fill)])")" = 5 ]
    [ "$(xpath "count(//*[@fill='$ORANGE' or @fill='$BLUE'])")" = 0 ]
}

@test "cells merge into their outline" {
    for orientation in orthogonal isometric; do
        tile_map 200 100 "orientation='$orientation'" >full.tmx
        draw full.tmx
        [ "$(xpath "string(//g[@class='cells']/path/@d)" | tr -cd 'a-zA-Z' | wc -c)" -eq 5 ]
        [ "$(wc -c <out.svg)" -lt 2000 ]
    done
}

@test "--select and FILE#SELECTOR leave the rest out" {
    for arguments in '-s class=coin cave.tmx' 'cave.tmx#class=coin'; do
        read -ra words <<<"$arguments"
        draw "${words[@]}"
        [ "$(xpath 'count(//title)') $(xpath "count(//title[starts-with(., 'coin')])")" = "5 5" ]
    done
}

@test "--against marks what collides, and where" {
    for against in layer=Walls 'cave.tmx#layer=Walls'; do
        draw -s class=coin -a "$against" -r overlaps cave.tmx
        has_text 'overlaps: 2 pairs'
        has_text 'Walls (554)'
        [ "$(xpath "count(//g[@class='marked']/path)")" = 2 ]
        [[ $(xpath "//g[@class='spots']//title/text()") == 'coin 6 '*' overlaps cell Walls[23,9] at '* ]]
    done
}

@test "--against another file draws that file too" {
    echo '{"name": "probe", "type": "point", "x": 136, "y": 72}' >probe.json
    draw -a probe.json 'cave.tmx#layer=Things'
    has_text 'hits: 1 pair'
    has_text probe
    [ "$(xpath "count(//g[@class='marked'])")" = 2 ]
}

@test "a relation alone marks the pairs that collide pairs finds" {
    for relation in hits touches inside; do
        draw -r "$relation" scene.json
        [ "$(xpath "count(//g[@class='spots']/path)")" = "$(collide pairs -c -r "$relation" scene.json)" ]
    done
}

@test "shapes are laid over a map, each in the colour of its answer" {
    draw circle:136,72,20 'cave.tmx#layer=Things' point:300,300
    [ "$(overlays "$ORANGE") $(overlays "$BLUE")" = "1 1" ]
    [ "$(xpath "count(//g[@class='panel'])") $(xpath "count(//g[@class='marked']/path)")" = "1 1" ]
}

@test "any other number of shapes shares one panel" {
    draw -r touches rect:0,0,1,1 rect:1,0,1,1 square.json
    [ "$(xpath "count(//g[@class='panel'])")" = 1 ]
    has_text 'touches: 1 pair'
    for shape in point:1,1 'POINT EMPTY' line:0,0,0,5 rect:-1e9,-1e9,2e9,2e9 circle:1e8,0,1e-6; do
        draw "$shape"
        run -1 grep -Ei '[^a-z](nan|inf)' out.svg
        [ "$(xpath '/svg/@width < 2500 and /svg/@height < 2500')" = true ]
    done
}

@test "several spaces lie apart, under titles" {
    draw cave.tmx scene.json
    has_text cave.tmx
    has_text scene.json
    [ "$(xpath "//g[@class='panel']/@transform" | sort -u | wc -l)" -eq 2 ]
}

@test "each panel gets its own legend when one would run out of colours" {
    for file in a b; do
        for layer in 1 2 3 4 5 6; do
            echo "{\"layer\": \"$file$layer\", \"x\": $layer, \"y\": 0, \"w\": 1, \"h\": 1}"
        done >"$file.jsonl"
    done
    draw a.jsonl b.jsonl
    [ "$(xpath "count(//g[@class='panel'][2]/text[starts-with(., 'b') and contains(., '(1)')])")" = 6 ]
}

@test "layers beyond the legend's room are still drawn" {
    seq 60 | sed 's/.*/{"layer": "L&", "x": &, "y": 0, "w": 1, "h": 1}/' >many.jsonl
    draw many.jsonl
    has_text 'other layers (21)'
    [ "$(grep -o '^<g fill="[^>]*><title>' out.svg | sort -u | wc -l)" -eq 40 ]
    [ "$(xpath 'count(//title)')" = 60 ]
}

@test "GeoJSON has y up" {
    echo '{"type": "LineString", "coordinates": [[0, 0], [1, 1]]}' >line.geojson
    draw line.geojson
    [[ $(xpath 'string(//path/@d)') == 'M0 '[1-9]*l*' -'* ]]
    draw line:0,0,1,1
    [[ $(xpath 'string(//path/@d)') == 'M0 0l'*' '[1-9]* ]]
}

@test "names stay text" {
    printf '{"name": "</title><script>&\\u0001\xff", "layer": "]]><b>", "x": 0, "y": 0, "w": 1, "h": 1}' >'<a>.json'
    draw '<a>.json'
    [ "$(xpath 'count(//script | //b | //a)')" = 0 ]
    [[ $(xpath 'string(//title)') == *'</title><script>&\x01'* ]]
}

# shaped_map SIDE: a map that is full of a tile with 50 specks as its shapes, 250 points in all.
shaped_map() {
    jq -n --argjson side "$1" '{type: "map", orientation: "orthogonal", width: $side, height: $side,
        tilewidth: 16, tileheight: 16,
        tilesets: [{firstgid: 1, name: "t", tilewidth: 16, tileheight: 16, tilecount: 1, tiles: [
            {id: 0, objectgroup: {objects: [range(50) |
                {id: (. + 1), x: (. % 8 * 2), y: (. / 8 | floor * 2), width: 1, height: 1}]}}]}],
        layers: [{type: "tilelayer", name: "Walls", width: $side, height: $side,
            data: [range($side * $side) | 1]}]}'
}

@test "a tile of many shapes is drawn in place while there are few of it" {
    shaped_map 10 >few.tmj
    draw few.tmj
    [ "$(xpath 'count(//defs | //use | //pattern)')" -eq 0 ]
    [ "$(xpath 'string(//g[@class="cells"]/path/@d)' | tr -cd M | wc -c)" -eq 5000 ]
}

@test "a tile of many shapes is defined once, and used by its cells and their marks" {
    shaped_map 40 >some.tmj
    draw point:16.5,32.5 some.tmj
    [ "$(xpath 'count(//defs/g)') $(xpath 'count(//defs//*[@fill or @stroke])')" = "1 0" ]
    [ "$(xpath 'string(//defs/g/path/@d)' | tr -cd M | wc -c)" -eq 50 ]
    [ "$(xpath 'count(//g[@class="cells"]/use[@href = concat("#", //defs/g/@id)])')" -eq 1600 ]
    # The map has 1.25 pixels a unit.
    [ "$(xpath '//g[@class="marked"]/*')" = '<use href="#t1" x="20" y="40"/>' ]
}

@test "a great many cells of such a tile are filled with patterns, which leave none out" {
    shaped_map 300 >many.tmj
    draw many.tmj
    [ "$(wc -c <picture.svg)" -lt 20000 ]
    # A cell is 4 pixels wide. With its margin it takes 3 cells, so there are 3 x 3 patterns.
    [ "$(xpath 'count(//pattern[@width = 12][@height = 12]/use[@x = 4][@y = 4])')" -eq 9 ]
    for x in -4 0 4; do
        for y in -4 0 4; do
            id=$(xpath "string(//pattern[@x = $x][@y = $y]/@id)")
            [ "$(xpath "string(//path[@fill = 'url(#$id)']/@d)")" = "M$x ${y}h1200v1200h-1200z" ]
        done
    done
}

@test "ids are unique across the panels of a picture and of a page" {
    shaped_map 40 >a.tmj
    shaped_map 60 | tee b.tmj >c.tmj
    collide draw a.tmj b.tmj c.tmj >out.svg
    collide check --format html a.tmj b.tmj c.tmj >out.html
    for file in out.svg out.html; do
        [ "$(grep -o '<defs>' "$file" | wc -l)" -eq 3 ]
        grep -o ' id="[tp][0-9]*"' "$file" | tr -cd 'tp0-9\n' | sort >defined
        grep -oE '(href="|url\()#[tp][0-9]+' "$file" | cut -d'#' -f2 | sort -u | cmp - defined
    done
}

@test "a bad shape or selector draws nothing, and a bad map leaves the others" {
    for arguments in 'circle:1 cave.tmx' '-s class=con cave.tmx' 'square.json gone.json' \
        '-a gone.json cave.tmx'; do
        read -ra words <<<"$arguments"
        run -2 --separate-stderr collide draw "${words[@]}"
        [ -z "$output" ]
        [[ $stderr == 'collide: '* ]]
    done
    run -2 --separate-stderr collide draw gone.tmx cave.tmx
    [[ $stderr == 'collide: gone.tmx: '* && $output == *'Walls (554)'*'</svg>' ]]
}

@test "the picture in the manual is what draw makes" {
    cd "$ROOT"
    collide draw examples/levels/cave.tmx | cmp - docs/images/cave.svg
}

@test "the demo passes, and fails with a collide that answers wrongly" {
    run -0 "$ROOT/examples/demo.sh" "$COLLIDE_BUILD/collide"
    [[ $output == *'[no-leaks]'*'[not-buried]'* ]]
    run -1 "$ROOT/examples/demo.sh" true
    [[ $output == *'the exit status is 0, but should be 1' ]]
}
