"""Names a finding by its content. Decisions are stored under these names, so they must never change."""

import re
from collections import Counter
from hashlib import blake2b
from typing import Protocol

from reviewer.model import Block, Finding, Language

_NOT_WORDING = re.compile(r"[\W_]+")


class TwoTexts(Protocol):
    """A link, or what a session shows of one."""

    def text(self, language: Language) -> str: ...


def digest(*parts: str) -> str:
    return blake2b("\0".join(parts).encode("utf-8", "surrogatepass"), digest_size=8).hexdigest()


def without_spaces(text: str) -> str:
    """Return what is left of a text however it is wrapped."""
    return "".join(text.split())


def letters_and_digits(text: str) -> str:
    """Return the letters and digits alone.

    No safe fix changes them, so fixing one fault does not rename the next.
    """
    return _NOT_WORDING.sub("", text).lower()


def block_digest(block: Block) -> str:
    return digest(without_spaces(block.text))


def link_fingerprint(link: TwoTexts) -> str:
    return digest(without_spaces(link.text("en")), without_spaces(link.text("zh")))


def subject_fingerprint(finding: Finding) -> str:
    """Return the fingerprint of all of a rule's findings with one habit or subject, in whatever file."""
    return digest(finding.rule, finding.habit or finding.subject)


class Fingerprints:
    """Counts repeats within one unit, so that a second identical fault gets a name of its own."""

    def __init__(self) -> None:
        self._seen: Counter[str] = Counter()

    def next(self, rule: str, path: str, subject: str, content: str) -> str:
        first = digest(rule, path, without_spaces(subject), content)
        self._seen[first] += 1
        return first if self._seen[first] == 1 else digest(first, str(self._seen[first]))
