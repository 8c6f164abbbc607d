"""Where the reviewer is, and what they can do there."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from glossary import GlossaryError, Term
from reviewer.engine.decisions import approval, correction, decision_on
from reviewer.engine.families import rule_named
from reviewer.engine.fingerprint import block_digest
from reviewer.engine.load import load_pair
from reviewer.engine.plan import Plan
from reviewer.fixes import place_text
from reviewer.formats.po.edit import unfuzzy
from reviewer.model import LANGUAGES, Failure, Fix, InputError, Language, Unit
from reviewer.project.decisions import DISMISSED, LINK
from reviewer.project.files import read_bytes
from reviewer.project.writing import Change, locked
from reviewer.report.terminal import counted
from reviewer.session.live import LiveCheck
from reviewer.session.pages import CheckedPage, Item, Row, RowBlock
from reviewer.session.undo import Action, UndoLog
from reviewer.text.script import quote


class Spot(NamedTuple):
    unit: Unit
    row: int


class Session:
    """An action returns what to tell the reviewer, or raises `InputError` to say why it cannot be done."""

    def __init__(self, plan: Plan, baseline: bool = True) -> None:
        self.plan = plan
        self.live = LiveCheck(plan, baseline)
        self.store = self.live.store
        self.queue = self.store.queue
        self.undo_log = UndoLog(self.live)
        self.reading: Spot | None = None

    def __enter__(self) -> "Session":
        return self

    def __exit__(self, *_: object) -> None:
        self.live.close()

    @property
    def spot(self) -> Spot | None:
        if self.reading:
            rows = self.store.pages[self.reading.unit].rows
            return Spot(self.reading.unit, min(self.reading.row, len(rows) - 1)) if rows else None
        item = self.queue.current
        return Spot(item.unit, item.row) if item and item.unit and item.row is not None else None

    @property
    def unit(self) -> Unit | None:
        holder = self.reading or self.queue.current
        return holder.unit if holder else None

    @property
    def page(self) -> CheckedPage | None:
        return self.store.pages[self.unit] if self.unit else None

    @property
    def row(self) -> Row | None:
        return self.store.pages[spot.unit].rows[spot.row] if (spot := self.spot) else None

    @property
    def item(self) -> Item | None:
        """The current finding. On a page that is being read, it is the worst one of the row."""
        current = self.queue.current
        if not self.reading:
            return current
        spot = self.spot
        here = [item for item in self.store.open[self.reading.unit] if spot and item.row == spot.row]
        return current if current in here else min(here, key=lambda item: item.order, default=None)

    @property
    def done(self) -> int:
        fixed = sum(len(action.fixed) for action in self.undo_log.actions)
        return fixed + sum(map(len, self.store.settled.values()))

    def listed_units(self) -> list[Unit]:
        """Return the pages that have had findings, and then the others."""
        return sorted(self.plan.units, key=lambda unit: unit not in self.queue.by_unit)

    def open_page(self, unit: Unit | None) -> None:
        """Narrow the queue to a page's findings, or read the page if it has none. None is every page."""
        if unit and not self.queue.counts(unit).total():
            self.read(Spot(unit, 0))
        else:
            self.reading = None
            self.queue.filter(self.queue.query, unit)

    def skip_page(self, step: int) -> None:
        """Go to the nearest finding on another page; while reading, to the nearest row that has one."""
        if self.reading and (spot := self.spot):
            rows = {item.row for item in self.store.open[spot.unit] if item.row is not None}
            ahead = [row - spot.row for row in rows if (row - spot.row) * step > 0]
            self.move(min(ahead, key=abs, default=0))
        else:
            queue, unit = self.queue, self.unit
            onward = range(queue.index, len(queue) if step > 0 else -1, step) if queue else ()
            queue.go(next((index for index in onward if queue[index].unit != unit), queue.index))

    def move(self, steps: int) -> None:
        if not self.reading:
            self.queue.go(self.queue.index + steps)
        elif (spot := self.spot) and (page := self.page):
            self.reading = Spot(spot.unit, max(min(spot.row + steps, len(page.rows) - 1), 0))

    def read(self, spot: Spot) -> None:
        if not (page := self.store.pages.get(spot.unit)):
            raise InputError("has not been checked yet", spot.unit.paths[-1])
        if not page.rows:
            causes = [failure.message for failure in page.result.notices.failures]
            raise InputError(next(iter(causes), "has nothing to read"), spot.unit.paths[-1])
        self.reading = spot

    def toggle_reading(self) -> None:
        """Switch between the queue and the whole page. The row's finding stays the current one."""
        if not self.reading:
            self.require_row()
            self.reading = self.spot
            return
        if (item := self.item) and item in self.queue:
            self.queue.go_to(item)
        self.reading = None

    def begin(self, label: str) -> Action:
        self.queue.go(self.queue.index)
        return Action(label, self.item)

    def require_item(self) -> Item:
        if not (item := self.item):
            raise InputError("there is no finding here")
        return item

    def require_row(self) -> tuple[Unit, Row]:
        if not (self.unit and self.row):
            raise InputError("there is no aligned text here")
        return self.unit, self.row

    def reload(self) -> list[str]:
        """Read what other programs have changed, and return the paths of those documents and glossaries."""
        return self.live.reload(self.unit)

    def undo(self) -> str:
        action = self.undo_log.undo()
        if action.item:
            self.queue.go_to(action.item)
        return f"Undid: {action.label}"

    def accept(self) -> str:
        item = self._fixable()
        action = self.begin(f"fix {item.finding.path}:{item.finding.line}")
        self._accept(action, [item])
        return f"Fixed {item.finding.path}:{item.finding.line}"

    def choose(self, right: Language) -> str:
        """Where two values differ, copy the one on the `right` side over the other."""
        item = self.require_item()
        choice = next((each for each in item.finding.choices if each.language != right), None)
        if not (choice and item.unit):
            raise InputError("there is no such choice here; e edits the text")
        place = f"{choice.path}:{choice.fix.edits[0].line}"
        self._make_fixes(self.begin(f"fix {place}"), item.unit, choice.path, [(item, choice.fix)])
        return f"Wrote {quote(choice.new)} in {place}"

    def alike(self) -> list[Item]:
        """Return the findings that pass the filter and have the same fix as the current one."""
        item = self._fixable()
        rule, wanted = item.finding.rule, _kind_of_fix(item)
        found = [
            i for i in self.queue if i.finding.rule == rule and i.finding.fix and _kind_of_fix(i) == wanted
        ]
        return found if item in found else [item, *found]

    def accept_all(self, items: Sequence[Item]) -> Iterator[tuple[int, Failure | None]]:
        """Fix a file at a time, as one action. After each, yield how many are fixed, and any refusal."""
        action = self.begin(f"fix {counted(len(items), 'finding')}")
        by_file: dict[tuple[Unit | None, str], list[Item]] = {}
        for item in items:
            by_file.setdefault((item.unit, item.finding.path), []).append(item)
        for group in by_file.values():
            failure = None
            try:
                self._accept(action, group)
            except InputError as error:
                failure = error.failure
            yield len(action.fixed), failure

    def edit(self, unit: Unit, typed: Mapping[RowBlock, str]) -> str:
        """Give blocks of a unit the text that was typed for them, if the file still holds them."""
        pair = load_pair(unit, self.plan.workspace)
        fixes: dict[str, list[Fix]] = {}
        for shown, text in typed.items():
            if text == shown.text and unit.kind != "catalogue":
                continue
            block = shown.find_in(pair)
            for fix in filter(None, [place_text(block, text), unfuzzy(pair, block)]):
                fixes.setdefault(shown.path, []).append(fix)
        if not fixes:
            return "Nothing was changed"
        action, before = self.begin(f"edit {' and '.join(fixes)}"), self.store.open[unit]
        try:
            for path, some in fixes.items():
                if len(self.undo_log.write(action, unit, path, some)) < len(some):
                    raise InputError("an edit would change the structure of the file, so none was made", path)
        except InputError:
            if action.changes:
                self.undo_log.undo()  # all or nothing, so that what was typed can be saved again
            raise
        page = self.live.recheck(unit)
        after = self.store.open[unit]
        action.fixed = _gone(before, after)
        places = {(block.path, block.line) for block in typed}
        rows = {
            n for n, row in enumerate(page.rows) if any((p.path, p.line) in places for p in row.en + row.zh)
        }
        left = [item for item in after if item.row in rows]
        for item in reversed(left):
            if action.item and item.finding.rule == action.item.finding.rule and item in self.queue:
                self.queue.go_to(item)  # the edit has not fixed it
        return f"Saved; {counted(len(left), 'finding') if left else 'no finding'} left in this text"

    def dismiss(self, item: Item, reason: str = "") -> str:
        finding = item.finding
        decision = decision_on(self.plan.workspace, finding, DISMISSED, reason.strip())
        self.undo_log.decide(self.begin(f"dismiss {finding.path}:{finding.line}"), [decision])
        return f"Dismissed {finding.path}:{finding.line}"

    def approve(self) -> str:
        unit, row = self.require_row()
        item, block = self.item, (row.zh or row.en)[0]
        # An approval needs only a link's two texts, and those on the screen are the ones that were judged.
        decision = approval(self.plan.workspace, unit, row)
        self.undo_log.decide(self.begin(f"approve {block.path}:{block.line}"), [decision])
        if item and item is self.item and not item.finding.link_fingerprint:
            return "Approved as in action, but this finding is not about the pair; d dismisses it"
        return f"Approved {block.path}:{block.line} as in action"

    def require_relinkable(self) -> Unit:
        unit, _ = self.require_row()
        if unit.kind == "catalogue" or self.store.pages[unit].result.coverage.state != "translated":
            raise InputError("only the links between a page and its translation can be corrected")
        return unit

    def relink(self, unit: Unit, ticked: Sequence[RowBlock]) -> str:
        """Record that these blocks belong together or, if all are in one language, have no counterpart."""
        workspace = self.plan.workspace
        pair = load_pair(unit, workspace)
        if not ticked:
            raise InputError("choose at least one block")
        blocks = [block.find_in(pair) for block in ticked]
        en, zh = ([block_digest(block) for block in blocks if block.language == side] for side in LANGUAGES)
        new = correction(workspace, unit, en, zh)
        earlier = self.store.decided.decisions.of(LINK, new.path)
        replaced = [old for old in earlier if set(old.en_blocks) & set(en) or set(old.zh_blocks) & set(zh)]
        self.undo_log.decide(self.begin(f"link in {unit.paths[-1]}"), [new], replaced)
        wanted, rows = set(map(RowBlock.of, blocks)), self.store.pages[unit].rows
        number = next((number for number, row in enumerate(rows) if set(row.en + row.zh) == wanted), None)
        if number is None:
            self.undo_log.undo()
            raise InputError(
                "the page has this text more than once, so the correction would not stay with it"
            )
        if self.reading:
            self.reading = self.reading._replace(row=number)
        return "Linked" if en and zh else "Marked as having no counterpart"

    def current_term(self) -> Term | None:
        return self.live.term_of(self.item) if self.item else None

    def row_terms(self) -> list[Term]:
        """Return the glossary's terms in the current row, with the finding's own term first."""
        row, glossary = self.row, self.live.glossary
        found = (
            [m.term for side in LANGUAGES for m in glossary.find(row.text(side)[:5000], side)] if row else []
        )
        return list(dict.fromkeys(filter(None, [self.current_term(), *found])))

    def add_term(self, term: Term) -> str:
        from glossary import edit

        if not (term.spellings or term.avoid_en or term.avoid_zh):
            raise InputError("give the term in at least one language")
        return self._change_glossary(f"add {quote(term.label)}", lambda path: edit.add_term(path, term))

    def allow_phrase(self, term: Term, phrase: str) -> str:
        from glossary import edit

        if not phrase.strip():
            raise InputError("give the phrase to allow")
        return self._change_glossary(
            f"allow {quote(phrase)}", lambda path: edit.allow_phrase(path, term, phrase)
        )

    def _fixable(self) -> Item:
        item = self.require_item()
        if item.awaits_fix and self.live.busy:
            raise InputError("no fix so far, but checking is still going on; e edits the text")
        if item.finding.choices and not item.finding.fix:
            raise InputError("either side may be the right one; choose with 1 or 2, or edit with e")
        if not (item.finding.fix and item.unit):
            raise InputError("this finding has no fix; e edits the text")
        return item

    def _accept(self, action: Action, items: Sequence[Item]) -> None:
        unit, path = items[0].unit, items[0].finding.path
        assert unit, "only a unit's findings have fixes"
        self._make_fixes(action, unit, path, [(item, item.finding.fix) for item in items if item.finding.fix])

    def _make_fixes(self, action: Action, unit: Unit, path: str, fixes: Sequence[tuple[Item, Fix]]) -> None:
        try:
            taken = set(self.undo_log.write(action, unit, path, list(dict.fromkeys(f for _, f in fixes))))
        finally:
            self.live.recheck(unit)
        action.fixed += [item for item, fix in fixes if fix in taken]

    def _change_glossary(self, label: str, change: Callable[[Path], bool]) -> str:
        workspace, action = self.plan.workspace, self.begin(label)
        path = workspace.glossary_path
        self.undo_log.writer.refuse_outside(path)
        with locked(workspace):
            old = read_bytes(path) if Path(path).exists() else b""
            try:
                if not change(Path(path)):
                    return f"{path} says so already"
            except GlossaryError as error:
                raise InputError(error.message, error.path, error.line) from error
            action.glossary = Change(path, old, read_bytes(path))
        self.undo_log.keep(action)
        try:
            self.live.reload_glossary(self.unit)
        except InputError:
            self.undo_log.undo()  # it contradicts another of the project's glossaries
            raise
        return f"{path}: {label}"


def _gone(before: Sequence[Item], after: Sequence[Item]) -> list[Item]:
    """Return the findings that an edit has fixed. One with the same rule and row counts as still there."""
    names = {item.finding.fingerprint for item in after}
    places = {(item.finding.rule, item.row) for item in after}
    return [i for i in before if i.finding.fingerprint not in names and (i.finding.rule, i.row) not in places]


def _kind_of_fix(item: Item) -> object:
    """Return a key that equal fixes share: the subject for a safe fix, and for others the words too."""
    fix = item.finding.fix
    if fix and not fix.safe:
        return item.finding.subject, item.finding.claim
    return None if rule_named(item.finding.rule).fixes_alike else item.finding.subject
