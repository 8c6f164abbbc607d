"""`reviewer lsp`."""

from pathlib import Path
from typing import Any

import click

from reviewer.cli import options as shared
from reviewer.model import Language


@click.command()
@shared.language
@shared.rules
@shared.hints
@shared.no_baseline
@click.option("--stdio", is_flag=True, hidden=True, expose_value=False)  # some editors always add it
def lsp(language: Language | None, no_baseline: bool, glossaries: tuple[Path, ...], **options: Any) -> None:
    """Show findings in an editor as you type.

    \b
    reviewer lsp      a language server on standard input and output; the editor starts it
    """
    from reviewer.engine.plan import Options
    from reviewer.lsp.server import serve

    named = [path.absolute() for path in glossaries]  # the server moves to the editor's folder
    serve(Options(glossaries=named, jobs=1, **options), not no_baseline, language)
