"""What the reviewer can do at the cursor: fix, edit, decide, and undo."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from glossary import Term
from reviewer.engine.decisions import EVERYWHERE, approval, correction
from reviewer.engine.fingerprint import block_digest
from reviewer.engine.grouping import gathering_key
from reviewer.engine.load import load_pair
from reviewer.engine.plan import Plan
from reviewer.fixes import place_text
from reviewer.model import LANGUAGES, Fix, InputError, Language, Unit
from reviewer.project.decisions import LINK
from reviewer.project.record_files import read_if_there
from reviewer.project.rewriting import Rewrite
from reviewer.project.writing import Change
from reviewer.session.changes import is_short
from reviewer.session.cursor import Cursor, Spot
from reviewer.session.live import LiveCheck
from reviewer.session.pages import Item, RowBlock, successor
from reviewer.session.personal import PersonalTexts
from reviewer.session.project import Project, Revision
from reviewer.session.questions import Questions
from reviewer.session.undo import Action, UndoLog
from reviewer.text.messages import tr, tr_count
from reviewer.text.script import quote


class _Watched(NamedTuple):
    """Files that are open in the reviewer's own editor, with the bytes and findings that they last had."""

    contents: dict[str, bytes]
    item: Item | None
    spot: Spot | None
    unit: Unit | None


