"""The YAML or TOML at the top of a page. Only its title and description are shown to readers."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from reviewer.formats.builder import excerpt, read_plain
from reviewer.formats.markdown.marks import trimmed
from reviewer.formats.markdown.page import MarkdownPage
from reviewer.model import Kind, Source, Span
from reviewer.model.blocks import Setting
from reviewer.model.source import NESTING

# The first key tells it from a page that opens with a rule.
_OPENING = re.compile(r"(---|\+\+\+)[ \t]*+\n(?=(?:[ \t]*+(?:#.*+)?\n)*+(?:[\w\"'. -]++[:=]|\[\w))")
_CLOSING = {"---": re.compile(r"^(?:---|\.\.\.)[ \t]*+$", re.M), "+++": re.compile(r"^\+\+\+[ \t]*+$", re.M)}
_SHOWN = ("title", "description")
_TOML_LINE = re.compile(
    r"""^[ \t]*+(?:\[{1,2}(?P<table>[\w.-]++)\]|["']?(?P<key>[\w.-]++)["']? *+= *+"""
    r"""(?P<value>"{3}(?s:.*?)"{3}|'{3}(?s:.*?)'{3}|"(?:\\.|[^"\n])*+"|'[^'\n]*+'|\[[^\[\]]*+\]|[^#\n]*+))""",
    re.MULTILINE,
)
_TOML_ITEM = re.compile(r""""(?:\\.|[^"\n])*+"|'[^'\n]*+'|#.*|[^\s,\[\]]++""")
_COMMENT = re.compile(r"^#.*", re.MULTILINE)
_LINE = re.compile(r"\S(?:.*\S)?")


def front_matter_end(text: str) -> int:
    """Return where the last line of the front matter ends, or 0."""
    opening = _OPENING.match(text)
    closing = opening and _CLOSING[opening[1]].search(text, opening.end())
    return closing.end() if closing else 0


def read_front_matter(page: MarkdownPage, end: int) -> None:
    """Add the fields that readers see to the page, from the front matter that ends at `end`."""
    if not end:
        return
    text = page.source.text
    page.comments += [Span(*comment.span()) for comment in _COMMENT.finditer(text, 0, end)]
    for setting in settings_of(page.source):
        if len(setting.path) == 1 and (name := str(setting.path[0])) in _SHOWN:
            content = excerpt(
                page.source, [line.span() for line in _LINE.finditer(text, *setting.value_span)]
            )
            if content.text:
                page.add(Kind.FIELD, content, read_plain(content.text), name=name)


def settings_of(source: Source) -> list[Setting]:
    """Return each single value of a page's front matter, in order. YAML that no site could read has none."""
    text, end = source.text, front_matter_end(source.text)
    if not end:
        return []
    return list(_toml_settings(text, end)) if text.startswith("+") else _yaml_settings(text, end)


def _unquoted(text: str, start: int, end: int) -> Span:
    start, end = trimmed(text, start, end)
    for mark in ('"""', "'''", '"', "'"):
        if end - start >= 2 * len(mark) and text.startswith(mark, start) and text.endswith(mark, start, end):
            return Span(start + len(mark), end - len(mark))
    return Span(start, end)


def _toml_settings(text: str, end: int) -> Iterator[Setting]:
    """Yield the values as they are written, since `tomllib` gives no positions."""
    table: list[str] = []
    for line in _TOML_LINE.finditer(text, 0, end):
        if line["table"]:
            table = line["table"].split(".")
            continue
        path, key = (*table, *line["key"].split(".")), Span(*line.span("key"))
        if line["value"].startswith("["):
            items = (item for item in _TOML_ITEM.finditer(text, *line.span("value")) if item[0][0] != "#")
            for number, item in enumerate(items):
                value = _unquoted(text, *item.span())
                yield Setting((*path, number), text[slice(*value)], key, value)
        else:
            value = _unquoted(text, *line.span("value"))
            yield Setting(path, text[slice(*value)], key, value)


@dataclass
class _Collection:
    """A mapping or a list of YAML while it is being read."""

    is_list: bool
    key_span: Span
    step: str | int = -1  # the key or the position of the value that is being read
    awaits_value: bool = False

    def is_value(self, written: str, span: Span) -> bool:
        """Take the next node, and return whether it is a value and not a key."""
        if self.is_list:
            self.step = int(self.step) + 1
            return True
        self.awaits_value = not self.awaits_value
        if self.awaits_value:
            self.step, self.key_span = written, span
        return not self.awaits_value


def _yaml_settings(text: str, end: int) -> list[Setting]:
    import yaml

    settings = []
    around: list[_Collection] = []
    try:
        # Events, not nodes: composing recurses without a limit.
        loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
        for event in yaml.parse(text[: text.rfind("\n", 0, end) + 1], loader):
            if isinstance(event, yaml.CollectionEndEvent):
                around.pop()
            elif isinstance(event, yaml.NodeEvent):
                start, stop = (mark.index if mark else 0 for mark in (event.start_mark, event.end_mark))
                is_block = getattr(event, "style", "") in ("|", ">")  # its text is below that mark
                span = _unquoted(text, text.index("\n", start) if is_block else start, stop)
                is_value = around and around[-1].is_value(getattr(event, "value", ""), span)
                if isinstance(event, yaml.CollectionStartEvent):
                    is_list = isinstance(event, yaml.SequenceStartEvent)
                    around.append(_Collection(is_list, around[-1].key_span if around else span))
                elif is_value and isinstance(event, yaml.ScalarEvent):
                    path = tuple(collection.step for collection in around)
                    settings.append(Setting(path, event.value, around[-1].key_span, span))
            if len(around) > NESTING:
                return []
    except yaml.YAMLError:
        return []
    return settings
