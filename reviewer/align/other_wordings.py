"""Finds how a term is translated where its usual translation is missing, and keeps those with its sense."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Mapping
from functools import cached_property
from math import inf
from operator import itemgetter, mul
from typing import NamedTuple

from glossary.folding import fold, has_han
from reviewer.align.phrases import COMMON_TRANSLATIONS, FIXED_SHARE, Phrase, key_of
from reviewer.align.segmenting import PARTICLES, word_class
from reviewer.align.word_links import NONE
from reviewer.text.words import UNTRANSLATED_WORDS

_OWN_SHARE = 0.08  # of all the places where a word is written; below that it is there by chance
_LEAST_EVIDENCE = 9.0  # for a guess
_RARE_SHARE = 0.1
_LIKELY_TEXTS, _LIKELY_SHARE = 3, 0.04
_FEW_TEXTS = 12
_TWO_WORDS = 4  # characters
_TEXTS_FOR_LINKS = 80
_TYPICAL = 3  # times more often than by chance
_ATYPICAL = 5  # times more often beside another wording than beside the usual one


class _Clues(NamedTuple):
    """What speaks for some Chinese words as a term's translation in one text."""

    shares_a_character: float  # with the usual translation
    shares_two: float
    is_two_words: float  # except two characters, and 存档 and 点 for 检查点
    has_word_class: float
    has_same_class: float
    usual_neighbours: float  # the words beside them stand beside the usual translation elsewhere
    is_linked: float
    is_beside_anchor: float  # beside the translation of one of the term's neighbours
    is_near_anchor: float
    distance: float  # from the term's place, as a part of the text's length
    scarcity: float  # with few words left over, one of them has to be it
    share: float  # of the term's texts have the usual translation
    linked_elsewhere: float  # a word that the English seldom has a word for is only the translator's own


# From a logistic regression on seeded swaps, with more weight on a shared character, as real synonyms have.
_WEIGHTS = _Clues(1.2, 2.0, -2.2, 0.6, 0.3, 1.7, 1.5, 1.3, 1.1, -1.7, 1.2, 3.8, 0.9)
# A page or two give hardly any links, so only a short text shows which word it is.
_WEIGHTS_WITHOUT_LINKS = _WEIGHTS._replace(has_same_class=1.5, usual_neighbours=2, distance=-1, scarcity=9)


