"""style/punctuation: marks of the wrong width in English or in code, and doubled marks in Chinese."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from operator import attrgetter

from reviewer.model import MARKUP, Block, Edit, Kind, Pair, Severity, Span
from reviewer.model.wording import say
from reviewer.rules.rule import Context, Example, Problem, Rule
from reviewer.rules.style.typos import Typo, report_typos
from reviewer.text.script import count_han, find_han
from reviewer.text.words import LATIN_WORD

_BRACKET = re.compile(r"[()（）\[\]【】［］「」『』《》]")
_FAMILIES = {
    bracket: (openers, bracket in openers)
    for openers, closers in (("(（", ")）"), ("[【［", "]】］"), ("「『《", "」』》"))
    for bracket in openers + closers
}

_ASCII_MARKS = dict(zip("，。、；：！？．（）【】［］", ",.,;:!?.()[][]", strict=True))
_STOPS = "，。、；：！？．"
_OPENERS = "（【［"
_QUOTES = "「」『』《》"
_FULL_WIDTH = re.compile(f"[{''.join(_ASCII_MARKS)}{_QUOTES}]")
_STOP = re.compile(f"[{_STOPS}]+")
_IN_NUMBER = re.compile(r"(?<=\d)(?:[：。．]\d|，\d{3}(?!\d))")
# An address, a drive, a port, a login, a query or a file's name; or just a missing space.
_MAYBE_IN_TOKEN = re.compile(
    r"(?<=\w)(?:：[/\\]|：[\w.-]{1,40}@|？\w{1,40}=)|(?<=[a-z])：latest\b|(?<=\w)[。．][a-z_]|(?<=[A-Za-z])[。．]\d",
    re.ASCII,
)
_NUMBERING = re.compile(r"\x00*\d{1,2}、(?!\s*\d)")
_CLINGS_LEFT = f"{_STOPS}）】］,.;:!?)]'’”"
_CLINGS_RIGHT = f"{_STOPS}{_OPENERS}）】］([“‘"
_REACH = 80

# Three or more are an ellipsis, `：：` is for the markup rules, and `，.so` is a comma and a suffix.
_DOUBLED = re.compile(r"[，。、；：,](?:[，。、；]++|(?<=[，。]),|(?<=。)\.(?![\w./\\]))")
_MIXED_PAIRS = ("（)", "(）")

# Shell samples are left out: they hold output, and a shell takes any character.
_LEXERS = {
    **dict.fromkeys(("python", "python3", "py"), "python"),
    **dict.fromkeys(("c", "cpp", "c++"), "cpp"),
    **{name: name for name in ("go", "java", "json", "rust")},
}
_CODE_MARKS = frozenset("，；：（）")
_LONGEST_LEXED = 50_000


def check(pair: Pair, context: Context) -> Iterator[Problem]:
    for link, block in pair.own_blocks:
        if not block.text.isascii() and (typos := list(_typos(block))):
            yield from report_typos(link, block, typos, context)


def _typos(block: Block) -> Iterable[Typo]:
    if block.kind is Kind.CODE:
        return _code_typos(block)
    return _english_typos(block) if block.language == "en" else _chinese_typos(block)


def _bracket_groups(prose: str) -> Iterator[tuple[int, ...]]:
    """Yield the places of each pair of brackets, and the place of each bracket that has no partner."""
    waiting: dict[str, list[int]] = {}
    for found in _BRACKET.finditer(prose):
        family, opens = _FAMILIES[found[0]]
        openers = waiting.setdefault(family, [])
        if opens:
            openers.append(found.start())
        else:
            yield (openers.pop(), found.start()) if openers else (found.start(),)
    for openers in waiting.values():
        yield from ((opener,) for opener in openers)


def _english_typos(block: Block) -> Iterator[Typo]:
    prose = block.prose
    # A passage that was left in Chinese is another rule's finding.
    if not _FULL_WIDTH.search(prose) or count_han(prose) > len(LATIN_WORD.findall(prose)):
        return
    for found in _STOP.finditer(prose):
        start, end = found.span()
        # `：：` is a mistyped literal block, which the markup rules report.
        if found[0] != "：：" and not _is_deliberate(prose, start, end):
            meant = "".join(_ASCII_MARKS[mark] for mark in found[0])
            if (number := _NUMBERING.match(prose)) and number.end() == end:
                meant = "."
            message = say('full-width "{text}" in English; write "{meant}"', text=found[0], meant=meant)
            yield Typo(Span(start, end), found[0], message, _stop_edits(block, start, end, meant))
    for group in _bracket_groups(prose):
        start, end = group[0], group[-1] + 1
        marks = "".join(prose[at] for at in group)
        if not marks.isascii() and not _is_deliberate(prose, start, end):
            yield _bracket_typo(block, group, marks)


def _stop_edits(block: Block, start: int, end: int, meant: str) -> tuple[Edit, ...]:
    """Return the edit for a full-width mark, unless it is not known what was meant."""
    before = block.prose[max(start - _REACH, 0) : start]
    bare = before.rstrip(" ")
    if bare != before and bare.endswith(meant):  # it was typed again, in the other width
        return (
            Edit(start - len(before) + len(bare), end, "" if block.text[end : end + 1].isspace() else " "),
        )
    # After another mark, one of the two must go, and only the writer knows which.
    follows_a_mark = bare.endswith((",", ";", ":")) or (bare.endswith(".") and meant in ".;")
    is_host = before.rpartition(" ")[2].islower() and before[-1].isalnum()
    has_port = is_host and meant == ":" and block.prose[end : end + 2].removeprefix("v")[:1].isdigit()
    return (
        ()
        if follows_a_mark or has_port or _MAYBE_IN_TOKEN.match(block.prose, start)
        else (_stop_edit(block, start, end, meant),)
    )


def _is_deliberate(prose: str, start: int, end: int) -> bool:
    """Return whether a mark belongs to some quoted Chinese, or is itself what the sentence is about."""
    before = prose[max(start - _REACH, 0) : start]
    is_quoted = before[-1:] + prose[end : end + 1] in ('""', "''", "“”", "‘’", "()")
    return (is_quoted and end - start <= 2) or bool(
        find_han(before.rstrip(f"{MARKUP} ）】》」”")[-1:])
        or find_han(prose, start, min(end, start + _REACH))
        or find_han(prose[end : end + _REACH].lstrip(f"{MARKUP} ")[:1])
    )


def _bracket_typo(block: Block, group: tuple[int, ...], marks: str) -> Typo:
    span = Span(group[0], group[-1] + 1)
    if marks[0] in _QUOTES:
        return Typo(
            span, marks, say('Chinese "{marks}" in English; use quotation marks or italics', marks=marks)
        )
    meant = "".join(_ASCII_MARKS.get(mark, mark) for mark in marks)
    edits = [_bracket_edit(block, at) for at in group if not block.text[at].isascii()]
    return Typo(
        span,
        marks,
        say('full-width "{marks}" in English; write "{meant}"', marks=marks, meant=meant),
        tuple(edits),
    )


def _bracket_edit(block: Block, at: int) -> Edit:
    text, meant = block.text, _ASCII_MARKS[block.text[at]]
    if text[at] not in _OPENERS:
        return _stop_edit(block, at, at + 1, meant)
    before = text[at - 1] if at else " "
    ahead = text[at + 1 : at + _REACH]
    is_suffix = ahead.startswith(("）", ")"), ahead[:1].islower())  # run（）, f（x） and file（s）
    begins_run = _is_edge_of_role(block, "start", at)
    is_spaced = not (before.isspace() or before in _CLINGS_RIGHT or is_suffix or begins_run)
    padding = len(ahead) - len(rest) if (rest := ahead.lstrip(" "))[:1].strip() else 0
    return Edit(at, at + 1 + padding, " " * is_spaced + meant)


def _stop_edit(block: Block, start: int, end: int, meant: str) -> Edit:
    """Return the edit that writes the ASCII mark, with a space after it and none before."""
    text = block.text
    after = text[end : end + 1] or " "
    shown_next = block.prose[end : end + _REACH].lstrip(MARKUP)[:1] or " "
    ends_run = _is_edge_of_role(block, "end", end)
    ends_quotation = after == '"' and text.count('"', max(end - 10 * _REACH, 0), end) % 2 == 1
    is_spaced = not (
        after.isspace()
        or shown_next.isspace()
        or shown_next in _CLINGS_LEFT
        or ends_run
        or ends_quotation
        or _IN_NUMBER.match(text, start)
    )
    kept = block.prose[max(start - _REACH, 0) : start]
    if (bare := kept.rstrip(" ")) and bare[-1] != "\n":
        start -= len(kept) - len(bare)
    return Edit(start, end, meant + " " * is_spaced)


def _is_edge_of_role(block: Block, edge: str, at: int) -> bool:
    """Return whether bold text or a link's label starts or ends here. No space belongs just inside it."""
    index = bisect_left(block.runs, at, key=attrgetter(edge))
    return any(run.role and getattr(run, edge) == at for run in block.runs[index : index + 1])


