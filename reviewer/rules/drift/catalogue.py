"""drift/catalogue: text that a Sphinx page has, and that its catalogue lacks or holds in an older wording."""

import re
from collections.abc import Iterator
from itertools import groupby

from reviewer.model import Edit, Language, Link, Pair, Severity, Span, WordDiff, other
from reviewer.model.wording import say
from reviewer.rules.rule import Context, Example, Problem, Rule
from reviewer.text.diff import word_diff
from reviewer.text.script import quote

_LIST_MARKER = re.compile(r"(?:[-*+]|[0-9]{1,9}[.)]) ")


def check(pair: Pair, _context: Context) -> Iterator[Problem]:
    side = pair.original or "en"
    yield from _thrown_away(pair, side)

    def stretch_of(link: Link) -> object:
        """Return what the links of one finding share. A reworded text is a finding of its own."""
        is_new = link.message and link.absent and not link.message.earlier
        return link.side(side)[0].source if is_new else link

    for _, stretch in groupby(pair.links if pair.pages else (), stretch_of):
        # Readers lose nothing where the text is only code or numbers.
        links = [link for link in stretch if link.absent and any(map(str.isalpha, link.side(side)[0].prose))]
        if not (links and (message := links[0].message)):
            continue
        block, catalogue = links[0].side(side)[0], pair.unit.paths[0]
        if message.earlier and message.previous:
            text = say("the catalogue has an older wording of {text}", text=quote(block.text))
            change = WordDiff(word_diff(message.previous, block.text).parts, side)
            detail = say("its translation is at {place}", place=f"{catalogue}:{message.earlier.line}")
            yield Problem(text, links[0], block, change=change, detail=detail, subject=pair.script)
            continue
        text = say("the catalogue lacks {text}", text=quote(block.text))
        if len(links) > 1:
            line = links[-1].side(side)[0].end_line
            text = say(
                "{message}, and {count} more up to line {end_line}",
                message=text,
                count=len(links) - 1,
                end_line=line,
            )
        detail = say("`reviewer todo` offers it for {catalogue}", catalogue=catalogue)
        yield Problem(text, links[0], block, detail=detail, subject=pair.script)


def becomes_a_list(pair: Pair, msgid: str, msgstr: str) -> bool:
    """Return whether Sphinx reads a paragraph's translation as a list, and so shows the original."""
    is_marked = _LIST_MARKER.match(msgstr) and not _LIST_MARKER.match(msgid)
    return bool(is_marked and pair.pages) and msgid not in pair.headings


def _thrown_away(pair: Pair, side: Language) -> Iterator[Problem]:
    """Yield the translations that Sphinx throws away, since it reads them as a block quote or a list."""
    for link in pair.aligned if pair.pages else ():
        msgid, msgstr = link.side(side)[0], link.side(other(side))[0]
        width = len(msgstr.text) - len(msgstr.text.lstrip(" "))
        if width and msgid.name == "rst" and not (link.gone or msgid.text in pair.headings):
            message = say("the translation starts with a space, so Sphinx shows the original in its place")
            yield Problem(
                message, link, msgstr, Span(0, width), (Edit(0, width, ""),), safe=True, subject=" "
            )
        elif not link.gone and becomes_a_list(pair, msgid.text, msgstr.text):
            message = say("the translation starts as a list does, so Sphinx shows the original in its place")
            yield Problem(message, link, msgstr, Span(0, msgstr.text.index(" ")), subject="list")


def _catalogue(msgid: str, msgstr: str) -> tuple[tuple[str, str], ...]:
    entry = f'#: ../../page_en.rst:1\nmsgid "{msgid}"\nmsgstr "{msgstr}"\n'
    return (("locale/zh_CN/LC_MESSAGES/page_en.po", entry),)


_STORED = _catalogue("The pump runs for one hour a day.", "水泵每天运行一小时。")

RULE = Rule(
    name="drift/catalogue",
    severity=Severity.WARNING,
    summary="A Sphinx page has text that its catalogue lacks",
    reason=(
        "Sphinx shows a translation only where the page's text is exactly the entry's msgid. So after an "
        "edit to a page, readers see the original there, although the catalogue looks complete. "
        "`reviewer todo` offers the text, and `reviewer apply` adds its entry. Sphinx also drops a "
        "translation that starts with a space, a bullet or a list's number."
    ),
    check=check,
    bilingual=True,
    invalid=(
        Example(en="The pump runs for two hours a day.", files=_STORED),
        Example(en="The pump runs for one hour a day.\n\nClean its filter.\n\nKeep it dry.", files=_STORED),
        Example(en="Keep it dry.", files=_catalogue("Keep it dry.", " 请保持干燥。")),
    ),
    valid=(Example(en="The pump runs\nfor one hour a day.\n\n``pump --on``", files=_STORED),),
)
