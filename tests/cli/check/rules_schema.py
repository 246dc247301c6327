"""Holds docs/rules.schema.json and the reader of rules files to one opinion.

rules_schema.py SCHEMA            tries each key in each kind of rule on both
rules_schema.py SCHEMA FILE...    validates those rules files
"""

import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import jsonschema

Json = dict[str, Any]

SCENE = '{"bounds": [0, 0, 9, 9], "shapes": ["rect:1,1,2,2"]}'
KINDS: list[Json] = [
    {"never": "overlaps", "against": "*"},
    {"always": "hits", "against": "*"},
    {"require": "*"},
    {"check": "valid"},
    {"check": "duplicates"},
    {"check": "gaps", "max": 1},
    {"check": "supported", "against": "*"},
    {"check": "count", "min": 1},
    {"check": "contacts", "against": "*", "max": 1},
    {"check": "grid", "step": 1},
    {"check": "sealed", "against": "*"},
    {"check": "sealed", "against": "*", "via": "hop"},
    {"check": "reachable", "against": "*", "from": "*"},
    {"check": "unreachable", "against": "*", "from": "*"},
    {"check": "reachable", "against": "*", "from": "*", "body": [1, 2], "jump": [3, 2]},
    {"check": "escapable", "against": "*", "exits": "*", "body": [1, 2], "jump": [3, 2]},
    {"check": "link", "map": "scene.json"},
    {"check": "link", "target": "*"},
    {"check": "link", "at": "1,1", "against": "*"},
    {"check": "unique", "by": "name"},
    {"check": "dangling"},
    {"check": "degenerate"},
]
BUILT_IN = ["valid", "duplicates", "gaps", "off-map", "dangling", "degenerate", "missing-tile", "stuck"]
SHAPE: Json = {"select": "*", "shape": "rect:0,0,1,1", "comment": ""}
CONVERTER: Json = {"files": "*.level", "jq": "a.jq", "with": {"a": "a.json"}, "comment": ""}

# What "via" names. It is added to each rules file that has that key.
LINK: Json = {"name": "hop", "check": "link", "target": "*"}
GOOD: Json = {
    "name": "a", "select": "*", "except": ["id=9"], "severity": "note", "help": "b",
    "optional": True, "check": "valid", "never": "inside", "always": "inside", "against": "*",
    "margin": 1, "tolerance": 1, "min": 1, "max": 2, "within": 0, "step": 0.5, "body": [1, 2],
    "from": "*", "settle": True, "comment": "c", "require": "*", "by": "name", "origin": "map",
    "map": "scene.json", "target": "*", "at": "1,1", "unit": "px", "match": ["name", "a"],
    "closed": ["top"], "every": True, "via": "hop", "avoid": "*",
    "jump": [3, 2], "platforms": "*", "climb": "*", "exits": "*",
}  # fmt: skip
OWN_KEYS = {
    "grid": ["origin"],
    "unique": ["by"],
    "link": ["map", "at", "unit", "match"],
    "sealed": ["closed", "via", "avoid"],
    "reachable": ["every"],
    "escapable": ["jump", "platforms", "climb", "exits"],
}
ODD: list[object] = [-1, 0, 1.5, 2e9, "", [], [1, 0], {}]


def complaint(folder: Path, rules: Json) -> str:
    """What collide says of the rules file; empty when it takes it."""
    (folder / "rules.json").write_text(json.dumps(rules))
    command = ["collide", "check", "--rules", "rules.json", "scene.json"]
    run = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    assert run.returncode in (0, 1, 2), run
    return run.stderr if run.returncode == 2 else ""


def known_words(folder: Path, rules: Json) -> set[str]:
    """The words that collide offers in place of one that is like none of them."""
    offer = complaint(folder, rules).partition("; expected ")[2]
    return set(re.split(", | or ", offer.strip()))


def sample_rules() -> Iterator[Json]:
    for kind in KINDS:
        yield kind
        for key in kind:
            yield {k: v for k, v in kind.items() if k != key}
        for key, value in GOOD.items():
            yield {**kind, key: value}
            if key in kind or key in ("margin", "within", "body", "settle") and "against" in kind:
                yield from ({**kind, key: odd} for odd in ODD[:4] + ODD[5:7])
    for key in GOOD:
        yield from ({**KINDS[0], key: odd} for odd in ODD)
    for check, keys in OWN_KEYS.items():
        kind = [kind for kind in KINDS if kind.get("check") == check][-1]
        yield from ({**kind, key: odd} for key in keys for odd in ODD)
    yield {**KINDS[0], "margin": 1, "tolerance": 1}


