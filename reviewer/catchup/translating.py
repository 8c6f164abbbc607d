"""Asks a language model for the translations of tasks."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rapidfuzz.distance import LCSseq

from reviewer.catchup.slots import Slot, Translation, needs_no_translator
from reviewer.catchup.tasks import Task
from reviewer.llm.asking import Asker
from reviewer.llm.protocol import Prompt, Question, Said
from reviewer.llm.refusals import lost_code, refusal
from reviewer.llm.server import Server
from reviewer.model import Block, InputError, Kind, Link, other
from reviewer.text.script import unwrap
from reviewer.text.words import words

_TASK = """
You translate technical documentation. For each item, translate "source" into the language named by "into".
Translate all of it, and add nothing: no comment, no note, no quotation marks or code fence around it.

The source is one block of a page, of the given "kind" and "markup". Keep its inline markup, code, link
targets, placeholders, numbers and cell separators exactly. Add no bullet, heading mark or blank line. In
code, translate only the comments. In reStructuredText, put a space between inline markup and Chinese text.

If the item has "current", that is the translation so far. Change as few of its words as will make it say
just what the source says, and keep its line breaks. If nothing needs to change, give it back as it is.
"change" shows how the source was edited, as [-removed-] and {+added+}, and "notes" say what a check found.
"rest" is more of the translation so far, which will be deleted: take over all of it that the source says.

Use the translations in "glossary". Follow the wording of "memory", which holds earlier translations of
similar texts. "before" and "after" are the neighbouring texts, only to be read: do not translate them.
"""
PROMPT = Prompt(_TASK, "translation", str, {"type": "string"}, "...")

_MARKUP = {"rst": "reStructuredText", "markdown": "Markdown", "plain": "plain text"}
_NEIGHBOUR_CHARACTERS = 300
_MOST_MATCHES = 2


class Brief(NamedTuple):
    """A translation brief: a task, its slot, and what the model is told of it."""

    task: Task
    slot: Slot
    question: Question

    def judge(self, said: Said[str], force: bool = False) -> str | None:
        """Return why what the model said cannot be the answer, before the rules of `apply` see it.

        With `force`, any whole translation will do.
        """
        if said.answer is None:
            return said.fault
        assert self.slot.source, "a removal is never asked about"
        current = self.slot.link.text(self.task.language)
        if self.is_unchanged(said.answer) and current != self.slot.source.text:
            return None
        if (reason := refusal(said.answer, self.slot.source, current)) or force:
            return reason
        return lost_code(said.answer, self.slot.source, current) or self._needless_rewrite(said.answer)

    def is_unchanged(self, answer: str) -> bool:
        return self.task.current is not None and unwrap(answer) == unwrap(self.task.current)

    def _needless_rewrite(self, answer: str) -> str | None:
        """Return a reason if a few words of the original changed, and most of the translation did."""
        task, link = self.task, self.slot.link
        if not (task.change and task.current and task.source) or len(link.en + link.zh) > 2:
            return None
        is_small = 4 * len(words(task.change.changed)) < len(words(task.source.text))
        old = words(task.current)
        if is_small and len(old) >= 30 and 3 * LCSseq.similarity(old, words(answer)) < len(old):
            return "the answer rewrites the whole text; change only what the original changed"
        return None


def briefs_for(translation: Translation, tasks: Sequence[Task]) -> Iterator[Brief]:
    """Yield a brief for each of the tasks that still has its slot in the translation."""
    slots = {slot.id: slot for slot in translation.slots}
    by_source = {slot.source: slot for slot in translation.slots}
    blocks = [block for block in translation.original.blocks if not needs_no_translator(block)]
    around = dict(zip(blocks, zip([None, *blocks], [*blocks[1:], None], strict=False), strict=False))
    rest: dict[Link, list[str]] = {}
    removals = {task.id for task in tasks if task.action == "remove"}
    for left_over in (slot for slot in translation.slots if slot.id in removals):
        rest.setdefault(left_over.link, []).append(left_over.block.text)
    for task in tasks:
        if slot := slots.get(task.slot_id):
            neighbours = [by_source.get(block) if block else None for block in around.get(slot.block, ())]
            question = _question(translation, task, slot, neighbours, rest.get(slot.link, []))
            yield Brief(task, slot, question)


def _question(
    translation: Translation, task: Task, slot: Slot, neighbours: Sequence[Slot | None], rest: list[str]
) -> Question:
    source, target = other(task.language), task.language
    beside = {name: each for name, each in zip(("before", "after"), neighbours, strict=False) if each}
    texts = {
        "into": "English" if target == "en" else f"{task.script.capitalize()} Chinese",
        "markup": _MARKUP[translation.original.markup],
        "kind": "table row" if slot.block.kind is Kind.ROW else slot.block.kind.value,
        "used_in": slot.link.message and slot.link.message.context,
        "glossary": [{"en": term.en, "zh": term.zh} for term in task.terms],
        **{name: _excerpt(each.source, name) for name, each in beside.items()},
        "change": task.change and str(task.change),
        "source": slot.block.text,
        "current": task.current if task.current != slot.block.text else None,
        "rest": rest,
    }
    # These change as other answers are written, which must not make a second run pay again.
    context = {
        "memory": [
            {side: getattr(m, side) for side in (source, target)} for m in task.memory[:_MOST_MATCHES]
        ],
        **{f"{name}_translated": _excerpt(each.current, name) for name, each in beside.items()},
        "notes": list(map(str, task.reasons)),
    }
    return Question(task.path, texts, context, [*beside, *(f"{name}_translated" for name in beside)])


def _excerpt(block: Block | None, side: str) -> str:
    """Return the end of a neighbour that is nearest to the task's text."""
    text = unwrap(block.text) if block else ""
    return text[-_NEIGHBOUR_CHARACTERS:] if side == "before" else text[:_NEIGHBOUR_CHARACTERS]


def translate_one(server: Server, translation: Translation, task: Task) -> str:
    """Return the model's translation for one task, for a person to edit. It prints and writes nothing.

    A refused answer is asked for once more. Raises `InputError` if that fails too, or if the server does.
    """
    brief = next(briefs_for(translation, [task]), None)
    if not (brief and brief.slot.source):
        raise InputError("there is no text here to translate")
    asker, question = Asker(server, quiet=True), brief.question
    for _ in range(2):
        if not (said := asker.ask(PROMPT, [question])[0]):
            raise InputError(asker.failures[0].message)
        if not (reason := brief.judge(said)):
            return said.answer or ""
        if said.declined:
            raise InputError(f"there is no answer: {reason}")
        question = brief.question.again(reason, said.answer)
    raise InputError(f"the model's answer was refused: {reason}")
