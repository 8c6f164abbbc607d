"""`reviewer glossary list`, `add`, `import`, `export` and `suggest`."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from reviewer.cli import options as shared
from reviewer.cli.output import complain, emit, exit_with, refuse_to_replace, show
from reviewer.model import InputError, Notices
from reviewer.report.terminal import counted, printable

if TYPE_CHECKING:
    from glossary import Term
    from reviewer.project.workspace import Workspace

_FIXING_RULES = ("glossary/avoid", "glossary/case")

_no_packs = click.option("--no-packs", is_flag=True, help="Leave out the bundled terms.")
_into = click.option(
    "--into",
    type=shared.ANY_PATH,
    metavar="FILE",
    help="The TOML file to add to, if not the project's glossary.toml.",
)


class ExportFormat(StrEnum):
    CSV = "csv"
    TBX = "tbx"
    MARKDOWN = "markdown"


@click.group()
def glossary() -> None:
    """Check, list, add, import, export or suggest terms."""


@glossary.command("list")
@click.argument("word", default="")
@shared.glossaries
@_no_packs
def list_terms(word: str, glossaries: Sequence[Path], no_packs: bool) -> None:
    """Show the terms in force, or those that hold WORD, and where each is defined."""
    terms = [
        term
        for term in _terms_in_force(glossaries, no_packs)
        if any(
            word.lower() in text.lower()
            for text in term.spellings + term.avoid_en + term.avoid_zh + term.traditional
        )
    ]
    show([*(printable(line) for term in terms for line in _describe(term)), counted(len(terms), "term")])


@glossary.command()
@click.option("--name", default="", help="A name, written exactly so in both languages.")
@click.option("--en", multiple=True, help="English; repeat it for more, the preferred first.")
@click.option("--zh", multiple=True, help="Chinese; repeat it for more, the preferred first.")
@click.option("--avoid", multiple=True, help="A forbidden spelling, in either language.")
@click.option("--zh-hant", multiple=True, help="Traditional Chinese, where `--zh` is Simplified.")
@click.option("--avoid-zh-hant", multiple=True, help="A spelling that is forbidden in Traditional Chinese.")
@click.option("--allow", multiple=True, help="A phrase in which the term is left alone.")
@click.option("--note", default="", help="Shown with the term's findings.")
@_into
def add(
    name: str,
    en: Sequence[str],
    zh: Sequence[str],
    avoid: Sequence[str],
    zh_hant: Sequence[str],
    avoid_zh_hant: Sequence[str],
    allow: Sequence[str],
    note: str,
    into: Path | None,
) -> None:
    """Add a term, or more spellings of one. The file's comments stay.

    \b
    reviewer glossary add --name Kubernetes --avoid k8s
    reviewer glossary add --en tensor --zh 张量 --avoid 多维数组
    """
    from msgspec.structs import replace

    from glossary import Term
    from glossary.formats.entries import by_language

    if not (name or en or zh or avoid or zh_hant or avoid_zh_hant):
        raise InputError("give the term with --name, --en, --zh or --avoid")
    term = Term(name.strip(), _tidy(en), _tidy(zh), *by_language(_tidy(avoid)), _tidy(allow), note)
    _add([replace(term, zh_hant=_tidy(zh_hant), avoid_zh_hant=_tidy(avoid_zh_hant))], into)


@glossary.command("import")
@click.argument("files", nargs=-1, required=True, metavar="FILE...", type=shared.ANY_PATH)
@_into
def import_terms(files: Sequence[Path], into: Path | None) -> None:
    """Copy the terms of CSV, TSV, XLSX, Markdown, TBX, PO or Vale files into glossary.toml.

    \b
    reviewer glossary import terms.xlsx
    """
    from glossary.formats import read_terms

    terms = []
    for file in files:
        notes: list[str] = []
        with _as_input_error():
            found = read_terms(file, notes)
        complain((), notes)
        if not found:
            raise InputError("holds no terms", file.as_posix())
        terms += found
    _add(terms, into)


@glossary.command()
@click.argument("output", required=False, metavar="[FILE]", type=shared.ANY_PATH)
@click.option(
    "--format", "kind", type=shared.one_of(ExportFormat), help="By default, the file's suffix, or CSV."
)
@shared.glossaries
@_no_packs
def export(
    output: Path | None, kind: ExportFormat | None, glossaries: Sequence[Path], no_packs: bool
) -> None:
    """Write the terms in force for a spreadsheet, a translation tool or a page.

    \b
    reviewer glossary export terms.tbx
    reviewer glossary export --format markdown --no-packs
    """
    from glossary.formats import FORMATS, export
    from glossary.saving import save

    chosen = kind or (output.suffix.lower()[1:] if output else ExportFormat.CSV)
    if chosen not in FORMATS:
        raise InputError("name a .csv, .tbx or .md file, or give --format", str(output))
    terms = _terms_in_force(glossaries, no_packs)
    data = export(terms, chosen).encode()
    if not output:
        emit(data)
        return
    _refuse_to_replace(output, glossaries)
    with _as_input_error():
        save(output, data)
    show([printable(f"Wrote {counted(len(terms), 'term')} to {output.as_posix()}")])


def _refuse_to_replace(output: Path, glossaries: Sequence[Path]) -> None:
    """Raise if an export to `output` would destroy a page, a glossary in use or the project's own files."""
    from reviewer.project.pairing import find_units
    from reviewer.project.workspace import find_workspace
    from reviewer.project.writing import Writer

    workspace, name = find_workspace([]), output.as_posix()
    Writer(workspace, [output]).refuse_outside(name)
    real = output.resolve()
    is_page = output.is_file() and bool(find_units(workspace, [real]).units) and not _is_export(real)
    refuse_to_replace(output, workspace, glossaries, is_page)


