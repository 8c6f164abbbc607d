"""The commands that need little more than their options: `align`, `init`, `rule`, `status` and `tui`."""

import gc
import sys
from enum import StrEnum
from pathlib import Path
from typing import Any

import click

from reviewer.cli import options as shared
from reviewer.cli.model_options import model_options
from reviewer.cli.output import complain, emit, exit_with, progress_bar, show, terminal_width, wants_colour
from reviewer.model import InputError, Language
from reviewer.report.terminal import counted, printable
from reviewer.text.messages import tr, use_language


class AlignmentFormat(StrEnum):
    TEXT = "text"
    JSON = "json"
    PO = "po"
    TMX = "tmx"


@click.command()
@click.option(
    "--format",
    "output",
    type=shared.one_of(AlignmentFormat),
    default=AlignmentFormat.TEXT,
    help="Side by side, or an export.",
)
@shared.output_file
@shared.files
def align(paths: tuple[Path, ...], output: AlignmentFormat, output_file: Path | None, **options: Any) -> None:
    """Show which blocks go together, or export them.

    \b
    reviewer align docs/en/index.rst
    reviewer align docs --format tmx --output memory.tmx
    """
    from reviewer.cli.exports import exporting
    from reviewer.engine.alignment import align_units
    from reviewer.engine.plan import Options, make_plan
    from reviewer.report import alignment

    with exporting(make_plan(paths, Options(**options)), output_file) as plan:
        pairs, notices = align_units(plan)
        if output is AlignmentFormat.TEXT:
            show(alignment.render_side_by_side(pairs, terminal_width(), wants_colour()))
        elif output is AlignmentFormat.JSON:
            emit(alignment.render_alignment_json(pairs, notices.failures))
        else:
            emit(alignment.render_po(pairs) if output is AlignmentFormat.PO else alignment.render_tmx(pairs))
    exit_with(notices)


@click.command()
def init() -> None:
    """Write settings and a glossary for this folder. Files that exist are kept."""
    from reviewer.project.files import display_path
    from reviewer.project.init import (
        GLOSSARY_TEXT,
        create,
        guess_layouts,
        mostly_says_inference,
        settings_text,
    )
    from reviewer.project.pairing import find_units
    from reviewer.project.settings import GLOSSARY_FILE, SETTINGS_FILE
    from reviewer.project.workspace import Workspace, find_workspace

    workspace = find_workspace([])
    if workspace.settings_path:
        lines = [f"Kept {workspace.settings_path}"]
    else:
        # A glossary further up would no longer be read if the settings were put below it.
        workspace = workspace if (workspace.root / GLOSSARY_FILE).exists() else Workspace(Path.cwd())
        units = find_units(workspace, [workspace.root]).units
        layouts, inference = guess_layouts(workspace, units), mostly_says_inference(workspace, units)
        create(workspace.root / SETTINGS_FILE, settings_text(layouts, inference))
        lines = [f"Wrote {display_path(workspace.root / SETTINGS_FILE)}"]
        lines += [f"    pairing {layout.en} with {layout.zh}" for layout in layouts]
        if inference:
            lines.append('    with the machine-learning pack, as the English mostly says "inference"')
    terms = workspace.root / GLOSSARY_FILE
    lines.append(f"{'Wrote' if create(terms, GLOSSARY_TEXT) else 'Kept'} {display_path(terms)}")

    units, failures, _ = find_units(find_workspace([]), [workspace.root])
    pairs = sum(unit.kind == "pages" and bool(unit.en and unit.zh) for unit in units)
    catalogues = sum(unit.kind == "catalogue" for unit in units)
    strings = sum(len(unit.paths) for unit in units if unit.kind == "strings")
    lone = sum(unit.kind in ("pages", "api") for unit in units) - pairs
    lines.append(
        f"Found {counted(pairs, 'pair')} of pages, {counted(catalogues, 'catalogue')} and "
        f"{counted(lone, 'page')} without a counterpart."
    )
    lines += [f"Found {counted(strings, 'string file')}."] if strings else []
    if any(unit.kind == "api" or (unit.en and unit.zh) for unit in units):
        lines.append("Next: `reviewer check`, then `reviewer baseline` so that only new findings fail.")
    else:
        settings = workspace.settings_path or display_path(workspace.root / SETTINGS_FILE)
        lines += [
            "No pair was found, so a check cannot compare the languages.",
            f"Next: say where each language is with a [[pair]] in {settings}, and run `reviewer init` again.",
            'If one is in another repository, clone it beside this one and write zh = "../NAME/{path}.md".',
        ]
    show(map(printable, lines))
    complain(failures)


