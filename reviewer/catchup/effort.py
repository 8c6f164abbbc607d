"""How much work a page is for a translator, in words."""

from collections.abc import Iterable
from dataclasses import dataclass

from msgspec import Struct

from reviewer.catchup.slots import needs_no_translator
from reviewer.catchup.tasks import Task, Wanted
from reviewer.catchup.todo import TaskFinder
from reviewer.engine.pipeline import Checker, Inspection
from reviewer.model import LANGUAGES, Pair, other
from reviewer.project.pages_kind import PageKind, kind_of_page
from reviewer.project.pairing import catalogues_of
from reviewer.rules.drift.untranslated import left_in_the_original
from reviewer.text.words import HAN_PER_WORD, length_in_han


class Effort(Struct, frozen=True):
    to_translate: int = 0
    to_update: int = 0
    left: int = 0  # links with both sides, of which one is only a copy of the other
    kind: PageKind | None = None
    catalogue: str | None = None  # the one that translates this page


def _words(text: str) -> int:
    return round(length_in_han(text) / HAN_PER_WORD)


def words_in(tasks: Iterable[Task]) -> int:
    """Return the words that a translator must read, with Chinese counted as the English that it makes."""
    worded = (task.source for task in tasks if task.action != "copy")
    return sum(_words(source.text) for source in worded if source and source.kind != "code")


@dataclass(frozen=True)
class EffortFinder:
    """Measures a unit while its pair is in memory for the check."""

    kind = Effort

    def __call__(self, checker: Checker, found: Inspection) -> Effort:
        pair, workspace, coverage = found.pair, checker.workspace, found.result.coverage
        kinds = [kind_of_page(workspace, path) for path in pair.unit.paths]
        kind = "generated" if "generated" in kinds else kinds[0]
        if pair.in_catalogue:
            return Effort(catalogue=catalogues_of(workspace, pair.unit.paths[0])[0])
        if not pair.translated:
            page = (
                pair.side(other(coverage.lacks))
                if coverage.lacks and coverage.lacks != pair.original
                else None
            )
            blocks = page.blocks if page else ()
            return Effort(sum(_words(b.text) for b in blocks if not needs_no_translator(b)), kind=kind)
        tasks = TaskFinder(Wanted())(checker, found).tasks
        new, outdated = ([task for task in tasks if task.action == each] for each in ("translate", "update"))
        return Effort(words_in(new), words_in(outdated), _links_left(pair), kind)


def _links_left(pair: Pair) -> int:
    left = {block for side in LANGUAGES for run in left_in_the_original(pair, side) for block in run}
    return sum(not left.isdisjoint(link.en + link.zh) for link in pair.aligned) if left else 0
