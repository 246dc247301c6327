#!/usr/bin/env bats
# list, query and pairs, on scenes.

load ../helpers
load ../table

# The crate stands on the floor and holds the coin. The bat is 5 above the crate.
setup() {
    cat >room.json <<'EOF'
{"shapes": [
  {"name": "floor", "layer": "Walls", "x": 0, "y": 20, "w": 40, "h": 4},
  {"name": "crate", "class": "prop", "x": 10, "y": 10, "w": 10, "h": 10, "weight": 5},
  {"name": "coin", "class": "loot", "x": 15, "y": 15, "r": 2},
  {"name": "bat", "id": "b1", "x": 15, "y": 5, "properties": {"flies": true}}
]}
EOF
    jq -c '.shapes[]' room.json >room.jsonl
    printf '%s\n' 'POINT (15 15)' '' 'line:0,22,5,22' 'point:99,99' >probes.txt
}

# names ARGUMENT...: the name of each item, or of both in each pair.
names() {
    collide "$@" --json | jq -r '.name // "\(.a.name):\(.b.name | if . == "" then "-" else . end)"'
}

@test "list prints items in file order, in formats that read back" {
    rows <<'EOF'
names list room.json room.jsonl#class=loot => 0 floor crate coin bat coin
collide list probes.txt => 0 probes.txt:1: point id=1 bbox=[15,15,15,15] probes.txt:3: line id=2 bbox=[0,22,5,22] probes.txt:4: *
collide list -j -s id=b1 room.json => 0 {"file":"room.json","line":5,"id":"b1","name":"bat","class":"","layer":"","level":null,"kind":"point","tileset":null,"tile":null,"bbox":[15,5,15,5],"properties":{"flies":true},"shape":{"type":"point","x":15,"y":5}}
collide list -j room.json | names pairs -s prop.weight=5 -a '*' - => 0 crate:floor crate:coin
collide list -f geojson room.json | names pairs - => 0 floor:crate crate:coin
collide list -f wkt room.json | collide pairs -c - => 0 2
collide list --summary -j room.json | jq -c '[.items, .bbox, .classes.loot, .properties.flies]' => 0 [4,[0,5,40,24],1,1]
collide list --summary -c room.json => 2 !! --summary does not go with --count *
echo [] | collide list -c - => 1 0
echo '{"id":9007199254740993,"x":0,"y":0}' | collide list - => 0 stdin:1: point id=9007199254740993 *
EOF
}

@test "selectors join, and one that matches nothing is an error" {
    rows <<'EOF'
names list -s name=bat -s layer=Walls room.json => 0 floor bat
names list -s kind=rect 'room.json#name=c*' => 0 crate
collide list -c -s class=loot probes.txt room.json => 0 1
collide list -s class=lot room.json => 2 !! selector 'class=lot' matches nothing; class is one of: loot, prop (did you mean 'loot'?)
names list -s name=bat -s name=cat room.json => 2 bat !! selector 'name=cat' matches nothing; *
collide list -c room.json probes.txt#class=loot => 2 4 !! probes.txt: selector 'class=loot' matches nothing*
collide list --allow-unmatched -s class=lot room.json => 1 !! warning: selector 'class=lot' matches nothing; *
collide query -s class=lot point:0,0 room.jsonl => 2 !! selector 'class=lot' matches nothing; class is one of: loot, prop *
collide query -s class=loot point:0,0 room.jsonl => 1
collide pairs -a layer=walls room.json => 2 !! selector 'layer=walls' matches nothing; *
collide list -s crate room.json => 2 !! selector 'crate': expected KEY=VALUE *
collide pairs -a @bounds room.json => 2 !! @bounds is no item; *
EOF
}

@test "query gives the same items from a document and from a stream" {
    for map in room.json room.jsonl; do
        rows <<EOF
names query point:15,15 $map => 0 crate coin
names query -r inside point:15,20 $map => 0 floor crate
names query -r overlaps point:15,20 $map => 1
names query -r contains rect:10,0,10,20 $map => 0 crate coin bat
names query -r contains -t 1 rect:11,11,8,8 $map => 0 crate coin
names query -m 5 -s name!=bat room.json#name=bat $map => 0 crate
names query --outline line:15,11,15,15 $map => 0 coin
names query probes.txt '$map#kind=rect' => 0 floor crate
collide query -c point:15,15 - <$map => 0 2
collide query -q point:15,15 $map => 0
collide query -c 'POINT EMPTY' $map => 1 0
EOF
    done
}

