"""Times collide diff beside a count of the items of both versions."""

from __future__ import annotations

import os
import random
import shutil
from collections.abc import Callable
from pathlib import Path

import game
from bench import Bench, agree, ms, table

TARGET = 1.5  # the most CPU time for two equal versions, as a multiple of the time to list both
SIDE = 2048  # cells
POINTS = 200_000


def copy_game(old: Path, new: Path) -> int:
    game.write(2000, old)
    shutil.copytree(old, new, dirs_exist_ok=True)
    return 0


def copy_tuxemon(old: Path, new: Path) -> int:
    for folder in (old, new):
        shutil.copytree(Path(os.environ["CORPUS"], "games", "tuxemon"), folder, copy_function=shutil.copyfile, dirs_exist_ok=True)
        for path in (folder, *folder.rglob("*/")):
            path.chmod(0o755)
        (folder / "maps" / "spyder.world").unlink()  # it lists a map that the game lacks
    return 0


def paint_layer(old: Path, new: Path) -> int:
    rng = random.Random(1)
    gids = [rng.randrange(21) for _ in range(SIDE * SIDE)]
    painted = range(0, len(gids), 4099)  # no two of them adjoin
    for folder in (old, new):
        data = f'<data encoding="csv">{",".join(map(str, gids))}</data>'
        head = f'width="{SIDE}" height="{SIDE}"'
        tileset = '<tileset firstgid="1" name="set" tilewidth="16" tileheight="16" tilecount="20" columns="20"/>'
        (folder / "map.tmx").write_text(f'<map {head} tilewidth="16" tileheight="16">{tileset}<layer name="L" {head}>{data}</layer></map>')
        for place in painted:
            gids[place] = 0 if gids[place] else 1
    return len(painted)


def move_points(old: Path, new: Path) -> int:
    rng = random.Random(1)
    for folder, part in ((old, 0), (new, 0.5)):
        points = ",".join(f'"point:{rng.randrange(10**5) + part},{rng.randrange(10**5)}"' for _ in range(POINTS))
        (folder / "scene.json").write_text(f'{{"shapes":[{points}]}}')
    return POINTS


def section(bench: Bench) -> None:
    jobs: dict[str, Callable[[Path, Path], int]] = {"two copies of a game of 2,000 maps": copy_game}
    if os.environ.get("CORPUS"):
        jobs["two copies of Tuxemon"] = copy_tuxemon
    jobs[f"a layer of {SIDE} x {SIDE} with scattered edits"] = paint_layer
    jobs[f"{POINTS:,} points without ids, all moved"] = move_points
    rows = []
    for title, write in jobs.items():
        old, new = (bench.folder(f"diff-{write.__name__}/{side}") for side in ("old", "new"))
        changes = write(old, new)
        diff, listing = bench.race([bench.collide(command, "-c", old, new) for command in ("diff", "list")])
        agree(title, [str(changes), diff.output])
        target = "" if changes else f"{TARGET}"
        rows.append([title, f"{changes:,}", ms(diff.cpu), f"{diff.megabytes:.0f} MB", ms(listing.cpu), f"{diff.cpu / listing.cpu:.2f}", target])
    heads = ["versions", "changes", "`diff`", "peak memory", "`list --count` of both", "ratio", "target"]
    table("Comparing two versions, in CPU time", heads, rows)
