"""Tells whether words are quoted from a program, and so must stay as it shows them."""

import re
from bisect import bisect_left, bisect_right
from operator import attrgetter

from reviewer.model import Block, Run, Span
from reviewer.rules.rule import Context
from reviewer.text.patterns import lazy_pattern
from reviewer.text.script import simplified

_LABEL_ROLES = ("guilabel", "menuselection")
_QUOTATION = lazy_pattern(
    r'(?<![A-Za-z0-9])"[^"]{1,200}"|“[^“”]{1,200}”|「[^「」]{1,200}」|‘[^‘’]{1,200}’'
    r"|(?<![A-Za-z0-9\x00\ufffc])'[^'\n]{1,200}'(?![A-Za-z0-9])"
)
_REACH = 40
_SHOWN_BEFORE = lazy_pattern(
    r"(?:\b(?:click|press|tap|select|choose|tick|untick|toggle|enter|type|print|show|display|say|log"
    r"|button|menu|tab|label|labell?ed|message|error|warning|output|prompt)(?:s|ed|ing)?(?: on| the| on the)?"
    r"|点击|单击|双击|点选|按下|选择|选中|勾选|输入|输出|打印|显示|提示|报错|按钮|菜单|选单)[\s\x00:：]*$"
    r"|\x00\s*(?:-?>|→)[\s\x00]*$",
    re.IGNORECASE,
)
_SHOWN_AFTER = re.compile(
    r"[\s\x00]*(?:(?:button|menu|tab|checkbox|dialog|option|message|error)\b|按钮|菜单|选单|选项|复选框|对话框)"
)


def run_at(block: Block, at: int) -> Run | None:
    """Return the run that holds a character of the block's text."""
    index = bisect_right(block.runs, at, key=attrgetter("start"))
    return block.runs[index - 1] if index and at < block.runs[index - 1].end else None


def quotation_at(block: Block, at: int, context: Context) -> Span | None:
    """Return the quotation, with its marks, that a character stands inside."""
    spans = context.memo(_quotations, block)
    index = bisect_left(spans, (at, at))
    return spans[index - 1] if index and at < spans[index - 1].end - 1 else None


def _quotations(block: Block) -> list[Span]:
    return [Span(*found.span()) for found in _QUOTATION.finditer(block.prose)]


def is_interface_text(block: Block, at: int, context: Context) -> bool:
    """Return whether a character is part of a label or a message, by its role or the words around it."""
    run = run_at(block, at)
    if run and run.role in _LABEL_ROLES:
        return True
    marked = run.span if run and run.role in ("strong", "emphasis") else None
    return any(
        _SHOWN_BEFORE.search(simplified(block.prose[max(span.start - _REACH, 0) : span.start]))
        or _SHOWN_AFTER.match(simplified(block.prose[span.end : span.end + _REACH]))
        for span in (quotation_at(block, at, context), marked)
        if span
    )
