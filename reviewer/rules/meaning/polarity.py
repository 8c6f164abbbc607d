"""The words that negate, and the negations that only one side of a passage has."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from reviewer.align.word_model import words_and_characters
from reviewer.model import Language, other
from reviewer.rules.meaning.comparison import ClauseEvidence, Comparison, Half
from reviewer.text.words import base_form

_IDIOM = (
    "不同(?![时步意])|不过|不仅|不但|不只|不止|不光|不断|不管|不论|不久|不少|不错|不妨|不得不|不然|不时|不如|不幸|不多|不起(?!作)|没问题"
    "|无论|无数|无线|非常|未来"
)
# Before an adjective, 不 is often part of one English word: 不对称 is "asymmetric".
_VERBS = "可能会要应得再支需允是使包受存适建推必被将在具提进执返接处改影用做属含满符启发产依考保调显检生"

_MATCHED = 0.3
_LOOSEST = -0.7  # the log of the share of expected words that a clause must have found
_BOND = 0.25  # the share of a clause's matches that makes another clause its counterpart


class Cues(NamedTuple):
    trace: re.Pattern[str]  # is in the lower case of every plain one, and far quicker to look for
    plain: re.Pattern[str]  # calls for a counterpart
    any: re.Pattern[str]  # is one, anywhere in the matching sentence
    implied: re.Pattern[str]  # is one in the matching clause
    faint: re.Pattern[str]  # is one in the matching clause, unless it translates another word


def _english(*patterns: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(patterns)})\b", re.IGNORECASE)


_ENGLISH = Cues(
    trace=re.compile("n(?:o[t\\W]|o$|['’]t|ever|either)"),
    plain=_english(
        r"cannot|[a-z]+n['’]t|never|neither",
        r"not(?<!\bor not)(?<!\bwhy not)(?<!\bor may not)"
        r"(?!-|(?<=if not),| (?:only|just|least|limited|unlike|uncommon)\b)",
        r"no(?<!\bor no)(?![.-]| (?:matter|doubt|more|less|longer than)\b)",
    ),
    any=_english(
        r"not(?<!\bor not)|no|cannot|[a-z]+n['’]t|never|neither|nor|nothing",
        "nobody|nowhere|without|unable|n/a",
        "instead|rather|unless|regardless",
    ),
    implied=_english(
        r"un(?!der|i[ctqovx])[a-z]{3,}|non[a-z]*|(?:dis(?!pl|tr|k|cus)|mis|irre|illeg)[a-z]+|[a-z]*less",
        r"i[nm](?!ter|stan|sta[lb]|itial|put|dex|dicat|divid|port|pl[ei]|med|cre|clu|her|voc|dent)[a-z]+"
        r"(?:ble|bly|en[tc][ely]*|ate(?:ly)?|ive(?:ly)?|id|ect(?:ly)?|ite(?:ly)?|ete|ure|act|ility|al)",
        r"(?:fail|avoid|prevent|ignor|omit|skip|lack|refus|reject|exclu|except(?!ion)|forbid|prohibit|stop"
        r"|deprecat|suppress|absen|oppos|differ|obsolet|violat|independ|invalid|silent|ceas|instab"
        r"|eliminat|optional|protect)[a-z]*",
        "none|false|off|free|than|too|until|beyond|outside|away|forever|otherwise|few|little|lost",
        "gone|bad|dead|up to|or not",
    ),
    faint=_english(
        r"(?:remov|drop|block|limit|restrict|var[iy]|leav|keep|remain|preserv|retain|stay|los|wrong|poor"
        r"|error|empt|rare|hard|option|exceed|de[a-z]{4})[a-z]*",
        r"only|just|other|else|before|yet|still|same|left|below|under|within|most|least|against|whether|either",
        r"any[a-z]*|always|must|even|null|zero|0|out|but|addition",
    ),
)
_CHINESE = Cues(
    trace=re.compile("[不没无非勿未]"),
    plain=re.compile(rf"(?!{_IDIOM})(?<![得而])(?:不(?=[{_VERBS}])|没有?|无法|无需|并非|[请切]勿|尚未|并未)"),
    any=re.compile(rf"(?!{_IDIOM})[不没无未非勿毋]|否(?<![是能与可]否)(?!则)|禁止|[请千万]别"),
    implied=re.compile("避免|以免|以防|缺[少失乏]|不然|直[到至]|消失|不仅限|不只是"),
    faint=re.compile(
        "不同|不只|不止|不仅|不管|不论|无论|是否|否则|防止|忽略|省略|跳过|失败|失效|禁用|关闭|拒绝|排除|除[了外]|很少|难以"
        "|仅|只[有能]|才|停止|保持|之外|以外|[低小高大多少]于|超[出过]|为空|错误"
    ),
)
CUES: dict[Language, Cues] = {"en": _ENGLISH, "zh": _CHINESE}


class Negation(NamedTuple):
    clause: int
    cue: str
    counterpart: int  # a clause of the other side
    closeness: float  # 0 for a clause translated as literally as usual, less for a freer one


def lone_negations(
    language: Language, comparison: Comparison, evidence: ClauseEvidence
) -> Iterator[Negation]:
    """Those of `language`. Where a clause is reworded freely, its sense may be kept in any way."""
    own, far = comparison.halves[language], comparison.halves[other(language)]
    cues, far_cues = CUES[language], CUES[other(language)]
    closeness = np.log((evidence.found + 1) / (evidence.expected + 1))
    bonds = _Bonds(comparison, language)
    for number, clause in enumerate(own.clauses):
        found = cues.trace.search(clause.words.lower()) and cues.plain.search(clause.words)
        if not found or closeness[number] < _LOOSEST or clause.words.rstrip().endswith(("?", "？")):
            continue
        passage = own.passage[number]
        everywhere = range(far.starts[passage], far.starts[passage + 1])
        if language == "en" and any(found[0] in far.clauses[n].words for n in everywhere):
            continue  # quoted, or part of a name
        negated = [n for n in everywhere if far_cues.any.search(far.clauses[n].words)]
        if len(negated) >= _count_negated(own, passage, language):
            continue
        near = bonds.of(number) or list(everywhere)
        sentences = {far.sentence[n] for n in near}
        if any(far.sentence[n] in sentences for n in negated):
            continue
        if any(far_cues.implied.search(far.clauses[n].words) for n in near):
            continue
        faint = ((n, cue) for n in near for cue in far_cues.faint.findall(far.clauses[n].words))
        if all(_is_matched(cue, comparison, far, n) for n, cue in faint):
            yield Negation(number, found[0], near[0], float(closeness[number]))


class _Bonds:
    def __init__(self, comparison: Comparison, language: Language) -> None:
        matching, bitext = comparison.matching, comparison.bitext
        self._own, self._far = bitext.en.clause[matching.en], bitext.zh.clause[matching.zh]
        if language == "zh":
            self._own, self._far = self._far, self._own
        self._order = np.argsort(self._own, kind="stable")
        self._votes = matching.en_vote * matching.zh_vote

    def of(self, clause: int) -> list[int]:
        """The clauses that its words went to, the main one first."""
        start, end = np.searchsorted(self._own, [clause, clause + 1], sorter=self._order)
        ties = self._order[start:end]
        clauses, which = np.unique(self._far[ties], return_inverse=True)
        votes = np.bincount(which, self._votes[ties])
        least = max(_BOND * votes.sum(), _BOND)
        return [int(clauses[n]) for n in np.argsort(-votes, kind="stable") if votes[n] >= least]


def _count_negated(half: Half, passage: int, language: Language) -> int:
    clauses = half.clauses[half.starts[passage] : half.starts[passage + 1]]
    return sum(1 for clause in clauses if CUES[language].any.search(clause.words))


def _is_matched(cue: str, comparison: Comparison, half: Half, clause: int) -> bool:
    """Whether the lexicon accounts for the cue, as "ignore" does for 忽略."""
    words = set(map(base_form, words_and_characters(cue)))
    return any(
        half.matched[token] > _MATCHED and comparison.bitext.vocabulary[half.side.words[token]] in words
        for token in range(half.side.clause_starts[clause], half.side.clause_starts[clause + 1])
    )