@click.command()
@click.argument("name", required=False)
@click.option("--all", "everything", is_flag=True, help="Explain every rule, as one Markdown page.")
def rule(name: str | None, everything: bool) -> None:
    """List the rules, or explain one with its examples.

    \b
    reviewer rule
    reviewer rule drift/number
    """
    from reviewer.engine.families import FAMILIES, RULES, own_name
    from reviewer.project.settings import did_you_mean
    from reviewer.report.rules import explain, list_rules, rules_page

    if name is None:
        show(rules_page(RULES) if everything else list_rules(RULES))
        return
    wanted = own_name(name).lower()
    chosen = [known for known in RULES if wanted in (known.name, known.name.partition("/")[0])]
    if not chosen:
        raise InputError(f'unknown rule "{name}"{did_you_mean(name, [*FAMILIES, *(r.name for r in RULES)])}')
    show(line for known in chosen for line in explain(known))


class StatusFormat(StrEnum):
    TEXT = "text"
    JSON = "json"


@click.command()
@click.option("--html", type=shared.ANY_PATH, metavar="FILE", help="Also write one self-contained web page.")
@click.option("--pages", is_flag=True, help="A row for each page, not for each folder.")
@click.option(
    "--depth", type=click.IntRange(min=0), help="How many levels of folders get their own rows; 1 by default."
)
@click.option(
    "--format",
    "output",
    type=shared.one_of(StatusFormat),
    default=StatusFormat.TEXT,
    help="How to print the figures.",
)
@shared.language
@shared.rules
@shared.hints
@shared.files
def status(
    paths: tuple[Path, ...],
    html: Path | None,
    pages: bool,
    depth: int | None,
    output: StatusFormat,
    language: Language | None,
    **options: Any,
) -> None:
    """Show coverage by folder, and the pages that most need a translator.

    \b
    reviewer status docs --depth 2
    reviewer status --html status.html
    """
    from reviewer.catchup.effort import EffortFinder
    from reviewer.catchup.status import summarise
    from reviewer.engine.plan import Options, make_plan
    from reviewer.engine.run import open_check
    from reviewer.report.status import render_status, render_status_json

    use_language(language if html or output is StatusFormat.TEXT else "en")
    plan = make_plan(paths, Options(**options))
    if html and any(html.resolve() == Path(path).resolve() for unit in plan.units for path in unit.paths):
        raise InputError("is one of the documents; --html takes the name of the page to write", str(html))
    with progress_bar() as progress, open_check(plan, progress, baseline=False, also=EffortFinder()) as run:
        outcome = run.outcome()
    totals = summarise(outcome, run.extras, 1 if depth is None else depth)
    if output is StatusFormat.JSON:
        emit(render_status_json(totals))
    else:
        show(render_status(totals, pages, wants_colour()))
    complain(outcome.failures, outcome.notes)
    if html:
        from reviewer.report.status import render_html

        try:
            html.write_text(render_html(summarise(outcome, run.extras, depth), outcome), "utf-8")
        except OSError as error:
            raise InputError(f"cannot be written: {error.strerror}", str(html)) from error
    sys.exit(2 if outcome.failures else 0)


@click.command()
@click.option("--light", is_flag=True, envvar="REVIEWER_LIGHT", help="Start with the light theme.")
@shared.language
@shared.since
@shared.no_baseline
@shared.rules
@shared.grammar
@model_options
@shared.files
def tui(
    paths: tuple[Path, ...], light: bool, language: Language | None, no_baseline: bool, **options: Any
) -> None:
    """Review the findings, with both languages side by side.

    \b
    reviewer tui docs                  every finding in a folder; ? lists the keys
    reviewer tui --since origin/main   only what this branch brought
    """
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        raise InputError("a review session needs a terminal; use `reviewer check` for a report")
    from reviewer.engine.plan import Options, make_plan
    from reviewer.session.session import Session

    use_language(language)
    plan = make_plan(paths, Options(hints=True, **options))
    if plan.notices.failures and not plan.units:
        complain(plan.notices.failures)
        sys.exit(2)
    if plan.selection.has("grammar"):
        from reviewer.engine.families.grammar import download

        download(plan)
    if plan.options.model:
        from reviewer.engine.families.llm import read_ahead

        plan = read_ahead(plan)
    with Session(plan, baseline=not no_baseline) as session:
        from reviewer.tui.app import ReviewApp  # only now, so that checking goes on while Textual loads

        app = ReviewApp(session, light)
        gc.freeze()  # a collection that walked all the modules would hold up a key
        app.run()
        failures = session.live.failures
    show([tr("{done} done, {left} left.", done=f"{session.done:,}", left=f"{session.queue.total:,}")])
    complain(failures)
    sys.exit(app.return_code or (2 if failures else 0))
