"""A set of terms that can be looked for, and how the packs and a project's files add up to one."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, partial
from pathlib import Path

from msgspec.structs import replace

from glossary.errors import UnknownPackError, unknown
from glossary.formats import read_terms
from glossary.match import Match, Matcher, Pattern, Prefilter, index, settle
from glossary.scripts import Script, foreign_characters
from glossary.terms import LANGUAGES, Language, Term

DEFAULT_PACKS = ("names", "machine-learning")
_PACKS = Path(__file__).parent / "packs"


class Glossary:
    """Finds terms in prose. Code and markup in a text should be masked with symbols first."""

    def __init__(self, terms: Iterable[Term] = (), notes: Iterable[str] = ()) -> None:
        self.terms = tuple(terms)
        self.notes = tuple(notes)  # about lines of its files that were skipped

    def __reduce__(self) -> tuple[type["Glossary"], tuple[object, ...]]:
        # The automata cannot be pickled; each process builds its own at first use.
        return Glossary, (self.terms, self.notes)

    def for_script(self, script: Script) -> "Glossary":
        """Return the glossary for pages in one script of Chinese."""
        return self if script == "simplified" else self._traditional

    @cached_property
    def _traditional(self) -> "Glossary":
        """Words differ between the regions, and not only characters, so no term is converted."""
        files: dict[str | None, list[Term]] = defaultdict(list)
        for term in self.terms:
            files[term.path].append(term)
        ready = {path for path, terms in files.items() if _is_written_in_traditional(terms)}
        terms = (term if term.path in ready else term.as_traditional() for term in self.terms)
        return Glossary(term for term in terms if term.spellings or term.avoid_en or term.avoid_zh)

    def find(self, text: str, language: Language | None = None) -> list[Match]:
        """Return every use of a term, right or wrong, in order. With no language, both are looked for."""
        return settle(text, self._matcher.candidates(text, language))

    def faults(self, text: str, language: Language | None = None) -> list[Match]:
        """Return the matches that are avoided or miscased. Much quicker than `find` on a sound text."""
        if not self._may_be_wrong.passes(text):
            return []
        return self._find_where(lambda match: match.avoided or match.miscased, text, language)

    def spellings_in(self, text: str, language: Language) -> list[Match]:
        """Return the approved spellings in a text, also those that `find` drops for a longer one."""
        found = self._matcher.candidates(text, language)
        wrong = [match for match in found if match.avoided]
        return [
            match
            for match in found
            if match.pattern.role in ("name", "approved")
            and not any(w.term == match.term and w.start <= match.start and match.end <= w.end for w in wrong)
        ]

    def may_need_translating(self, text: str, language: Language) -> bool:
        """Return False only if `to_translate` would find nothing in any part of the text."""
        return self._may_be_paired[language].passes(text)

    def to_translate(self, text: str, language: Language) -> list[Match]:
        """Return the approved spellings that call for their translation in the text's counterpart."""
        if not self.may_need_translating(text, language):
            return []
        return self._find_where(lambda match: _is_paired(language, match.pattern), text, language)

    def _find_where(
        self, wanted: Callable[[Match], bool], text: str, language: Language | None
    ) -> list[Match]:
        candidates = self._matcher.candidates(text, language)
        return list(filter(wanted, settle(text, candidates))) if any(map(wanted, candidates)) else []

    def get(self, label: str) -> Term | None:
        """Return the term with this `label`, which is also the subject of its findings."""
        return self._by_key.get(label.lower())

    @cached_property
    def words(self) -> frozenset[str]:
        """The words of all approved spellings, in lower case: a spelling checker should accept them."""
        spellings = " ".join(spelling for term in self.terms for spelling in term.spellings).lower()
        return frozenset(spellings.split()) | frozenset(re.findall(r"\w+", spellings))

    @cached_property
    def _by_key(self) -> dict[str, Term]:
        return {term.key: term for term in self.terms}

    @cached_property
    def _patterns(self) -> dict[str, list[Pattern]]:
        return index(self.terms)

    @cached_property
    def _matcher(self) -> Matcher:
        return Matcher(self._patterns)

    @cached_property
    def _may_be_wrong(self) -> Prefilter:
        return self._prefilter(lambda pattern: pattern.role in ("name", "avoided"))

    @cached_property
    def _may_be_paired(self) -> dict[Language, Prefilter]:
        return {language: self._prefilter(partial(_is_paired, language)) for language in LANGUAGES}

    def _prefilter(self, wanted: Callable[[Pattern], bool]) -> Prefilter:
        return Prefilter(text for text, patterns in self._patterns.items() if any(map(wanted, patterns)))


