"""`reviewer status` on a terminal, as JSON, and as one web page that needs no other file."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from importlib.resources import files

from jinja2 import Environment, StrictUndefined

from reviewer.catchup.status import Status, Totals
from reviewer.engine.run import Outcome
from reviewer.model import Severity
from reviewer.report.json import FORMAT_VERSION, to_json
from reviewer.report.terminal import leading_path, paint, printable
from reviewer.report.text import summary_lines
from reviewer.report.wording import detail_of, message_of
from reviewer.text.messages import current_language, language_name, severity_name, tr, tr_count
from reviewer.text.script import display_width

_LISTED_BY_DEFAULT = 30
_RANKED_BY_DEFAULT = 10


def render_status(status: Status, every_page: bool, colour: bool) -> Iterator[str]:
    yield from _table(
        tr("page") if every_page else tr("folder"),
        status.pages if every_page else status.folders,
        _total(status),
        colour,
    )
    yield from _apart(status)
    if status.ranking:
        ranked = status.ranking if every_page else status.ranking[:_RANKED_BY_DEFAULT]
        rows = [[tr("most in need of a translator"), tr("words to translate"), tr("words to update")]]
        for page in (*ranked, _total(status)):
            rows.append(
                [leading_path(page.name), f"{page.words_to_translate:,}", f"{page.words_to_update:,}"]
            )
        yield ""
        yield from _columns(rows, colour)
    for language, paths in status.lacking.items():
        if paths:
            yield ""
            pages = tr_count("{count} page", "{count} pages", len(paths))
            yield paint(
                tr("No {language} for {pages}:", language=language_name(language), pages=pages),
                "bold",
                colour,
            )
            listed = paths if every_page else paths[:_LISTED_BY_DEFAULT]
            yield from (f"  {leading_path(path)}" for path in listed)
            if len(listed) < len(paths):
                yield "  " + tr(
                    "and {count} more; --pages lists them all", count=f"{len(paths) - len(listed):,}"
                )


def _apart(status: Status) -> Iterator[str]:
    if status.generated:
        yield tr_count(
            "Not counted: {count} generated page.",
            "Not counted: {count} generated pages.",
            len(status.generated),
        )
    if status.gone:
        yield tr_count(
            "Not counted: {count} catalogue whose page was deleted, {path}.",
            "Not counted: {count} catalogues whose pages were deleted, such as {path}.",
            len(status.gone),
            path=printable(status.gone[0]),
        )


def _total(status: Status) -> Totals:
    return replace(status.total, name=tr("total"))


def _table(title: str, tallies: Sequence[Totals], total: Totals, colour: bool) -> Iterator[str]:
    about_text = [tr("pages"), tr("blocks"), tr("translated"), tr("outdated")]
    rows = [[title, *about_text, tr("errors"), tr("warnings"), tr("hints")]]
    for tally in (*tallies, total):
        counts = (tally.outdated, tally.errors, tally.warnings, tally.hints)
        sizes = [f"{tally.pages:,}", f"{tally.blocks:,}", f"{tally.percent}%" if tally.blocks else "-"]
        rows.append([leading_path(tally.name), *sizes, *(f"{count:,}" for count in counts)])
    return _columns(rows if total.hints else [row[:-1] for row in rows], colour)


def _columns(rows: list[list[str]], colour: bool) -> Iterator[str]:
    widths = [max(map(display_width, column)) for column in zip(*rows, strict=True)]
    for number, (name, *figures) in enumerate(rows):
        cells = (
            " " * (width - display_width(cell)) + cell
            for cell, width in zip(figures, widths[1:], strict=True)
        )
        line = "  ".join([name + " " * (widths[0] - display_width(name)), *cells])
        yield paint(line, "bold", colour and number in (0, len(rows) - 1))


def render_status_json(status: Status) -> str:
    return to_json({"version": FORMAT_VERSION, **vars(status)})


def _visible(value: object) -> object:
    return "\n".join(map(printable, value.split("\n"))) if type(value) is str else value


def render_html(status: Status, outcome: Outcome) -> str:
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, finalize=_visible, trim_blocks=True, lstrip_blocks=True
    )
    helpers = (tr, language_name, severity_name, message_of, detail_of)
    environment.globals.update({helper.__name__: helper for helper in helpers})
    template = environment.from_string(files(__package__).joinpath("status.html").read_text("utf-8"))
    return template.render(
        status=status,
        ranked=_RANKED_BY_DEFAULT,
        summary=" ".join([*summary_lines(outcome.summary), *_apart(status)]),
        failures=[str(failure) for failure in outcome.failures],
        findings=sorted(outcome.findings, key=lambda finding: finding.severity.rank),
        rules=sorted({finding.rule for finding in outcome.findings}),
        total=_total(status),
        page_language=current_language(),
        severities=Severity,
    )
