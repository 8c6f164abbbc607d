"""What a name, a number and an address are. Drift, history and the API rules all ask here."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from reviewer.model import Block, Run, RunKind
from reviewer.text.script import unwrap
from reviewer.text.words import compact, half_width, squash

MOST_COMPARED = 50
"""Of a link's odd facts, where each is held against each: a generated block may have thousands."""

CAPITALISED_NAME = re.compile(r"(?<![\w.-])[A-Za-z]\w*?[A-Z_0-9](?:\w|[.-](?=[A-Z0-9]))*", re.ASCII)
"""A word of English prose that has a capital, a digit or an underscore after its first letter."""
LATIN_NAME = re.compile(
    r"(?<![A-Za-z0-9_])(?![a-z]++(?![A-Z0-9_]|\.[A-Za-z_]))"
    r"_{0,2}[A-Za-z][A-Za-z0-9_]*+(?:\.[A-Za-z_][A-Za-z0-9_]*+)*+"
)
"""Any word but an ordinary one in small letters. It keeps its module or its suffix: "os.path"."""
OPTION = re.compile(r"(?<![\w-])--[a-z][a-z0-9-]+", re.ASCII)

_IDENTIFIER = re.compile(r"[A-Za-z0-9]_[A-Za-z0-9]|^__\w|^[a-z]{2,}[A-Z][a-z]|[a-z]{2}\.[a-z]{2}")
_CODE_NAME = re.compile(r"[A-Za-z][-.]?\d|[A-Za-z]\.[A-Za-z]|^[a-z]+[A-Z]|^--\w")
_WORD = re.compile(r"\w+", re.ASCII)
_PHRASE = re.compile(r"[A-Za-z]+(?:\s[A-Za-z]+)+")
# In a block of code: a key before ":" or "=", a value after one or after an option, or a string.
_TYPED = re.compile(
    r"""(?<![\w./-])([\w.-]++)(?=["']?[ \t]*[:=](?!//))"""
    r"""|(?:[:=][ \t]*|--[\w-]++ +|["'])([\w.-]++)(?![/\w]| \w)""",
    re.ASCII,
)


def is_identifier(word: str) -> bool:
    """Return whether a word is surely code, such as "max_size", "maxSize" or "os.path", but not "iPhone"."""
    return bool(_IDENTIFIER.search(word))


def is_variable(text: str) -> bool:
    """Return whether a whole text is one identifier that starts with a small letter, as a key does."""
    return text[:1].islower() and bool(_WORD.fullmatch(text)) and (is_identifier(text) or not text.islower())


def is_python_name(code: str) -> bool:
    """Return whether a piece of code is only a name, such as "shop.pay()". It must have three letters."""
    name = code.removesuffix("()")
    return len(name) > 2 and name.isascii() and name.replace(".", "_").isidentifier()


def is_never_translated(name: str) -> bool:
    """Return whether a translation keeps a name as it is: code, "ESP32" or "iPhone", but not "CPU"."""
    return is_identifier(name) or bool(_CODE_NAME.search(name))


def words_of(code: str) -> list[str]:
    return _WORD.findall(code)


def typed_words(code: str) -> set[str]:
    """Return the keys and the one-word values in a block of code."""
    return {key or value for key, value in _TYPED.findall(code)}


def without_scheme(address: str) -> str:
    """Return an address without "https://" and "www.", which do not change where it leads."""
    scheme, _, rest = address.partition("://")
    return rest.removeprefix("www.") if rest and scheme in ("http", "https") else address


@dataclass(frozen=True)
class Side:
    """One language's blocks of a link, and what they mention."""

    blocks: tuple[Block, ...]

    def runs(self, kind: RunKind) -> Iterator[tuple[Block, Run]]:
        return ((block, run) for block in self.blocks for run in block.runs if run.kind is kind)

    @cached_property
    def text(self) -> str:
        return "\n".join([block.text for block in self.blocks])

    @cached_property
    def prose(self) -> str:
        return "\n".join([block.prose for block in self.blocks])

    @cached_property
    def squashed(self) -> str:
        return squash(self.text)

    @cached_property
    def _plain_text(self) -> str:
        return unwrap(self.prose).lower()

    @cached_property
    def _plain_words(self) -> frozenset[str]:
        return frozenset(_WORD.findall(self._plain_text))

    @cached_property
    def _unmarked(self) -> str:
        """The text as a reader sees it, with a space where there is markup."""
        shown = " ".join([block.text_of(run) for block in self.blocks for run in block.runs])
        return " ".join(half_width(shown).replace("\\", "").split())

    @cached_property
    def _compact(self) -> str:
        return compact(self.text).replace("`", "")

    def mentions(self, code: str) -> bool:
        """Return whether a piece of code is here, marked up or not, and not only inside a longer name."""
        if _PHRASE.fullmatch(code) and unwrap(code).lower() in self._plain_text:
            return True
        if not _WORD.fullmatch(code):
            wanted = compact(code).replace("`", "")
            return wanted in self._compact and all(map(self._words.__contains__, _WORD.findall(code)))
        lower = code.lower()
        return code in self._words or not self._plain_words.isdisjoint((lower, f"{lower}s", f"{lower}es"))

    @cached_property
    def _words(self) -> frozenset[str]:
        return frozenset(_WORD.findall(self._unmarked) + _WORD.findall(self.text.replace("\\_", "_")))
