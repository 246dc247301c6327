#!/usr/bin/env bats
# Selectors on tiles, shapes and properties, and the rules `require` and `unique`.

load ../helpers
load ../table

setup() {
    cp "$ROOT/tests/fixtures/allocation/properties.tmx" cave.tmx
}

# ids SELECTOR [MAP]: the id of each item that it selects.
ids() {
    collide list --json -s "$1" "${2:-cave.tmx}" | jq -r .id
}

# rule RULE [MAP]: the line, ids and message of each finding of that one rule.
rule() {
    printf '{"defaults": false, "sets": {"big": "width>=16"}, "rules": [%s]}' "$1" >rules.json
    collide check --json --rules rules.json "${2:-cave.tmx}" |
        jq -r '"\(.line) \(.ids | join("+")) \(.message)"'
}

@test "selectors read tiles, shapes and the map's properties" {
    rows <<'EOF'
ids 'tileset=rock,tile>=26,tile<=29' => 0 Walls[0,1] 4
ids 'tile!=*' => 0 1 2 3 5
ids 'height=8' => 0 Walls[1,0] Walls[1,1] 3
ids 'width<16,class=door' => 0 2
ids 'vertices>4' => 0 3
ids 'convex=false' => 0 3
ids 'vertices!=*' => 0 5
ids 'mapprop.slug=cave,class=enemy' => 0 3
ids 'prop.stats.hp>=3' => 0 3
ids 'prop.loot.gold.0=5' => 0 Walls[1,0] Walls[1,1]
ids 'prop.loot.gold.0=5,id!=Walls[1,0]' => 0 Walls[1,1]
ids 'height<16,id=Walls[1,0]|Walls[0,0]|1' => 0 Walls[1,0] 1
ids '*' 'cave.tmx#tile>29' => 0 Walls[2,1]
collide pairs --json -s id=4 --against 'tile>29' cave.tmx | jq -r .b.id => 0 Walls[2,1]
EOF
}

@test "items that share their labels are still told apart by their shapes" {
    printf '%s\n' rect:0,0,1,1 rect:0,0,5,1 rect:0,0,2,1 >plain.txt
    cp plain.txt 'width>2.txt'
    rows <<'EOF'
ids 'width>1' plain.txt => 0 2 3
ids 'width>5' plain.txt => 2 !! *matches nothing; width is one of: 1, 2, 5
collide pairs --json -s id=1 --against 'width>2.txt' plain.txt | wc -l => 0 3
EOF
}

@test "a selector that matches nothing lists the values that exist" {
    seq -f 'rect:0,0,%g,1' 300 >many.txt
    rows <<'EOF'
ids 'tile>30' => 2 !! *matches nothing; tile is one of: 0, 9, 26, 30
ids 'width>300' many.txt => 2 !! *width is one of: 1, 2, 3, *, 20, ... (the greatest is 300)
ids tileset=rok => 2 !! *tileset is one of: rock (did you mean 'rock'?)
ids 'prop.act*=shut' => 2 !! *is one of: open
ids mapprop.slog=cave => 2 !! *no item has mapprop.slog, but there are: slug*
ids 'prop.hp>=ten' => 2 !! *a comparison needs one number
EOF
}

@test "a listed item keeps its tile, and a scene's own tile stays a property" {
    collide list --json cave.tmx >listed.jsonl
    echo '{"shape": "point:1,1", "id": "own", "tileset": "a", "tile": 30}' >own.jsonl
    jq -c 'select(.id == 4) | .tile = "grass"' listed.jsonl >edited.jsonl
    rows <<'EOF'
ids 'tileset=rock,tile>=26' listed.jsonl => 0 Walls[0,1] Walls[2,1] 4
ids 'prop.tile*=*' listed.jsonl => 2 !! *matches nothing*
ids 'prop.tile=30,prop.tileset=a,tile!=*' own.jsonl => 0 own
ids 'prop.tile=grass' edited.jsonl => 0 4
EOF
}

