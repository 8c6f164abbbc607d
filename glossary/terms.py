"""What a term is, and the checks that one file's terms must pass."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from glossary import limits
from glossary.errors import GlossaryError, place

Language = Literal["en", "zh"]
LANGUAGES: tuple[Language, Language] = ("en", "zh")
Level = Literal["error", "warning", "hint"]
LEVELS: tuple[Level, ...] = ("error", "warning", "hint")
Scope = Literal["all", "translation", "label"]
SCOPES: tuple[Scope, ...] = ("all", "translation", "label")


class Term(Struct, frozen=True, gc=False, cache_hash=True):
    """One concept. The first of `en` and of `zh` is preferred; a `name` is written exactly so everywhere.

    `pair` holds the languages in which the term calls for its translation on the other side. On a Traditional
    Chinese page, `zh_hant` and `avoid_zh_hant` take the place of `zh` and `avoid_zh`.
    """

    name: str = ""
    en: tuple[str, ...] = ()
    zh: tuple[str, ...] = ()
    avoid_en: tuple[str, ...] = ()
    avoid_zh: tuple[str, ...] = ()
    allow: tuple[str, ...] = ()
    note: str = ""
    pair: tuple[Language, ...] = LANGUAGES
    path: str | None = None
    line: int | None = None
    bundled: bool = False
    zh_hant: tuple[str, ...] = ()
    avoid_zh_hant: tuple[str, ...] = ()
    match_case: bool = False  # an avoided spelling counts only with the capitals that it is listed in
    level: Level = "error"  # of an avoided or miscased spelling
    # Where a spelling is avoided: anywhere, where it translates the term, or where the term is a whole block.
    scope: Scope = "all"

    @property
    def label(self) -> str:
        """What the term is called in lists and findings."""
        return self.name or (self.en or self.zh or self.avoid_en or self.avoid_zh or self.traditional)[0]

    @property
    def key(self) -> str:
        """Two entries with one key are the same term."""
        return self.label.lower()

    @property
    def place(self) -> str:
        return place(self.path, self.line)

    @property
    def only_allows(self) -> bool:
        """Whether the entry only adds `allow` phrases to a term that is defined elsewhere."""
        bare = len(self.spellings) == 1 and not (self.avoid_en or self.avoid_zh or self.traditional)
        return bare and bool(self.allow)

    @property
    def spellings(self) -> tuple[str, ...]:
        """Every approved way to write it."""
        return ((self.name,) if self.name else ()) + self.en + self.zh

    @property
    def traditional(self) -> tuple[str, ...]:
        """Every spelling for Traditional Chinese pages, approved or avoided."""
        return self.zh_hant + self.avoid_zh_hant

    def as_traditional(self) -> "Term":
        """Return the term as it holds on Traditional Chinese pages."""
        return replace(self, zh=self.zh_hant, avoid_zh=self.avoid_zh_hant)

    def approved(self, language: Language) -> tuple[str, ...]:
        own = self.en if language == "en" else self.zh
        return (*own, self.name) if self.name else own

    def avoided(self, language: Language) -> tuple[str, ...]:
        return self.avoid_en if language == "en" else self.avoid_zh

    def error(self, message: str) -> GlossaryError:
        return GlossaryError(message, self.path, self.line)


def checked(terms: Iterable[Term]) -> list[Term]:
    """Return the terms with each repeat merged into its first entry. Raises on a contradiction."""
    by_key: dict[str, Term] = {}
    for term in terms:
        _check_alone(term)
        earlier = by_key.get(term.key)
        whole = by_key[term.key] = _merged(earlier, term) if earlier else term
        if len(whole.spellings + whole.avoid_en + whole.avoid_zh + whole.traditional) > limits.SPELLINGS:
            raise term.error(f'"{term.label}" has more than {limits.SPELLINGS} spellings')
        if len(whole.note) > limits.NOTE_LENGTH:
            raise term.error(f'the note on "{term.label}" is longer than {limits.NOTE_LENGTH:,} characters')
        if len(by_key) > limits.TERMS:
            raise term.error(f"more than {limits.TERMS:,} terms")
    _check_avoided(list(by_key.values()))
    _check_avoided([term.as_traditional() for term in by_key.values() if term.traditional])
    return list(by_key.values())


def _merged(first: Term, second: Term) -> Term:
    """Return both entries as one. A word can have two senses, so a second translation is no contradiction."""
    if first.name and second.name and first.name != second.name:
        raise second.error(f'the name is "{second.name}" here, but "{first.name}" at {first.place}')
    _check_avoided([replace(first, scope="all"), replace(second, scope="all")])
    forbidding = first if first.name or first.avoid_en or first.avoid_zh or first.avoid_zh_hant else second
    return replace(
        first,
        name=first.name or second.name,
        en=_union(first.en, second.en),
        zh=_union(first.zh, second.zh),
        avoid_en=_union(first.avoid_en, second.avoid_en),
        avoid_zh=_union(first.avoid_zh, second.avoid_zh),
        zh_hant=_union(first.zh_hant, second.zh_hant),
        avoid_zh_hant=_union(first.avoid_zh_hant, second.avoid_zh_hant),
        allow=_union(first.allow, second.allow),
        note=first.note if second.note in first.note else f"{first.note} {second.note}".strip(),
        match_case=first.match_case or forbidding.match_case,
        level=max(first.level, forbidding.level, key=LEVELS.index),
        scope=forbidding.scope,
        pair=tuple(language for language in first.pair if language in second.pair),
    )


def _union(first: tuple[str, ...], second: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(first + second))


def _check_alone(term: Term) -> None:
    if not (term.spellings or term.avoid_en or term.avoid_zh or term.traditional):
        raise term.error('a term needs "name", "en", "zh" or "avoid"')
    for text in term.spellings + term.avoid_en + term.avoid_zh + term.traditional + term.allow:
        if len(text) > limits.SPELLING_LENGTH:
            raise term.error(f'"{text[:20]}…" is longer than {limits.SPELLING_LENGTH} characters')
        if not text.strip():
            raise term.error("a spelling is empty")
        if not text.isprintable():
            raise term.error(f"{text!r} holds a character that cannot be seen")


def _check_avoided(terms: list[Term]) -> None:
    for language in LANGUAGES:
        avoided = [(text, term) for term in terms for text in term.avoided(language)]
        if not avoided:
            continue
        approved = {text.lower(): term for term in terms for text in term.approved(language)}
        for text, term in avoided:
            rival = approved.get(text.lower())
            if term.scope != "all":  # the word may well translate another term
                rival = term if text in term.approved(language) else None
            # A term may forbid other capitals of its own spelling.
            if rival and (rival.key != term.key or text in rival.approved(language)):
                where = rival.place or f'"{rival.label}"'
                raise term.error(f'"{text}" is avoided here, but approved at {where}')