class OtherWordings:
    """`translations` are those of each frequent English word, so that none is taken for this term's."""

    def __init__(self, phrase: Phrase, translations: Mapping[str, set[str]]) -> None:
        self._phrase, self._links, self._translations = phrase, phrase.links, translations
        self._usual = fold(phrase.usual)

    def find(self) -> dict[str, list[int]]:
        """Return the texts that use each other wording."""
        phrase, chinese = self._phrase, self._phrase.corpus.chinese
        linked, unlinked = defaultdict(list), []
        for text, starts in phrase.by_text.items():
            if chinese[text].count(self._usual) >= len(starts):
                continue
            others = (s for s in starts if self._usual not in fold(phrase.renderings.get(s, self._usual)))
            if (start := next(others, None)) is None:
                unlinked.append(text)
            elif has_han(words := phrase.renderings[start]):
                linked[words].append(start)
            elif self._is_left(start):
                linked[phrase.headword].append(start)
        found = {
            words: [self._links.text[start] for start in starts]
            for words, starts in linked.items()
            if self._is_synonym(words, starts)
        }
        known = {*found, phrase.corpus.companion(unlinked)}
        # A word is linked only if other texts translate it alike, so a single use has to be guessed.
        if phrase.label or (has_han(phrase.usual) and (len(phrase.key) == 1 or phrase.corpus.is_small)):
            doubtful = (
                starts
                for words, starts in linked.items()
                if words not in known and len(starts) < _FEW_TEXTS // 2
            )
            for text in unlinked + [self._links.text[start] for starts in doubtful for start in starts]:
                if guess := self._guess(text, known):
                    found.setdefault(guess, []).append(text)
        for words in sorted(found, key=len, reverse=True):  # 创建流程 is 流程 with a neighbour
            if part := next((p for p in found if p != words and p in words and len(found[p]) > 1), None):
                found[part] += found.pop(words)
        return {words: sorted(texts) for words, texts in found.items() if self._keeps_sense(words)}

    def _keeps_sense(self, words: str) -> bool:
        """Return False for 功能 beside 函数, as "function" has two senses. The rare 函式 is no third one."""
        if self._phrase.has_other_sense(words):
            return False
        is_rare = self._phrase.corpus.chinese_counts[words] <= _RARE_SHARE * len(self._phrase.following)
        return not self._phrase.is_ambiguous or self._is_alike(words) or is_rare

    def is_likely(self, words: str, texts: int) -> bool:
        """Return whether a wording that `find` gave is more likely a synonym than a neighbouring word."""
        usual = len(self._phrase.following)
        if has_han(words) and self._is_alike(words):
            return texts >= _LIKELY_SHARE / 2 * usual and (texts > 1 or usual < _FEW_TEXTS)
        if has_han(words) and word_class(words) not in "n" + word_class(self._usual):
            return False
        return texts >= max(_LIKELY_TEXTS, _LIKELY_SHARE * usual)

    def _is_alike(self, words: str) -> bool:
        """Return whether a wording is the English itself, or has half of the usual one's characters."""
        return not has_han(words) or 2 * self._shared(words) >= max(len(words), len(self._usual))

    def _is_other_wording(self, words: str) -> bool:
        """Return False for 配置项 beside 配置, for the same words in another order, and for one character."""
        ours, theirs = self._usual, fold(words)
        is_same = ours in theirs or theirs in ours or (len(ours) > 2 and sorted(ours) == sorted(theirs))
        return len(words) > 1 and not is_same and not (words[0] in PARTICLES and words[0] not in ours)

    def _has_word_class(self, words: str) -> bool:
        """Return whether the words are a noun, a verb, a set phrase or what the usual translation is."""
        return word_class(words) in "nvl" + word_class(self._usual)

    def _shared(self, words: str) -> int:
        return len(set(self._usual) & set(words)) if has_han(self._usual) else 0

    def _keeps_an_end(self, words: str) -> bool:
        """Return whether words start or end as the usual translation does: 流程定义 for 工作流定义."""
        is_one_word = len(self._usual) < _TWO_WORDS  # which any other word may replace
        return is_one_word or words[:2] == self._usual[:2] or words[-2:] == self._usual[-2:]

    def _is_synonym(self, words: str, starts: list[int]) -> bool:
        """Return whether a rendering could stand where the usual one does."""
        phrase = self._phrase
        if not self._is_other_wording(words):
            return False
        if not has_han(words):
            return phrase.share >= FIXED_SHARE and phrase.is_noun
        if not self._shared(words):
            written = phrase.corpus.chinese_counts[words]
            if len(starts) < max(2, _OWN_SHARE * written) or (len(phrase.key) == 1 and not written):
                return False
        return self._has_word_class(words) and self._has_same_neighbours(starts)

    def _is_left(self, start: int) -> bool:
        """Return whether the phrase itself stands in a Chinese sentence, and not in a longer name."""
        phrase = self._phrase
        if key_of(words := phrase.renderings[start]) != phrase.key:
            return False
        chinese = phrase.corpus.texts[self._links.text[start]][1]
        before, found, after = chinese.partition(words)
        beside = before.rstrip()[-1:], after.lstrip()[:1]
        in_a_name = any(each.isascii() and each.isprintable() for each in filter(None, beside))
        return bool(found) and any(map(has_han, beside)) and not in_a_name

    def _neighbours(self, start: int) -> tuple[tuple[int, str], ...]:
        bases, clause = self._links.bases, self._links.clause
        places = ((-1, start - 1), (1, start + len(self._phrase.key)))
        return tuple((side, bases[at] if clause[at] == clause[start] else "") for side, at in places)

    @cached_property
    def _usual_neighbours(self) -> Counter[tuple[int, str]]:
        starts = (self._phrase.by_text[text][0] for text in self._phrase.following)
        return Counter(neighbour for start in starts for neighbour in self._neighbours(start))

    def _has_same_neighbours(self, starts: list[int]) -> bool:
        """Return False for another sense, which has English neighbours of its own: "JPEG image", "log in"."""
        if len(starts) < 3 or self._phrase.label:
            return True
        own = Counter(neighbour for start in starts for neighbour in self._neighbours(start))
        usual, ratio = self._usual_neighbours, len(starts) / len(self._phrase.following)
        apart = sum(
            any(own[each] > max(_ATYPICAL * ratio * usual[each], 2) for each in self._neighbours(start))
            for start in starts
        )
        # The fewer uses the usual translation has, the more neighbours it lacks by chance.
        return apart <= (0.35 + min(ratio, 1) / 2) * len(starts)

    @cached_property
    def _slots(self) -> list[dict[str, float]]:
        """The Chinese words before the usual translation and those after it, with how typical each is."""
        counts, spans = self._phrase.corpus.chinese_counts, self._phrase.usual_spans
        neighbours = [self._links.beside(*span) for span in spans]
        sides = (Counter(each[side] for each in neighbours) for side in (0, 1))
        typical = _TYPICAL * len(spans) / len(self._links.zh)
        return [{w: 1 if w and n > typical * counts[w] else 0.5 for w, n in side.items()} for side in sides]

    def _guess(self, text: int, known: Container[str]) -> str | None:
        """Return the Chinese that most likely stands for the phrase in a text, if enough speaks for it."""
        weights = _WEIGHTS_WITHOUT_LINKS if len(self._phrase.corpus.texts) < _TEXTS_FOR_LINKS else _WEIGHTS
        weighed = (
            (inf if words in known else sum(map(mul, weights, clues)), words)
            for words, clues in self._candidates(text)
        )
        evidence, words = max(weighed, key=itemgetter(0), default=(0, ""))
        return words if evidence >= _LEAST_EVIDENCE else None

    def _candidates(self, text: int) -> Iterator[tuple[str, "_Clues"]]:
        phrase, links = self._phrase, self._links
        own = [start + step for start in phrase.by_text[text] for step in range(len(phrase.key))]
        english, chinese = links.en_words(text), links.zh_words(text)
        # The Chinese words that stand for the phrase's English neighbours.
        anchors = {links.choice[at + step] for at in own for step in (-2, -1, 1, 2) if at + step in english}
        anchors.discard(NONE)
        linked, places = (
            {links.choice[at] for at in own},
            [(at - english.start + 0.5) / len(english) for at in own],
        )
        runs = list(self._free_runs(text, own))
        left_over = sum(end - start == 1 and len(links.zh[start]) > 1 for start, end in runs)
        before, after = self._slots
        size = len(phrase.key) if len(self._usual) >= _TWO_WORDS else 1
        for start, end in runs:
            words = "".join(links.zh[start:end])
            shared, longer = self._shared(words), abs(len(words) - len(self._usual))
            if longer > 1 + len(self._usual) // 4 or (len(phrase.key) > 1 and not self._keeps_an_end(words)):
                continue
            if not self._is_other_wording(words):
                continue
            beside, place = links.beside(start, end), (start - chinese.start + 0.5) / len(chinese)
            yield (
                self._whole(start, end),
                _Clues(
                    shares_a_character=shared > 0,
                    shares_two=shared > 1,
                    is_two_words=end - start > size and len(words) > 2 and words[-1] != self._usual[-1],
                    has_word_class=self._has_word_class(words),
                    has_same_class=word_class(words) == word_class(self._usual),
                    usual_neighbours=before.get(beside[0], 0) + after.get(beside[1], 0),
                    is_linked=start in linked,
                    is_beside_anchor=not anchors.isdisjoint((start - 1, end)),
                    is_near_anchor=not anchors.isdisjoint((start - 2, start - 1, end, end + 1)),
                    distance=min(abs(place - each) for each in places),
                    scarcity=1 / max(left_over, 1 + phrase.corpus.is_small),
                    share=max(
                        len(phrase.following) / (len(phrase.by_text) + 1), FIXED_SHARE * bool(phrase.label)
                    ),
                    linked_elsewhere=phrase.corpus.linked_share(words),
                ),
            )

    def _whole(self, start: int, end: int) -> str:
        """Return a run with the neighbours that are a part of the term: 调度程序 for 调度器, and not 程序."""
        words = "".join(self._links.zh[start:end])
        before, after = self._links.beside(start, end)
        # The dictionary cuts a word that it does not know into characters.
        is_cut = (
            len(words) == end - start and len(before) == 1 and has_han(before) and before not in PARTICLES
        )
        starts_it = is_cut or (self._usual.startswith(before) and not words.startswith(before))
        ends_it = self._usual.endswith(after) and not words.endswith(after)
        return before * starts_it + words + after * ends_it

    def _free_runs(self, text: int, own: list[int]) -> Iterator[tuple[int, int]]:
        """Yield the short runs of Chinese words in a text that no other English word accounts for."""
        links, size = self._links, len(self._phrase.key)
        others = [
            at for at in links.en_words(text) if at not in own and links.en[at] not in UNTRANSLATED_WORDS
        ]
        taken, ours = ({links.choice[at] for at in words} for words in (others, own))
        bases = {links.bases[at] for at in others}.difference(self._phrase.key)
        explained = PARTICLES.union(*(self._translations.get(base, ()) for base in bases))
        free = {
            at: word
            for at in links.zh_words(text)
            if (at in ours or at not in taken) and (word := links.zh[at]) not in explained and has_han(word)
        }
        if self._phrase.corpus.is_small:  # it has no translations of most words
            common = [each for base in bases for each in COMMON_TRANSLATIONS.get(base, ())]
            free = {at: word for at, word in free.items() if not any(each in word for each in common)}
        for start, word in free.items():
            # The dictionary cuts a word that it does not know into a word and a character.
            longest = size + (size > 1 or 1 in (len(word), len(links.zh[start + 1])))
            for end in range(start + 1, start + longest + 1):
                if end - 1 not in free or links.zh_clause[end - 1] != links.zh_clause[start]:
                    break
                yield start, end
