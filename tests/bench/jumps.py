"""Times the walker that jumps, beside a count of the same maps and beside the walker that flies."""

from __future__ import annotations

import json
import os
import random
import shutil
from pathlib import Path

from bench import Bench, agree, ms, table

GAME_TARGET = 30  # the most CPU time, as a multiple of the time to list the maps
MAP_TARGET = 20  # as a multiple of the time without "jump"
TILE = 16
STOREY = 16  # cells from floor to floor
WALL, SLOPE, SHELF, LADDER, SPIKES = range(1, 6)
TILES = [
    ("wall", "0,0 16,0 16,16 0,16"),
    ("wall", "0,16 16,0 16,16"),
    ("shelf", "0,0 16,0 16,4 0,4"),
    ("ladder", "2,0 14,0 14,16 2,16"),
    ("spikes", "0,10 16,10 16,16 0,16"),
]
FLIES = {"check": "reachable", "select": "class=coin", "from": "class=start", "against": "class=wall", "avoid": "class=spikes", "body": [12, 14]}
JUMPS = {**FLIES, "jump": [96, 56], "platforms": "class=shelf", "climb": "class=ladder", "closed": ["left", "right", "top", "bottom"]}
ESCAPES = {key: value for key, value in JUMPS.items() if key != "from"} | {"check": "escapable", "select": "class=start", "exits": "class=start"}


def build_storey(rng: random.Random, rows: list[list[int]], floor: int) -> list[tuple[int, int]]:
    """A floor with holes, steps and spikes, ledges over it and ladders up. Gives cells for coins."""
    side = len(rows)
    coins = []
    for left in range(0, side, 16):
        rows[floor][left : left + 16] = [WALL] * 16
        feature = rng.randrange(4) if left else None
        if feature == 0:
            rows[floor][left + 5 : left + 8] = [0] * 3
        elif feature == 1:
            rows[floor - 1][left + 4 : left + 9] = [SLOPE] + [WALL] * 4
        elif feature == 2:
            rows[floor - 1][left + 5 : left + 7] = [SPIKES] * 2
        for height in (3, 6, 9, 12):
            x, length = left + rng.randrange(1, 10), rng.randrange(2, 6)
            rows[floor - height][x : x + length] = [rng.choice([WALL, SHELF])] * length
            if height == 3 or rng.random() < 0.02:
                coins.append((x, floor - height - 1))
    for x in range(15, side if floor > STOREY else 0, 128):
        for y in range(floor - STOREY, floor):
            rows[y][x] = LADDER
    return coins


def write_map(side: int, path: Path) -> None:
    """One coin is walled in, so that no walker can stop before it has been everywhere."""
    rng = random.Random(1)
    rows = [[0] * side for _ in range(side)]
    coins = [coin for floor in range(STOREY - 1, side, STOREY) for coin in build_storey(rng, rows, floor)]
    for y in range(3):
        rows[y][:3] = [WALL] * 3
    places = [("coin", *coin) for coin in [(1, 1), *coins]] + [("start", 0, side - 2)]
    objects = "".join(f'<object id="{i + 1}" type="{kind}" x="{x * TILE + 4}" y="{y * TILE + 4}" width="8" height="8"/>' for i, (kind, x, y) in enumerate(places))
    tiles = "".join(f'<tile id="{i}" type="{kind}"><objectgroup><object x="0" y="0"><polygon points="{points}"/></object></objectgroup></tile>' for i, (kind, points) in enumerate(TILES))
    size, tile = f'width="{side}" height="{side}"', f'tilewidth="{TILE}" tileheight="{TILE}"'
    data = ",".join(str(gid) for row in rows for gid in row)
    path.write_text(
        f'<map {size} {tile}><tileset firstgid="1" name="set" {tile} tilecount="5" columns="5">{tiles}</tileset>'
        f'<layer name="L" {size}><data encoding="csv">{data}</data></layer><objectgroup name="O">{objects}</objectgroup></map>'
    )


def write_rules(path: Path, rules: object) -> Path:
    path.write_text(json.dumps(rules))
    return path


def map_rows(bench: Bench, side: int) -> list[list[str]]:
    folder = bench.folder(f"jumps-{side}")
    write_map(side, folder / "map.tmx")
    files = [write_rules(folder / f"{i}.json", {"rules": [rule]}) for i, rule in enumerate((FLIES, JUMPS, ESCAPES))]
    flies, jumps, escapes = bench.race([bench.collide("check", "-c", "--rules", file, folder / "map.tmx") for file in files])
    agree("the coin that is walled in", ["1", flies.output])
    return [
        [f"`{kind}`, {side} x {side} tiles", ms(run.cpu), f"{run.megabytes:.0f} MB", "`reachable` without `jump`", ms(flies.cpu), f"{run.cpu / flies.cpu:.1f}", target]
        for kind, run, target in (("reachable", jumps, f"{MAP_TARGET}"), ("escapable", escapes, ""))
    ]


def game_row(bench: Bench, corpus: Path) -> list[str]:
    game = json.loads((corpus / "hawkthorne.json").read_text())
    folder = bench.folder("jumps-game")  # links may lead only to maps under the rules file
    for path in (corpus / game["folder"]).glob("*.t[ms]x"):
        shutil.copyfile(path, folder / path.name)
    maps = sorted({folder / case["file"] for case in game["cases"]})
    rules = write_rules(folder / "rules.json", game["rules"])
    check, listing = bench.race([bench.collide("check", "-c", "--rules", rules, *maps), bench.collide("list", "-c", *maps)])
    title = f"three rules on {len(maps)} maps of Hawkthorne"
    return [title, ms(check.cpu), f"{check.megabytes:.0f} MB", "`list --count`", ms(listing.cpu), f"{check.cpu / listing.cpu:.1f}", f"{GAME_TARGET}"]


def section(bench: Bench) -> None:
    rows = [game_row(bench, Path(os.environ["CORPUS"], "jumps").resolve())] if os.environ.get("CORPUS") else []
    rows += [row for side in (256, 512, 1024) for row in map_rows(bench, side)]
    table("A walker that jumps, in CPU time", ["job", "time", "peak memory", "beside", "its time", "ratio", "target"], rows)
