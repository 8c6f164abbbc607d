"""Tells which language a page is written in, by its text alone."""

import re

from reviewer.formats.markdown.sections import language_sections
from reviewer.model import Language
from reviewer.text.script import THIRD_SCRIPT, count_han
from reviewer.text.words import COMMONEST_ENGLISH

_FENCED_OR_COMMENT = re.compile(r"(?s)```.*?(?:```|\Z)|<!--.*?(?:-->|\Z)")


def language_of_text(text: str) -> Language | None:
    """Return the language that a page is written in, or None for a third one."""
    if text.isascii():
        return "en"
    text = _FENCED_OR_COMMENT.sub("", text)
    han, english = count_han(text), len(COMMONEST_ENGLISH.findall(text))
    if len(THIRD_SCRIPT.findall(text)) > max(han // 4, english * 2) and not language_sections(text):
        return None
    # A language switch such as "English | 简体中文" does not make a page Chinese.
    switch = count_han("".join(re.findall("简体中文|中文", text)))
    return "zh" if han - switch > english * 2 else "en"
