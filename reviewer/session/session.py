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
from reviewer.model import LANGUAGES, Block, Failure, Fix, InputError, Pair, Unit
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
        """The finding in hand. On a page that is being read, that is the row's worst."""
        current = self.queue.current
        if not self.reading:
            return current
        spot = self.spot
        here = [item for item in self.store.open[self.reading.unit] if spot and item.row == spot.row]
        return current if current in here else min(here, key=lambda item: item.order, default=None)

    @property
    def done(self) -> int:
        mended = sum(len(step.mended) for step in self.undo_log.actions)
        return mended + sum(map(len, self.store.settled.values()))

    def listed_units(self) -> list[Unit]:
        """The pages that have had findings, and then the others."""
        return sorted(self.plan.units, key=lambda unit: unit not in self.queue.by_unit)

    def open_page(self, unit: Unit | None) -> None:
        """Narrows the queue to a page's findings, or reads the page if it has none. None is every page."""
        if unit and not self.queue.counts(unit).total():
            self.read(Spot(unit, 0))
        else:
            self.reading = None
            self.queue.filter(self.queue.query, unit)

    def skip_page(self, step: int) -> None:
        """To the nearest finding on another page; while reading, to the nearest row that has one."""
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
        """Leaving a page on one of its findings puts that one in hand."""
        if not self.reading:
            self.in_view()
            self.reading = self.spot
            return
        if (item := self.item) and item in self.queue:
            self.queue.go_to(item)
        self.reading = None

    def begin(self, label: str) -> Action:
        self.queue.go(self.queue.index)
        return Action(label, self.item)

    def in_hand(self) -> Item:
        if not (item := self.item):
            raise InputError("there is no finding here")
        return item

    def in_view(self) -> tuple[Unit, Row]:
        if not (self.unit and self.row):
            raise InputError("there is no aligned text here")
        return self.unit, self.row

    def reload(self) -> list[str]:
        """Follows what others have written. Gives the paths of the documents and glossaries among it."""
        return self.live.reload(self.unit)

    def undo(self) -> str:
        step = self.undo_log.undo()
        if step.item:
            self.queue.go_to(step.item)
        return f"Undid: {step.label}"

    def accept(self) -> str:
        item = self._fixable()
        step = self.begin(f"fix {item.finding.path}:{item.finding.line}")
        self._make_fixes(step, [item])
        return f"Fixed {item.finding.path}:{item.finding.line}"

    def alike(self) -> list[Item]:
        """The findings that the filter lets through, and whose fix is the same as that of the one in hand."""
        item = self._fixable()
        rule, wanted = item.finding.rule, _kind_of_fix(item)
        found = [
            i for i in self.queue if i.finding.rule == rule and i.finding.fix and _kind_of_fix(i) == wanted
        ]
        return found if item in found else [item, *found]

    def accept_all(self, items: Sequence[Item]) -> Iterator[tuple[int, Failure | None]]:
        """Fix a file at a time, as one action. After each, yield how many are fixed, and any refusal."""
        step = self.begin(f"fix {counted(len(items), 'finding')}")
        by_file: dict[tuple[Unit | None, str], list[Item]] = {}
        for item in items:
            by_file.setdefault((item.unit, item.finding.path), []).append(item)
        for group in by_file.values():
            failure = None
            try:
                self._make_fixes(step, group)
            except InputError as error:
                failure = error.failure
            yield len(step.mended), failure

    def edit(self, unit: Unit, typed: Mapping[RowBlock, str]) -> str:
        """Gives passages of a unit the text that was typed for them, if the file still holds them."""
        pair = load_pair(unit, self.plan.workspace)
        fixes: dict[str, list[Fix]] = {}
        for passage, text in typed.items():
            if text == passage.text and unit.kind != "catalogue":
                continue
            block = _find_block(pair, passage)
            for fix in filter(None, [place_text(block, text), unfuzzy(pair, block)]):
                fixes.setdefault(passage.path, []).append(fix)
        if not fixes:
            return "Nothing was changed"
        step, before = self.begin(f"edit {' and '.join(fixes)}"), self.store.open[unit]
        try:
            for path, some in fixes.items():
                if len(self.undo_log.write(step, unit, path, some)) < len(some):
                    raise InputError("an edit would change the structure of the file, so none was made", path)
        except InputError:
            if step.changes:
                self.undo_log.undo()  # all or nothing, so that what was typed can be saved again
            raise
        page = self.live.again(unit)
        after = self.store.open[unit]
        step.mended = _gone(before, after)
        places = {(passage.path, passage.line) for passage in typed}
        rows = {
            n for n, row in enumerate(page.rows) if any((p.path, p.line) in places for p in row.en + row.zh)
        }
        left = [item for item in after if item.row in rows]
        for item in reversed(left):
            if step.item and item.finding.rule == step.item.finding.rule and item in self.queue:
                self.queue.go_to(item)  # the edit has not mended it
        return f"Saved; {counted(len(left), 'finding') if left else 'no finding'} left in this text"

    def dismiss(self, item: Item, reason: str = "") -> str:
        finding = item.finding
        decision = decision_on(self.plan.workspace, finding, DISMISSED, reason.strip())
        self.undo_log.decide(self.begin(f"dismiss {finding.path}:{finding.line}"), [decision])
        return f"Dismissed {finding.path}:{finding.line}"

    def approve(self) -> str:
        unit, row = self.in_view()
        item, passage = self.item, (row.zh or row.en)[0]
        # An approval needs only a link's two texts, and those on the screen are the ones that were judged.
        decision = approval(self.plan.workspace, unit, row)
        self.undo_log.decide(self.begin(f"approve {passage.path}:{passage.line}"), [decision])
        if item and item is self.item and not item.finding.link_fingerprint:
            return "Approved as in step, but this finding is not about the pair; d dismisses it"
        return f"Approved {passage.path}:{passage.line} as in step"

    def can_relink(self) -> Unit:
        unit, _ = self.in_view()
        if unit.kind == "catalogue" or self.store.pages[unit].result.coverage.state != "translated":
            raise InputError("only the links between a page and its translation can be corrected")
        return unit

    def relink(self, unit: Unit, passages: Sequence[RowBlock]) -> str:
        """Says that these passages belong together or, if all are in one language, have no counterpart."""
        workspace = self.plan.workspace
        pair = load_pair(unit, workspace)
        if not passages:
            raise InputError("choose at least one block")
        blocks = [_find_block(pair, passage) for passage in passages]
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

    def term_in_hand(self) -> Term | None:
        return self.live.term_of(self.item) if self.item else None

    def terms_in_view(self) -> list[Term]:
        """The finding's own term first."""
        row, glossary = self.row, self.live.glossary
        found = (
            [m.term for side in LANGUAGES for m in glossary.find(row.text(side)[:5000], side)] if row else []
        )
        return list(dict.fromkeys(filter(None, [self.term_in_hand(), *found])))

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
        item = self.in_hand()
        if item.awaits_fix and self.live.busy:
            raise InputError("no fix so far, but checking is still going on; e edits the text")
        if not (item.finding.fix and item.unit):
            raise InputError("this finding has no fix; e edits the text")
        return item

    def _make_fixes(self, step: Action, items: Sequence[Item]) -> None:
        unit, path = items[0].unit, items[0].finding.path
        assert unit, "only a unit's findings have fixes"
        fixes = list(dict.fromkeys(item.finding.fix for item in items if item.finding.fix))
        try:
            taken = set(self.undo_log.write(step, unit, path, fixes))
        except InputError:
            self.live.again(unit)
            raise
        fixed = [item for item in items if item.finding.fix in taken]
        step.mended += fixed
        self.undo_log.carry(step, unit, fixed)

    def _change_glossary(self, label: str, change: Callable[[Path], bool]) -> str:
        workspace, step = self.plan.workspace, self.begin(label)
        path = workspace.glossary_path
        self.undo_log.writer.refuse_outside(path)
        with locked(workspace):
            old = read_bytes(path) if Path(path).exists() else b""
            try:
                if not change(Path(path)):
                    return f"{path} says so already"
            except GlossaryError as error:
                raise InputError(error.message, error.path, error.line) from error
            step.glossary = Change(path, old, read_bytes(path))
        self.undo_log.keep(step)
        try:
            self.live.reload_glossary(self.unit)
        except InputError:
            self.undo_log.undo()  # it contradicts another of the project's glossaries
            raise
        return f"{path}: {label}"


def _gone(before: Sequence[Item], after: Sequence[Item]) -> list[Item]:
    """An edit renames the findings in its text, so one of the same rule on the same row is not gone."""
    names = {item.finding.fingerprint for item in after}
    places = {(item.finding.rule, item.row) for item in after}
    return [i for i in before if i.finding.fingerprint not in names and (i.finding.rule, i.row) not in places]


def _find_block(pair: Pair, passage: RowBlock) -> Block:
    """The block that a passage shows, even if lines have come or gone above it."""
    blocks = (block for link in pair.links for block in link.side(passage.language))
    same = [block for block in blocks if block.text == passage.text and block.source.path == passage.path]
    found = [block for block in same if block.line == passage.line] or same
    if len(found) != 1:
        raise InputError("this text has changed on disk, so nothing was written", passage.path, passage.line)
    return found[0]


def _kind_of_fix(item: Item) -> object:
    """A safe fix changes no wording, so its subject says all. Any other must also write the same words."""
    fix = item.finding.fix
    if fix and not fix.safe:
        return item.finding.subject, item.finding.claim
    return None if rule_named(item.finding.rule).fixes_alike else item.finding.subject
