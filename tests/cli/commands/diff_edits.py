"""Usage: diff_edits.py export|edit

Seeded properties of collide diff, on random Tiled maps that it writes to the working folder.
  export  a map has no change against itself in another syntax, encoding, chunks and gid order
  edit    random edits are found, and nothing else; the patches come from a flood fill
"""

import base64
import copy
import gzip
import json
import random
import struct
import subprocess
import sys
import zlib
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any

MAPS = 120
SIDE = 12
FLIP = 1 << 31
TILESETS = ("rock", "wood")
TILES = 4  # in a tileset: 0 and 1 are plain, 2 has a class, and 3 is a slope
SLOPE = [(0, 16), (16, 16), (16, 0)]

Place = tuple[int, int]
Tile = tuple[str, int, bool]  # the tileset, the number, and whether it is flipped
Change = tuple[Any, ...]


@dataclass
class Thing:
    id: int  # 0 for none
    name: str
    x: float
    y: float
    width: int
    rotation: int
    speed: float


@dataclass
class Level:
    layers: dict[str, dict[Place, Tile]]
    things: list[Thing]


def random_tile(rng: random.Random) -> Tile:
    return rng.choice(TILESETS), rng.randrange(TILES), rng.random() < 0.2


def random_level(rng: random.Random) -> Level:
    places = [(x, y) for x in range(SIDE) for y in range(SIDE)]
    layers = {name: {place: random_tile(rng) for place in places if rng.random() < 0.6} for name in ("Walls", "Deco")}
    has_ids = rng.random() < 0.5
    things = [
        Thing(i + 1 if has_ids else 0, f"n{i}", 100 * i + rng.randrange(99) / 8, rng.randrange(999) / 10, 8, rng.choice([0, 33]), 1.5)
        for i in range(8)
    ]
    return Level(layers, things)


def blocks(rng: random.Random, infinite: bool) -> list[tuple[int, int, int]]:
    """Return the column, row and side of squares that cover the level."""
    if not infinite:
        return [(0, 0, SIDE + rng.randrange(3))]
    side, shift = rng.randint(2, 9), rng.randrange(5)
    squares = [(x, y, side) for x in range(-shift, SIDE, side) for y in range(-shift, SIDE, side)]
    rng.shuffle(squares)
    return squares


def encode(gids: list[int], encoding: str) -> str:
    if encoding == "csv":
        return ",".join(map(str, gids))
    raw = struct.pack(f"<{len(gids)}I", *gids)
    return base64.b64encode({"": raw, "zlib": zlib.compress(raw), "gzip": gzip.compress(raw)}[encoding]).decode()


def save(level: Level, stem: Path, rng: random.Random) -> None:
    """Save the level in a random one of the ways that Tiled can."""
    first = dict(zip(rng.sample(TILESETS, 2), (1, rng.randint(1 + TILES, 50))))
    infinite, is_json = rng.random() < 0.5, rng.random() < 0.5
    encoding = rng.choice(["csv", "", "zlib", "gzip"])
    how = {"encoding": "csv"} if encoding == "csv" else {"encoding": "base64", "compression": encoding}
    layers: list[dict[str, Any]] = []
    for name, cells in rng.sample(list(level.layers.items()), 2):
        chunks = []
        for left, top, side in blocks(rng, infinite):
            tiles = [cells.get((left + x, top + y)) for y in range(side) for x in range(side)]
            gids = [first[tile[0]] + tile[1] + FLIP * tile[2] if tile else 0 for tile in tiles]
            data = gids if is_json and encoding == "csv" else encode(gids, encoding)
            chunks.append({"x": left, "y": top, "width": side, "height": side, "data": data})
        layers.append({"type": "tilelayer", "name": name, **how, **({"chunks": chunks} if infinite else chunks[0])})
    objects = [
        {**({"id": t.id} if t.id else {}), "name": t.name, "x": t.x, "y": t.y, "width": t.width, "height": 5, "rotation": t.rotation}
        | {"properties": [{"name": "speed", "type": "float", "value": t.speed}]}
        for t in rng.sample(level.things, len(level.things))
    ]
    head = {"orientation": "orthogonal", "width": SIDE, "height": SIDE, "tilewidth": 16, "tileheight": 16}
    if is_json:
        layers.append({"type": "objectgroup", "name": "Things", "objects": objects})
        tilesets = [{"firstgid": gid, "source": f"{name}.tsx"} for name, gid in first.items()]
        stem.with_suffix(".tmj").write_text(json.dumps({"type": "map", **head, "infinite": infinite, "tilesets": tilesets, "layers": layers}))
    else:
        stem.with_suffix(".tmx").write_text(as_xml(head | {"infinite": int(infinite)}, first, layers, objects))


