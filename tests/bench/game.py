"""Writes a seeded top-down game of many small maps that share tilesets and lead to each other."""

from __future__ import annotations

import json
import random
from pathlib import Path

SIDE = 40  # cells
TILE = 16
TILESETS = 4
DOORS = 4  # in each map
BROKEN_EVERY = 25  # one map in this many has a door that lands in a wall

RULES: dict[str, object] = {
    "sets": {"solid": "layer=Walls"},
    "defaults": {"dangling": True, "degenerate": True},
    "rules": [
        {
            "name": "door-lands",
            "check": "link",
            "select": "class=door",
            "match": ["prop.act*", r"^go (?<to>[^,]+),(?<x>\d+),(?<y>\d+)"],
            "map": "{to}.tmx",
            "at": "{x},{y}",
            "unit": "cell",
            "against": "@solid",
        },
        {"check": "grid", "select": "class=door|sign", "step": TILE},
        {"name": "sign-text", "select": "class=sign", "require": "prop.text=?*"},
        {"check": "reachable", "select": "class=sign", "from": "class=door", "against": "@solid", "body": [14, 14]},
    ],
}


def tileset(number: int) -> str:
    tiles = "".join(f'<tile id="{i}"><properties><property name="sound" value="s{i}"/></properties></tile>' for i in range(300))
    return f'<tileset name="set{number}" tilewidth="{TILE}" tileheight="{TILE}" tilecount="1024" columns="32">{tiles}</tileset>'


def layer(name: str, gids: list[int]) -> str:
    return f'<layer name="{name}" width="{SIDE}" height="{SIDE}"><data encoding="csv">{",".join(map(str, gids))}</data></layer>'


def level(rng: random.Random, number: int, count: int) -> str:
    """Return a map with walls round it, and pillars only where both column and row are even."""

    def is_wall(x: int, y: int) -> bool:
        return min(x, y) == 0 or max(x, y) == SIDE - 1 or (x % 2 == y % 2 == 0 and rng.random() < 0.5)

    odd = [(x, y) for x in range(1, SIDE - 1, 2) for y in range(1, SIDE - 1, 2)]
    objects = []
    for i, (x, y) in enumerate(rng.sample(odd, DOORS + 12)):
        column, row = (0, 0) if i == 0 and number % BROKEN_EVERY == 0 else rng.choice(odd)
        kind, key, value = ("door", "act1", f"go {rng.randrange(count)},{column},{row}") if i < DOORS else ("sign", "text", "Hello")
        objects.append(
            f'<object id="{i + 1}" type="{kind}" x="{x * TILE}" y="{y * TILE}" width="{TILE}" height="{TILE}">'
            f'<properties><property name="{key}" value="{value}"/></properties></object>'
        )
    return "\n".join(
        [
            f'<map orientation="orthogonal" width="{SIDE}" height="{SIDE}" tilewidth="{TILE}" tileheight="{TILE}">',
            *(f'<tileset firstgid="{1 + 1024 * i}" source="set{i}.tsx"/>' for i in range(TILESETS)),
            layer("Ground", [1 + 1024 * rng.randrange(TILESETS) + rng.randrange(20) for _ in range(SIDE * SIDE)]),
            layer("Walls", [int(is_wall(x, y)) for y in range(SIDE) for x in range(SIDE)]),
            '<objectgroup name="Things">',
            *objects,
            "</objectgroup></map>\n",
        ]
    )


def write(count: int, folder: Path) -> int:
    """Write the maps, their tilesets and rules.json, and return how many findings there should be."""
    rng = random.Random(1)
    (folder / "rules.json").write_text(json.dumps(RULES))
    for i in range(TILESETS):
        (folder / f"set{i}.tsx").write_text(tileset(i))
    for i in range(count):
        (folder / f"{i}.tmx").write_text(level(rng, i, count))
    return len(range(0, count, BROKEN_EVERY))
