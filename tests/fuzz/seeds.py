"""Usage: seeds.py TARGET FOLDER

Fills FOLDER with first inputs for a fuzz target, from the fixtures and examples. A file is followed
by those that it names, in the form that harness.c takes apart. The inputs of nesting.py are named deep-N.
"""

import re
import sys
from pathlib import Path

import nesting

ROOT = Path(__file__).resolve().parent.parent.parent
MAPS = {".json", ".jsonl", ".geojson", ".tmj", ".world", ".ldtk", ".wkt", ".txt"}
QUOTED = re.compile(rb'"([^"<>\n]{1,100}\.[a-z-]{2,13})"')


def with_named_files(path: Path) -> bytes:
    files = [path]
    for file in files:
        named = [file.parent / name.decode() for name in QUOTED.findall(file.read_bytes())]
        if projects := [folder for folder in file.parents if (folder / "project.godot").is_file()]:
            names = ["project.godot", *(name.decode().removeprefix("res://") for name in QUOTED.findall(file.read_bytes()))]
            named += [projects[0] / name for name in names]
        for other in named + sorted(file.parent.glob("*.tiled-project")):
            if other.is_file() and other.suffix != ".png" and other.resolve() not in files:
                files.append(other.resolve())
    return path.read_bytes() + b"".join(
        b"\n@@file " + file.name.encode() + b"\n" + file.read_bytes() for file in files[1:]
    )


def suits(target: str, path: Path) -> bool:
    text = path.read_bytes()
    if target == "tmx":
        return path.suffix == ".tmx"
    if target == "godot":
        return path.suffix == ".tscn"
    if target == "csv":
        return path.suffix == ".csv"
    if path.suffix not in MAPS:
        return False
    is_rules = b'"rules"' in text or b'"findings"' in text
    if target == "shapes":
        return not is_rules and b'"layers"' not in text and b'"levels"' not in text
    return target == "json" or target == ("rules" if is_rules else "maps")


def main() -> None:
    target, folder = sys.argv[1:]
    paths = sorted([*ROOT.glob("tests/fixtures/**/*"), *ROOT.glob("examples/**/*")])
    seeds = [with_named_files(path) for path in paths if path.is_file() and suits(target, path)]
    for line in (ROOT / "tests/fuzz/seeds.txt").read_bytes().splitlines():
        name, _, seed = line.partition(b" ")
        if name.decode() == target:
            seeds.append(seed)
    for number, seed in enumerate(seeds):
        (Path(folder) / f"seed-{number}").write_bytes(seed)
    for number, text in enumerate(nesting.seeds(target)):
        (Path(folder) / f"deep-{number}").write_text(text)


if __name__ == "__main__":
    main()
