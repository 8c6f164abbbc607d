"""Tells the drift rules about the other pages that a page refers to."""

from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from reviewer.engine.families import Prepared
from reviewer.engine.plan import Plan
from reviewer.formats import MARKDOWN, RST
from reviewer.model import Pair
from reviewer.project.hyperlinks.resolver import HyperlinkResolver
from reviewer.project.pages_kind import is_generated
from reviewer.project.pairing import is_lone
from reviewer.project.workspace import Workspace
from reviewer.rules.drift import anchor
from reviewer.rules.drift.gaps import GeneratedPages, LonePages


class _OtherPages(Prepared):
    """Looks other pages up when a rule asks, whichever files are being checked."""

    def resources(self, workspace: Workspace, pair: Pair) -> Iterator[object]:
        yield LonePages(partial(_is_lone, workspace))
        yield GeneratedPages(partial(is_generated, workspace))
        # A file with both languages is shown inside other pages, and its links count from those.
        if not (pair.unit.kind == "pages" and pair.unit.en == pair.unit.zh):
            yield from (HyperlinkResolver(workspace, pair), self.resource)


def prepare(plan: Plan, _: ExitStack) -> Prepared:
    checks_anchors = any(rule is anchor.RULE for rule in plan.selection.rules)
    return _OtherPages(anchor.AnchorsChecked() if checks_anchors else None, key="")


def _is_lone(workspace: Workspace, page: str, target: str) -> bool:
    name = target.partition("#")[0].removesuffix(".html")
    # An absolute name starts at Sphinx's source folder, which is not known here.
    if not name or name.startswith(("/", "\\")) or ":" in name:
        return False
    files = (Path(page).parent / f"{name}{suffix}" for suffix in ("", *RST.suffixes, *MARKDOWN.suffixes))
    file = next(filter(workspace.files.is_file, files), None)
    return bool(file) and is_lone(workspace, str(file))
