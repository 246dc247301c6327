"""Checks the map readers against CORPUS/maps: boxes, pairs, probes, and `list` read as a scene.

Usage: maps.py COLLIDE CORPUS
"""

import json
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

Record = dict[str, Any]
Pair = tuple[Any, ...]

OBJECTS = ["--select", "kind!=cell"]


class Checker:
    def __init__(self, collide: str) -> None:
        self.collide = collide
        self.tried: Counter[str] = Counter()
        self.right: Counter[str] = Counter()

    def score(self, what: str, right: bool, detail: str) -> None:
        self.tried[what] += 1
        self.right[what] += right
        if not right:
            print(f"miss: {what}: {detail}")

    def run(self, *arguments: str) -> str:
        """Gives the output of a command that may find nothing, but may not fail."""
        command = [self.collide, *arguments, "--json", "--allow-unmatched"]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
        if done.returncode != (0 if done.stdout else 1):
            self.score("commands", False, f"{' '.join(arguments)}: {done.stderr.strip()}")
        return done.stdout

    def records(self, *arguments: str) -> list[Record]:
        return [json.loads(line) for line in self.run(*arguments).splitlines()]

    def pairs(self, path: Path, *options: str) -> list[tuple[Pair, str]]:
        return [
            (tuple(sorted((pair["a"]["id"], pair["b"]["id"]), key=str)), pair["contact"])
            for pair in self.records("pairs", str(path), *options)
        ]

    def check_objects(self, path: Path, expected: list[Record]) -> None:
        items = self.records("list", str(path), *OBJECTS)
        same_ids = [item["id"] for item in items] == [want["id"] for want in expected]
        self.score("files with their objects in order", same_ids, str(path))
        by_id = {item["id"]: item for item in items}
        for want in expected:
            item = by_id.get(want["id"])
            self.score("objects", bool(item and same_object(item, want)), f"{path}: {want}: {item}")

    def check_pairs(self, path: Path, expected: Record) -> None:
        def listed(key: str) -> list[Pair]:
            return [tuple(sorted(pair, key=str)) for pair in expected[key]]

        want = {pair: "overlaps" for pair in listed("overlapping_pairs")}
        want |= {pair: "touches" for pair in listed("touching_pairs")}
        found = self.pairs(path)
        got = dict(found)
        self.score("files without a repeated pair", len(got) == len(found), str(path))
        for pair in (want.keys() | got.keys()) - set(listed("uncertain_pairs")):
            detail = f"{path}: {pair}: {got.get(pair)}, not {want.get(pair)}"
            self.score("pairs", got.get(pair) == want.get(pair), detail)

    def check_read_back(self, path: Path, scene: Path) -> None:
        scene.write_text(self.run("list", str(path)), encoding="utf-8")
        for options in (OBJECTS, [*OBJECTS, "--against", "*"]):
            same = sorted(self.pairs(scene, *options), key=str) == sorted(
                self.pairs(path, *options), key=str
            )
            self.score("pairs of a list read back", same, f"{path} {' '.join(options)}")

    def check_probes(self, probes: Path) -> None:
        stem = probes.name.removesuffix(".probes.json")
        (path,) = (other for other in probes.parent.glob(f"{stem}.*") if other != probes)
        for probe in json.loads(probes.read_text(encoding="utf-8")):
            x, y = probe["point"]
            hits = self.records("query", f"point:{x},{y}", str(path))
            hit = any(item["layer"] == probe["layer"] for item in hits)
            self.score("probes", hit == probe["hits"], f"{path}: {probe}")


def same_object(item: Record, want: Record) -> bool:
    slack = 0.01 if want["kind"] == "ellipse" else 1e-5
    box = want.get("screen_bbox", want["bbox"])
    return all(item[key] == want.get(key) for key in ("layer", "kind", "level")) and all(
        abs(got - edge) <= slack for got, edge in zip(item["bbox"], box, strict=True)
    )


def main() -> int:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    checker = Checker(sys.argv[1])
    maps = Path(sys.argv[2]) / "maps"
    with tempfile.TemporaryDirectory() as scratch:
        for file in sorted(maps.glob("expected/*.json")):
            expected = json.loads(file.read_text(encoding="utf-8"))
            named = maps / expected["map"]
            for path in [named, named.with_suffix(".tmx")] if named.suffix == ".tmj" else [named]:
                checker.check_objects(path, expected["objects"])
                checker.check_pairs(path, expected)
                if path.suffix != ".ldtk":
                    checker.check_read_back(path, Path(scratch) / "scene.jsonl")
    for probes in sorted(maps.glob("probes/*.probes.json")):
        checker.check_probes(probes)
    for what, tried in checker.tried.items():
        print(f"{what}: {checker.right[what]} of {tried}")
    if not checker.tried["objects"] or not checker.tried["probes"]:
        print(f"{maps} lacks expected results or probes")
        return 1
    return 0 if checker.right == checker.tried else 1


if __name__ == "__main__":
    sys.exit(main())
