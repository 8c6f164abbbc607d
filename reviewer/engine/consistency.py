"""Finds what a project writes in several ways. Only the whole project shows that.

So it comes after the cache, which holds each unit's `Usage`, packed.
The findings are cached too, under a digest of all the units.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from types import GenericAlias
from typing import Any, Generic, TypeVar

import msgspec

from glossary import Glossary
from glossary.scripts import Script
from reviewer.engine.checking import Also
from reviewer.engine.fingerprint import digest
from reviewer.engine.ignore_comments import IgnoreComments
from reviewer.engine.pipeline import Checker, Inspection
from reviewer.engine.plan import Plan, make_plan
from reviewer.engine.reuse import program_digest
from reviewer.engine.selection import Selection
from reviewer.model import MARKUP, OPAQUE, Block, Finding, Language, Pair, Place, Severity, Source, Span, Unit
from reviewer.model.findings import Conflict, Variant
from reviewer.project.cache import Cache
from reviewer.project.files import bytes_digest
from reviewer.project.pages_kind import kind_of_page
from reviewer.rules.glossary.inconsistent import RULE, describe, find_rivals
from reviewer.rules.glossary.names import name_key
from reviewer.rules.glossary.rivals import Rivals, Use, Wording
from reviewer.rules.glossary.usage import Usage, usage_of

T = TypeVar("T")

_PLACES_OF_THE_HABIT = 3
_MOST_PLACES = 1000  # of another variant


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
        whole = make_plan(plan.paths, replace(plan.options, since=None))
        others = [unit for unit in whole.units if unit not in (known or {})]
        usages = {**_read(plan, others, in_full), **(known or {})}
        return _Search(plan, glossary, in_full).findings({u: usages[u] for u in whole.units if u in usages})
    usages = dict(known) if known is not None else _read(plan, plan.units, in_full)
    store = Cache(plan.workspace.store, _configuration(plan, glossary, list(usages)), list[Finding])
    name = "".join(map(bytes_digest, usages.values()))
    if (found := store.get([name]).get(name)) is None:
        store.put({name: (found := _Search(plan, glossary, in_full).findings(usages))})
    return found


def find_conflicts(plan: Plan, glossary: Glossary) -> tuple[list[Finding], int]:
    """Return every conflict, also those with no habit, and how many translated texts were compared."""
    search = _Search(plan, glossary, with_terms=True, needs_habit=False)
    return search.findings(_read(plan, plan.units, in_full=True)), search.texts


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


class _Search:
    def __init__(self, plan: Plan, glossary: Glossary, with_terms: bool, needs_habit: bool = True) -> None:
        self._plan, self._glossary = plan, glossary
        self._with_terms, self._needs_habit = with_terms, needs_habit
        self._source = cache(plan.workspace.read)
        self._before = cache(self._usage_before)
        self.texts = 0

    def findings(self, packed: Mapping[Unit, bytes]) -> list[Finding]:
        found: list[Finding] = []
        for script, usages in self._by_script(packed).items():
            self.texts += sum(len(usage.passages) for usage in usages.values())
            for rivals in find_rivals(usages, self._glossary.for_script(script), self._with_terms):
                if rivals.has_habit or not self._needs_habit:
                    found += self._finding(rivals, usages, script)
        return found

    def _by_script(self, packed: Mapping[Unit, bytes]) -> dict[Script, dict[Unit, Usage]]:
        """Return the usages of the pages that people edit. Each script has its own words."""
        workspace, shows = self._plan.workspace, self._plan.selection.shows
        units = [
            u for u, usage in packed.items() if usage and shows(RULE, RULE.name, Severity.ERROR, u.paths)
        ]
        current = [unit for unit in units if not any(kind_of_page(workspace, path) for path in unit.paths)]
        usages: dict[Script, dict[Unit, Usage]] = {}
        for unit in current or units:
            usage = msgspec.msgpack.decode(packed[unit], type=Usage)
            usages.setdefault(usage.script, {})[unit] = usage
        return usages

    def _finding(self, rivals: Rivals, usages: Mapping[Unit, Usage], script: Script) -> Iterator[Finding]:
        """Yield the finding, at the first place of its surest variant, unless the user does not want it."""
        habit, *others = rivals.wordings
        places = (
            (wording, use)
            for wording in sorted(others, key=lambda wording: not wording.is_fault)
            for use in wording.uses
            if self._is_new(wording, use, usages[use.unit])
        )
        if not (first := next(places, None)):
            return
        wording, use = first
        if not (wording.is_fault or self._with_terms):
            return
        severity = (
            self._plan.selection.severity(RULE.name, RULE.severity) if wording.is_fault else Severity.HINT
        )
        variants = (
            self._variant(habit, _PLACES_OF_THE_HABIT),
            *(self._variant(w, _MOST_PLACES) for w in others),
        )
        conflict = Conflict(rivals.kind, rivals.term, rivals.language, variants, script == "traditional")
        message, detail = describe(conflict)
        source, span = self._locate(use, wording.text)
        (line, column), (end_line, last_column) = source.position(span.start), source.position(span.end - 1)
        subject = rivals.term or habit.text
        # Neither the counts nor the habit are part of its name, so a decision outlives both.
        name = digest(rivals.kind, name_key(subject), rivals.context, script)
        yield Finding(
            rule=RULE.name,
            severity=severity,
            message=str(message),
            path=source.path,
            line=line,
            column=column,
            end_line=end_line,
            end_column=last_column + 1,
            en=self._place(use, "en"),
            zh=self._place(use, "zh"),
            fix=None,
            fingerprint=digest(RULE.name, name),
            excerpt=source.line_text(line),
            subject=subject,
            detail=str(detail),
            claim=digest(*sorted(variant.text for variant in variants)),
            wording=message,
            detail_wording=detail,
            habit=name,
            conflict=conflict,
        )

    def _variant(self, wording: Wording, most: int) -> Variant:
        found = (self._locate(use, wording.text) for use in wording.uses[:most])
        places = tuple((source.path, source.line_at(span.start)) for source, span in found)
        return Variant(wording.text, len(wording.uses), places)

    def _locate(self, use: Use, text: str) -> tuple[Source, Span]:
        """Return where a wording stands in its file, or where its block starts if markup breaks it up."""
        source = self._source(use.unit.side(use.language) or use.unit.paths[0])
        pattern, start = _pattern(text, exact=not use.passage), use.start
        if use.passage and (inside := pattern.search(use.passage.text(use.language))):
            start += inside.start()  # the file has at least as many characters before it as the prose has
        found = pattern.search(source.text, start, use.end)
        found = found or re.compile(re.escape(text)).search(source.text, start, use.end)
        return source, Span(*found.span()) if found else Span(use.start, use.start + 1)

    def _place(self, use: Use, language: Language) -> Place | None:
        if not (use.passage and (path := use.unit.side(language) or use.unit.paths[0])):
            return None
        text = re.sub(f"{OPAQUE}+", "…", use.passage.text(language).replace(MARKUP, ""))
        line = self._source(path).line_at(use.passage.start(language))
        return Place(path, line, line + text.rstrip().count("\n"), text)

    def _is_new(self, wording: Wording, use: Use, now: Usage) -> bool:
        """Return whether the branch brought a use. Editing a block that had the wording brings none."""
        if not (since := self._plan.since):
            return True
        if not any(map(since.touches, use.unit.paths)):
            return False
        if not (before := self._before(use.unit)):
            return True
        old, new = (dict(_blocks_with(wording.text, use, usage)) for usage in (before, now))
        return len(new) > len(old) and new.get(use.start) not in old.values()

    def _usage_before(self, unit: Unit) -> Usage | None:
        pair = self._plan.since.old_pair(unit) if self._plan.since else None
        return usage_of(pair, self._with_terms) if pair else None


def _blocks_with(text: str, use: Use, usage: Usage) -> Iterator[tuple[int, str]]:
    """Yield the start and the words of each block that has a wording, on the side of one of its uses."""
    if use.passage:
        for passage in usage.passages:
            if _pattern(text, exact=False).search(prose := passage.text(use.language)):
                yield passage.start(use.language), prose
    else:
        for side in usage.capitalised:
            yield from side.blocks_with(text) if side.language == use.language else ()


@cache
def _pattern(text: str, exact: bool) -> re.Pattern[str]:
    """Return what finds a wording as whole words, however it is wrapped."""
    if not text.isascii():
        return re.compile(r'[\s"\0]*'.join(map(re.escape, "".join(text.split()))))
    words = r'[\s"]+'.join(map(re.escape, text.split()))
    if exact:
        return re.compile(rf"(?<![\w./\\@$#=<{{`-]){words}(?![\w/\\(=`]|[.-]\w)", re.ASCII)
    return re.compile(rf"\b{words}\w{{0,3}}\b", re.ASCII | re.IGNORECASE)
