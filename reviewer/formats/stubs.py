"""Tells a page that only holds the place of a translation by what it says."""

from reviewer.model import Document, Kind, RunKind
from reviewer.model.blocks import PROSE_KINDS
from reviewer.text.patterns import lazy_pattern

_NOTICE = lazy_pattern(
    r"(?i)(?:page|document|article|chapter|section)\b[^.]{0,20}\bnot (?:yet )?(?:been )?translated"
    r"|(?:页面?|文档?|章节?)[^。]{0,6}(?:[尚暂暫还還]未|待)(?:翻译|翻譯)"
    r"|\A\W*(?:(?:content |translation )?coming soon|to be translated|todo|tbd|待翻译|翻译中|敬请期待)\W*\Z"
)
_MOST_BLOCKS, _LONGEST = 6, 400  # and characters in all
_LONGEST_NOTICE = 100


def says_it_is_a_stub(page: Document) -> bool:
    """Return whether a page has only a title and a notice such as "This page is not translated yet"."""
    if len(page.blocks) > _MOST_BLOCKS or sum(len(block.text) for block in page.blocks) > _LONGEST:
        return False
    body = [block for block in page.blocks if block.kind not in (Kind.HEADING, Kind.FIELD, Kind.TARGET)]
    if not (body and all(block.kind in PROSE_KINDS for block in body) and _NOTICE.search(body[0].prose)):
        return False
    # A translation replaces a stub, so it must hold nothing but the notice, and hyperlinks for its readers.
    return len(body[0].prose) <= _LONGEST_NOTICE and all(
        any(run.kind is RunKind.URL for run in block.runs) for block in body[1:]
    )
