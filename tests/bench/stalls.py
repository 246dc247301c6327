#!/usr/bin/env python3
"""Write an ordinary input on which a careless search or drawing stalls.

Usage: stalls.py KIND SIZE PATH

The same KIND and SIZE always give the same bytes. run.py has the command for each kind.
"""

from __future__ import annotations

import argparse
import json
import math
import random
from collections.abc import Callable, Iterator
from pathlib import Path

from workloads import SEED, write_lines

Json = dict[str, object]
Corner = tuple[int, int]
Polyline = list[list[float]]

TINY_MAP = (
    '<map orientation="orthogonal" width="1" height="1" tilewidth="16" tileheight="16">'
    '<objectgroup name="o"><object id="1" type="coin" x="1" y="1"/></objectgroup></map>'
)


def land(shape: object) -> Json:
    return {"class": "land", "shape": shape}


def coin(shape: object) -> Json:
    return {"class": "coin", "shape": shape}


def coast(vertices: int) -> Json:
    angles = [math.tau * i / vertices for i in range(vertices)]
    radii = (1000 + 80 * math.sin(7 * angle) + 20 * math.sin(41 * angle) for angle in angles)
    points = [[round(r * math.cos(a), 4), round(r * math.sin(a), 4)] for r, a in zip(radii, angles)]
    return land({"type": "polygon", "points": points})


def spot(rng: random.Random) -> str:
    return f"{rng.uniform(-1200, 1200):.1f},{rng.uniform(-1200, 1200):.1f}"


