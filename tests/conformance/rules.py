"""Runs the rules of real games, and compares findings and exit statuses: rules.py COLLIDE CORPUS"""

import json
import subprocess
import sys
import tempfile
import xml.etree.ElementTree as ElementTree
from collections import Counter
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]

# A rules file above the corpus must not take the place of the built-in checks.
BUILT_IN = '{"defaults": true}'


def check(collide: str, folder: Path, rules: Path, maps: list[str]) -> tuple[int, list[Any]]:
    command = [collide, "check", "--json", "--rules", str(rules), *maps]
    run = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    sys.stderr.write(run.stderr)
    findings = [json.loads(line) for line in run.stdout.splitlines()]
    return run.returncode, [finding for finding in findings if finding["severity"] != "note"]


def keys(findings: list[Any]) -> Counter[str]:
    fields = ("file", "rule", "severity", "ids")
    return Counter(json.dumps([finding[field] for field in fields]) for finding in findings)


def matches(collide: str, maps: Path, path: Path, scratch: Path) -> bool:
    expected = json.loads(path.read_text())
    rules = maps / expected["rules"] if expected["rules"] else scratch / "built-in.json"
    status, findings = check(collide, maps, rules, expected["maps"])
    want, got = keys(expected["findings"]), keys(findings)
    for word, wrong in (("missing", want - got), ("extra", got - want)):
        for key in wrong:
            print(f"{path.name}: {word}: {key}")
    print(
        f"{path.name}: {sum((want & got).values())} of {sum(want.values())} findings, "
        f"{sum((got - want).values())} extra; exit {status}, expected {expected['exit']}"
    )
    return bool(want == got and status == expected["exit"])


def town_leaks(collide: str, maps: Path, scratch: Path) -> bool:
    """Takes blocker 4 out of the town. Its objects have no ids, and so count from 1."""
    town = ElementTree.parse(maps / "stolen-crown/tmx/town.tmx")
    objects = [(group, item) for group in town.iter("objectgroup") for item in group.iter("object")]
    group, blocker = objects[3]
    assert blocker.get("name") == "blocker"
    group.remove(blocker)
    town.write(scratch / "town.tmx")
    status, findings = check(collide, scratch, maps / "rules/crown.json", ["town.tmx"])
    leaks = [finding for finding in findings if finding["rule"] == "sealed" and finding["point"]]
    print(f"town without blocker 4: {len(leaks)} starts leak; exit {status}")
    return status == 1 and len(leaks) > 0


def fit_schema(files: list[Path]) -> bool:
    """Debian installs jsonschema for the system's Python alone."""
    python = "/usr/bin/python3" if Path("/usr/bin/python3").exists() else sys.executable
    script, schema = ROOT / "tests/cli/check/rules_schema.py", ROOT / "docs/rules.schema.json"
    fit = subprocess.run([python, script, schema, *files], check=False).returncode == 0
    print(f"schema: {len(files)} rules files {'fit' if fit else 'do not all fit'}")
    return fit


def main() -> int:
    collide, maps = str(Path(sys.argv[1]).resolve()), Path(sys.argv[2]).resolve() / "maps"
    expected = sorted(maps.glob("rules/*.expected.json"))
    rules = sorted(set(maps.glob("rules/*.json")) - set(expected))
    if not expected or not rules:
        print(f"nothing to test in {maps}/rules")
        return 1
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        (scratch / "built-in.json").write_text(BUILT_IN)
        results = [matches(collide, maps, path, scratch) for path in expected]
        results += [town_leaks(collide, maps, scratch), fit_schema(rules)]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
