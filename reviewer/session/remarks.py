"""Writes, changes and deletes the reviewer's remarks. No document is touched."""

from reviewer.engine.families.review import remark_on
from reviewer.engine.load import load_pair
from reviewer.model import LANGUAGES, Unit, other
from reviewer.rules.review.remark import NAME, subject_of
from reviewer.session.editor import side_to_change
from reviewer.session.pages import RowBlock, RowRemark
from reviewer.session.session import Session
from reviewer.text.messages import tr
from reviewer.text.script import unwrap


def open_remarks(session: Session, unit: Unit) -> list[RowRemark]:
    """Return a page's remarks in reading order, without those that were dismissed."""
    settled = (item for item, _ in session.store.settled[unit] if item.finding.rule == NAME)
    dismissed = {(item.row, item.finding.subject) for item in settled}
    remarks = session.store.pages[unit].remarks
    return [each for each in remarks if (each.row, subject_of(each.remark)) not in dismissed]


def row_remarks(session: Session) -> list[RowRemark]:
    """Return the open remarks of the current row, the current finding's first."""
    spot, item = session.spot, session.item
    here = [each for each in open_remarks(session, spot.unit) if each.row == spot.row] if spot else []
    return sorted(here, key=lambda each: not item or subject_of(each.remark) != item.finding.subject)


def blocks_to_remark_on(session: Session) -> list[RowBlock]:
    """Return the row's blocks, starting with the one that a remark is most likely about."""
    unit, row = session.require_row()
    change = session.store.pages[unit].changes.get(session.spot.row) if session.spot else None
    changed = [side for side in LANGUAGES if change and unwrap(change.text(side)) != unwrap(row.text(side))]
    side = changed[0] if len(changed) == 1 else side_to_change(session)
    remarked = [each.block for each in row_remarks(session)[:1]]
    blocks = dict.fromkeys([*remarked, *row.side(side), *row.side(other(side))])
    return sorted(blocks, key=lambda block: not (block.editable or block in remarked))


def save_remark(
    session: Session, unit: Unit, block: RowBlock, words: str, suggestion: str, earlier: RowRemark | None
) -> str:
    """Store a remark in the place of the `earlier` one. With no words and no new wording, delete that."""
    workspace, place = session.plan.workspace, f"{block.path}:{block.line}"
    remove, add = [earlier.remark] if earlier else [], []
    if words.strip() or suggestion.strip() not in ("", block.text.strip()):
        pair = load_pair(unit, workspace)
        add = [remark_on(workspace, pair, block.find_in(pair), words, suggestion)]
    if add == remove:
        return tr("Nothing was changed")
    spot, action = session.spot, session.begin(tr("remark on {place}", place=place))
    session.undo_log.remark(action, add, remove)
    session.note_row_read(spot)
    if spot and session.spot != spot:
        session.stay_on(spot, action.item)
    return tr("Saved the remark on {place}", place=place) if add else tr("Deleted the remark")
