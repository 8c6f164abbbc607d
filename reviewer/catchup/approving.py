"""Records that texts are in step, and renews a whole page's sync marker."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from reviewer.engine.decisions import approval
from reviewer.engine.load import load_pair, measure
from reviewer.engine.plan import Options, make_plan
from reviewer.fixes import file_fix
from reviewer.model import LANGUAGES, Edit, InputError, Link, Notices, Pair, ThirdLanguageError, other
from reviewer.project.decisions import update_decisions
from reviewer.project.files import Files, display_path
from reviewer.project.git import GitError
from reviewer.project.sync_markers import find_marker
from reviewer.project.workspace import Workspace
from reviewer.project.writing import Change, Writer, draft

_PLACE = re.compile(r"(?P<path>.+?):(?P<line>\d{1,9})(?::\d+)?:?")


class Approved(NamedTuple):
    texts: int
    renewed: list[str]  # the pages whose markers now name a later commit
    notices: Notices


def _place(argument: str) -> tuple[str, int | None]:
    """Return the path and the line of `PATH[:LINE]`. A column, as reports print it, is passed over."""
    found = None if Files().exists(argument) else _PLACE.fullmatch(argument)
    return (display_path(found["path"]), int(found["line"])) if found else (display_path(argument), None)


def approve(arguments: Sequence[str], reason: str = "") -> Approved:
    """Approve lines, pages or folders, and return what was done. An `InputError` records nothing."""
    lines: dict[str, set[int | None]] = defaultdict(set)
    for path, line in map(_place, arguments):
        lines[path].add(line)
    plan = make_plan(list(lines), Options(jobs=1))
    if plan.notices.failures:
        return Approved(0, [], plan.notices)
    workspace, decisions, changes, notes = plan.workspace, [], list[Change](), list[str]()
    for unit in plan.units:
        try:
            pair = load_pair(unit, workspace)
        except ThirdLanguageError:
            continue
        named = [(path, line) for path in unit.paths for line in lines.get(path, ())]
        if named and not pair.aligned:
            raise InputError("has no translation to be in step with", named[0][0])
        links = [_link_at(pair, path, line) for path, line in named if line is not None]
        if len(links) < len(named) or not named:
            links = list(pair.aligned)
            changes += _renewals(pair, workspace, notes) if links else []
            if links and (lone := measure(pair, workspace).untranslated):
                notes.append(f"{unit.paths[-1]}: {lone:,} with no counterpart could not be approved")
        decisions += [approval(workspace, unit, link, reason) for link in links]
    if decisions:
        update_decisions(workspace, decisions)
    for change in changes:
        Writer(workspace, plan.paths).write(change)
    count = len({decision.key for decision in decisions})
    return Approved(count, [change.path for change in changes], Notices(notes=tuple(notes)))


def _link_at(pair: Pair, path: str, line: int) -> Link:
    for link in pair.links:
        if any(b.source.path == path and b.line <= line <= b.end_line for b in link.en + link.zh):
            if link.en and link.zh:
                return link
            raise InputError("this text has no counterpart; `reviewer todo` offers it", path, line)
    raise InputError("there is no text on this line", path, line)


def _renewals(pair: Pair, workspace: Workspace, notes: list[str]) -> Iterator[Change]:
    """Yield the change that makes a page's marker name the last commit of its original."""
    for language in LANGUAGES[::-1]:
        page, original = pair.side(language), pair.side(other(language))
        if not (page and original and (marker := find_marker(page.source, workspace))):
            continue
        try:
            repository = workspace.repository_of(original.source.path)
            name = f":(literal){repository.name_of(original.source.path)}"
            commit = repository.git("rev-list", "-1", "--first-parent", "HEAD", "--", name).decode().strip()
            if not commit:
                raise GitError("its original has not been committed")
        except GitError as error:
            notes.append(f"the sync marker of {page.source.path} was not renewed: {error}")
            return
        short = commit[: max(len(marker.value), 7)] if marker.value else commit
        # YAML would read a short id such as 1234e56 as a number.
        value = short if re.search("[acdf]", short) else commit
        is_bare = page.source.text[marker.value_span.start - 1] == ":"
        if value != marker.value and (
            fix := file_fix(page.source, [Edit(*marker.value_span, " " * is_bare + value)])
        ):
            yield draft(page.source.path, [fix])[0]
        return
