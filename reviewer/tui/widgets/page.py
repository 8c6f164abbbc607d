"""The aligned page around the current row, with a card under that row."""

from collections.abc import Sequence
from functools import partial
from itertools import zip_longest

from rich.text import Text

from glossary import Term
from reviewer.model import LANGUAGE_NAMES, LANGUAGES, Choice, Highlight, Kind, Language, Severity, other
from reviewer.model.links import LIKELY
from reviewer.session.pages import Item, Row, RowBlock
from reviewer.session.search import current_marks
from reviewer.session.session import Session
from reviewer.text.script import unwrap
from reviewer.tui.lines import coloured_diff, diff_lines, fit, marked_lines, plain, tail, wrap
from reviewer.tui.widgets.bars import SIGNS
from reviewer.tui.widgets.lists import Sheet

SIDE_BY_SIDE_FROM = 96
GUTTER = 6
_WIDEST_COLUMN = 120
_MOST_CHARACTERS = 20_000
_KEEPS_LINES = (Kind.CODE, Kind.MATH)

_MOST_DIFF_LINES = 6


def show_page(sheet: Sheet, session: Session) -> None:
    spot, page, item = session.spot, session.page, session.item
    subject = (session.unit, item and item.finding.fingerprint)
    paths = session.unit.paths if session.unit else ()
    if (row := session.row) and row.en:
        paths = tuple(dict.fromkeys([row.en[0].path, *paths]))  # on an API page, a Python file
    room = max(sheet.size.width - 12, 20) // max(len(paths), 1)
    sheet.border_title = plain(" │ ".join(tail(path, room) for path in paths))
    if not (spot and page):
        sheet.show(partial(_without_a_page, session, item), 1, 0, subject)
        return
    worst: dict[int | None, Severity] = {}
    for each in session.store.open[spot.unit]:
        level = each.finding.severity
        if each.row not in worst or level.rank < worst[each.row].rank:
            worst[each.row] = level
    marks, terms, reading = current_marks(session), session.row_terms(), bool(session.reading)

    lines_of = row_lines if page.result.coverage.state == "translated" else lone_lines

    def draw(index: int, width: int, height: int) -> list[Text]:
        if index == spot.row:
            card = _card(page.rows[index], item, terms, width - 1, height)
            sides = lines_of(
                page.rows[index], width - 1, marks, None if reading else max(height - len(card), 1)
            )
            bar = ("▌", item.finding.severity if item else "accent")
            lines = [Text.assemble(bar, line, style="focus") for line in sides]
            lines += [Text.assemble(bar, line, style="card") for line in card]
        else:
            lines = [Text.assemble(" ", line) for line in lines_of(page.rows[index], width - 1)]
            for line in lines if not reading else ():
                line.style = "muted"
            if level := worst.get(index):
                lines[0] = Text.assemble((SIGNS[level], level), lines[0][1:], style=lines[0].style)
        return [*lines, Text()]

    sheet.show(draw, len(page.rows), spot.row, subject)


def _card(row: Row, item: Item | None, terms: list[Term], width: int, height: int) -> list[Text]:
    card = card_lines(item, terms, width, most_terms=2 if height < 20 else 5)
    if row.en and row.zh and row.confidence < LIKELY:
        card.append(plain(" These two may not belong together; l corrects the link.", "muted"))
    return card


def _without_a_page(session: Session, item: Item | None, _index: int, width: int, _height: int) -> list[Text]:
    if item:
        return card_lines(item, [], width, 0)
    if session.queue.total:
        words = "No finding passes the filter. Esc clears it."
    elif session.live.busy:
        words = "Checking…"
    elif session.live.failures:
        words = "Nothing is left to review, but not everything could be checked: n says why."
    else:
        words = "Nothing is left to review. p opens a page to read, x exports the session, q quits."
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
        return [_hatching(width, f" no {LANGUAGE_NAMES[language]} ")]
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
    lines = marked_lines(block.text[:_MOST_CHARACTERS], spans, flows=block.kind not in _KEEPS_LINES)
    if block.kind is Kind.HEADING:
        lines[0].stylize_before("bold")
    opening = {Kind.ITEM: "• ", Kind.DIRECTIVE: f"{block.name}:: ", Kind.FIELD: f":{block.name}: "}
    lead = marked_lines(opening.get(block.kind, ""), (), flows=True)[0].plain
    lines[0] = Text.assemble(("fuzzy " if fuzzy else "", "warning"), (lead, "muted"), lines[0])
    return lines + [Text("…")] * (len(block.text) > _MOST_CHARACTERS)


def _hatching(width: int, words: str) -> Text:
    rest = "╱" * max(width - GUTTER - 2 - len(words), 0)
    return Text.assemble(" " * GUTTER, ("╱╱", "rule"), (words, "muted"), (rest, "rule"))


def _around_marks(lines: list[Text], height: int) -> list[Text]:
    if len(lines) <= (height := max(height, 3)):
        return lines
    marked = next((n for n, line in enumerate(lines) if any(span.style == "mark" for span in line.spans)), 0)
    first = max(min(marked - (height - 2) // 2, len(lines) - height + 1), 0)
    more = Text.assemble((f"{'':{GUTTER}}… {len(lines) - height + 1} more lines; r shows all", "muted"))
    shown = lines[first : first + height - 1]
    return [more, *shown] if first + height > len(lines) else [*shown, more]


def card_lines(item: Item | None, terms: Sequence[Term], width: int, most_terms: int) -> list[Text]:
    lines = _finding(item, [term.note for term in terms[:most_terms]], width - 2) if item else []
    lines += [line for term in terms[:most_terms] for line in wrap(_entry(term), width - 2)[:2]]
    return [Text.assemble(" ", line) for line in lines]


def _finding(item: Item, notes: Sequence[str], width: int) -> list[Text]:
    finding = item.finding
    level = f"{SIGNS[finding.severity]} {finding.severity} "
    headline = Text.assemble((level, finding.severity), plain(finding.message, "bold"), " ")
    lines = wrap(headline.append_text(plain(finding.rule, "muted")), width)
    details = [] if finding.detail in notes else finding.detail.splitlines()
    texts = [plain(line) for line in details]
    if finding.change:
        texts[-1:] = [coloured_diff(finding.change)]
    lines += [part for text in texts for part in wrap(text, width)]
    if item.row is None and finding.excerpt:
        lines.append(fit(plain(f"{finding.path}:{finding.line}: {finding.excerpt.strip()}"), width))
    if finding.fix:
        diff = diff_lines(item.lines, item.fixed_lines(), width)
        lines += diff[:_MOST_DIFF_LINES]
        if hidden := len(diff[_MOST_DIFF_LINES:]):
            lines.append(plain(f"… {hidden} more lines of the diff", "muted"))
    for choice in sorted(finding.choices, key=lambda choice: choice.language == "en"):
        lines += wrap(_choice(choice), width)
    return lines


def _choice(choice: Choice) -> Text:
    right = other(choice.language)
    key = (f"{LANGUAGES.index(right) + 1} ", "key")
    change = plain(unwrap(choice.old), "struck"), " → ", plain(unwrap(choice.new), "new")
    return Text.assemble(key, f"the {LANGUAGE_NAMES[right]} is right: ", *change)


def _entry(term: Term) -> Text:
    spellings = " = ".join(filter(None, [term.name, ", ".join(term.en), "、".join(term.zh)]))
    line = Text.assemble(("glossary ", "accent"), plain(spellings))
    if avoided := term.avoid_en + term.avoid_zh:
        line.append("  not ", "muted").append_text(plain(", ".join(avoided)))
    return line.append_text(plain(f"  {term.note}", "muted"))
