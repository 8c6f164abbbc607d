"""What the other families' findings are worth on an API page, which is written apart from its docstring."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from glossary import Glossary
from reviewer.model import LANGUAGES, Block, Link, Pair, Severity
from reviewer.model.api import Part
from reviewer.model.wording import say
from reviewer.rules.drift import COMPARE_CONTENT
from reviewer.rules.facts import is_python_name
from reviewer.rules.rule import Context, Problem, Reported, Rule
from reviewer.text.diff import is_alike
from reviewer.text.script import count_han, quote
from reviewer.text.words import HAN_PER_WORD_RANGE

_NUMBER = re.compile(r"(?<![\w.])\d+(?:\.\d+)?", re.ASCII)


# Chinese characters for each English word.
_CLOSE = HAN_PER_WORD_RANGE
_SHORT = 1.3
_TERSE = 0.7
_SLACK = 4  # characters
_LEAST_WORDS = 8  # a summary that is shorter leaves little out
_WORD = re.compile(r"[A-Za-z]\w*", re.ASCII)
_SENTENCE_END = re.compile(r"\.\s+(?![a-z])")


def regrade(
    pair: Pair, reports: Sequence[Reported], rules: Sequence[Rule], context: Context
) -> Iterator[Reported]:
    """Return the problems of an API page, each with the severity that it deserves there."""
    for rule in rules:
        if rule.name == "meaning/omission":
            yield from ((rule, problem) for problem in terse_rows(pair))
    defaults = _real_defaults(pair)
    for rule, problem in reports:
        link = problem.link or Link((), ())
        severity: Severity | None = problem.severity or rule.severity
        in_docstring = isinstance(problem.at, Block) and not problem.at.editable
        if in_docstring and not rule.bilingual and rule.family != "review":
            severity = _in_docstring(rule, problem, link, context)
        elif rule.name == "glossary/pair":
            severity = _of_term(rule, problem, link, context)
        elif rule.family == "meaning" and not _is_significant(rule, link):
            continue
        elif rule.name in COMPARE_CONTENT:
            severity = _of_fact(rule, problem, link)
            if link.zh and defaults.get(link.zh[0]) == problem.words.strip("'\""):
                problem = replace(problem, copies=())  # it is the docstring that is wrong
        if severity:
            yield rule, replace(problem, severity=severity)


def _in_docstring(rule: Rule, problem: Problem, link: Link, context: Context) -> Severity | None:
    """Return the severity of a problem in a docstring, or None to drop it.

    Only the project's own terms bind its code. A docstring in an overview has a page of its own.
    """
    if link.part in (Part.OVERVIEW, Part.SIGNATURE) or rule.family not in ("glossary", "grammar"):
        return None
    return Severity.HINT if _is_bundled(problem, context) else problem.severity or rule.severity


def _of_term(rule: Rule, problem: Problem, link: Link, context: Context) -> Severity | None:
    """Return the severity of a missing term, or None to drop it.

    A shorter text leaves out the term with the sentence that it stood in.
    """
    if link.part is Part.OVERVIEW:
        return None
    if _is_bundled(problem, context):
        return Severity.HINT if is_close(link) else None
    return rule.severity if is_close(link) else Severity.HINT


def _of_fact(rule: Rule, problem: Problem, link: Link) -> Severity | None:
    """Return the severity of a differing fact, or None to drop it.

    One fact in the place of another is a contradiction. One that a side lacks is its writer's choice.
    """
    if link.part is Part.OVERVIEW or Severity.HINT in (problem.severity, rule.severity):
        return None
    if rule.name == "drift/code":
        return Severity.WARNING if link.part is Part.EXAMPLES and problem.own_copy else Severity.HINT
    if not is_close(link):
        return Severity.HINT if problem.own_copy and rule.name == "drift/number" else None
    if problem.own_copy and _contradicts(rule, problem, link):
        return Severity.WARNING
    return Severity.HINT if problem.own_copy or rule.name == "drift/number" else None


def _contradicts(rule: Rule, problem: Problem, link: Link) -> bool:
    if problem.severity is not Severity.ERROR or not problem.own_copy:
        return False
    english, chinese = problem.own_copy.edit.text, problem.words
    if rule.name == "drift/number":
        counts = {len(_NUMBER.findall(link.text(language))) for language in LANGUAGES}
        return len(counts) == 1 and not ("." in chinese and english.startswith(chinese))
    if rule.name != "drift/literal" or _stem(english) == _stem(chinese):
        return False
    if {english, chinese} <= {"True", "False", "None"} or {english[:1], chinese[:1]} <= {"'", '"'}:
        return True
    # A like name that the code has nowhere is a typo, or the name that something once had.
    if not is_alike(english, chinese):
        return False
    return is_python_name(chinese) and is_python_name(english) and chinese not in link.en[0].source.text


def _stem(name: str) -> str:
    return name.lower().replace("_", "").strip("'\"()").removesuffix("s")


def _real_defaults(pair: Pair) -> dict[Block, str]:
    """Return, for each item of the page, the default that the code gives its parameter."""
    found = {}
    for entry in pair.api:
        defaults = {parameter.name: parameter.default for parameter in entry.parameters or ()}
        for section in entry.zh:
            if section.names and (default := defaults.get(section.names[0])):
                found[section.blocks[0]] = default.strip("'")
    return found


def _is_significant(rule: Rule, link: Link) -> bool:
    """Return whether a rule's finding means anything on an API page.

    A page may say more than the docstring, and in its own order.
    """
    if link.part in (Part.DETAILS, Part.EXAMPLES):
        return False
    if rule.name == "meaning/omission":
        return link.part is not Part.OVERVIEW and is_short(link)
    return is_close(link) or (rule.name == "meaning/mismatch" and link.part is not Part.OVERVIEW)


def _is_bundled(problem: Problem, context: Context) -> bool:
    glossary = context.find(Glossary)
    term = glossary.get(problem.subject) if glossary else None
    return bool(term and term.bundled)


def is_close(link: Link) -> bool:
    """Return whether the Chinese is as long as a translation would be."""
    words = _words(link)
    return _CLOSE[0] * words - _SLACK <= _length(link) <= _CLOSE[1] * words + _SLACK


def is_short(link: Link) -> bool:
    return _length(link) < _SHORT * _words(link)


def terse_rows(pair: Pair) -> Iterator[Problem]:
    """Yield the overview's rows that say too little. A row need only give the summary's first sentence."""
    for link in pair.aligned:
        if link.part is Part.OVERVIEW:
            summary, row = link.en[0], link.zh[0]
            end = found.start() + 1 if (found := _SENTENCE_END.search(summary.prose)) else len(summary.text)
            # A link's text is most often the title of a paper, which no row repeats.
            own = (run for run in summary.runs if run.role != "link")
            words = sum(len(_WORD.findall(summary.prose, run.start, min(run.end, end))) for run in own)
            if words >= _LEAST_WORDS and _length(link) < _TERSE * words:
                message = say(
                    "the row says much less than the summary, {text}", text=quote(summary.text[:end], 140)
                )
                yield Problem(message, link, row, row.cells[-1])


def _words(link: Link) -> int:
    return sum(len(_WORD.findall(block.prose)) for block in link.en)


def _length(link: Link) -> int:
    """Return the Chinese side's length in characters.

    A word that is left in English stands for two, and a row's first cell for none.
    """
    start = link.zh[0].cells[1].start if link.part is Part.OVERVIEW else 0
    prose = " ".join(block.prose for block in link.zh)[start:]
    return count_han(prose) + 2 * len(_WORD.findall(prose))
