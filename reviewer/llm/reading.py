"""Has a model read pairs of texts for mistranslations."""

from collections.abc import Sequence
from typing import NamedTuple

from reviewer.llm.asking import Asker
from reviewer.llm.protocol import Prompt, Question, object_schema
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
        each: questions[each].again(first.fault) for each, first in said.items() if first and first.fault
    }
    said.update(zip(again, asker.ask(PROMPT, list(again.values()), again=True), strict=True))
    failures = asker.failures
    if unread := [(each, last.fault) for each, last in said.items() if last and last.fault]:
        (first, fault), more = unread[0], len(unread) - 1
        which = f"this text and {more:,} more" if more else "this text"
        message = f"the model has not read {which}: {fault}; try another model, or --model-refresh"
        failures.append(Failure(first.path, first.line, message))
    return {each: last.answer for each, last in said.items() if last and last.answer is not None}, failures
