"""Opens the reviewer's own editor at a line."""

import os
import shlex
import shutil
from pathlib import Path

from reviewer.engine.families import rule_named
from reviewer.model import LANGUAGES, InputError, Language, other
from reviewer.session.session import Session
from reviewer.text.messages import tr

_TAKE_A_POSITION = ("subl", "hx", "helix", "zed")
_TAKE_GOTO = ("code", "code-insiders", "codium", "cursor")


def side_to_change(session: Session) -> Language:
    """Return the side that the finding points at or, where it is about a whole row, the one that is empty."""
    item, row, unit = session.item, session.row, session.unit
    if item and item.task:
        return item.task.language
    if item and item.mark:
        return item.mark.language
    if row and unit and unit.en and unit.zh and (not item or rule_named(item.finding.rule).bilingual):
        for side in LANGUAGES:
            if not row.side(side):
                return side
    if not (item and unit):
        return "zh"
    finding, en = item.finding, item.finding.en
    # One page may hold both languages.
    in_english = (
        unit.kind == "pages" and en and en.path == finding.path and en.line <= finding.line <= en.end_line
    )
    return "en" if finding.path != unit.zh or in_english else "zh"


def place_to_edit(session: Session, other_side: bool = False) -> tuple[str, int]:
    item, spot, page = session.item, session.spot, session.page
    if not (spot and page):
        finding = session.require_item().finding
        return finding.path, finding.line
    side = other(side_to_change(session)) if other_side else side_to_change(session)
    if blocks := page.rows[spot.row].side(side):
        if item and not other_side and item.finding.path == blocks[0].path:
            return item.finding.path, item.finding.line
        return blocks[0].path, blocks[0].line
    if page.unit.kind == "catalogue":
        block = page.rows[spot.row].side(other(side))[0]
        return block.path, block.end_line + 1
    if above := next(filter(None, (row.side(side) for row in reversed(page.rows[: spot.row]))), None):
        return above[-1].path, above[-1].end_line + 1
    if not (path := page.unit.side(side)):
        raise InputError(tr("this page has no counterpart"))
    return path, 1


def editor_command(path: str, line: int) -> list[str]:
    setting = os.environ.get("VISUAL") or os.environ.get("EDITOR") or ("notepad" if os.name == "nt" else "vi")
    try:
        program, *options = (word.strip('"') for word in shlex.split(setting, posix=os.name != "nt"))
    except ValueError as error:
        raise InputError(
            tr("cannot understand the editor's command, {command}", command=repr(setting))
        ) from error
    if not (found := shutil.which(program)):
        raise InputError(tr('there is no editor "{program}"; set EDITOR', program=program))
    name = Path(program).stem.lower()
    file = str(Path(path).absolute())  # a name that starts with - or + would be taken for an option
    if name in _TAKE_GOTO:
        return [found, *options, "--goto", f"{file}:{line}"]
    if name in _TAKE_A_POSITION:
        return [found, *options, f"{file}:{line}"]
    return [found, *options, *([] if name == "notepad" else [f"+{line}"]), file]
