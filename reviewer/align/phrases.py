"""A project's frequent English phrases, each with its uses and its usual translation."""

from collections import Counter, defaultdict
from collections.abc import Collection, Container, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import chain

from glossary.folding import fold, has_han
from reviewer.align.common_words import COMMON_WORDS, SEVERAL_SENSES
from reviewer.align.segmenting import PARTICLES, english_words, word_class
from reviewer.align.word_links import NONE, WordLinks, term_form
from reviewer.model import MARKUP, OPAQUE
from reviewer.text.words import BEFORE_A_NOUN, STOP_WORDS

FEWEST_TEXTS = 4  # that have the usual translation
FIXED_SHARE = 0.8  # of a phrase's texts have its usual translation, so that another wording stands out

_AMBIGUOUS = frozenset(map(term_form, SEVERAL_SENSES.split()))
COMMON_TRANSLATIONS = {
    term_form(en): zh.split(",") for en, zh in (each.split(":") for each in COMMON_WORDS.split())
}
_LONGEST = 3  # words
_USUAL_SHARE = 0.4  # with less, a phrase has no settled sense
_FEWEST_FOR_OTHER_WORDS = 15  # texts, for a word that is no noun
_NOUN_SHARE = 0.12  # of its uses
_FEW_TEXTS = 400  # in a project
_LENGTH_BONUS = 0.06  # a character
_LEAST_DICE = 0.5
_USES_SAMPLED = 100

Key = tuple[str, ...]
"""A phrase's words, the same for all its inflections."""


def key_of(english: str) -> Key:
    return tuple(map(term_form, english_words(english)))


@lru_cache(50_000)
def _names_something(word: str) -> bool:
    return len(word) > 1 and word[0].isalpha() and "." not in word and word.lower() not in STOP_WORDS


class Corpus:
    """Pairs of English and Chinese prose, with their words linked."""

    def __init__(self, texts: Sequence[tuple[str, str]]) -> None:
        self.texts, self.links = texts, WordLinks(texts)
        self.chinese = [fold(zh.replace(MARKUP, "")) for _, zh in texts]
        self.is_small = len(texts) < _FEW_TEXTS
        self.chinese_counts = Counter(self.links.zh)

    @cached_property
    def runs(self) -> list[dict[str, tuple[int, int]]]:
        """Each text's short runs of Chinese words that may be a term, with their starts and ends."""
        words = self.links.zh
        return [
            {
                "".join(words[start:end]): (start, end)
                for start, end in self.links.runs(text, _LONGEST + 1)
                if PARTICLES.isdisjoint(words[start:end]) and OPAQUE not in words[start:end]
            }
            for text in range(len(self.texts))
        ]

    @cached_property
    def _run_counts(self) -> Counter[str]:
        return Counter(chain.from_iterable(self.runs))

    @cached_property
    def _linked_counts(self) -> Counter[str]:
        return Counter(word for word, at in zip(self.links.zh, self.links.chooser, strict=True) if at != NONE)

    def linked_share(self, word: str) -> float:
        """Return how many of a Chinese word's uses stand for an English word. A rare one counts as half."""
        return (self._linked_counts[word] + 2) / (self.chinese_counts[word] + 4)

    def companion(self, texts: Collection[int], size: int = 1) -> str:
        """Return the Chinese that these texts have and others seldom do, if the corpus is small.

        A few pages teach too little to link their words, most of all one that nearly every sentence has.
        For `size` English words, Chinese of that length is preferred: 访问令牌 to 访问.
        """
        if not self.is_small:
            return ""
        together = Counter(chain.from_iterable(self.runs[text] for text in texts))
        dice = {w: 2 * n / (len(texts) + self._run_counts[w]) for w, n in together.items() if n > 1}
        fit = {words: dice[words] + _LENGTH_BONUS * min(len(words), 2 * size) for words in dice}
        best = max(dice, key=lambda words: (fit[words], len(words), words), default="")
        return best if dice.get(best, 0) >= _LEAST_DICE else ""

    def phrases(self, wanted: Container[Key]) -> Iterator[tuple[Key, list[int]]]:
        """Yield each phrase that is frequent or wanted, with its starts. None crosses a clause's end."""
        bases, clause, run = self.links.bases, self.links.clause, 0
        starts = defaultdict(list)
        for at, is_named in enumerate(map(_names_something, self.links.en)):
            if not is_named:
                run = 0
                continue
            run = run + (run < _LONGEST) if clause[at] == clause[at - 1] else 1
            for start in range(at + 1 - run, at + 1):
                starts[tuple(bases[start : at + 1])].append(start)
        least = 2 if self.is_small else FEWEST_TEXTS
        return ((key, found) for key, found in starts.items() if len(found) >= least or key in wanted)


