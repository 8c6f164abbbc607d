"""Tells a translation from the other things that a model writes. The rules of `apply` come after this."""

import re
from collections import Counter

from reviewer.model import LANGUAGE_NAMES, Block, RunKind, other
from reviewer.model.blocks import VERBATIM_KINDS
from reviewer.text.script import count_han, quote, simplified, unwrap
from reviewer.text.words import ends_a_sentence, length_in_han, words

_TALK = re.compile(
    r"(?i)\A\W*(?:(?:sure|certainly|of course|okay)[,!]|here(?: is|'s|’s| are)\b[^.:]{0,40}translat"
    r"|(?:the )?(?:\w+ )?translation(?: is)?:|(?:i'm |i am )?sorry,"
    r"|i (?:cannot|can't|am unable to) (?:help|tra)"
    r"|(?:好的|当然|没问题)[，,！!]|(?:以下|下面|这)是[^。：:]{0,20}(?:翻译|译文)|(?:中文)?(?:翻译|译文)(?:如下|结果)?[：:]"
    r"|抱歉[，,]|我(?:无法|不能)(?:翻译|帮))"
    r"|\bas an ai\b|\bhope this helps|\blet me know if|\b(?:i have|i've|i) (?:translated|kept the)"
    r"|作为(?:一个)?(?:\s*AI|人工智能)|希望[^。]{0,12}有所?帮助|(?:如有|如果|如需)[^。]{0,20}告诉我|我已?(?:保留|翻译)了"
)
# A source with such words may truly translate into one of the phrases above.
_TALKS_ITSELF = re.compile(
    r"(?i)translat|\b(?:sure|certainly|of course|ok|okay|sorry|ai|hopes?|hopefully|me|i|well|right)\b"
    r"|翻译|译文|好的|当然|没问题|抱歉|对不起|人工智能|希望|我"
)
_ACTIVE = re.compile(
    r"""(?i)<[a-z][\w.-]*|\b(?:https?|ftp)://[\w.@-]*[a-z0-9]|\bjavascript:|\{[{%]|```|\son\w+="""
)
_VERBATIM = (RunKind.LITERAL, RunKind.MATH, RunKind.PLACEHOLDER)
_WORD = re.compile(r"(?<![\w.-])[A-Za-z][a-z]+(?![A-Za-z0-9_-])")
_STOPS_SHORT = re.compile(r"[\w,，、]\Z")

# Lengths are counted in Chinese characters, and compared with the source's.
_SHORTEST, _LONGEST = 0.35, 2.2
_SHORTEST_UNFINISHED = {"en": 0.8, "zh": 0.55}  # by the source's language: English comes out shorter
_SLACK = 15


def refusal(answer: str, source: Block, current: str | None = None) -> str | None:
    """Return why an answer is no translation of the source, or None if it may be one."""
    answer, known = answer.strip(), f"{source.text}\n{current or ''}"
    if not answer or (words(source.text) and not words(answer)):
        return "the answer is empty"
    if added := [each for each in _ACTIVE.findall(answer) if each.lower() not in known.lower()]:
        return f"the answer adds {quote(added[0])}, which the original does not have"
    if (talk := _TALK.search(simplified(answer))) and not _TALKS_ITSELF.search(simplified(source.text)):
        return f"the answer has chatter ({quote(talk[0])}); give only the translation"
    if source.kind not in VERBATIM_KINDS and _is_untranslated(answer, source):
        return f"the answer is not translated into {LANGUAGE_NAMES[other(source.language)]}"
    length, expected = length_in_han(answer), length_in_han(source.text)
    if length > _LONGEST * expected + _SLACK:
        return "the answer says much more than the original; give only the translation, with no chatter"
    unfinished = ends_a_sentence(source.text.rstrip()) and _STOPS_SHORT.search(answer)
    least = _SHORTEST_UNFINISHED[source.language] if unfinished else _SHORTEST
    if expected > _SLACK and length < least * expected:
        return "the answer is cut off: it says much less than the original"
    return None


def lost_code(answer: str, source: Block, current: str | None = None) -> str | None:
    """Return a reason if an answer lacks the source's inline code, which only a person may leave out."""
    texts = (unwrap(source.text_of(run)) for run in source.runs if run.kind in _VERBATIM)
    kept = (text for text in texts if text.isascii() and (not current or text in unwrap(current)))
    lost = next((text for text in kept if text not in unwrap(answer)), None)
    return f"the answer lacks {quote(lost)}, which must stay as it is" if lost else None


def _is_untranslated(answer: str, source: Block) -> bool:
    if source.language == "zh":
        prose = count_han(source.prose)
        return count_han(answer) - (count_han(source.text) - prose) > prose / 3
    # Names such as "GitHub" and "API" stay as they are, and are no `_WORD`.
    english = _WORD.findall(source.prose)
    if not count_han(answer):
        return bool(english) or answer.split() != source.text.split()
    small = Counter(word for word in english if word.islower())
    outside_prose = Counter(_WORD.findall(source.text)) - Counter(english)
    left = (small & (Counter(_WORD.findall(answer)) - outside_prose)).total()
    return left > max(5, small.total() * 0.6)
