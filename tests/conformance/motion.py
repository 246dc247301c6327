"""Usage: motion.py COLLIDE CORPUS

Puts every cast in CORPUS/cases/motion/casts.jsonl to `collide cast`, and compares the answers here:
the program never sees what is expected.
"""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from pathlib import Path
from typing import Any

NORMAL_TOLERANCE = Decimal("0.000001")


def as_written(value: Any) -> str:
    """JSON text, with each number as it was read."""
    if isinstance(value, dict):
        return "{" + ",".join(f'"{key}":{as_written(v)}' for key, v in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ",".join(map(as_written, value)) + "]"
    return json.dumps(value) if isinstance(value, str) else str(value)


def operand(shape: Any) -> str:
    return shape if isinstance(shape, str) else as_written(shape)


def agrees(key: str, expected: Any, got: Any) -> bool:
    if key != "normal" or expected is None or got is None:
        return bool(expected == got)
    return all(abs(a - b) <= NORMAL_TOLERANCE for a, b in zip(expected, got))


def fault(collide: str, case: dict[str, Any]) -> str | None:
    command = [collide, "cast", "--json", "-r", case["relation"]]
    command += [f"--by={case['by'][0]},{case['by'][1]}", f"--margin={case.get('margin', 0)}"]
    command += [operand(case["a"]), operand(case["b"])]
    run = subprocess.run(command, capture_output=True, encoding="utf-8")
    if run.returncode != (0 if case["expect"]["result"] else 1):
        return f"{case['id']}: exit {run.returncode}: {run.stdout}{run.stderr}".strip()
    answer = json.loads(run.stdout, parse_float=Decimal)
    if all(agrees(key, value, answer[key]) for key, value in case["expect"].items()):
        return None
    return f"{case['id']}: expected {as_written(case['expect'])}, got {run.stdout.strip()}"


def main() -> int:
    collide, corpus = sys.argv[1:]
    lines = (Path(corpus) / "cases/motion/casts.jsonl").read_text(encoding="utf-8").splitlines()
    cases = [json.loads(line, parse_float=Decimal) for line in lines if line.strip()]
    with ThreadPoolExecutor(2) as pool:
        faults = [found for found in pool.map(lambda case: fault(collide, case), cases) if found]
    for found in faults[:20]:
        print(found)
    print(f"motion: {len(cases) - len(faults)} of {len(cases)} casts right")
    return 0 if cases and not faults else 1


if __name__ == "__main__":
    sys.exit(main())
