"""Usage: faults.py COLLIDE CORPUS

Runs the cases of CORPUS/faults/cases.json, each a small input with a known answer.
"""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

SECONDS = 60


def mistakes(collide: str, folder: Path, case: dict[str, Any]) -> list[str]:
    command = [collide, *case["args"]]
    try:
        run = subprocess.run(
            command,
            cwd=folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            timeout=SECONDS,
            check=False,
        )
    except subprocess.TimeoutExpired:
        return [f"no answer in {SECONDS} s"]
    found = []
    if run.returncode != case["status"]:
        found.append(f"exit {run.returncode}, expected {case['status']}: {run.stderr[:200]!r}")
    if "stdout" in case and run.stdout != case["stdout"]:
        found.append(f"printed {run.stdout[:200]!r}, expected {case['stdout']!r}")
    if "has" in case and case["has"] not in run.stdout:
        found.append(f"did not print {case['has']!r}")
    if "lacks" in case and (case["lacks"] in run.stdout or case["lacks"] in run.stderr):
        found.append("printed the text that it must lack")
    return found


def main() -> int:
    collide, folder = str(Path(sys.argv[1]).resolve()), Path(sys.argv[2]) / "faults"
    cases = json.loads((folder / "cases.json").read_text(encoding="utf-8"))
    right = 0
    for case in cases:
        found = mistakes(collide, folder, case)
        for mistake in found:
            print(f"{case['args'][-1]} ({case['why']}): {mistake}")
        if not found:
            right += 1
    print(f"faults: {right} of {len(cases)} cases right")
    return 0 if right == len(cases) > 0 else 1


if __name__ == "__main__":
    sys.exit(main())