def _chinese_typos(block: Block) -> Iterator[Typo]:
    prose = block.prose
    for found in _DOUBLED.finditer(prose):
        marks = found[0]
        if len(marks) == 2 and not _is_listed(prose, *found.span()):
            kept = max(marks)  # the full-width one, where they differ only in width
            is_repeat = marks[0] == marks[1] or marks in ("，,", ",，", "。.")
            edits = (Edit(*found.span(), kept),) if is_repeat else ()
            yield Typo(
                Span(*found.span()), marks, say('two marks in a row, "{marks}"; keep one', marks=marks), edits
            )
    if ("（" in prose or "）" in prose) and ("(" in prose or ")" in prose):
        yield from _mixed_brackets(prose)


def _is_listed(prose: str, start: int, end: int) -> bool:
    """Return whether a mark is an item in a list of symbols: `+、,、;`."""
    return prose[start - 1 : start] in ("、", "“", '"', "'", "-", "/") or prose[end : end + 1] in (
        "”",
        '"',
        "'",
    )


def _mixed_brackets(prose: str) -> Iterator[Typo]:
    groups = [(group, "".join(prose[at] for at in group)) for group in _bracket_groups(prose)]
    # With a bracket left over, such as that of `1)`, the pairs are guesses.
    if any(marks in "()（）" and len(marks) == 1 for _, marks in groups):
        return
    for group, marks in groups:
        if marks in _MIXED_PAIRS:
            start, end = group
            # `(Tensor）` was meant to be narrow; what opens wide or holds Chinese was not.
            meant = "（）" if marks[0] == "（" or find_han(prose, start, end) else "()"
            edit = Edit(end, end + 1, meant[1]) if marks[0] == meant[0] else Edit(start, start + 1, meant[0])
            message = say(
                'brackets of two widths, "{text}" and "{other_text}"; write "{meant}"',
                text=marks[0],
                other_text=marks[1],
                meant=meant,
            )
            yield Typo(Span(start, end + 1), marks, message, (edit,))


