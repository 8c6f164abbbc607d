"""Cuts an interface's message into runs, whichever library formats it."""

import re
from collections.abc import Iterator

from reviewer.formats.builder import RunCollector
from reviewer.formats.po.icu import is_icu, read_icu
from reviewer.model import Inline, RunKind
from reviewer.text.patterns import lazy_pattern
from reviewer.text.words import words

_PART = lazy_pattern(
    r"""(?P<tag></?(?P<name>[A-Za-z][\w.-]*+|\d+)(?:\s[^<>]{0,500}+)?/?>)
    |(?P<markup>&\#?\w{1,10};|%%|\{\d+,\ ?choice,(?:[^{}]|\{[^{}]*+\})*+\}|\{'[^'{}]*+'\})
    |(?P<code>`[^`\n]++`)
    |\]\((?P<address>[^()\s]++)\)
    |\{\{\{?[^{}\n]{1,80}+\}\}\}?  # i18next, Go and Handlebars
    |[%$\#]?\{\ ?[\w.$-]*+\ ?(?:[,:!][^{}\n]{0,40}+)?\}  # vue-i18n, Java, Rails and Python
    |%(?:\(\w+\)|\d+\$)?[-+0]?\d*+(?:\.\d+)?[sdfiv@](?![a-z])
    |(?<![\d%])%\d(?![\w$])|%[A-Z_]{2,}+%  # Qt, and variables
    |%<\w+>[-+0]?[\d.]*+[a-z]|(?<![\w:/]):[a-z][a-z_]{2,}+(?![\w.:/])  # Ruby and Laravel
    |\$t\([^()\n]++\)|@(?:\.[a-z]+)?:(?:\([\w.-]++\)|[A-Za-z][A-Za-z0-9_.-]*[A-Za-z0-9])  # another key
    |\$[A-Za-z_]\w*+\$  # Chrome
    """,
    re.VERBOSE,
)
_HREF = re.compile(r"""(?:href|src)=["']([^"'{}%$]++)["']""")


def read_message(text: str) -> Inline:
    """Return a message's runs. The name of a tag is a placeholder, since the program may look for it."""
    if is_icu(text):
        return read_icu(text)
    runs, at = RunCollector(text), _last_form(text)
    for part in _PART.finditer(text, at):
        if part["tag"] and not _is_element(part, text):
            continue
        runs.prose(at, part.start())
        at = part.end()
        for kind, start, end in _runs_of(part):
            runs.add(kind, start, end, "link" if kind is RunKind.URL else "")
    runs.prose(at, len(text))
    return runs.finish()


def _runs_of(part: re.Match[str]) -> Iterator[tuple[RunKind, int, int]]:
    if part["tag"]:
        if part["name"].lower() != "br":  # each language breaks its lines for itself
            yield RunKind.PLACEHOLDER, part.start(), part.end() if " " not in part[0] else part.end("name")
        if address := _HREF.search(part.string, *part.span()):
            yield RunKind.URL, *address.span(1)
    elif part["code"]:
        is_filled_in = "{" in part["code"] or "%" in part["code"]
        yield RunKind.PLACEHOLDER if is_filled_in else RunKind.LITERAL, part.start() + 1, part.end() - 1
    elif part["address"]:
        yield RunKind.PLACEHOLDER if "{" in part["address"] else RunKind.URL, *part.span("address")
    elif not part["markup"]:
        yield RunKind.PLACEHOLDER, *part.span()


def _is_element(tag: re.Match[str], text: str) -> bool:
    """Return False for a word in angle brackets, such as `<file>`, which may be translated."""
    name = tag["name"]
    return tag[0][1] == "/" or tag[0][-2] == "/" or name.lower() in ("br", "img", "hr") or f"</{name}" in text


def _last_form(text: str) -> int:
    """Return where the last plural form starts, as in "one cup | {n} cups". Chinese needs only that one."""
    *others, last = text.split("|")
    stems = [{word[:3].lower() for word in words(form)} for form in (*others[-1:], last)]
    is_plural = 0 < len(others) < 3 and "\n" not in text and stems[0] & stems[1]
    return (
        len(text) - len(last)
        if is_plural and text.count("{", 0, -len(last)) == text.count("}", 0, -len(last))
        else 0
    )
