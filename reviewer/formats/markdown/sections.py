"""Splits a page that holds both languages, under headings such as `## en-US` and `## 中文`."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from reviewer.model import LANGUAGES, Block, Document, Kind, Language, Span, other
from reviewer.text.locales import CHINESE_CODE, ENGLISH_CODE, THIRD_CODE
from reviewer.text.patterns import lazy_pattern
from reviewer.text.script import count_han
from reviewer.text.words import COMMONEST_ENGLISH

_ENGLISH = rf"{ENGLISH_CODE}|english(?: version)?|英文版?"
_CHINESE = rf"{CHINESE_CODE}|(?:simplified )?chinese(?: version)?|(?:简体)?中文(?:版|说明)?"
_THIRD = rf"(?=\w\w[-_]){THIRD_CODE}|繁[體体]中文|日本語|한국어|español|français|deutsch|português|русский"
_TITLE = lazy_pattern(rf"(?i)\W*(?:(?P<en>{_ENGLISH})|(?P<zh>{_CHINESE})|{_THIRD})\W*")
_may_have_english = re.compile(rf"(?im)^#+ [^\w\n]*(?:{_ENGLISH})[^\w\n]*$").search
_HEADING_OR_FENCE = re.compile(
    r"(?m)^(?P<level>#{1,6}) +(?P<title>.*)|^ *(?P<fence>`{3,}|~{3,})(?s:.*?)(?:^ *(?P=fence)|\Z)"
)
_FRONT_MATTER = re.compile(r"(?s)---\n.*?\n---\n")


class Section(NamedTuple):
    """The text under one language's heading, without that heading."""

    language: Language | None  # None is a third one
    span: Span


def language_sections(text: str) -> list[Section]:
    """Return the sections in order, or none unless the page is one text given in both languages."""
    if not _may_have_english(text):
        return []
    sections = list(_sections(text))
    en, zh = (
        _prose("\n".join(text[slice(*span)] for its, span in sections if its == language))
        for language in LANGUAGES
    )
    if not {section.language for section in sections}.issuperset(LANGUAGES):
        return []
    # A page about languages has such headings too. It has more to say, and says it all in one language.
    front_matter = _FRONT_MATTER.match(text)
    own = sum(_size(_prose(text[slice(*span)])) for _, span in sections)
    rest = _size(_prose(text[front_matter.end() if front_matter else 0 :])) - own
    one_language = _is_chinese(en) or not count_han(zh)
    return sections if rest <= (0 if one_language else own) else []


def _is_chinese(text: str) -> bool:
    return count_han(text) > 4 + 2 * len(COMMONEST_ENGLISH.findall(text))


def _size(text: str) -> int:
    return len("".join(text.split()))


def _prose(text: str) -> str:
    return _HEADING_OR_FENCE.sub("", text)


def _sections(text: str) -> Iterator[Section]:
    """Yield each section. It ends at the next heading of its level, unless the first holds such headings."""
    headings = [found for found in _HEADING_OR_FENCE.finditer(text) if found["level"]]
    titles = {at: title for at, found in enumerate(headings) if (title := _TITLE.fullmatch(found["title"]))}
    if len(titles) < 2:
        return
    first, second, *_ = titles
    level = len(headings[first]["level"])
    is_flat = any(len(heading["level"]) <= level for heading in headings[first + 1 : second])
    ends = [
        at for at, each in enumerate(headings) if at in titles or not (is_flat or len(each["level"]) > level)
    ]
    stops = [*(headings[at].start() for at in ends[1:]), len(text)]
    for at, stop in zip(ends, stops, strict=True):
        if title := titles.get(at):
            language = next((each for each in LANGUAGES if title[each]), None)
            yield Section(language, Span(headings[at].end(), stop))


def split_page(page: Document, sections: Sequence[Section]) -> tuple[Document, Document]:
    """Return the English and the Chinese of a page. Blocks that they share belong to neither."""

    def language_at(offset: int) -> Language | None:
        at = bisect_right(sections, offset, key=lambda section: section.span.start) - 1
        return sections[at].language if at >= 0 and offset < sections[at].span.end else None

    blocks: dict[Language, list[Block]] = {"en": [], "zh": []}
    for block in page.blocks:
        if language := language_at(block.span.start):
            blocks[language].append(replace(block, language=language))
    # Code that follows both texts is the example that they describe.
    first, *_, last = (section.language for section in sections if section.language)
    del blocks[last][
        len(blocks[last]) - max(_closing_code(blocks[last]) - _closing_code(blocks[other(last)]), 0) :
    ]
    en, zh = (
        replace(
            page,
            language=side,
            blocks=tuple(blocks[side]),
            flaws=tuple(flaw for flaw in page.flaws if (language_at(flaw.span.start) or first) == side),
            comments=tuple(span for span in page.comments if (language_at(span.start) or first) == side),
        )
        for side in LANGUAGES
    )
    return en, zh


def _closing_code(blocks: Sequence[Block]) -> int:
    """Return how many blocks of code stand at the end."""
    return next((at for at, block in enumerate(reversed(blocks)) if block.kind is not Kind.CODE), len(blocks))