def samples() -> Iterator[Json]:
    for rule in sample_rules():
        yield {"rules": [rule, LINK] if "via" in rule else [rule]}
    yield {}
    yield {"rules": []}
    yield {"defaults": False}
    yield {"defaults": True, "rules": []}
    for key in ("$schema", "version", "sets", "rules", "comment", "include", "exclude", "shapes"):
        yield from ({"defaults": True, key: odd} for odd in [1, *ODD])
    yield {"defaults": {}}
    for glob in ("game\\*.json", "game\\", "game\\a.json", "a\\[1\\].json", "a\\\\b"):
        yield {"defaults": True, "exclude": glob}
    yield {"defaults": {"comment": "a"}, "include": "*.json", "exclude": ["old", "*.world"]}
    for name in BUILT_IN:
        for tuning in [True, False, {}, [], *({key: value} for key, value in GOOD.items())]:
            yield {"defaults": {name: tuning}}
    yield from ({"defaults": {"gaps": {"max": odd}}} for odd in ODD)
    for key in SHAPE:
        yield {"defaults": True, "shapes": [{k: v for k, v in SHAPE.items() if k != key}]}
        yield from ({"defaults": True, "shapes": [{**SHAPE, key: odd}]} for odd in ODD[:6])
    yield from ({"defaults": True, "convert": odd} for odd in ODD)
    for key in CONVERTER:
        yield {"defaults": True, "convert": [{k: v for k, v in CONVERTER.items() if k != key}]}
        yield from ({"defaults": True, "convert": [{**CONVERTER, key: odd}]} for odd in ODD[3:])
    for name, path in (("_a1", "a"), ("1a", "a"), ("$a", "a"), ("", "a"), ("a", "")):
        yield {"defaults": True, "convert": [{**CONVERTER, "with": {name: path}}]}
    for name in ("a", "@a", "", "bounds"):
        yield {"defaults": True, "sets": {name: "*"}}


def compare(schema: Json, folder: Path) -> list[str]:
    (folder / "scene.json").write_text(SCENE)
    keys = schema["definitions"]["rule"]["properties"]
    odd = "zzzzzzzzzz"
    lists: list[tuple[Json, object]] = [
        ({odd: 1}, schema["properties"]),
        ({"rules": [{odd: 1}]}, keys),
        ({"rules": [{odd: 1}]}, GOOD),
        ({"rules": [{"check": odd}]}, keys["check"]["enum"]),
        ({"rules": [{"check": odd}]}, [kind["check"] for kind in KINDS[3:]]),
        ({"defaults": {odd: 1}}, schema["properties"]["defaults"]["properties"]),
        ({"defaults": {odd: 1}}, [*BUILT_IN, "comment"]),
        ({"defaults": {"gaps": {odd: 1}}}, schema["definitions"]["tuning"]["properties"]),
        ({"convert": [{odd: 1}]}, schema["properties"]["convert"]["items"]["properties"]),
        ({"shapes": [{odd: 1}]}, schema["properties"]["shapes"]["items"]["properties"]),
        ({"rules": [{"check": "valid", "severity": odd}]}, keys["severity"]["enum"]),
        ({"rules": [{"never": odd, "against": "*"}]}, schema["definitions"]["relation"]["enum"]),
    ]
    faults = []
    for rules, words in lists:
        assert isinstance(words, (dict, list))
        if known_words(folder, rules) != set(words):
            faults.append(f"{sorted(words)} differs from: {complaint(folder, rules)}")
    validator = jsonschema.Draft7Validator(schema)
    for rules in samples():
        said = complaint(folder, rules)
        if validator.is_valid(rules) == bool(said):
            faults.append(f"{json.dumps(rules)}: only {'collide' if said else 'the schema'} refuses")
    return faults


def main() -> None:
    schema = json.loads(Path(sys.argv[1]).read_text())
    jsonschema.Draft7Validator.check_schema(schema)
    for name in sys.argv[2:]:
        jsonschema.validate(json.loads(Path(name).read_text()), schema)
    if len(sys.argv) == 2:
        with tempfile.TemporaryDirectory() as folder:
            sys.exit("\n".join(compare(schema, Path(folder))) or None)


if __name__ == "__main__":
    main()
