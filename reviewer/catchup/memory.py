"""Translation memory: the project's own aligned text, and the TMX files that its settings name."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import product
from operator import add

from glossary.formats.tbx import XML_LANG
from glossary.scripts import Script, foreign_characters
from reviewer.catchup.slots import needs_no_translator
from reviewer.catchup.tasks import Match
from reviewer.catchup.xml_files import inner_text, read_xml
from reviewer.model import LANGUAGES, InputError, Language, Pair, other
from reviewer.model.links import CERTAIN
from reviewer.project.files import display_path
from reviewer.project.workspace import Workspace
from reviewer.text.locales import marked_language
from reviewer.text.script import HAN_RUN, find_han, unwrap

Segment = tuple[str, str]
"""A text in English and in Chinese, each on one line."""

_LEAST_SCORE = 0.6
MOST_MATCHES = 3
_CANDIDATES = 100
_MOST_POSTINGS = 5000  # looked at for one text, so that a search costs the same in any project
# These hold the markup of the file that a segment came from, such as RTF or HTML.
_NATIVE_CODES = ("bpt", "ept", "it", "ph", "ut")
_LATIN_WORD = re.compile(r"[a-z0-9_]{2,}")


def segments_of(pair: Pair) -> list[Segment]:
    """Return the pair's blocks of prose that surely translate each other."""
    links = (
        link for link in pair.aligned if link.confidence >= CERTAIN and len(link.en) == len(link.zh) == 1
    )
    return [
        (unwrap(en.text), unwrap(zh.text))
        for en, zh in (link.en + link.zh for link in links)
        if find_han(zh.prose) and not needs_no_translator(en)
    ]


def named_segments(workspace: Workspace) -> Iterator[Segment]:
    """Yield the segments of the `memories` in the settings. Raises `InputError` for one that is no TMX."""
    for name in workspace.settings.memories:
        path = display_path(workspace.locate(name))
        root = read_xml(path)
        if root.tag != "tmx":
            raise InputError(f"not TMX: it starts with <{root.tag}>", path)
        for unit in root.iter("tu"):
            texts = defaultdict(list)  # a unit may have zh-CN and zh-TW, and each serves its own script
            for variant in unit.iter("tuv"):
                if text := unwrap(inner_text(variant.find("seg"), without=_NATIVE_CODES)):
                    texts[_language_of(variant.get(XML_LANG) or variant.get("lang", ""))].append(text)
            yield from product(texts["en"], texts["zh"])


def _language_of(tag: str) -> str:
    """Return "zh" for a tag such as "ZH-sg"."""
    return marked_language(tag) or re.split("[-_]", tag.lower())[0]


def _keys(text: str) -> set[str]:
    han = [] if text.isascii() else list("".join(HAN_RUN.findall(text)))
    return {*_LATIN_WORD.findall(text.lower()), *map(add, han, han[1:])}


class Memory:
    def __init__(self, segments: Iterable[Segment]) -> None:
        counts = Counter(segments).most_common()
        self._translations: dict[Language, dict[str, list[str]]] = {side: {} for side in LANGUAGES}
        for (en, zh), _ in counts:
            self._translations["en"].setdefault(en, []).append(zh)
            self._translations["zh"].setdefault(zh, []).append(en)
        self._index = cache(self._make_index)
        self._similar = cache(self._find_similar)

    def matches(
        self, text: str, language: Language, unlike: str = "", script: Script = "simplified"
    ) -> tuple[Match, ...]:
        """Return the best translations of a text in `language`, exact ones first, except `unlike`."""
        text, unlike = unwrap(text), unwrap(unlike)
        found = (
            Match(**{language: source, other(language): translation}, score=score)
            for source, score in self._similar(text, language)
            for translation in self._usable(source, language, unlike, script)[: 2 if score == 1 else 1]
        )
        return tuple(found)[:MOST_MATCHES]

    def _usable(self, source: str, language: Language, unlike: str, script: Script) -> list[str]:
        translations = self._translations[language][source]
        return [each for each in translations if each != unlike and not foreign_characters(each, script)]

    def _find_similar(self, text: str, language: Language) -> list[tuple[str, float]]:
        from rapidfuzz import fuzz, process

        index, votes, spent = self._index(language), Counter[str](), 0
        # The rarest words pick the texts that are worth comparing.
        for postings in sorted((index[key] for key in sorted(_keys(text)) if key in index), key=len):
            if spent > _MOST_POSTINGS:
                break
            votes.update(postings)
            spent += len(postings)
        near = [each for each in votes if len(text) < 2 * len(each) and len(each) < 2 * len(text)]
        near = sorted(near, key=votes.__getitem__, reverse=True)[:_CANDIDATES]
        best = process.extract(
            text, near, scorer=fuzz.ratio, limit=MOST_MATCHES + 1, score_cutoff=100 * _LEAST_SCORE
        )
        exact = [(text, 1.0)] if text in self._translations[language] else []
        return exact + [(each, min(round(score / 100, 2), 0.99)) for each, score, _ in best if each != text]

    def _make_index(self, language: Language) -> dict[str, list[str]]:
        index: dict[str, list[str]] = defaultdict(list)
        for text in self._translations[language]:
            for key in _keys(text):
                index[key].append(text)
        return index
