"""Reads a Chinese API page: the objects that it describes, and the sections of each description."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from reviewer.apidocs.signature import read_signature
from reviewer.model import Block, Kind
from reviewer.model.api import Part, Section, Signature
from reviewer.text.script import simplified

_CLASSES = ("class", "exception")
_CALLABLES = ("function", "method", "classmethod", "staticmethod", "decorator", "decoratormethod")
_OBJECTS = (*_CLASSES, *_CALLABLES, "attribute", "property", "data")
_MODULE_OPTION = re.compile(r"\s*(?::[\w-]+:.*\n\s*)*?:module:[ \t]*([\w.]+)")

_TITLES = {
    Part.PARAMETER: "(?:关键字|其他|输入)?参数(?:说明|列表)?|args|parameters",
    Part.RETURNS: "返回(?:值|类型|结果)?|returns?",
    Part.RAISES: "(?:抛出)?异常|抛出|引发|raises",
    Part.EXAMPLES: r"(?:代码|使用)?[示样]例(?:代码)? ?\d*|例子|examples?",
}
_TITLE = re.compile(
    r"\**(?:"
    + "|".join(f"(?P<{part.name}>{words})" for part, words in _TITLES.items())
    + r")(?:\**[ \t]*[:：]+\**|\**(?=\n|$))\s*",
    re.IGNORECASE,
)
_OTHER_TITLE = re.compile(r"\*\*[^*\x00-\x7f]{1,8}\*\*[:：]?")
_NAME = r"[\\*`]*+ ?[A-Za-z_][\w\\]*+ ?[*`]*+"
_ITEM = re.compile(rf"{_NAME}(?:[ \t]*[,，、][ \t]*{_NAME})*+(?=\s*(?:[-–—:：(（]|$)|(?<=[*`]))", re.ASCII)
_WORD = re.compile(r"\w+")

_FIELDS = {
    Part.PARAMETER: "param parameter arg argument key keyword kwarg type kwtype",
    Part.RETURNS: "return returns rtype yield yields 返回 返回值 返回类型",
    Part.RAISES: "raise raises except exception",
}
_PARTS = {word: part for part, words in _FIELDS.items() for word in words.split()}


class Description(NamedTuple):
    """`module` is the one in force, and `owner` the number of the last class that was described before."""

    head: Block
    signature: Signature
    body: list[Block]
    module: str
    owner: int | None
    label: str


def find_descriptions(blocks: Sequence[Block]) -> list[Description]:
    """Return each Python directive, and each heading after a class that is a signature or a bare name."""
    found: list[Description] = []
    module, owner, label = "", None, ""
    body: list[Block] | None = None
    for block in blocks:
        role = block.name.removeprefix("py:") if block.kind is Kind.DIRECTIVE else ""
        signature = read_signature(block.text) if role in _OBJECTS else None
        if block.kind is Kind.HEADING and owner is not None:
            signature = _heading_signature(block)
        if signature:
            option = _MODULE_OPTION.match(block.source.text, block.span.end, block.span.end + 500)
            body = []
            found.append(Description(block, signature, body, option[1] if option else module, owner, label))
            owner = len(found) - 1 if role in _CLASSES else owner
        elif role in ("module", "currentmodule"):
            module, owner, body = block.text.strip(), None, None
        elif block.kind is Kind.TARGET and not found:
            label = block.text
        elif body is not None:
            indented = body and body[0].depth > found[-1].head.depth and found[-1].head.kind is Kind.DIRECTIVE
            if indented and block.kind is Kind.HEADING and not _TITLE.fullmatch(block.text):
                body = None
            else:
                body.append(block)
    return found


def _heading_signature(heading: Block) -> Signature | None:
    signature = read_signature(heading.text)
    if not signature or _TITLE.fullmatch(heading.text):
        return None
    end = signature.inside.end + 1 if signature.inside else signature.span.end
    return None if heading.text[end:].strip(" :") else signature


def read_sections(blocks: Sequence[Block]) -> list[Section]:
    sections = []
    for part, title, body in _stretches(blocks):
        if part is Part.PARAMETER and not field_section(tuple(body)):
            sections += [Section(part, (), title), *_items(body)]
        else:
            sections.append(field_section(tuple(body)) or Section(part, tuple(body), title))
    return sections


def _stretches(blocks: Sequence[Block]) -> Iterator[tuple[Part, Block | None, list[Block]]]:
    part, title, field_depth = Part.SUMMARY, None, None
    body: list[Block] = []
    for block in blocks:
        can_be_title = block.kind in (Kind.HEADING, Kind.PARAGRAPH, Kind.TERM)
        named = _TITLE.match(simplified(block.text)) if can_be_title else None
        if named and named.lastgroup == "EXAMPLES" and block.kind is not Kind.HEADING:
            # "示例：" also introduces an illustration in the midst of the text.
            named = (
                None if part is Part.SUMMARY and "**" not in named[0] and "代码" not in named[0] else named
            )
        other = block.kind is Kind.HEADING or (
            can_be_title and _OTHER_TITLE.fullmatch(simplified(block.text))
        )
        field = field_section((block,))
        if named or other or field or (field_depth is not None and block.depth <= field_depth):
            yield part, title, body
            part = Part[named.lastgroup or ""] if named else Part.DETAILS
            is_title = named.end() == len(block.text) if named else other
            title, body = (block, []) if is_title else (None, [block])
            field_depth = block.depth if field else None
        else:
            body.append(block)
    yield part, title, body


def _items(blocks: list[Block]) -> Iterator[Section]:
    """Yield a section for each item.

    What is indented under an item, or follows it without naming a parameter, belongs to it.
    """
    part, depth = Part.DETAILS, None
    names: tuple[str, ...] = ()
    body: list[Block] = []
    for block in blocks:
        listed = block.kind in (Kind.ITEM, Kind.TERM) or block.text.startswith("**")
        item = _ITEM.match(block.text) if listed and (depth is None or block.depth <= depth) else None
        if item:
            yield Section(part, tuple(body), names=names)
            part, depth, body = Part.PARAMETER, block.depth, []
            names = tuple(_WORD.findall(item[0].replace("\\", "")))
        body.append(block)
    yield Section(part, tuple(body), names=names)


def field_section(blocks: tuple[Block, ...]) -> Section | None:
    """Return the section that the blocks are, if the first is such a field."""
    words = _WORD.findall(blocks[0].name) if blocks and blocks[0].kind is Kind.FIELD else []
    part = _PARTS.get(words[0].lower()) if words else None
    if part is Part.PARAMETER:
        return Section(part, blocks, names=(words[-1],)) if len(words) > 1 else None
    return Section(part, blocks) if part else None