@test "pairs gives each pair once, and no item with itself" {
    rows <<'EOF'
collide pairs -r touches room.json => 0 room.json:2: rect id=1 name=floor *touches rect id=2 name=crate class=prop at *,20
collide pairs -j -r overlaps room.json | jq -c '[keys_unsorted, .contact]' => 0 [["file","a","b","contact","point"],"overlaps"]
names pairs -m 5 room.json => 0 floor:crate floor:coin crate:coin crate:bat
names pairs -r contains room.json => 0 crate:coin
names pairs -r inside room.json => 0 coin:crate
names pairs -r overlaps -t 5 room.json => 1
names pairs -a '*' room.json => 0 floor:crate crate:coin
names pairs -s class=loot -a class=prop -r contains room.json => 1
names pairs -s class=prop -a class=loot -a layer=Walls room.json => 0 crate:floor crate:coin
collide pairs -c room.json room.jsonl => 0 4
EOF
}

@test "--against takes other files, and knows the map's own" {
    rows <<'EOF'
names pairs -a probes.txt room.json => 0 floor:- crate:- coin:-
names pairs -a probes.txt#kind=line room.json => 0 floor:-
names pairs -s class=loot -a - -a class=prop room.json <probes.txt => 0 coin:- coin:crate
names pairs -s class=loot -a room.jsonl room.json => 0 coin:crate coin:coin
names pairs -s class=loot -a ./room.json room.json => 0 coin:crate
names pairs -a room.json room.json#class=loot => 0 coin:crate
collide pairs -c -a 'room.json#name=c*' room.json#class=loot => 0 1
collide pairs -a absent.json room.json => 2 !! --against: absent.json: No such file or directory
collide pairs -a point:15,15 room.json => 2 !! --against: point:15,15: No such file or directory; a shape will not do here, *
EOF
}

@test "what is no map is status 2, and the other maps are still searched" {
    echo point:1 >>probes.txt
    rows <<'EOF'
collide list probes.txt => 2 !! probes.txt:5: expected x,y for a point, found 1 number
collide pairs -c probes.txt => 2 !! probes.txt:5: *
names pairs probes.txt room.json => 2 floor:crate crate:coin !! probes.txt:5: *
names query point:15,5 absent.json room.json => 2 bat !! absent.json: No such file or directory
collide query -c point:0,0 probes.txt => 2 !! probes.txt:5: *
collide query room.json point:1,1 => 2 !! the operands are swapped: query takes SHAPE MAP...
collide query point:1,1 point:1,1 => 2 !! point:1,1: No such file or directory; a shape will not do here, *
collide list '' => 2 !! expected a file, but an operand is empty
collide list - <"$ROOT/examples/rules.json" => 2 !! stdin:1: is not a map or a shape, but a rules file; *
echo '{"version":2,"shapes":[]}' | collide list - => 2 !! stdin:1: version: this release reads scenes up to version 1
EOF
}

@test "a part of a map meets every space of that map, but no item meets itself" {
    cp "$FIXTURES/ldtk/rooms.ldtk" .
    rows <<'END'
collide pairs -c -a rooms.ldtk#level=East rooms.ldtk => 0 1
collide check -c --never hits -a rooms.ldtk#level=East rooms.ldtk => 1 1
collide check -c -s level=East --always inside -a rooms.ldtk#level=East rooms.ldtk => 1 1
collide check -c --never hits -a rooms.ldtk#level=East rooms.ldtk#level=West => 1 1
collide check -c --never hits -a rooms.ldtk#level=East rooms.ldtk#class=Chest => 1 1
END
}

@test "pairs, draw and check agree when MAP#SELECTOR and --against name the same items" {
    printf '{"class":"%s","shape":"%s"}\n' a rect:0,0,4,4 a rect:2,2,4,4 b rect:5,5,4,4 \
        a point:20,20 >m.json
    rows <<'END'
collide pairs -c -a m.json#class=a m.json#class=a => 0 1
collide pairs -c -a m.json m.json#class=a => 0 2
collide pairs -c -a class=* m.json#class=a => 0 1
collide check -c --never hits -a m.json#class=a m.json#class=a => 1 2
collide check -c --never hits -a m.json#class=b m.json#class=a => 1 1
collide check -c --never hits -a m.json m.json#id=4 => 0 0
collide check -c --never hits -a class=b m.json#class=a => 2 * !! *matches nothing*
collide draw -a m.json m.json#class=a | grep -c 'hits: 2 pairs' => 0 1
collide draw -a m.json#class=b m.json#class=a | grep -c '<title>b 3' => 0 1
END
}
