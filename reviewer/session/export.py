"""A session as Markdown for a pull request: the remarks, what is still open, and what was settled."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from reviewer.engine.run import Outcome, add_up
from reviewer.model import Finding, InputError
from reviewer.project.decisions import APPROVED, DISMISSED
from reviewer.project.files import Files
from reviewer.project.writing import save
from reviewer.report.markdown import code, escape, render_markdown
from reviewer.report.terminal import clip, printable
from reviewer.report.wording import message_of
from reviewer.rules.review.remark import NAME as REMARK
from reviewer.session.reading import progress
from reviewer.session.remarks import open_remarks
from reviewer.session.session import Session
from reviewer.text.messages import tr, tr_count
from reviewer.text.script import unwrap

_MOST_LISTED = 100
_LONGEST_QUOTE = 200
_SIGNATURE = "<!-- exported by reviewer tui -->"


def outcome(session: Session) -> Outcome:
    """Return the state of the review, with the findings that the filter lets through."""
    results = (page.result for page in session.store.pages.values())
    return replace(
        add_up(results, [], session.live.notices),
        findings=[item.finding for item in session.queue if not item.task],
    )


def as_markdown(session: Session) -> str:
    found = outcome(session)
    others = [finding for finding in found.findings if finding.rule != REMARK]
    heading, _, report = render_markdown(replace(found, findings=others)).partition("\n")
    lines = [heading]
    if session.plan.since and (read := progress(session)).total:
        lines += ["", tr("Changed rows that were read: {read} of {total}.", read=read.read, total=read.total)]
    if remarks := list(_remarks(session)):
        lines += ["", f"### {tr('Remarks')}", *remarks, "", f"### {tr('Findings')}"]
    lines.append(report)
    if session.live.activity.label:
        lines += ["", tr("The check had not finished, so there may be more.")]
    shown = [session.queue.query, *(session.queue.only.paths[-1:] if session.queue.only else ())]
    shown += [session.queue.part.title] if session.queue.part else []
    if any(shown):
        lines += ["", tr("Filtered by {filter}.", filter=code(" ".join(shown)))]
    settled = sorted((s for some in session.store.settled.values() for s in some), key=lambda s: s[0].order)
    fixed = [
        (item.finding, "") for action in session.undo_log.actions for item in action.fixed if not item.task
    ]
    lines += _section(tr("Fixed"), fixed)
    answered = (item for action in session.undo_log.actions for item in action.fixed if item.task)
    lines += _section(tr("Translated"), [(item.finding, "") for item in answered])
    for title, kind in ((tr("Dismissed"), DISMISSED), (tr("Approved as in step"), APPROVED)):
        lines += _section(title, [(item.finding, d.reason) for item, d in settled if d.kind == kind])
    # Left in the project, the export would be reported for the very faults that it quotes.
    return "\n".join([*lines, "", _SIGNATURE, "<!-- reviewer: ignore-file -->", ""])


def export(session: Session, path: str) -> str:
    """Write the export and return its text. It replaces an earlier export, but no other file."""
    if not path.strip():
        raise InputError(tr("give the name of a file"))
    if Files().exists(path) and not _is_an_export(Files().read(path)):
        raise InputError(tr("exists, and is not an earlier export; choose another name"), path)
    text = as_markdown(session)
    save(session.plan.workspace, path, text.encode(errors="replace"))
    return text


def _is_an_export(data: bytes) -> bool:
    return data.startswith(b"## Translation review") or _SIGNATURE.encode() in data.splitlines()[-2:]


def _remarks(session: Session) -> Iterator[str]:
    """Yield every open remark by file and line, whatever the filter."""
    remarks = [each for unit in session.store.pages for each in open_remarks(session, unit)]
    for each in sorted(remarks, key=lambda each: (each.block.path, each.line)):
        lines = f"{each.line}-{each.end_line}" if each.end_line > each.line else each.line
        yield from ("", f"#### {code(f'{each.block.path}:{lines}')}")
        yield from ("", f"> {code(clip(unwrap(each.block.text), _LONGEST_QUOTE))}")
        for paragraph in filter(str.strip, each.remark.remark.splitlines()):
            yield from ("", escape(paragraph))
        if each.suggested is not None:
            yield from ("", *_fenced(each.suggested, "suggestion"))
        elif each.remark.suggestion:  # the text is edited in another file
            yield from ("", *_fenced(each.remark.suggestion, "text"))


def _fenced(text: str, info: str) -> list[str]:
    fence = "`" * max(3, *(len(run) + 1 for run in re.findall("`*", text)))
    lines = ("\t".join(map(printable, line.split("\t"))) for line in text.split("\n"))
    return [fence + info, *lines, fence]


def _section(title: str, entries: Sequence[tuple[Finding, str]]) -> Iterator[str]:
    if entries:
        yield from ("", f"### {title}", "")
    listed = sorted(entries, key=lambda entry: not entry[1])[:_MOST_LISTED]  # those with a note first
    for finding, note in listed:
        place = code(f"{finding.path}:{finding.line}")
        yield f"- {place} {escape(message_of(finding))} ({code(finding.rule)})"
        if note:
            yield f"  - {tr('Note: {note}', note=escape(note))}"
    if more := len(entries) - len(listed):
        yield f"- {tr_count('{count} more finding', '{count} more findings', more)}"
