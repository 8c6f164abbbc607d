"""Gives the review rule the stored remarks, and makes new ones."""

from collections.abc import Sequence
from contextlib import ExitStack
from functools import partial
from typing import TYPE_CHECKING

from reviewer.engine.families import Prepared
from reviewer.engine.plan import Plan
from reviewer.fixes import place_text
from reviewer.model import Block, InputError, Pair, Unit
from reviewer.model.remarks import Remark, StoredRemarks
from reviewer.model.source import with_line_feeds
from reviewer.project.decisions import unit_path
from reviewer.project.remarks import ByPath, RemarksFile, read_remarks, remarks_of
from reviewer.project.workspace import Workspace
from reviewer.project.writing import draft_some
from reviewer.rules.review.remark import locate, wording

if TYPE_CHECKING:
    from reviewer.engine.since import Since


def prepare(plan: Plan, _: ExitStack) -> Prepared:
    """Return a reader of the file, so that a session sees a remark as soon as it is written."""
    workspace = plan.workspace
    read_remarks(workspace)  # a damaged file is one failure, not one for each page
    before = _before_branch(workspace, plan.since) if plan.since else {}
    return Prepared(
        StoredRemarks(partial(remarks_of, workspace)),
        before_branch=StoredRemarks(partial(_of_unit, workspace, before)),
    )


def _before_branch(workspace: Workspace, since: "Since") -> ByPath:
    path = workspace.remarks_path
    try:
        old = since.old_bytes(path)
        return (read_remarks(workspace) if old is None else RemarksFile(workspace, old)).by_path()
    except InputError:
        return {}  # the branch added the file, or repaired it


def _of_unit(workspace: Workspace, remarks: ByPath, unit: Unit) -> Sequence[Remark]:
    return remarks.get(unit_path(workspace, unit), ())


def remark_on(workspace: Workspace, pair: Pair, block: Block, remark: str, suggestion: str = "") -> Remark:
    """Return a remark on one of the pair's blocks, to be stored with `update_remarks`.

    Raises `InputError` if it says nothing, or if the suggestion could not be written in the block's place.
    """
    suggestion = with_line_feeds(suggestion)
    if suggestion.strip() in ("", block.text.strip()):
        suggestion = ""
    if not (remark.strip() or suggestion):
        raise InputError("a remark needs some words, or a wording that differs from the text")
    if suggestion and block.editable and (fix := place_text(block, suggestion)):
        draft_some(block.source.path, [fix])
    link = pair.links_by_block[block]
    texts = wording(link)
    return Remark(
        unit_path(workspace, pair.unit),
        block.language,
        link.text("en"),
        link.text("zh"),
        link.side(block.language).index(block),
        sum(wording(earlier) == texts for earlier in pair.links[: pair.positions[link]]),
        remark.strip(),
        suggestion,
    )


def lapsed_remarks(plan: Plan) -> list[Remark]:
    """Return the remarks about the plan's units whose texts have changed."""
    units = [unit for unit in plan.units if remarks_of(plan.workspace, unit)]
    found, _ = plan.map_pairs(partial(_lapsed, plan.workspace), units)
    return [remark for some in found for remark in some]


def _lapsed(workspace: Workspace, pair: Pair) -> list[Remark]:
    stored = remarks_of(workspace, pair.unit)
    holding = {found.remark for found in locate(pair, stored)}
    return [remark for remark in stored if remark not in holding]
