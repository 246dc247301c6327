"""Times casts, nearest items and joins beside Box2D and Shapely."""

from __future__ import annotations

import csv
import math
import random
import re
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import motion_workloads
import workloads
from bench import MISSING, Bench, Command, Reader, Timing, agree, ms, ours, read_all, shapely_version, table

THREADS_TARGET = 0.65  # the most wall time for two threads, as a share of that of one
MEMORY_GROWTH_TARGET = 1.1  # the most memory for ten times the questions, as a multiple
FLOAT_ERROR = 1e-4  # the most by which Box2D's counts and sums may be off, as a share


def count_and_sum(values: Iterable[float]) -> str:
    found = list(values)
    return f"{len(found)} {math.fsum(found):.2f}"


def read_times(output: Path) -> str:
    with output.open() as lines:
        hits = (re.search(r'"t":([0-9.]+)', line) for line in lines)
        return count_and_sum(float(hit[1]) for hit in hits if hit)


def read_distances(output: Path) -> str:
    with output.open(newline="") as lines:
        return count_and_sum(float(row["distance"]) for row in csv.DictReader(lines))


@dataclass(frozen=True)
class Run:
    title: str
    arguments: str  # with {} for the workload's folder
    read: Reader  # gives the answer as the peers print it, or just its count
    box2d_target: float | None  # times faster
    shapely_target: float


@dataclass(frozen=True)
class Job:
    name: str
    size: int
    megabytes_target: int
    runs: list[Run]


def cast_runs(name: str, arguments: str, box2d_target: float, shapely_target: float) -> list[Run]:
    return [
        Run(f"{name}, `--count`", f"batch --count {arguments}", read_all, box2d_target, shapely_target),
        Run(f"{name}, `--json`", f"batch --json {arguments}", read_times, None, 1.5),
    ]


NEAREST = Run("nearest, as CSV", "join --nearest 1 {}/points.csv {}/scene.wkt", read_distances, 0.8, 3.5)
JOIN = Run("join, `--count`", "join --count {}/points.csv {}/zones.wkt", read_all, 1.1, 2)
JOBS = [
    Job("rays", 200_000, 40, cast_runs("rays", "--against {}/scene.wkt {}/rays.tsv", 1.2, 3)),
    Job("sweeps", 200_000, 30, cast_runs("sweeps", "-r overlaps --against {}/map.json#layer=Walls {}/sweeps.tsv", 1.5, 4)),
    Job("nearest", 200_000, 40, [NEAREST]),
    Job("join", 1_000_000, 20, [JOIN]),
]


def workload(bench: Bench, job: Job, size: int) -> Path:
    """Return the workload's folder, writing it on first use."""
    out = bench.folder(f"{job.name}-{size}")
    if not (out / "done").exists():
        motion_workloads.WORKLOADS[job.name](random.Random(workloads.SEED), size, out)
        (out / "done").touch()
    return out


def peers(bench: Bench, job: Job, folder: Path) -> dict[str, Command]:
    found: dict[str, Command] = {}
    if bench.tool("motion_peer_box2d").exists():
        found["Box2D"] = [bench.tool("motion_peer_box2d"), job.name, folder]
    if shapely_version() != MISSING:
        found["Shapely"] = [sys.executable, "-B", Path(__file__).with_name("motion_peer_shapely.py"), job.name, folder]
    return found


def compare(title: str, answer: str, peer: str, theirs: str) -> None:
    """Stop unless the counts agree, and the sums if both have one. Box2D works in floats, and so need only be near."""
    errors = (FLOAT_ERROR, FLOAT_ERROR) if peer == "Box2D" else (0, 1e-6)
    numbers = zip(answer.split(), theirs.split(), errors)
    if not answer or not theirs or not all(math.isclose(float(a), float(b), rel_tol=error) for a, b, error in numbers):
        sys.exit(f"{title}: collide gives '{answer}' and {peer} '{theirs}'")


def against_target(figure: str, target: object, met: bool) -> str:
    return f"{figure} ({target}{'' if met else ', missed'})"


def times_faster(timing: Timing, peer: Timing | None, target: float | None) -> str:
    if not peer:
        return MISSING
    ratio = peer.cpu / timing.cpu
    return against_target(f"{ratio:.1f}", target, ratio >= target) if target else f"{ratio:.1f}"


def cost(timing: Timing | None) -> str:
    return f"{ms(timing.cpu)}, {timing.megabytes:.0f} MB" if timing else MISSING


def beside_peers(bench: Bench) -> None:
    times, ratios = [], []
    for job in JOBS:
        folder = workload(bench, job, job.size)
        others = peers(bench, job, folder)
        commands = [*(ours(bench, run.arguments, folder) for run in job.runs), *others.values()]
        timings = bench.race(commands, readers=[*(run.read for run in job.runs), *(read_all for _ in others)])
        theirs = dict(zip(others, timings[len(job.runs) :]))
        box2d, shapely = theirs.get("Box2D"), theirs.get("Shapely")
        agree(job.name, [timing.output.split()[0] for timing in timings[: len(job.runs)]])
        for run, timing in zip(job.runs, timings):
            for peer, their in theirs.items():
                compare(run.title, timing.output, peer, their.output)
            times.append([run.title, timing.output, cost(timing), cost(box2d), cost(shapely)])
            small_enough = timing.megabytes <= job.megabytes_target
            memory = against_target(f"{timing.megabytes:.0f} MB", job.megabytes_target, small_enough)
            faster = [times_faster(timing, box2d, run.box2d_target), times_faster(timing, shapely, run.shapely_target)]
            ratios.append([run.title, *faster, memory])
    table("Motion: CPU time and peak memory", ["job", "count and sum", "collide", "Box2D", "Shapely"], times)
    table("Motion: times faster than the peer, with the targets in brackets", ["job", "Box2D", "Shapely", "memory"], ratios)


def two_threads(bench: Bench) -> None:
    rows = []
    for job in JOBS:
        for run in job.runs:
            commands = [ours(bench, run.arguments, workload(bench, job, job.size), count) for count in (1, 2)]
            one, two = bench.race(commands, rounds=21)
            agree(run.title, [one.output, two.output])
            share = two.wall / one.wall
            rows.append([run.title, ms(one.wall), ms(two.wall), against_target(f"{share:.2f}", THREADS_TARGET, share <= THREADS_TARGET)])
    table("Motion on two threads: wall time", ["job", "one", "two", "share"], rows)


def tenfold(bench: Bench) -> None:
    rows = []
    for job in JOBS:
        folders = [workload(bench, job, size) for size in (job.size, 10 * job.size)]
        theirs = {peer: bench.time(command, 1) for peer, command in peers(bench, job, folders[1]).items()}
        for run in job.runs:
            small, big = bench.race([ours(bench, run.arguments, folder) for folder in folders], rounds=3, readers=[run.read] * 2)
            for peer, their in theirs.items():
                compare(f"{run.title}, tenfold", big.output, peer, their.output)
            constant = big.megabytes <= MEMORY_GROWTH_TARGET * small.megabytes
            peaks = f"{small.megabytes:.0f} to {big.megabytes:.0f} MB{'' if constant else ', missed'}"
            rows.append([run.title, ms(big.cpu), f"{big.cpu / small.cpu:.1f}", peaks])
    heads = ["job", "CPU time", "times the standard size", "peak memory"]
    table("Motion with ten times the questions: the target is the same memory", heads, rows)


def section(bench: Bench) -> None:
    beside_peers(bench)
    two_threads(bench)
    tenfold(bench)
