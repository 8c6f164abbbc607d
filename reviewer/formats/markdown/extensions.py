"""The block syntax that sites add to CommonMark: directives, containers, shortcodes and pipe tables."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from markdown_it.rules_block import StateBlock
from markdown_it.rules_block.fence import make_fence_rule
from markdown_it.token import Token

from reviewer.conventions import CONVENTIONS, callout_named_by, names_code
from reviewer.formats.markdown.callouts import is_callout, translated_name
from reviewer.formats.markdown.containers import Containers, match_containers
from reviewer.formats.markdown.edit import CELL_BORDER
from reviewer.formats.markdown.marks import trimmed
from reviewer.model import Edit, Flaw, Source, Span
from reviewer.model.site import Renderer
from reviewer.model.wording import say
from reviewer.text.script import find_han

BlockRule = Callable[[StateBlock, int, int, bool], bool]
"""Takes the state, the first line, the line to stop at, and whether only to look. Says if it matched."""

_FENCE = make_fence_rule(markers=("`", "~", ":"))
_MYST_HEAD = re.compile(r"(?:[`~:]++)[ \t]*+\{(?P<name>[^\W\d_][\w:-]*+)\}(?P<argument>.*)")
_COLON_HEAD = re.compile(r":::++[ \t]*+(?P<name>[\w.-]*+)\[?(?P<argument>.*?)\]?(?:\{[^{}]*+\})?[ \t]*+$")
_SLASH_HEAD = re.compile(r"///++ *+(?P<name>[\w-]++) *+(?:\||$)(?P<argument>.*)")
_COLON_CLOSER = re.compile(r":::++(?=[ \t]*+$)", re.MULTILINE)
_MKDOCS_HEAD = re.compile(
    r'(?:(?:!!!|\?\?\?\+?) *+(?P<name>[\w-]++)(?:[ \w-]*+(?="))?|===[+!]? ++(?="))'
    r'"?(?P<argument>.*?)(?:" *+)?$'
)
_OPTION = re.compile(r":[\w-]+:(?:\s|$)")
_MAY_SHOW_FENCES = ("markdown", "md", "mdx", "mdx-code-block", "text")
_CODE = frozenset({"code", "code-block", "code-cell", "sourcecode"})
_NOT_MARKDOWN = frozenset(
    {"autosummary", "bibliography", "csv-table", "doctest", "eval-rst", "graphviz", "mermaid", "raw"}
)

_OPENING = re.compile(r"\{(?:\{[<%]|%) *+(?P<tag>[\w-]++)(?P<arguments>[^{}\n]*?)[>%]\}\}?")
_LANGUAGE = re.compile(r"""\b(?:code)?lang=["']?([\w+#-]+)""")
_FIRST_WORD = re.compile(r""" *+["']?(\w*)""")

_DELIMITER_ROW = re.compile(r"(?!- )\|?(?:[ \t]*+[:：]?[-—–]++[:：]?[ \t]*+(?:[|｜]|$))++[ \t]*+")
_TO_ASCII = str.maketrans("：—–｜", ":--|")
_PIPE_OR_CODE = re.compile(r"(?<!\\)\||`[^`]++`|\$[^$]++\$")


def line_span(state: StateBlock, line: int) -> Span:
    """Return a line without its indentation, or the markers of the lists and quotes around it."""
    return Span(state.bMarks[line] + state.tShift[line], state.eMarks[line])


def line_text(state: StateBlock, line: int) -> str:
    return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]]


def is_outside(state: StateBlock, line: int) -> bool:
    """Return whether the enclosing list item or admonition has ended before this line."""
    return state.sCount[line] < state.blkIndent and not state.isEmpty(line)


def emit(state: StateBlock, kind: str, nesting: Any = 0, **meta: object) -> None:
    state.push(kind, "", nesting).meta = meta


def report(state: StateBlock, flaw: Flaw) -> None:
    state.env["flaws"].append(flaw)


