"""Usage: diffs.py COLLIDE CORPUS [CASE]

Runs collide diff on the real commits in CORPUS/games/diffs, and compares as the README of the games
says: as a multiset of change, layer and count, with the move of what moved.
"""

import json
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

SECONDS = 600


def tally(changes: list[Any]) -> Counter[tuple[Any, ...]]:
    return Counter(
        (each["change"], each["layer"], each["count"], *(each["move"] if each["change"] == "moved" else []))
        for each in changes
    )


def mistakes(collide: str, case: Path) -> Iterator[str]:
    expected = json.loads(case.read_text(encoding="utf-8"))
    command = [collide, *expected["args"]]
    run = subprocess.run(command, cwd=case.parent, capture_output=True, encoding="utf-8", timeout=SECONDS, check=False)
    if run.returncode != expected["status"]:
        yield f"exit {run.returncode}, expected {expected['status']}: {run.stderr.strip()}"
    got = tally([json.loads(line) for line in run.stdout.splitlines()])
    wanted = tally(expected["changes"])
    yield from (f"missing: {change}" for change in (wanted - got).elements())
    yield from (f"unexpected: {change}" for change in (got - wanted).elements())


def main() -> int:
    if len(sys.argv) not in (3, 4):
        sys.exit(__doc__)
    collide, corpus, *name = sys.argv[1:]
    cases = sorted(Path(corpus, "games", "diffs").glob(f"{name[0] if name else '*'}/expected.json"))
    if not cases:
        sys.exit(f"no case in {corpus}/games/diffs")
    wrong = 0
    for case in cases:
        found = list(mistakes(collide, case))
        wrong += bool(found)
        for mistake in found:
            print(f"{case.parent.name}: {mistake}")
    print(f"diffs: {len(cases) - wrong} of {len(cases)} right")
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main())
