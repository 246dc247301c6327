"""Usage: pushes.py COLLIDE CORPUS

Puts every question in CORPUS/cases/motion/pushes.jsonl to `collide batch --push-out`, and compares
the answers here: the program never sees what is expected.
"""

import json
import subprocess
import sys
from decimal import Decimal
from pathlib import Path
from typing import Any

from cases import EXPECT

PART_ERROR = Decimal("0.000000002")
LENGTH_ERROR = Decimal("0.000000003")


def parse(line: str) -> Any:
    return json.loads(line, parse_float=Decimal, parse_int=Decimal)


def is_right(answer: dict[str, Any], expect: dict[str, Any]) -> bool:
    if "push" not in answer:
        return False
    push = answer["push"]
    if push is None or expect["push"] is None:
        return push is None and expect["push"] is None
    length = (push[0] ** 2 + push[1] ** 2).sqrt()
    parts_agree = all(abs(got - want) <= PART_ERROR for got, want in zip(push, expect["push"]))
    return parts_agree and bool(abs(length - expect["length"]) <= LENGTH_ERROR)


def main() -> int:
    collide, corpus = sys.argv[1:]
    cases = (Path(corpus) / "cases/motion/pushes.jsonl").read_text(encoding="utf-8").splitlines()
    batch = "".join(EXPECT.sub('"relation":"overlaps"', case) + "\n" for case in cases)
    command = [collide, "batch", "--json", "--push-out"]
    run = subprocess.run(command, input=batch, capture_output=True, encoding="utf-8")
    answers = run.stdout.splitlines()
    right = 0
    for case, answer in zip(map(parse, cases), answers):
        if is_right(parse(answer), case["expect"]):
            right += 1
        else:
            print(f"{case['id']}: expected {case['expect']}, got {answer}")
    if run.returncode != 0 or run.stderr or len(answers) != len(cases):
        print(f"exit {run.returncode} after {len(answers)} answers")
        print(run.stderr[:2000])
        right = 0
    print(f"pushes: {right} of {len(cases)} answers right")
    return 0 if right == len(cases) > 0 else 1


if __name__ == "__main__":
    sys.exit(main())
