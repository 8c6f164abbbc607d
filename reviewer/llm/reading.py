"""Has a model read pairs of texts for mistranslations."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from reviewer.llm.asking import Asker
from reviewer.llm.protocol import Prompt, Question, Said, object_schema
from reviewer.model import Failure
from reviewer.rules.objections import Objection

_TASK = """
You check translations of technical documentation. Each item has one passage in English ("en") and in
Chinese ("zh"), with its markup. Report only faults that would mislead a reader: a meaning that is wrong or
reversed, a wrong condition, subject or object, or a statement that one side lacks. Do not report style,
word order, punctuation, markup, link targets, or a free translation that is true. Most items have no fault:
give those an empty list. If you are not sure, do not report it.

For each fault give "quote": the shortest words at fault, copied exactly from the translation, and enough of
them to be found only once in it. The translation is the Chinese, unless the item's "translation" is "en".
Give "reason": one short English sentence. Give "suggestion": the words to write in the place of the quote,
in its language and with its markup.
"""
_MOST_NAMED = 20
_TEXT = {"type": "string"}
PROMPT = Prompt(
    _TASK,
    "faults",
    tuple[Objection, ...],
    {"type": "array", "items": object_schema({"quote": _TEXT, "reason": _TEXT, "suggestion": _TEXT})},
    [{"quote": "...", "reason": "...", "suggestion": "..."}],
)


class Passage(NamedTuple):
    """Two texts that should say the same. `path` and `line` are for messages, and are not sent."""

    en: str
    zh: str
    path: str
    line: int | None
    english_is_translation: bool = False


def read(
    asker: Asker, passages: Sequence[Passage]
) -> tuple[dict[Passage, Sequence[Objection]], list[Failure]]:
    """Return the objections to each passage that the model has read, and why it has not read the others."""
    questions = {
        each: Question(
            each.path, {"en": each.en, "zh": each.zh, "translation": "en" * each.english_is_translation}
        )
        for each in passages
    }
    said = dict(zip(questions, asker.ask(PROMPT, list(questions.values())), strict=True))
    again = {
        each: questions[each].again(first.fault)
        for each, first in said.items()
        if first and first.fault and not first.declined
    }
    said.update(zip(again, asker.ask(PROMPT, list(again.values()), again=True), strict=True))
    objections = {each: last.answer for each, last in said.items() if last and last.answer is not None}
    return dict(objections), [*asker.failures, *_unread(said)]


def _unread(said: Mapping[Passage, Said[tuple[Objection, ...]] | None]) -> Iterator[Failure]:
    """Yield a failure for each text that the model has not read, or one for many with the same fault."""
    by_fault = defaultdict(list)
    for passage, last in said.items():
        if last and last.fault:
            by_fault[last].append(passage)
    for last, passages in by_fault.items():
        named = passages if last.declined and len(passages) <= _MOST_NAMED else passages[:1]
        which = "this text" if named == passages else f"this text and {len(passages) - 1:,} more"
        advice = "ignore meaning/model here" if last.declined else "--model-refresh"
        message = f"the model has not read {which}: {last.fault}; try another model, or {advice}"
        yield from (Failure(each.path, each.line, message) for each in named)