def fence(state: StateBlock, first: int, stop: int, silent: bool) -> bool:
    opening = line_span(state, first)
    if not state.src.startswith(("```", "~~~", ":::"), opening.start) or state.is_code_block(first):
        return False
    head = _MYST_HEAD.match(state.src, *opening)
    colons = _COLON_HEAD.match(state.src, *opening)
    if colons and _is_unclosed(state, head or colons):
        if not silent:
            _emit_unclosed(state, head or colons, first)
        return True
    if not head and (head := colons) and not _has_body(state, head):
        if not silent:
            _emit_bodiless(state, head, first)
        return True
    if not _FENCE(state, first, stop, silent):
        return False
    if not silent:
        _read_fenced(state, first, head)
    return True


def _containers(state: StateBlock) -> Containers:
    if "containers" not in state.env:
        state.env["containers"] = match_containers(state.env["source"])
    containers: Containers = state.env["containers"]
    return containers


def _is_unclosed(state: StateBlock, head: re.Match[str]) -> bool:
    """Return whether a container lacks its closing line. An unknown name may be a module to document."""
    if head.start() not in _containers(state).unclosed:
        return False
    name, site = head["name"].lower(), state.env["source"].site
    is_known = is_callout(name, site) or name in CONVENTIONS.titled_directives or bool(callout_named_by(name))
    return is_known or (head[0][0] == ":" and head[0].lstrip(":")[0] != " ")


def _emit_unclosed(state: StateBlock, head: re.Match[str], first: int) -> None:
    """Report a container with no end, and read it as holding one block, as most do."""
    if not _is_enclosed(state, first):
        marker = head[0][: len(head[0]) - len(head[0].lstrip(head[0][0]))]
        message = say(
            'this "{text}" is never closed; end it with {marker} on a line of its own',
            text=head["name"],
            marker=marker,
        )
        report(state, Flaw("unclosed", Span(*head.span()), message))
    _emit_directive(state, head, holds_next=True)
    state.line = first + 1


def _is_enclosed(state: StateBlock, line: int) -> bool:
    """Return whether a line is in a list item or a quote, whose end also closes what is open in it."""
    return state.listIndent >= 0 or state.bMarks[line] > state.env["source"].line_starts[line]


def _emit_directive(state: StateBlock, head: re.Match[str], *, holds_next: bool = False) -> None:
    name, argument = (
        ("tab" if head["name"] is None else head["name"].lower()),
        Span(*trimmed(state.src, *head.span("argument"))),
    )
    if find_han(name):
        # Any word makes a plain box after "!!!", so there it takes a known one to be a typo.
        if head[0][0] not in "!?" or callout_named_by(name):
            report(state, translated_name(state.src, Span(*head.span("name")), say("directive")))
        name = callout_named_by(name) or "note"
    emit(state, "directive", name=name, argument=argument, span=Span(*head.span()), holds_next=holds_next)


def slash_block(state: StateBlock, first: int, stop: int, silent: bool) -> bool:
    """Read `/// note | Title`, which a line of as many slashes closes."""
    head = _SLASH_HEAD.match(state.src, *line_span(state, first))
    if not head or state.is_code_block(first):
        return False
    closer = _containers(state).closers.get(head.start())
    if closer is None:
        if (unclosed := _is_unclosed(state, head)) and not silent:
            _emit_unclosed(state, head, first)
        return unclosed
    if not silent:
        last, body = min(state.env["source"].line_at(closer) - 1, stop), first + 1
        last = next((line for line in range(body, last) if is_outside(state, line)), last)
        while body < last and not state.isEmpty(body) and state.sCount[body] >= state.sCount[first] + 4:
            body += 1  # its options
        _emit_directive(state, head)
        _read_body(state, body, last, state.blkIndent)
        state.line = last + (last < stop and line_span(state, last).start == closer)
    return True


def _has_body(state: StateBlock, head: re.Match[str]) -> bool:
    """Return whether colons open a container. mkdocstrings' `::: package.module` has no body."""
    if "last colons" not in state.env:
        state.env["last colons"] = max((end.start() for end in _COLON_CLOSER.finditer(state.src)), default=0)
    return (
        bool(head["name"] or head["argument"])
        and "." not in head["name"]
        and (head.end() < state.env["last colons"])
    )


