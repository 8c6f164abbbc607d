"""The aligned page around the current row, with a card under that row."""

from collections.abc import Sequence
from functools import partial
from itertools import zip_longest

from rich.cells import cell_len
from rich.text import Text

from reviewer.model import LANGUAGES, Highlight, Kind, Language
from reviewer.model.blocks import VERBATIM_KINDS
from reviewer.session.pages import LEVELS, CheckedPage, Row, RowBlock
from reviewer.session.reading import progress
from reviewer.session.remarks import open_remarks
from reviewer.session.search import current_marks, search_marks
from reviewer.session.session import Session
from reviewer.text.messages import language_name, tr, tr_count
from reviewer.tui.lines import fit, marked_lines, plain, tail, wrap
from reviewer.tui.widgets.bars import SIGNS
from reviewer.tui.widgets.card import card_lines
from reviewer.tui.widgets.lists import Sheet

SIDE_BY_SIDE_FROM = 94
GUTTER = 6
_WIDEST_COLUMN = 120
_MOST_CHARACTERS = 20_000
_SIGN_COLUMNS = 3

_Sign = str | tuple[str, str]


def show_page(sheet: Sheet, session: Session) -> None:
    spot, page, item = session.spot, session.page, session.item
    subject = (session.unit, item and item.finding.fingerprint)
    paths = session.unit.paths if session.unit else ()
    if (row := session.row) and row.en:
        paths = tuple(dict.fromkeys([row.en[0].path, *paths]))  # on an API page, a Python file
    room = max(sheet.size.width - 12, 20) // max(len(paths), 1)
    sheet.border_title = plain(" │ ".join(tail(path, room) for path in paths))
    if not (spot and page):
        sheet.show(partial(_without_a_page, session), 1, 0, subject)
        return
    sheet.show(_PageView(session, page, spot.row).draw, len(page.rows), spot.row, subject)


class _PageView:
    """A row starts with three signs: for its worst finding, for being read, and for being changed."""

    def __init__(self, session: Session, page: CheckedPage, current: int) -> None:
        self._session, self._page, self._current = session, page, current
        items = sorted(session.store.open[page.unit], key=lambda item: -LEVELS.index(item.level))
        self._worst = {item.row: item.level for item in items}
        self._approved = session.store.approved_rows(page.unit)
        self._remarked = {remark.row for remark in open_remarks(session, page.unit)}
        self._lines_of = row_lines if page.result.coverage.state == "translated" else lone_lines

    def draw(self, index: int, width: int, height: int) -> list[Text]:
        session, row = self._session, self._page.rows[index]
        marks = list(search_marks(row, session.search)) if session.reading else []
        if index != self._current:
            level = self._worst.get(index)
            lines = self._signed(index, self._lines_of(row, width - _SIGN_COLUMNS, marks))
            first: _Sign = (SIGNS[level], level) if level else " "
            style = "" if session.reading else "muted"
            return [
                *(Text.assemble(" " if n else first, line, style=style) for n, line in enumerate(lines)),
                Text(),
            ]
        card = card_lines(session, width - 1, height)
        room = None if session.reading else max(height - len(card), 1)
        sides = self._lines_of(row, width - _SIGN_COLUMNS, [*current_marks(session), *marks], room)
        bar = ("▌", item.level if (item := session.item) else "accent")
        return [
            *(Text.assemble(bar, line, style="focus") for line in self._signed(index, sides)),
            *(Text.assemble(bar, line, style="card") for line in card),
            Text(),
        ]

    def _signed(self, index: int, lines: list[Text]) -> list[Text]:
        read: _Sign = (
            ("✎", "warning") if index in self._remarked else ("✓", "good") if index in self._approved else " "
        )
        changed: _Sign = " "
        if change := self._page.changes.get(index):
            changed = ("~", "key") if change.en or change.zh else ("+", "good")
        return [Text.assemble(" " if n else read, changed, line) for n, line in enumerate(lines)]


