"""Sends all the prose of a run to LanguageTool in a few large requests, before the pages are checked."""

import sys
import threading
from contextlib import ExitStack, suppress
from functools import partial
from importlib.util import find_spec
from multiprocessing import parent_process
from typing import TYPE_CHECKING

from msgspec.structs import replace

from reviewer.engine.families import Prepared
from reviewer.engine.plan import Plan
from reviewer.model import Failure, InputError, Language, Notices, Pair
from reviewer.project.languagetool.client import Address, named_server
from reviewer.rules.grammar.plain_text import plain_texts

if TYPE_CHECKING:
    from reviewer.project.languagetool.service import Service

_Placed = tuple[str, str, int]  # a text with its path and line


def prepare(plan: Plan, stack: ExitStack) -> Prepared:
    """Return the proofreader. In the background it downloads nothing, as it could not tell the user."""
    named = _named_rules(plan)
    if named is None:
        note = "grammar is selected in the settings, but is only checked with --grammar"
        return Prepared(notices=Notices(notes=(note,)), key="")
    address = _server(plan)

    from reviewer.project.languagetool.service import open_service

    settings = plan.workspace.settings.grammar
    settings = replace(settings, enable=(*settings.enable, *named))
    may_print = threading.current_thread() is threading.main_thread() and not parent_process()
    service = stack.enter_context(open_service(address, settings, _announce if may_print else None))
    failures = []
    try:
        for language in service.languages:
            failures += _read_ahead(plan, service, language, may_print and sys.stderr.isatty())
    except InputError as error:
        failures.append(error.failure)  # pages that were read before it still get their findings
    return Prepared(service, Notices(tuple(failures)))


def download(plan: Plan) -> None:
    """Download LanguageTool if it is needed. A UI calls this before it takes over the terminal."""
    with suppress(InputError):  # `prepare` meets the same fault, and reports it
        if _named_rules(plan) is not None and _server(plan) is None:
            from reviewer.project.languagetool.library import install

            install(_announce)


def _server(plan: Plan) -> Address | None:
    if not find_spec("language_tool_python"):
        raise InputError("--grammar needs an extra; in a clone of reviewer, run: pip install '.[grammar]'")
    return named_server(plan.workspace, plan.options.languagetool_url)


def _named_rules(plan: Plan) -> list[str] | None:
    """Return LanguageTool's rules that the user selected, or None if only the settings ask for grammar."""
    selectors = [part.strip() for text in plan.options.select for part in text.split(",")]
    own = [name.partition("/")[2] for name in selectors if name.partition("/")[0].lower() == "grammar"]
    return [name for name in own if name not in ("", "*")] if own or plan.options.grammar else None


def _read_ahead(plan: Plan, service: "Service", language: Language, show_progress: bool) -> list[Failure]:
    units = [unit for unit in plan.units if unit.side(language)]
    placed = [text for page in plan.map_pairs(partial(_texts, language), units)[0] for text in page]
    try:
        answers = service.read(
            [text for text, _, _ in placed], language, _progress if show_progress else None
        )
    finally:
        if show_progress:
            print(f"\r{'':50}\r", end="", file=sys.stderr, flush=True)
    advice = "are more than LanguageTool takes at once; split the paragraph, or raise the server's limit"
    return [
        Failure(path, line, f"{len(text):,} characters {advice}")
        for text, path, line in placed
        if answers[text] is None
    ]


def _texts(language: Language, pair: Pair) -> list[_Placed]:
    return [(each.text, each.block.source.path, each.block.line) for each in plain_texts(pair, language)]


def _announce(message: str) -> None:
    print(f"note: {message}", file=sys.stderr, flush=True)


def _progress(done: int, total: int) -> None:
    print(f"\rLanguageTool: {done:,} of {total:,} requests", end="", file=sys.stderr, flush=True)
