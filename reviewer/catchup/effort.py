"""How much work a page is for a translator, in words."""

from collections.abc import Iterable
from dataclasses import dataclass

from msgspec import Struct

from reviewer.catchup.slots import needs_no_translator
from reviewer.catchup.tasks import Task, Wanted
from reviewer.catchup.todo import TaskFinder
from reviewer.engine.pipeline import Checker, Inspection
from reviewer.model import other
from reviewer.project.pairing import is_to_be_translated
from reviewer.text.words import HAN_PER_WORD, length_in_han


class Effort(Struct, frozen=True):
    to_translate: int = 0
    to_update: int = 0
    is_wanted: bool = True  # false for a lone page that the project does not mean to translate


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
        pair, lacks = found.pair, found.result.coverage.lacks
        if lacks and (page := pair.side(other(lacks))) and not pair.translated:
            is_wanted = bool(pair.side(lacks)) or is_to_be_translated(
                checker.workspace, page.source.path, lacks
            )
            blocks = page.blocks if is_wanted and lacks != pair.original else ()
            return Effort(sum(_words(b.text) for b in blocks if not needs_no_translator(b)), 0, is_wanted)
        tasks = TaskFinder(Wanted())(checker, found).tasks
        new, outdated = ([task for task in tasks if task.action == each] for each in ("translate", "update"))
        return Effort(words_in(new), words_in(outdated))