class Phrase:
    """`starts` count in the corpus's English words. `label` is the interface's translation, if it has one."""

    def __init__(self, corpus: Corpus, key: Key, starts: list[int], label: str = "") -> None:
        self.corpus, self.links, self.key, self.starts = corpus, corpus.links, key, starts
        self.label = label if label and self._is_named_by(label) else ""

    def _is_named_by(self, label: str) -> bool:
        """Return whether a label translates the phrase as the documents use it.

        A label may say more than its English, and "Open" on a button has only one of that word's senses.
        """
        if self._linked != label and len(self._linked) > 1 and self._linked in label:
            return False
        return len(self.key) > 1 or (self._is_used_as_noun and not self.is_ambiguous)

    @cached_property
    def spans(self) -> dict[int, tuple[int, int]]:
        """The Chinese words that stand for each use, where that is known."""
        counterpart, size = self.links.counterpart, len(self.key)
        return {start: span for start in self.starts if (span := counterpart(start, start + size))}

    @cached_property
    def renderings(self) -> dict[int, str]:
        words = self.links.zh
        return {
            start: words[first] if end - first == 1 else _joined(words[first:end])
            for start, (first, end) in self.spans.items()
        }

    @cached_property
    def counts(self) -> Counter[str]:
        return Counter(self.renderings.values())

    @cached_property
    def _linked(self) -> str:
        return next((words for words, _ in self.counts.most_common(1)), "")

    @cached_property
    def usual(self) -> str:
        if self.label:
            return self.label
        linked = self._linked
        companion = self.corpus.companion(self.by_text, len(self.key))
        is_better = companion and (linked in companion or 2 * len(self.spans) < len(self.starts))
        return companion if is_better else linked

    @cached_property
    def usual_spans(self) -> list[tuple[int, int]]:
        """Where the usual translation stands."""
        if self.corpus.is_small:
            return [span for text in self.following if (span := self.corpus.runs[text].get(self.usual))]
        return [self.spans[start] for start, words in self.renderings.items() if words == self.usual]

    @cached_property
    def by_text(self) -> dict[int, list[int]]:
        starts, text = defaultdict(list), self.links.text
        for start in self.starts:
            starts[text[start]].append(start)
        return starts

    @cached_property
    def following(self) -> list[int]:
        """The texts that have the usual translation."""
        usual, chinese = fold(self.usual), self.corpus.chinese
        return [text for text in self.by_text if usual in chinese[text]]

    @cached_property
    def share(self) -> float:
        return len(self.following) / len(self.by_text)

    @cached_property
    def is_noun(self) -> bool:
        if self._is_used_as_noun or not self.corpus.is_small:
            return self._is_used_as_noun
        return len(self.key) == 1 and bool(has_han(self.usual)) and word_class(self.usual) == "n"

    @cached_property
    def _is_used_as_noun(self) -> bool:
        sample = self.starts[:: len(self.starts) // _USES_SAMPLED + 1]
        last_words = (self.links.en[start + len(self.key) - 1] for start in sample)
        as_verb = sum(word.endswith(("ed", "ing")) for word in last_words)
        as_noun = sum(map(self._is_noun_at, sample))
        # "Logging" and "embedding" are nouns, and have hardly any other form.
        return as_noun >= _NOUN_SHARE * len(sample) and (as_verb < as_noun or 4 * as_noun > len(sample))

    @property
    def is_ambiguous(self) -> bool:
        return len(self.key) == 1 and self.key[0] in _AMBIGUOUS

    def _is_noun_at(self, start: int) -> bool:
        """Return whether the words end a phrase that an article or a preposition opens."""
        words, end, clause = self.links.en, start + len(self.key), self.links.clause
        if clause[end] == clause[start] and _names_something(words[end]):
            return False
        before = (words[at].lower() for at in range(max(start - 2, 0), start) if clause[at] == clause[start])
        return not BEFORE_A_NOUN.isdisjoint(before)

    def has_other_sense(self, words: str) -> bool:
        """Return whether these words and the usual ones are two known senses: 图像 and 镜像 of "image"."""
        senses = COMMON_TRANSLATIONS.get(self.key[0], ()) if self.is_ambiguous else ()
        return all(any(sense in each for sense in senses) for each in (words, self.usual))

    @cached_property
    def is_term(self) -> bool:
        """Whether it has a usual translation, and names a thing or is nearly always translated so."""
        if self.label:
            return bool(self.following)
        if not (self.is_noun or (len(self.key) == 1 and len(self.starts) >= _FEWEST_FOR_OTHER_WORDS)):
            return False
        if len(self.usual) < 2 or len(self.following) < FEWEST_TEXTS:
            return False
        if not has_han(self.usual):  # the project keeps it in English
            return self.is_noun and len(self.key) == 1 and self.share >= _USUAL_SHARE
        return self.share >= (_USUAL_SHARE if self.is_noun else FIXED_SHARE)

    @cached_property
    def headword(self) -> str:
        """The shortest usual form, which is the singular. It is in small letters if it is ever written so."""
        written = Counter(" ".join(self.links.en[start : start + len(self.key)]) for start in self.starts)
        forms = Counter(map(str.lower, written.elements()))
        usual = forms.most_common(1)[0][0]
        form = min((form for form in forms if usual in _inflections(form)), key=len)
        return form if form in written else next(en for en, _ in written.most_common() if en.lower() == form)


def _inflections(word: str) -> tuple[str, ...]:
    return *(word + ending for ending in ("", "s", "es", "d", "ed", "ing")), f"{word[:-1]}ies"


def _joined(words: list[str]) -> str:
    """Return a run of words as it is written, without the particles at its ends."""
    while len(words) > 1 and (words[0] in PARTICLES or words[-1] in PARTICLES):
        words = words[1:] if words[0] in PARTICLES else words[:-1]
    return "".join(words) if any(map(has_han, words)) else " ".join(words)
