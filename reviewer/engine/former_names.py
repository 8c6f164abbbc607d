"""Finds the fingerprints that a moved file's findings had under its earlier paths.

A fingerprint holds its file's path, so the decisions made before a rename know a finding by another one.
"""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from reviewer.engine.placing import Placer
from reviewer.model import Pair
from reviewer.project.decisions import former_paths
from reviewer.project.workspace import Workspace
from reviewer.rules.merge import Graded


@dataclass(frozen=True, eq=False)
class _BeforeRename(Workspace):
    """The project with one file called by its earlier path."""

    today: str = ""
    earlier: str = ""

    def relative(self, path: str | Path) -> str:
        name = super().relative(path)
        return self.earlier if name == self.today else name


def with_former_names(
    shown: list[Graded], named: list[Graded], pair: Pair, workspace: Workspace
) -> list[Graded]:
    """Return `shown` with the earlier fingerprints among their aliases. `named` are all the problems."""
    if not (shown and (moved := former_paths(workspace))):
        return shown
    reported = [(each.rule, each.problem) for each in named]
    former: dict[str, list[str]] = defaultdict(list)
    for today in map(workspace.relative, pair.unit.paths):
        for earlier in sorted(moved.get(today, ())):
            placer = Placer(pair, _BeforeRename(workspace.root, today=today, earlier=earlier))
            for now, was in zip(named, placer.named(reported), strict=True):
                if was.fingerprint != now.fingerprint:
                    former[now.fingerprint].append(was.fingerprint)

    def aliases(each: Graded) -> tuple[str, ...]:
        return (*each.aliases, *(old for name in (each.fingerprint, *each.aliases) for old in former[name]))

    return [each._replace(aliases=aliases(each)) for each in shown]
