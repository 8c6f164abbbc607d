"""style/invisible: finds characters that cannot be seen, and marks of a failed change of encoding."""

import re
import unicodedata
from collections.abc import Iterator

from reviewer.model import OPAQUE, Block, Edit, Link, Pair, Severity, Span
from reviewer.model.wording import say
from reviewer.rules.rule import Context, Example, Problem, Rule
from reviewer.rules.style.typos import Typo, report_typos
from reviewer.text.patterns import lazy_pattern
from reviewer.text.script import HAN, find_han

_LOST = "\ufffd"
_BREAKS = "\x0b\x85\u2028\u2029"
_JOINERS = "\u200c\u200d"
_DIRECTIONS = "\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
_INVISIBLE = lazy_pattern(
    f"([\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\u2060\ufeff{_LOST}{_BREAKS}{_JOINERS}{_DIRECTIONS}])\\1*+"
)
_NAMES = {
    name.template: name
    for name in (
        say("zero width space"),
        say("zero width non-joiner"),
        say("byte order mark"),
        say("control character"),
    )
}
_NEVER_JOINED = lazy_pattern(f"[\x00-\x7f\u2000-\u206f\u3000-\u303f\uff00-\uffef{HAN}]*")
# The known way to let Markdown open or close bold text beside Chinese punctuation.
_BESIDE_BOLD = re.compile(r"(?<=[^\w\s])\u200b\*\*\w|(?<=\w\*\*)\u200b[^\w\s]")
_RIGHT_TO_LEFT = lazy_pattern("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")


def check(pair: Pair, context: Context) -> Iterator[Problem]:
    for link, block in pair.own_blocks:
        if _INVISIBLE.search(block.text):
            yield from report_typos(link, block, _typos(link, block), context)


def _typos(link: Link, block: Block) -> Iterator[Typo]:
    needed = set(_DIRECTIONS if _RIGHT_TO_LEFT.search(block.text) else "")
    if link.message:  # what the msgid has, its translation may keep
        needed.update(*(side.text for side in link.en + link.zh if not side.editable))
    for found in _INVISIBLE.finditer(block.text):
        char, span = found[1], Span(*found.span())
        if char in needed or _is_deliberate(block, found):
            continue
        code = f"U+{ord(char):04X}"
        if char == _LOST:
            yield Typo(
                span,
                code,
                say("{code} stands for a character lost in a change of encoding; retype it", code=code),
            )
        else:
            name = "byte order mark" if char == "\ufeff" else unicodedata.name(char, "control character")
            edit = Edit(*span, " " if char in _BREAKS else "")
            yield Typo(
                span,
                code,
                say(
                    "invisible {code} ({name}); remove it",
                    code=code,
                    name=_NAMES.get(name.lower(), name.lower()),
                ),
                (edit,),
            )


def _is_deliberate(block: Block, found: re.Match[str]) -> bool:
    char, (start, end) = found[1], found.span()
    if char == "\u200b" and _BESIDE_BOLD.match(block.text, start):
        return True
    if char in _JOINERS:  # emoji and many scripts need them
        return not _NEVER_JOINED.fullmatch(block.text, max(start - 1, 0), end + 1)
    if block.prose[start] != OPAQUE:
        return False
    # In code it is a value, or a sample of output. Beside Chinese, it is what an input method left behind.
    return char in (_LOST, "\x1b") or (char < " " and not find_han(block.text, max(start - 1, 0), end + 1))


RULE = Rule(
    name="style/invisible",
    severity=Severity.WARNING,
    summary="A character that cannot be seen, or one lost in a change of encoding",
    reason=(
        "Zero-width spaces, byte order marks and control characters come in with pasted or "
        "machine-translated text. They split words for search, break commands that readers copy, and do "
        "not show in a review."
    ),
    check=check,
    invalid=(
        Example(en="The default values \u200b\u200bare listed below.\n"),
        Example(zh="先安装\ufeff驱动程序。\n"),
        Example(zh="先安装驱\ufffd程序。\n"),
    ),
    valid=(
        Example(en="Written for the \U0001f469\u200d\U0001f4bb in a hurry.\n"),
        Example(en="A bad byte is decoded as ``\ufffd``.\n"),
    ),
)
