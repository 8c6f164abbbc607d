"""Markup that does not render as it was meant. The readers find it; these rules report it."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import partial
from operator import itemgetter

from msgspec.structs import replace

from reviewer.formats import format_of
from reviewer.model import Block, Flaw, Kind, Language, Link, Pair, Severity, Source, Span, other
from reviewer.model.wording import say
from reviewer.rules.rule import Context, Example, Problem, Rule
from reviewer.text.script import find_han, unwrap


def check_flaws(kind: str, pair: Pair, context: Context) -> Iterator[Problem]:
    """Yield the flaws of one kind that the page's renderer shows."""
    for link, block in pair.own_blocks:
        for flaw in block.flaws:
            if flaw.kind == kind and not _is_inherited(link, block, flaw):
                yield from _problems(flaw, link, block, block.source, context)
    for document in filter(None, (pair.en, pair.zh)):
        counterpart = pair.side(other(document.language))
        closers = {"", *(counterpart.closers if counterpart else ())}
        flaws = [flaw for flaw in document.flaws if flaw.kind == kind and flaw.if_closed in closers]
        places = _places(pair, document.language) if flaws else []
        for flaw in flaws:
            link_around = _link_around(places, flaw.span.start)
            yield from _problems(flaw, link_around, document.language, document.source, context)


def _check_inline(pair: Pair, context: Context) -> Iterator[Problem]:
    yield from check_flaws("inline", pair, context)
    for link, block in pair.own_blocks:
        if "<" in block.prose and block.source.path.endswith(".mdx") and (span := _bare_less_than(block)):
            message = say('MDX takes this "<" for the start of a tag, and fails; write "&lt;"')
            yield Problem(message, link, block, span, severity=Severity.WARNING, subject="<")


def _bare_less_than(block: Block) -> Span | None:
    """Return the first "<" of the prose that starts no tag's name, and is not escaped."""
    for at, mark in enumerate(block.prose[:-1]):
        following = block.prose[at + 1] if mark == "<" and not block.text.endswith("\\", 0, at) else " "
        if following in "0123456789=-" or find_han(following):
            return Span(at, at + 1)
    return None


def _problems(
    flaw: Flaw, link: Link | None, at: Block | Language, source: Source, context: Context
) -> Iterator[Problem]:
    """Yield the flaw's problem, if any. It is a warning if it depends on a renderer that is not known."""
    renderer = context.memo(format_of(source.path).renderer, source) if flaw.sound_in else None
    if renderer in flaw.sound_in:
        return
    subject = unwrap((at.text if isinstance(at, Block) else source.text)[slice(*flaw.span)])
    problem = Problem(flaw.message, link, at, flaw.span, flaw.repair, safe=True, subject=subject)
    if flaw.sound_in and not renderer:
        detail = say("GitHub and most sites show it so, but not all; name yours under [site] in the settings")
        problem = replace(problem, severity=Severity.WARNING, detail=detail)
    yield problem


def _is_inherited(link: Link, block: Block, flaw: Flaw) -> bool:
    """Return whether the msgid has the same flaw. Then it is code, or its author's to fix."""
    if link.message is None:
        return False
    written = block.text[slice(*flaw.span)]
    originals = link.side(other(block.language))
    return any(each.text[slice(*theirs.span)] == written for each in originals for theirs in each.flaws)


def _link_around(places: list[tuple[int, int, Link]], offset: int) -> Link | None:
    number = bisect_right(places, offset, key=itemgetter(0))
    return places[number - 1][2] if number and offset < places[number - 1][1] else None


def _places(pair: Pair, language: Language) -> list[tuple[int, int, Link]]:
    """Return where each block of one side starts and ends, with a heading's underline, in order."""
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
        "from the build. A stray space, a full-width colon or a missing backtick does the same. What only "
        "some Markdown renderers get wrong is left alone on the others, and is a warning where "
        "the site is not known."
    ),
    check=_check_inline,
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
                message = say('the original ends in "::" and leads into code; the translation has no colon')
                yield Problem(message, link, translation, Span(end - 1, end), severity=Severity.HINT)


LITERAL_BLOCK = Rule(
    name="markup/literal-block",
    severity=Severity.ERROR,
    summary="A code block or a directive is not introduced as it must be",
    reason=(
        'A literal block needs an ASCII "::", a blank line and indentation; a directive needs ".. name::" '
        "and an indented body, with a blank line before code. After a typo, such as full-width colons, the "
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

UNCLOSED = Rule(
    name="markup/unclosed",
    severity=Severity.WARNING,
    summary="A container, shortcode, tag or fence is never closed, or its name was translated",
    reason=(
        "A closing line has no words, so a translator easily drops it or its slash. The rest of the page "
        "then lands in the callout, and Hugo and MDX refuse to build it. A translated name has the same "
        "effect, since the site knows only the English one. A shortcode or tag that may stand alone is "
        "reported only if the page or its counterpart closes it elsewhere."
    ),
    check=partial(check_flaws, "unclosed"),
    invalid=(
        Example(zh=":::warning\n\n请先备份。\n\n然后升级。\n", suffix=".md"),
        Example(zh="{{< note >}}\n请先备份。\n{{< note >}}\n", suffix=".md"),
        Example("<Steps>\n\nBack up first.\n\n</Steps>\n", "<Steps>\n\n请先备份。\n", ".md"),
        Example(zh=":::警告\n请先备份。\n:::\n", suffix=".md"),
    ),
    valid=(
        Example(zh=":::warning[升级之前]\n\n请先备份。\n\n:::\n", suffix=".md"),
        Example(zh='{{< figure src="a.png" >}}\n\n返回 List<String>。\n', suffix=".md"),
    ),
)

_TWICE = 'msgid "Open"\nmsgstr "打开"\n\n{}msgid "Open"\nmsgstr "开启"\n'

DUPLICATE = Rule(
    name="markup/duplicate",
    severity=Severity.ERROR,
    summary="A catalogue has the same msgid twice, or a string file the same key",
    reason=(
        "msgfmt refuses the whole catalogue, and other tools show only one of the two translations. "
        "Keep one entry, or give each its own msgctxt. Of a repeated key, a program takes the last."
    ),
    check=partial(check_flaws, "duplicate"),
    invalid=(Example(files=(("zh_CN.po", _TWICE.format("")),)),),
    valid=(Example(files=(("zh_CN.po", _TWICE.format('msgctxt "state"\n')),)),),
)

RULES: tuple[Rule, ...] = (INLINE, LITERAL_BLOCK, HEADING, TABLE, UNCLOSED, DUPLICATE)
