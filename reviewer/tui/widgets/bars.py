"""The single lines of the screen: the bars at its top and foot, and the lines of its two lists."""

from collections import Counter
from collections.abc import Callable, Sequence

from rich.cells import cell_len
from rich.text import Text
from textual.binding import Binding
from textual.events import Click

from reviewer.model import Severity, Unit
from reviewer.report.terminal import printable
from reviewer.report.wording import message_of
from reviewer.session.pages import LEVELS, TASK, Item
from reviewer.session.reading import Progress, progress
from reviewer.session.session import Session
from reviewer.text.messages import tr, tr_count, tr_later
from reviewer.tui.lines import fit, plain, spread, tail
from reviewer.tui.widgets.lists import LineWidget

SIGNS: dict[str, str] = {Severity.ERROR: "●", Severity.WARNING: "▲", Severity.HINT: "○", TASK: "□"}
_STATES = {
    "alone": tr_later("alone"),
    "stub": tr_later("stub"),
    "skipped": tr_later("skipped"),
    "unreadable": tr_later("failed"),
}
_FAMILIES = {
    "api": tr_later("API pages"),
    "grammar": tr_later("grammar"),
    "history": tr_later("history"),
    "meaning": tr_later("meaning"),
}
_KEY_NAMES = {"?": "question_mark", "/": "slash", "]": "right_square_bracket"}


def queue_title(session: Session) -> str:
    """Return the cursor's place among the findings, or among the tasks that follow them."""
    queue = session.queue
    findings = queue.count_findings()
    if not queue:
        title = tr("Findings")
    elif queue.index < findings:
        title = tr("Finding {number} of {total}", number=f"{queue.index + 1:,}", total=f"{findings:,}")
    else:
        number, total = queue.index + 1 - findings, len(queue) - findings
        title = tr("Task {number} of {total}", number=f"{number:,}", total=f"{total:,}")
    parts = [
        *(queue.only.paths[-1:] if queue.only else ()),
        queue.part.title if queue.part else "",
        queue.query,
    ]
    narrowed = " ".join(filter(None, parts)).strip()
    return tr("{position}, filtered: {filter}", position=title, filter=narrowed) if narrowed else title


def queue_line(item: Item, width: int, chosen: bool) -> Text:
    finding = item.finding
    sign = Text.assemble((">" if chosen else " ", "accent"), (f"{SIGNS[item.level]} ", item.level))
    rule = fit(plain(finding.rule, "muted"), 21) if width >= 100 else Text()
    place = plain(f"{tail(f'{finding.path}:{finding.line}', min(width // 4 + 2, 48))} ", "muted")
    fix = plain(tr("fix"), "good") if item.is_safe else plain(tr("fix?") if finding.fix else "", "warning")
    mark = fit(fix, cell_len(tr("fix?")) + 1)
    return spread(Text.assemble(sign, rule, mark, printable(message_of(finding)[:width])), place, width)


def page_line(session: Session, unit: Unit | None, width: int) -> Text:
    """Return a page's name and counts or, with no unit, those of all pages."""
    counts, page = session.queue.counts(unit), session.store.pages.get(unit) if unit else None
    state = tr(_STATES.get(page.result.coverage.state, "✓")) if page else "…" if unit else "✓"
    unread = len(page.changes.keys() - session.read_rows(page.unit)) if page and page.changes else 0
    figures = level_counts(counts).append(f"~ {unread:,} " if unread else "", "accent")
    figures = figures or plain(f"{state} ", "muted")
    name = tail(unit.paths[-1], width - figures.cell_len - 2) if unit else tr("All pages")
    return spread(plain(f" {name}", "" if counts.total() else "muted"), figures, width)


def level_counts(counts: Counter[str]) -> Text:
    return Text.assemble(
        *((f"{SIGNS[level]} {counts[level]:,} ", level) for level in LEVELS if counts[level])
    )


class Bar(LineWidget):
    """One line, which `draw` returns for a width."""

    def __init__(self, draw: Callable[[int], Text], id: str) -> None:
        super().__init__(id=id)
        self._draw = draw

    def line_at(self, y: int, width: int) -> Text:
        return self._draw(width)


def progress_line(session: Session, width: int) -> Text:
    """Return the header: while reading, how much has been read; in the queue, how much has been done."""
    done, left = session.done, session.queue.total
    words = tr("{done} done, {left} left", done=f"{done:,}", left=f"{left:,}")
    if session.reading and (spot := session.spot) and (page := session.page):
        read = progress(session)
        done, left = read.read, read.total - read.read
        words = _reading_position(read, spot.row + 1, len(page.rows), bool(session.plan.since))
    cells = 20 if width >= 120 else 8
    filled = cells * done // (done + left) if done else 0
    bar = Text.assemble(("━" * filled, "good"), ("━" * (cells - filled), "rule"))
    state = Text.assemble(" ", bar, f" {words}  ", level_counts(session.queue.levels))
    aside = _aside(session)
    aside.truncate(max(width - state.cell_len - 1, width // 6), overflow="ellipsis")
    return spread(state, aside, width)


def _reading_position(read: Progress, row: int, rows: int, of_branch: bool) -> str:
    parts = [tr("row {row} of {rows}", row=f"{row:,}", rows=f"{rows:,}")]
    if of_branch:
        parts.append(tr("change {number} of {total}", number=read.position or "-", total=f"{read.total:,}"))
    return tr(", ").join([*parts, tr("{percent}% read", percent=read.percent)])


def _aside(session: Session) -> Text:
    activity = session.live.activity
    if activity.label:
        count = f" {activity.done:,}/{activity.total:,}" if activity.total else "…"
        families = tr(", ").join(tr(_FAMILIES.get(name, name)) for name in activity.families)
        return plain(f"{tr(activity.label)} {families}".strip() + f"{count} ", "accent")
    if failures := len(session.live.failures):
        return plain(
            tr_count("{count} failure: press n", "{count} failures: press n", failures) + " ", "error"
        )
    ref, notes = session.plan.options.since, len(session.live.notices.notes)
    where = tr("since {ref}", ref=ref) if ref else session.plan.workspace.root.name
    noted = tr_count("{count} note: n", "{count} notes: n", notes) + " " if notes else ""
    return plain(f"{where}  {noted}", "muted")


class KeyBar(LineWidget):
    """Keys with `show` are always there, and the others as far as there is room. A click presses one."""

    def __init__(self, keys: Callable[[], Sequence[Binding]]) -> None:
        super().__init__()
        self._keys = keys

    def line_at(self, y: int, width: int) -> Text:
        return Text().join(map(_label, self._fitting()))

    def on_click(self, event: Click) -> None:
        end = 0
        for binding in self._fitting():
            if event.x < (end := end + _label(binding).cell_len):
                self.app.simulate_key(_KEY_NAMES.get(binding.key) or binding.key.partition(",")[0])
                return

    def _fitting(self) -> list[Binding]:
        shown = list(self._keys())
        spare = [binding for binding in shown if not binding.show]
        excess = sum(_label(binding).cell_len for binding in shown) - self.size.width
        while spare and excess > 0:
            excess -= _label(spare[-1]).cell_len
            shown.remove(spare.pop())
        return shown


def _label(binding: Binding) -> Text:
    key = binding.key_display or binding.key.partition(",")[0].replace("ctrl+", "^")
    return Text.assemble(" ", (key, "key"), f" {binding.description} ")
