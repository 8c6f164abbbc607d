"""Gives the review rule the stored remarks, and makes new ones."""

from collections.abc import Iterator
from contextlib import ExitStack, suppress
from functools import partial

from reviewer.engine.families import Prepared
from reviewer.engine.plan import Plan
from reviewer.fixes import place_text
from reviewer.model import Block, InputError, Pair
from reviewer.model.remarks import Remark, StoredRemarks
from reviewer.model.source import with_line_feeds
from reviewer.project.decisions import unit_path
from reviewer.project.record_files import read_if_there
from reviewer.project.records import all_remarks, remarks_of
from reviewer.project.remarks import ByPath, RemarksFile
from reviewer.project.workspace import Workspace
from reviewer.project.writing import draft_some
from reviewer.rules.review.remark import locate, wording


class _Remarks(Prepared):
    """Gives today's remarks. Its `resource` holds those where a branch began."""

    def resources(self, workspace: Workspace, pair: Pair) -> Iterator[object]:
        with suppress(InputError):  # it was damaged while a session was open, which says so
            yield StoredRemarks(remarks_of(workspace, pair.unit))

    def before_branch(self) -> Prepared:
        return _OldRemarks(self.resource)


class _OldRemarks(Prepared):
    def resources(self, workspace: Workspace, pair: Pair) -> Iterator[object]:
        assert isinstance(self.resource, dict), "`prepare` reads them for every branch"
        yield StoredRemarks(self.resource.get(unit_path(workspace, pair.unit), ()))


def prepare(plan: Plan, _: ExitStack) -> Prepared:
    workspace, old = plan.workspace, ByPath()
    all_remarks(workspace)  # a damaged file is one failure, not one for each page
    if plan.since:
        with suppress(InputError):  # the branch repaired the file
            old = RemarksFile(
                workspace, read_if_there(plan.since.then.files, workspace.remarks_path)
            ).by_path()
    return _Remarks(old, key="")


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
