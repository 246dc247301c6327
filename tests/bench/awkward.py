"""Inputs that defeat a naive index, each with an answer known from how it is built."""

from __future__ import annotations

import json
import math
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from workloads import tiled_map, write_lines


@dataclass(frozen=True)
class Case:
    name: str
    arguments: list[str]
    answer: str


def tile_grid(out: Path) -> list[Case]:
    side = 1024
    layer = {"type": "tilelayer", "name": "Walls", "width": side, "height": side, "data": [1] * side * side}
    tileset = {"firstgid": 1, "name": "t", "tilewidth": 16, "tileheight": 16, "tilecount": 1, "image": "t.png"}
    level = {"type": "map", "orientation": "orthogonal", "width": side, "height": side, "tilewidth": 16}
    path = out / "full.json"
    write_lines(path, [json.dumps({**level, "tileheight": 16, "tilesets": [tileset], "layers": [layer]})])
    contacts = 2 * side * (side - 1) + 2 * (side - 1) ** 2
    return [Case("all contacts on a full 1024 x 1024 tile grid", ["pairs", "-c", "-s", "*", str(path)], str(contacts))]


def grid_spellings(out: Path) -> list[Case]:
    """The same layer in Tiled's JSON and as a scene's grid, which may take twice the memory."""
    side = 1024
    rows = [[int((x * x + y) % 3 == 0) for x in range(side)] for y in range(side)]
    flat = [value for row in rows for value in row]
    grid: dict[str, object] = {"type": "grid", "cell": [16, 16]}
    files: dict[str, dict[str, object]] = {
        "Tiled's JSON": tiled_map(rows, []),
        "rows of numbers": {**grid, "cells": rows},
        "rows of characters": {**grid, "cells": ["".join(".#"[value] for value in row) for row in rows]},
        "one flat array": {**grid, "cells": flat, "columns": side},
    }
    cases = []
    for number, (spelling, content) in enumerate(files.items()):
        path = out / f"grid-{number}.json"
        write_lines(path, [json.dumps(content)])
        cases.append(Case(f"count the cells of a 1024 x 1024 layer in {spelling}", ["list", "-c", str(path)], str(sum(flat))))
    return cases


def ring(vertices: int, radius: float, centre: float = 0) -> str:
    """Return a wavy circle as a literal."""
    angles = (math.tau * i / vertices for i in range(vertices))
    points = ((radius + 5 * math.sin(200 * angle), angle) for angle in angles)
    return "polygon:" + " ".join(f"{centre + r * math.cos(a):.4f},{centre + r * math.sin(a):.4f}" for r, a in points)


def huge_among_small(out: Path) -> list[Case]:
    side = 447
    small = [f"rect:{10 * (i % side)},{10 * (i // side)},8,8" for i in range(side * side)]
    path = out / "huge.txt"
    write_lines(path, [ring(100_000, 8 * side, 5 * side), *small])
    return [Case("one 100,000-vertex polygon over 199,809 rects", ["pairs", "-c", str(path)], str(len(small)))]


def diagonals(out: Path) -> list[Case]:
    count = 10_000
    path = out / "diagonals.txt"
    crossing = f"line:0,{count},{2 * count},{count}"
    write_lines(path, [crossing, *(f"line:{i},0,{i + count},{count}" for i in range(count))])
    return [Case("10,000 long parallel diagonals, whose boxes all meet", ["pairs", "-c", str(path)], str(count))]


def big_polygons(out: Path) -> list[Case]:
    outer, inner = out / "outer.txt", out / "inner.txt"
    write_lines(outer, [ring(100_000, 1001)])
    write_lines(inner, [ring(100_000, 1000)])
    name = "two 100,000-vertex polygons"
    return [
        Case(f"{name}: nested, `contains`", ["test", "-r", "contains", str(outer), str(inner)], "true"),
        Case(f"{name}: equal, `contains`", ["test", "-r", "contains", str(outer), str(outer)], "true"),
        Case(f"{name}: outlines 1 apart, `hits`", ["test", "--outline", str(outer), str(inner)], "false"),
    ]


WRITERS: list[Callable[[Path], list[Case]]] = [tile_grid, grid_spellings, huge_among_small, diagonals, big_polygons]
