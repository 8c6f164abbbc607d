"""A Python object as a Chinese API page and as its source describe it."""

from enum import StrEnum
from typing import Literal

from msgspec import Struct

from reviewer.model.blocks import Block
from reviewer.model.source import Span


class Part(StrEnum):
    """What a link of an API page is about."""

    SIGNATURE = "signature"
    TITLE = "title"  # of a section, such as "Args:" and 参数
    SUMMARY = "summary"
    DETAILS = "details"
    PARAMETER = "parameter"
    RETURNS = "returns"
    RAISES = "raises"
    EXAMPLES = "examples"
    INCLUDED = "included"  # a line that includes the docstring's example, and that example
    OVERVIEW = "overview"  # a table's row, and the summary of the object that it refers to


class Parameter(Struct, frozen=True):
    """`text` is the parameter as written, with its stars and its default."""

    name: str
    text: str
    default: str | None = None
    kind: Literal["positional-only", "plain", "keyword-only", "*", "**"] = "plain"
    span: Span | None = None  # in the text of the page's block

    @property
    def variadic(self) -> bool:
        return self.kind in ("*", "**")


class Signature(Struct, frozen=True):
    """As a page writes it. Spans count in the block's text, and `inside` is what the brackets hold."""

    name: str
    span: Span
    inside: Span | None = None
    parameters: tuple[Parameter, ...] | None = None  # None where the page does not list them all


class Section(Struct, frozen=True):
    """A stretch of a docstring or a page. A parameter's has the `names` that it describes."""

    part: Part
    blocks: tuple[Block, ...]
    title: Block | None = None
    names: tuple[str, ...] = ()


class ApiEntry(Struct, frozen=True):
    """One object on a page. `head` is the directive, or the heading of a method."""

    head: Block
    signature: Signature
    zh: tuple[Section, ...]
    name: str = ""  # in full, where the page tells which object it means
    missing: bool = False  # it certainly does not exist
    nearest: str = ""
    parameters: tuple[Parameter, ...] | None = None  # in the code; None where they cannot be known
    en: tuple[Section, ...] = ()


def write_parameters(parameters: tuple[Parameter, ...]) -> str:
    """Return the parameters as a signature has them, with the `/` and `*` that their kinds need."""
    parts, before = [], "plain"
    for parameter in parameters:
        if before == "positional-only" != parameter.kind:
            parts.append("/")
        if parameter.kind == "keyword-only" and before not in ("*", "keyword-only"):
            parts.append("*")
        parts.append(parameter.text)
        before = parameter.kind
    return ", ".join([*parts, "/"] if before == "positional-only" else parts)
