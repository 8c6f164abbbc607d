"""Finds what a project writes in several ways. Only the whole project shows that.

So it comes after the cache, which holds each unit's `Usage`, packed.
The findings are cached too, under a digest of all the units.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from operator import itemgetter
from types import GenericAlias
from typing import Any, Generic, TypeVar

import msgspec
from msgspec import structs

from glossary import Glossary
from glossary.scripts import Script
from reviewer.engine.checking import Also
from reviewer.engine.conflicts import ConflictPlacer
from reviewer.engine.decisions import Decided
from reviewer.engine.ignore_comments import IgnoreComments
from reviewer.engine.pipeline import Checker, Inspection
from reviewer.engine.plan import Plan, make_plan
from reviewer.engine.reuse import program_digest
from reviewer.engine.selection import Selection
from reviewer.model import (
    Block,
    Finding,
    InputError,
    Notices,
    Pair,
    Severity,
    Unit,
)
from reviewer.model.findings import Conflict
from reviewer.project.cache import Cache
from reviewer.project.files import bytes_digest
from reviewer.project.pages_kind import kind_of_page
from reviewer.project.records import decisions_of
from reviewer.rules.glossary.inconsistent import RULE, find_rivals
from reviewer.rules.glossary.rivals import Rivals
from reviewer.rules.glossary.suspects import find_suspects
from reviewer.rules.glossary.usage import Usage, usage_of

T = TypeVar("T")


def _labels_and_names(pair: Pair) -> tuple[Unit, bytes]:
    return pair.unit, _packed(pair, in_full=False)


def _all_prose(pair: Pair) -> tuple[Unit, bytes]:
    return pair.unit, _packed(pair, in_full=True)


def _packed(pair: Pair, in_full: bool) -> bytes:
    if pair.unit.kind == "api":  # its English is in many files
        return b""
    comments = IgnoreComments(pair)

    def is_ignored(block: Block) -> bool:
        return comments.quiet(RULE.name, [(block.source.path, block.line)])

    return msgspec.msgpack.encode(usage_of(pair, in_full, is_ignored if comments else None))


def _shows_hints(selection: Selection) -> bool:
    return selection.shows(RULE, RULE.name, Severity.HINT, ())


@dataclass(frozen=True)
class WithUsage(Generic[T]):
    """Gives a checked pair's usage, so that it is not read twice, and what `also` gives."""

    also: Also[T] | None

    @property
    def kind(self) -> Any:
        return GenericAlias(tuple, (bytes, self.also.kind | None if self.also else None))

    def __call__(self, checker: Checker, found: Inspection, /) -> tuple[bytes, T | None]:
        selection = checker.selection
        usage = _packed(found.pair, _shows_hints(selection)) if RULE in selection.rules else b""
        return usage, self.also(checker, found) if self.also else None


def find_inconsistencies(
    plan: Plan, glossary: Glossary, known: Mapping[Unit, bytes] | None = None
) -> list[Finding]:
    """Return one finding for each conflict. `known` is what `WithUsage` gave, if the units were checked.

    With `--since`, all the units show the habit, and only a variant that the branch brought is reported.
    """
    if RULE not in plan.selection.rules or not plan.units:
        return []
    in_full = _shows_hints(plan.selection)
    if plan.since:
        return _brought_by_branch(plan, glossary, dict(known or _read(plan, plan.units, in_full)), in_full)
    usages = dict(known) if known is not None else _read(plan, plan.units, in_full)
    store = Cache(plan.workspace.store, _configuration(plan, glossary, list(usages)), list[Finding])
    name = "".join(map(bytes_digest, usages.values()))
    if (found := store.get([name]).get(name)) is None:
        store.put({name: (found := _against_habits(_search(plan, glossary, usages, in_full)))})
    return found


