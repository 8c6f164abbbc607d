"""Markup that does not render as it was meant. The readers find it; these rules report it."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import partial
from operator import itemgetter

from reviewer.model import Block, Flaw, Kind, Language, Link, Pair, Severity, Span, other
from reviewer.rules.rule import Context, Example, Problem, Rule
from reviewer.text.script import unwrap


def check_flaws(kind: str, pair: Pair, _context: Context) -> Iterator[Problem]:
    for link, block in pair.own_blocks:
        for flaw in block.flaws:
            if flaw.kind == kind and not _is_inherited(link, block, flaw):
                yield _problem(flaw, link, block, block.text)
    for document in filter(None, (pair.en, pair.zh)):
        flaws = [flaw for flaw in document.flaws if flaw.kind == kind]
        places = _places(pair, document.language) if flaws else []
        for flaw in flaws:
            yield _problem(
                flaw, _link_around(places, flaw.span.start), document.language, document.source.text
            )


def _problem(flaw: Flaw, link: Link | None, at: Block | Language, text: str) -> Problem:
    subject = unwrap(text[slice(*flaw.span)])
    return Problem(flaw.message, link, at, flaw.span, flaw.repair, safe=True, subject=subject)


def _is_inherited(link: Link, block: Block, flaw: Flaw) -> bool:
    """A msgid with the same flaw is either code, or a fault for its author and not the translator to mend."""
    if link.message is None:
        return False
    written = block.text[slice(*flaw.span)]
    originals = link.side(other(block.language))
    return any(each.text[slice(*theirs.span)] == written for each in originals for theirs in each.flaws)


def _link_around(places: list[tuple[int, int, Link]], offset: int) -> Link | None:
    number = bisect_right(places, offset, key=itemgetter(0))
    return places[number - 1][2] if number and offset < places[number - 1][1] else None


def _places(pair: Pair, language: Language) -> list[tuple[int, int, Link]]:
    """Where each block of one side starts and ends, a heading's underline included, in the file's order."""
    places = [
        (block.span.start, max((block.span, *block.adornments)).end, link)
        for link in pair.links
        for block in link.side(language)
    ]
    return sorted(places, key=itemgetter(0))


INLINE = Rule(
    name="markup/inline",
    severity=Severity.ERROR,
    summary="Code, emphasis, a role or a link is shown as raw characters",
    reason=(
        "Chinese has no spaces between words, but reStructuredText only sees markup that has a space or "
        "certain punctuation on both sides, and Markdown does not close bold text between punctuation and a "
        "Chinese character. Readers then get backticks and stars, and links are lost, often with no warning "
        "from the build. A stray space, a full-width colon or a missing backtick does the same."
    ),
    check=partial(check_flaws, "inline"),
    fixes_alike=True,
    invalid=(
        Example(zh="先调用``connect``再发送。\n"),
        Example(zh="默认使用 ``utf-8``（可以更改）。\n"),
        Example(zh="详见 :ref: `quota`。\n"),
        Example(zh="详见 ：ref：`quota`。\n"),
        Example(en="Read the `guide <https://docs.example/guide>` first.\n"),
        Example(en="Read the [guide](https://docs.example/guide) first.\n"),
        Example(en="Returns *size* bytes.", zh="返回*size*个字节。", suffix=".po"),
        Example(zh="**提示：**重启后生效。\n", suffix=".md"),
    ),
    valid=(
        Example(zh="先调用 ``connect`` 再发送，或调用\\ ``send``\\ （会自动连接）。\n"),
        Example(zh="可选值：``fast``、``safe``。\n"),
        Example(zh="体积是长*宽*高，共 2*3*4 个，最多 2**16 个。\n"),
        Example(en="Usage: call(*args)", zh="用法：call(*args)", suffix=".po"),
    ),
)


def _check_literal_block(pair: Pair, context: Context) -> Iterator[Problem]:
    yield from check_flaws("literal-block", pair, context)
    if pair.unit.kind != "catalogue" or pair.original is None:
        return
    for link in pair.aligned:
        original, translation = link.side(pair.original)[0], link.side(other(pair.original))[0]
        if original.text.endswith("::") and original.kind is not Kind.CODE and original.name == "rst":
            end = len(translation.text.rstrip())
            # Sphinx shows the code however the translation ends, so only the lead-in is at stake.
            if end and translation.text[end - 1] not in ":：":
                message = 'the original ends in "::" and leads into code; the translation has no colon'
                yield Problem(message, link, translation, Span(end - 1, end), severity=Severity.HINT)


LITERAL_BLOCK = Rule(
    name="markup/literal-block",
    severity=Severity.ERROR,
    summary="A code block or a directive is not introduced as it must be",
    reason=(
        'A literal block needs an ASCII "::", a blank line and indentation; a directive needs ".. name::" '
        "and an indented body, with a blank line before code. After a slip, such as full-width colons, the "
        "code is set as prose or vanishes from the page. In a catalogue Sphinx keeps the code whatever the "
        'translation ends in: "：：" is an error because readers see both colons, one colon is right, and '
        "none is a hint."
    ),
    check=_check_literal_block,
    fixes_alike=True,
    invalid=(
        Example(zh="运行：：\n\n    make html\n"),
        Example(en="Run::\n    make html\n"),
        Example(en=".. code-block:: sh\n   make html\n"),
        Example(zh=".. note::\n需要管理员权限。\n"),
        Example(zh=".. note：： 需要管理员权限。\n"),
        Example(en="Build it::", zh="进行构建：：", suffix=".po"),
    ),
    valid=(
        Example(zh="运行::\n\n    make html\n"),
        Example(en=".. todo: say which shell\n\nRun it.\n"),
        Example(en="Build it::", zh="进行构建::", suffix=".po"),
        Example(en="Build it::", zh="进行构建：", suffix=".po"),
    ),
)

HEADING = Rule(
    name="markup/heading",
    severity=Severity.WARNING,
    summary="A heading's underline is too short, or its marks are wrong",
    reason=(
        "An underline must be as wide as its title, and a Chinese character is two columns wide, so a "
        "translated title often outgrows it. Sphinx warns, which fails a strict build. With fewer than four "
        "marks, an overline that differs from the underline, or no space after Markdown's #, there is no "
        "heading at all."
    ),
    check=partial(check_flaws, "heading"),
    fixes_alike=True,
    invalid=(
        Example(zh="安装驱动\n====\n"),
        Example(en="========\nDrivers\n=======\n"),
        Example(zh="##安装驱动\n", suffix=".md"),
    ),
    valid=(Example(zh="安装驱动\n========\n"), Example(en="Drivers\n============\n")),
)

TABLE = Rule(
    name="markup/table",
    severity=Severity.ERROR,
    summary="A table is malformed, so it or some of its cells are not shown",
    reason=(
        "Sphinx drops a whole table when one border is out of line, one row of a list-table is a cell short "
        "or one quote of a csv-table is misplaced. Borders are measured in columns, two for a Chinese "
        "character, so translating a cell easily moves them."
    ),
    check=partial(check_flaws, "table"),
    fixes_alike=True,
    invalid=(
        Example(zh="+------+------+\n| 端口   | 80   |\n+------+------+\n"),
        Example(zh=".. list-table::\n\n   * - 端口\n     - 80\n   * - 协议\n"),
        Example(zh='.. csv-table::\n\n   "端口"，"80"\n'),
    ),
    valid=(
        Example(zh="+------+------+\n| 端口 | 80   |\n+------+------+\n"),
        Example(zh='.. csv-table::\n\n   "端口，可选", "80"\n'),
    ),
)

RULES: tuple[Rule, ...] = (INLINE, LITERAL_BLOCK, HEADING, TABLE)
