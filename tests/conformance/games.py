"""Usage: games.py COLLIDE CORPUS [GAME] [PART]

Runs collide on the whole games in CORPUS/games, and compares as the README there says.
PARTS has an entry for each kind of file with known answers: first-run, rules, extra and init.
With the name of a game, of a part, or of both, only those are run.
"""

import json
import re
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

SECONDS = 600
MISTAKES_SHOWN = 20
PLACES_SHOWN = 3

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


def table_by_rule(wanted: Counter[Finding], got: Counter[Finding]) -> Iterator[str]:
    """A row for each rule with missing or extra findings, and the first few places of each."""
    wrong = {"missing": wanted - got, "extra": got - wanted}
    for rule in sorted({finding.rule for counter in wrong.values() for finding in counter}):
        total = sum(finding.rule == rule for finding in wanted.elements())
        row = f"{rule:<24} {total:>4} expected"
        places = ""
        for label, counter in wrong.items():
            own = sorted(finding for finding in counter.elements() if finding.rule == rule)
            row += f" {len(own):>4} {label}"
            for finding in own[:PLACES_SHOWN]:
                places += f"\n    {label}: {finding.file}:{finding.line}: {finding.severity}"
        yield row + places


def exact_findings(collide: str, folder: Path, expected: Any) -> Iterator[str]:
    """A rules file, and exactly its findings."""
    run = run_in(collide, folder, expected["args"])
    if run.returncode != expected["status"]:
        yield f"exit {run.returncode}, expected {expected['status']}: {last_line(run.stderr)}"
        if not run.stdout:
            return
    got = findings([json.loads(line) for line in run.stdout.splitlines()])
    yield from table_by_rule(findings(expected["findings"]), got)


def last_line(text: str) -> str:
    return "".join(text.splitlines()[-1:])


def count_union(collide: str, game: Path, folder: Path, selectors: list[str]) -> int:
    """How many items of the game match any of the selectors, with the sets written in `folder`."""
    if not selectors:
        return 0
    options = [word for selector in selectors for word in ("--select", selector)]
    run = run_in(collide, folder, ["list", "--count", *options, str(game)])
    if not run.stdout.strip().isdigit():
        raise ValueError(f"cannot count {selectors}: {last_line(run.stderr)}")
    return int(run.stdout)


def guessed_set(collide: str, game: Path, folder: Path, name: str, expected: Any) -> Iterator[str]:
    """One set holds another if their union is no larger, so counts are enough."""
    sets = json.loads((folder / ".collide.json").read_text(encoding="utf-8")).get("sets", {})
    if expected[name] is None or name not in sets:
        if expected[name] is not None or name in sets:
            yield f"{name} is {sets.get(name)}, expected {expected[name]}"
        return
    guess, needed = [f"@{name}"], expected[name]
    allowed = needed + expected[f"may_be_{name}"]

    def count(selectors: list[str]) -> int:
        return count_union(collide, game, folder, selectors)

    if count(needed) != expected["counts"][name]:
        yield f"{needed} selects {count(needed)} items, expected {expected['counts'][name]}"
    missing = count(guess + needed) - count(guess)
    extra = count(guess + allowed) - count(allowed)
    if missing or extra:
        yield f"{name} is {sets[name]}: {missing} items missing, {extra} extra"


def init(collide: str, game: Path, expected: Any) -> Iterator[str]:
    """--init in an empty folder."""
    unreadable = json.loads((game / "first-run.json").read_text(encoding="utf-8"))["unreadable"]
    status = 2 if unreadable else 0
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        run = run_in(collide, folder, ["check", "--init", str(game)])
        if run.returncode != status:
            yield f"exit {run.returncode}, expected {status}: {last_line(run.stderr)}"
        if not (folder / ".collide.json").exists():
            yield "no file is written"
            return
        for name in ("solid", "start"):
            try:
                yield from guessed_set(collide, game, folder, name, expected)
            except ValueError as error:
                yield str(error)


class Part(NamedTuple):
    file: str
    # Takes the program, the game's folder and the content of the file, and gives the mistakes.
    compare: Callable[[str, Path, Any], Iterator[str]]


PARTS = {
    "first-run": Part("first-run.json", first_run),
    "rules": Part("expected.json", exact_findings),
    "extra": Part("expected-extra.json", exact_findings),
    "init": Part("init.json", init),
}


def main() -> int:
    collide, games = str(Path(sys.argv[1]).resolve()), Path(sys.argv[2]).resolve() / "games"
    parts = [word for word in sys.argv[3:] if word in PARTS] or list(PARTS)
    names = [word for word in sys.argv[3:] if word not in PARTS]
    if not names:
        names = sorted(path.parent.name for path in games.glob("*/first-run.json"))
    results = []
    for name in names:
        for part in parts:
            path = games / name / PARTS[part].file
            if not path.exists():
                print(f"{path} is absent; the parts are {', '.join(PARTS)}")
                return 1
            expected = json.loads(path.read_text(encoding="utf-8"))
            mistakes = list(PARTS[part].compare(collide, path.parent, expected))
            for mistake in mistakes[:MISTAKES_SHOWN]:
                print(f"{name} {part}: {mistake}", flush=True)
            results.append(not mistakes)
    print(f"games: {sum(results)} of {len(results)} files of answers right")
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