def _code_typos(block: Block) -> Iterator[Typo]:
    text, language = block.text, _LEXERS.get(block.name.lower())
    if not language or len(text) > _LONGEST_LEXED or _CODE_MARKS.isdisjoint(text):
        return
    suspects = set(_suspects(text))
    if not suspects:
        return
    from pygments.lexers import get_lexer_by_name
    from pygments.token import Error

    lines: dict[int, list[int]] = {}
    for at, kind, _ in get_lexer_by_name(language).get_tokens_unprocessed(text + "\n"):
        if kind is Error and at in suspects:
            lines.setdefault(text.rfind("\n", 0, at), []).append(at)
    for places in lines.values():
        marks = "".join(dict.fromkeys(text[at] for at in places))
        meant = "".join(_ASCII_MARKS[mark] for mark in marks)
        edits = tuple(Edit(at, at + 1, _ASCII_MARKS[text[at]]) for at in places)
        message = say(
            'full-width "{marks}" is a syntax error in this code; write "{meant}"', marks=marks, meant=meant
        )
        yield Typo(Span(places[0], places[-1] + 1), marks, message, edits)


def _suspects(text: str) -> Iterator[int]:
    """Yield the places of marks on lines of code: not a session's output, nor a line of Chinese."""
    is_session, start = ">>> " in text, 0
    for line in text.split("\n"):
        code = re.split("#|//", line, maxsplit=1)[0]
        is_code = line.lstrip().startswith((">>>", "...")) if is_session else re.search(r"[=(\[{]", code)
        if is_code and not find_han(code):
            yield from (at for at, char in enumerate(code, start) if char in _CODE_MARKS)
        start += len(line) + 1


RULE = Rule(
    name="style/punctuation",
    severity=Severity.WARNING,
    summary="Punctuation typed in the wrong width, or twice",
    reason=(
        "An input method left in Chinese mode puts full-width marks into English, where they look wrong, "
        "and into code, where they do not compile. In Chinese, projects differ on which marks to use, so "
        "only doubled marks and a bracket pair of two widths are reported. No fix is offered where it "
        "would change the markup around it, and a fix to code is unsafe."
    ),
    check=check,
    invalid=(
        Example(en="Save the file，then restart the server.\n"),
        Example(en="Set the timeout（in seconds）first.\n"),
        Example(zh="先保存文件，，再重启服务。\n"),
        Example(zh="先设置超时（单位为秒)。\n"),
        Example(zh="```python\nresize(width，height)\n```\n", suffix=".md"),
    ),
    valid=(
        Example(en="Open the menu named 文件（高级） and choose the first entry in it.\n"),
        Example(en="Fields are parted by ``，`` or by “；”.\n"),
        Example(zh="先设置超时 (timeout), 再重启服务。\n"),
        Example(zh='```python\nprint("a，b")  # 宽，高\n```\n', suffix=".md"),
    ),
)
