"""Usage: cases.py COLLIDE CORPUS

Puts every question in CORPUS/cases/*.jsonl to `collide batch`, and compares the answers here:
the program never sees what is expected.
"""

import json
import re
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

EXPECT = re.compile(r'"expect"\s*:\s*\{[^{}]*\}')


class Question(NamedTuple):
    name: str
    line: str
    answer: str


def questions(case: str) -> list[Question]:
    """One question a relation. The text is edited, not reprinted, to keep numbers as written."""
    parsed = json.loads(case)
    found = []
    for relation, answer in parsed["expect"].items():
        line, count = EXPECT.subn(f'"relation":"{relation}"', case)
        if count != 1:
            raise ValueError(f"{parsed['id']}: cannot find its one `expect`")
        found.append(Question(f"{parsed['id']} {relation}", line, json.dumps(answer)))
    return found


def check_file(collide: str, path: Path) -> tuple[int, int]:
    """Gives the number of answers that were expected, and of those that came right."""
    cases = [line for line in path.read_text(encoding="utf-8").split("\n") if line.strip()]
    asked = [question for case in cases for question in questions(case)]
    batch = "".join(question.line + "\n" for question in asked)
    run = subprocess.run([collide, "batch"], input=batch, capture_output=True, encoding="utf-8")
    answers = run.stdout.splitlines()
    misses = [(q, answer) for q, answer in zip(asked, answers) if answer != q.answer]
    for question, answer in misses[:20]:
        print(f"{path.name}: {question.name}: expected {question.answer}, got {answer}")
    right = len(asked) - len(misses)
    if run.returncode != 0 or len(answers) != len(asked):
        print(f"{path.name}: exit {run.returncode} after {len(answers)} answers")
        print(run.stderr[:2000])
        right = 0
    print(f"{path.name}: {len(cases)} cases, {right} of {len(asked)} answers right")
    return len(asked), right


def main() -> int:
    collide, corpus = sys.argv[1:]
    counts = [check_file(collide, path) for path in sorted(Path(corpus).glob("cases/*.jsonl"))]
    asked = sum(count[0] for count in counts)
    right = sum(count[1] for count in counts)
    print(f"cases: {right} of {asked} answers right in {len(counts)} files")
    return 0 if right == asked > 0 else 1


if __name__ == "__main__":
    sys.exit(main())
