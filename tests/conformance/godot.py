"""Usage: godot.py COLLIDE CORPUS [CASE]

Reads each scene of CORPUS/godot/expected, and compares with what the engine gave: the box of each
body, marker and cell, their collision bits, the cells that lack a tile, and what lies at each point.
"""

import json
import re
import subprocess
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

SECONDS = 600
SLACK = 0.05

# The engine moves the first along a path as it loads. The second is in compatibility mode.
KNOWN = {"probes--path-follow": "Path/Stale", "probes3--tile-modes": "Compatible"}

Box = list[float]


class Scene:
    def __init__(self, collide: str, corpus: Path, case: Path) -> None:
        self.collide = collide
        self.expected = json.loads(case.read_text(encoding="utf-8"))
        project = corpus / self.expected["project"]
        folder = project if project.is_dir() else corpus / "games" / self.expected["project"]
        self.path = str(folder / self.expected["scene"])
        self.known = KNOWN.get(case.stem, "\0")
        self.active = [each for each in self.expected["items"] if each.get("active", True) and self.counts(each["id"])]

    def counts(self, item_id: str) -> bool:
        return not item_id.startswith(self.known)

    def run(self, *args: str, given: str | None = None) -> list[Any]:
        done = subprocess.run([self.collide, *args], input=given, capture_output=True, encoding="utf-8", timeout=SECONDS, check=False)
        if done.returncode > 1:
            raise ValueError(done.stderr.strip())
        return [json.loads(line) for line in done.stdout.splitlines()]

    def select(self, selector: str) -> list[Any]:
        records = self.run("list", "--json", "--allow-unmatched", "-s", selector, self.path)
        return [each for each in records if self.counts(each["id"])]


def owner(item: Any) -> str:
    return str(item.get("body", item["id"]))


def expected_boxes(scene: Scene) -> dict[str, list[Box | None]]:
    """One box for a body, and one for each part of a cell. A half plane has None."""
    boxes: dict[str, list[Box | None]] = defaultdict(list)
    for item in scene.active:
        known, box = boxes[owner(item)], item["bbox"]
        if "body" in item and known:
            old = known.pop()
            box = old and box and [*map(min, old[:2], box[:2]), *map(max, old[2:], box[2:])]
        known.append(box)
    return boxes


def is_close(wanted: Box | None, got: Box) -> bool:
    return wanted is None or all(abs(a - b) <= SLACK for a, b in zip(wanted, got))


def box_mistakes(scene: Scene) -> Iterator[str]:
    wanted = expected_boxes(scene)
    for record in scene.select("*"):
        boxes = wanted[record["id"]]
        matches = [box for box in boxes if is_close(box, record["bbox"])]
        if matches:
            boxes.remove(matches[0])
        elif record["kind"] in ("body", "area"):
            yield f"unexpected: {record['id']} at {record['bbox']}"
    yield from (f"missing: {name} at {box}" for name, boxes in wanted.items() for box in boxes)


def bit_mistakes(scene: Scene) -> Iterator[str]:
    shaped = [each for each in scene.active if "layer" in each]
    for key, field in (("collision", "layer"), ("mask", "mask")):
        for bit in {0} | {bit for each in shaped for bit in range(32) if each[field] >> bit & 1}:
            wanted = {owner(each) for each in shaped if each[field] >> bit & 1}
            got = {each["id"] for each in scene.select(f"{key}={bit + 1}")}
            yield from (f"{key}={bit + 1} is wrong for {name}" for name in wanted ^ got)
    walls = ("cell", "StaticBody2D", "AnimatableBody2D")
    wanted = {owner(each) for each in shaped if each.get("body_type", "cell") in walls and each["layer"] and not each["one_way"]}
    yield from (f"solid is wrong for {name}" for name in wanted ^ {each["id"] for each in scene.select("solid=true")})


def lost_cell_mistakes(scene: Scene) -> Iterator[str]:
    wanted = Counter({each["id"]: each["invalid"] for each in scene.expected["tile_layers"] if each["invalid"]})
    got: Counter[str] = Counter()
    for finding in scene.run("check", "--json", "--only", "missing-tile", scene.path):
        if found := re.match(r"layer (.*) has (\d+) cell", finding.get("message", "")):
            got[found[1]] = int(found[2])
    if got != wanted:
        yield f"cells without a tile: {dict(got)}, expected {dict(wanted)}"


def probe_mistakes(scene: Scene) -> Iterator[str]:
    # The engine finds nothing under a CanvasLayer, nor on no collision layer.
    hidden = {owner(each) for each in scene.active if "CanvasLayer" in each.get("under", [])}
    owners = {each["id"]: owner(each) for each in scene.expected["items"]}
    for probe in scene.expected["probes"]:
        x, y = probe["point"]
        found = scene.run("query", "--json", "--allow-unmatched", "-s", "collision=*", f"point:{x},{y}", scene.path)
        got = {each["id"] for each in found if scene.counts(each["id"])} - hidden
        wanted = {owners.get(name, name) for name in probe["hits"] if scene.counts(name)}
        if got != wanted:
            yield f"at {x},{y}: {sorted(got)}, expected {sorted(wanted)}"


def mistakes(scene: Scene) -> list[str]:
    try:
        return [each for test in (box_mistakes, bit_mistakes, lost_cell_mistakes, probe_mistakes) for each in test(scene)]
    except ValueError as refusal:
        return [str(refusal)]


def main() -> int:
    if len(sys.argv) not in (3, 4):
        sys.exit(__doc__)
    collide, corpus, *name = sys.argv[1:]
    cases = sorted(Path(corpus, "godot", "expected").glob(f"{name[0] if name else '*'}.json"))
    if not cases:
        sys.exit(f"no case in {corpus}/godot/expected")
    wrong = items = probes = 0
    for case in cases:
        scene = Scene(collide, Path(corpus, "godot"), case)
        found = mistakes(scene)
        wrong += bool(found)
        items += len(scene.active)
        probes += len(scene.expected["probes"])
        for mistake in found:
            print(f"{case.stem}: {mistake}")
    print(f"godot: {len(cases) - wrong} of {len(cases)} scenes right, with {items} shapes and {probes} points")
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main())
