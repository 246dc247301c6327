#!/usr/bin/env python3
"""Time collide beside Shapely, geosop, the GEOS C API and Box2D, and print Markdown tables.

Usage: run.py BUILD [SECTION...], by way of `make bench`. Shapely and orjson are taken from the
Python that runs this. Shapely reads the same format as the run of collide that it is compared with.
No time is printed before the answers have been compared.
"""

from __future__ import annotations

import json
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import awkward
import diffs
import game
import godot_scenes
import jumps
import motion
import stalls
from bench import MISSING, Bench, Command, Timing, agree, ms, ours, shapely_version, table, version_of

HERE = Path(__file__).parent
STARTUP_TARGET = 2  # the most CPU time for one question, as a multiple of that of `true`
STALL_TARGET = 10  # the most CPU time for one of STALLS, as a multiple of that of STALL_YARDSTICK
STALL_LIMIT = 30  # seconds of CPU time, after which a run is stopped


@dataclass(frozen=True)
class Job:
    name: str
    title: str
    size: int
    tenfold: int
    wkt: str  # collide's arguments, with {} for the workload's folder
    json: str


JOBS = [
    Job("batch", "200,000 polygon/rect questions", 200_000, 2_000_000, "batch -c {}/batch.tsv", "batch -c {}/batch.jsonl"),
    Job("pairs", "all pairs among 200,000 shapes", 200_000, 2_000_000, "pairs -c {}/scene.wkt", "pairs -c {}/scene.jsonl"),
    Job(
        "points",
        "1,000,000 points, a 10,000-vertex polygon",
        1_000_000,
        10_000_000,
        "query -c {}/polygon.wkt {}/points.wkt",
        "query -c {}/polygon.json {}/points.jsonl",
    ),
    Job("tilemap", "4,096 pickups on a 1024 x 1024 map", 1024, 3238, "", "check --rules {}/rules.json {}/map.json"),
]


def count_in(timing: Timing) -> int:
    """Return the count that was printed, or else the findings or the lines of `true`."""
    lines = timing.output.splitlines()
    return int(lines[0]) if lines[0].isdigit() else sum(": error: " in line or line == "true" for line in lines)


def orjson_version() -> str:
    return version_of(sys.executable, "-c", "import orjson; print(orjson.__version__)")


def shapely_commands(job: Job, folder: Path) -> dict[str, Command]:
    """Return a run of Shapely for each of the job's formats that the installed modules can read."""
    if shapely_version() == MISSING:
        return {}
    plain: Command = [sys.executable, HERE / "peer_shapely.py", job.name, folder]
    if not job.wkt:
        return {"shapely json": plain}  # The job is a Tiled map, and that script reads its JSON.
    commands = {"shapely wkt": plain}
    if orjson_version() != MISSING:
        commands["shapely json"] = [sys.executable, HERE / "peer_shapely_json.py", job.name, folder]
    return commands


def run_job(bench: Bench, job: Job) -> dict[str, Timing]:
    folder = bench.workload(job.name, job.size)
    commands = {form: ours(bench, words, folder) for form, words in (("wkt", job.wkt), ("json", job.json)) if words}
    commands |= shapely_commands(job, folder)
    if bench.tool("peer_geos").exists():
        commands["geos"] = [bench.tool("peer_geos"), job.name, folder]
    # geosop asks every A about every B, which only this job does.
    if job.name == "points" and (geosop := shutil.which("geosop")):
        commands["geosop"] = [geosop, "-a", folder / "polygon.wkt", "-b", folder / "points.wkt", "intersectsPrep"]
    timings = dict(zip(commands, bench.race(list(commands.values()))))
    agree(job.name, [count_in(timing) for timing in timings.values()])
    return timings


def jobs(bench: Bench) -> None:
    times, ratios = [], []
    for job in JOBS:
        found = run_job(bench, job)
        absent = {"wkt": "", "shapely wkt": MISSING if job.wkt else "", "geosop": MISSING if job.name == "points" else ""}
        cells = [
            f"{ms(found[who].cpu)}, {found[who].megabytes:.0f} MB" if who in found else absent.get(who, MISSING)
            for who in ("wkt", "json", "shapely wkt", "shapely json", "geos", "geosop")
        ]
        times.append([job.title, f"{count_in(found['json']):,}", *cells])
        cells = [
            "" if form not in found else f"{found[peer].cpu / found[form].cpu:.1f}" if peer in found else MISSING
            for form, peer in (("wkt", "shapely wkt"), ("json", "shapely json"), ("wkt", "geos"), ("json", "geos"))
        ]
        ratios.append([job.title, *cells])
    heads = ["job", "answer", "collide, WKT", "collide, JSON", "Shapely, WKT", "Shapely, JSON", "GEOS C API", "geosop"]
    table("Whole jobs: CPU time and peak memory", heads, times)
    heads = ["job", "WKT, Shapely", "JSON, Shapely", "WKT, GEOS C API", "JSON, GEOS C API"]
    table("Whole jobs: times faster than the peer", heads, ratios)


