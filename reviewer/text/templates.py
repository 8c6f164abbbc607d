"""Translates a finished English message, by finding the templates that it was made from.

A finding's message stays English in stored files and in formats for programs, so it is translated
only where it is shown. A message that no template explains in full is left as it is.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, partial

from reviewer.text.messages import tr
from reviewer.text.script import HAN

# A quotation ends at a quote that stands before a space, a mark or the end.
_QUOTATION = re.compile(r'(?<![^\s(])".+?"(?=[\s,;:)?]|\.?$)|(?<![^\s(])""(?![^\s,;:)])')
_FIRST_MASK = 0xF0000  # a private use area
_MASK = re.compile(f"[{chr(_FIRST_MASK)}-{chr(_FIRST_MASK + 999)}]")
_PLACEHOLDER = re.compile(r"\{(\w+)\}")
_PROSE = re.compile(r"[a-z]{2} | [a-z]{2}|[,;] ")
_NUMBER_WITH_UNIT = re.compile(r"[\d.,]+ \w+")
_FOREIGN = f"[^\\s{HAN}\u3000-\u303f\uff00-\uffef]"
_UNSPACED = re.compile(f"(?<=[{HAN}])(?={_FOREIGN})|(?<={_FOREIGN})(?=[{HAN}])")
_STATEMENT_NAMES = ("message", "rest")
_WORD_NAMES = ("language", "other", "count")
_LONGEST = 400
_CACHED = 4096


def _by_own_words(templates: Iterable[str]) -> dict[str, list[str]]:
    """Return each template's fixed words and names in turn. Those with the most fixed words come first."""
    ordered = sorted(templates, key=lambda template: -len(_PLACEHOLDER.sub("", template)))
    return {template: _PLACEHOLDER.split(template) for template in ordered}


class Templates:
    """A message is a statement. Only the `_STATEMENT_NAMES` hold others, which keeps clauses apart."""

    def __init__(self, statements: Iterable[str], phrases: Iterable[str]) -> None:
        self._statement = lru_cache(_CACHED)(partial(self._explain, _by_own_words(statements)))
        self._phrase = lru_cache(_CACHED)(partial(self._explain, _by_own_words(phrases)))

    def translate(self, message: str) -> str:
        quotations: list[str] = []

        def mask(found: re.Match[str]) -> str:
            quotations.append(found[0])
            return chr(_FIRST_MASK + len(quotations) - 1)

        masked = _QUOTATION.sub(mask, message)
        if len(masked) > _LONGEST or _MASK.search(message) or not (translated := self._statement(masked)):
            return message
        spaced = _UNSPACED.sub(" ", translated)
        return _MASK.sub(lambda found: quotations[ord(found[0]) - _FIRST_MASK], spaced)

    def _explain(self, templates: dict[str, list[str]], text: str) -> str | None:
        for template, parts in templates.items():
            if text.startswith(parts[0]) and text.endswith(parts[-1]):
                for values in self._values(text[len(parts[0]) :], parts[1:]):
                    return tr(template, **values)
        return None

    def _values(self, text: str, parts: Sequence[str]) -> Iterator[dict[str, str]]:
        """Yield each way to fill the placeholders. `parts` has names and fixed words in turn."""
        if not parts:
            yield from [] if text else [{}]
            return
        name, words, *rest = parts
        ends = (
            (found.start() for found in re.finditer(re.escape(words), text))
            if rest
            else [len(text) - len(words)]
        )
        for end in ends:
            if end > 0 and text.startswith(words, end) and (value := self._value(name, text[:end])):
                yield from ({name: value} | later for later in self._values(text[end + len(words) :], rest))

    def _value(self, name: str, text: str) -> str | None:
        if name in _STATEMENT_NAMES:
            return self._statement(text)
        if name in _WORD_NAMES and " " in text:
            return None
        if name == "quotation":
            return text if _MASK.fullmatch(text) else None
        is_data = not _PROSE.search(text) or _NUMBER_WITH_UNIT.fullmatch(text)
        return self._phrase(text) or (text if is_data else None)