def _emit_bodiless(state: StateBlock, head: re.Match[str], first: int) -> None:
    if head["name"]:
        emit(state, "directive", name="autodoc", argument=Span(*head.span("name")), span=Span(*head.span()))
    state.line = first + 1
    while state.line < state.lineMax and state.sCount[state.line] >= state.blkIndent + 4:
        state.line += 1


def _read_fenced(state: StateBlock, first: int, head: re.Match[str] | None) -> None:
    token, after = state.tokens[-1], state.line
    opening = line_span(state, first)
    stop = first + 1 + token.content.count("\n") + (token.content[-1:] not in ("", "\n"))
    if token.markup[0] != ":":
        _check_closed(state, token, opening, reaches_end=stop >= after and not _is_enclosed(state, first))
    if not head:
        return
    state.tokens.pop()
    name, argument = head["name"].lower(), Span(*trimmed(state.src, *head.span("argument")))
    body = _skip_options(state, first + 1, stop)
    lines = [line_span(state, line) for line in range(body, stop)]
    whole = Span(opening.start, state.eMarks[after - 1])
    if name in _CODE:
        indented = [
            Span(start - _indent(state, line, first), end) for line, (start, end) in enumerate(lines, body)
        ]
        emit(state, "code", name=state.src[argument.start : argument.end], lines=indented, span=whole)
    elif name == "math":
        emit(state, "math", lines=[argument, *lines], span=whole)
    elif name == "toctree":
        emit(state, "entries", lines=lines)
    else:
        _emit_directive(state, head)
        # Among colons, a name such as `code-group` stands around fences.
        if name not in _NOT_MARKDOWN and not (token.markup[0] != ":" and names_code(name)):
            _read_body(state, body, stop, state.blkIndent)
    state.line = after


def _check_closed(state: StateBlock, token: Token, opening: Span, *, reaches_end: bool) -> None:
    """Report a fence that runs to the end of the page, or through the next block of code."""
    swallowed = re.search(rf"\n\n{token.markup}[A-Za-z][\w+]*+ *+\n", token.content)
    shows_fences = token.info.strip().partition(" ")[0] in _MAY_SHOW_FENCES
    message = say(
        "this block is not closed, so what follows is shown as code; end it with {markup}",
        markup=token.markup,
    )
    if reaches_end or (swallowed and not shows_fences):
        report(state, Flaw("literal-block", opening, message))
    elif not shows_fences and re.search(rf"(?m)^{token.markup}[A-Za-z][^`\n]*+$", token.content):
        report(state, Flaw("unclosed", opening, message))


def _indent(state: StateBlock, line: int, fence_line: int) -> int:
    return max(0, min(state.tShift[line], state.sCount[line] - state.sCount[fence_line]))


def _skip_options(state: StateBlock, line: int, stop: int) -> int:
    if line < stop and line_text(state, line).rstrip() == "---":
        ends = (end + 1 for end in range(line + 1, stop) if line_text(state, end).rstrip() == "---")
        return next(ends, line)
    while line < stop and _OPTION.match(line_text(state, line)):
        line += 1
    return line


def admonition(state: StateBlock, first: int, stop: int, silent: bool) -> bool:
    head = _MKDOCS_HEAD.match(state.src, *line_span(state, first))
    if not head or state.is_code_block(first):
        return False
    if not silent:
        _emit_directive(state, head)
        _read_indented(state, first + 1, stop, state.sCount[first])
    return True


def _read_indented(state: StateBlock, first: int, stop: int, margin: int) -> None:
    last = first
    while last < stop and (
        state.isEmpty(last) or (state.sCount[last] > margin and not is_outside(state, last))
    ):
        last += 1
    indents = (state.sCount[line] for line in range(first, last) if not state.isEmpty(line))
    _read_body(state, first, last, min(margin + 4, min(indents, default=0)))
    state.line = last


def _read_body(state: StateBlock, first: int, stop: int, indent: int) -> None:
    outer = state.lineMax, state.blkIndent
    state.lineMax, state.blkIndent = stop, indent
    emit(state, "body_open", 1)
    state.md.block.tokenize(state, first, stop)
    emit(state, "body_close", -1)
    state.lineMax, state.blkIndent = outer


class CodeShortcode(NamedTuple):
    language: str
    end: int
    closer: re.Pattern[str]