def startup(bench: Bench) -> None:
    a = "POLYGON ((100 100, 400 100, 500 300, 200 300, 100 100))"
    b = "POLYGON ((90 90, 120 90, 120 120, 90 120, 90 90))"
    commands: dict[str, Command] = {"true": [shutil.which("true")], "collide": [bench.build / "collide", "test", a, b]}
    if geosop := shutil.which("geosop"):
        commands["geosop"] = [geosop, "-a", a, "-b", b, "intersects"]
    timings = dict(zip(commands, bench.race(list(commands.values()), runs=30, rounds=80)))
    agree("one question", [timing.output for who, timing in timings.items() if who != "true"])
    rows = [[who, f"{t.cpu * 1e6:,.0f} µs", f"{t.cpu / timings['true'].cpu:.2f}"] for who, t in timings.items()]
    rows += [] if geosop else [["geosop", MISSING, ""]]
    title = f"One question, one process: the target is at most {STARTUP_TARGET} times `true`"
    table(title, ["program", "CPU time", "times `true`"], rows)


def memory(bench: Bench) -> None:
    rows = [["GEOS C API", "", MISSING, ""]]
    if bench.tool("in_memory").exists():
        command = [bench.tool("in_memory"), *(bench.workload(job.name, job.size) for job in (JOBS[0], JOBS[2]))]
        lines = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout.splitlines()
        rows = [
            [name, f"{float(us):.1f} ns", f"{float(them):.0f} ns", f"{float(them) / float(us):.1f}"]
            for name, us, them in (line.split("\t") for line in lines)
        ]
    table("In memory", ["question", "libcollide", "prepared GEOS", "times faster"], rows)


def many_maps(bench: Bench) -> Path:
    """Return a folder of 64 maps, with their rules beside it."""
    source, folder = bench.workload("tilemap", 256), bench.folder("maps/levels")
    shutil.copy(source / "rules.json", folder.parent)
    for i in range(64):
        shutil.copy(source / "map.json", folder / f"{i:02}.tmj")
    return folder.parent


def threads(bench: Bench) -> None:
    cases = [("`check`, 64 maps of 256 x 256", "check --rules {}/rules.json {}/levels", many_maps(bench))]
    for job in JOBS[:3]:
        folder = bench.workload(job.name, job.size)
        cases += [(f"`{w.split()[0]}`, {form}", w, folder) for form, w in (("WKT", job.wkt), ("JSON", job.json))]
    rows = []
    for title, words, folder in cases:
        one, two = bench.race([ours(bench, words, folder, count) for count in (1, 2)], rounds=21)
        agree(title, [one.output, two.output])
        rows.append([title, ms(one.wall), ms(two.wall), f"{two.wall / one.wall:.2f}"])
    table("Two threads: wall time", ["job", "one", "two", "share"], rows)


def scale(bench: Bench) -> None:
    rows = []
    for job in JOBS:
        folders = [bench.workload(job.name, size) for size in (job.size, job.tenfold)]
        answers = []
        for form, words in (("WKT", job.wkt), ("JSON", job.json)):
            if words:
                small, big = bench.race([ours(bench, words, folder) for folder in folders])
                answers.append(count_in(big))
                peaks = f"{small.megabytes:.0f} to {big.megabytes:.0f} MB"
                rows.append([f"`{words.split()[0]}`, {form}", ms(big.cpu), f"{big.cpu / small.cpu:.1f}", peaks])
        if bench.tool("peer_geos").exists():
            # Among this many shapes some vertex lies just on a slanted edge, which doubles miss.
            exact: Command = [bench.tool("peer_geos"), job.name, folders[1], "exact"]
            answers.append(count_in(bench.time(exact, 1)))
        agree(f"{job.name}, tenfold", answers)
    table("Ten times the size", ["job", "CPU time", "times the standard size", "peak memory"], rows)


