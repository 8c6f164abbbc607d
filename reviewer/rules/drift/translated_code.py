"""Keys, values and options that readers type, and that were translated. Part of drift/literal."""

import re

from reviewer.model import Block, Kind, Link, Pair, RunKind, Severity, Span
from reviewer.rules.drift.difference import Difference
from reviewer.rules.facts import MOST_COMPARED, OPTION, Side, is_variable, typed_words
from reviewer.rules.rule import Context, Fact
from reviewer.text.patterns import lazy_pattern
from reviewer.text.script import HAN

_ALL_CHINESE = lazy_pattern(rf"(?:--)?[{HAN}]+(?:[-_.][{HAN}]+)*")
_CHINESE_OPTION = lazy_pattern(rf"(?<=[ \n])--[{HAN}]+")


def translated_code(pair: Pair, context: Context, link: Link, en: Side, zh: Side) -> Difference | None:
    """Return the code spans that stand in Chinese for what is surely typed in English."""
    if "--" in zh.prose and (options := _translated_options(en, zh)):
        return options
    chinese = [fact for fact in _spans(zh) if _ALL_CHINESE.fullmatch(fact.key) and fact.key not in en.text]
    english = [fact for fact in _spans(en) if not zh.mentions(fact.key)] if chinese else []
    if len(english) != len(chinese):
        return None
    for original, translation in zip(english, chinese, strict=True):
        if _is_typed(original.key) or (
            original.key.islower() and not link.message and original.key in context.memo(_settings, pair)
        ):
            return Difference([original], [translation], Severity.WARNING)
    return None


def _is_typed(code: str) -> bool:
    names_a_style = code.endswith(("case", "Case"))  # such as "snake_case"
    return (
        code in ("true", "false", "null")
        or (bool(OPTION.match(code)) and " " not in code)
        or (is_variable(code) and not names_a_style)
    )


def _spans(side: Side) -> list[Fact]:
    runs = list(side.runs(RunKind.LITERAL))[:MOST_COMPARED]
    return [Fact(block, run.span, block.text_of(run)) for block, run in runs]


def _settings(pair: Pair) -> set[str]:
    """Return the keys and values in the Chinese page's blocks of code."""
    blocks = (block for block in (pair.zh.blocks if pair.zh else ()) if block.kind is Kind.CODE)
    return {word for block in blocks for word in typed_words(block.text)}


def _in_prose(pattern: re.Pattern[str], blocks: tuple[Block, ...]) -> list[Fact]:
    return [Fact(b, Span(*found.span()), found[0]) for b in blocks for found in pattern.finditer(b.prose)]


def _translated_options(en: Side, zh: Side) -> Difference | None:
    """Return the options of a command outside code marks, if their dashes now stand before Chinese."""
    english = [fact for fact in _in_prose(OPTION, en.blocks) if fact.key not in zh.text]
    # Where such an option ends is not known, so its role keeps it from being replaced.
    chinese = [fact._replace(role="zh") for fact in _in_prose(_CHINESE_OPTION, zh.blocks)]
    return Difference(english, chinese, Severity.WARNING) if english and chinese else None
