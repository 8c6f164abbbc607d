"""Times a first and a repeated check: python benchmarks/speed.py TREE [CHECK OPTIONS]"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple


class Run(NamedTuple):
    wall: float
    cpu: float
    peak_megabytes: float
    summary: dict[str, int]


def run_once(tree: Path, options: list[str], cache: str) -> Run:
    command = [sys.executable, "-m", "reviewer", "check", "--format", "json", *options]
    with tempfile.TemporaryFile() as report:
        started = time.perf_counter()
        process = subprocess.Popen(
            command, cwd=tree, stdout=report, env=os.environ | {"REVIEWER_CACHE_DIR": cache}
        )
        _, status, usage = os.wait4(process.pid, 0)  # its usage includes the workers'
        wall = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode not in (0, 1):
            sys.exit(f"the check ended with status {process.returncode}")
        report.seek(0)
        peak = usage.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10)
        return Run(wall, usage.ru_utime + usage.ru_stime, peak, json.load(report)["summary"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("tree", type=Path)
    parser.add_argument("--runs", type=int, default=3)
    arguments, options = parser.parse_known_args()
    first, again = [], []
    for _ in range(arguments.runs):
        with tempfile.TemporaryDirectory() as cache:
            first.append(run_once(arguments.tree, options, cache))
            again.append(run_once(arguments.tree, options, cache))
    print(f"{first[0].summary['files']:,} files, {first[0].summary['links']:,} links; median of {len(first)}")
    for name, runs in (("first", first), ("again", again)):
        print(
            f"{name}: {statistics.median(run.wall for run in runs):.2f} s, "
            f"{statistics.median(run.cpu for run in runs):.2f} CPU s; "
            f"largest process {max(run.peak_megabytes for run in runs):.0f} MB"
        )


if __name__ == "__main__":
    main()
