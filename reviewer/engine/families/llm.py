"""Has the user's language model read a run's pairs, before the pages are checked."""

from contextlib import ExitStack
from dataclasses import replace
from functools import partial

from reviewer.engine.families import Prepared
from reviewer.engine.fingerprint import link_fingerprint
from reviewer.engine.ignore_comments import IgnoreComments
from reviewer.engine.plan import Plan
from reviewer.llm.asking import Asker
from reviewer.llm.reading import Passage, read
from reviewer.model import InputError, Link, Notices, Pair
from reviewer.model.blocks import VERBATIM_KINDS
from reviewer.project.decisions import APPROVED, Decisions, unit_path
from reviewer.project.records import decisions_of
from reviewer.rules.objections import NAME, RULE, Objections, texts_key
from reviewer.text.script import find_han


def prepare(plan: Plan, _: ExitStack) -> Prepared:
    if not plan.options.model:
        if any(NAME in selectors.lower() for selectors in plan.options.select):
            raise InputError(f"{NAME} needs --model NAME")
        return Prepared(notices=Notices(notes=(f"{NAME} is only checked with --model NAME",)), key="")
    units = [unit for unit in plan.units if plan.selection.shows(RULE, NAME, RULE.severity, unit.paths)]
    pages = plan.map_pairs(partial(_passages, plan, decisions_of(plan.workspace)), units)[0]
    objections, failures = read(Asker(plan.options.model), [passage for page in pages for passage in page])
    by_texts = {texts_key(each.en, each.zh): found for each, found in objections.items() if found}
    return Prepared(Objections(by_texts), Notices(tuple(failures)))


def read_ahead(plan: Plan) -> Plan:
    """Return the plan with the model's objections. A UI calls this before it takes over the terminal."""
    if not plan.selection.has(NAME):
        return plan
    with ExitStack() as stack:
        return replace(plan, prepared={**plan.prepared, NAME: prepare(plan, stack)})


def _passages(plan: Plan, decisions: Decisions, pair: Pair) -> list[Passage]:
    """Return a pair's texts, without those about which no finding would be shown: they need not be sent."""
    old, comments = _before_branch(plan, pair), IgnoreComments(pair)
    path = unit_path(plan.workspace, pair.unit)
    passages = []
    for link in filter(_has_wording, pair.aligned):
        name, starts = link_fingerprint(link), [(s[0].source.path, s[0].line) for s in (link.zh, link.en)]
        if not (name in old or decisions.get(APPROVED, path, name) or comments.quiet(NAME, starts)):
            passages.append(Passage(link.text("en"), link.text("zh"), *starts[0], pair.original == "zh"))
    return passages


def _has_wording(link: Link) -> bool:
    """Return whether it is translated prose. Other rules report code that differs and untranslated text."""
    prose = (block.prose for block in link.zh if block.kind not in VERBATIM_KINDS)
    return any(map(find_han, prose)) and link.text("en") != link.text("zh")


def _before_branch(plan: Plan, pair: Pair) -> set[str]:
    """Return the fingerprints of the links that were there where the branch began."""
    old = plan.since.old_pair(pair.unit) if plan.since else None
    return set(map(link_fingerprint, old.aligned)) if old else set()
