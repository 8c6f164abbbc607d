"""style/garbled: words that are typed twice, and what a translation model leaves when it fails."""

import re
from collections.abc import Iterator

from reviewer.model import Block, Link, Pair, Severity, Span, other
from reviewer.model.blocks import VERBATIM_KINDS
from reviewer.model.wording import Text, say
from reviewer.rules.quoted import run_at
from reviewer.rules.rule import Context, Example, Problem, Rule
from reviewer.text.patterns import lazy_pattern
from reviewer.text.script import HAN, quote

# Chinese doubles many words on purpose, and English some. These it never does.
_DOUBLED = {
    "en": (
        "the the",
        "of of",
        "and and",
        "an an",
        "for for",
        "with with",
        "be be",
        "to to",
        "is is",
        "are are",
        "can can",
        "from from",
        "you you",
    ),
    "zh": (
        "可以可以",
        "如果如果",
        "需要需要",
        "我们我们",
        "进行进行",
        "通过通过",
        "使用使用",
        "然后然后",
        "但是但是",
        "因为因为",
        "或者或者",
        "以及以及",
    ),
}
_REPEATED = lazy_pattern(rf"(?=[{HAN}A-Za-z]{{2}})([^\x00\ufffc]{{2,40}}?)\1+")
_LOOP = 4  # times in a row
_PROBE = 3  # characters, and one more in English
_REACH = _LOOP * 40  # characters that the longest loop needs
_LONGEST = 5000
_UNKNOWN_TOKENS = ("<unk>", "<UNK>", "[UNK]")


def check(pair: Pair, _context: Context) -> Iterator[Problem]:
    # One search of the whole pair is quicker than one of each block.
    prose = "\n".join([block.prose for _, block in pair.own_blocks])
    has_doubles = any(words in prose for own in _DOUBLED.values() for words in own)
    for link, block in pair.own_blocks:
        if block.kind not in VERBATIM_KINDS and (found := _garbled(link, block, has_doubles)):
            span, message = found
            yield Problem(message, link, block, span, subject=block.text[span.start : span.end][:40])


def _garbled(link: Link, block: Block, has_doubles: bool) -> tuple[Span, Text] | None:
    if has_doubles and (span := _doubled_word(block)):
        return span, say("a word is typed twice in {text}", text=quote(block.text[slice(*span)]))
    if not (link.en and link.zh):
        return None  # without the other side, it may be sample data
    if ("unk>" in block.text or "UNK" in block.text) and (span := _unknown_token(link, block)):
        token = quote(block.text[slice(*span)])
        return span, say("{text} stands for a word that a translation model did not know", text=token)
    if (found := _repeat(block)) and not any(map(_repeat, link.side(other(block.language)))):
        count = len(found[0]) // len(found[1])
        return Span(*found.span()), say(
            "{text} stands {count} times in a row", text=quote(block.text[slice(*found.span(1))]), count=count
        )
    return None


def _doubled_word(block: Block) -> Span | None:
    prose = block.prose
    for words in _DOUBLED[block.language]:
        if (at := prose.find(words)) >= 0:
            around = prose[at - 1 : at] + prose[at + len(words) :][:1]
            if block.language == "zh" or not around.strip():
                return Span(at, at + len(words))
    return None


def _unknown_token(link: Link, block: Block) -> Span | None:
    """Return the place of a model's token for an unknown word, unless the text is about that token."""
    for token in _UNKNOWN_TOKENS:
        if (at := block.text.find(token)) >= 0 and "unk" not in link.text(other(block.language)).lower():
            run = run_at(block, at)
            return None if run and block.prose[at] != block.text[at] else Span(at, at + len(token))
    return None


def _repeat(block: Block) -> re.Match[str] | None:
    """Return a phrase that loops, or a whole label that is one Chinese word twice."""
    prose = block.prose[:_LONGEST]
    prose = prose.lower() if prose.isascii() else prose  # other letters may change their length
    half = len(prose) // 2
    if prose[:half] == prose[half:].lstrip() or prose[: half + 1] == prose[half:] + " ":
        return _REPEATED.fullmatch(prose if not prose.isascii() else f"{prose} ")
    # A loop fills the end of its text, so a few characters from there are enough to rule out most texts.
    at = len(prose) * 3 // 4
    probe, start = prose[at : at + _PROBE + prose.isascii()], max(at - _REACH, 0)
    if (
        prose.count(probe, start, at + _REACH) < _LOOP
        or not probe.strip()
        or "\x00" in probe
        or "\ufffc" in probe
    ):
        return None
    loops = (found for found in _REPEATED.finditer(prose) if len(found[0]) >= _LOOP * len(found[1]))
    return next((found for found in loops if len(set(found[1])) > 2), None)


RULE = Rule(
    name="style/garbled",
    severity=Severity.WARNING,
    summary="A word is typed twice, a phrase loops, or a model's <unk> is left in",
    reason=(
        "A word is easily pasted twice. A translation model that fails repeats one phrase many times, or "
        "writes `<unk>` for a word that it does not know. A repeat that both languages have is left alone."
    ),
    check=check,
    invalid=(
        Example(en="Open the the lid.\n"),
        Example("Settings", "设置设置", ".po"),
        Example("Close the lid, then wait.", "盖上盖子，然后等待，然后等待，然后等待，然后等待，然后等待。"),
        Example("Turn the crank.", "转动<unk>。", ".md"),
    ),
    valid=(
        Example("Think it over.", "请再考虑考虑。"),
        Example("Test test", "测试测试", ".po"),
        Example("A rare word becomes `<unk>`.", "生僻词会变成 <unk>。", ".md"),
    ),
)
