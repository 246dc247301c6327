"""Usage: each.py PROGRAM [WORD]

Fails each allocation in turn, for each command in runs.txt (or those that hold WORD). PROGRAM is
collide linked with failing.c. A run must give the clean result, or exit 2 and say that memory ran
out; and it must leak nothing and leave no stray file.
"""

import os
import re
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
INPUTS = {"examples": HERE.parent.parent / "examples", "fixtures": HERE.parent / "fixtures"}

# Few lines, but long enough to be shared among threads.
PADDED = {"padded.tsv": "point:1,1\trect:0,0,2,2", "padded.txt": "rect:0,0,2,2"}


class Outcome(NamedTuple):
    status: int
    stdout: bytes
    stderr: bytes
    files: dict[str, bytes]
    allocations: int
    leaks: int


class Bench:
    """A folder to run in, which holds the inputs and is otherwise empty before each run."""

    def __init__(self, program: str, folder: Path) -> None:
        self.program = program
        self.folder = folder
        for name, target in INPUTS.items():
            (folder / name).symlink_to(target)
        for name, line in PADDED.items():
            (folder / name).write_text(f"{line:150000}\n" * 6, encoding="utf-8")
        self.kept_by_libc = 0
        self.kept_by_libc = self.run(["--version"], 0).leaks

    def run(self, words: list[str], fail_at: int) -> Outcome:
        stdin = os.devnull
        if words[-2:-1] == ["<"]:
            words, stdin = words[:-2], words[-1]
        with open(self.folder / stdin, "rb") as source:
            done = subprocess.run(
                [self.program, *words],
                cwd=self.folder,
                env={"COLLIDE_FAIL_AT": str(fail_at), "COLLIDE_TALLY": "tally"},
                stdin=source,
                capture_output=True,
                timeout=60,
            )
        files = {}
        for path in self.folder.iterdir():
            if path.name not in INPUTS and path.name not in PADDED:
                files[path.name] = path.read_bytes()
                path.unlink()
        allocations, live = map(int, files.pop("tally", b"0 0").split())
        leaks = max(live - self.kept_by_libc, 0)
        return Outcome(done.returncode, done.stdout, done.stderr, files, allocations, leaks)


def fault(outcome: Outcome, clean: Outcome) -> str:
    if outcome.leaks or b"Sanitizer" in outcome.stderr:
        return "a leak, or a sanitizer's report"
    if outcome[:4] == clean[:4]:
        return ""
    if outcome.status != 2:
        return f"exit {outcome.status} without the clean result"
    if not re.search(rb"^collide: .*memory", outcome.stderr, re.MULTILINE):
        return "no word of memory"
    if outcome.files.keys() - clean.files.keys():
        return "a stray file"
    for line, clean_line in zip(outcome.stdout.splitlines(), clean.stdout.splitlines()):
        if line in (b"true", b"false") and line != clean_line:
            return "a wrong answer"
    return ""


def check(program: str, line: str) -> tuple[int, list[str]]:
    """Gives the number of allocations that were failed, and what went wrong."""
    status, *words = shlex.split(line)
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(program, Path(folder))
        clean = bench.run(words, 0)
        if clean.status != int(status) or clean.leaks or not clean.allocations:
            return 0, [f"with no failure: {clean}"]
        faults = []
        for number in range(1, clean.allocations + 1):
            outcome = bench.run(words, number)
            if what := fault(outcome, clean):
                faults.append(f"COLLIDE_FAIL_AT={number}: {what}: {outcome.stderr[-1500:]!r}")
        return clean.allocations, faults


def main() -> int:
    program = os.path.abspath(sys.argv[1])
    word = sys.argv[2] if len(sys.argv) > 2 else ""
    lines = (HERE / "runs.txt").read_text(encoding="utf-8").splitlines()
    lines = [line for line in lines if line[:1].isdigit() and word in line]
    total = wrong = 0
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for line, (count, faults) in zip(lines, pool.map(lambda line: check(program, line), lines)):
            print(f"{'not ok' if faults else 'ok'} {count:5}  collide {line[2:]}"[:160], flush=True)
            for text in faults[:4]:
                print(f"    {text}")
            total += count
            wrong += len(faults)
    print(f"{total} allocations failed in turn over {len(lines)} commands, {wrong} handled wrongly")
    return 0 if total and not wrong else 1


if __name__ == "__main__":
    sys.exit(main())
