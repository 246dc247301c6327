"""Usage: run_action.py FOLDER [INPUT=VALUE...]

Runs the steps of the composite action in FOLDER as GitHub's runner does, in the working folder.
RUNNER_TEMP must be set.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

import yaml


def main() -> int:
    folder = Path(sys.argv[1]).resolve()
    action = yaml.safe_load((folder / "action.yml").read_text())
    inputs: dict[str, str] = {name: spec["default"] for name, spec in action["inputs"].items()}
    for argument in sys.argv[2:]:
        name, value = argument.split("=", 1)
        assert name in inputs, f"the action has no input {name}"
        inputs[name] = value

    path_file = Path(os.environ["RUNNER_TEMP"]) / "path"
    path_file.write_text("")
    for step in action["runs"]["steps"]:
        assert step["shell"] == "bash"
        assert "${{" not in step["run"], "an expression would be spliced into shell code"
        env = dict(os.environ, GITHUB_ACTION_PATH=str(folder), GITHUB_PATH=str(path_file))
        env["PATH"] = os.pathsep.join([*path_file.read_text().splitlines(), env["PATH"]])
        for name, text in step.get("env", {}).items():
            env[name] = re.sub(r"\$\{\{ inputs\.(\w+) \}\}", lambda match: inputs[match[1]], text)
        shell = ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"]]
        status = subprocess.run(shell, env=env, check=False).returncode
        if status != 0:
            return status
    return 0


if __name__ == "__main__":
    sys.exit(main())