@test "require names the term that failed and the item's value" {
    rows <<'EOF'
rule '{"select": "class=door", "require": "name=north,prop.hp>0"}' => 1 12 1 * does not match prop.hp>0 (it has no prop.hp) 13 2 * does not match prop.hp>0 (prop.hp is 0)
rule '{"select": "kind=cell", "require": "tile!=9"}' => 1 8 Walls[1,0] * (tile is 9) 9 Walls[1,1] * (tile is 9)
rule '{"select": "kind=cell", "require": "id!=Walls[1,1],height>0"}' => 1 9 Walls[1,1] * (id is "Walls[1,1]")
rule '{"select": "id=3", "require": "prop.sort=acorn|bat"}' => 1 14 3 * (prop.sort is "acron"; did you mean "acorn"?)
rule '{"select": "id=1", "require": "prop.act*!=open"}' => 1 12 1 * (prop.act1 is "open", prop.act2 is "open")
rule '{"select": "id=2", "require": ["name=a,class=b", "width>8", "tile=1"]}' => 1 13 2 * does not match width>8 (width is 8) or tile=1 (it has no tile)
rule '{"select": "class=door", "require": "@big"}' => 1 13 2 * is not in @big: it does not match width>=16 (width is 8)
rule '{"select": "class=door", "except": "id=2", "require": "@big"}' => 0
rule '{"select": "class=dor", "require": "@big"}' => 2 !! *'class=dor' matches nothing*
rule '{"require": "@bounds"}' => 2 !! *@bounds is no item*
rule '{"require": "prop.hp>=ten"}' => 2 !! *a comparison needs one number*
rule '{"require": 3}' => 2 !! *expected a selector*
rule '{"require": "*", "check": "unique"}' => 2 !! *exactly one of*
EOF
}

@test "unique groups the items of one map that share a value" {
    echo '{"maps": [{"fileName": "cave.tmx", "x": 0, "y": 0}, {"fileName": "cave.tmx", "x": 48, "y": 0}]}' >two.world
    rows <<'EOF'
rule '{"check": "unique", "by": "name"}' => 1 12 1+2 * shares its name, "north", with * on line 13
rule '{"check": "unique", "by": "name"}' two.world | cut -d' ' -f2 => 1 1+2 1+2
rule '{"check": "unique", "by": "id", "select": "*"}' two.world => 0
rule '{"check": "unique", "by": "prop.act*"}' => 0
rule '{"check": "unique", "by": "tile", "select": "*"}' | cut -d' ' -f2 => 1 Walls[1,0]+Walls[1,1] Walls[0,1]+4
rule '{"check": "unique", "by": "layer"}' => 1 12 1+2+3+4+5 * on line 13, and 3 more
rule '{"check": "unique"}' => 2 !! *needs "by"*
rule '{"check": "unique", "by": "nmae"}' => 2 !! *did you mean 'name'*
rule '{"check": "unique", "by": "prop.a=1"}' => 2 !! *expected one selector key*
rule '{"check": "unique", "by": ["name"]}' => 2 !! *expected one selector key*
EOF
}

@test "null is no value to share or to match with a star in the name, but can be asked for" {
    printf '{"x": 1, "y": 1, "key": %s}\n' null null '"null"' >keys.jsonl
    rows <<'EOF'
rule '{"check": "unique", "by": "prop.key"}' keys.jsonl => 0
rule '{"require": "prop.k*=*"}' keys.jsonl => 1 1 1 * (it has no prop.k*) 2 2 * (it has no prop.k*)
ids 'prop.k*=*' keys.jsonl => 0 3
ids prop.key=null keys.jsonl => 0 1 2 3
EOF
}

@test "null is absent for require, unless a term spells it out" {
    printf '{"x": 1, "y": 1, "key": %s}\n' null '"null"' 7 >keys.jsonl
    rows <<'EOF'
rule '{"require": "prop.key=?*"}' keys.jsonl => 1 1 1 * (it has no prop.key)
rule '{"require": "prop.key=null|7"}' keys.jsonl => 0
rule '{"require": "prop.key=7", "select": "prop.key=*"}' keys.jsonl => 1 2 2 * (prop.key is "null")
rule '{"require": "prop.key=7", "except": "prop.key=*"}' keys.jsonl => 1 1 1 * (it has no prop.key)
rule '{"check": "link", "select": "prop.key=*", "at": "1,{prop.key}"}' keys.jsonl => 1 2 2 * no pair of numbers
ids 'prop.key=*' keys.jsonl => 0 1 2 3
EOF
}
