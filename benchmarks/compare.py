"""Prints the findings that one commit gains and loses against another, by rule.

    python benchmarks/compare.py OLD NEW TREE...

OLD and NEW are commits of this repository; "." is the working tree. Each TREE is a folder of documents.
It also says whether the alignment and the patch of all fixes differ, and exits 1 if anything does.
"""

import argparse
import json
import os
import subprocess
import sys
import tarfile
import tempfile
from collections import defaultdict
from hashlib import blake2s
from io import BytesIO
from pathlib import Path
from typing import Any

REPOSITORY = Path(__file__).resolve().parent.parent
COMMANDS = {
    "findings": ("check", "--hints", "--format", "json"),
    "alignment": ("align", "--format", "json"),
    "patch": ("check", "--diff", "--unsafe-fixes"),
}

Finding = dict[str, Any]


def git(*arguments: str) -> bytes:
    done = subprocess.run(["git", *arguments], cwd=REPOSITORY, capture_output=True, check=False)
    if done.returncode:
        sys.exit(f"git {' '.join(arguments)}: {done.stderr.decode(errors='replace').strip()}")
    return done.stdout


class Version:
    """The product at one commit. What a commit prints is kept under `store`; the working tree's is not."""

    def __init__(self, ref: str, store: Path) -> None:
        self.source, self.outputs = REPOSITORY, None
        if ref != ".":
            commit = git("rev-parse", "--verify", "--end-of-options", f"{ref}^{{commit}}").decode().strip()
            self.source, self.outputs = store / commit / "source", store / commit
            with tarfile.open(fileobj=BytesIO(git("archive", commit, "reviewer", "glossary"))) as archive:
                archive.extractall(self.source, filter="data")

    def output(self, tree: Path, kind: str) -> bytes:
        """Return what one of `COMMANDS` prints for a tree."""
        name = f"{tree.name}-{blake2s(os.fsencode(tree), digest_size=4).hexdigest()}.{kind}"
        kept = self.outputs / name if self.outputs else None
        if kept and kept.exists():
            return kept.read_bytes()
        # -P keeps a tree's own "glossary" folder from being imported.
        command = [sys.executable, "-P", "-m", "reviewer", *COMMANDS[kind]]
        environment = os.environ | {"PYTHONPATH": str(self.source)}
        done = subprocess.run(command, cwd=tree, env=environment, capture_output=True, check=False)
        if b"Traceback" in done.stderr or (kind != "patch" and not done.stdout):
            sys.exit(f"{tree}: {' '.join(COMMANDS[kind])} failed:\n{done.stderr.decode(errors='replace')}")
        if kept:
            kept.write_bytes(done.stdout)
        return done.stdout


def differences(old: list[Finding], new: list[Finding]) -> dict[str, dict[str, list[str]]]:
    """Return, for each rule, a line for each finding that was gained, lost or changed."""
    before, after = ({(f["path"], f["fingerprint"]): f for f in findings} for findings in (old, new))
    by_rule: dict[str, dict[str, list[str]]] = defaultdict(lambda: {"gained": [], "lost": [], "changed": []})
    for key, finding in (before | after).items():
        line = f"{finding['path']}:{finding['line']} {finding['severity']}: {finding['message']}"
        if key not in before or key not in after:
            by_rule[finding["rule"]]["gained" if key in after else "lost"].append(line)
        elif fields := [name for name, value in before[key].items() if finding.get(name) != value]:
            by_rule[finding["rule"]]["changed"].append(f"{line} [{', '.join(fields)}]")
    return by_rule


def compare(old: Version, new: Version, tree: Path, kinds: list[str], examples: int) -> bool:
    """Print what differs in one tree, and return whether anything does."""
    differing = []
    for kind in kinds:
        before, after = old.output(tree, kind), new.output(tree, kind)
        if before == after:
            continue
        differing.append(kind)
        if kind == "findings":
            by_rule = differences(json.loads(before)["findings"], json.loads(after)["findings"])
            for rule, changes in sorted(by_rule.items()):
                counts = ", ".join(f"{len(lines)} {verb}" for verb, lines in changes.items() if lines)
                print(f"  {rule}: {counts}")
                for verb, lines in changes.items():
                    sys.stdout.writelines(f"    {verb} {line}\n" for line in lines[:examples])
    print(f"{tree.name}: {'differs in ' + ', '.join(differing) if differing else 'identical'}", flush=True)
    return bool(differing)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("old")
    parser.add_argument("new")
    parser.add_argument("trees", nargs="+", type=Path, metavar="tree")
    parser.add_argument("--examples", type=int, default=3, help="how many findings to list for each change")
    parser.add_argument("--only", choices=COMMANDS, action="append", help="compare just this output")
    parser.add_argument(
        "--keep", type=Path, help="keep each commit's output here, for trees that stay the same"
    )
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        old, new = (
            Version(ref, (options.keep or Path(scratch)).resolve()) for ref in (options.old, options.new)
        )
        kinds = options.only or list(COMMANDS)
        differs = [compare(old, new, tree.resolve(), kinds, options.examples) for tree in options.trees]
    sys.exit(any(differs))


if __name__ == "__main__":
    main()