class Session(Cursor):
    """An action returns what to tell the reviewer, or raises `InputError` to say why it cannot be done."""

    def __init__(self, plan: Plan, baseline: bool = True) -> None:
        super().__init__(LiveCheck(Project(plan, baseline)))
        self.undo_log = UndoLog(self.live)
        self.questions = Questions(plan)
        self.drafts = PersonalTexts(plan.workspace, "drafts")
        self._watched: _Watched | None = None

    def __enter__(self) -> "Session":
        return self

    def __exit__(self, *_: object) -> None:
        self.questions.close()
        self.live.close()

    @property
    def done(self) -> int:
        """How many entries of the queue are settled: fixed or answered now, or decided in any session."""
        decided = {
            decision if decision.path == EVERYWHERE and gathering_key(item.finding) else id(item)
            for settled in self.store.settled.values()
            for item, decision in settled
        }
        return sum(action.done for action in self.undo_log.actions) + len(decided)

    def begin(self, label: str) -> Action:
        """Return an action to record what will be written."""
        self.stop_watching()
        self.queue.hold()
        return Action(label, self.item, self.spot)

    def reload(self) -> list[str]:
        """Read what other programs have changed, and return the paths of those documents and glossaries."""
        return [*self._log_outside_edit(), *self.live.reload(self.unit)]

    def watch(self, path: str) -> None:
        """Count changes to this file and to the current page as the reviewer's own, until the next action."""
        self.stop_watching()
        self.queue.hold()
        paths = [path, *(self.unit.paths if self.unit else ())]
        self._watched = _Watched(
            {each: read_if_there(self.plan.workspace.files, each) for each in paths},
            self.item,
            self.spot,
            self.unit,
        )

    def stop_watching(self) -> list[str]:
        """Record what was changed in the editor, and return the paths."""
        try:
            return self._log_outside_edit()
        finally:
            self._watched = None

    def _log_outside_edit(self) -> list[str]:
        if not self._watched:
            return []
        contents, item, spot, unit = self._watched
        # An editor that is just saving may have removed or emptied the file.
        files = self.plan.workspace.files
        changes = [Change(path, old, read_if_there(files, path) or old) for path, old in contents.items()]
        if not (changes := [change for change in changes if change.new != change.old]):
            return []
        contents.update({change.path: change.new for change in changes})
        paths = [change.path for change in changes]
        action = Action(tr("edit {paths}", paths=", ".join(paths)), item, spot)
        self.undo_log.keep(action)
        if not unit:  # only a glossary has findings that belong to no page
            action.glossary = changes[0]
            return paths
        action.changes = [(unit, Rewrite(change)) for change in changes]
        before, is_here = self.store.open[unit], self.spot == spot
        self.live.recheck(unit)
        self.count_gone(action, before, unit)
        if spot and is_here:
            self.stay_on(spot, item)
        return paths

    def undo(self) -> str:
        self.stop_watching()
        action = self.undo_log.undo()
        self.saved = None
        if self.reading and self.reading.unit not in self.store.pages:  # the undo has removed its translation
            self.reading = action.spot
        if action.item:
            self.queue.go_to(action.item)
        if action.spot and (self.reading or self.spot != action.spot):
            self.stay_on(action.spot, action.item)
        return tr("Undid: {action}", action=action.label)

    def accept(self) -> str:
        item = self.require_fix()
        place = f"{item.finding.path}:{item.finding.line}"
        action = self.begin(tr("fix {place}", place=place))
        self.revise(action, item.unit, partial(self.project.fix, [item.id]))
        return tr("Fixed {place}", place=place)

    def choose(self, right: Language) -> str:
        """Copy the value on the `right` side over the one that differs from it."""
        item = self.require_item()
        choice = next((each for each in item.finding.choices if each.language != right), None)
        if not (choice and item.unit):
            raise InputError(tr("there is no such choice here; e edits the text"))
        place = f"{choice.path}:{choice.fix.edits[0].line}"
        action = self.begin(tr("fix {place}", place=place))
        self.revise(action, item.unit, partial(self.project.fix, [item.id], right))
        return tr("Wrote {value} in {place}", value=quote(choice.new), place=place)

    def revise(self, action: Action, unit: Unit | None, make: Callable[[], Revision | None]) -> None:
        """Write what `make` gives. The unit is checked again even after a refusal."""
        assert unit, "only a unit's findings have fixes"
        try:
            if revision := make():
                self.undo_log.write(action, revision)
        finally:
            self.live.recheck(unit)

    def edit(self, unit: Unit, typed: Mapping[RowBlock, str]) -> str:
        """Give blocks of a unit the text that was typed for them, if the file still holds them."""
        pair = load_pair(unit, self.plan.workspace)
        fixes: dict[str, list[Fix]] = {}
        for shown, text in typed.items():
            if text != shown.text and (fix := place_text(shown.find_in(pair), text)):
                fixes.setdefault(shown.path, []).append(fix)
        if not fixes:
            return tr("Nothing was changed")
        action, before = self.begin(tr("edit {paths}", paths=", ".join(fixes))), self.store.open[unit]
        try:
            for path, some in fixes.items():
                revision, taken = self.project.edit(unit, path, some)
                if len(taken) < len(some):
                    message = tr("an edit would change the structure of the file, so none was made")
                    raise InputError(message, path)
                self.undo_log.write(action, revision)
        except InputError:
            if action.changes:
                self.undo_log.undo()  # all or nothing, so that what was typed can be saved again
            raise
        page = self.live.recheck(unit)
        self.count_gone(action, before, unit)
        places = {(block.path, block.line) for block in typed}
        rows = (
            n for n, row in enumerate(page.rows) if any((b.path, b.line) in places for b in row.en + row.zh)
        )
        return self.after_save(action, Spot(unit, next(rows, action.spot.row if action.spot else 0)))

    def count_gone(self, action: Action, before: Sequence[Item], unit: Unit) -> None:
        """Record what an edit has settled. A finding and the task of the same row count as one."""
        action.fixed = gone(before, self.store.open[unit])
        with_tasks = {item.row for item in action.fixed if item.task}
        action.done = sum(bool(item.task) or item.row not in with_tasks for item in action.fixed)

    def note_row_read(self, spot: Spot | None) -> None:
        """Count the removed text beside a row as read with it, if all of that was on the screen."""
        if spot and (removed := self.removed_at(spot)) and is_short(removed):
            self.note_removal_read(spot)

    def after_save(self, action: Action, spot: Spot) -> str:
        """Keep the cursor on the text that was saved, and return what is left to do there."""
        self.stay_on(spot, action.item)
        if left := sum(not item.task for item in self.row_items()):
            return tr_count(
                "Saved; {count} finding left in this text", "Saved; {count} findings left in this text", left
            )
        return tr("Saved; no finding left in this text")

    def dismiss(self, item: Item, reason: str = "") -> str:
        if item.task:
            raise InputError(tr("a task cannot be dismissed: e answers it, and j leaves it for later"))
        finding, place = item.finding, f"{item.finding.path}:{item.finding.line}"
        decision = self.project.dismissal(finding, reason)
        self.undo_log.decide(self.begin(tr("dismiss {place}", place=place)), [decision])
        return tr("Dismissed {place}", place=place)

    def approve(self) -> str:
        unit, row = self.require_row()
        item, block = self.item, (row.zh or row.en)[0]
        place = f"{block.path}:{block.line}"
        # An approval needs only a link's two texts, and those on the screen are the ones that were judged.
        decision = approval(self.plan.workspace, unit, row)
        self.note_row_read(self.spot)
        self.undo_log.decide(self.begin(tr("approve {place}", place=place)), [decision])
        if row.fuzzy:
            return tr("Approved, but the entry is still fuzzy; saving it with e takes the flag off")
        if item and item is self.item and not (item.finding.link_fingerprint or item.task):
            return tr("Approved as in step, but this finding is not about the pair; d dismisses it")
        return tr("Approved {place} as in step", place=place)

    def require_relinkable(self) -> Unit:
        unit, _ = self.require_row()
        if unit.kind not in ("pages", "api") or self.store.pages[unit].result.coverage.state != "translated":
            raise InputError(tr("only the links between a page and its translation can be corrected"))
        return unit

    def relink(self, unit: Unit, ticked: Sequence[RowBlock]) -> str:
        """Record that these blocks belong together or, if all are in one language, have no counterpart."""
        workspace = self.plan.workspace
        pair = load_pair(unit, workspace)
        if not ticked:
            raise InputError(tr("choose at least one block"))
        blocks = [block.find_in(pair) for block in ticked]
        en, zh = ([block_digest(block) for block in blocks if block.language == side] for side in LANGUAGES)
        new = correction(workspace, unit, en, zh)
        earlier = self.store.decided.decisions.of(LINK, new.path)
        replaced = [old for old in earlier if set(old.en_blocks) & set(en) or set(old.zh_blocks) & set(zh)]
        self.undo_log.decide(self.begin(tr("link in {path}", path=unit.paths[-1])), [new], replaced)
        wanted, rows = set(map(RowBlock.of, blocks)), self.store.pages[unit].rows
        number = next((number for number, row in enumerate(rows) if set(row.en + row.zh) == wanted), None)
        if number is None:
            self.undo_log.undo()
            raise InputError(
                tr("the page has this text more than once, so the correction would not stay with it")
            )
        if self.reading:
            self.reading = self.reading._replace(row=number)
        return tr("Linked") if en and zh else tr("Marked as having no counterpart")

    def add_term(self, term: Term) -> str:
        if not (term.spellings or term.avoid_en or term.avoid_zh):
            raise InputError(tr("give the term in at least one language"))
        label = tr("add {term}", term=quote(term.label))
        return self._change_glossary(label, term)

    def allow_phrase(self, term: Term, phrase: str) -> str:
        if not phrase.strip():
            raise InputError(tr("give the phrase to allow"))
        return self._change_glossary(tr("allow {phrase}", phrase=quote(phrase)), term, phrase)

    def require_fix(self) -> Item:
        item = self.require_item()
        if item.awaits_fix and self.live.busy:
            raise InputError(tr("no fix so far, but checking is still going on; e edits the text"))
        if item.finding.conflict:
            raise InputError(tr("press the number of the wording that is to be used everywhere"))
        if item.finding.choices and not item.finding.fix:
            raise InputError(tr("either side may be the right one; choose with 1 or 2, or edit with e"))
        if not (item.finding.fix and item.unit):
            raise InputError(tr("this finding has no fix; e edits the text"))
        return item

    def _change_glossary(self, label: str, term: Term, allowed_phrase: str = "") -> str:
        action, path = self.begin(label), self.plan.workspace.glossary_path
        action.glossary = self.project.add_term(term, allowed_phrase)
        if not action.glossary:
            return tr("{path} says so already", path=path)
        self.undo_log.keep(action)
        self.live.reload_glossary(self.unit)
        return f"{path}: {label}"


def gone(before: Sequence[Item], after: Sequence[Item]) -> list[Item]:
    """Return the findings that an edit has fixed. One with the same rule and row counts as still there."""
    places = {(item.finding.rule, item.row) for item in after}
    moved = (item for item in before if (item.finding.rule, item.row) not in places)
    return [item for item in moved if not successor(item, before, after)]