def walking_cases(bench: Bench) -> list[awkward.Case]:
    """Return the walking rules on the big map. Their answers are printed, as no peer has them."""
    level = bench.workload("tilemap", 1024) / "map.json"
    cases = []
    bodies: list[dict[str, object]] = [{}, {"body": [12, 12]}]
    kinds: dict[str, dict[str, object]] = {"sealed": {}, "reachable": {"from": "id=1?"}}
    for kind, extra in kinds.items():
        for body in bodies:
            rule: dict[str, object] = {"name": kind, "check": kind, "select": "class=pickup", "against": "layer=Walls", **extra, **body}
            path = bench.folder("awkward") / f"{kind}{len(body)}.json"
            path.write_text(json.dumps({"rules": [rule]}))
            name = f"`{kind}` on the 1024 x 1024 map{', with a body' if body else ''}"
            cases.append(awkward.Case(name, ["check", "-c", "--rules", str(path), str(level)], ""))
    return cases


def awkward_inputs(bench: Bench) -> None:
    rows = []
    cases = [case for write in awkward.WRITERS for case in write(bench.folder("awkward"))]
    for case in cases + walking_cases(bench):
        (timing,) = bench.race([bench.collide(*case.arguments)], rounds=3)
        agree(case.name, [timing.output, case.answer or timing.output])
        rows.append([case.name, timing.output, ms(timing.cpu), f"{timing.megabytes:.0f} MB"])
    table("Awkward inputs", ["input", "answer", "CPU time", "peak memory"], rows)


@dataclass(frozen=True)
class Stall:
    kind: str  # of stalls.py
    size: int
    arguments: str


COINS_OFF_LAND = "check --never overlaps -s class=coin -a class=land"
STALL_YARDSTICK = Stall("island", 100_000, "check --never hits -s class=coin -a class=land")
STALLS = [
    Stall("countries", 1000, COINS_OFF_LAND),
    Stall("island-circles", 10_000, "check --never overlaps -s class=land -a class=coin"),
    Stall("zones", 25, "check --never overlaps -s class=coin -a layer=Walls"),
    Stall("circles", 3000, COINS_OFF_LAND),
    Stall("stack", 202, "check --never overlaps -s class=coin -a *"),
    Stall("island", 100_000, "check --always inside -s class=coin -a class=land"),
    Stall("road", 100_000, "check --always hits -s class=coin -a class=land"),
    Stall("road", 100_000, "pairs -r contains -m 40"),
    Stall("folder", 10_000, "check"),
    Stall("scribble", 3000, COINS_OFF_LAND),
]
TREES = [Stall("trees", size, "check --rules {}/sealed.json") for size in (100, 316)]
PICTURES = [Stall("tile-shapes", 100, arguments) for arguments in ("draw", "check -f html")]
PICTURES += [Stall("crowd", 1400, arguments) for arguments in ("check -f html", "check -f html --rules {}/gaps.json")]


def time_stall(bench: Bench, stall: Stall) -> Timing:
    """Return the best of three runs, or the only one if it is slow."""
    folder = bench.folder("stalls")
    path = folder / f"{stall.kind}-{stall.size}"
    stalls.write(stall.kind, stall.size, path)
    command = [*ours(bench, stall.arguments, folder), path]
    first = bench.time(command, 1, STALL_LIMIT)
    others = [bench.time(command, 1, STALL_LIMIT) for _ in range(2 if first.cpu < 2 else 0)]
    return min([first, *others], key=lambda timing: timing.cpu)


def stall_row(stall: Stall, timing: Timing, answer: str, *figures: str, met: bool) -> list[str]:
    """Return a row. Of a run that was stopped, only the time and memory so far are known."""
    name = [f"{stall.kind} {stall.size:,}", f"`{stall.arguments.replace('{}/', '')}`"]
    cost = [ms(timing.cpu), f"{timing.megabytes:.0f} MB"]
    if timing.stopped:
        return [*name, "stopped", *cost, *("" for _ in figures), "missed"]
    return [*name, answer, *cost, *figures, "met" if met else "missed"]


def findings_in(timing: Timing) -> str:
    """Return the count of findings or pairs, which are the lines that begin with a place."""
    return f"{len(re.findall(r'(?m)^.*?:[0-9]+: ', timing.output)):,}"


