"""Puts the commands together."""

import os
import sys
from pathlib import Path

import click

from reviewer import __version__
from reviewer.cli.catchup import apply, approve, todo
from reviewer.cli.check import baseline, check, glossary_check
from reviewer.cli.commands import align, init, rule, status, tui
from reviewer.cli.draft import draft
from reviewer.cli.glossary import glossary, suggest
from reviewer.cli.lsp import lsp
from reviewer.cli.output import show


def _show_completion(context: click.Context, _: click.Parameter, shell: str | None) -> None:
    if shell is None:
        return
    from click.shell_completion import get_completion_class

    completion = get_completion_class(shell or Path(os.environ.get("SHELL", "")).name)
    if completion is None:
        raise click.BadParameter("name the shell: bash, zsh or fish")
    show([completion(context.command, {}, "reviewer", "_REVIEWER_COMPLETE").source()])
    sys.exit()


@click.group(
    commands=[check, todo, apply, draft, approve, align, tui, lsp, glossary, baseline, status, rule, init],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
@click.version_option(__version__, message="reviewer %(version)s")
@click.option(
    "--show-completion",
    metavar="SHELL",
    is_flag=False,
    flag_value="",
    callback=_show_completion,
    expose_value=False,
    help="Print the completion script for bash, zsh or fish.",
)
def app() -> None:
    """Keep Chinese and English documentation in step.

    \b
    reviewer check docs              report drift and glossary faults
    reviewer check --fix             apply the safe fixes
    reviewer check --since main      report only what this branch brought
    reviewer todo                    list what is left to translate; `apply` writes it
    reviewer tui                     review the findings one by one

    Exit status: 0 nothing to report, 1 findings, 2 the job could not be done in full.
    """


glossary.add_command(glossary_check)
glossary.add_command(suggest)