def code_shortcode(source: Source, start: int, end: int) -> CodeShortcode | None:
    """Return the shortcode with code in it that opens at `start`. A tab is one if it names a language."""
    found = _OPENING.match(source.text, start, end)
    if not found or found["arguments"].rstrip().endswith("/"):
        return None
    tag, arguments = found["tag"], found["arguments"]
    named = _LANGUAGE.search(arguments)
    is_code_tab = tag in CONVENTIONS.tab_shortcodes and named and "text=true" not in arguments
    if not (is_code_tab or tag in CONVENTIONS.code_shortcodes or tag in source.site.code_shortcodes):
        return None
    language = named or _FIRST_WORD.match(arguments)
    closer = re.compile(rf"\{{(?:\{{[<%]|%-?) *+(?:/ *+|end){tag} *+-?[>%]\}}\}}?")
    return CodeShortcode((language and language[1]) or tag, found.end(), closer)


def table(state: StateBlock, first: int, stop: int, silent: bool) -> bool:
    if first + 1 >= stop or "|" not in line_text(state, first) or not _is_delimiter_row(state, first + 1):
        return False
    if silent:
        return True
    width = len(_cells(state.src, line_span(state, first), CELL_BORDER))
    _check_delimiter_row(state, line_span(state, first + 1), width)
    _emit_row(state, first, 1, width)
    parent, state.parentType = state.parentType, "table"
    interrupters = state.md.block.ruler.getRules("blockquote")
    line = first + 2
    while line < stop and not (state.isEmpty(line) or is_outside(state, line) or state.is_code_block(line)):
        if any(rule(state, line, stop, True) for rule in interrupters):
            break
        _emit_row(state, line, line - first, width)
        line += 1
    state.parentType, state.line = parent, line
    return True


def _is_delimiter_row(state: StateBlock, line: int) -> bool:
    text = line_text(state, line)
    if is_outside(state, line) or state.is_code_block(line):
        return False
    return "|" in text and bool(_DELIMITER_ROW.fullmatch(text))


def _cells(text: str, row: Span, separator: re.Pattern[str]) -> list[Span]:
    start, end = trimmed(text, *row)
    pipes = [found.start() for found in separator.finditer(text, start, end) if found[0] == "|"]
    edges = zip([start, *(pipe + 1 for pipe in pipes)], [*pipes, end], strict=True)
    # The pipes at the two ends of a row are optional.
    return [Span(*trimmed(text, left, right)) for left, right in edges if right > start and left < end]


def _check_delimiter_row(state: StateBlock, row: Span, width: int) -> None:
    written = state.src[row.start : row.end]
    meant = written.translate(_TO_ASCII)
    columns = len(_cells(meant, Span(0, len(meant)), CELL_BORDER))
    if columns != width:
        message = say(
            "the header has {width} cells and this row has {columns}, so the table is shown as text",
            width=width,
            columns=columns,
        )
        report(state, Flaw("table", row, say("{message}; give both the same number", message=message)))
    elif meant != written:
        message = say('only "|", "-" and ":" may stand under the header, so the table is shown as text')
        report(state, Flaw("table", row, message, (Edit(*row, meant),)))


def _emit_row(state: StateBlock, line: int, number: int, width: int) -> None:
    row = line_span(state, line)
    cells = _cells(state.src, row, CELL_BORDER)
    if surplus := [cell for cell in cells[width:] if state.src[slice(*cell)].strip("\u200b\ufeff")]:
        message = say(
            "this row has {count} cells and the header has {width}, so the rest is not shown",
            count=len(cells),
            width=width,
        )
        meant = _cells(state.src, row, _PIPE_OR_CODE)
        sound_in: tuple[Renderer, ...] = ()
        if len(meant) <= width:
            cells, sound_in = meant, ("python-markdown",) if "`" in line_text(state, line) else ()
            message = say('{message}; write "\\|" for a pipe, even in code', message=message)
        report(state, Flaw("table", Span(surplus[0].start, surplus[-1].end), message, (), sound_in))
    else:
        del cells[width:]
    emit(state, "row", span=row, cells=cells, number=number)
