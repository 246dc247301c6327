"""Times the reading of Godot scenes: real games beside wc, and one very big tile layer."""

from __future__ import annotations

import base64
import os
import shutil
import struct
from pathlib import Path

from bench import Bench, agree, ms, table

TARGET = 20  # the most CPU time to check the games, as a multiple of that of wc on their files
TARGET_MEGABYTES = 100
SIDE = 1000  # cells

HEAD = """[gd_scene format=4]
[sub_resource type="TileSetAtlasSource" id="a"]
0:0/0/physics_layer_0/polygon_0/points = PackedVector2Array(-8, -8, 8, -8, 8, 8, -8, 8)
1:0/0 = 0
[sub_resource type="TileSet" id="s"]
physics_layer_0/collision_layer = 1
sources/0 = SubResource("a")
"""


def write_big_scenes(folder: Path) -> dict[str, Path]:
    data = b"".join(struct.pack("<6H", x, y, 0, (x * y) % 2, 0, 0) for y in range(SIDE) for x in range(SIDE))
    encoded = base64.b64encode(bytes(2) + data).decode()
    numbers = ", ".join(str(number) for (number,) in struct.iter_unpack("<i", data))
    settings = {
        "TileMapLayer": f'tile_map_data = PackedByteArray("{encoded}")',
        "TileMap": f"layer_0/tile_data = PackedInt32Array({numbers})",
    }
    for node, cells in settings.items():
        (folder / f"{node}.tscn").write_text(f'{HEAD}[node name="Big" type="{node}"]\ntile_set = SubResource("s")\n{cells}\n')
    return {node: folder / f"{node}.tscn" for node in settings}


def section(bench: Bench) -> None:
    rows = []
    if os.environ.get("CORPUS"):
        games = Path(os.environ["CORPUS"], "godot", "games")
        files = sorted(path for path in games.rglob("*") if path.is_file())
        check, wc = bench.race([bench.collide("check", games), [shutil.which("wc"), *files]])
        ratio = f"{check.cpu / wc.cpu:.1f} times `wc`"
        rows.append([f"`check` of games in {len(files)} files", ms(check.cpu), f"{check.megabytes:.0f} MB", ratio, f"{TARGET} times"])
    for node, path in write_big_scenes(bench.folder("godot")).items():
        count, check = bench.race([bench.collide("list", "-c", path), bench.collide("check", path)], rounds=3)
        agree(node, [str(SIDE * SIDE), count.output])
        rows.append([f"`check` of a `{node}` of {SIDE * SIDE:,} cells", ms(check.cpu), f"{check.megabytes:.0f} MB", "", f"{TARGET_MEGABYTES} MB"])
    table("Godot scenes", ["job", "CPU time", "peak memory", "ratio", "target"], rows)
