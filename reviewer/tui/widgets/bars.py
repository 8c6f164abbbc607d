"""The single lines of the screen: the bars at its top and foot, and the lines of its two lists."""

from collections import Counter
from collections.abc import Callable, Sequence

from rich.text import Text
from textual.binding import Binding
from textual.events import Click

from reviewer.model import Severity, Unit
from reviewer.report.terminal import counted, printable
from reviewer.session.pages import Item
from reviewer.session.session import Session
from reviewer.tui.lines import fit, plain, spread, tail
from reviewer.tui.widgets.lists import LineWidget

SIGNS = {Severity.ERROR: "●", Severity.WARNING: "▲", Severity.HINT: "○"}
_STATES = {"alone": "alone", "stub": "stub", "skipped": "skipped", "unreadable": "failed"}


def queue_line(item: Item, width: int, chosen: bool) -> Text:
    finding = item.finding
    sign = Text.assemble(
        (">" if chosen else " ", "accent"), (f"{SIGNS[finding.severity]} ", finding.severity)
    )
    rule = fit(plain(finding.rule, "muted"), 21) if width >= 100 else Text()
    place = plain(f"{tail(f'{finding.path}:{finding.line}', min(width // 4 + 2, 48))} ", "muted")
    mend = Text.assemble(("fix " if finding.fix else "    ", "good"))
    return spread(Text.assemble(sign, rule, mend, printable(finding.message[:width])), place, width)


def page_line(session: Session, unit: Unit | None, width: int) -> Text:
    """Return a page's name and counts or, with no unit, those of all pages."""
    counts, page = session.queue.counts(unit), session.store.pages.get(unit) if unit else None
    state = _STATES.get(page.result.coverage.state, "✓") if page else "…" if unit else "✓"
    figures = severity_counts(counts) or plain(f"{state} ", "muted")
    name = tail(unit.paths[-1], width - figures.cell_len - 2) if unit else "All pages"
    return spread(plain(f" {name}", "" if counts.total() else "muted"), figures, width)


def severity_counts(counts: Counter[Severity]) -> Text:
    return Text.assemble(
        *((f"{SIGNS[level]} {counts[level]:,} ", level) for level in Severity if counts[level])
    )


class Bar(LineWidget):
    """One line, which `draw` returns for a width."""

    def __init__(self, draw: Callable[[int], Text], id: str) -> None:
        super().__init__(id=id)
        self._draw = draw

    def line_at(self, y: int, width: int) -> Text:
        return self._draw(width)


def progress_line(session: Session, width: int) -> Text:
    done, left, activity = session.done, session.queue.total, session.live.activity
    cells = 20 if width >= 120 else 8
    filled = cells * done // (done + left) if done else 0
    bar = Text.assemble(("━" * filled, "good"), ("━" * (cells - filled), "rule"))
    state = Text.assemble(
        " ", bar, f" {done:,} done, {left:,} left  ", severity_counts(session.queue.severities)
    )
    if activity.label:
        count = f" {activity.done:,}/{activity.total:,}" if activity.total else "…"
        aside = plain(f"{activity.label}{count} ", "accent")
    elif failures := session.live.failures:
        aside = plain(f"{counted(len(failures), 'failure')}: press n ", "error")
    else:
        notes = session.live.notices.notes
        since = f"since {ref}" if (ref := session.plan.options.since) else session.plan.workspace.root.name
        aside = plain(
            f"{since}  {counted(len(notes), 'note') + ': n ' if notes else ''}",
            "muted",
        )
    aside.truncate(max(width - state.cell_len - 1, width // 4), overflow="ellipsis")
    return spread(state, aside, width)


class KeyBar(LineWidget):
    """Those with `show` are always there, and the others as far as there is room. A click presses one."""

    def __init__(self, bindings: Sequence[Binding]) -> None:
        super().__init__()
        self._labelled = [binding for binding in bindings if binding.description]

    def line_at(self, y: int, width: int) -> Text:
        return Text().join(map(_label, self._fitting()))

    def on_click(self, event: Click) -> None:
        end = 0
        for binding in self._fitting():
            if event.x < (end := end + _label(binding).cell_len):
                self.app.simulate_key(binding.key.partition(",")[0])
                return

    def _fitting(self) -> list[Binding]:
        shown = list(self._labelled)
        spare = [binding for binding in shown if not binding.show]
        while spare and sum(_label(binding).cell_len for binding in shown) > self.size.width:
            shown.remove(spare.pop())
        return shown


def _label(binding: Binding) -> Text:
    key = binding.key_display or binding.key.partition(",")[0]
    return Text.assemble(" ", (key, "key"), f" {binding.description} ")