def stalling_inputs(bench: Bench) -> None:
    heads = ["input", "command", "findings", "CPU time", "peak memory"]
    timings = {stall: time_stall(bench, stall) for stall in (STALL_YARDSTICK, *STALLS)}
    rows = []
    for stall, timing in timings.items():
        ratio = timing.cpu / timings[STALL_YARDSTICK].cpu
        rows.append(stall_row(stall, timing, findings_in(timing), f"{ratio:.1f}", met=ratio <= STALL_TARGET))
    table(f"Stalls: the target is at most {STALL_TARGET} times the first row", [*heads, "times the first", "target"], rows)

    rule = {"check": "sealed", "select": "class=start", "against": "layer=Walls"}
    (bench.folder("stalls") / "sealed.json").write_text(json.dumps({"rules": [rule]}))
    timings = {stall: time_stall(bench, stall) for stall in TREES}
    rows = []
    for stall, timing in timings.items():
        cells, growth = (stall.size / TREES[0].size) ** 2, timing.cpu / timings[TREES[0]].cpu
        met = growth <= 1.5 * cells and timing.megabytes < 200
        rows.append(stall_row(stall, timing, findings_in(timing), f"{cells:.1f}", f"{growth:.1f}", met=met))
    title = "Round obstacles: the target is linear growth, to within a half, in under 200 MB"
    table(title, [*heads, "times the cells", "times the CPU time", "target"], rows)

    gaps = {"check": "gaps", "select": "class=coin", "max": 1}
    (bench.folder("stalls") / "gaps.json").write_text(json.dumps({"rules": [gaps]}))
    timings = {stall: time_stall(bench, stall) for stall in PICTURES}
    rows = [stall_row(stall, t, f"{len(t.output) / 1024:,.0f} kB", met=t.cpu <= 1) for stall, t in timings.items()]
    table("Pictures of many shapes or findings: the target is a second", [*heads[:2], "size", *heads[3:], "target"], rows)


def whole_game(bench: Bench) -> None:
    rows = []
    folders = {count: bench.folder(f"game-{count}") for count in (200, 2000)}
    expected = [game.write(count, folder) for count, folder in folders.items()]
    timings = bench.race([ours(bench, "check -c --rules {}/rules.json {}", folder) for folder in folders.values()])
    for count, answer, timing in zip(folders, expected, timings):
        agree(f"a game of {count} maps", [str(answer), timing.output])
        rows.append([f"{count:,}", timing.output, ms(timing.cpu), f"{timing.megabytes:.0f} MB", f"{timing.cpu / timings[0].cpu:.1f}"])
    table("A game with link and walking rules", ["maps", "findings", "CPU time", "peak memory", "times the first"], rows)

    corpus, older = os.environ.get("CORPUS"), os.environ.get("OLDER")
    if not corpus:
        print("\nTuxemon is left out, as CORPUS does not name the folder that holds games/.")
        return
    folder = Path(corpus) / "games" / "tuxemon"
    maps = sorted(folder.glob("maps/*.tmx"))
    commands = {
        "`check` under its rules": ours(bench, "check -c --rules {}/rules.json {}", folder),
        "`list --count`": bench.collide("list", "-c", *maps),
    }
    if older:
        commands[f"`list --count`, by {version_of(older, '--version')} (OLDER)"] = [older, "list", "-c", "--threads", 1, *maps]
    timings = bench.race(list(commands.values()))
    agree("the items of Tuxemon", [timing.output for timing in timings[1:]])
    rows = [[name, t.output, ms(t.cpu), f"{t.megabytes:.0f} MB"] for name, t in zip(commands, timings)]
    title = f"Tuxemon's {len(maps)} maps: the target is a check in the time that 1.0 takes to list them, and 100 MB"
    table(title, ["command", "answer", "CPU time", "peak memory"], rows)


SECTIONS: dict[str, Callable[[Bench], None]] = {
    "jobs": jobs,
    "startup": startup,
    "memory": memory,
    "threads": threads,
    "scale": scale,
    "awkward": awkward_inputs,
    "stalls": stalling_inputs,
    "game": whole_game,
    "diff": diffs.section,
    "godot": godot_scenes.section,
    "jumps": jumps.section,
    "motion": motion.section,
}


def main() -> None:
    names = sys.argv[2:] or list(SECTIONS)
    if len(sys.argv) < 2 or not set(names) <= set(SECTIONS):
        sys.exit(f"usage: run.py BUILD [{' | '.join(SECTIONS)}]...")
    bench = Bench(Path(sys.argv[1]))
    print(f"Shapely: {shapely_version()}")
    print(f"orjson: {orjson_version()}")
    print(f"GEOS C API: {version_of(bench.tool('peer_geos'))}")
    print(f"geosop: {version_of('geosop')}")
    print(f"Box2D: {version_of(bench.tool('motion_peer_box2d'))}")
    for name in names:
        SECTIONS[name](bench)


if __name__ == "__main__":
    main()
