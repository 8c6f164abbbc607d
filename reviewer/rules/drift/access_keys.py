"""A menu item's access key that its translation has lost. Part of drift/placeholder."""

import re
from collections.abc import Iterator

from reviewer.model import Pair, Severity, other
from reviewer.model.wording import say
from reviewer.rules.rule import Problem
from reviewer.text.script import quote

# Qt and Windows put "&" before the key's letter, and GTK "_". "&amp;", "Q&A" and "max_size" have none.
_KEY = re.compile(r"(?<!&)&(?!#?\w+;|(?<=[A-Z]&)[A-Z]\b)[A-Za-z0-9]|(?<![^ (（])_[A-Za-z](?![A-Za-z]*_)")
_LONGEST_LABEL = 80


def lost_access_keys(pair: Pair) -> Iterator[Problem]:
    """Yield the labels that lack their key, in a catalogue whose other labels mostly keep theirs."""
    if not pair.is_keyed:
        return
    original = pair.original or "en"
    labels = [
        (link, found[0], link.side(other(original))[0])
        for link in pair.aligned
        if len((label := link.side(original)[0]).text) <= _LONGEST_LABEL
        if label.name not in ("rst", "markdown")
        if (found := _KEY.search(label.text))
    ]
    lost = [(link, key, translation) for link, key, translation in labels if key[0] not in translation.text]
    for link, key, translation in lost if len(labels) >= 3 * len(lost) else ():
        message = say("the translation has no access key for {text}", text=quote(key))
        yield Problem(message, link, translation, severity=Severity.WARNING, subject=key)
