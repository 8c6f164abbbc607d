"""Makes a finding of the ways in which a project writes one thing, with the lines of each."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache

from reviewer.engine.fingerprint import digest
from reviewer.engine.plan import Plan
from reviewer.model import MARKUP, OPAQUE, Finding, Language, Place, Severity, Source, Span, Unit
from reviewer.model.findings import Conflict, Variant
from reviewer.rules.glossary.inconsistent import RULE, describe
from reviewer.rules.glossary.names import name_key
from reviewer.rules.glossary.rivals import Rivals, Usages, Use, Wording
from reviewer.rules.glossary.usage import Usage, usage_of
from reviewer.text.script import unwrap
from reviewer.text.words import base_form

_PLACES_OF_THE_HABIT = 3
_MOST_PLACES = 1000  # of another variant
_EXAMPLE_REACH: dict[Language, int] = {"en": 35, "zh": 15}  # characters on each side
_MARKUP = re.compile(f" ?{MARKUP}[{MARKUP} ]*")
_MASKED = re.compile(f"{OPAQUE}+")


class ConflictPlacer:
    """`usages` are all in one script. With `in_full` they hold all the prose, and hints are given too."""

    def __init__(self, plan: Plan, usages: Usages, in_full: bool) -> None:
        self._plan, self._usages, self._in_full = plan, usages, in_full
        self._source = cache(plan.workspace.read)
        self._before = cache(self._usage_before)

    def finding(self, rivals: Rivals) -> Finding | None:
        """Return the finding, at the first place of its surest variant, unless the user does not want it."""
        habit, *others = rivals.wordings
        wanted = [each for each in others if each.is_fault or self._in_full]
        places = (
            (wording, use)
            for wording in sorted(wanted, key=lambda wording: not wording.is_fault)
            for use in wording.uses
            if self._is_new(wording, use)
        )
        if not (first := next(places, None)):
            return None
        wording, use = first
        script = self._usages[use.unit].script
        variants = [self._variant(rivals, habit, _PLACES_OF_THE_HABIT)]
        variants += [self._variant(rivals, each, _MOST_PLACES) for each in others]
        conflict = Conflict(
            rivals.kind, rivals.term, rivals.language, tuple(variants), script != "simplified"
        )
        message, detail = describe(conflict)
        source, span = self._locate(use, wording.text)
        (line, column), (end_line, last_column) = source.position(span.start), source.position(span.end - 1)
        # Neither the counts nor the habit are part of its name, so a decision outlives both.
        subject = " ".join(map(base_form, rivals.term.split())) or name_key(habit.text)
        name = digest(rivals.kind, subject, rivals.context, script)
        severity = self._plan.selection.severity(RULE.name, RULE.severity)
        return Finding(
            rule=RULE.name,
            severity=severity if wording.is_fault else Severity.HINT,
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
            subject=rivals.term or habit.text,
            detail=str(detail),
            claim=digest(*sorted(variant.text for variant in variants)),
            wording=message,
            detail_wording=detail,
            habit=name,
            conflict=conflict,
        )

    def _variant(self, rivals: Rivals, wording: Wording, most: int) -> Variant:
        found = (self._locate(use, wording.text) for use in wording.uses[:most])
        places = tuple((source.path, source.line_at(span.start)) for source, span in found)
        if rivals.kind != "term" or not (passage := wording.uses[0].passage):
            return Variant(wording.text, len(wording.uses), places)
        en, zh = (rivals.term, wording.text) if rivals.language == "zh" else (wording.text, rivals.term)
        example = _around(passage.en, en, "en"), _around(passage.zh, zh, "zh")
        return Variant(wording.text, len(wording.uses), places, example)

    def _locate(self, use: Use, text: str) -> tuple[Source, Span]:
        """Return where a wording stands in its file, or where its block starts if markup breaks it up."""
        source = self._source(_path(use.unit, use.language))
        pattern, start = _pattern(text, exact=not use.passage), use.start
        if use.passage and (inside := pattern.search(use.passage.text(use.language))):
            start += inside.start()  # the file has at least as many characters before it as the prose has
        found = pattern.search(source.text, start, use.end)
        found = found or re.compile(re.escape(text)).search(source.text, start, use.end)
        return source, Span(*found.span()) if found else Span(use.start, use.start + 1)

    def _place(self, use: Use, language: Language) -> Place | None:
        if not use.passage:
            return None
        text, path = _readable(use.passage.text(language)), _path(use.unit, language)
        line = self._source(path).line_at(use.passage.start(language))
        return Place(path, line, line + text.rstrip().count("\n"), text)

    def _is_new(self, wording: Wording, use: Use) -> bool:
        """Return whether the branch brought a use. Editing a block that had the wording brings none."""
        if not (since := self._plan.since):
            return True
        if not any(map(since.touches, use.unit.paths)):
            return False
        if not (before := self._before(use.unit)):
            return True
        old, new = (dict(_blocks_with(wording.text, use, each)) for each in (before, self._usages[use.unit]))
        return len(new) > len(old) and new.get(use.start) not in old.values()

    def _usage_before(self, unit: Unit) -> Usage | None:
        pair = self._plan.since.old_pair(unit) if self._plan.since else None
        return usage_of(pair, self._in_full) if pair else None


def _path(unit: Unit, language: Language) -> str:
    return unit.side(language) or unit.paths[0]


def _readable(prose: str) -> str:
    return _MARKUP.sub(" ", _MASKED.sub("…", prose.strip(MARKUP)))


def _around(prose: str, words: str, language: Language) -> str:
    """Return the part of a block around some words."""
    text, reach = unwrap(_readable(prose)), _EXAMPLE_REACH[language]
    found = _pattern(words, exact=False).search(text)
    start, end = (max(found.start() - reach, 0), found.end() + reach) if found else (0, 2 * reach)
    return "…" * (start > 0) + text[start:end].strip() + "…" * (end < len(text))


def _blocks_with(text: str, use: Use, usage: Usage) -> Iterator[tuple[int, str]]:
    """Yield the start and the words of each block that has a wording, on the side of one of its uses."""
    if use.passage:
        for passage in usage.passages:
            if _pattern(text, exact=False).search(prose := passage.text(use.language)):
                yield passage.start(use.language), prose
    else:
        for side in usage.capitalised:
            yield from side.blocks_with(text) if side.language == use.language else ()


@lru_cache(maxsize=1024)
def _pattern(text: str, exact: bool) -> re.Pattern[str]:
    """Return what finds a wording as whole words, however it is wrapped."""
    if not text.isascii():
        return re.compile(r'[\s"\0]*'.join(map(re.escape, "".join(text.split()))))
    words = r'[\s"]+'.join(map(re.escape, text.split()))
    if exact:
        return re.compile(rf"(?<![\w./\\@$#=<{{`-]){words}(?![\w/\\(=`]|[.-]\w)", re.ASCII)
    return re.compile(rf"(?<![\w./-]){words}\w{{0,3}}\b(?![./_-]\w)", re.ASCII | re.IGNORECASE)
