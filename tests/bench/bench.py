"""Runs and times commands, and makes the workloads that they read."""

from __future__ import annotations

import random
import resource
import signal
import subprocess
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import workloads

ROUNDS = 7
MISSING = "missing"

Command = Sequence[object]
Reader = Callable[[Path], str]  # gives the answer that is in a file of output


def read_all(output: Path) -> str:
    return output.read_text().strip()


@dataclass(frozen=True)
class Timing:
    cpu: float
    wall: float
    megabytes: float
    output: str
    stopped: bool = False  # by the limit on CPU time


@dataclass(frozen=True)
class Bench:
    build: Path

    def tool(self, name: str) -> Path:
        return self.build / "bench" / name

    def collide(self, *arguments: object, threads: int = 1) -> Command:
        return [self.build / "collide", *arguments, "--threads", threads]

    def folder(self, name: str) -> Path:
        path = self.build / "bench" / "data" / name
        path.mkdir(parents=True, exist_ok=True)
        return path

    def workload(self, name: str, size: int) -> Path:
        """Return the workload's folder, writing it on first use."""
        out = self.folder(f"{name}-{size}")
        if not (out / "done").exists():
            workloads.WORKLOADS[name](random.Random(workloads.SEED), size, out)
            if name == "batch":
                with (out / "a.wkt").open() as a, (out / "b.wkt").open() as b:
                    workloads.write_lines(out / "batch.tsv", (f"{p.strip()}\t{q.strip()}" for p, q in zip(a, b)))
            (out / "done").touch()
        return out

    def time(self, command: Command, runs: int, limit: int | None = None, read: Reader | None = read_all) -> Timing:
        """Time the command. With a limit, a run is stopped after that many seconds of CPU time."""

        def set_limit() -> None:
            if limit:
                resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
                resource.setrlimit(resource.RLIMIT_CPU, (limit, limit + 1))

        words = [str(word) for word in (self.tool("timer"), runs, *command)]
        output = self.tool("output")
        with output.open("w") as stream:
            done = subprocess.run(words, stdout=stream, stderr=subprocess.PIPE, text=True, check=True, preexec_fn=set_limit)
        cpu, wall, kilobytes, status = done.stderr.splitlines()[-1].split()
        stopped = int(status) == 128 + signal.SIGXCPU
        if int(status) > 1 and not stopped:
            sys.exit(f"{' '.join(words[2:])} failed:\n{done.stderr}")
        return Timing(float(cpu), float(wall), int(kilobytes) / 1024, read(output) if read else "", stopped)

    def race(self, commands: Sequence[Command], runs: int = 1, rounds: int = ROUNDS, readers: Sequence[Reader] = ()) -> list[Timing]:
        """Run the commands in turn, and return the first answer, the least times and the greatest peak of each."""
        laps = [[self.time(command, runs, read=read) for command, read in zip(commands, readers or [read_all] * len(commands))]]
        laps += [[self.time(command, runs, read=None) for command in commands] for _ in range(rounds - 1)]
        return [
            replace(
                column[0],
                cpu=min(timing.cpu for timing in column),
                wall=min(timing.wall for timing in column),
                megabytes=max(timing.megabytes for timing in column),
            )
            for column in zip(*laps)
        ]


def ours(bench: Bench, arguments: str, folder: Path, threads: int = 1) -> Command:
    return bench.collide(*(word.format(folder) for word in arguments.split()), threads=threads)


def version_of(*command: object) -> str:
    try:
        done = subprocess.run([str(word) for word in command], capture_output=True, text=True, check=False)
    except FileNotFoundError:
        return MISSING
    return done.stdout.partition("\n")[0].strip() or MISSING


def shapely_version() -> str:
    code = "import shapely as s; assert s.__version__ >= '2'; print(s.__version__, 'on GEOS', s.geos_version_string)"
    return version_of(sys.executable, "-c", code)


def ms(seconds: float) -> str:
    return f"{seconds * 1000:,.0f} ms"


def agree(what: str, answers: Sequence[object]) -> None:
    if len(set(answers)) != 1:
        sys.exit(f"{what}: the answers differ: {[str(answer)[:60] for answer in answers]}")


def table(title: str, heads: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    lines = [heads, ["---", *["--:"] * (len(heads) - 1)], *rows]
    print(f"\n## {title}\n", *(f"| {' | '.join(line)} |" for line in lines), sep="\n", flush=True)
