"""`reviewer check`, `reviewer glossary check` and `reviewer baseline`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from reviewer.cli import options as shared
from reviewer.cli.model_options import model_options
from reviewer.cli.output import (
    complain,
    emit,
    exit_with,
    print_patch,
    progress_bar,
    show,
    terminal_width,
    wants_colour,
    written_to,
)
from reviewer.model import Language, Notices, Severity
from reviewer.model.source import FILE_BYTES
from reviewer.report import ReportFormat, render
from reviewer.report.terminal import counted, printable
from reviewer.text.messages import use_language

if TYPE_CHECKING:
    from reviewer.engine.checking import Also
    from reviewer.engine.plan import Plan
    from reviewer.engine.run import Check, Outcome
    from reviewer.project.workspace import Workspace


@click.command()
@click.option(
    "--format",
    "output",
    type=shared.one_of(ReportFormat),
    default=ReportFormat.TEXT,
    help="How to print the findings.",
)
@click.option("--all", "unfolded", is_flag=True, help="Show each finding, however long the text report.")
@shared.output_file
@shared.language
@shared.rules
@shared.hints
@click.option(
    "--fail-on", type=shared.one_of(Severity), help="The mildest severity that fails; error by default."
)
@click.option("--exit-zero", is_flag=True, help="Do not fail for findings.")
@click.option("--fix", is_flag=True, help="Apply the safe fixes, and report what remains.")
@click.option("--unsafe-fixes", is_flag=True, help="With --fix or --diff, also change wording.")
@click.option("--diff", is_flag=True, help="Print the fixes as a patch, and write nothing.")
@click.option(
    "--stdin-filename", type=shared.ANY_PATH, metavar="PATH", help="Check standard input as this file's text."
)
@shared.since
@shared.no_baseline
@shared.grammar
@model_options
@shared.files
def check(
    paths: tuple[Path, ...],
    output: ReportFormat,
    unfolded: bool,
    output_file: Path | None,
    language: Language | None,
    hints: bool,
    fail_on: Severity | None,
    exit_zero: bool,
    fix: bool,
    unsafe_fixes: bool,
    diff: bool,
    stdin_filename: Path | None,
    no_baseline: bool,
    **options: Any,
) -> None:
    """Find the pairs, align them and report drift.

    \b
    reviewer check docs                      every page and catalogue in a folder
    reviewer check docs/en/start.rst         one page, with its counterpart
    reviewer check --select drift,markup     only these rules
    reviewer check --fix                     apply the safe fixes
    reviewer check --diff --unsafe-fixes     print every fix as a patch
    reviewer check --since origin/main --format github
    """
    from reviewer.engine.plan import Options, make_plan
    from reviewer.engine.run import open_check

    if unsafe_fixes and not (fix or diff):
        raise click.BadParameter("it needs --fix or --diff", param_hint="--unsafe-fixes")
    if diff and output not in (ReportFormat.TEXT, ReportFormat.CONCISE):
        raise click.BadParameter("--diff prints a patch in place of a report", param_hint="--format")
    use_language(language if output in (ReportFormat.TEXT, ReportFormat.MARKDOWN) else "en")
    if stdin_filename and (fix or diff or options.get("since") or set(paths) - {Path("-"), stdin_filename}):
        refusal = "it cannot be used with another PATH, --fix, --diff or --since"
        raise click.BadParameter(refusal, param_hint="--stdin-filename")
    paths, workspace = (
        ((stdin_filename,), _with_input_as(stdin_filename)) if stdin_filename else (paths, None)
    )
    plan = make_plan(paths, Options(hints=hints or fail_on is Severity.HINT, **options), workspace)
    also = _task_finder() if plan.since and output is ReportFormat.MARKDOWN else None
    with written_to(output_file, plan, output is ReportFormat.MARKDOWN and _is_report(plan, output_file)):
        with (
            progress_bar() as progress,
            open_check(plan, progress, not no_baseline, fix or diff, also) as run,
        ):
            changes = run.fix(unsafe_fixes, write=not diff) if fix or diff else []
            outcome = run.outcome()
        if diff:
            where, fixed = print_patch(changes, plan.workspace.root), outcome.summary["fixed"]
            said = f"the patch fixes {counted(fixed, 'finding')}{where}"
            outcome.notes.append(said if changes else "there is nothing to fix")
        else:
            _print_report(run, outcome, output, unfolded)
    failing = bool(changes) if diff else _fails(run, outcome, fail_on or plan.workspace.settings.fail_on)
    complain(outcome.failures, outcome.notes)
    sys.exit(2 if outcome.failures else int(failing and not exit_zero))


_OF_SERVERS = ("grammar", "languagetool", "model")


@click.command("check", params=[p for p in check.params if not str(p.name).startswith(_OF_SERVERS)])
def glossary_check(select: tuple[str, ...], **options: Any) -> None:
    """Check with the glossary rules alone.

    \b
    reviewer glossary check docs --glossary terms.xlsx
    reviewer glossary check --fix
    """
    names = [name.strip() for names in select or ["glossary"] for name in names.split(",")]
    if other := next((name for name in names if name.partition("/")[0].lower() != "glossary"), None):
        raise click.BadParameter(
            f'"{other}" is no glossary rule; use `reviewer check`', param_hint="--select"
        )
    click.get_current_context().invoke(check, select=names, **options)


def _with_input_as(path: Path) -> "Workspace":
    """Return a file's project, with standard input as that file's bytes. The file need not exist."""
    from reviewer.project.workspace import find_workspace

    workspace = find_workspace([path])
    if workspace.files.is_folder(path):
        raise click.BadParameter(f"{path} is a folder", param_hint="--stdin-filename")
    return workspace.with_texts({str(path): sys.stdin.buffer.read(FILE_BYTES + 1) if sys.stdin else b""})


def _is_report(plan: "Plan", file: Path | None) -> bool:
    """Return whether a file holds the Markdown report of an earlier run."""
    from reviewer.report.markdown import is_report

    return bool(file and file.is_file() and is_report(plan.workspace.files.read(str(file), 100)))


def _task_finder() -> "Also[object]":
    from reviewer.catchup.tasks import Wanted
    from reviewer.catchup.todo import TaskFinder

    return TaskFinder(Wanted())


def _fails(run: "Check", outcome: "Outcome", threshold: Severity) -> bool:
    failing = [finding for finding in outcome.findings if finding.severity.rank <= threshold.rank]
    if not (failing and run.plan.since and run.plan.workspace.settings.translate_later):
        return bool(failing)
    from reviewer.catchup.branch import left_to_translators

    later = left_to_translators(run).intersection(finding.fingerprint for finding in failing)
    if later:
        outcome.notes.append(f"translate-later is set: {counted(len(later), 'finding')} left to translators")
    return any(finding.fingerprint not in later for finding in failing)


def _print_report(run: "Check", outcome: "Outcome", output: ReportFormat, unfolded: bool) -> None:
    from reviewer.engine.grouping import FOLD_ABOVE
    from reviewer.report.text import render_concise, render_text

    if output is ReportFormat.MARKDOWN and run.plan.since:
        from reviewer.catchup.branch import describe_branch
        from reviewer.report.pull_request import render_comment

        emit(render_comment(outcome, describe_branch(run)))
    elif output is ReportFormat.TEXT and len(outcome.findings) > FOLD_ABOVE and not unfolded:
        from reviewer.report.folded import render_folded

        show(render_folded(outcome, run.plan, terminal_width(), wants_colour()))
    elif output is ReportFormat.TEXT:
        show(render_text(outcome, terminal_width(), wants_colour()))
    elif output is ReportFormat.CONCISE:
        show(render_concise(outcome, wants_colour()))
    elif document := render(outcome, output):
        emit(document)


@click.command()
@click.option("--prune", is_flag=True, help="Record nothing; remove the decisions that no longer apply.")
@shared.rules
@shared.hints
@shared.grammar
@model_options
@shared.files
def baseline(paths: tuple[Path, ...], prune: bool, **options: Any) -> None:
    """Record today's findings, so that only new ones fail.

    \b
    reviewer baseline                  then commit reviewer-decisions.jsonl
    reviewer baseline docs/api         renew it for one folder
    reviewer baseline --prune          forget what has been fixed
    """
    from reviewer.engine.plan import Options, make_plan
    from reviewer.engine.run import open_check

    plan = make_plan(paths, Options(**options))
    file = printable(plan.workspace.decisions_path)
    with progress_bar() as progress, open_check(plan, progress) as run:
        notices = run.notices
        if prune:
            said = f"Removed {counted(run.prune(), 'decision')} from {file}."
        elif plan.units:
            added, removed, total, stale = run.record_baseline()
            said = f"{file}: {counted(total, 'finding')} in the baseline, {added:,} new, {removed:,} gone."
            if stale:
                notices += Notices(
                    notes=(f"--prune removes {counted(stale, 'other decision')} no longer of use",)
                )
        else:
            said = "Nothing was recorded."
    show([said])
    exit_with(notices)
