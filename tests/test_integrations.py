"""The pre-commit hooks, and the GitHub action's own script, run as the runner would run it."""

import re
import subprocess
import sys
from pathlib import Path

import yaml

from reviewer.formats import FORMATS

ROOT = Path(__file__).parents[1]


def test_the_action_annotates_and_takes_its_inputs_as_text(folder, tmp_path, needs):
    action = yaml.safe_load((ROOT / "action.yml").read_text("utf-8"))
    step = action["runs"]["steps"][-1]
    inputs = {name: spec["default"] for name, spec in action["inputs"].items()}
    inputs |= {"paths": "my docs\n$(touch pwned).md\n", "since": "main"}
    inputs["python"] = sys.executable  # the output of the step with that id
    environment = {name: inputs[value.split(".")[1].split()[0]] for name, value in step["env"].items()}
    (tmp_path / "reviewer").symlink_to(sys.prefix)
    folder.commit({"my docs/old.md": "On kubernetes.\n", "$(touch pwned).md": "Text.\n"})
    folder.write({"my docs/new.md": "In kubernetes.\n"})
    done = subprocess.run(
        [needs("bash"), "-eo", "pipefail", "-c", step["run"]],
        env={**environment, "RUNNER_TEMP": str(tmp_path), "PATH": str(Path(needs("git")).parent)},
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 1, done.stderr
    assert [line.split(",")[0] for line in done.stdout.splitlines() if "::" in line] == [
        "::error file=my docs/new.md"
    ]
    assert not (folder.root / "pwned").exists()


def test_the_action_tells_python_where_its_library_is(tmp_path, needs):
    stub = '#!/bin/sh\necho "$LD_LIBRARY_PATH"\n'
    for name in ("cache/x64/bin/python", "reviewer/bin/python", "reviewer/bin/reviewer"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(stub)
        (tmp_path / name).chmod(0o755)
    environment = {"PYTHON": f"{tmp_path}/cache/x64/bin/python", "RUNNER_TEMP": str(tmp_path)}
    steps = yaml.safe_load((ROOT / "action.yml").read_text("utf-8"))["runs"]["steps"]
    for step in (step for step in steps if "run" in step):
        command = [needs("bash"), "-eo", "pipefail", "-c", step["run"]]
        said = subprocess.check_output(command, env=environment | {"LD_LIBRARY_PATH": "/own"}, text=True)
        assert set(said.splitlines()) == {f"{tmp_path}/cache/x64/lib:/own"}


def test_the_hooks_take_every_file_that_can_be_read():
    suffixes = {suffix for each in FORMATS for suffix in each.suffixes}
    suffixes |= {".MDX", ".json", ".arb", ".yml", ".yaml", ".properties", ".js", ".mjs", ".ts"}
    for hook in yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text("utf-8")):
        assert {
            each for each in {*suffixes, ".py", ".jsonl"} if re.search(hook["files"], f"a{each}")
        } == suffixes
