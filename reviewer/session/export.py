"""A session as Markdown for a pull request: what is still open, what was fixed, and the reviewer's notes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from reviewer.engine.run import Outcome, add_up
from reviewer.model import Finding, InputError
from reviewer.project.decisions import APPROVED, DISMISSED
from reviewer.project.files import read_bytes
from reviewer.project.writing import save
from reviewer.report.markdown import code, escape, render_markdown
from reviewer.report.terminal import counted
from reviewer.session.session import Session

_MOST_LISTED = 100


def outcome(session: Session) -> Outcome:
    """Return the state of the review, with the findings that the filter lets through."""
    results = (page.result for page in session.store.pages.values())
    return replace(
        add_up(results, [], session.live.notices), findings=[item.finding for item in session.queue]
    )


def as_markdown(session: Session) -> str:
    lines = [render_markdown(outcome(session))]
    if session.live.activity.label:
        lines += ["", "The check had not finished, so there may be more."]
    if shown := [session.queue.query, *(session.queue.only.paths[-1:] if session.queue.only else ())]:
        lines += ["", f"Filtered by {code(' '.join(shown))}."] if any(shown) else []
    settled = sorted((s for some in session.store.settled.values() for s in some), key=lambda s: s[0].order)
    lines += _section(
        "Fixed", [(item.finding, "") for action in session.undo_log.actions for item in action.fixed]
    )
    for title, kind in (("Dismissed", DISMISSED), ("Approved as in step", APPROVED)):
        lines += _section(title, [(item.finding, d.reason) for item, d in settled if d.kind == kind])
    # Left in the project, the export would be reported for the very faults that it quotes.
    return "\n".join([*lines, "", "<!-- reviewer: ignore-file -->", ""])


def export(session: Session, path: str) -> str:
    """Write the export and return its text. It replaces an earlier export, but no other file."""
    text = as_markdown(session)
    heading = text.partition("\n")[0].encode()
    if not path.strip():
        raise InputError("give the name of a file")
    if Path(path).exists() and not read_bytes(path).startswith(heading):
        raise InputError("exists, and is not an earlier export; choose another name", path)
    save(path, text.encode(errors="replace"))
    return text


def _section(title: str, entries: Sequence[tuple[Finding, str]]) -> Iterator[str]:
    if entries:
        yield from ("", f"### {title}", "")
    listed = sorted(entries, key=lambda entry: not entry[1])[:_MOST_LISTED]  # those with a note first
    for finding, note in listed:
        yield f"- {code(f'{finding.path}:{finding.line}')} {escape(finding.message)} ({code(finding.rule)})"
        if note:
            yield f"  - Note: {escape(note)}"
    if len(entries) > len(listed):
        yield f"- {counted(len(entries) - len(listed), 'more finding')}"
