"""Prints how many seeded faults the meaning rules find, and how many other paragraphs they flag.

    python benchmarks/meaning_recall.py TREE...

The alarms are on published text, so some of them are real faults.
"""

import argparse
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import polib
from seed_faults import SOUND, read_entries, seed, write_catalogue

from reviewer.engine.plan import Options, make_plan
from reviewer.engine.run import check


def measure(tree: Path) -> dict[str, str]:
    """Return the share of entries with a hint, for each kind of entry."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "zh.po")
        write_catalogue(seed(read_entries(tree)), path)
        findings = check(make_plan([path], Options(select=["meaning"], jobs=1))).findings
        entries = polib.pofile(str(path))
    lines = {finding.line for finding in findings}
    ends = [entry.linenum for entry in entries[1:]] + [max(lines, default=0) + 1]
    total, flagged = Counter[str](), Counter[str]()
    for entry, end in zip(entries, ends, strict=True):
        kind = entry.msgctxt.partition("/")[0]
        total[kind] += 1
        flagged[kind] += not lines.isdisjoint(range(entry.linenum, end))
    return {kind: f"{flagged[kind] / total[kind]:.1%} of {total[kind]:,}" for kind in total}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("trees", nargs="+", type=Path)
    trees = parser.parse_args().trees
    results = [measure(tree) for tree in trees]
    print("| flagged |", " | ".join(tree.resolve().name for tree in trees), "|")
    print("|---" * (len(trees) + 1) + "|")
    for kind in [*sorted({kind for result in results for kind in result} - {SOUND}), SOUND]:
        cells = (result.get(kind, "") for result in results)
        print(f"| {'no seeded fault' if kind == SOUND else kind} |", " | ".join(cells), "|")


if __name__ == "__main__":
    main()
