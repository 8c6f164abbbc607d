"""Arguments that several commands share. Those named as in `engine.plan.Options` are passed straight on."""

import os
from collections.abc import Callable
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import click

Command = TypeVar("Command", bound=Callable[..., Any])

# Whether a path can be read is the check's to say, so that the other paths are still checked.
ANY_PATH = click.Path(path_type=Path, readable=False)


def one_of(values: type[StrEnum]) -> click.Choice[StrEnum]:
    return click.Choice(values, case_sensitive=False)


def rules(command: Command) -> Command:
    """Add the options that say what is looked for."""
    select = click.option(
        "--select", multiple=True, metavar="RULES", help="Run only these rules or families."
    )
    ignore = click.option(
        "--ignore", multiple=True, metavar="RULES", help="Leave out these rules or families."
    )
    return select(ignore(glossaries(command)))


def grammar(command: Command) -> Command:
    switch = click.option("--grammar", is_flag=True, help="Check English grammar with LanguageTool.")
    url = click.option(
        "--languagetool-url",
        metavar="URL",
        envvar="REVIEWER_LANGUAGETOOL_URL",
        help="With --grammar, use this running server instead of starting one.",
    )
    return switch(url(command))


def files(command: Command) -> Command:
    """Add the paths, by default this folder, and the options for reading them."""
    paths = click.argument("paths", nargs=-1, metavar="[PATH]...", type=ANY_PATH)
    pair = click.option(
        "--pair/--no-pair", "pair_two", default=None, help="Force or forbid taking two named pages as a pair."
    )
    jobs = click.option(
        "--jobs",
        "-j",
        type=click.IntRange(min=1),
        metavar="N",
        help="How many processes; by default, every core.",
    )
    no_cache = click.option(
        "--no-cache",
        is_flag=True,
        expose_value=False,
        callback=_no_cache,
        help="Read and write no cached result.",
    )
    return paths(pair(jobs(no_cache(command))))


def _no_cache(context: click.Context, _: click.Parameter, given: bool) -> None:
    """Turn the cache off through the environment, so that it holds in every process that we start."""
    from reviewer.project.cache import OFF_VARIABLE

    if given and not os.environ.get(OFF_VARIABLE):
        os.environ[OFF_VARIABLE] = "1"
        context.call_on_close(partial(os.environ.pop, OFF_VARIABLE, None))


glossaries = click.option(
    "--glossary",
    "glossaries",
    multiple=True,
    type=ANY_PATH,
    metavar="FILE",
    help="A further glossary: TOML, CSV, XLSX, TBX and others.",
)
output_file = click.option(
    "--output",
    "output_file",
    type=ANY_PATH,
    metavar="FILE",
    help="Write to this file, in UTF-8, in place of standard output.",
)
hints = click.option(
    "--hints", is_flag=True, help="Also show suspicions, such as a sentence that seems lost."
)
since = click.option("--since", metavar="REF", help="Only what is new since the branch left this git ref.")
no_baseline = click.option("--no-baseline", is_flag=True, help="Also take up the findings in the baseline.")
language = click.option(
    "--language",
    type=click.Choice(["en", "zh"], case_sensitive=False),
    envvar="REVIEWER_LANGUAGE",
    help="The language of what people read; by default, the locale's.",
)
