"""The YAML or TOML at the top of a page. Only its title and description are shown to readers."""

import re

from reviewer.formats.builder import excerpt, read_plain
from reviewer.formats.markdown.marks import trimmed
from reviewer.formats.markdown.page import MarkdownPage
from reviewer.model import Kind, Span
from reviewer.model.source import NESTING

# The first key tells it from a page that opens with a rule.
_OPENING = re.compile(r"(---|\+\+\+)[ \t]*+\n(?=(?:[ \t]*+(?:#.*+)?\n)*+(?:[\w\"'. -]++[:=]|\[\w))")
_CLOSING = {"---": re.compile(r"^(?:---|\.\.\.)[ \t]*+$", re.M), "+++": re.compile(r"^\+\+\+[ \t]*+$", re.M)}
_SHOWN = ("title", "description")
_TOML_FIELD = re.compile(rf"^({'|'.join(_SHOWN)}) *+= *+(.*+(?:\n++[ \t].*+)*+)", re.MULTILINE)
_COMMENT = re.compile(r"^#.*", re.MULTILINE)
_LINE = re.compile(r"\S(?:.*\S)?")


def front_matter_end(text: str) -> int:
    """Where the last line of the front matter ends, or 0."""
    opening = _OPENING.match(text)
    closing = opening and _CLOSING[opening[1]].search(text, opening.end())
    return closing.end() if closing else 0


def read_front_matter(page: MarkdownPage, end: int) -> None:
    """Add the fields that readers see to the page, from the front matter that ends at `end`."""
    if not end:
        return
    text = page.source.text
    page.comments += [Span(*comment.span()) for comment in _COMMENT.finditer(text, 0, end)]
    for name, value in (_toml_fields if text.startswith("+") else _yaml_fields)(text, end):
        first, last = trimmed(text, *value)
        if last - first > 1 and text[first] == text[last - 1] and text[first] in "\"'":
            first, last = first + 1, last - 1
        content = excerpt(page.source, [line.span() for line in _LINE.finditer(text, first, last)])
        if content.text:
            page.add(Kind.FIELD, content, read_plain(content.text), name=name)


def _toml_fields(text: str, end: int) -> list[tuple[str, Span]]:
    """Return each shown key with the place of its value. `tomllib` gives no positions."""
    return [(field[1], Span(*field.span(2))) for field in _TOML_FIELD.finditer(text, 0, end)]


def _yaml_fields(text: str, end: int) -> list[tuple[str, Span]]:
    """Return each shown key with the place of its value. YAML that no site could read has none."""
    import yaml

    fields, depth = [], 0
    key: str | None = None
    try:
        # Events, not nodes: composing recurses without a limit.
        loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
        for event in yaml.parse(text[: text.rfind("\n", 0, end) + 1], loader):
            if depth == 1 and isinstance(event, yaml.NodeEvent):
                if key in _SHOWN and isinstance(event, yaml.ScalarEvent):
                    start, stop = (mark.index if mark else 0 for mark in (event.start_mark, event.end_mark))
                    below_indicator = event.style in ("|", ">")
                    fields.append((key, Span(text.index("\n", start) if below_indicator else start, stop)))
                key = getattr(event, "value", "") if key is None else None
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if depth > NESTING:
                return []
    except yaml.YAMLError:
        return []
    return fields