def _brought_by_branch(
    plan: Plan, glossary: Glossary, usages: dict[Unit, bytes], in_full: bool
) -> list[Finding]:
    """Return the findings of `--since`. Without hints, only pages that may have a suspect are read."""
    units = make_plan(plan.paths, replace(plan.options, since=None)).units
    suspects = None
    if plan.since and not in_full:
        texts = {unit: _text_of(plan, unit) for unit in units}
        now = (msgspec.msgpack.decode(usage, type=Usage) for usage in usages.values() if usage)
        before = (usage_of(pair, in_full) for pair in map(plan.since.old_pair, usages) if pair)
        suspects = find_suspects(now, before, texts)
        units = [unit for unit in units if suspects.may_be_in(texts[unit])]
    usages |= _read(plan, [unit for unit in units if unit not in usages], in_full)
    found = _search(plan, glossary, {unit: usages[unit] for unit in units if unit in usages}, in_full)
    return _against_habits(each for each in found if not suspects or suspects.has(each[0]))


def _text_of(plan: Plan, unit: Unit) -> str:
    try:
        return "\n".join(plan.workspace.read(path).text for path in unit.paths)
    except InputError:
        return ""  # a check of the whole project reports it


def find_conflicts(plan: Plan, glossary: Glossary) -> tuple[list[Conflict], int, Notices]:
    """Return the conflicts that no reviewer has dismissed, how many texts were compared, and what failed.

    Those with no habit are listed too. The most used come first, but the doubtful ones after all the others.
    """
    read, notices = plan.map_pairs(_all_prose)
    decided = Decided(plan.workspace, decisions_of(plan.workspace), baseline=False)
    ranked = []
    for rivals, finding in _search(plan, glossary, dict(read), in_full=True):
        if (conflict := finding.conflict) and not decided.verdict(finding):
            habit, *others = zip(conflict.variants, rivals.wordings, strict=True)
            likely = [variant for variant, wording in others if wording.is_fault or wording.is_likely]
            conflict = structs.replace(conflict, variants=(habit[0], *likely)) if likely else conflict
            uses = sum(variant.count for variant in conflict.variants)
            ranked.append(((not likely, -uses, finding.subject), conflict))
    texts = sum(len(msgspec.msgpack.decode(usage, type=Usage).passages) for _, usage in read if usage)
    return [conflict for _, conflict in sorted(ranked, key=itemgetter(0))], texts, notices


def _read(plan: Plan, units: Sequence[Unit], in_full: bool) -> dict[Unit, bytes]:
    return dict(plan.cached_pairs(_all_prose if in_full else _labels_and_names, tuple[Unit, bytes], units))


def _configuration(plan: Plan, glossary: Glossary, units: Sequence[Unit]) -> str:
    """Return all that the findings depend on beside the usages."""
    workspace = plan.workspace
    files = [(path, workspace.files.content_digest(path)) for unit in units for path in unit.paths]
    # A folder is a frozen version only while the current one stands beside it.
    numbered = {folder for path, _ in files if re.search(r"\d", folder := path.rpartition("/")[0])}
    kinds = [kind_of_page(workspace, f"{folder}/page") for folder in sorted(numbered)]
    place = workspace.relative(".")
    parts = program_digest(), workspace.settings, plan.selection.key, glossary.terms, place, files, kinds
    return f"{RULE.name} {parts!a}"


def _search(
    plan: Plan, glossary: Glossary, packed: Mapping[Unit, bytes], in_full: bool
) -> Iterator[tuple[Rivals, Finding]]:
    for script, usages in _by_script(plan, packed).items():
        placer = ConflictPlacer(plan, usages, in_full)
        for rivals in find_rivals(usages, glossary.for_script(script), in_full):
            if finding := placer.finding(rivals):
                yield rivals, finding


def _against_habits(found: Iterable[tuple[Rivals, Finding]]) -> list[Finding]:
    return [finding for rivals, finding in found if rivals.has_habit]


def _by_script(plan: Plan, packed: Mapping[Unit, bytes]) -> dict[Script, dict[Unit, Usage]]:
    """Return the usages of the pages that people edit. Each script has its own words."""
    workspace, shows = plan.workspace, plan.selection.shows
    units = [unit for unit in packed if packed[unit] and shows(RULE, RULE.name, Severity.ERROR, unit.paths)]
    current = [unit for unit in units if not any(kind_of_page(workspace, path) for path in unit.paths)]
    usages: dict[Script, dict[Unit, Usage]] = {}
    for unit in current or units:
        usage = msgspec.msgpack.decode(packed[unit], type=Usage)
        usages.setdefault(usage.script, {})[unit] = usage
    return usages