def _is_written_in_traditional(terms: list[Term]) -> bool:
    """Return whether one file's `zh` spellings are for Traditional pages: none is Simplified."""
    chinese = "".join(text for term in terms for text in term.zh + term.avoid_zh)
    return not (any(term.traditional for term in terms) or foreign_characters(chinese, "traditional"))


def _is_paired(language: Language, pattern: Pattern) -> bool:
    term = pattern.term
    is_right = pattern.role == "name" or (pattern.role == "approved" and pattern.language == language)
    # A single Han character, or a noun used as a verb, too often means something else.
    is_clear = len(pattern.spelling) > 1 and pattern.form in ("base", "plural")
    return is_right and is_clear and language in term.pair and bool(term.zh and (term.en or term.name))


def load(files: Sequence[Path] = (), packs: Sequence[str] = DEFAULT_PACKS) -> Glossary:
    """Return the packs and files as one glossary. Later files override earlier ones, and the packs.

    Raises `GlossaryError` if one of them cannot be used.
    """
    notes: list[str] = []
    layers = [*map(_read_pack, packs), *(read_terms(Path(file), notes) for file in files)]
    terms: dict[str, Term] = {}
    for layer in layers:
        terms = _overlaid(terms, [term for term in layer if not _amends(term, terms)])
    for amendment in (term for layer in layers[len(packs) :] for term in layer if term.only_allows):
        if term := terms.get(amendment.key):
            terms[term.key] = replace(term, allow=tuple(dict.fromkeys(term.allow + amendment.allow)))
    return Glossary(terms.values(), notes)


def _read_pack(name: str) -> list[Term]:
    known = {path.stem: path for path in _PACKS.glob("*.toml")}
    if name not in known:
        raise UnknownPackError(unknown("pack", name, known))
    return [replace(term, path=f"pack {name}", line=None, bundled=True) for term in read_terms(known[name])]


def _amends(term: Term, terms: dict[str, Term]) -> bool:
    return term.only_allows and term.key in terms and term.name in ("", terms[term.key].name)


def _overlaid(below: dict[str, Term], layer: list[Term]) -> dict[str, Term]:
    """Return the layer, and of the terms below it whatever it does not contradict."""
    approved = {text.lower() for term in layer for text in term.spellings}
    forbidding = [term for term in layer if term.scope == "all"]
    avoided = {text.lower() for term in forbidding for text in term.avoid_en + term.avoid_zh}
    claimed = approved | avoided
    claimed_hant = {text.lower() for term in layer for text in term.traditional}
    avoided_hant = {text.lower() for term in forbidding for text in term.avoid_zh_hant}
    terms = {}
    for key, term in below.items():
        if key not in claimed:
            terms[key] = replace(
                term,
                en=_without(term.en, avoided),
                zh=_without(term.zh, avoided),
                avoid_en=_without(term.avoid_en, claimed),
                avoid_zh=_without(term.avoid_zh, claimed),
                zh_hant=_without(term.zh_hant, avoided_hant),
                avoid_zh_hant=_without(term.avoid_zh_hant, claimed_hant),
            )
    return terms | {term.key: _keeping_name(term, below.get(term.key)) for term in layer}


def _keeping_name(term: Term, earlier: Term | None) -> Term:
    """Return the term with the earlier `name`, if it only repeats that spelling: capitals stay checked."""
    if earlier and not term.name and earlier.name == term.label:
        return replace(term, name=earlier.name, allow=term.allow + earlier.allow)
    return term


def _without(texts: tuple[str, ...], unwanted: set[str]) -> tuple[str, ...]:
    return tuple(text for text in texts if text.lower() not in unwanted)
