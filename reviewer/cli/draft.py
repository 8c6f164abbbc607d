"""`reviewer draft`."""

import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from reviewer.cli import options as shared
from reviewer.cli.catchup import TaskFormat, print_tasks, report_applied, task_options, writing_options
from reviewer.cli.model_options import model_options
from reviewer.cli.output import complain, progress_bar, wants_colour
from reviewer.model import Language
from reviewer.report.terminal import counted

if TYPE_CHECKING:
    from reviewer.catchup.apply import Applied
    from reviewer.catchup.drafting import Drafted
    from reviewer.catchup.tasks import Task
    from reviewer.llm.server import Server

_ORDERS = (TaskFormat.JSON, TaskFormat.XLIFF, TaskFormat.PO)


@click.command()
@model_options
@click.option(
    "--format",
    "output",
    type=click.Choice((TaskFormat.TEXT, *_ORDERS), case_sensitive=False),
    default=TaskFormat.TEXT,
    help="json, xliff and po print the work order with the model's answers, and write nothing.",
)
@click.option("--review", is_flag=True, help="Have the model read the pairs, and store its remarks.")
@shared.output_file
@writing_options
@task_options
def draft(
    paths: tuple[Path, ...],
    model: "Server | None",
    output: TaskFormat,
    review: bool,
    output_file: Path | None,
    diff: bool,
    force: bool,
    to: Language | None,
    new_pages: bool,
    **options: Any,
) -> None:
    """Have a language model do the work that `todo` lists.

    \b
    reviewer draft docs/zh/cache.md --model NAME --model-url http://localhost:8080/v1
    reviewer draft --model NAME --since origin/main --diff
    reviewer draft --model NAME --to zh --new-pages --format po --output work.po
    """
    from reviewer.catchup import drafting
    from reviewer.catchup.apply import Applied, plan_for
    from reviewer.catchup.orders import answer_to
    from reviewer.catchup.reviews import apply_with_remarks
    from reviewer.catchup.tasks import Wanted
    from reviewer.catchup.todo import todo
    from reviewer.cli.exports import exporting
    from reviewer.engine.plan import Options, make_plan
    from reviewer.llm.asking import Asker

    if not model:
        raise click.UsageError("name a language model with --model NAME")
    if diff and output in _ORDERS:
        raise click.BadParameter("--diff prints a patch in place of a work order", param_hint="--format")
    with exporting(make_plan(paths, Options(**options)), output_file) as plan:
        with progress_bar() as progress:
            tasks, notices = todo(plan, Wanted(to, review=review), new_pages, progress)
        writing = plan_for([answer_to(task, None) for task in tasks], paths, plan.options)
        drafted = (drafting.draft_reviews if review else drafting.draft)(writing, tasks, Asker(model), force)
        complain([], [*notices.notes, *_left_over(drafted)])
        result = Applied(refused=drafted.refused, failures=[*notices.failures, *drafted.failures])
        if output in _ORDERS:
            status = _print_order(tasks, drafted, output, result)
        else:
            result.add(apply_with_remarks(writing, drafted.answers, force, write=not diff))
            status = report_applied(result, diff, plan.workspace.root)
    sys.exit(status)


def _left_over(drafted: "Drafted") -> Iterator[str]:
    by_reason = defaultdict(list)
    for task, reason in drafted.left:
        by_reason[reason].append(f"{task.path}:{task.line}" if task.line else task.path)
    for reason, places in by_reason.items():
        yield f"{counted(len(places), 'task')} left ({places[0]}{', …' * (len(places) > 1)}): {reason}"


def _print_order(tasks: Sequence["Task"], drafted: "Drafted", output: TaskFormat, result: "Applied") -> int:
    """Print the tasks with their answers, and return the exit status."""
    from msgspec.structs import replace

    from reviewer.report.todo import refusal_lines

    said = {each.id: {"translation": each.translation, "remark": each.remark} for each in drafted.answers}
    print_tasks([replace(task, **said.get(task.id, {})) for task in tasks], output)
    for line in refusal_lines(result, wants_colour(errors=True)):
        print(line, file=sys.stderr)
    complain(result.failures)
    return 2 if result.failures else int(bool(result.refused))