def _is_export(page: Path) -> bool:
    """Return whether a page holds only the table of an earlier export."""
    from glossary.formats import export
    from reviewer.project.files import Files

    # Further columns follow these where a term needs them.
    header = export([], ExportFormat.MARKDOWN).encode().splitlines()[0]
    lines = Files().read(page.as_posix()).splitlines()
    return b"".join(lines[:1]).startswith(header) and all(line.startswith(b"|") for line in lines)


def _terms_in_force(extra: Sequence[Path], no_packs: bool) -> list["Term"]:
    from reviewer.project.workspace import find_workspace

    loaded = find_workspace([]).load_glossary(extra)
    complain((), loaded.notes)
    return [term for term in loaded.terms if not (no_packs and term.bundled)]


def _describe(term: "Term") -> Iterator[str]:
    sides = ((term.name,), term.en, term.zh)
    yield f"{' = '.join(', '.join(side) for side in sides if any(side)) or term.label}  ({term.place})"
    for label, texts in (
        ("avoid", term.avoid_en + term.avoid_zh),
        ("zh-hant", term.zh_hant),
        ("avoid in zh-hant", term.avoid_zh_hant),
        ("allow", term.allow),
        ("note", (term.note,)),
    ):
        if any(texts):
            yield f"    {label}: {', '.join(texts)}"


def _add(terms: list["Term"], into: Path | None) -> None:
    from reviewer.project.workspace import find_workspace

    _write(terms, find_workspace([]), into)


def _write(terms: list["Term"], workspace: "Workspace", into: Path | None) -> None:
    from glossary.edit import add_terms
    from reviewer.project.writing import Writer, locked

    path = into or Path(workspace.glossary_path)
    Writer(workspace, [into] if into else []).refuse_outside(path.as_posix())
    with _as_input_error(), locked(workspace):
        changed = add_terms(path, terms)
    done = f"Wrote {counted(len(changed), 'term')} to" if changed else "Nothing new for"
    show([printable(f"{done} {path.as_posix()}")])


def _tidy(texts: Sequence[str]) -> tuple[str, ...]:
    return tuple(" ".join(text.split()) for text in texts)


@contextmanager
def _as_input_error() -> Iterator[None]:
    from glossary import GlossaryError

    try:
        yield
    except GlossaryError as error:
        raise InputError(error.message, error.path, error.line) from error


@click.command()
@click.option("--top", type=click.IntRange(min=1), default=50, metavar="N", help="How many terms to list.")
@click.option("--choose", is_flag=True, help="Ask which way to keep, write it down, and offer the fixes.")
@shared.glossaries
@shared.files
def suggest(paths: tuple[Path, ...], top: int, choose: bool, **options: Any) -> None:
    """List the terms and names that are written in several ways, as TOML for glossary.toml.

    \b
    reviewer glossary suggest --choose
    reviewer glossary suggest docs --top 200 > candidates.toml
    """
    from reviewer.engine.plan import Options, make_plan
    from reviewer.engine.suggest import find_suggestions, toml_lines

    plan = make_plan(paths, Options(**options))
    conflicts, texts, notices = find_suggestions(plan)
    where = f"with several translations in {counted(texts, 'aligned text')}"
    if conflicts and choose:
        from reviewer.cli.choosing import choose_winners, offer_fixes

        if chosen := choose_winners(conflicts[:top], lambda term: _write([term], plan.workspace, None)):
            notices += offer_fixes(make_plan(paths, Options(select=_FIXING_RULES, **options)), chosen)
    elif conflicts:
        heading = [
            f"# {len(conflicts[:top])} of {counted(len(conflicts), 'term')} {where}.",
            "# Keep the translations that you approve, the preferred one first, or run again with --choose.",
        ]
        lines = [line for conflict in conflicts[:top] for line in toml_lines(conflict)]
        emit("\n".join(map(printable, heading + lines)))
    elif not notices.failures:
        notices += Notices(notes=(f"found no term {where}",))
    exit_with(notices)
