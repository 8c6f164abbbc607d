"""Tells the drift rules about the other pages that a page refers to."""

import os
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from reviewer.engine.families import Prepared
from reviewer.engine.plan import Plan
from reviewer.formats import MARKDOWN, RST
from reviewer.model import Pair
from reviewer.project.links.resolver import LinkResolver
from reviewer.project.pairing import find_units
from reviewer.project.workspace import Workspace
from reviewer.rules.drift import anchor
from reviewer.rules.drift.gaps import LonePages


def prepare(plan: Plan, _: ExitStack) -> Prepared:
    """Return what looks other pages up when a rule asks, whichever files are being checked."""
    for_pair = partial(_link_resources, any(rule is anchor.RULE for rule in plan.selection.rules))
    return Prepared(LonePages(partial(_is_lone, plan.workspace)), for_pair=for_pair)


def _link_resources(anchors_checked: bool, workspace: Workspace, pair: Pair) -> list[object]:
    if pair.unit.kind == "pages" and pair.unit.en == pair.unit.zh:
        return []  # a file with both languages is shown inside other pages, and its links count from those
    return [LinkResolver(workspace, pair), anchor.AnchorsChecked() if anchors_checked else None]


def _is_lone(workspace: Workspace, page: str, target: str) -> bool:
    name = target.partition("#")[0].removesuffix(".html")
    # An absolute name starts at Sphinx's source folder, which is not known here.
    if not name or name.startswith(("/", "\\")) or ":" in name:
        return False
    for suffix in ("", *RST.suffixes, *MARKDOWN.suffixes):
        file = Path(page).parent / f"{name}{suffix}"
        if os.path.isfile(file):  # noqa: PTH113 - `Path.is_file` raises for a name that is too long
            units = find_units(workspace, [file]).units
            return bool(units) and all(unit.kind == "pages" and len(unit.paths) == 1 for unit in units)
    return False