def _without_a_page(session: Session, _index: int, width: int, height: int) -> list[Text]:
    if session.item:
        return card_lines(session, width, height)
    read = progress(session)
    if session.queue.total:
        words = tr("No finding passes the filter. Esc clears it.")
    elif unread := read.total - read.read:
        words = tr_count(
            "No finding is open. {count} changed row is unread: Space goes to it.",
            "No finding is open. {count} changed rows are unread: Space goes to the first.",
            unread,
        )
    elif session.live.busy:
        words = tr("Checking…")
    elif session.live.failures:
        words = tr("Nothing is left to review, but not everything could be checked: n says why.")
    else:
        words = tr("Nothing is left to review. p opens a page to read, x exports the session, q quits.")
    return [Text(), *(Text.assemble("  ", line) for line in wrap(plain(words), width - 4))]


def row_lines(row: Row, width: int, marks: Sequence[Highlight] = (), height: int | None = None) -> list[Text]:
    """Return a row's two sides. With a `height`, a longer text is cut to the lines around its marks."""
    stacked = width < SIDE_BY_SIDE_FROM
    column = width if stacked else (width - 2) // 2
    en, zh = (_side(row, side, column, marks, stacked) for side in LANGUAGES)
    if height and stacked:
        en = _around_marks(en, max(height // 2, height - len(zh)))
        zh = _around_marks(zh, height - len(en))
    elif height:
        en, zh = _around_marks(en, height), _around_marks(zh, height)
    if stacked:
        return en + zh
    left, right = (Text() if row.side(side) else _hatching(column, "") for side in LANGUAGES)
    return [
        Text.assemble(fit(a or left.copy(), column), (" │", "rule"), b or right)
        for a, b in zip_longest(en, zh)
    ]


def lone_lines(
    row: Row, width: int, marks: Sequence[Highlight] = (), height: int | None = None
) -> list[Text]:
    """Return a row of a page that has no translation, without the empty column."""
    lines = _side(row, "en" if row.en else "zh", min(width, _WIDEST_COLUMN), marks, labelled=False)
    return _around_marks(lines, height) if height else lines


def _side(row: Row, language: Language, width: int, marks: Sequence[Highlight], labelled: bool) -> list[Text]:
    if not row.side(language):
        return [_hatching(width, f" {tr('no {language}', language=language_name(language))} ")]
    lines, at = [], 0
    label = f"{language} " if labelled else ""
    for block in row.side(language):
        end = at + len(block.text)
        spans = [(max(m.start - at, 0), m.end - at) for m in marks if m.language == language and at < m.end]
        gutter = f"{label}{block.line:>{GUTTER - 1}} "
        for line in _block(block, spans, row.fuzzy and block.editable):
            for part in wrap(line, width - len(gutter)):
                lines.append(Text.assemble((gutter, "muted"), part))
                gutter = " " * len(gutter)
        at = end + 1
    return lines


def _block(block: RowBlock, spans: list[tuple[int, int]], fuzzy: bool) -> list[Text]:
    lines = marked_lines(block.text[:_MOST_CHARACTERS], spans, flows=block.kind not in VERBATIM_KINDS)
    if block.kind is Kind.HEADING:
        lines[0].stylize_before("bold")
    opening = {Kind.ITEM: "• ", Kind.DIRECTIVE: f"{block.name}:: ", Kind.FIELD: f":{block.name}: "}
    lead = marked_lines(opening.get(block.kind, ""), (), flows=True)[0].plain
    lines[0] = Text.assemble((f"{tr('fuzzy')} " if fuzzy else "", "warning"), (lead, "muted"), lines[0])
    return lines + [Text("…")] * (len(block.text) > _MOST_CHARACTERS)


def _hatching(width: int, words: str) -> Text:
    rest = "╱" * max(width - GUTTER - 2 - cell_len(words), 0)
    return Text.assemble(" " * GUTTER, ("╱╱", "rule"), (words, "muted"), (rest, "rule"))


def _around_marks(lines: list[Text], height: int) -> list[Text]:
    if len(lines) <= (height := max(height, 3)):
        return lines
    marked = next((n for n, line in enumerate(lines) if any(span.style == "mark" for span in line.spans)), 0)
    first = max(min(marked - (height - 2) // 2, len(lines) - height + 1), 0)
    words = tr("… {count} more lines; r shows all", count=len(lines) - height + 1)
    more = Text.assemble(" " * GUTTER, (words, "muted"))
    shown = lines[first : first + height - 1]
    return [more, *shown] if first + height > len(lines) else [*shown, more]
