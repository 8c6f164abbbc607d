"""Tasks for people to read, on a terminal or in an issue, and what became of their answers."""

from collections import Counter
from collections.abc import Iterator, Sequence, Sized
from itertools import groupby

from reviewer.catchup.apply import Applied
from reviewer.catchup.effort import words_in
from reviewer.catchup.orders import Answer, place_of
from reviewer.catchup.tasks import Task
from reviewer.report.json import FORMAT_VERSION, to_json
from reviewer.report.markdown import code, escape
from reviewer.report.terminal import clip, counted, paint, printable, wrapped
from reviewer.text.script import unwrap

_CODE_LINES = 4
_LABEL = 9  # columns


def _place(task: Task | Answer) -> str:
    return ":".join(str(part) for part in place_of(task) if part)


def _details(task: Task) -> Iterator[tuple[str, str]]:
    if task.source:
        lines = task.source.text.split("\n")
        shown = " ⏎ ".join(lines[:_CODE_LINES]) + " …" * (len(lines) > _CODE_LINES)
        yield "source", shown if task.source.kind == "code" else task.source.text
    if task.current:
        yield "current", clip(unwrap(task.current), 600)
    if task.change:
        yield "change", str(task.change)
    yield from (("reason", str(reason)) for reason in task.reasons)
    if task.also:
        yield "also", counted(len(task.also), "other place")
    if task.terms:
        yield "terms", "; ".join(f"{term.en} = {', '.join(term.zh)}" for term in task.terms)
    for match in task.memory[:1]:
        yield "memory", f"{match.score:.0%} {getattr(match, task.language)}"


def summary(tasks: Sequence[Task]) -> str:
    if not tasks:
        return "Nothing to do."
    actions = ", ".join(
        f"{count:,} to {action}" for action, count in Counter(t.action for t in tasks).most_common()
    )
    files, words = len({task.path for task in tasks}), words_in(tasks)
    return f"{counted(len(tasks), 'task')} in {counted(files, 'file')}: {actions}; {counted(words, 'word')}."


def render_text(tasks: Sequence[Task], width: int, colour: bool) -> Iterator[str]:
    for path, own in groupby(tasks, key=lambda task: task.path):
        yield paint(printable(path), "bold", colour)
        for task in own:
            yield f"  {paint(task.action, 'warning', colour)} {printable(_place(task))}"
            for label, text in _details(task):
                for number, line in enumerate(wrapped(printable(unwrap(text)), max(width - _LABEL - 4, 20))):
                    yield f"    {paint(('' if number else label).ljust(_LABEL), 'dim', colour)}{line}"
        yield ""
    yield summary(tasks)
    if tasks:
        yield "To answer them: `reviewer todo --format json` (or xliff, po), then `reviewer apply`."


def render_markdown(tasks: Sequence[Task]) -> str:
    lines = ["## Translation tasks", "", summary(tasks)]
    for path, own in groupby(tasks, key=lambda task: task.path):
        lines += ["", f"### {code(path)}", ""]
        for task in own:
            lines.append(f"- [ ] **{task.action}** {code(_place(task))}")
            lines += (
                f"  - {label}: {escape(text) if label == 'reason' else code(text)}"
                for label, text in _details(task)
            )
    return "\n".join(lines)


def refusal_lines(applied: Applied, colour: bool) -> Iterator[str]:
    for answer, reason in applied.refused:
        place = _place(answer)
        yield f"{paint('refused:', 'error', colour)} {printable(f'{place}: {reason} [task {answer.id}]')}"


def applied_json(applied: Applied) -> str:
    """Return what became of each answer. Keys may be added within a version, but none is removed."""
    outcomes: dict[str, Sequence[Answer]] = {
        "written": applied.written,
        "stored": applied.stored,
        "unchanged": applied.unchanged,
        "waiting": applied.waiting,
        "unfinished": applied.unfinished,
    }
    rows: list[tuple[Answer, str, str | None]] = [
        (each, outcome, None) for outcome, own in outcomes.items() for each in own
    ]
    rows += [(answer, "refused", reason) for answer, reason in applied.refused]
    answers = [
        {"id": each.id, "path": each.path, "outcome": outcome, "reason": reason}
        for each, outcome, reason in rows
    ]
    files = [rewrite.change.path for rewrite in applied.rewrites]
    return to_json(
        {"version": FORMAT_VERSION, "answers": answers, "files": files, "errors": applied.failures}
    )


def applied_summary(applied: Applied, written: bool) -> str:
    parts = [
        f"{'Wrote' if written else 'Would write'} {counted(len(applied.written), 'answer')} "
        f"to {counted(len(applied.rewrites), 'file')}"
    ]
    if applied.stored:
        stored = f"{'stored' if written else 'would store'} {counted(len(applied.stored), 'remark')}"
        parts = [*parts, stored] if applied.written else [stored.capitalize()]
    others: dict[str, Sized] = {
        "already there": applied.unchanged,
        "waiting for the text around them": applied.waiting,
        "refused": applied.refused,
    }
    return "; ".join(parts + [f"{len(its):,} {state}" for state, its in others.items() if its]) + "."
