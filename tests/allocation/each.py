"""Usage: each.py PROGRAM [WORD]

Fails one allocation at a time, for each command in runs.txt (or those that hold WORD). PROGRAM is
collide linked with failing.c. A run must give the clean result, or exit 2 and say that memory ran
out; and it must leak nothing and leave no stray file.

Most allocations repeat the call stack of another. So each stack is failed only in the first command
that has it, at its first and its last use there. With EVERY=1 in the environment, all are failed.
"""

import json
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

LONG_LISTS = [
    {"type": "grid", "cell": [1, 1], "cells": [[0, 1] * 200] * 2},
    {"type": "polyline", "points": [[x, x % 2] for x in range(200)]},
]

# Little to read, but long enough to be shared among threads, or to be parsed in pieces.
PADDED = {
    "padded.tsv": ("point:1,1\trect:0,0,2,2".ljust(150_000) + "\n") * 6,
    "padded.txt": ("rect:0,0,2,2".ljust(150_000) + "\n") * 6,
    "padded.json": json.dumps({"shapes": LONG_LISTS}).ljust(1_100_000),
}


class Outcome(NamedTuple):
    status: int
    stdout: bytes
    stderr: bytes
    files: dict[str, bytes]
    leaks: int
    stacks: list[bytes]  # of each allocation, in a run where none fails


class Bench:
    """A folder to run in, which holds the inputs and is otherwise empty before each run."""

    def __init__(self, program: str, folder: Path) -> None:
        self.program = program
        self.folder = folder
        for name, target in INPUTS.items():
            (folder / name).symlink_to(target)
        for name, text in PADDED.items():
            (folder / name).write_text(text, encoding="utf-8")
        self.kept_by_libc = 0
        self.kept_by_libc = self.run(["--version"], 0).leaks

    def run(self, words: list[str], fail_at: int) -> Outcome:
        stdin = os.devnull
        if words[-2:-1] == ["<"]:
            words, stdin = words[:-2], words[-1]
        place = self.folder
        if words[-2:-1] == ["in"]:
            words, place = words[:-2], self.folder / words[-1]
        env = {"COLLIDE_TALLY": str(self.folder / "tally"), "COLLIDE_FAIL_AT": str(fail_at)}
        if not fail_at:
            env["COLLIDE_STACKS"] = str(self.folder / "stacks")
        with open(self.folder / stdin, "rb") as source:
            done = subprocess.run(
                [self.program, *words],
                cwd=place,
                env=env,
                stdin=source,
                capture_output=True,
                timeout=60,
            )
        files = {}
        for path in self.folder.iterdir():
            if path.name not in INPUTS and path.name not in PADDED:
                files[path.name] = path.read_bytes()
                path.unlink()
        leaks = max(int(files.pop("tally", b"0")) - self.kept_by_libc, 0)
        stacks = files.pop("stacks", b"").split()
        return Outcome(done.returncode, done.stdout, done.stderr, files, leaks, stacks)


def fault(outcome: Outcome, clean: Outcome) -> str:
    if b"CHECK failed" in outcome.stderr and b"pthread_getattr_np" in outcome.stderr:
        return ""  # the allocation was the sanitizer's own, as a thread started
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


class Plan(NamedTuple):
    words: list[str]
    status: int
    clean: Outcome
    numbers: list[int]  # of the allocations to fail


def make_plan(bench: Bench, line: str, seen: set[bytes]) -> Plan:
    """Runs the command with no failure, and adds its stacks to those seen."""
    status, *words = shlex.split(line)
    # Threads allocate in no fixed order, so with them a number does not tell the stack.
    has_threads = "--threads" in words
    if not has_threads:
        words[1:1] = ["--threads", "1"]
    clean = bench.run(words, 0)
    numbered = list(enumerate(clean.stacks, 1))
    if has_threads or os.environ.get("EVERY"):
        return Plan(words, int(status), clean, [number for number, _ in numbered])
    last = {stack: number for number, stack in numbered if stack not in seen}
    first = {stack: number for number, stack in reversed(numbered) if stack not in seen}
    seen.update(clean.stacks)
    return Plan(words, int(status), clean, sorted({*first.values(), *last.values()}))


def check(program: str, plan: Plan) -> list[str]:
    """Gives what went wrong."""
    clean = plan.clean
    if clean.status != plan.status or clean.leaks or not clean.stacks:
        return [f"with no failure: {clean[:5]}"]
    faults = []
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(program, Path(folder))
        for number in plan.numbers:
            outcome = bench.run(plan.words, number)
            if what := fault(outcome, clean):
                faults.append(f"COLLIDE_FAIL_AT={number}: {what}: {outcome.stderr[-1500:]!r}")
    return faults


def main() -> int:
    program = os.path.abspath(sys.argv[1])
    word = sys.argv[2] if len(sys.argv) > 2 else ""
    lines = (HERE / "runs.txt").read_text(encoding="utf-8").splitlines()
    lines = [line for line in lines if line[:1].isdigit() and word in line]
    seen: set[bytes] = set()
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(program, Path(folder))
        plans = [make_plan(bench, line, seen) for line in lines]
    total = wrong = 0
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for plan, faults in zip(plans, pool.map(lambda plan: check(program, plan), plans)):
            verdict = "not ok" if faults else "ok"
            print(f"{verdict} {len(plan.numbers):5}  collide {shlex.join(plan.words)}", flush=True)
            for text in faults[:4]:
                print(f"    {text}")
            total += len(plan.numbers)
            wrong += len(faults)
    print(f"{total} allocations failed in turn over {len(lines)} commands, {wrong} handled wrongly")
    return 0 if total and not wrong else 1


if __name__ == "__main__":
    sys.exit(main())
