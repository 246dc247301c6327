"""Usage: games.py COLLIDE CORPUS

Runs collide on the whole games in CORPUS/games, and compares as the README there says.
COMPARISONS has a function for each kind of file with known answers.
"""

import json
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

SECONDS = 600
MISTAKES_SHOWN = 20

Run = subprocess.CompletedProcess[str]


class Finding(NamedTuple):
    rule: str
    severity: str
    file: str
    line: int


def run_in(collide: str, folder: Path, args: list[str]) -> Run:
    return subprocess.run(
        [collide, *args],
        cwd=folder,
        capture_output=True,
        encoding="utf-8",
        timeout=SECONDS,
        check=False,
    )


def findings(records: list[Any]) -> Counter[Finding]:
    return Counter(
        Finding(item["rule"], item["severity"], item["file"].removeprefix("./"), item["line"])
        for item in records
        if item["severity"] != "note"
    )


def lines_naming(text: str, *names: str) -> int:
    """A name counts only whole, so that `inn` is not found in `inn_x3`."""
    patterns = [re.compile(rf"(?<![\w-]){re.escape(name)}(?![\w-])") for name in names]
    return sum(all(pattern.search(line) for pattern in patterns) for line in text.splitlines())


def first_run(collide: str, folder: Path, expected: Any) -> Iterator[str]:
    """The built-in checks, with no set-up."""
    run = run_in(collide, folder, expected["args"])
    text = run_in(collide, folder, [arg for arg in expected["args"] if arg != "--json"])
    for status in {run.returncode, text.returncode} - {expected["status"]}:
        yield f"exit {status}, expected {expected['status']}"

    got = findings([json.loads(line) for line in run.stdout.splitlines()])
    for finding in findings(expected["keep"]) - got:
        yield f"missing: {finding}"
    for rule, count in Counter(finding.rule for finding in got.elements()).items():
        most = expected["at_most"].get(rule, 0)
        if count > most:
            yield f"{count} findings of {rule}, expected at most {most}"

    for file in expected["unreadable"]:
        if lines_naming(run.stderr, file) == 0:
            yield f"standard error does not name {file}"
    for stale in expected["stale_tilesets"]:
        count = lines_naming(run.stderr, stale["file"], stale["tileset"])
        if count != 1:
            yield f"{count} lines name {stale['file']} and {stale['tileset']}, expected 1"

    # The summary follows the findings, each of which begins with its file and line.
    summary = [line for line in text.stdout.splitlines() if not re.match(r".+:\d+: |\s", line)]
    if not any(re.search(rf"\b{expected['maps']} (maps|levels)\b", line) for line in summary):
        yield f"the summary does not count {expected['maps']} maps: {summary}"


# Each takes the program, the folder of a matching file and its content, and gives the mistakes.
COMPARISONS: dict[str, Callable[[str, Path, Any], Iterator[str]]] = {
    "*/first-run.json": first_run,
}


def main() -> int:
    collide, games = str(Path(sys.argv[1]).resolve()), Path(sys.argv[2]) / "games"
    results = []
    for pattern, compare in COMPARISONS.items():
        paths = sorted(games.glob(pattern))
        if not paths:
            print(f"nothing to test in {games}/{pattern}")
            return 1
        for path in paths:
            expected = json.loads(path.read_text(encoding="utf-8"))
            mistakes = list(compare(collide, path.parent, expected))
            for mistake in mistakes[:MISTAKES_SHOWN]:
                print(f"{path.relative_to(games)}: {mistake}")
            results.append(not mistakes)
    print(f"games: {sum(results)} of {len(results)} files of answers right")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
