"""The words that negate, and the negations that only one side of a segment has."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from reviewer.align.lexicon import words_and_characters
from reviewer.model import Language, other
from reviewer.rules.meaning.comparison import ClauseEvidence, ClauseMatches, Comparison, Side
from reviewer.text.words import base_form

_IDIOM = (
    "不同(?![时步意])|不过|不仅|不但|不只|不止|不光|不断|不管|不论|不久|不少|不错|不妨|不得不|不然|不时|不如|不幸|不多|不起(?!作)|没问题"
    "|无论|无数|无线|非常|未来"
)
# Before an adjective, 不 is often part of one English word: 不对称 is "asymmetric".
_VERBS = "可能会要应得再支需允是使包受存适建推必被将在具提进执返接处改影用做属含满符启发产依考保调显检生"

_MATCHED = 0.3
_LEAST_CLOSENESS = -0.7  # the log of the share of expected words that a clause must have found


class Cues(NamedTuple):
    """One language's patterns for negation, from the surest to the weakest."""

    prefilter: re.Pattern[str]  # matches the lower case of every explicit negation, and is much faster
    explicit: re.Pattern[str]  # the other side must have a negation too
    any: re.Pattern[str]  # counts as one anywhere in the matching sentence
    implied: re.Pattern[str]  # counts as one in the matching clause
    weak: re.Pattern[str]  # the same, unless it translates another word


def _english(*patterns: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(patterns)})\b", re.IGNORECASE)


_ENGLISH = Cues(
    prefilter=re.compile("n(?:o[t\\W]|o$|['’]t|ever|either)"),
    explicit=_english(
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
    weak=_english(
        r"(?:remov|drop|block|limit|restrict|var[iy]|leav|keep|remain|preserv|retain|stay|los|wrong|poor"
        r"|error|empt|rare|hard|option|exceed|de[a-z]{4})[a-z]*",
        r"only|just|other|else|before|yet|still|same|left|below|under|within|most|least|against|whether|either",
        r"any[a-z]*|always|must|even|null|zero|0|out|but|addition",
    ),
)
_CHINESE = Cues(
    prefilter=re.compile("[不没无非勿未]"),
    explicit=re.compile(
        rf"(?!{_IDIOM})(?<![得而])(?:不(?=[{_VERBS}])|没有?|无法|无需|并非|[请切]勿|尚未|并未)"
    ),
    any=re.compile(
        rf"(?!{_IDIOM})[不没无未非勿毋]|否(?<![是能与可]否)(?!则)|禁止|[请千万]别|别(?=担心|忘|把|让)"
    ),
    implied=re.compile("避免|以免|以防|缺[少失乏]|不然|直[到至]|消失|不仅限|不只是"),
    weak=re.compile(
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


def unmatched_negations(
    language: Language, comparison: Comparison, evidence: ClauseEvidence
) -> Iterator[Negation]:
    """Yield the negations in `language` that the other side lacks.

    A freely reworded clause is skipped, since it can say the same without a negation.
    """
    own, other_side = comparison.sides[language], comparison.sides[other(language)]
    cues, other_cues = CUES[language], CUES[other(language)]
    closeness = np.log((evidence.found + 1) / (evidence.expected + 1))
    matches = ClauseMatches(comparison, language)
    for number, text in enumerate(own.texts):
        found = cues.prefilter.search(text.lower()) and cues.explicit.search(text)
        if not found or closeness[number] < _LEAST_CLOSENESS or text.rstrip().endswith(("?", "？")):
            continue
        segment = own.segment[number]
        everywhere = other_side.clauses_of(segment)
        if language == "en" and any(found[0] in other_side.texts[n] for n in everywhere):
            continue  # quoted, or part of a name
        negated = [n for n in everywhere if other_cues.any.search(other_side.texts[n])]
        if len(negated) >= _count_negated(own, segment, language):
            continue
        near = matches.of(number) or list(everywhere)
        sentences = {other_side.sentence[n] for n in near}
        if any(other_side.sentence[n] in sentences for n in negated):
            continue
        if any(other_cues.implied.search(other_side.texts[n]) for n in near):
            continue
        weak = ((n, cue) for n in near for cue in other_cues.weak.findall(other_side.texts[n]))
        if all(_is_matched(cue, comparison, other_side, n) for n, cue in weak):
            yield Negation(
                number, own.clauses[number].words[slice(*found.span())], near[0], float(closeness[number])
            )


def _count_negated(side: Side, segment: int, language: Language) -> int:
    texts = side.texts[side.starts[segment] : side.starts[segment + 1]]
    return sum(1 for text in texts if CUES[language].any.search(text))


def _is_matched(cue: str, comparison: Comparison, side: Side, clause: int) -> bool:
    """Return whether the cue translates a word of the other side, as 忽略 does "ignore"."""
    words = set(map(base_form, words_and_characters(cue)))
    return any(
        side.matched[token] > _MATCHED and comparison.bitext.vocabulary[side.tokens.words[token]] in words
        for token in range(side.tokens.clause_starts[clause], side.tokens.clause_starts[clause + 1])
    )