def element(tag: str, values: dict[str, Any], keys: str, content: str = "") -> str:
    attributes = "".join(f' {key}="{values[key]}"' for key in keys.split() if values.get(key, "") != "")
    return f"<{tag}{attributes}>{content}</{tag}>\n"


def as_xml(head: dict[str, Any], first: dict[str, int], layers: list[Any], objects: list[Any]) -> str:
    body = "".join(f'<tileset firstgid="{gid}" source="{name}.tsx"/>' for name, gid in first.items())
    for layer in layers:
        chunks = "".join(element("chunk", chunk, "x y width height", chunk["data"]) for chunk in layer.get("chunks", []))
        body += element("layer", layer, "name width height", element("data", layer, "encoding compression", chunks or layer["data"]))
    speed = '<properties><property name="speed" type="float" value="{:.2f}"/></properties>'
    things = (element("object", o, "id name x y width height rotation", speed.format(o["properties"][0]["value"])) for o in objects)
    return element("map", head, " ".join(head), f'{body}<objectgroup name="Things">{"".join(things)}</objectgroup>')


def cell_changes(old: Tile | None, new: Tile | None) -> list[str]:
    if not old or not new:
        return ["added"] if new else ["removed"] if old else []
    shapes = [(tile[1] == 3, tile[1] == 3 and tile[2]) for tile in (old, new)]
    kinds = ["reshaped"] * (shapes[0] != shapes[1]) + ["relabelled"] * ((old[1] == 2) != (new[1] == 2))
    return kinds or ["repainted"] * (old != new)


def patch_sizes(places: set[Place]) -> list[int]:
    sizes = []
    while places:
        patch = [places.pop()]
        for x, y in patch:
            near = places & {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)}
            places -= near
            patch.extend(near)
        sizes.append(len(patch))
    return sizes


def edit(old: Level, rng: random.Random) -> tuple[Level, list[Change]]:
    new = copy.deepcopy(old)
    changes: list[Change] = []
    for name, cells in new.layers.items():
        for _ in range(rng.choice([0, 5, 150])):
            place = rng.randrange(SIDE), rng.randrange(SIDE)
            cells[place] = random_tile(rng)
            if rng.random() < 0.4:
                del cells[place]
        for kind in ("added", "removed", "reshaped", "relabelled", "repainted"):
            places = {p for p in {*cells, *old.layers[name]} if kind in cell_changes(old.layers[name].get(p), cells.get(p))}
            changes += [(kind, name, size) for size in patch_sizes(places)]
    moved, reshaped, relabelled, removed = rng.sample(new.things, 4)
    move = rng.randint(1, 500) / 10, -rng.randint(0, 500) / 4
    moved.x, moved.y = round(moved.x + move[0], 3), round(moved.y + move[1], 3)
    reshaped.width += 1
    relabelled.speed = 2.25
    new.things.remove(removed)
    new.things.append(Thing(99 if removed.id else 0, "fresh", -50, -50, 8, 0, 1.5))
    changes += [(kind, "Things", 1) for kind in ("reshaped", "relabelled", "removed", "added")]
    return new, [*changes, ("moved", "Things", 1, *move)]


def write_tilesets(folder: Path) -> None:
    folder.mkdir()
    points = " ".join(f"{x},{y}" for x, y in SLOPE)
    slope = f'<tile id="3"><objectgroup><object x="0" y="0"><polygon points="{points}"/></object></objectgroup></tile>'
    for name in TILESETS:
        head = f'name="{name}" tilewidth="16" tileheight="16" tilecount="{TILES}" columns="{TILES}"'
        (folder / f"{name}.tsx").write_text(f'<tileset {head}><tile id="2" type="ice"/>{slope}</tileset>')


def main() -> None:
    if sys.argv[1:] not in (["export"], ["edit"]):
        sys.exit(__doc__)
    rng = random.Random(14)
    wanted: Counter[Change] = Counter()
    write_tilesets(Path("old"))
    write_tilesets(Path("new"))
    for number in range(MAPS):
        old = random_level(rng)
        new, changes = edit(old, rng) if sys.argv[1] == "edit" else (old, [])
        save(old, Path("old", str(number)), rng)
        save(new, Path("new", str(number)), rng)
        wanted.update((str(number), *change) for change in changes)
    run = subprocess.run(["collide", "diff", "--tiles", "--json", "old", "new"], stdout=subprocess.PIPE, text=True, check=False)
    records = [json.loads(line) for line in run.stdout.splitlines()]
    got = Counter((Path(r["file"]).stem, r["change"], r["layer"], r["count"], *(r["move"] or [])) for r in records)
    if got != wanted or run.returncode != (1 if wanted else 0):
        sys.exit(f"exit {run.returncode}\nmissing: {list(wanted - got)[:9]}\nunexpected: {list(got - wanted)[:9]}")
    if len({record["fingerprint"] for record in records}) != len(records):
        sys.exit("two changes share a fingerprint")


if __name__ == "__main__":
    main()
