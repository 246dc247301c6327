"""Runs the cases of a walker that jumps, and compares findings: jumps.py COLLIDE CORPUS"""

import json
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any


def check(collide: str, folder: Path, rules: Any, maps: list[str]) -> list[Any]:
    with tempfile.NamedTemporaryFile("w", suffix=".json") as file:
        json.dump(rules, file)
        file.flush()
        command = [collide, "check", "--json", "--rules", file.name, *maps]
        run = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    if run.returncode not in (0, 1):
        sys.exit(f"{maps[0]}: exit {run.returncode}: {run.stderr}")
    findings = [json.loads(line) for line in run.stdout.splitlines()]
    return [finding for finding in findings if finding["severity"] != "note"]


def pair_off(points: list[Any], boxes: list[Any]) -> bool:
    """Can each point have a box of its own that holds it?"""
    if not points or not boxes:
        return len(points) == len(boxes)
    x, y = points[0]
    return any(
        x0 <= x <= x1 and y0 <= y <= y1 and pair_off(points[1:], boxes[:i] + boxes[i + 1 :])
        for i, (x0, y0, x1, y1) in enumerate(boxes)
    )


def faults(case: Any, findings: list[Any], by_line: bool) -> Iterator[str]:
    if "traps" in case:
        points = [finding["point"] for finding in findings]
        if not pair_off(points, case["traps"]):
            yield f"traps at {points}, expected in {case['traps']}"
        return
    found = Counter(finding["line"] if by_line else finding["ids"][0] for finding in findings)
    for item in case["unreachable"]:
        if found[item] != 1:
            yield f"{item} is unreachable, and has {found[item]} findings"
    for item in case["reachable"]:
        if found[item]:
            yield f"{item} is reachable, and has a finding"
    if any(finding["related"] is None or finding["amount"] is None for finding in findings):
        yield "a finding lacks related or amount"


def passes(name: str, case: Any, findings: list[Any], by_line: bool) -> bool:
    wrong = list(faults(case, findings, by_line))
    for fault in wrong:
        print(f"{name}: {fault}")
    return not wrong


def single_maps(collide: str, folder: Path) -> Iterator[bool]:
    for line in (folder / "cases.jsonl").read_text().splitlines():
        case = json.loads(line)
        rule = case["rules"]["rules"][-1]["name"]
        findings = check(collide, folder, case["rules"], [case["map"]])
        own = [finding for finding in findings if finding["rule"] == rule]
        yield passes(case["id"], case, own, by_line=False)


def whole_game(collide: str, folder: Path) -> Iterator[bool]:
    game = json.loads((folder / "hawkthorne.json").read_text())
    maps = sorted({case["file"] for case in game["cases"]})
    findings = defaultdict(list)
    for finding in check(collide, folder / game["folder"], game["rules"], maps):
        findings[finding["file"], finding["rule"]].append(finding)
    for case in game["cases"]:
        name = f"hawkthorne/{case['file']}/{case['rule']}"
        yield passes(name, case, findings[case["file"], case["rule"]], by_line=True)


def main() -> int:
    collide, folder = str(Path(sys.argv[1]).resolve()), Path(sys.argv[2]).resolve() / "jumps"
    results = [*single_maps(collide, folder), *whole_game(collide, folder)]
    print(f"jumps: {sum(results)} of {len(results)} cases")
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
