"""`reviewer todo`, `reviewer apply` and `reviewer approve`."""

import sys
from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from reviewer.cli import options as shared
from reviewer.cli.output import (
    complain,
    emit,
    exit_with,
    print_patch,
    progress_bar,
    show,
    terminal_width,
    wants_colour,
)
from reviewer.model import LANGUAGES, Language
from reviewer.report.terminal import counted

if TYPE_CHECKING:
    from reviewer.catchup.apply import Applied
    from reviewer.catchup.tasks import Task


class TaskFormat(StrEnum):
    TEXT = "text"
    JSON = "json"
    MARKDOWN = "markdown"
    XLIFF = "xliff"
    PO = "po"


def task_options(command: shared.Command) -> shared.Command:
    """Add the options that say which tasks there are."""
    to = click.option(
        "--to",
        type=click.Choice(LANGUAGES, case_sensitive=False),
        help="The language to write; the other is then the original.",
    )
    new_pages = click.option("--new-pages", is_flag=True, help="Also pages that have no counterpart.")
    return to(new_pages(shared.hints(shared.since(shared.rules(shared.files(command))))))


def writing_options(command: shared.Command) -> shared.Command:
    diff = click.option("--diff", is_flag=True, help="Print the changes as a patch, and write nothing.")
    force = click.option("--force", is_flag=True, help="Also write answers that the rules object to.")
    return diff(force(command))


@click.command()
@click.option(
    "--format",
    "output",
    type=shared.one_of(TaskFormat),
    default=TaskFormat.TEXT,
    help="json, xliff and po are work orders, which `apply` reads back.",
)
@click.option("--review", is_flag=True, help="List pairs to read, in place of the work.")
@click.option(
    "--changed-since",
    metavar="REF|DATE",
    help="Also each text whose original was reworded since this git ref or YYYY-MM-DD.",
)
@click.option(
    "--unique", is_flag=True, help="Offer equal texts once; `apply` writes the answer to all their places."
)
@shared.output_file
@task_options
def todo(
    paths: tuple[Path, ...],
    output: TaskFormat,
    to: Language | None,
    new_pages: bool,
    review: bool,
    changed_since: str | None,
    unique: bool,
    output_file: Path | None,
    **options: Any,
) -> None:
    """List the work that would bring the languages into step.

    \b
    reviewer todo docs/zh/cache.md
    reviewer todo --to zh --format po --output work.po   for Poedit; then `reviewer apply work.po`
    reviewer todo --since origin/main --format json
    """
    from reviewer.catchup.tasks import Wanted
    from reviewer.catchup.todo import todo as find_work
    from reviewer.cli.exports import exporting
    from reviewer.engine.plan import Options, make_plan

    with exporting(make_plan(paths, Options(**options)), output_file) as plan:
        with progress_bar() as progress:
            wanted = Wanted(to, review=review)
            tasks, notices = find_work(plan, wanted, new_pages, progress, changed_since, unique)
        print_tasks(tasks, output)
    exit_with(notices)


def print_tasks(tasks: Sequence["Task"], output: TaskFormat) -> None:
    from reviewer.catchup import orders
    from reviewer.report.todo import render_markdown, render_text

    if output is TaskFormat.TEXT:
        show(render_text(tasks, terminal_width(), wants_colour()))
        return
    writers = {
        TaskFormat.JSON: orders.write_json,
        TaskFormat.XLIFF: orders.write_xliff,
        TaskFormat.PO: orders.write_po,
        TaskFormat.MARKDOWN: render_markdown,
    }
    emit(writers[output](tasks))


@click.command()
@click.argument("order", metavar="FILE", type=click.Path(allow_dash=True, readable=False))
@click.option(
    "--format",
    "output",
    type=click.Choice(["text", "json"], case_sensitive=False),
    default="text",
    help="json says what became of each answer.",
)
@writing_options
@shared.glossaries
@shared.files
def apply(order: str, paths: tuple[Path, ...], output: str, diff: bool, force: bool, **options: Any) -> None:
    """Check the answers in a work order, and write them.

    \b
    reviewer apply work.po
    reviewer apply work.json --diff
    reviewer apply - < work.json

    Name PATHs only for documents outside this project, or two pages that `todo` took as a pair.
    """
    from reviewer.catchup.apply import plan_for
    from reviewer.catchup.orders import read_order
    from reviewer.catchup.reviews import apply_with_remarks
    from reviewer.catchup.xml_files import EXCHANGE_BYTES, read_exchanged, within_limit
    from reviewer.engine.plan import Options

    name = "standard input" if order == "-" else order
    data = (
        within_limit(sys.stdin.buffer.read(EXCHANGE_BYTES + 1), name)
        if order == "-"
        else read_exchanged(order)
    )
    answers = read_order(name, data)
    plan = plan_for(answers, paths, Options(**options))
    applied = apply_with_remarks(plan, answers, force, write=not diff)
    if output == "json":
        from reviewer.report.todo import applied_json

        emit(applied_json(applied))
        sys.exit(_status_of(applied))
    sys.exit(report_applied(applied, diff, plan.workspace.root))


def _status_of(applied: "Applied") -> int:
    return 2 if applied.failures else int(bool(applied.refused))


def report_applied(applied: "Applied", diff: bool, root: Path) -> int:
    """Print what became of the answers, and return the exit status."""
    from reviewer.report.todo import applied_summary, refusal_lines

    for line in refusal_lines(applied, wants_colour(errors=True)):
        print(line, file=sys.stderr)
    said = applied_summary(applied, written=not diff)
    if diff:
        where = print_patch([*(rewrite.change for rewrite in applied.rewrites), *applied.records], root)
        complain([], [said.removesuffix(".") + where])
    else:
        show([said])
    unfinished = f"{counted(len(applied.unfinished), 'answer')} passed over as fuzzy or unfinished"
    unfinished += '; clear that mark in your tool, or set state="translated" in XLIFF'
    complain(applied.failures, [unfinished] if applied.unfinished else [])
    return _status_of(applied)


@click.command()
@click.argument("places", nargs=-1, required=True, metavar="PATH[:LINE]...")
@click.option("--reason", default="", help="Stored with each approval.")
def approve(places: tuple[str, ...], reason: str) -> None:
    """Record that these texts are in step.

    \b
    reviewer approve docs/zh/cache.md:12     one block and its counterpart
    reviewer approve docs/zh/cache.md        the whole page; also renews its sync marker
    """
    from reviewer.catchup.approving import approve as record
    from reviewer.report.terminal import counted, printable

    texts, renewed, notices = record(places, reason)
    show(
        [
            f"Approved {counted(texts, 'text')}.",
            *(f"Renewed the sync marker of {printable(p)}." for p in renewed),
        ]
    )
    exit_with(notices)