def island(rng: random.Random, size: int) -> Iterator[Json]:
    """One polygon of SIZE vertices, and a tenth as many rects."""
    yield coast(size)
    yield from (coin(f"rect:{spot(rng)},8,8") for _ in range(size // 10))


def island_circles(rng: random.Random, size: int) -> Iterator[Json]:
    """One polygon of SIZE vertices, and a tenth as many circles."""
    yield coast(size)
    yield from (coin(f"circle:{spot(rng)},4") for _ in range(size // 10))


def road(rng: random.Random, size: int) -> Iterator[Json]:
    """One polyline of SIZE vertices, and a tenth as many rects."""
    yield land({"type": "polyline", "points": [[4 * i, round(300 * math.sin(i / 50), 2)] for i in range(size)]})
    yield from (coin(f"rect:{rng.randint(0, 4 * size)},{rng.randint(-400, 400)},16,16") for _ in range(size // 10))


def scribble(rng: random.Random, size: int) -> Iterator[Json]:
    """One polygon of SIZE random vertices, and one rect."""
    yield land("polygon:" + ",".join(str(rng.randrange(10_000)) for _ in range(2 * size)))
    yield coin("rect:4000,4000,2000,2000")


def crowd(_rng: random.Random, size: int) -> Iterator[Json]:
    """SIZE specks, all within 1 of each other."""
    yield from (coin(f"rect:{i % 100 / 200},{i // 100 / 200},0.001,0.001") for i in range(size))


def circles(rng: random.Random, size: int) -> Iterator[Json]:
    """SIZE circles at constant density, half of them coins."""
    side = int(25 * size**0.5)
    for i in range(size):
        shape = f"circle:{rng.randint(0, side)},{rng.randint(0, side)},16"
        yield coin(shape) if i % 2 else land(shape)


def stack(_rng: random.Random, size: int) -> Iterator[Json]:
    """SIZE equal rects."""
    yield from (coin("rect:0,0,16,16") for _ in range(size))


def wavy_border(a: Corner, b: Corner, phase: float, edges: int) -> Polyline:
    dx, dy = b[0] - a[0], b[1] - a[1]
    points = []
    for t in (i / edges for i in range(edges + 1)):
        wave = math.sin(math.pi * t) * (math.sin(9 * t + phase) + 0.1 * math.sin(200 * t))
        points.append([round(10 * (a[0] + dx * t) + dy * wave, 6), round(10 * (a[1] + dy * t) + dx * wave, 6)])
    return points


def countries(rng: random.Random, size: int) -> Iterator[Json]:
    """6 x 6 polygons of SIZE vertices that share their borders, and SIZE points."""
    borders: dict[tuple[Corner, Corner], Polyline] = {}
    for x in range(6):
        for y in range(6):
            corners = [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)]
            points: Polyline = []
            for a, b in zip(corners, corners[1:] + corners[:1]):
                borders[a, b] = borders[b, a][::-1] if (b, a) in borders else wavy_border(a, b, rng.random() * 6, size // 4)
                points += borders[a, b][:-1]
            yield land({"type": "polygon", "points": points})
    yield from (coin(f"point:{rng.uniform(0, 60):.4f},{rng.uniform(0, 60):.4f}") for _ in range(size))


def tile_map(pixels: int, cells: list[int], shapes: list[Json], objects: list[Json]) -> Json:
    """Return a square Tiled map of one tile, which has those collision shapes."""
    side = math.isqrt(len(cells))
    size: Json = {"width": side, "height": side}
    tile_size: Json = {"tilewidth": pixels, "tileheight": pixels}
    tileset: Json = {"firstgid": 1, "name": "t", **tile_size, "tilecount": 1, "columns": 1}
    if shapes:
        tileset["tiles"] = [{"id": 0, "objectgroup": {"objects": shapes}}]
    walls: Json = {"type": "tilelayer", "name": "Walls", **size, "data": cells}
    layers = [walls, {"type": "objectgroup", "name": "o", "objects": objects}]
    return {"type": "map", "orientation": "orthogonal", **size, **tile_size, "tilesets": [tileset], "layers": layers}


def trees(rng: random.Random, size: int) -> Iterator[Json]:
    """SIZE x SIZE cells, a fifth of them a tile with a round collision shape, and a start."""
    cells = [int(rng.random() < 0.2 and i > 0) for i in range(size * size)]
    trunk: Json = {"id": 1, "x": 2, "y": 2, "width": 28, "height": 28, "ellipse": True}
    yield tile_map(32, cells, [trunk], [{"id": 1, "type": "start", "x": 16, "y": 16, "point": True}])


def tile_shapes(_rng: random.Random, size: int) -> Iterator[Json]:
    """300 x 300 cells of a tile with SIZE collision shapes, and one object off the map."""
    shapes: list[Json] = [{"id": i + 1, "x": i % 16, "y": i // 16 / 10, "width": 0.5, "height": 0.05} for i in range(size)]
    yield tile_map(16, [1] * 300 * 300, shapes, [{"id": 1, "x": -99, "y": 0, "width": 8, "height": 8}])


def zones(rng: random.Random, size: int) -> Iterator[Json]:
    """200 x 200 plain cells, half of them solid, and 50 rects of SIZE x SIZE cells."""
    blobs = [[int(rng.random() < 0.5) for _ in range(50)] for _ in range(50)]
    sides: Json = {"width": 16 * size, "height": 16 * size}
    rects: list[Json] = [
        {"id": i + 1, "type": "coin", "x": rng.randint(0, 2700), "y": rng.randint(0, 2700), **sides} for i in range(50)
    ]
    yield tile_map(16, [blobs[y // 4][x // 4] for y in range(200) for x in range(200)], [], rects)


# Each gives the lines of one file. The kind `folder` is SIZE tiny maps instead.
KINDS: dict[str, Callable[[random.Random, int], Iterator[Json]]] = {
    "countries": countries,
    "island": island,
    "island-circles": island_circles,
    "zones": zones,
    "circles": circles,
    "stack": stack,
    "road": road,
    "trees": trees,
    "scribble": scribble,
    "crowd": crowd,
    "tile-shapes": tile_shapes,
}


def write(kind: str, size: int, path: Path) -> None:
    if kind == "folder":
        path.mkdir(parents=True, exist_ok=True)
        for i in range(size):
            (path / f"{i}.tmx").write_text(TINY_MAP)
    else:
        write_lines(path, (json.dumps(line) for line in KINDS[kind](random.Random(SEED), size)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=[*KINDS, "folder"])
    parser.add_argument("size", type=int)
    parser.add_argument("path", type=Path)
    arguments = parser.parse_args()
    write(arguments.kind, arguments.size, arguments.path)


if __name__ == "__main__":
    main()
